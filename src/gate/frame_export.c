#include "gate/frame_export.h"

#include "os/file.h"
#include "os/json.h"
#include "raster/bits.h"
#include "raster/fields.h"
#include "raster/names.h"
#include "raster/texture_shape.h"

#include <stdlib.h>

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

static json_t *fields_json(const rg_field_table *table, const void *record);

static json_t *value_json(const rg_field *field, const void *value)
{
    if (field->type == RG_FIELD_GROUP)
        return fields_json(field->group, value);
    uint32_t word = rg_field_word(field, value);
    switch (field->type) {
    case RG_FIELD_FLAG: return json_boolean(word);
    case RG_FIELD_BITS_OFF: return json_integer(word ^ 255);
    case RG_FIELD_INT: return json_integer((int32_t)word);
    case RG_FIELD_FLOAT: return json_real(rg_float_of(word));
    case RG_FIELD_ENUM: return json_string(field->names[word]);
    case RG_FIELD_ID: return index_of(word);
    case RG_FIELD_COLOR: return color_bytes(word);
    case RG_FIELD_KEPT: return color_bytes(~word);
    default: return json_integer(word);
    }
}

static json_t *field_json(const rg_field *field, const void *record)
{
    rg_field_values values = rg_field_values_of(field, record);
    if (!field->counter && !values.count)
        return json_null();
    if (!field->counter && !field->length)
        return value_json(field, values.first);
    json_t *list = json_array();
    for (uint32_t i = 0; i < values.count; i++)
        json_array_append_new(list, value_json(field, values.first + i * values.size));
    return list;
}

static json_t *fields_json(const rg_field_table *table, const void *record)
{
    json_t *object = json_object();
    for (size_t i = 0; i < table->count; i++) {
        const rg_field *field = &table->fields[i];
        if (!field->not_in_json && rg_field_is_stored(field, record))
            json_object_set_new(object, field->name, field_json(field, record));
    }
    return object;
}

/* A record's fields, followed by those of `more`. */
static json_t *record_json(const rg_field_table *table, const void *record, json_t *more)
{
    json_t *object = fields_json(table, record);
    json_object_update_new(object, more);
    return object;
}

static json_t *target_json(const rg_frame *frame, uint32_t i)
{
    return fields_json(&rg_target_fields, &frame->target_descs[i]);
}

static json_t *texture_json(const rg_frame *frame, uint32_t i)
{
    const rg_texture_desc *texture = &frame->textures[i];
    json_t *texels = texture->texels ? hexadecimal(texture->texels, rg_texture_bytes(texture)) : json_null();
    return record_json(&rg_texture_fields, texture, json_pack("{so}", "texels", texels));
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
    json_t *arrays = json_pack("{so so si so}", "attributes", attributes, "indices",
                               mesh->indices ? words(mesh->indices, mesh->index_count) : json_null(),
                               "words_per_primitive", (int)mesh->words_per_primitive, "primitive_words",
                               words(mesh->primitive_words, word_count));
    return record_json(&rg_mesh_fields, mesh, arrays);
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
    json_t *rest = json_pack("{so so so so so}", "name", rg_json_text(program->name), "source",
                             rg_json_text(program->source), "interface", rg_json_text(program->interface),
                             "inputs", inputs, "instructions", instructions);
    return record_json(&rg_program_fields, program, rest);
}

static json_t *command_json(const rg_frame *frame, uint32_t i)
{
    const rg_command *command = &frame->commands[i];
    json_t *object = json_pack("{ss si so sI}", "kind", rg_command_kind_names[command->kind], "target",
                               (int)command->target.id, "file",
                               rg_json_text(rg_frame_file_name(frame, command->origin.file)), "line",
                               (json_int_t)command->origin.line);
    json_object_update_new(object, fields_json(rg_command_fields(command->kind), rg_command_record(command)));
    if (command->kind == RG_COMMAND_DRAW)
        json_object_set_new(
            object, "depth_write",
            json_boolean(command->draw.depth_test != RG_COMPARE_OFF && !command->draw.keep_depth));
    if (command->kind == RG_COMMAND_SNAPSHOT)
        json_object_set_new(object, "texture", index_of(command->snapshot.id));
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
        "{\"format\": \"rastergate-frame\", \"version\": %u, \"size\": [%u, %u], \"pixel_aspect\": [%u, %u], "
        "\"opaque\": %s",
        rg_frame_version(frame), frame->targets[0].width, frame->targets[0].height, frame->pixel_aspect.width,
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
