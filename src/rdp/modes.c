/* What the modes make a primitive need, and what is wrong with them. */
#include "rdp/engine.h"

enum { A, B, C, D };

bool rg_rdp_combines(const rg_rdp_combiner *combiner, rg_rdp_input input)
{
    uint32_t alpha = input <= RG_RDP_ENV ? input - RG_RDP_COMBINED + RG_RDP_COMBINED_ALPHA : input;
    for (int place = A; place <= D; place++)
        if (combiner->color[place] == input || combiner->color[place] == alpha ||
            combiner->alpha[place] == input)
            return true;
    return false;
}

static void drop_zero_product(uint8_t inputs[4], bool keeps_first)
{
    if (inputs[C] != RG_RDP_ZERO && inputs[A] != inputs[B])
        return;
    inputs[A] = keeps_first ? inputs[A] : RG_RDP_ZERO;
    inputs[B] = inputs[C] = RG_RDP_ZERO;
}

static bool uses_alpha(const rg_rdp_modes *modes, bool keeps_alpha)
{
    bool has_two = modes->cycle_type == RG_RDP_TWO_CYCLES, mixes = modes->force_blend || modes->aa;
    bool is_weight = (mixes && modes->blender[has_two].a == RG_RDP_A_PIXEL) ||
                     (has_two && modes->blender[0].a == RG_RDP_A_PIXEL);
    return keeps_alpha || modes->cvg_times_alpha ||
           (!modes->alpha_from_cvg && !modes->key && (is_weight || (modes->alpha_test && !has_two)));
}

static void simplify_combiner(rg_rdp_key *key, bool keeps_alpha)
{
    rg_rdp_combiner *first = &key->combiner[0], *last = &key->combiner[1];
    bool has_two = key->modes.cycle_type == RG_RDP_TWO_CYCLES;
    for (int cycle = 0; cycle < RG_RDP_CYCLES; cycle++) {
        drop_zero_product(key->combiner[cycle].color, cycle && key->modes.key);
        drop_zero_product(key->combiner[cycle].alpha, false);
    }
    if (!uses_alpha(&key->modes, keeps_alpha))
        memset(last->alpha, RG_RDP_ZERO, sizeof last->alpha);
    if (!has_two || !memchr(last->color, RG_RDP_COMBINED, sizeof last->color))
        memset(first->color, RG_RDP_ZERO, sizeof first->color);
    if (!has_two || !(key->modes.alpha_test || memchr(last->alpha, RG_RDP_COMBINED, sizeof last->alpha) ||
                      last->color[C] == RG_RDP_COMBINED_ALPHA))
        memset(first->alpha, RG_RDP_ZERO, sizeof first->alpha);
}

/* A coverage that stays 8 always wraps. Then only force_blend mixes, and what is stored is mostly 7. */
static void simplify_coverage(rg_rdp_modes *modes)
{
    if (modes->cvg_times_alpha || (modes->z_test && modes->z_mode == RG_RDP_Z_INTERPENETRATING))
        return;
    modes->aa = modes->color_on_cvg = 0;
    bool keeps_stored = modes->image_read &&
                        (modes->coverage == RG_RDP_COVERAGE_WRAP || modes->coverage == RG_RDP_COVERAGE_SAVE);
    modes->coverage = keeps_stored ? RG_RDP_COVERAGE_SAVE : RG_RDP_COVERAGE_FULL;
}

static void simplify_blender(rg_rdp_modes *modes)
{
    static const rg_rdp_blender passes_on = {.a = RG_RDP_A_ZERO, .b = RG_RDP_B_ONE};
    bool has_two = modes->cycle_type == RG_RDP_TWO_CYCLES;
    rg_rdp_blender *last = &modes->blender[has_two];
    if (!modes->force_blend && !modes->aa)
        *last =
            (rg_rdp_blender){last->p, RG_RDP_A_ZERO, modes->color_on_cvg ? last->m : last->p, RG_RDP_B_ONE};
    if (!has_two || (last->p != RG_RDP_BLEND_PIXEL && last->m != RG_RDP_BLEND_PIXEL))
        modes->blender[!has_two] = passes_on;
    if (!modes->z_test)
        modes->z_mode = 0;
    if (!modes->alpha_test)
        modes->random_threshold = 0;
}

static void find_samples(rg_rdp_key *key, int32_t levels)
{
    rg_rdp_modes *modes = &key->modes;
    const rg_rdp_combiner *first = &key->combiner[0], *last = &key->combiner[1];
    bool has_two = modes->cycle_type == RG_RDP_TWO_CYCLES;
    bool second = has_two && (rg_rdp_combines(first, RG_RDP_TEXEL1) || rg_rdp_combines(last, RG_RDP_TEXEL0));
    bool own =
        rg_rdp_combines(&key->combiner[!has_two], RG_RDP_TEXEL0) || rg_rdp_combines(last, RG_RDP_TEXEL1);
    key->samples = (uint8_t)((own || (second && modes->convert_one)) | (second ? 2 : 0));
    bool has_levels = levels || modes->detail || modes->sharpen;
    key->picks_tiles = has_levels && modes->lod && key->samples;
    key->measures_lod = key->picks_tiles || (has_levels && (rg_rdp_combines(first, RG_RDP_LOD_FRACTION) ||
                                                            rg_rdp_combines(last, RG_RDP_LOD_FRACTION)));
    if (!second)
        modes->lerp[1] = modes->convert_one = 0;
    if (!key->samples)
        modes->lerp[0] = modes->filter = 0;
    if (!modes->filter && !modes->tlut)
        modes->mid_texel = 0;
    if (!key->measures_lod)
        modes->detail = modes->sharpen = 0;
    if (!key->samples && !key->measures_lod)
        modes->persp = 0;
    modes->tlut = modes->tlut_ia = modes->lod = 0;
}

static uint32_t attributes_used(const rg_rdp_key *key)
{
    const rg_rdp_modes *modes = &key->modes;
    bool shades = rg_rdp_combines(&key->combiner[0], RG_RDP_SHADE) ||
                  rg_rdp_combines(&key->combiner[1], RG_RDP_SHADE) || modes->blender[0].a == RG_RDP_A_SHADE ||
                  modes->blender[1].a == RG_RDP_A_SHADE;
    return (shades ? RG_RDP_SHADED : 0u) | (key->samples || key->measures_lod ? RG_RDP_TEXTURED : 0u) |
           ((modes->z_test || modes->z_write) && !modes->z_prim ? RG_RDP_HAS_DEPTH : 0u);
}

rg_rdp_key rg_rdp_key_of_modes(const rg_rdp_state *state, const rg_rdp_primitive *primitive, bool is_whole)
{
    const rg_rdp_modes *modes = &state->modes;
    rg_rdp_key key = {.modes.cycle_type = modes->cycle_type,
                      .is_rectangle = primitive->is_rectangle,
                      .is_whole = is_whole,
                      .field = (uint8_t)state->scissor.field};
    if (modes->cycle_type == RG_RDP_COPY) {
        key.modes.persp = modes->persp;
        key.modes.alpha_test = modes->alpha_test;
        key.samples = 1;
    } else if (modes->cycle_type != RG_RDP_FILL) {
        key.modes = *modes;
        memcpy(key.combiner, state->combiner, sizeof key.combiner);
        if (is_whole && !state->has_target)
            simplify_coverage(&key.modes);
        simplify_blender(&key.modes);
        simplify_combiner(&key, state->has_target);
        find_samples(&key, primitive->levels);
    }
    key.given = key.across = key.down = (uint8_t)(primitive->given & attributes_used(&key));
    for (uint32_t i = 0; primitive->is_rectangle && i < RG_RDP_ATTRIBUTES; i++) {
        key.across &= (uint8_t) ~(!primitive->attributes[i].dx << i);
        key.down &= (uint8_t) ~(!primitive->attributes[i].de << i);
    }
    return key;
}

static const char *reason_to_hang(const rg_rdp_state *state)
{
    const rg_rdp_modes *modes = &state->modes;
    int32_t size = state->has_target ? RG_RDP_16_BITS : state->color_image.size;
    if (modes->cycle_type == RG_RDP_COPY && size == RG_RDP_32_BITS)
        return "copy mode on a 32-bit image";
    if (modes->cycle_type != RG_RDP_FILL)
        return NULL;
    if (size == RG_RDP_4_BITS)
        return "fill mode on a 4-bit image";
    if (modes->image_read || modes->z_test)
        return modes->image_read ? "fill mode with image_read" : "fill mode with z_test";
    return modes->z_write && !modes->z_prim ? "fill mode with z_write but not z_prim" : NULL;
}

bool rg_rdp_check_modes(const rg_rdp_state *state, rg_error *error)
{
    const char *reason = reason_to_hang(state);
    if (reason)
        return rg_fail(error, RG_ERROR_INPUT, "%s would hang a console", reason);
    return state->has_target || state->color_image.size != RG_RDP_4_BITS ||
           rg_fail(error, RG_ERROR_INPUT, "%s",
                   state->color_image.width ? "a 4-bit colour image cannot be drawn on"
                                            : "no colour image was set");
}

uint32_t rg_rdp_quirks_of(const rg_rdp_key *key)
{
    const rg_rdp_modes *modes = &key->modes;
    if (rg_rdp_writes_spans(modes))
        return 0;
    bool has_two = modes->cycle_type == RG_RDP_TWO_CYCLES;
    const rg_rdp_blender *first = &modes->blender[0], *last = &modes->blender[has_two];
    bool late_memory = has_two && (first->p == RG_RDP_BLEND_MEMORY || first->m == RG_RDP_BLEND_MEMORY ||
                                   (first->b == RG_RDP_B_COVERAGE && (modes->image_read || modes->z_test)));
    /* Without image_read, only a coverage of 0 fails to wrap. */
    bool takes_m = modes->force_blend || (modes->color_on_cvg && modes->cvg_times_alpha && !modes->aa);
    bool unread =
        !modes->image_read && (last->p == RG_RDP_BLEND_MEMORY || (last->m == RG_RDP_BLEND_MEMORY && takes_m));
    return (uint32_t)rg_rdp_combines(&key->combiner[!has_two], RG_RDP_COMBINED) << RG_RDP_LATE_COMBINED |
           (uint32_t)late_memory << RG_RDP_LATE_MEMORY | (uint32_t)unread << RG_RDP_UNREAD_MEMORY;
}

const char *rg_rdp_quirk_text(rg_rdp_quirk quirk)
{
    static const char *const texts[RG_RDP_QUIRKS] = {
        "the combiner reads COMBINED in its first or only cycle; a console takes the previous pixel's "
        "result, and "
        "here it is 0",
        "the first of two blender cycles reads memory; a console takes what the previous pixel read, and "
        "here it is "
        "this pixel's",
        "the blender reads memory without image_read; a console takes the colour that was read last, and "
        "here it is "
        "this pixel's",
    };
    return texts[quirk];
}
