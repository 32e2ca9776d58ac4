/* A glTF primitive and its material. */
#include "maths/maths.h"
#include "model/import.h"

#include <string.h>

/* glTF's constants are OpenGL's. Like all its numbers, we read them as doubles. */
static const double MODE_TRIANGLES = 4, COMPONENT_FLOAT = 5126;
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

static const json_t *accessor_of(const json_t *document, const json_t *primitive, const char *attribute)
{
    return rg_gltf_item(document, "accessors",
                        json_object_get(json_object_get(primitive, "attributes"), attribute));
}

/* Assimp drops an attribute of the wrong length, and takes any but a colour for floats. */
static bool check_attribute(rg_import *import, const json_t *document, const json_t *primitive,
                            const char *name, const struct aiMesh *mesh)
{
    const json_t *accessor = accessor_of(document, primitive, name);
    double count = rg_gltf_number(accessor, "count", mesh->mNumVertices);
    if (count != mesh->mNumVertices)
        return rg_fail(import->error, RG_ERROR_INPUT, "%s has %.0f values for %u vertices", name, count,
                       mesh->mNumVertices);
    if (strcmp(name, "COLOR_0") != 0 &&
        rg_gltf_number(accessor, "componentType", COMPONENT_FLOAT) != COMPONENT_FLOAT)
        return rg_fail(import->error, RG_ERROR_INPUT,
                       "%s holds integers, which Assimp misreads: export floats", name);
    return true;
}

static bool choose_uv_set(rg_import *import, const json_t *document, const json_t *primitive, double set,
                          rg_part_source *source)
{
    char name[32];
    (void)snprintf(name, sizeof name, "TEXCOORD_%g", set);
    if (!check_attribute(import, document, primitive, name, source->mesh))
        return false;
    if (!(set >= 0 && set < AI_MAX_NUMBER_OF_TEXTURECOORDS) || !source->mesh->mTextureCoords[(int)set])
        return rg_fail(import->error, RG_ERROR_INPUT, "its texture needs %s, which its mesh lacks", name);
    source->uv_set = (uint32_t)set;
    return true;
}

static bool read_texture(rg_import *import, const json_t *document, const json_t *primitive,
                         const json_t *use, rg_part_source *source)
{
    const json_t *transform = json_object_get(json_object_get(use, "extensions"), "KHR_texture_transform");
    double set = rg_gltf_number(transform, "texCoord", rg_gltf_number(use, "texCoord", 0));
    if (!choose_uv_set(import, document, primitive, set, source) ||
        !read_uv_transform(import, transform, source))
        return false;
    const char *picture = rg_assimp_text(import->scene->mMaterials[source->mesh->mMaterialIndex],
                                         AI_MATKEY_TEXTURE(aiTextureType_BASE_COLOR, 0));
    if (!picture)
        return rg_fail(import->error, RG_ERROR_INPUT, "its texture has no PNG or JPEG source");
    const json_t *texture = rg_gltf_item(document, "textures", json_object_get(use, "index"));
    source->material.texture = (rg_texture_binding){
        rg_import_texture(import, import->path, picture, source->material.alpha_mode == RG_ALPHA_OPAQUE),
        sampler_of(rg_gltf_item(document, "samplers", json_object_get(texture, "sampler"))),
    };
    return source->material.texture.texture.id != 0;
}

static bool read_material(rg_import *import, const json_t *document, const json_t *primitive,
                          rg_part_source *source)
{
    const json_t *material = rg_gltf_item(document, "materials", json_object_get(primitive, "material"));
    const json_t *base = json_object_get(material, "pbrMetallicRoughness");
    double color[4] = {1, 1, 1, 1};
    if (!rg_gltf_numbers(import, base, "baseColorFactor", 4, color))
        return false;
    for (int i = 0; i < 4; i++)
        source->material.color[i] = (float)color[i];
    const char *mode = rg_gltf_text(material, "alphaMode");
    if (strcmp(mode, "MASK") == 0)
        source->material.alpha_mode = RG_ALPHA_MASK;
    if (strcmp(mode, "BLEND") == 0)
        source->material.alpha_mode = RG_ALPHA_BLEND;
    source->material.alpha_cutoff = (float)rg_gltf_number(material, "alphaCutoff", 0.5);
    source->material.double_sided = json_is_true(json_object_get(material, "doubleSided"));
    const json_t *texture = json_object_get(base, "baseColorTexture");
    return !texture || read_texture(import, document, primitive, texture, source);
}

/* Assimp drops a triangle whose index is out of range, and says nothing. */
static bool check_triangles(rg_import *import, const json_t *document, const json_t *primitive,
                            const struct aiMesh *mesh)
{
    const json_t *indices = rg_gltf_item(document, "accessors", json_object_get(primitive, "indices"));
    bool is_list = rg_gltf_number(primitive, "mode", MODE_TRIANGLES) == MODE_TRIANGLES;
    if (is_list && rg_gltf_number(indices, "count", 0) >= 3.0 * (mesh->mNumFaces + 1.0))
        return rg_fail(import->error, RG_ERROR_INPUT, "an index is out of range for its %u vertices",
                       mesh->mNumVertices);
    return true;
}

bool rg_gltf_add_primitive(rg_import *import, const json_t *document, const json_t *primitive,
                           const struct aiMesh *mesh, const rg_matrix *placement)
{
    if (rg_gltf_number(primitive, "mode", MODE_TRIANGLES) < MODE_TRIANGLES)
        return true;
    rg_part_source source = rg_part_source_of(mesh, placement);
    source.colors_have_alpha =
        strcmp(rg_gltf_text(accessor_of(document, primitive, "COLOR_0"), "type"), "VEC4") == 0;
    return check_attribute(import, document, primitive, "POSITION", mesh) &&
           check_attribute(import, document, primitive, "NORMAL", mesh) &&
           check_attribute(import, document, primitive, "COLOR_0", mesh) &&
           check_triangles(import, document, primitive, mesh) &&
           read_material(import, document, primitive, &source) && rg_import_part(import, &source);
}
