/* Loading a model, and posing it again. */
#include "model/gltf.h"
#include "os/path.h"

#include <stdlib.h>
#include <string.h>

static bool import_file(rg_import *import)
{
    bool is_obj = rg_path_has_extension(import->path, ".obj");
    if (!is_obj && !rg_path_has_extension(import->path, ".gltf") &&
        !rg_path_has_extension(import->path, ".glb"))
        return rg_import_fail(import, "a model must be a .gltf, .glb or .obj file");
    rg_bytes file;
    if (!rg_import_read(import, import->path, "a model", &file) ||
        !(is_obj ? rg_import_obj : rg_import_gltf)(import, file))
        return false;
    return import->model->parts.count || import->model->cameras.count ||
           rg_model_animation_count(import->model) ||
           rg_import_fail(import, "it has no triangles%s",
                          import->options.lines == RG_LINES_LEFT_OUT ? "" : ", lines or points");
}

static void destroy_import(rg_import *import)
{
    if (!import)
        return;
    rg_gltf_destroy(import->gltf);
    json_decref(import->textures);
    for (size_t i = 0; i < import->warning_count; i++)
        free(import->warnings[i]);
    free(import->path);
    free(import);
}

static bool begin_pose(rg_import *import, rg_model model, rg_frame *frame, rg_error *error)
{
    import->frame = frame;
    import->error = error;
    import->vertex_count = import->primitive_count = import->steps = 0;
    import->model = malloc(sizeof model);
    if (!import->model)
        return rg_fail_memory(error);
    *import->model = model;
    return true;
}

static rg_model *end_pose(rg_import *import, bool ok)
{
    rg_model *model = import->model;
    if (!ok) {
        rg_fail_in(import->error, "%s", import->path);
        rg_model_destroy(model);
        return NULL;
    }
    rg_matrix back = rg_matrix_translate(import->origin.x, import->origin.y, import->origin.z);
    for (size_t i = 0; import->has_origin && i < model->cameras.count; i++)
        model->cameras.items[i].view = rg_matrix_multiply(&model->cameras.items[i].view, &back);
    return model;
}

rg_model *rg_model_load(const char *path, const rg_model_options *options, rg_frame *frame, rg_error *error)
{
    rg_import *import = malloc(sizeof *import);
    if (import)
        *import = (rg_import){.path = strdup(path), .options = *options, .textures = json_object()};
    if (!import || !import->path || !import->textures ||
        !begin_pose(import, (rg_model){.import = import, .animation = RG_USUAL_ANIMATIONS}, frame, error)) {
        destroy_import(import);
        rg_fail_memory(error);
        return NULL;
    }
    if (!options->size_limit)
        import->options.size_limit = RG_MAX_MODEL_SIZE;
    return end_pose(import, import_file(import));
}

rg_model *rg_model_pose(const rg_model *model, uint32_t animation, double time, rg_frame *frame,
                        rg_error *error)
{
    rg_import *import = model->import;
    if (!begin_pose(import, (rg_model){.import = import, .posed = true, .animation = animation}, frame,
                    error))
        return NULL;
    return end_pose(import,
                    rg_gltf_animate(import->gltf, animation, time) && rg_gltf_add_scene(import->gltf));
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
    if (!model->posed)
        destroy_import(model->import);
    free(model);
}
