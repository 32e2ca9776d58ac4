/* Random draws, copies and host writes on overlapping images, against a plain array. */
#include "console/memory.h"
#include "random/dice.h"
#include "raster/replay.h"
#include "raster/shorthand.h"
#include "support/support.h"

enum { CELLS = 8192, SIDE = 128, HALVES = 2 * CELLS };

static rg_error error;

/* Pixels have 16 bits, and an address counts them. */
static rg_console_range cells_of(rg_console_image image, rg_rect box)
{
    uint32_t first = image.address + box.y * image.width + box.x;
    uint32_t last = first + (box.height - 1) * image.width + box.width - 1;
    return (rg_console_range){first / 2, last / 2 - first / 2 + 1};
}

static rg_value load(const rg_console_move *move, rg_value x, rg_value y)
{
    rg_builder *b = move->builder;
    rg_value half = rg_op2(b, RG_OP_ADD, rg_op2(b, RG_OP_MUL, y, move->width), x);
    half = rg_op2(b, RG_OP_ADD, half, move->address);
    rg_value cell = rg_console_move_cell(move, rg_with_int(b, RG_OP_SHR, half, 1));
    return rg_with_int(b, RG_OP_AND, rg_op2(b, RG_OP_SHR, cell, rg_with_int(b, RG_OP_SHL, half, 4)), 0xffff);
}

static rg_value store(const rg_console_move *move, rg_value cell, rg_value word)
{
    rg_builder *b = move->builder;
    for (int half = 0; half < 2; half++) {
        rg_value number = rg_with_int(b, RG_OP_ADD, rg_with_int(b, RG_OP_SHL, cell, 1), half), drawn;
        number = rg_with_int(b, RG_OP_AND, rg_op2(b, RG_OP_SUB, number, move->address), HALVES - 1);
        rg_value x = rg_op2(b, RG_OP_UREM, number, move->width);
        rg_value pixel = rg_console_move_pixel(move, x, rg_op2(b, RG_OP_UDIV, number, move->width), &drawn);
        rg_value kept = rg_with_bits(b, RG_OP_AND, word, half ? 0xffff : 0xffff0000);
        word =
            rg_select(b, drawn, rg_op2(b, RG_OP_OR, kept, rg_with_int(b, RG_OP_SHL, pixel, 16 * half)), word);
    }
    return word;
}

static const rg_console_layout layout = {cells_of, load, store};

typedef struct {
    uint32_t plane, overwrites, samples;
} paint_key;

enum { AMOUNT, COPY_X, COPY_Y, WORDS };

static void emit_paint(rg_builder *b, const void *data)
{
    const paint_key *key = data;
    rg_value word = rg_primitive_word(b, AMOUNT);
    if (!key->overwrites)
        word = rg_op2(b, RG_OP_ADD, word,
                      rg_with_int(b, RG_OP_MUL, rg_op0(b, RG_OP_TARGET_PLANE, key->plane), 3));
    if (key->samples) {
        rg_value x = rg_op2(b, RG_OP_SUB, rg_op0(b, RG_OP_PIXEL_X, 0), rg_primitive_word(b, COPY_X));
        rg_value y = rg_op2(b, RG_OP_SUB, rg_op0(b, RG_OP_PIXEL_Y, 0), rg_primitive_word(b, COPY_Y));
        word = rg_op2(b, RG_OP_ADD, word, rg_console_fetch(b, 0, x, y));
    }
    rg_opn(b, RG_OP_OUTPUT, RG_OUTPUT_PLANE + key->plane, rg_with_int(b, RG_OP_AND, word, 0xffff));
}

static void emit_show(rg_builder *b, const void *unused)
{
    (void)unused;
    rg_value row = rg_with_int(b, RG_OP_MUL, rg_op0(b, RG_OP_PIXEL_Y, 0), SIDE);
    rg_value cell = rg_op2(b, RG_OP_ADD, row, rg_op0(b, RG_OP_PIXEL_X, 0));
    rg_opn(b, RG_OP_OUTPUT, RG_OUTPUT_COLOR, rg_console_read_cell(b, CELLS, 0, rg_uniform_word(b, 0), cell));
}

static uint16_t *pixel_of(uint16_t *memory, rg_console_image image, int x, int y)
{
    return &memory[(image.address + y * image.width + x) % HALVES];
}

static void paint(rg_console *console, uint16_t *memory, dice *d, rg_console_image to, rg_console_image from)
{
    rg_rect box = {.x = roll_between(d, 0, 20)};
    box.y = roll_between(d, 0, 40);
    box.width = roll_between(d, 1, 20);
    box.height = roll_between(d, 1, 40);
    paint_key key = {.overwrites = roll_below(d, 2)};
    key.samples = roll_below(d, 2);
    rg_console_state state = {.topology = RG_TOPOLOGY_RECTANGLES, .word_count = WORDS};
    rg_rect copied = box;
    if (key.samples)
        state.textures[0] = rg_console_snapshot(console, from, &copied, &error);
    rg_console_use use = {to, key.overwrites ? RG_CONSOLE_OVERWRITE : RG_CONSOLE_WRITE, 0};
    rg_size size = roll_below(d, 2) ? (rg_size){SIDE, CELLS / SIDE} : (rg_size){16, 16};
    if (roll_below(d, 3)) {
        cr_assert(rg_console_bind(console, &use, 1, box, size, &state.target, &error), "%s", error.message);
    } else {
        use.plane = roll_below(d, 2) ? RG_PLANE_COLOR : RG_PLANE_DEPTH;
        state.target = (rg_target){1};
        cr_assert(rg_console_bind_to(console, &use, 1, box, state.target, &error), "%s", error.message);
    }
    key.plane = use.plane;
    state.program = rg_console_program(&console->queue, "paint", emit_paint, &key, sizeof key, &error);
    uint32_t words[WORDS] = {roll_below(d, 65536), copied.x, copied.y};
    cr_assert(rg_console_queue_add_rect(&console->queue, &state, NULL, box, words, (rg_origin){0}, &error));

    static uint16_t before[HALVES];
    memcpy(before, memory, sizeof before);
    for (int y = box.y; y < box.y + box.height; y++)
        for (int x = box.x; x < box.x + box.width; x++)
            *pixel_of(memory, to, x, y) = words[AMOUNT] + 3 * !key.overwrites * *pixel_of(before, to, x, y) +
                                          key.samples * *pixel_of(before, from, x, y);
}

static void write_from_host(rg_console *console, uint16_t *memory, dice *d)
{
    rg_console_range range = {roll_below(d, CELLS), 0};
    range.count = 1 + roll_below(d, 1500);
    uint32_t half = roll_below(d, 2), mask = 0xffffu << 16 * half;
    cr_assert(rg_console_begin_write(console, range, &error), "%s", error.message);
    for (uint32_t cell = range.first; cell < range.first + range.count; cell++) {
        uint32_t value = memory[(2 * cell + half) % HALVES] = roll_below(d, 65536);
        rg_console_put(&console->pages, cell, value << 16 * half, mask);
    }
    cr_assert(rg_console_is_known(console, range, mask));
}

static void check_known_cells(const rg_console *console, const uint16_t *memory)
{
    int wrong = 0;
    for (uint32_t cell = 0; cell < CELLS; cell += 7)
        wrong += rg_console_is_known(console, (rg_console_range){cell, 1}, 0xffff) &&
                 (uint16_t)console->pages.cells[cell] != memory[2 * cell];
    cr_assert_eq(wrong, 0);
}

static void show_memory(rg_console *console)
{
    rg_console_view view;
    cr_assert(rg_console_view_of(console, (rg_console_range){0, CELLS}, &view, &error), "%s", error.message);
    uint32_t no_key = 0;
    rg_console_state state = {
        .program = rg_console_program(&console->queue, "show", emit_show, &no_key, sizeof no_key, &error),
        .uniform_count = 1,
        .textures = {view.texture},
    };
    cr_assert(rg_console_draw_now(&console->queue, &state, &view.first, (rg_buffer){0},
                                  (rg_rect){0, 0, SIDE, CELLS / SIDE}, (rg_origin){0}, &error));
}

Test(memory, overlapping_images_and_host_writes_give_what_a_plain_array_does)
{
    for (uint32_t seed = 0; seed < 60; seed++) {
        dice d = {seed};
        uint16_t memory[HALVES] = {0}, shown[HALVES];
        rg_frame *frame = rg_frame_create(SIDE, CELLS / SIDE, &error);
        cr_assert_eq(rg_frame_add_target(frame, 40, 80, &error).id, 1);
        rg_console console;
        cr_assert(rg_console_init(&console, frame, CELLS, &layout, &error));
        rg_console_image images[24];
        uint32_t count = 1 + seed % 24;
        for (uint32_t i = 0; i < count; i++)
            images[i] = (rg_console_image){0, roll_below(&d, HALVES), 40 + 13 * (i % 3)};
        for (int step = 0; step < 40; step++) {
            rg_console_image to = images[roll_below(&d, count)], from = images[roll_below(&d, count)];
            if (roll_below(&d, 6))
                paint(&console, memory, &d, to, from);
            else
                write_from_host(&console, memory, &d);
        }
        check_known_cells(&console, memory);
        show_memory(&console);
        cr_assert(rg_render(frame, rg_pipeline_widest(), 1, (uint8_t *)shown, &error), "%s", error.message);
        cr_assert(memcmp(shown, memory, sizeof memory) == 0, "seed %u", seed);
        rg_console_free(&console);
        rg_frame_destroy(frame);
    }
}
