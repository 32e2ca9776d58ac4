/* libdragon's mode API: what each call keeps, and the formulas that its macros would not compile. */
#include "n64/state.h"

enum { A, B, C, D };

const rg_rdp_combiner rg_n64_combiners[] = {
    [RG_RDPQ_COMBINER_TEX] = {{[D] = RG_RDP_TEXEL0}, {[D] = RG_RDP_TEXEL0}},
    [RG_RDPQ_COMBINER_FLAT] = {{[D] = RG_RDP_PRIM}, {[D] = RG_RDP_PRIM}},
    [RG_RDPQ_COMBINER_SHADE] = {{[D] = RG_RDP_SHADE}, {[D] = RG_RDP_SHADE}},
    [RG_RDPQ_COMBINER_TEX_FLAT] = {{RG_RDP_TEXEL0, [C] = RG_RDP_PRIM}, {RG_RDP_TEXEL0, [C] = RG_RDP_PRIM}},
    [RG_RDPQ_COMBINER_TEX_SHADE] = {{RG_RDP_TEXEL0, [C] = RG_RDP_SHADE}, {RG_RDP_TEXEL0, [C] = RG_RDP_SHADE}},
};

const rg_rdp_blender rg_rdpq_fog_standard = {RG_RDP_BLEND_PIXEL, RG_RDP_A_SHADE, RG_RDP_BLEND_FOG,
                                             RG_RDP_B_REST};

void rg_rdpq_set_mode_standard(rg_rdpq *rdpq)
{
    rdpq->mode = (rg_n64_mode){.dither = RG_RDPQ_DITHER_NONE_NONE};
    rg_rdpq_mode_combiner(rdpq, RG_RDPQ_COMBINER_TEX);
}

void rg_rdpq_set_mode_fill(rg_rdpq *rdpq, uint32_t color)
{
    rg_rdpq_set_mode_standard(rdpq);
    rdpq->mode.kind = RG_N64_FILL_MODE;
    rdpq->fill_color = color;
}

void rg_rdpq_set_mode_copy(rg_rdpq *rdpq, bool transparency)
{
    rg_rdpq_set_mode_standard(rdpq);
    rdpq->mode.kind = RG_N64_COPY_MODE;
    rg_rdpq_mode_alphacompare(rdpq, transparency);
}

bool rg_rdpq_mode_push(rg_rdpq *rdpq, rg_error *error)
{
    if (rdpq->push_depth == RG_RDPQ_STACK_DEPTH)
        return rg_fail(error, RG_ERROR_INPUT, "%d modes are pushed already, and the stack holds no more",
                       RG_RDPQ_STACK_DEPTH);
    rdpq->pushed[rdpq->push_depth++] = rdpq->mode;
    return true;
}

bool rg_rdpq_mode_pop(rg_rdpq *rdpq, rg_error *error)
{
    if (!rdpq->push_depth)
        return rg_fail(error, RG_ERROR_INPUT, "no mode is pushed; call mode_push first");
    rdpq->mode = rdpq->pushed[--rdpq->push_depth];
    return true;
}

/* ---- Switches ---- */

void rg_rdpq_mode_tlut(rg_rdpq *rdpq, rg_rdpq_tlut tlut)
{
    rdpq->mode.tlut = tlut;
}

void rg_rdpq_mode_filter(rg_rdpq *rdpq, rg_rdpq_filter filter)
{
    rdpq->mode.filter = filter;
}

void rg_rdpq_mode_persp(rg_rdpq *rdpq, bool on)
{
    rdpq->mode.persp = on;
}

void rg_rdpq_mode_antialias(rg_rdpq *rdpq, rg_rdpq_antialias antialias)
{
    rdpq->mode.antialias = antialias;
}

void rg_rdpq_mode_dithering(rg_rdpq *rdpq, rg_rdpq_dither dither)
{
    rdpq->mode.dither = dither;
}

void rg_rdpq_mode_alphacompare(rg_rdpq *rdpq, uint8_t threshold)
{
    rdpq->mode.alpha_test = threshold != 0;
    rdpq->mode.random_threshold = false;
    if (threshold)
        rg_rdpq_set_blend_color(rdpq, (uint32_t)threshold << 24);
}

void rg_rdpq_mode_alphacompare_noise(rg_rdpq *rdpq)
{
    rdpq->mode.alpha_test = rdpq->mode.random_threshold = true;
}

void rg_rdpq_mode_zbuf(rg_rdpq *rdpq, bool compare, bool update)
{
    rdpq->mode.z_test = compare;
    rdpq->mode.z_write = update;
}

void rg_rdpq_mode_zmode(rg_rdpq *rdpq, rg_rdpq_zmode zmode)
{
    rdpq->mode.zmode = zmode;
}

bool rg_rdpq_mode_zoverride(rg_rdpq *rdpq, bool on, float z, uint16_t delta_z, rg_error *error)
{
    if (on && !(z >= 0 && z <= 1))
        return rg_fail(error, RG_ERROR_INPUT, "z must be from 0 to 1, not %g", z);
    rdpq->mode.z_override = on;
    if (on) {
        rdpq->rdp->state.prim_z = (int32_t)(z * 32767);
        rdpq->rdp->state.prim_dz = delta_z;
    }
    return true;
}

bool rg_rdpq_mode_mipmap(rg_rdpq *rdpq, rg_rdpq_mipmap mipmap, int32_t levels, rg_error *error)
{
    if (levels < 0 || levels > RG_RDPQ_TILES)
        return rg_fail(error, RG_ERROR_INPUT, "the number of levels must be from 0 to 8, not %d", levels);
    rdpq->mode.mipmap = mipmap;
    rdpq->mode.last_level = mipmap != RG_RDPQ_MIPMAP_NONE && levels ? levels - 1 : 0;
    return true;
}

/* ---- Colours ---- */

void rg_rdpq_set_prim_color(rg_rdpq *rdpq, uint32_t color)
{
    rdpq->rdp->state.prim = color;
}

void rg_rdpq_set_env_color(rg_rdpq *rdpq, uint32_t color)
{
    rdpq->rdp->state.env = color;
}

void rg_rdpq_set_fog_color(rg_rdpq *rdpq, uint32_t color)
{
    rdpq->rdp->state.fog = color;
}

void rg_rdpq_set_blend_color(rg_rdpq *rdpq, uint32_t color)
{
    rdpq->rdp->state.blend = color;
}

void rg_rdpq_set_fill_color(rg_rdpq *rdpq, uint32_t color)
{
    rdpq->fill_color = color;
}

void rg_rdpq_set_prim_lod_frac(rg_rdpq *rdpq, uint8_t fraction)
{
    rdpq->rdp->state.prim_lod_fraction = fraction;
}

/* ---- Combiners ---- */

void rg_rdpq_mode_combiner(rg_rdpq *rdpq, rg_rdpq_combiner combiner)
{
    rdpq->mode.combiner[0] =
        rg_n64_combiners[(uint32_t)combiner <= RG_RDPQ_COMBINER_TEX_SHADE ? combiner : 0];
    rdpq->mode.combiner_passes = 1;
}

static bool check_input(bool is_alpha, uint32_t place, uint32_t input, rg_error *error)
{
    return rg_rdp_can_select(is_alpha, place, input) ||
           rg_fail(error, RG_ERROR_INPUT, "%s cannot be %c in the formula for %s",
                   input < RG_RDP_INPUTS ? rg_rdp_input_names[input] : "an unknown input", 'A' + (int)place,
                   is_alpha ? "alpha" : "the colour");
}

bool rg_rdpq_mode_combiner_formula(rg_rdpq *rdpq, const rg_rdp_combiner *passes, uint32_t count,
                                   rg_error *error)
{
    if (count < 1 || count > RG_RDP_CYCLES)
        return rg_fail(error, RG_ERROR_INPUT, "a combiner has one pass or two, not %u", count);
    for (uint32_t i = 0; i < 4 * count; i++)
        if (!check_input(false, i % 4, passes[i / 4].color[i % 4], error) ||
            !check_input(true, i % 4, passes[i / 4].alpha[i % 4], error))
            return false;
    if (rg_rdp_combines(passes, RG_RDP_COMBINED))
        return rg_fail(error, RG_ERROR_INPUT, "COMBINED is only there in a second pass");
    if (rg_rdp_combines(&passes[count - 1], count == 1 ? RG_RDP_TEXEL1 : RG_RDP_TEXEL0))
        return rg_fail(error, RG_ERROR_INPUT, "%s",
                       count == 1 ? "TEX1 needs a formula of two passes"
                                  : "TEX0 is not there in the second pass");
    memcpy(rdpq->mode.combiner, passes, count * sizeof *passes);
    rdpq->mode.combiner_passes = count;
    return true;
}

/* ---- Blenders ---- */

void rg_rdpq_mode_blender(rg_rdpq *rdpq, rg_rdpq_blender blender)
{
    rdpq->mode.blender[0] = (rg_rdp_blender){
        RG_RDP_BLEND_PIXEL, blender == RG_RDPQ_BLENDER_MULTIPLY_CONST ? RG_RDP_A_FOG : RG_RDP_A_PIXEL,
        RG_RDP_BLEND_MEMORY, blender == RG_RDPQ_BLENDER_ADDITIVE ? RG_RDP_B_ONE : RG_RDP_B_REST};
    rdpq->mode.blender_passes = blender != RG_RDPQ_BLENDER_OFF;
}

static bool check_blender(const rg_rdp_blender *pass, const char *comes_first, rg_error *error)
{
    if ((uint32_t)(pass->p | pass->a | pass->m | pass->b) > 3)
        return rg_fail(error, RG_ERROR_INPUT, "a blender's inputs are numbered from 0 to 3");
    bool reads_memory =
        pass->p == RG_RDP_BLEND_MEMORY || pass->m == RG_RDP_BLEND_MEMORY || pass->b == RG_RDP_B_COVERAGE;
    return !comes_first || !reads_memory ||
           rg_fail(error, RG_ERROR_INPUT, "%s cannot read memory", comes_first);
}

bool rg_rdpq_mode_blender_formula(rg_rdpq *rdpq, const rg_rdp_blender *passes, uint32_t count,
                                  rg_error *error)
{
    if (count < 1 || count > RG_RDP_CYCLES)
        return rg_fail(error, RG_ERROR_INPUT, "a blender has one pass or two, not %u", count);
    if (!check_blender(&passes[count - 1], NULL, error) ||
        (count == 2 && !check_blender(passes, "the first of two passes", error)))
        return false;
    if (count == 2 && passes->b != RG_RDP_B_REST)
        return rg_fail(error, RG_ERROR_INPUT, "in the first of two passes, B must be INV_MUX_ALPHA");
    memcpy(rdpq->mode.blender, passes, count * sizeof *passes);
    rdpq->mode.blender_passes = count;
    return true;
}

bool rg_rdpq_mode_fog(rg_rdpq *rdpq, const rg_rdp_blender *formula, rg_error *error)
{
    if (formula && !check_blender(formula, "fog", error))
        return false;
    rdpq->mode.has_fog = formula != NULL;
    rdpq->mode.fog = formula ? *formula : rg_rdpq_fog_standard;
    return true;
}
