/* The statements of a Wavefront OBJ file. */
#include "model/obj.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    rg_obj *obj;
    rg_import *import;
    rg_obj_cursor cursor;
    json_t *objects;               /* the number of each, by its name */
    uint32_t object_count, object; /* the one that was named last */
    rg_span group;
    rg_obj_run run; /* what the next element belongs to */
    bool run_is_open;
    rg_error bad_line; /* the first fault among lines and points, which counts only if they are drawn */
} reader;

static bool within_size(reader *r, size_t count, const char *what)
{
    return count < r->import->options.size_limit ||
           rg_within_limit(count + 1, r->import->options.size_limit, what, r->import->error);
}

/* x y z, then nothing, or w, or a colour, which may have an alpha. */
static bool read_vertex(reader *r)
{
    rg_obj_number numbers[8] = {0};
    size_t count;
    if (!within_size(r, r->obj->vertices.count, "vertices") ||
        !rg_obj_numbers(r->import, &r->cursor, 3, 8, numbers, &count))
        return false;
    rg_obj_number w = count == 4 ? numbers[3] : (rg_obj_number){1, 1};
    if (w.rounded == 0)
        return rg_import_fail(r->import, "a vertex's w is 0");
    rg_obj_vertex vertex = {.precise = {numbers[0].precise / w.precise, numbers[1].precise / w.precise,
                                        numbers[2].precise / w.precise}};
    for (size_t i = 0; i < 3; i++) {
        vertex.position[i] = numbers[i].rounded / w.rounded;
        vertex.color[i] = count >= 6 ? numbers[3 + i].rounded : NAN;
    }
    r->obj->has_colors |= count >= 6;
    return rg_array_push(&r->obj->vertices, vertex) || rg_fail_memory(r->import->error);
}

/* Exporters write NaN for the normals and texture coordinates of triangles without area. */
static bool read_triple(reader *r, bool is_normal)
{
    rg_obj_number numbers[3] = {0};
    size_t count;
    __typeof__(r->obj->uvs) *list = is_normal ? &r->obj->normals : &r->obj->uvs;
    if (!within_size(r, list->count, is_normal ? "normals" : "texture coordinates") ||
        !rg_obj_numbers(r->import, &r->cursor, is_normal ? 3 : 1, 3, numbers, &count))
        return false;
    rg_obj_triple triple;
    for (size_t i = 0; i < 3; i++)
        triple.values[i] = is_normal || isfinite(numbers[i].rounded) ? numbers[i].rounded : 0;
    return rg_array_push(list, triple) || rg_fail_memory(r->import->error);
}

/* A negative number counts back from the last so far. Gives 0 if there is no number, and UINT32_MAX for one
   that no file has. */
static uint32_t parse_index(const char **at, size_t count)
{
    bool negative = **at == '-';
    *at += negative || **at == '+';
    uint64_t value = 0;
    for (; **at >= '0' && **at <= '9'; ++*at)
        value = value > UINT32_MAX ? value : value * 10 + (uint64_t)(**at - '0');
    if (value > (negative ? count : UINT32_MAX))
        return UINT32_MAX;
    return (uint32_t)(negative && value ? count + 1 - value : value);
}

static bool parse_corner(const rg_obj *obj, rg_span word, rg_obj_corner *corner)
{
    const char *at = word.text;
    corner->vertex = parse_index(&at, obj->vertices.count);
    /* Some files without texture coordinates write v/n for v//n. */
    bool second_is_normal = !obj->uvs.count && obj->normals.count;
    for (int field = 2; *at == '/'; field++) {
        at++;
        bool is_uv = field == 2 && !second_is_normal;
        uint32_t index = field > 3 ? 0 : parse_index(&at, is_uv ? obj->uvs.count : obj->normals.count);
        if (index)
            *(is_uv ? &corner->uv : &corner->normal) = index;
    }
    return corner->vertex && corner->vertex != UINT32_MAX && at == word.text + word.length;
}

static void start_object(reader *r, rg_span name)
{
    r->object = r->run.object = r->object_count++;
    r->run.name = name;
    r->run_is_open = false;
}

static bool add_element(reader *r, rg_obj_element element)
{
    rg_obj *obj = r->obj;
    if (!r->object_count)
        start_object(r, (rg_span){0});
    r->run.first_element = (uint32_t)obj->elements.count;
    if ((!r->run_is_open && !rg_array_push(&obj->runs, r->run)) || !rg_array_push(&obj->elements, element))
        return rg_fail_memory(r->import->error);
    r->run_is_open = true;
    obj->runs.items[obj->runs.count - 1].element_count++;
    obj->has_faces |= element.topology == RG_TOPOLOGY_TRIANGLES;
    return true;
}

static bool fail_corner(reader *r, rg_span word, rg_topology topology)
{
    rg_fail(r->import->error, RG_ERROR_INPUT, "'%.*s' is no corner, or has an index that is out of range",
            word.length > 40 ? 40 : (int)word.length, word.text);
    if (topology != RG_TOPOLOGY_TRIANGLES && r->bad_line.code == RG_OK) {
        r->bad_line = *r->import->error;
        rg_fail_in(&r->bad_line, "line %u", r->cursor.line);
    }
    return topology != RG_TOPOLOGY_TRIANGLES;
}

static bool read_element(reader *r, rg_topology topology)
{
    rg_obj *obj = r->obj;
    rg_obj_element element = {topology, (uint32_t)obj->corners.count, 0, r->cursor.line};
    for (rg_span word; (word = rg_obj_word(&r->cursor)).length; element.corner_count++) {
        rg_obj_corner corner = {0};
        if (!parse_corner(obj, word, &corner))
            return fail_corner(r, word, topology);
        if (!within_size(r, obj->corners.count, "corners of faces, lines and points"))
            return false;
        if (!rg_array_push(&obj->corners, corner))
            return rg_fail_memory(r->import->error);
    }
    if (element.corner_count < 3 && topology != RG_TOPOLOGY_POINTS)
        element.topology = element.corner_count == 2 ? RG_TOPOLOGY_LINES : RG_TOPOLOGY_POINTS;
    return !element.corner_count || add_element(r, element);
}

static bool same_name(rg_span a, rg_span b)
{
    return a.text && b.text && a.length == b.length && memcmp(a.text, b.text, a.length) == 0;
}

static bool remember_object(reader *r, rg_span name)
{
    return json_object_getn(r->objects, name.text, name.length) ||
           json_object_setn_new_nocheck(r->objects, name.text, name.length, json_integer(r->run.object)) ==
               0 ||
           rg_fail_memory(r->import->error);
}

/* The order of parts can show, so it stays that of the first release. There, an object is known by its first
   word, and one that is named again takes the faces from the next change of material on. */
static bool read_object(reader *r, rg_span name)
{
    rg_span word = {name.text, strcspn(name.text, " \t\r\n")};
    const json_t *known = json_object_getn(r->objects, word.text, word.length);
    if (known) {
        r->object = (uint32_t)json_integer_value(known);
        r->run.name = name;
        return true;
    }
    start_object(r, name);
    return remember_object(r, word);
}

static bool read_group(reader *r, rg_span name)
{
    if (same_name(name, r->group))
        return true;
    r->group = name;
    start_object(r, name);
    return remember_object(r, name);
}

static void use_material(reader *r, rg_span name)
{
    if (same_name(name, r->run.material) || (!name.length && !rg_mtl_find(&r->obj->library, name)))
        return;
    /* Without an MTL file, the first name also goes to the faces before it. */
    if (r->run_is_open && !r->run.material.text && !r->obj->library.files.count) {
        r->obj->runs.items[r->obj->runs.count - 1].material = name;
    } else if (r->run_is_open) {
        r->run.object = r->object;
        r->run_is_open = false;
    }
    r->run.material = name;
}

/* Whether not even a blank follows the keyword. */
static bool is_bare(const reader *r)
{
    return *r->cursor.at != ' ' && *r->cursor.at != '\t';
}

static bool read_statement(reader *r)
{
    rg_span keyword = r->cursor.keyword;
    if (rg_span_is(keyword, "v"))
        return !rg_obj_rest(&r->cursor).length || read_vertex(r);
    if (rg_span_is(keyword, "f"))
        return read_element(r, RG_TOPOLOGY_TRIANGLES);
    if (rg_span_is(keyword, "vt") || rg_span_is(keyword, "vn"))
        return is_bare(r) || read_triple(r, rg_span_is(keyword, "vn"));
    if (rg_span_is(keyword, "l") || rg_span_is(keyword, "p"))
        return read_element(r, rg_span_is(keyword, "l") ? RG_TOPOLOGY_LINES : RG_TOPOLOGY_POINTS);
    rg_span name = rg_obj_rest(&r->cursor);
    if (rg_span_is(keyword, "usemtl"))
        use_material(r, name);
    if (rg_span_is(keyword, "curv") || rg_span_is(keyword, "surf"))
        rg_import_warn(r->import, "its free-form curves and surfaces are left out");
    if (name.length && rg_span_is(keyword, "o"))
        return read_object(r, name);
    return is_bare(r) || !rg_span_is(keyword, "g") || read_group(r, name);
}

/* A scanner's cloud has only vertices, and perhaps a normal for each. NaN marks where it saw nothing. */
static bool add_cloud(reader *r)
{
    rg_obj *obj = r->obj;
    uint32_t count = (uint32_t)obj->vertices.count;
    obj->corners.count = 0;
    for (uint32_t i = 1; i <= count; i++)
        if (rg_obj_is_finite(&obj->vertices.items[i - 1]) &&
            !rg_array_push(&obj->corners, (rg_obj_corner){i, 0, obj->normals.count == count ? i : 0}))
            return rg_fail_memory(r->import->error);
    return !obj->corners.count ||
           add_element(r,
                       (rg_obj_element){RG_TOPOLOGY_POINTS, 0, (uint32_t)obj->corners.count, r->cursor.line});
}

static bool read_text(reader *r, const char *text)
{
    /* Materials come first, wherever the file names them. */
    for (rg_obj_cursor cursor = {.at = text, .line = 1}; rg_obj_next_statement(&cursor);)
        if (rg_span_is(cursor.keyword, "mtllib") &&
            !rg_mtl_read(r->import, rg_obj_rest(&cursor), &r->obj->library))
            return rg_fail_in(r->import->error, "line %u", cursor.line);
    for (r->cursor = (rg_obj_cursor){.at = text, .line = 1}; rg_obj_next_statement(&r->cursor);)
        if (!read_statement(r))
            return rg_fail_in(r->import->error, "line %u", r->cursor.line);
    if (r->bad_line.code != RG_OK && rg_obj_draws_lines(r->obj))
        return rg_fail_with(r->import->error, &r->bad_line);
    return r->obj->elements.count || !r->obj->vertices.count || add_cloud(r);
}

bool rg_import_obj(rg_import *import, rg_bytes file)
{
    rg_obj obj = {.import = import};
    reader r = {.obj = &obj, .import = import, .objects = json_object(), .group = {"", 0}};
    const char *text = rg_import_text(import, &file);
    bool ok = text &&
              (strlen(file.data) == file.size ||
               rg_import_fail(import, "it is not text: byte %zu is 0", strlen(file.data))) &&
              read_text(&r, text) && rg_obj_add_parts(&obj);
    json_decref(r.objects);
    rg_mtl_free(&obj.library);
    free(obj.vertices.items);
    free(obj.uvs.items);
    free(obj.normals.items);
    free(obj.corners.items);
    free(obj.elements.items);
    free(obj.runs.items);
    free(file.data);
    return ok;
}
