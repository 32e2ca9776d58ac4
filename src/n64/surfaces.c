/* Surfaces in the console's memory: drawing on them, clearing them and showing them. */
#include "n64/state.h"
#include "raster/bits.h"

#include <stdlib.h>

enum { ALIGNMENT = 64 };

const rg_n64_sprite *rg_rdpq_surface_alloc(rg_rdpq *rdpq, rg_n64_format format, int32_t width, int32_t height,
                                           rg_error *error)
{
    if (format != RG_N64_RGBA16 && format != RG_N64_RGBA32 && format != RG_N64_I8) {
        rg_fail(error, RG_ERROR_INPUT, "the RDP draws only on RGBA16, RGBA32 and I8");
        return NULL;
    }
    if (width < 1 || height < 1 || width > RG_RDPQ_MAX_SURFACE || height > RG_RDPQ_MAX_SURFACE) {
        rg_fail(error, RG_ERROR_LIMIT, "a surface needs sides from 1 to %d, not %dx%d", RG_RDPQ_MAX_SURFACE,
                width, height);
        return NULL;
    }
    int32_t row_bytes = width * rg_n64_texel_bits(format) / 8;
    uint32_t end = rdpq->memory_used + (uint32_t)((row_bytes * height + ALIGNMENT - 1) & -ALIGNMENT);
    if (!rg_within_limit(end, RG_RDP_MEMORY_SIZE, "bytes in all surfaces", error))
        return NULL;
    /* The picture's extra planes must stay free for its own depth. */
    rg_target *working = &rdpq->rdp->console.picture;
    if (!working->id &&
        !(*working = rg_frame_add_target(rg_n64_frame(rdpq), (uint32_t)width, (uint32_t)height, error)).id)
        return NULL;
    rg_n64_sprite *surface = malloc(sizeof *surface);
    if (!surface || !rg_array_push(&rdpq->surfaces, surface)) {
        free(surface);
        rg_fail_memory(error);
        return NULL;
    }
    *surface =
        (rg_n64_sprite){format, width, height, row_bytes, .holder = rdpq, .address = rdpq->memory_used};
    rdpq->memory_used = end;
    return surface;
}

bool rg_rdpq_attach(rg_rdpq *rdpq, const rg_n64_sprite *color, const rg_n64_sprite *depth, rg_error *error)
{
    if (!color || color->holder != rdpq || (depth && depth->holder != rdpq))
        return rg_fail(error, RG_ERROR_INPUT, "only what surface_alloc gave can be drawn on");
    if (depth && (depth == color || depth->format != RG_N64_RGBA16 || depth->width != color->width ||
                  depth->height != color->height))
        return rg_fail(error, RG_ERROR_INPUT,
                       "the depth buffer must be another surface, in RGBA16 and of %dx%d", color->width,
                       color->height);
    if (rdpq->attach_depth == RG_RDPQ_STACK_DEPTH)
        return rg_fail(error, RG_ERROR_INPUT, "%d surfaces are attached already, and the stack holds no more",
                       RG_RDPQ_STACK_DEPTH);
    rdpq->attached[++rdpq->attach_depth] = (rg_n64_attachment){color, depth};
    rdpq->has_scissor = false;
    return true;
}

bool rg_rdpq_attach_clear(rg_rdpq *rdpq, const rg_n64_sprite *color, const rg_n64_sprite *depth,
                          rg_error *error)
{
    return rg_rdpq_attach(rdpq, color, depth, error) && rg_rdpq_clear(rdpq, RG_OPAQUE_BLACK, error) &&
           (!depth || rg_rdpq_clear_z(rdpq, RG_RDPQ_ZBUF_MAX, error));
}

bool rg_rdpq_detach(rg_rdpq *rdpq, rg_error *error)
{
    if (!rdpq->attach_depth)
        return rg_fail(error, RG_ERROR_INPUT, "no surface is attached; call attach first");
    rdpq->attach_depth--;
    rdpq->has_scissor = false;
    return true;
}

bool rg_rdpq_detach_show(rg_rdpq *rdpq, rg_error *error)
{
    const rg_n64_sprite *surface = rdpq->attached[rdpq->attach_depth].color;
    if (!rg_n64_check_target(rdpq, error) || !rg_rdpq_detach(rdpq, error))
        return false;
    rg_size size = {(uint32_t)surface->width, (uint32_t)surface->height};
    return rg_rdp_show_image(rdpq->rdp, rg_n64_image_of(surface), rdpq->target, size, error);
}

/* Repeated to 32 bits, with the first byte highest. */
static uint32_t fill_bits(rg_n64_format format, uint32_t color)
{
    uint32_t red = color & 255, green = color >> 8 & 255, blue = color >> 16 & 255;
    if (format == RG_N64_RGBA16)
        return (red >> 3 << 11 | green >> 3 << 6 | blue >> 3 << 1 | color >> 31) * 0x10001;
    return format == RG_N64_I8 ? red * 0x01010101 : __builtin_bswap32(color);
}

static bool has_depth(const rg_rdpq *rdpq, rg_error *error)
{
    return !rdpq->attach_depth || rdpq->attached[rdpq->attach_depth].depth ||
           rg_fail(error, RG_ERROR_INPUT, "the surface was attached without a depth buffer");
}

bool rg_n64_set_images(rg_rdpq *rdpq, rg_error *error)
{
    rg_rdp_state *state = &rdpq->rdp->state;
    rg_n64_attachment images = rdpq->attached[rdpq->attach_depth];
    state->has_target = !images.color;
    state->target = rdpq->target;
    state->fills_depth = false;
    state->color_image = images.color ? rg_n64_image_of(images.color) : (rg_rdp_image){0};
    state->depth_address = images.depth ? (int32_t)images.depth->address : 0;
    state->fill = fill_bits(images.color ? images.color->format : RG_N64_RGBA32, rdpq->fill_color);
    return rdpq->mode.kind != RG_N64_STANDARD_MODE || !(rdpq->mode.z_test || rdpq->mode.z_write) ||
           has_depth(rdpq, error);
}

/* Fills the depth buffer if there is a `z`. */
static bool clear(rg_rdpq *rdpq, uint32_t color, const uint16_t *z, rg_error *error)
{
    rg_n64_mode mode = rdpq->mode;
    uint32_t fill_color = rdpq->fill_color;
    rg_rdpq_set_mode_fill(rdpq, color);
    bool began = rg_n64_begin_primitive(rdpq, error);
    rdpq->mode = mode;
    rdpq->fill_color = fill_color;
    if (!began)
        return false;
    rg_rdp_state *state = &rdpq->rdp->state;
    if (z) {
        state->fills_depth = true;
        state->color_image =
            (rg_rdp_image){RG_RDP_RGBA, RG_RDP_16_BITS, state->color_image.width, state->depth_address};
        state->fill = *z * 0x10001u;
    }
    rg_rdp_rectangle all = {.x1 = state->scissor.x1, .y1 = state->scissor.y1};
    rg_rdp_primitive primitive = rg_rdp_rectangle_of(&state->modes, &all, false, false);
    return rg_n64_draw(rdpq, &primitive, error);
}

bool rg_rdpq_clear(rg_rdpq *rdpq, uint32_t color, rg_error *error)
{
    return clear(rdpq, color, NULL, error);
}

bool rg_rdpq_clear_z(rg_rdpq *rdpq, uint16_t z, rg_error *error)
{
    return has_depth(rdpq, error) && clear(rdpq, 0, &z, error);
}
