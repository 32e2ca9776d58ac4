/* Failures, budgets, and checked access to the module's words and ids. */
#include "shader/spirv/lowering.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct rg_spv_allocation {
    struct rg_spv_allocation *next;
    max_align_t data[];
};

void rg_spv_fail(rg_lowering *low, rg_error_code code, const char *format, ...)
{
    char message[sizeof low->linker->error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    rg_fail(low->linker->error, code, "%s", message);
    if (low->source)
        rg_source_blame(rg_source_line_at(low->source, low->line), low->linker->place);
    longjmp(low->linker->failure, 1);
}

void rg_spv_unsupported(rg_lowering *low, const char *feature)
{
    low->linker->place->kind = RG_SHADER_UNSUPPORTED;
    rg_spv_fail(low, RG_ERROR_INPUT, "unsupported GLSL feature: %s", feature);
}

void rg_spv_fail_link(rg_lowering *low, const char *before, const char *name, const char *after)
{
    low->linker->place->kind = RG_SHADER_LINK_ERROR;
    rg_spv_fail(low, RG_ERROR_INPUT, "%s'%s'%s", before, name, after);
}

void rg_spv_malformed(rg_lowering *low)
{
    rg_spv_fail(low, RG_ERROR_INPUT, "malformed SPIR-V");
}

void rg_spv_spend(rg_lowering *low, size_t steps)
{
    low->linker->steps += steps;
    if (low->linker->steps > RG_SPV_MAX_STEPS)
        rg_spv_fail(low, RG_ERROR_LIMIT, "the shader takes more than the limit of %d steps to compile",
                    RG_SPV_MAX_STEPS);
}

bool rg_spv_lists(rg_lowering *low, const rg_source_names *names, const char *name)
{
    for (size_t i = 0; i < names->count; i++) {
        rg_spv_spend(low, 1);
        if (strcmp(names->items[i], name) == 0)
            return true;
    }
    return false;
}

static void spend_memory(rg_lowering *low, size_t bytes)
{
    low->linker->memory += bytes;
    if (low->linker->memory > RG_SPV_MAX_MEMORY)
        rg_spv_fail(low, RG_ERROR_LIMIT, "the shader takes more than the limit of %d MiB to compile",
                    RG_SPV_MAX_MEMORY >> 20);
}

void rg_spv_reserve(rg_lowering *low, void *array, size_t *capacity, size_t count, size_t size)
{
    size_t before = *capacity;
    if (!rg_array_reserve(array, capacity, count, size))
        rg_spv_fail(low, RG_ERROR_MEMORY, "out of memory");
    spend_memory(low, (*capacity - before) * size);
}

void *rg_spv_allocate(rg_lowering *low, size_t count, size_t size)
{
    rg_spv_linker *linker = low->linker;
    size_t bytes = sizeof(struct rg_spv_allocation) + count * size;
    spend_memory(low, bytes);
    struct rg_spv_allocation *allocation = calloc(1, bytes);
    if (!allocation)
        rg_spv_fail(low, RG_ERROR_MEMORY, "out of memory");
    allocation->next = linker->allocations;
    linker->allocations = allocation;
    return allocation->data;
}

const char *rg_spv_format(rg_lowering *low, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    rg_spv_spend(low, size);
    char *text = rg_spv_allocate(low, size, 1);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void rg_spv_free_all(rg_spv_linker *linker)
{
    for (size_t stage = 0; stage < RG_STAGE_COUNT; stage++) {
        free(linker->stages[stage].trail.items);
        free(linker->stages[stage].joins.items);
        free(linker->stages[stage].outputs.items);
    }
    while (linker->allocations) {
        struct rg_spv_allocation *allocation = linker->allocations;
        linker->allocations = allocation->next;
        free(allocation);
    }
}

/* A program counts lines in one file, so included code keeps the line that called it. */
void rg_spv_set_line(rg_lowering *low, uint32_t line)
{
    low->line = line;
    const rg_source_line *origin = low->source ? rg_source_line_at(low->source, line) : NULL;
    if (origin && origin->file == low->source->name && !origin->is_supplied)
        rg_builder_set_line(low->builder, origin->line);
}

rg_spv_instruction rg_spv_instruction_at(rg_lowering *low, uint32_t word)
{
    RG_SPV_REQUIRE(low, word < low->word_count);
    uint32_t count = low->words[word] >> SpvWordCountShift;
    RG_SPV_REQUIRE(low, count > 0 && count <= low->word_count - word);
    rg_spv_spend(low, 1 + count / 8);
    return (rg_spv_instruction){(SpvOp)(low->words[word] & SpvOpCodeMask), low->words + word, count};
}

uint32_t rg_spv_word(rg_lowering *low, rg_spv_instruction in, uint32_t index)
{
    RG_SPV_REQUIRE(low, index < in.count);
    return in.words[index];
}

rg_spv_id *rg_spv_lookup(rg_lowering *low, uint32_t id)
{
    RG_SPV_REQUIRE(low, id > 0 && id < low->id_count);
    if (!low->ids[id])
        low->ids[id] = rg_spv_allocate(low, 1, sizeof(rg_spv_id));
    return low->ids[id];
}

rg_spv_block *rg_spv_block_at(rg_lowering *low, uint32_t label)
{
    rg_spv_block *block = rg_spv_lookup(low, label)->block;
    RG_SPV_REQUIRE(low, block);
    return block;
}

rg_spv_id *rg_spv_id_in(rg_lowering *low, rg_spv_instruction in, uint32_t index)
{
    return rg_spv_lookup(low, rg_spv_word(low, in, index));
}

const rg_spv_type *rg_spv_type_in(rg_lowering *low, rg_spv_instruction in, uint32_t index)
{
    const rg_spv_type *type = rg_spv_id_in(low, in, index)->type;
    RG_SPV_REQUIRE(low, type);
    return type;
}

rg_spv_value rg_spv_value_in(rg_lowering *low, rg_spv_instruction in, uint32_t index)
{
    rg_spv_value value = rg_spv_id_in(low, in, index)->value;
    RG_SPV_REQUIRE(low, value.type);
    if (value.type->unsupported)
        rg_spv_unsupported(low, value.type->unsupported);
    return value;
}

rg_spv_pointer rg_spv_pointer_in(rg_lowering *low, rg_spv_instruction in, uint32_t index)
{
    rg_spv_pointer pointer = rg_spv_id_in(low, in, index)->pointer;
    RG_SPV_REQUIRE(low, pointer.variable);
    if (pointer.type->unsupported)
        rg_spv_unsupported(low, pointer.type->unsupported);
    return pointer;
}

rg_value rg_spv_component(rg_lowering *low, rg_spv_value value, uint32_t component)
{
    if (value.type->size == 1)
        return value.scalars[0];
    RG_SPV_REQUIRE(low, component < value.type->size);
    return value.scalars[component];
}

rg_value rg_spv_scalar_in(rg_lowering *low, rg_spv_instruction in, uint32_t index)
{
    return rg_spv_component(low, rg_spv_value_in(low, in, index), 0);
}

rg_spv_value rg_spv_result(rg_lowering *low, rg_spv_instruction in)
{
    const rg_spv_type *type = rg_spv_type_in(low, in, 1);
    rg_spv_id *id = rg_spv_id_in(low, in, 2);
    if (type->unsupported && low->function)
        rg_spv_unsupported(low, type->unsupported);
    RG_SPV_REQUIRE(low, !id->is_constant);
    rg_spv_spend(low, type->size);
    if (id->value.type != type)
        id->value = (rg_spv_value){type, rg_spv_allocate(low, type->size, sizeof(rg_value))};
    return id->value;
}

void rg_spv_set_result(rg_lowering *low, rg_spv_instruction in, const rg_value *scalars, uint32_t count)
{
    rg_spv_value result = rg_spv_result(low, in);
    RG_SPV_REQUIRE(low, result.type->size == count);
    memmove(result.scalars, scalars, count * sizeof *scalars);
}

void rg_spv_check_builder(rg_lowering *low)
{
    rg_program_desc ignored;
    rg_error error;
    if (!rg_bits(low->builder, 0) && !rg_builder_finish(low->builder, &ignored, &error))
        rg_spv_fail(low, error.code, "%s", error.message);
}
