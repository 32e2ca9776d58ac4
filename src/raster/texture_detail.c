#include "raster/texture_detail.h"

#include "raster/shorthand.h"

/* Conditions. Of components that are equally long, z is preferred, then y. */
typedef struct {
    rg_value on_x, on_y, negative; /* on_x counts only where on_y fails */
} face_choice;

static rg_value major_of(rg_builder *b, const face_choice *face, const rg_value vector[3])
{
    return rg_select(b, face->on_y, vector[1], rg_select(b, face->on_x, vector[0], vector[2]));
}

static face_choice choose_face(rg_builder *b, const rg_value direction[3])
{
    rg_value lengths[3];
    for (uint32_t i = 0; i < 3; i++)
        lengths[i] = rg_op1(b, RG_OP_FABS, direction[i]);
    face_choice face = {.on_x = rg_op2(b, RG_OP_FLT, lengths[2], lengths[0])};
    rg_value y_over_z = rg_op2(b, RG_OP_FLT, lengths[2], lengths[1]);
    face.on_y = rg_op2(b, RG_OP_AND, y_over_z, rg_op2(b, RG_OP_FLE, lengths[0], lengths[1]));
    face.negative = rg_with_float(b, RG_OP_FLT, major_of(b, &face, direction), 0);
    return face;
}

static rg_value negated_where(rg_builder *b, rg_value condition, rg_value x)
{
    return rg_select(b, condition, rg_op1(b, RG_OP_FNEG, x), x);
}

/* A vector's components across the face, down it and out through it; see rg_cube_sides. */
static void turn_to_face(rg_builder *b, const face_choice *face, const rg_value vector[3], rg_value turned[3])
{
    rg_value across = rg_select(b, face->on_x, rg_op1(b, RG_OP_FNEG, vector[2]), vector[0]);
    turned[0] = rg_select(b, face->on_y, vector[0], negated_where(b, face->negative, across));
    rg_value down = negated_where(b, face->negative, vector[2]);
    turned[1] = rg_select(b, face->on_y, down, rg_op1(b, RG_OP_FNEG, vector[1]));
    turned[2] = negated_where(b, face->negative, major_of(b, face, vector));
}

void rg_emit_cube_face(rg_builder *b, const rg_value direction[3], rg_value on_face[3])
{
    face_choice face = choose_face(b, direction);
    rg_value turned[3], first_faces[3];
    turn_to_face(b, &face, direction, turned);
    rg_value half = rg_float(b, 0.5f);
    for (uint32_t i = 0; i < 2; i++)
        on_face[i] = rg_op3(b, RG_OP_FMAD, rg_op2(b, RG_OP_FDIV, turned[i], turned[2]), half, half);
    for (uint32_t i = 0; i < 3; i++)
        first_faces[i] = rg_bits(b, 2 * i);
    on_face[2] = rg_op2(b, RG_OP_SUB, major_of(b, &face, first_faces), face.negative);
}

/* The step of s and t that a step of the direction makes, by the quotient rule. */
static void step_on_face(rg_builder *b, const rg_value direction[3], const rg_value step[3],
                         rg_value result[2])
{
    face_choice face = choose_face(b, direction);
    rg_value at[3], by[3];
    turn_to_face(b, &face, direction, at);
    turn_to_face(b, &face, step, by);
    rg_value scale = rg_op2(b, RG_OP_FDIV, rg_float(b, 0.5f), at[2]);
    for (uint32_t i = 0; i < 2; i++) {
        rg_value change = rg_op3(b, RG_OP_FNMAD, rg_op2(b, RG_OP_FDIV, at[i], at[2]), by[2], by[i]);
        result[i] = rg_op2(b, RG_OP_FMUL, change, scale);
    }
}

static rg_value squared_texels(rg_builder *b, const rg_footprint *footprint, const rg_value step[3])
{
    rg_value texels[3] = {step[0], step[1], step[2]};
    if (footprint->type == RG_SAMPLER_CUBE)
        step_on_face(b, footprint->at, step, texels);
    bool deep = footprint->type == RG_SAMPLER_3D;
    for (uint32_t axis = 0; axis < (deep ? 3u : 2u); axis++)
        texels[axis] = rg_op2(b, RG_OP_FMUL, texels[axis], footprint->side(footprint->context, axis));
    rg_value sum = rg_emit(
        b, (rg_instruction){.op = RG_OP_FDOT2, .operands = {texels[0], texels[0], texels[1], texels[1]}});
    return deep ? rg_op3(b, RG_OP_FMAD, texels[2], texels[2], sum) : sum;
}

rg_value rg_emit_detail(rg_builder *b, const rg_footprint *footprint)
{
    rg_value across = squared_texels(b, footprint, footprint->steps[0]);
    rg_value down = squared_texels(b, footprint, footprint->steps[1]);
    return rg_with_float(b, RG_OP_FMUL, rg_op1(b, RG_OP_LOG2, rg_op2(b, RG_OP_FMAX, across, down)), 0.5f);
}
