#include "scene/bindings/shadertoy_uniforms.h"

#include "raster/texture_shape.h"
#include "scene/bindings/binding.h"
#include "scene/bindings/gfx_texture.h"

#include <math.h>

typedef enum {
    RESOLUTION,
    TIME,
    TIME_DELTA,
    FRAME,
    FRAME_RATE,
    DATE,
    SAMPLE_RATE,
    ZERO,
    CHANNEL_SIZE,
    CHANNEL,
    UNKNOWN,
} quantity;

/* A # stands for a channel's number. */
static const char *const names[UNKNOWN][5] = {
    [RESOLUTION] = {"iResolution", "u_resolution", "resolution"},
    [TIME] = {"iTime", "iGlobalTime", "u_time", "time"},
    [TIME_DELTA] = {"iTimeDelta", "u_delta"},
    [FRAME] = {"iFrame", "u_frame"},
    [FRAME_RATE] = {"iFrameRate"},
    [DATE] = {"iDate", "u_date"},
    [SAMPLE_RATE] = {"iSampleRate"},
    [ZERO] = {"iMouse", "u_mouse", "mouse", "iChannelTime"},
    [CHANNEL_SIZE] = {"iChannelResolution", "u_tex#Resolution"},
    [CHANNEL] = {"iChannel#", "u_tex#"},
};

static bool matches(const char *pattern, const char *name, uint32_t *channel)
{
    for (*channel = 0; *pattern; pattern++, name++) {
        if (*pattern == '#' && *name >= '0' && *name < '0' + RG_TOY_CHANNELS)
            *channel = (uint32_t)(*name - '0');
        else if (*pattern != *name)
            return false;
    }
    return !*name;
}

static quantity quantity_of(const rg_uniform *uniform, uint32_t *channel)
{
    for (quantity each = RESOLUTION; each < UNKNOWN; each++)
        for (const char *const *name = names[each]; *name; name++)
            if (matches(*name, uniform->name, channel))
                return (each == CHANNEL) == (uniform->scalar == RG_SCALAR_SAMPLER) ? each : UNKNOWN;
    return UNKNOWN;
}

typedef struct {
    double at[4];
} vector;

static vector channel_size(const rg_frame *frame, const rg_toy_moment *moment, uint32_t channel)
{
    if (channel >= RG_TOY_CHANNELS || !moment->channels[channel].texture.id)
        return (vector){0};
    const rg_texture_desc *desc = &frame->textures[moment->channels[channel].texture.id - 1];
    return (vector){
        {desc->width, desc->height, desc->kind == RG_TEXTURE_CUBE ? 1 : rg_level_layers(desc, 0)}};
}

static vector value_of(const rg_frame *frame, const rg_toy_moment *moment, quantity what, uint32_t channel)
{
    switch (what) {
    case RESOLUTION: return (vector){{moment->size.width, moment->size.height, 1}};
    case TIME: return (vector){{moment->time}};
    case TIME_DELTA: return (vector){{1.0 / RG_TOY_FRAME_RATE}};
    case FRAME: return (vector){{moment->frame}};
    case FRAME_RATE: return (vector){{RG_TOY_FRAME_RATE}};
    case DATE: /* months count from 0 */ return (vector){{2000, 0, 1, moment->time}};
    case SAMPLE_RATE: return (vector){{44100}};
    case CHANNEL_SIZE: return channel_size(frame, moment, channel);
    default: return (vector){0};
    }
}

static uint32_t word_of(rg_scalar scalar, double number)
{
    if (scalar == RG_SCALAR_FLOAT)
        return rg_bits_of((float)number);
    if (scalar == RG_SCALAR_BOOL)
        return number != 0 ? UINT32_MAX : 0;
    return (uint32_t)(int32_t)fmax(INT32_MIN, fmin(number, INT32_MAX));
}

static rg_texture_binding channel_of(lua_State *L, const rg_uniform *uniform, const rg_toy_moment *moment)
{
    uint32_t channel = 0;
    if (quantity_of(uniform, &channel) == CHANNEL && moment->channels[channel].texture.id)
        return moment->channels[channel];
    rg_lua_warn(L, "nothing gives '%s' a texture, so it is black; see `channels` of gfx.shadertoy",
                uniform->name);
    return (rg_texture_binding){.texture = rg_lua_black_texture(L)};
}

void rg_lua_supply_toy_uniform(lua_State *L, const void *context, const rg_uniform *uniform, uint32_t *words,
                               rg_texture_binding *binding)
{
    const rg_toy_moment *moment = context;
    if (uniform->scalar == RG_SCALAR_SAMPLER) {
        *binding = channel_of(L, uniform, moment);
        return;
    }
    uint32_t channel = 0;
    quantity what = quantity_of(uniform, &channel);
    if (what == UNKNOWN && !uniform->has_initialiser)
        rg_lua_warn(L, "nothing gives the uniform '%s', so it is 0; see `uniforms` of gfx.shadertoy",
                    uniform->name);
    for (uint32_t element = 0; what != UNKNOWN && element < uniform->count; element++) {
        vector value = value_of(rg_lua_frame(L), moment, what, channel + element);
        for (uint32_t row = 0; row < uniform->rows; row++)
            words[element * uniform->rows * uniform->columns + row] = word_of(uniform->scalar, value.at[row]);
    }
}
