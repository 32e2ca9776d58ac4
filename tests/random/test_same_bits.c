#include "random/same_bits.h"
#include "support/support.h"

#include <libgen.h>
#include <stdlib.h>

static const char *same_bits_path(void)
{
    return formatted("%s/same-bits", dirname((char *)formatted("%s", rastergate_path())));
}

static void use_own_cache(void)
{
    setenv("RASTERGATE_CACHE", scratch_path("cache"), 1);
}

Test(same_bits, a_quick_slice_agrees, .init = use_own_cache)
{
    command_result result = run_program(same_bits_path(), "0", "200", "6", "differing");
    assert_status(result, 0);
    assert_contains(result.out, "scalar 200 frames agree");
    cr_assert_not(scratch_exists("differing"));
}

Test(same_bits, a_run_that_compares_nothing_does_not_pass, .init = use_own_cache)
{
    assert_status(run_program(same_bits_path(), "0", "0", "0", "differing"), 1);
    assert_status(run_program(same_bits_path(), "0", "1e5", "0", "differing"), 2);
}

/* The planted faults show on seven threads, in a frame with a primitive that is drawn without perspective. */
static bool is_affected(const rg_frame *frame, uint32_t threads)
{
    for (uint32_t i = 0; i < frame->command_count; i++) {
        const rg_command *command = &frame->commands[i];
        if (command->kind == RG_COMMAND_DRAW && command->draw.affine &&
            rg_mesh_primitive_count(&frame->meshes[command->draw.mesh.id - 1]))
            return threads == 7;
    }
    return false;
}

static bool draw_a_wrong_pixel(const rg_runner *runner, const rg_frame *frame, uint32_t threads,
                               uint8_t *pixels, uint64_t *fragments, rg_error *error)
{
    bool drawn = draw_on_runner(runner, frame, threads, pixels, fragments, error);
    pixels[3 * 4] ^= is_affected(frame, threads);
    return drawn;
}

static bool count_wrongly(const rg_runner *runner, const rg_frame *frame, uint32_t threads, uint8_t *pixels,
                          uint64_t *fragments, rg_error *error)
{
    bool drawn = draw_on_runner(runner, frame, threads, pixels, fragments, error);
    *fragments += is_affected(frame, threads);
    return drawn;
}

static const char *log_of_failing_run(frame_drawer *draw)
{
    same_bits_run run = {100, 8, 0, scratch_path("differing"), draw, fopen(scratch_path("log"), "w")};
    cr_assert(run.log);
    cr_assert_not(check_same_bits(&run));
    fclose(run.log);
    return scratch_read("log", NULL);
}

Test(same_bits, a_failure_prints_its_seed_and_saves_a_reduced_frame, .init = use_own_cache)
{
    const char *log = log_of_failing_run(draw_a_wrong_pixel);
    cr_assert(strncmp(log, "seed 10", 7) == 0, "%s", log);
    assert_contains(log, "scalar on 7 threads: pixel 3,0 is");

    size_t size;
    rg_error error;
    const char *bytes = scratch_read(formatted("differing/%.3s.frame", log + 5), &size);
    rg_frame *reduced = rg_frame_decode((const uint8_t *)bytes, size, &error);
    cr_assert(reduced, "%s", error.message);
    cr_assert(is_affected(reduced, 7));
    cr_assert_eq(reduced->command_count, 1);
    uint32_t primitives = 0;
    for (uint32_t i = 0; i < reduced->mesh_count; i++)
        primitives += rg_mesh_primitive_count(&reduced->meshes[i]);
    cr_assert_eq(primitives, 1);
    rg_frame_destroy(reduced);
}

static rg_engine faulty_engine;

static bool spoil_one_engine(const rg_runner *runner, const rg_frame *frame, uint32_t threads,
                             uint8_t *pixels, uint64_t *fragments, rg_error *error)
{
    bool drawn = draw_on_runner(runner, frame, threads, pixels, fragments, error);
    pixels[0] ^= runner->pipeline == rg_pipeline_widest() && runner->engine == faulty_engine;
    return drawn;
}

Test(same_bits, every_frame_meets_both_engines, .init = use_own_cache)
{
    for (faulty_engine = RG_ENGINE_INTERPRETER; faulty_engine <= RG_ENGINE_COMPILER; faulty_engine++) {
        const char *log = log_of_failing_run(spoil_one_engine);
        for (int seed = 100; seed < 103; seed++)
            assert_contains(log, formatted("seed %d: %s %s on ", seed,
                                           faulty_engine == RG_ENGINE_COMPILER ? "compiled" : "interpreted",
                                           rg_pipeline_name(rg_pipeline_widest())));
    }
}

Test(same_bits, fragment_counts_are_compared_too, .init = use_own_cache)
{
    assert_contains(log_of_failing_run(count_wrongly), " fragments, not ");
}
