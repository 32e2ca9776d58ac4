/* hyperfine finishes one command before it starts the next, so a machine that drifts would favour one. Here
   it gets one turn at a time. A round has a turn for each program and a second for the baseline, the control.
 */
#include "timing/programs.h"

#include "os/clock.h"
#include "os/json.h"
#include "os/path.h"
#include "os/process.h"
#include "os/scratch.h"
#include "timing/figures.h"
#include "timing/hyperfine.h"
#include "timing/speed_gate.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const rg_timed_program *program;
    char *words; /* the command, or a shell with it */
    double best[RG_MOST_GATE_ROUNDS];
    double samples[RG_MOST_GATE_ROUNDS * RG_MAX_REPLAYS];
    rg_speed_change change;
} side;

typedef struct {
    const rg_program_plan *plan;
    side *sides; /* the programs, and then the control if there is anything to compare */
    uint32_t side_count, rounds, runs_per_turn;
    char *export;
} comparison;

static bool needs_shell(const char *command)
{
    command += strspn(command, " \t");
    return strpbrk(command, "|&;<>`$*?[~()#!\n") || memchr(command, '=', strcspn(command, " \t"));
}

/* A shell's start is timed too, so either all have one or none has. */
static void prepare_sides(comparison *self)
{
    const rg_program_plan *plan = self->plan;
    bool shell = false;
    for (uint32_t i = 0; i < plan->count; i++)
        shell |= needs_shell(plan->items[i].command);
    for (uint32_t i = 0; i < self->side_count; i++) {
        const rg_timed_program *program = &plan->items[i < plan->count ? i : plan->baseline];
        char *quoted = rg_need(rg_shell_quote(program->command));
        self->sides[i].program = program;
        self->sides[i].words = shell ? rg_need_text("sh -c %s", quoted) : rg_need_copy(program->command);
        free(quoted);
    }
}

/* We run it ourselves the first time, since hyperfine drops what a failing program says. */
static bool run_untimed(const side *one, double time_limit, rg_error *error)
{
    char **words = rg_split_command(one->words, error);
    rg_process_result result = {0};
    bool ran = words &&
               rg_run(&(rg_process_desc){.arguments = (const char *const *)words, .seconds = time_limit},
                      &result, error) &&
               rg_process_succeeded(&result, words[0], error);
    rg_process_result_free(&result);
    free(words);
    return ran || rg_fail_in(error, "the command '%s'", one->program->name);
}

/* The best of more runs is lower, so every turn has as many as suit the slowest program. */
static bool warm_up(comparison *self, rg_error *error)
{
    const rg_program_plan *plan = self->plan;
    double slowest = 0;
    for (uint32_t i = 0; i < plan->count; i++) {
        double start = rg_now();
        if (!run_untimed(&self->sides[i], plan->time_limit, error))
            return false;
        slowest = fmax(slowest, rg_now() - start);
    }
    self->runs_per_turn = rg_replays_per_turn(slowest, plan->seconds / (double)RG_FEWEST_PAIRS);
    return true;
}

static bool take_turn(const comparison *self, side *one, rg_error *error)
{
    uint32_t runs = self->runs_per_turn;
    double *seconds = one->samples + (size_t)self->rounds * runs;
    const rg_hyperfine_job job = {one->words, runs, self->plan->time_limit * runs, self->export};
    if (!rg_hyperfine(&job, seconds, error))
        return rg_fail_in(error, "the command '%s'", one->program->name);
    one->best[self->rounds] = rg_summarize(seconds, runs).min;
    return true;
}

static bool sample_until(comparison *self, uint32_t rounds, rg_error *error)
{
    for (; self->rounds < rounds; self->rounds++)
        for (uint32_t turn = 0; turn < self->side_count; turn++)
            if (!take_turn(self, &self->sides[(turn + self->rounds) % self->side_count], error))
                return false;
    return true;
}

/* Returns whether every program has its verdict. */
static bool judge_all(const comparison *self)
{
    const rg_program_plan *plan = self->plan;
    const double *baseline = self->sides[plan->baseline].best;
    bool settled = true;
    for (uint32_t i = 0; i < plan->count; i++) {
        if (i == plan->baseline)
            continue;
        const rg_gate_samples samples = {.judged = self->sides[i].best,
                                         .other = baseline,
                                         .control = self->sides[plan->count].best,
                                         .controlled = baseline,
                                         .rounds = self->rounds};
        self->sides[i].change = rg_find_speed_change(&samples, plan->threshold);
        settled &= self->sides[i].change.verdict != RG_SPEED_INCONCLUSIVE;
    }
    return settled;
}

static bool time_all(comparison *self, rg_error *error)
{
    for (uint32_t rounds = RG_FEWEST_PAIRS; rounds <= RG_MOST_GATE_ROUNDS; rounds *= 2) {
        if (!sample_until(self, rounds, error))
            return false;
        if (judge_all(self))
            break;
    }
    return true;
}

static bool add_rows(const comparison *self, uint32_t index, json_t *figures, rg_error *error)
{
    side *one = &self->sides[index];
    uint64_t pixels = self->plan->pixels;
    uint32_t runs = self->rounds * self->runs_per_turn;
    rg_summary seconds = rg_summarize(one->samples, runs);
    json_t *row = json_pack("{s:o, s:o, s:i, s:o, s:o, s:o}",                                  //
                            "case", rg_json_text(one->program->name),                          //
                            "command", rg_json_text(one->program->command),                    //
                            "runs", (int)runs, "seconds", rg_figure_seconds(&seconds),         //
                            "pixels", pixels ? json_integer((json_int_t)pixels) : json_null(), //
                            "mpixels_per_second", rg_figure_rate(pixels, pixels ? seconds.median : NAN));
    if (!rg_figures_add(figures, "commands", row, error))
        return false;
    if (index == self->plan->baseline)
        return true;
    row = json_pack("{s:o, s:n, s:n, s:n}", "case", rg_json_text(one->program->name), "pipeline", "threads",
                    "differing_pixels");
    return rg_figures_add(figures, "comparisons", rg_figure_merge(row, rg_figure_speed_change(&one->change)),
                          error);
}

bool rg_bench_programs(const rg_program_plan *plan, json_t *figures, rg_error *error)
{
    char *hyperfine = rg_find_program("hyperfine");
    if (!hyperfine)
        return rg_fail(error, RG_ERROR_UNAVAILABLE, "--command needs hyperfine, which is not on the PATH");
    free(hyperfine);
    rg_scratch scratch;
    if (!rg_scratch_open(&scratch, error))
        return false;
    comparison self = {.plan = plan,
                       .sides = rg_need(calloc(plan->count + 1, sizeof(side))),
                       .side_count = plan->count + (plan->count > 1),
                       .export = rg_need(rg_path_join(scratch.path, "times.json"))};
    prepare_sides(&self);
    bool done = warm_up(&self, error) && time_all(&self, error);
    for (uint32_t i = 0; done && i < plan->count; i++)
        done = add_rows(&self, i, figures, error);
    if (plan->count > 1)
        rg_figures_set_against(figures, "baseline", rg_json_text(plan->items[plan->baseline].name));
    for (uint32_t i = 0; i < self.side_count; i++)
        free(self.sides[i].words);
    free(self.sides);
    free(self.export);
    rg_scratch_close(&scratch);
    return done;
}
