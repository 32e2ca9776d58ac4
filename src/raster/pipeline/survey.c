/* Assembling primitives a vector at a time, to spare the binner those that cannot show. */
#include "raster/pipeline/triangles.h"

/* The primitives being surveyed. */
typedef struct {
    alignas(64) uint32_t numbers[RG_NUMBERED_LANES], instances[RG_NUMBERED_LANES];
    uint32_t vertices[3][RG_BATCH];
} assembly;

/* A strip's odd triangles swap two corners to keep the winding. The last vertex is always the third. */
RG_INLINE lanes_u corner_number(rg_topology topology, uint32_t primitives, lanes_u n, uint32_t which)
{
    switch (topology) {
    case RG_TOPOLOGY_TRIANGLES: return n + n + n + which;
    case RG_TOPOLOGY_STRIP: return which == 2 ? n + 2 : n + ((n & 1) ^ which);
    case RG_TOPOLOGY_FAN: return which == 0 ? splat(0) : n + which;
    case RG_TOPOLOGY_POINTS: return n;
    case RG_TOPOLOGY_LINES: return n + n + (which == 1 ? 0 : 1);
    case RG_TOPOLOGY_LINE_STRIP: return which == 1 ? n : n + 1;
    case RG_TOPOLOGY_LINE_LOOP:
        return which == 1 ? n : choose(u_equal(n + 1, splat(primitives)), splat(0), n + 1);
    default: return n + n + rg_umin(which, 1);
    }
}

static void find_vertices(const rg_slice *slice, uint32_t count, assembly *all)
{
    const rg_mesh_desc *mesh = slice->job->mesh;
    const uint32_t *indices = slice->by_corner ? NULL : mesh->indices;
    rg_topology topology = mesh->topology;
    uint32_t primitives = slice->job->primitive_count;
    if (indices && topology == RG_TOPOLOGY_TRIANGLES) {
        FOR_EACH_VECTOR (lane, count) {
            lanes_u four[4];
            gather_four(indices, all->numbers + lane, 3, four);
#pragma GCC unroll 3
            for (size_t i = 0; i < 3; i++)
                store(all->vertices[i] + lane, four[i]);
        }
        return;
    }
    for (uint32_t i = 0; i < 3; i++) {
        FOR_EACH_VECTOR (lane, count)
            store(all->vertices[i] + lane, corner_number(topology, primitives, load(all->numbers + lane), i));
        FOR_EACH_VECTOR (lane, indices ? count : 0)
            store(all->vertices[i] + lane, gather(indices, all->vertices[i] + lane));
    }
}

/* Turns the numbers of vertices into offsets in the pass's words. */
static void locate_vertices(const rg_slice *slice, uint32_t count, assembly *all)
{
    const rg_slice from = *slice;
    uint32_t vertex_words = from.job->vertex_words;
    FOR_EACH_VECTOR (lane, count) {
        lanes_u before = (load(all->instances + lane) - from.first_instance) * from.vertex_count;
#pragma GCC unroll 3
        for (size_t i = 0; i < 3; i++) {
            /* Only corner 0 can come before the slice's first. It wraps round, and so finds its copy. */
            lanes_u vertex =
                u_min(load(all->vertices[i] + lane) - from.first_vertex, splat(from.vertex_count - 1));
            store(all->vertices[i] + lane, from.vertices + (before + vertex) * vertex_words);
        }
    }
}

RG_INLINE void write_entries(const assembly *all, size_t lane, uint32_t primitives, rg_entry *entries)
{
    store_fours(entries[lane].vertices, RG_ENTRY_WORDS,
                (lanes_u[4]){load(all->vertices[0] + lane), load(all->vertices[1] + lane),
                             load(all->vertices[2] + lane),
                             load(all->instances + lane) * primitives + load(all->numbers + lane)});
}

RG_INLINE lanes_mask are_culled(rg_cull cull, lanes_i area)
{
    if (cull == RG_CULL_NONE)
        return u_equal((lanes_u)area, splat(0));
    return cull == RG_CULL_BACK ? i_less(splat_i(-1), area) : i_less(area, splat_i(1));
}

/* For boxes of at most a tile's size. */
RG_INLINE lanes_u tiles_under(boxes box, uint32_t columns)
{
    lanes_u left = (lanes_u)box.left, top = (lanes_u)box.top;
    return (top / RG_TILE * columns + left / RG_TILE) |
           ((left ^ (lanes_u)box.right) & RG_TILE) * (RG_TWO_COLUMNS / RG_TILE) |
           ((top ^ (lanes_u)box.bottom) & RG_TILE) * (RG_TWO_ROWS / RG_TILE);
}

/* Of centres that are not clipped. One on the viewport's edge is inside. */
RG_INLINE lanes_mask are_outside(rg_box view, corner centre)
{
    lanes_i x = centre.x + RG_HALF_PIXEL, y = centre.y + RG_HALF_PIXEL;
    return mask_of_sign((lanes_u)((x - view.left * RG_SUBPIXELS) | ((view.right + 1) * RG_SUBPIXELS - x) |
                                  (y - view.top * RG_SUBPIXELS) | ((view.bottom + 1) * RG_SUBPIXELS - y)));
}

RG_INLINE void survey_kind(const rg_pass *pass, const rg_job *job, rg_primitive_kind kind,
                           const assembly *all, uint32_t count, rg_survey *survey)
{
    const uint32_t *words = pass->words, columns = pass->tile_columns;
    rg_cull cull = job->command->draw.cull;
    rg_box bounds = job->bounds;
    FOR_EACH_VECTOR (lane, count) {
        corner at[3] = {corner_at(words, all->vertices[0] + lane), corner_at(words, all->vertices[1] + lane),
                        corner_at(words, all->vertices[2] + lane)};
        lanes_mask none = mask_from_bits(0), hidden = none;
        lanes_mask clipped = kind == RG_RECTANGLE ? none : mask_of_sign(at[0].q | at[1].q | at[2].q);
        if (kind == RG_POINT) {
            hidden = clipped | are_outside(job->view, at[0]);
            clipped = none;
        }
        if (kind == RG_LINE)
            hidden = u_equal((lanes_u)((at[0].x ^ at[1].x) | (at[0].y ^ at[1].y)), splat(0));
        if (kind == RG_POINT || kind == RG_LINE)
            widen(job, words, all->vertices[0] + lane, at);
        outline shape = outline_of(at[0], at[1], at[2]);
        if (kind == RG_TRIANGLE)
            hidden = shape.small & are_culled(cull, shape.area);
        boxes box = boxes_within(shape.around, bounds);
        uint64_t kept = mask_bits(clipped | mask_not(hidden | boxes_are_empty(box)));
        if (!kept)
            continue;
        survey->kept[lane / 64] |= kept << lane % 64;
        write_entries(all, lane, job->primitive_count, survey->entries);
        store(survey->tiles + lane,
              choose(shape.small & mask_not(clipped), tiles_under(box, columns), splat(RG_UNKNOWN_TILES)));
    }
}

void RG_ISA(rg_survey)(const rg_pass *pass, const rg_slice *slice, uint32_t first, uint32_t count,
                       rg_survey *survey)
{
    assembly all;
    count_through_instances(
        (instanced_range){slice->first_primitive, slice->primitive_count, slice->first_instance}, first,
        count, all.numbers, all.instances);
    find_vertices(slice, count, &all);
    locate_vertices(slice, count, &all);

    memset(survey->kept, 0, sizeof survey->kept);
    if (slice->job->kind == RG_TRIANGLE)
        survey_kind(pass, slice->job, RG_TRIANGLE, &all, count, survey);
    else
        survey_kind(pass, slice->job, slice->job->kind, &all, count, survey);
    if (count % 64)
        survey->kept[count / 64] &= ((uint64_t)1 << count % 64) - 1;
}
