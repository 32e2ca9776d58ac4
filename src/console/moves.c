#include "console/moves.h"

#include "console/sources.h"
#include "raster/shorthand.h"

enum { FIRST_CELL, ADDRESS, WIDTH, DRAWN_X, DRAWN_Y, DRAWN_WIDTH, DRAWN_HEIGHT, COPY_X, COPY_Y, UNIFORMS };

typedef struct {
    const rg_console_layout *layout;
    uint32_t format, cell_count, plane, blank;
} move_key;

static rg_console_move begin_move(rg_builder *b, const move_key *key)
{
    rg_value address = rg_uniform_word(b, ADDRESS);
    return (rg_console_move){b, key->format, address, rg_uniform_word(b, WIDTH), key->cell_count, key->blank};
}

rg_value rg_console_move_cell(const rg_console_move *move, rg_value cell)
{
    rg_builder *b = move->builder;
    return move->blank ? rg_int(b, 0)
                       : rg_console_read_cell(b, move->cell_count, 0, rg_uniform_word(b, FIRST_CELL), cell);
}

static rg_value counted_from(rg_builder *b, rg_value position, uint32_t uniform)
{
    return rg_op2(b, RG_OP_SUB, position, rg_uniform_word(b, uniform));
}

static rg_value is_drawn_along(rg_builder *b, rg_value position, uint32_t axis)
{
    rg_value offset = counted_from(b, position, DRAWN_X + axis);
    return rg_op2(b, RG_OP_ULT, offset, rg_uniform_word(b, DRAWN_WIDTH + axis));
}

rg_value rg_console_move_pixel(const rg_console_move *move, rg_value x, rg_value y, rg_value *drawn)
{
    rg_builder *b = move->builder;
    rg_value across = is_drawn_along(b, x, 0);
    *drawn = rg_op2(b, RG_OP_AND, across, is_drawn_along(b, y, 1));
    rg_value column = counted_from(b, x, COPY_X);
    return rg_console_fetch(b, 0, column, counted_from(b, y, COPY_Y));
}

static void emit_load(rg_builder *b, const void *data)
{
    const move_key *key = data;
    rg_console_move move = begin_move(b, key);
    rg_value x = rg_op0(b, RG_OP_PIXEL_X, 0), y = rg_op0(b, RG_OP_PIXEL_Y, 0);
    rg_opn(b, RG_OP_OUTPUT, RG_OUTPUT_PLANE + key->plane, key->layout->load(&move, x, y));
}

static void emit_store(rg_builder *b, const void *data)
{
    const move_key *key = data;
    rg_console_move move = begin_move(b, key);
    rg_value cell = rg_console_own_cell(b, key->cell_count);
    rg_value before = rg_op0(b, RG_OP_TARGET_PLANE, RG_CONSOLE_CELL_PLANE);
    rg_opn(b, RG_OP_OUTPUT, RG_OUTPUT_PLANE + RG_CONSOLE_CELL_PLANE, key->layout->store(&move, cell, before));
}

bool rg_console_load_box(rg_console *console, const rg_console_resident *resident, rg_rect box,
                         rg_error *error)
{
    if (box.width <= 0 || box.height <= 0)
        return true;
    rg_console_image image = resident->image;
    rg_console_range range = console->layout->cells_of(image, box);
    move_key key = {console->layout, image.format, console->pages.cell_count, resident->plane,
                    rg_console_pages_are_blank(&console->pages, range)};
    rg_console_view view = {0};
    if (!key.blank &&
        !rg_console_pages_view(&console->pages, &console->queue, range, console->origin, &view, error))
        return false;
    rg_buffer areas = {0};
    if (!key.blank && console->list_areas &&
        !console->list_areas(console->list_context, image, box, &areas, error))
        return false;
    const uint32_t uniforms[] = {[FIRST_CELL] = view.first, [ADDRESS] = image.address, [WIDTH] = image.width};
    rg_console_state state = {
        .target = resident->target,
        .program =
            rg_console_program(&console->queue, RG_CONSOLE_LOADING, emit_load, &key, sizeof key, error),
        .uniform_count = WIDTH + 1,
        .textures = {view.texture},
    };
    return rg_console_draw_now(&console->queue, &state, uniforms, areas, box, console->origin, error);
}

bool rg_console_store_drawn(rg_console *console, const rg_console_resident *resident, rg_error *error)
{
    rg_console_image image = resident->image;
    rg_rect drawn = resident->drawn;
    move_key key = {console->layout, image.format, console->pages.cell_count, 0, false};
    uint32_t uniforms[UNIFORMS] = {
        [ADDRESS] = image.address,
        [WIDTH] = image.width,
        [DRAWN_X] = (uint32_t)drawn.x,
        [DRAWN_Y] = (uint32_t)drawn.y,
        [DRAWN_WIDTH] = (uint32_t)drawn.width,
        [DRAWN_HEIGHT] = (uint32_t)drawn.height,
        [COPY_X] = (uint32_t)resident->snapshot_box.x,
        [COPY_Y] = (uint32_t)resident->snapshot_box.y,
    };
    rg_console_state state = {
        .program =
            rg_console_program(&console->queue, RG_CONSOLE_STORING, emit_store, &key, sizeof key, error),
        .uniform_count = UNIFORMS,
        .textures = {resident->snapshot},
    };
    return rg_console_pages_draw(&console->pages, &console->queue, console->layout->cells_of(image, drawn),
                                 state, uniforms, console->origin, error);
}
