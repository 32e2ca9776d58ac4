#include "ps2/stale.h"

#include <stdio.h>

typedef struct {
    char text[128];
} writer_text;

static const char *format_name(uint32_t format)
{
    return rg_gs_value_name(RG_GS_TEX0_PSM, format);
}

static writer_text describe(rg_gs_writer writer)
{
    writer_text out;
    rg_gs_buffer buffer = writer.buffer;
    if (writer.source.kind == RG_CONSOLE_DRAWN)
        snprintf(out.text, sizeof out.text, "drawing to the %s buffer at page %u", format_name(buffer.format),
                 buffer.base / RG_GS_PAGE_BLOCKS);
    else
        snprintf(out.text, sizeof out.text, "the %s to BITBLTBUF DBP=%u DBW=%u DPSM=%s",
                 writer.source.kind == RG_CONSOLE_COPIED ? "copy" : "upload", buffer.base, buffer.width,
                 format_name(buffer.format));
    return out;
}

static bool check_texel(const rg_gs_writers *writers, const rg_gs_map *map, int32_t x, int32_t y,
                        rg_error *finding)
{
    rg_gs_buffer buffer = map->buffer;
    rg_gs_writer writer =
        rg_gs_writer_numbered(writers, rg_gs_writer_at(writers, rg_gs_locate(map, (uint32_t)x, (uint32_t)y)));
    if (writer.source.kind == RG_CONSOLE_UNWRITTEN)
        return rg_fail(finding, RG_ERROR_INPUT, "texel %d, %d was never uploaded or drawn", x, y);

    if (rg_gs_was_overwritten(writers, map, x, y))
        return rg_fail(finding, RG_ERROR_INPUT, "texel %d, %d was overwritten by %s", x, y,
                       describe(writer).text);
    /* Reading what was drawn in another way is how many effects are made. */
    if (writer.source.kind == RG_CONSOLE_DRAWN)
        return true;
    if (!rg_gs_reads_as_written(buffer.format, writer.buffer.format))
        return rg_fail(finding, RG_ERROR_INPUT, "texel %d, %d is read in another format than that of %s", x,
                       y, describe(writer).text);
    bool is_elsewhere =
        writer.buffer.base == buffer.base && !rg_rect_holds(writer.box, (rg_rect){x, y, 1, 1});
    if (writer.buffer.base == buffer.base && writer.buffer.width != buffer.width &&
        (is_elsewhere || rg_gs_page_of(buffer, x, y) != rg_gs_page_of(writer.buffer, x, y)))
        return rg_fail(finding, RG_ERROR_INPUT, "texel %d, %d is read with another width than that of %s", x,
                       y, describe(writer).text);
    return true;
}

static bool check_texels(rg_gs_map *map, const rg_gs_writers *writers, const rg_gs_texture *texture,
                         const rg_gs_range indices[2], rg_error *finding)
{
    rg_gs_map_reuse(map, texture->buffer);
    rg_gs_texel_grid grid;
    rg_gs_texel_grid_init(&grid, texture, indices);
    for (uint32_t row = 0; row < grid.counts[1]; row++)
        for (uint32_t column = 0; column < grid.counts[0]; column++)
            if (!check_texel(writers, map, grid.lines[0][column], grid.lines[1][row], finding))
                return false;
    return true;
}

/* A texture need not use all its entries, so only the first group counts. */
static bool check_palette(const rg_gs_palette *palette, const rg_gs_texture *texture, rg_error *finding)
{
    const rg_gs_palette_group *group = &palette->groups[texture->coloring.first_entry / RG_GS_PALETTE_GROUP];
    if (!rg_gs_is_indexed(texture->buffer.format))
        return true;
    if (!group->loaded)
        return rg_fail(finding, RG_ERROR_INPUT, "it needs a palette, and none was loaded at CSA=%u",
                       texture->coloring.first_entry / RG_GS_PALETTE_GROUP);
    const rg_gs_writer *writer = &group->writer;
    if (group->from_nothing)
        return rg_fail(finding, RG_ERROR_INPUT, "its palette at CBP=%u was never uploaded or drawn",
                       group->from.base);
    if (group->was_overwritten)
        return rg_fail(finding, RG_ERROR_INPUT, "its palette at CBP=%u was overwritten by %s",
                       group->from.base, describe(*writer).text);
    bool was_transferred =
        writer->source.kind == RG_CONSOLE_UPLOADED || writer->source.kind == RG_CONSOLE_COPIED;
    return !was_transferred ||
           rg_gs_pixel_bits(writer->buffer.format) == rg_gs_pixel_bits(group->from.format) ||
           rg_fail(finding, RG_ERROR_INPUT,
                   "its palette at CBP=%u CPSM=%s is read in another format than that of %s",
                   group->from.base, format_name(group->from.format), describe(*writer).text);
}

/* Programs that work often read one texel past the edge of what they uploaded. */
static rg_gs_range without_border(rg_gs_range range)
{
    return rg_gs_range_length(range) > 2 ? (rg_gs_range){range.first + 1, range.last - 1}
                                         : (rg_gs_range){range.first, range.first};
}

static uint64_t area_of(const rg_gs_range indices[2])
{
    return (uint64_t)rg_gs_range_length(indices[0]) * rg_gs_range_length(indices[1]);
}

/* Once its parts have cost as much as the whole, one look at the whole may spare all later ones. */
static void try_whole(rg_gs_stale_check *check, const rg_gs_writers *writers)
{
    const rg_gs_texture *texture = &check->texture;
    const rg_gs_range whole[2] = {rg_gs_whole_range(texture->wrap[0]), rg_gs_whole_range(texture->wrap[1])};
    if (check->tried_whole || check->texels_checked < area_of(whole))
        return;
    check->tried_whole = true;
    if (check_texels(&check->map, writers, texture, whole, NULL))
        check->indices[0] = check->indices[1] = (rg_gs_range){INT32_MIN, INT32_MAX};
}

bool rg_gs_texels_are_fresh(rg_gs_stale_check *check, const rg_gs_storage *storage,
                            const rg_gs_texture *texture, const rg_gs_range indices[2], rg_error *finding)
{
    rg_gs_buffer buffer = texture->buffer;
    bool known = check->writer_count == storage->writers.list.count &&
                 memcmp(&check->texture, texture, sizeof *texture) == 0;
    if (!known) {
        check->texels_checked = 0;
        check->tried_whole = false;
    }
    rg_gs_range inner[2];
    for (int axis = 0; axis < 2; axis++) {
        inner[axis] = rg_gs_reduce_range(texture->wrap[axis], without_border(indices[axis]));
        known = known && rg_gs_range_contains(check->indices[axis], inner[axis]);
    }
    if (check->reported[buffer.base])
        return true;
    if ((known || check_texels(&check->map, &storage->writers, texture, inner, finding)) &&
        check_palette(&storage->palette, texture, finding)) {
        if (known)
            return true;
        check->texture = *texture;
        memcpy(check->indices, inner, sizeof inner);
        check->writer_count = storage->writers.list.count;
        check->texels_checked += area_of(inner);
        try_whole(check, &storage->writers);
        return true;
    }
    check->reported[buffer.base] = true;
    return rg_fail_in(finding, "the texture at TBP=%u TBW=%u PSM=%s", buffer.base, buffer.width,
                      format_name(buffer.format));
}
