/* Shaders that see OpenGL's conventions in place of ours, and the part of its state that lane programs must
   carry out. */
#ifndef RG_SHADER_OPENGL_H
#define RG_SHADER_OPENGL_H

#include "raster/limits.h"

#include <stdbool.h>
#include <stdint.h>

/* A mesh holds floats, so an integer attribute is two inputs of 16 bits each. The second has this suffix. */
#define RG_OPENGL_HIGH_HALF " (high half)"

/* Which channels of the old shadow functions hold the result. */
typedef enum {
    RG_DEPTH_AS_LUMINANCE,
    RG_DEPTH_AS_INTENSITY,
    RG_DEPTH_AS_ALPHA,
    RG_DEPTH_AS_RED,
} rg_depth_mode;

typedef struct {
    float lod_bias;
    float border[4];    /* for a nearest filter */
    bool has_border[4]; /* by axis */
} rg_opengl_texture;

/* Clip space has z from -w to w, gl_FragCoord and dFdy count upward, and the members of a uniform block go by
   the block's name. There is no padding, so two can be compared as bytes. */
typedef struct {
    uint32_t height;          /* of the target */
    uint32_t primitive_shift; /* from the number of a triangle to that of its quad or polygon */
    uint8_t clip_planes;      /* a bit for each that is enabled */
    bool is_two_sided, has_flat_colors, sizes_points;
    float planes[RG_MAX_CLIP_DISTANCES][4]; /* for a shader that gives neither distances nor gl_ClipVertex */
    rg_depth_mode depth_mode;               /* of all shadow samplers */
    rg_opengl_texture textures[RG_MAX_BINDINGS];
} rg_opengl_state;

#endif
