/* The little 3D arithmetic that placing meshes and cameras needs. */
#ifndef RG_MODEL_VECTOR_H
#define RG_MODEL_VECTOR_H

#include "maths/matrix.h"

#include <math.h>
#include <stddef.h>

typedef struct {
    double x, y, z;
} rg_vector;

static inline rg_vector rg_axis(const rg_matrix *matrix, size_t column)
{
    return (rg_vector){matrix->at[4 * column], matrix->at[4 * column + 1], matrix->at[4 * column + 2]};
}

static inline rg_vector rg_add_scaled(rg_vector a, rg_vector b, double scale)
{
    return (rg_vector){a.x + b.x * scale, a.y + b.y * scale, a.z + b.z * scale};
}

static inline double rg_dot(rg_vector a, rg_vector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline rg_vector rg_cross(rg_vector a, rg_vector b)
{
    return (rg_vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* Zero stays zero. */
static inline rg_vector rg_normalize(rg_vector a)
{
    double length = sqrt(rg_dot(a, a));
    return length > 0 ? (rg_vector){a.x / length, a.y / length, a.z / length} : (rg_vector){0};
}

static inline rg_vector rg_load_vector(const float *values)
{
    return (rg_vector){values[0], values[1], values[2]};
}

static inline void rg_store_vector(rg_vector a, float *values)
{
    values[0] = (float)a.x;
    values[1] = (float)a.y;
    values[2] = (float)a.z;
}

#endif
