/* Runs the scene of each case in a process of its own. A scene's frames are not known until it has run, so
   the first run of each adds the rest. */
#ifndef RG_GATE_SCHEDULE_H
#define RG_GATE_SCHEDULE_H

#include "gate/suite.h"
#include "scene/scene.h"

/* A case whose scene has just run. */
typedef struct {
    const rg_suite *suite;
    rg_case item;
    const char *path;
    rg_scene scene;
    rg_error error; /* if the scene failed */
    rg_result result;
    uint32_t threads; /* that it may use, when there are fewer cases than jobs */
} rg_case_run;

typedef struct {
    bool describe_only;
    bool is_for_goldens; /* then shader tests, which have none and read no other file, are only described */
    void *context;
    /* In the case's process, if the scene returned its table; `draw` may have failed. It must decide the
       result. NULL passes it. */
    void (*judge)(void *context, rg_case_run *run);
    /* In ours, for every result, in any order. It may change the result, and must keep or free what that
       owns. NULL runs each scene once, for its outline. */
    void (*receive)(void *context, rg_case item, rg_result *result, const rg_task_outcome *outcome);
} rg_schedule;

/* Also fills in the suite's outlines and inputs. */
bool rg_run_cases(rg_suite *suite, const rg_case_list *cases, const rg_schedule *schedule, rg_error *error);

/* Only fills in outlines, for those scenes that have not been tried. */
bool rg_outline_scenes(rg_suite *suite, const rg_case_list *cases, rg_error *error);

/* Runs the scene of `same_as` or `differs_from` at the case's frame. Free it whatever the result. */
bool rg_run_other_scene(const rg_case_run *run, const char *path, rg_scene *scene, rg_error *error);

bool rg_uses_goldens(const rg_scene *scene);

/* Fails the case with `run->error`. Returns false. */
bool rg_fail_scene(rg_case_run *run);

#endif
