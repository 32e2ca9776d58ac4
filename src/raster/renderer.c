/* Preparing a frame for replay: kernels, texture layouts, threads and their memory. */
#include "raster/renderer.h"
#include "raster/float_mode.h"

#include "raster/engine.h"

#include <stdlib.h>

static int32_t limit_to(int64_t position, uint32_t size)
{
    return position < 0 ? 0 : (int32_t)(position < size ? position : size);
}

static rg_box scissor_box(const rg_draw_desc *draw, rg_size size)
{
    rg_rect rect = draw->has_scissor ? draw->scissor : (rg_rect){0, 0, RG_MAX_SIZE, RG_MAX_SIZE};
    return (rg_box){limit_to(rect.x, size.width), limit_to(rect.y, size.height),
                    limit_to((int64_t)rect.x + rect.width, size.width) - 1,
                    limit_to((int64_t)rect.y + rect.height, size.height) - 1};
}

static void plan_textures(rg_renderer *renderer, rg_job *job)
{
    const rg_draw_desc *draw = &job->command->draw;
    uint32_t filtered = job->vertex.kernel->filtered_textures | job->fragment.kernel->filtered_textures;
    for (uint32_t i = 0; i < draw->texture_count; i++) {
        const rg_sampler *sampler = &draw->textures[i].sampler;
        rg_texture_plan *plan = &renderer->texture_plans[draw->textures[i].texture.id - 1];
        rg_texture_needs_add(&plan->needs, sampler, filtered >> i & 1);
        plan->last_use = job->index + 1;
        job->needs_quads |=
            job->fragment.kernel->implicit_textures >> i & 1 && rg_sampler_needs_detail(sampler);
    }
}

static bool prepare_draw(rg_renderer *renderer, rg_job *job, rg_error *error)
{
    const rg_draw_desc *draw = &job->command->draw;
    job->mesh = &renderer->frame->meshes[draw->mesh.id - 1];
    memcpy(job->builtin_uniforms + RG_BUILTIN_TRANSFORM, draw->transform, sizeof draw->transform);
    memcpy(job->builtin_uniforms + RG_BUILTIN_COLOR, draw->color, sizeof draw->color);
    job->vertex =
        (rg_job_stage){.kernel = rg_kernel_cache_get(&renderer->cache, job->command, RG_STAGE_VERTEX, error),
                       .uniforms = draw->vertex_program.id ? draw->uniforms : job->builtin_uniforms};
    job->fragment = (rg_job_stage){
        .kernel = rg_kernel_cache_get(&renderer->cache, job->command, RG_STAGE_FRAGMENT, error),
        .uniforms = draw->fragment_program.id ? draw->uniforms : job->builtin_uniforms};
    if (!job->vertex.kernel || !job->fragment.kernel)
        return false;
    rg_size size = renderer->frame->targets[job->command->target.id];
    rg_prepare_slicing(job, size);
    job->bounds = job->scissor = rg_box_intersect(scissor_box(draw, size), job->view);
    if (renderer->tracer && renderer->tracer->target.id == job->command->target.id)
        job->bounds = (rg_box){0, 0, (int32_t)size.width - 1, (int32_t)size.height - 1};
    job->needs_quads = job->fragment.kernel->has_derivatives;
    plan_textures(renderer, job);
    return true;
}

static bool prepare_jobs(rg_renderer *renderer, rg_error *error)
{
    for (uint32_t i = 0; i < renderer->frame->command_count; i++) {
        const rg_command *command = &renderer->frame->commands[i];
        renderer->jobs[i] = (rg_job){.command = command, .index = i};
        if ((command->kind == RG_COMMAND_DRAW && !prepare_draw(renderer, &renderer->jobs[i], error)) ||
            !rg_plan_job_planes(renderer, &renderer->jobs[i], error))
            return false;
    }
    return rg_plan_passes(renderer) || rg_fail_memory(error);
}

static bool prepare_textures(rg_renderer *renderer)
{
    for (uint32_t i = 0; i < renderer->frame->texture_count; i++) {
        const rg_texture_desc *desc = &renderer->frame->textures[i];
        const rg_texture_needs *needs = &renderer->texture_plans[i].needs;
        if (!desc->texels || !needs->used)
            continue;
        renderer->textures[i] = rg_texture_prepare(desc, needs);
        if (!renderer->textures[i])
            return false;
    }
    return true;
}

/* The gap keeps the same pixel of different planes out of one cache set. */
enum { PLANE_WORDS = RG_TILE_PIXELS + 80 };

static rg_plane_set planes_after_worker(const rg_renderer *renderer)
{
    return renderer->planes_used & ~rg_plane_bit(RG_PLANE_COLOR) & ~rg_plane_bit(RG_PLANE_DEPTH);
}

static void place_planes(const rg_renderer *renderer, rg_worker *worker, uint32_t *room)
{
    worker->planes[RG_PLANE_COLOR] = worker->colors;
    worker->planes[RG_PLANE_DEPTH] = worker->depths;
    RG_FOR_EACH_PLANE (number, planes_after_worker(renderer)) {
        worker->planes[number] = room;
        room += PLANE_WORDS;
    }
}

static bool prepare_workers(rg_renderer *renderer)
{
    size_t memory_words = renderer->compiler.memory_words, varyings = 0;
    for (size_t i = 0; i < renderer->cache.kernels.count; i++) {
        const rg_kernel *kernel = renderer->cache.kernels.items[i].kernel;
        memory_words = kernel->memory_words > memory_words ? kernel->memory_words : memory_words;
        varyings = rg_umax((uint32_t)varyings, kernel->smooth_count + kernel->affine_count);
    }
    size_t plane_words = PLANE_WORDS * (size_t)__builtin_popcountll(planes_after_worker(renderer));
    size_t size = sizeof(rg_worker) + varyings * sizeof(rg_varying_setups) +
                  (memory_words + plane_words) * sizeof(uint32_t);
    for (uint32_t i = 0; i < renderer->thread_count; i++) {
        rg_worker *worker = renderer->workers[i] = aligned_alloc(alignof(rg_worker), size);
        if (!worker)
            return false;
        memset(worker, 0, size);
        worker->setups.varyings = (rg_varying_setups *)(worker + 1);
        worker->memory = (uint32_t *)(worker->setups.varyings + varyings);
        place_planes(renderer, worker, worker->memory + memory_words);
        worker->pass = &renderer->geometry.pass;
        renderer->pipeline->prepare_worker(worker);
    }
    return true;
}

/* Never of size 0, so that NULL always means failure. */
static void *zeroed(size_t count, size_t size)
{
    return calloc(count + 1, size);
}

static bool allocate(rg_renderer *renderer)
{
    const rg_frame *frame = renderer->frame;
    uint32_t most_tiles = 1;
    for (uint32_t i = 0; i < frame->target_count; i++)
        most_tiles = rg_umax(most_tiles, rg_tiles_across(frame->targets[i].width) *
                                             rg_tiles_across(frame->targets[i].height));
    size_t textures = frame->texture_count;

    renderer->jobs = zeroed(frame->command_count, sizeof *renderer->jobs);
    renderer->cache =
        (rg_kernel_cache){.frame = frame, .lanes = renderer->pipeline->lanes, .tracing = renderer->tracer};
    renderer->surfaces = zeroed(frame->target_count, sizeof *renderer->surfaces);
    renderer->texture_plans = zeroed(textures, sizeof *renderer->texture_plans);
    renderer->textures = zeroed(textures, sizeof(rg_prepared_texture *));
    renderer->workers = zeroed(renderer->thread_count, sizeof(rg_worker *));
    renderer->geometry = (rg_geometry){
        .pass = {.frame = frame, .textures = renderer->textures},
        .pipeline = renderer->pipeline,
        .workers = renderer->workers,
        .thread_count = renderer->thread_count,
    };
    return renderer->jobs && renderer->surfaces && renderer->texture_plans && renderer->textures &&
           renderer->workers && rg_geometry_allocate(&renderer->geometry, most_tiles);
}

static bool check_request(rg_pipeline pipeline, uint32_t threads, rg_error *error)
{
    const char *why;
    if (!rg_pipeline_is_native(pipeline, &why))
        return rg_fail(error, RG_ERROR_UNAVAILABLE, "the %s pipeline cannot run: %s",
                       rg_pipeline_name(pipeline), why);
    return rg_within_limit(threads, RG_MAX_THREADS, "threads", error);
}

rg_renderer *rg_renderer_create_traced(const rg_frame *frame, const rg_replay_options *options,
                                       rg_tracer *tracer, rg_error *error)
{
    rg_pipeline pipeline = options->pipeline;
    uint32_t threads = rg_umax(options->threads, 1);
    if (!check_request(pipeline, threads, error))
        return NULL;
    rg_renderer *renderer = malloc(sizeof *renderer);
    if (renderer)
        *renderer = (rg_renderer){.frame = frame,
                                  .pipeline = rg_pipeline_functions_of(pipeline),
                                  .tracer = tracer,
                                  .thread_count = threads};
    fenv_t callers;
    rg_float_mode_enter(&callers);
    if (((renderer && allocate(renderer)) || rg_fail_memory(error)) && prepare_jobs(renderer, error) &&
        rg_prepare_engine(renderer, options, error) &&
        ((prepare_textures(renderer) && prepare_workers(renderer)) || rg_fail_memory(error)))
        renderer->pool = renderer->geometry.pool = rg_threads_create(threads, error);
    rg_float_mode_leave(&callers);
    if (renderer && renderer->pool)
        return renderer;
    rg_renderer_destroy(renderer);
    return NULL;
}

rg_renderer *rg_renderer_create(const rg_frame *frame, rg_pipeline pipeline, uint32_t threads,
                                rg_error *error)
{
    if (threads)
        return rg_renderer_create_with(frame, &(rg_replay_options){pipeline, .threads = threads}, error);
    rg_fail(error, RG_ERROR_INPUT, "a renderer needs at least one thread");
    return NULL;
}

rg_renderer *rg_renderer_create_with(const rg_frame *frame, const rg_replay_options *options, rg_error *error)
{
    return rg_renderer_create_traced(frame, options, NULL, error);
}

void rg_renderer_destroy(rg_renderer *renderer)
{
    if (!renderer)
        return;
    rg_threads_destroy(renderer->pool);
    for (uint32_t i = 0; renderer->workers && i < renderer->thread_count; i++)
        free(renderer->workers[i]);
    rg_compiler_release(&renderer->compiler);
    rg_kernel_cache_release(&renderer->cache);
    for (uint32_t i = 0; renderer->textures && i < renderer->frame->texture_count; i++)
        rg_texture_release(renderer->textures[i]);
    rg_geometry_release(&renderer->geometry);
    free(renderer->jobs);
    free(renderer->pass_plans);
    free(renderer->surfaces);
    free(renderer->texture_plans);
    free(renderer->textures);
    rg_free_spares(&renderer->spares);
    free(renderer->workers);
    free(renderer);
}

rg_activity rg_renderer_activity(const rg_renderer *renderer)
{
    return atomic_load_explicit(&renderer->workers[0]->activity, memory_order_relaxed);
}

const char *rg_activity_name(rg_activity activity)
{
    static const char *const names[RG_ACTIVITY_COUNT] = {"idle",  "vertex", "bin",     "cover",
                                                         "shade", "output", "transfer"};
    return names[activity];
}

bool rg_render(const rg_frame *frame, rg_pipeline pipeline, uint32_t threads, uint8_t *pixels,
               rg_error *error)
{
    rg_renderer *renderer = rg_renderer_create(frame, pipeline, threads, error);
    bool ok = renderer && rg_renderer_replay(renderer, pixels, NULL, error);
    rg_renderer_destroy(renderer);
    return ok;
}
