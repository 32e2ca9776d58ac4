#include "gate/inputs.h"

#include "gate/schedule.h"
#include "os/path.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

static void add_real_folder(rg_text_set *folders, const char *folder)
{
    char real[PATH_MAX];
    if (realpath(folder, real))
        rg_text_set_add(folders, real);
}

/* A scene may read below the cases folder and below its own, which a link can put elsewhere. */
rg_text_set rg_readable_folders(const rg_suite *suite)
{
    rg_text_set folders = {0};
    add_real_folder(&folders, suite->cases_folder);
    for (size_t i = 0; i < suite->scenes.count; i++) {
        char *folder = rg_need(rg_path_folder(suite->scenes.items[i].path));
        add_real_folder(&folders, folder);
        free(folder);
    }
    return folders;
}

bool rg_lies_in_any(const char *path, const rg_text_set *folders)
{
    char real[PATH_MAX];
    if (!realpath(path, real))
        return false;
    for (char *slash; (slash = strrchr(real, '/'));) {
        *slash = '\0';
        if (rg_text_set_has(folders, *real ? real : "/"))
            return true;
    }
    return false;
}

static void read_everything(void *context, rg_case_run *run)
{
    (void)context;
    const char *const others[] = {run->scene.same_as, run->scene.differs_from};
    bool complete = run->scene.frame || run->scene.shader_test ||
                    (run->scene.expect_error && !rg_is_fault_of_machine(&run->error));
    for (int i = 0; i < 2 && complete; i++) {
        rg_scene other = {0};
        complete = !others[i] || rg_run_other_scene(run, others[i], &other, &run->error);
        rg_scene_free(&other);
    }
    if (complete)
        rg_result_pass(&run->result);
    else
        rg_fail_scene(run);
}

static void note_failure(void *context, rg_case item, rg_result *result, const rg_task_outcome *outcome)
{
    (void)item, (void)outcome;
    *(bool *)context |= rg_result_failed(result);
    rg_result_free(result);
}

bool rg_learn_inputs(rg_suite *suite, rg_error *error)
{
    if (suite->inputs_sought)
        return true;
    suite->inputs_sought = true;
    rg_case_list all = rg_all_scenes(suite);
    const rg_schedule schedule = {.is_for_goldens = true,
                                  .context = &suite->inputs_incomplete,
                                  .judge = read_everything,
                                  .receive = note_failure};
    bool ok = rg_run_cases(suite, &all, &schedule, error);
    free(all.items);
    return ok;
}

bool rg_is_input(const rg_suite *suite, const char *path)
{
    char real[PATH_MAX];
    return realpath(path, real) && rg_text_set_has(&suite->inputs, real);
}
