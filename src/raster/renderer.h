/* What a renderer keeps between replays. */
#ifndef RG_RASTER_RENDERER_H
#define RG_RASTER_RENDERER_H

#include "raster/builtin.h"
#include "raster/compile/compiler.h"
#include "raster/geometry.h"
#include "raster/kernel_cache.h"
#include "raster/surfaces.h"
#include "raster/threads.h"
#include "raster/tracer.h"

typedef struct {
    rg_texture_needs needs;
    uint32_t last_use;        /* 1 + the index of a command, or 0 */
    rg_texture next_expiring; /* see rg_pass_plan */
} rg_texture_plan;

struct rg_renderer {
    const rg_frame *frame;
    const rg_pipeline_functions *pipeline;
    rg_tracer *tracer; /* these two are NULL but when inspecting */
    const rg_pixel_maps *maps;

    rg_job *jobs;
    rg_kernel_cache cache;
    rg_compiler compiler;
    rg_engine engine;
    double compile_seconds;
    rg_pass_plan *pass_plans;
    uint32_t pass_count;
    const rg_pass_plan *blank_pass; /* on the picture, if no command makes one */
    rg_plane_set planes_used;       /* by any pass */
    bool samples_traced_target;
    rg_texture_plan *texture_plans;
    rg_prepared_texture **textures;

    rg_threads *pool;
    rg_worker **workers;
    uint32_t thread_count;

    /* Working memory: nothing in it outlives a replay. */
    rg_surface *surfaces;
    rg_spares spares;
    rg_geometry geometry;
};

/* rg_renderer_create_with, and kernels compiled for `tracer` if there is one. */
rg_renderer *rg_renderer_create_traced(const rg_frame *frame, const rg_replay_options *options,
                                       rg_tracer *tracer, rg_error *error);

static inline uint32_t rg_tiles_across(uint32_t pixels)
{
    return (pixels + RG_TILE - 1) / RG_TILE;
}

#endif
