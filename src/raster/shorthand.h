/* Short ways to say what every front end says to a builder.

   C leaves the order of arguments open, so give no call two that both emit: a frame should not depend on the
   compiler that built us. */
#ifndef RG_RASTER_SHORTHAND_H
#define RG_RASTER_SHORTHAND_H

#include "raster/program.h"

/* An operation whose second operand is a constant. */
static inline rg_value rg_with_bits(rg_builder *b, rg_op op, rg_value x, uint32_t y)
{
    return rg_op2(b, op, x, rg_bits(b, y));
}

static inline rg_value rg_with_int(rg_builder *b, rg_op op, rg_value x, int32_t y)
{
    return rg_op2(b, op, x, rg_int(b, y));
}

static inline rg_value rg_with_float(rg_builder *b, rg_op op, rg_value x, float y)
{
    return rg_op2(b, op, x, rg_float(b, y));
}

/* A constant minus a value. */
static inline rg_value rg_bits_minus(rg_builder *b, uint32_t x, rg_value y)
{
    return rg_op2(b, RG_OP_SUB, rg_bits(b, x), y);
}

static inline rg_value rg_float_minus(rg_builder *b, float x, rg_value y)
{
    return rg_op2(b, RG_OP_FSUB, rg_float(b, x), y);
}

/* An operation with an immediate and no operand, such as an input. */
static inline rg_value rg_op0(rg_builder *b, rg_op op, uint32_t immediate)
{
    return rg_opn(b, op, immediate, 0);
}

static inline rg_value rg_uniform_word(rg_builder *b, uint32_t word)
{
    return rg_op0(b, RG_OP_UNIFORM, word);
}

static inline rg_value rg_primitive_word(rg_builder *b, uint32_t word)
{
    return rg_op0(b, RG_OP_PRIMITIVE, word);
}

static inline rg_value rg_select(rg_builder *b, rg_value condition, rg_value yes, rg_value no)
{
    return rg_op3(b, RG_OP_SELECT, condition, yes, no);
}

/* (x >> shift) & mask */
static inline rg_value rg_masked_field(rg_builder *b, rg_value x, uint32_t shift, rg_value mask)
{
    return rg_emit(b, (rg_instruction){.op = RG_OP_FIELD, .operands = {x, mask}, .immediate = shift});
}

static inline rg_value rg_field(rg_builder *b, rg_value x, uint32_t shift, uint32_t mask)
{
    return rg_masked_field(b, x, shift, rg_bits(b, mask));
}

static inline rg_value rg_color_byte(rg_builder *b, rg_value color, uint32_t channel)
{
    return rg_field(b, color, 8 * channel, 255);
}

/* A packed colour is worked on as two pairs: 0 is red with blue, and 1 green with alpha. */
static inline rg_value rg_color_pair(rg_builder *b, rg_value color, int pair)
{
    return pair ? rg_opn(b, RG_OP_PAIR_SHR, 8, color) : rg_with_bits(b, RG_OP_AND, color, 0x00ff00ff);
}

static inline rg_value rg_join_pairs(rg_builder *b, const rg_value pairs[2])
{
    return rg_op2(b, RG_OP_PAIR_JOIN, pairs[0], pairs[1]);
}

static inline rg_value rg_label_color(rg_builder *b, rg_value color, const char *label)
{
    return rg_label_as(b, color, RG_TYPE_COLOR, label);
}

#endif
