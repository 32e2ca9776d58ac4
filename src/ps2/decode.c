#include "ps2/decode.h"

#include "ps2/swizzle.h"
#include "raster/shorthand.h"

#include <stdlib.h>

static uint32_t columns_of(const rg_gs_window *window)
{
    return rg_gs_range_length(window->indices[0]) + 1;
}

static uint32_t rows_of(const rg_gs_window *window, const rg_gs_texture *texture)
{
    return rg_gs_range_length(window->indices[1]) + texture->rows - 1;
}

static uint32_t line_of(const rg_gs_window *window, const rg_gs_texture *texture, int axis, uint32_t i)
{
    return rg_gs_wrap_index(texture->wrap[axis], window->indices[axis].first + (int32_t)i);
}

/* ---- Who wrote the texels ---- */

static bool has_one_writer(const rg_gs_writers *writers, const rg_gs_texture *texture, const rg_gs_map *map,
                           const rg_gs_window *window)
{
    rg_gs_texel_grid grid;
    rg_gs_texel_grid_init(&grid, texture, window->indices);
    uint32_t first = rg_gs_transfer_at(writers, rg_gs_locate(map, grid.lines[0][0], grid.lines[1][0]));
    for (uint32_t row = 0; row < grid.counts[1]; row++) {
        for (uint32_t column = 0; column < grid.counts[0]; column++) {
            rg_gs_place place = rg_gs_locate(map, grid.lines[0][column], grid.lines[1][row]);
            if (!rg_gs_block_has_one_writer(writers, place) || rg_gs_transfer_at(writers, place) != first)
                return false;
        }
    }
    return true;
}

static bool append(rg_console_words *words, const void *data, size_t count)
{
    if (!rg_array_reserve(&words->items, &words->capacity, words->count + count, sizeof *words->items))
        return false;
    if (data)
        memcpy(words->items + words->count, data, count * sizeof *words->items);
    words->count += count;
    return true;
}

static bool append_source(rg_console_words *words, const rg_gs_storage *storage, const rg_gs_texture *texture,
                          uint32_t writer)
{
    rg_console_source sources[3] = {rg_gs_writer_numbered(&storage->writers, writer).source};
    if (!rg_gs_is_indexed(texture->buffer.format))
        return append(words, sources, RG_CONSOLE_SOURCE_WORDS);
    sources[0].kind |= RG_CONSOLE_HAS_PALETTE;
    rg_gs_palette_sources(&storage->palette, texture->coloring,
                          1u << rg_gs_pixel_bits(texture->buffer.format), sources + 1);
    return append(words, sources, (size_t)3 * RG_CONSOLE_SOURCE_WORDS);
}

static bool append_sources(rg_console_words *words, const rg_gs_storage *storage,
                           const rg_gs_texture *texture, const rg_gs_map *map, rg_gs_window *window)
{
    enum { REMEMBERED = 64 };
    const rg_gs_writers *writers = &storage->writers;
    struct {
        uint32_t writer, address;
    } listed[REMEMBERED] = {0};
    window->sources = (uint32_t)words->count;
    window->source_step = !has_one_writer(writers, texture, map, window);
    uint32_t columns = columns_of(window),
             count = window->source_step ? columns * rows_of(window, texture) : 1;
    if (!append(words, NULL, count))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        rg_gs_place place = rg_gs_locate(map, line_of(window, texture, 0, i % columns),
                                         line_of(window, texture, 1, i / columns));
        uint32_t writer = rg_gs_transfer_at(writers, place), slot = writer % REMEMBERED;
        if (listed[slot].writer != writer || !listed[slot].address) {
            listed[slot].writer = writer;
            listed[slot].address = (uint32_t)words->count;
            if (!append_source(words, storage, texture, writer))
                return false;
        }
        words->items[window->sources + i] = listed[slot].address;
    }
    return true;
}

/* Frees the words. */
static bool finish_buffer(rg_console_words *words, rg_gs_storage *storage, const rg_gs_texture *texture,
                          const rg_gs_map *map, rg_gs_window *window, rg_error *error)
{
    window->buffer.id = 0;
    if (append_sources(words, storage, texture, map, window) || rg_fail_memory(error))
        window->buffer = rg_frame_add_buffer(storage->console.queue.frame,
                                             &(rg_buffer_desc){words->items, (uint32_t)words->count}, error);
    free(words->items);
    return window->buffer.id;
}

/* ---- While recording ---- */

static uint32_t color_of(const rg_gs_coloring *coloring, uint32_t bits)
{
    if (coloring->bits == 32)
        return bits;
    uint32_t alpha = coloring->alphas[coloring->bits == 16 && bits >> 15];
    if (coloring->black_is_clear && !bits)
        return 0;
    if (coloring->bits == 16)
        bits = rg_gs_unpacked(bits) & 0xffffff;
    return bits | alpha << 24;
}

uint32_t rg_gs_known_colors(const rg_gs_palette *palette, const rg_gs_texture *texture,
                            uint32_t colors[RG_GS_PALETTE_SIZE])
{
    uint32_t count = 1u << rg_gs_pixel_bits(texture->buffer.format);
    if (!rg_gs_palette_is_known(palette, texture->coloring, count))
        return 0;
    for (uint32_t i = 0; i < count; i++)
        colors[i] = color_of(&texture->coloring, rg_gs_palette_entry(palette, texture->coloring, i));
    return count;
}

bool rg_gs_decode_known(rg_gs_storage *storage, const rg_gs_texture *texture, const uint32_t *colors,
                        rg_gs_window *window, rg_error *error)
{
    rg_console_words words = {0};
    if (!append(&words, NULL, rg_gs_window_size(texture, window->indices)))
        return rg_fail_memory(error);
    rg_gs_map map;
    rg_gs_map_init(&map, texture->buffer);
    bool indexed = rg_gs_is_indexed(texture->buffer.format);
    uint32_t *next = words.items;
    for (uint32_t j = 0; j < rg_gs_range_length(window->indices[1]); j++) {
        for (uint32_t i = 0; i < columns_of(window); i++) {
            for (uint32_t row = j; row < j + texture->rows; row++) {
                uint32_t texel =
                    rg_gs_get_pixel(&storage->console.pages, &map, line_of(window, texture, 0, i),
                                    line_of(window, texture, 1, row));
                *next++ = indexed ? colors[texel] : color_of(&texture->coloring, texel);
            }
        }
    }
    return finish_buffer(&words, storage, texture, &map, window, error);
}

/* ---- By a draw ---- */

typedef struct {
    rg_gs_reading reading;
    uint32_t repeats[2], color_bits;
} decode_key;

/* The first four come for u and then for v. */
enum {
    FIRST_INDEX = 0,
    WRAP_MIN = 2,
    WRAP_MAX = 4,
    ALPHAS = 6,
    BLACK_ALPHA = 8,
    FIRST_ENTRY,
    READER,
    UNIFORMS = READER + RG_GS_READER_UNIFORMS
};

static rg_value emit_wrapped(rg_builder *b, const decode_key *key, uint32_t axis)
{
    rg_value index = rg_op0(b, axis ? RG_OP_PIXEL_Y : RG_OP_PIXEL_X, 0);
    index = rg_op2(b, RG_OP_ADD, index, rg_uniform_word(b, FIRST_INDEX + axis));
    rg_value min = rg_uniform_word(b, WRAP_MIN + axis), max = rg_uniform_word(b, WRAP_MAX + axis);
    return key->repeats[axis] ? rg_op2(b, RG_OP_OR, rg_op2(b, RG_OP_AND, index, min), max)
                              : rg_op3(b, RG_OP_SCLAMP, index, min, max);
}

static rg_value emit_entry(rg_builder *b, const decode_key *key, rg_value index)
{
    rg_value cell = rg_op2(b, RG_OP_ADD, index, rg_uniform_word(b, FIRST_ENTRY)), first = rg_bits(b, 0);
    rg_value low = rg_console_read_cell(b, RG_GS_PALETTE_CELLS, 1, first, cell);
    if (key->color_bits == 16)
        return rg_gs_emit_unpacked(b, low);
    cell = rg_with_bits(b, RG_OP_ADD, cell, RG_GS_HIGH_HALVES);
    rg_value high = rg_console_read_cell(b, RG_GS_PALETTE_CELLS, 1, first, cell);
    low = rg_with_bits(b, RG_OP_AND, low, 0xffff);
    return rg_op2(b, RG_OP_OR, low, rg_with_bits(b, RG_OP_SHL, high, 16));
}

/* The top bit of a 24-bit word is clear, so the rule for 16 bits serves both. */
static rg_value emit_alpha(rg_builder *b, rg_value word)
{
    rg_value clear = rg_uniform_word(b, ALPHAS), is_black = rg_with_bits(b, RG_OP_EQ, word, 0);
    rg_value alpha = rg_select(b, word, rg_uniform_word(b, ALPHAS + 1), clear);
    alpha = rg_select(b, is_black, rg_uniform_word(b, BLACK_ALPHA), alpha);
    return rg_op2(b, RG_OP_OR, rg_with_bits(b, RG_OP_AND, word, 0xffffff), alpha);
}

static void emit_decode(rg_builder *b, const void *data)
{
    const decode_key *key = data;
    rg_value x = emit_wrapped(b, key, 0);
    rg_value word = rg_gs_emit_read(b, key->reading, READER, x, emit_wrapped(b, key, 1));
    if (rg_gs_is_indexed(key->reading.format))
        word = emit_entry(b, key, word);
    rg_opn(b, RG_OP_OUTPUT, RG_OUTPUT_PLANE + RG_PLANE_EXTRA,
           key->color_bits == 32 ? word : emit_alpha(b, word));
}

static rg_texture draw_window(rg_gs_storage *storage, const rg_gs_texture *texture,
                              const rg_gs_window *window, rg_error *error)
{
    rg_console *console = &storage->console;
    rg_gs_reader reader;
    rg_console_view palette = {0};
    if (!rg_gs_open_reader(console, texture->buffer, rg_gs_texel_box(texture, window->indices), &reader,
                           error) ||
        (rg_gs_is_indexed(texture->buffer.format) &&
         !rg_console_pages_view(&storage->palette.store, &console->queue,
                                (rg_console_range){0, RG_GS_PALETTE_CELLS}, console->origin, &palette,
                                error)))
        return (rg_texture){0};

    const rg_gs_coloring *coloring = &texture->coloring;
    decode_key key = {reader.reading, .color_bits = coloring->bits};
    uint32_t uniforms[UNIFORMS] = {[BLACK_ALPHA] = coloring->black_is_clear ? 0 : coloring->alphas[0] << 24,
                                   [FIRST_ENTRY] = coloring->first_entry};
    memcpy(uniforms + READER, reader.uniforms, sizeof reader.uniforms);
    for (int i = 0; i < 2; i++) {
        key.repeats[i] = texture->wrap[i].repeats;
        uniforms[FIRST_INDEX + i] = (uint32_t)window->indices[i].first;
        uniforms[WRAP_MIN + i] = texture->wrap[i].min;
        uniforms[WRAP_MAX + i] = texture->wrap[i].max;
        uniforms[ALPHAS + i] = coloring->alphas[i] << 24;
    }
    rg_rect all = {0, 0, (int32_t)columns_of(window), (int32_t)rows_of(window, texture)};
    rg_console_state state = {.uniform_count = UNIFORMS, .textures = {reader.texture, palette.texture}};
    state.target =
        rg_frame_add_target(console->queue.frame, (uint32_t)all.width, (uint32_t)all.height, error);
    if (state.target.id)
        state.program =
            rg_console_program(&console->queue, RG_CONSOLE_DECODING, emit_decode, &key, sizeof key, error);
    if (!rg_console_draw_now(&console->queue, &state, uniforms, (rg_buffer){0}, all, console->origin, error))
        return (rg_texture){0};
    const rg_snapshot_desc plane = {.source = RG_SNAPSHOT_PLANE, .number = RG_PLANE_EXTRA};
    return rg_frame_snapshot_of(console->queue.frame, state.target, console->origin, &plane, error);
}

bool rg_gs_decode_drawn(rg_gs_storage *storage, const rg_gs_texture *texture, rg_gs_window *window,
                        rg_error *error)
{
    rg_gs_map map;
    rg_gs_map_init(&map, texture->buffer);
    window->drawn = draw_window(storage, texture, window, error);
    return window->drawn.id && finish_buffer(&(rg_console_words){0}, storage, texture, &map, window, error);
}
