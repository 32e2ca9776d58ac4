#include "raster/frame_codec.h"

#include "raster/array.h"
#include "raster/file_labels.h"

#include <stdlib.h>
#include <string.h>

/* Enumerations and arrays of these are copied as words. */
_Static_assert(sizeof(rg_op) == 4 && sizeof(rg_origin) == 12 && sizeof(rg_buffer) == 4 &&
                   sizeof(rg_texture_binding) == 24 && sizeof(rg_blend) == 28 && sizeof(rg_rect) == 16,
               "a frame file's layout has changed");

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
static void *scratch(rg_codec *codec, uint32_t which, uint32_t *count, size_t element_size)
{
    free(codec->scratch[which]);
    codec->scratch[which] = NULL;
    if (*count > codec->length - codec->position)
        advance(codec, UINT64_MAX);
    else if (!(codec->scratch[which] = calloc(*count + (size_t)1, element_size)))
        rg_fail_memory(&codec->error);
    if (!codec->scratch[which])
        *count = 0;
    return codec->scratch[which];
}

void rg_codec_word(rg_codec *codec, uint32_t *word)
{
    value(codec, word, sizeof *word);
}

void rg_codec_flag(rg_codec *codec, bool *flag)
{
    uint32_t word = *flag;
    rg_codec_word(codec, &word);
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

void rg_codec_counter(rg_codec *codec, rg_counter *counter)
{
    short_text(codec, counter->name.text, RG_NAME_SIZE);
    value(codec, &counter->value, sizeof counter->value);
}

void rg_codec_texture(rg_codec *codec, rg_texture_desc *texture)
{
    rg_codec_word(codec, &texture->width);
    rg_codec_word(codec, &texture->height);
    texture->texels = array(codec, texture->texels, (uint64_t)texture->width * texture->height, 4);
}

void rg_codec_buffer(rg_codec *codec, rg_buffer_desc *buffer)
{
    rg_codec_word(codec, &buffer->word_count);
    buffer->words = array(codec, buffer->words, buffer->word_count, 4);
}

static void attributes(rg_codec *codec, rg_mesh_desc *mesh)
{
    rg_codec_word(codec, &mesh->attribute_count);
    rg_attribute *read = codec->reading ? scratch(codec, 0, &mesh->attribute_count, sizeof *read) : NULL;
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
    value(codec, &mesh->topology, sizeof mesh->topology);
    rg_codec_word(codec, &mesh->vertex_count);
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
    rg_instruction *read =
        codec->reading ? scratch(codec, 0, &program->instruction_count, sizeof *read) : NULL;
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
    rg_name *read = codec->reading ? scratch(codec, 1, &program->input_count, sizeof *read) : NULL;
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
    value(codec, &program->stage, sizeof program->stage);
    rg_codec_word(codec, &program->variable_count);
    rg_instruction *read = instructions(codec, program);
    inputs(codec, program);
    rg_codec_text(codec, &program->name);
    rg_codec_text(codec, &program->source);
    rg_codec_text(codec, &program->interface);
    for (uint32_t i = 0; read && i < program->instruction_count; i++)
        rg_move_type_out_of_label(&read[i], program);
}

static void clear(rg_codec *codec, rg_clear_desc *desc)
{
    rg_codec_flag(codec, &desc->has_color);
    if (desc->has_color)
        rg_codec_word(codec, &desc->color);
    rg_codec_flag(codec, &desc->has_depth);
    if (desc->has_depth)
        rg_codec_word(codec, &desc->depth);
}

static void draw_inputs(rg_codec *codec, rg_draw_desc *desc)
{
    rg_codec_word(codec, &desc->mesh.id);
    rg_codec_flag(codec, &desc->has_transform);
    if (desc->has_transform)
        value(codec, desc->transform, sizeof desc->transform);
    rg_codec_flag(codec, &desc->has_color);
    if (desc->has_color)
        value(codec, desc->color, sizeof desc->color);
    rg_codec_word(codec, &desc->vertex_program.id);
    rg_codec_word(codec, &desc->fragment_program.id);
    rg_codec_word(codec, &desc->uniform_count);
    desc->uniforms = array(codec, desc->uniforms, desc->uniform_count, sizeof *desc->uniforms);
    rg_codec_word(codec, &desc->texture_count);
    desc->textures = array(codec, desc->textures, desc->texture_count, sizeof *desc->textures);
    rg_codec_word(codec, &desc->buffer_count);
    desc->buffers = array(codec, desc->buffers, desc->buffer_count, sizeof *desc->buffers);
}

static void draw_state(rg_codec *codec, rg_draw_desc *desc)
{
    rg_codec_flag(codec, &desc->flat_color);
    rg_codec_flag(codec, &desc->affine);
    value(codec, &desc->cull, sizeof desc->cull);
    rg_codec_flag(codec, &desc->has_scissor);
    if (desc->has_scissor)
        value(codec, &desc->scissor, sizeof desc->scissor);
    value(codec, &desc->alpha_test, sizeof desc->alpha_test);
    value(codec, &desc->alpha_reference, sizeof desc->alpha_reference);
    value(codec, &desc->depth_test, sizeof desc->depth_test);
    rg_codec_flag(codec, &desc->keep_depth);
    value(codec, &desc->blend, sizeof desc->blend);
    rg_codec_word(codec, &desc->keep_color);
}

void rg_codec_command(rg_codec *codec, rg_command *command)
{
    value(codec, &command->kind, sizeof command->kind);
    rg_codec_word(codec, &command->target.id);
    value(codec, &command->origin, sizeof command->origin);
    if (command->kind == RG_COMMAND_CLEAR) {
        clear(codec, &command->clear);
    } else if (command->kind == RG_COMMAND_DRAW) {
        draw_inputs(codec, &command->draw);
        draw_state(codec, &command->draw);
    }
}
