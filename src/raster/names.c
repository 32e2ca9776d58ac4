#include "raster/names.h"

#include "raster/frame.h"

const char *const rg_topology_names[] = {
    [RG_TOPOLOGY_TRIANGLES] = "triangles",
    [RG_TOPOLOGY_STRIP] = "strip",
    [RG_TOPOLOGY_FAN] = "fan",
    [RG_TOPOLOGY_RECTANGLES] = "rectangles",
    [RG_TOPOLOGY_POINTS] = "points",
    [RG_TOPOLOGY_LINES] = "lines",
    [RG_TOPOLOGY_LINE_STRIP] = "line_strip",
    [RG_TOPOLOGY_LINE_LOOP] = "line_loop",
    NULL,
};

const char *const rg_format_names[] = {
    [RG_FORMAT_RGBA8] = "rgba8",     [RG_FORMAT_SRGB8] = "srgb8", [RG_FORMAT_RGBA16F] = "rgba16f",
    [RG_FORMAT_RGBA32F] = "rgba32f", [RG_FORMAT_DEPTH] = "depth", NULL,
};

const char *const rg_texture_kind_names[] = {
    [RG_TEXTURE_2D] = "2d",
    [RG_TEXTURE_ARRAY] = "array",
    [RG_TEXTURE_3D] = "3d",
    [RG_TEXTURE_CUBE] = "cube",
    NULL,
};

const char *const rg_sampler_type_names[] = {
    [RG_SAMPLER_2D] = "sampler2D",     [RG_SAMPLER_ARRAY] = "sampler2DArray",   [RG_SAMPLER_3D] = "sampler3D",
    [RG_SAMPLER_CUBE] = "samplerCube", [RG_SAMPLER_SHADOW] = "sampler2DShadow", NULL,
};

const char *const rg_filter_names[] = {
    [RG_FILTER_NEAREST] = "nearest",
    [RG_FILTER_LINEAR] = "linear",
    NULL,
};

const char *const rg_mipmap_names[] = {
    [RG_MIPMAP_NONE] = "none",
    [RG_MIPMAP_NEAREST] = "nearest",
    [RG_MIPMAP_LINEAR] = "linear",
    NULL,
};

const char *const rg_wrap_names[] = {
    [RG_WRAP_REPEAT] = "repeat",
    [RG_WRAP_CLAMP] = "clamp",
    [RG_WRAP_MIRROR] = "mirror",
    NULL,
};

const char *const rg_compare_names[] = {
    [RG_COMPARE_OFF] = "off",
    [RG_COMPARE_LESS] = "less",
    [RG_COMPARE_LESS_EQUAL] = "less_equal",
    [RG_COMPARE_EQUAL] = "equal",
    [RG_COMPARE_GREATER] = "greater",
    [RG_COMPARE_GREATER_EQUAL] = "greater_equal",
    [RG_COMPARE_ALWAYS] = "always",
    [RG_COMPARE_NOT_EQUAL] = "not_equal",
    [RG_COMPARE_NEVER] = "never",
    NULL,
};

const char *const rg_factor_names[] = {
    [RG_FACTOR_ZERO] = "zero",
    [RG_FACTOR_ONE] = "one",
    [RG_FACTOR_SRC_COLOR] = "src_color",
    [RG_FACTOR_ONE_MINUS_SRC_COLOR] = "one_minus_src_color",
    [RG_FACTOR_SRC_ALPHA] = "src_alpha",
    [RG_FACTOR_ONE_MINUS_SRC_ALPHA] = "one_minus_src_alpha",
    [RG_FACTOR_DST_COLOR] = "dst_color",
    [RG_FACTOR_ONE_MINUS_DST_COLOR] = "one_minus_dst_color",
    [RG_FACTOR_DST_ALPHA] = "dst_alpha",
    [RG_FACTOR_ONE_MINUS_DST_ALPHA] = "one_minus_dst_alpha",
    [RG_FACTOR_CONSTANT_COLOR] = "constant_color",
    [RG_FACTOR_ONE_MINUS_CONSTANT_COLOR] = "one_minus_constant_color",
    [RG_FACTOR_CONSTANT_ALPHA] = "constant_alpha",
    [RG_FACTOR_ONE_MINUS_CONSTANT_ALPHA] = "one_minus_constant_alpha",
    [RG_FACTOR_SRC_ALPHA_SATURATE] = "src_alpha_saturate",
    NULL,
};

const char *const rg_equation_names[] = {
    [RG_EQUATION_ADD] = "add",
    [RG_EQUATION_SUBTRACT] = "subtract",
    [RG_EQUATION_REVERSE_SUBTRACT] = "reverse_subtract",
    [RG_EQUATION_MIN] = "min",
    [RG_EQUATION_MAX] = "max",
    NULL,
};

const char *const rg_blend_mode_names[] = {
    [RG_BLEND_NONE] = "none", [RG_BLEND_ALPHA] = "alpha",     [RG_BLEND_PREMULTIPLIED] = "premultiplied",
    [RG_BLEND_ADD] = "add",   [RG_BLEND_FACTORS] = "factors", NULL,
};

const char *const rg_stencil_action_names[] = {
    [RG_STENCIL_KEEP] = "keep",
    [RG_STENCIL_ZERO] = "zero",
    [RG_STENCIL_REPLACE] = "replace",
    [RG_STENCIL_INCREMENT] = "increment",
    [RG_STENCIL_DECREMENT] = "decrement",
    [RG_STENCIL_INCREMENT_WRAP] = "increment_wrap",
    [RG_STENCIL_DECREMENT_WRAP] = "decrement_wrap",
    [RG_STENCIL_INVERT] = "invert",
    NULL,
};

const char *const rg_snapshot_source_names[] = {
    [RG_SNAPSHOT_COLOR] = "color",
    [RG_SNAPSHOT_DEPTH] = "depth",
    [RG_SNAPSHOT_PLANE] = "plane",
    NULL,
};

const char *const rg_cull_names[] = {
    [RG_CULL_NONE] = "none",
    [RG_CULL_BACK] = "back",
    [RG_CULL_FRONT] = "front",
    NULL,
};

const char *const rg_command_kind_names[] = {
    [RG_COMMAND_CLEAR] = "clear",
    [RG_COMMAND_DRAW] = "draw",
    [RG_COMMAND_SNAPSHOT] = "snapshot",
    NULL,
};

const char *const rg_stage_names[] = {
    [RG_STAGE_VERTEX] = "vertex",
    [RG_STAGE_FRAGMENT] = "fragment",
    NULL,
};
