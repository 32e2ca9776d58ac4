#include "raster/builtin.h"

#include "raster/shorthand.h"

enum {
    FRAGMENT = 1 << 0,
    TEXTURED = 1 << 1,   /* uv is needed */
    VERTEX_RGB = 1 << 2, /* red, green and blue come from the vertices, not from the draw alone */
    VERTEX_ALPHA = 1 << 3,
    TINTED = 1 << 4, /* the draw's colour is not white */
    TRANSFORMED = 1 << 5,
    FLAT = 1 << 6,
};

enum { POSITION, UV, COLOR, INPUT_COUNT };
static const rg_name inputs[INPUT_COUNT] = {{"position"}, {"uv"}, {"color"}};

uint32_t rg_builtin_variant(const rg_frame *frame, const rg_draw_desc *draw, rg_stage stage)
{
    const rg_attribute *color = rg_draw_attribute(frame, draw, "color");
    bool programmable = draw->vertex_program.id || draw->fragment_program.id;
    uint32_t variant = 0;
    if (draw->texture_count || draw->fragment_program.id)
        variant |= TEXTURED;
    if (color || programmable)
        variant |= VERTEX_RGB;
    if ((color && color->components == 4) || programmable)
        variant |= VERTEX_ALPHA;
    for (size_t i = 0; i < 4; i++)
        if (rg_bits_of(draw->color[i]) != rg_bits_of(1))
            variant |= TINTED;
    if (stage == RG_STAGE_FRAGMENT)
        return variant | FRAGMENT | (draw->flat_color ? FLAT : 0);
    return variant | (draw->has_transform ? TRANSFORMED : 0);
}

static rg_value attribute(rg_builder *builder, uint32_t input, uint32_t component)
{
    return rg_op0(builder, RG_OP_ATTRIBUTE, input * 4 + component);
}

static bool varies(uint32_t variant, uint32_t channel)
{
    return variant & (channel == 3 ? VERTEX_ALPHA : VERTEX_RGB);
}

static rg_value transformed(rg_builder *builder, uint32_t row)
{
    rg_value sum = 0;
    for (uint32_t column = 0; column < 4; column++) {
        rg_value term =
            rg_op2(builder, RG_OP_FMUL, rg_uniform_word(builder, RG_BUILTIN_TRANSFORM + 4 * column + row),
                   attribute(builder, POSITION, column));
        sum = sum ? rg_op2(builder, RG_OP_FADD, sum, term) : term;
    }
    return sum;
}

static void build_vertex_stage(rg_builder *builder, uint32_t variant)
{
    for (uint32_t i = 0; i < INPUT_COUNT; i++)
        rg_builder_add_input(builder, inputs[i].text);
    for (uint32_t i = 0; i < 4; i++)
        rg_opn(builder, RG_OP_OUTPUT, RG_OUTPUT_POSITION + i,
               variant & TRANSFORMED ? transformed(builder, i) : attribute(builder, POSITION, i));
    for (uint32_t i = 0; i < 2 && variant & TEXTURED; i++)
        rg_opn(builder, RG_OP_OUTPUT, RG_OUTPUT_VARYING + RG_VARYING_UV + i, attribute(builder, UV, i));
    for (uint32_t i = 0; i < 4 && varies(variant, i); i++) {
        rg_value channel = attribute(builder, COLOR, i);
        if (variant & TINTED)
            channel = rg_op2(builder, RG_OP_FMUL, rg_uniform_word(builder, RG_BUILTIN_COLOR + i), channel);
        rg_opn(builder, RG_OP_OUTPUT, RG_OUTPUT_VARYING + RG_VARYING_COLOR + i, channel);
    }
}

static rg_value sample(rg_builder *builder)
{
    rg_value u = rg_label(builder, rg_op0(builder, RG_OP_VARYING, RG_VARYING_UV), "u");
    rg_value v = rg_label(builder, rg_op0(builder, RG_OP_VARYING, RG_VARYING_UV + 1), "v");
    return rg_label_color(builder, rg_op3(builder, RG_OP_SAMPLE, u, v, rg_float(builder, 0)), "texel");
}

static void build_fragment_stage(rg_builder *builder, uint32_t variant)
{
    static const char *const names[4] = {"red", "green", "blue", "alpha"};
    rg_instruction color = {.op = RG_OP_PACK};
    rg_value *channels = color.operands;
    if (variant & TEXTURED) {
        color.op = RG_OP_MODULATE;
        *channels++ = sample(builder);
    }
    for (uint32_t i = 0; i < 4; i++) {
        if (!varies(variant, i))
            channels[i] = rg_uniform_word(builder, RG_BUILTIN_COLOR + i);
        else if (variant & FLAT)
            channels[i] = rg_op0(builder, RG_OP_VARYING_FLAT, RG_VARYING_COLOR + i);
        else
            channels[i] = rg_label(builder, rg_op0(builder, RG_OP_VARYING, RG_VARYING_COLOR + i), names[i]);
    }
    bool texture_alone = variant & TEXTURED && !(variant & (VERTEX_RGB | TINTED));
    rg_opn(builder, RG_OP_OUTPUT, RG_OUTPUT_COLOR,
           texture_alone ? color.operands[0] : rg_emit(builder, color));
}

bool rg_builtin_build(uint32_t variant, rg_builder *builder, rg_program_desc *program, rg_error *error)
{
    if (variant & FRAGMENT)
        build_fragment_stage(builder, variant);
    else
        build_vertex_stage(builder, variant);
    if (!rg_builder_finish(builder, program, error))
        return false;
    program->name = "";
    program->inputs = inputs;
    return true;
}
