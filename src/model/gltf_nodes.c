/* The tree of glTF nodes: where each stands, and its instances. */
#include "model/gltf.h"

#include <stdlib.h>
#include <string.h>

const rg_gltf_property rg_gltf_properties[RG_GLTF_WEIGHTS] = {
    {"translation", "TRANSLATION", 3}, {"rotation", "ROTATION", 4}, {"scale", "SCALE", 3}};

typedef struct {
    double values[RG_GLTF_WEIGHTS][4];
} properties;

static const properties UNMOVED = {{{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}}};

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

static rg_matrix matrix_of(const properties *from)
{
    const double *offset = from->values[RG_GLTF_TRANSLATION], *factors = from->values[RG_GLTF_SCALE];
    rg_matrix translation = rg_matrix_translate(offset[0], offset[1], offset[2]);
    rg_matrix rotation = rotation_of(from->values[RG_GLTF_ROTATION]);
    rg_matrix scale = rg_matrix_scale(factors[0], factors[1], factors[2]);
    rg_matrix local = rg_matrix_multiply(&rotation, &scale);
    return rg_matrix_multiply(&translation, &local);
}

/* An animated node may have no matrix, but some exporters give it one. The properties that no channel drives
   then come from it. */
static void split_matrix(const rg_matrix *matrix, properties *into)
{
    rg_vector axes[3];
    for (size_t i = 0; i < 3; i++) {
        double sign = i == 0 && rg_mirrors(matrix) ? -1 : 1;
        axes[i] = rg_add_scaled((rg_vector){0}, rg_normalize(rg_axis(matrix, i)), sign);
        into->values[RG_GLTF_SCALE][i] = rg_dot(axes[i], rg_axis(matrix, i));
        into->values[RG_GLTF_TRANSLATION][i] = matrix->at[12 + i];
    }
    /* Each row is the quaternion times one of its own parts, so the largest is the most exact. */
    rg_vector x = axes[0], y = axes[1], z = axes[2];
    const double rows[4][4] = {{1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y},
                               {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                               {z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                               {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}};
    size_t best = 0;
    for (size_t i = 1; i < 4; i++)
        best = rows[i][i] > rows[best][best] ? i : best;
    memcpy(into->values[RG_GLTF_ROTATION], rows[best], sizeof *rows);
}

static bool read_local(rg_gltf *gltf, const rg_gltf_node *node, rg_matrix *local)
{
    properties own = UNMOVED;
    for (size_t i = 0; i < RG_GLTF_WEIGHTS; i++)
        if (!rg_gltf_numbers(gltf->import, node->json, rg_gltf_properties[i].key, rg_gltf_properties[i].count,
                             own.values[i]))
            return false;
    *local = matrix_of(&own);
    if (!rg_gltf_numbers(gltf->import, node->json, "matrix", 16, local->at))
        return false;
    if (json_object_get(node->json, "matrix"))
        split_matrix(local, &own);
    for (size_t i = 0; i < RG_GLTF_WEIGHTS; i++) {
        if (node->animated[i]) {
            memcpy(own.values[i], node->animated[i], rg_gltf_properties[i].count * sizeof(double));
            *local = matrix_of(&own);
        }
    }
    return true;
}

static bool fail_depth(rg_gltf *gltf)
{
    return rg_fail(gltf->import->error, RG_ERROR_LIMIT, "its nodes nest deeper than the limit of %d",
                   RG_MAX_MODEL_DEPTH);
}

static bool place_node(rg_gltf *gltf, rg_gltf_node *node, int depth)
{
    if (node->placed)
        return true;
    if (depth >= RG_MAX_MODEL_DEPTH)
        return fail_depth(gltf);
    rg_matrix local, identity = rg_matrix_identity();
    if ((node->parent && !place_node(gltf, node->parent, depth + 1)) || !read_local(gltf, node, &local))
        return false;
    node->placement = rg_matrix_multiply(node->parent ? &node->parent->placement : &identity, &local);
    node->placed = true;
    return true;
}

bool rg_gltf_place_node(rg_gltf *gltf, rg_gltf_node *node)
{
    return place_node(gltf, node, 0);
}

rg_gltf_node *rg_gltf_find_node(rg_gltf *gltf, const json_t *index)
{
    if (rg_gltf_item(gltf->document, "nodes", index))
        return &gltf->nodes[(size_t)json_number_value(index)];
    rg_fail(gltf->import->error, RG_ERROR_INPUT, "there is no node %g", json_number_value(index));
    return NULL;
}

static bool link_tree(rg_gltf *gltf, const json_t *indices, rg_gltf_node *parent, int depth)
{
    for (size_t i = 0; i < json_array_size(indices); i++) {
        rg_gltf_node *node = rg_gltf_find_node(gltf, json_array_get(indices, i));
        if (!node)
            return false;
        if (depth >= RG_MAX_MODEL_DEPTH)
            return fail_depth(gltf);
        if (node->in_scene)
            return rg_import_fail(gltf->import, "node %td has two parents, or is its own ancestor",
                                  node - gltf->nodes);
        node->in_scene = true;
        node->parent = parent;
        if (!link_tree(gltf, json_object_get(node->json, "children"), node, depth + 1))
            return false;
    }
    return true;
}

/* A file without scenes is a library, of which we show every tree. */
static bool find_roots(rg_gltf *gltf)
{
    const json_t *scenes = json_object_get(gltf->document, "scenes"), *scene;
    if (!rg_gltf_follow(gltf, gltf->document, "scene", "scenes", &scene, NULL))
        return false;
    gltf->roots = json_array_size(scenes)
                      ? json_incref(json_object_get(scene ? scene : json_array_get(scenes, 0), "nodes"))
                      : json_array();
    for (size_t i = 0; !json_array_size(scenes) && i < gltf->node_count; i++)
        if (!gltf->nodes[i].parent && json_array_append_new(gltf->roots, json_real((double)i)) != 0)
            return rg_fail_memory(gltf->import->error);
    return json_array_size(gltf->roots) || rg_import_fail(gltf->import, "it has no scene with nodes");
}

bool rg_gltf_link_nodes(rg_gltf *gltf)
{
    /* Joints may lie outside the scene, so every node gets a parent. */
    for (size_t i = 0; i < gltf->node_count; i++) {
        gltf->nodes[i].json = json_array_get(json_object_get(gltf->document, "nodes"), i);
        const json_t *children = json_object_get(gltf->nodes[i].json, "children");
        for (size_t k = 0; k < json_array_size(children); k++) {
            rg_gltf_node *child = rg_gltf_find_node(gltf, json_array_get(children, k));
            if (child)
                child->parent = &gltf->nodes[i];
        }
    }
    return find_roots(gltf) && link_tree(gltf, gltf->roots, NULL, 0);
}

/* The placements of EXT_mesh_gpu_instancing. Any of its attributes, even an application's own, counts them.
 */
bool rg_gltf_place_instances(rg_gltf *gltf, const json_t *attributes, rg_gltf_use *use,
                             rg_matrix **placements)
{
    rg_gltf_floats columns[RG_GLTF_WEIGHTS];
    const char *any = json_object_iter_key(json_object_iter((json_t *)attributes));
    if (!rg_gltf_read_floats(gltf, attributes, any, 1, &columns[0]))
        return false;
    uint32_t count = columns[0].count;
    for (size_t i = 0; i < RG_GLTF_WEIGHTS; i++)
        if (!rg_gltf_read_exactly(gltf, attributes, rg_gltf_properties[i].attribute,
                                  rg_gltf_properties[i].count, count, "instances", &columns[i]))
            return false;
    if (!rg_within_limit(count, gltf->import->options.size_limit / 8, "instances of a mesh",
                         gltf->import->error) ||
        !rg_import_spend(gltf->import, (uint64_t)count * RG_GLTF_MATRIX_STEPS))
        return false;
    *placements = calloc(count + 1, sizeof **placements);
    if (!*placements)
        return rg_fail_memory(gltf->import->error);
    for (size_t instance = 0; instance < count; instance++) {
        properties own = UNMOVED;
        for (size_t i = 0; i < RG_GLTF_WEIGHTS; i++)
            for (size_t k = 0; columns[i].values && k < rg_gltf_properties[i].count; k++)
                own.values[i][k] = columns[i].values[instance * columns[i].components + k];
        rg_matrix local = matrix_of(&own);
        (*placements)[instance] = rg_matrix_multiply(use->placements, &local);
    }
    use->placements = *placements;
    use->placement_count = count;
    return true;
}
