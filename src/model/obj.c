/* Wavefront OBJ and MTL. */
#include "model/import.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static bool note_material(rg_import *import, const char *path, const char *name, const char *end)
{
    while (name < end && isspace((unsigned char)*name))
        name++;
    while (name < end && isspace((unsigned char)end[-1]))
        end--;
    return json_object_setn_new_nocheck(import->material_files, name, (size_t)(end - name),
                                        json_string_nocheck(path)) == 0;
}

/* Assimp makes a material without Kd grey, but exporters leave Kd out to mean the texture as it is. So each
   material starts white. The names are noted on the way, since Assimp makes up a material that is missing. */
static bool edit_materials(rg_import *import, const char *path, rg_bytes *file)
{
    rg_bytes edited = {0};
    FILE *stream = open_memstream(&edited.data, &edited.size);
    if (!stream)
        return rg_fail_memory(import->error);
    bool ok = true;
    for (const char *line = file->data + rg_bom_length(file->data, file->size); ok && *line;) {
        line += strspn(line, " \t\r\n");
        size_t length = strcspn(line, "\r\n");
        ok = fwrite(line, 1, length, stream) == length && fputc('\n', stream) != EOF;
        if (ok && strncmp(line, "newmtl", 6) == 0)
            ok = fputs("Kd 1 1 1\n", stream) != EOF && note_material(import, path, line + 6, line + length);
        line += length;
    }
    /* Faces before any usemtl get the material that was named last. */
    ok = ok && fputs("newmtl " AI_DEFAULT_MATERIAL_NAME "\n", stream) != EOF;
    ok = fclose(stream) == 0 && ok && edited.data;
    free(file->data);
    *file = edited;
    return ok || rg_fail_memory(import->error);
}

/* What Assimp and Blender call the material of faces that have none. */
static bool means_no_material(const char *name)
{
    return strcmp(name, AI_DEFAULT_MATERIAL_NAME) == 0 || strcmp(name, "(null)") == 0 ||
           strcmp(name, "None") == 0;
}

static bool read_material(rg_import *import, const struct aiMaterial *from, rg_model_material *material)
{
    material->double_sided = true;
    const char *name = rg_assimp_text(from, AI_MATKEY_NAME);
    const char *file = name ? json_string_value(json_object_get(import->material_files, name)) : NULL;
    if (!file)
        return !name || means_no_material(name) || json_object_size(import->material_files) == 0 ||
               rg_fail(import->error, RG_ERROR_INPUT, "no MTL file defines the material '%s'", name);

    rg_assimp_value(from, AI_MATKEY_COLOR_DIFFUSE, material->color, 3 * sizeof(float));
    rg_assimp_value(from, AI_MATKEY_OPACITY, &material->color[3], sizeof(float));
    const char *texture = rg_assimp_text(from, AI_MATKEY_TEXTURE_DIFFUSE(0));
    const char *opacity = rg_assimp_text(from, AI_MATKEY_TEXTURE_OPACITY(0));
    bool texture_has_alpha = texture && opacity && strcmp(texture, opacity) == 0;
    if (material->color[3] < 1 || texture_has_alpha)
        material->alpha_mode = RG_ALPHA_BLEND;
    if (!texture)
        return true;

    int wrap = aiTextureMapMode_Wrap;
    rg_assimp_value(from, AI_MATKEY_MAPPINGMODE_U_DIFFUSE(0), &wrap, sizeof wrap);
    if (wrap == aiTextureMapMode_Clamp)
        material->texture.sampler.wrap_u = material->texture.sampler.wrap_v = RG_WRAP_CLAMP;
    material->texture.texture = rg_import_texture(import, file, texture, !texture_has_alpha);
    return material->texture.texture.id != 0;
}

bool rg_import_obj(rg_import *import, const uint8_t *bytes, size_t size)
{
    if (!rg_assimp_read(import, "obj", bytes, size, edit_materials))
        return false;
    const struct aiScene *scene = import->scene;
    rg_matrix identity = rg_matrix_identity();
    for (unsigned i = 0; i < scene->mNumMeshes; i++) {
        rg_part_source source = rg_part_source_of(scene->mMeshes[i], &identity);
        if (!read_material(import, scene->mMaterials[source.mesh->mMaterialIndex], &source.material) ||
            !rg_import_part(import, &source))
            return false;
    }
    return true;
}
