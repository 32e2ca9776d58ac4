/* The speed gate. A process keeps a pace of its own, set by where its memory happens to lie, so each round
   starts three fresh ones and gives one sample of each: this build, the other, and this build again. */
#include "os/path.h"
#include "os/process.h"
#include "timing/figures.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { THIS, OTHER, CONTROL, SIDES };
enum { TURNS_IN_ROUND = 4, MOST_ROUNDS = 4 * RG_FEWEST_PAIRS };
static const double TURN_SECONDS = 0.005;

typedef struct {
    const rg_workload *workload;
    uint32_t threads;
    rg_runner runners[SIDES];
    const rg_bytes *files[SIDES];
    double best[SIDES][MOST_ROUNDS];
    uint32_t rounds;
    uint32_t differing; /* pixels of the other build's picture */
} comparison;

bool rg_runner_for_build(const char *program, rg_pipeline pipeline, rg_runner *runner, rg_error *error)
{
    return rg_runner_for_program((const char *[]){program, "bench", "--serve", NULL}, pipeline, runner,
                                 error);
}

/* The other build records the scene itself: its front ends and shader compiler are part of its speed. */
static bool record_into(const char *other, const rg_workload *workload, const char *path, rg_bytes *file,
                        rg_error *error)
{
    char frame[16];
    snprintf(frame, sizeof frame, "%d", workload->frame);
    const char *arguments[] = {other,     "record",       "-o",      path,
                               "--frame", frame,          "--cases", workload->cases_folder,
                               "--",      workload->path, NULL};
    rg_process_result result;
    if (!rg_run(&(rg_process_desc){.arguments = arguments}, &result, error))
        return false;
    bool recorded =
        rg_process_succeeded(&result, other, error) && rg_read_file(path, SIZE_MAX / 2, file, error);
    rg_process_result_free(&result);
    return recorded;
}

static bool record_with(const char *other, const rg_workload *workload, rg_bytes *file, rg_error *error)
{
    char *folder = rg_make_scratch_folder(error);
    if (!folder)
        return false;
    char *path = rg_path_join(folder, "other.frame");
    bool recorded = path ? record_into(other, workload, path, file, error) : rg_fail_memory(error);
    rg_remove_tree(folder);
    free(path);
    free(folder);
    return recorded;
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
            return rg_fail(error, error->code, "%s build: %s", side == OTHER ? "the other" : "this",
                           error->message);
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

static json_t *describe_interval(rg_interval interval)
{
    return json_pack("{s:o, s:o, s:o}", "ratio", rg_figure(interval.ratio), "low", rg_figure(interval.low),
                     "high", rg_figure(interval.high));
}

/* Looks at the samples three times at most, doubling them while the answer is open. */
static bool compare(comparison *self, const rg_speed_gate *gate, json_t *figures, rg_error *error)
{
    rg_interval time = {0};
    rg_interval control = {0};
    rg_speed_verdict verdict = RG_SPEED_INCONCLUSIVE;
    for (uint32_t rounds = RG_FEWEST_PAIRS; rounds <= MOST_ROUNDS && verdict == RG_SPEED_INCONCLUSIVE;
         rounds *= 2) {
        if (!sample_until(self, rounds, error))
            return false;
        control = rg_paired_ratio(self->best[CONTROL], self->best[THIS], rounds);
        time = rg_allow_for_noise(rg_paired_ratio(self->best[THIS], self->best[OTHER], rounds), control);
        verdict = rg_judge_speed(time, gate->threshold);
    }
    json_t *row = json_pack(
        "{s:s, s:s, s:i, s:s, s:o, s:o, s:f, s:f, s:i, s:f, s:f, s:i}",                           //
        "case", self->workload->name, "pipeline", rg_pipeline_name(self->runners[THIS].pipeline), //
        "threads", (int)self->threads, "verdict", rg_speed_verdict_name(verdict),                 //
        "time", describe_interval(time), "control", describe_interval(control),                   //
        "confidence", (double)RG_CONFIDENCE_PERCENT / 100, "threshold", gate->threshold,          //
        "rounds", (int)self->rounds, "this_seconds", rg_summarize(self->best[THIS], self->rounds).median,
        "other_seconds", rg_summarize(self->best[OTHER], self->rounds).median, //
        "differing_pixels", (int)self->differing);
    return rg_figures_add(figures, "comparisons", row, error);
}

static bool compare_all(const rg_bench_plan *plan, const rg_speed_gate *gate, const comparison *start,
                        json_t *figures, rg_error *error)
{
    for (uint32_t t = 0; t < plan->threads.count; t++) {
        for (uint32_t r = 0; r < plan->runner_count; r++) {
            comparison self = *start;
            self.threads = plan->threads.items[t];
            for (int side = 0; side < SIDES; side++)
                if (!rg_runner_for_build(side == OTHER ? gate->other : RG_THIS_BUILD,
                                         plan->runners[r].pipeline, &self.runners[side], error))
                    return false;
            if (!compare(&self, gate, figures, error))
                return false;
        }
    }
    return true;
}

bool rg_bench_against(const rg_bench_plan *plan, const rg_speed_gate *gate, const rg_workload *workload,
                      json_t *figures, rg_error *error)
{
    uint8_t *encoded = NULL;
    rg_bytes ours = {0};
    rg_bytes theirs = {0};
    bool ready = rg_frame_encode(workload->scene.frame, &encoded, &ours.size, error) &&
                 record_with(gate->other, workload, &theirs, error);
    ours.data = (char *)encoded;
    comparison start = {.workload = workload,
                        .files = {[THIS] = &ours, [OTHER] = &theirs, [CONTROL] = &ours}};
    bool compared = ready && compare_all(plan, gate, &start, figures, error);
    free(encoded);
    free(theirs.data);
    return compared;
}
