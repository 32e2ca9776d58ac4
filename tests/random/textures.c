#include "random/textures.h"

#include "raster/record.h"
#include "raster/shorthand.h"
#include "raster/texel_values.h"
#include "raster/texture_shape.h"

enum { LARGEST_SIDE = 40, LARGEST_LAYERED_SIDE = 9, MOST_WORDS = 2 * 4 * LARGEST_SIDE * LARGEST_SIDE };

static uint32_t random_side(dice *d, uint32_t largest)
{
    return one_in(d, 2) ? rg_umin(1u << roll_below(d, 6), largest) : 1 + roll_below(d, largest);
}

/* Floats are mostly ordinary, so that NaN does not hide the rest. */
static uint32_t random_texel_word(dice *d, rg_pixel_format format)
{
    if (format <= RG_FORMAT_SRGB8 || one_in(d, 100))
        return roll(d);
    if (format != RG_FORMAT_RGBA16F)
        return rg_bits_of(format == RG_FORMAT_DEPTH ? (float)roll_below(d, 9) / 8
                                                    : roll_real(d, -0.5f, 1.5f));
    uint32_t low = rg_half_of(roll_real(d, -0.5f, 1.5f));
    return low | (uint32_t)rg_half_of(roll_real(d, -0.5f, 1.5f)) << 16;
}

static rg_texture add_texture(dice *d, rg_texture_kind kind, rg_pixel_format format, rg_frame *frame,
                              rg_error *error)
{
    uint32_t words[MOST_WORDS], largest = kind == RG_TEXTURE_2D ? LARGEST_SIDE : LARGEST_LAYERED_SIDE;
    rg_texture_desc desc = {.texels = (const uint8_t *)words, .format = format, .kind = kind};
    desc.width = random_side(d, largest);
    desc.height = kind == RG_TEXTURE_CUBE ? desc.width : random_side(d, largest);
    if (kind == RG_TEXTURE_ARRAY || kind == RG_TEXTURE_3D)
        desc.layers = random_side(d, largest);
    desc.bottom_up = one_in(d, 4);
    if (one_in(d, 4))
        desc.level_count = 1 + roll_below(d, rg_texture_most_levels(&desc));
    for (size_t i = 0, count = rg_texture_bytes(&desc) / 4; i < count; i++)
        words[i] = random_texel_word(d, format);
    return rg_frame_add_texture(frame, &desc, error);
}

rg_texture random_texture(dice *d, rg_texture_kind kind, rg_frame *frame, rg_error *error)
{
    return add_texture(d, kind, roll_below(d, RG_FORMAT_DEPTH + 1), frame, error);
}

rg_sampler random_sampler(dice *d)
{
    rg_sampler sampler = {.min_filter = roll_below(d, 2)};
    sampler.mag_filter = one_in(d, 4) ? roll_below(d, 2) : sampler.min_filter;
    sampler.mipmap = one_in(d, 2) ? roll_below(d, 3) : RG_MIPMAP_NONE;
    sampler.wrap_u = roll_below(d, 3);
    sampler.wrap_v = one_in(d, 3) ? roll_below(d, 3) : sampler.wrap_u;
    return sampler;
}

/* Smooth, or in steps that make ties, or past all bounds. */
static rg_value random_coordinate(dice *d, rg_builder *b)
{
    rg_value x = rg_op0(b, RG_OP_VARYING, roll_below(d, RG_BUILTIN_VARYINGS));
    x = rg_with_float(b, RG_OP_FMUL, rg_with_float(b, RG_OP_FSUB, x, 0.5f), roll_real(d, -9, 9));
    if (one_in(d, 4))
        x = rg_with_float(b, RG_OP_FMUL, rg_op1(b, RG_OP_ROUND, x), 0.5f);
    return one_in(d, 12) ? rg_with_float(b, RG_OP_FDIV, x, 0) : x;
}

static rg_value random_read(dice *d, rg_builder *b, rg_sampler_type type)
{
    rg_op op = (rg_op)roll_between(d, RG_OP_LOOKUP, RG_OP_FETCH_LAYER);
    bool has_layers = type == RG_SAMPLER_ARRAY || type == RG_SAMPLER_3D;
    if ((op == RG_OP_GATHER && (type == RG_SAMPLER_2D || type == RG_SAMPLER_3D)) ||
        (op == RG_OP_FETCH_LAYER && !has_layers))
        op = RG_OP_LOOKUP;
    rg_instruction read = {
        .op = op, .immediate = rg_lookup_immediate(0, type, op == RG_OP_GATHER ? roll_below(d, 4) : 0)};
    uint32_t count = rg_op_describe(op)->operand_count;
    for (uint32_t i = 0; i < count; i++) {
        rg_value x = random_coordinate(d, b);
        read.operands[i] = op == RG_OP_FETCH_LAYER ? rg_op1(b, RG_OP_FLOAT_TO_INT, x) : x;
    }
    if (op != RG_OP_FETCH_LAYER)
        read.operands[count - 1] = rg_bits(b, one_in(d, 3) ? roll(d) : 0);
    return rg_emit(b, read);
}

rg_program random_lookups(dice *d, rg_texture_binding *binding, rg_frame *frame, rg_error *error)
{
    rg_sampler_type type = (rg_sampler_type)roll_between(d, RG_SAMPLER_2D, RG_SAMPLER_SHADOW);
    binding->sampler = random_sampler(d);
    binding->sampler.wrap_w = roll_below(d, 3);
    if (type == RG_SAMPLER_SHADOW) {
        binding->texture = add_texture(d, RG_TEXTURE_2D, RG_FORMAT_DEPTH, frame, error);
        binding->sampler.compare = (rg_compare)roll_between(d, RG_COMPARE_LESS, RG_COMPARE_NEVER);
    } else {
        binding->texture = random_texture(d, (rg_texture_kind)type, frame, error);
    }
    rg_builder *b = rg_builder_create(RG_STAGE_FRAGMENT);
    rg_value checksum = rg_bits(b, 0);
    for (uint32_t reads = 1 + roll_below(d, 2); reads > 0; reads--) {
        rg_value texel = random_read(d, b, type);
        for (uint32_t i = 0; i < 4; i++) {
            checksum = rg_with_bits(b, RG_OP_MUL, checksum, 0x9e3779b1);
            checksum = rg_op2(b, RG_OP_ADD, checksum, rg_opn(b, RG_OP_UNPACK, i, texel));
        }
    }
    rg_opn(b, RG_OP_OUTPUT, RG_OUTPUT_COLOR, checksum);
    return rg_record_program(frame, b, "", error);
}
