#include "cli/bless_job.h"
#include "cli/console.h"
#include "gate/orphans.h"
#include "gate/renames.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    rg_bless_job *job;
    rg_blessings *plan;
    const char **renames; /* for each of the report's cases */
    char standing_answer; /* 'y' after "all", and 'n' after "quit" */
    size_t asked, to_ask;
} review;

static const rg_result *reported(const review *state, const rg_blessing *blessing)
{
    return rg_result_list_find(&state->job->report.cases, blessing->result.name);
}

static const char *old_golden(const review *state, const rg_blessing *blessing)
{
    const rg_result *result = reported(state, blessing);
    return result && blessing->golden ? state->renames[result - state->job->report.cases.items] : NULL;
}

static bool is_choice(const review *state, const rg_blessing *blessing)
{
    return old_golden(state, blessing) || (!state->job->rename && blessing->action == RG_BLESS_WROTE);
}

/* The end of the input counts as "quit". */
static char read_answer(const review *state, const char *verb)
{
    static const char *const answers[] = {"yes", "no", "all", "quit"};
    char *line = NULL, answer = 0;
    size_t room = 0;
    while (!answer) {
        printf("(%zu/%zu) %s? y: yes, n: no, a: this and all the rest, q: none of the rest > ", state->asked,
               state->to_ask, verb);
        fflush(stdout);
        if (getline(&line, &room, stdin) < 0) {
            answer = 'q';
            break;
        }
        const char *word = line + strspn(line, " \t");
        size_t length = strcspn(word, " \t\r\n");
        for (size_t i = 0; length > 0 && i < sizeof answers / sizeof *answers; i++)
            if (strncasecmp(word, answers[i], length) == 0)
                answer = answers[i][0];
    }
    free(line);
    putchar('\n');
    return answer;
}

static bool is_accepted(review *state, const rg_blessing *blessing)
{
    if (state->standing_answer)
        return state->standing_answer == 'y';
    rg_result shown = *reported(state, blessing);
    shown.accept = shown.reproduce = (rg_texts){0};
    rg_print_result(&shown, RG_TONE_BAD, "FAIL", state->job->request.from);
    state->asked++;
    char answer =
        read_answer(state, old_golden(state, blessing) ? "Move the old golden" : "Accept the new picture");
    if (answer == 'a' || answer == 'q')
        state->standing_answer = answer == 'a' ? 'y' : 'n';
    return answer == 'y' || answer == 'a';
}

static void set_action(rg_blessing *blessing, rg_bless_action action, const char *why)
{
    rg_result fresh = {.name = rg_need_copy(blessing->result.name)};
    rg_result_free(&blessing->result);
    blessing->result = fresh;
    blessing->action = action;
    rg_set_text(&blessing->why, why);
}

/* Leaves in the plan what is to happen, and returns the names of the goldens to write. */
static rg_text_set choose(review *state)
{
    rg_blessing *first = state->plan->cases.items, *end = first + state->plan->cases.count;
    for (const rg_blessing *each = first; each < end; each++)
        state->to_ask += is_choice(state, each);
    rg_text_set accepted = {0};
    for (rg_blessing *each = first; each < end; each++) {
        if (is_choice(state, each) ? !is_accepted(state, each) : state->job->rename)
            set_action(each, RG_BLESS_SKIPPED, NULL);
        else if (old_golden(state, each))
            set_action(each, RG_BLESS_MOVED, old_golden(state, each));
        else if (each->action == RG_BLESS_WROTE)
            rg_text_set_add(&accepted, each->result.name);
    }
    return accepted;
}

/* The plan's entries give way to what really happened. */
static bool write_accepted(review *state, const rg_text_set *accepted, rg_error *error)
{
    rg_bless_request request = state->job->request;
    request.only = accepted;
    rg_blessings written = {0};
    bool ok = rg_bless_once(state->job, &request, &written, error);
    for (size_t i = 0, k = 0; ok && i < state->plan->cases.count; i++) {
        rg_blessing *planned = &state->plan->cases.items[i], former = *planned;
        if (!rg_text_set_has(accepted, planned->result.name))
            continue;
        if (k < written.cases.count &&
            strcmp(written.cases.items[k].result.name, planned->result.name) == 0) {
            *planned = written.cases.items[k];
            written.cases.items[k++] = former;
        } else { /* another run has replaced the report meanwhile */
            set_action(planned, RG_BLESS_SKIPPED, NULL);
        }
    }
    rg_blessings_free(&written);
    return ok;
}

static void move_accepted(const review *state)
{
    for (size_t i = 0; i < state->plan->cases.count; i++) {
        rg_blessing *blessing = &state->plan->cases.items[i];
        rg_error error;
        if (blessing->action == RG_BLESS_MOVED &&
            !rg_move_golden(blessing->why, blessing->golden, state->job->suite.golden_folder, &error)) {
            blessing->action = RG_BLESS_REFUSED;
            rg_result_fail_with(&blessing->result, RG_CAUSE_SYSTEM_ERROR, &error);
        }
    }
}

bool rg_review(rg_bless_job *job, rg_blessings *blessings, rg_error *error)
{
    rg_bless_request planning = job->request;
    planning.dry_run = true;
    rg_texts unused =
        rg_job_has_scenes(job) ? (rg_texts){0} : rg_unused_goldens(&job->report, job->suite.golden_folder);
    bool ok = rg_bless_once(job, &planning, blessings, error) &&
              (!rg_job_has_scenes(job) || rg_find_orphans(&job->suite, &unused, error));
    if (ok) {
        review state = {.job = job,
                        .plan = blessings,
                        .renames = rg_find_renames(&job->report, job->request.from, &unused),
                        .standing_answer = job->interactive ? 0 : 'y'};
        rg_text_set accepted = choose(&state);
        ok = job->request.dry_run || !accepted.tree || write_accepted(&state, &accepted, error);
        if (ok && !job->request.dry_run)
            move_accepted(&state);
        rg_text_set_free(&accepted);
        free(state.renames);
    }
    rg_texts_free(&unused);
    return ok;
}
