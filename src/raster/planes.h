/* Which planes a target has, and what they hold at first. program.h numbers them. */
#ifndef RG_RASTER_PLANES_H
#define RG_RASTER_PLANES_H

#include "raster/bits.h"
#include "raster/frame.h"

typedef uint64_t rg_plane_set; /* bit n stands for plane n */

/* NOLINTBEGIN(bugprone-macro-parentheses): `plane` is a name to declare */
#define RG_FOR_EACH_PLANE(plane, set)                                                                        \
    for (rg_plane_set plane##_left = (set), (plane) = 0;                                                     \
         plane##_left && ((plane) = (rg_plane_set)__builtin_ctzll(plane##_left), true);                      \
         plane##_left &= plane##_left - 1)
/* NOLINTEND(bugprone-macro-parentheses) */

static inline rg_plane_set rg_plane_bit(uint64_t plane)
{
    return (rg_plane_set)1 << plane;
}

static inline rg_plane_set rg_plane_range(uint32_t first, uint32_t count)
{
    return (rg_plane_bit(count) - 1) << first;
}

static inline rg_plane_set rg_color_planes(const rg_target_desc *target, uint32_t color)
{
    return rg_plane_range(rg_color_plane(color), rg_format_words(target->format));
}

static inline rg_plane_set rg_all_color_planes(const rg_target_desc *target)
{
    rg_plane_set planes = 0;
    for (uint32_t color = 0; color < rg_target_colors(target); color++)
        planes |= rg_color_planes(target, color);
    return planes;
}

static inline rg_plane_set rg_target_planes(const rg_target_desc *target)
{
    return rg_all_color_planes(target) | rg_plane_range(RG_PLANE_DEPTH, RG_PLANE_COUNT - RG_PLANE_DEPTH);
}

static inline rg_plane_set rg_snapshot_planes(const rg_target_desc *target, const rg_snapshot_desc *snapshot)
{
    if (snapshot->source == RG_SNAPSHOT_COLOR)
        return rg_color_planes(target, snapshot->number);
    return rg_plane_bit(snapshot->source == RG_SNAPSHOT_DEPTH ? RG_PLANE_DEPTH : snapshot->number);
}

static inline rg_rect rg_snapshot_rect(const rg_target_desc *target, const rg_snapshot_desc *snapshot)
{
    return snapshot->has_rect ? snapshot->rect
                              : (rg_rect){0, 0, (int32_t)target->width, (int32_t)target->height};
}

static inline uint32_t rg_initial_word(rg_pixel_format format, uint64_t plane)
{
    static const uint32_t opaque_black[][4] = {
        [RG_FORMAT_RGBA8] = {RG_OPAQUE_BLACK},
        [RG_FORMAT_SRGB8] = {RG_OPAQUE_BLACK},
        [RG_FORMAT_RGBA16F] = {0, 0x3c000000},
        [RG_FORMAT_RGBA32F] = {0, 0, 0, 0x3f800000},
    };
    if (plane < RG_PLANE_DEPTH)
        return opaque_black[format][plane % 4];
    return plane == RG_PLANE_DEPTH ? RG_FAR_DEPTH : 0;
}

static inline bool rg_stencil_face_writes(const rg_stencil *face)
{
    return (face->fail || face->depth_fail || face->pass) && face->keep_bits != 255;
}

static inline bool rg_writes_stencil(const rg_draw_desc *draw)
{
    return rg_stencil_face_writes(&draw->stencil) || rg_stencil_face_writes(&draw->back_stencil);
}

static inline bool rg_uses_stencil(const rg_draw_desc *draw)
{
    return draw->stencil.compare || draw->back_stencil.compare || rg_writes_stencil(draw);
}

#endif
