#include "shader/fixed_state.h"

#include "os/text.h"

#include <math.h>
#include <string.h>

const char *rg_fixed_attribute(const char *input)
{
    static const char *const names[][2] = {
        {"gl_Vertex", "position"},    {"gl_Normal", "normal"},
        {"gl_Color", "color"},        {"gl_SecondaryColor", "secondary_color"},
        {"gl_FogCoord", "fog_coord"}, {"gl_MultiTexCoord0", "uv"},
        {"gl_MultiTexCoord1", "uv1"}, {"gl_MultiTexCoord2", "uv2"},
        {"gl_MultiTexCoord3", "uv3"}, {"gl_MultiTexCoord4", "uv4"},
        {"gl_MultiTexCoord5", "uv5"}, {"gl_MultiTexCoord6", "uv6"},
        {"gl_MultiTexCoord7", "uv7"},
    };
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (strcmp(names[i][0], input) == 0)
            return names[i][1];
    return input;
}

const char *rg_raylib_attribute(const rg_frame *frame, const rg_draw_desc *draw, const char *input)
{
    static const char *const names[][2] = {{"vertexPosition", "position"},
                                           {"vertexTexCoord", "uv"},
                                           {"vertexNormal", "normal"},
                                           {"vertexColor", "color"}};
    if (!rg_starts_with(input, "vertex"))
        return input;
    const char *usual = input;
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        if (rg_draw_attribute(frame, draw, names[i][0]))
            return input;
        if (strcmp(names[i][0], input) == 0)
            usual = names[i][1];
    }
    return usual;
}

rg_fixed_matrices rg_fixed_matrices_default(void)
{
    rg_fixed_matrices matrices;
    matrices.model_view = matrices.projection = matrices.both = rg_matrix_identity();
    for (int i = 0; i < RG_TEXTURE_MATRICES; i++)
        matrices.texture[i] = matrices.both;
    return matrices;
}

static rg_matrix inverse_of(const rg_matrix *matrix)
{
    rg_matrix inverse;
    return rg_matrix_invert(matrix, &inverse) ? inverse : rg_matrix_identity();
}

static rg_matrix normal_matrix(rg_matrix model_view)
{
    for (int i = 0; i < 4; i++)
        model_view.at[12 + i] = model_view.at[4 * i + 3] = i == 3;
    rg_matrix inverse = inverse_of(&model_view);
    return rg_matrix_transpose(&inverse);
}

bool rg_fixed_matrix(const rg_fixed_matrices *matrices, const char *name, uint32_t element, rg_matrix *value)
{
    if (strcmp(name, "gl_NormalMatrix") == 0 || strcmp(name, "gl_NormalScale") == 0) {
        *value = normal_matrix(matrices->model_view);
        const double *z = value->at + 8;
        if (strcmp(name, "gl_NormalScale") == 0)
            value->at[0] = 1 / sqrt(z[0] * z[0] + z[1] * z[1] + z[2] * z[2]);
        return true;
    }
    if (rg_take_prefix(&name, "gl_ModelViewMatrix"))
        *value = matrices->model_view;
    else if (rg_take_prefix(&name, "gl_ProjectionMatrix"))
        *value = matrices->projection;
    else if (rg_take_prefix(&name, "gl_ModelViewProjectionMatrix"))
        *value = matrices->both;
    else if (element < RG_TEXTURE_MATRICES && rg_take_prefix(&name, "gl_TextureMatrix"))
        *value = matrices->texture[element];
    else
        return false;
    if (rg_take_prefix(&name, "Inverse"))
        *value = inverse_of(value);
    if (rg_take_prefix(&name, "Transpose"))
        *value = rg_matrix_transpose(value);
    return !*name;
}
