#include "gate/frame_export.h"

#include "os/file.h"
#include "os/json.h"
#include "raster/names.h"

#include <stdlib.h>

enum { JSON_VERSION = 1 };

bool rg_save_frame(const rg_frame *frame, const char *path, rg_error *error)
{
    uint8_t *bytes = NULL;
    size_t size;
    bool ok = rg_frame_encode(frame, &bytes, &size, error) && rg_write_file(path, bytes, size, error);
    free(bytes);
    return ok;
}

static json_t *words(const uint32_t *values, size_t count)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, json_integer(values[i]));
    return list;
}

static json_t *floats(const float *values, size_t count)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, json_real(values[i]));
    return list;
}

static json_t *size_json(uint32_t width, uint32_t height)
{
    return words((uint32_t[]){width, height}, 2);
}

static json_t *color_bytes(uint32_t packed)
{
    return words((uint32_t[]){packed & 255, packed >> 8 & 255, packed >> 16 & 255, packed >> 24}, 4);
}

/* Ids count from 1, and JSON's arrays from 0. */
static json_t *index_of(uint32_t id)
{
    return id ? json_integer(id - 1) : json_null();
}

static json_t *hexadecimal(const uint8_t *bytes, size_t size)
{
    char *text = rg_need(malloc(2 * size));
    for (size_t i = 0; i < size; i++) {
        text[2 * i] = "0123456789abcdef"[bytes[i] >> 4];
        text[2 * i + 1] = "0123456789abcdef"[bytes[i] & 15];
    }
    json_t *string = json_stringn_nocheck(text, 2 * size);
    free(text);
    return string;
}

static json_t *target_json(const rg_frame *frame, uint32_t i)
{
    return json_pack("{so}", "size", size_json(frame->targets[i].width, frame->targets[i].height));
}

static json_t *texture_json(const rg_frame *frame, uint32_t i)
{
    const rg_texture_desc *texture = &frame->textures[i];
    size_t size = (size_t)texture->width * texture->height * 4;
    return json_pack("{so so}", "size", size_json(texture->width, texture->height), "texels",
                     texture->texels ? hexadecimal(texture->texels, size) : json_null());
}

static json_t *buffer_json(const rg_frame *frame, uint32_t i)
{
    return words(frame->buffers[i].words, frame->buffers[i].word_count);
}

static json_t *mesh_json(const rg_frame *frame, uint32_t i)
{
    const rg_mesh_desc *mesh = &frame->meshes[i];
    json_t *attributes = json_object();
    for (const rg_attribute *each = mesh->attributes; each < mesh->attributes + mesh->attribute_count;
         each++) {
        json_t *name = rg_json_text(each->name.text);
        json_object_set_new(attributes, json_string_value(name),
                            json_pack("{si so}", "components", (int)each->components, "values",
                                      floats(each->values, (size_t)each->components * mesh->vertex_count)));
        json_decref(name);
    }
    size_t word_count = (size_t)mesh->words_per_primitive * rg_mesh_primitive_count(mesh);
    return json_pack("{ss si so so si so}", "topology", rg_topology_names[mesh->topology], "vertex_count",
                     (int)mesh->vertex_count, "attributes", attributes, "indices",
                     mesh->indices ? words(mesh->indices, mesh->index_count) : json_null(),
                     "words_per_primitive", (int)mesh->words_per_primitive, "primitive_words",
                     words(mesh->primitive_words, word_count));
}

static json_t *instruction_json(const rg_instruction *instruction)
{
    const rg_op_info *info = rg_op_describe(instruction->op);
    json_t *operands = json_array();
    for (int i = 0; i < info->operand_count; i++)
        json_array_append_new(operands, index_of(instruction->operands[i]));
    return json_pack("{ss so sI sI}", "op", info->name, "operands", operands, "immediate",
                     (json_int_t)instruction->immediate, "length", (json_int_t)instruction->length);
}

static json_t *program_json(const rg_frame *frame, uint32_t i)
{
    const rg_program_desc *program = &frame->programs[i];
    json_t *inputs = json_array(), *instructions = json_array();
    for (uint32_t k = 0; k < program->input_count; k++)
        json_array_append_new(inputs, rg_json_text(program->inputs[k].text));
    for (uint32_t k = 0; k < program->instruction_count; k++)
        json_array_append_new(instructions, instruction_json(&program->instructions[k]));
    return json_pack("{ss so so so so si so}", "stage", rg_stage_names[program->stage], "name",
                     rg_json_text(program->name), "source", rg_json_text(program->source), "interface",
                     rg_json_text(program->interface), "inputs", inputs, "variable_count",
                     (int)program->variable_count, "instructions", instructions);
}

static json_t *binding_json(const rg_texture_binding *binding)
{
    rg_sampler sampler = binding->sampler;
    return json_pack("{so ss ss ss ss ss}", "texture", index_of(binding->texture.id), "min_filter",
                     rg_filter_names[sampler.min_filter], "mag_filter", rg_filter_names[sampler.mag_filter],
                     "mipmap", rg_mipmap_names[sampler.mipmap], "wrap_u", rg_wrap_names[sampler.wrap_u],
                     "wrap_v", rg_wrap_names[sampler.wrap_v]);
}

static json_t *rule_json(rg_blend_rule rule)
{
    return json_pack("{ss ss ss}", "source", rg_factor_names[rule.source], "destination",
                     rg_factor_names[rule.destination], "equation", rg_equation_names[rule.equation]);
}

static json_t *shading_json(const rg_draw_desc *draw)
{
    json_t *textures = json_array(), *buffers = json_array();
    for (uint32_t i = 0; i < draw->texture_count; i++)
        json_array_append_new(textures, binding_json(&draw->textures[i]));
    for (uint32_t i = 0; i < draw->buffer_count; i++)
        json_array_append_new(buffers, index_of(draw->buffers[i].id));
    return json_pack("{so so so sb sb so so so so so}", "mesh", index_of(draw->mesh.id), "transform",
                     draw->has_transform ? floats(draw->transform, 16) : json_null(), "color",
                     draw->has_color ? floats(draw->color, 4) : json_null(), "flat_color", draw->flat_color,
                     "affine", draw->affine, "vertex_program", index_of(draw->vertex_program.id),
                     "fragment_program", index_of(draw->fragment_program.id), "uniforms",
                     words(draw->uniforms, draw->uniform_count), "textures", textures, "buffers", buffers);
}

static json_t *state_json(const rg_draw_desc *draw)
{
    rg_rect box = draw->scissor;
    return json_pack("{ss so ss si ss sb s{ss so so} so}", "cull", rg_cull_names[draw->cull], "scissor",
                     draw->has_scissor ? json_pack("[iiii]", box.x, box.y, box.width, box.height)
                                       : json_null(),
                     "alpha_test", rg_compare_names[draw->alpha_test], "alpha_reference",
                     draw->alpha_reference, "depth_test", rg_compare_names[draw->depth_test], "depth_write",
                     draw->depth_test != RG_COMPARE_OFF && !draw->keep_depth, "blend", "mode",
                     rg_blend_mode_names[draw->blend.mode], "color", rule_json(draw->blend.color), "alpha",
                     rule_json(draw->blend.alpha), "color_mask", color_bytes(~draw->keep_color));
}

static json_t *command_json(const rg_frame *frame, uint32_t i)
{
    const rg_command *command = &frame->commands[i];
    json_t *object = json_pack("{ss si so sI}", "kind", rg_command_kind_names[command->kind], "target",
                               (int)command->target.id, "file",
                               rg_json_text(rg_frame_file_name(frame, command->origin.file)), "line",
                               (json_int_t)command->origin.line);
    if (command->kind == RG_COMMAND_CLEAR) {
        const rg_clear_desc *clear = &command->clear;
        json_object_set_new(object, "color", clear->has_color ? color_bytes(clear->color) : json_null());
        json_object_set_new(object, "depth_bits",
                            clear->has_depth ? json_integer(clear->depth) : json_null());
    } else if (command->kind == RG_COMMAND_DRAW) {
        json_object_update_new(object, shading_json(&command->draw));
        json_object_update_new(object, state_json(&command->draw));
    } else {
        json_object_set_new(object, "texture", index_of(command->snapshot.id));
    }
    return object;
}

/* One item at a time, so that a million draws never exist as JSON at once. */
static void write_list(FILE *stream, const char *key, const rg_frame *frame, uint32_t count,
                       json_t *(*item_json)(const rg_frame *, uint32_t))
{
    enum { FLOAT_DIGITS = 9 }; /* enough to give every float back exactly */
    fprintf(stream, ",\n\"%s\": [", key);
    for (uint32_t i = 0; i < count; i++) {
        json_t *item = item_json(frame, i);
        fputs(i ? ",\n" : "\n", stream);
        json_dumpf(item, stream, JSON_COMPACT | JSON_REAL_PRECISION(FLOAT_DIGITS));
        json_decref(item);
    }
    fputc(']', stream);
}

bool rg_save_frame_json(const rg_frame *frame, const char *path, rg_error *error)
{
    rg_output output;
    if (!rg_output_open(&output, path, error))
        return false;
    fprintf(
        output.stream,
        "{\"format\": \"rastergate-frame\", \"version\": %d, \"size\": [%u, %u], \"pixel_aspect\": [%u, %u], "
        "\"opaque\": %s",
        JSON_VERSION, frame->targets[0].width, frame->targets[0].height, frame->pixel_aspect.width,
        frame->pixel_aspect.height, frame->opaque ? "true" : "false");
    write_list(output.stream, "targets", frame, frame->target_count, target_json);
    write_list(output.stream, "textures", frame, frame->texture_count, texture_json);
    write_list(output.stream, "buffers", frame, frame->buffer_count, buffer_json);
    write_list(output.stream, "meshes", frame, frame->mesh_count, mesh_json);
    write_list(output.stream, "programs", frame, frame->program_count, program_json);
    write_list(output.stream, "commands", frame, frame->command_count, command_json);
    fputs("}\n", output.stream);
    return rg_output_commit(&output, error);
}
