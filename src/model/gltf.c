/* glTF and GLB: the document and its tree of nodes.

   Assimp decodes the buffers and finds the pictures. Transforms, cameras and materials are read from the
   JSON, because Assimp passes them through libm and fused arithmetic, which differ between machines, and
   through conventions that differ between its releases. */
#include "model/import.h"

#include <stdlib.h>
#include <string.h>

static rg_matrix rotation_of(const double quaternion[4])
{
    double x = quaternion[0];
    double y = quaternion[1];
    double z = quaternion[2];
    double w = quaternion[3];
    double norm = x * x + y * y + z * z + w * w;
    double s = norm > 0 ? 2 / norm : 0;
    /* clang-format off */
    return (rg_matrix){{
        1 - s * (y * y + z * z), s * (x * y + z * w),     s * (x * z - y * w),     0,
        s * (x * y - z * w),     1 - s * (x * x + z * z), s * (y * z + x * w),     0,
        s * (x * z + y * w),     s * (y * z - x * w),     1 - s * (x * x + y * y), 0,
        0,                       0,                       0,                       1,
    }};
    /* clang-format on */
}

static bool place_node(rg_import *import, const json_t *node, const rg_matrix *parent, rg_matrix *placement)
{
    double offset[3] = {0, 0, 0};
    double quaternion[4] = {0, 0, 0, 1};
    double factors[3] = {1, 1, 1};
    if (!rg_gltf_numbers(import, node, "translation", 3, offset) ||
        !rg_gltf_numbers(import, node, "rotation", 4, quaternion) ||
        !rg_gltf_numbers(import, node, "scale", 3, factors))
        return false;
    rg_matrix translation = rg_matrix_translate(offset[0], offset[1], offset[2]);
    rg_matrix rotation = rotation_of(quaternion);
    rg_matrix scale = rg_matrix_scale(factors[0], factors[1], factors[2]);
    rg_matrix local = rg_matrix_multiply(&rotation, &scale);
    local = rg_matrix_multiply(&translation, &local);
    if (!rg_gltf_numbers(import, node, "matrix", 16, local.at))
        return false;
    *placement = rg_matrix_multiply(parent, &local);
    return true;
}

static bool is_posed(const json_t *node, const json_t *mesh)
{
    const json_t *own_weights = json_object_get(node, "weights");
    const json_t *weights = own_weights ? own_weights : json_object_get(mesh, "weights");
    for (size_t i = 0; i < json_array_size(weights); i++)
        if (json_number_value(json_array_get(weights, i)) != 0)
            return true;
    return json_object_get(node, "skin") != NULL;
}

/* `twin` is Assimp's copy of the node, whose meshes are the primitives of the node's mesh. */
static bool add_contents(rg_import *import, const json_t *document, const json_t *node,
                         const struct aiNode *twin, const rg_matrix *placement)
{
    const json_t *camera = rg_gltf_item(document, "cameras", json_object_get(node, "camera"));
    if (camera && !rg_gltf_add_camera(import, camera, rg_gltf_text(node, "name"), placement))
        return false;
    const json_t *mesh = rg_gltf_item(document, "meshes", json_object_get(node, "mesh"));
    const json_t *primitives = json_object_get(mesh, "primitives");
    import->model->ignores_pose |= is_posed(node, mesh);
    if (twin->mNumMeshes != json_array_size(primitives))
        return rg_fail(import->error, RG_ERROR_INPUT, "Assimp could not read all of its mesh");
    for (unsigned i = 0; i < twin->mNumMeshes; i++)
        if (!rg_gltf_add_primitive(import, document, json_array_get(primitives, i),
                                   import->scene->mMeshes[twin->mMeshes[i]], placement))
            return false;
    return true;
}

static bool add_nodes(rg_import *import, const json_t *document, const json_t *indices,
                      struct aiNode *const *twins, unsigned twin_count, const rg_matrix *parent)
{
    if (twin_count != json_array_size(indices))
        return rg_fail(import->error, RG_ERROR_INPUT, "Assimp could not read all of its nodes");
    for (unsigned i = 0; i < twin_count; i++) {
        const json_t *index = json_array_get(indices, i);
        const json_t *node = rg_gltf_item(document, "nodes", index);
        rg_matrix placement;
        if (!place_node(import, node, parent, &placement) ||
            !add_contents(import, document, node, twins[i], &placement))
            return rg_fail(import->error, import->error->code, "node %.0f '%s': %s", json_number_value(index),
                           rg_gltf_text(node, "name"), import->error->message);
        if (!add_nodes(import, document, json_object_get(node, "children"), twins[i]->mChildren,
                       twins[i]->mNumChildren, &placement))
            return false;
    }
    return true;
}

/* Assimp would copy a shared node for each parent, and follow any depth. */
static bool check_tree(rg_import *import, const json_t *document, const json_t *indices, int depth,
                       bool *seen)
{
    for (size_t i = 0; i < json_array_size(indices); i++) {
        const json_t *index = json_array_get(indices, i);
        const json_t *node = rg_gltf_item(document, "nodes", index);
        if (!node)
            return rg_fail(import->error, RG_ERROR_INPUT, "there is no node %.0f", json_number_value(index));
        if (depth >= RG_MAX_MODEL_DEPTH)
            return rg_fail(import->error, RG_ERROR_LIMIT, "its nodes nest deeper than the limit of %d",
                           RG_MAX_MODEL_DEPTH);
        size_t number = (size_t)json_number_value(index);
        if (seen[number])
            return rg_fail(import->error, RG_ERROR_INPUT, "node %zu has two parents, or is its own ancestor",
                           number);
        seen[number] = true;
        if (!check_tree(import, document, json_object_get(node, "children"), depth + 1, seen))
            return false;
    }
    return true;
}

static bool check_nodes(rg_import *import, const json_t *document, const json_t *roots)
{
    bool *seen = calloc(json_array_size(json_object_get(document, "nodes")) + 1, sizeof *seen);
    bool ok = seen ? check_tree(import, document, roots, 0, seen) : rg_fail_memory(import->error);
    free(seen);
    return ok;
}

static bool is_supported(const char *extension)
{
    static const char *const names[] = {"KHR_draco_mesh_compression", "KHR_lights_punctual",
                                        "KHR_materials_unlit", "KHR_texture_transform"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (strcmp(extension, names[i]) == 0)
            return true;
    return false;
}

static bool check_version(rg_import *import, const json_t *document)
{
    const char *version = rg_gltf_text(json_object_get(document, "asset"), "version");
    if (strncmp(version, "2.", 2) != 0)
        return rg_fail(import->error, RG_ERROR_INPUT, "it is not glTF 2: its asset.version is \"%s\"",
                       version);
    const json_t *required = json_object_get(document, "extensionsRequired");
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *extension = json_string_value(json_array_get(required, i));
        if (extension && !is_supported(extension))
            return rg_fail(import->error, RG_ERROR_INPUT,
                           "it requires the extension %s, which is not supported", extension);
    }
    return true;
}

static bool import_document(rg_import *import, const json_t *document, const char *format,
                            const uint8_t *bytes, size_t size)
{
    const json_t *choice = json_object_get(document, "scene");
    const json_t *scene = choice ? rg_gltf_item(document, "scenes", choice)
                                 : json_array_get(json_object_get(document, "scenes"), 0);
    const json_t *roots = json_object_get(scene, "nodes");
    if (!check_version(import, document) || !check_nodes(import, document, roots))
        return false;
    if (!json_array_size(roots))
        return rg_fail(import->error, RG_ERROR_INPUT, "it has no scene with nodes");
    if (!rg_assimp_read(import, format, bytes, size, NULL))
        return false;

    /* Assimp adds a root of its own unless the scene has exactly one. */
    struct aiNode *const *root = &import->scene->mRootNode;
    bool single = json_array_size(roots) == 1;
    rg_matrix identity = rg_matrix_identity();
    return add_nodes(import, document, roots, single ? root : (*root)->mChildren,
                     single ? 1 : (*root)->mNumChildren, &identity);
}

static uint32_t little_endian(const uint8_t *bytes)
{
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

bool rg_import_gltf(rg_import *import, const uint8_t *bytes, size_t size)
{
    enum { FILE_LENGTH_AT = 8, JSON_LENGTH_AT = 12, JSON_AT = 20 };
    bool binary = size >= 4 && memcmp(bytes, "glTF", 4) == 0;
    if (binary && (size < JSON_AT || little_endian(bytes + FILE_LENGTH_AT) > size ||
                   little_endian(bytes + JSON_LENGTH_AT) > size - JSON_AT))
        return rg_fail(import->error, RG_ERROR_INPUT, "the file is cut short, at %zu bytes", size);

    json_error_t problem;
    json_t *document = json_loadb((const char *)bytes + (binary ? JSON_AT : 0),
                                  binary ? little_endian(bytes + JSON_LENGTH_AT) : size,
                                  JSON_DISABLE_EOF_CHECK | JSON_DECODE_INT_AS_REAL, &problem);
    if (!document)
        return rg_fail(import->error, RG_ERROR_INPUT, "bad JSON at line %d: %s", problem.line, problem.text);
    import->names_are_uris = true;
    bool ok = import_document(import, document, binary ? "glb" : "gltf", bytes, size);
    json_decref(document);
    return ok;
}
