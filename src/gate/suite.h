/* A suite: scenes in one folder, and their goldens in another. */
#ifndef RG_GATE_SUITE_H
#define RG_GATE_SUITE_H

#include "gate/pool.h"
#include "os/listing.h"

#include <stdint.h>

#define RG_DEFAULT_CASES "cases"
#define RG_DEFAULT_GOLDEN "golden"

/* What running a scene has told us. */
typedef struct {
    bool tried, known;
    bool uses_goldens, has_golden_from;
    int32_t first_frame; /* as the scene lists them */
    int32_t *frames;     /* in ascending order */
    size_t frame_count;  /* 0 without `frames` */
} rg_scene_outline;

typedef struct {
    const char *cases_folder, *golden_folder; /* set these and `limits`, then open it */
    rg_pool_limits limits;
    rg_listing scenes, goldens;
    rg_scene_outline *outlines;            /* one for each scene */
    rg_text_set inputs;                    /* the real path of each file that a scene has been seen to read */
    bool inputs_sought, inputs_incomplete; /* every scene has run for them; one of those failed */
} rg_suite;

/* The golden folder may be missing or NULL. Close the suite whatever the result. */
bool rg_suite_open(rg_suite *suite, rg_error *error);
void rg_suite_close(rg_suite *suite);

/* Without a frame, it stands for every case of the scene. */
typedef struct {
    size_t scene;
    bool has_frame;
    int32_t frame;
} rg_case;

typedef RG_ARRAY(rg_case) rg_case_list;

/* Every scene, in order; release with free(items). */
rg_case_list rg_all_scenes(const rg_suite *suite);

/* The caller frees these two. */
char *rg_case_name(const rg_suite *suite, rg_case item);
char *rg_golden_path(const rg_suite *suite, const char *name);

/* The case that `name` spells, if its scene exists. The frame is not checked. */
bool rg_find_case(const rg_suite *suite, const char *name, rg_case *item);
/* Keeps a copy of a scene's `frames`, which need not be aligned. */
void rg_outline_set_frames(rg_scene_outline *outline, const void *frames, size_t count);
/* Whether the scene is known to have exactly this case. */
bool rg_outline_has(const rg_suite *suite, rg_case item);

#endif
