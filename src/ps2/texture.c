#include "ps2/texture.h"

#include "raster/bits.h"

#include <stdlib.h>

/* A texture that keeps changing must not cost its whole size at each small draw, so the first few snapshots
   of a large one hold only what is read. */
enum { SMALL_TEXTURE_TEXELS = 128 * 128, MAX_PARTIAL_SNAPSHOTS = 4 };

static uint32_t wrap_index(rg_gs_wrap wrap, int32_t index)
{
    if (wrap.repeats)
        return ((uint32_t)index & wrap.min) | wrap.max;
    return (uint32_t)rg_min(rg_max(index, (int32_t)wrap.min), (int32_t)wrap.max);
}

rg_gs_range rg_gs_whole_range(rg_gs_wrap wrap)
{
    if (!wrap.repeats)
        return (rg_gs_range){(int32_t)wrap.min, (int32_t)wrap.max};
    uint32_t period = 1;
    while (period <= wrap.min)
        period *= 2;
    return (rg_gs_range){0, (int32_t)period - 1};
}

rg_gs_range rg_gs_reduce_range(rg_gs_wrap wrap, rg_gs_range range)
{
    if (!wrap.repeats)
        return (rg_gs_range){(int32_t)wrap_index(wrap, range.first), (int32_t)wrap_index(wrap, range.last)};
    rg_gs_range whole = rg_gs_whole_range(wrap);
    return rg_gs_range_length(range) < rg_gs_range_length(whole) ? range : whole;
}

bool rg_gs_texture_check(const rg_gs_texture *texture, const rg_gs_range texels[2],
                         const rg_gs_memory *memory, rg_error *error)
{
    rg_gs_lines lines[2] = {0};
    for (int axis = 0; axis < 2; axis++)
        for (int32_t i = texels[axis].first; i <= texels[axis].last; i++)
            rg_gs_lines_add(&lines[axis], wrap_index(texture->wrap[axis], i));
    rg_gs_buffer buffer = texture->buffer;
    return rg_gs_memory_check_read(memory, buffer, &lines[0], &lines[1], error) ||
           rg_fail_in(error, "the texture at TEX0 TBP0=%u TBW=%u PSM=%s", buffer.base, buffer.width,
                      rg_gs_value_name(RG_GS_TEX0_PSM, buffer.format));
}

static bool shows(const rg_gs_snapshot *snapshot, const rg_gs_texture *texture, const uint32_t *palette)
{
    return snapshot->buffer.id && memcmp(&snapshot->texture, texture, sizeof *texture) == 0 &&
           (texture->buffer.format != RG_GS_PSMT8 ||
            memcmp(snapshot->palette, palette, sizeof snapshot->palette) == 0);
}

static bool serves(const rg_gs_snapshot *snapshot, const rg_gs_range texels[2])
{
    for (int axis = 0; axis < 2; axis++) {
        rg_gs_range window = snapshot->window[axis];
        if (!rg_gs_range_contains(window, texels[axis]) &&
            !rg_gs_range_contains(window, rg_gs_whole_range(snapshot->texture.wrap[axis])))
            return false;
    }
    return true;
}

static uint32_t stored_texels(const rg_gs_texture *texture, const rg_gs_range window[2])
{
    return (rg_gs_range_length(window[0]) + 1) * rg_gs_range_length(window[1]) * texture->rows;
}

static rg_buffer decode(const rg_gs_snapshot *snapshot, const rg_gs_memory *memory, rg_frame *frame,
                        rg_error *error)
{
    const rg_gs_texture *texture = &snapshot->texture;
    const rg_gs_range *window = snapshot->window;
    uint32_t *colors = malloc(stored_texels(texture, window) * sizeof *colors);
    if (!colors) {
        rg_fail_memory(error);
        return (rg_buffer){0};
    }
    uint32_t count = 0;
    for (int32_t j = window[1].first; j <= window[1].last; j++) {
        for (int32_t i = window[0].first; i <= window[0].last + 1; i++) {
            for (int32_t row = j; row < j + (int32_t)texture->rows; row++) {
                uint32_t x = wrap_index(texture->wrap[0], i), y = wrap_index(texture->wrap[1], row);
                uint32_t texel = rg_gs_memory_read(memory, texture->buffer, x, y);
                colors[count++] = texture->buffer.format == RG_GS_PSMT8 ? snapshot->palette[texel] : texel;
            }
        }
    }
    rg_buffer buffer = rg_frame_add_buffer(frame, &(rg_buffer_desc){colors, count}, error);
    free(colors);
    return buffer;
}

const rg_gs_snapshot *rg_gs_snapshots_get(rg_gs_snapshots *snapshots, const rg_gs_texture *texture,
                                          const rg_gs_range texels[2], const rg_gs_memory *memory,
                                          const uint32_t palette[RG_GS_PALETTE_SIZE], rg_frame *frame,
                                          rg_error *error)
{
    uint32_t partial_count = 0;
    for (uint32_t i = 0; i < rg_umin(snapshots->taken, RG_GS_KEPT_SNAPSHOTS); i++) {
        if (!shows(&snapshots->slots[i], texture, palette))
            continue;
        if (serves(&snapshots->slots[i], texels))
            return &snapshots->slots[i];
        partial_count++;
    }

    rg_gs_snapshot *snapshot = &snapshots->slots[snapshots->taken++ % RG_GS_KEPT_SNAPSHOTS];
    *snapshot = (rg_gs_snapshot){
        .texture = *texture,
        .window = {rg_gs_whole_range(texture->wrap[0]), rg_gs_whole_range(texture->wrap[1])}};
    memcpy(snapshot->palette, palette, sizeof snapshot->palette);
    if (partial_count < MAX_PARTIAL_SNAPSHOTS &&
        stored_texels(texture, snapshot->window) > SMALL_TEXTURE_TEXELS + 2 * stored_texels(texture, texels))
        memcpy(snapshot->window, texels, sizeof snapshot->window);

    snapshots->texels += stored_texels(texture, snapshot->window);
    if (!rg_within_limit(snapshots->texels, RG_GS_MAX_SNAPSHOT_TEXELS,
                         "texels in the versions of GS textures", error))
        return NULL;
    snapshot->buffer = decode(snapshot, memory, frame, error);
    return snapshot->buffer.id ? snapshot : NULL;
}

void rg_gs_snapshots_forget(rg_gs_snapshots *snapshots, uint32_t base)
{
    for (uint32_t i = 0; i < rg_umin(snapshots->taken, RG_GS_KEPT_SNAPSHOTS); i++)
        if (snapshots->slots[i].texture.buffer.base == base)
            snapshots->slots[i].buffer.id = 0;
}
