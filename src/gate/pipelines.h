/* Drawing a case on several pipelines, which must agree. */
#ifndef RG_GATE_PIPELINES_H
#define RG_GATE_PIPELINES_H

#include "gate/judge.h"
#include "gate/schedule.h"
#include "results/results.h"
#include "runner/runner.h"

bool rg_any_pipeline(const bool listed[RG_PIPELINE_COUNT]);

typedef struct {
    bool only[RG_PIPELINE_COUNT];     /* none set: every one that can run */
    bool required[RG_PIPELINE_COUNT]; /* these run in any case */
    const char *runner;               /* see rg_runner_find */
    rg_engine engine;
} rg_pipeline_request;

typedef struct {
    rg_runner all[RG_PIPELINE_COUNT];
    const rg_runner *chosen[RG_PIPELINE_COUNT]; /* the first draws the picture that is judged */
    uint32_t count;
} rg_pipeline_set;

/* Asking for a pipeline that cannot run, or for the compiler where it cannot, is a failure. */
bool rg_choose_pipelines(const rg_pipeline_request *request, rg_pipeline_set *set, rg_error *error);
void rg_record_pipelines(const rg_pipeline_set *set, rg_results *results);

/* The message of a failure names `scene_path`. Free the image whatever the result. */
bool rg_draw_frame(const rg_runner *runner, const rg_frame *frame, uint32_t threads, const char *scene_path,
                   rg_image *image, rg_error *error);

/* Whether a failure to draw is the scene's, or that of the pipeline's player. */
rg_cause rg_replay_cause(const rg_error *error);

/* Fails the case unless all draw the same picture; that of two who disagree goes to `out`, unless NULL. */
bool rg_draw_on_pipelines(const rg_pipeline_set *set, rg_case_run *run, const char *out, rg_picture *picture);

#endif
