/* A glTF primitive as a part of the model. */
#include "model/gltf.h"
#include "raster/topology.h"

#include <stdlib.h>
#include <string.h>

/* By glTF's number for each mode. */
static const rg_topology MODES[] = {RG_TOPOLOGY_POINTS,     RG_TOPOLOGY_LINES,     RG_TOPOLOGY_LINE_LOOP,
                                    RG_TOPOLOGY_LINE_STRIP, RG_TOPOLOGY_TRIANGLES, RG_TOPOLOGY_STRIP,
                                    RG_TOPOLOGY_FAN};

typedef struct {
    rg_gltf *gltf;
    const rg_gltf_use *use;
    const json_t *json, *material;
    size_t material_number;
    rg_topology mode;
    char uv_name[48];
    const char *names[RG_PART_ATTRIBUTES];
    rg_gltf_vertices vertices;
    rg_part_source source;
    uint32_t *indices, *chosen;
    float *copies[RG_PART_ATTRIBUTES];
} primitive;

static bool read_mode(primitive *p)
{
    size_t mode;
    if (!rg_gltf_size(p->gltf, p->json, "mode", &mode))
        return false;
    if (mode >= sizeof MODES / sizeof *MODES)
        return rg_import_fail(p->gltf->import, "its mode %zu is not one of glTF's", mode);
    p->mode = json_object_get(p->json, "mode") ? MODES[mode] : RG_TOPOLOGY_TRIANGLES;
    rg_primitive_kind kind = rg_shape_of(p->mode).kind;
    p->source.topology = kind == RG_POINT  ? RG_TOPOLOGY_POINTS
                         : kind == RG_LINE ? RG_TOPOLOGY_LINES
                                           : RG_TOPOLOGY_TRIANGLES;
    return true;
}

static bool count_vertices(primitive *p)
{
    rg_gltf_floats positions;
    bool ok = rg_gltf_read_floats(p->gltf, json_object_get(p->json, "attributes"), "POSITION", 3, &positions);
    p->source.vertex_count = p->vertices.total = positions.count;
    return ok;
}

static bool read_attributes(primitive *p)
{
    static const uint32_t components[RG_PART_ATTRIBUTES] = {3, 3, 2, 3};
    const json_t *attributes = json_object_get(p->json, "attributes");
    double set;
    bool textured = rg_gltf_uv_set(p->material, &set);
    (void)snprintf(p->uv_name, sizeof p->uv_name, "TEXCOORD_%g", set);
    memcpy(p->names, (const char *[]){"POSITION", "NORMAL", p->uv_name, "COLOR_0"}, sizeof p->names);
    rg_gltf_floats floats;
    for (size_t i = 0; i < RG_PART_ATTRIBUTES; i++) {
        if (rg_gltf_number(attributes, p->names[i], 0) == -1)
            continue; /* Some exporters write that for none. */
        if (rg_gltf_read_exactly(p->gltf, attributes, p->names[i], components[i], p->vertices.total,
                                 "vertices", &floats))
            p->source.attributes[i] = (rg_vertex_values){floats.values, floats.components};
        else if (i != RG_PART_UV || textured || p->gltf->import->error->code != RG_ERROR_INPUT)
            return false; /* Bad coordinates that no texture reads do not stop the model. */
    }
    if (textured && !p->source.attributes[RG_PART_UV].values && p->source.topology == RG_TOPOLOGY_TRIANGLES)
        return rg_import_fail(p->gltf->import, "its texture needs %s, which its mesh lacks", p->uv_name);
    return true;
}

/* Which of a mode's corners is corner `k` of its triangle, line or point `i`. */
static size_t corner_of(rg_topology mode, size_t corners, size_t i, size_t k)
{
    if (mode == RG_TOPOLOGY_FAN && k == 0)
        return 0;
    if (mode == RG_TOPOLOGY_STRIP && i % 2 && k < 2)
        return i + 1 - k;
    size_t corner = i * rg_shape_of(mode).step + k;
    return corner < corners ? corner : 0;
}

/* Every mode becomes a list. Exporters restart a strip with an index that glTF forbids, and only the
   primitives that use such an index are lost. */
static bool assemble(primitive *p)
{
    rg_import *import = p->gltf->import;
    const uint32_t *stored;
    uint32_t corners;
    if (!rg_gltf_read_indices(p->gltf, p->json, &stored, &corners))
        return false;
    if (!stored)
        corners = p->vertices.total;
    rg_topology_shape shape = rg_shape_of(p->mode);
    size_t count = rg_mesh_primitive_count(&(rg_mesh_desc){.topology = p->mode, .vertex_count = corners});
    if (!rg_within_limit(count, import->options.size_limit, "triangles, lines or points", import->error) ||
        !rg_import_spend(import, corners))
        return false;
    p->source.indices = p->indices = calloc(count * shape.corners + 1, sizeof *p->indices);
    if (!p->indices)
        return rg_fail_memory(import->error);
    for (size_t i = 0; i < count; i++) {
        uint32_t *next = &p->indices[p->source.index_count], highest = 0;
        for (size_t k = 0; k < shape.corners; k++) {
            size_t corner = corner_of(p->mode, corners, i, k);
            next[k] = stored ? stored[corner] : (uint32_t)corner;
            highest = next[k] > highest ? next[k] : highest;
        }
        if (highest < p->vertices.total)
            p->source.index_count += shape.corners;
        else if (shape.step == shape.corners)
            return rg_import_fail(import, "index %u is out of range for its %u vertices", highest,
                                  p->vertices.total);
    }
    if (p->source.index_count < count * shape.corners)
        rg_import_warn(import, "mesh %zu has indices that are out of range; what uses them is left out",
                       p->use->mesh_number);
    return true;
}

static int compare_indices(const void *first, const void *second)
{
    uint32_t a = *(const uint32_t *)first, b = *(const uint32_t *)second;
    return (a > b) - (a < b);
}

static bool drop_unused_vertices(primitive *p)
{
    size_t corners = p->source.index_count, count = 0;
    if (!p->gltf->drops_unused_vertices || corners >= p->vertices.total)
        return true;
    p->vertices.chosen = p->chosen = calloc(corners + 1, sizeof *p->chosen);
    if (!p->chosen)
        return rg_fail_memory(p->gltf->import->error);
    memcpy(p->chosen, p->indices, corners * sizeof *p->chosen);
    qsort(p->chosen, corners, sizeof *p->chosen, compare_indices);
    for (size_t i = 0; i < corners; i++)
        if (!count || p->chosen[i] != p->chosen[count - 1])
            p->chosen[count++] = p->chosen[i];
    for (size_t i = 0; i < corners; i++) {
        const uint32_t *found = bsearch(&p->indices[i], p->chosen, count, sizeof *found, compare_indices);
        p->indices[i] = (uint32_t)(found - p->chosen);
    }
    p->source.vertex_count = (uint32_t)count;
    return true;
}

static bool copy_attributes(primitive *p)
{
    if (!rg_within_limit(p->source.vertex_count, p->gltf->import->options.size_limit, "vertices",
                         p->gltf->import->error))
        return false;
    for (size_t i = 0; i < RG_PART_ATTRIBUTES; i++) {
        rg_vertex_values *attribute = &p->source.attributes[i];
        size_t stride = attribute->stride;
        if (!attribute->values)
            continue;
        p->copies[i] = calloc((size_t)p->source.vertex_count + 1, stride * sizeof(float));
        if (!p->copies[i])
            return rg_fail_memory(p->gltf->import->error);
        for (size_t k = 0; k < p->source.vertex_count; k++)
            memcpy(&p->copies[i][k * stride], &attribute->values[rg_gltf_vertex(&p->vertices, k) * stride],
                   stride * sizeof(float));
        attribute->values = p->copies[i];
    }
    return true;
}

/* Such as `node 'Wheel'`, or `node 3` if it has no name. */
static void append_name(char *text, size_t size, const char *kind, const json_t *item, size_t number)
{
    size_t length = strlen(text);
    const char *name = rg_gltf_text(item, "name");
    if (name[0])
        (void)snprintf(text + length, size - length, "%s '%s'", kind, name);
    else if (item)
        (void)snprintf(text + length, size - length, "%s %zu", kind, number);
}

/* Solid instances share a part. Blended ones get one each, so that they are sorted. */
static bool add_parts(primitive *p, const rg_matrix *placements, size_t count)
{
    rg_import *import = p->gltf->import;
    char name[512] = "";
    append_name(name, sizeof name, "node", p->use->node->json, (size_t)(p->use->node - p->gltf->nodes));
    append_name(name, sizeof name, ", mesh", p->use->mesh, p->use->mesh_number);
    append_name(name, sizeof name, ", material", p->material, p->material_number);
    rg_part_source source = p->source;
    source.name = name;
    if (source.material.alpha_mode != RG_ALPHA_BLEND)
        return rg_import_part(import, &source, placements, count);
    for (size_t i = 0; i < count; i++)
        if (!rg_import_spend(import, RG_GLTF_PRIMITIVE_STEPS) ||
            !rg_import_part(import, &source, &placements[i], 1))
            return false;
    return true;
}

static bool add_primitive(primitive *p)
{
    rg_gltf *gltf = p->gltf;
    if (!rg_import_spend(gltf->import, RG_GLTF_PRIMITIVE_STEPS) || !read_mode(p) ||
        !rg_gltf_expect(gltf, p->json, "attributes", JSON_OBJECT))
        return false;
    if (p->source.topology != RG_TOPOLOGY_TRIANGLES && gltf->import->options.lines == RG_LINES_LEFT_OUT)
        return true;
    if (!json_object_get(json_object_get(p->json, "attributes"), "POSITION"))
        return true;
    if (!rg_gltf_follow(gltf, p->json, "material", "materials", &p->material, &p->material_number) ||
        !rg_draco_decode(gltf, p->json) || !count_vertices(p) || !assemble(p) || !read_attributes(p) ||
        !drop_unused_vertices(p) || !rg_gltf_read_material(gltf, p->material, &p->source))
        return false;
    if (!p->source.index_count || !p->use->placement_count)
        return true;
    bool morphed = rg_gltf_is_morphed(p->use, p->json), skinned = rg_gltf_is_skinned(p->use, p->json);
    bool moved = skinned && !p->use->at_rest;
    if ((morphed || moved || p->chosen) && !copy_attributes(p))
        return false;
    if (morphed && !rg_gltf_morph(gltf, p->use, p->json, &p->vertices, p->names, &p->source, p->copies))
        return false;
    if (!skinned)
        return add_parts(p, p->use->placements, p->use->placement_count);
    if (!moved)
        return add_parts(p, &p->use->node->placement, 1);
    rg_matrix identity = rg_matrix_identity();
    return rg_gltf_skin(gltf, p->use, p->json, &p->vertices, &p->source, p->copies) &&
           add_parts(p, &identity, 1);
}

bool rg_gltf_add_primitive(rg_gltf *gltf, const rg_gltf_use *use, const json_t *json)
{
    primitive p = {.gltf = gltf, .use = use, .json = json, .source = rg_plain_part_source()};
    p.source.v_from_top = true;
    bool ok = add_primitive(&p);
    free(p.indices);
    free(p.chosen);
    for (size_t i = 0; i < RG_PART_ATTRIBUTES; i++)
        free(p.copies[i]);
    return ok;
}
