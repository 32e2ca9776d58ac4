/* The products and functions of whole vectors and matrices. */
#include "shader/spirv/lowering.h"

#include "shader/spirv/arithmetic.h"

#include <spirv/unified1/GLSL.std.450.h>

/* A vector is one column. Entries outside the shape are 0, which no program accepts as an operand. */
typedef struct {
    uint32_t columns, rows;
    rg_value at[4][4]; /* column, then row */
} matrix;

static matrix matrix_in(rg_lowering *low, rg_spv_instruction in, uint32_t index)
{
    rg_spv_value value = rg_spv_value_in(low, in, index);
    RG_SPV_REQUIRE(low, value.type->kind >= RG_SPV_SCALAR && value.type->kind <= RG_SPV_MATRIX);
    matrix m = {.columns = value.type->kind == RG_SPV_MATRIX ? value.type->length : 1};
    m.rows = value.type->size / m.columns;
    for (uint32_t i = 0; i < value.type->size; i++)
        m.at[i / m.rows][i % m.rows] = value.scalars[i];
    return m;
}

static void set_result(rg_lowering *low, rg_spv_instruction in, matrix m)
{
    rg_value scalars[16];
    for (uint32_t i = 0; i < m.columns * m.rows; i++)
        scalars[i] = m.at[i / m.rows][i % m.rows];
    rg_spv_set_result(low, in, scalars, m.columns * m.rows);
}

static matrix scalar(rg_value value)
{
    return (matrix){1, 1, {{value}}};
}

static matrix transposed(matrix m)
{
    matrix result = {.columns = m.rows, .rows = m.columns};
    for (uint32_t i = 0; i < 16; i++)
        result.at[i / 4][i % 4] = m.at[i % 4][i / 4];
    return result;
}

static matrix product(rg_builder *b, matrix left, matrix right)
{
    matrix rows = transposed(left), result = {.columns = right.columns, .rows = left.rows};
    for (uint32_t column = 0; column < result.columns; column++)
        for (uint32_t row = 0; row < result.rows; row++)
            result.at[column][row] = rg_glsl_dot(b, rows.at[row], right.at[column], right.rows);
    return result;
}

bool rg_spv_lower_product(rg_lowering *low, rg_spv_instruction in)
{
    if (in.op == SpvOpTranspose) {
        set_result(low, in, transposed(matrix_in(low, in, 3)));
        return true;
    }
    if (in.op < SpvOpVectorTimesMatrix || in.op > SpvOpDot)
        return false;
    matrix left = matrix_in(low, in, 3), right = matrix_in(low, in, 4);
    if (in.op == SpvOpVectorTimesMatrix || in.op == SpvOpDot)
        left = transposed(left);
    if (in.op == SpvOpOuterProduct)
        right = transposed(right);
    set_result(low, in, product(low->builder, left, right));
    return true;
}

static matrix without(matrix m, uint32_t column, uint32_t row)
{
    matrix rest = {.columns = m.columns - 1, .rows = m.rows - 1};
    for (uint32_t i = 0; i < rest.columns; i++)
        for (uint32_t k = 0; k < rest.rows; k++)
            rest.at[i][k] = m.at[i + (i >= column)][k + (k >= row)];
    return rest;
}

/* By minors of the first column. The builder shares those that come up again. */
static rg_value determinant(rg_builder *b, matrix m)
{
    if (m.rows <= 1)
        return m.at[0][0];
    rg_value sum = 0;
    for (uint32_t row = 0; row < m.rows; row++) {
        rg_value term = rg_glsl_multiply(b, m.at[0][row], determinant(b, without(m, 0, row)));
        sum = row == 0 ? term : rg_op2(b, row % 2 ? RG_OP_FSUB : RG_OP_FADD, sum, term);
    }
    return sum;
}

static matrix inverse(rg_builder *b, matrix m)
{
    matrix result = m;
    rg_value even = determinant(b, m), odd = rg_op1(b, RG_OP_FNEG, even);
    for (uint32_t column = 0; column < m.columns; column++)
        for (uint32_t row = 0; row < m.rows; row++)
            result.at[row][column] =
                rg_glsl_divide(b, determinant(b, without(m, column, row)), (column + row) % 2 ? odd : even);
    return result;
}

static matrix square_in(rg_lowering *low, rg_spv_instruction in)
{
    matrix m = matrix_in(low, in, RG_SPV_ARGUMENTS);
    RG_SPV_REQUIRE(low, m.rows == m.columns);
    return m;
}

static rg_value dot(rg_builder *b, matrix x, matrix y)
{
    return rg_glsl_dot(b, x.at[0], y.at[0], x.rows);
}

static rg_value length(rg_builder *b, matrix x)
{
    return x.rows == 1 ? rg_op1(b, RG_OP_FABS, x.at[0][0]) : rg_op1(b, RG_OP_FSQRT, dot(b, x, x));
}

/* `y` is a vector like `x`, or a scalar. */
static matrix combined(rg_builder *b, rg_glsl_binary *function, matrix x, matrix y)
{
    for (uint32_t i = 0; i < x.rows; i++)
        x.at[0][i] = function(b, x.at[0][i], y.at[0][y.rows == 1 ? 0 : i]);
    return x;
}

static matrix cross(rg_builder *b, matrix x, matrix y)
{
    matrix result = {.columns = 1, .rows = 3};
    for (uint32_t i = 0; i < 3; i++) {
        uint32_t next = (i + 1) % 3, last = (i + 2) % 3;
        rg_value forward = rg_glsl_multiply(b, x.at[0][next], y.at[0][last]);
        result.at[0][i] = rg_op2(b, RG_OP_FSUB, forward, rg_glsl_multiply(b, y.at[0][next], x.at[0][last]));
    }
    return result;
}

static matrix face_forward(rg_builder *b, matrix normal, matrix incident, matrix reference)
{
    rg_value faces = rg_with_float(b, RG_OP_FLT, dot(b, reference, incident), 0);
    return combined(b, rg_glsl_multiply, normal, scalar(rg_glsl_choose(b, faces, 1, -1)));
}

static matrix reflect(rg_builder *b, matrix incident, matrix normal)
{
    rg_value twice = rg_with_float(b, RG_OP_FMUL, dot(b, normal, incident), 2);
    return combined(b, rg_glsl_subtract, incident, combined(b, rg_glsl_multiply, normal, scalar(twice)));
}

static matrix refract(rg_builder *b, matrix incident, matrix normal, rg_value ratio)
{
    rg_value zero = rg_float(b, 0), one = rg_float(b, 1), cosine = dot(b, normal, incident);
    rg_value sine_squared = rg_op2(b, RG_OP_FSUB, one, rg_op2(b, RG_OP_FMUL, cosine, cosine));
    rg_value k = rg_op2(b, RG_OP_FMUL, rg_op2(b, RG_OP_FMUL, ratio, ratio), sine_squared);
    k = rg_op2(b, RG_OP_FSUB, one, k);
    rg_value along = rg_op3(b, RG_OP_FMAD, ratio, cosine, rg_op1(b, RG_OP_FSQRT, k));
    matrix result = combined(b, rg_glsl_multiply, incident, scalar(ratio));
    result = combined(b, rg_glsl_subtract, result, combined(b, rg_glsl_multiply, normal, scalar(along)));
    rg_value is_reflected = rg_op2(b, RG_OP_FLT, k, zero);
    for (uint32_t i = 0; i < result.rows; i++)
        result.at[0][i] = rg_glsl_select(b, is_reflected, zero, result.at[0][i]);
    return result;
}

static matrix vector_function(rg_lowering *low, rg_spv_instruction in, uint32_t function)
{
    rg_builder *b = low->builder;
    matrix x = matrix_in(low, in, RG_SPV_ARGUMENTS);
    if (function == GLSLstd450Length)
        return scalar(length(b, x));
    if (function == GLSLstd450Normalize)
        return combined(b, rg_glsl_divide, x, scalar(length(b, x)));
    matrix y = matrix_in(low, in, RG_SPV_ARGUMENTS + 1);
    switch (function) {
    case GLSLstd450Distance: return scalar(length(b, combined(b, rg_glsl_subtract, x, y)));
    case GLSLstd450Cross: return cross(b, x, y);
    case GLSLstd450Reflect: return reflect(b, x, y);
    case GLSLstd450Refract: return refract(b, x, y, rg_spv_scalar_in(low, in, RG_SPV_ARGUMENTS + 2));
    default: return face_forward(b, x, y, matrix_in(low, in, RG_SPV_ARGUMENTS + 2));
    }
}

bool rg_spv_lower_geometry(rg_lowering *low, rg_spv_instruction in, uint32_t function)
{
    if (function == GLSLstd450Determinant)
        set_result(low, in, scalar(determinant(low->builder, square_in(low, in))));
    else if (function == GLSLstd450MatrixInverse)
        set_result(low, in, inverse(low->builder, square_in(low, in)));
    else if (function >= GLSLstd450Length && function <= GLSLstd450Refract)
        set_result(low, in, vector_function(low, in, function));
    else
        return false;
    return true;
}
