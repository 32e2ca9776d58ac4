/* Every allocation failing in turn, and how much is held. The linker sends this program's calls here. */
#include "random/frames.h"
#include "raster/fixture.h"

#include <errno.h>
#include <malloc.h>
#include <pthread.h>
#include <stdlib.h>

static _Atomic long countdown; /* the allocation that takes it to 0 fails */
static _Atomic long held, most_held;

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
    return counted(__real_realloc(memory, size));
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
