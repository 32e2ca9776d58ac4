/* One pass over the module, which finds its constants, variables, functions and blocks. */
#include "shader/spirv/lowering.h"

#include <string.h>

enum { HEADER_WORDS = 5, BOUND_WORD = 3, SMALL_VARIABLE = 16 };

typedef struct {
    rg_spv_function *function;
    rg_spv_block *block;
    uint32_t block_count;
    rg_spv_variable **last_global;
} reader;

static void read_constant(rg_lowering *low, rg_spv_instruction in)
{
    rg_spv_value result = rg_spv_result(low, in);
    if (in.op == SpvOpConstantComposite || in.op == SpvOpSpecConstantComposite) {
        if (!result.type->unsupported)
            rg_spv_lower_composite(low, (rg_spv_instruction){SpvOpCompositeConstruct, in.words, in.count});
    } else {
        uint32_t bits = in.op == SpvOpConstant       ? rg_spv_word(low, in, 3)
                        : in.op == SpvOpConstantTrue ? UINT32_MAX
                                                     : 0;
        for (uint32_t i = 0; i < result.type->size; i++)
            result.scalars[i] = rg_bits(low->builder, bits);
    }
    rg_spv_id_in(low, in, 2)->is_constant = true;
}

static const rg_value *constant_for(const rg_spv_id *id, const rg_spv_variable *variable)
{
    return id->is_constant && id->value.type->size == variable->type->size ? id->value.scalars : NULL;
}

static rg_spv_variable *read_variable(rg_lowering *low, rg_spv_instruction in)
{
    const rg_spv_type *type = rg_spv_type_in(low, in, 1)->element;
    rg_spv_id *id = rg_spv_id_in(low, in, 2);
    RG_SPV_REQUIRE(low, type && type->size > 0 && !id->pointer.variable);
    rg_spv_variable *variable = rg_spv_new_variable(low, type, (SpvStorageClass)rg_spv_word(low, in, 3));
    variable->notes = id->notes;
    if (!variable->notes.name)
        variable->notes.name = "";
    if (in.count > 4)
        variable->initial = constant_for(rg_spv_id_in(low, in, 4), variable);
    id->pointer = (rg_spv_pointer){.variable = variable, .type = type};
    id->root = in.words[2];
    return variable;
}

static void read_execution_mode(rg_lowering *low, rg_spv_instruction in)
{
    uint32_t mode = rg_spv_word(low, in, 2);
    if (mode == SpvExecutionModeEarlyFragmentTests)
        rg_spv_unsupported(low, "early_fragment_tests");
    low->integer_pixel_centres |= mode == SpvExecutionModePixelCenterInteger;
    low->has_upper_origin |= mode == SpvExecutionModeOriginUpperLeft;
}

static void begin_function(rg_lowering *low, reader *state, rg_spv_instruction in, uint32_t next)
{
    rg_spv_id *id = rg_spv_id_in(low, in, 2);
    RG_SPV_REQUIRE(low, !id->function && !id->block);
    state->function = id->function = rg_spv_allocate(low, 1, sizeof *id->function);
    *id->function = (rg_spv_function){
        .id = in.words[2],
        .parameters = next,
        .result = rg_spv_new_variable(low, rg_spv_type_in(low, in, 1), SpvStorageClassFunction)};
}

static void read_global(rg_lowering *low, reader *state, rg_spv_instruction in, uint32_t next)
{
    switch (in.op) {
    case SpvOpExtInstImport:
        if (strcmp(rg_spv_string(low, in, 2), "GLSL.std.450") == 0)
            low->glsl_set = in.words[1];
        break;
    case SpvOpEntryPoint:
        RG_SPV_REQUIRE(
            low, rg_spv_word(low, in, 1) ==
                     (low->stage == RG_STAGE_VERTEX ? SpvExecutionModelVertex : SpvExecutionModelFragment));
        low->entry = rg_spv_word(low, in, 2);
        break;
    case SpvOpExecutionMode: read_execution_mode(low, in); break;
    case SpvOpUndef:
    case SpvOpConstant:
    case SpvOpConstantTrue:
    case SpvOpConstantFalse:
    case SpvOpConstantNull:
    case SpvOpConstantComposite:
    case SpvOpSpecConstantComposite: read_constant(low, in); break;
    case SpvOpSpecConstantOp: rg_spv_unsupported(low, "this expression of specialisation constants");
    case SpvOpVariable:
        *state->last_global = read_variable(low, in);
        state->last_global = &(*state->last_global)->next;
        break;
    case SpvOpFunction: begin_function(low, state, in, next); break;
    default: rg_spv_read_type(low, in);
    }
}

/* Notes a use of the pointer in word `index`, and returns its variable if that is known already. */
static rg_spv_variable *use_pointer(rg_lowering *low, rg_spv_instruction in, uint32_t index)
{
    uint32_t root = rg_spv_id_in(low, in, index)->root;
    rg_spv_variable *variable = root ? rg_spv_lookup(low, root)->pointer.variable : NULL;
    if (variable && !variable->is_used) {
        variable->is_used = true;
        variable->line = low->line;
    }
    return variable;
}

/* To index a constant array, glslang copies it into a variable of this name, for each use. */
static void note_store(rg_lowering *low, rg_spv_instruction in)
{
    rg_spv_variable *variable = use_pointer(low, in, 1);
    if (!variable || variable->storage != SpvStorageClassFunction ||
        strcmp(variable->notes.name, "indexable") != 0)
        return;
    variable->initial = variable->store_count++ ? NULL : constant_for(rg_spv_id_in(low, in, 2), variable);
    variable->is_table = variable->initial != NULL;
}

static void note_access_chain(rg_lowering *low, rg_spv_block *block, rg_spv_instruction in)
{
    const rg_spv_variable *variable = use_pointer(low, in, 3);
    rg_spv_id_in(low, in, 2)->root = rg_spv_id_in(low, in, 3)->root;
    for (uint32_t i = 4; i < in.count; i++) {
        if (rg_spv_id_in(low, in, i)->is_constant)
            continue;
        block->cost += 4;
        block->indexes_large_variable |=
            !variable || (variable->cells && !variable->is_table && variable->type->size > SMALL_VARIABLE);
    }
}

static uint32_t estimate_cost(rg_lowering *low, rg_spv_instruction in)
{
    if (in.op >= SpvOpImageSampleImplicitLod && in.op <= SpvOpImageGather)
        return 24;
    if (in.count < 3 || (in.op >= SpvOpVectorShuffle && in.op <= SpvOpTranspose))
        return 0;
    const rg_spv_type *type =
        in.words[1] < low->id_count && in.words[1] ? rg_spv_id_in(low, in, 1)->type : NULL;
    uint32_t size = !type ? 0 : type->size < 16 ? type->size : 16;
    bool is_product = in.op >= SpvOpVectorTimesMatrix && in.op <= SpvOpDot;
    return size * (in.op == SpvOpExtInst || is_product ? 3 : 1);
}

static void read_work(rg_lowering *low, reader *state, rg_spv_instruction in)
{
    rg_spv_block *block = state->block;
    block->has_work = true;
    switch (in.op) {
    case SpvOpVariable: {
        rg_spv_variable *variable = read_variable(low, in);
        RG_SPV_REQUIRE(low, variable->storage == SpvStorageClassFunction);
        variable->next = state->function->locals;
        state->function->locals = variable;
        break;
    }
    case SpvOpPhi: {
        const rg_spv_type *type = rg_spv_type_in(low, in, 1);
        rg_spv_id_in(low, in, 2)->phi = rg_spv_new_variable(low, type, SpvStorageClassFunction);
        block->has_phi = true;
        break;
    }
    case SpvOpLoad: use_pointer(low, in, 3); break;
    case SpvOpStore: note_store(low, in); break;
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain: note_access_chain(low, block, in); break;
    case SpvOpFunctionCall:
    case SpvOpExtInst:
        block->has_call |= in.op == SpvOpFunctionCall;
        block->cost += in.op == SpvOpExtInst ? estimate_cost(low, in) : 0;
        for (uint32_t i = in.op == SpvOpExtInst ? RG_SPV_ARGUMENTS : 4; i < in.count; i++)
            use_pointer(low, in, i);
        break;
    default: block->cost += estimate_cost(low, in);
    }
}

static void end_block(rg_lowering *low, reader *state, rg_spv_instruction in, uint32_t at)
{
    rg_spv_block *block = state->block;
    block->last = in;
    block->end = block->end ? block->end : at;
    block->line = block->line ? block->line : low->line;
    state->block = NULL;
}

static void read_in_block(rg_lowering *low, reader *state, rg_spv_instruction in, uint32_t at)
{
    rg_spv_block *block = state->block;
    if (in.op >= SpvOpBranch && in.op <= SpvOpUnreachable) {
        end_block(low, state, in, at);
    } else if (in.op == SpvOpLoopMerge || in.op == SpvOpSelectionMerge) {
        block->merge = rg_spv_word(low, in, 1);
        block->continues = in.op == SpvOpLoopMerge ? rg_spv_word(low, in, 2) : 0;
        block->end = at;
        block->line = low->line;
    } else if (in.op != SpvOpNoLine) {
        read_work(low, state, in);
    }
}

static void begin_block(rg_lowering *low, reader *state, rg_spv_instruction in, uint32_t next)
{
    rg_spv_function *function = state->function;
    rg_spv_id *id = rg_spv_id_in(low, in, 1);
    RG_SPV_REQUIRE(low, !id->block && !id->function);
    state->block = id->block = rg_spv_allocate(low, 1, sizeof *id->block);
    *id->block = (rg_spv_block){.label = in.words[1], .function = function, .start = next};
    state->block_count++;
    if (function->last_block) {
        SpvOp last = rg_spv_block_at(low, function->last_block)->last.op;
        function->returns_early |= last == SpvOpReturn || last == SpvOpReturnValue;
    } else {
        function->first_block = in.words[1];
    }
    function->last_block = in.words[1];
}

static void read_instruction(rg_lowering *low, reader *state, rg_spv_instruction in, uint32_t at)
{
    if (in.op == SpvOpLine)
        low->line = rg_spv_word(low, in, 2);
    else if (state->block)
        read_in_block(low, state, in, at);
    else if (!state->function)
        read_global(low, state, in, at + in.count);
    else if (in.op == SpvOpLabel)
        begin_block(low, state, in, at + in.count);
    else if (in.op == SpvOpFunctionParameter)
        rg_spv_id_in(low, in, 2)->root = rg_spv_word(low, in, 2);
    else if (in.op == SpvOpFunctionEnd)
        state->function = NULL;
}

void rg_spv_read_module(rg_lowering *low, const void *bytes, size_t size)
{
    RG_SPV_REQUIRE(low, size % 4 == 0 && size / 4 >= HEADER_WORDS);
    low->words = memcpy(rg_spv_allocate(low, size, 1), bytes, size);
    low->word_count = (uint32_t)(size / 4);
    RG_SPV_REQUIRE(low, low->words[0] == SpvMagicNumber);
    low->id_count = low->words[BOUND_WORD];
    if (low->id_count > RG_SPV_MAX_IDS)
        rg_spv_fail(low, RG_ERROR_LIMIT, "the shader has more than the limit of %d SPIR-V ids",
                    RG_SPV_MAX_IDS);
    low->ids = rg_spv_allocate(low, low->id_count, sizeof(rg_spv_id *));

    reader state = {.last_global = &low->globals};
    for (uint32_t at = HEADER_WORDS; at < low->word_count;) {
        rg_spv_instruction in = rg_spv_instruction_at(low, at);
        read_instruction(low, &state, in, at);
        at += in.count;
    }
    RG_SPV_REQUIRE(low, !state.function);
    low->worklist = rg_spv_allocate(low, state.block_count, sizeof(rg_spv_block *));
}
