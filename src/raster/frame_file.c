/* Frame files: a header, then tagged records in an order in which the frame can be recorded again.
   Reading goes through the public rg_frame_* functions, so a file is validated like any other input. */
#include "raster/frame_codec.h"

#include <stdlib.h>
#include <string.h>

static const char magic[8] = {'R', 'G', 'F', 'R', 'A', 'M', 'E', '\n'};

typedef enum {
    RECORD_END = 1,
    RECORD_FILE,
    RECORD_COUNTER,
    RECORD_TARGET,
    RECORD_TEXTURE,
    RECORD_BUFFER,
    RECORD_MESH,
    RECORD_PROGRAM,
    RECORD_COMMAND,
} record_kind;

typedef union {
    rg_command command;
    const char *file;
    rg_counter counter;
    rg_target_desc target;
    rg_texture_desc texture;
    rg_buffer_desc buffer;
    rg_mesh_desc mesh;
    rg_program_desc program;
} record;

typedef struct {
    uint32_t magic[2], version;
    rg_size size, pixel_aspect;
    bool opaque;
} header;

static void code_header(rg_codec *codec, header *fields)
{
    rg_codec_word(codec, &fields->magic[0]);
    rg_codec_word(codec, &fields->magic[1]);
    rg_codec_word(codec, &fields->version);
    rg_codec_size(codec, &fields->size);
    rg_codec_size(codec, &fields->pixel_aspect);
    rg_codec_flag(codec, &fields->opaque);
}

static void code_record(rg_codec *codec, uint32_t *kind, record *fields)
{
    rg_codec_word(codec, kind);
    switch (*kind) {
    case RECORD_FILE: rg_codec_text(codec, &fields->file); break;
    case RECORD_COUNTER: rg_codec_counter(codec, &fields->counter); break;
    case RECORD_TARGET: rg_codec_fields(codec, &rg_target_fields, &fields->target); break;
    case RECORD_TEXTURE: rg_codec_texture(codec, &fields->texture); break;
    case RECORD_BUFFER: rg_codec_fields(codec, &rg_buffer_fields, &fields->buffer); break;
    case RECORD_MESH: rg_codec_mesh(codec, &fields->mesh); break;
    case RECORD_PROGRAM: rg_codec_program(codec, &fields->program); break;
    case RECORD_COMMAND: rg_codec_command(codec, &fields->command); break;
    default: break;
    }
}

static void write_record(rg_codec *codec, record_kind kind, record fields)
{
    code_record(codec, &(uint32_t){kind}, &fields);
}

/* Stops at the next snapshot, which takes its id when its command is read. */
static void write_textures(rg_codec *codec, const rg_frame *frame, uint32_t first)
{
    for (uint32_t i = first; i < frame->texture_count && frame->textures[i].texels; i++)
        write_record(codec, RECORD_TEXTURE, (record){.texture = frame->textures[i]});
}

static void write_records(rg_codec *codec, const rg_frame *frame)
{
    for (uint32_t i = 0; i < frame->file_count; i++)
        write_record(codec, RECORD_FILE, (record){.file = frame->files[i]});
    for (uint32_t i = 0; i < frame->counter_count; i++)
        write_record(codec, RECORD_COUNTER, (record){.counter = frame->counters[i]});
    for (uint32_t i = 1; i < frame->target_count; i++)
        write_record(codec, RECORD_TARGET, (record){.target = frame->target_descs[i]});
    for (uint32_t i = 0; i < frame->buffer_count; i++)
        write_record(codec, RECORD_BUFFER, (record){.buffer = frame->buffers[i]});
    for (uint32_t i = 0; i < frame->mesh_count; i++)
        write_record(codec, RECORD_MESH, (record){.mesh = frame->meshes[i]});
    for (uint32_t i = 0; i < frame->program_count; i++)
        write_record(codec, RECORD_PROGRAM, (record){.program = frame->programs[i]});
    write_textures(codec, frame, 0);
    for (uint32_t i = 0; i < frame->command_count; i++) {
        write_record(codec, RECORD_COMMAND, (record){.command = frame->commands[i]});
        if (frame->commands[i].kind == RG_COMMAND_SNAPSHOT)
            write_textures(codec, frame, frame->commands[i].snapshot.id);
    }
    write_record(codec, RECORD_END, (record){0});
}

bool rg_frame_encode(const rg_frame *frame, uint8_t **bytes, size_t *size, rg_error *error)
{
    rg_codec codec = {.version = rg_frame_version(frame)};
    header fields = {{0}, codec.version, frame->targets[0], frame->pixel_aspect, frame->opaque};
    memcpy(fields.magic, magic, sizeof magic);
    code_header(&codec, &fields);
    write_records(&codec, frame);
    if (codec.error.code != RG_OK) {
        free(codec.words);
        return rg_fail_with(error, &codec.error);
    }
    *bytes = (uint8_t *)codec.words;
    *size = codec.position * sizeof *codec.words;
    return true;
}

static bool add_command(rg_frame *frame, const rg_command *command, rg_error *error)
{
    switch (command->kind) {
    case RG_COMMAND_CLEAR:
        return rg_frame_clear(frame, command->target, command->origin, &command->clear, error);
    case RG_COMMAND_DRAW:
        return rg_frame_draw(frame, command->target, command->origin, &command->draw, error);
    case RG_COMMAND_SNAPSHOT:
        return rg_frame_snapshot_of(frame, command->target, command->origin, &command->snapshot_of, error).id;
    }
    return rg_fail(error, RG_ERROR_INPUT, "unknown command %u", command->kind);
}

static bool add_record(rg_frame *frame, uint32_t kind, const record *fields, rg_error *error)
{
    switch (kind) {
    case RECORD_FILE: return rg_frame_add_file(frame, fields->file, error).id;
    case RECORD_COUNTER:
        return rg_frame_add_to_counter(frame, fields->counter.name.text, fields->counter.value, error);
    case RECORD_TARGET: return rg_frame_add_target_as(frame, &fields->target, error).id;
    case RECORD_TEXTURE: return rg_frame_add_texture(frame, &fields->texture, error).id;
    case RECORD_BUFFER: return rg_frame_add_buffer(frame, &fields->buffer, error).id;
    case RECORD_MESH: return rg_frame_add_mesh(frame, &fields->mesh, error).id;
    case RECORD_PROGRAM: return rg_frame_add_program(frame, &fields->program, error).id;
    case RECORD_COMMAND: return add_command(frame, &fields->command, error);
    default: return rg_fail(error, RG_ERROR_INPUT, "unknown record %u", kind);
    }
}

/* `*start` follows the word at which the record being read begins. */
static bool read_records(rg_codec *codec, rg_frame *frame, size_t *start)
{
    for (;;) {
        *start = codec->position;
        uint32_t kind = 0;
        record fields;
        memset(&fields, 0, sizeof fields);
        rg_codec_free_arrays(codec);
        code_record(codec, &kind, &fields);
        if (codec->error.code != RG_OK)
            return false;
        if (kind == RECORD_END)
            return true;
        if (!add_record(frame, kind, &fields, &codec->error))
            return false;
    }
}

static rg_frame *read_header(rg_codec *codec)
{
    header fields = {0};
    code_header(codec, &fields);
    if (codec->error.code != RG_OK)
        return NULL;
    codec->version = fields.version;
    if (fields.pixel_aspect.width == 0 || fields.pixel_aspect.height == 0) {
        rg_fail(&codec->error, RG_ERROR_INPUT, "the pixel aspect is zero");
        return NULL;
    }
    rg_frame *frame = rg_frame_create(fields.size.width, fields.size.height, &codec->error);
    if (frame) {
        frame->pixel_aspect = fields.pixel_aspect;
        frame->opaque = fields.opaque;
    }
    return frame;
}

static bool check_signature(const uint8_t *bytes, size_t size, rg_error *error)
{
    uint32_t version;
    if (size < sizeof magic + sizeof version || memcmp(bytes, magic, sizeof magic) != 0)
        return rg_fail(error, RG_ERROR_INPUT, "not a frame file");
    memcpy(&version, bytes + sizeof magic, sizeof version);
    return (version >= 1 && version <= RG_FRAME_VERSION) ||
           rg_fail(error, RG_ERROR_INPUT, "the frame file has version %u, and this build reads 1 to %d",
                   version, RG_FRAME_VERSION);
}

rg_frame *rg_frame_decode(const uint8_t *bytes, size_t size, rg_error *error)
{
    if (!check_signature(bytes, size, error))
        return NULL;
    /* A copy, because the caller's bytes need not be aligned. */
    rg_codec codec = {.reading = true, .words = malloc(size), .length = size / 4};
    if (!codec.words) {
        rg_fail_memory(error);
        return NULL;
    }
    memcpy(codec.words, bytes, size);

    size_t start = 0;
    rg_frame *frame = read_header(&codec);
    if (frame && read_records(&codec, frame, &start) && codec.position * 4 != size)
        rg_fail(&codec.error, RG_ERROR_INPUT, "bytes follow its end");
    if (codec.error.code != RG_OK) {
        rg_fail(error, codec.error.code, "frame file, at byte %zu: %s", start * 4, codec.error.message);
        rg_frame_destroy(frame);
        frame = NULL;
    }
    rg_codec_free_arrays(&codec);
    free(codec.words);
    return frame;
}
