/* Putting vectors, arrays and structs together and taking them apart. Most of it emits nothing. */
#include "shader/spirv/lowering.h"

#include "shader/spirv/arithmetic.h"

#include <string.h>

static void construct(rg_lowering *low, rg_spv_instruction in)
{
    rg_spv_value result = rg_spv_result(low, in);
    uint32_t filled = 0;
    for (uint32_t i = 3; i < in.count; i++) {
        rg_spv_value part = rg_spv_value_in(low, in, i);
        RG_SPV_REQUIRE(low, part.type->size <= result.type->size - filled);
        memmove(result.scalars + filled, part.scalars, part.type->size * sizeof(rg_value));
        filled += part.type->size;
    }
    RG_SPV_REQUIRE(low, filled == result.type->size);
}

/* Follows the indices from word `first` on, and returns the size of what they lead to. */
static uint32_t find_part(rg_lowering *low, rg_spv_instruction in, uint32_t first, const rg_spv_type *type,
                          uint32_t *offset)
{
    for (uint32_t i = first; i < in.count; i++)
        type = rg_spv_part(low, type, in.words[i], offset);
    return type->size;
}

static void extract(rg_lowering *low, rg_spv_instruction in)
{
    rg_spv_value whole = rg_spv_value_in(low, in, 3);
    uint32_t offset = 0, size = find_part(low, in, 4, whole.type, &offset);
    rg_spv_set_result(low, in, whole.scalars + offset, size);
}

static void insert(rg_lowering *low, rg_spv_instruction in)
{
    rg_spv_value part = rg_spv_value_in(low, in, 3), whole = rg_spv_value_in(low, in, 4);
    uint32_t offset = 0, size = find_part(low, in, 5, whole.type, &offset);
    RG_SPV_REQUIRE(low, size == part.type->size);
    rg_spv_set_result(low, in, whole.scalars, whole.type->size);
    memmove(rg_spv_value_in(low, in, 2).scalars + offset, part.scalars, size * sizeof(rg_value));
}

static void shuffle(rg_lowering *low, rg_spv_instruction in)
{
    rg_spv_value first = rg_spv_value_in(low, in, 3), second = rg_spv_value_in(low, in, 4);
    rg_spv_value result = rg_spv_result(low, in);
    for (uint32_t i = 0; i < result.type->size; i++) {
        uint32_t from = rg_spv_word(low, in, 5 + i);
        result.scalars[i] = from < first.type->size ? first.scalars[from]
                                                    : rg_spv_component(low, second, from - first.type->size);
    }
}

static void index_vector(rg_lowering *low, rg_spv_instruction in)
{
    rg_builder *b = low->builder;
    bool inserts = in.op == SpvOpVectorInsertDynamic;
    rg_spv_value vector = rg_spv_value_in(low, in, 3);
    RG_SPV_REQUIRE(low, vector.type->kind == RG_SPV_VECTOR);
    rg_value index = rg_spv_clamp_index(low, rg_spv_value_in(low, in, inserts ? 5 : 4), vector.type);
    rg_value results[4] = {vector.scalars[0]};
    for (uint32_t i = 0; i < vector.type->size; i++) {
        rg_value is_here = rg_with_bits(b, RG_OP_EQ, index, i);
        if (inserts)
            results[i] = rg_glsl_select(b, is_here, rg_spv_scalar_in(low, in, 4), vector.scalars[i]);
        else
            results[0] = rg_glsl_select(b, is_here, vector.scalars[i], results[0]);
    }
    rg_spv_set_result(low, in, results, inserts ? vector.type->size : 1);
}

static void reduce(rg_lowering *low, rg_spv_instruction in, rg_op op)
{
    rg_spv_value vector = rg_spv_value_in(low, in, 3);
    RG_SPV_REQUIRE(low, vector.type->kind == RG_SPV_VECTOR);
    rg_value result = vector.scalars[0];
    for (uint32_t i = 1; i < vector.type->size; i++)
        result = rg_op2(low->builder, op, result, vector.scalars[i]);
    rg_spv_set_result(low, in, &result, 1);
}

static void copy(rg_lowering *low, rg_spv_instruction in)
{
    rg_spv_value value = rg_spv_value_in(low, in, 3);
    rg_spv_set_result(low, in, value.scalars, value.type->size);
}

static void zero(rg_lowering *low, rg_spv_instruction in)
{
    rg_spv_value result = rg_spv_result(low, in);
    for (uint32_t i = 0; i < result.type->size; i++)
        result.scalars[i] = rg_bits(low->builder, 0);
}

bool rg_spv_lower_composite(rg_lowering *low, rg_spv_instruction in)
{
    switch (in.op) {
    case SpvOpCompositeConstruct: construct(low, in); break;
    case SpvOpCompositeExtract: extract(low, in); break;
    case SpvOpCompositeInsert: insert(low, in); break;
    case SpvOpVectorShuffle: shuffle(low, in); break;
    case SpvOpVectorExtractDynamic:
    case SpvOpVectorInsertDynamic: index_vector(low, in); break;
    case SpvOpAny: reduce(low, in, RG_OP_OR); break;
    case SpvOpAll: reduce(low, in, RG_OP_AND); break;
    case SpvOpImage:
    case SpvOpCopyObject: copy(low, in); break;
    case SpvOpUndef: zero(low, in); break;
    default: return false;
    }
    return true;
}
