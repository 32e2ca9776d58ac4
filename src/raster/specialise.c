#include "raster/specialise.h"

#include "raster/frame_storage.h"
#include "raster/shorthand.h"
#include "raster/texture_rewrite.h"

#include <stdlib.h>
#include <string.h>

static const rg_program_needs *needs_of(const rg_frame *frame, const rg_draw_desc *draw, rg_stage stage)
{
    static const rg_program_needs built_in[] = {[RG_STAGE_FRAGMENT] = {.used_textures = 1}};
    uint32_t program = (stage == RG_STAGE_VERTEX ? draw->vertex_program : draw->fragment_program).id;
    return program ? &frame->storage->needs[program - 1] : &built_in[stage];
}

rg_kernel_state rg_kernel_state_of(const rg_frame *frame, const rg_command *command, rg_stage stage)
{
    rg_kernel_state state = {0};
    const rg_draw_desc *draw = &command->draw;
    const rg_program_needs *needs = needs_of(frame, draw, stage);
    for (uint32_t i = 0; i < draw->texture_count; i++)
        if (needs->used_textures >> i & 1)
            state.textures[i] =
                rg_texture_state_of(frame, &draw->textures[i], needs->offset_textures >> i & 1);
    if (stage == RG_STAGE_FRAGMENT)
        state.ending = rg_ending_state_of(frame, command);
    return state;
}

bool rg_kernel_state_is_plain(const rg_kernel_state *state)
{
    static const rg_kernel_state plain;
    return memcmp(state, &plain, sizeof plain) == 0;
}

rg_value rg_emit_pack(rg_builder *b, rg_channels channels)
{
    rg_instruction pack = {.op = RG_OP_PACK};
    memcpy(pack.operands, channels.values, sizeof channels.values);
    return rg_emit(b, pack);
}

/* A labelled value gets a step of its own, so that a trace shows it where the original has it. */
static rg_value keep_label(const rg_rewriting *copy, const rg_instruction *instruction, rg_value value)
{
    if (!copy->tracing || !instruction->label[0])
        return value;
    rg_builder_set_line(copy->builder, instruction->line);
    rg_value_type type = rg_op_describe(instruction->op)->float_result ? RG_TYPE_FLOAT : instruction->type;
    return rg_label_as(copy->builder, rg_with_bits(copy->builder, RG_OP_OR, value, 0), type,
                       instruction->label);
}

/* Emits what stands for `instruction`, whose operands are already values of the copy. `first` is the channels
   of its first operand, and `channels` receives its own. */
static rg_value replace(rg_rewriting *copy, const rg_instruction *instruction, const rg_channels *first,
                        rg_channels *channels)
{
    rg_builder *b = copy->builder;
    if (rg_op_uses_texture(instruction->op)) {
        rg_value value = rg_rewrite_texture_op(copy, instruction, channels);
        return rg_op_reads_texel(instruction->op) ? value : keep_label(copy, instruction, value);
    }
    if (instruction->op == RG_OP_UNPACK && first->values[0])
        return keep_label(copy, instruction, first->values[instruction->immediate]);
    if (instruction->op == RG_OP_MODULATE && first->values[0]) {
        rg_channels product;
        for (uint32_t i = 0; i < 4; i++)
            product.values[i] = rg_op2(b, RG_OP_FMUL, first->values[i], instruction->operands[i + 1]);
        return keep_label(copy, instruction, rg_emit_pack(b, product));
    }
    if (instruction->op == RG_OP_OUTPUT) {
        copy->outputs[instruction->immediate] = instruction->operands[0];
        return 0;
    }
    rg_value value = rg_emit(b, *instruction);
    /* An equal value, without the label, may have been there already. */
    return instruction->label[0] ? rg_label_as(b, value, instruction->type, instruction->label) : value;
}

/* The floats that `packed`, a value of the original, was rounded from; zeros if it was not. */
static rg_channels unrounded(const rg_rewriting *copy, const rg_program_desc *program,
                             const rg_value *renamed, rg_value packed)
{
    const rg_instruction *maker = &program->instructions[packed - 1];
    const rg_value *operands = maker->operands;
    rg_channels floats = copy->channels[packed];
    for (uint32_t i = 0; i < 4 && maker->op == RG_OP_PACK; i++)
        floats.values[i] = renamed[operands[i]];
    for (uint32_t i = 0; i < 4 && maker->op == RG_OP_MODULATE; i++) {
        rg_value channel = copy->channels[operands[0]].values[i];
        if (!channel)
            channel = rg_opn(copy->builder, RG_OP_UNPACK, i, renamed[operands[0]]);
        floats.values[i] = rg_op2(copy->builder, RG_OP_FMUL, channel, renamed[operands[i + 1]]);
    }
    return floats;
}

/* Emits what follows the program's last instruction. */
static void append_ending(rg_rewriting *copy, const rg_program_desc *program, const rg_value *renamed)
{
    if (copy->state->ending.colors) {
        rg_channels color = {0};
        for (const rg_instruction *each = program->instructions;
             each < program->instructions + program->instruction_count; each++)
            if (each->op == RG_OP_OUTPUT && each->immediate == RG_OUTPUT_COLOR)
                color = unrounded(copy, program, renamed, each->operands[0]);
        rg_append_ending(copy->builder, &copy->state->ending, copy->tracing, color.values, copy->outputs);
    }
    for (uint32_t n = 0; n < RG_VERTEX_OUTPUTS; n++)
        if (copy->outputs[n])
            rg_opn(copy->builder, RG_OP_OUTPUT, n, copy->outputs[n]);
}

static void copy_program(rg_rewriting *copy, const rg_program_desc *program, rg_value *renamed)
{
    rg_builder *builder = copy->builder;
    rg_builder_add_variables(builder, program->variable_count);
    /* A program may list a name twice, which the builder would merge, so the copy's inputs are numbered. */
    for (uint32_t i = 0; i < program->input_count; i++)
        rg_builder_add_input(builder, (char[]){(char)('a' + i), 0});
    for (rg_value value = 1; value <= program->instruction_count; value++) {
        rg_instruction instruction = program->instructions[value - 1];
        const rg_channels *first = &copy->channels[instruction.operands[0]];
        for (uint32_t i = 0; i < RG_MAX_OPERANDS; i++)
            instruction.operands[i] = renamed[instruction.operands[i]];
        rg_builder_set_line(builder, instruction.line);
        renamed[value] = replace(copy, &instruction, first, &copy->channels[value]);
    }
    rg_builder_set_line(builder, RG_INNER_LINE);
    append_ending(copy, program, renamed);
}

bool rg_specialise(const rg_program_desc *program, const rg_kernel_state *state, bool tracing,
                   rg_builder *builder)
{
    size_t values = program->instruction_count + (size_t)1;
    rg_rewriting copy = {.builder = builder, .state = state, .stage = program->stage, .tracing = tracing};
    copy.channels = calloc(values, sizeof *copy.channels);
    rg_value *renamed = calloc(values, sizeof *renamed);
    bool ok = copy.channels && renamed;
    if (ok)
        copy_program(&copy, program, renamed);
    free(copy.channels);
    free(renamed);
    return ok;
}
