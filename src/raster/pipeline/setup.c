/* Setting up a vector of primitives at a time: their boxes and edges in the tile, and the planes from
   which their depth and varyings are interpolated. */
#include "raster/pipeline/triangles.h"

enum { N = RG_QUEUED_SETUPS };

/* What the planes are made from. Positions count from the first corner. */
typedef struct {
    alignas(64) uint32_t x[3][N], y[3][N]; /* of the origin, then of the second and third corner */
    uint32_t z[3][N], q[3][N];
    uint32_t weights[2][3][N], affine_weights[2][3][N]; /* of the second and third vertex, at each corner */
} plane_inputs;

RG_INLINE void set_up_edge(rg_lane_edges *edges, size_t lane, corner from, corner to, lanes_i flip,
                           corner origin)
{
    lanes_i per_x = ((from.y - to.y) ^ flip) - flip, per_y = ((to.x - from.x) ^ flip) - flip;
    lanes_mask top_or_left =
        i_less(splat_i(0), per_x) | (u_equal((lanes_u)per_x, splat(0)) & i_less(splat_i(0), per_y));
    lanes_u exact =
        (lanes_u)per_x * (lanes_u)(origin.x - from.x) + (lanes_u)per_y * (lanes_u)(origin.y - from.y);
    store(edges->at_origin + lane,
          (lanes_u)((lanes_i)(exact + ~comparison_to_lanes(top_or_left)) >> RG_SUBPIXEL_BITS));
    store(edges->per_x + lane, (lanes_u)per_x);
    store(edges->per_y + lane, (lanes_u)per_y);
}

/* Edges are as rg_edge_between gives them, from the box's first stamp. Only simple triangles use them. */
RG_INLINE void set_up_coverage(rg_worker *worker, size_t lane, const corner at[3], outline shape,
                               rg_box within)
{
    rg_setups *setups = &worker->setups;
    boxes box = boxes_within(shape.around, within), uncut = boxes_within(shape.around, worker->tile);
    store(setups->left + lane, (lanes_u)(box.left - worker->tile.left));
    store(setups->top + lane, (lanes_u)(box.top - worker->tile.top));
    store(setups->right + lane, (lanes_u)(box.right - worker->tile.left));
    store(setups->bottom + lane, (lanes_u)(box.bottom - worker->tile.top));
    lanes_i cut = (box.left ^ uncut.left) | (box.top ^ uncut.top) | (box.right ^ uncut.right) |
                  (box.bottom ^ uncut.bottom);
    store(setups->simple + lane, comparison_to_lanes(shape.small & u_equal((lanes_u)cut, splat(0)) &
                                                     mask_not(boxes_are_empty(box))));

    corner origin = {.x = (box.left & -STAMP_WIDTH) * RG_SUBPIXELS,
                     .y = (box.top & -STAMP_HEIGHT) * RG_SUBPIXELS};
#pragma GCC unroll 3
    for (size_t i = 0; i < 3; i++)
        set_up_edge(&setups->edges[i], lane, at[i], at[(i + 1) % 3], shape.area >> 31, origin);
}

/* The origin depends on the triangle alone, and lies near it to keep the floats precise. */
RG_INLINE void place_corners(rg_worker *worker, size_t lane, const corner at[3], boxes around,
                             plane_inputs *inputs)
{
    lanes_i origin_x = i_max(around.left, splat_i(0)), origin_y = i_max(around.top, splat_i(0));
    store_f(worker->setups.tile_x + lane, int_to_float(worker->tile.left - origin_x));
    store_f(worker->setups.tile_y + lane, int_to_float(worker->tile.top - origin_y));
#pragma GCC unroll 3
    for (size_t i = 0; i < 3; i++) {
        store(inputs->x[i] + lane, (lanes_u)((i ? at[i].x : origin_x * RG_SUBPIXELS) - at[0].x));
        store(inputs->y[i] + lane, (lanes_u)((i ? at[i].y : origin_y * RG_SUBPIXELS) - at[0].y));
        store(inputs->z[i] + lane, at[i].z);
        store(inputs->q[i] + lane, at[i].q);
    }
}

RG_INLINE void weigh_corners(rg_worker *worker, size_t lane, const corner at[3], lanes_mask pieces,
                             plane_inputs *inputs)
{
    lanes_mask level = u_equal(at[0].q, at[1].q) & u_equal(at[0].q, at[2].q) & mask_not(pieces);
    lanes_u perspective = choose(level, splat(0), splat(worker->job->command->draw.affine ? 0 : UINT32_MAX));
    store(worker->setups.perspective + lane, perspective);
    lanes_u one = as_u(splat_f(1));
#pragma GCC unroll 6
    for (size_t k = 0; k < 6; k++) {
        size_t vertex = k / 3, i = k % 3;
        bool own = i == vertex + 1;
        store(inputs->weights[vertex][i] + lane,
              own ? choose(mask_of_sign(perspective), at[i].q, one) : splat(0));
        store(inputs->affine_weights[vertex][i] + lane, own ? one : splat(0));
    }
}

/* A piece's corners bring their own weights, and name the vertices that hold its varyings. */
static void adopt_piece(rg_worker *worker, size_t n, plane_inputs *inputs)
{
    rg_setups *setups = &worker->setups;
    for (size_t i = 0; i < 3; i++) {
        rg_piece_corner piece;
        memcpy(&piece, worker->pass->words + setups->corners[i][n], sizeof piece);
        setups->vertices[i][n] = piece.vertex;
        for (size_t vertex = 0; vertex < 2; vertex++) {
            inputs->affine_weights[vertex][i][n] = rg_bits_of(piece.affine_weights[vertex]);
            inputs->weights[vertex][i][n] =
                rg_bits_of((setups->perspective[n] ? piece.weights : piece.affine_weights)[vertex]);
        }
    }
}

RG_INLINE void make_constant(rg_planes *planes, size_t lane, lanes_u value)
{
    store(planes->at_origin + lane, value);
    store(planes->per_x + lane, splat(0));
    store(planes->per_y + lane, splat(0));
}

RG_INLINE void set_up_rectangles(rg_setups *setups, size_t lane, corner last)
{
    make_constant(&setups->z, lane, last.z);
    make_constant(&setups->q, lane, choose(mask_of_sign(last.q), as_u(splat_f(1)), last.q));
    make_constant(&setups->weights[0], lane, splat(0));
    make_constant(&setups->weights[1], lane, splat(0));
    store(setups->vertices[0] + lane, load(setups->vertices[2] + lane));
    store(setups->perspective + lane, splat(0));
    store(setups->tile_x + lane, splat(0));
    store(setups->tile_y + lane, splat(0));
}

/* Lanes past `count` repeat the last entry. */
static void read_entries(rg_worker *worker, const rg_entry *entries, size_t count)
{
    rg_setups *setups = &worker->setups;
    uint32_t *numbers = worker->scratch[0];
    FOR_EACH_VECTOR (lane, count) {
        store(numbers + lane, u_min(lane_numbers() + (uint32_t)lane, splat((uint32_t)count - 1)));
        lanes_u fields[4];
        gather_four(entries->vertices, numbers + lane, RG_ENTRY_WORDS, fields);
#pragma GCC unroll 3
        for (size_t i = 0; i < 3; i++) {
            store(setups->corners[i] + lane, fields[i]);
            store(setups->vertices[i] + lane, fields[i]);
        }
        store(setups->primitive + lane, fields[3]);
    }
}

/* The screen-space weights of the second and third corner. They are doubles because the planes of a
   sliver are small differences of them. */
typedef struct {
    lanes_d at_origin[2], per_x[2], per_y[2];
} basis;

/* x[a] y[b] - x[b] y[a], rounded once: split at 2^15, coordinates give exact products. */
RG_INLINE lanes_d cross(const lanes_d high_x[3], const lanes_d low_x[3], const lanes_d y[3], size_t a,
                        size_t b)
{
    return (high_x[a] * y[b] - high_x[b] * y[a]) + (low_x[a] * y[b] - low_x[b] * y[a]);
}

RG_INLINE basis basis_of(const plane_inputs *inputs, size_t lane, uint32_t *areas)
{
    lanes_d x[3], high_x[3], low_x[3], y[3];
#pragma GCC unroll 3
    for (size_t i = 0; i < 3; i++) {
        x[i] = ints_to_doubles(inputs->x[i] + lane, UINT32_MAX);
        low_x[i] = ints_to_doubles(inputs->x[i] + lane, 0x7fff);
        high_x[i] = x[i] - low_x[i];
        y[i] = ints_to_doubles(inputs->y[i] + lane, UINT32_MAX);
    }
    lanes_d area = cross(high_x, low_x, y, 1, 2), per_area = 1.0 / area,
            per_pixel = per_area * (double)RG_SUBPIXELS;
    store_as_floats(areas + lane, area);
    return (basis){
        {cross(high_x, low_x, y, 0, 2) * per_area, cross(high_x, low_x, y, 1, 0) * per_area},
        {y[2] * per_pixel, -y[1] * per_pixel},
        {-x[2] * per_pixel, x[1] * per_pixel},
    };
}

RG_INLINE void fit_planes(rg_planes *planes, size_t lane, const basis *b, const uint32_t values[3][N])
{
    lanes_d first = floats_to_doubles(values[0] + lane);
    lanes_d second = floats_to_doubles(values[1] + lane) - first,
            third = floats_to_doubles(values[2] + lane) - first;
    store_as_floats(planes->at_origin + lane, first + second * b->at_origin[0] + third * b->at_origin[1]);
    store_as_floats(planes->per_x + lane, second * b->per_x[0] + third * b->per_x[1]);
    store_as_floats(planes->per_y + lane, second * b->per_y[0] + third * b->per_y[1]);
}

static void set_up_planes(rg_worker *worker, const plane_inputs *inputs, size_t count)
{
    rg_setups *setups = &worker->setups;
    const rg_kernel *kernel = worker->job->fragment.kernel;
    bool interpolates = kernel->smooth_count || kernel->affine_count || worker->job->kind == RG_POINT;
    bool has_affine = kernel->affine_count;
    for (size_t lane = 0; lane < count; lane += DOUBLE_LANES) {
        basis b = basis_of(inputs, lane, setups->area);
        fit_planes(&setups->z, lane, &b, inputs->z);
        fit_planes(&setups->q, lane, &b, inputs->q);
        for (size_t vertex = 0; vertex < 2 && interpolates; vertex++) {
            fit_planes(&setups->weights[vertex], lane, &b, inputs->weights[vertex]);
            if (has_affine)
                fit_planes(&setups->affine_weights[vertex], lane, &b, inputs->affine_weights[vertex]);
        }
    }
}

static void bias_depth(rg_planes *z, size_t count, rg_depth_bias bias)
{
    FOR_EACH_VECTOR (lane, count) {
        lanes_f slope = f_max(f_abs(load_f(z->per_x + lane)), f_abs(load_f(z->per_y + lane)));
        store_f(z->at_origin + lane,
                load_f(z->at_origin + lane) + (bias.constant * 0x1p-24f + bias.slope * slope));
    }
}

/* The last four may run over, into words that the pass has. */
static void set_up_varyings(rg_worker *worker, size_t count)
{
    const rg_kernel *kernel = worker->job->fragment.kernel;
    const rg_setups *setups = &worker->setups;
    for (size_t first = 0; first < kernel->smooth_count + kernel->affine_count; first += 4) {
        const uint32_t *words = worker->pass->words + RG_VERTEX_WORDS + first;
        rg_varying_setups *varyings = setups->varyings + first;
        FOR_EACH_VECTOR (lane, count) {
            lanes_u a[4], b[4], c[4];
            gather_four(words, setups->vertices[0] + lane, 1, a);
            gather_four(words, setups->vertices[1] + lane, 1, b);
            gather_four(words, setups->vertices[2] + lane, 1, c);
#pragma GCC unroll 4
            for (size_t i = 0; i < 4; i++) {
                /* The words beyond may be integers, which as floats would be slow denormals. */
                if (first + i >= kernel->smooth_count + kernel->affine_count)
                    break;
                store(varyings[i].first + lane, a[i]);
                store_f(varyings[i].to_second + lane, as_f(b[i]) - as_f(a[i]));
                store_f(varyings[i].to_third + lane, as_f(c[i]) - as_f(a[i]));
                store(varyings[i].constant + lane,
                      comparison_to_lanes(u_equal(a[i], b[i]) & u_equal(a[i], c[i])));
            }
        }
    }
}

/* Lines and points take their planes from a triangle too. A line's third corner lies square to it, with its
   first one's values. A point's three are corners of its square, so that the weights run across and down it.
 */
RG_INLINE void set_up_corners(rg_worker *worker, rg_primitive_kind kind, size_t lane, rg_box within,
                              plane_inputs *inputs)
{
    rg_setups *setups = &worker->setups;
    const uint32_t *words = worker->pass->words;
    corner at[3] = {corner_at(words, setups->corners[0] + lane), corner_at(words, setups->corners[1] + lane),
                    corner_at(words, setups->corners[2] + lane)};
    corner outer[3] = {at[0], at[1], at[2]};
    if (kind == RG_LINE || kind == RG_POINT)
        widen(worker->job, words, setups->corners[0] + lane, outer);
    outline shape = outline_of(outer[0], outer[1], outer[2]);
    set_up_coverage(worker, lane, at, shape, within);
    if (kind != RG_TRIANGLE)
        store(setups->simple + lane, splat(0));
    if (kind == RG_RECTANGLE) {
        set_up_rectangles(setups, lane, at[2]);
        return;
    }
    if (kind == RG_LINE) {
        at[2].x += at[1].y - at[0].y;
        at[2].y -= at[1].x - at[0].x;
    }
    lanes_mask pieces = mask_of_sign(load(setups->primitive + lane));
    store(setups->primitive + lane, load(setups->primitive + lane) & ~RG_PIECE);
    place_corners(worker, lane, kind == RG_POINT ? outer : at, shape.around, inputs);
    weigh_corners(worker, lane, at, pieces, inputs);
    for (uint32_t left = mask_bits(pieces); left; left &= left - 1)
        adopt_piece(worker, lane + (size_t)__builtin_ctz(left), inputs);
}

void RG_ISA(rg_set_up)(rg_worker *worker, const rg_entry *entries, size_t count, rg_box within)
{
    rg_primitive_kind kind = worker->job->kind;
    rg_depth_bias bias = worker->job->command->draw.depth_bias;
    plane_inputs inputs;
    worker->tabulated = 0;
    read_entries(worker, entries, count);
    FOR_EACH_VECTOR (lane, kind == RG_TRIANGLE ? count : 0)
        set_up_corners(worker, RG_TRIANGLE, lane, within, &inputs);
    FOR_EACH_VECTOR (lane, kind == RG_TRIANGLE ? 0 : count)
        set_up_corners(worker, kind, lane, within, &inputs);
    if (kind != RG_RECTANGLE)
        set_up_planes(worker, &inputs, count);
    if (bias.constant != 0 || bias.slope != 0)
        bias_depth(&worker->setups.z, count, bias);
    set_up_varyings(worker, count);
}
