/* Running a scene to record a frame. */
#ifndef RG_SCENE_SCENE_H
#define RG_SCENE_SCENE_H

#include "raster/array.h"
#include "raster/frame.h"

enum {
    RG_SCENE_SECONDS = 30,     /* by default */
    RG_SCENE_MEBIBYTES = 3072, /* by default, for Lua and the frame together */
    RG_SCENE_FILE_BYTES = 1 << 30,
    RG_SCENE_PRINT_BYTES = 1 << 20, /* more is dropped, with a warning */
    RG_SCENE_VIEW_WIDTH = 800,      /* by default */
    RG_SCENE_VIEW_HEIGHT = 450,
    RG_SCENE_FRAMES = 10000,
    RG_SCENE_PROBES = 1 << 20,
    RG_SCENE_WARNINGS = 100, /* more are dropped, with a last one that says so */
};

/* How to show a file that has no size and time of its own, such as a shader or a model. */
typedef struct {
    rg_size size; /* 0 for the default */
    double time;  /* of frame 0, in seconds */
} rg_scene_view;

typedef struct {
    const char *path;
    const char *cases_folder; /* a second folder that the scene may read from, or NULL */
    double seconds;           /* the time limit; 0 for the default */
    size_t bytes;             /* the memory limit; 0 for the default */
    bool has_frame;           /* without one: the first of `frames`, or 0 */
    int32_t frame;
    bool describe_only;               /* read the returned table, but do not call `draw` */
    const struct rg_scene_dump *dump; /* one that is open already: `path`, or what the scene may replay */
    rg_scene_view view;
} rg_scene_request;

typedef struct {
    uint32_t x, y;
    uint8_t color[4];
    uint8_t within; /* how far a channel may be off; 0 by default */
    bool has_frame; /* without one it holds in every frame */
    int32_t frame;
} rg_probe;

/* A warning or an error, at a line of a scene or helper. */
typedef struct {
    char *file;
    uint32_t line;
    char *text;
} rg_scene_message;

/* Strings are NULL where the scene leaves the key out. */
typedef struct {
    char *title; /* the first line, if it is a comment */
    uint32_t width, height;
    int32_t *frames; /* NULL without the key */
    uint32_t frame_count;
    rg_probe *probes;
    uint32_t probe_count;
    struct {
        uint32_t channel, pixels;
        char *reason;
    } tolerance;
    char *golden_from;
    char *expect_error;
    char *same_as, *differs_from; /* another scene, resolved like `path`; the case then has no golden */

    bool described;  /* the fields above are set, even if `draw` then failed */
    rg_frame *frame; /* NULL after a failure, or with describe_only */
    rg_scene_message *warnings;
    uint32_t warning_count;
    rg_scene_message failure; /* where the error arose, when that is known */
    /* The real path of each file that the run read or named, once, also after a failure. The scene's own is
       the first. */
    RG_ARRAY(char *) inputs;
    uint32_t size_line;                   /* of the scene's own file */
    struct rg_piglit_checks *shader_test; /* what a .shader_test asserts; NULL for other scenes */
} rg_scene;

/* Runs the file in a fresh sandbox, so no frame depends on another. Messages start "file:line: ".
   RG_ERROR_UNAVAILABLE means that the machine is at fault, not the scene: a shader tool, Assimp or the timer
   cannot run. The time limit uses the signal SIGRTMIN + 3. Call rg_scene_free afterwards, whatever the
   result. */
bool rg_scene_run(const rg_scene_request *request, rg_scene *scene, rg_error *error);
void rg_scene_free(rg_scene *scene);

/* Whether the run failed only because a shader test needs something that we lack. */
bool rg_scene_is_unsupported(const rg_scene *scene);

#endif
