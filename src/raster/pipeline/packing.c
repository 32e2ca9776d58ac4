/* Small primitives leave most lanes of their stamps idle. Before long compiled code runs, the lanes that
   matter move to the front of its inputs; afterwards its outputs move back. */
#include "raster/compile/compiled.h"
#include "raster/pipeline/pipeline.h"

enum { BYTES_PER_MOVE = 20 }; /* of compiled code, which run in the time that moving one word takes */

static uint32_t lanes_that_matter(const rg_worker *worker, rg_stamp stamp)
{
    return worker->job->needs_quads ? whole_quads(stamp_lanes(stamp)) : stamp_lanes(stamp);
}

/* Each of the two returns how many lanes it has filled. */
static uint32_t list_lanes(const rg_batch *batch, uint32_t *sources)
{
    uint32_t count = 0;
    for (uint32_t stamp = 0; stamp < batch->stamp_count; stamp++) {
        uint32_t lanes = stamp_lanes(batch->stamps[stamp]);
#pragma GCC unroll 16
        for (uint32_t lane = 0; lane < LANES; lane++) {
            sources[count] = stamp * LANES + lane;
            count += lanes >> lane & 1;
        }
    }
    for (uint32_t lane = count; lane % LANES; lane++)
        sources[lane] = lane;
    return count;
}

static uint32_t first_lane_of_quad(uint32_t quad)
{
    return LANES >= 8 ? quad / 2 * 8 + quad % 2 * 2 : quad * 4;
}

static void place_quad(uint32_t *sources, uint32_t quad, uint32_t from)
{
    uint32_t *corner = sources + first_lane_of_quad(quad);
    corner[0] = from;
    corner[1] = from + 1;
    corner[QUAD_ROW] = from + QUAD_ROW;
    corner[QUAD_ROW + 1] = from + QUAD_ROW + 1;
}

static uint32_t list_quads(const rg_batch *batch, uint32_t *sources)
{
    uint32_t count = 0;
    for (uint32_t stamp = 0; stamp < batch->stamp_count; stamp++) {
        uint32_t lanes = whole_quads(stamp_lanes(batch->stamps[stamp]));
#pragma GCC unroll 4
        for (uint32_t quad = 0; 4 * quad < LANES; quad++) {
            place_quad(sources, count, stamp * LANES + first_lane_of_quad(quad));
            count += lanes >> first_lane_of_quad(quad) & 1;
        }
    }
    /* The rest of the last vector repeats a quad, so that unpacking it does no harm. */
    for (; 4 * count % LANES; count++)
        place_quad(sources, count, sources[first_lane_of_quad(count - 1)]);
    return 4 * count;
}

static bool packing_pays(const rg_worker *worker, const rg_compiled *compiled)
{
    const rg_batch *batch = &worker->batch;
    const rg_kernel *kernel = compiled->kernel;
    uint64_t moves = kernel->smooth_count + kernel->affine_count + compiled->inputs.count +
                     compiled->outputs.count + 1,
             cost = moves * BYTES_PER_MOVE, kept = compiled->group_lanes / 2;
    uint64_t plain = compiled->bytes_per_lane, packed = plain + cost;
    /* The queue as a whole mostly settles it, without a look at the stamps. */
    if (worker->queued_fragments * packed >= (uint64_t)worker->queue_count * LANES * plain)
        return false;
    for (uint32_t stamp = 0; stamp < batch->stamp_count; stamp++)
        kept += count_lanes(lanes_that_matter(worker, batch->stamps[stamp]));
    return kept * packed < (uint64_t)batch->stamp_count * LANES * plain;
}

/* No lane moves to a later vector, so this can work in place. */
static void pack_register(uint32_t *words, const uint32_t *sources, uint32_t count)
{
    FOR_EACH_VECTOR (lane, count)
        store(words + lane, gather(words, sources + lane));
}

uint32_t RG_ISA(rg_pack_lanes)(rg_worker *worker, const rg_compiled *compiled)
{
    const rg_kernel *kernel = compiled->kernel;
    uint32_t *sources = worker->scratch[0];
    if (!packing_pays(worker, compiled))
        return 0;
    uint32_t count = (worker->job->needs_quads ? list_quads : list_lanes)(&worker->batch, sources);
    for (size_t i = 0; i < kernel->smooth_count + kernel->affine_count; i++)
        pack_register(worker->memory + kernel->first_register + i * RG_REGISTER_WORDS, sources, count);
    for (size_t i = 0; i < compiled->inputs.count; i++)
        pack_register(worker->memory + compiled->inputs.items[i].result, sources, count);
    return count;
}

void RG_ISA(rg_unpack_lanes)(rg_worker *worker, const rg_compiled *compiled, uint32_t count)
{
    const uint32_t *sources = worker->scratch[0];
    uint32_t *packed = worker->scratch[1];
    for (size_t i = 0; i < compiled->outputs.count; i++) {
        uint32_t *words = worker->memory + compiled->outputs.items[i];
        memcpy(packed, words, count * sizeof *words);
#pragma GCC unroll 4
        for (size_t lane = 0; lane < count; lane++)
            words[sources[lane]] = packed[lane];
    }
}
