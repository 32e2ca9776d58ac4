/* glTF animations: the values that their channels give the nodes at one time. */
#include "maths/maths.h"
#include "model/gltf.h"

#include <stdlib.h>
#include <string.h>

typedef enum { LINEAR, STEP, CUBIC_SPLINE } interpolation;

typedef struct {
    interpolation kind;
    rg_gltf_floats times, values;
    size_t width; /* the numbers in one value */
} sampler;

static const json_t *animation_of(const rg_gltf *gltf, uint32_t number)
{
    return json_array_get(json_object_get(gltf->document, "animations"), number);
}

uint32_t rg_model_animation_count(const rg_model *model)
{
    const rg_gltf *gltf = model->import->gltf;
    return gltf ? (uint32_t)json_array_size(json_object_get(gltf->document, "animations")) : 0;
}

const char *rg_model_animation_name(const rg_model *model, uint32_t animation)
{
    return rg_gltf_text(animation_of(model->import->gltf, animation), "name");
}

static bool read_times(rg_gltf *gltf, const json_t *json, rg_gltf_floats *times)
{
    if (!rg_gltf_read_floats(gltf, json, "input", 1, times))
        return false;
    if (!times->count || times->components != 1)
        return rg_import_fail(gltf->import, "a sampler's input must be a list of times");
    return (isfinite(times->values[0]) && isfinite(times->values[times->count - 1])) ||
           rg_import_fail(gltf->import, "a sampler's times are not finite");
}

static bool fail_in_animation(rg_gltf *gltf, uint32_t number)
{
    return rg_fail_in(gltf->import->error, "animation %u '%s'", number + 1,
                      rg_gltf_text(animation_of(gltf, number), "name"));
}

static bool read_sampler(rg_gltf *gltf, const json_t *json, sampler *keys)
{
    const char *kind = rg_gltf_text(json, "interpolation");
    keys->kind = strcmp(kind, "STEP") == 0 ? STEP : strcmp(kind, "CUBICSPLINE") == 0 ? CUBIC_SPLINE : LINEAR;
    if (keys->kind == LINEAR && kind[0] && strcmp(kind, "LINEAR") != 0)
        return rg_import_fail(gltf->import, "the interpolation \"%s\" is not one of glTF's", kind);
    if (!read_times(gltf, json, &keys->times) || !rg_gltf_read_floats(gltf, json, "output", 1, &keys->values))
        return false;
    size_t numbers = (size_t)keys->values.count * keys->values.components;
    size_t values = (size_t)keys->times.count * (keys->kind == CUBIC_SPLINE ? 3 : 1);
    keys->width = numbers / values;
    return (keys->width && numbers % values == 0) ||
           rg_import_fail(gltf->import, "a sampler has %zu numbers for %u times", numbers, keys->times.count);
}

/* The last key at or before `time`, or else the first. */
static size_t find_key(const rg_gltf_floats *times, double time)
{
    size_t low = 0, high = times->count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(times->values[middle] <= time ? &low : &high) = middle;
    }
    return low;
}

/* The weights of two quaternions, for a steady turn along the shorter arc. */
static void weigh_turn(const float *from, const float *to, double t, double weights[2])
{
    double dot = 0, from_square = 0, to_square = 0;
    for (size_t i = 0; i < 4; i++) {
        dot += (double)from[i] * to[i];
        from_square += (double)from[i] * from[i];
        to_square += (double)to[i] * to[i];
    }
    double cosine = fabs(dot) / sqrt(from_square * to_square);
    if (cosine < 1 - 1e-12) {
        double angle = rg_acos(cosine), sine = rg_sin(angle);
        weights[0] = rg_sin((1 - t) * angle) / (sine * sqrt(from_square));
        weights[1] = rg_sin(t * angle) / (sine * sqrt(to_square));
    }
    if (dot < 0)
        weights[1] = -weights[1];
}

/* A rotation need not come out with a length of 1, as its matrix is scaled to make up for that. */
static void sample(const sampler *keys, double time, bool is_rotation, double *result)
{
    size_t key = find_key(&keys->times, time), width = keys->width;
    /* A spline's key is a tangent that arrives, the value, and a tangent that leaves. */
    size_t stride = keys->kind == CUBIC_SPLINE ? 3 * width : width;
    const float *from = &keys->values.values[key * stride + (keys->kind == CUBIC_SPLINE ? width : 0)];
    double start = keys->times.values[key];
    if (keys->kind == STEP || key + 1 == keys->times.count || time <= start) {
        for (size_t i = 0; i < width; i++)
            result[i] = from[i];
        return;
    }
    const float *to = from + stride;
    double span = keys->times.values[key + 1] - start, t = (time - start) / span;
    double weights[2] = {1 - t, t};
    if (keys->kind == CUBIC_SPLINE) {
        weights[1] = t * t * (3 - 2 * t);
        weights[0] = 1 - weights[1];
    } else if (is_rotation) {
        weigh_turn(from, to, t, weights);
    }
    for (size_t i = 0; i < width; i++) {
        result[i] = weights[0] * from[i] + weights[1] * to[i];
        if (keys->kind == CUBIC_SPLINE)
            result[i] += span * t * (1 - t) * ((1 - t) * from[width + i] - t * from[2 * width + i]);
    }
}

/* RG_GLTF_PATHS if the channel drives something that an extension defines. */
static size_t path_of(const json_t *channel)
{
    const json_t *target = json_object_get(channel, "target");
    const char *path = json_object_get(target, "node") ? rg_gltf_text(target, "path") : "";
    for (size_t i = 0; i < RG_GLTF_WEIGHTS; i++)
        if (strcmp(path, rg_gltf_properties[i].key) == 0)
            return i;
    return strcmp(path, "weights") == 0 ? RG_GLTF_WEIGHTS : RG_GLTF_PATHS;
}

static rg_gltf_node *node_of(rg_gltf *gltf, const json_t *channel)
{
    return rg_gltf_find_node(gltf, json_object_get(json_object_get(channel, "target"), "node"));
}

static bool play_channel(rg_gltf *gltf, const json_t *animation, const json_t *channel, double time)
{
    size_t path = path_of(channel);
    if (path == RG_GLTF_PATHS)
        return true;
    const json_t *json = rg_gltf_item(animation, "samplers", json_object_get(channel, "sampler"));
    if (!json)
        return rg_import_fail(gltf->import, "a channel names no sampler that it has");
    sampler keys = {0};
    rg_gltf_node *node = node_of(gltf, channel);
    if (!node || !read_sampler(gltf, json, &keys) ||
        !rg_import_spend(gltf->import, keys.width * RG_GLTF_MATRIX_STEPS))
        return false;
    if (path == RG_GLTF_WEIGHTS)
        node->weight_count = keys.width;
    else if (keys.width != rg_gltf_properties[path].count)
        return rg_import_fail(gltf->import, "a %s needs %u numbers for each time, but has %zu",
                              rg_gltf_properties[path].key, rg_gltf_properties[path].count, keys.width);
    free(node->animated[path]);
    node->animated[path] = calloc(keys.width + 1, sizeof(double));
    if (!node->animated[path])
        return rg_fail_memory(gltf->import->error);
    sample(&keys, time, path == RG_GLTF_ROTATION, node->animated[path]);
    return true;
}

/* Whether it would drive a node that another has. Weights do not count as the node's own movement. */
static bool clashes(rg_gltf *gltf, const json_t *channels)
{
    for (size_t i = 0; i < json_array_size(channels); i++) {
        size_t path = path_of(json_array_get(channels, i));
        const rg_gltf_node *node = path < RG_GLTF_PATHS ? node_of(gltf, json_array_get(channels, i)) : NULL;
        for (size_t other = 0; node && other < RG_GLTF_PATHS; other++)
            if (node->animated[other] && (other == RG_GLTF_WEIGHTS) == (path == RG_GLTF_WEIGHTS))
                return true;
    }
    return false;
}

static bool extend_to_end(rg_gltf *gltf, const json_t *animation, double *end)
{
    const json_t *samplers = json_object_get(animation, "samplers");
    for (size_t i = 0; i < json_array_size(samplers); i++) {
        rg_gltf_floats times;
        if (!read_times(gltf, json_array_get(samplers, i), &times))
            return false;
        *end = times.values[times.count - 1] > *end ? times.values[times.count - 1] : *end;
    }
    return true;
}

static bool play(rg_gltf *gltf, uint32_t number, double time)
{
    const json_t *animation = animation_of(gltf, number), *channels = json_object_get(animation, "channels");
    if (clashes(gltf, channels))
        return true;
    for (size_t i = 0; i < json_array_size(channels); i++)
        if (!play_channel(gltf, animation, json_array_get(channels, i), time))
            return fail_in_animation(gltf, number);
    return extend_to_end(gltf, animation, &gltf->import->model->end) || fail_in_animation(gltf, number);
}

bool rg_model_animation_end(const rg_model *model, uint32_t animation, double *end, rg_error *error)
{
    rg_gltf *gltf = model->import->gltf;
    gltf->import->error = error;
    *end = 0;
    if (extend_to_end(gltf, animation_of(gltf, animation), end))
        return true;
    fail_in_animation(gltf, animation);
    return rg_fail_in(error, "%s", gltf->import->path);
}

void rg_gltf_forget_pose(rg_gltf *gltf)
{
    for (size_t i = 0; i < gltf->node_count; i++) {
        gltf->nodes[i].placed = false;
        for (size_t path = 0; path < RG_GLTF_PATHS; path++) {
            free(gltf->nodes[i].animated[path]);
            gltf->nodes[i].animated[path] = NULL;
        }
    }
}

bool rg_gltf_animate(rg_gltf *gltf, uint32_t animation, double time)
{
    rg_gltf_forget_pose(gltf);
    if (animation != RG_USUAL_ANIMATIONS)
        return play(gltf, animation, time);
    for (uint32_t i = 0; animation_of(gltf, i); i++)
        if (!play(gltf, i, time))
            return false;
    return true;
}
