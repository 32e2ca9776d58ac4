/* Turning a frame into pixels. The result depends on the frame alone: not on the pipeline, the engine, the
   thread count, the compiler or the caller's floating-point mode. */
#ifndef RG_RASTER_REPLAY_H
#define RG_RASTER_REPLAY_H

#include "raster/frame.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    RG_PIPELINE_SCALAR,
    RG_PIPELINE_SSE,
    RG_PIPELINE_AVX2,
    RG_PIPELINE_AVX512,
    RG_PIPELINE_NEON,
    RG_PIPELINE_COUNT
} rg_pipeline;

const char *rg_pipeline_name(rg_pipeline pipeline);
/* Ignores case. */
bool rg_pipeline_from_name(const char *name, rg_pipeline *pipeline);
/* Whether this process can run it; `why`, if given, receives the reason either way. */
bool rg_pipeline_is_native(rg_pipeline pipeline, const char **why);
rg_pipeline rg_pipeline_widest(void);

/* How lane programs run. Both engines give the same bits. */
typedef enum {
    RG_ENGINE_AUTO, /* the compiler where it can run, and otherwise the interpreter */
    RG_ENGINE_INTERPRETER,
    RG_ENGINE_COMPILER,
    RG_ENGINE_COUNT
} rg_engine;

const char *rg_engine_name(rg_engine engine);
/* Ignores case. */
bool rg_engine_from_name(const char *name, rg_engine *engine);
/* Whether this process can run compiled code on it; if not, `why`, if given, receives the reason. */
bool rg_pipeline_compiles(rg_pipeline pipeline, const char **why);

typedef struct {
    rg_pipeline pipeline;
    rg_engine engine;
    uint32_t threads; /* 0 means 1 */
} rg_replay_options;

typedef struct {
    uint64_t fragments;       /* covered pixels that were shaded */
    uint64_t lanes;           /* the lanes spent on them, idle and helper lanes included */
    uint64_t triangles;       /* submitted; a rectangle counts as two, and a line or point as one */
    uint64_t triangles_drawn; /* left after culling and clipping */
    uint64_t vertices, draws, passes;
} rg_replay_stats;

/* Holds what a driver would keep between frames: prepared textures, compiled programs, threads and
   working memory. The frame must outlive it and stay unchanged. One replay at a time. */
typedef struct rg_renderer rg_renderer;

/* `threads` is at least 1. */
rg_renderer *rg_renderer_create(const rg_frame *frame, rg_pipeline pipeline, uint32_t threads,
                                rg_error *error);
rg_renderer *rg_renderer_create_with(const rg_frame *frame, const rg_replay_options *options,
                                     rg_error *error);
void rg_renderer_destroy(rg_renderer *renderer);
/* The engine that it chose, and the time that creating it spent on machine code. */
rg_engine rg_renderer_engine(const rg_renderer *renderer);
double rg_renderer_compile_seconds(const rg_renderer *renderer);

/* Draws the picture into width x height x 4 bytes of RGBA, top row first. `stats` may be NULL. */
bool rg_renderer_replay(rg_renderer *renderer, uint8_t *pixels, rg_replay_stats *stats, rg_error *error);

/* Creates a renderer, replays once and destroys it. */
bool rg_render(const rg_frame *frame, rg_pipeline pipeline, uint32_t threads, uint8_t *pixels,
               rg_error *error);

typedef enum {
    RG_ACTIVITY_IDLE,
    RG_ACTIVITY_VERTEX,   /* vertex programs and projection */
    RG_ACTIVITY_BIN,      /* assembly, culling, clipping and binning */
    RG_ACTIVITY_COVER,    /* triangle setup, coverage and early depth */
    RG_ACTIVITY_SHADE,    /* interpolation and fragment programs */
    RG_ACTIVITY_OUTPUT,   /* late tests, blending and writing */
    RG_ACTIVITY_TRANSFER, /* clearing, loading and storing tiles; snapshots */
    RG_ACTIVITY_COUNT
} rg_activity;

const char *rg_activity_name(rg_activity activity);
/* What the replaying thread is doing now. Another thread may sample it to build a profile. */
rg_activity rg_renderer_activity(const rg_renderer *renderer);

#ifdef __cplusplus
}
#endif

#endif
