/* One cycle of the RDP's combiner, and of its blender. */
#ifndef RG_RDP_FORMULAS_H
#define RG_RDP_FORMULAS_H

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The combiner computes (A - B) C + D. */
typedef enum {
    RG_RDP_ZERO,
    RG_RDP_COMBINED,
    RG_RDP_TEXEL0,
    RG_RDP_TEXEL1,
    RG_RDP_PRIM,
    RG_RDP_SHADE,
    RG_RDP_ENV,
    RG_RDP_COMBINED_ALPHA, /* and those of the other five, in their order */
    RG_RDP_TEXEL0_ALPHA,
    RG_RDP_TEXEL1_ALPHA,
    RG_RDP_PRIM_ALPHA,
    RG_RDP_SHADE_ALPHA,
    RG_RDP_ENV_ALPHA,
    RG_RDP_ONE,
    RG_RDP_NOISE,
    RG_RDP_KEY_CENTER,
    RG_RDP_KEY_SCALE,
    RG_RDP_K4,
    RG_RDP_K5,
    RG_RDP_LOD_FRACTION,
    RG_RDP_PRIM_LOD_FRACTION,
    RG_RDP_INPUTS
} rg_rdp_input;

typedef struct {
    uint8_t color[4], alpha[4]; /* A to D, each an rg_rdp_input */
} rg_rdp_combiner;

/* The blender computes P A + M B. */
enum { RG_RDP_BLEND_PIXEL, RG_RDP_BLEND_MEMORY, RG_RDP_BLEND_COLOR, RG_RDP_BLEND_FOG };
enum { RG_RDP_A_PIXEL, RG_RDP_A_FOG, RG_RDP_A_SHADE, RG_RDP_A_ZERO };
enum { RG_RDP_B_REST, RG_RDP_B_COVERAGE, RG_RDP_B_ONE, RG_RDP_B_ZERO };

typedef struct {
    int32_t p, a, m, b;
} rg_rdp_blender;

#ifdef __cplusplus
}
#endif

#endif
