/* Fixed-function state in GL's terms. GL ignores a call that changes nothing. */
#include "peer.h"

#include "raster/bits.h"

static bool enable(GLenum capability, bool wanted)
{
    (wanted ? glEnable : glDisable)(capability);
    return wanted;
}

static void narrow(int32_t *start, int32_t *length, int32_t other_start, int32_t other_length)
{
    int64_t end = (int64_t)*start + *length, other_end = (int64_t)other_start + other_length;
    *start = rg_max(*start, other_start);
    end = end < other_end ? end : other_end;
    *length = end > *start ? (int32_t)(end - *start) : 0;
}

static rg_rect overlap(rg_rect rect, rg_rect other)
{
    narrow(&rect.x, &rect.width, other.x, other.width);
    narrow(&rect.y, &rect.height, other.y, other.height);
    return rect;
}

static rg_rect whole(rg_size target)
{
    return (rg_rect){0, 0, (int32_t)target.width, (int32_t)target.height};
}

rg_rect rg_gl_viewport(const rg_draw_desc *draw, rg_size target)
{
    return draw->has_viewport ? draw->viewport : whole(target);
}

/* GL lets points and lines reach past the viewport. */
static void set_bounds(const rg_draw_desc *draw, rg_topology topology, rg_size target)
{
    rg_rect viewport = rg_gl_viewport(draw, target), scissor = whole(target);
    glViewport(viewport.x, viewport.y, viewport.width, viewport.height);
    bool cuts_at_viewport = draw->has_viewport && topology >= RG_TOPOLOGY_POINTS;
    if (cuts_at_viewport)
        scissor = overlap(scissor, viewport);
    if (draw->has_scissor)
        scissor = overlap(scissor, draw->scissor);
    if (enable(GL_SCISSOR_TEST, draw->has_scissor || cuts_at_viewport))
        glScissor(scissor.x, scissor.y, scissor.width, scissor.height);
}

static void set_geometry(const rg_draw_desc *draw, const rg_gl_program *program)
{
    if (enable(GL_CULL_FACE, draw->cull != RG_CULL_NONE))
        glCullFace(draw->cull == RG_CULL_BACK ? GL_BACK : GL_FRONT);
    if (enable(GL_POLYGON_OFFSET_FILL, draw->depth_bias.slope != 0))
        glPolygonOffset(draw->depth_bias.slope, 0);
    if (!enable(GL_PROGRAM_POINT_SIZE, program->sets_point_size))
        glPointSize(draw->point_size > 1 ? draw->point_size : 1);
    for (uint32_t i = 0; i < RG_MAX_CLIP_DISTANCES; i++)
        enable(GL_CLIP_DISTANCE0 + i, i < program->clip_distances);
}

static void set_blend(const rg_blend *blend)
{
    static const GLenum factors[] = {
        [RG_FACTOR_ZERO] = GL_ZERO,
        [RG_FACTOR_ONE] = GL_ONE,
        [RG_FACTOR_SRC_COLOR] = GL_SRC_COLOR,
        [RG_FACTOR_ONE_MINUS_SRC_COLOR] = GL_ONE_MINUS_SRC_COLOR,
        [RG_FACTOR_SRC_ALPHA] = GL_SRC_ALPHA,
        [RG_FACTOR_ONE_MINUS_SRC_ALPHA] = GL_ONE_MINUS_SRC_ALPHA,
        [RG_FACTOR_DST_COLOR] = GL_DST_COLOR,
        [RG_FACTOR_ONE_MINUS_DST_COLOR] = GL_ONE_MINUS_DST_COLOR,
        [RG_FACTOR_DST_ALPHA] = GL_DST_ALPHA,
        [RG_FACTOR_ONE_MINUS_DST_ALPHA] = GL_ONE_MINUS_DST_ALPHA,
        [RG_FACTOR_CONSTANT_COLOR] = GL_CONSTANT_COLOR,
        [RG_FACTOR_ONE_MINUS_CONSTANT_COLOR] = GL_ONE_MINUS_CONSTANT_COLOR,
        [RG_FACTOR_CONSTANT_ALPHA] = GL_CONSTANT_ALPHA,
        [RG_FACTOR_ONE_MINUS_CONSTANT_ALPHA] = GL_ONE_MINUS_CONSTANT_ALPHA,
        [RG_FACTOR_SRC_ALPHA_SATURATE] = GL_SRC_ALPHA_SATURATE,
    };
    static const GLenum equations[] = {
        [RG_EQUATION_ADD] = GL_FUNC_ADD,
        [RG_EQUATION_SUBTRACT] = GL_FUNC_SUBTRACT,
        [RG_EQUATION_REVERSE_SUBTRACT] = GL_FUNC_REVERSE_SUBTRACT,
        [RG_EQUATION_MIN] = GL_MIN,
        [RG_EQUATION_MAX] = GL_MAX,
    };
    glBlendColor(blend->constant[0], blend->constant[1], blend->constant[2], blend->constant[3]);
    glBlendFuncSeparate(factors[blend->color.source], factors[blend->color.destination],
                        factors[blend->alpha.source], factors[blend->alpha.destination]);
    glBlendEquationSeparate(equations[blend->color.equation], equations[blend->alpha.equation]);
}

GLenum rg_gl_comparison(rg_compare compare)
{
    static const GLenum comparisons[] = {
        [RG_COMPARE_OFF] = GL_ALWAYS,           [RG_COMPARE_LESS] = GL_LESS,
        [RG_COMPARE_LESS_EQUAL] = GL_LEQUAL,    [RG_COMPARE_EQUAL] = GL_EQUAL,
        [RG_COMPARE_NOT_EQUAL] = GL_NOTEQUAL,   [RG_COMPARE_GREATER] = GL_GREATER,
        [RG_COMPARE_GREATER_EQUAL] = GL_GEQUAL, [RG_COMPARE_ALWAYS] = GL_ALWAYS,
        [RG_COMPARE_NEVER] = GL_NEVER,
    };
    return comparisons[compare];
}

static bool tests_or_acts(const rg_stencil *stencil)
{
    return stencil->compare != RG_COMPARE_OFF || stencil->depth_fail != RG_STENCIL_KEEP ||
           stencil->pass != RG_STENCIL_KEEP;
}

bool rg_gl_uses_stencil(const rg_draw_desc *draw)
{
    return tests_or_acts(&draw->stencil) || tests_or_acts(&draw->back_stencil);
}

static void set_stencil(GLenum face, const rg_stencil *stencil)
{
    static const GLenum actions[] = {
        [RG_STENCIL_KEEP] = GL_KEEP,
        [RG_STENCIL_ZERO] = GL_ZERO,
        [RG_STENCIL_REPLACE] = GL_REPLACE,
        [RG_STENCIL_INCREMENT] = GL_INCR,
        [RG_STENCIL_DECREMENT] = GL_DECR,
        [RG_STENCIL_INCREMENT_WRAP] = GL_INCR_WRAP,
        [RG_STENCIL_DECREMENT_WRAP] = GL_DECR_WRAP,
        [RG_STENCIL_INVERT] = GL_INVERT,
    };
    glStencilFuncSeparate(face, rg_gl_comparison(stencil->compare), stencil->reference,
                          stencil->ignore_bits ^ 0xffu);
    glStencilOpSeparate(face, actions[stencil->fail], actions[stencil->depth_fail], actions[stencil->pass]);
    glStencilMaskSeparate(face, stencil->keep_bits ^ 0xffu);
}

/* In GL a colour that has no output becomes undefined. */
static void set_color_masks(uint32_t kept, uint32_t written_colors)
{
    for (GLuint i = 0; i < RG_MAX_COLORS; i++) {
        uint32_t bits = written_colors >> i & 1 ? ~kept : 0;
        glColorMaski(i, bits & 1, bits >> 8 & 1, bits >> 16 & 1, bits >> 24 & 1);
    }
}

void rg_gl_set_state(const rg_draw_desc *draw, rg_topology topology, const rg_gl_program *program,
                     rg_size target)
{
    set_bounds(draw, topology, target);
    set_geometry(draw, program);
    if (enable(GL_DEPTH_TEST, draw->depth_test != RG_COMPARE_OFF))
        glDepthFunc(rg_gl_comparison(draw->depth_test));
    if (enable(GL_BLEND, draw->blend.mode != RG_BLEND_NONE))
        set_blend(&draw->blend);
    glDepthMask(!draw->keep_depth);
    if (enable(GL_STENCIL_TEST, rg_gl_uses_stencil(draw))) {
        set_stencil(GL_FRONT, &draw->stencil);
        set_stencil(GL_BACK, &draw->back_stencil);
    }
    set_color_masks(draw->keep_color, program->written_colors);
}
