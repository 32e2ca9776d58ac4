#include "ps2/swizzle.h"

#include "console/sources.h"
#include "raster/shorthand.h"

enum { AS_NUMBER = 0x40 /* in an image's format */, LONGEST_INDEX = 14 };

static const rg_gs_format *format_of(uint32_t image_format)
{
    return rg_gs_format_of(image_format % AS_NUMBER);
}

static bool is_unpacked(uint32_t image_format)
{
    return format_of(image_format)->bits == 16 && image_format < AS_NUMBER;
}

rg_gs_buffer rg_gs_in_whole_words(rg_gs_buffer buffer)
{
    if (rg_gs_pixel_bits(buffer.format) == 24)
        buffer.format = buffer.format == RG_GS_PSMZ24 ? RG_GS_PSMZ32 : RG_GS_PSMCT32;
    return buffer;
}

rg_console_image rg_gs_depth_image(rg_gs_buffer buffer)
{
    buffer.format |= rg_gs_pixel_bits(buffer.format) == 16 ? AS_NUMBER : 0;
    return rg_gs_image(buffer);
}

/* ---- Moving bits ---- */

/* Adds to `sum`, which may be 0, the bits of `mask` after moving `value` left by `distance`. */
static rg_value add_moved(rg_builder *b, rg_value sum, rg_value value, int32_t distance, uint32_t mask)
{
    rg_value moved = distance > 0
                         ? rg_with_bits(b, RG_OP_AND, rg_with_int(b, RG_OP_SHL, value, distance), mask)
                         : rg_field(b, value, (uint32_t)-distance, mask);
    return sum ? rg_op2(b, RG_OP_OR, sum, moved) : moved;
}

rg_value rg_gs_emit_unpacked(rg_builder *b, rg_value bits)
{
    rg_value color = add_moved(b, 0, bits, 16, 0x80000000);
    for (int32_t i = 0; i < 3; i++)
        color = add_moved(b, color, bits, 3 + 3 * i, 0xf8u << 8 * i);
    return color;
}

rg_value rg_gs_emit_packed(rg_builder *b, rg_value color)
{
    rg_value bits = add_moved(b, 0, color, -16, 0x8000);
    for (int32_t i = 0; i < 3; i++)
        bits = add_moved(b, bits, color, -3 - 3 * i, 0x1fu << 5 * i);
    return bits;
}

/* Adds to `sum` what a coordinate gives of an index, or the reverse. Bits that move equally far go together.
 */
static rg_value add_shuffled(rg_builder *b, rg_value sum, const rg_gs_layout *layout, uint32_t axis,
                             rg_value value, bool to_index)
{
    for (int32_t distance = -LONGEST_INDEX; distance <= LONGEST_INDEX; distance++) {
        uint32_t mask = 0;
        for (uint32_t bit = 0; bit < layout->page_log2[axis]; bit++) {
            uint32_t place = rg_gs_index_bit(layout, axis, bit);
            if ((int32_t)place - (int32_t)bit == distance)
                mask |= 1u << (to_index ? place : bit);
        }
        if (mask)
            sum = add_moved(b, sum, value, to_index ? distance : -distance, mask);
    }
    return sum;
}

/* It is its own inverse. */
static rg_value twisted(rg_builder *b, const rg_gs_layout *layout, rg_value x, rg_value y)
{
    if (!layout->twists)
        return x;
    rg_value parity = rg_op2(b, RG_OP_XOR, y, rg_with_bits(b, RG_OP_SHL, y, 1));
    return rg_op2(b, RG_OP_XOR, x, rg_with_bits(b, RG_OP_AND, parity, 4));
}

static rg_value pages_across(rg_builder *b, const rg_gs_layout *layout, rg_value width)
{
    return rg_with_bits(b, RG_OP_SHR, width, layout->page_log2[0] - 6);
}

static rg_value flipped_for_z(rg_builder *b, const rg_gs_format *format, rg_value cell)
{
    return format->is_z ? rg_with_bits(b, RG_OP_XOR, cell, RG_GS_Z_BLOCKS * RG_GS_BLOCK_CELLS) : cell;
}

/* ---- From memory ---- */

typedef struct {
    rg_value cell, first_bit;
} place;

static place locate(const rg_console_move *from, rg_value x, rg_value y)
{
    rg_builder *b = from->builder;
    const rg_gs_format *format = format_of(from->format);
    const rg_gs_layout *layout = format->layout;
    rg_value index = add_shuffled(b, 0, layout, 0, twisted(b, layout, x, y), true);
    index = add_shuffled(b, index, layout, 1, y, true);

    rg_value row = rg_with_bits(b, RG_OP_SHR, y, layout->page_log2[1]);
    rg_value page = rg_op2(b, RG_OP_MUL, row, pages_across(b, layout, from->width));
    page = rg_op2(b, RG_OP_ADD, page, rg_with_bits(b, RG_OP_SHR, x, layout->page_log2[0]));
    rg_value cell = rg_with_bits(b, RG_OP_SHL, page, RG_GS_PAGE_CELLS_LOG2);
    cell = rg_op2(b, RG_OP_ADD, cell, rg_with_bits(b, RG_OP_MUL, from->address, RG_GS_BLOCK_CELLS));
    cell = rg_op2(b, RG_OP_ADD, cell, rg_with_bits(b, RG_OP_SHR, index, layout->parts_log2));
    rg_value first_bit = layout->parts_log2 ? add_moved(b, 0, index, 5 - (int32_t)layout->parts_log2, 31)
                                            : rg_bits(b, format->first_bit);
    return (place){flipped_for_z(b, format, cell), first_bit};
}

static rg_value pixel_in(rg_builder *b, uint32_t image_format, rg_value word, rg_value first_bit)
{
    uint32_t mask = rg_gs_pixel_mask(format_of(image_format));
    rg_console_note_bits(b, RG_CONSOLE_BITS_READ, word, rg_op2(b, RG_OP_SHL, rg_bits(b, mask), first_bit));
    if (mask == UINT32_MAX)
        return word;
    rg_value bits = rg_op2(b, RG_OP_SHR, word, first_bit);
    return is_unpacked(image_format) ? rg_gs_emit_unpacked(b, bits) : rg_with_bits(b, RG_OP_AND, bits, mask);
}

static rg_value load(const rg_console_move *move, rg_value x, rg_value y)
{
    place at = locate(move, x, y);
    return pixel_in(move->builder, move->format, rg_console_move_cell(move, at.cell), at.first_bit);
}

enum { FIRST_CELL, BASE, WIDTH };
enum { LEFT, TOP };

static bool lies_in_plane(const rg_console *console, rg_gs_buffer buffer, rg_rect box)
{
    const rg_console_resident *resident = rg_console_find(console, rg_gs_image(buffer));
    if (!resident || !rg_gs_is_plain(buffer, box))
        return false;
    rg_size size = console->queue.frame->targets[resident->target.id];
    return rg_rect_holds((rg_rect){0, 0, (int32_t)size.width, (int32_t)size.height}, box);
}

bool rg_gs_open_reader(rg_console *console, rg_gs_buffer buffer, rg_rect box, rg_gs_reader *reader,
                       rg_error *error)
{
    rg_gs_buffer drawn = lies_in_plane(console, buffer, box) ? buffer : rg_gs_in_whole_words(buffer);
    if (lies_in_plane(console, drawn, box)) {
        rg_texture texture = rg_console_snapshot(console, rg_gs_image(drawn), &box, error);
        *reader = (rg_gs_reader){{buffer.format, true}, texture, {(uint32_t)box.x, (uint32_t)box.y}};
        return texture.id;
    }
    rg_console_view view;
    if (!rg_console_view_of(console, rg_gs_cells_of(buffer, box), &view, error))
        return false;
    *reader = (rg_gs_reader){{buffer.format, false}, view.texture, {view.first, buffer.base, buffer.width}};
    return true;
}

rg_value rg_gs_emit_read(rg_builder *b, rg_gs_reading reading, uint32_t first_uniform, rg_value x, rg_value y)
{
    rg_value uniforms[RG_GS_READER_UNIFORMS];
    for (uint32_t i = 0; i < RG_GS_READER_UNIFORMS; i++)
        uniforms[i] = rg_uniform_word(b, first_uniform + i);
    if (reading.from_plane) {
        rg_value column = rg_op2(b, RG_OP_SUB, x, uniforms[LEFT]);
        rg_value word = rg_console_fetch(b, 0, column, rg_op2(b, RG_OP_SUB, y, uniforms[TOP]));
        return rg_gs_pixel_bits(reading.format) == 24 ? rg_with_bits(b, RG_OP_AND, word, 0xffffff) : word;
    }
    place at = locate(&(rg_console_move){b, reading.format, uniforms[BASE], .width = uniforms[WIDTH]}, x, y);
    rg_value word = rg_console_read_cell(b, RG_GS_CELLS, 0, uniforms[FIRST_CELL], at.cell);
    return pixel_in(b, reading.format, word, at.first_bit);
}

/* ---- To memory ---- */

/* The first pixel of the page, in the box that rg_gs_is_plain allows. */
static void find_page(const rg_console_move *move, rg_value page, rg_value corner[2])
{
    /* There are 2^9 pages and at most 2^7 across, so 20 bits of reciprocal are exact. With none across, the
       division gives 0, and all pages lie in one row. */
    enum { FRACTION = 20 };
    rg_builder *b = move->builder;
    const rg_gs_layout *layout = format_of(move->format)->layout;
    rg_value across = pages_across(b, layout, move->width);
    rg_value reciprocal =
        rg_op2(b, RG_OP_UDIV, rg_with_bits(b, RG_OP_ADD, across, (1 << FRACTION) - 1), across);
    rg_value row = rg_with_bits(b, RG_OP_SHR, rg_op2(b, RG_OP_MUL, page, reciprocal), FRACTION);
    rg_value column = rg_op2(b, RG_OP_SUB, page, rg_op2(b, RG_OP_MUL, row, across));
    corner[0] = rg_with_bits(b, RG_OP_SHL, column, layout->page_log2[0]);
    corner[1] = rg_with_bits(b, RG_OP_SHL, row, layout->page_log2[1]);
}

static rg_value store(const rg_console_move *move, rg_value cell, rg_value word)
{
    rg_builder *b = move->builder;
    const rg_gs_format *format = format_of(move->format);
    const rg_gs_layout *layout = format->layout;
    rg_value offset = flipped_for_z(b, format, cell), first[2];
    offset = rg_op2(b, RG_OP_SUB, offset, rg_with_bits(b, RG_OP_MUL, move->address, RG_GS_BLOCK_CELLS));
    find_page(move, rg_field(b, offset, RG_GS_PAGE_CELLS_LOG2, RG_GS_PAGES - 1), first);
    rg_value index = rg_with_bits(b, RG_OP_SHL, offset, layout->parts_log2);
    for (uint32_t axis = 0; axis < 2; axis++)
        first[axis] = add_shuffled(b, first[axis], layout, axis, index, false);

    for (uint32_t part = 0; part < 1u << layout->parts_log2; part++) {
        rg_value at[2], drawn;
        for (uint32_t axis = 0; axis < 2; axis++)
            at[axis] =
                rg_op2(b, RG_OP_OR, first[axis], add_shuffled(b, 0, layout, axis, rg_bits(b, part), false));
        rg_value pixel = rg_console_move_pixel(move, twisted(b, layout, at[0], at[1]), at[1], &drawn);
        uint32_t first_bit = format->first_bit + part * format->bits;
        rg_value mask = rg_with_bits(b, RG_OP_AND, drawn, rg_gs_pixel_mask(format) << first_bit);
        rg_console_note_bits(b, RG_CONSOLE_BITS_WRITTEN, pixel, mask);
        rg_value bits = is_unpacked(move->format) ? rg_gs_emit_packed(b, pixel) : pixel;
        rg_value changes = rg_op2(b, RG_OP_XOR, word, rg_with_bits(b, RG_OP_SHL, bits, first_bit));
        word = rg_op2(b, RG_OP_XOR, word, rg_op2(b, RG_OP_AND, changes, mask));
    }
    return word;
}

rg_gs_buffer rg_gs_buffer_of(rg_console_image image)
{
    return (rg_gs_buffer){image.address, image.width, image.format % AS_NUMBER};
}

static rg_console_range cells_of(rg_console_image image, rg_rect box)
{
    return rg_gs_cells_of(rg_gs_buffer_of(image), box);
}

const rg_console_layout rg_gs_console_layout = {cells_of, load, store};
