#include "rdp/lineage.h"

#include "raster/bits.h"
#include "rdp/staging.h"

#include <stdlib.h>

/* OLDEST less a frame's number, so that 0 stands for the host. */
typedef int32_t age;
typedef int16_t stored_age;

enum { OLDEST = INT16_MAX, BLOCK = 16 /* loops of this fixed length become vector code */ };

/* For the data of each cell, or for its hidden bits. */
typedef struct {
    stored_age cells[RG_CONSOLE_MOST_CELLS];
    bool is_drawn[RG_RDP_PAGES];
} bank;

struct rg_rdp_lineage {
    bank data, hidden;
    stored_age tmem[RG_RDP_TMEM_SIZE];
    age all_of_tmem;
    int64_t budget;
};

rg_rdp_lineage *rg_rdp_lineage_create(uint64_t budget)
{
    rg_rdp_lineage *lineage = calloc(1, sizeof *lineage);
    if (lineage)
        lineage->budget = (int64_t)budget;
    return lineage;
}

static age oldest_of(const stored_age *cells, uint32_t count)
{
    stored_age blocks[BLOCK] = {0};
    age oldest = 0;
    for (; count >= BLOCK; count -= BLOCK, cells += BLOCK)
        for (int i = 0; i < BLOCK; i++)
            blocks[i] = (stored_age)(cells[i] > blocks[i] ? cells[i] : blocks[i]);
    for (int i = 0; i < BLOCK; i++)
        oldest = rg_max(oldest, blocks[i]);
    for (uint32_t i = 0; i < count; i++)
        oldest = rg_max(oldest, cells[i]);
    return oldest;
}

static void set_all(stored_age *cells, uint32_t count, age value)
{
    for (; count >= BLOCK; count -= BLOCK, cells += BLOCK)
        for (int i = 0; i < BLOCK; i++)
            cells[i] = (stored_age)value;
    for (uint32_t i = 0; i < count; i++)
        cells[i] = (stored_age)value;
}

/* Takes the cells up to the end of a page off a range, unless the budget is spent. */
static bool take_part(rg_rdp_lineage *lineage, rg_console_range *range, rg_console_range *part)
{
    enum { COST_OF_A_PART = 128 };
    uint32_t first = range->first % RG_CONSOLE_MOST_CELLS;
    *part = (rg_console_range){first, rg_umin(range->count, RG_CONSOLE_PAGE - first % RG_CONSOLE_PAGE)};
    *range = (rg_console_range){first + part->count, range->count - part->count};
    lineage->budget -= COST_OF_A_PART;
    return part->count && lineage->budget > 0;
}

static age age_in(rg_rdp_lineage *lineage, const bank *ages, rg_console_range range)
{
    age oldest = 0;
    for (rg_console_range part; take_part(lineage, &range, &part);) {
        if (ages->is_drawn[part.first / RG_CONSOLE_PAGE]) {
            oldest = rg_max(oldest, oldest_of(ages->cells + part.first, part.count));
            lineage->budget -= part.count;
        }
    }
    return lineage->budget > 0 ? oldest : OLDEST;
}

static void set_age(rg_rdp_lineage *lineage, bank *ages, rg_console_range range, age value)
{
    for (rg_console_range part; take_part(lineage, &range, &part); lineage->budget -= part.count) {
        ages->is_drawn[part.first / RG_CONSOLE_PAGE] = true;
        set_all(ages->cells + part.first, part.count, value);
    }
}

uint32_t rg_rdp_lineage_of(rg_rdp_lineage *lineage, rg_console_range cells)
{
    return (uint32_t)(OLDEST - age_in(lineage, &lineage->data, cells));
}

void rg_rdp_note_commit(rg_rdp_lineage *lineage, bool is_hidden)
{
    bank *ages = is_hidden ? &lineage->hidden : &lineage->data;
    for (uint32_t page = 0; page < RG_RDP_PAGES; page++) {
        if (ages->is_drawn[page])
            set_all(ages->cells + page * RG_CONSOLE_PAGE, RG_CONSOLE_PAGE, 0);
        ages->is_drawn[page] = false;
    }
}

void rg_rdp_note_load(rg_rdp_lineage *lineage, const rg_rdp_load *load, const rg_rdp_sources *sources)
{
    rg_console_range cells = {load->first / 2, (rg_rdp_load_end(load) + 1) / 2 - load->first / 2};
    age loaded = age_in(lineage, &lineage->data, cells);
    if (!loaded && !lineage->all_of_tmem)
        return;
    for (uint32_t i = sources->first; i < sources->end; i++)
        if (sources->addresses[i])
            lineage->tmem[i] = (stored_age)loaded;
    lineage->all_of_tmem = oldest_of(lineage->tmem, RG_RDP_TMEM_SIZE);
}

/* Whether it writes every pixel of its box, with no regard to what was there. */
static bool replaces_box(const rg_rdp_key *key, const rg_rdp_cover *cover)
{
    const rg_rdp_modes *modes = &key->modes;
    bool reads_memory = modes->image_read || modes->z_test;
    for (int cycle = 0; cycle < RG_RDP_CYCLES; cycle++)
        reads_memory |=
            modes->blender[cycle].p == RG_RDP_BLEND_MEMORY || modes->blender[cycle].m == RG_RDP_BLEND_MEMORY;
    return cover->is_whole && !key->field && !modes->alpha_test && !modes->cvg_times_alpha && !reads_memory;
}

/* A row's cells all get one age: the oldest of what the primitive reads there, or may leave. */
void rg_rdp_note_draw(rg_rdp_lineage *lineage, const rg_rdp_state *state, const rg_rdp_primitive *primitive,
                      const rg_rdp_cover *cover, uint32_t frame)
{
    rg_rdp_key key = rg_rdp_key_of_modes(state, primitive, cover->is_whole);
    rg_rdp_image image = state->color_image;
    rg_console_image color = rg_rdp_image_of(image.address, image.size, image.width),
                     depth = rg_rdp_image_of(state->depth_address, RG_RDP_16_BITS, image.width);
    rg_rect box = cover->box;
    bool shares_cells = image.size == RG_RDP_8_BITS && (image.address | image.width | box.x | box.width) & 1;
    bool replaces = replaces_box(&key, cover) && !shares_cells && !key.modes.z_write;
    /* Only a 16-bit pixel reads its hidden bits, or always sets them. */
    bool has_hidden = image.size == RG_RDP_16_BITS, keeps_nothing = replaces && has_hidden;
    age own = rg_max((age)(OLDEST - frame), key.samples ? lineage->all_of_tmem : 0);
    for (int32_t y = box.y; y < box.y + box.height && lineage->budget > 0; y++) {
        rg_rect row = {box.x, y, box.width, 1};
        rg_console_range colors = rg_rdp_layout.cells_of(color, row),
                         depths = rg_rdp_layout.cells_of(depth, row);
        age data = keeps_nothing ? 0 : age_in(lineage, &lineage->data, colors);
        age hidden = keeps_nothing ? 0 : age_in(lineage, &lineage->hidden, colors);
        age result =
            replaces ? own : rg_max(own, rg_max(data, has_hidden && key.modes.image_read ? hidden : 0));
        if (key.modes.z_test || key.modes.z_write) {
            result = rg_max(result, age_in(lineage, &lineage->data, depths));
            result = rg_max(result, age_in(lineage, &lineage->hidden, depths));
        }
        set_age(lineage, &lineage->data, colors, result);
        if (key.modes.z_write) {
            set_age(lineage, &lineage->data, depths, result);
            set_age(lineage, &lineage->hidden, depths, result);
        }
        set_age(lineage, &lineage->hidden, colors, rg_max(result, rg_max(data, hidden)));
    }
}
