/* A tile's life: it is loaded or cleared, its bin is drawn, and it is stored. */
#include "raster/pipeline/pipeline.h"

static void prepare_worker(rg_worker *worker)
{
    for (uint32_t i = 0; i < RG_TILE_PIXELS / LANES; i++) {
        uint32_t x = i % STAMP_COLUMNS * STAMP_WIDTH, y = i / STAMP_COLUMNS * STAMP_HEIGHT;
        worker->stamp_corners[i][0] = (float)x;
        worker->stamp_corners[i][1] = (float)y;
    }
}

static uint32_t cleared_word(const rg_job *job, uint64_t plane)
{
    const rg_clear_desc *clear = &job->command->clear;
    if (plane < RG_PLANE_DEPTH)
        return job->planes.clear_color[plane % 4];
    if (plane >= RG_PLANE_EXTRA)
        return clear->extra[plane - RG_PLANE_EXTRA];
    return plane == RG_PLANE_DEPTH ? clear->depth : clear->stencil;
}

static void clear_tile(rg_worker *worker)
{
    rg_set_activity(worker, RG_ACTIVITY_TRANSFER);
    if (worker->tracer)
        RG_ISA(rg_begin_traced_clear)(worker);
    RG_FOR_EACH_PLANE (plane, worker->job->planes.written)
        fill(worker->planes[plane], RG_TILE_PIXELS, cleared_word(worker->job, plane));
    if (worker->tracer)
        RG_ISA(rg_end_traced_clear)(worker);
    if (worker->job->command->clear.has_color && worker->pass->maps)
        RG_ISA(rg_note_clear)(worker);
}

/* Those that a tile starts from: not the ones that its first command clears. */
static rg_plane_set planes_to_load(const rg_worker *worker, uint32_t tile, rg_plane_set stored)
{
    const rg_pass *pass = worker->pass;
    if (worker->tracer)
        return pass->plan->used;
    if (!pass->bins[tile])
        return stored | RG_ISA(rg_planes_of_snapshots)(worker);
    const rg_job *first = pass->slices[pass->bins[tile]->slice].job;
    return (pass->plan->used | stored) &
           ~(first->command->kind == RG_COMMAND_CLEAR ? first->planes.written : 0);
}

static void draw_bin(rg_worker *worker, uint32_t tile, const rg_job *quad_by_quad)
{
    rg_bin_reader bin = {.pass = worker->pass, .span = worker->pass->bins[tile]};
    rg_entry entries[RG_QUEUED_SETUPS];
    while (!worker->endless_loop && rg_read_bin(&bin, entries, RG_QUEUED_SETUPS)) {
        worker->job = bin.slice->job;
        worker->constants = bin.slice->constants;
        rg_set_activity(worker, RG_ACTIVITY_COVER);
        rg_box within = rg_box_intersect(worker->tile, worker->job->scissor);
        if (worker->job->command->kind == RG_COMMAND_CLEAR)
            clear_tile(worker);
        else if (worker->tracer)
            RG_ISA(rg_trace_entries)(worker, entries, bin.count);
        else if (worker->job == quad_by_quad)
            RG_ISA(rg_draw_quad_by_quad)(worker, entries, bin.count, within);
        else
            RG_ISA(rg_draw_entries)(worker, entries, bin.count, within);
    }
}

/* Which of a draw's endless loops is met first depends on the fragments that share a batch, and so on the
   pipeline. Drawing it again a quad at a time gives the same answer on all. */
static void find_first_endless_loop(rg_worker *worker, uint32_t tile, rg_plane_set loaded)
{
    const rg_job *endless = worker->job;
    worker->endless_loop = NULL;
    RG_ISA(rg_load_planes)(worker, tile, loaded);
    draw_bin(worker, tile, endless);
}

/* A traced tile draws one pixel only, so it is not stored. */
static void draw_tile(rg_worker *worker, uint32_t tile)
{
    const rg_pass *pass = worker->pass;
    int32_t left = (int32_t)(tile % pass->tile_columns * RG_TILE),
            top = (int32_t)(tile / pass->tile_columns * RG_TILE);
    worker->tile = (rg_box){left, top, left + RG_TILE - 1, top + RG_TILE - 1};
    rg_set_activity(worker, RG_ACTIVITY_TRANSFER);
    rg_plane_set stored = pass->bins[tile] ? pass->saved : pass->saved & ~pass->loaded;
    rg_plane_set loaded = planes_to_load(worker, tile, stored);
    RG_ISA(rg_load_planes)(worker, tile, loaded);
    draw_bin(worker, tile, NULL);
    if (worker->endless_loop && !worker->tracer)
        find_first_endless_loop(worker, tile, loaded);
    rg_set_activity(worker, RG_ACTIVITY_TRANSFER);
    if (worker->tracer)
        return;
    RG_ISA(rg_store_planes)(worker, tile, stored);
    RG_ISA(rg_copy_to_snapshots)(worker);
}

const rg_pipeline_functions RG_ISA(rg_pipeline) = {
    .lanes = LANES,
    .prepare_worker = prepare_worker,
    .compute_slots = RG_ISA(rg_compute_slots),
    .shade_vertices = RG_ISA(rg_shade_vertices),
    .survey = RG_ISA(rg_survey),
    .draw_tile = draw_tile,
    .compute = RG_ISA(rg_compute),
};
