/* The built-in lighting of models. */
#include "model/model.h"
#include "model/vector.h"
#include "os/embed.h"

RG_EMBED(lit_vertex, "src/model/lit.vert");
RG_EMBED(lit_fragment, "src/model/lit.frag");

void rg_model_lit_shader(rg_glsl stages[RG_STAGE_COUNT])
{
    static const char name[] = "the lighting of a model";
    stages[RG_STAGE_VERTEX] =
        (rg_glsl){.name = name, .text = lit_vertex, .size = RG_EMBEDDED_SIZE(lit_vertex)};
    stages[RG_STAGE_FRAGMENT] =
        (rg_glsl){.name = name, .text = lit_fragment, .size = RG_EMBEDDED_SIZE(lit_fragment)};
}

static rg_vector square_to(rg_vector a, rg_vector unit)
{
    return rg_normalize(rg_add_scaled(a, unit, -rg_dot(a, unit)));
}

void rg_model_view_axes(const rg_matrix *transform, double to_view[9])
{
    /* Each row is the direction in which one clip coordinate grows. Only in perspective does w. */
    rg_matrix rows = rg_matrix_transpose(transform);
    rg_vector away = rg_axis(&rows, 3);
    rg_vector back =
        rg_add_scaled((rg_vector){0}, rg_normalize(rg_dot(away, away) > 0 ? away : rg_axis(&rows, 2)), -1);
    const rg_vector axes[3] = {square_to(rg_axis(&rows, 0), back), square_to(rg_axis(&rows, 1), back), back};
    for (size_t i = 0; i < 3; i++) {
        to_view[i] = axes[i].x;
        to_view[3 + i] = axes[i].y;
        to_view[6 + i] = axes[i].z;
    }
}
