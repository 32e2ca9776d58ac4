/* glTF materials and their textures. */
#include "maths/maths.h"
#include "model/gltf.h"

#include <stdlib.h>
#include <string.h>

/* glTF's constants are OpenGL's. Like all its numbers, we read them as doubles. */
static const double NEAREST = 9728, LINEAR = 9729;
static const double NEAREST_MIPMAP_NEAREST = 9984, LINEAR_MIPMAP_NEAREST = 9985;
static const double NEAREST_MIPMAP_LINEAR = 9986, LINEAR_MIPMAP_LINEAR = 9987;
static const double CLAMP_TO_EDGE = 33071, MIRRORED_REPEAT = 33648;

static rg_wrap wrap_of(const json_t *sampler, const char *key)
{
    double code = rg_gltf_number(sampler, key, 0);
    if (code == CLAMP_TO_EDGE)
        return RG_WRAP_CLAMP;
    return code == MIRRORED_REPEAT ? RG_WRAP_MIRROR : RG_WRAP_REPEAT;
}

static rg_mipmap mipmap_of(double filter)
{
    if (filter == NEAREST || filter == LINEAR)
        return RG_MIPMAP_NONE;
    bool one_level = filter == NEAREST_MIPMAP_NEAREST || filter == LINEAR_MIPMAP_NEAREST;
    return one_level ? RG_MIPMAP_NEAREST : RG_MIPMAP_LINEAR;
}

static rg_filter filter_of(double filter)
{
    bool nearest = filter == NEAREST || filter == NEAREST_MIPMAP_NEAREST || filter == NEAREST_MIPMAP_LINEAR;
    return nearest ? RG_FILTER_NEAREST : RG_FILTER_LINEAR;
}

static rg_sampler sampler_of(const json_t *sampler)
{
    double minification = rg_gltf_number(sampler, "minFilter", LINEAR_MIPMAP_LINEAR);
    return (rg_sampler){
        .min_filter = filter_of(minification),
        .mag_filter = filter_of(rg_gltf_number(sampler, "magFilter", LINEAR)),
        .mipmap = mipmap_of(minification),
        .wrap_u = wrap_of(sampler, "wrapS"),
        .wrap_v = wrap_of(sampler, "wrapT"),
    };
}

/* KHR_texture_transform scales, then rotates, then offsets. */
static bool read_uv_transform(rg_import *import, const json_t *transform, rg_part_source *source)
{
    double offset[2] = {0, 0};
    double scale[2] = {1, 1};
    if (!rg_gltf_numbers(import, transform, "offset", 2, offset) ||
        !rg_gltf_numbers(import, transform, "scale", 2, scale))
        return false;
    double angle = rg_gltf_number(transform, "rotation", 0);
    double rows[2][3] = {
        {rg_cos(angle) * scale[0], rg_sin(angle) * scale[1], offset[0]},
        {-rg_sin(angle) * scale[0], rg_cos(angle) * scale[1], offset[1]},
    };
    memcpy(source->uv_transform, rows, sizeof rows);
    return true;
}

static rg_texture add_image(rg_gltf *gltf, const json_t *image, const char *name, bool opaque)
{
    rg_import *import = gltf->import;
    const char *uri = rg_gltf_text(image, "uri");
    if (json_object_get(image, "bufferView")) {
        rg_gltf_view view;
        return rg_gltf_read_view(gltf, image, &view)
                   ? rg_import_texture(import, name, view.bytes, view.size, opaque)
                   : (rg_texture){0};
    }
    if (!uri[0])
        return (rg_texture){rg_import_fail(import, "texture %s has neither a uri nor a bufferView", name)};
    if (!rg_is_data_uri(uri))
        return rg_import_texture_file(import, import->path, uri, opaque);
    rg_bytes data;
    rg_texture texture = {0};
    if (rg_decode_data_uri(uri, &data, import->error))
        texture = rg_import_texture(import, name, (const uint8_t *)data.data, data.size, opaque);
    free(data.data);
    return texture;
}

static bool read_texture(rg_gltf *gltf, const json_t *use, rg_part_source *source)
{
    const json_t *texture, *image;
    size_t number;
    if (!rg_gltf_follow(gltf, use, "index", "textures", &texture, NULL) ||
        !rg_gltf_follow(gltf, texture, "source", "images", &image, &number))
        return false;
    if (!image)
        return rg_import_fail(gltf->import, "its texture has no PNG or JPEG source");
    char name[128];
    (void)snprintf(name, sizeof name, "(image %zu '%.80s')", number, rg_gltf_text(image, "name"));
    bool opaque = source->material.alpha_mode == RG_ALPHA_OPAQUE;
    rg_texture known = rg_import_known_texture(gltf->import, name, opaque);
    source->material.texture = (rg_texture_binding){
        known.id ? known : add_image(gltf, image, name, opaque),
        sampler_of(rg_gltf_item(gltf->document, "samplers", json_object_get(texture, "sampler"))),
    };
    return source->material.texture.texture.id &&
           read_uv_transform(gltf->import, rg_gltf_extension(use, "KHR_texture_transform"), source);
}

typedef struct {
    const json_t *owner;
    const char *factor, *texture;
} base_color;

/* The older specular-glossiness model counts only where the core one gives no colour. */
static base_color base_color_of(const json_t *material)
{
    base_color core = {json_object_get(material, "pbrMetallicRoughness"), "baseColorFactor",
                       "baseColorTexture"};
    if (json_object_get(core.owner, core.factor) || json_object_get(core.owner, core.texture))
        return core;
    return (base_color){rg_gltf_extension(material, "KHR_materials_pbrSpecularGlossiness"), "diffuseFactor",
                        "diffuseTexture"};
}

bool rg_gltf_uv_set(const json_t *material, double *set)
{
    base_color base = base_color_of(material);
    const json_t *use = json_object_get(base.owner, base.texture);
    *set = rg_gltf_number(rg_gltf_extension(use, "KHR_texture_transform"), "texCoord",
                          rg_gltf_number(use, "texCoord", 0));
    return use != NULL;
}

bool rg_gltf_read_material(rg_gltf *gltf, const json_t *material, rg_part_source *source)
{
    base_color base = base_color_of(material);
    double color[4] = {1, 1, 1, 1}, emission[3] = {0, 0, 0};
    const json_t *use = json_object_get(base.owner, base.texture);
    if (!rg_gltf_expect(gltf, material, "pbrMetallicRoughness", JSON_OBJECT) ||
        !rg_gltf_expect(gltf, base.owner, base.texture, JSON_OBJECT) ||
        !rg_gltf_expect(gltf, json_object_get(use, "extensions"), "KHR_texture_transform", JSON_OBJECT) ||
        !rg_gltf_numbers(gltf->import, base.owner, base.factor, 4, color))
        return false;
    /* The factor of an emissive texture is usually white, and would wash out the whole part. */
    if (!json_object_get(material, "emissiveTexture"))
        (void)rg_gltf_numbers(gltf->import, material, "emissiveFactor", 3, emission);
    else if (color[0] == 0 && color[1] == 0 && color[2] == 0)
        rg_import_note_unlit(gltf->import, "the emissive textures of black materials");
    for (int i = 0; i < 4; i++) {
        source->material.color[i] = (float)color[i];
        if (i < 3 && !isfinite(source->material.color[i]))
            return rg_import_fail(gltf->import, "\"%s\" is too large", base.factor);
    }
    rg_store_vector((rg_vector){emission[0], emission[1], emission[2]}, source->material.emission);
    const char *mode = rg_gltf_text(material, "alphaMode");
    if (strcmp(mode, "MASK") == 0)
        source->material.alpha_mode = RG_ALPHA_MASK;
    if (strcmp(mode, "BLEND") == 0)
        source->material.alpha_mode = RG_ALPHA_BLEND;
    source->material.alpha_cutoff = (float)rg_gltf_number(material, "alphaCutoff", 0.5);
    source->material.double_sided = json_is_true(json_object_get(material, "doubleSided"));
    source->material.unlit = rg_gltf_extension(material, "KHR_materials_unlit") != NULL;
    source->material.linear = true;
    return !use || !source->attributes[RG_PART_UV].values || read_texture(gltf, use, source);
}
