/* The probes of a shader test, and piglit's rules for when one holds. */
#ifndef RG_PIGLIT_PROBE_H
#define RG_PIGLIT_PROBE_H

#include "raster/frame.h"

typedef enum { RG_PIGLIT_DEPTH = 1, RG_PIGLIT_RGB = 3, RG_PIGLIT_RGBA = 4 } rg_piglit_channels;

typedef struct {
    uint32_t line;
    rg_rect area;            /* in the window, from its top left */
    uint32_t command_count;  /* of the window's frame: those that come before the probe */
    uint32_t seen_x, seen_y; /* where the area lies in the picture that is judged */
    rg_piglit_channels channels;
    float expected[4], tolerance[4];
    bool is_in_bytes; /* as piglit compares areas, but not single pixels */
    bool only_warns;
} rg_piglit_probe;

typedef struct {
    uint32_t count;
    uint32_t x, y; /* of the first as OpenGL counts, but from the window's top left */
    float observed[4];
} rg_piglit_misses;

/* `pixels` are those of the picture that is judged, which is `width` wide. Each colour may be off by `slack`
   more bytes than the probe allows. */
rg_piglit_misses rg_piglit_try_probe(const rg_piglit_probe *probe, const uint8_t *pixels, uint32_t width,
                                     uint32_t slack);

/* A sentence in OpenGL's axes, for a window of that height. The caller frees it. */
char *rg_piglit_describe_misses(const rg_piglit_probe *probe, const rg_piglit_misses *misses,
                                uint32_t height);

#endif
