#include "raster/fixture.h"

#include "os/path.h"
#include "runner/session.h"

#include <stdlib.h>
#include <unistd.h>

rg_frame *frame;
rg_runner runner;
rg_replay_stats stats;
rg_error failure;

/* The runner looks for the Arm player beside this program, but it lies beside the command. */
static void use_arm_player(void)
{
    const char *player = formatted("%s-player-aarch64", rastergate_path());
    char *qemu = rg_find_program("qemu-aarch64");
    if (qemu && access(player, X_OK) == 0) {
        must(
            rg_runner_for_program((const char *[]){qemu, player, NULL}, RG_PIPELINE_NEON, &runner, &failure));
        runner.status = RG_RUNNER_EMULATED;
    }
    free(qemu);
}

bool find_pipeline(rg_pipeline pipeline)
{
    rg_runner_find(pipeline, NULL, &runner);
    if (pipeline == RG_PIPELINE_NEON && runner.status == RG_RUNNER_UNAVAILABLE)
        use_arm_player();
    return runner.status != RG_RUNNER_UNAVAILABLE;
}

void use_pipeline(rg_pipeline pipeline)
{
    if (!find_pipeline(pipeline))
        cr_skip_test("%s", runner.why);
}

void use_frame(rg_frame *made)
{
    must(made);
    rg_frame_destroy(frame);
    frame = made;
}

void begin_frame(uint32_t width, uint32_t height)
{
    use_frame(rg_frame_create(width, height, &failure));
}

rg_mesh add_positions(rg_topology topology, uint32_t count, uint32_t components, const float *positions)
{
    rg_attribute position = {{"position"}, components, positions};
    rg_mesh_desc desc = {topology, count, &position, .attribute_count = 1};
    rg_mesh mesh = rg_frame_add_mesh(frame, &desc, &failure);
    must(mesh.id);
    return mesh;
}

rg_mesh add_rectangle(rg_rect area, float z)
{
    const float corners[] = {
        (float)area.x, (float)area.y, z, (float)(area.x + area.width), (float)(area.y + area.height), z};
    return add_positions(RG_TOPOLOGY_RECTANGLES, 2, 3, corners);
}

rg_mesh whole_picture(void)
{
    return add_rectangle((rg_rect){0, 0, RG_MAX_SIZE, RG_MAX_SIZE}, 0);
}

rg_buffer add_words(const uint32_t *words, uint32_t count)
{
    rg_buffer buffer = rg_frame_add_buffer(frame, &(rg_buffer_desc){words, count}, &failure);
    must(buffer.id);
    return buffer;
}

rg_texture add_texels(uint32_t width, uint32_t height, const uint32_t *texels)
{
    rg_texture_desc desc = {.width = width, .height = height, .texels = (const uint8_t *)texels};
    rg_texture texture = rg_frame_add_texture(frame, &desc, &failure);
    must(texture.id);
    return texture;
}

rg_program add_program(rg_builder *builder, rg_value color)
{
    if (color)
        rg_opn(builder, RG_OP_OUTPUT, RG_OUTPUT_COLOR, color);
    rg_program_desc desc;
    must(rg_builder_finish(builder, &desc, &failure));
    desc.name = "test.glsl";
    rg_program program = rg_frame_add_program(frame, &desc, &failure);
    must(program.id);
    rg_builder_destroy(builder);
    return program;
}

rg_value index_within(rg_builder *builder, rg_rect area)
{
    rg_value row = rg_op2(builder, RG_OP_MUL, rg_op1(builder, RG_OP_PIXEL_Y, 0), rg_int(builder, area.width));
    rg_value place = rg_op2(builder, RG_OP_ADD, row, rg_op1(builder, RG_OP_PIXEL_X, 0));
    return rg_op2(builder, RG_OP_SUB, place, rg_int(builder, area.y * area.width + area.x));
}

rg_value read_word(rg_builder *builder, uint32_t first, rg_value index)
{
    return rg_op1(builder, RG_OP_READ, rg_op2(builder, RG_OP_ADD, index, rg_bits(builder, first)));
}

void draw_to(rg_target target, rg_draw_desc desc)
{
    must(rg_frame_draw(frame, target, NOWHERE, &desc, &failure));
}

void draw(rg_draw_desc desc)
{
    draw_to(PICTURE, desc);
}

void clear_to(rg_target target, rg_clear_desc desc)
{
    must(rg_frame_clear(frame, target, NOWHERE, &desc, &failure));
}

void draw_words(rg_rect area, const uint32_t *words, rg_draw_desc desc)
{
    rg_builder *builder = rg_builder_create(RG_STAGE_FRAGMENT);
    rg_buffer buffer = add_words(words, (uint32_t)(area.width * area.height));
    desc.fragment_program = add_program(builder, read_word(builder, 0, index_within(builder, area)));
    desc.mesh = add_rectangle(area, 0);
    desc.buffers = &buffer;
    desc.buffer_count = 1;
    draw(desc);
}

void draw_color(rg_target target, rg_rect area, float z, uint32_t color, rg_draw_desc desc)
{
    desc.mesh = add_rectangle(area, z);
    desc.has_color = true;
    for (uint32_t i = 0; i < 4; i++)
        desc.color[i] = (float)byte_of(color, i) / 255;
    draw_to(target, desc);
}

const uint32_t *try_render(uint32_t threads)
{
    static uint32_t *pixels;
    free(pixels);
    pixels = calloc((size_t)frame->targets[0].width * frame->targets[0].height, sizeof *pixels);
    require(pixels, "out of memory");
    rg_session session;
    rg_measurement batch = {0};
    bool drawn = rg_session_open(&session, &runner, frame, threads, &failure) &&
                 rg_session_time(&session, 1, &batch, &failure) &&
                 rg_session_pixels(&session, (uint8_t *)pixels, &failure);
    rg_session_close(&session);
    stats = batch.stats;
    return drawn ? pixels : NULL;
}

const uint32_t *render(void)
{
    const uint32_t *pixels = try_render(1);
    must(pixels);
    return pixels;
}
