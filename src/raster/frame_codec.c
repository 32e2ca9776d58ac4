#include "raster/frame_codec.h"

#include "raster/array.h"
#include "raster/file_labels.h"
#include "raster/texture_shape.h"

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

/* These are copied as words. */
_Static_assert(sizeof(rg_op) == 4 && sizeof(rg_origin) == 12, "a frame file's layout has changed");

struct rg_codec_array {
    struct rg_codec_array *next;
    alignas(max_align_t) uint8_t bytes[];
};

/* The next `size` bytes of the file, padded with zeros to whole words; NULL after a failure. */
static void *advance(rg_codec *codec, uint64_t size)
{
    uint64_t count = size / 4 + (size % 4 != 0);
    if (codec->error.code != RG_OK)
        return NULL;
    if (codec->reading && count > codec->length - codec->position) {
        rg_fail(&codec->error, RG_ERROR_INPUT, "it is cut short");
        return NULL;
    }
    if (!codec->reading) {
        if (!rg_array_reserve(&codec->words, &codec->length, codec->position + count + 1, 4)) {
            rg_fail_memory(&codec->error);
            return NULL;
        }
        codec->words[codec->position + size / 4] = 0;
    }
    codec->position += count;
    return codec->words + codec->position - count;
}

static void value(rg_codec *codec, void *field, size_t size)
{
    void *stored = advance(codec, size);
    if (stored)
        memcpy(codec->reading ? field : stored, codec->reading ? stored : field, size);
    else if (codec->reading)
        memset(field, 0, size);
}

/* Returns the array: the caller's when writing, the file's when reading. */
static const void *array(rg_codec *codec, const void *elements, uint64_t count, uint64_t element_size)
{
    uint64_t size;
    if (__builtin_mul_overflow(count, element_size, &size))
        size = UINT64_MAX;
    void *stored = advance(codec, size);
    if (codec->reading)
        return stored;
    if (stored && size)
        memcpy(stored, elements, size);
    return elements;
}

/* Zeroed room for an array of records that are read one by one. A failure sets `*count` to 0. */
static void *scratch(rg_codec *codec, uint32_t *count, size_t element_size)
{
    struct rg_codec_array *room = NULL;
    if (*count > codec->length - codec->position)
        advance(codec, UINT64_MAX);
    else if (!(room = calloc(1, sizeof *room + *count * element_size)))
        rg_fail_memory(&codec->error);
    if (!room) {
        *count = 0;
        return NULL;
    }
    room->next = codec->arrays;
    codec->arrays = room;
    return room->bytes;
}

void rg_codec_free_arrays(rg_codec *codec)
{
    for (struct rg_codec_array *next; codec->arrays; codec->arrays = next) {
        next = codec->arrays->next;
        free(codec->arrays);
    }
}

void rg_codec_word(rg_codec *codec, uint32_t *word)
{
    value(codec, word, sizeof *word);
}

void rg_codec_flag(rg_codec *codec, bool *flag)
{
    uint32_t word = *flag;
    rg_codec_word(codec, &word);
    if (codec->reading)
        *flag = word != 0;
}

void rg_codec_size(rg_codec *codec, rg_size *size)
{
    rg_codec_word(codec, &size->width);
    rg_codec_word(codec, &size->height);
}

void rg_codec_text(rg_codec *codec, const char **text)
{
    uint32_t length = codec->reading ? 0 : (uint32_t)strlen(*text);
    rg_codec_word(codec, &length);
    *text = array(codec, *text, length + (uint64_t)1, 1);
    if (*text && memchr(*text, 0, length + (size_t)1) == *text + length)
        return;
    if (*text)
        rg_fail(&codec->error, RG_ERROR_INPUT, "a text does not have its stated length");
    *text = "";
}

static void short_text(rg_codec *codec, char *field, size_t size)
{
    const char *text = field;
    rg_codec_text(codec, &text);
    if (codec->reading && rg_within_limit(strlen(text), size - 1, "bytes in a name", &codec->error))
        memcpy(field, text, strlen(text) + 1);
}

/* `values` is only read when writing. */
static void field_values(rg_codec *codec, const rg_field *field, uint8_t *values, uint32_t count)
{
    size_t size = rg_field_value_size(field);
    for (uint32_t i = 0; i < count; i++) {
        if (field->type == RG_FIELD_GROUP)
            rg_codec_fields(codec, field->group, values + i * size);
        else if (field->type == RG_FIELD_FLAG)
            rg_codec_flag(codec, (bool *)(values + i * size));
        else
            value(codec, values + i * size, size);
    }
}

static void field_list(rg_codec *codec, const rg_field *field, uint8_t *record)
{
    uint32_t *count = (uint32_t *)(record + field->counter - 1);
    rg_codec_word(codec, count);
    rg_field_values values = rg_field_values_of(field, record);
    if (field->type != RG_FIELD_GROUP && values.size == 4) {
        values.first = array(codec, values.first, *count, values.size);
    } else {
        if (codec->reading)
            values.first = scratch(codec, count, values.size);
        field_values(codec, field, (uint8_t *)values.first, *count);
    }
    if (codec->reading)
        memcpy(record + field->offset, &values.first, sizeof values.first);
}

static void one_field(rg_codec *codec, const rg_field *field, uint8_t *record)
{
    if (field->guard)
        rg_codec_flag(codec, (bool *)(record + field->guard - 1));
    if (field->counter)
        field_list(codec, field, record);
    else
        field_values(codec, field, record + field->offset, rg_field_values_of(field, record).count);
}

static void write_optional_fields(rg_codec *codec, const rg_field_table *table, void *record)
{
    uint32_t count = 0;
    for (size_t i = 0; i < table->count; i++)
        count += table->fields[i].optional && rg_field_is_stored(&table->fields[i], record);
    rg_codec_word(codec, &count);
    for (size_t i = 0; i < table->count; i++) {
        const rg_field *field = &table->fields[i];
        if (field->optional && rg_field_is_stored(field, record)) {
            rg_codec_text(codec, &(const char *){field->name});
            one_field(codec, field, record);
        }
    }
}

static void read_optional_fields(rg_codec *codec, const rg_field_table *table, void *record)
{
    uint32_t count = 0;
    rg_codec_word(codec, &count);
    for (; count && codec->error.code == RG_OK; count--) {
        const char *name = "";
        rg_codec_text(codec, &name);
        size_t i = 0;
        while (i < table->count && !(table->fields[i].optional && strcmp(table->fields[i].name, name) == 0))
            i++;
        if (i < table->count)
            one_field(codec, &table->fields[i], record);
        else if (codec->error.code == RG_OK)
            rg_fail(&codec->error, RG_ERROR_INPUT, "it has a field '%.64s' that this build does not know",
                    name);
    }
}

void rg_codec_fields(rg_codec *codec, const rg_field_table *table, void *record)
{
    if (codec->version > 1)
        (codec->reading ? read_optional_fields : write_optional_fields)(codec, table, record);
    for (size_t i = 0; i < table->count; i++)
        if (!table->fields[i].optional)
            one_field(codec, &table->fields[i], record);
}

void rg_codec_counter(rg_codec *codec, rg_counter *counter)
{
    short_text(codec, counter->name.text, RG_NAME_SIZE);
    value(codec, &counter->value, sizeof counter->value);
}

void rg_codec_texture(rg_codec *codec, rg_texture_desc *texture)
{
    rg_codec_fields(codec, &rg_texture_fields, texture);
    texture->texels = array(codec, texture->texels, rg_texture_bytes(texture), 1);
}

static void attributes(rg_codec *codec, rg_mesh_desc *mesh)
{
    rg_codec_word(codec, &mesh->attribute_count);
    rg_attribute *read = codec->reading ? scratch(codec, &mesh->attribute_count, sizeof *read) : NULL;
    if (codec->reading)
        mesh->attributes = read;
    for (uint32_t i = 0; i < mesh->attribute_count; i++) {
        rg_attribute attribute = mesh->attributes[i];
        short_text(codec, attribute.name.text, RG_NAME_SIZE);
        rg_codec_word(codec, &attribute.components);
        attribute.values =
            array(codec, attribute.values, (uint64_t)mesh->vertex_count * attribute.components, 4);
        if (read)
            read[i] = attribute;
    }
}

void rg_codec_mesh(rg_codec *codec, rg_mesh_desc *mesh)
{
    rg_codec_fields(codec, &rg_mesh_fields, mesh);
    attributes(codec, mesh);

    bool indexed = mesh->indices != NULL;
    rg_codec_flag(codec, &indexed);
    if (indexed) {
        rg_codec_word(codec, &mesh->index_count);
        mesh->indices = array(codec, mesh->indices, mesh->index_count, 4);
    }
    uint64_t primitives = rg_mesh_primitive_count(mesh);
    rg_codec_word(codec, &mesh->words_per_primitive);
    mesh->primitive_words = array(codec, mesh->primitive_words, primitives * mesh->words_per_primitive, 4);

    bool has_origins = mesh->primitive_origins != NULL;
    rg_codec_flag(codec, &has_origins);
    if (has_origins)
        mesh->primitive_origins = array(codec, mesh->primitive_origins, primitives, sizeof(rg_origin));
}

/* Returns those that it read, or NULL. */
static rg_instruction *instructions(rg_codec *codec, rg_program_desc *program)
{
    rg_codec_word(codec, &program->instruction_count);
    rg_instruction *read = codec->reading ? scratch(codec, &program->instruction_count, sizeof *read) : NULL;
    if (codec->reading)
        program->instructions = read;
    for (uint32_t i = 0; i < program->instruction_count; i++) {
        rg_instruction instruction = program->instructions[i];
        if (!codec->reading)
            rg_move_type_into_label(&instruction, program);
        value(codec, &instruction.op, sizeof instruction.op);
        value(codec, instruction.operands, sizeof instruction.operands);
        rg_codec_word(codec, &instruction.immediate);
        rg_codec_word(codec, &instruction.length);
        rg_codec_word(codec, &instruction.line);
        short_text(codec, instruction.label, RG_LABEL_SIZE);
        if (read)
            read[i] = instruction;
    }
    return read;
}

static void inputs(rg_codec *codec, rg_program_desc *program)
{
    rg_codec_word(codec, &program->input_count);
    rg_name *read = codec->reading ? scratch(codec, &program->input_count, sizeof *read) : NULL;
    if (codec->reading)
        program->inputs = read;
    for (uint32_t i = 0; i < program->input_count; i++) {
        rg_name name = program->inputs[i];
        short_text(codec, name.text, RG_NAME_SIZE);
        if (read)
            read[i] = name;
    }
}

void rg_codec_program(rg_codec *codec, rg_program_desc *program)
{
    rg_codec_fields(codec, &rg_program_fields, program);
    rg_instruction *read = instructions(codec, program);
    inputs(codec, program);
    rg_codec_text(codec, &program->name);
    rg_codec_text(codec, &program->source);
    rg_codec_text(codec, &program->interface);
    for (uint32_t i = 0; read && i < program->instruction_count; i++)
        rg_move_type_out_of_label(&read[i], program);
}

void rg_codec_command(rg_codec *codec, rg_command *command)
{
    value(codec, &command->kind, sizeof command->kind);
    rg_codec_word(codec, &command->target.id);
    value(codec, &command->origin, sizeof command->origin);
    const rg_field_table *table = rg_command_fields(command->kind);
    if (table)
        rg_codec_fields(codec, table, (void *)rg_command_record(command));
}
