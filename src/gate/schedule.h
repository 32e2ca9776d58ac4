/* Runs the scene of each case in a process of its own, and gathers the results. A scene's frames are
   not known until it has run, so the first run of each adds the rest. */
#ifndef RG_GATE_SCHEDULE_H
#define RG_GATE_SCHEDULE_H

#include "gate/suite.h"
#include "scene/scene.h"

/* A case whose scene has just run. */
typedef struct {
    const rg_suite *suite;
    rg_case item;
    const char *name, *path;
    rg_scene scene;
    rg_error error; /* if the scene failed */
    json_t *result;
    uint32_t threads; /* that it may use, when there are fewer cases than jobs */
} rg_trial;

typedef struct {
    bool describe_only;
    const char *scratch; /* see rg_pool */
    void *context;
    /* In the case's process, if the scene returned its table; `draw` may have failed. May be NULL. */
    void (*judge)(void *context, rg_trial *trial);
    /* In ours, for every result. May be NULL. */
    void (*amend)(void *context, json_t *result);
} rg_schedule;

/* Returns an array of results in order of name, or NULL. Fills in the outlines of the scenes. */
json_t *rg_run_cases(rg_suite *suite, const rg_case_list *cases, const rg_schedule *schedule,
                     rg_error *error);

/* Only fills in outlines, for those scenes that have not been tried. */
bool rg_outline_scenes(rg_suite *suite, const rg_case_list *cases, rg_error *error);

bool rg_uses_goldens(const rg_scene *scene);

/* Fails the trial with `trial->error`. Returns false. */
bool rg_trial_fail_scene(rg_trial *trial);

#endif
