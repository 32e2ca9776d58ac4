#include "random/same_bits.h"

#include "os/file.h"
#include "os/path.h"
#include "random/reduce.h"
#include "runner/session.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_FAILURES = 5 };

static const uint32_t thread_counts[] = {1, 2, 7};

typedef struct {
    uint32_t *pixels;
    uint64_t fragments;
} picture;

typedef struct {
    const same_bits_run *run;
    rg_runner runners[RG_PIPELINE_COUNT]; /* with the compiler, where they have it */
    uint64_t compared[RG_PIPELINE_COUNT], fragments;
    const rg_runner *runner; /* this and `threads` are being checked */
    uint32_t threads;
    rg_error error;
} checker;

bool draw_on_runner(const rg_runner *runner, const rg_frame *frame, uint32_t threads, uint8_t *pixels,
                    uint64_t *fragments, rg_error *error)
{
    rg_session session;
    rg_measurement batch = {0};
    bool drawn = rg_session_open(&session, runner, frame, threads, error) &&
                 rg_session_time(&session, 1, &batch, error) && rg_session_pixels(&session, pixels, error);
    rg_session_close(&session);
    *fragments = batch.stats.fragments;
    return drawn;
}

/* Free the pixels whatever the result. */
static bool draw(checker *self, const rg_runner *runner, uint32_t threads, const rg_frame *frame,
                 picture *result)
{
    result->pixels = calloc((size_t)frame->targets[0].width * frame->targets[0].height, sizeof(uint32_t));
    if (!result->pixels)
        return rg_fail_memory(&self->error);
    return self->run->draw(runner, frame, threads, (uint8_t *)result->pixels, &result->fragments,
                           &self->error);
}

static bool matches(checker *self, const rg_frame *frame, const picture *expected)
{
    rg_size size = frame->targets[0];
    picture actual;
    bool same = draw(self, self->runner, self->threads, frame, &actual);
    for (uint32_t i = 0; same && i < size.width * size.height; i++)
        if (actual.pixels[i] != expected->pixels[i])
            same = rg_fail(&self->error, RG_ERROR_INPUT, "pixel %u,%u is %08x, not %08x", i % size.width,
                           i / size.width, actual.pixels[i], expected->pixels[i]);
    if (same && actual.fragments != expected->fragments)
        same = rg_fail(&self->error, RG_ERROR_INPUT, "%" PRIu64 " fragments, not %" PRIu64, actual.fragments,
                       expected->fragments);
    free(actual.pixels);
    return same;
}

static bool still_differs(const rg_frame *frame, void *context)
{
    checker *self = context;
    picture expected;
    bool differs = draw(self, &self->runners[RG_PIPELINE_SCALAR], 1, frame, &expected) &&
                   !matches(self, frame, &expected);
    free(expected.pixels);
    return differs;
}

static void report(checker *self, uint64_t seed, const rg_frame *frame)
{
    const same_bits_run *run = self->run;
    fprintf(run->log, "seed %" PRIu64 ": %s on %u threads: %s\n", seed, rg_name_runner(self->runner).text,
            self->threads, self->error.message);
    char path[4096];
    snprintf(path, sizeof path, "%s/%" PRIu64 ".frame", run->folder, seed);
    rg_error error;
    uint8_t *bytes = NULL;
    size_t size;
    rg_frame *reduced = reduce_frame(frame, still_differs, self, &error);
    if (reduced && rg_frame_encode(reduced, &bytes, &size, &error) && rg_make_folders(run->folder, &error) &&
        rg_write_file(path, bytes, size, &error))
        fprintf(run->log, "  reduced from %u commands to %u: %s\n", frame->command_count,
                reduced->command_count, path);
    else
        fprintf(run->log, "  no frame was saved: %s\n", error.message);
    free(bytes);
    rg_frame_destroy(reduced);
}

static uint64_t frames_for(const same_bits_run *run, const rg_runner *runner)
{
    if (runner->status == RG_RUNNER_UNAVAILABLE)
        return 0;
    return runner->status == RG_RUNNER_NATIVE ? run->frames : run->emulated_frames;
}

/* The engines take turns with the thread counts: every frame meets both, and three seeds meet every pair. */
static bool check_pipeline(checker *self, const rg_runner *runner, uint64_t seed, const rg_frame *frame,
                           const picture *expected)
{
    const rg_runner interpreted = rg_runner_interpreted(runner);
    uint32_t turns = runner->status == RG_RUNNER_NATIVE ? COUNT(thread_counts) : 2;
    bool same = true;
    for (uint32_t turn = 0; same && turn < turns; turn++) {
        self->runner = turn % 2 ? &interpreted : runner;
        self->threads = thread_counts[(seed + turn) % COUNT(thread_counts)];
        bool is_reference = runner->pipeline == RG_PIPELINE_SCALAR && self->threads == 1;
        same = is_reference || matches(self, frame, expected);
    }
    if (!same)
        report(self, seed, frame);
    self->runner = NULL;
    self->compared[runner->pipeline] += same;
    return same;
}

static bool check_frame(checker *self, const glsl_shaders *shaders, uint64_t number)
{
    uint64_t seed = self->run->first_seed + number;
    picture expected = {0};
    rg_frame *frame = random_frame(seed, shaders, &self->error);
    bool same = frame && draw(self, &self->runners[RG_PIPELINE_SCALAR], 1, frame, &expected);
    if (!same)
        fprintf(self->run->log, "seed %" PRIu64 ": %s\n", seed, self->error.message);
    for (rg_pipeline pipeline = 0; same && pipeline < RG_PIPELINE_COUNT; pipeline++) {
        if (number < frames_for(self->run, &self->runners[pipeline]))
            same = check_pipeline(self, &self->runners[pipeline], seed, frame, &expected);
    }
    self->fragments += expected.fragments;
    free(expected.pixels);
    rg_frame_destroy(frame);
    return same;
}

static void summarise(const checker *self, uint32_t failures)
{
    for (rg_pipeline pipeline = 0; pipeline < RG_PIPELINE_COUNT; pipeline++) {
        const rg_runner *runner = &self->runners[pipeline];
        fprintf(self->run->log, "%-7s", rg_pipeline_name(pipeline));
        if (frames_for(self->run, runner))
            fprintf(self->run->log, "%" PRIu64 " frames agree (%s) on %s%s%s\n", self->compared[pipeline],
                    rg_runner_status_name(runner->status),
                    runner->engine == RG_ENGINE_COMPILER ? "both engines" : "the interpreter",
                    *runner->why_interpreted ? "; the compiler was skipped: " : "", runner->why_interpreted);
        else
            fprintf(self->run->log, "skipped: %s\n",
                    runner->status == RG_RUNNER_UNAVAILABLE ? runner->why : "no frames were asked for");
    }
    fprintf(self->run->log,
            "%u frames failed; the frames from seed %" PRIu64 " on held %" PRIu64 " fragments\n", failures,
            self->run->first_seed, self->fragments);
}

bool check_same_bits(const same_bits_run *run)
{
    checker self = {.run = run};
    uint64_t count = 0;
    for (rg_pipeline pipeline = 0; pipeline < RG_PIPELINE_COUNT; pipeline++) {
        rg_runner *runner = &self.runners[pipeline];
        rg_runner_find(pipeline, NULL, runner);
        if (frames_for(run, runner) && !rg_runner_choose_engine(runner, RG_ENGINE_AUTO, &self.error)) {
            fprintf(run->log, "%s\n", self.error.message);
            return false;
        }
        if (frames_for(run, runner) > count)
            count = frames_for(run, runner);
    }
    glsl_shaders shaders;
    bool compiled = glsl_compile(&shaders, &self.error);
    uint32_t failures = 0;
    for (uint64_t number = 0; compiled && number < count && failures < MOST_FAILURES; number++)
        failures += !check_frame(&self, &shaders, number);
    glsl_free(&shaders);
    if (compiled)
        summarise(&self, failures);
    else
        fprintf(run->log, "%s\n", self.error.message);
    return compiled && count > 0 && failures == 0;
}
