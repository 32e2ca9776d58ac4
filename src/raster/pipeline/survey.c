/* Assembling primitives a vector at a time, to spare the binner those that cannot show. */
#include "raster/pipeline/triangles.h"

/* A strip's odd triangles swap two corners to keep the winding. The last vertex is always the third. */
RG_INLINE lanes_u corner_number(rg_topology topology, lanes_u n, uint32_t which)
{
    switch (topology) {
    case RG_TOPOLOGY_TRIANGLES: return n + n + n + which;
    case RG_TOPOLOGY_STRIP: return which == 2 ? n + 2 : n + ((n & 1) ^ which);
    case RG_TOPOLOGY_FAN: return which == 0 ? splat(0) : n + which;
    default: return n + n + rg_umin(which, 1);
    }
}

static void find_vertices(const rg_assembly *assembly, uint32_t count, uint32_t which, uint32_t *offsets)
{
    const rg_mesh_desc *mesh = assembly->job->mesh;
    rg_topology topology = mesh->topology;
    const uint32_t *indices = mesh->indices;
    uint32_t first = assembly->next_primitive, first_word = assembly->first_word,
             vertex_words = assembly->vertex_words;
    FOR_EACH_VECTOR (lane, count) {
        lanes_u n = u_min(lane_numbers() + (first + (uint32_t)lane), splat(first + count - 1));
        store(offsets + lane, corner_number(topology, n, which));
    }
    FOR_EACH_VECTOR (lane, count) {
        lanes_u vertex = indices ? gather(indices, offsets + lane) : load(offsets + lane);
        store(offsets + lane, first_word + vertex * vertex_words);
    }
}

RG_INLINE lanes_mask are_culled(rg_cull cull, lanes_i area)
{
    if (cull == RG_CULL_NONE)
        return u_equal((lanes_u)area, splat(0));
    return cull == RG_CULL_BACK ? i_less(splat_i(-1), area) : i_less(area, splat_i(1));
}

void RG_ISA(rg_survey)(const rg_pass *pass, const rg_assembly *assembly, uint32_t count, rg_survey *survey)
{
    for (uint32_t which = 0; which < 3; which++)
        find_vertices(assembly, count, which, survey->vertices[which]);

    rg_cull cull = assembly->job->command->draw.cull;
    rg_box bounds = assembly->bounds;
    lanes_mask triangles =
        mask_of_sign(splat(assembly->job->mesh->topology == RG_TOPOLOGY_RECTANGLES ? 0 : UINT32_MAX));
    uint32_t columns = pass->tile_columns;
    memset(survey->kept, 0, sizeof survey->kept);
    FOR_EACH_VECTOR (lane, count) {
        corner a = corner_at(pass->words, survey->vertices[0] + lane);
        corner b = corner_at(pass->words, survey->vertices[1] + lane);
        corner c = corner_at(pass->words, survey->vertices[2] + lane);
        outline shape = outline_of(a, b, c);
        boxes box = boxes_within(shape.around, bounds);
        lanes_mask clipped = triangles & mask_of_sign(a.q | b.q | c.q);
        lanes_mask hidden = boxes_are_empty(box) | (triangles & shape.small & are_culled(cull, shape.area));
        survey->kept[lane / 64] |= (uint64_t)mask_bits(clipped | mask_not(hidden)) << lane % 64;

        lanes_mask in_one_tile = i_less((box.left ^ box.right) | (box.top ^ box.bottom), splat_i(RG_TILE));
        lanes_u tile = (lanes_u)box.top / RG_TILE * columns + (lanes_u)box.left / RG_TILE;
        store(survey->tiles + lane,
              choose(shape.small & in_one_tile & mask_not(clipped), tile, splat(RG_UNKNOWN_TILE)));
    }
    if (count % 64)
        survey->kept[count / 64] &= ((uint64_t)1 << count % 64) - 1;
}
