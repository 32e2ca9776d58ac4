/* Drawing a picture of any size, in strips that fit TMEM. */
#include "maths/maths.h"
#include "n64/state.h"

#include <math.h>

/* Where texel edges land along one axis. */
typedef struct {
    int32_t first, end;
    bool flips;
    float scale, offset;
    float position, centre; /* the pixel where the texel `centre` lands */
} placement;

static placement place(float position, int32_t first, int32_t end, bool flips, float centre, float scale)
{
    if (scale == 0)
        scale = 1;
    centre = (float)first + truncf(centre); /* libdragon's is an integer */
    return (placement){first, end, flips, scale, position - centre * scale, position, centre};
}

static float pixel_of(const placement *axis, int32_t texel)
{
    return axis->scale * (float)(axis->flips ? axis->first + axis->end - 1 - texel : texel) + axis->offset;
}

static float from_centre(const placement *axis, int32_t texel)
{
    return axis->scale * ((float)(axis->flips ? axis->first + axis->end - texel : texel) - axis->centre);
}

static bool draw_turned(rg_rdpq *rdpq, const rg_rdpq_blitparms *parms, const placement *x, const placement *y,
                        int32_t top, int32_t end, rg_error *error)
{
    float sine = (float)rg_sin(parms->theta), cosine = (float)rg_cos(parms->theta);
    rg_rdpq_vertex corners[4];
    for (int i = 0; i < 4; i++) {
        int32_t s = i % 2 ? x->end : x->first, t = i / 2 ? end : top;
        float across = from_centre(x, s), down = from_centre(y, t);
        corners[i] = (rg_rdpq_vertex){x->position + (cosine * across + sine * down),
                                      y->position + (cosine * down - sine * across), .s = (float)s,
                                      .t = (float)t, .inv_w = 1};
    }
    const rg_rdpq_vertex halves[2][3] = {{corners[0], corners[1], corners[3]},
                                         {corners[0], corners[3], corners[2]}};
    return rg_n64_triangle(rdpq, parms->tile, RG_RDPQ_TRIFMT_TEX, halves[0], error) &&
           rg_n64_triangle(rdpq, parms->tile, RG_RDPQ_TRIFMT_TEX, halves[1], error);
}

static bool draw_strip(rg_rdpq *rdpq, const rg_rdpq_blitparms *parms, const placement *x, const placement *y,
                       int32_t top, int32_t end, rg_error *error)
{
    if (parms->theta != 0)
        return draw_turned(rdpq, parms, x, y, top, end, error);
    rg_rdpq_box box = {pixel_of(x, x->first), pixel_of(y, top), pixel_of(x, x->end), pixel_of(y, end)};
    rg_rdpq_box texels = {(float)x->first, (float)top, (float)x->end, (float)end};
    return parms->scale_x != 0 || parms->scale_y != 0
               ? rg_rdpq_texture_rectangle_scaled(rdpq, parms->tile, box, texels, error)
               : rg_rdpq_texture_rectangle(rdpq, parms->tile, box, texels.x0, texels.y0, error);
}

static bool blit_strips(rg_rdpq *rdpq, const rg_n64_sprite *sprite, const rg_rdpq_blitparms *parms,
                        const placement *x, const placement *y, rg_error *error)
{
    rg_rdpq_slice strip = rg_n64_loaded_slice(sprite->format, (rg_rdpq_slice){x->first, 0, x->end, 0});
    int32_t pitch = rg_n64_pitch(sprite->format, strip.s1 - strip.s0);
    int32_t capacity = rg_n64_capacity(sprite->format), rows = capacity / pitch;
    for (int32_t top = y->first, end; top < y->end; top = end) {
        /* For filtering, a strip also loads the row above it and the row below. */
        strip.t0 = parms->filtering && top > 0 ? top - 1 : top;
        strip.t1 = strip.t0 + rows < y->end ? strip.t0 + rows : y->end;
        end = parms->filtering && strip.t1 < y->end ? strip.t1 - 1 : strip.t1;
        if (end <= top)
            return rg_fail(error, RG_ERROR_INPUT,
                           "the picture is too wide to blit%s: a strip needs %d bytes, %d are left",
                           parms->filtering ? " with filtering" : "", pitch * (parms->filtering ? 3 : 1),
                           capacity);
        rg_rdpq_slice wanted = {x->first, strip.t0, x->end, strip.t1};
        if (!rg_n64_upload_strip(rdpq, parms->tile, sprite, wanted, error) ||
            !draw_strip(rdpq, parms, x, y, top, end, error))
            return false;
    }
    return true;
}

bool rg_rdpq_tex_blit(rg_rdpq *rdpq, const rg_n64_sprite *sprite, float x, float y,
                      const rg_rdpq_blitparms *parms, rg_error *error)
{
    rg_rdpq_blitparms given = parms ? *parms : (rg_rdpq_blitparms){0};
    static const char *const names[] = {"s0", "t0", "width", "height"};
    rg_rdpq_box sizes = {(float)given.s0, (float)given.t0, (float)given.width, (float)given.height};
    if (!rg_n64_check_tile(given.tile, error) || !rg_n64_check_box(sizes, names, error) ||
        !rg_n64_check_coordinate(given.theta, "theta", error))
        return false;
    rg_rdpq_slice slice = {given.s0, given.t0, given.s0 + (given.width ? given.width : sprite->width),
                           given.t0 + (given.height ? given.height : sprite->height)};
    if (!rg_n64_check_slice(sprite, slice, error))
        return false;

    placement across = place(x, slice.s0, slice.s1, given.flip_x, given.cx, given.scale_x);
    placement down = place(y, slice.t0, slice.t1, given.flip_y, given.cy, given.scale_y);
    rdpq->blitting = true;
    bool drawn = blit_strips(rdpq, sprite, &given, &across, &down, error);
    rdpq->blitting = false;
    return drawn;
}

bool rg_rdpq_sprite_blit(rg_rdpq *rdpq, const rg_n64_sprite *sprite, float x, float y,
                         const rg_rdpq_blitparms *parms, rg_error *error)
{
    return rg_n64_use_sprite_palette(rdpq, sprite, 0, error) &&
           rg_rdpq_tex_blit(rdpq, sprite, x, y, parms, error);
}
