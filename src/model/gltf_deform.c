/* Morph targets and skins. */
#include "model/gltf.h"

#include <stdlib.h>

enum { MAX_JOINT_SETS = 16, JOINTS_PER_SET = 4 };

static double weight_of(const rg_gltf_use *use, size_t target)
{
    const rg_gltf_node *node = use->node;
    if (node->animated[RG_GLTF_WEIGHTS])
        return target < node->weight_count ? node->animated[RG_GLTF_WEIGHTS][target] : 0;
    const json_t *own = json_object_get(node->json, "weights");
    return json_number_value(json_array_get(own ? own : json_object_get(use->mesh, "weights"), target));
}

bool rg_gltf_is_morphed(const rg_gltf_use *use, const json_t *primitive)
{
    return json_array_size(json_object_get(primitive, "targets")) &&
           (use->node->animated[RG_GLTF_WEIGHTS] || json_object_get(use->node->json, "weights") ||
            json_object_get(use->mesh, "weights"));
}

static void add_target(const rg_gltf_floats *changes, double weight, const rg_gltf_vertices *vertices,
                       size_t count, size_t stride, float *values)
{
    size_t components = changes->components < stride ? changes->components : stride;
    for (size_t i = 0; i < count; i++) {
        const float *change = &changes->values[rg_gltf_vertex(vertices, i) * changes->components];
        for (size_t k = 0; k < components; k++)
            values[i * stride + k] = (float)(values[i * stride + k] + weight * change[k]);
    }
}

bool rg_gltf_morph(rg_gltf *gltf, const rg_gltf_use *use, const json_t *primitive,
                   const rg_gltf_vertices *vertices, const char *const *names, const rg_part_source *source,
                   float *const *values)
{
    const json_t *targets = json_object_get(primitive, "targets");
    for (size_t target = 0; target < json_array_size(targets); target++) {
        double weight = weight_of(use, target);
        if (!rg_import_spend(gltf->import,
                             RG_GLTF_MATRIX_STEPS + (weight != 0 ? 4ULL * source->vertex_count : 0)))
            return false;
        for (size_t i = 0; weight != 0 && i < RG_PART_ATTRIBUTES; i++) {
            rg_gltf_floats changes = {0};
            if (values[i] && !rg_gltf_read_exactly(gltf, json_array_get(targets, target), names[i], 2,
                                                   vertices->total, "vertices", &changes))
                return rg_fail_in(gltf->import->error, "morph target %zu", target);
            if (changes.values)
                add_target(&changes, weight, vertices, source->vertex_count, source->attributes[i].stride,
                           values[i]);
        }
    }
    return true;
}

static double larger(double a, double b)
{
    return a > b ? a : b;
}

static double distance(rg_vector a, rg_vector b)
{
    rg_vector between = rg_add_scaled(a, b, -1);
    return sqrt(rg_dot(between, between));
}

/* In the bind pose each joint undoes its inverse bind matrix, but for the exporter's rounding. Released
   pixels depend on such a mesh being placed by its node, without that noise. */
static bool is_at_rest(rg_gltf *gltf, const json_t *joints, const rg_gltf_use *use)
{
    const rg_matrix *placement = &use->node->placement;
    rg_vector origin = rg_axis(placement, 3), first = {0};
    double span = 0, reach = 0, shift = 0;
    for (size_t i = 0; i < use->joint_count; i++) {
        for (size_t axis = 0; axis < 3; axis++)
            if (!(distance(rg_axis(&use->joints[i], axis), rg_axis(placement, axis)) <=
                  1e-4 * distance(rg_axis(placement, axis), (rg_vector){0})))
                return false;
        rg_vector joint = rg_axis(&rg_gltf_find_node(gltf, json_array_get(joints, i))->placement, 3);
        first = i ? first : joint;
        span = larger(span, distance(joint, first));
        reach = larger(reach, distance(joint, origin) + distance(origin, (rg_vector){0}));
        shift = larger(shift, distance(rg_axis(&use->joints[i], 3), origin));
    }
    return shift <= 1e-4 * span + 2e-6 * reach;
}

static bool place_joints(rg_gltf *gltf, const json_t *skin, rg_gltf_use *use)
{
    const json_t *joints = json_object_get(skin, "joints");
    size_t count = json_array_size(joints);
    rg_gltf_floats inverses;
    if (!rg_import_spend(gltf->import, count * RG_GLTF_MATRIX_STEPS) ||
        !rg_gltf_read_floats(gltf, skin, "inverseBindMatrices", 16, &inverses))
        return false;
    if (inverses.values && inverses.count < count)
        return rg_import_fail(gltf->import, "it has %u inverse bind matrices for %zu joints", inverses.count,
                              count);
    use->joints = calloc(count + 1, sizeof *use->joints);
    use->joint_count = count;
    if (!use->joints)
        return rg_fail_memory(gltf->import->error);
    for (size_t i = 0; i < count; i++) {
        rg_gltf_node *joint = rg_gltf_find_node(gltf, json_array_get(joints, i));
        if (!joint || !rg_gltf_place_node(gltf, joint))
            return false;
        rg_matrix inverse = rg_matrix_identity();
        for (size_t k = 0; inverses.values && k < 16; k++)
            inverse.at[k] = inverses.values[16 * i + k];
        use->joints[i] = rg_matrix_multiply(&joint->placement, &inverse);
    }
    use->at_rest = !gltf->import->model->posed && is_at_rest(gltf, joints, use);
    return true;
}

bool rg_gltf_read_skin(rg_gltf *gltf, rg_gltf_use *use)
{
    const json_t *skin;
    size_t number;
    return rg_gltf_follow(gltf, use->node->json, "skin", "skins", &skin, &number) &&
           (!skin || place_joints(gltf, skin, use) || rg_fail_in(gltf->import->error, "skin %zu", number));
}

bool rg_gltf_is_skinned(const rg_gltf_use *use, const json_t *primitive)
{
    const json_t *attributes = json_object_get(primitive, "attributes");
    return use->joints && json_object_get(attributes, "JOINTS_0") && json_object_get(attributes, "WEIGHTS_0");
}

typedef struct {
    rg_gltf_floats joints[MAX_JOINT_SETS + 1], weights[MAX_JOINT_SETS + 1];
    size_t count;
} joint_sets;

static bool read_joint_sets(rg_gltf *gltf, const json_t *attributes, uint32_t vertex_count, joint_sets *sets)
{
    for (size_t i = 0; rg_within_limit(i, MAX_JOINT_SETS, "sets of joints", gltf->import->error); i++) {
        char joints[32], weights[32];
        (void)snprintf(joints, sizeof joints, "JOINTS_%zu", i);
        (void)snprintf(weights, sizeof weights, "WEIGHTS_%zu", i);
        if (!rg_gltf_read_exactly(gltf, attributes, joints, JOINTS_PER_SET, vertex_count, "vertices",
                                  &sets->joints[i]) ||
            !rg_gltf_read_exactly(gltf, attributes, weights, JOINTS_PER_SET, vertex_count, "vertices",
                                  &sets->weights[i]))
            return false;
        sets->count = i;
        if (!sets->joints[i].values || !sets->weights[i].values)
            return true;
    }
    return false;
}

/* Weights are scaled to a sum of 1, which rounded ones miss. A vertex without any stays with its node. */
static bool blend_joints(rg_gltf *gltf, const rg_gltf_use *use, const joint_sets *sets, size_t vertex,
                         rg_matrix *blend)
{
    double total = 0;
    *blend = (rg_matrix){{0}};
    for (size_t i = 0; i < sets->count * JOINTS_PER_SET; i++) {
        const rg_gltf_floats *joints = &sets->joints[i / JOINTS_PER_SET];
        const rg_gltf_floats *weights = &sets->weights[i / JOINTS_PER_SET];
        double joint = joints->values[vertex * joints->components + i % JOINTS_PER_SET];
        double weight = weights->values[vertex * weights->components + i % JOINTS_PER_SET];
        if (weight == 0)
            continue;
        if (!(joint >= 0 && joint < (double)use->joint_count))
            return rg_import_fail(gltf->import, "vertex %zu uses joint %g, but its skin has %zu", vertex,
                                  joint, use->joint_count);
        total += weight;
        for (size_t k = 0; k < 16; k++)
            blend->at[k] += weight * use->joints[(size_t)joint].at[k];
    }
    for (size_t k = 0; k < 16; k++)
        blend->at[k] = total != 0 ? blend->at[k] / total : use->node->placement.at[k];
    return true;
}

bool rg_gltf_skin(rg_gltf *gltf, const rg_gltf_use *use, const json_t *primitive,
                  const rg_gltf_vertices *vertices, rg_part_source *source, float *const *values)
{
    joint_sets sets = {0};
    if (!read_joint_sets(gltf, json_object_get(primitive, "attributes"), vertices->total, &sets))
        return false;
    size_t mirrored = 0;
    for (size_t i = 0; i < source->vertex_count; i++) {
        rg_matrix blend;
        if (!blend_joints(gltf, use, &sets, rg_gltf_vertex(vertices, i), &blend))
            return false;
        mirrored += rg_mirrors(&blend);
        float *position = &values[RG_PART_POSITION][i * source->attributes[RG_PART_POSITION].stride];
        rg_store_vector(rg_place_point(&blend, rg_load_vector(position)), position);
        if (!values[RG_PART_NORMAL])
            continue;
        float *normal = &values[RG_PART_NORMAL][i * source->attributes[RG_PART_NORMAL].stride];
        rg_normal_matrix turn = rg_normal_matrix_of(&blend);
        rg_store_vector(rg_place_normal(&turn, rg_load_vector(normal)), normal);
    }
    source->inside_out = 2 * mirrored > source->vertex_count;
    return true;
}
