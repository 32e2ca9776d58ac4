/* What each glTF extension means for our picture. */
#include "model/gltf.h"

#include <string.h>

static const char *const SUPPORTED[] = {
    "EXT_mesh_gpu_instancing",
    "KHR_draco_mesh_compression",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_node_visibility",
    "KHR_texture_transform",
    NULL,
};

/* Notes, choices that the user has not made, and other forms of data that the file also holds plainly. */
static const char *const INVISIBLE[] = {
    "EXT_instance_features",   "EXT_mesh_features",
    "EXT_meshopt_compression", "EXT_structural_metadata",
    "EXT_texture_avif",        "EXT_texture_webp",
    "KHR_materials_variants",  "KHR_meshopt_compression",
    "KHR_texture_basisu",      "KHR_xmp",
    "KHR_xmp_json_ld",         "MSFT_lod",
    "MSFT_texture_dds",        NULL,
};

static const char *const ABOUT_LIGHT[] = {
    "EXT_lights_ies",
    "EXT_lights_image_based",
    "KHR_lights_punctual",
    "KHR_materials_anisotropy",
    "KHR_materials_clearcoat",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_iridescence",
    "KHR_materials_sheen",
    "KHR_materials_specular",
    NULL,
};

static bool is_among(const char *name, const char *const *names)
{
    while (*names && strcmp(*names, name) != 0)
        names++;
    return *names != NULL;
}

static void note_use(rg_import *import, const char *name)
{
    if (is_among(name, ABOUT_LIGHT))
        rg_import_note_unlit(import, name);
    else if (!is_among(name, SUPPORTED) && !is_among(name, INVISIBLE))
        rg_import_warn(import, "the extension %s is ignored, so the picture may not be as intended", name);
}

bool rg_gltf_check_extensions(rg_gltf *gltf)
{
    const json_t *required = json_object_get(gltf->document, "extensionsRequired");
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *name = json_string_value(json_array_get(required, i));
        /* Blender lists its lights as required whenever it exports them. */
        if (name && !is_among(name, SUPPORTED) && strcmp(name, "KHR_lights_punctual") != 0)
            return rg_import_fail(gltf->import, "it requires the extension %s, which is not supported", name);
    }
    const json_t *used = json_object_get(gltf->document, "extensionsUsed");
    for (size_t i = 0; i < json_array_size(used); i++)
        if (json_is_string(json_array_get(used, i)))
            note_use(gltf->import, json_string_value(json_array_get(used, i)));
    return true;
}
