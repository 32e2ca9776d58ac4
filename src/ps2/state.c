#include "ps2/state.h"

#include "raster/bits.h"

/* A field that must be zero. Lists of them end with one that has no feature. */
typedef struct {
    rg_gs_field field;
    const char *feature;
} unimplemented;

static const unimplemented in_any_draw[] = {
    {RG_GS_PRIM_CTXT, "the second context"},
    {RG_GS_PRIM_FGE, "fog"},
    {RG_GS_PRIM_AA1, "antialiasing"},
    {RG_GS_PRIM_FIX, "fixing fragment values"},
    {RG_GS_FRAME_PSM, "a frame format other than PSMCT32"},
    {RG_GS_FRAME_FBMSK, "masking frame bits"},
    {RG_GS_TEST_DATE, "the destination alpha test"},
    {RG_GS_SCANMSK_MSK, "masking rows"},
    {RG_GS_DTHE_DTHE, "dithering"},
    {RG_GS_FBA_FBA, "alpha correction"},
    {0},
};
static const unimplemented with_depth[] = {{RG_GS_ZBUF_PSM, "a Z format other than 32 bits"}, {0}};
static const unimplemented with_blending[] = {{RG_GS_PABE_PABE, "blending by each pixel's alpha bit"}, {0}};
static const unimplemented with_texture[] = {{RG_GS_TEX1_MXL, "mipmapping"}, {0}};

bool rg_gs_refuse(rg_gs_field field, uint32_t value, const char *feature, rg_error *error)
{
    return rg_fail(error, RG_ERROR_INPUT, "%s %s: %s is not implemented",
                   rg_gs_register_name(rg_gs_fields[field].layout), rg_gs_describe_field(field, value).text,
                   feature);
}

static bool refuse(const rg_gs_state *state, rg_gs_field field, const char *feature, rg_error *error)
{
    return rg_gs_refuse(field, rg_gs_state_get(state, field), feature, error);
}

static bool all_off(const rg_gs_state *state, const unimplemented *list, rg_error *error)
{
    for (; list->feature; list++)
        if (rg_gs_state_get(state, list->field))
            return refuse(state, list->field, list->feature, error);
    return true;
}

/* For registers whose zero value draws nothing of use. */
static bool was_written(const rg_gs_state *state, rg_gs_register address, rg_error *error)
{
    return state->written[address] ||
           rg_fail(error, RG_ERROR_INPUT, "%s was never written", rg_gs_register_name(address));
}

static bool read_depth(const rg_gs_state *state, rg_gs_mode *mode, rg_error *error)
{
    static const rg_compare tests[] = {RG_COMPARE_NEVER, RG_COMPARE_ALWAYS, RG_COMPARE_GREATER_EQUAL,
                                       RG_COMPARE_GREATER};
    if (!rg_gs_state_get(state, RG_GS_TEST_ZTE))
        return refuse(state, RG_GS_TEST_ZTE, "turning the depth test off, other than by ZTST=ALWAYS,", error);
    rg_compare test = tests[rg_gs_state_get(state, RG_GS_TEST_ZTST)];
    uint32_t keep = rg_gs_state_get(state, RG_GS_ZBUF_ZMSK);
    if (test == RG_COMPARE_ALWAYS && keep)
        return true;
    mode->depth_test = test;
    mode->keep_depth = keep;
    return was_written(state, RG_GS_ZBUF, error) && all_off(state, with_depth, error);
}

static void read_alpha_test(const rg_gs_state *state, rg_gs_mode *mode)
{
    static const uint8_t tests[] = {RG_COMPARE_NEVER,      RG_COMPARE_OFF,      RG_COMPARE_LESS,
                                    RG_COMPARE_LESS_EQUAL, RG_COMPARE_EQUAL,    RG_COMPARE_GREATER_EQUAL,
                                    RG_COMPARE_GREATER,    RG_COMPARE_NOT_EQUAL};
    uint8_t test = tests[rg_gs_state_get(state, RG_GS_TEST_ATST)];
    if (!rg_gs_state_get(state, RG_GS_TEST_ATE) || test == RG_COMPARE_OFF)
        return;
    mode->rules.alpha_test = test;
    mode->rules.alpha_fail = (uint8_t)rg_gs_state_get(state, RG_GS_TEST_AFAIL);
    mode->alpha_reference = rg_gs_state_get(state, RG_GS_TEST_AREF);
}

static bool read_blend(const rg_gs_state *state, rg_gs_mode *mode, rg_error *error)
{
    rg_gs_pixel_rules *rules = &mode->rules;
    uint8_t *choices[] = {&rules->blend_a, &rules->blend_b, &rules->blend_c, &rules->blend_d};
    for (uint32_t i = 0; i < 4; i++) {
        *choices[i] = (uint8_t)rg_gs_state_get(state, RG_GS_ALPHA_A + i);
        if (*choices[i] > RG_GS_BLEND_ZERO)
            return refuse(state, RG_GS_ALPHA_A + i, "this reserved value", error);
    }
    rules->blended = true;
    rules->wraps_color = !rg_gs_state_get(state, RG_GS_COLCLAMP_CLAMP);
    if (rules->blend_c == RG_GS_BLEND_FIX)
        mode->fixed_alpha = rg_gs_state_get(state, RG_GS_ALPHA_FIX);
    return all_off(state, with_blending, error);
}

static bool read_wrap(const rg_gs_state *state, uint32_t axis, rg_gs_wrap *wrap, rg_error *error)
{
    rg_gs_field size_field = RG_GS_TEX0_TW + axis, min_field = RG_GS_CLAMP_MINU + 2 * axis;
    if (rg_gs_state_get(state, size_field) > RG_GS_MAX_TEXTURE_LOG2)
        return refuse(state, size_field, "a texture side above 1024", error);
    uint32_t last = (1u << rg_gs_state_get(state, size_field)) - 1;
    uint32_t min = rg_gs_state_get(state, min_field), max = rg_gs_state_get(state, min_field + 1);
    const rg_gs_wrap wraps[] = {
        [RG_GS_WRAP_REPEAT] = {true, last, 0},
        [RG_GS_WRAP_CLAMP] = {false, 0, last},
        [RG_GS_WRAP_REGION_CLAMP] = {false, min, max},
        [RG_GS_WRAP_REGION_REPEAT] = {true, min, max},
    };
    *wrap = wraps[rg_gs_state_get(state, RG_GS_CLAMP_WMS + axis)];
    return wrap->repeats || wrap->min <= wrap->max ||
           refuse(state, min_field, "a region whose minimum exceeds its maximum", error);
}

static bool read_texture(const rg_gs_state *state, rg_gs_mode *mode, rg_error *error)
{
    /* With one level, the mipmap filters are plain ones. */
    static const uint32_t minifies_bilinear[] = {0, 1, 0, 0, 1, 1, UINT32_MAX, UINT32_MAX};
    if (!was_written(state, RG_GS_TEX0, error) || !all_off(state, with_texture, error))
        return false;
    uint32_t bilinear = rg_gs_state_get(state, RG_GS_TEX1_MMAG);
    if (minifies_bilinear[rg_gs_state_get(state, RG_GS_TEX1_MMIN)] != bilinear)
        return refuse(state, RG_GS_TEX1_MMIN, "a filter that differs from MMAG", error);
    uint32_t format = rg_gs_state_get(state, RG_GS_TEX0_PSM);
    if (format != RG_GS_PSMCT32 && format != RG_GS_PSMT8)
        return refuse(state, RG_GS_TEX0_PSM, "a texture format other than PSMCT32 and PSMT8", error);

    mode->rules.textured = true;
    mode->rules.bilinear = bilinear;
    mode->rules.texture_alpha = rg_gs_state_get(state, RG_GS_TEX0_TCC);
    mode->rules.function = (uint8_t)rg_gs_state_get(state, RG_GS_TEX0_TFX);
    mode->texture.rows = 1 + bilinear;
    mode->texture.buffer = (rg_gs_buffer){rg_gs_state_get(state, RG_GS_TEX0_TBP0),
                                          rg_gs_state_get(state, RG_GS_TEX0_TBW), format};
    return read_wrap(state, 0, &mode->texture.wrap[0], error) &&
           read_wrap(state, 1, &mode->texture.wrap[1], error);
}

static rg_rect read_scissor(const rg_gs_state *state)
{
    int32_t x = (int32_t)rg_gs_state_get(state, RG_GS_SCISSOR_X0);
    int32_t y = (int32_t)rg_gs_state_get(state, RG_GS_SCISSOR_Y0);
    return (rg_rect){x, y, rg_max((int32_t)rg_gs_state_get(state, RG_GS_SCISSOR_X1) + 1 - x, 0),
                     rg_max((int32_t)rg_gs_state_get(state, RG_GS_SCISSOR_Y1) + 1 - y, 0)};
}

bool rg_gs_state_mode(const rg_gs_state *state, rg_gs_mode *mode, rg_error *error)
{
    uint32_t type = rg_gs_state_get(state, RG_GS_PRIM_TYPE);
    if (!was_written(state, RG_GS_PRIM, error))
        return false;
    if (type < RG_GS_TRIANGLES)
        return refuse(state, RG_GS_PRIM_TYPE, "drawing points and lines", error);
    if (!rg_gs_state_get(state, RG_GS_PRMODECONT_AC))
        return refuse(state, RG_GS_PRMODECONT_AC, "taking attributes from PRMODE", error);
    if (!all_off(state, in_any_draw, error) || !was_written(state, RG_GS_FRAME, error) ||
        !was_written(state, RG_GS_SCISSOR, error) || !was_written(state, RG_GS_TEST, error))
        return false;

    *mode = (rg_gs_mode){.topology = type == RG_GS_SPRITES ? RG_TOPOLOGY_RECTANGLES : RG_TOPOLOGY_TRIANGLES,
                         .scissor = read_scissor(state)};
    read_alpha_test(state, mode);
    return read_depth(state, mode, error) &&
           (!rg_gs_state_get(state, RG_GS_PRIM_ABE) || read_blend(state, mode, error)) &&
           (!rg_gs_state_get(state, RG_GS_PRIM_TME) || read_texture(state, mode, error));
}
