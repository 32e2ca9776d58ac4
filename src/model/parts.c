/* One of Assimp's meshes, placed by its node, as a mesh of the frame. */
#include "model/import.h"
#include "model/vector.h"

#include <stdlib.h>

rg_part_source rg_part_source_of(const struct aiMesh *mesh, const rg_matrix *placement)
{
    return (rg_part_source){
        .mesh = mesh,
        .placement = placement,
        .material.color = {1, 1, 1, 1},
        .material.texture.sampler = {.min_filter = RG_FILTER_LINEAR,
                                     .mag_filter = RG_FILTER_LINEAR,
                                     .mipmap = RG_MIPMAP_LINEAR,
                                     .wrap_u = RG_WRAP_REPEAT,
                                     .wrap_v = RG_WRAP_REPEAT},
        .uv_transform = {{1, 0, 0}, {0, 1, 0}},
    };
}

static bool mirrors(const rg_matrix *matrix)
{
    return rg_dot(rg_cross(rg_axis(matrix, 0), rg_axis(matrix, 1)), rg_axis(matrix, 2)) < 0;
}

static void place_positions(const rg_part_source *source, float *positions)
{
    for (size_t i = 0; i < source->mesh->mNumVertices; i++) {
        struct aiVector3D vertex = source->mesh->mVertices[i];
        double placed[4];
        rg_matrix_apply(source->placement, (double[]){vertex.x, vertex.y, vertex.z, 1}, placed);
        rg_store_vector((rg_vector){placed[0], placed[1], placed[2]}, &positions[3 * i]);
    }
}

/* The cofactors are the inverse transpose but for a factor, and exist even where a scale is 0. */
static void place_normals(const rg_part_source *source, float *normals)
{
    rg_vector x = rg_axis(source->placement, 0);
    rg_vector y = rg_axis(source->placement, 1);
    rg_vector z = rg_axis(source->placement, 2);
    rg_vector cofactors[] = {rg_cross(y, z), rg_cross(z, x), rg_cross(x, y)};
    double sign = mirrors(source->placement) ? -1 : 1;
    for (size_t i = 0; i < source->mesh->mNumVertices; i++) {
        struct aiVector3D normal = source->mesh->mNormals[i];
        rg_vector placed = rg_add_scaled((rg_vector){0}, cofactors[0], sign * normal.x);
        placed = rg_add_scaled(placed, cofactors[1], sign * normal.y);
        placed = rg_add_scaled(placed, cofactors[2], sign * normal.z);
        rg_store_vector(rg_normalize(placed), &normals[3 * i]);
    }
}

/* Assimp counts v from the bottom, whatever the format. */
static void convert_uvs(const rg_part_source *source, float *uvs)
{
    for (size_t i = 0; i < source->mesh->mNumVertices; i++) {
        struct aiVector3D uv = source->mesh->mTextureCoords[source->uv_set][i];
        for (size_t axis = 0; axis < 2; axis++) {
            const double *row = source->uv_transform[axis];
            uvs[2 * i + axis] = (float)(row[0] * uv.x + row[1] * (1.0 - uv.y) + row[2]);
        }
    }
}

static void convert_colors(const rg_part_source *source, float *colors)
{
    bool has_alpha = source->colors_have_alpha && source->material.alpha_mode != RG_ALPHA_OPAQUE;
    for (size_t i = 0; i < source->mesh->mNumVertices; i++) {
        struct aiColor4D color = source->mesh->mColors[0][i];
        rg_store_vector((rg_vector){color.r, color.g, color.b}, &colors[4 * i]);
        colors[4 * i + 3] = has_alpha ? color.a : 1;
    }
}

/* Points and lines are left out. Returns the number of indices. */
static uint32_t convert_faces(const rg_part_source *source, uint32_t *indices)
{
    bool mirrored = mirrors(source->placement);
    uint32_t count = 0;
    for (size_t i = 0; i < source->mesh->mNumFaces; i++) {
        const struct aiFace *face = &source->mesh->mFaces[i];
        if (face->mNumIndices != 3)
            continue;
        indices[count++] = face->mIndices[mirrored ? 1 : 0];
        indices[count++] = face->mIndices[mirrored ? 0 : 1];
        indices[count++] = face->mIndices[2];
    }
    return count;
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

/* `values` has room for all four attributes. */
static bool convert_mesh(rg_import *import, const rg_part_source *source, float *values, uint32_t *indices)
{
    const struct aiMesh *mesh = source->mesh;
    const struct {
        rg_attribute attribute;
        bool present;
        void (*convert)(const rg_part_source *, float *);
    } kinds[] = {
        {{{"position"}, 3, NULL}, true, place_positions},
        {{{"normal"}, 3, NULL}, mesh->mNormals != NULL, place_normals},
        {{{"uv"}, 2, NULL}, mesh->mTextureCoords[source->uv_set] != NULL, convert_uvs},
        {{{"color"}, 4, NULL}, mesh->mColors[0] != NULL, convert_colors},
    };
    rg_attribute attributes[4];
    rg_mesh_desc desc = {
        .vertex_count = mesh->mNumVertices,
        .attributes = attributes,
        .indices = indices,
        .index_count = convert_faces(source, indices),
    };
    if (!desc.index_count)
        return true;
    for (size_t i = 0; i < 4; i++) {
        if (!kinds[i].present)
            continue;
        kinds[i].convert(source, values);
        attributes[desc.attribute_count] = kinds[i].attribute;
        attributes[desc.attribute_count++].values = values;
        values += (size_t)kinds[i].attribute.components * mesh->mNumVertices;
    }
    return append_part(import, source, &desc);
}

bool rg_import_part(rg_import *import, const rg_part_source *source)
{
    const struct aiMesh *mesh = source->mesh;
    if (!mesh->mVertices || !mesh->mNumVertices || !mesh->mNumFaces)
        return true;
    import->vertex_count += mesh->mNumVertices;
    import->triangle_count += mesh->mNumFaces;
    if (import->vertex_count > RG_MAX_MODEL_VERTICES || import->triangle_count > RG_MAX_MODEL_TRIANGLES)
        return rg_fail(import->error, RG_ERROR_LIMIT,
                       "it has more than the limit of %d vertices or %d triangles", RG_MAX_MODEL_VERTICES,
                       RG_MAX_MODEL_TRIANGLES);
    float *values = calloc(mesh->mNumVertices, (3 + 3 + 2 + 4) * sizeof *values);
    uint32_t *indices = calloc(mesh->mNumFaces, 3 * sizeof *indices);
    bool ok =
        values && indices ? convert_mesh(import, source, values, indices) : rg_fail_memory(import->error);
    free(values);
    free(indices);
    return ok;
}
