/* glTF cameras. */
#include "maths/maths.h"
#include "model/gltf.h"
#include "model/vector.h"

#include <stdlib.h>
#include <string.h>

/* glTF has a camera ignore the scale of its node. */
static bool view_from(const rg_matrix *placement, rg_matrix *view)
{
    rg_vector eye = rg_axis(placement, 3);
    rg_vector back = rg_axis(placement, 2);
    rg_vector up = rg_axis(placement, 1);
    rg_matrix turn;
    if (!rg_matrix_look_at((double[]){0, 0, 0}, (double[]){-back.x, -back.y, -back.z},
                           (double[]){up.x, up.y, up.z}, &turn))
        return false;
    rg_matrix move = rg_matrix_translate(-eye.x, -eye.y, -eye.z);
    *view = rg_matrix_multiply(&turn, &move);
    return true;
}

static bool read_lens(const json_t *from, rg_model_camera *camera)
{
    camera->orthographic = strcmp(rg_gltf_text(from, "type"), "orthographic") == 0;
    const json_t *lens = json_object_get(from, camera->orthographic ? "orthographic" : "perspective");
    camera->fov_y = rg_gltf_number(lens, "yfov", 0);
    camera->aspect = rg_gltf_number(lens, "aspectRatio", 0);
    camera->half_width = rg_gltf_number(lens, "xmag", 0);
    camera->half_height = rg_gltf_number(lens, "ymag", 0);
    camera->near = rg_gltf_number(lens, "znear", 0);
    camera->far = rg_gltf_number(lens, "zfar", INFINITY);
    if (camera->far <= camera->near)
        return false;
    if (camera->orthographic)
        return camera->half_width != 0 && camera->half_height != 0 && isfinite(camera->far);
    return camera->fov_y > 0 && camera->fov_y < RG_PI && camera->aspect >= 0 && camera->near > 0;
}

bool rg_gltf_add_camera(rg_import *import, const json_t *camera, const char *node_name,
                        const rg_matrix *placement)
{
    rg_model *model = import->model;
    if (!rg_array_push(&model->cameras, (rg_model_camera){0}))
        return rg_fail_memory(import->error);
    rg_model_camera *added = &model->cameras.items[model->cameras.count - 1];
    *added = (rg_model_camera){.node_name = strdup(node_name), .name = strdup(rg_gltf_text(camera, "name"))};
    if (!added->node_name || !added->name)
        return rg_fail_memory(import->error);
    if (!read_lens(camera, added))
        return rg_fail(import->error, RG_ERROR_INPUT,
                       "its camera's field of view or clipping planes are impossible");
    return view_from(placement, &added->view) ||
           rg_fail(import->error, RG_ERROR_INPUT, "its camera is scaled to nothing");
}

const rg_model_camera *rg_model_find_camera(const rg_model *model, const char *name)
{
    for (uint32_t i = 0; i < model->cameras.count; i++)
        if (strcmp(model->cameras.items[i].node_name, name) == 0)
            return &model->cameras.items[i];
    for (uint32_t i = 0; i < model->cameras.count; i++)
        if (strcmp(model->cameras.items[i].name, name) == 0)
            return &model->cameras.items[i];
    return NULL;
}

rg_matrix rg_model_camera_transform(const rg_model_camera *camera, double picture_aspect)
{
    rg_matrix projection =
        camera->orthographic
            ? rg_matrix_orthographic(-camera->half_width, camera->half_width, -camera->half_height,
                                     camera->half_height, camera->near, camera->far)
            : rg_matrix_perspective(camera->fov_y, camera->aspect > 0 ? camera->aspect : picture_aspect,
                                    camera->near, camera->far);
    return rg_matrix_multiply(&projection, &camera->view);
}
