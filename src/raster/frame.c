/* A frame's lifetime and its resources, meshes aside. */
#include "raster/array.h"
#include "raster/fields.h"
#include "raster/frame_storage.h"

#include <stdalign.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct rg_frame_block {
    struct rg_frame_block *next;
    alignas(max_align_t) uint8_t bytes[];
};

void *rg_frame_keep(rg_frame *frame, const void *data, size_t size, rg_error *error)
{
    struct rg_frame_block *block = malloc(sizeof *block + size);
    if (!block) {
        rg_fail_memory(error);
        return NULL;
    }
    block->next = frame->storage->blocks;
    frame->storage->blocks = block;
    frame->bytes += sizeof *block + size;
    if (data)
        memcpy(block->bytes, data, size);
    return block->bytes;
}

bool rg_frame_make_room(rg_frame *frame, void *array, size_t *capacity, uint32_t count, size_t element_size,
                        const char *what, rg_error *error)
{
    if (!rg_within_limit(count + 1, RG_MAX_OBJECTS, what, error))
        return false;
    if (!rg_array_reserve(array, capacity, count + 1, element_size))
        return rg_fail_memory(error);
    frame->bytes += element_size;
    return true;
}

static const char *keep_text(rg_frame *frame, const char *text, rg_error *error)
{
    return text ? rg_frame_keep(frame, text, strlen(text) + 1, error) : "";
}

bool rg_frame_check_size(uint32_t width, uint32_t height, const char *what, rg_error *error)
{
    if (width == 0 || height == 0)
        return rg_fail(error, RG_ERROR_INPUT, "a %s of %ux%u is empty", what, width, height);
    if (width > RG_MAX_SIZE || height > RG_MAX_SIZE)
        return rg_fail(error, RG_ERROR_LIMIT, "a %s of %ux%u is past the limit of %d pixels a side", what,
                       width, height, RG_MAX_SIZE);
    return true;
}

rg_frame *rg_frame_create(uint32_t width, uint32_t height, rg_error *error)
{
    rg_frame *frame = calloc(1, sizeof *frame + sizeof *frame->storage);
    if (!frame) {
        rg_fail_memory(error);
        return NULL;
    }
    frame->storage = (struct rg_frame_storage *)(frame + 1);
    frame->pixel_aspect = (rg_size){1, 1};
    if (rg_frame_append_target(frame, (rg_target_desc){.width = width, .height = height}, error))
        return frame;
    rg_frame_destroy(frame);
    return NULL;
}

void rg_frame_destroy(rg_frame *frame)
{
    if (!frame)
        return;
    for (struct rg_frame_block *block = frame->storage->blocks, *next; block; block = next) {
        next = block->next;
        free(block);
    }
    free(frame->storage->needs);
    free(frame->targets);
    free(frame->target_descs);
    free(frame->textures);
    free(frame->buffers);
    free(frame->meshes);
    free(frame->programs);
    free(frame->commands);
    free(frame->files);
    free(frame->counters);
    free(frame);
}

bool rg_frame_resize(rg_frame *frame, uint32_t width, uint32_t height, rg_error *error)
{
    for (uint32_t i = 0; i < frame->command_count; i++)
        if (frame->commands[i].target.id == 0)
            return rg_fail(error, RG_ERROR_INPUT, "the picture cannot be resized once it has been used");
    if (!rg_frame_check_size(width, height, "picture", error))
        return false;
    frame->targets[0] = (rg_size){width, height};
    frame->target_descs[0] = (rg_target_desc){.width = width, .height = height};
    return true;
}

rg_buffer rg_frame_add_buffer(rg_frame *frame, const rg_buffer_desc *desc, rg_error *error)
{
    if (desc->word_count == 0 || !desc->words) {
        rg_fail(error, RG_ERROR_INPUT, "the buffer is empty");
        return (rg_buffer){0};
    }
    if (!rg_fields_check(&rg_buffer_fields, desc, error))
        return (rg_buffer){0};
    rg_buffer_desc kept = *desc;
    kept.words = rg_frame_keep(frame, desc->words, desc->word_count * sizeof *desc->words, error);
    if (!kept.words || !rg_frame_make_room(frame, &frame->buffers, &frame->storage->capacity.buffers,
                                           frame->buffer_count, sizeof kept, "buffers", error))
        return (rg_buffer){0};
    frame->buffers[frame->buffer_count] = kept;
    return (rg_buffer){++frame->buffer_count};
}

rg_program rg_frame_add_program(rg_frame *frame, const rg_program_desc *desc, rg_error *error)
{
    rg_program_needs needs;
    if (!rg_program_check(desc, &needs, error))
        return (rg_program){0};
    if (needs.internal) {
        rg_fail(error, RG_ERROR_INPUT, "the program has an operation that only the renderer may use");
        return (rg_program){0};
    }

    rg_program_desc kept = *desc;
    kept.instructions =
        rg_frame_keep(frame, desc->instructions, desc->instruction_count * sizeof *desc->instructions, error);
    kept.inputs = rg_frame_keep(frame, desc->inputs, desc->input_count * sizeof *desc->inputs, error);
    kept.name = keep_text(frame, desc->name, error);
    kept.source = keep_text(frame, desc->source, error);
    kept.interface = keep_text(frame, desc->interface, error);
    if (!kept.instructions || !kept.inputs || !kept.name || !kept.source || !kept.interface)
        return (rg_program){0};

    struct rg_frame_storage *storage = frame->storage;
    uint32_t count = frame->program_count;
    if (!rg_frame_make_room(frame, &frame->programs, &storage->capacity.programs, count, sizeof kept,
                            "programs", error) ||
        !rg_frame_make_room(frame, &storage->needs, &storage->capacity.needs, count, sizeof *storage->needs,
                            "programs", error))
        return (rg_program){0};
    storage->needs[count] = needs;
    frame->programs[count] = kept;
    return (rg_program){++frame->program_count};
}

rg_file rg_frame_add_file(rg_frame *frame, const char *name, rg_error *error)
{
    for (uint32_t i = 0; i < frame->file_count; i++)
        if (strcmp(frame->files[i], name) == 0)
            return (rg_file){i + 1};
    if (!rg_within_limit(frame->file_count + 1, RG_MAX_NAMES, "files", error))
        return (rg_file){0};
    const char *kept = keep_text(frame, name, error);
    if (!kept || !rg_frame_make_room(frame, &frame->files, &frame->storage->capacity.files, frame->file_count,
                                     sizeof *frame->files, "files", error))
        return (rg_file){0};
    frame->files[frame->file_count] = kept;
    return (rg_file){++frame->file_count};
}

const char *rg_frame_file_name(const rg_frame *frame, rg_file file)
{
    return file.id ? frame->files[file.id - 1] : "";
}

bool rg_frame_add_to_counter(rg_frame *frame, const char *name, uint64_t amount, rg_error *error)
{
    for (uint32_t i = 0; i < frame->counter_count; i++) {
        if (strcmp(frame->counters[i].name.text, name) == 0) {
            frame->counters[i].value += amount;
            return true;
        }
    }
    rg_counter counter = {.value = amount};
    snprintf(counter.name.text, sizeof counter.name.text, "%s", name);
    if (!rg_within_limit(strlen(name), RG_NAME_SIZE - 1, "bytes in a counter's name", error) ||
        !rg_within_limit(frame->counter_count + 1, RG_MAX_NAMES, "counters", error) ||
        !rg_frame_make_room(frame, &frame->counters, &frame->storage->capacity.counters, frame->counter_count,
                            sizeof *frame->counters, "counters", error))
        return false;
    frame->counters[frame->counter_count++] = counter;
    return true;
}
