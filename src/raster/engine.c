#include "raster/engine.h"

#include "raster/compile/executable.h"

#include <strings.h>
#include <time.h>

static const char refused[] = "the system refuses executable memory";

const char *rg_engine_name(rg_engine engine)
{
    static const char *const names[RG_ENGINE_COUNT] = {"auto", "interpreter", "compiler"};
    return (uint32_t)engine < RG_ENGINE_COUNT ? names[engine] : "unknown";
}

bool rg_engine_from_name(const char *name, rg_engine *engine)
{
    for (rg_engine candidate = 0; candidate < RG_ENGINE_COUNT; candidate++) {
        if (strcasecmp(name, rg_engine_name(candidate)) == 0) {
            *engine = candidate;
            return true;
        }
    }
    return false;
}

static const char *find_obstacle(rg_pipeline pipeline)
{
    const char *why;
    if (!rg_pipeline_is_native(pipeline, &why))
        return why;
    if (!rg_compile_target_of(pipeline))
        return "scalar is the reference, and is always interpreted";
    uint8_t *page = rg_executable_create(&(uint8_t){0}, 1);
    rg_executable_destroy(page, 1);
    return page ? NULL : refused;
}

bool rg_pipeline_compiles(rg_pipeline pipeline, const char **why)
{
    const char *obstacle = find_obstacle(pipeline);
    if (why)
        *why = obstacle;
    return !obstacle;
}

/* Leaves out what the kernel cannot see, so that more draws share its code. */
static rg_compile_state state_of(const rg_job *job, const rg_kernel *kernel)
{
    const rg_draw_desc *draw = &job->command->draw;
    rg_compile_state state = {.uniform_count = kernel->indexes_uniforms ? draw->uniform_count : 0,
                              .has_helpers = kernel == job->fragment.kernel && job->needs_quads};
    for (uint32_t i = 0; i < draw->texture_count; i++)
        if (kernel->packed_textures >> i & 1)
            state.samplers[i] = draw->textures[i].sampler;
    return state;
}

static bool compile_job(rg_renderer *renderer, rg_job *job)
{
    rg_compile_state vertex = state_of(job, job->vertex.kernel),
                     fragment = state_of(job, job->fragment.kernel);
    job->vertex.compiled = rg_compile(&renderer->compiler, job->vertex.kernel, &vertex);
    job->fragment.compiled = rg_compile(&renderer->compiler, job->fragment.kernel, &fragment);
    fragment.logs = renderer->tracer && renderer->tracer->target.id == job->command->target.id;
    job->fragment.logging = rg_compile(&renderer->compiler, job->fragment.kernel, &fragment);
    return job->vertex.compiled && job->fragment.compiled && job->fragment.logging;
}

static double seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static bool refuse(const rg_replay_options *options, const char *why, rg_error *error)
{
    return options->engine == RG_ENGINE_AUTO ||
           rg_fail(error, RG_ERROR_UNAVAILABLE, "the %s pipeline cannot run compiled code: %s",
                   rg_pipeline_name(options->pipeline), why);
}

bool rg_prepare_engine(rg_renderer *renderer, const rg_replay_options *options, rg_error *error)
{
    const char *why;
    renderer->engine = RG_ENGINE_INTERPRETER;
    if ((uint32_t)options->engine >= RG_ENGINE_COUNT)
        return rg_fail(error, RG_ERROR_INPUT, "unknown engine %u", options->engine);
    if (options->engine == RG_ENGINE_INTERPRETER)
        return true;
    if (!rg_pipeline_compiles(options->pipeline, &why))
        return refuse(options, why, error);

    double start = seconds_now();
    renderer->compiler = (rg_compiler){rg_compile_target_of(options->pipeline),
                                       .bucket_count = renderer->frame->command_count};
    for (uint32_t i = 0; i < renderer->frame->command_count; i++)
        if (renderer->jobs[i].command->kind == RG_COMMAND_DRAW && !compile_job(renderer, &renderer->jobs[i]))
            return rg_fail_memory(error);
    if (!rg_compiler_finish(&renderer->compiler))
        return refuse(options, refused, error);
    renderer->engine = RG_ENGINE_COMPILER;
    renderer->compile_seconds = seconds_now() - start;
    return true;
}

rg_engine rg_renderer_engine(const rg_renderer *renderer)
{
    return renderer->engine;
}

double rg_renderer_compile_seconds(const rg_renderer *renderer)
{
    return renderer->compile_seconds;
}
