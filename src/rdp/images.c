/* How colour and depth images lie in RDRAM, and showing one. An image's format is its size. */
#include "raster/bits.h"
#include "rdp/engine.h"
#include "rdp/stages.h"

rg_console_image rg_rdp_image_of(int32_t address, int32_t size, int32_t width)
{
    return (rg_console_image){(uint32_t)size, (uint32_t)address >> (size - 1), (uint32_t)width};
}

static rg_console_range cells_of(rg_console_image image, rg_rect box)
{
    uint32_t first = image.address + (uint32_t)box.y * image.width + (uint32_t)box.x;
    uint32_t end = first + (uint32_t)(box.height - 1) * image.width + (uint32_t)box.width;
    first = (first << image.format) / 4;
    return (rg_console_range){first, ((end << image.format) + 3) / 4 - first};
}

/* The console's helpers emit at once, so each is called in a statement of its own. */
static term cell_at(const rg_console_move *move, rg_terms *terms, term cell)
{
    return rg_term_of(terms, rg_console_move_cell(move, rg_term_emit(terms, cell)));
}

static term swapped(term halfword)
{
    return either(bits_at(halfword, 8, 8), up(masked(halfword, 255), 8));
}

static rg_value load(const rg_console_move *move, rg_value x, rg_value y)
{
    rg_terms terms = {.builder = move->builder};
    term row = mul(rg_term_of(&terms, y), rg_term_of(&terms, move->width));
    term number = add(add(row, rg_term_of(&terms, x)), rg_term_of(&terms, move->address));
    term first = move->format == RG_RDP_8_BITS ? down(number, 1) : up(number, move->format == RG_RDP_32_BITS);
    term word = cell_at(move, &terms, first);
    if (move->format == RG_RDP_8_BITS)
        word = choose(up(number, 31), masked(word, 255), bits_at(word, 8, 8));
    if (move->format == RG_RDP_32_BITS)
        word = either(swapped(word), up(swapped(cell_at(move, &terms, plus(first, 1))), 16));
    rg_value result = rg_term_emit(&terms, word);
    rg_terms_free(&terms);
    return result;
}

/* The pixel of that number in all of memory, and whether it was drawn. */
static term pixel_at(const rg_console_move *move, rg_terms *terms, term number, term *is_drawn)
{
    term width = rg_term_of(terms, move->width);
    number = masked(sub(number, rg_term_of(terms, move->address)),
                    (int32_t)(4 * move->cell_count >> move->format) - 1);
    term row = apply(RG_OP_UDIV, number, width);
    rg_value x = rg_term_emit(terms, sub(number, mul(row, width))), drawn;
    rg_value word = rg_console_move_pixel(move, x, rg_term_emit(terms, row), &drawn);
    *is_drawn = rg_term_of(terms, drawn);
    return rg_term_of(terms, word);
}

static term stored(const rg_console_move *move, rg_terms *terms, term cell, term word)
{
    term is_drawn;
    if (move->format == RG_RDP_8_BITS) {
        for (int32_t i = 0; i < 2; i++) {
            term byte = pixel_at(move, terms, plus(up(cell, 1), i), &is_drawn);
            word = choose(is_drawn, either(masked(word, i ? ~0xff : ~0xff00), up(byte, i ? 0 : 8)), word);
        }
        return word;
    }
    term pixel = pixel_at(move, terms, down(cell, move->format == RG_RDP_32_BITS), &is_drawn);
    if (move->format == RG_RDP_16_BITS)
        return choose(is_drawn, pixel, word);
    /* A plane has no room for these hidden bits, but every write makes them follow from the data. */
    term half = swapped(choose(up(cell, 31), down(pixel, 16), pixel));
    return choose(unless(is_drawn, equal(half, masked(word, 0xffff))), with_hidden_bits(half), word);
}

static rg_value store(const rg_console_move *move, rg_value cell, rg_value before)
{
    rg_terms terms = {.builder = move->builder};
    rg_value result =
        rg_term_emit(&terms, stored(move, &terms, rg_term_of(&terms, cell), rg_term_of(&terms, before)));
    rg_terms_free(&terms);
    return result;
}

const rg_console_layout rg_rdp_layout = {cells_of, load, store};

/* ---- The picture ---- */

typedef struct {
    uint32_t size;
    uint32_t plane;     /* of the target itself, or 0 for a snapshot */
    uint32_t overhangs; /* the picture is wider than the image */
} show_key;

static void emit_show(rg_builder *b, const void *data)
{
    const show_key *key = data;
    rg_terms terms = {.builder = b};
    term x = input(&terms, RG_OP_PIXEL_X, 0), y = input(&terms, RG_OP_PIXEL_Y, 0);
    term width = input(&terms, RG_OP_UNIFORM, 0), rows = key->overhangs ? apply(RG_OP_UDIV, x, width) : K(0);
    term word = key->plane ? input(&terms, RG_OP_TARGET_PLANE, key->plane)
                           : rg_term_read(&terms, RG_OP_FETCH, 0, sub(x, mul(rows, width)), add(y, rows));
    rg_rdp_color color = key->size == RG_RDP_8_BITS ? grey_of(masked(word, 255)) : unpacked(word);
    if (key->size == RG_RDP_16_BITS)
        color = (rg_rdp_color){.channels = {widen5(word, 11), widen5(word, 6), widen5(word, 1), K(0)}};
    rg_term_output(&terms, RG_OUTPUT_COLOR, either(packed_rgb(&color), K((int32_t)RG_OPAQUE_BLACK)));
    rg_terms_free(&terms);
}

bool rg_rdp_show_image(rg_rdp *rdp, rg_rdp_image image, rg_target target, rg_size size, rg_error *error)
{
    rg_console *console = &rdp->console;
    uint32_t width = (uint32_t)image.width;
    rg_rect box = {0, 0, (int32_t)rg_umin(size.width, width),
                   (int32_t)(size.height + (size.width - 1) / width)};
    if ((uint64_t)box.height * width << (image.size - 1) > RG_RDP_MEMORY_SIZE || box.height > RG_MAX_SIZE)
        return rg_fail(error, RG_ERROR_LIMIT,
                       "a picture of %ux%u pixels is larger than the colour image can be", size.width,
                       size.height);
    rg_console_use use = {rg_rdp_image_of(image.address, image.size, image.width), RG_CONSOLE_READ, 0};
    rg_target holder;
    if (!rg_console_bind(console, &use, 1, box, size, &holder, error))
        return false;
    show_key key = {(uint32_t)image.size, .overhangs = size.width > width};
    rg_console_state state = {.target = target, .topology = RG_TOPOLOGY_RECTANGLES, .uniform_count = 1};
    if (holder.id == target.id && !key.overhangs)
        key.plane = use.plane;
    else if (!(state.textures[0] = rg_console_snapshot(console, use.image, &box, error)).id)
        return false;
    state.program = rg_console_program(&console->queue, "colour image as the picture", emit_show, &key,
                                       sizeof key, error);
    rg_rect all = {0, 0, (int32_t)size.width, (int32_t)size.height};
    return state.program.id &&
           rg_console_queue_add_rect(&console->queue, &state, &width, all, NULL, console->origin, error);
}
