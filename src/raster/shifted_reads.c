#include "raster/shifted_reads.h"

#include "raster/shorthand.h"
#include "raster/texture_detail.h"

#include <string.h>

enum { DETAIL = 3, OFFSETS = 4 }; /* among a lookup's operands */

typedef struct {
    rg_builder *b;
    const rg_instruction *lookup;
} request;

static rg_value side(const request *read, uint32_t axis, rg_value level)
{
    rg_op op = axis ? RG_OP_TEXTURE_HEIGHT : RG_OP_TEXTURE_WIDTH;
    return rg_op1(read->b, RG_OP_INT_TO_FLOAT, rg_opn(read->b, op, read->lookup->immediate, level));
}

static rg_value full_side(const void *context, uint32_t axis)
{
    const request *read = context;
    return side(read, axis, rg_bits(read->b, 0));
}

/* `detail` must choose `level`, whose texels the offsets count. */
static rg_value read_level(const request *read, rg_op op, rg_value level, rg_value detail)
{
    rg_builder *b = read->b;
    rg_instruction plain = {.op = op,
                            .operands = {[2] = detail},
                            .immediate = read->lookup->immediate,
                            .type = read->lookup->type};
    memcpy(plain.label, read->lookup->label, sizeof plain.label);
    for (uint32_t axis = 0; axis < 2; axis++) {
        rg_value on_top = rg_with_bits(b, RG_OP_SHL, read->lookup->operands[OFFSETS], 24 - 8 * axis);
        rg_value texels = rg_op1(b, RG_OP_INT_TO_FLOAT, rg_with_bits(b, RG_OP_SAR, on_top, 24));
        rg_value shift = rg_op2(b, RG_OP_FDIV, texels, side(read, axis, level));
        plain.operands[axis] = rg_op2(b, RG_OP_FADD, read->lookup->operands[axis], shift);
    }
    return rg_emit(b, plain);
}

/* Within the texture's levels, and above 0 wherever the read is minified. */
static rg_value find_detail(const request *read)
{
    rg_builder *b = read->b;
    rg_value detail = read->lookup->operands[DETAIL];
    if (read->lookup->op == RG_OP_LOOKUP) {
        rg_footprint footprint = {.side = full_side, .context = read};
        for (uint32_t axis = 0; axis < 2; axis++) {
            footprint.steps[0][axis] = rg_op1(b, RG_OP_DDX, read->lookup->operands[axis]);
            footprint.steps[1][axis] = rg_op1(b, RG_OP_DDY, read->lookup->operands[axis]);
        }
        detail = rg_op2(b, RG_OP_FADD, detail, rg_emit_detail(b, &footprint));
    }
    rg_value levels = rg_op1(b, RG_OP_INT_TO_FLOAT, rg_op0(b, RG_OP_TEXTURE_LEVELS, read->lookup->immediate));
    rg_value last = rg_with_float(b, RG_OP_FMAX, rg_with_float(b, RG_OP_FSUB, levels, 1), 0x1p-10f);
    return rg_op3(b, RG_OP_FCLAMP, detail, rg_float(b, 0), last);
}

/* In 256ths, as a plain read mixes two levels. */
static rg_value mix_levels(rg_builder *b, rg_value larger, rg_value smaller, rg_value fraction)
{
    rg_value weight = rg_opn(b, RG_OP_PAIR_SPREAD, 0, fraction), rest = rg_bits_minus(b, 0x01000100, weight);
    rg_value half = rg_bits(b, 0x00800080), pairs[2];
    for (int i = 0; i < 2; i++) {
        rg_value sum = rg_op3(b, RG_OP_PAIR_MAD, rg_color_pair(b, larger, i), rest, half);
        pairs[i] = rg_opn(b, RG_OP_PAIR_SHR, 8,
                          rg_op3(b, RG_OP_PAIR_MAD, rg_color_pair(b, smaller, i), weight, sum));
    }
    return rg_join_pairs(b, pairs);
}

rg_value rg_emit_shifted_read(rg_builder *b, const rg_instruction *lookup, rg_mipmap mipmap)
{
    request read = {b, lookup};
    if (mipmap == RG_MIPMAP_NONE)
        return read_level(&read, lookup->op == RG_OP_LOOKUP ? RG_OP_SAMPLE : RG_OP_SAMPLE_LEVEL,
                          rg_bits(b, 0), lookup->operands[DETAIL]);
    rg_value detail = find_detail(&read);
    if (mipmap == RG_MIPMAP_NEAREST) {
        rg_value nearest = rg_op1(b, RG_OP_CEIL, rg_with_float(b, RG_OP_FSUB, detail, 0.5f));
        return read_level(&read, RG_OP_SAMPLE_LEVEL, rg_op1(b, RG_OP_FLOAT_TO_INT, nearest), detail);
    }
    rg_value fixed =
        rg_op1(b, RG_OP_FLOAT_TO_INT, rg_op1(b, RG_OP_ROUND, rg_with_float(b, RG_OP_FMUL, detail, 256)));
    rg_value level = rg_with_bits(b, RG_OP_SHR, fixed, 8), next = rg_with_bits(b, RG_OP_ADD, level, 1);
    /* A detail just above 0 reads level 0 alone, and with the filter for minifying. */
    rg_value least = rg_with_float(b, RG_OP_FMIN, detail, 0x1p-10f);
    rg_value larger = read_level(&read, RG_OP_SAMPLE_LEVEL, level,
                                 rg_op2(b, RG_OP_FMAX, rg_op1(b, RG_OP_INT_TO_FLOAT, level), least));
    rg_value smaller = read_level(&read, RG_OP_SAMPLE_LEVEL, next, rg_op1(b, RG_OP_INT_TO_FLOAT, next));
    return mix_levels(b, larger, smaller, fixed);
}
