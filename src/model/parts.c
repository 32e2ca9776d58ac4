/* Geometry, placed by its node, as a mesh of the frame. */
#include "model/import.h"
#include "raster/topology.h"

#include <stdlib.h>

rg_part_source rg_plain_part_source(void)
{
    return (rg_part_source){
        .material.color = {1, 1, 1, 1},
        .material.texture.sampler = {.min_filter = RG_FILTER_LINEAR,
                                     .mag_filter = RG_FILTER_LINEAR,
                                     .mipmap = RG_MIPMAP_LINEAR,
                                     .wrap_u = RG_WRAP_REPEAT,
                                     .wrap_v = RG_WRAP_REPEAT},
        .uv_transform = {{1, 0, 0}, {0, 1, 0}},
    };
}

static const float *value_of(const rg_part_source *source, size_t attribute, size_t vertex)
{
    return &source->attributes[attribute].values[vertex * source->attributes[attribute].stride];
}

static void place_positions(const rg_part_source *source, const rg_matrix *placement, float *positions)
{
    for (size_t i = 0; i < source->vertex_count; i++)
        rg_store_vector(rg_place_point(placement, rg_load_vector(value_of(source, RG_PART_POSITION, i))),
                        &positions[3 * i]);
}

static void place_normals(const rg_part_source *source, const rg_matrix *placement, float *normals)
{
    rg_normal_matrix matrix = rg_normal_matrix_of(placement);
    for (size_t i = 0; i < source->vertex_count; i++)
        rg_store_vector(rg_place_normal(&matrix, rg_load_vector(value_of(source, RG_PART_NORMAL, i))),
                        &normals[3 * i]);
}

/* Released pixels depend on v having been rounded to a float while it counts from the bottom. */
static void convert_uvs(const rg_part_source *source, const rg_matrix *placement, float *uvs)
{
    (void)placement;
    for (size_t i = 0; i < source->vertex_count; i++) {
        const float *uv = value_of(source, RG_PART_UV, i);
        float from_bottom = source->v_from_top ? 1 - uv[1] : uv[1];
        for (size_t axis = 0; axis < 2; axis++) {
            const double *row = source->uv_transform[axis];
            uvs[2 * i + axis] = (float)(row[0] * uv[0] + row[1] * (1.0 - from_bottom) + row[2]);
        }
    }
}

static void convert_colors(const rg_part_source *source, const rg_matrix *placement, float *colors)
{
    (void)placement;
    bool has_alpha =
        source->attributes[RG_PART_COLOR].stride == 4 && source->material.alpha_mode != RG_ALPHA_OPAQUE;
    for (size_t i = 0; i < source->vertex_count; i++) {
        const float *color = value_of(source, RG_PART_COLOR, i);
        rg_store_vector(rg_load_vector(color), &colors[4 * i]);
        colors[4 * i + 3] = has_alpha ? color[3] : 1;
    }
}

static const struct {
    rg_attribute attribute;
    void (*convert)(const rg_part_source *, const rg_matrix *, float *);
} CONVERSIONS[RG_PART_ATTRIBUTES] = {
    {{{"position"}, 3, NULL}, place_positions},
    {{{"normal"}, 3, NULL}, place_normals},
    {{{"uv"}, 2, NULL}, convert_uvs},
    {{{"color"}, 4, NULL}, convert_colors},
};

static void convert_indices(const rg_part_source *source, const rg_matrix *placement, uint32_t first_vertex,
                            uint32_t *indices)
{
    for (size_t i = 0; i < source->index_count; i++)
        indices[i] = first_vertex + source->indices[i];
    if (source->topology != RG_TOPOLOGY_TRIANGLES || rg_mirrors(placement) == source->inside_out)
        return;
    for (size_t i = 0; i < source->index_count; i += 3) {
        indices[i] = first_vertex + source->indices[i + 1];
        indices[i + 1] = first_vertex + source->indices[i];
    }
}

static void measure(rg_model *model, rg_model_part *part, const rg_attribute *positions,
                    uint32_t vertex_count)
{
    for (size_t axis = 0; axis < 3; axis++) {
        double low = positions->values[axis];
        double high = low;
        for (size_t i = 1; i < vertex_count; i++) {
            double value = positions->values[3 * i + axis];
            low = value < low ? value : low;
            high = value > high ? value : high;
        }
        part->center[axis] = (low + high) / 2;
        if (!model->parts.count || low < model->low[axis])
            model->low[axis] = low;
        if (!model->parts.count || high > model->high[axis])
            model->high[axis] = high;
    }
}

static bool append_part(rg_import *import, const rg_part_source *source, const rg_mesh_desc *desc)
{
    rg_model *model = import->model;
    rg_model_part part = {.mesh = rg_frame_add_mesh(import->frame, desc, import->error),
                          .material = source->material};
    if (!part.mesh.id)
        return false;
    if (part.material.alpha_mode == RG_ALPHA_OPAQUE)
        part.material.color[3] = 1;
    measure(model, &part, rg_mesh_attribute(desc, "position"), desc->vertex_count);
    return rg_array_push(&model->parts, part) || rg_fail_memory(import->error);
}

static rg_matrix recentered(rg_import *import, const rg_part_source *source, rg_matrix placement)
{
    if (!import->options.recenter)
        return placement;
    if (!import->has_origin)
        import->origin = rg_place_point(
            &placement, rg_load_vector(value_of(source, RG_PART_POSITION, source->indices[0])));
    import->has_origin = true;
    placement.at[12] -= import->origin.x;
    placement.at[13] -= import->origin.y;
    placement.at[14] -= import->origin.z;
    return placement;
}

/* `values` has room for the attributes of all copies. */
static bool convert_mesh(rg_import *import, const rg_part_source *source, const rg_matrix *placements,
                         uint32_t copies, float *values, uint32_t *indices)
{
    rg_attribute attributes[RG_PART_ATTRIBUTES];
    rg_mesh_desc desc = {
        .topology = source->topology,
        .vertex_count = copies * source->vertex_count,
        .attributes = attributes,
        .indices = indices,
        .index_count = copies * source->index_count,
        .name = source->name,
    };
    for (uint32_t copy = 0; copy < copies; copy++)
        convert_indices(source, &placements[copy], copy * source->vertex_count,
                        &indices[(size_t)copy * source->index_count]);
    for (size_t i = 0; i < RG_PART_ATTRIBUTES; i++) {
        if (i != RG_PART_POSITION && !source->attributes[i].values)
            continue;
        attributes[desc.attribute_count] = CONVERSIONS[i].attribute;
        attributes[desc.attribute_count++].values = values;
        for (uint32_t copy = 0; copy < copies; copy++) {
            rg_matrix placement = recentered(import, source, placements[copy]);
            CONVERSIONS[i].convert(source, &placement, values);
            values += (size_t)CONVERSIONS[i].attribute.components * source->vertex_count;
        }
    }
    return append_part(import, source, &desc);
}

bool rg_import_part(rg_import *import, const rg_part_source *source, const rg_matrix *placements,
                    size_t placement_count)
{
    if (!source->index_count || !source->vertex_count || !placement_count)
        return true;
    uint32_t limit = import->options.size_limit;
    import->vertex_count += placement_count * source->vertex_count;
    import->primitive_count +=
        placement_count * (source->index_count / rg_shape_of(source->topology).corners);
    if (import->vertex_count > limit || import->primitive_count > limit)
        return rg_fail(import->error, RG_ERROR_LIMIT,
                       "it has more than the limit of %u vertices or %u triangles, lines and points", limit,
                       limit);
    float *values = calloc(placement_count * source->vertex_count, (3 + 3 + 2 + 4) * sizeof *values);
    uint32_t *indices = calloc(placement_count * source->index_count, sizeof *indices);
    bool ok = values && indices
                  ? convert_mesh(import, source, placements, (uint32_t)placement_count, values, indices)
                  : rg_fail_memory(import->error);
    free(values);
    free(indices);
    return ok;
}
