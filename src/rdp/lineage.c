#include "rdp/lineage.h"

#include "console/rects.h"

void rg_rdp_begin_lineage(rg_rdp_lineage *lineage)
{
    memset(lineage, 0xff, sizeof *lineage);
    lineage->count = 0;
}

static rg_console_range cells_of(const rg_rdp_region *region)
{
    return rg_rdp_layout.cells_of(region->image, region->box);
}

uint32_t rg_rdp_lineage_of(const rg_rdp_lineage *lineage, rg_console_range cells, bool with_hidden)
{
    const rg_console_pages memory = {.cell_count = RG_CONSOLE_MOST_CELLS};
    uint32_t since = lineage->untracked;
    for (const rg_rdp_region *region = lineage->regions; region < lineage->regions + lineage->count; region++)
        if (region->since < since && (with_hidden || !region->only_hidden) &&
            rg_console_ranges_meet(&memory, cells_of(region), cells))
            since = region->since;
    return since;
}

static bool has_same_image(const rg_rdp_region *a, const rg_rdp_region *b)
{
    return memcmp(&a->image, &b->image, sizeof a->image) == 0;
}

static void add_region(rg_rdp_lineage *lineage, rg_rdp_region added)
{
    for (rg_rdp_region *region = lineage->regions; region < lineage->regions + lineage->count; region++) {
        if (has_same_image(region, &added) && region->only_hidden == added.only_hidden) {
            region->box = rg_rect_around(region->box, added.box);
            region->since = rg_umin(region->since, added.since);
            return;
        }
    }
    if (lineage->count < RG_RDP_REGIONS)
        lineage->regions[lineage->count++] = added;
    else
        lineage->untracked = rg_umin(lineage->untracked, added.since);
}

void rg_rdp_note_commit(rg_rdp_lineage *lineage, bool is_hidden)
{
    uint32_t count = lineage->count;
    lineage->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        rg_rdp_region region = lineage->regions[i];
        if (is_hidden && region.only_hidden)
            continue;
        region.only_hidden = !is_hidden;
        add_region(lineage, region);
    }
}

void rg_rdp_note_load(rg_rdp_lineage *lineage, const rg_rdp_load *load, const rg_rdp_sources *sources)
{
    rg_console_range cells = {load->first / 2, (rg_rdp_load_end(load) + 1) / 2 - load->first / 2};
    uint32_t since = rg_rdp_lineage_of(lineage, cells, false);
    if (since == RG_RDP_NO_FRAME && lineage->all_of_tmem == RG_RDP_NO_FRAME)
        return;
    lineage->all_of_tmem = RG_RDP_NO_FRAME;
    for (uint32_t i = 0; i < RG_RDP_TMEM_SIZE; i++) {
        lineage->tmem[i] = rg_rdp_source_of(sources, i) ? since : lineage->tmem[i];
        lineage->all_of_tmem = rg_umin(lineage->all_of_tmem, lineage->tmem[i]);
    }
}

/* A fill of 8-bit pixels leaves their hidden bits, and one of 32-bit pixels may. */
static bool hides(const rg_rdp_region *fill, const rg_rdp_region *older)
{
    if (fill->image.format != RG_RDP_16_BITS)
        return has_same_image(fill, older) && !older->only_hidden && rg_rect_holds(fill->box, older->box);
    rg_console_range outer = cells_of(fill), inner = cells_of(older);
    return (has_same_image(fill, older) && rg_rect_holds(fill->box, older->box)) ||
           ((uint32_t)fill->box.width >= fill->image.width && inner.first >= outer.first &&
            inner.first + inner.count <= outer.first + outer.count);
}

static void remove_hidden_by(rg_rdp_lineage *lineage, const rg_rdp_region *fill)
{
    for (uint32_t i = lineage->count; i-- > 0;)
        if (hides(fill, &lineage->regions[i]))
            lineage->regions[i] = lineage->regions[--lineage->count];
}

void rg_rdp_note_draw(rg_rdp_lineage *lineage, const rg_rdp_state *state, const rg_rdp_primitive *primitive,
                      const rg_rdp_cover *cover, uint32_t frame)
{
    rg_rdp_key key = rg_rdp_key_of_modes(state, primitive);
    rg_rdp_image image = state->color_image;
    rg_rdp_region color = {rg_rdp_image_of(image.address, image.size, image.width), cover->box, frame, false},
                  depth = color;
    depth.image = rg_rdp_image_of(state->depth_address, RG_RDP_16_BITS, image.width);
    if (key.modes.cycle_type == RG_RDP_FILL && cover->is_whole && !key.field)
        remove_hidden_by(lineage, &color);
    if (key.samples)
        color.since = rg_umin(color.since, lineage->all_of_tmem);
    if (!rg_rdp_writes_spans(&key.modes))
        color.since =
            rg_umin(color.since, rg_rdp_lineage_of(lineage, cells_of(&color), key.modes.image_read));
    if (key.modes.z_test)
        color.since = rg_umin(color.since, rg_rdp_lineage_of(lineage, cells_of(&depth), true));
    depth.since = color.since;
    add_region(lineage, color);
    if (key.modes.z_write)
        add_region(lineage, depth);
}
