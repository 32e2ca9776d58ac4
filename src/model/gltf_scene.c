/* What the nodes of a glTF scene add to the model. */
#include "model/gltf.h"

#include <stdlib.h>

static bool add_mesh(rg_gltf *gltf, const rg_gltf_node *node)
{
    rg_gltf_use use = {.node = node, .placements = &node->placement, .placement_count = 1};
    if (!rg_gltf_follow(gltf, node->json, "mesh", "meshes", &use.mesh, &use.mesh_number))
        return false;
    if (!use.mesh)
        return true;
    const json_t *instances =
        json_object_get(rg_gltf_extension(node->json, "EXT_mesh_gpu_instancing"), "attributes");
    const json_t *primitives = json_object_get(use.mesh, "primitives");
    rg_matrix *placements = NULL;
    bool ok = rg_gltf_expect(gltf, use.mesh, "primitives", JSON_ARRAY) && rg_gltf_read_skin(gltf, &use) &&
              (!json_object_size(instances) || rg_gltf_place_instances(gltf, instances, &use, &placements));
    for (size_t i = 0; ok && i < json_array_size(primitives); i++)
        ok = rg_gltf_add_primitive(gltf, &use, json_array_get(primitives, i)) ||
             rg_fail_in(gltf->import->error, "mesh %zu, primitive %zu", use.mesh_number, i);
    free(placements);
    free(use.joints);
    return ok;
}

static bool add_nodes(rg_gltf *gltf, const json_t *indices, bool visible)
{
    for (size_t i = 0; i < json_array_size(indices); i++) {
        rg_gltf_node *node = rg_gltf_find_node(gltf, json_array_get(indices, i));
        const char *name = rg_gltf_text(node->json, "name");
        const json_t *visibility = rg_gltf_extension(node->json, "KHR_node_visibility"), *camera;
        bool shown = visible && !json_is_false(json_object_get(visibility, "visible"));
        if (!rg_gltf_expect(gltf, node->json, "children", JSON_ARRAY) || !rg_gltf_place_node(gltf, node) ||
            !rg_gltf_follow(gltf, node->json, "camera", "cameras", &camera, NULL) ||
            (camera && !rg_gltf_add_camera(gltf->import, camera, name, &node->placement)) ||
            (shown && !add_mesh(gltf, node)))
            return rg_fail_in(gltf->import->error, "node %td '%s'", node - gltf->nodes, name);
        if (!add_nodes(gltf, json_object_get(node->json, "children"), shown))
            return false;
    }
    return true;
}

bool rg_gltf_add_scene(rg_gltf *gltf)
{
    return add_nodes(gltf, gltf->roots, true);
}
