/* The stages of the pixel pipeline. This folder is compiled once for each instruction set, and RG_ISA
   gives each build's functions their own names. */
#ifndef RG_RASTER_PIPELINE_H
#define RG_RASTER_PIPELINE_H

#include "raster/lanes/lanes.h"
#include "raster/tracer.h"
#include "raster/worker.h"

enum {
    STAMP_WIDTH = LANES >= 8 ? 4 : (LANES == 4 ? 2 : 1),
    STAMP_HEIGHT = LANES / STAMP_WIDTH,
    STAMP_COLUMNS = RG_TILE / STAMP_WIDTH,
    GROUP = LANES * RG_GROUP_VECTORS,
    /* From a lane to the one below it. With one lane, a quad is four stamps in a row. */
    QUAD_ROW = LANES >= 8 ? 4 : 2,
    STAMPS_PER_QUAD = LANES == 1 ? 4 : 1,
};

#define FOR_EACH_VECTOR(lane, lanes)                                                                         \
    for (size_t lane = 0, lane##_end = (lanes); (lane) < lane##_end; (lane) += LANES)

RG_INLINE rg_stamp stamp_at(uint32_t column, uint32_t row)
{
    return (row * STAMP_COLUMNS + column) * LANES << 16;
}

RG_INLINE uint32_t stamp_column(rg_stamp stamp)
{
    return (stamp >> 16) / LANES % STAMP_COLUMNS;
}

RG_INLINE uint32_t stamp_row(rg_stamp stamp)
{
    return (stamp >> 16) / LANES / STAMP_COLUMNS;
}

/* Where its pixels start in each of the tile's planes. */
RG_INLINE size_t stamp_offset(rg_stamp stamp)
{
    return stamp >> 16;
}

/* Of a pixel counted from the tile's corner. */
RG_INLINE size_t pixel_offset(uint32_t x, uint32_t y)
{
    return stamp_offset(stamp_at(x / STAMP_WIDTH, y / STAMP_HEIGHT)) +
           (size_t)(y % STAMP_HEIGHT) * STAMP_WIDTH + x % STAMP_WIDTH;
}

RG_INLINE uint32_t stamp_lanes(rg_stamp stamp)
{
    return stamp & ALL_LANES;
}

RG_INLINE rg_stamp stamp_keeping(rg_stamp stamp, uint32_t lanes)
{
    return stamp & (lanes | ~ALL_LANES);
}

/* Whether these stamps are whole rows of the tile, one after another, with every lane covered. */
RG_INLINE bool are_solid(const rg_stamp *stamps, size_t count)
{
    rg_stamp first = stamp_at(0, stamp_row(*stamps)) | ALL_LANES;
    if (*stamps != first || count % STAMP_COLUMNS)
        return false;
    lanes_u expected = lane_numbers() * stamp_at(1, 0) + first, differences = splat(0);
    FOR_EACH_VECTOR (i, count) {
        differences |= load_unaligned(stamps + i) ^ expected;
        expected += stamp_at(LANES, 0);
    }
    return mask_bits(u_equal(differences, splat(0))) == ALL_LANES;
}

RG_INLINE uint32_t count_lanes(uint32_t lanes)
{
    if (LANES == 4)
        return (uint32_t)(0x4332322132212110 >> (4 * lanes)) & 15;
    return LANES == 1 ? lanes : (uint32_t)__builtin_popcount(lanes);
}

RG_INLINE uint32_t whole_quads(uint32_t lanes)
{
    uint32_t corners = lanes | lanes >> 1;
    corners = (corners | corners >> QUAD_ROW) & (LANES == 4 ? 0x1 : 0x0505);
    return corners * 3 * (1 + (1u << QUAD_ROW));
}

/* Each lane's place within its stamp. */
RG_INLINE lanes_i lane_columns(void)
{
    return (lanes_i)(lane_numbers() % STAMP_WIDTH);
}

RG_INLINE lanes_i lane_rows(void)
{
    return (lanes_i)(lane_numbers() / STAMP_WIDTH);
}

/* Pixel positions are whole numbers, exact as floats, so a plane's value does not depend on the tile or
   on the shape of a stamp. */
typedef struct {
    lanes_f x, y;
} position;

/* The lanes of a tile's first stamp, given where the tile's corner lies. */
RG_INLINE position first_stamp(float tile_x, float tile_y)
{
    return (position){int_to_float(lane_columns()) + tile_x, int_to_float(lane_rows()) + tile_y};
}

RG_INLINE position first_stamp_of(const rg_setups *setups, size_t setup)
{
    return first_stamp(rg_float_of(setups->tile_x[setup]), rg_float_of(setups->tile_y[setup]));
}

RG_INLINE position stamp_position(const rg_worker *worker, rg_stamp stamp, position first)
{
    /* Counted in bytes, the offset needs no more than an addressing mode to become an index. */
    size_t bytes = stamp_offset(stamp) * sizeof *worker->stamp_corners / LANES;
    const float *corner = (const float *)((const char *)worker->stamp_corners + bytes);
    return (position){first.x + corner[0], first.y + corner[1]};
}

typedef struct {
    float at_origin, per_x, per_y;
} plane;

RG_INLINE plane plane_of(const rg_planes *planes, size_t setup)
{
    return (plane){rg_float_of(planes->at_origin[setup]), rg_float_of(planes->per_x[setup]),
                   rg_float_of(planes->per_y[setup])};
}

RG_INLINE lanes_f plane_at(plane values, position at)
{
    return values.at_origin + values.per_x * at.x + values.per_y * at.y;
}

RG_INLINE bool faces_front(const rg_worker *worker, size_t setup)
{
    return worker->job->kind != RG_TRIANGLE || worker->setups.area[setup] & SIGN_BIT;
}

RG_INLINE const uint32_t *varyings_of(const rg_worker *worker, size_t setup, size_t vertex)
{
    return rg_vertex_at(worker->pass->words, worker->setups.vertices[vertex][setup])->varyings;
}

/* An operand as its first vector and the words from each vector to the next. */
typedef struct {
    const uint32_t *words;
    size_t step;
} source;

RG_INLINE source source_of(const rg_worker *worker, rg_operand operand)
{
    return (source){worker->memory + operand.offset, operand.stride ? LANES : 0};
}

RG_INLINE lanes_u next_vector(source *from)
{
    lanes_u value = load(from->words);
    from->words += from->step;
    return value;
}

/* Fills whole groups, so it may run up to three vectors past `lanes`; a register's gap takes those. */
RG_INLINE void fill(uint32_t *to, size_t lanes, uint32_t value)
{
    for (const uint32_t *end = to + lanes; to < end; to += GROUP) {
#pragma GCC unroll 4
        for (size_t lane = 0; lane < GROUP; lane += LANES)
            store(to + lane, splat(value));
    }
}

/* The same vertices or primitives, in instance after instance. */
typedef struct {
    uint32_t first, count, first_instance;
} instanced_range;

/* The number and the instance of `count` items, from the range's item `at` on. The last is repeated to fill
   a group. */
RG_INLINE void count_through_instances(instanced_range range, uint32_t at, uint32_t count, uint32_t *numbers,
                                       uint32_t *instances)
{
    uint32_t instance = range.first_instance + at / range.count;
    at %= range.count;
    for (uint32_t done = 0, run; done < count; done += run, at = 0, instance++) {
        run = rg_umin(range.count - at, count - done);
        FOR_EACH_VECTOR (lane, run) {
            store(numbers + done + lane, lane_numbers() + (range.first + at + (uint32_t)lane));
            store(instances + done + lane, splat(instance));
        }
    }
    if (count % GROUP) {
        fill(numbers + count, GROUP, numbers[count - 1]);
        fill(instances + count, GROUP, instance - 1);
    }
}

RG_INLINE bool all_equal(const uint32_t *values, size_t lanes)
{
    lanes_u first = splat(values[0]), differences = splat(0);
    FOR_EACH_VECTOR (lane, lanes)
        differences |= load(values + lane) ^ first;
    return mask_bits(u_equal(differences, splat(0))) == ALL_LANES;
}

/* The operand with a value for every lane of the batch; a uniform one is copied to `spare`. */
RG_INLINE const uint32_t *spread(const rg_worker *worker, rg_operand operand, uint32_t *spare)
{
    if (operand.stride)
        return worker->memory + operand.offset;
    fill(spare, worker->batch.lanes, worker->memory[operand.offset]);
    return spare;
}

/* The change across each lane's quad, in steps of `distance` lanes. Reads just outside the register. */
RG_INLINE lanes_f quad_difference(const uint32_t *values, size_t lane, uint32_t distance)
{
    lanes_mask first = u_equal((lane_numbers() + (uint32_t)(LANES == 1 ? lane : 0)) & distance, splat(0));
    lanes_f here = load_f(values + lane);
    return choose_f(first, as_f(load_unaligned(values + lane + distance)) - here,
                    here - as_f(load_unaligned(values + lane - distance)));
}

/* arithmetic.c: runs steps until one is not pure, and returns that one. */
const rg_step *RG_ISA(rg_compute)(const rg_step *step, const rg_step *end, uint32_t *memory, uint32_t lanes);

/* execute.c: the batch's stamps lose the lanes that are discarded. False if a loop did not end. */
bool RG_ISA(rg_execute)(rg_worker *worker, const rg_step *steps, uint32_t count);
void RG_ISA(rg_compute_slots)(rg_worker *worker, const rg_job_stage *stage, uint32_t *values);
void RG_ISA(rg_activate)(const rg_worker *worker, const rg_step *step);

/* run.c: like rg_execute, for a whole kernel and on either engine. */
bool RG_ISA(rg_run_kernel)(rg_worker *worker, const rg_job_stage *stage);

/* packing.c: packing returns how many lanes are left to run, or 0 if it would not pay. */
uint32_t RG_ISA(rg_pack_lanes)(rg_worker *worker, const struct rg_compiled *compiled);
void RG_ISA(rg_unpack_lanes)(rg_worker *worker, const struct rg_compiled *compiled, uint32_t count);

/* inputs.c */
void RG_ISA(rg_read_input)(rg_worker *worker, const rg_step *step);

/* interpolate.c */
void RG_ISA(rg_interpolate_varyings)(rg_worker *worker);
void RG_ISA(rg_interpolate_z)(const rg_worker *worker, uint32_t *result);
void RG_ISA(rg_interpolate_q)(const rg_worker *worker, uint32_t *result);
void RG_ISA(rg_interpolate_point_coord)(const rg_worker *worker, uint32_t axis, uint32_t *result);

/* sample.c */
void RG_ISA(rg_read_texture)(rg_worker *worker, const rg_step *step);

/* vertices.c */
void RG_ISA(rg_shade_vertices)(rg_worker *worker, const rg_slice *slice, uint32_t first, uint32_t end);

/* survey.c */
void RG_ISA(rg_survey)(const rg_pass *pass, const rg_slice *slice, uint32_t first, uint32_t count,
                       rg_survey *survey);

/* setup.c: replaces the worker's setups with those of up to RG_QUEUED_SETUPS entries. */
void RG_ISA(rg_set_up)(rg_worker *worker, const rg_entry *entries, size_t count, rg_box within);

/* cover.c: queues the pixels of `within` that up to RG_QUEUED_SETUPS entries cover, and shades them. */
void RG_ISA(rg_draw_entries)(rg_worker *worker, const rg_entry *entries, size_t count, rg_box within);
/* Only queues one primitive. */
void RG_ISA(rg_queue_entry)(rg_worker *worker, const rg_entry *entry, rg_box within);
/* Like rg_draw_entries, but slowly: each 2x2 quad of each primitive is a batch by itself. */
void RG_ISA(rg_draw_quad_by_quad)(rg_worker *worker, const rg_entry *entries, size_t count, rg_box within);

/* shade.c: empties the queue. */
void RG_ISA(rg_shade_queue)(rg_worker *worker);

/* depth_test.c: these clear the lanes that fail. */
void RG_ISA(rg_test_queue_depth)(rg_worker *worker);
void RG_ISA(rg_test_batch_depth)(rg_worker *worker, source depths);
void RG_ISA(rg_test_batch_alpha)(rg_worker *worker);

/* Takes the stamps that have no lanes left out of the queue. */
void RG_ISA(rg_drop_empty_stamps)(rg_worker *worker);

/* stencil.c: these take the place of the two depth tests. */
void RG_ISA(rg_test_queue_stencil)(rg_worker *worker);
void RG_ISA(rg_test_batch_stencil)(rg_worker *worker, source depths);

/* transfer.c */
void RG_ISA(rg_fetch_rows)(rg_worker *worker);
void RG_ISA(rg_load_planes)(rg_worker *worker, uint32_t tile, rg_plane_set planes);
void RG_ISA(rg_store_planes)(rg_worker *worker, uint32_t tile, rg_plane_set planes);
/* Of those that take any of this tile. */
rg_plane_set RG_ISA(rg_planes_of_snapshots)(const rg_worker *worker);
void RG_ISA(rg_copy_to_snapshots)(rg_worker *worker);

/* blend.c */
void RG_ISA(rg_write_batch)(rg_worker *worker);

/* observe.c: for inspection alone. */
void RG_ISA(rg_count_overdraw)(const rg_worker *worker, rg_stamp stamp, int32_t change);
void RG_ISA(rg_note_owners)(const rg_worker *worker);
void RG_ISA(rg_note_clear)(const rg_worker *worker);
void RG_ISA(rg_trace_entries)(rg_worker *worker, const rg_entry *entries, size_t count);
void RG_ISA(rg_begin_traced_clear)(rg_worker *worker);
void RG_ISA(rg_end_traced_clear)(rg_worker *worker);

#endif
