/* MTL files, and the materials that they give an OBJ file's parts. */
#include "model/obj.h"
#include "os/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* From CIE XYZ to sRGB's primaries. */
static void convert_xyz(const rg_obj_number xyz[3], float color[3])
{
    static const rg_vector rows[3] = {
        {3.2406, -1.5372, -0.4986}, {-0.9689, 1.8758, 0.0415}, {0.0557, -0.2040, 1.0570}};
    for (size_t i = 0; i < 3; i++) {
        double value = rg_dot(rows[i], (rg_vector){xyz[0].precise, xyz[1].precise, xyz[2].precise});
        color[i] = value < 0 ? 0 : value > 1 ? 1 : (float)value;
    }
}

static bool skip_word(rg_obj_cursor *cursor, const char *word)
{
    rg_obj_cursor ahead = *cursor;
    bool found = rg_span_is(rg_obj_word(&ahead), word);
    if (found)
        *cursor = ahead;
    return found;
}

/* One number stands for all three. */
static bool read_color(rg_import *import, rg_obj_cursor *cursor, rg_mtl_material *material)
{
    if (skip_word(cursor, "spectral")) {
        rg_import_warn(import, "%s: a spectral Kd is ignored", material->file);
        return true;
    }
    bool is_xyz = skip_word(cursor, "xyz");
    rg_obj_number numbers[3] = {0};
    size_t count;
    if (!rg_obj_numbers(import, cursor, 1, 3, numbers, &count))
        return false;
    if (count == 2)
        return rg_import_fail(import, "Kd needs 1 or 3 numbers, but has 2");
    if (count == 1)
        numbers[1] = numbers[2] = numbers[0];
    for (size_t i = 0; i < 3; i++)
        material->color[i] = numbers[i].rounded;
    if (is_xyz)
        convert_xyz(numbers, material->color);
    return true;
}

/* Tr is 1 - d, and the later of them counts. But some exporters write the opacity under both names. */
static bool read_opacity(rg_import *import, rg_obj_cursor *cursor, rg_mtl_material *material)
{
    rg_obj_number number = {0};
    size_t count;
    skip_word(cursor, "-halo");
    if (!rg_obj_numbers(import, cursor, 1, 1, &number, &count))
        return false;
    float value = number.rounded;
    bool is_dissolve = rg_span_is(cursor->keyword, "d");
    if (is_dissolve)
        material->opacity = value;
    else if (!material->has_dissolve || !(value >= 1 || (value > 0 && value == material->opacity)))
        material->opacity = 1 - value;
    material->has_dissolve |= is_dissolve;
    material->hidden_by_tr = !material->has_dissolve && material->opacity <= 0;
    return true;
}

static char *folded(rg_span name)
{
    name = rg_obj_without_comment(name);
    char *copy = strndup(name.text, name.length);
    for (char *at = copy; at && *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return copy;
}

static bool add_material(rg_mtl_library *library, const char *path, rg_span name)
{
    json_int_t place = (json_int_t)library->materials.count;
    char *key = folded(name);
    bool ok =
        key &&
        rg_array_push(&library->materials,
                      (rg_mtl_material){.file = path, .color = {1, 1, 1}, .opacity = 1}) &&
        json_object_setn_new_nocheck(library->names, name.text, name.length, json_integer(place)) == 0 &&
        json_object_set_new_nocheck(library->folded_names, key, json_integer(place)) == 0;
    free(key);
    return ok;
}

const rg_mtl_material *rg_mtl_find(const rg_mtl_library *library, rg_span name)
{
    const json_t *place = json_object_getn(library->names, name.text, name.length);
    char *key = place ? NULL : folded(name);
    if (key)
        place = json_object_get(library->folded_names, key);
    free(key);
    return place ? &library->materials.items[json_integer_value(place)] : NULL;
}

static bool read_statement(rg_import *import, rg_obj_cursor *cursor, rg_mtl_material *material)
{
    rg_span rest = rg_obj_rest(cursor);
    if (!rest.length)
        return true;
    if (rg_span_is(cursor->keyword, "Kd"))
        return read_color(import, cursor, material);
    if (rg_span_is(cursor->keyword, "d") || rg_span_is(cursor->keyword, "Tr"))
        return read_opacity(import, cursor, material);
    if (rg_span_is(cursor->keyword, "map_Kd"))
        material->color_map = rest;
    if (rg_span_is(cursor->keyword, "map_d"))
        material->opacity_map = rest;
    return true;
}

static bool read_materials(rg_import *import, const rg_mtl_file *file, rg_mtl_library *library)
{
    rg_obj_cursor cursor = {.at = rg_import_text(import, &file->contents), .line = 1};
    if (!cursor.at)
        return rg_fail_in(import->error, "%s", file->path);
    size_t before = library->materials.count;
    while (rg_obj_next_statement(&cursor)) {
        size_t count = library->materials.count;
        if (rg_span_is(cursor.keyword, "newmtl")) {
            if (!add_material(library, file->path, rg_obj_rest(&cursor)))
                return rg_fail_memory(import->error);
        } else if (count > before && !read_statement(import, &cursor, &library->materials.items[count - 1])) {
            return rg_fail_in(import->error, "%s:%u", file->path, cursor.line);
        }
    }
    return true;
}

static bool read_file(rg_import *import, const char *start, const char *end, rg_mtl_library *library)
{
    char *name = strndup(start, (size_t)(end - start));
    if (!name)
        return rg_fail_memory(import->error);
    char *path = rg_import_resolve(import, import->path, name);
    free(name);
    if (!path)
        return false;
    if (json_object_get(library->paths, path)) {
        free(path);
        return true;
    }
    if (json_object_set_new_nocheck(library->paths, path, json_true()) != 0 ||
        !rg_array_push(&library->files, (rg_mtl_file){.path = path})) {
        free(path);
        return rg_fail_memory(import->error);
    }
    rg_mtl_file *file = &library->files.items[library->files.count - 1];
    return rg_import_read(import, path, "an MTL file", &file->contents) &&
           rg_import_spend(import, file->contents.size) && read_materials(import, file, library);
}

/* Names may hold blanks, so only the extension tells where one of several ends. */
bool rg_mtl_read(rg_import *import, rg_span names, rg_mtl_library *library)
{
    if (!library->paths) {
        library->paths = json_object();
        library->names = json_object();
        library->folded_names = json_object();
    }
    const char *start = names.text, *end = names.text + names.length;
    for (const char *at = start; at + 4 < end; at++) {
        if (!rg_span_is((rg_span){at, 4}, ".mtl") || !isblank((unsigned char)at[4]))
            continue;
        if (!read_file(import, start, at + 4, library))
            return false;
        start = at + 4 + strspn(at + 4, " \t");
        if (*start == '#')
            return true;
    }
    return start == end || read_file(import, start, end, library);
}

void rg_mtl_free(rg_mtl_library *library)
{
    for (size_t i = 0; i < library->files.count; i++) {
        free(library->files.items[i].path);
        free(library->files.items[i].contents.data);
    }
    free(library->files.items);
    free(library->materials.items);
    json_decref(library->paths);
    json_decref(library->names);
    json_decref(library->folded_names);
}

/* A texture statement of an MTL file. */
typedef struct {
    const char *name;
    double scale[3], offset[3];
    bool clamps;
} texture_map;

static const char *next_word(const char *at)
{
    at += strcspn(at, " \t");
    return at + strspn(at, " \t");
}

/* Reads up to three numbers. The last word is never one, as it names the file. */
static const char *read_numbers(const char *at, double values[3])
{
    for (int i = 0; i < 3; i++, at = next_word(at)) {
        char *end = NULL;
        double value = strtod(at, &end);
        if (end == at || !isblank((unsigned char)*end))
            break;
        values[i] = value;
    }
    return at;
}

static texture_map read_map(const char *statement)
{
    texture_map map = {statement, {1, 1, 1}, {0, 0, 0}, false};
    while (map.name[0] == '-' && *next_word(map.name)) {
        const char *option = map.name, *value = next_word(option);
        double unused[3];
        map.name = read_numbers(value, rg_starts_with(option, "-s")   ? map.scale
                                       : rg_starts_with(option, "-o") ? map.offset
                                                                      : unused);
        if (map.name == value)
            map.name = next_word(value);
        map.clamps |= rg_starts_with(option, "-clamp") && rg_starts_with(value, "on");
    }
    return map;
}

/* The options count v from the bottom, and the transform from the top. */
static void apply_options(const texture_map *map, rg_part_source *source)
{
    const double rows[2][3] = {{map->scale[0], 0, map->offset[0]},
                               {0, map->scale[1], 1 - map->scale[1] - map->offset[1]}};
    memcpy(source->uv_transform, rows, sizeof rows);
    if (map->clamps)
        source->material.texture.sampler.wrap_u = source->material.texture.sampler.wrap_v = RG_WRAP_CLAMP;
}

static rg_texture add_texture(rg_import *import, const char *from, const char *name, bool opaque)
{
    rg_texture texture = rg_import_texture_file(import, from, name, opaque);
    rg_span bare = rg_obj_without_comment((rg_span){name, strlen(name)});
    char *shorter = texture.id || !name[bare.length] ? NULL : strndup(name, bare.length);
    if (shorter)
        texture = rg_import_texture_file(import, from, shorter, opaque);
    free(shorter);
    return texture;
}

static bool apply_maps(rg_import *import, const rg_mtl_material *from, rg_part_source *source)
{
    char *color = strndup(from->color_map.text, from->color_map.length);
    char *opacity = strndup(from->opacity_map.length ? from->opacity_map.text : "", from->opacity_map.length);
    bool ok = (color && opacity) || rg_fail_memory(import->error);
    if (ok) {
        texture_map map = read_map(color);
        bool has_alpha = strcmp(map.name, read_map(opacity).name) == 0;
        if (has_alpha)
            source->material.alpha_mode = RG_ALPHA_BLEND;
        apply_options(&map, source);
        source->material.texture.texture = add_texture(import, from->file, map.name, !has_alpha);
        ok = source->material.texture.texture.id != 0;
    }
    free(color);
    free(opacity);
    return ok;
}

/* What exporters call the material of faces that have none. */
static bool means_no_material(rg_span name)
{
    return rg_span_is(name, "DefaultMaterial") || rg_span_is(name, "(null)") || rg_span_is(name, "None") ||
           rg_span_is(name, "default");
}

static bool report_missing(rg_import *import, const rg_mtl_library *library, rg_span name)
{
    int length = name.length > 200 ? 200 : (int)name.length;
    if (library->materials.count)
        return rg_import_fail(import, "no MTL file defines the material '%.*s'", length, name.text);
    if (library->files.count)
        return rg_import_fail(import, "%s is empty of materials, but '%.*s' is used",
                              library->files.items[0].path, length, name.text);
    rg_import_warn(import, "it uses materials but has no mtllib statement, so it is white");
    return true;
}

bool rg_mtl_apply(rg_import *import, const rg_mtl_library *library, rg_span name, rg_part_source *source)
{
    rg_model_material *material = &source->material;
    material->double_sided = true;
    const rg_mtl_material *from = name.text ? rg_mtl_find(library, name) : NULL;
    if (!from)
        return !name.text || means_no_material(name) || report_missing(import, library, name);
    if (!isfinite(from->color[0] + from->color[1] + from->color[2] + from->opacity))
        return rg_import_fail(import, "%s: the colour or opacity of the material '%.*s' is not finite",
                              from->file, (int)name.length, name.text);
    if (from->color_map.length && from->color[0] == 0 && from->color[1] == 0 && from->color[2] == 0)
        rg_import_warn(
            import,
            "%s: 'Kd 0 0 0' makes the texture of the material '%.*s' black; 'Kd 1 1 1' shows it as it is",
            from->file, (int)name.length, name.text);
    memcpy(material->color, from->color, sizeof from->color);
    material->color[3] = from->opacity;
    if (from->opacity < 1)
        material->alpha_mode = RG_ALPHA_BLEND;
    if (from->hidden_by_tr)
        rg_import_warn(import,
                       "%s: 'Tr 1' makes the material '%.*s' invisible; if it means opaque, add 'd 1'",
                       from->file, (int)name.length, name.text);
    return !from->color_map.length ||
           (rg_import_spend(import, from->color_map.length + from->opacity_map.length) &&
            apply_maps(import, from, source));
}
