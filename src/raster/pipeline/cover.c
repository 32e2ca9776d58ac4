/* Finding the stamps of a tile that each primitive covers. Boxes and edges here count from the tile. */
#include "raster/pipeline/setup.h"

#include <stdlib.h>

enum {
    /* Offsets within a tile are below 2^6, so an edge that crosses it, with steps below 2^23, stays
       below 2^30 there and fits a 32-bit lane. */
    LANE_STEP_LIMIT = 1 << 23,
    /* The edges of a triangle this small fit in the same way, whether or not they cross the tile. */
    SMALL_PIXELS = 64,
    PREFETCH_DISTANCE = 6, /* entries */
};

typedef struct {
    uint32_t first_column, last_column, first_row, last_row;
} stamp_range;

RG_INLINE stamp_range stamps_under(rg_box box)
{
    return (stamp_range){(uint32_t)box.left / STAMP_WIDTH, (uint32_t)box.right / STAMP_WIDTH,
                         (uint32_t)box.top / STAMP_HEIGHT, (uint32_t)box.bottom / STAMP_HEIGHT};
}

static rg_stamp *cover_all(rg_box box, rg_stamp *queue)
{
    stamp_range range = stamps_under(box);
    size_t columns = range.last_column - range.first_column + 1;
    for (uint32_t row = range.first_row; row <= range.last_row; row++, queue += columns) {
        /* The last vector of a row runs over, into room that the queue keeps spare. */
        FOR_EACH_VECTOR (column, columns)
            store(queue + column, lane_numbers() * stamp_at(1, 0) +
                                      (stamp_at(range.first_column + (uint32_t)column, row) | ALL_LANES));
    }
    return queue;
}

RG_INLINE lanes_u edge_in_stamp(rg_edge edge, int32_t x, int32_t y)
{
    return (uint32_t)rg_edge_at(edge, x, y) + (lanes_u)lane_columns() * (uint32_t)edge.per_x +
           (lanes_u)lane_rows() * (uint32_t)edge.per_y;
}

RG_INLINE rg_stamp *cover_in_lanes(const rg_edge edges[3], rg_box box, rg_stamp *queue)
{
    stamp_range range = stamps_under(box);
    lanes_u at_row[3], per_column[3], per_row[3];
#pragma GCC unroll 3
    for (size_t i = 0; i < 3; i++) {
        at_row[i] = edge_in_stamp(edges[i], (int32_t)(range.first_column * STAMP_WIDTH),
                                  (int32_t)(range.first_row * STAMP_HEIGHT));
        per_column[i] = splat((uint32_t)edges[i].per_x * STAMP_WIDTH);
        per_row[i] = splat((uint32_t)edges[i].per_y * STAMP_HEIGHT);
    }
    for (uint32_t row = range.first_row; row <= range.last_row; row++) {
        lanes_u a = at_row[0], b = at_row[1], c = at_row[2];
        rg_stamp last = stamp_at(range.last_column, row) | ALL_LANES;
        for (rg_stamp stamp = stamp_at(range.first_column, row) | ALL_LANES; stamp <= last;
             stamp += stamp_at(1, 0)) {
            uint32_t outside = mask_bits(mask_of_sign(a | b | c));
            *queue = stamp ^ outside;
            queue += outside != ALL_LANES;
            a += per_column[0];
            b += per_column[1];
            c += per_column[2];
        }
        at_row[0] += per_row[0];
        at_row[1] += per_row[1];
        at_row[2] += per_row[2];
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
    rg_stamp *end = crossed ? cover_in_lanes(edges, box, queue) : cover_all(box, queue);
    return fits_stamps(box) ? end : trim_to_box(box, queue, end);
}

RG_INLINE rg_box from_tile(const rg_worker *worker, rg_box box)
{
    int32_t x = worker->tile.left, y = worker->tile.top;
    return (rg_box){box.left - x, box.top - y, box.right - x, box.bottom - y};
}

RG_INLINE void add_runs(rg_worker *worker, const rg_setup *setup, uint32_t stamps)
{
    rg_run *runs = worker->runs + worker->run_count;
    bool is_short = stamps <= RG_SHORT_RUN;
    runs[0] = (rg_run){setup, is_short ? 1 : stamps};
    for (size_t i = 1; i < RG_SHORT_RUN; i++)
        runs[i] = (rg_run){setup, 1};
    worker->run_count += is_short ? stamps : 1;
    worker->queue_count += stamps;
    worker->setup_count++;
}

static bool queue_rectangle(rg_worker *worker, const rg_entry *entry, rg_box within)
{
    const rg_vertex *first = rg_vertex_at(worker->pass->words, entry->vertices[0]);
    const rg_vertex *second = rg_vertex_at(worker->pass->words, entry->vertices[1]);
    rg_box box = rg_box_intersect(rg_box_around(first->at, second->at, second->at), within);
    if (rg_box_is_empty(box))
        return false;
    rg_stamp *queue = worker->queue + worker->queue_count;
    rg_stamp *end = cover_any((rg_edge[3]){{0}}, from_tile(worker, box), worker->job->needs_quads, queue);
    rg_setup *setup = &worker->setups[worker->setup_count];
    set_up_rectangle(setup, second);
    setup->primitive = entry->primitive;
    add_runs(worker, setup, (uint32_t)(end - queue));
    return true;
}

/* Whether lanes can test the triangle as it is: it is small, and no scissor cuts it within the tile. */
RG_INLINE bool is_simple(const rg_worker *worker, rg_box around, rg_box box)
{
    rg_box uncut = rg_box_intersect(around, worker->tile);
    bool small = (uint32_t)((around.right - around.left) | (around.bottom - around.top)) < SMALL_PIXELS;
    bool cut = (uncut.left ^ box.left) | (uncut.top ^ box.top) | (uncut.right ^ box.right) |
               (uncut.bottom ^ box.bottom);
    return small && !cut && !(LANES == 1 && worker->job->needs_quads);
}

RG_INLINE bool queue_triangle(rg_worker *worker, const rg_entry *entry, const rg_piece *piece, rg_box within)
{
    const uint32_t *words = worker->pass->words, *offsets = piece ? piece->vertices : entry->vertices;
    const rg_vertex *const v[3] = {rg_vertex_at(words, offsets[0]), rg_vertex_at(words, offsets[1]),
                                   rg_vertex_at(words, offsets[2])};
    const rg_point at[3] = {piece ? piece->at[0] : v[0]->at, piece ? piece->at[1] : v[1]->at,
                            piece ? piece->at[2] : v[2]->at};
    rg_box around = rg_box_around(at[0], at[1], at[2]), box = rg_box_intersect(around, within);
    if (rg_box_is_empty(box))
        return false;

    int64_t area = rg_signed_area(at[0], at[1], at[2]);
    rg_edge edges[3];
    rg_triangle_edges(at, area, worker->tile.left, worker->tile.top, edges);
    rg_stamp *queue = worker->queue + worker->queue_count, *end;
    if (is_simple(worker, around, box))
        end = cover_in_lanes(edges, from_tile(worker, box), queue);
    else
        end = cover_any((rg_edge[3]){edges[0], edges[1], edges[2]}, from_tile(worker, box),
                        worker->job->needs_quads, queue);
    if (end == queue)
        return false;

    /* The origin depends on the triangle alone, and lies near it to keep the floats precise. */
    int32_t origin_x = rg_max(around.left, 0), origin_y = rg_max(around.top, 0);
    basis weights = basis_of(at, area, origin_x, origin_y);
    rg_setup *setup = &worker->setups[worker->setup_count];
    if (piece)
        set_up_piece(setup, worker->job, &weights, piece);
    else
        set_up_whole(setup, worker->job, &weights, v);
    setup->tile_x = (float)(worker->tile.left - origin_x);
    setup->tile_y = (float)(worker->tile.top - origin_y);
    setup->front_facing = area < 0;
    setup->primitive = entry->primitive;
    for (size_t i = 0; i < 3; i++)
        setup->varyings[i] = v[i]->varyings;
    setup->constant_varyings = find_constant_varyings(setup, worker->job->fragment.kernel, area);
    add_runs(worker, setup, (uint32_t)(end - queue));
    return true;
}

bool RG_ISA(rg_queue_entry)(rg_worker *worker, const rg_entry *entry, rg_box within)
{
    if (entry->vertices[0] == RG_MARK_PIECE)
        return queue_triangle(worker, entry, (const rg_piece *)(worker->pass->words + entry->vertices[1]),
                              within);
    if (worker->job->mesh->topology == RG_TOPOLOGY_RECTANGLES)
        return queue_rectangle(worker, entry, within);
    return queue_triangle(worker, entry, NULL, within);
}

RG_INLINE void prefetch_vertices(const rg_worker *worker, const rg_entry *entry)
{
    __builtin_prefetch(worker->pass->words + entry->vertices[1]);
    __builtin_prefetch(worker->pass->words + entry->vertices[2]);
}

void RG_ISA(rg_draw_entries)(rg_worker *worker, const rg_entry *entries, size_t count, rg_box within)
{
    for (size_t i = 0; i < count && !worker->endless_loop; i++) {
        if (i + PREFETCH_DISTANCE < count)
            prefetch_vertices(worker, &entries[i + PREFETCH_DISTANCE]);
        RG_ISA(rg_queue_entry)(worker, &entries[i], within);
        if (worker->queue_count >= RG_QUEUED_LANES / LANES || worker->setup_count == RG_QUEUED_SETUPS)
            RG_ISA(rg_shade_queue)(worker);
    }
    RG_ISA(rg_shade_queue)(worker);
}
