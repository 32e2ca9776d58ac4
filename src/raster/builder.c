/* Building lane programs, with constant folding and reuse of equal values. */
#include "raster/array.h"
#include "raster/bits.h"
#include "raster/program_check.h"

#include <stdio.h>
#include <stdlib.h>

enum { BUCKETS = 1 << 12 };

struct rg_builder {
    rg_stage stage;
    rg_instruction *instructions;
    rg_value *next_in_bucket; /* for each instruction */
    size_t capacity, next_capacity;
    uint32_t count, line, variable_count, input_count, depth;
    rg_name inputs[RG_MAX_ATTRIBUTES];
    /* The visible values that can be reused, newest first; END unlinks those of its construct. */
    rg_value buckets[BUCKETS];
    rg_value *linked;
    size_t linked_capacity;
    uint32_t linked_count, linked_before[RG_MAX_NESTING];
    rg_error error;
};

rg_builder *rg_builder_create(rg_stage stage)
{
    rg_builder *builder = calloc(1, sizeof *builder);
    if (builder)
        builder->stage = stage;
    return builder;
}

void rg_builder_destroy(rg_builder *builder)
{
    if (!builder)
        return;
    free(builder->instructions);
    free(builder->next_in_bucket);
    free(builder->linked);
    free(builder);
}

static bool is_usable(const rg_builder *builder)
{
    return builder && builder->error.code == RG_OK;
}

static rg_value *bucket_of(rg_builder *builder, const rg_instruction *instruction)
{
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15;
    uint64_t hash = ((uint64_t)instruction->op << 32 | instruction->immediate) * golden_ratio;
    for (uint32_t i = 0; i < RG_MAX_OPERANDS; i++)
        hash = ((hash >> 32) ^ hash ^ instruction->operands[i]) * golden_ratio;
    return &builder->buckets[(hash >> 40) % BUCKETS];
}

static rg_value find_equal(rg_builder *builder, const rg_instruction *wanted)
{
    for (rg_value value = *bucket_of(builder, wanted); value; value = builder->next_in_bucket[value - 1]) {
        const rg_instruction *other = &builder->instructions[value - 1];
        if (other->op == wanted->op && other->immediate == wanted->immediate &&
            memcmp(other->operands, wanted->operands, sizeof other->operands) == 0)
            return value;
    }
    return 0;
}

static void link_value(rg_builder *builder, rg_value value)
{
    rg_value *bucket = bucket_of(builder, &builder->instructions[value - 1]);
    builder->next_in_bucket[value - 1] = *bucket;
    *bucket = value;
    builder->linked[builder->linked_count++] = value;
}

static void track_nesting(rg_builder *builder, rg_op op)
{
    if (rg_op_opens_construct(op)) {
        if (rg_within_limit(builder->depth + 1, RG_MAX_NESTING, "levels of nesting", &builder->error))
            builder->linked_before[builder->depth++] = builder->linked_count;
    } else if (op == RG_OP_END && builder->depth > 0) {
        builder->depth--;
        while (builder->linked_count > builder->linked_before[builder->depth]) {
            rg_value value = builder->linked[--builder->linked_count];
            *bucket_of(builder, &builder->instructions[value - 1]) = builder->next_in_bucket[value - 1];
        }
    }
}

static rg_value append(rg_builder *builder, const rg_instruction *instruction)
{
    size_t count = builder->count + 1;
    if (!rg_within_limit(count, RG_MAX_INSTRUCTIONS, "instructions in a program", &builder->error))
        return 0;
    if (!rg_array_reserve(&builder->instructions, &builder->capacity, count, sizeof *instruction) ||
        !rg_array_reserve(&builder->next_in_bucket, &builder->next_capacity, count, sizeof(rg_value)) ||
        !rg_array_reserve(&builder->linked, &builder->linked_capacity, count, sizeof(rg_value))) {
        rg_fail_memory(&builder->error);
        return 0;
    }
    builder->instructions[builder->count] = *instruction;
    if (!instruction->line)
        builder->instructions[builder->count].line = builder->line;
    return ++builder->count;
}

static void fold_constants(const rg_builder *builder, rg_instruction *instruction)
{
    const rg_op_info *info = rg_op_describe(instruction->op);
    if (info->kind != RG_OP_PURE || instruction->op == RG_OP_CONSTANT ||
        !rg_op_takes_immediate(instruction->op, instruction->immediate))
        return;
    uint32_t operands[RG_MAX_OPERANDS] = {0};
    for (uint32_t i = 0; i < info->operand_count; i++)
        if (!rg_builder_is_constant(builder, instruction->operands[i], &operands[i]))
            return;
    uint32_t result = rg_op_evaluate(instruction->op, operands, instruction->immediate);
    *instruction = (rg_instruction){.op = RG_OP_CONSTANT, .immediate = result};
}

rg_value rg_emit(rg_builder *builder, rg_instruction instruction)
{
    if (!is_usable(builder))
        return 0;
    if ((uint32_t)instruction.op >= RG_OP_COUNT) {
        rg_fail(&builder->error, RG_ERROR_INPUT, "unknown operation %u", instruction.op);
        return 0;
    }
    uint32_t condition;
    if (instruction.op == RG_OP_SELECT &&
        rg_builder_is_constant(builder, instruction.operands[0], &condition))
        return instruction.operands[condition >> 31 ? 1 : 2];
    fold_constants(builder, &instruction);

    const rg_op_info *info = rg_op_describe(instruction.op);
    bool reusable = info->kind != RG_OP_LOAD && info->kind != RG_OP_EFFECT;
    rg_value value = reusable ? find_equal(builder, &instruction) : 0;
    if (value)
        return value;
    value = append(builder, &instruction);
    if (value && reusable)
        link_value(builder, value);
    track_nesting(builder, instruction.op);
    return value;
}

rg_value rg_op1(rg_builder *builder, rg_op op, rg_value a)
{
    return rg_op3(builder, op, a, 0, 0);
}

rg_value rg_op2(rg_builder *builder, rg_op op, rg_value a, rg_value b)
{
    return rg_op3(builder, op, a, b, 0);
}

rg_value rg_op3(rg_builder *builder, rg_op op, rg_value a, rg_value b, rg_value c)
{
    return rg_emit(builder, (rg_instruction){.op = op, .operands = {a, b, c}});
}

rg_value rg_opn(rg_builder *builder, rg_op op, uint32_t immediate, rg_value a)
{
    return rg_emit(builder, (rg_instruction){.op = op, .operands = {a}, .immediate = immediate});
}

rg_value rg_bits(rg_builder *builder, uint32_t bits)
{
    return rg_opn(builder, RG_OP_CONSTANT, bits, 0);
}

rg_value rg_int(rg_builder *builder, int32_t value)
{
    return rg_bits(builder, (uint32_t)value);
}

rg_value rg_float(rg_builder *builder, float value)
{
    return rg_bits(builder, rg_canonical(rg_bits_of(value)));
}

rg_value rg_label(rg_builder *builder, rg_value value, const char *label)
{
    return rg_label_as(builder, value, RG_TYPE_UNKNOWN, label);
}

rg_value rg_label_as(rg_builder *builder, rg_value value, rg_value_type type, const char *label)
{
    if (!is_usable(builder) || value == 0 || value > builder->count)
        return value;
    char copy[RG_LABEL_SIZE] = ""; /* `label` may be the one that it replaces */
    snprintf(copy, sizeof copy, "%s", label);
    memcpy(builder->instructions[value - 1].label, copy, sizeof copy);
    builder->instructions[value - 1].type = type;
    return value;
}

void rg_builder_set_line(rg_builder *builder, uint32_t line)
{
    if (builder)
        builder->line = line;
}

uint32_t rg_builder_add_variables(rg_builder *builder, uint32_t count)
{
    if (!is_usable(builder) || !rg_within_limit((uint64_t)builder->variable_count + count, RG_MAX_VARIABLES,
                                                "variables in a program", &builder->error))
        return 0;
    builder->variable_count += count;
    return builder->variable_count - count;
}

uint32_t rg_builder_add_input(rg_builder *builder, const char *name)
{
    if (!is_usable(builder))
        return 0;
    for (uint32_t i = 0; i < builder->input_count; i++)
        if (strcmp(builder->inputs[i].text, name) == 0)
            return i;
    if (!rg_within_limit(strlen(name), RG_NAME_SIZE - 1, "bytes in an attribute's name", &builder->error) ||
        !rg_within_limit(builder->input_count + 1, RG_MAX_ATTRIBUTES, "inputs of a program", &builder->error))
        return 0;
    snprintf(builder->inputs[builder->input_count].text, RG_NAME_SIZE, "%s", name);
    return builder->input_count++;
}

bool rg_builder_is_constant(const rg_builder *builder, rg_value value, uint32_t *bits)
{
    if (!builder || value == 0 || value > builder->count ||
        builder->instructions[value - 1].op != RG_OP_CONSTANT)
        return false;
    if (bits)
        *bits = builder->instructions[value - 1].immediate;
    return true;
}

uint32_t rg_builder_instruction_count(const rg_builder *builder)
{
    return builder ? builder->count : 0;
}

bool rg_builder_finish(rg_builder *builder, rg_program_desc *desc, rg_error *error)
{
    if (!builder)
        return rg_fail_memory(error);
    if (builder->error.code != RG_OK)
        return rg_fail_with(error, &builder->error);
    *desc = (rg_program_desc){
        .stage = builder->stage,
        .instructions = builder->instructions,
        .instruction_count = builder->count,
        .variable_count = builder->variable_count,
        .inputs = builder->inputs,
        .input_count = builder->input_count,
    };
    rg_program_needs needs;
    return rg_program_check(desc, &needs, error);
}
