/* One workload on every pipeline and peer at every thread count, and a plain fill, all in one race. */
#include "os/json.h"
#include "timing/figures.h"

#include <math.h>
#include <string.h>

/* Rasterizers round differently. A peer drew the same picture if nearly all pixels are this close. */
enum { PEER_CHANNEL = 8 };
static const double PEER_DIFFERING_SHARE = 0.01;

typedef struct {
    const rg_bench_plan *plan;
    const rg_workload *workload;
    rg_entrant *entrants; /* the runners and then the peers, each at every thread count; last, the fill */
    json_t *figures;
} field;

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

static size_t entrant_count(const rg_bench_plan *plan)
{
    return (size_t)(plan->runner_count + plan->peer_count) * plan->threads.count + 1;
}

static rg_entrant *runner_entrant(const field *self, uint32_t runner, uint32_t threads)
{
    return &self->entrants[runner * self->plan->threads.count + threads];
}

static rg_entrant *peer_entrant(const field *self, uint32_t peer, uint32_t threads)
{
    return runner_entrant(self, self->plan->runner_count + peer, threads);
}

static rg_entrant *fill_entrant(const field *self)
{
    return &self->entrants[entrant_count(self->plan) - 1];
}

static double median_of(const rg_entrant *entrant)
{
    return entrant->withdrawn ? NAN : entrant->seconds.median;
}

static bool open_peer(const field *self, uint32_t peer, uint32_t threads, rg_error *error)
{
    rg_entrant *entrant = peer_entrant(self, peer, threads);
    const rg_runner *runner = &self->plan->peers[peer];
    if (rg_session_open(&entrant->session, runner, self->workload->scene.frame,
                        self->plan->threads.items[threads], error))
        return true;
    bool unsupported =
        error->code == RG_ERROR_UNAVAILABLE && rg_coprocess_is_open(&entrant->session.link.player);
    entrant->withdrawn = true;
    if (!unsupported || threads > 0)
        return unsupported;
    return rg_figures_add(self->figures, "skipped",
                          json_pack("{s:o, s:o}", "what",
                                    rg_json_format("%s on peer %u", self->workload->name, peer + 1), "why",
                                    rg_json_text(error->message)),
                          error);
}

static bool open_all(const field *self, rg_error *error)
{
    const rg_bench_plan *plan = self->plan;
    const rg_frame *frame = self->workload->scene.frame;
    for (uint32_t t = 0; t < plan->threads.count; t++) {
        for (uint32_t r = 0; r < plan->runner_count; r++) {
            rg_entrant *entrant = runner_entrant(self, r, t);
            entrant->withdrawn = plan->runners[r].status == RG_RUNNER_EMULATED;
            if (!entrant->withdrawn &&
                !rg_session_open(&entrant->session, &plan->runners[r], frame, plan->threads.items[t], error))
                return false;
        }
        for (uint32_t p = 0; p < plan->peer_count; p++)
            if (!open_peer(self, p, t, error))
                return false;
    }
    fill_entrant(self)->withdrawn = plan->remote;
    return rg_session_open_backend(&fill_entrant(self)->session, &fill_backend, frame, error);
}

static double scalar_seconds(const field *self, uint32_t threads)
{
    for (uint32_t r = 0; r < self->plan->runner_count; r++)
        if (self->plan->runners[r].pipeline == RG_PIPELINE_SCALAR)
            return median_of(runner_entrant(self, r, threads));
    return NAN;
}

static double one_thread_seconds(const field *self, uint32_t runner, uint32_t threads)
{
    for (uint32_t t = 0; t < self->plan->threads.count; t++)
        if (t != threads && self->plan->threads.items[t] == 1)
            return median_of(runner_entrant(self, runner, t));
    return NAN;
}

static double best_peer_seconds(const field *self, uint32_t threads)
{
    double best = NAN;
    for (uint32_t p = 0; p < self->plan->peer_count; p++)
        best = fmin(best, median_of(peer_entrant(self, p, threads)));
    return best;
}

static bool add_result(const field *self, uint32_t runner, uint32_t threads, rg_error *error)
{
    rg_entrant *entrant = runner_entrant(self, runner, threads);
    bool right = false;
    if (!rg_workload_check(self->workload, &entrant->session, &right, error))
        return false;
    double seconds = entrant->seconds.median;
    double fill_pixel = median_of(fill_entrant(self)) / (double)fill_entrant(self)->last.stats.fragments;
    json_t *gains =
        json_pack("{s:o, s:o, s:o, s:o, s:o}",                                                            //
                  "gain_over_scalar", rg_figure(scalar_seconds(self, threads) / seconds),                 //
                  "gain_over_one_thread", rg_figure(one_thread_seconds(self, runner, threads) / seconds), //
                  "gain_over_peer", rg_figure(best_peer_seconds(self, threads) / seconds),                //
                  "fill_mpixels_per_second", rg_figure_rate(1, fill_pixel),                               //
                  "time_over_fill", rg_figure(seconds / (double)entrant->last.stats.fragments / fill_pixel));
    json_t *row = rg_figure_result(self->workload, &self->plan->runners[runner],
                                   self->plan->threads.items[threads], entrant, right);
    return rg_figures_add(self->figures, "results", rg_figure_merge(row, gains), error);
}

/* A peer counts no fragments, so its rate is worked out from ours. */
static bool add_peer(const field *self, rg_entrant *entrant, uint32_t threads, uint64_t fragments,
                     rg_error *error)
{
    const rg_workload *workload = self->workload;
    uint32_t differing = 0;
    if (!rg_workload_compare(workload, &entrant->session, PEER_CHANNEL, &differing, error))
        return false;
    double share = differing / ((double)workload->reference.width * workload->reference.height);
    json_t *row =
        json_pack("{s:s, s:s, s:i, s:i, s:o, s:o, s:i, s:b}",                     //
                  "case", workload->name, "peer", entrant->session.prepared.name, //
                  "threads", (int)threads, "runs", (int)entrant->runs,            //
                  "seconds", rg_figure_seconds(&entrant->seconds),                //
                  "mpixels_per_second", rg_figure_rate(fragments, fragments ? median_of(entrant) : NAN),
                  "differing_pixels", (int)differing, "same_picture", share <= PEER_DIFFERING_SHARE);
    return rg_figures_add(self->figures, "peers", row, error);
}

static bool add_rows(const field *self, rg_error *error)
{
    const rg_bench_plan *plan = self->plan;
    uint64_t fragments = 0;
    for (uint32_t t = 0; t < plan->threads.count; t++) {
        for (uint32_t r = 0; r < plan->runner_count; r++) {
            if (runner_entrant(self, r, t)->withdrawn)
                continue;
            fragments = runner_entrant(self, r, t)->last.stats.fragments;
            if (!add_result(self, r, t, error))
                return false;
        }
        for (uint32_t p = 0; p < plan->peer_count; p++) {
            rg_entrant *entrant = peer_entrant(self, p, t);
            if (!entrant->withdrawn && !add_peer(self, entrant, plan->threads.items[t], fragments, error))
                return false;
        }
    }
    return true;
}

bool rg_bench_measure(const rg_bench_plan *plan, const rg_workload *workload, json_t *figures,
                      rg_error *error)
{
    size_t count = entrant_count(plan);
    field self = {plan, workload, rg_entrants_create(count, error), figures};
    bool measured = self.entrants && open_all(&self, error) &&
                    rg_race(self.entrants, count, plan->seconds, error) && add_rows(&self, error);
    rg_entrants_destroy(self.entrants, count);
    return measured;
}
