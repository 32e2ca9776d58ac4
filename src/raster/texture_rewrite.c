#include "raster/texture_rewrite.h"

#include "raster/program_check.h"
#include "raster/shifted_reads.h"
#include "raster/shorthand.h"
#include "raster/texel_reads.h"
#include "raster/texture_detail.h"
#include "raster/texture_words.h"

rg_texture_state rg_texture_state_of(const rg_frame *frame, const rg_texture_binding *binding,
                                     bool has_offsets)
{
    const rg_texture_desc *texture = &frame->textures[binding->texture.id - 1];
    if (rg_texture_is_packed(texture))
        return (rg_texture_state){.mipmap = has_offsets ? (uint8_t)binding->sampler.mipmap : 0,
                                  .is_shifted = has_offsets};
    rg_sampler sampler = binding->sampler;
    if (texture->kind == RG_TEXTURE_CUBE)
        sampler.wrap_u = sampler.wrap_v = RG_WRAP_CLAMP;
    return (rg_texture_state){
        .format = (uint8_t)texture->format,
        .kind = (uint8_t)texture->kind,
        .min_filter = (uint8_t)sampler.min_filter,
        .mag_filter = (uint8_t)sampler.mag_filter,
        .mipmap = (uint8_t)sampler.mipmap,
        .wraps = {(uint8_t)sampler.wrap_u, (uint8_t)sampler.wrap_v,
                  texture->kind == RG_TEXTURE_3D ? (uint8_t)sampler.wrap_w : 0},
        .compare = (uint8_t)sampler.compare,
    };
}

static rg_value last_level(const rg_texel_read *read)
{
    return read->state.mipmap == RG_MIPMAP_NONE ? rg_bits(read->builder, 0)
                                                : rg_emit_header_word(read, RG_WORD_LAST_LEVEL);
}

static rg_value clamp_level(const rg_texel_read *read, rg_value level)
{
    rg_value zero = rg_bits(read->builder, 0);
    return read->state.mipmap == RG_MIPMAP_NONE
               ? zero
               : rg_op3(read->builder, RG_OP_SCLAMP, level, zero, last_level(read));
}

static rg_value full_side(const void *context, uint32_t axis)
{
    const rg_texel_read *read = context;
    return rg_op1(read->builder, RG_OP_INT_TO_FLOAT, rg_emit_header_word(read, RG_WORD_SIDES + axis));
}

static rg_value detail_from_neighbours(const rg_texel_read *read, const rg_value at[3])
{
    rg_builder *b = read->builder;
    rg_footprint footprint = {.type = (rg_sampler_type)read->state.kind, .side = full_side, .context = read};
    for (uint32_t axis = 0; axis < rg_stepped_axes(footprint.type); axis++) {
        footprint.at[axis] = at[axis];
        footprint.steps[0][axis] = rg_op1(b, RG_OP_DDX, at[axis]);
        footprint.steps[1][axis] = rg_op1(b, RG_OP_DDY, at[axis]);
    }
    return rg_emit_detail(b, &footprint);
}

static rg_channels choose(rg_builder *b, rg_value condition, rg_channels yes, rg_channels no)
{
    for (uint32_t i = 0; i < 4; i++)
        if (yes.values[i] != no.values[i])
            yes.values[i] = rg_select(b, condition, yes.values[i], no.values[i]);
    return yes;
}

static rg_channels minify(rg_texel_read *read, rg_value detail, rg_value counts)
{
    rg_builder *b = read->builder;
    rg_filter filter = (rg_filter)read->state.min_filter;
    rg_value zero = rg_bits(b, 0), last = last_level(read);
    if (read->state.mipmap == RG_MIPMAP_NONE)
        return rg_emit_filter(read, filter, zero, counts);
    detail = rg_op3(b, RG_OP_FCLAMP, detail, zero, rg_op1(b, RG_OP_INT_TO_FLOAT, last));
    if (read->state.mipmap == RG_MIPMAP_NEAREST) {
        rg_value nearest = rg_op1(b, RG_OP_CEIL, rg_with_float(b, RG_OP_FSUB, detail, 0.5f));
        return rg_emit_filter(read, filter, rg_op1(b, RG_OP_FLOAT_TO_INT, nearest), counts);
    }
    rg_value level = rg_op1(b, RG_OP_FLOAT_TO_INT, detail);
    rg_value weight = rg_op2(b, RG_OP_FSUB, detail, rg_op1(b, RG_OP_FLOOR, detail));
    rg_value between = rg_op2(b, RG_OP_FNE, weight, zero);
    rg_channels larger = rg_emit_filter(read, filter, level, counts);
    rg_value next = rg_op2(b, RG_OP_SUB, level, between); /* which is -1 where it holds */
    rg_channels smaller = rg_emit_filter(read, filter, next, rg_op2(b, RG_OP_AND, counts, between));
    return choose(b, between, rg_emit_mix(b, larger, smaller, weight), larger);
}

/* A detail that the sampler has no use for is dead code, so it asks for no derivatives. */
static rg_channels sample(rg_texel_read *read, rg_value detail)
{
    rg_builder *b = read->builder;
    if (read->state.min_filter == read->state.mag_filter)
        return minify(read, detail, rg_bits(b, UINT32_MAX));
    rg_value zero = rg_bits(b, 0), is_minified = rg_op2(b, RG_OP_FLT, zero, detail);
    rg_channels minified = minify(read, detail, is_minified);
    rg_channels magnified =
        rg_emit_filter(read, (rg_filter)read->state.mag_filter, zero, rg_op1(b, RG_OP_NOT, is_minified));
    return choose(b, is_minified, minified, magnified);
}

static rg_channels look_up(rg_texel_read *read, const rg_instruction *instruction)
{
    rg_builder *b = read->builder;
    rg_op op = instruction->op;
    const rg_value *operands = instruction->operands;
    memcpy(read->at, operands, sizeof read->at);
    if (op == RG_OP_FETCH || op == RG_OP_FETCH_LAYER)
        return rg_emit_fetch(read, clamp_level(read, operands[op == RG_OP_FETCH ? 2 : 3]));
    if (read->state.kind == RG_TEXTURE_CUBE)
        rg_emit_cube_face(b, operands, read->at);
    if (read->state.compare != RG_COMPARE_OFF)
        read->reference = operands[2];

    uint32_t bits = 1;
    rg_value offsets = operands[op == RG_OP_GATHER ? 3 : 4];
    rg_builder_is_constant(b, offsets, &bits);
    read->offsets = bits && read->state.kind != RG_TEXTURE_CUBE ? offsets : 0;
    if (op == RG_OP_GATHER)
        return rg_emit_gather(read, read->reference ? 0 : rg_lookup_channel(instruction->immediate));
    rg_value detail = operands[op == RG_OP_SAMPLE || op == RG_OP_SAMPLE_LEVEL ? 2 : 3];
    if (op == RG_OP_SAMPLE || op == RG_OP_LOOKUP)
        detail = rg_op2(b, RG_OP_FADD, detail, detail_from_neighbours(read, operands));
    return sample(read, detail);
}

/* The label keeps a note from being removed as dead code. */
static void note(rg_builder *b, rg_note_kind kind, uint32_t about, const rg_value *values, uint32_t count)
{
    rg_instruction instruction = {
        .op = RG_OP_TEXTURE_NOTE, .immediate = about * RG_NOTE_KINDS + kind, .label = "note"};
    for (uint32_t i = 0; i < RG_MAX_OPERANDS; i++)
        instruction.operands[i] = i < count ? values[i] : rg_bits(b, 0);
    rg_emit(b, instruction);
}

/* Has a trace show the read as the one step that the program holds. */
static void note_read(const rg_texel_read *read, const rg_instruction *instruction, rg_channels channels,
                      rg_value packed)
{
    rg_builder *b = read->builder;
    note(b, RG_NOTE_READ, instruction->op * RG_MAX_BINDINGS + read->binding, instruction->operands,
         rg_op_describe(instruction->op)->operand_count);
    for (uint32_t i = 0; i < read->noted_count; i++)
        note(b, RG_NOTE_TEXEL, 0, (rg_value[]){read->noted[i].index, read->noted[i].counts}, 2);
    const rg_value *values = channels.values;
    rg_instruction result = {.op = RG_OP_TEXTURE_NOTE,
                             .operands = {values[0], values[1], values[2], values[3], packed},
                             .immediate = RG_NOTE_RESULT,
                             .line = instruction->line,
                             .label = "sample"};
    if (instruction->label[0])
        memcpy(result.label, instruction->label, sizeof result.label);
    rg_emit(b, result);
}

rg_value rg_rewrite_texture_op(const rg_rewriting *copy, const rg_instruction *instruction,
                               rg_channels *channels)
{
    rg_builder *b = copy->builder;
    rg_texel_read read = {.builder = b, .binding = instruction->immediate % RG_MAX_BINDINGS};
    read.state = copy->state->textures[read.binding];
    if (read.state.format == RG_FORMAT_RGBA8 && read.state.kind == RG_TEXTURE_2D)
        return instruction->op == RG_OP_LOOKUP || instruction->op == RG_OP_LOOKUP_LEVEL
                   ? rg_emit_shifted_read(b, instruction, (rg_mipmap)read.state.mipmap)
                   : rg_emit(b, *instruction);
    rg_builder_set_line(b, RG_INNER_LINE);
    if (instruction->op == RG_OP_TEXTURE_LEVELS)
        return rg_with_bits(b, RG_OP_ADD, last_level(&read), 1);
    if (!rg_op_reads_texel(instruction->op)) {
        uint32_t axis = instruction->op == RG_OP_TEXTURE_LAYERS ? 2 : instruction->op == RG_OP_TEXTURE_HEIGHT;
        return rg_emit_level_side(&read, axis, clamp_level(&read, instruction->operands[0]));
    }
    *channels = look_up(&read, instruction);
    rg_value packed = rg_emit_pack(b, *channels);
    if (copy->tracing)
        note_read(&read, instruction, *channels, packed);
    return packed;
}
