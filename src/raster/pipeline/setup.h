/* The planes from which a primitive's depth and varyings are interpolated. */
#ifndef RG_RASTER_PIPELINE_SETUP_H
#define RG_RASTER_PIPELINE_SETUP_H

#include "raster/pipeline/pipeline.h"

/* A triangle of this many pixels is worth searching for varyings that need no interpolation. */
enum { SEARCHED_PIXELS = 16 };

/* The screen-space weights of the second and third corner, in doubles: the planes of a sliver are small
   differences of these. */
typedef struct {
    double at_origin[2], per_x[2], per_y[2];
} basis;

RG_INLINE basis basis_of(const rg_point at[3], int64_t area, int32_t origin_x, int32_t origin_y)
{
    int64_t x1 = at[1].x - at[0].x, y1 = at[1].y - at[0].y, x2 = at[2].x - at[0].x, y2 = at[2].y - at[0].y;
    int64_t x = origin_x * RG_SUBPIXELS - at[0].x, y = origin_y * RG_SUBPIXELS - at[0].y;
    double per_area = 1.0 / (double)area, per_pixel = per_area * RG_SUBPIXELS;
    return (basis){
        {(double)(x * y2 - y * x2) * per_area, (double)(y * x1 - x * y1) * per_area},
        {(double)y2 * per_pixel, (double)-y1 * per_pixel},
        {(double)-x2 * per_pixel, (double)x1 * per_pixel},
    };
}

RG_INLINE rg_plane plane_through(const basis *b, double first, double second, double third)
{
    second -= first;
    third -= first;
    return (rg_plane){(float)(first + second * b->at_origin[0] + third * b->at_origin[1]),
                      (float)(second * b->per_x[0] + third * b->per_x[1]),
                      (float)(second * b->per_y[0] + third * b->per_y[1])};
}

RG_INLINE rg_plane scaled_weight(const basis *b, size_t which, double scale)
{
    return (rg_plane){(float)(scale * b->at_origin[which]), (float)(scale * b->per_x[which]),
                      (float)(scale * b->per_y[which])};
}

RG_INLINE void set_up_whole(rg_setup *setup, const rg_job *job, const basis *b, const rg_vertex *const v[3])
{
    const rg_kernel *kernel = job->fragment.kernel;
    setup->z = plane_through(b, v[0]->z, v[1]->z, v[2]->z);
    setup->q = plane_through(b, v[0]->q, v[1]->q, v[2]->q);
    setup->perspective = !job->command->draw.affine && (v[0]->q != v[1]->q || v[0]->q != v[2]->q);
    for (size_t i = 0; i < 2; i++) {
        setup->weights[i] = scaled_weight(b, i, setup->perspective ? v[i + 1]->q : 1.0f);
        if (kernel->affine_count)
            setup->affine_weights[i] = scaled_weight(b, i, 1);
    }
}

static inline void set_up_piece(rg_setup *setup, const rg_job *job, const basis *b, const rg_piece *piece)
{
    setup->z = plane_through(b, piece->z[0], piece->z[1], piece->z[2]);
    setup->q = plane_through(b, piece->q[0], piece->q[1], piece->q[2]);
    setup->perspective = !job->command->draw.affine;
    for (size_t i = 0; i < 2; i++) {
        const float *smooth = piece->weights[i], *affine = piece->affine_weights[i];
        setup->affine_weights[i] = plane_through(b, affine[0], affine[1], affine[2]);
        setup->weights[i] =
            setup->perspective ? plane_through(b, smooth[0], smooth[1], smooth[2]) : setup->affine_weights[i];
    }
}

static inline void set_up_rectangle(rg_setup *setup, const rg_vertex *corner)
{
    *setup = (rg_setup){
        .z = {corner->z},
        .q = {corner->q < 0 ? 1.0f : corner->q},
        .front_facing = true,
        .constant_varyings = UINT32_MAX,
        .varyings = {corner->varyings, corner->varyings, corner->varyings},
    };
}

/* The choice depends on the triangle alone, because a copy can differ from an interpolation of equal
   values in the sign of a zero. */
RG_INLINE uint32_t find_constant_varyings(const rg_setup *setup, const rg_kernel *kernel, int64_t area)
{
    const int64_t searched = (int64_t)2 * SEARCHED_PIXELS * RG_SUBPIXELS * RG_SUBPIXELS;
    if ((uint64_t)(area + searched) < (uint64_t)(2 * searched))
        return 0;
    const uint32_t *const *varyings = setup->varyings;
    uint32_t constant = 0;
    for (uint32_t i = 0; i < rg_umin(kernel->smooth_count + kernel->affine_count, 32); i++)
        constant |= (uint32_t)((varyings[0][i] == varyings[1][i]) & (varyings[0][i] == varyings[2][i])) << i;
    return constant;
}

#endif
