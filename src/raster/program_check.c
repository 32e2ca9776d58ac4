#include "raster/program_check.h"

#include "raster/bits.h"

#include <stdlib.h>

typedef struct {
    const rg_program_desc *program;
    rg_program_needs *needs;
    uint32_t depth;
    uint32_t open[RG_MAX_NESTING + 1]; /* the instruction that opened each enclosing construct, from 1 */
    uint16_t *depth_of;                /* for each instruction so far */
    bool written[RG_VERTEX_OUTPUTS];
} checker;

static bool is_visible(const checker *check, rg_value value, uint32_t user)
{
    if (value == 0 || value > user)
        return false;
    if (rg_op_describe(check->program->instructions[value - 1].op)->kind == RG_OP_EFFECT)
        return false;
    uint32_t depth = check->depth_of[value - 1];
    return depth <= check->depth && value > check->open[depth];
}

static bool suits_stage(rg_op op, rg_stage stage)
{
    if (op == RG_OP_ATTRIBUTE || op == RG_OP_VERTEX_INDEX || op == RG_OP_INSTANCE_INDEX)
        return stage == RG_STAGE_VERTEX;
    const rg_op_info *info = rg_op_describe(op);
    if (info->kind == RG_OP_INPUT || info->kind == RG_OP_QUAD || op == RG_OP_DISCARD || op == RG_OP_TRIM)
        return stage == RG_STAGE_FRAGMENT;
    return true;
}

static bool need(uint32_t *count, uint32_t first, uint32_t length, uint32_t limit)
{
    if (first > limit - length)
        return false;
    *count = rg_umax(*count, first + length);
    return true;
}

static bool check_output(checker *check, uint32_t output)
{
    uint32_t count =
        check->program->stage == RG_STAGE_VERTEX ? RG_VERTEX_OUTPUTS : (uint32_t)RG_FRAGMENT_OUTPUTS;
    if (check->depth != 0 || output >= count || check->written[output])
        return false;
    check->written[output] = true;
    if (check->program->stage == RG_STAGE_VERTEX || output < RG_OUTPUT_FLOAT)
        return true;
    if (output < RG_OUTPUT_PLANE)
        check->needs->float_colors = true;
    else if (output < RG_OUTPUT_PACKED)
        check->needs->planes_written |= UINT64_C(1) << (output - RG_OUTPUT_PLANE);
    else
        check->needs->internal = true;
    return true;
}

bool rg_op_takes_immediate(rg_op op, uint32_t n)
{
    switch (op) {
    case RG_OP_FIELD: return n < 32;
    case RG_OP_PAIR_SHL:
    case RG_OP_PAIR_SHR:
    case RG_OP_PAIR_SAR: return n < 16;
    case RG_OP_PAIR_SPREAD:
    case RG_OP_UNPACK: return n < 4;
    default: return n == 0;
    }
}

static bool takes_sampler(rg_op op, rg_sampler_type type)
{
    switch (op) {
    case RG_OP_LOOKUP:
    case RG_OP_LOOKUP_LEVEL: return type <= RG_SAMPLER_SHADOW;
    case RG_OP_GATHER:
        return type == RG_SAMPLER_ARRAY || type == RG_SAMPLER_CUBE || type == RG_SAMPLER_SHADOW;
    case RG_OP_FETCH_LAYER:
    case RG_OP_TEXTURE_LAYERS: return type == RG_SAMPLER_ARRAY || type == RG_SAMPLER_3D;
    default: return type == RG_SAMPLER_2D;
    }
}

static bool need_texture(rg_program_needs *needs, rg_op op, uint32_t n)
{
    uint32_t texture = n % RG_MAX_BINDINGS;
    if (!takes_sampler(op, rg_lookup_type(n)) || rg_lookup_channel(n) > (op == RG_OP_GATHER ? 3 : 0))
        return false;
    if (rg_op_reads_texel(op) || op == RG_OP_TEXTURE_LAYERS)
        needs->sampler_types[texture] |= (uint8_t)(1 << rg_lookup_type(n));
    needs->used_textures |= 1u << texture;
    if (op == RG_OP_LOOKUP || op == RG_OP_LOOKUP_LEVEL)
        needs->offset_textures |= 1u << texture;
    return need(&needs->textures, texture, 1, RG_MAX_BINDINGS);
}

static bool immediate_fits(checker *check, const rg_instruction *instruction)
{
    rg_program_needs *needs = check->needs;
    uint32_t n = instruction->immediate;
    uint32_t variables = check->program->variable_count;
    if (rg_op_uses_texture(instruction->op))
        return need_texture(needs, instruction->op, n);
    switch (instruction->op) {
    case RG_OP_CONSTANT: return true;
    case RG_OP_UNIFORM: return need(&needs->uniform_words, n, 1, RG_MAX_UNIFORM_WORDS);
    case RG_OP_UNIFORM_AT: return n == 0 && need(&needs->uniform_words, 0, 1, RG_MAX_UNIFORM_WORDS);
    case RG_OP_READ:
    case RG_OP_READ_MIXED: return need(&needs->buffers, n, 1, RG_MAX_BINDINGS);
    case RG_OP_ATTRIBUTE: return n / 4 < check->program->input_count;
    case RG_OP_VARYING:
    case RG_OP_VARYING_AFFINE:
    case RG_OP_VARYING_FLAT: return n < RG_MAX_VARYINGS;
    case RG_OP_POINT_COORD: return n < 2;
    case RG_OP_PRIMITIVE: return need(&needs->primitive_words, n, 1, RG_MAX_PRIMITIVE_WORDS);
    case RG_OP_PLANE: return need(&needs->primitive_words, n, 6, RG_MAX_PRIMITIVE_WORDS);
    case RG_OP_TEXTURE_NOTE: needs->internal = true; return true;
    case RG_OP_TEXTURE_WORD: needs->internal = true; return n < RG_MAX_BINDINGS;
    case RG_OP_TEXTURE_FOUR: needs->internal = true; return n < 4 * RG_MAX_BINDINGS;
    case RG_OP_TARGET_COLOR:
        needs->reads_packed_color = true;
        needs->planes_read |= 1;
        return n == 0;
    case RG_OP_TARGET_PLANE: needs->planes_read |= UINT64_C(1) << n % 64; return n < RG_PLANE_COUNT;
    case RG_OP_BLEND_CONSTANT: needs->internal = true; return n < 4;
    case RG_OP_GET:
    case RG_OP_SET: return n < variables;
    case RG_OP_GET_AT:
    case RG_OP_SET_AT: return n < variables && instruction->length - 1 < variables - n;
    case RG_OP_BREAK: return n >= 1 && n <= check->depth;
    case RG_OP_OUTPUT: return check_output(check, n);
    default: return rg_op_takes_immediate(instruction->op, n);
    }
}

/* Returns what is wrong with instruction `at`, or NULL. */
static const char *find_fault(checker *check, uint32_t at)
{
    const rg_instruction *instruction = &check->program->instructions[at];
    if (!suits_stage(instruction->op, check->program->stage))
        return "is not available in this stage";
    for (uint32_t i = 0; i < RG_MAX_OPERANDS; i++) {
        rg_value operand = instruction->operands[i];
        if (i >= rg_op_describe(instruction->op)->operand_count) {
            if (operand)
                return "has too many operands";
        } else if (!is_visible(check, operand, at)) {
            return "uses a value that is missing or not visible here";
        }
    }
    if (!memchr(instruction->label, 0, sizeof instruction->label))
        return "has a label with no end";
    if ((uint32_t)instruction->type > RG_TYPE_COLOR)
        return "has a type that does not exist";
    if (!immediate_fits(check, instruction))
        return "has an immediate that is out of range or out of place";
    if (instruction->op == RG_OP_END && check->depth == 0)
        return "closes nothing";
    return NULL;
}

static bool check_instructions(checker *check, rg_error *error)
{
    for (uint32_t at = 0; at < check->program->instruction_count; at++) {
        rg_op op = check->program->instructions[at].op;
        if ((uint32_t)op >= RG_OP_COUNT)
            return rg_fail(error, RG_ERROR_INPUT, "instruction %u has the unknown operation %u", at, op);
        const char *fault = find_fault(check, at);
        if (fault)
            return rg_fail(error, RG_ERROR_INPUT, "instruction %u (%s) %s", at, rg_op_describe(op)->name,
                           fault);
        check->depth_of[at] = (uint16_t)check->depth;
        if (op == RG_OP_END)
            check->depth--;
        if (!rg_op_opens_construct(op))
            continue;
        if (check->depth == RG_MAX_NESTING)
            return rg_fail(error, RG_ERROR_LIMIT, "the program nests deeper than the limit of %d",
                           RG_MAX_NESTING);
        check->open[++check->depth] = at + 1;
    }
    return check->depth == 0 || rg_fail(error, RG_ERROR_INPUT, "the program leaves a construct open");
}

bool rg_program_check(const rg_program_desc *program, rg_program_needs *needs, rg_error *error)
{
    if ((uint32_t)program->stage > RG_STAGE_FRAGMENT)
        return rg_fail(error, RG_ERROR_INPUT, "unknown program stage %u", program->stage);
    if (!rg_within_limit(program->instruction_count, RG_MAX_INSTRUCTIONS, "instructions in a program",
                         error) ||
        !rg_within_limit(program->variable_count, RG_MAX_VARIABLES, "variables in a program", error) ||
        !rg_within_limit(program->input_count, RG_MAX_ATTRIBUTES, "inputs of a program", error))
        return false;
    if ((program->instruction_count && !program->instructions) || (program->input_count && !program->inputs))
        return rg_fail(error, RG_ERROR_INPUT, "the program counts instructions or inputs that it lacks");
    for (uint32_t i = 0; i < program->input_count; i++)
        if (!memchr(program->inputs[i].text, 0, RG_NAME_SIZE))
            return rg_fail(error, RG_ERROR_INPUT, "the name of input %u has no end", i);

    *needs = (rg_program_needs){0};
    checker check = {.program = program, .needs = needs};
    check.depth_of = calloc(program->instruction_count + 1, sizeof *check.depth_of);
    if (!check.depth_of)
        return rg_fail_memory(error);
    bool ok = check_instructions(&check, error);
    free(check.depth_of);
    return ok;
}
