/* Fixed-function state in GL's terms. GL ignores a call that changes nothing. */
#include "peer.h"

static bool enable(GLenum capability, bool wanted)
{
    (wanted ? glEnable : glDisable)(capability);
    return wanted;
}

static GLint clamp(int64_t value, uint32_t most)
{
    return (GLint)(value < 0 ? 0 : value > most ? most : value);
}

static void set_scissor(rg_rect rect, rg_size target)
{
    GLint left = clamp(rect.x, target.width);
    GLint top = clamp(rect.y, target.height);
    glScissor(left, top, clamp((int64_t)rect.x + rect.width, target.width) - left,
              clamp((int64_t)rect.y + rect.height, target.height) - top);
}

static void set_blend(const rg_blend *blend)
{
    static const GLenum factors[] = {
        [RG_FACTOR_ZERO] = GL_ZERO,           [RG_FACTOR_ONE] = GL_ONE,
        [RG_FACTOR_SRC_COLOR] = GL_SRC_COLOR, [RG_FACTOR_ONE_MINUS_SRC_COLOR] = GL_ONE_MINUS_SRC_COLOR,
        [RG_FACTOR_SRC_ALPHA] = GL_SRC_ALPHA, [RG_FACTOR_ONE_MINUS_SRC_ALPHA] = GL_ONE_MINUS_SRC_ALPHA,
        [RG_FACTOR_DST_COLOR] = GL_DST_COLOR, [RG_FACTOR_ONE_MINUS_DST_COLOR] = GL_ONE_MINUS_DST_COLOR,
        [RG_FACTOR_DST_ALPHA] = GL_DST_ALPHA, [RG_FACTOR_ONE_MINUS_DST_ALPHA] = GL_ONE_MINUS_DST_ALPHA,
    };
    static const GLenum equations[] = {
        [RG_EQUATION_ADD] = GL_FUNC_ADD,
        [RG_EQUATION_SUBTRACT] = GL_FUNC_SUBTRACT,
        [RG_EQUATION_REVERSE_SUBTRACT] = GL_FUNC_REVERSE_SUBTRACT,
        [RG_EQUATION_MIN] = GL_MIN,
        [RG_EQUATION_MAX] = GL_MAX,
    };
    glBlendFuncSeparate(factors[blend->color.source], factors[blend->color.destination],
                        factors[blend->alpha.source], factors[blend->alpha.destination]);
    glBlendEquationSeparate(equations[blend->color.equation], equations[blend->alpha.equation]);
}

GLenum rg_gl_comparison(rg_compare compare)
{
    static const GLenum comparisons[] = {
        [RG_COMPARE_LESS] = GL_LESS,       [RG_COMPARE_LESS_EQUAL] = GL_LEQUAL,
        [RG_COMPARE_EQUAL] = GL_EQUAL,     [RG_COMPARE_NOT_EQUAL] = GL_NOTEQUAL,
        [RG_COMPARE_GREATER] = GL_GREATER, [RG_COMPARE_GREATER_EQUAL] = GL_GEQUAL,
        [RG_COMPARE_ALWAYS] = GL_ALWAYS,   [RG_COMPARE_NEVER] = GL_NEVER,
    };
    return comparisons[compare];
}

void rg_gl_set_state(const rg_draw_desc *draw, rg_size target)
{
    if (enable(GL_SCISSOR_TEST, draw->has_scissor))
        set_scissor(draw->scissor, target);
    if (enable(GL_CULL_FACE, draw->cull != RG_CULL_NONE))
        glCullFace(draw->cull == RG_CULL_BACK ? GL_BACK : GL_FRONT);
    if (enable(GL_DEPTH_TEST, draw->depth_test != RG_COMPARE_OFF))
        glDepthFunc(rg_gl_comparison(draw->depth_test));
    if (enable(GL_BLEND, draw->blend.mode != RG_BLEND_NONE))
        set_blend(&draw->blend);
    glDepthMask(!draw->keep_depth);
    uint32_t kept = draw->keep_color;
    glColorMask(!(kept & 0xff), !(kept & 0xff00), !(kept & 0xff0000), !(kept & 0xff000000));
}
