/* From libdragon's render states to the RDP's modes: what needs two cycles, and what goes in each. */
#include "n64/state.h"

enum { A, B, C, D };

static bool is_standard(const rg_n64_mode *mode, rg_rdpq_combiner combiner)
{
    return mode->combiner_passes == 1 &&
           memcmp(mode->combiner, &rg_n64_combiners[combiner], sizeof *mode->combiner) == 0;
}

/* In both the colour and alpha forms of an input. */
static void replace_input(rg_rdp_combiner *combiner, rg_rdp_input old, rg_rdp_input replacement)
{
    enum { TO_ALPHA = RG_RDP_COMBINED_ALPHA - RG_RDP_COMBINED };
    for (int i = 0; i < 8; i++) {
        uint8_t *input = i < 4 ? &combiner->color[i] : &combiner->alpha[i - 4];
        if (*input == old || *input == old + TO_ALPHA)
            *input = (uint8_t)(*input - old + replacement);
    }
}

static void set_combiner(const rg_n64_mode *mode, rg_rdp_state *state)
{
    static const rg_rdp_combiner passes_on = {{[D] = RG_RDP_COMBINED}, {[D] = RG_RDP_COMBINED}};
    static const rg_rdp_combiner mixes_levels = {
        {RG_RDP_TEXEL1, RG_RDP_TEXEL0, RG_RDP_LOD_FRACTION, RG_RDP_TEXEL0},
        {RG_RDP_TEXEL1, RG_RDP_TEXEL0, RG_RDP_LOD_FRACTION, RG_RDP_TEXEL0}};
    rg_rdp_combiner first = mode->combiner[0], last = passes_on;
    /* With fog, shade alpha holds the depth. */
    bool is_textured = is_standard(mode, RG_RDPQ_COMBINER_TEX_SHADE);
    if (mode->has_fog && (is_textured || is_standard(mode, RG_RDPQ_COMBINER_SHADE))) {
        memset(first.alpha, RG_RDP_ZERO, sizeof first.alpha);
        first.alpha[D] = is_textured ? RG_RDP_TEXEL0 : RG_RDP_ONE;
    }
    if (mode->combiner_passes == 2) {
        last = mode->combiner[1];
        replace_input(&last, RG_RDP_TEXEL1, RG_RDP_TEXEL0);
    } else if (mode->mipmap >= RG_RDPQ_MIPMAP_INTERPOLATE) {
        last = first;
        first = mixes_levels;
        replace_input(&last, RG_RDP_TEXEL0, RG_RDP_COMBINED);
    } else if (state->modes.cycle_type == RG_RDP_ONE_CYCLE) {
        last = first;
    }
    state->combiner[0] = first;
    state->combiner[1] = last;
}

static void set_blender(const rg_n64_mode *mode, rg_rdp_modes *modes)
{
    static const rg_rdp_blender passes_on = {.a = RG_RDP_A_ZERO, .b = RG_RDP_B_ONE};
    static const rg_rdp_blender smooths = {RG_RDP_BLEND_PIXEL, RG_RDP_A_PIXEL, RG_RDP_BLEND_MEMORY,
                                           RG_RDP_B_COVERAGE};
    bool has_two = modes->cycle_type == RG_RDP_TWO_CYCLES;
    rg_rdp_blender last = mode->blender_passes ? mode->blender[mode->blender_passes - 1]
                          : modes->aa          ? smooths
                                               : passes_on;
    modes->blender[has_two] = last;
    if (mode->has_fog || has_two)
        modes->blender[0] = mode->has_fog               ? mode->fog
                            : mode->blender_passes == 2 ? mode->blender[0]
                                                        : passes_on;
    modes->force_blend = mode->blender_passes || (mode->has_fog && !has_two);
    modes->image_read =
        (mode->blender_passes || mode->antialias != RG_RDPQ_AA_REDUCED) &&
        (last.p == RG_RDP_BLEND_MEMORY || last.m == RG_RDP_BLEND_MEMORY || last.b == RG_RDP_B_COVERAGE);
    modes->coverage = !modes->aa             ? RG_RDP_COVERAGE_FULL
                      : mode->blender_passes ? RG_RDP_COVERAGE_WRAP
                                             : RG_RDP_COVERAGE_CLAMP;
    modes->color_on_cvg = modes->aa && mode->blender_passes;
    /* Alpha then carries the coverage, so only that can cut a texture out. */
    modes->alpha_from_cvg = modes->aa && !mode->blender_passes;
    modes->cvg_times_alpha = modes->alpha_from_cvg && mode->alpha_test;
    modes->alpha_test = mode->alpha_test && !modes->alpha_from_cvg;
}

static bool needs_two_cycles(const rg_n64_mode *mode)
{
    return mode->combiner_passes == 2 || mode->blender_passes == 2 || mode->mipmap != RG_RDPQ_MIPMAP_NONE ||
           (mode->has_fog && (mode->blender_passes || mode->antialias != RG_RDPQ_AA_NONE));
}

static bool set_standard(const rg_n64_mode *mode, rg_rdp_state *state, rg_error *error)
{
    if (mode->has_fog && mode->blender_passes == 2)
        return rg_fail(error, RG_ERROR_INPUT, "fog needs a pass of the blender, and its formula has both");
    if (mode->mipmap >= RG_RDPQ_MIPMAP_INTERPOLATE && mode->combiner_passes == 2)
        return rg_fail(error, RG_ERROR_INPUT,
                       "interpolated mipmaps need a pass of the combiner, and its formula has both");
    rg_rdp_modes *modes = &state->modes;
    modes->cycle_type = needs_two_cycles(mode) ? RG_RDP_TWO_CYCLES : RG_RDP_ONE_CYCLE;
    modes->filter = mode->filter != RG_RDPQ_FILTER_POINT;
    modes->mid_texel = mode->filter == RG_RDPQ_FILTER_MEDIAN;
    modes->lod = mode->mipmap != RG_RDPQ_MIPMAP_NONE;
    modes->sharpen = mode->mipmap == RG_RDPQ_MIPMAP_INTERPOLATE_SHARPEN;
    modes->detail = mode->mipmap == RG_RDPQ_MIPMAP_INTERPOLATE_DETAIL;
    modes->color_dither = (int32_t)(mode->dither / 4 % 4);
    modes->alpha_dither = (int32_t)(mode->dither % 4);
    modes->aa = mode->antialias != RG_RDPQ_AA_NONE;
    modes->z_test = mode->z_test;
    modes->z_write = mode->z_write;
    modes->z_prim = mode->z_override;
    modes->z_mode =
        mode->zmode == RG_RDPQ_ZMODE_DECAL ? RG_RDP_Z_DECAL : mode->zmode == RG_RDPQ_ZMODE_INTERPENETRATING;
    set_combiner(mode, state);
    set_blender(mode, modes);
    return true;
}

bool rg_n64_set_modes(rg_rdpq *rdpq, rg_error *error)
{
    const rg_n64_mode *mode = &rdpq->mode;
    rg_rdp_state *state = &rdpq->rdp->state;
    state->modes = (rg_rdp_modes){
        .tlut = mode->tlut != RG_RDPQ_TLUT_NONE,
        .tlut_ia = mode->tlut == RG_RDPQ_TLUT_IA16,
        .lerp = {1, 1},
        .color_dither = RG_RDP_DITHER_NONE,
        .alpha_dither = RG_RDP_DITHER_NONE,
        .coverage = RG_RDP_COVERAGE_FULL,
        .random_threshold = mode->random_threshold,
        .alpha_test = mode->alpha_test,
    };
    state->unclamped = mode->kind == RG_N64_COPY_MODE;
    state->combiner[1] = rg_n64_combiners[RG_RDPQ_COMBINER_TEX];
    if (mode->kind == RG_N64_FILL_MODE)
        state->modes.cycle_type = RG_RDP_FILL;
    /* A real copy would hang on 32 bits, so there it is a plain draw. */
    if (mode->kind == RG_N64_COPY_MODE && !state->has_target && state->color_image.size != RG_RDP_32_BITS)
        state->modes.cycle_type = RG_RDP_COPY;
    return mode->kind != RG_N64_STANDARD_MODE || set_standard(mode, state, error);
}
