/* Finding the stamps of a tile that each primitive covers. Boxes and edges here count from the tile. */
#include "raster/lines.h"
#include "raster/pipeline/pipeline.h"

#include <stdlib.h>

enum {
    /* Offsets within a tile are below 2^6, so an edge that crosses it, with steps below 2^23, stays
       below 2^30 there and fits a 32-bit lane. */
    LANE_STEP_LIMIT = 1 << 23,
    WIDE_STAMPS = 10,
};

typedef struct {
    uint32_t first_column, last_column, first_row, last_row;
} stamp_range;

RG_INLINE stamp_range stamps_under(rg_box box)
{
    return (stamp_range){(uint32_t)box.left / STAMP_WIDTH, (uint32_t)box.right / STAMP_WIDTH,
                         (uint32_t)box.top / STAMP_HEIGHT, (uint32_t)box.bottom / STAMP_HEIGHT};
}

/* The last vector runs over, into room that the queue keeps spare. */
RG_INLINE rg_stamp *queue_whole(rg_stamp first, size_t count, rg_stamp *queue)
{
    lanes_u stamps = lane_numbers() * stamp_at(1, 0) + (first | ALL_LANES);
    FOR_EACH_VECTOR (column, count) {
        store(queue + column, stamps);
        stamps += stamp_at(LANES, 0);
    }
    return queue + count;
}

static rg_stamp *cover_all(rg_box box, rg_stamp *queue)
{
    stamp_range range = stamps_under(box);
    size_t columns = range.last_column - range.first_column + 1;
    if (columns == STAMP_COLUMNS) {
        /* Whole rows follow one another, so they count as one long row. */
        columns *= range.last_row - range.first_row + 1;
        range.last_row = range.first_row;
    }
    for (uint32_t row = range.first_row; row <= range.last_row; row++)
        queue = queue_whole(stamp_at(range.first_column, row), columns, queue);
    return queue;
}

/* The three edges at the lanes of a stamp, and their steps to the next. Only the low 32 bits matter. */
typedef struct {
    lanes_u at[3], per_column[3], per_row[3];
} edges_in_lanes;

/* `x` and `y` place the lanes, in pixels from the edges' origin. */
RG_INLINE edges_in_lanes place_edges(const rg_edge edges[3], lanes_u x, lanes_u y)
{
    edges_in_lanes placed;
#pragma GCC unroll 3
    for (size_t i = 0; i < 3; i++) {
        lanes_u per_x = splat((uint32_t)edges[i].per_x), per_y = splat((uint32_t)edges[i].per_y);
        placed.at[i] = (uint32_t)edges[i].at_origin + x * per_x + y * per_y;
        placed.per_column[i] = per_x * STAMP_WIDTH;
        placed.per_row[i] = per_y * STAMP_HEIGHT;
    }
    return placed;
}

RG_INLINE void step_down(edges_in_lanes *edges)
{
#pragma GCC unroll 3
    for (size_t i = 0; i < 3; i++)
        edges->at[i] += edges->per_row[i];
}

/* Tests the stamps from `stamp` up to `end`. The first lies `skipped` columns after the edges' place. */
RG_INLINE rg_stamp *cover_span(const edges_in_lanes *edges, uint32_t skipped, rg_stamp stamp, rg_stamp end,
                               rg_stamp *queue)
{
    lanes_u a = edges->at[0] + edges->per_column[0] * skipped,
            b = edges->at[1] + edges->per_column[1] * skipped,
            c = edges->at[2] + edges->per_column[2] * skipped;
    for (; stamp < end; stamp += stamp_at(1, 0)) {
        uint32_t outside = mask_bits(mask_of_sign(a | b | c));
        *queue = (stamp | ALL_LANES) ^ outside;
        queue += outside != ALL_LANES;
        a += edges->per_column[0];
        b += edges->per_column[1];
        c += edges->per_column[2];
    }
    return queue;
}

/* The edges count from the box's first stamp. */
RG_INLINE rg_stamp *cover_in_lanes(const rg_edge given[3], rg_box box, rg_stamp *queue)
{
    stamp_range range = stamps_under(box);
    edges_in_lanes edges = place_edges(given, (lanes_u)lane_columns(), (lanes_u)lane_rows());
    for (uint32_t row = range.first_row; row <= range.last_row; row++, step_down(&edges))
        queue = cover_span(&edges, 0, stamp_at(range.first_column, row), stamp_at(range.last_column + 1, row),
                           queue);
    return queue;
}

/* Each edge where it is least in a stamp, or where it is most. */
static void move_to_corners(const rg_edge edges[3], bool most, rg_edge moved[3])
{
    for (size_t i = 0; i < 3; i++) {
        moved[i] = edges[i];
        moved[i].at_origin = rg_edge_at(edges[i], (edges[i].per_x > 0) == most ? STAMP_WIDTH - 1 : 0,
                                        (edges[i].per_y > 0) == most ? STAMP_HEIGHT - 1 : 0);
    }
}

/* A bit for each of a row's first `count` stamps, below 64, whose corners are inside. Each lane is a stamp.
 */
RG_INLINE uint64_t columns_inside(const edges_in_lanes *corners, uint32_t count)
{
    uint64_t outside = 0;
    lanes_u a = corners->at[0], b = corners->at[1], c = corners->at[2];
    FOR_EACH_VECTOR (column, count) {
        outside |= (uint64_t)mask_bits(mask_of_sign(a | b | c)) << column;
        a += corners->per_column[0] * LANES;
        b += corners->per_column[1] * LANES;
        c += corners->per_column[2] * LANES;
    }
    return ~outside & ((UINT64_C(1) << count % 64) - 1);
}

/* As cover_in_lanes, but only the stamps at the two ends of each row are tested pixel by pixel. */
static rg_stamp *cover_wide(const rg_edge given[3], rg_box box, rg_stamp *queue)
{
    stamp_range range = stamps_under(box);
    uint32_t columns = range.last_column - range.first_column + 1;
    rg_edge moved[2][3];
    move_to_corners(given, false, moved[0]);
    move_to_corners(given, true, moved[1]);
    edges_in_lanes least = place_edges(moved[0], lane_numbers() * STAMP_WIDTH, splat(0)),
                   most = place_edges(moved[1], lane_numbers() * STAMP_WIDTH, splat(0)),
                   edges = place_edges(given, (lanes_u)lane_columns(), (lanes_u)lane_rows());
    for (uint32_t row = range.first_row; row <= range.last_row;
         row++, step_down(&least), step_down(&most), step_down(&edges)) {
        uint64_t touched = columns_inside(&most, columns), whole = columns_inside(&least, columns);
        if (!touched)
            continue;
        uint32_t first = (uint32_t)__builtin_ctzll(touched), end = 64 - (uint32_t)__builtin_clzll(touched);
        uint32_t first_whole = whole ? (uint32_t)__builtin_ctzll(whole) : end,
                 end_whole = whole ? 64 - (uint32_t)__builtin_clzll(whole) : end;
        rg_stamp start = stamp_at(range.first_column, row), step = stamp_at(1, 0);
        queue = cover_span(&edges, first, start + first * step, start + first_whole * step, queue);
        queue = queue_whole(start + first_whole * step, end_whole - first_whole, queue);
        queue = cover_span(&edges, end_whole, start + end_whole * step, start + end * step, queue);
    }
    return queue;
}

RG_INLINE uint32_t covers_pixel(const rg_edge edges[3], rg_box box, int32_t x, int32_t y)
{
    return (rg_edge_at(edges[0], x, y) | rg_edge_at(edges[1], x, y) | rg_edge_at(edges[2], x, y) |
            (x - box.left) | (box.right - x) | (y - box.top) | (box.bottom - y)) >= 0;
}

/* For edges too long for lanes, and for the scalar pipeline when it must queue whole quads. */
static rg_stamp *cover_by_pixel(const rg_edge edges[3], rg_box box, bool whole_quads, rg_stamp *queue)
{
    int32_t width = whole_quads ? 2 : STAMP_WIDTH, height = whole_quads ? 2 : STAMP_HEIGHT;
    for (int32_t y = box.top / height * height; y <= box.bottom; y += height) {
        for (int32_t x = box.left / width * width; x <= box.right; x += width) {
            uint32_t lanes = 0;
            for (int32_t down = 0; down < height; down++)
                for (int32_t across = 0; across < width; across++)
                    lanes |= covers_pixel(edges, box, x + across, y + down) << (down * width + across);
            if (lanes && !whole_quads)
                *queue++ = stamp_at((uint32_t)x / STAMP_WIDTH, (uint32_t)y / STAMP_HEIGHT) | lanes;
            for (uint32_t i = 0; lanes && whole_quads && i < 4; i++)
                *queue++ = stamp_at((uint32_t)x + i % 2, (uint32_t)y + i / 2) | (lanes >> i & 1);
        }
    }
    return queue;
}

/* Removes the lanes that stamps bring in from outside the box. */
static rg_stamp *trim_to_box(rg_box box, rg_stamp *first, const rg_stamp *end)
{
    lanes_i x = lane_columns(), y = lane_rows();
    rg_stamp *kept = first;
    for (const rg_stamp *stamp = first; stamp < end; stamp++) {
        lanes_i across = x + (int32_t)(stamp_column(*stamp) * STAMP_WIDTH);
        lanes_i down = y + (int32_t)(stamp_row(*stamp) * STAMP_HEIGHT);
        lanes_i outside = (across - box.left) | (box.right - across) | (down - box.top) | (box.bottom - down);
        *kept = *stamp & ~mask_bits(mask_of_sign((lanes_u)outside));
        kept += stamp_lanes(*kept) != 0;
    }
    return kept;
}

RG_INLINE bool fits_stamps(rg_box box)
{
    return (uint32_t)(box.left | (box.right + 1)) % STAMP_WIDTH == 0 &&
           (uint32_t)(box.top | (box.bottom + 1)) % STAMP_HEIGHT == 0;
}

static rg_stamp *cover_any(const rg_edge given[3], rg_box box, bool needs_quads, rg_stamp *queue)
{
    rg_edge edges[3] = {{0}};
    bool crossed = false, too_long = false;
    for (size_t i = 0; i < 3; i++) {
        if (rg_edge_rejects(given[i], box))
            return queue;
        if (rg_edge_accepts(given[i], box))
            continue;
        edges[i] = given[i];
        crossed = true;
        too_long |= abs(edges[i].per_x) >= LANE_STEP_LIMIT || abs(edges[i].per_y) >= LANE_STEP_LIMIT;
    }
    if (too_long || (LANES == 1 && needs_quads))
        return cover_by_pixel(edges, box, LANES == 1 && needs_quads, queue);
    for (size_t i = 0; i < 3; i++)
        edges[i].at_origin = rg_edge_at(edges[i], box.left & -STAMP_WIDTH, box.top & -STAMP_HEIGHT);
    bool is_wide = LANES > 1 && box.right - box.left >= WIDE_STAMPS * STAMP_WIDTH;
    rg_stamp *end =
        crossed ? (is_wide ? cover_wide : cover_in_lanes)(edges, box, queue) : cover_all(box, queue);
    return fits_stamps(box) ? end : trim_to_box(box, queue, end);
}

RG_INLINE rg_box box_of(const rg_setups *setups, size_t setup)
{
    return (rg_box){(int32_t)setups->left[setup], (int32_t)setups->top[setup], (int32_t)setups->right[setup],
                    (int32_t)setups->bottom[setup]};
}

RG_INLINE rg_stamp *cover_simple(const rg_setups *setups, size_t setup, rg_stamp *queue)
{
    rg_edge edges[3];
#pragma GCC unroll 3
    for (size_t i = 0; i < 3; i++) {
        const rg_lane_edges *edge = &setups->edges[i];
        edges[i] =
            (rg_edge){edge->at_origin[setup], (int32_t)edge->per_x[setup], (int32_t)edge->per_y[setup]};
    }
    return cover_in_lanes(edges, box_of(setups, setup), queue);
}

static rg_stamp *cover_with_care(const rg_worker *worker, size_t setup, rg_stamp *queue)
{
    rg_box box = box_of(&worker->setups, setup), tile = worker->tile;
    rg_edge edges[3] = {{0}};
    rg_point at[3];
    for (size_t i = 0; i < 3; i++)
        memcpy(&at[i], worker->pass->words + worker->setups.corners[i][setup], sizeof *at);
    if (worker->job->kind == RG_TRIANGLE)
        rg_triangle_edges(at, rg_signed_area(at[0], at[1], at[2]), tile.left, tile.top, edges);
    if (worker->job->kind == RG_LINE) {
        rg_box range = rg_line_edges(at[1], at[2], tile.left, tile.top, edges);
        box = rg_box_intersect(box, (rg_box){range.left - tile.left, range.top - tile.top,
                                             range.right - tile.left, range.bottom - tile.top});
    }
    return rg_box_is_empty(box) ? queue : cover_any(edges, box, worker->job->needs_quads, queue);
}

RG_INLINE void queue_primitive(rg_worker *worker, uint32_t setup)
{
    rg_stamp *queue = worker->queue + worker->queue_count;
    bool simple = worker->setups.simple[setup] && !(LANES == 1 && worker->job->needs_quads);
    rg_stamp *end =
        simple ? cover_simple(&worker->setups, setup, queue) : cover_with_care(worker, setup, queue);

    uint32_t stamps = (uint32_t)(end - queue);
    rg_stamp_run *runs = worker->runs + worker->run_count;
#pragma GCC unroll 4
    for (size_t i = 0; i < RG_SHORT_RUN; i++)
        runs[i] = (rg_stamp_run){setup, 1};
    runs->count = stamps <= RG_SHORT_RUN ? 1 : stamps;
    worker->run_count += stamps <= RG_SHORT_RUN ? stamps : 1;
    worker->queue_count += stamps;
}

void RG_ISA(rg_queue_entry)(rg_worker *worker, const rg_entry *entry, rg_box within)
{
    RG_ISA(rg_set_up)(worker, entry, 1, within);
    queue_primitive(worker, 0);
}

void RG_ISA(rg_draw_entries)(rg_worker *worker, const rg_entry *entries, size_t count, rg_box within)
{
    RG_ISA(rg_set_up)(worker, entries, count, within);
    for (uint32_t setup = 0; setup < count; setup++) {
        queue_primitive(worker, setup);
        if (worker->queue_count >= RG_QUEUED_LANES / LANES || setup + 1 == count)
            RG_ISA(rg_shade_queue)(worker);
    }
}

void RG_ISA(rg_draw_quad_by_quad)(rg_worker *worker, const rg_entry *entries, size_t count, rg_box within)
{
    for (size_t i = 0; i < count && !worker->endless_loop; i++) {
        RG_ISA(rg_set_up)(worker, &entries[i], 1, within);
        rg_box box = box_of(&worker->setups, 0);
        for (int32_t row = box.top & ~1; row <= box.bottom; row += 2) {
            for (int32_t column = box.left & ~1; column <= box.right && !worker->endless_loop; column += 2) {
                int32_t x = worker->tile.left + column, y = worker->tile.top + row;
                rg_box quad = rg_box_intersect(within, (rg_box){x, y, x + 1, y + 1});
                RG_ISA(rg_queue_entry)(worker, &entries[i], quad);
                RG_ISA(rg_shade_queue)(worker);
            }
        }
    }
}
