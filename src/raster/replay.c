/* Running a frame's commands: each pass is binned, and then its tiles are shared among the threads. */
#include "raster/float_mode.h"
#include "raster/renderer.h"

#include <stdlib.h>

typedef struct {
    rg_renderer *renderer;
    rg_pass *pass;
    rg_target target; /* of the open pass, if pass->surface is set */
    uint32_t command; /* the first that is not wholly in the geometry's part */
    uint32_t snapshot_count;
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
    if (origin.file.id)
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
            if (pass->bins[tile] || !pass->surface->drawn)
                self->renderer->pipeline->draw_tile(worker, tile);
        if (worker->endless_loop)
            self->next_tile = pass->tile_count;
    }
}

static bool is_traced(const replay *self)
{
    return self->renderer->tracer && self->renderer->tracer->target.id == self->target.id;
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
    for (uint32_t tile = 0; tile < self->pass->tile_count && !renderer->target_plans[self->target.id].sampled;
         tile++)
        if (tile != traced)
            self->pass->bins[tile] = NULL;
}

static bool allocate_depths(const rg_pass *pass)
{
    size_t count = (size_t)pass->tile_count * RG_TILE_PIXELS;
    uint32_t *depths = pass->surface->depths = malloc(count * sizeof *depths);
    for (size_t i = 0; depths && i < count; i++)
        depths[i] = RG_FAR_DEPTH;
    return depths != NULL;
}

/* Depth leaves the tiles only if a command from `next_command` on needs it. */
static bool draw_bins(replay *self, uint32_t next_command)
{
    rg_renderer *renderer = self->renderer;
    rg_pass *pass = self->pass;
    pass->saves_depth =
        pass->uses_depth && renderer->target_plans[self->target.id].last_depth_use > next_command;
    if (renderer->geometry.out_of_memory ||
        (pass->saves_depth && !pass->surface->depths && !allocate_depths(pass)))
        return rg_fail_memory(self->error);
    if (is_traced(self))
        trace_tile(self);
    self->next_tile = 0;
    if (renderer->thread_count > 1 && pass->tile_count > 1)
        rg_threads_run(renderer->pool, draw_tiles, self);
    else
        draw_tiles(self, 0);
    pass->surface->drawn = true;
    return check_workers(self);
}

/* Draws the commands gathered so far, in as many rounds as their bins need. */
static bool draw_part(replay *self)
{
    rg_geometry *geometry = &self->renderer->geometry;
    const rg_worker *failed = rg_geometry_shade(geometry);
    if (failed)
        return report_endless_loop(self, failed);
    const rg_job *unfinished;
    do {
        unfinished = rg_geometry_bin(geometry);
        if (!draw_bins(self, unfinished ? unfinished->index : self->command))
            return false;
    } while (unfinished);
    rg_geometry_empty(geometry);
    return true;
}

static void release_surface(rg_renderer *renderer, uint32_t target)
{
    rg_surface *surface = &renderer->surfaces[target];
    free(surface->depths);
    surface->depths = NULL;
    if (target != 0) {
        free(surface->pixels);
        surface->pixels = NULL;
    }
}

static bool finish_pass(replay *self)
{
    if (!self->pass->surface)
        return true;
    if (!draw_part(self))
        return false;
    if (self->renderer->target_plans[self->target.id].last_use <= self->command)
        release_surface(self->renderer, self->target.id);
    self->pass->surface = NULL;
    self->stats.passes++;
    return true;
}

static bool begin_pass(replay *self, rg_target target)
{
    rg_renderer *renderer = self->renderer;
    rg_pass *pass = self->pass;
    rg_surface *surface = &renderer->surfaces[target.id];
    if (pass->surface && self->target.id == target.id)
        return true;
    if (!finish_pass(self))
        return false;
    if (!surface->pixels)
        surface->pixels = malloc((size_t)surface->size.width * surface->size.height * 4);
    if (!surface->pixels)
        return rg_fail_memory(self->error);
    self->target = target;
    pass->surface = surface;
    pass->tile_columns = rg_tiles_across(surface->size.width);
    pass->tile_count = pass->tile_columns * rg_tiles_across(surface->size.height);
    pass->uses_depth = is_traced(self);
    pass->maps = target.id == 0 ? renderer->maps : NULL;
    return true;
}

static bool add_slice(replay *self, rg_slice slice)
{
    while (!rg_geometry_add(&self->renderer->geometry, slice))
        if (!draw_part(self))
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

/* Frees the snapshots that no command from `command` on samples. */
static void release_snapshots(replay *self, uint32_t command)
{
    rg_renderer *renderer = self->renderer;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < self->snapshot_count; i++) {
        uint32_t texture = renderer->live_snapshots[i];
        if (renderer->texture_plans[texture].last_use > command) {
            renderer->live_snapshots[kept++] = texture;
        } else {
            rg_texture_release(renderer->textures[texture]);
            renderer->textures[texture] = NULL;
        }
    }
    self->snapshot_count = kept;
}

static bool take_snapshot(replay *self, const rg_command *command)
{
    rg_renderer *renderer = self->renderer;
    uint32_t texture = command->snapshot.id - 1;
    const rg_surface *surface = &renderer->surfaces[command->target.id];
    if (!renderer->texture_plans[texture].needs.used)
        return true;
    if ((!surface->drawn && !begin_pass(self, command->target)) || !finish_pass(self))
        return false;
    rg_set_activity(renderer->workers[0], RG_ACTIVITY_TRANSFER);
    release_snapshots(self, self->command);
    rg_texture_desc picture = {
        .width = surface->size.width, .height = surface->size.height, .texels = surface->pixels};
    renderer->textures[texture] = rg_texture_prepare(&picture, &renderer->texture_plans[texture].needs);
    renderer->live_snapshots[self->snapshot_count++] = texture;
    if (renderer->target_plans[command->target.id].last_use == self->command + 1)
        release_surface(renderer, command->target.id);
    return renderer->textures[texture] || rg_fail_memory(self->error);
}

static bool run_command(replay *self, const rg_job *job)
{
    const rg_command *command = job->command;
    if (command->kind == RG_COMMAND_SNAPSHOT)
        return take_snapshot(self, command);
    if (!begin_pass(self, command->target))
        return false;
    self->pass->uses_depth |= rg_command_uses_depth(command);
    return command->kind == RG_COMMAND_DRAW ? add_draw(self, job) : add_slice(self, rg_slice_start(job));
}

static void make_opaque(const rg_surface *surface)
{
    size_t size = (size_t)surface->size.width * surface->size.height * 4;
    uint8_t *pixels = surface->pixels;
    for (size_t alpha = 3; alpha < size; alpha += 4)
        pixels[alpha] = 255;
}

static bool run_frame(replay *self)
{
    rg_renderer *renderer = self->renderer;
    for (; self->command < renderer->frame->command_count; self->command++)
        if (!run_command(self, &renderer->jobs[self->command]))
            return false;
    if ((!renderer->surfaces[0].drawn && !begin_pass(self, (rg_target){0})) || !finish_pass(self))
        return false;
    if (renderer->frame->opaque)
        make_opaque(&renderer->surfaces[0]);
    return true;
}

/* Leaves the renderer ready for another replay, however this one ended. */
static void clean_up(replay *self)
{
    rg_renderer *renderer = self->renderer;
    release_snapshots(self, UINT32_MAX);
    for (uint32_t i = 0; i < renderer->frame->target_count; i++)
        release_surface(renderer, i);
    rg_geometry_empty(&renderer->geometry);
    self->stats.triangles_drawn = renderer->geometry.triangles_drawn;
    renderer->geometry.triangles_drawn = 0;
    self->pass->surface = NULL;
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
        renderer->surfaces[i] = (rg_surface){.size = renderer->frame->targets[i]};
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
