#include "ps2/mode.h"

#include "ps2/layout.h"
#include "ps2/palette.h"

enum { OPAQUE = 0x80, Z_FORMATS = RG_GS_PSMZ32, FILTERS = 6, FIRST_ROW_MASK = 2 };

bool rg_gs_is_frame_format(uint32_t psm)
{
    return rg_gs_pixel_bits(psm) >= 16;
}

/* For registers whose zero value draws nothing of use. */
static bool was_written(const rg_gs_state *state, rg_gs_register name, rg_error *error)
{
    uint32_t address = rg_gs_state_address(state, name);
    return state->written[address] ||
           rg_fail(error, RG_ERROR_INPUT, "%s was never written", rg_gs_register_name(address));
}

/* ---- Textures ---- */

static bool read_wrap(const rg_gs_state *state, uint32_t axis, rg_gs_wrap *wrap, rg_error *error)
{
    rg_gs_field size_field = RG_GS_TEX0_TW + axis, min_field = RG_GS_CLAMP_MINU + 2 * axis;
    if (rg_gs_state_get(state, size_field) > RG_GS_MAX_TEXTURE_LOG2)
        return rg_gs_state_refuse(state, size_field, "a texture side above 1024", error);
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
           rg_gs_state_refuse(state, min_field, "a region whose minimum exceeds its maximum", error);
}

static bool read_coloring(const rg_gs_state *state, rg_gs_coloring *coloring, rg_error *error)
{
    uint64_t tex0 = rg_gs_state_value(state, RG_GS_TEX0);
    coloring->bits = rg_gs_pixel_bits(rg_gs_get(tex0, RG_GS_TEX0_PSM));
    if (!coloring->bits)
        return rg_gs_state_refuse(state, RG_GS_TEX0_PSM, "this reserved format", error);
    if (rg_gs_is_indexed(rg_gs_get(tex0, RG_GS_TEX0_PSM)) && !rg_gs_palette_entries(tex0, coloring, error))
        return false;
    if (coloring->bits < 32) {
        coloring->alphas[0] = rg_gs_state_get(state, RG_GS_TEXA_TA0);
        coloring->alphas[1] = coloring->bits == 16 ? rg_gs_state_get(state, RG_GS_TEXA_TA1) : 0;
        coloring->black_is_clear = rg_gs_state_get(state, RG_GS_TEXA_AEM);
    }
    return true;
}

static bool read_filters(const rg_gs_state *state, rg_gs_sampler *sampler, rg_error *error)
{
    static const struct {
        bool bilinear;
        rg_gs_mipmapping mipmapping;
    } filters[FILTERS] = {{false, RG_GS_LEVEL_0},       {true, RG_GS_LEVEL_0},
                          {false, RG_GS_NEAREST_LEVEL}, {false, RG_GS_MIXED_LEVELS},
                          {true, RG_GS_NEAREST_LEVEL},  {true, RG_GS_MIXED_LEVELS}};
    sampler->magnifies_bilinear = sampler->minifies_bilinear = rg_gs_state_get(state, RG_GS_TEX1_MMAG);
    uint32_t last_level = rg_gs_state_get(state, RG_GS_TEX1_MXL),
             filter = rg_gs_state_get(state, RG_GS_TEX1_MMIN);
    if (!last_level)
        return true;
    if (filter >= FILTERS)
        return rg_gs_state_refuse(state, RG_GS_TEX1_MMIN, "this reserved value", error);
    sampler->minifies_bilinear = filters[filter].bilinear;
    sampler->mipmapping = filters[filter].mipmapping;
    sampler->last_level = sampler->mipmapping == RG_GS_LEVEL_0 ? 0 : rg_umin(last_level, RG_GS_LEVELS - 1);
    sampler->bias = (int32_t)(rg_gs_state_get(state, RG_GS_TEX1_K) ^ 0x800) - 0x800;
    if (!rg_gs_state_get(state, RG_GS_TEX1_LCM) && !rg_gs_state_get(state, RG_GS_PRIM_FST))
        sampler->q_weight = 1u << rg_gs_state_get(state, RG_GS_TEX1_L);
    return true;
}

static bool read_texture(const rg_gs_state *state, rg_gs_mode *mode, rg_error *error)
{
    rg_gs_sampler *sampler = &mode->sampler;
    if (!was_written(state, RG_GS_TEX0, error) || !read_coloring(state, &sampler->coloring, error) ||
        !read_filters(state, sampler, error))
        return false;
    mode->rules.textured = true;
    mode->rules.texture_alpha = rg_gs_state_get(state, RG_GS_TEX0_TCC);
    mode->rules.function = (uint8_t)rg_gs_state_get(state, RG_GS_TEX0_TFX);
    for (uint32_t level = 0; level <= sampler->last_level; level++) {
        rg_gs_field base = level ? RG_GS_MIPTBP1_TBP1 + 2 * (level - 1) : RG_GS_TEX0_TBP0;
        sampler->levels[level] =
            (rg_gs_buffer){rg_gs_state_get(state, base), rg_gs_state_get(state, base + 1),
                           rg_gs_state_get(state, RG_GS_TEX0_PSM)};
    }
    return read_wrap(state, 0, &sampler->wrap[0], error) && read_wrap(state, 1, &sampler->wrap[1], error);
}

/* ---- Tests, blending and writing ---- */

static void read_tests(const rg_gs_state *state, rg_gs_mode *mode)
{
    static const uint8_t tests[] = {RG_COMPARE_NEVER,      RG_COMPARE_OFF,      RG_COMPARE_LESS,
                                    RG_COMPARE_LESS_EQUAL, RG_COMPARE_EQUAL,    RG_COMPARE_GREATER_EQUAL,
                                    RG_COMPARE_GREATER,    RG_COMPARE_NOT_EQUAL};
    rg_gs_pixel_rules *rules = &mode->rules;
    uint32_t frame_bits = rg_gs_pixel_bits(mode->frame.format);
    if (rg_gs_state_get(state, RG_GS_SCANMSK_MSK) >= FIRST_ROW_MASK)
        rules->row_mask = (uint8_t)rg_gs_state_get(state, RG_GS_SCANMSK_MSK);
    if (rg_gs_state_get(state, RG_GS_TEST_DATE)) {
        rules->frame_test =
            rg_gs_state_get(state, RG_GS_TEST_DATM) ? RG_GS_ALPHA_BIT_SET : RG_GS_ALPHA_BIT_CLEAR;
        mode->drops_all = frame_bits == 24;
    }
    uint8_t test = tests[rg_gs_state_get(state, RG_GS_TEST_ATST)];
    if (!rg_gs_state_get(state, RG_GS_TEST_ATE) || test == RG_COMPARE_OFF)
        return;
    rules->alpha_test = test;
    rules->alpha_fail = (uint8_t)rg_gs_state_get(state, RG_GS_TEST_AFAIL);
    if (rules->alpha_fail == RG_GS_FAIL_RGB_ONLY && frame_bits != 32)
        rules->alpha_fail = RG_GS_FAIL_FB_ONLY;
    mode->alpha_reference = rg_gs_state_get(state, RG_GS_TEST_AREF);
}

static bool read_depth(const rg_gs_state *state, rg_gs_mode *mode, rg_error *error)
{
    static const rg_compare tests[] = {RG_COMPARE_NEVER, RG_COMPARE_ALWAYS, RG_COMPARE_GREATER_EQUAL,
                                       RG_COMPARE_GREATER};
    rg_compare test = tests[rg_gs_state_get(state, RG_GS_TEST_ZTST)];
    uint32_t keep = rg_gs_state_get(state, RG_GS_ZBUF_ZMSK);
    if (!rg_gs_state_get(state, RG_GS_TEST_ZTE) || (test == RG_COMPARE_ALWAYS && keep))
        return true;
    mode->depth_test = test;
    mode->keep_depth = keep;
    uint32_t family = rg_gs_format_of(mode->frame.format)->is_z ? 0 : Z_FORMATS;
    mode->depth = (rg_gs_buffer){rg_gs_state_get(state, RG_GS_ZBUF_ZBP) * RG_GS_PAGE_BLOCKS,
                                 mode->frame.width, family + rg_gs_state_get(state, RG_GS_ZBUF_PSM)};
    mode->rules.depth_bits = (uint8_t)rg_gs_pixel_bits(mode->depth.format);
    return mode->rules.depth_bits || rg_gs_state_refuse(state, RG_GS_ZBUF_PSM, "this reserved format", error);
}

static bool read_blend(const rg_gs_state *state, rg_gs_mode *mode, rg_error *error)
{
    rg_gs_pixel_rules *rules = &mode->rules;
    uint8_t *choices[] = {&rules->blend_a, &rules->blend_b, &rules->blend_c, &rules->blend_d};
    for (uint32_t i = 0; i < 4; i++) {
        *choices[i] = (uint8_t)rg_gs_state_get(state, RG_GS_ALPHA_A + i);
        if (*choices[i] > RG_GS_BLEND_ZERO)
            return rg_gs_state_refuse(state, RG_GS_ALPHA_A + i, "this reserved value", error);
    }
    rules->blended = true;
    rules->blends_by_alpha_bit = rg_gs_state_get(state, RG_GS_PABE_PABE);
    if (rules->blend_c == RG_GS_BLEND_FIX)
        mode->fixed_alpha = rg_gs_state_get(state, RG_GS_ALPHA_FIX);
    if (rules->blend_c == RG_GS_BLEND_FRAME && rg_gs_pixel_bits(mode->frame.format) == 24) {
        rules->blend_c = RG_GS_BLEND_FIX;
        mode->fixed_alpha = OPAQUE;
    }
    return true;
}

static void read_writing(const rg_gs_state *state, rg_gs_mode *mode)
{
    rg_gs_pixel_rules *rules = &mode->rules;
    rules->has_16_bits = rg_gs_pixel_bits(mode->frame.format) == 16;
    rules->dithered = rules->has_16_bits && rg_gs_state_get(state, RG_GS_DTHE_DTHE);
    if (rules->dithered)
        memcpy(mode->dither, &state->values[RG_GS_DIMX], sizeof mode->dither);
    rules->wraps_color = (rules->blended || rules->dithered) && !rg_gs_state_get(state, RG_GS_COLCLAMP_CLAMP);
    rules->sets_alpha_bit = rg_gs_state_get(state, RG_GS_FBA_FBA);
    mode->keep_color = rg_gs_state_get(state, RG_GS_FRAME_FBMSK) | ~rg_gs_word_mask(mode->frame.format);
}

static rg_rect read_scissor(const rg_gs_state *state)
{
    int32_t x = (int32_t)rg_gs_state_get(state, RG_GS_SCISSOR_X0);
    int32_t y = (int32_t)rg_gs_state_get(state, RG_GS_SCISSOR_Y0);
    return (rg_rect){x, y, rg_max((int32_t)rg_gs_state_get(state, RG_GS_SCISSOR_X1) + 1 - x, 0),
                     rg_max((int32_t)rg_gs_state_get(state, RG_GS_SCISSOR_Y1) + 1 - y, 0)};
}

bool rg_gs_mode_of(const rg_gs_state *state, rg_gs_mode *mode, rg_error *error)
{
    if (!was_written(state, RG_GS_PRIM, error) || !was_written(state, RG_GS_FRAME, error) ||
        !was_written(state, RG_GS_SCISSOR, error))
        return false;
    *mode = (rg_gs_mode){.frame = rg_gs_state_frame(state), .scissor = read_scissor(state)};
    if (!rg_gs_is_frame_format(mode->frame.format))
        return rg_gs_state_refuse(state, RG_GS_FRAME_PSM, "drawing in this format", error);
    uint32_t type = rg_gs_state_get(state, RG_GS_PRIM_TYPE);
    mode->rules.is_line = type == RG_GS_LINES || type == RG_GS_LINE_STRIP;
    mode->rules.fogged = rg_gs_state_get(state, RG_GS_PRIM_FGE);
    mode->fog_color = mode->rules.fogged ? (uint32_t)state->values[RG_GS_FOGCOL] & 0xffffff : 0;
    read_tests(state, mode);
    if (!read_depth(state, mode, error) ||
        (rg_gs_state_get(state, RG_GS_PRIM_ABE) && !read_blend(state, mode, error)) ||
        (rg_gs_state_get(state, RG_GS_PRIM_TME) && !read_texture(state, mode, error)))
        return false;
    read_writing(state, mode);
    return true;
}
