#include "raster/specialise.h"

#include <stdlib.h>
#include <string.h>

rg_kernel_state rg_kernel_state_of(const rg_frame *frame, const rg_command *command, rg_stage stage)
{
    rg_kernel_state state = {0};
    (void)frame, (void)command, (void)stage;
    return state;
}

bool rg_kernel_state_is_plain(const rg_kernel_state *state)
{
    static const rg_kernel_state plain;
    return memcmp(state, &plain, sizeof plain) == 0;
}

/* Emits what stands for `instruction`, whose operands are already values of the copy. */
static rg_value replace(rg_rewriting *copy, const rg_instruction *instruction)
{
    switch (instruction->op) {
    case RG_OP_OUTPUT: copy->outputs[instruction->immediate] = instruction->operands[0]; return 0;
    default: return rg_emit(copy->builder, *instruction);
    }
}

/* Emits what follows the program's last instruction. */
static void append_ending(rg_rewriting *copy)
{
    for (uint32_t n = 0; n < RG_OUTPUT_VARYING + RG_MAX_VARYINGS; n++)
        if (copy->outputs[n])
            rg_opn(copy->builder, RG_OP_OUTPUT, n, copy->outputs[n]);
}

bool rg_specialise(const rg_program_desc *program, const rg_kernel_state *state, rg_builder *builder)
{
    rg_value *renamed = calloc(program->instruction_count + (size_t)1, sizeof *renamed);
    if (!renamed)
        return false;
    rg_rewriting copy = {.builder = builder, .state = state, .stage = program->stage};
    rg_builder_add_variables(builder, program->variable_count);
    /* A program may list a name twice, which the builder would merge, so the copy's inputs are numbered. */
    for (uint32_t i = 0; i < program->input_count; i++)
        rg_builder_add_input(builder, (char[]){(char)('a' + i), 0});
    for (rg_value value = 1; value <= program->instruction_count; value++) {
        rg_instruction instruction = program->instructions[value - 1];
        for (uint32_t i = 0; i < RG_MAX_OPERANDS; i++)
            instruction.operands[i] = renamed[instruction.operands[i]];
        rg_builder_set_line(builder, instruction.line);
        renamed[value] = replace(&copy, &instruction);
    }
    rg_builder_set_line(builder, 0);
    append_ending(&copy);
    free(renamed);
    return true;
}
