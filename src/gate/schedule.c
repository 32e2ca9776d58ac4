#include "gate/schedule.h"

#include "os/clock.h"
#include "scene/dump_scene.h"
#include "scene/shader_test_scene.h"

#include <stdlib.h>
#include <string.h>

/* Each frame runs in a process of its own, which inherits its dump so as not to read all of it again. */
typedef struct {
    rg_scene_dump *dump;
    bool tried;
    size_t unfinished; /* of the scene's tasks */
} shared_dump;

typedef struct {
    rg_suite *suite;
    const rg_schedule *schedule;
    rg_case_list tasks;
    rg_pool pool;
    shared_dump *dumps; /* one for each scene */
} scheduler;

typedef struct {
    bool uses_goldens, has_golden_from;
    int32_t frames[];
} outline_message;

static rg_result blank_result(const rg_suite *suite, rg_case item)
{
    char *name = rg_case_name(suite, item);
    rg_result result = {.name = name,
                        .filter = rg_need_text("%s%s", name[0] == '-' ? "./" : "", name),
                        .scene = rg_need_copy(suite->scenes.items[item.scene].path),
                        .has_frame = item.has_frame,
                        .frame = (uint32_t)item.frame};
    rg_result_point_at(&result, result.scene, 1);
    return result;
}

bool rg_uses_goldens(const rg_scene *scene)
{
    return !scene->expect_error && !scene->same_as && !scene->differs_from && !scene->shader_test;
}

static void send_outline(const rg_scene *scene)
{
    size_t size = sizeof(outline_message) + scene->frame_count * sizeof *scene->frames;
    outline_message *message = rg_need(calloc(1, size));
    message->uses_goldens = rg_uses_goldens(scene);
    message->has_golden_from = scene->golden_from;
    for (uint32_t i = 0; i < scene->frame_count; i++)
        message->frames[i] = scene->frames[i];
    rg_pool_send(RG_SENT_OUTLINE, message, size);
    free(message);
}

static void receive_outline(const rg_task_message *sent, rg_scene_outline *outline)
{
    outline->tried = true;
    if (!sent || outline->known)
        return;
    outline_message message;
    memcpy(&message, sent->data, sizeof message);
    outline->known = true;
    outline->uses_goldens = message.uses_goldens;
    outline->has_golden_from = message.has_golden_from;
    rg_outline_set_frames(outline, sent->data + sizeof message,
                          (sent->size - sizeof message) / sizeof *message.frames);
}

static bool run_scene(const rg_case_run *run, const char *path, const rg_scene_dump *dump, bool describe_only,
                      rg_scene *scene, rg_error *error)
{
    const rg_scene_request request = {.path = path,
                                      .cases_folder = run->suite->cases_folder,
                                      .seconds = run->suite->limits.timeout,
                                      .has_frame = run->item.has_frame,
                                      .frame = run->item.frame,
                                      .describe_only = describe_only,
                                      .dump = dump};
    bool ran = rg_scene_run(&request, scene, error);
    for (size_t i = 0; i < scene->inputs.count; i++)
        if (!rg_text_set_has(&run->suite->inputs, scene->inputs.items[i]) ||
            rg_is_dump(scene->inputs.items[i]))
            rg_pool_send(RG_SENT_INPUT, scene->inputs.items[i], strlen(scene->inputs.items[i]) + 1);
    return ran;
}

bool rg_run_other_scene(const rg_case_run *run, const char *path, rg_scene *scene, rg_error *error)
{
    return run_scene(run, path, NULL, false, scene, error);
}

bool rg_fail_scene(rg_case_run *run)
{
    rg_result_point_at(&run->result, run->scene.failure.file, run->scene.failure.line);
    return rg_result_fail_with(&run->result, RG_CAUSE_SCENE_ERROR, &run->error);
}

static void begin_result(rg_case_run *run)
{
    const rg_scene *scene = &run->scene;
    if (!run->item.has_frame && scene->described && scene->frame_count > 0)
        run->item = (rg_case){run->item.scene, true, scene->frames[0]};
    run->result = blank_result(run->suite, run->item);
    run->result.title = rg_need_copy(scene->title);
    for (uint32_t i = 0; i < scene->warning_count; i++)
        rg_remarks_add(&run->result.warnings, scene->warnings[i].text, scene->warnings[i].file,
                       scene->warnings[i].line);
}

static void work(void *context, size_t task)
{
    const scheduler *state = context;
    const rg_suite *suite = state->suite;
    const rg_schedule *schedule = state->schedule;
    rg_case item = state->tasks.items[task];
    size_t share = rg_pool_jobs(suite->limits) / state->tasks.count;
    rg_case_run run = {.suite = suite,
                       .item = item,
                       .path = suite->scenes.items[item.scene].path,
                       .threads = share > 1 ? (uint32_t)share : 1};
    double start = rg_now(), limit = suite->limits.timeout;
    bool describe_only = schedule->describe_only || (schedule->is_for_goldens && rg_is_shader_test(run.path));
    bool ran =
        run_scene(&run, run.path, state->dumps[item.scene].dump, describe_only, &run.scene, &run.error);
    if (run.scene.described && !suite->outlines[item.scene].known)
        send_outline(&run.scene);
    begin_result(&run);

    if (!ran && limit > 0 && rg_now() - start >= limit) {
        rg_result_fail(&run.result, RG_CAUSE_TIMEOUT, "timed out (--timeout)");
        rg_fail_scene(&run);
    } else if (!run.scene.described) {
        rg_fail_scene(&run);
    } else if (schedule->judge) {
        schedule->judge(schedule->context, &run);
    } else {
        rg_result_pass(&run.result);
    }
    rg_pool_send_result(&run.result);
    rg_result_free(&run.result);
    rg_scene_free(&run.scene);
}

static void add_task(scheduler *state, rg_case item)
{
    rg_need_push(&state->tasks, item);
    state->dumps[item.scene].unfinished++;
}

/* A dump is opened here only once a case has done so and lived. */
static void share_dump(scheduler *state, rg_case item, const char *path)
{
    shared_dump *shared = &state->dumps[item.scene];
    if (--shared->unfinished == 0) {
        rg_scene_dump_close(shared->dump);
        shared->dump = NULL;
    } else if (!shared->tried && state->suite->outlines[item.scene].known && rg_is_dump(path)) {
        shared->dump = rg_scene_dump_open(path, NULL);
        shared->tried = true;
    } else if (shared->dump) {
        rg_scene_dump_pass(shared->dump, (uint32_t)item.frame);
    }
}

static bool finished(void *context, size_t task, const rg_task_outcome *outcome)
{
    scheduler *state = context;
    rg_case item = state->tasks.items[task];
    rg_scene_outline *outline = &state->suite->outlines[item.scene];
    receive_outline(rg_last_message(outcome, RG_SENT_OUTLINE), outline);
    const char *source = state->suite->scenes.items[item.scene].path; /* or a dump that the scene read */
    for (size_t i = 0; i < outcome->sent.count; i++) {
        if (outcome->sent.items[i].kind != RG_SENT_INPUT)
            continue;
        const char *input = outcome->sent.items[i].data;
        rg_text_set_add(&state->suite->inputs, input);
        source = !rg_is_dump(source) && rg_is_dump(input) ? input : source;
    }
    if (!state->schedule->receive)
        return true;
    if (!item.has_frame && outline->frame_count > 0) {
        item = (rg_case){item.scene, true, outline->first_frame};
        for (size_t i = 0; i < outline->frame_count; i++)
            if (outline->frames[i] != outline->first_frame)
                add_task(state, (rg_case){item.scene, true, outline->frames[i]});
        state->pool.count = state->tasks.count;
    }
    share_dump(state, item, source);
    rg_result result = blank_result(state->suite, item);
    rg_take_result(outcome, &result);
    state->schedule->receive(state->schedule->context, item, &result, outcome);
    return !rg_result_failed(&result);
}

bool rg_run_cases(rg_suite *suite, const rg_case_list *cases, const rg_schedule *schedule, rg_error *error)
{
    scheduler state = {.suite = suite,
                       .schedule = schedule,
                       .dumps = rg_need(calloc(suite->scenes.count + 1, sizeof *state.dumps))};
    for (size_t i = 0; i < cases->count; i++)
        add_task(&state, cases->items[i]);
    state.pool = (rg_pool){.limits = suite->limits,
                           .count = cases->count,
                           .context = &state,
                           .work = work,
                           .finished = finished};
    bool ok = rg_pool_run(&state.pool, error);
    for (size_t i = 0; i < suite->scenes.count; i++)
        rg_scene_dump_close(state.dumps[i].dump);
    free(state.dumps);
    free(state.tasks.items);
    return ok;
}

bool rg_outline_scenes(rg_suite *suite, const rg_case_list *cases, rg_error *error)
{
    rg_case_list untried = {0};
    for (size_t i = 0; i < cases->count; i++) {
        rg_scene_outline *outline = &suite->outlines[cases->items[i].scene];
        if (!outline->tried)
            rg_need_push(&untried, (rg_case){.scene = cases->items[i].scene});
        outline->tried = true;
    }
    bool ok = rg_run_cases(suite, &untried, &(rg_schedule){.describe_only = true}, error);
    free(untried.items);
    return ok;
}
