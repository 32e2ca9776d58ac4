/* The speed gate. A process keeps a pace of its own, set by where its memory happens to lie, so each round
   starts three fresh ones and gives one sample of each: this build, the other, and this build again. */
#include "os/json.h"
#include "timing/figures.h"
#include "timing/other_side.h"
#include "timing/speed_gate.h"

#include <math.h>
#include <stdlib.h>

enum { THIS, OTHER, CONTROL, SIDES };
enum { TURNS_IN_ROUND = 4 };
static const double TURN_SECONDS = 0.005;

typedef struct {
    const rg_workload *workload;
    uint32_t threads;
    rg_runner runners[SIDES];
    const rg_bytes *files[SIDES];
    double best[SIDES][RG_MOST_GATE_ROUNDS];
    uint32_t rounds;
    uint32_t differing; /* pixels of the other build's picture */
} comparison;

bool rg_runner_for_build(const char *program, const rg_runner *like, rg_runner *runner, rg_error *error)
{
    return rg_runner_for_program((const char *[]){program, "bench", "--serve", NULL}, like->pipeline, runner,
                                 error) &&
           rg_runner_choose_engine(runner, like->wanted_engine, error);
}

static bool fail_on_side(uint32_t side, rg_error *error)
{
    return rg_fail_in(error, "%s build", side == OTHER ? "the other" : "this");
}

/* Noise only ever adds time, so a side's sample is its best replay of the round. */
static bool time_round(comparison *self, rg_session *sessions, rg_error *error)
{
    uint32_t round = self->rounds;
    double fastest = INFINITY;
    rg_measurement measured;
    for (uint32_t turn = 0; turn < SIDES; turn++) {
        uint32_t side = (turn + round) % SIDES;
        if (!rg_session_open_file(&sessions[side], &self->runners[side], self->files[side]->data,
                                  self->files[side]->size, self->threads, error) ||
            !rg_session_time(&sessions[side], 1, &measured, error))
            return fail_on_side(side, error);
        fastest = fmin(fastest, measured.seconds[0]);
        self->best[side][round] = INFINITY;
    }
    uint32_t replays_per_turn = rg_replays_per_turn(fastest, TURN_SECONDS);
    for (uint32_t turn = 0; turn < SIDES * TURNS_IN_ROUND; turn++) {
        uint32_t side = (turn + round) % SIDES;
        if (!rg_session_time(&sessions[side], replays_per_turn, &measured, error))
            return false;
        self->best[side][round] =
            fmin(self->best[side][round], rg_summarize(measured.seconds, replays_per_turn).min);
    }
    return round > 0 || rg_workload_compare(self->workload, &sessions[OTHER], 0, &self->differing, error);
}

static bool sample_until(comparison *self, uint32_t rounds, rg_error *error)
{
    for (; self->rounds < rounds; self->rounds++) {
        rg_session sessions[SIDES] = {0};
        bool timed = time_round(self, sessions, error);
        for (int side = 0; side < SIDES; side++)
            rg_session_close(&sessions[side]);
        if (!timed)
            return false;
    }
    return true;
}

static bool compare(comparison *self, const rg_speed_gate *gate, json_t *figures, rg_error *error)
{
    rg_speed_change change = {.verdict = RG_SPEED_INCONCLUSIVE};
    for (uint32_t rounds = RG_FEWEST_PAIRS;
         rounds <= RG_MOST_GATE_ROUNDS && change.verdict == RG_SPEED_INCONCLUSIVE; rounds *= 2) {
        if (!sample_until(self, rounds, error))
            return false;
        const rg_gate_samples samples = {.judged = self->best[THIS],
                                         .other = self->best[OTHER],
                                         .control = self->best[CONTROL],
                                         .controlled = self->best[THIS],
                                         .rounds = rounds};
        change = rg_find_speed_change(&samples, gate->threshold);
    }
    json_t *row = rg_figure_runner(json_pack("{s:s}", "case", self->workload->name), &self->runners[THIS]);
    row = rg_figure_merge(row, json_pack("{s:s, s:i, s:i}", "other_engine",
                                         rg_engine_name(self->runners[OTHER].engine), "threads",
                                         (int)self->threads, "differing_pixels", (int)self->differing));
    return rg_figures_add(figures, "comparisons", rg_figure_merge(row, rg_figure_speed_change(&change)),
                          error);
}

static bool compare_all(const rg_bench_plan *plan, const rg_speed_gate *gate, const comparison *start,
                        json_t *figures, rg_error *error)
{
    for (uint32_t t = 0; t < plan->threads.count; t++) {
        for (uint32_t r = 0; r < plan->runner_count; r++) {
            comparison self = *start;
            self.threads = plan->threads.items[t];
            for (uint32_t side = 0; side < SIDES; side++)
                if (!rg_runner_for_build(side == OTHER ? rg_other_program(gate) : RG_THIS_BUILD,
                                         &plan->runners[r], &self.runners[side], error))
                    return fail_on_side(side, error);
            if (!compare(&self, gate, figures, error))
                return false;
        }
    }
    return true;
}

bool rg_bench_against(const rg_bench_plan *plan, const rg_speed_gate *gate, const rg_workload *workload,
                      json_t *figures, rg_error *error)
{
    rg_bytes theirs = {0};
    bool refused = false;
    if (!rg_record_other_side(gate, workload, &theirs, &refused, error))
        return refused && !workload->old &&
               rg_figures_skip(figures, rg_json_format("comparing %s", workload->name),
                               rg_json_format("the other build cannot draw it: %s", error->message), error);
    uint8_t *encoded = NULL;
    rg_bytes ours = {0};
    bool ready = rg_frame_encode(workload->scene.frame, &encoded, &ours.size, error);
    ours.data = (char *)encoded;
    comparison start = {.workload = workload,
                        .files = {[THIS] = &ours, [OTHER] = &theirs, [CONTROL] = &ours}};
    bool compared = ready && compare_all(plan, gate, &start, figures, error);
    free(encoded);
    free(theirs.data);
    return compared;
}
