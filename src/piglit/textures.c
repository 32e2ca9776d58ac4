/* The commands that make textures and set their parameters. */
#include "piglit/recorder.h"

#include "raster/bits.h"

#include <stdlib.h>
#include <string.h>

enum { SWIZZLE_ZERO = 4, SWIZZLE_ONE, MOST_TEXELS = RG_PIGLIT_SIDE * RG_PIGLIT_SIDE };

/* The commands' `how`. */
enum { RGBW, RGBW_1D, RGBW_3D, RGBW_1D_ARRAY, RGBW_2D_ARRAY, JUNK, CHECKERBOARD, QUADS, MIPTREE, SHADOW };

static const uint32_t primaries[8] = {0xff0000ff, 0xff00ff00, 0xffff0000, 0xffffffff,
                                      0xff00ffff, 0xffff00ff, 0xffffff00, 0xff000000};

static bool has_four_plain_channels(const char *format)
{
    static const char *const formats[] = {"GL_RGBA",    "GL_RGBA8", "GL_RGBA16", "GL_RGBA16F",
                                          "GL_RGBA32F", "GL_RGB",   "GL_RGB8",   NULL};
    return rg_piglit_choice(format, formats) >= 0;
}

static void set_size(rg_piglit_texture *texture, rg_piglit_pattern pattern, float width, float height,
                     float layers)
{
    texture->pattern = pattern;
    texture->width = (uint32_t)width;
    texture->height = (uint32_t)height;
    texture->layers = (uint32_t)layers;
    texture->split[0] = texture->width / 2;
    texture->split[1] = texture->height / 2;
}

static void set_colors(rg_piglit_texture *texture, const float *colors, size_t count)
{
    for (size_t i = 0; i < count; i++)
        texture->colors[i] = rg_pack_color(colors + 4 * i);
    texture->parameters = (rg_opengl_texture){.border = {1, 0, 0, 1}, .has_border = {true, true}};
}

/* `n` are the numbers after the unit. */
static rg_texture_kind describe(rg_piglit_texture *texture, uint32_t how, const float *n, uint32_t count)
{
    switch (how) {
    case RGBW: set_size(texture, RG_PIGLIT_QUARTERS, n[0], n[1], 1); break;
    case RGBW_1D: set_size(texture, RG_PIGLIT_COLUMNS, 4, 1, 1); break;
    case RGBW_3D: set_size(texture, RG_PIGLIT_QUARTERS, 2, 2, 2); return RG_TEXTURE_3D;
    case RGBW_1D_ARRAY: set_size(texture, RG_PIGLIT_LAYERS, n[0], 1, n[1]); return RG_TEXTURE_ARRAY;
    case JUNK:
    case RGBW_2D_ARRAY:
        set_size(texture, RG_PIGLIT_LAYERS, n[0], n[1], n[2]);
        for (int i = 0; how == JUNK && i < 4; i++)
            texture->colors[i] = RG_OPAQUE_BLACK;
        return RG_TEXTURE_ARRAY;
    case CHECKERBOARD:
        set_size(texture, RG_PIGLIT_CHECKERBOARD, n[1], n[2], 1);
        set_colors(texture, n + 3, 2);
        texture->colors[2] = texture->colors[1];
        texture->colors[3] = texture->colors[0];
        break;
    case QUADS:
        set_size(texture, RG_PIGLIT_CHECKERBOARD, n[1], n[2], 1);
        texture->split[0] = (uint32_t)n[3];
        texture->split[1] = (uint32_t)n[4];
        set_colors(texture, n + 5, 4);
        break;
    case MIPTREE:
        set_size(texture, RG_PIGLIT_LEVELS, 8, 8, 1);
        texture->level_count = 4;
        texture->sampler.mipmap = RG_MIPMAP_NEAREST;
        break;
    default:
        set_size(texture, RG_PIGLIT_DEPTH_RAMP, n[0], count > 1 ? n[1] : 1, 1);
        texture->sampler.compare = RG_COMPARE_GREATER;
    }
    return RG_TEXTURE_2D;
}

static bool make_texture(rg_piglit_recorder *recorder, const rg_piglit_arguments *arguments, uint32_t how)
{
    rg_piglit_state *state = &recorder->state;
    rg_piglit_texture texture = {
        .level_count = 1,
        .max_level = UINT32_MAX,
        .swizzle = {0, 1, 2, 3},
        .sampler = {.wrap_u = RG_WRAP_CLAMP, .wrap_v = RG_WRAP_CLAMP, .wrap_w = RG_WRAP_CLAMP}};
    memcpy(texture.colors, primaries, sizeof primaries);
    rg_texture_kind kind = describe(&texture, how, arguments->numbers + 1, arguments->number_count - 1);
    if ((uint32_t)arguments->numbers[0] >= RG_PIGLIT_UNITS)
        return rg_piglit_lack_here(recorder, "the texture unit is past the limit of %d", RG_PIGLIT_UNITS);
    if ((how == CHECKERBOARD || how == QUADS) && arguments->numbers[1] != 0)
        return rg_piglit_lack_here(recorder, "it fills a level of a texture other than the first");
    if (arguments->names[0] && !has_four_plain_channels(arguments->names[0]))
        return rg_piglit_lack_here(recorder, "it has a texture of the format %.60s", arguments->names[0]);
    if (!texture.width || !texture.height || !texture.layers)
        return rg_piglit_fail_here(recorder, "a texture needs at least one texel");
    if ((double)texture.width * texture.height * texture.layers > (double)MOST_TEXELS)
        return rg_piglit_lack_here(recorder, "the texture has more than the limit of %d texels", MOST_TEXELS);
    state->active_unit = (uint32_t)arguments->numbers[0];
    state->textures[state->active_unit][kind] = texture;
    return true;
}

/* The first place of `name` in the list; otherwise the test is unsupported. */
static bool choose(rg_piglit_recorder *recorder, const char *name, const char *const *choices,
                   uint32_t *choice)
{
    int found = rg_piglit_choice(name, choices);
    *choice = found < 0 ? 0 : (uint32_t)found;
    return found >= 0 || rg_piglit_lack_here(recorder, "it gives a texture parameter the value %.60s", name);
}

static rg_piglit_texture *find_texture(rg_piglit_recorder *recorder, const char *target)
{
    static const char *const targets[] = {"1D", "2D", "Rect", "1DArray", "2DArray", "3D", NULL};
    static const rg_texture_kind kinds[] = {RG_TEXTURE_2D,    RG_TEXTURE_2D,    RG_TEXTURE_2D,
                                            RG_TEXTURE_ARRAY, RG_TEXTURE_ARRAY, RG_TEXTURE_3D};
    int found = rg_piglit_choice(target, targets);
    if (found >= 0)
        return &recorder->state.textures[recorder->state.active_unit][kinds[found]];
    rg_piglit_lack_here(recorder, "it sets a parameter of a %.60s texture", target);
    return NULL;
}

enum { MIN, MAG, COMPARE_FUNC, DEPTH_MODE, WRAP, SWIZZLE = WRAP + 3 };

static bool set_named(rg_piglit_recorder *recorder, const rg_piglit_arguments *arguments, uint32_t how)
{
    static const char *const filters[] = {"nearest",
                                          "linear",
                                          "nearest_mipmap_nearest",
                                          "linear_mipmap_nearest",
                                          "nearest_mipmap_linear",
                                          "linear_mipmap_linear",
                                          NULL};
    static const char *const comparisons[] = {"less",   "lequal",   "equal", "greater", "gequal",
                                              "always", "notequal", "never", NULL};
    static const char *const depth_modes[] = {"luminance", "intensity", "alpha", "red", NULL};
    static const char *const wraps[] = {"repeat", "clamp_to_edge", "mirrored_repeat", "clamp_to_border",
                                        NULL};
    static const char *const channels[] = {"red", "green", "blue", "alpha", "zero", "one", NULL};
    static const char *const *const choices[] = {filters, filters, comparisons, depth_modes,
                                                 wraps,   wraps,   wraps};
    rg_piglit_texture *texture = find_texture(recorder, arguments->names[0]);
    uint32_t value;
    if (!texture || !choose(recorder, arguments->names[1], how < SWIZZLE ? choices[how] : channels, &value))
        return false;
    rg_sampler *sampler = &texture->sampler;
    if (how == MIN) {
        sampler->min_filter = value % 2;
        sampler->mipmap = value / 2;
    } else if (how == MAG) {
        sampler->mag_filter = value % 2;
    } else if (how == COMPARE_FUNC) {
        sampler->compare = RG_COMPARE_LESS + value;
    } else if (how == DEPTH_MODE) {
        texture->depth_mode = value;
    } else if (how < SWIZZLE) {
        rg_wrap *const axes[] = {&sampler->wrap_u, &sampler->wrap_v, &sampler->wrap_w};
        texture->parameters.has_border[how - WRAP] = value > RG_WRAP_MIRROR;
        *axes[how - WRAP] = value > RG_WRAP_MIRROR ? RG_WRAP_CLAMP : value;
    } else {
        texture->swizzle[how - SWIZZLE] = (uint8_t)value;
        texture->made.id = 0;
    }
    return true;
}

enum { LOD_BIAS, BORDER_COLOR, BASE_LEVEL, MAX_LEVEL };

static bool set_number(rg_piglit_recorder *recorder, const rg_piglit_arguments *arguments, uint32_t how)
{
    rg_piglit_texture *texture = find_texture(recorder, arguments->names[0]);
    if (!texture)
        return false;
    if (how == LOD_BIAS) {
        texture->parameters.lod_bias = arguments->numbers[0];
    } else if (how == BORDER_COLOR) {
        memcpy(texture->parameters.border, arguments->numbers, sizeof texture->parameters.border);
    } else {
        *(how == BASE_LEVEL ? &texture->base_level : &texture->max_level) = (uint32_t)arguments->numbers[0];
        texture->made.id = 0;
    }
    return true;
}

static uint32_t texel_at(const rg_piglit_texture *texture, uint32_t level, uint32_t x, uint32_t y, uint32_t z)
{
    const uint32_t *split = texture->split;
    switch (texture->pattern) {
    case RG_PIGLIT_QUARTERS: return texture->colors[(x >= split[0]) + 2U * (y >= split[1]) + 4 * z];
    case RG_PIGLIT_CHECKERBOARD:
        return texture->colors[x / rg_umax(split[0], 1) % 2 + y / rg_umax(split[1], 1) % 2 * 2];
    case RG_PIGLIT_COLUMNS: return texture->colors[x % 4];
    case RG_PIGLIT_LAYERS: return texture->colors[z % 4];
    case RG_PIGLIT_LEVELS: return texture->colors[level % 4];
    default: return rg_bits_of((float)x / (float)rg_umax(texture->width - 1, 1));
    }
}

static uint32_t swizzled(const rg_piglit_texture *texture, uint32_t texel)
{
    uint64_t bytes = texel | 0xffULL << 8 * SWIZZLE_ONE;
    uint32_t result = 0;
    for (int c = 0; c < 4; c++)
        result |= (uint32_t)(bytes >> 8 * texture->swizzle[c] & 0xff) << 8 * c;
    return result;
}

static bool add_texture(rg_piglit_recorder *recorder, rg_piglit_texture *texture, rg_texture_kind kind)
{
    bool is_depth = texture->pattern == RG_PIGLIT_DEPTH_RAMP;
    uint32_t last = rg_umax(texture->base_level, rg_umin(texture->max_level, texture->level_count - 1));
    if (is_depth && swizzled(texture, 0x04030201) != 0x04030201)
        return rg_piglit_lack_here(recorder, "it swizzles a depth texture");
    size_t size = (size_t)texture->width * texture->height * texture->layers;
    uint32_t *texels = rg_need(calloc(size * texture->level_count, sizeof *texels)), *next = texels;
    for (uint32_t level = texture->base_level; level <= last; level++)
        for (uint32_t z = 0; z < texture->layers; z++)
            for (uint32_t y = 0; y < texture->height >> level; y++)
                for (uint32_t x = 0; x < texture->width >> level; x++)
                    *next++ = swizzled(texture, texel_at(texture, level, x, y, z));
    const rg_texture_desc desc = {.width = texture->width >> texture->base_level,
                                  .height = texture->height >> texture->base_level,
                                  .texels = (const uint8_t *)texels,
                                  .format = is_depth ? RG_FORMAT_DEPTH : RG_FORMAT_RGBA8,
                                  .kind = kind,
                                  .layers = kind == RG_TEXTURE_2D ? 0 : texture->layers,
                                  .level_count = last - texture->base_level + 1};
    texture->made = rg_frame_add_texture(recorder->state.frame, &desc, rg_piglit_error(recorder));
    free(texels);
    return texture->made.id;
}

static bool is_complete(const rg_piglit_texture *texture)
{
    if (!texture->pattern || texture->base_level >= texture->level_count)
        return false;
    if (texture->sampler.mipmap == RG_MIPMAP_NONE)
        return true;
    bool has_all_levels = texture->level_count > 1 || (texture->width == 1 && texture->height == 1);
    return texture->base_level <= texture->max_level && (has_all_levels || texture->max_level == 0);
}

/* What OpenGL reads where there is no complete texture. */
static bool bind_black(rg_piglit_recorder *recorder, rg_sampler_type type, rg_texture_binding *binding)
{
    static const uint32_t texels[6] = {RG_OPAQUE_BLACK, RG_OPAQUE_BLACK, RG_OPAQUE_BLACK,
                                       RG_OPAQUE_BLACK, RG_OPAQUE_BLACK, RG_OPAQUE_BLACK},
                          depth = 0;
    bool is_shadow = type == RG_SAMPLER_SHADOW;
    const rg_texture_desc desc = {.width = 1,
                                  .height = 1,
                                  .texels = (const uint8_t *)(is_shadow ? &depth : texels),
                                  .format = is_shadow ? RG_FORMAT_DEPTH : RG_FORMAT_RGBA8,
                                  .kind = is_shadow ? RG_TEXTURE_2D : (rg_texture_kind)type,
                                  .layers = type == RG_SAMPLER_ARRAY || type == RG_SAMPLER_3D};
    rg_texture *black = &recorder->state.black[type];
    if (!black->id)
        *black = rg_frame_add_texture(recorder->state.frame, &desc, rg_piglit_error(recorder));
    *binding = (rg_texture_binding){*black, {.compare = is_shadow ? RG_COMPARE_NEVER : RG_COMPARE_OFF}};
    return black->id;
}

static bool bind(rg_piglit_recorder *recorder, const rg_uniform *sampler, rg_texture_binding *binding,
                 rg_opengl_state *state, bool *has_depth_mode)
{
    if (recorder->state.units[sampler->binding] >= RG_PIGLIT_UNITS)
        return rg_piglit_lack_here(recorder, "the texture unit of '%s' is past the limit of %d",
                                   sampler->name, RG_PIGLIT_UNITS);
    rg_opengl_texture *parameters = &state->textures[sampler->binding];
    bool is_shadow = sampler->sampler_type == RG_SAMPLER_SHADOW;
    rg_texture_kind kind = is_shadow ? RG_TEXTURE_2D : (rg_texture_kind)sampler->sampler_type;
    rg_piglit_texture *texture = &recorder->state.textures[recorder->state.units[sampler->binding]][kind];
    if (!is_complete(texture))
        return bind_black(recorder, sampler->sampler_type, binding);
    if (is_shadow != (texture->pattern == RG_PIGLIT_DEPTH_RAMP))
        return rg_piglit_lack_here(recorder,
                                   "only one of '%s' and its texture compares depths, which OpenGL "
                                   "leaves undefined",
                                   sampler->name);
    if (is_shadow && *has_depth_mode && state->depth_mode != texture->depth_mode)
        return rg_piglit_lack_here(recorder, "it draws with textures of two depth modes");
    *has_depth_mode |= is_shadow;
    state->depth_mode = is_shadow ? texture->depth_mode : state->depth_mode;
    *parameters = texture->parameters;
    if (memchr(parameters->has_border, true, sizeof parameters->has_border) &&
        (is_shadow || texture->sampler.min_filter == RG_FILTER_LINEAR ||
         texture->sampler.mag_filter == RG_FILTER_LINEAR))
        return rg_piglit_lack_here(recorder, "'%s' filters a texture that has a border", sampler->name);
    if (!texture->made.id && !add_texture(recorder, texture, kind))
        return false;
    *binding = (rg_texture_binding){texture->made, texture->sampler};
    return true;
}

bool rg_piglit_bind_textures(rg_piglit_recorder *recorder, rg_texture_binding bindings[RG_MAX_BINDINGS],
                             rg_opengl_state *state)
{
    const rg_shader *shader = rg_piglit_linked(recorder);
    for (int kind = 0; !recorder->has_stage[RG_STAGE_FRAGMENT] && kind < RG_PIGLIT_KINDS; kind++)
        if (recorder->state.textures[recorder->state.active_unit][kind].pattern)
            return rg_piglit_lack_here(recorder, "it textures without a fragment shader");
    bool has_depth_mode = false;
    for (uint32_t i = 0; shader->binding_count && i < shader->uniform_count; i++) {
        const rg_uniform *uniform = &shader->uniforms[i];
        if (uniform->scalar == RG_SCALAR_SAMPLER && uniform->is_read &&
            !bind(recorder, uniform, &bindings[uniform->binding], state, &has_depth_mode))
            return false;
    }
    return true;
}

const rg_piglit_command rg_piglit_texture_commands[] = {
    {"texture rgbw 1D #", make_texture, RGBW_1D},
    {"texture rgbw 3D #", make_texture, RGBW_3D},
    {"texture rgbw 1DArray # # #", make_texture, RGBW_1D_ARRAY},
    {"texture rgbw 2DArray # # # #", make_texture, RGBW_2D_ARRAY},
    {"texture rgbw # # #", make_texture, RGBW},
    {"texture rgbw # # # $", make_texture, RGBW},
    {"texture junk 2DArray # # # #", make_texture, JUNK},
    {"texture checkerboard # # # # % % % % % % % %", make_texture, CHECKERBOARD},
    {"texture quads # # # # # # % % % % % % % % % % % % % % % %", make_texture, QUADS},
    {"texture miptree # *", make_texture, MIPTREE},
    {"texture shadow1D # #", make_texture, SHADOW},
    {"texture shadow2D # # #", make_texture, SHADOW},
    {"texture shadowRect # # #", make_texture, SHADOW},
    {"texparameter $ min $", set_named, MIN},
    {"texparameter $ mag $", set_named, MAG},
    {"texparameter $ compare_func $", set_named, COMPARE_FUNC},
    {"texparameter $ depth_mode $", set_named, DEPTH_MODE},
    {"texparameter $ wrap_s $", set_named, WRAP},
    {"texparameter $ wrap_t $", set_named, WRAP + 1},
    {"texparameter $ wrap_r $", set_named, WRAP + 2},
    {"texparameter $ swizzle_r $", set_named, SWIZZLE},
    {"texparameter $ swizzle_g $", set_named, SWIZZLE + 1},
    {"texparameter $ swizzle_b $", set_named, SWIZZLE + 2},
    {"texparameter $ swizzle_a $", set_named, SWIZZLE + 3},
    {"texparameter $ lod_bias %", set_number, LOD_BIAS},
    {"texparameter $ border_color % % % %", set_number, BORDER_COLOR},
    {"texparameter $ base_level #", set_number, BASE_LEVEL},
    {"texparameter $ max_level #", set_number, MAX_LEVEL},
    {0},
};
