/* Where one thread's time goes. A second thread samples what it is doing, so replay reads no clock. */
#include "os/clock.h"
#include "os/json.h"
#include "os/text.h"
#include "timing/figures.h"
#include "timing/heat_map.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

enum { SAMPLE_NANOSECONDS = 100000, FEWEST_SAMPLES = 200, PATIENCE = 10 };

/* Covering costs something for each triangle and something for each pixel; a triangle of this many pixels
   is taken to cost as much in one way as in the other. */
static const double PIXELS_PER_SETUP = 64;

typedef struct {
    const rg_renderer *renderer;
    atomic_bool done;
    atomic_uint busy_samples;
    uint32_t samples[RG_ACTIVITY_COUNT];
    rg_replay_stats stats;
    double frame_seconds;
} sampler;

static void *sample(void *argument)
{
    sampler *self = argument;
    while (!self->done) {
        nanosleep(&(struct timespec){.tv_nsec = SAMPLE_NANOSECONDS}, NULL);
        rg_activity activity = rg_renderer_activity(self->renderer);
        self->samples[activity]++;
        self->busy_samples += activity != RG_ACTIVITY_IDLE;
    }
    return NULL;
}

static bool replay_for(sampler *self, rg_playback *playback, double seconds, rg_error *error)
{
    double start = rg_now();
    double elapsed = 0;
    uint64_t replays = 0;
    while (elapsed < seconds ||
           (self->busy_samples < FEWEST_SAMPLES && elapsed < (double)PATIENCE * seconds)) {
        if (!rg_renderer_replay(playback->state, playback->pixels, &self->stats, error))
            return false;
        elapsed = rg_now() - start;
        self->frame_seconds = elapsed / (double)++replays;
    }
    return true;
}

static bool sample_replays(sampler *self, rg_playback *playback, double seconds, rg_error *error)
{
    self->renderer = playback->state;
    pthread_t thread;
    int failure = pthread_create(&thread, NULL, sample, self);
    if (failure)
        return rg_fail(error, RG_ERROR_SYSTEM, "cannot start a thread: %s", strerror(failure));
    bool replayed = replay_for(self, playback, seconds, error);
    self->done = true;
    pthread_join(thread, NULL);
    return replayed;
}

static double share_of(const sampler *self, rg_activity activity)
{
    return (double)self->samples[activity] / self->busy_samples;
}

static double triangle_share(const sampler *self)
{
    double setups = PIXELS_PER_SETUP * (double)self->stats.triangles_drawn;
    double of_covering = setups > 0 ? setups / (setups + (double)self->stats.fragments) : 0;
    return share_of(self, RG_ACTIVITY_VERTEX) + share_of(self, RG_ACTIVITY_BIN) +
           share_of(self, RG_ACTIVITY_COVER) * of_covering;
}

static json_t *describe_stages(const sampler *self)
{
    json_t *stages = json_object();
    for (rg_activity activity = RG_ACTIVITY_IDLE + 1; activity < RG_ACTIVITY_COUNT; activity++) {
        double share = share_of(self, activity);
        stages = rg_figure_merge(stages, json_pack("{s:{s:o, s:o}}", rg_activity_name(activity), "share",
                                                   rg_figure(share), "seconds",
                                                   rg_figure(share * self->frame_seconds)));
    }
    return stages;
}

static bool profile_pipeline(const rg_workload *workload, const rg_runner *runner, double seconds,
                             json_t *figures, rg_error *error)
{
    rg_playback playback;
    const rg_replay_options options = {runner->pipeline, runner->engine, 1};
    rg_measurement warm_up;
    sampler self = {0};
    bool sampled =
        rg_playback_open(&playback, &rg_rasterizer_backend, workload->scene.frame, &options, error) &&
        rg_playback_time(&playback, 1, &warm_up, error) && sample_replays(&self, &playback, seconds, error);
    rg_playback_close(&playback);
    if (!sampled)
        return false;
    double triangles = triangle_share(&self);
    const char *limit = self.busy_samples == 0 ? NULL : triangles > 0.5 ? "triangles" : "pixels";
    json_t *row =
        json_pack("{s:i, s:f, s:o, s:o, s:o, s:s?}",                                //
                  "samples", (int)self.busy_samples, "seconds", self.frame_seconds, //
                  "stages", describe_stages(&self),                                 //
                  "lane_occupancy", rg_figure((double)self.stats.fragments / (double)self.stats.lanes),
                  "triangle_share", rg_figure(triangles), "limited_by", limit);
    json_t *names = rg_figure_runner(json_pack("{s:s}", "case", workload->name), runner);
    return rg_figures_add(figures, "profiles", rg_figure_merge(names, row), error);
}

static json_t *describe_counters(const rg_frame *frame)
{
    json_t *counters = json_object();
    for (uint32_t i = 0; i < frame->counter_count; i++)
        counters = rg_figure_merge(
            counters, json_pack("{s:I}", frame->counters[i].name.text, (json_int_t)frame->counters[i].value));
    return counters;
}

static bool count_work(const rg_frame *frame, rg_replay_stats *stats, rg_error *error)
{
    rg_playback playback;
    bool counted =
        rg_playback_open(&playback, &rg_rasterizer_backend, frame,
                         &(rg_replay_options){rg_pipeline_widest(), RG_ENGINE_INTERPRETER, 1}, error) &&
        rg_renderer_replay(playback.state, playback.pixels, stats, error);
    rg_playback_close(&playback);
    return counted;
}

/* What is the same on every pipeline. */
static bool profile_frame(const rg_workload *workload, const char *heat_map, json_t *figures, rg_error *error)
{
    const rg_frame *frame = workload->scene.frame;
    rg_replay_stats stats;
    rg_overdraw overdraw;
    if (!count_work(frame, &stats, error) || !rg_save_heat_map(frame, heat_map, &overdraw, error))
        return false;
    json_t *row = json_pack(
        "{s:s, s:f, s:I, s:I, s:I, s:I, s:I, s:I, s:o, s:{s:f, s:i, s:f}, s:o, s:o}",                   //
        "case", workload->name, "record_seconds", workload->record_seconds,                             //
        "passes", (json_int_t)stats.passes, "draws", (json_int_t)stats.draws,                           //
        "vertices", (json_int_t)stats.vertices, "triangles", (json_int_t)stats.triangles,               //
        "triangles_drawn", (json_int_t)stats.triangles_drawn, "fragments", (json_int_t)stats.fragments, //
        "pixels_per_triangle", rg_figure((double)stats.fragments / (double)stats.triangles_drawn),      //
        "overdraw", "mean", overdraw.mean, "most", (int)overdraw.most, "covered", overdraw.covered,     //
        "heat_map", rg_json_text(heat_map), "counters", describe_counters(frame));
    return rg_figures_add(figures, "frames", row, error);
}

bool rg_bench_profile(const rg_bench_plan *plan, const rg_workload *workload, const char *folder,
                      json_t *figures, rg_error *error)
{
    char *heat_map = rg_format("%s/%s.overdraw.png", folder, workload->name);
    bool profiled = heat_map ? profile_frame(workload, heat_map, figures, error) : rg_fail_memory(error);
    free(heat_map);
    for (uint32_t i = 0; profiled && i < plan->runner_count; i++)
        if (plan->runners[i].word_count == 0)
            profiled = profile_pipeline(workload, &plan->runners[i], plan->seconds, figures, error);
    return profiled;
}
