#include "gate/schedule.h"

#include "gate/results.h"
#include "os/clock.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    rg_suite *suite;
    const rg_schedule *schedule;
    rg_case_list tasks;
    rg_pool pool;
    json_t *texts; /* see rg_results_keep; NULL when only outlines are wanted */
} schedule_run;

static json_t *blank_result(const rg_suite *suite, rg_case item)
{
    const char *path = suite->scenes.files[item.scene].path;
    char *name = rg_case_name(suite, item);
    json_t *result = rg_result_create(name);
    json_object_set_new(result, "filter", rg_json_format("%s%s", name[0] == '-' ? "./" : "", name));
    json_object_set_new(result, "scene", rg_json_text(path));
    if (item.has_frame)
        json_object_set_new(result, "frame", json_integer(item.frame));
    rg_result_point_at(result, path, 1);
    free(name);
    return result;
}

bool rg_uses_goldens(const rg_scene *scene)
{
    return !scene->expect_error && !scene->same_as && !scene->differs_from;
}

static void send_outline(const rg_scene *scene)
{
    json_t *frames = json_array();
    for (uint32_t i = 0; i < scene->frame_count; i++)
        json_array_append_new(frames, json_integer(scene->frames[i]));
    rg_pool_send("outline", json_pack("{so sb}", "frames", frames, "uses_goldens", rg_uses_goldens(scene)));
}

static void receive_outline(const json_t *sent, rg_scene_outline *outline)
{
    outline->tried = true;
    if (!sent || outline->known)
        return;
    const json_t *frames = json_object_get(sent, "frames");
    outline->known = true;
    outline->uses_goldens = json_is_true(json_object_get(sent, "uses_goldens"));
    outline->frame_count = json_array_size(frames);
    outline->frames = rg_need(calloc(outline->frame_count + 1, sizeof *outline->frames));
    for (size_t i = 0; i < outline->frame_count; i++)
        outline->frames[i] = (int32_t)json_integer_value(json_array_get(frames, i));
}

bool rg_trial_fail_scene(rg_trial *trial)
{
    rg_result_point_at(trial->result, trial->scene.failure.file, trial->scene.failure.line);
    return rg_result_fail_with(trial->result, RG_CAUSE_SCENE_ERROR, &trial->error);
}

static void begin_result(rg_trial *trial)
{
    const rg_scene *scene = &trial->scene;
    if (!trial->item.has_frame && scene->described && scene->frame_count > 0)
        trial->item = (rg_case){trial->item.scene, true, scene->frames[0]};
    trial->result = blank_result(trial->suite, trial->item);
    trial->name = rg_text_field(trial->result, "name");
    json_object_set_new(trial->result, "title", rg_json_text(scene->title));
    for (uint32_t i = 0; i < scene->warning_count; i++)
        rg_result_add_line(trial->result, "warnings", scene->warnings[i].text, scene->warnings[i].file,
                           scene->warnings[i].line);
}

static void work(void *context, size_t task)
{
    const schedule_run *run = context;
    const rg_suite *suite = run->suite;
    rg_case item = run->tasks.items[task];
    size_t share = rg_pool_jobs(suite->limits) / run->tasks.count;
    rg_trial trial = {.suite = suite,
                      .item = item,
                      .path = suite->scenes.files[item.scene].path,
                      .threads = share > 1 ? (uint32_t)share : 1};
    const rg_scene_request request = {.path = trial.path,
                                      .cases_folder = suite->cases_folder,
                                      .seconds = suite->limits.timeout,
                                      .has_frame = item.has_frame,
                                      .frame = item.frame,
                                      .describe_only = run->schedule->describe_only};
    double start = rg_now();
    bool ran = rg_scene_run(&request, &trial.scene, &trial.error);
    if (trial.scene.described)
        send_outline(&trial.scene);
    begin_result(&trial);

    if (!ran && request.seconds > 0 && rg_now() - start >= request.seconds) {
        rg_result_fail(trial.result, RG_CAUSE_TIMEOUT, "timed out (--timeout)");
        rg_trial_fail_scene(&trial);
    } else if (!trial.scene.described) {
        rg_trial_fail_scene(&trial);
    } else if (run->schedule->judge) {
        run->schedule->judge(run->schedule->context, &trial);
    }
    rg_pool_send("result", trial.result);
    rg_scene_free(&trial.scene);
}

static bool finished(void *context, size_t task, const rg_task_outcome *outcome)
{
    schedule_run *run = context;
    rg_case item = run->tasks.items[task];
    rg_scene_outline *outline = &run->suite->outlines[item.scene];
    receive_outline(json_object_get(outcome->sent, "outline"), outline);
    if (!run->texts)
        return true;
    if (!item.has_frame && outline->frame_count > 0) {
        item = (rg_case){item.scene, true, outline->frames[0]};
        for (size_t i = 1; i < outline->frame_count; i++)
            rg_case_list_add(&run->tasks, (rg_case){item.scene, true, outline->frames[i]});
        run->pool.count = run->tasks.count;
    }
    json_t *result = rg_outcome_result(outcome, blank_result(run->suite, item));
    if (run->schedule->amend)
        run->schedule->amend(run->schedule->context, result);
    return rg_results_keep(run->texts, result);
}

static bool run_tasks(schedule_run *run, rg_error *error)
{
    run->pool = (rg_pool){.limits = run->suite->limits,
                          .count = run->tasks.count,
                          .scratch = run->schedule->scratch,
                          .context = run,
                          .work = work,
                          .finished = finished};
    bool ok = rg_pool_run(&run->pool, error);
    free(run->tasks.items);
    return ok;
}

json_t *rg_run_cases(rg_suite *suite, const rg_case_list *cases, const rg_schedule *schedule, rg_error *error)
{
    schedule_run run = {.suite = suite, .schedule = schedule, .texts = json_array()};
    for (size_t i = 0; i < cases->count; i++)
        rg_case_list_add(&run.tasks, cases->items[i]);
    json_t *results = run_tasks(&run, error) ? rg_results_gather(run.texts) : NULL;
    json_decref(run.texts);
    return results;
}

bool rg_outline_scenes(rg_suite *suite, const rg_case_list *cases, rg_error *error)
{
    schedule_run run = {.suite = suite, .schedule = &(rg_schedule){.describe_only = true}};
    for (size_t i = 0; i < cases->count; i++) {
        rg_scene_outline *outline = &suite->outlines[cases->items[i].scene];
        if (!outline->tried)
            rg_case_list_add(&run.tasks, (rg_case){.scene = cases->items[i].scene});
        outline->tried = true;
    }
    return run_tasks(&run, error);
}
