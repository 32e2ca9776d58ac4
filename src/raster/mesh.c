/* Validating and storing meshes. */
#include "raster/bits.h"
#include "raster/fields.h"
#include "raster/frame_storage.h"
#include "raster/topology.h"

uint32_t rg_mesh_primitive_count(const rg_mesh_desc *mesh)
{
    rg_topology_shape shape = rg_shape_of(mesh->topology);
    uint32_t corners = rg_mesh_corner_count(mesh);
    if (corners < shape.corners)
        return 0;
    return mesh->topology == RG_TOPOLOGY_LINE_LOOP ? corners : (corners - shape.corners) / shape.step + 1;
}

const rg_attribute *rg_mesh_attribute(const rg_mesh_desc *mesh, const char *name)
{
    for (uint32_t i = 0; i < mesh->attribute_count; i++)
        if (strcmp(mesh->attributes[i].name.text, name) == 0)
            return &mesh->attributes[i];
    return NULL;
}

static bool check_attribute(const rg_mesh_desc *mesh, const rg_attribute *attribute, rg_error *error)
{
    const char *name = attribute->name.text;
    if (!memchr(name, 0, RG_NAME_SIZE))
        return rg_fail(error, RG_ERROR_INPUT, "an attribute's name has no end");
    if (rg_mesh_attribute(mesh, name) != attribute)
        return rg_fail(error, RG_ERROR_INPUT, "the mesh has two attributes named '%s'", name);
    if (attribute->components < 1 || attribute->components > 4)
        return rg_fail(error, RG_ERROR_INPUT, "attribute '%s' has %u components, not 1 to 4", name,
                       attribute->components);
    if (mesh->vertex_count && !attribute->values)
        return rg_fail(error, RG_ERROR_INPUT, "attribute '%s' has no values", name);
    for (uint32_t i = 0; i < mesh->vertex_count * attribute->components; i++)
        if (!rg_is_finite(attribute->values[i]))
            return rg_fail(error, RG_ERROR_INPUT, "attribute '%s' of vertex %u is not finite", name,
                           i / attribute->components);
    return true;
}

static bool check_corners(const rg_mesh_desc *mesh, rg_error *error)
{
    uint32_t corners = rg_mesh_corner_count(mesh);
    const char *what = mesh->indices ? "indices" : "vertices";
    rg_topology_shape shape = rg_shape_of(mesh->topology);
    if (corners % shape.step)
        return rg_fail(error, RG_ERROR_INPUT, "a %s list needs a multiple of %u %s, not %u",
                       rg_primitive_name(shape.kind), shape.step, what, corners);
    if (!mesh->indices && mesh->index_count)
        return rg_fail(error, RG_ERROR_INPUT, "the mesh counts %u indices but has none", mesh->index_count);
    for (uint32_t i = 0; i < mesh->index_count; i++)
        if (mesh->indices[i] >= mesh->vertex_count)
            return rg_fail(error, RG_ERROR_INPUT, "index %u is out of range: the mesh has %u vertices",
                           mesh->indices[i], mesh->vertex_count);
    return true;
}

static bool check_mesh(const rg_frame *frame, const rg_mesh_desc *mesh, rg_error *error)
{
    if (!rg_fields_check(&rg_mesh_fields, mesh, error) ||
        !rg_within_limit(mesh->index_count, RG_MAX_INDICES, "indices in a mesh", error) ||
        !rg_within_limit(mesh->attribute_count, RG_MAX_ATTRIBUTES, "attributes in a mesh", error) ||
        !rg_within_limit(mesh->words_per_primitive, RG_MAX_PRIMITIVE_WORDS, "words for a primitive", error) ||
        !check_corners(mesh, error))
        return false;
    if (mesh->attribute_count && !mesh->attributes)
        return rg_fail(error, RG_ERROR_INPUT, "the mesh counts attributes but has none");
    for (uint32_t i = 0; i < mesh->attribute_count; i++)
        if (!check_attribute(mesh, &mesh->attributes[i], error))
            return false;
    uint32_t primitives = rg_mesh_primitive_count(mesh);
    if (primitives && mesh->words_per_primitive && !mesh->primitive_words)
        return rg_fail(error, RG_ERROR_INPUT, "the mesh counts words for each primitive but has none");
    for (uint32_t i = 0; mesh->primitive_origins && i < primitives; i++)
        if (mesh->primitive_origins[i].file.id > frame->file_count)
            return rg_fail(error, RG_ERROR_INPUT, "primitive %u names a file that the frame lacks", i);
    return true;
}

/* The pipelines read four words at a time, so three zeros follow the last. */
static const void *keep_words(rg_frame *frame, const void *words, size_t count, rg_error *error)
{
    uint32_t *kept = rg_frame_keep(frame, NULL, (count + 3) * sizeof *kept, error);
    if (kept)
        memset(kept + count, 0, 3 * sizeof *kept);
    return kept && count ? memcpy(kept, words, count * sizeof *kept) : kept;
}

/* Points `mesh` at the frame's own copies of its arrays. */
static bool keep_arrays(rg_frame *frame, rg_mesh_desc *mesh, rg_error *error)
{
    rg_attribute *attributes =
        rg_frame_keep(frame, mesh->attributes, mesh->attribute_count * sizeof *attributes, error);
    if (!attributes)
        return false;
    mesh->attributes = attributes;
    for (uint32_t i = 0; i < mesh->attribute_count; i++) {
        size_t count = (size_t)mesh->vertex_count * attributes[i].components;
        attributes[i].values = keep_words(frame, attributes[i].values, count, error);
        if (!attributes[i].values)
            return false;
    }
    size_t primitives = rg_mesh_primitive_count(mesh);
    if (mesh->indices) {
        mesh->indices = keep_words(frame, mesh->indices, mesh->index_count, error);
        if (!mesh->indices)
            return false;
    }
    if (mesh->primitive_origins) {
        mesh->primitive_origins =
            rg_frame_keep(frame, mesh->primitive_origins, primitives * sizeof(rg_origin), error);
        if (!mesh->primitive_origins)
            return false;
    }
    if (mesh->name) {
        mesh->name = rg_frame_keep(frame, mesh->name, strlen(mesh->name) + 1, error);
        if (!mesh->name)
            return false;
    }
    mesh->primitive_words = rg_frame_keep(frame, mesh->primitive_words,
                                          primitives * mesh->words_per_primitive * sizeof(uint32_t), error);
    return mesh->primitive_words != NULL;
}

rg_mesh rg_frame_add_mesh(rg_frame *frame, const rg_mesh_desc *desc, rg_error *error)
{
    rg_mesh_desc mesh = *desc;
    if (!check_mesh(frame, desc, error) || !keep_arrays(frame, &mesh, error) ||
        !rg_frame_make_room(frame, &frame->meshes, &frame->storage->capacity.meshes, frame->mesh_count,
                            sizeof mesh, "meshes", error))
        return (rg_mesh){0};
    frame->meshes[frame->mesh_count] = mesh;
    return (rg_mesh){++frame->mesh_count};
}
