#include "ps2/palette.h"

#include "ps2/swizzle.h"
#include "raster/shorthand.h"

enum { NO_LOAD, LOAD, REMEMBER_0, REMEMBER_1, UNLESS_0, UNLESS_1, HALF = 0xffff };

/* Where the entries lie in memory. */
typedef enum { IN_16_BY_16, IN_8_BY_2, IN_A_ROW } entry_order;

typedef struct {
    rg_gs_buffer buffer;
    rg_rect box;
    entry_order order;
    rg_gs_coloring entries;
    uint32_t count;
} load;

static uint32_t halves_of(rg_gs_coloring coloring)
{
    return coloring.bits / 16;
}

static uint32_t first_cell(rg_gs_coloring coloring, uint32_t half)
{
    return coloring.first_entry + half * RG_GS_HIGH_HALVES;
}

bool rg_gs_palette_entries(uint64_t tex0, rg_gs_coloring *coloring, rg_error *error)
{
    uint32_t format = rg_gs_get(tex0, RG_GS_TEX0_CPSM), offset = rg_gs_get(tex0, RG_GS_TEX0_CSA);
    coloring->bits = rg_gs_pixel_bits(format);
    coloring->first_entry =
        offset * RG_GS_PALETTE_GROUP % (coloring->bits == 32 ? RG_GS_HIGH_HALVES : UINT32_MAX);
    if (coloring->bits != 32 && coloring->bits != 16)
        return rg_gs_refuse(RG_GS_TEX0_CPSM, format, "a palette in this format", error);
    return !offset || rg_gs_pixel_bits(rg_gs_get(tex0, RG_GS_TEX0_PSM)) == 4 ||
           rg_gs_refuse(RG_GS_TEX0_CSA, offset, "a palette offset for an 8-bit texture", error);
}

bool rg_gs_palette_is_known(const rg_gs_palette *palette, rg_gs_coloring coloring, uint32_t count)
{
    for (uint32_t half = 0; half < halves_of(coloring); half++)
        if (!rg_console_pages_are_known(&palette->store,
                                        (rg_console_range){first_cell(coloring, half), count}, HALF))
            return false;
    return true;
}

uint32_t rg_gs_palette_entry(const rg_gs_palette *palette, rg_gs_coloring coloring, uint32_t index)
{
    uint32_t entry = 0;
    for (uint32_t half = 0; half < halves_of(coloring); half++)
        entry |= palette->store.cells[first_cell(coloring, half) + index] << 16 * half;
    return entry;
}

void rg_gs_palette_sources(const rg_gs_palette *palette, rg_gs_coloring coloring, uint32_t count,
                           rg_console_source sources[2])
{
    const rg_gs_palette_group *first = &palette->groups[coloring.first_entry / RG_GS_PALETTE_GROUP];
    sources[0] = sources[1] = (rg_console_source){0};
    for (uint32_t half = 0; half < halves_of(coloring); half++) {
        for (uint32_t i = 0; i < count; i += RG_GS_PALETTE_GROUP) {
            const rg_gs_palette_group *group =
                &palette->groups[(first_cell(coloring, half) + i) / RG_GS_PALETTE_GROUP];
            if (!group->loaded || memcmp(&group->origin, &first->origin, sizeof first->origin) != 0)
                return;
        }
    }
    sources[0] = (rg_console_source){RG_CONSOLE_LOADED, first->origin};
    if (first->has_one_writer && first->writer.source.kind != RG_CONSOLE_DRAWN)
        sources[1] = first->writer.source;
}

/* ---- Loading ---- */

/* It looks at the corners of the palette. */
static rg_gs_palette_group describe_load(const rg_gs_writers *writers, const load *from, rg_origin origin)
{
    rg_gs_palette_group group = {true, rg_gs_is_unwritten(writers, from->buffer, from->box),
                                 .has_one_writer = true, .origin = origin, .from = from->buffer};
    rg_gs_map map;
    rg_gs_map_init(&map, from->buffer);
    for (uint32_t corner = 0, first = 0; corner < 4; corner++) {
        int32_t x = from->box.x + (corner % 2 ? from->box.width - 1 : 0);
        int32_t y = from->box.y + (corner / 2 ? from->box.height - 1 : 0);
        uint32_t writer = rg_gs_writer_at(writers, rg_gs_locate(&map, (uint32_t)x, (uint32_t)y));
        bool was_overwritten = rg_gs_was_overwritten(writers, &map, x, y);
        first = corner ? first : writer;
        group.has_one_writer &= writer == first;
        group.was_overwritten |= was_overwritten;
        if (!corner || was_overwritten)
            group.writer = rg_gs_writer_numbered(writers, writer);
    }
    return group;
}

static void load_known(rg_gs_palette *palette, const rg_console_pages *memory, const load *from)
{
    bool changed = !rg_gs_palette_is_known(palette, from->entries, from->count);
    rg_gs_map map;
    rg_gs_map_init(&map, from->buffer);
    for (uint32_t i = 0; i < from->count; i++) {
        uint32_t place = from->order == IN_16_BY_16 ? rg_gs_palette_place(i) : i,
                 width = (uint32_t)from->box.width;
        uint32_t entry = rg_gs_get_pixel(memory, &map, (uint32_t)from->box.x + place % width,
                                         (uint32_t)from->box.y + place / width);
        changed |= entry != rg_gs_palette_entry(palette, from->entries, i);
        for (uint32_t half = 0; half < halves_of(from->entries); half++)
            rg_console_put(&palette->store, first_cell(from->entries, half) + i, entry >> 16 * half, HALF);
    }
    palette->version += changed;
}

typedef struct {
    rg_gs_reading reading;
    entry_order order;
} load_key;

enum {
    FIRST_CELL = 1,
    COUNT,
    LEFT,
    TOP,
    WIDTH_LOG2,
    SHIFT,
    READER,
    UNIFORMS = READER + RG_GS_READER_UNIFORMS
};

static void emit_load(rg_builder *b, const void *data)
{
    const load_key *key = data;
    rg_value cell = rg_console_own_cell(b, RG_GS_PALETTE_CELLS);
    rg_value index = rg_op2(b, RG_OP_SUB, cell, rg_uniform_word(b, FIRST_CELL)), place = index;
    rg_opn(b, RG_OP_TRIM, 0, rg_op2(b, RG_OP_ULE, rg_uniform_word(b, COUNT), index));
    if (key->order == IN_16_BY_16) {
        rg_value differ =
            rg_field(b, rg_op2(b, RG_OP_XOR, index, rg_with_bits(b, RG_OP_SHR, index, 1)), 3, 1);
        place = rg_op2(b, RG_OP_XOR, index, rg_with_bits(b, RG_OP_MUL, differ, 24));
    }
    rg_value width_log2 = rg_uniform_word(b, WIDTH_LOG2), row = rg_op2(b, RG_OP_SHR, place, width_log2);
    rg_value column = rg_op2(b, RG_OP_SUB, place, rg_op2(b, RG_OP_SHL, row, width_log2));
    rg_value x = rg_op2(b, RG_OP_ADD, column, rg_uniform_word(b, LEFT));
    rg_value entry =
        rg_gs_emit_read(b, key->reading, READER, x, rg_op2(b, RG_OP_ADD, row, rg_uniform_word(b, TOP)));
    if (rg_gs_pixel_bits(key->reading.format) == 16)
        entry = rg_gs_emit_packed(b, entry);
    entry = rg_op2(b, RG_OP_SHR, entry, rg_uniform_word(b, SHIFT));
    rg_opn(b, RG_OP_OUTPUT, RG_OUTPUT_PLANE + RG_CONSOLE_CELL_PLANE, rg_with_bits(b, RG_OP_AND, entry, HALF));
}

static bool load_drawn(rg_gs_palette *palette, rg_console *console, const load *from, rg_error *error)
{
    rg_gs_reader reader;
    if (!rg_gs_open_reader(console, from->buffer, from->box, &reader, error))
        return false;
    const load_key key = {reader.reading, from->order};
    const rg_console_state state = {
        .program = rg_console_program(&console->queue, "GS palette load", emit_load, &key, sizeof key, error),
        .uniform_count = UNIFORMS,
        .textures = {reader.texture},
    };
    palette->version++;
    for (uint32_t half = 0; half < halves_of(from->entries); half++) {
        rg_console_range cells = {first_cell(from->entries, half), from->count};
        uint32_t uniforms[UNIFORMS] = {
            [FIRST_CELL] = cells.first,
            [COUNT] = cells.count,
            [LEFT] = (uint32_t)from->box.x,
            [TOP] = (uint32_t)from->box.y,
            [WIDTH_LOG2] = (uint32_t)__builtin_ctz((uint32_t)from->box.width),
            [SHIFT] = 16 * half,
        };
        memcpy(uniforms + READER, reader.uniforms, sizeof reader.uniforms);
        if (!rg_console_pages_draw(&palette->store, &console->queue, cells, state, uniforms, console->origin,
                                   error))
            return false;
    }
    return true;
}

static bool plan_load(uint64_t tex0, uint64_t texclut, load *from, rg_error *error)
{
    *from = (load){.buffer = {rg_gs_get(tex0, RG_GS_TEX0_CBP), 1, rg_gs_get(tex0, RG_GS_TEX0_CPSM)},
                   .count = 1u << rg_gs_pixel_bits(rg_gs_get(tex0, RG_GS_TEX0_PSM))};
    if (rg_gs_get(tex0, RG_GS_TEX0_CSM)) {
        from->order = IN_A_ROW;
        from->buffer.width = rg_gs_get(texclut, RG_GS_TEXCLUT_CBW);
        from->box = (rg_rect){16 * (int32_t)rg_gs_get(texclut, RG_GS_TEXCLUT_COU),
                              (int32_t)rg_gs_get(texclut, RG_GS_TEXCLUT_COV), (int32_t)from->count, 1};
    } else if (from->count == RG_GS_PALETTE_SIZE) {
        from->box = (rg_rect){0, 0, 16, 16};
    } else {
        from->order = IN_8_BY_2;
        from->box = (rg_rect){0, 0, 8, 2};
    }
    uint32_t control = rg_gs_get(tex0, RG_GS_TEX0_CLD);
    return (control <= UNLESS_1 || rg_gs_refuse(RG_GS_TEX0_CLD, control, "this reserved value", error)) &&
           rg_gs_palette_entries(tex0, &from->entries, error);
}

static bool wants_load(rg_gs_palette *palette, uint64_t tex0)
{
    uint32_t control = rg_gs_get(tex0, RG_GS_TEX0_CLD), base = rg_gs_get(tex0, RG_GS_TEX0_CBP);
    if (!rg_gs_is_indexed(rg_gs_get(tex0, RG_GS_TEX0_PSM)) || control == NO_LOAD)
        return false;
    if (control == LOAD || control > UNLESS_1)
        return true;
    uint32_t *remembered = &palette->remembered[control % 2];
    bool differs = *remembered != base;
    *remembered = base;
    return control < UNLESS_0 || differs;
}

bool rg_gs_palette_load(rg_gs_palette *palette, rg_console *console, const rg_gs_writers *writers,
                        uint64_t tex0, uint64_t texclut, rg_error *error)
{
    load from;
    if (!wants_load(palette, tex0) || !plan_load(tex0, texclut, &from, &palette->fault))
        return true;
    palette->fault.code = RG_OK;
    rg_gs_palette_group group = describe_load(writers, &from, console->origin);
    for (uint32_t half = 0; half < halves_of(from.entries); half++)
        for (uint32_t i = 0; i < from.count; i += RG_GS_PALETTE_GROUP)
            palette->groups[(first_cell(from.entries, half) + i) / RG_GS_PALETTE_GROUP] = group;
    if (!rg_console_is_known(console, rg_gs_cells_of(from.buffer, from.box), UINT32_MAX))
        return load_drawn(palette, console, &from, error);
    load_known(palette, &console->pages, &from);
    return true;
}
