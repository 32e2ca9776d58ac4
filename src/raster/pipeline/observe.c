/* Watching the pipeline for rg_inspect_maps and rg_inspect_pixel. Ordinary replays never come here. */
#include "raster/pipeline/pipeline.h"

static size_t pixel_index(const rg_worker *worker, rg_stamp stamp, uint32_t lane)
{
    size_t x = (size_t)worker->tile.left + (size_t)stamp_column(stamp) * STAMP_WIDTH + lane % STAMP_WIDTH;
    size_t y = (size_t)worker->tile.top + (size_t)stamp_row(stamp) * STAMP_HEIGHT + lane / STAMP_WIDTH;
    return y * worker->pass->surface->desc->width + x;
}

void RG_ISA(rg_count_overdraw)(const rg_worker *worker, rg_stamp stamp, int32_t change)
{
    uint32_t *overdraw = worker->pass->maps->overdraw;
    for (uint32_t lane = 0; overdraw && lane < LANES; lane++)
        if (stamp >> lane & 1)
            overdraw[pixel_index(worker, stamp, lane)] += (uint32_t)change;
}

static void set_owner(const rg_worker *worker, size_t pixel, uint32_t primitive)
{
    const rg_pixel_maps *maps = worker->pass->maps;
    if (maps->owners)
        maps->owners[pixel] = worker->job->index + 1;
    if (maps->primitives)
        maps->primitives[pixel] = primitive;
}

static bool writes_color(const rg_worker *worker, uint32_t lane)
{
    const rg_kernel *kernel = worker->kernel;
    uint32_t mask = kernel->has_output[RG_OUTPUT_COLOR_MASK]
                        ? rg_lane_of(worker->memory, kernel->outputs[RG_OUTPUT_COLOR_MASK], lane)
                        : UINT32_MAX;
    const rg_job_planes *planes = &worker->job->planes;
    return planes->raw & rg_plane_bit(RG_PLANE_COLOR) ||
           (planes->packed && mask & ~worker->job->command->draw.keep_color);
}

void RG_ISA(rg_note_owners)(const rg_worker *worker)
{
    const rg_batch *batch = &worker->batch;
    const rg_stamp_run *run = batch->runs;
    for (uint32_t i = 0, in_run = 0; i < batch->stamp_count; i++, in_run++) {
        if (in_run == run->count) {
            run++;
            in_run = 0;
        }
        for (uint32_t lane = 0; lane < LANES; lane++)
            if (batch->stamps[i] >> lane & 1 && writes_color(worker, i * LANES + lane))
                set_owner(worker, pixel_index(worker, batch->stamps[i], lane),
                          worker->setups.primitive[run->setup]);
    }
}

void RG_ISA(rg_note_clear)(const rg_worker *worker)
{
    rg_target_desc size = *worker->pass->surface->desc;
    for (size_t y = (size_t)worker->tile.top; y <= (size_t)worker->tile.bottom && y < size.height; y++)
        for (size_t x = (size_t)worker->tile.left; x <= (size_t)worker->tile.right && x < size.width; x++)
            set_owner(worker, y * size.width + x, 0);
}

static void read_traced_pixel(const rg_worker *worker, uint32_t words[RG_PLANE_COUNT])
{
    size_t offset =
        pixel_offset((uint32_t)worker->tracer->x % RG_TILE, (uint32_t)worker->tracer->y % RG_TILE);
    RG_FOR_EACH_PLANE (plane, worker->pass->plan->used)
        words[plane] = worker->planes[plane][offset];
}

static void begin_event(const rg_worker *worker, uint32_t primitive)
{
    rg_tracer_begin_event(worker->tracer, worker->job->index, primitive);
    read_traced_pixel(worker, worker->tracer->event.planes_before);
}

static void end_event(const rg_worker *worker)
{
    read_traced_pixel(worker, worker->tracer->event.planes_after);
    rg_tracer_end_event(worker->tracer);
}

static void locate_fragment(rg_worker *worker)
{
    rg_tracer *tracer = worker->tracer;
    uint32_t stamp = 0;
    while (!stamp_lanes(worker->queue[stamp]))
        stamp++;
    uint32_t lane = (uint32_t)__builtin_ctz(worker->queue[stamp]);
    tracer->lane = stamp * LANES + lane;

    position at = stamp_position(worker, worker->queue[stamp], first_stamp_of(&worker->setups, 0));
    store_f(worker->scratch[0], f_saturate(plane_at(plane_of(&worker->setups.z, 0), at)));
    tracer->event.depth_incoming = worker->scratch[0][lane];
}

void RG_ISA(rg_trace_entries)(rg_worker *worker, const rg_entry *entries, size_t count)
{
    rg_tracer *tracer = worker->tracer;
    rg_box pixel = {tracer->x, tracer->y, tracer->x, tracer->y};
    for (size_t i = 0; i < count && !worker->endless_loop; i++) {
        RG_ISA(rg_queue_entry)(worker, &entries[i], pixel);
        if (!worker->queue_count)
            continue;
        begin_event(worker, worker->setups.primitive[0]);
        tracer->event.faces_back = !faces_front(worker, 0);
        locate_fragment(worker);
        if (rg_box_is_empty(rg_box_intersect(pixel, worker->job->scissor))) {
            bool in_view = !rg_box_is_empty(rg_box_intersect(pixel, worker->job->view));
            tracer->event.outcome = in_view ? RG_OUTCOME_SCISSOR : RG_OUTCOME_VIEWPORT;
            worker->queue_count = worker->run_count = 0;
        } else {
            RG_ISA(rg_shade_queue)(worker);
        }
        end_event(worker);
    }
}

void RG_ISA(rg_begin_traced_clear)(rg_worker *worker)
{
    begin_event(worker, 0);
    worker->tracer->event.outcome = RG_OUTCOME_CLEARED;
}

void RG_ISA(rg_end_traced_clear)(rg_worker *worker)
{
    end_event(worker);
}
