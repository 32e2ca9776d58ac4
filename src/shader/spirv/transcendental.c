/* The functions that follow from SIN, COS, EXP2 and LOG2, and the inverse tangent. */
#include "shader/spirv/arithmetic.h"

#include <math.h>

static rg_value is_negative(rg_builder *b, rg_value x)
{
    return rg_with_float(b, RG_OP_FLT, x, 0);
}

static rg_value negated_if(rg_builder *b, rg_value condition, rg_value x)
{
    return rg_glsl_select(b, condition, rg_op1(b, RG_OP_FNEG, x), x);
}

rg_value rg_glsl_tan(rg_builder *b, rg_value x)
{
    rg_value sine = rg_op1(b, RG_OP_SIN, x);
    return rg_op2(b, RG_OP_FDIV, sine, rg_op1(b, RG_OP_COS, x));
}

/* For t from 0 to 1: Abramowitz and Stegun's polynomial 4.4.49, good to 2e-8 before rounding. */
static rg_value small_atan(rg_builder *b, rg_value t)
{
    static const float terms[] = {-0.0161657367F, 0.0429096138F, -0.0752896400F, 0.1065626393F,
                                  -0.1420889944F, 0.1999355085F, -0.3333314528F, 1};
    rg_value square = rg_op2(b, RG_OP_FMUL, t, t), sum = rg_float(b, 0.0028662257F);
    for (unsigned i = 0; i < sizeof terms / sizeof *terms; i++)
        sum = rg_op3(b, RG_OP_FMAD, sum, square, rg_float(b, terms[i]));
    return rg_op2(b, RG_OP_FMUL, sum, t);
}

/* The angle of the point (y, x): GLSL gives the ordinate first. */
rg_value rg_glsl_atan2(rg_builder *b, rg_value x, rg_value y)
{
    rg_value rise = rg_op1(b, RG_OP_FABS, x), run = rg_op1(b, RG_OP_FABS, y);
    rg_value lesser = rg_op2(b, RG_OP_FMIN, rise, run), greater = rg_op2(b, RG_OP_FMAX, run, rise);
    /* FMAX turns the NaN of 0 / 0 into 0. */
    rg_value angle = small_atan(b, rg_with_float(b, RG_OP_FMAX, rg_op2(b, RG_OP_FDIV, lesser, greater), 0));
    rg_value is_steep = rg_op2(b, RG_OP_FLT, run, rise);
    angle = rg_glsl_select(b, is_steep, rg_float_minus(b, (float)M_PI_2, angle), angle);
    rg_value is_behind = is_negative(b, y);
    angle = rg_glsl_select(b, is_behind, rg_float_minus(b, (float)M_PI, angle), angle);
    return negated_if(b, is_negative(b, x), angle);
}

rg_value rg_glsl_atan(rg_builder *b, rg_value x)
{
    return rg_glsl_atan2(b, x, rg_float(b, 1));
}

/* sqrt(1 - x x), in a form that keeps its digits near 1. */
static rg_value other_leg(rg_builder *b, rg_value x)
{
    rg_value below = rg_float_minus(b, 1, x);
    return rg_op1(b, RG_OP_FSQRT, rg_op2(b, RG_OP_FMUL, below, rg_with_float(b, RG_OP_FADD, x, 1)));
}

rg_value rg_glsl_asin(rg_builder *b, rg_value x)
{
    x = rg_glsl_clamp(b, x, -1, 1);
    return rg_glsl_atan2(b, x, other_leg(b, x));
}

rg_value rg_glsl_acos(rg_builder *b, rg_value x)
{
    x = rg_glsl_clamp(b, x, -1, 1);
    return rg_glsl_atan2(b, other_leg(b, x), x);
}

rg_value rg_glsl_exp(rg_builder *b, rg_value x)
{
    return rg_op1(b, RG_OP_EXP2, rg_with_float(b, RG_OP_FMUL, x, (float)M_LOG2E));
}

rg_value rg_glsl_log(rg_builder *b, rg_value x)
{
    return rg_with_float(b, RG_OP_FMUL, rg_op1(b, RG_OP_LOG2, x), (float)M_LN2);
}

/* A negative base is undefined. Dropping its sign gives what the many shaders with pow(x, 2.0) expect. */
rg_value rg_glsl_pow(rg_builder *b, rg_value x, rg_value y)
{
    return rg_op1(b, RG_OP_EXP2, rg_glsl_multiply(b, rg_op1(b, RG_OP_LOG2, rg_op1(b, RG_OP_FABS, x)), y));
}

static rg_value half_of_exponentials(rg_builder *b, rg_op op, rg_value x)
{
    rg_value rising = rg_glsl_exp(b, x), falling = rg_glsl_exp(b, rg_op1(b, RG_OP_FNEG, x));
    return rg_with_float(b, RG_OP_FMUL, rg_op2(b, op, rising, falling), 0.5F);
}

rg_value rg_glsl_sinh(rg_builder *b, rg_value x)
{
    return half_of_exponentials(b, RG_OP_FSUB, x);
}

rg_value rg_glsl_cosh(rg_builder *b, rg_value x)
{
    return half_of_exponentials(b, RG_OP_FADD, x);
}

/* Past 10 the result is 1 in floats, and the clamp keeps infinity out of the quotient. */
rg_value rg_glsl_tanh(rg_builder *b, rg_value x)
{
    x = rg_glsl_clamp(b, x, -10, 10);
    rg_value power = rg_op1(b, RG_OP_EXP2, rg_with_float(b, RG_OP_FMUL, x, (float)(2 * M_LOG2E)));
    rg_value above = rg_with_float(b, RG_OP_FSUB, power, 1);
    return rg_op2(b, RG_OP_FDIV, above, rg_with_float(b, RG_OP_FADD, power, 1));
}

/* log(x + sqrt(square)), where the root is below x + 1 even if the square overflowed. */
static rg_value log_of_sum(rg_builder *b, rg_value x, rg_value square)
{
    rg_value bound = rg_with_float(b, RG_OP_FADD, x, 1);
    rg_value root = rg_op2(b, RG_OP_FMIN, bound, rg_op1(b, RG_OP_FSQRT, square));
    return rg_glsl_log(b, rg_op2(b, RG_OP_FADD, x, root));
}

rg_value rg_glsl_asinh(rg_builder *b, rg_value x)
{
    rg_value square = rg_op3(b, RG_OP_FMAD, x, x, rg_float(b, 1));
    rg_value magnitude = log_of_sum(b, rg_op1(b, RG_OP_FABS, x), square);
    return negated_if(b, is_negative(b, x), magnitude);
}

rg_value rg_glsl_acosh(rg_builder *b, rg_value x)
{
    rg_value below = rg_with_float(b, RG_OP_FSUB, x, 1);
    return log_of_sum(b, x, rg_op2(b, RG_OP_FMUL, below, rg_with_float(b, RG_OP_FADD, x, 1)));
}

rg_value rg_glsl_atanh(rg_builder *b, rg_value x)
{
    rg_value above = rg_with_float(b, RG_OP_FADD, x, 1);
    rg_value ratio = rg_op2(b, RG_OP_FDIV, above, rg_float_minus(b, 1, x));
    return rg_with_float(b, RG_OP_FMUL, rg_op1(b, RG_OP_LOG2, ratio), (float)(M_LN2 / 2));
}
