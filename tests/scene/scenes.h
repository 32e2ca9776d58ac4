/* Running scenes that a test writes. The scene is cases/topic/scene.lua in the scratch folder. */
#ifndef RG_TESTS_SCENE_SCENES_H
#define RG_TESTS_SCENE_SCENES_H

#include "scene/scene.h"
#include "support/support.h"

typedef struct {
    bool succeeded;
    rg_scene scene;
    rg_error error;
} outcome;

/* Each result lasts until the next run. `request` needs no path and no cases folder. */
const outcome *run_request(const char *text, rg_scene_request request);
const rg_scene *run_scene(const char *text);
const char *scene_error(const char *text);

/* A 16x8 scene whose `draw` has this body, from line 1 on. `quad` is a mesh there. */
const char *drawing(const char *body);
const rg_frame *record(const char *body);

typedef struct {
    const char *text, *message;
} refusal;

/* Each text, passed through `wrap`, must fail at line 1 with its message. Ends with {NULL}. */
void assert_refusals(const char *(*wrap)(const char *), const refusal *refusals);

#endif
