#include "model/import.h"
#include "os/path.h"

#include <stdlib.h>

static bool import_file(rg_import *import)
{
    bool is_obj = rg_path_has_extension(import->path, ".obj");
    if (!is_obj && !rg_path_has_extension(import->path, ".gltf") &&
        !rg_path_has_extension(import->path, ".glb"))
        return rg_fail(import->error, RG_ERROR_INPUT, "a model must be a .gltf, .glb or .obj file");
    rg_bytes file = {0};
    if (!rg_import_read(import, import->path, &file))
        return false;
    size_t skip = rg_bom_length(file.data, file.size);
    bool ok = (is_obj ? rg_import_obj : rg_import_gltf)(import, (const uint8_t *)file.data + skip,
                                                        file.size - skip);
    free(file.data);
    if (ok && !import->model->parts.count && !import->model->cameras.count)
        return rg_fail(import->error, RG_ERROR_INPUT, "it has no triangles");
    return ok;
}

rg_model *rg_model_load(const char *path, const rg_model_files *files, rg_frame *frame, rg_error *error)
{
    rg_import import = {
        .path = path,
        .files = files,
        .frame = frame,
        .model = calloc(1, sizeof(rg_model)),
        .error = error,
        .textures = json_object(),
        .materials = json_object(),
    };
    bool ok =
        import.model && import.textures && import.materials ? import_file(&import) : rg_fail_memory(error);
    rg_assimp_release(import.scene);
    json_decref(import.textures);
    json_decref(import.materials);
    if (ok)
        return import.model;
    rg_model_destroy(import.model);
    rg_fail_in(error, "%s", path);
    return NULL;
}

void rg_model_destroy(rg_model *model)
{
    if (!model)
        return;
    for (uint32_t i = 0; i < model->cameras.count; i++) {
        free(model->cameras.items[i].node_name);
        free(model->cameras.items[i].name);
    }
    free(model->cameras.items);
    free(model->parts.items);
    free(model);
}
