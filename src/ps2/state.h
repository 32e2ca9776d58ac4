/* The registers' values, and what they ask of a draw. */
#ifndef RG_PS2_STATE_H
#define RG_PS2_STATE_H

#include "ps2/memory.h"
#include "ps2/registers.h"

typedef struct {
    uint64_t values[RG_GS_ADDRESS_COUNT];
    bool written[RG_GS_ADDRESS_COUNT];
} rg_gs_state;

static inline uint32_t rg_gs_state_get(const rg_gs_state *state, rg_gs_field field)
{
    return rg_gs_get(state->values[rg_gs_fields[field].layout], field);
}

/* The structures below have no padding, and what plays no part in a draw is zero: compare them as bytes. */

/* How texel indices wrap along u or v: clamped to min..max, or (i & min) | max. */
typedef struct {
    uint32_t repeats, min, max;
} rg_gs_wrap;

typedef struct {
    rg_gs_buffer buffer;
    rg_gs_wrap wrap[2];
    uint32_t rows; /* that one sample reads: 1 or 2 */
} rg_gs_texture;

/* What selects a pixel's operations. */
typedef struct {
    bool textured, bilinear, texture_alpha;
    uint8_t function;
    uint8_t alpha_test; /* an rg_compare */
    uint8_t alpha_fail;
    bool blended, wraps_color;
    uint8_t blend_a, blend_b, blend_c, blend_d;
} rg_gs_pixel_rules;

/* Consecutive primitives of one mode share a draw. */
typedef struct {
    rg_topology topology;
    rg_gs_pixel_rules rules;
    rg_gs_texture texture;
    uint32_t alpha_reference, fixed_alpha;
    rg_compare depth_test;
    uint32_t keep_depth;
    rg_rect scissor;
} rg_gs_mode;

/* Fails, naming register and field, if drawing now needs anything that is not implemented. */
bool rg_gs_state_mode(const rg_gs_state *state, rg_gs_mode *mode, rg_error *error);

/* Fails with "REGISTER FIELD=VALUE: `feature` is not implemented". */
bool rg_gs_refuse(rg_gs_field field, uint32_t value, const char *feature, rg_error *error);

#endif
