/* libFuzzer entry: decodes a frame file, writes it out again, and replays it if that is little work. Both
   engines of the widest pipeline must agree with scalar. */
#include "raster/replay.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_PIXELS = 1 << 17, MOST_WORK = 1 << 24 };

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* At most this many steps for each vertex or fragment; the built-in stages count as one. */
static uint64_t steps_of(const rg_frame *frame, rg_program program)
{
    if (!program.id)
        return 1;
    const rg_program_desc *desc = &frame->programs[program.id - 1];
    uint64_t steps = 1 + desc->instruction_count + desc->variable_count;
    for (uint32_t i = 0; i < desc->instruction_count; i++)
        if (desc->instructions[i].op == RG_OP_LOOP)
            return steps * 4; /* a guess; an endless loop ends the replay at its first batch */
    return steps;
}

static bool is_little_work(const rg_frame *frame)
{
    uint64_t pixels = 0, work = 0;
    for (uint32_t i = 0; i < frame->target_count; i++)
        pixels += rg_color_bytes(&frame->target_descs[i]) / 4;
    for (uint32_t i = 0; i < frame->mesh_count; i++)
        work += 16 * (uint64_t)frame->meshes[i].vertex_count;
    for (uint32_t i = 0; i < frame->command_count && pixels <= MOST_PIXELS && work <= MOST_WORK; i++) {
        const rg_command *command = &frame->commands[i];
        work += pixels;
        if (command->kind != RG_COMMAND_DRAW)
            continue;
        const rg_mesh_desc *mesh = &frame->meshes[command->draw.mesh.id - 1];
        work += mesh->vertex_count * steps_of(frame, command->draw.vertex_program) +
                rg_mesh_primitive_count(mesh) * pixels * steps_of(frame, command->draw.fragment_program) / 16;
    }
    return pixels <= MOST_PIXELS && work <= MOST_WORK;
}

static void check_round_trip(const rg_frame *frame)
{
    rg_error error;
    uint8_t *bytes;
    size_t size;
    rg_frame *copy =
        rg_frame_encode(frame, &bytes, &size, &error) ? rg_frame_decode(bytes, size, &error) : NULL;
    if (!copy)
        abort();
    rg_frame_destroy(copy);
    free(bytes);
}

/* False if the frame runs into a limit, such as that on loops. */
static bool replay(const rg_frame *frame, rg_replay_options options, uint8_t *pixels, rg_replay_stats *stats)
{
    rg_error error;
    rg_renderer *renderer = rg_renderer_create_with(frame, &options, &error);
    bool drawn = renderer && rg_renderer_replay(renderer, pixels, stats, &error);
    rg_renderer_destroy(renderer);
    if (!drawn && error.code != RG_ERROR_LIMIT)
        abort();
    return drawn;
}

static void check_replay(const rg_frame *frame)
{
    enum { COMPILED, INTERPRETED, SCALAR, WAYS };
    const rg_replay_options ways[WAYS] = {{rg_pipeline_widest(), RG_ENGINE_AUTO, 1},
                                          {rg_pipeline_widest(), RG_ENGINE_INTERPRETER, 1},
                                          {RG_PIPELINE_SCALAR, RG_ENGINE_INTERPRETER, 1}};
    static uint8_t pixels[WAYS][MOST_PIXELS * 4];
    rg_replay_stats stats[WAYS];
    size_t size = (size_t)frame->targets[0].width * frame->targets[0].height * 4;
    bool drawn = replay(frame, ways[COMPILED], pixels[COMPILED], &stats[COMPILED]);
    /* Scalar takes too long to reach a limit. */
    for (int way = INTERPRETED; way < (drawn ? WAYS : SCALAR); way++) {
        if (replay(frame, ways[way], pixels[way], &stats[way]) != drawn)
            abort();
        if (drawn && (memcmp(pixels[way], pixels[COMPILED], size) != 0 ||
                      stats[way].fragments != stats[COMPILED].fragments))
            abort();
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    rg_error error;
    rg_frame *frame = rg_frame_decode(bytes, size, &error);
    if (frame) {
        check_round_trip(frame);
        if (is_little_work(frame))
            check_replay(frame);
    }
    rg_frame_destroy(frame);
    return 0;
}
