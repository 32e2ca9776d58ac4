/* What a renderer keeps between replays. */
#ifndef RG_RASTER_RENDERER_H
#define RG_RASTER_RENDERER_H

#include "raster/builtin.h"
#include "raster/geometry.h"
#include "raster/kernel_cache.h"
#include "raster/threads.h"
#include "raster/tracer.h"

/* Commands are counted from 1 here, so that 0 means never. */
typedef struct {
    uint32_t last_use, last_depth_use;
    bool sampled; /* through a snapshot */
} rg_target_plan;

typedef struct {
    rg_texture_needs needs;
    uint32_t last_use;
} rg_texture_plan;

struct rg_renderer {
    const rg_frame *frame;
    const rg_pipeline_functions *pipeline;
    rg_tracer *tracer; /* these two are NULL but when inspecting */
    const rg_pixel_maps *maps;

    rg_job *jobs;
    rg_kernel_cache cache;
    rg_target_plan *target_plans;
    rg_texture_plan *texture_plans;
    rg_prepared_texture **textures;

    rg_threads *pool;
    rg_worker **workers;
    uint32_t thread_count;

    /* Working memory: nothing in it outlives a replay. */
    rg_surface *surfaces;
    uint32_t *live_snapshots;
    rg_geometry geometry;
};

/* rg_renderer_create, with kernels compiled for `tracer` if there is one. */
rg_renderer *rg_renderer_create_traced(const rg_frame *frame, rg_pipeline pipeline, uint32_t threads,
                                       rg_tracer *tracer, rg_error *error);

static inline uint32_t rg_tiles_across(uint32_t pixels)
{
    return (pixels + RG_TILE - 1) / RG_TILE;
}

static inline bool rg_command_uses_depth(const rg_command *command)
{
    return command->kind == RG_COMMAND_DRAW ? command->draw.depth_test != RG_COMPARE_OFF
                                            : command->kind == RG_COMMAND_CLEAR && command->clear.has_depth;
}

#endif
