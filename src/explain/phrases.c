/* Values as a person would write them. */
#include "console/sources.h"
#include "explain/writer.h"
#include "raster/program_check.h"
#include "raster/topology.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

rg_phrase rg_phrase_of(const char *format, ...)
{
    rg_phrase phrase;
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(phrase.text, sizeof phrase.text, format, arguments);
    va_end(arguments);
    return phrase;
}

rg_phrase rg_color_phrase(uint32_t color)
{
    return rg_phrase_of("(%u, %u, %u, %u)", color & 255, color >> 8 & 255, color >> 16 & 255, color >> 24);
}

/* The fewest digits that give the float back, so that different floats never read the same. */
rg_phrase rg_float_phrase(uint32_t bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    int digits = 6;
    while (digits < 9 && strtof(rg_phrase_of("%.*g", digits, (double)value).text, NULL) != value)
        digits++;
    return rg_phrase_of("%.*g", digits, (double)value);
}

rg_phrase rg_floats_phrase(const uint32_t channels[4])
{
    return rg_phrase_of("(%s, %s, %s, %s)", rg_float_phrase(channels[0]).text,
                        rg_float_phrase(channels[1]).text, rg_float_phrase(channels[2]).text,
                        rg_float_phrase(channels[3]).text);
}

rg_phrase rg_texel_value_phrase(const rg_trace_step *step, const rg_trace_texel *texel)
{
    return step->has_channels ? rg_floats_phrase(texel->channels) : rg_color_phrase(texel->color);
}

static rg_phrase layer_phrase(rg_texture_kind kind, uint32_t layer)
{
    switch (kind) {
    case RG_TEXTURE_ARRAY: return rg_phrase_of(" of layer %u", layer);
    case RG_TEXTURE_3D: return rg_phrase_of(",%u", layer);
    case RG_TEXTURE_CUBE:
        return rg_phrase_of(" of face %c%c", layer % 2 ? '-' : '+', (char)('x' + layer / 2));
    default: return (rg_phrase){""};
    }
}

rg_phrase rg_texel_phrase(const rg_frame *frame, const rg_trace_event *event, const rg_trace_step *step,
                          const rg_trace_texel *texel)
{
    const rg_draw_desc *draw = &frame->commands[event->command].draw;
    rg_texture_kind kind = step->immediate < draw->texture_count
                               ? frame->textures[draw->textures[step->immediate].texture.id - 1].kind
                               : RG_TEXTURE_2D;
    return rg_phrase_of("%stexel %u,%u%s%s",
                        texel->is_cube_corner ? "the mean of three at the corner by " : "", texel->x,
                        texel->y, layer_phrase(kind, texel->layer).text,
                        texel->level ? rg_phrase_of(" of level %u", texel->level).text : "");
}

static rg_phrase integer_phrase(uint32_t bits)
{
    bool small = bits + (1U << 24) < 1U << 25;
    return small ? rg_phrase_of("%d", (int32_t)bits) : rg_phrase_of("0x%08x", bits);
}

/* Bits that make a float of everyday size are shown as one too. */
static rg_phrase untyped_phrase(uint32_t bits)
{
    uint32_t exponent = bits >> 23 & 255;
    if (exponent < 127 - 30 || exponent > 127 + 30)
        return integer_phrase(bits);
    return rg_phrase_of("%s [0x%08x]", rg_float_phrase(bits).text, bits);
}

rg_phrase rg_pixel_phrase(rg_pixel pixel)
{
    if (pixel.target.id)
        return rg_phrase_of("pixel %u,%u of target %u", pixel.x, pixel.y, pixel.target.id);
    return rg_phrase_of("pixel %u,%u", pixel.x, pixel.y);
}

const char *rg_rdp_primitive_name(const rg_frame *frame, const rg_trace_event *event)
{
    const rg_command *command = &frame->commands[event->command];
    if (command->kind != RG_COMMAND_DRAW)
        return NULL;
    const char *name = rg_program_of(frame, event)->name;
    return strncmp(name, RG_CONSOLE_RDP, strlen(RG_CONSOLE_RDP)) == 0 ? name + strlen(RG_CONSOLE_RDP) : NULL;
}

rg_phrase rg_primitive_phrase(const rg_frame *frame, const rg_trace_event *event)
{
    const rg_command *command = &frame->commands[event->command];
    if (command->kind != RG_COMMAND_DRAW)
        return (rg_phrase){"clear"};
    if (rg_rdp_primitive_name(frame, event))
        return rg_phrase_of("%s", rg_rdp_primitive_name(frame, event));
    const rg_mesh_desc *mesh = &frame->meshes[command->draw.mesh.id - 1];
    const char *name = rg_primitive_name(rg_shape_of(mesh->topology).kind);
    uint32_t each = rg_mesh_primitive_count(mesh);
    if (command->draw.has_instances && each)
        return rg_phrase_of("%s %u of instance %u", name, event->primitive % each, event->primitive / each);
    return rg_phrase_of("%s %u", name, event->primitive);
}

const char *rg_outcome_phrase(rg_outcome outcome)
{
    switch (outcome) {
    case RG_OUTCOME_SCISSOR: return "rejected by the scissor test";
    case RG_OUTCOME_VIEWPORT: return "outside the viewport";
    case RG_OUTCOME_DEPTH: return "rejected by the depth test";
    case RG_OUTCOME_STENCIL: return "rejected by the stencil test";
    case RG_OUTCOME_ALPHA: return "rejected by the alpha test";
    case RG_OUTCOME_DISCARD: return "rejected by a discard";
    default: return "written";
    }
}

static bool passes_any_type(rg_op op)
{
    switch (op) {
    case RG_OP_CONSTANT:
    case RG_OP_UNIFORM:
    case RG_OP_UNIFORM_AT:
    case RG_OP_VARYING_FLAT:
    case RG_OP_SELECT:
    case RG_OP_GET:
    case RG_OP_GET_AT: return true;
    default: return false;
    }
}

const rg_program_desc *rg_program_of(const rg_frame *frame, const rg_trace_event *event)
{
    static const rg_program_desc built_in = {.name = "", .source = "", .interface = ""};
    uint32_t id = frame->commands[event->command].draw.fragment_program.id;
    return id ? &frame->programs[id - 1] : &built_in;
}

/* A clear and the interpolated z are floats. A program may output an integer instead, as the PS2's do. */
static bool has_integer_depth(const rg_frame *frame, const rg_trace_event *event)
{
    if (!event || frame->commands[event->command].kind != RG_COMMAND_DRAW)
        return false;
    const rg_program_desc *program = rg_program_of(frame, event);
    for (uint32_t i = 0; i < program->instruction_count; i++) {
        const rg_instruction *output = &program->instructions[i];
        if (output->op != RG_OP_OUTPUT || output->immediate != RG_OUTPUT_DEPTH)
            continue;
        const rg_instruction *depth = &program->instructions[output->operands[0] - 1];
        if (rg_op_describe(depth->op)->float_result)
            return false;
        return depth->type == RG_TYPE_UNKNOWN ? !passes_any_type(depth->op) : depth->type != RG_TYPE_FLOAT;
    }
    return false;
}

rg_phrase rg_depth_phrase(const rg_frame *frame, const rg_trace_event *event, uint32_t depth)
{
    return has_integer_depth(frame, event) ? rg_phrase_of("%u", depth) : rg_float_phrase(depth);
}

rg_phrase rg_label_phrase(const rg_trace_step *step)
{
    switch (step->label[0] ? step->type : RG_TYPE_UNKNOWN) {
    case RG_TYPE_INT: return rg_phrase_of("int %s", step->label);
    case RG_TYPE_UINT: return rg_phrase_of("uint %s", step->label);
    case RG_TYPE_BOOL: return rg_phrase_of("bool %s", step->label);
    default: return rg_phrase_of("%s", step->label);
    }
}

rg_phrase rg_result_phrase(const rg_trace_step *step)
{
    if (step->has_channels)
        return rg_floats_phrase(step->channels);
    if (rg_op_describe(step->op)->float_result)
        return rg_float_phrase(step->result);
    switch (rg_op_gives_color(step->op) ? RG_TYPE_COLOR : step->type) {
    case RG_TYPE_FLOAT: return rg_float_phrase(step->result);
    case RG_TYPE_INT: return rg_phrase_of("%d", (int32_t)step->result);
    case RG_TYPE_UINT: return rg_phrase_of("%u", step->result);
    case RG_TYPE_BOOL: return rg_phrase_of("%s", step->result ? "true" : "false");
    case RG_TYPE_COLOR: return rg_color_phrase(step->result);
    default: return passes_any_type(step->op) ? untyped_phrase(step->result) : integer_phrase(step->result);
    }
}

rg_phrase rg_operation_phrase(const rg_trace_step *step)
{
    const rg_op_info *info = rg_op_describe(step->op);
    rg_phrase operands = {""};
    for (uint32_t i = 0; i < info->operand_count; i++) {
        rg_phrase value = (info->float_operands ? rg_float_phrase : untyped_phrase)(step->operands[i]);
        operands = rg_phrase_of("%s%s%s", operands.text, i ? ", " : "", value.text);
    }
    bool numbered = step->immediate && step->op != RG_OP_CONSTANT;
    return rg_phrase_of("%s%s(%s)", info->name, numbered ? rg_phrase_of("#%u", step->immediate).text : "",
                        operands.text);
}

const rg_command *rg_snapshot_read(const rg_frame *frame, const rg_trace_event *event,
                                   const rg_trace_step *step)
{
    const rg_draw_desc *draw = &frame->commands[event->command].draw;
    if (!rg_op_reads_texel(step->op) || step->immediate >= draw->texture_count)
        return NULL;
    rg_texture texture = draw->textures[step->immediate].texture;
    if (frame->textures[texture.id - 1].texels)
        return NULL;
    for (uint32_t i = event->command; i-- > 0;)
        if (frame->commands[i].kind == RG_COMMAND_SNAPSHOT && frame->commands[i].snapshot.id == texture.id)
            return &frame->commands[i];
    return NULL;
}
