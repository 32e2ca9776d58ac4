/* What follows from the field tables, files and JSON aside. */
#include "raster/fields.h"

#include "raster/bits.h"
#include "raster/frame_storage.h"

#include <stdio.h>

_Static_assert(sizeof(rg_compare) == 4, "the tables take enumerations for words");

size_t rg_field_value_size(const rg_field *field)
{
    if (field->type == RG_FIELD_GROUP)
        return field->group->size;
    return field->type == RG_FIELD_FLAG || field->type == RG_FIELD_BYTE || field->type == RG_FIELD_BITS_OFF
               ? 1
               : 4;
}

rg_field_values rg_field_values_of(const rg_field *field, const void *record)
{
    const uint8_t *bytes = record;
    rg_field_values values = {bytes + field->offset, field->length ? field->length : 1,
                              rg_field_value_size(field)};
    if (field->counter) {
        memcpy(&values.first, bytes + field->offset, sizeof values.first);
        memcpy(&values.count, bytes + field->counter - 1, sizeof values.count);
    }
    if (field->guard && !bytes[field->guard - 1])
        values.count = 0;
    return values;
}

uint32_t rg_field_word(const rg_field *field, const void *value)
{
    if (rg_field_value_size(field) == 1)
        return *(const uint8_t *)value;
    uint32_t word;
    memcpy(&word, value, sizeof word);
    return word;
}

static bool is_default(const rg_field *field, const void *record)
{
    rg_field_values values = rg_field_values_of(field, record);
    if (field->guard || field->counter)
        return values.count == 0;
    for (uint32_t i = 0; i < values.count; i++) {
        const uint8_t *value = values.first + i * values.size;
        if (field->type != RG_FIELD_GROUP && rg_field_word(field, value))
            return false;
        for (size_t k = 0; field->type == RG_FIELD_GROUP && k < field->group->count; k++)
            if (!is_default(&field->group->fields[k], value))
                return false;
    }
    return true;
}

bool rg_field_is_stored(const rg_field *field, const void *record)
{
    return !field->optional || !is_default(field, record);
}

/* The groups around a field, innermost first, for messages. */
typedef struct field_path {
    const struct field_path *outer;
    const rg_field *field;
} field_path;

typedef struct {
    char text[2 * RG_NAME_SIZE];
} path_text;

static path_text spell(const field_path *path)
{
    path_text spelt = path->outer ? spell(path->outer) : (path_text){""};
    size_t length = strlen(spelt.text);
    snprintf(spelt.text + length, sizeof spelt.text - length, "%s%s", length ? "." : "", path->field->name);
    return spelt;
}

static bool is_named(const char *const *names, uint32_t value)
{
    for (uint32_t i = 0; names[i]; i++)
        if (i == value)
            return true;
    return false;
}

static bool check_record(const rg_field_table *table, const void *record, const field_path *outer,
                         rg_error *error);

static bool check_value(const field_path *path, const void *value, rg_error *error)
{
    const rg_field *field = path->field;
    if (field->type == RG_FIELD_GROUP)
        return check_record(field->group, value, path, error);
    uint32_t word = rg_field_word(field, value);
    if (field->type == RG_FIELD_FLOAT && !rg_is_finite(rg_float_of(word)))
        return rg_fail(error, RG_ERROR_INPUT, "the %s is not finite",
                       field->what ? field->what : spell(path).text);
    if (field->type == RG_FIELD_ENUM && !is_named(field->names, word))
        return rg_fail(error, RG_ERROR_INPUT, "unknown %s %u", spell(path).text, word);
    return !field->limit || field->counter || rg_within_limit(word, field->limit, field->what, error);
}

static bool check_record(const rg_field_table *table, const void *record, const field_path *outer,
                         rg_error *error)
{
    for (size_t i = 0; i < table->count; i++) {
        field_path path = {outer, &table->fields[i]};
        const rg_field *field = path.field;
        rg_field_values values = rg_field_values_of(field, record);
        if (field->counter && !rg_within_limit(values.count, field->limit, field->what, error))
            return false;
        if (values.count && !values.first)
            return rg_fail(error, RG_ERROR_INPUT, "the descriptor counts %s that it lacks",
                           spell(&path).text);
        if (field->counter && field->type == RG_FIELD_WORD)
            continue;
        for (uint32_t k = 0; k < values.count; k++)
            if (!check_value(&path, values.first + k * values.size, error))
                return false;
    }
    return true;
}

bool rg_fields_check(const rg_field_table *table, const void *record, rg_error *error)
{
    return check_record(table, record, NULL, error);
}

static size_t list_size(const rg_field *field, const void *record)
{
    if (!field->counter)
        return 0;
    rg_field_values values = rg_field_values_of(field, record);
    return values.count * values.size;
}

static size_t aligned(size_t size)
{
    return (size + sizeof(void *) - 1) / sizeof(void *) * sizeof(void *);
}

bool rg_fields_keep(rg_frame *frame, const rg_field_table *table, void *record, rg_error *error)
{
    size_t total = 0;
    for (size_t i = 0; i < table->count; i++)
        total += aligned(list_size(&table->fields[i], record));
    uint8_t *block = rg_frame_keep(frame, NULL, total, error);
    if (!block)
        return false;
    for (size_t i = 0; i < table->count; i++) {
        const rg_field *field = &table->fields[i];
        if (!field->counter)
            continue;
        size_t size = list_size(field, record);
        const void *copy = size ? memcpy(block, rg_field_values_of(field, record).first, size) : NULL;
        memcpy((uint8_t *)record + field->offset, &copy, sizeof copy);
        block += aligned(size);
    }
    return true;
}

static bool fits_version_1(const rg_field_table *table, const void *record)
{
    for (size_t i = 0; i < table->count; i++) {
        const rg_field *field = &table->fields[i];
        if (field->optional && !is_default(field, record))
            return false;
        if (field->optional || (field->type != RG_FIELD_GROUP && field->type != RG_FIELD_ENUM))
            continue;
        rg_field_values values = rg_field_values_of(field, record);
        for (uint32_t k = 0; k < values.count; k++) {
            const uint8_t *value = values.first + k * values.size;
            if (field->type == RG_FIELD_GROUP ? !fits_version_1(field->group, value)
                                              : rg_field_word(field, value) >= field->version_1_names)
                return false;
        }
    }
    return true;
}

static bool program_fits_version_1(const rg_program_desc *program)
{
    enum { VERTEX_OUTPUTS = 132, FRAGMENT_OUTPUTS = 4 };
    uint32_t outputs = program->stage == RG_STAGE_VERTEX ? VERTEX_OUTPUTS : FRAGMENT_OUTPUTS;
    for (uint32_t i = 0; i < program->instruction_count; i++) {
        const rg_instruction *instruction = &program->instructions[i];
        if (instruction->op > RG_OP_OUTPUT ||
            (instruction->op == RG_OP_OUTPUT && instruction->immediate >= outputs))
            return false;
    }
    return fits_version_1(&rg_program_fields, program);
}

static bool all_fit_version_1(const rg_field_table *table, const void *records, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (!fits_version_1(table, (const uint8_t *)records + i * table->size))
            return false;
    return true;
}

uint32_t rg_frame_version(const rg_frame *frame)
{
    bool fits = all_fit_version_1(&rg_target_fields, frame->target_descs, frame->target_count) &&
                all_fit_version_1(&rg_texture_fields, frame->textures, frame->texture_count) &&
                all_fit_version_1(&rg_buffer_fields, frame->buffers, frame->buffer_count) &&
                all_fit_version_1(&rg_mesh_fields, frame->meshes, frame->mesh_count);
    for (uint32_t i = 0; fits && i < frame->program_count; i++)
        fits = program_fits_version_1(&frame->programs[i]);
    for (uint32_t i = 0; fits && i < frame->command_count; i++)
        fits = fits_version_1(rg_command_fields(frame->commands[i].kind),
                              rg_command_record(&frame->commands[i]));
    return fits ? 1 : RG_FRAME_VERSION;
}
