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

static inline bool rg_mirrors(const rg_matrix *matrix)
{
    return rg_dot(rg_cross(rg_axis(matrix, 0), rg_axis(matrix, 1)), rg_axis(matrix, 2)) < 0;
}

static inline rg_vector rg_place_point(const rg_matrix *matrix, rg_vector point)
{
    double placed[4];
    rg_matrix_apply(matrix, (double[]){point.x, point.y, point.z, 1}, placed);
    return (rg_vector){placed[0], placed[1], placed[2]};
}

/* The cofactors are the inverse transpose but for a factor, and exist even where a scale is 0. */
typedef struct {
    rg_vector cofactors[3];
    double sign;
} rg_normal_matrix;

static inline rg_normal_matrix rg_normal_matrix_of(const rg_matrix *matrix)
{
    rg_vector x = rg_axis(matrix, 0), y = rg_axis(matrix, 1), z = rg_axis(matrix, 2);
    return (rg_normal_matrix){{rg_cross(y, z), rg_cross(z, x), rg_cross(x, y)}, rg_mirrors(matrix) ? -1 : 1};
}

static inline rg_vector rg_place_normal(const rg_normal_matrix *matrix, rg_vector normal)
{
    rg_vector placed = rg_add_scaled((rg_vector){0}, matrix->cofactors[0], matrix->sign * normal.x);
    placed = rg_add_scaled(placed, matrix->cofactors[1], matrix->sign * normal.y);
    return rg_normalize(rg_add_scaled(placed, matrix->cofactors[2], matrix->sign * normal.z));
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
