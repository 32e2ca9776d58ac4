/* Every allocation failing in turn, arrays that move, and how much is held. The linker sends this program's
 * calls here. */
#include "ps2/packet.h"
#include "random/frames.h"
#include "random/planes.h"
#include "raster/heavy_mesh.h"
#include "raster/shorthand.h"

#include <errno.h>
#include <malloc.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>

static _Atomic long countdown; /* the allocation that takes it to 0 fails */
static _Atomic long held, most_held;
static long mappings_left; /* the one that takes it to 0 fails */
static bool always_moves;  /* realloc leaves rubbish behind */

static bool may_allocate(void)
{
    return countdown <= 0 || --countdown > 0;
}

static void *counted(void *memory)
{
    held += (long)malloc_usable_size(memory);
    long now = held;
    if (now > most_held)
        most_held = now;
    return memory;
}

/* NOLINTBEGIN(bugprone-reserved-identifier) */
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *memory, size_t size);
void *__real_aligned_alloc(size_t alignment, size_t size);
void __real_free(void *memory);
int __real_pthread_create(pthread_t *thread, const pthread_attr_t *how, void *(*run)(void *), void *argument);
void *__real_mmap(void *at, size_t size, int protection, int flags, int file, off_t offset);

void *__wrap_malloc(size_t size)
{
    return may_allocate() ? counted(__real_malloc(size)) : NULL;
}

void *__wrap_calloc(size_t count, size_t size)
{
    return may_allocate() ? counted(__real_calloc(count, size)) : NULL;
}

void *__wrap_aligned_alloc(size_t alignment, size_t size)
{
    return may_allocate() ? counted(__real_aligned_alloc(alignment, size)) : NULL;
}

void *__wrap_realloc(void *memory, size_t size)
{
    if (!may_allocate())
        return NULL;
    held -= (long)malloc_usable_size(memory);
    if (!always_moves || !memory)
        return counted(__real_realloc(memory, size));
    size_t old_size = malloc_usable_size(memory);
    void *moved = __real_malloc(size);
    if (moved)
        memcpy(moved, memory, old_size < size ? old_size : size);
    memset(memory, 0xdd, old_size);
    __real_free(memory);
    return counted(moved);
}

void *__wrap_reallocarray(void *memory, size_t count, size_t size)
{
    return __wrap_realloc(memory, count * size);
}

void __wrap_free(void *memory)
{
    held -= (long)malloc_usable_size(memory);
    __real_free(memory);
}

int __wrap_pthread_create(pthread_t *thread, const pthread_attr_t *how, void *(*run)(void *), void *argument)
{
    return may_allocate() ? __real_pthread_create(thread, how, run, argument) : EAGAIN;
}

void *__wrap_mmap(void *at, size_t size, int protection, int flags, int file, off_t offset)
{
    if (mappings_left > 0 && --mappings_left == 0)
        return MAP_FAILED;
    return __real_mmap(at, size, protection, flags, file, offset);
}
/* NOLINTEND(bugprone-reserved-identifier) */

/* `attempt` frees all that it makes. */
static void fail_each_allocation(bool (*attempt)(void))
{
    for (long which = 1;; which++) {
        long before = held;
        failure.code = RG_OK;
        countdown = which;
        bool succeeded = attempt(), reached = countdown == 0;
        countdown = 0;
        require(held == before, "allocation %ld: %ld bytes leaked", which, held - before);
        require(succeeded != reached, "allocation %ld: %s", which, reached ? "ignored" : failure.message);
        if (succeeded) {
            require(which > 1, "nothing was allocated");
            return;
        }
        require(failure.code == RG_ERROR_MEMORY || strstr(failure.message, "cannot start a thread"),
                "allocation %ld: %s", which, failure.message);
    }
}

static const uint8_t *stored;
static size_t stored_size;
static uint32_t pixels[1280 * 720], expected[1 << 14];

static void load_stored_frame(void)
{
    stored = (const uint8_t *)scratch_read(repository_path("tests/raster/version-1.frame"), &stored_size);
    use_frame(rg_frame_decode(stored, stored_size, &failure));
    must(rg_render(frame, rg_pipeline_widest(), 1, (uint8_t *)expected, &failure));
}

static bool copy_frame(void)
{
    uint8_t *bytes = NULL;
    size_t size;
    rg_frame *copy = rg_frame_decode(stored, stored_size, &failure);
    bool copied = copy && rg_frame_encode(copy, &bytes, &size, &failure);
    free(bytes);
    rg_frame_destroy(copy);
    return copied;
}

static bool build_program(void)
{
    rg_builder *builder = rg_builder_create(RG_STAGE_VERTEX);
    rg_builder_set_line(builder, 1);
    rg_value sum = rg_opn(builder, RG_OP_ATTRIBUTE, rg_builder_add_input(builder, "position"), 0);
    for (int i = 0; i < 40; i++)
        sum = rg_label(builder, rg_op2(builder, RG_OP_ADD, sum, rg_int(builder, i)), "sum");
    rg_opn(builder, RG_OP_SET, rg_builder_add_variables(builder, 1), sum);
    rg_program_desc desc;
    bool built = rg_builder_finish(builder, &desc, &failure);
    rg_builder_destroy(builder);
    return built;
}

/* A renderer whose replay failed must draw rightly the next time. */
static bool replay(void)
{
    rg_error later;
    rg_renderer *renderer = rg_renderer_create(frame, rg_pipeline_widest(), 3, &failure);
    bool drawn = renderer && rg_renderer_replay(renderer, (uint8_t *)pixels, NULL, &failure);
    if (renderer && (!(drawn || rg_renderer_replay(renderer, (uint8_t *)pixels, NULL, &later)) ||
                     memcmp(pixels, expected, sizeof expected) != 0))
        drawn = rg_fail(&failure, RG_ERROR_INPUT, "the picture is wrong");
    rg_renderer_destroy(renderer);
    return drawn;
}

static bool trace_pixel(void)
{
    rg_trace trace;
    bool traced = rg_inspect_pixel(frame, rg_pipeline_widest(), PICTURE, 1, 1, &trace, &failure);
    rg_trace_free(&trace);
    return traced;
}

Test(memory, recording_and_files_report_each_failure)
{
    load_stored_frame();
    fail_each_allocation(copy_frame);
    fail_each_allocation(build_program);
}

Test(memory, planes_and_snapshots_report_each_failure)
{
    for (uint64_t seed = 1; seed < 4; seed++) {
        begin_frame(70, 9);
        failure.code = RG_OK;
        random_plane_draws(frame, seed, &failure);
        must(failure.code == RG_OK &&
             rg_render(frame, rg_pipeline_widest(), 1, (uint8_t *)expected, &failure));
        fail_each_allocation(replay);
    }
}

Test(memory, encoding_may_fail_with_a_null_error)
{
    load_stored_frame();
    uint8_t *bytes;
    size_t size;
    countdown = 1;
    cr_assert_not(rg_frame_encode(frame, &bytes, &size, NULL));
}

Test(memory, replaying_reports_each_failure)
{
    load_stored_frame();
    fail_each_allocation(replay);
}

static rg_renderer *create_with(rg_engine engine)
{
    return rg_renderer_create_with(frame, &(rg_replay_options){runner.pipeline, engine, 1}, &failure);
}

static bool compile(void)
{
    rg_renderer *renderer = create_with(RG_ENGINE_COMPILER);
    bool compiled = renderer != NULL;
    rg_renderer_destroy(renderer);
    return compiled;
}

static void need_compiler(void)
{
    const char *why;
    if (!rg_pipeline_compiles(runner.pipeline, &why))
        cr_skip_test("%s", why);
}

/* Loops, branches, an array, a gather, a texture read and more live values than there are registers. */
static void draw_what_the_compiler_allocates_for(void)
{
    enum { LIVE = 40 };
    begin_frame(8, 2);
    rg_builder *b = rg_builder_create(RG_STAGE_FRAGMENT);
    uint32_t array = rg_builder_add_variables(b, 5), counter = array + 4;
    rg_value x = rg_op0(b, RG_OP_PIXEL_X, 0), live[LIVE];
    for (uint32_t i = 0; i < LIVE; i++)
        live[i] = rg_with_bits(b, RG_OP_MUL, x, 2 * i + 3);
    rg_op1(b, RG_OP_LOOP, 0);
    rg_value turn = rg_with_bits(b, RG_OP_ADD, rg_op0(b, RG_OP_GET, counter), 1);
    rg_opn(b, RG_OP_SET, counter, turn);
    rg_opn(b, RG_OP_BREAK, 1, rg_op2(b, RG_OP_ULT, x, turn));
    rg_op1(b, RG_OP_IF, rg_with_bits(b, RG_OP_ULT, x, 4));
    rg_emit(b, (rg_instruction){.op = RG_OP_SET_AT, .operands = {x, turn}, .immediate = array, .length = 4});
    rg_op1(b, RG_OP_END, 0);
    rg_op1(b, RG_OP_END, 0);
    rg_value word = read_word(b, 0, read_word(b, 0, rg_op0(b, RG_OP_GET, array + 1)));
    rg_value sum = rg_op3(b, RG_OP_SAMPLE, word, word, rg_float(b, 0));
    for (uint32_t i = 0; i < LIVE; i++)
        sum = rg_op2(b, RG_OP_XOR, sum, live[i]);
    const uint32_t words[] = {2, 0, 3, 1};
    rg_buffer buffer = add_words(words, 4);
    rg_texture_binding binding = {.texture = add_texels(2, 2, words)};
    draw((rg_draw_desc){.mesh = whole_picture(),
                        .fragment_program = add_program(b, sum),
                        .buffers = &buffer,
                        .buffer_count = 1,
                        .textures = &binding,
                        .texture_count = 1});
}

PipelineTest(memory, compiling_reports_each_failure)
{
    need_compiler();
    draw_what_the_compiler_allocates_for();
    fail_each_allocation(compile);
}

/* The first mapping asks whether the system allows code, and the second holds it. */
PipelineTest(memory, without_a_mapping_for_code_the_interpreter_draws)
{
    need_compiler();
    draw_what_the_compiler_allocates_for();
    must(rg_render(frame, RG_PIPELINE_SCALAR, 1, (uint8_t *)expected, &failure));
    for (long which = 1; which <= 2; which++) {
        mappings_left = which;
        cr_assert_not(compile());
        mappings_left = which;
        rg_renderer *renderer = create_with(RG_ENGINE_AUTO);
        must(renderer && rg_renderer_replay(renderer, (uint8_t *)pixels, NULL, &failure));
        cr_assert_eq(rg_renderer_engine(renderer), RG_ENGINE_INTERPRETER);
        cr_assert_arr_eq(pixels, expected, sizeof *pixels * 8 * 2);
        rg_renderer_destroy(renderer);
    }
}

Test(memory, tracing_reports_each_failure)
{
    load_stored_frame();
    fail_each_allocation(trace_pixel);
}

Test(memory, many_layers_of_1280_by_720_hold_less_than_64_megabytes)
{
    long before = held;
    most_held = before;
    begin_frame(1280, 720);
    const float corners[] = {0, 0, 1280, 0, 0, 720, 1280, 720};
    rg_mesh mesh = add_positions(RG_TOPOLOGY_STRIP, 4, 2, corners);
    for (int i = 0; i < 20; i++) {
        rg_texture snapshot = rg_frame_snapshot(frame, PICTURE, NOWHERE, &failure);
        rg_texture_binding previous = {.texture = snapshot};
        draw((rg_draw_desc){
            .mesh = mesh, .textures = &previous, .texture_count = 1, .depth_test = RG_COMPARE_LESS});
    }
    must(rg_render(frame, rg_pipeline_widest(), 7, (uint8_t *)pixels, &failure));
    cr_assert_gt(most_held - before, (long)sizeof pixels);
    cr_assert_lt(most_held - before + (long)sizeof pixels, 64000000);
}

Test(memory, a_mesh_of_600000_vertices_with_120_varyings_holds_less_than_100_mebibytes)
{
    for (index_order order = 0; order < INDEX_ORDERS; order++) {
        most_held = held;
        draw_heavy_mesh(RG_TOPOLOGY_TRIANGLES, 600000, order, 120);
        must(rg_render(frame, rg_pipeline_widest(), 4, (uint8_t *)pixels, &failure));
        cr_assert_gt(most_held, 16 << 20);
        cr_assert_lt(most_held, 100 << 20);
    }
}

enum { COPIES = 40 }; /* each array grows twice */

Test(memory, a_frame_may_be_given_its_own_resources)
{
    always_moves = true;
    begin_frame(2, 2);
    rg_builder *builder = rg_builder_create(RG_STAGE_FRAGMENT);
    add_program(builder, rg_bits(builder, 7));
    add_texels(1, 1, &(uint32_t){7});
    add_words(&(uint32_t){7}, 1);
    whole_picture();
    must(rg_frame_add_file(frame, formatted("%0*d", COPIES, 0), &failure).id);
    must(rg_frame_add_to_counter(frame, frame->files[0], 1, &failure));
    for (uint32_t i = 1; i < COPIES; i++) {
        must(rg_frame_add_texture(frame, &frame->textures[0], &failure).id);
        must(rg_frame_add_buffer(frame, &frame->buffers[0], &failure).id);
        must(rg_frame_add_program(frame, &frame->programs[0], &failure).id);
        must(rg_frame_add_file(frame, frame->files[0] + i, &failure).id);
        must(rg_frame_add_to_counter(frame, frame->counters[0].name.text + i, 1, &failure));
        rg_mesh_desc mesh = frame->meshes[0];
        mesh.primitive_words = &frame->meshes[0].vertex_count;
        mesh.words_per_primitive = 1;
        must(rg_frame_add_mesh(frame, &mesh, &failure).id);

        cr_assert_eq(frame->textures[i].texels[0], 7);
        cr_assert(frame->buffers[i].word_count == 1 && frame->buffers[i].words[0] == 7);
        cr_assert_eq(frame->programs[i].instructions[0].immediate, 7);
        cr_assert_eq(strlen(frame->files[i]), COPIES - i);
        cr_assert_eq(strcmp(frame->counters[i].name.text, frame->files[i]), 0);
        cr_assert_eq(frame->meshes[i].primitive_words[0], 2);
    }
}

Test(memory, a_frame_may_be_given_its_own_clears)
{
    always_moves = true;
    begin_frame(2, 2);
    clear_to(PICTURE, (rg_clear_desc){.has_color = true, .color = 7});
    for (uint32_t i = 1; i < COPIES; i++) {
        must(rg_frame_clear(frame, PICTURE, NOWHERE, &frame->commands[0].clear, &failure));
        cr_assert_eq(frame->commands[i].clear.color, 7);
    }
}

Test(memory, a_frame_may_be_given_its_own_draws)
{
    always_moves = true;
    begin_frame(2, 2);
    draw((rg_draw_desc){.mesh = whole_picture(), .keep_color = 7});
    for (uint32_t i = 1; i < COPIES; i++) {
        rg_draw_desc *first = &frame->commands[0].draw;
        first->uniforms = &first->keep_color;
        first->uniform_count = 1;
        must(rg_frame_draw(frame, PICTURE, NOWHERE, first, &failure));
        cr_assert(frame->commands[i].draw.keep_color == 7 && frame->commands[i].draw.uniforms[0] == 7);
    }
}

Test(memory, a_builder_may_be_given_its_own_label)
{
    rg_builder *builder = rg_builder_create(RG_STAGE_FRAGMENT);
    rg_value x = rg_label(builder, rg_op1(builder, RG_OP_PIXEL_X, 0), "column");
    rg_program_desc desc;
    must(rg_builder_finish(builder, &desc, &failure));
    rg_label(builder, x, desc.instructions[0].label);
    cr_assert_eq(strcmp(desc.instructions[0].label, "column"), 0);
    rg_builder_destroy(builder);
}

Test(memory, a_gs_packet_may_be_given_its_own_bytes)
{
    always_moves = true;
    const rg_gs_write write = {RG_GS_TEST, 7};
    rg_gs_packet own = {0}, expected = {0};
    rg_gs_packet_add(&own, &write, sizeof write);
    rg_gs_packet_add(&expected, &write, sizeof write);
    const rg_gs_buffer buffer = {0, 1, RG_GS_PSMCT32};
    const rg_rect pixel = {0, 0, 1, 1};
    for (int i = 0; i < COPIES; i++) {
        rg_gs_packet_add(&own, own.bytes, sizeof write.address);
        rg_gs_packet_add(&expected, &write, sizeof write.address);
        rg_gs_packet_set(&own, (const rg_gs_write *)own.bytes, 1);
        rg_gs_packet_set(&expected, &write, 1);
        rg_gs_packet_upload(&own, buffer, pixel, own.bytes);
        rg_gs_packet_upload(&expected, buffer, pixel, &write);
    }
    cr_assert_eq(own.size, expected.size);
    cr_assert_arr_eq(own.bytes + sizeof write, expected.bytes + sizeof write, own.size - sizeof write);
    rg_gs_packet_free(&own);
    rg_gs_packet_free(&expected);
}
