/* The elements of an OBJ file as parts of the model. Each corner becomes a vertex of its own. */
#include "model/obj.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    rg_obj *obj;
    const rg_obj_element *first, *end;
    rg_part_source source;
    float *values[RG_PART_ATTRIBUTES];
    uint32_t *indices;
} part;

static const uint32_t STRIDES[RG_PART_ATTRIBUTES] = {3, 3, 2, 3};

/* Some scanners write colours as bytes. A vertex without one is white. */
static void settle_colors(rg_obj *obj)
{
    bool whole = true, above_one = false;
    for (size_t i = 0; i < 3 * obj->vertices.count; i++) {
        float value = obj->vertices.items[i / 3].color[i % 3];
        whole &= isnan(value) || (value == floorf(value) && value <= 255);
        above_one |= value > 1;
    }
    for (size_t i = 0; i < 3 * obj->vertices.count; i++) {
        float *value = &obj->vertices.items[i / 3].color[i % 3];
        *value = isnan(*value) ? 1 : whole && above_one ? *value / 255 : *value;
    }
}

/* Here, while the digits that a float cannot hold are still known. */
static void recenter(rg_obj *obj)
{
    uint32_t first = obj->corners.items[obj->elements.items[0].first_corner].vertex;
    rg_vector origin = first <= obj->vertices.count ? obj->vertices.items[first - 1].precise : (rg_vector){0};
    for (size_t i = 0; i < obj->vertices.count; i++)
        rg_store_vector(rg_add_scaled(obj->vertices.items[i].precise, origin, -1),
                        obj->vertices.items[i].position);
    obj->import->has_origin = true;
}

/* Counts the corners, and finds which attributes they have. Exporters also write indices for normals and
   texture coordinates that they then leave out, wholly or in part; such a part does without. */
static size_t survey(const part *p, bool present[RG_PART_ATTRIBUTES])
{
    const rg_obj *obj = p->obj;
    size_t count = 0;
    uint32_t last_uv = 0, last_normal = 0;
    for (const rg_obj_element *element = p->first; element < p->end; element++) {
        for (size_t i = 0; element->topology == p->source.topology && i < element->corner_count;
             i++, count++) {
            const rg_obj_corner *corner = &obj->corners.items[element->first_corner + i];
            last_uv = corner->uv > last_uv ? corner->uv : last_uv;
            last_normal = corner->normal > last_normal ? corner->normal : last_normal;
        }
    }
    present[RG_PART_POSITION] = true;
    present[RG_PART_NORMAL] = last_normal && last_normal <= obj->normals.count;
    present[RG_PART_UV] = last_uv && last_uv <= obj->uvs.count;
    present[RG_PART_COLOR] = obj->has_colors;
    if (obj->uvs.count && last_uv > obj->uvs.count)
        rg_import_warn(obj->import, "texture coordinates are left out where an index is out of range");
    if (obj->normals.count && last_normal > obj->normals.count)
        rg_import_warn(obj->import, "normals are left out where an index is out of range");
    return count;
}

static bool add_vertex(part *p, const rg_obj_corner *corner)
{
    const rg_obj *obj = p->obj;
    if (corner->vertex > obj->vertices.count)
        return rg_import_fail(obj->import, "index %u is out of range for the file's %zu vertices",
                              corner->vertex, obj->vertices.count);
    const rg_obj_vertex *vertex = &obj->vertices.items[corner->vertex - 1];
    if (!rg_obj_is_finite(vertex))
        return rg_import_fail(obj->import, "vertex %u is not finite", corner->vertex);
    size_t at = p->source.vertex_count++;
    memcpy(&p->values[RG_PART_POSITION][3 * at], vertex->position, sizeof vertex->position);
    if (p->values[RG_PART_COLOR])
        memcpy(&p->values[RG_PART_COLOR][3 * at], vertex->color, sizeof vertex->color);
    if (p->values[RG_PART_NORMAL] && corner->normal)
        memcpy(&p->values[RG_PART_NORMAL][3 * at], &obj->normals.items[corner->normal - 1],
               3 * sizeof(float));
    if (p->values[RG_PART_UV] && corner->uv)
        memcpy(&p->values[RG_PART_UV][2 * at], &obj->uvs.items[corner->uv - 1], 2 * sizeof(float));
    return true;
}

static bool add_element(part *p, const rg_obj_element *element)
{
    rg_import *import = p->obj->import;
    uint32_t first = p->source.vertex_count, corners = element->corner_count;
    for (size_t i = 0; i < corners; i++)
        if (!add_vertex(p, &p->obj->corners.items[element->first_corner + i]))
            return false;
    uint32_t *indices = &p->indices[p->source.index_count], count = 0;
    if (element->topology == RG_TOPOLOGY_TRIANGLES) {
        if (!rg_triangulate(import, &p->values[RG_PART_POSITION][3 * (size_t)first], corners, indices,
                            &count))
            return false;
        if (count < 3 * (corners - 2))
            rg_import_warn(import, "line %u: the face crosses itself, so some of it is left out",
                           element->line);
    } else if (element->topology == RG_TOPOLOGY_LINES) {
        for (; count < 2 * (corners - 1); count++)
            indices[count] = (count + 1) / 2;
    } else {
        for (; count < corners; count++)
            indices[count] = count;
    }
    for (size_t i = 0; i < count; i++)
        indices[i] += first;
    p->source.index_count += count;
    return true;
}

static bool build_part(part *p, const rg_obj_run *run)
{
    rg_import *import = p->obj->import;
    bool present[RG_PART_ATTRIBUTES];
    size_t corners = survey(p, present);
    if (!corners)
        return true;
    p->source.indices = p->indices = calloc(corners, 3 * sizeof *p->indices);
    bool allocated = p->indices != NULL;
    for (size_t i = 0; i < RG_PART_ATTRIBUTES; i++) {
        p->values[i] = present[i] ? calloc(corners, STRIDES[i] * sizeof(float)) : NULL;
        p->source.attributes[i] = (rg_vertex_values){p->values[i], STRIDES[i]};
        allocated &= !present[i] || p->values[i];
    }
    if (!allocated)
        return rg_fail_memory(import->error);
    for (const rg_obj_element *element = p->first; element < p->end; element++)
        if (element->topology == p->source.topology && !add_element(p, element))
            return rg_fail_in(import->error, "line %u", element->line);
    if (!rg_mtl_apply(import, &p->obj->library, run->material, &p->source))
        return rg_fail_in(import->error, "line %u", p->first->line);
    rg_matrix identity = rg_matrix_identity();
    return rg_import_part(import, &p->source, &identity, 1);
}

static void append_name(char *text, size_t size, const char *kind, rg_span name)
{
    size_t length = strlen(text);
    if (name.length)
        (void)snprintf(text + length, size - length, ", %s '%.*s'", kind,
                       name.length > 200 ? 200 : (int)name.length, name.text);
}

static bool add_part(rg_obj *obj, const rg_obj_run *run, rg_topology topology)
{
    part p = {
        .obj = obj, .first = &obj->elements.items[run->first_element], .source = rg_plain_part_source()};
    p.end = p.first + run->element_count;
    char name[512];
    (void)snprintf(name, sizeof name, "lines %u to %u of the model", p.first->line, p.end[-1].line);
    append_name(name, sizeof name, "object", run->name);
    append_name(name, sizeof name, "material", run->material);
    p.source.name = name;
    p.source.topology = topology;
    bool ok = build_part(&p, run);
    free(p.indices);
    for (size_t i = 0; i < RG_PART_ATTRIBUTES; i++)
        free(p.values[i]);
    return ok;
}

static int by_object(const void *first, const void *second)
{
    const rg_obj_run *a = first, *b = second;
    if (a->object != b->object)
        return a->object < b->object ? -1 : 1;
    return (a->first_element > b->first_element) - (a->first_element < b->first_element);
}

bool rg_obj_draws_lines(const rg_obj *obj)
{
    rg_model_lines lines = obj->import->options.lines;
    return lines == RG_LINES_USUAL ? !obj->has_faces : lines == RG_LINES_DRAWN;
}

bool rg_obj_add_parts(rg_obj *obj)
{
    if (!obj->runs.count)
        return true;
    if (obj->has_colors)
        settle_colors(obj);
    if (obj->import->options.recenter)
        recenter(obj);
    qsort(obj->runs.items, obj->runs.count, sizeof *obj->runs.items, by_object);
    for (const rg_obj_run *run = obj->runs.items; run < obj->runs.items + obj->runs.count; run++)
        if (!add_part(obj, run, RG_TOPOLOGY_TRIANGLES) ||
            (rg_obj_draws_lines(obj) &&
             (!add_part(obj, run, RG_TOPOLOGY_LINES) || !add_part(obj, run, RG_TOPOLOGY_POINTS))))
            return false;
    return true;
}
