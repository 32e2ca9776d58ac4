/* The operators and built-in functions that treat each component alike. */
#include "shader/spirv/lowering.h"

#include "shader/spirv/arithmetic.h"

#include <spirv/unified1/GLSL.std.450.h>

/* One lane operation, or one function. The constant operation stands for none. */
typedef struct {
    rg_op op;
    bool swapped;
    rg_glsl_unary *unary;
    rg_glsl_binary *binary;
    rg_glsl_ternary *ternary;
} recipe;

static rg_value unsigned_clamp(rg_builder *b, rg_value x, rg_value low, rg_value high)
{
    return rg_op2(b, RG_OP_UMIN, rg_op2(b, RG_OP_UMAX, x, low), high);
}

static rg_value whole_part(rg_builder *b, rg_value x)
{
    return rg_op1(b, RG_OP_TRUNC, x);
}

static rg_value fractional_part(rg_builder *b, rg_value x)
{
    rg_value zero = rg_float(b, 0), rest = rg_op2(b, RG_OP_FSUB, x, whole_part(b, x));
    return rg_glsl_select(b, rg_glsl_is_infinite(b, x), zero, rest);
}

static const recipe operators[] = {
    [SpvOpConvertFToU] = {.op = RG_OP_FLOAT_TO_UINT},
    [SpvOpConvertFToS] = {.op = RG_OP_FLOAT_TO_INT},
    [SpvOpConvertSToF] = {.op = RG_OP_INT_TO_FLOAT},
    [SpvOpConvertUToF] = {.op = RG_OP_UINT_TO_FLOAT},
    [SpvOpSNegate] = {.unary = rg_glsl_negate},
    [SpvOpFNegate] = {.op = RG_OP_FNEG},
    [SpvOpIAdd] = {.op = RG_OP_ADD},
    [SpvOpFAdd] = {.op = RG_OP_FADD},
    [SpvOpISub] = {.op = RG_OP_SUB},
    [SpvOpFSub] = {.binary = rg_glsl_subtract},
    [SpvOpIMul] = {.op = RG_OP_MUL},
    [SpvOpFMul] = {.binary = rg_glsl_multiply},
    [SpvOpUDiv] = {.binary = rg_glsl_unsigned_divide},
    [SpvOpSDiv] = {.binary = rg_glsl_signed_divide},
    [SpvOpFDiv] = {.binary = rg_glsl_divide},
    [SpvOpUMod] = {.binary = rg_glsl_unsigned_remainder},
    /* GLSL leaves % of negative numbers open, and glslc folds constants as C does. */
    [SpvOpSMod] = {.binary = rg_glsl_signed_remainder},
    [SpvOpFMod] = {.binary = rg_glsl_mod},
    [SpvOpVectorTimesScalar] = {.binary = rg_glsl_multiply},
    [SpvOpMatrixTimesScalar] = {.binary = rg_glsl_multiply},
    [SpvOpIsNan] = {.unary = rg_glsl_is_nan},
    [SpvOpIsInf] = {.unary = rg_glsl_is_infinite},
    [SpvOpLogicalEqual] = {.op = RG_OP_EQ},
    [SpvOpLogicalNotEqual] = {.op = RG_OP_XOR},
    [SpvOpLogicalOr] = {.op = RG_OP_OR},
    [SpvOpLogicalAnd] = {.op = RG_OP_AND},
    [SpvOpLogicalNot] = {.op = RG_OP_NOT},
    [SpvOpSelect] = {.ternary = rg_glsl_select},
    [SpvOpIEqual] = {.op = RG_OP_EQ},
    [SpvOpINotEqual] = {.op = RG_OP_NE},
    [SpvOpUGreaterThan] = {.op = RG_OP_ULT, .swapped = true},
    [SpvOpSGreaterThan] = {.op = RG_OP_SLT, .swapped = true},
    [SpvOpUGreaterThanEqual] = {.op = RG_OP_ULE, .swapped = true},
    [SpvOpSGreaterThanEqual] = {.op = RG_OP_SLE, .swapped = true},
    [SpvOpULessThan] = {.op = RG_OP_ULT},
    [SpvOpSLessThan] = {.op = RG_OP_SLT},
    [SpvOpULessThanEqual] = {.op = RG_OP_ULE},
    [SpvOpSLessThanEqual] = {.op = RG_OP_SLE},
    [SpvOpFOrdEqual] = {.op = RG_OP_FEQ},
    [SpvOpFOrdNotEqual] = {.op = RG_OP_FNE}, /* what older versions of glslc write for != */
    [SpvOpFUnordNotEqual] = {.op = RG_OP_FNE},
    [SpvOpFOrdLessThan] = {.op = RG_OP_FLT},
    [SpvOpFOrdGreaterThan] = {.op = RG_OP_FLT, .swapped = true},
    [SpvOpFOrdLessThanEqual] = {.op = RG_OP_FLE},
    [SpvOpFOrdGreaterThanEqual] = {.op = RG_OP_FLE, .swapped = true},
    [SpvOpShiftRightLogical] = {.op = RG_OP_SHR},
    [SpvOpShiftRightArithmetic] = {.op = RG_OP_SAR},
    [SpvOpShiftLeftLogical] = {.op = RG_OP_SHL},
    [SpvOpBitwiseOr] = {.op = RG_OP_OR},
    [SpvOpBitwiseXor] = {.op = RG_OP_XOR},
    [SpvOpBitwiseAnd] = {.op = RG_OP_AND},
    [SpvOpNot] = {.op = RG_OP_NOT},
    [SpvOpBitFieldSExtract] = {.ternary = rg_glsl_signed_extract},
    [SpvOpBitFieldUExtract] = {.ternary = rg_glsl_extract},
    [SpvOpBitReverse] = {.unary = rg_glsl_bit_reverse},
    [SpvOpBitCount] = {.unary = rg_glsl_bit_count},
    [SpvOpDPdx] = {.op = RG_OP_DDX},
    [SpvOpDPdy] = {.op = RG_OP_DDY},
    [SpvOpFwidth] = {.unary = rg_glsl_fwidth},
    [SpvOpDPdxFine] = {.op = RG_OP_DDX},
    [SpvOpDPdyFine] = {.op = RG_OP_DDY},
    [SpvOpFwidthFine] = {.unary = rg_glsl_fwidth},
    [SpvOpDPdxCoarse] = {.op = RG_OP_DDX},
    [SpvOpDPdyCoarse] = {.op = RG_OP_DDY},
    [SpvOpFwidthCoarse] = {.unary = rg_glsl_fwidth},
};

static const recipe functions[GLSLstd450Count] = {
    [GLSLstd450Round] = {.op = RG_OP_ROUND},
    [GLSLstd450RoundEven] = {.op = RG_OP_ROUND},
    [GLSLstd450Trunc] = {.op = RG_OP_TRUNC},
    [GLSLstd450FAbs] = {.op = RG_OP_FABS},
    [GLSLstd450SAbs] = {.unary = rg_glsl_integer_abs},
    [GLSLstd450FSign] = {.unary = rg_glsl_sign},
    [GLSLstd450SSign] = {.unary = rg_glsl_integer_sign},
    [GLSLstd450Floor] = {.op = RG_OP_FLOOR},
    [GLSLstd450Ceil] = {.op = RG_OP_CEIL},
    [GLSLstd450Fract] = {.unary = rg_glsl_fract},
    [GLSLstd450Radians] = {.unary = rg_glsl_radians},
    [GLSLstd450Degrees] = {.unary = rg_glsl_degrees},
    [GLSLstd450Sin] = {.op = RG_OP_SIN},
    [GLSLstd450Cos] = {.op = RG_OP_COS},
    [GLSLstd450Tan] = {.unary = rg_glsl_tan},
    [GLSLstd450Asin] = {.unary = rg_glsl_asin},
    [GLSLstd450Acos] = {.unary = rg_glsl_acos},
    [GLSLstd450Atan] = {.unary = rg_glsl_atan},
    [GLSLstd450Sinh] = {.unary = rg_glsl_sinh},
    [GLSLstd450Cosh] = {.unary = rg_glsl_cosh},
    [GLSLstd450Tanh] = {.unary = rg_glsl_tanh},
    [GLSLstd450Asinh] = {.unary = rg_glsl_asinh},
    [GLSLstd450Acosh] = {.unary = rg_glsl_acosh},
    [GLSLstd450Atanh] = {.unary = rg_glsl_atanh},
    [GLSLstd450Atan2] = {.binary = rg_glsl_atan2},
    [GLSLstd450Pow] = {.binary = rg_glsl_pow},
    [GLSLstd450Exp] = {.unary = rg_glsl_exp},
    [GLSLstd450Log] = {.unary = rg_glsl_log},
    [GLSLstd450Exp2] = {.op = RG_OP_EXP2},
    [GLSLstd450Log2] = {.op = RG_OP_LOG2},
    [GLSLstd450Sqrt] = {.op = RG_OP_FSQRT},
    [GLSLstd450InverseSqrt] = {.unary = rg_glsl_inverse_sqrt},
    [GLSLstd450FMin] = {.op = RG_OP_FMIN},
    [GLSLstd450UMin] = {.op = RG_OP_UMIN},
    [GLSLstd450SMin] = {.op = RG_OP_SMIN},
    [GLSLstd450FMax] = {.op = RG_OP_FMAX},
    [GLSLstd450UMax] = {.op = RG_OP_UMAX},
    [GLSLstd450SMax] = {.op = RG_OP_SMAX},
    [GLSLstd450FClamp] = {.op = RG_OP_FCLAMP},
    [GLSLstd450UClamp] = {.ternary = unsigned_clamp},
    [GLSLstd450SClamp] = {.op = RG_OP_SCLAMP},
    [GLSLstd450FMix] = {.op = RG_OP_FMIX},
    [GLSLstd450Step] = {.binary = rg_glsl_step},
    [GLSLstd450SmoothStep] = {.ternary = rg_glsl_smoothstep},
    [GLSLstd450Fma] = {.op = RG_OP_FMAD},
    [GLSLstd450Ldexp] = {.binary = rg_glsl_ldexp},
    [GLSLstd450FindILsb] = {.unary = rg_glsl_find_lsb},
    [GLSLstd450FindSMsb] = {.unary = rg_glsl_find_signed_msb},
    [GLSLstd450FindUMsb] = {.unary = rg_glsl_find_msb},
};

static uint32_t operand_count(const recipe *how)
{
    return how->unary ? 1 : how->binary ? 2 : how->ternary ? 3 : rg_op_describe(how->op)->operand_count;
}

/* The operands start at word `first`. */
static void apply(rg_lowering *low, rg_spv_instruction in, uint32_t first, const recipe *how,
                  rg_value *results, uint32_t size)
{
    rg_builder *b = low->builder;
    for (uint32_t i = 0; i < size; i++) {
        rg_value x[3] = {0};
        for (uint32_t k = 0; k < operand_count(how); k++)
            x[how->swapped ? 1 - k : k] = rg_spv_component(low, rg_spv_value_in(low, in, first + k), i);
        results[i] = how->unary     ? how->unary(b, x[0])
                     : how->binary  ? how->binary(b, x[0], x[1])
                     : how->ternary ? how->ternary(b, x[0], x[1], x[2])
                                    : rg_op3(b, how->op, x[0], x[1], x[2]);
        if (how->op == RG_OP_DDY)
            results[i] = rg_spv_opengl_step_down(low, results[i]);
    }
}

static bool lower_recipe(rg_lowering *low, rg_spv_instruction in, uint32_t first, const recipe *how)
{
    if (operand_count(how) == 0)
        return false;
    rg_spv_value result = rg_spv_result(low, in);
    apply(low, in, first, how, result.scalars, result.type->size);
    return true;
}

/* The result is a struct of two halves. */
static bool lower_pair(rg_lowering *low, rg_spv_instruction in, uint32_t first, recipe a, recipe b)
{
    rg_spv_value result = rg_spv_result(low, in);
    uint32_t half = result.type->size / 2;
    apply(low, in, first, &a, result.scalars, half);
    apply(low, in, first, &b, result.scalars + half, half);
    return true;
}

static void lower_bitcast(rg_lowering *low, rg_spv_instruction in)
{
    rg_spv_value value = rg_spv_value_in(low, in, 3);
    if (value.type->scalar == RG_SCALAR_FLOAT)
        lower_recipe(low, in, 3, &(recipe){.unary = rg_glsl_float_bits});
    else
        rg_spv_set_result(low, in, value.scalars, value.type->size);
}

static void lower_bit_field_insert(rg_lowering *low, rg_spv_instruction in)
{
    rg_spv_value result = rg_spv_result(low, in);
    for (uint32_t i = 0; i < result.type->size; i++) {
        rg_value x[4];
        for (uint32_t k = 0; k < 4; k++)
            x[k] = rg_spv_component(low, rg_spv_value_in(low, in, 3 + k), i);
        result.scalars[i] = rg_glsl_insert(low->builder, x[0], x[1], x[2], x[3]);
    }
}

bool rg_spv_lower_operator(rg_lowering *low, rg_spv_instruction in)
{
    const recipe product = {.op = RG_OP_MUL};
    switch (in.op) {
    case SpvOpBitcast: lower_bitcast(low, in); return true;
    case SpvOpBitFieldInsert: lower_bit_field_insert(low, in); return true;
    case SpvOpIAddCarry:
        return lower_pair(low, in, 3, (recipe){.op = RG_OP_ADD}, (recipe){.binary = rg_glsl_carry});
    case SpvOpISubBorrow:
        return lower_pair(low, in, 3, (recipe){.op = RG_OP_SUB}, (recipe){.binary = rg_glsl_borrow});
    case SpvOpUMulExtended: return lower_pair(low, in, 3, product, (recipe){.binary = rg_glsl_multiply_high});
    case SpvOpSMulExtended:
        return lower_pair(low, in, 3, product, (recipe){.binary = rg_glsl_signed_multiply_high});
    default:
        return (size_t)in.op < sizeof operators / sizeof *operators &&
               lower_recipe(low, in, 3, &operators[in.op]);
    }
}

/* The first part is the result, and the second goes through a pointer. */
static void lower_split(rg_lowering *low, rg_spv_instruction in, recipe first, recipe second)
{
    rg_spv_pointer pointer = rg_spv_pointer_in(low, in, RG_SPV_ARGUMENTS + 1);
    rg_value parts[4];
    RG_SPV_REQUIRE(low, pointer.type->size <= 4);
    lower_recipe(low, in, RG_SPV_ARGUMENTS, &first);
    apply(low, in, RG_SPV_ARGUMENTS, &second, parts, pointer.type->size);
    rg_spv_store(low, pointer, (rg_spv_value){pointer.type, parts});
}

void rg_spv_lower_built_in(rg_lowering *low, rg_spv_instruction in)
{
    const recipe fraction = {.unary = fractional_part}, whole = {.unary = whole_part};
    const recipe significand = {.unary = rg_glsl_significand}, exponent = {.unary = rg_glsl_exponent};
    uint32_t function = rg_spv_word(low, in, 4);
    if (rg_spv_word(low, in, 3) != low->glsl_set || function >= GLSLstd450Count)
        rg_spv_unsupported(low, "the functions of a GLSL extension");
    switch (function) {
    case GLSLstd450Modf: lower_split(low, in, fraction, whole); break;
    case GLSLstd450ModfStruct: lower_pair(low, in, RG_SPV_ARGUMENTS, fraction, whole); break;
    case GLSLstd450Frexp: lower_split(low, in, significand, exponent); break;
    case GLSLstd450FrexpStruct: lower_pair(low, in, RG_SPV_ARGUMENTS, significand, exponent); break;
    case GLSLstd450InterpolateAtCentroid: rg_spv_unsupported(low, "interpolateAtCentroid");
    case GLSLstd450InterpolateAtSample: rg_spv_unsupported(low, "interpolateAtSample");
    case GLSLstd450InterpolateAtOffset: rg_spv_unsupported(low, "interpolateAtOffset");
    default:
        if (!lower_recipe(low, in, RG_SPV_ARGUMENTS, &functions[function]) &&
            !rg_spv_lower_geometry(low, in, function) && !rg_spv_lower_packing(low, in, function))
            rg_spv_unsupported(low, rg_spv_format(low, "function %u of GLSL.std.450", function));
    }
}
