/* Running a frame's commands: each pass is binned, and then its tiles are shared among the threads. */
#include "raster/float_mode.h"
#include "raster/renderer.h"

#include <stdlib.h>

typedef struct {
    rg_renderer *renderer;
    rg_pass *pass; /* open if it has a plan */
    _Atomic uint32_t next_tile;
    rg_replay_stats stats;
    rg_error *error;
} replay;

static bool report_endless_loop(const replay *self, const rg_worker *worker)
{
    rg_origin origin = worker->job->command->origin;
    const char *name = worker->kernel->name[0] ? worker->kernel->name : "program";
    rg_fail(self->error, RG_ERROR_LIMIT,
            "%s:%u: this loop never ends, or runs past the limit of %d iterations for one %s", name,
            worker->endless_loop->source->line, RG_MAX_ITERATIONS,
            worker->kernel == worker->job->vertex.kernel ? "vertex" : "fragment");
    if (origin.file.id && origin.line)
        rg_fail_in(self->error, "%s:%u", rg_frame_file_name(self->pass->frame, origin.file), origin.line);
    return false;
}

static bool comes_before(rg_box tile, rg_box other)
{
    return tile.top != other.top ? tile.top < other.top : tile.left < other.left;
}

/* Tiles are handed out in order, and a thread stops only at a failure of its own. So the first tile that can
   fail has failed, however many threads there are. */
static bool check_workers(const replay *self)
{
    const rg_worker *first = NULL;
    for (uint32_t i = 0; i < self->renderer->thread_count; i++) {
        const rg_worker *worker = self->renderer->workers[i];
        if (worker->endless_loop && (!first || comes_before(worker->tile, first->tile)))
            first = worker;
    }
    return !first || report_endless_loop(self, first);
}

static void draw_tiles(void *context, uint32_t thread)
{
    replay *self = context;
    const rg_pass *pass = self->pass;
    rg_worker *worker = self->renderer->workers[thread];
    worker->bound = NULL;
    /* Neighbouring tiles share cache lines and pages, so threads take shrinking stretches of them. */
    for (uint32_t end = 0; end < pass->tile_count;) {
        uint32_t length = rg_umax((pass->tile_count - rg_umin(self->next_tile, pass->tile_count)) /
                                      (4 * self->renderer->thread_count),
                                  1);
        uint32_t first = atomic_fetch_add(&self->next_tile, length);
        end = rg_umin(first + length, pass->tile_count);
        for (uint32_t tile = first; tile < end && !worker->endless_loop; tile++)
            if (pass->bins[tile] || pass->saved & ~pass->loaded || pass->snapshots)
                self->renderer->pipeline->draw_tile(worker, tile);
        if (worker->endless_loop)
            self->next_tile = pass->tile_count;
    }
}

static bool is_traced(const replay *self)
{
    return self->renderer->tracer && self->renderer->tracer->target.id == self->pass->plan->target.id;
}

/* Traces the pixel. Its tile is then drawn in full, and the others only if something samples them. */
static void trace_tile(replay *self)
{
    rg_renderer *renderer = self->renderer;
    rg_worker *worker = renderer->workers[0];
    uint32_t traced = (uint32_t)renderer->tracer->y / RG_TILE * self->pass->tile_columns +
                      (uint32_t)renderer->tracer->x / RG_TILE;
    worker->tracer = renderer->tracer;
    worker->bound = NULL;
    renderer->pipeline->draw_tile(worker, traced);
    worker->tracer = NULL;
    for (uint32_t tile = 0; tile < self->pass->tile_count && !renderer->samples_traced_target; tile++)
        if (tile != traced)
            self->pass->bins[tile] = NULL;
}

static bool draw_bins(replay *self, bool ends_pass)
{
    rg_renderer *renderer = self->renderer;
    rg_pass *pass = self->pass;
    if (renderer->geometry.out_of_memory || !rg_begin_tiles(renderer, ends_pass))
        return rg_fail_memory(self->error);
    if (is_traced(self))
        trace_tile(self);
    self->next_tile = 0;
    if (renderer->thread_count > 1 && pass->tile_count > 1)
        rg_threads_run(renderer->pool, draw_tiles, self);
    else
        draw_tiles(self, 0);
    return check_workers(self);
}

/* Draws the commands gathered so far, in as many rounds as their bins need. */
static bool draw_part(replay *self, bool ends_pass)
{
    rg_geometry *geometry = &self->renderer->geometry;
    const rg_worker *failed = rg_geometry_shade(geometry);
    if (failed)
        return report_endless_loop(self, failed);
    const rg_job *unfinished;
    do {
        unfinished = rg_geometry_bin(geometry);
        if (!draw_bins(self, ends_pass && !unfinished))
            return false;
    } while (unfinished);
    rg_geometry_empty(geometry);
    return true;
}

static bool finish_pass(replay *self)
{
    if (!self->pass->plan)
        return true;
    if (!draw_part(self, true))
        return false;
    rg_end_pass(self->renderer);
    self->pass->plan = NULL;
    self->stats.passes++;
    return true;
}

static bool begin_pass(replay *self, const rg_pass_plan *plan)
{
    rg_renderer *renderer = self->renderer;
    rg_pass *pass = self->pass;
    if (!plan || plan == pass->plan)
        return true;
    if (!finish_pass(self))
        return false;
    pass->plan = plan;
    pass->surface = &renderer->surfaces[plan->target.id];
    pass->tile_columns = rg_tiles_across(pass->surface->desc->width);
    pass->tile_count = pass->tile_columns * rg_tiles_across(pass->surface->desc->height);
    pass->maps = plan->target.id == 0 ? renderer->maps : NULL;
    return true;
}

static bool add_slice(replay *self, rg_slice slice)
{
    while (!rg_geometry_add(&self->renderer->geometry, slice))
        if (!draw_part(self, false))
            return false;
    return true;
}

static bool add_draw(replay *self, const rg_job *job)
{
    for (rg_slice slice = rg_slice_start(job); rg_slice_advance(&slice);)
        if (!add_slice(self, slice))
            return false;
    self->stats.draws++;
    self->stats.vertices += (uint64_t)job->instance_count * job->mesh->vertex_count;
    self->stats.triangles +=
        (uint64_t)job->instance_count * job->primitive_count * rg_triangles_in(job->kind);
    return true;
}

static bool run_command(replay *self, const rg_job *job)
{
    const rg_command *command = job->command;
    if (!begin_pass(self, job->pass))
        return false;
    if (command->kind == RG_COMMAND_SNAPSHOT)
        return !job->ends_pass || finish_pass(self);
    return command->kind == RG_COMMAND_DRAW ? add_draw(self, job) : add_slice(self, rg_slice_start(job));
}

static void make_opaque(const rg_surface *surface)
{
    size_t size = (size_t)surface->desc->width * surface->desc->height * 4;
    uint8_t *pixels = surface->pixels;
    for (size_t alpha = 3; alpha < size; alpha += 4)
        pixels[alpha] = 255;
}

static bool run_frame(replay *self)
{
    rg_renderer *renderer = self->renderer;
    for (uint32_t i = 0; i < renderer->frame->command_count; i++)
        if (!run_command(self, &renderer->jobs[i]))
            return false;
    if (!begin_pass(self, renderer->blank_pass) || !finish_pass(self))
        return false;
    if (renderer->frame->opaque)
        make_opaque(&renderer->surfaces[0]);
    return true;
}

/* Leaves the renderer ready for another replay, however this one ended. */
static void clean_up(replay *self)
{
    rg_renderer *renderer = self->renderer;
    rg_reset_surfaces(renderer);
    rg_geometry_empty(&renderer->geometry);
    self->stats.triangles_drawn = renderer->geometry.triangles_drawn;
    renderer->geometry.triangles_drawn = 0;
    self->pass->plan = NULL;
    for (uint32_t i = 0; i < renderer->thread_count; i++) {
        rg_worker *worker = renderer->workers[i];
        self->stats.fragments += worker->fragments;
        self->stats.lanes += worker->lanes;
        worker->fragments = worker->lanes = worker->batch.vertex_count = 0;
        worker->endless_loop = NULL;
        rg_set_activity(worker, RG_ACTIVITY_IDLE);
    }
}

bool rg_renderer_replay(rg_renderer *renderer, uint8_t *pixels, rg_replay_stats *stats, rg_error *error)
{
    for (uint32_t i = 0; i < renderer->frame->target_count; i++)
        renderer->surfaces[i].desc = &renderer->frame->target_descs[i];
    renderer->surfaces[0].pixels = pixels;
    replay self = {.renderer = renderer, .pass = &renderer->geometry.pass, .error = error};

    fenv_t callers;
    rg_float_mode_enter(&callers);
    bool ok = run_frame(&self);
    rg_float_mode_leave(&callers);

    clean_up(&self);
    if (stats)
        *stats = self.stats;
    return ok;
}
