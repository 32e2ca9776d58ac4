/* Working out, once for each renderer, which planes each command and each pass touches. */
#include "raster/ending.h"
#include "raster/frame_storage.h"
#include "raster/renderer.h"

#include <stdlib.h>

/* A snapshot is copied from the tiles of the last pass on its target, even if it is taken much later. That
   needs its memory early, so only this many share a pass. */
enum { MOST_SNAPSHOTS_OF_A_PASS = 16 };

static bool plan_clear(const rg_target_desc *target, rg_job *job, rg_error *error)
{
    const rg_clear_desc *clear = &job->command->clear;
    job->planes.written = (clear->has_color ? rg_all_color_planes(target) : 0) |
                          (clear->has_depth ? rg_plane_bit(RG_PLANE_DEPTH) : 0) |
                          (clear->has_stencil ? rg_plane_bit(RG_PLANE_STENCIL) : 0) |
                          (clear->has_extra ? rg_plane_range(RG_PLANE_EXTRA, RG_EXTRA_PLANES) : 0);
    return !clear->has_color || rg_encode_clear(target->format, clear, job->planes.clear_color, error);
}

static bool masks_every_bit(const rg_draw_desc *draw, const rg_kernel *kernel)
{
    rg_operand mask = kernel->outputs[RG_OUTPUT_COLOR_MASK];
    if (!kernel->has_output[RG_OUTPUT_COLOR_MASK] || mask.stride)
        return draw->keep_color == UINT32_MAX;
    rg_slot slot = kernel->slots[mask.offset / kernel->group_words];
    return !((slot.kind == RG_SLOT_CONSTANT ? slot.value : UINT32_MAX) & ~draw->keep_color);
}

static void plan_outputs(const rg_target_desc *target, rg_job *job)
{
    const rg_kernel *kernel = job->fragment.kernel;
    rg_job_planes *planes = &job->planes;
    for (uint32_t plane = 0; plane < RG_PLANE_COUNT; plane++)
        if (kernel->has_output[RG_OUTPUT_PLANE + plane])
            planes->raw |= rg_plane_bit(plane);
    if (job->command->draw.blend.mode == RG_BLEND_FACTORS)
        planes->blend_constant = rg_pack_color(job->command->draw.blend.constant);
    if (target->format != RG_FORMAT_RGBA8 || masks_every_bit(&job->command->draw, kernel))
        return;
    for (uint32_t color = 0; color < RG_MAX_COLORS; color++)
        if (kernel->has_output[RG_OUTPUT_PACKED + color])
            planes->packed |= rg_plane_bit(rg_color_plane(color));
    planes->has_packed_outputs = planes->packed != 0;
    if (!planes->packed && (kernel->has_output[RG_OUTPUT_COLOR] || !planes->raw))
        planes->packed = rg_plane_bit(RG_PLANE_COLOR);
}

/* Between two fragments of one draw, a stored depth can only become harder to pass. */
static bool only_tightens(rg_compare compare)
{
    return compare >= RG_COMPARE_LESS && compare <= RG_COMPARE_GREATER_EQUAL;
}

/* A fragment that may yet be dropped must not write its depth or stencil, and a depth that the program sets
   is not known. Such a fragment can still be dropped early if it is already hidden, unless that would change
   the count of fragments, or whether an endless loop is met. */
static void plan_tests(rg_job *job, bool tracing)
{
    const rg_draw_desc *draw = &job->command->draw;
    const rg_kernel *kernel = job->fragment.kernel;
    bool depth = draw->depth_test != RG_COMPARE_OFF;
    job->tests_stencil = rg_uses_stencil(draw);
    rg_plane_set tested = (depth ? rg_plane_bit(RG_PLANE_DEPTH) : 0) |
                          (job->tests_stencil ? rg_plane_bit(RG_PLANE_STENCIL) : 0);
    rg_plane_set changed = (depth && !draw->keep_depth ? rg_plane_bit(RG_PLANE_DEPTH) : 0) |
                           (rg_writes_stencil(draw) ? rg_plane_bit(RG_PLANE_STENCIL) : 0);
    job->planes.read |= tested;
    job->planes.written |= changed;
    if (!tested || (depth && kernel->has_output[RG_OUTPUT_DEPTH]) ||
        (kernel->planes_read | job->planes.raw) & tested)
        return;
    bool conditional =
        kernel->discards || draw->alpha_test != RG_COMPARE_OFF || kernel->has_output[RG_OUTPUT_DEPTH_WRITE];
    job->tests_early = !conditional || !changed;
    job->drops_hidden = !job->tests_early && !job->tests_stencil && only_tightens(draw->depth_test) &&
                        !kernel->trims && !kernel->iterations && !tracing;
}

static void plan_draw(const rg_frame *frame, rg_job *job, bool tracing)
{
    const rg_draw_desc *draw = &job->command->draw;
    const rg_kernel *kernel = job->fragment.kernel;
    rg_job_planes *planes = &job->planes;
    plan_outputs(&frame->target_descs[job->command->target.id], job);
    planes->written = planes->raw | planes->packed;
    planes->read = planes->written | kernel->planes_read;
    plan_tests(job, tracing);
    job->helpers_read_target = job->needs_quads && draw->fragment_program.id &&
                               frame->storage->needs[draw->fragment_program.id - 1].planes_read;
    job->skips_shading = job->tests_early && !planes->raw && !planes->packed && !kernel->trims &&
                         !kernel->iterations && !tracing;
    job->is_flat = !kernel->step_count && !kernel->varying_count && !tracing &&
                   (job->tests_early || (!job->tests_stencil && draw->depth_test == RG_COMPARE_OFF));
}

bool rg_plan_job_planes(const rg_renderer *renderer, rg_job *job, rg_error *error)
{
    if (job->command->kind == RG_COMMAND_DRAW)
        plan_draw(renderer->frame, job, renderer->tracer);
    return job->command->kind != RG_COMMAND_CLEAR ||
           plan_clear(&renderer->frame->target_descs[job->command->target.id], job, error);
}

typedef struct {
    rg_pass_plan *last_pass;
    rg_plane_set planes; /* those that the passes still to come need */
} target_state;

static rg_pass_plan *add_pass(rg_renderer *renderer, target_state *targets, rg_target target)
{
    rg_pass_plan *pass = targets[target.id].last_pass = &renderer->pass_plans[renderer->pass_count++];
    *pass = (rg_pass_plan){.target = target};
    return pass;
}

static void add_planes(rg_pass_plan *pass, rg_plane_set read, rg_plane_set written)
{
    pass->needed_before |= read & ~pass->used;
    pass->used |= read | written;
    pass->changed |= written;
}

static void add_snapshot(rg_renderer *renderer, target_state *targets, rg_job *job)
{
    const rg_command *command = job->command;
    rg_pass_plan *pass = targets[command->target.id].last_pass;
    if (!pass || pass->snapshot_count == MOST_SNAPSHOTS_OF_A_PASS)
        job->pass = pass = add_pass(renderer, targets, command->target);
    job->planes.read =
        rg_snapshot_planes(&renderer->frame->target_descs[command->target.id], &command->snapshot_of);
    add_planes(pass, job->planes.read, 0);
    job->next_snapshot = pass->snapshots;
    pass->snapshots = job;
    pass->snapshot_count++;
    job->ends_pass = true;
    if (renderer->tracer && renderer->tracer->target.id == command->target.id)
        renderer->samples_traced_target = true;
}

/* A snapshot that nothing samples is passed over. The last pass is an empty one on the picture, which is
   drawn only if no other is. */
static void divide(rg_renderer *renderer, target_state *targets)
{
    rg_pass_plan *open = NULL;
    for (rg_job *job = renderer->jobs; job < renderer->jobs + renderer->frame->command_count; job++) {
        const rg_command *command = job->command;
        if (command->kind != RG_COMMAND_SNAPSHOT) {
            if (!open || open->target.id != command->target.id)
                open = add_pass(renderer, targets, command->target);
            job->pass = open;
            add_planes(open, job->planes.read, job->planes.written);
        } else if (renderer->texture_plans[command->snapshot.id - 1].needs.used) {
            add_snapshot(renderer, targets, job);
            open = NULL;
        }
    }
    if (!targets[0].last_pass)
        renderer->blank_pass = add_pass(renderer, targets, (rg_target){0});
}

/* A trace shows what every plane held before each command. */
static void keep_traced_planes(rg_renderer *renderer)
{
    rg_target traced = renderer->tracer->target;
    rg_plane_set planes =
        rg_all_color_planes(&renderer->frame->target_descs[traced.id]) | rg_plane_bit(RG_PLANE_DEPTH);
    rg_pass_plan *end = renderer->pass_plans + renderer->pass_count;
    for (rg_pass_plan *pass = renderer->pass_plans; pass < end; pass++)
        planes |= pass->target.id == traced.id ? pass->used : 0;
    for (rg_pass_plan *pass = renderer->pass_plans; pass < end; pass++)
        if (pass->target.id == traced.id)
            pass->used = pass->needed_before = planes;
}

static void find_needed_planes(rg_renderer *renderer, target_state *targets)
{
    targets[0].planes = rg_plane_bit(RG_PLANE_COLOR);
    for (uint32_t i = renderer->pass_count; i-- > 0;) {
        rg_pass_plan *pass = &renderer->pass_plans[i];
        rg_plane_set *needed = &targets[pass->target.id].planes;
        pass->needed_after = *needed;
        *needed = (*needed & ~pass->used) | pass->needed_before;
        renderer->planes_used |= pass->used;
    }
}

static void list_expiring_snapshots(rg_renderer *renderer)
{
    for (uint32_t i = 0; i < renderer->frame->texture_count; i++) {
        rg_texture_plan *texture = &renderer->texture_plans[i];
        if (renderer->frame->textures[i].texels || !texture->last_use)
            continue;
        rg_pass_plan *pass = renderer->jobs[texture->last_use - 1].pass;
        texture->next_expiring = pass->expiring;
        pass->expiring = (rg_texture){i + 1};
    }
}

bool rg_plan_passes(rg_renderer *renderer)
{
    const rg_frame *frame = renderer->frame;
    size_t most = 1;
    for (uint32_t i = 0; i < frame->command_count; i++) {
        const rg_command *command = &frame->commands[i];
        most += !i || command->kind == RG_COMMAND_SNAPSHOT || command[-1].kind == RG_COMMAND_SNAPSHOT ||
                command[-1].target.id != command->target.id;
    }
    renderer->pass_plans = calloc(most, sizeof *renderer->pass_plans);
    target_state *targets = calloc(frame->target_count, sizeof *targets);
    bool ok = renderer->pass_plans && targets;
    if (ok) {
        divide(renderer, targets);
        if (renderer->tracer)
            keep_traced_planes(renderer);
        find_needed_planes(renderer, targets);
        list_expiring_snapshots(renderer);
    }
    free(targets);
    return ok;
}
