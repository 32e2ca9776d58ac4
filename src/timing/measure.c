/* One workload on every pipeline, engine and peer at every thread count, and a plain fill, all timed in
 * turns. */
#include "os/json.h"
#include "timing/figures.h"

#include <math.h>
#include <string.h>

/* Rasterizers round differently. A peer drew the same picture if nearly all pixels are this close. */
enum { PEER_CHANNEL = 8 };
static const double PEER_DIFFERING_SHARE = 0.01;

typedef struct {
    const rg_bench_plan *plan;
    uint32_t asked_count; /* the plan's later runners are there only to give the gain over scalar */
    const rg_workload *workload;
    rg_timing *timings; /* the runners and then the peers, each at every thread count; last, the fill */
    json_t *figures;
} timing_table;

const rg_runner *rg_plan_find(const rg_bench_plan *plan, rg_pipeline pipeline, rg_engine engine)
{
    for (uint32_t r = 0; r < plan->runner_count; r++)
        if (plan->runners[r].pipeline == pipeline && plan->runners[r].engine == engine)
            return &plan->runners[r];
    return NULL;
}

static void *create_fill(const rg_frame *frame, rg_pipeline pipeline, uint32_t threads, rg_error *error)
{
    (void)pipeline, (void)threads, (void)error;
    return frame->targets;
}

static void destroy_fill(void *size)
{
    (void)size;
}

static bool fill(void *state, uint8_t *pixels, rg_replay_stats *stats, rg_error *error)
{
    (void)error;
    const rg_size *size = state;
    stats->fragments = (uint64_t)size->width * size->height;
    memset(pixels, 0x40, stats->fragments * 4);
    return true;
}

static const rg_backend fill_backend = {.create = create_fill, .destroy = destroy_fill, .replay = fill};

static size_t timing_count(const rg_bench_plan *plan)
{
    return (size_t)(plan->runner_count + plan->peer_count) * plan->threads.count + 1;
}

static rg_timing *runner_timing(const timing_table *self, uint32_t runner, uint32_t threads)
{
    return &self->timings[runner * self->plan->threads.count + threads];
}

static rg_timing *peer_timing(const timing_table *self, uint32_t peer, uint32_t threads)
{
    return runner_timing(self, self->plan->runner_count + peer, threads);
}

static rg_timing *fill_timing(const timing_table *self)
{
    return &self->timings[timing_count(self->plan) - 1];
}

static double median_of(const rg_timing *timing)
{
    return timing->skipped ? NAN : timing->seconds.median;
}

static bool open_peer(const timing_table *self, uint32_t peer, uint32_t threads, rg_error *error)
{
    rg_timing *timing = peer_timing(self, peer, threads);
    const rg_runner *runner = &self->plan->peers[peer];
    if (rg_session_open(&timing->session, runner, self->workload->scene.frame,
                        self->plan->threads.items[threads], error))
        return true;
    bool unsupported =
        error->code == RG_ERROR_UNAVAILABLE && rg_coprocess_is_open(&timing->session.link.player);
    timing->skipped = true;
    if (!unsupported || threads > 0)
        return unsupported;
    return rg_figures_skip(self->figures, rg_json_format("%s on peer %u", self->workload->name, peer + 1),
                           rg_json_text(error->message), error);
}

static bool open_all(const timing_table *self, rg_error *error)
{
    const rg_bench_plan *plan = self->plan;
    const rg_frame *frame = self->workload->scene.frame;
    for (uint32_t t = 0; t < plan->threads.count; t++) {
        for (uint32_t r = 0; r < plan->runner_count; r++) {
            rg_timing *timing = runner_timing(self, r, t);
            timing->skipped = plan->runners[r].status == RG_RUNNER_EMULATED;
            if (!timing->skipped &&
                !rg_session_open(&timing->session, &plan->runners[r], frame, plan->threads.items[t], error))
                return false;
        }
        for (uint32_t p = 0; p < plan->peer_count; p++)
            if (!open_peer(self, p, t, error))
                return false;
    }
    fill_timing(self)->skipped = plan->remote;
    return rg_session_open_backend(&fill_timing(self)->session, &fill_backend, frame, error);
}

static double interpreted_seconds(const timing_table *self, rg_pipeline pipeline, uint32_t threads)
{
    const rg_runner *found = rg_plan_find(self->plan, pipeline, RG_ENGINE_INTERPRETER);
    return found ? median_of(runner_timing(self, (uint32_t)(found - self->plan->runners), threads)) : NAN;
}

static double one_thread_seconds(const timing_table *self, uint32_t runner, uint32_t threads)
{
    for (uint32_t t = 0; t < self->plan->threads.count; t++)
        if (t != threads && self->plan->threads.items[t] == 1)
            return median_of(runner_timing(self, runner, t));
    return NAN;
}

static double best_peer_seconds(const timing_table *self, uint32_t threads)
{
    double best = NAN;
    for (uint32_t p = 0; p < self->plan->peer_count; p++)
        best = fmin(best, median_of(peer_timing(self, p, threads)));
    return best;
}

static bool add_result(const timing_table *self, uint32_t runner, uint32_t threads, rg_error *error)
{
    rg_timing *timing = runner_timing(self, runner, threads);
    bool right = false;
    if (!rg_workload_check(self->workload, &timing->session, &right, error))
        return false;
    if (runner >= self->asked_count && right)
        return true;
    const rg_runner *own = &self->plan->runners[runner];
    double seconds = timing->seconds.median;
    double scalar = interpreted_seconds(self, RG_PIPELINE_SCALAR, threads);
    double interpreted = interpreted_seconds(self, own->pipeline, threads);
    double fill_pixel = median_of(fill_timing(self)) / (double)fill_timing(self)->last.stats.fragments;
    json_t *gains =
        json_pack("{s:o, s:o, s:o, s:o, s:o, s:o}",                    //
                  "gain_over_scalar", rg_figure(scalar / interpreted), //
                  "gain_over_interpreter",
                  rg_figure(own->engine == RG_ENGINE_COMPILER ? interpreted / seconds : NAN),             //
                  "gain_over_one_thread", rg_figure(one_thread_seconds(self, runner, threads) / seconds), //
                  "gain_over_peer", rg_figure(best_peer_seconds(self, threads) / seconds),                //
                  "fill_mpixels_per_second", rg_figure_rate(1, fill_pixel),                               //
                  "time_over_fill", rg_figure(seconds / (double)timing->last.stats.fragments / fill_pixel));
    json_t *row = rg_figure_result(self->workload, own, self->plan->threads.items[threads], timing, right);
    return rg_figures_add(self->figures, "results", rg_figure_merge(row, gains), error);
}

/* A peer counts no fragments, so its rate is worked out from ours. */
static bool add_peer(const timing_table *self, uint32_t peer, uint32_t threads, uint64_t fragments,
                     rg_error *error)
{
    rg_timing *timing = peer_timing(self, peer, threads);
    const char *name = timing->session.prepared.name;
    const rg_workload *workload = self->workload;
    uint32_t differing = 0;
    if (!rg_workload_compare(workload, &timing->session, PEER_CHANNEL, &differing, error))
        return false;
    double share = differing / ((double)workload->reference.width * workload->reference.height);
    json_t *row = json_pack(
        "{s:s, s:o, s:i, s:i, s:o, s:o, s:i, s:b}",                                                       //
        "case", workload->name, "peer", *name ? rg_json_text(name) : rg_json_format("peer %u", peer + 1), //
        "threads", (int)self->plan->threads.items[threads], "runs", (int)timing->runs,                    //
        "seconds", rg_figure_seconds(&timing->seconds),                                                   //
        "mpixels_per_second", rg_figure_rate(fragments, fragments ? median_of(timing) : NAN),
        "differing_pixels", (int)differing, "same_picture", share <= PEER_DIFFERING_SHARE);
    return rg_figures_add(self->figures, "peers", row, error);
}

static bool add_rows(const timing_table *self, rg_error *error)
{
    const rg_bench_plan *plan = self->plan;
    uint64_t fragments = 0;
    for (uint32_t t = 0; t < plan->threads.count; t++) {
        for (uint32_t r = 0; r < plan->runner_count; r++) {
            if (runner_timing(self, r, t)->skipped)
                continue;
            fragments = runner_timing(self, r, t)->last.stats.fragments;
            if (!add_result(self, r, t, error))
                return false;
        }
        for (uint32_t p = 0; p < plan->peer_count; p++)
            if (!peer_timing(self, p, t)->skipped && !add_peer(self, p, t, fragments, error))
                return false;
    }
    return true;
}

/* Scalar is interpreted, so only an interpreter may be compared with it. */
static void add_interpreters(rg_bench_plan *plan)
{
    if (!rg_plan_find(plan, RG_PIPELINE_SCALAR, RG_ENGINE_INTERPRETER))
        return;
    for (uint32_t r = 0; r < plan->runner_count; r++)
        if (!rg_plan_find(plan, plan->runners[r].pipeline, RG_ENGINE_INTERPRETER))
            plan->runners[plan->runner_count++] = rg_runner_interpreted(&plan->runners[r]);
}

bool rg_bench_measure(const rg_bench_plan *plan, const rg_workload *workload, json_t *figures,
                      rg_error *error)
{
    rg_bench_plan whole = *plan;
    add_interpreters(&whole);
    size_t count = timing_count(&whole);
    timing_table self = {&whole, plan->runner_count, workload, rg_timings_create(count, error), figures};
    bool measured = self.timings && open_all(&self, error) &&
                    rg_time_in_turns(self.timings, count, plan->seconds, error) && add_rows(&self, error);
    rg_timings_destroy(self.timings, count);
    return measured;
}
