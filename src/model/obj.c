/* Wavefront OBJ and MTL. */
#include "model/import.h"
#include "os/text.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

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

static texture_map read_map(const json_t *notes, const char *keyword)
{
    texture_map map = {json_string_value(json_object_get(notes, keyword)), {1, 1, 1}, {0, 0, 0}, false};
    while (map.name && map.name[0] == '-' && *next_word(map.name)) {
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

/* What Assimp and Blender call the material of faces that have none. */
static bool means_no_material(const char *name)
{
    return strcmp(name, AI_DEFAULT_MATERIAL_NAME) == 0 || strcmp(name, "(null)") == 0 ||
           strcmp(name, "None") == 0;
}

static bool read_material(rg_import *import, rg_part_source *source)
{
    const struct aiMaterial *from = import->scene->mMaterials[source->mesh->mMaterialIndex];
    rg_model_material *material = &source->material;
    material->double_sided = true;
    const char *name = rg_assimp_text(from, AI_MATKEY_NAME);
    const json_t *notes = name ? json_object_get(import->materials, name) : NULL;
    if (!notes) /* Assimp makes up a material that is missing */
        return !name || means_no_material(name) || json_object_size(import->materials) == 0 ||
               rg_fail(import->error, RG_ERROR_INPUT, "no MTL file defines the material '%s'", name);

    rg_assimp_value(from, AI_MATKEY_COLOR_DIFFUSE, material->color, 3 * sizeof(float));
    rg_assimp_value(from, AI_MATKEY_OPACITY, &material->color[3], sizeof(float));
    texture_map texture = read_map(notes, "map_Kd");
    texture_map opacity = read_map(notes, "map_d");
    bool texture_has_alpha = texture.name && opacity.name && strcmp(texture.name, opacity.name) == 0;
    if (material->color[3] < 1 || texture_has_alpha)
        material->alpha_mode = RG_ALPHA_BLEND;
    if (!texture.name)
        return true;

    apply_options(&texture, source);
    const char *file = json_string_value(json_object_get(notes, "file"));
    material->texture.texture = rg_import_texture(import, file, texture.name, !texture_has_alpha);
    return material->texture.texture.id != 0;
}

bool rg_import_obj(rg_import *import, const uint8_t *bytes, size_t size)
{
    if (memchr(bytes, 0, size))
        return rg_fail(import->error, RG_ERROR_INPUT, "it is not text, or is UTF-16; save it as UTF-8");
    rg_bytes tidy = {0};
    bool read = rg_obj_tidy((const char *)bytes, &tidy, import->error) &&
                rg_assimp_read(import, "obj", (const uint8_t *)tidy.data, tidy.size, rg_mtl_tidy);
    free(tidy.data);
    if (!read)
        return false;
    const struct aiScene *scene = import->scene;
    rg_matrix identity = rg_matrix_identity();
    for (unsigned i = 0; i < scene->mNumMeshes; i++) {
        rg_part_source source = rg_part_source_of(scene->mMeshes[i], &identity);
        if (!read_material(import, &source) || !rg_import_part(import, &source))
            return false;
    }
    return true;
}
