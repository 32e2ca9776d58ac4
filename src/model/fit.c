/* A camera that just sees the whole model. */
#include "maths/maths.h"
#include "model/model.h"
#include "model/vector.h"

enum { ANIMATION_STEPS = 16 };
static const double HALF_VIEW = 0.3; /* the tangent of half the angle across the picture's shorter side */
static const double FILL = 0.9;      /* of the picture, from its centre to its edge */

/* The sides of a view are planes, and so is each end of it. For each, the farthest that any vertex lies
   along its normal is all that we need to know of the model. */
enum { RIGHT, LEFT, TOP, BOTTOM, FRONT, BACK, PLANES };

typedef struct {
    rg_vector normals[PLANES];
    double reach[PLANES];
} hull;

static void add_pose(hull *shape, const rg_model *model, const rg_frame *frame)
{
    for (size_t i = 0; i < model->parts.count; i++) {
        const rg_mesh_desc *mesh = &frame->meshes[model->parts.items[i].mesh.id - 1];
        const float *positions = rg_mesh_attribute(mesh, "position")->values;
        for (size_t k = 0; k < mesh->index_count; k++) {
            rg_vector point = rg_load_vector(&positions[3 * (size_t)mesh->indices[k]]);
            for (size_t plane = 0; plane < PLANES; plane++) {
                double reach = rg_dot(shape->normals[plane], point);
                shape->reach[plane] = reach > shape->reach[plane] ? reach : shape->reach[plane];
            }
        }
    }
}

/* The same poses whatever the model's own time is, so that the camera stands still. */
static bool add_animation(hull *shape, const rg_model *model, rg_error *error)
{
    for (int step = 0; step <= ANIMATION_STEPS; step++) {
        rg_frame *scratch = rg_frame_create(1, 1, error);
        rg_model *pose = scratch ? rg_model_pose(model, model->animation,
                                                 model->end * step / (double)ANIMATION_STEPS, scratch, error)
                                 : NULL;
        bool posed = pose != NULL;
        if (posed)
            add_pose(shape, pose, scratch);
        rg_model_destroy(pose);
        rg_frame_destroy(scratch);
        if (!posed)
            return false;
    }
    return true;
}

bool rg_model_fit(const rg_model *model, const rg_frame *frame, double picture_aspect, rg_matrix *transform,
                  rg_error *error)
{
    rg_vector back = rg_normalize((rg_vector){0.5, 0.4, 0.85});
    rg_vector right = rg_normalize(rg_cross((rg_vector){0, 1, 0}, back)), up = rg_cross(back, right);
    double half_height = picture_aspect < 1 ? HALF_VIEW / picture_aspect : HALF_VIEW;
    double slopes[2] = {FILL * half_height * picture_aspect, FILL * half_height};
    hull shape = {.normals = {[FRONT] = back, [BACK] = {-back.x, -back.y, -back.z}}};
    for (size_t i = 0; i < PLANES; i++)
        shape.reach[i] = -INFINITY;
    for (size_t i = RIGHT; i <= BOTTOM; i++)
        shape.normals[i] = rg_add_scaled(rg_add_scaled((rg_vector){0}, back, slopes[i / 2]),
                                         i < TOP ? right : up, i % 2 ? -1 : 1);
    if (!model->posed)
        add_pose(&shape, model, frame);
    else if (!add_animation(&shape, model, error))
        return false;
    if (!isfinite(shape.reach[FRONT]))
        return rg_fail(error, RG_ERROR_INPUT, "the model has nothing for a camera to fit");

    const double *reach = shape.reach;
    double depth = reach[FRONT] + reach[BACK];
    double across = (reach[RIGHT] + reach[LEFT]) / (2 * slopes[0]);
    double down = (reach[TOP] + reach[BOTTOM]) / (2 * slopes[1]);
    /* From the nearest vertex, which a model that points at the eye would otherwise put into it. */
    double gap = (across > down ? across : down) - reach[FRONT];
    gap = gap > depth / 4 ? gap : depth / 4;
    gap = gap > 0x1p-30 * fabs(reach[FRONT]) ? gap : 1 + fabs(reach[FRONT]);

    /* In units of the gap, so that the floats of the matrix hold a model of any size. */
    rg_matrix view = {{right.x, up.x, back.x, 0, right.y, up.y, back.y, 0, right.z, up.z, back.z, 0,
                       (reach[LEFT] - reach[RIGHT]) / 2, (reach[BOTTOM] - reach[TOP]) / 2,
                       -reach[FRONT] - gap, gap}};
    for (size_t i = 0; i < 16; i++)
        view.at[i] /= gap;
    rg_matrix lens =
        rg_matrix_perspective(2 * rg_atan2(half_height, 1), picture_aspect, 0.25, 4 * (1 + depth / gap));
    *transform = rg_matrix_multiply(&lens, &view);
    return true;
}
