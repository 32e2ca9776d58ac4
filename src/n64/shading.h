/* The RDP's pixel pipeline as lane programs: what selects a program, and the words that it reads. */
#ifndef RG_N64_SHADING_H
#define RG_N64_SHADING_H

#include "n64/tmem.h"

typedef enum {
    RG_N64_RECTANGLE,
    RG_N64_DIRECT_RECTANGLE, /* each pixel's texel lies a fixed step from its neighbour's */
    RG_N64_TRIANGLE,
    RG_N64_FILL_TRIANGLE, /* in fill mode, which paints every pixel that it touches */
} rg_n64_shape;

/* Bytes only, so that two can be compared with memcmp. What a program does not use is zero. */
typedef struct {
    uint8_t shape, combiner;
    bool filters, blends, divides;
    bool shares_state; /* the state words are uniforms, not the last words of each primitive */
    struct {
        int8_t shift;
        bool clamps, wraps;
    } axes[RG_N64_AXES];
} rg_n64_program_key;

/* Buffer 0 holds views: a tile's texels as packed colours, row after row. Along an axis with a period a view
   has one period, and its reflection if it mirrors; for filtering, one more texel follows. */
enum { RG_N64_VIEW_BUFFER, RG_N64_RECIPROCAL_BUFFER };

/* State words, which many primitives have in common. */
enum {
    RG_N64_AXIS_ORIGIN, /* these three count 1/32 texels */
    RG_N64_AXIS_LIMIT,  /* from this coordinate on, a clamping axis reads at END */
    RG_N64_AXIS_END,
    RG_N64_AXIS_MASK,
    RG_N64_AXIS_WORDS
};
enum {
    RG_N64_STATE_COLOR,
    RG_N64_STATE_VIEW, /* the index of texel (0, 0) */
    RG_N64_STATE_STRIDE,
    RG_N64_STATE_AXES,
    RG_N64_STATE_WORDS = RG_N64_STATE_AXES + RG_N64_AXES * RG_N64_AXIS_WORDS
};

enum { RG_N64_PLANE_WORDS = 6 };

/* A rectangle's words are planes. S and T have 16 more bits below their 1/32 texels. */
enum {
    RG_N64_RECTANGLE_S = 0,
    RG_N64_RECTANGLE_T = RG_N64_PLANE_WORDS,
    RG_N64_RECTANGLE_INDEX = 2 * RG_N64_PLANE_WORDS,
    RG_N64_RECTANGLE_WORDS = 3 * RG_N64_PLANE_WORDS
};

/* A triangle's words. Edges and attributes have 16 bits of fraction. */
enum { RG_N64_LONG_EDGE, RG_N64_UPPER_EDGE, RG_N64_LOWER_EDGE, RG_N64_EDGES };
enum {
    RG_N64_EDGE_PLANE,
    RG_N64_EDGE_STEP = RG_N64_PLANE_WORDS, /* per quarter row */
    RG_N64_EDGE_WORDS
};
enum {
    RG_N64_ATTRIBUTE_PLANE,                        /* along the long edge */
    RG_N64_ATTRIBUTE_SUBSTEP = RG_N64_PLANE_WORDS, /* per 1/256 pixel */
    RG_N64_ATTRIBUTE_LATE,                         /* the correction for a late triangle */
    RG_N64_ATTRIBUTE_STEP,                         /* per pixel */
    RG_N64_ATTRIBUTE_WORDS
};
enum {
    RG_N64_TRIANGLE_TOP, /* these three count quarter rows */
    RG_N64_TRIANGLE_MIDDLE,
    RG_N64_TRIANGLE_BOTTOM,
    RG_N64_TRIANGLE_LONG_IS_LEFT,
    RG_N64_TRIANGLE_LATE, /* how far the long edge moves before attributes are taken on it */
    RG_N64_TRIANGLE_EDGES,
    /* Red, green, blue and alpha if the combiner shades; then S, T and W if it reads a texture. */
    RG_N64_TRIANGLE_ATTRIBUTES = RG_N64_TRIANGLE_EDGES + RG_N64_EDGES * RG_N64_EDGE_WORDS,
    RG_N64_MAX_SHAPE_WORDS = RG_N64_TRIANGLE_ATTRIBUTES + 7 * RG_N64_ATTRIBUTE_WORDS
};

bool rg_n64_reads_texture(const rg_n64_program_key *key);
bool rg_n64_reads_shade(const rg_n64_program_key *key);
bool rg_n64_is_triangle(const rg_n64_program_key *key);
uint32_t rg_n64_shape_words(const rg_n64_program_key *key);

/* Writes the words of the plane value + x dx + y dy, which wraps at 32 bits. */
void rg_n64_set_plane(uint32_t *words, int64_t value, int64_t dx, int64_t dy);

rg_program rg_n64_add_program(rg_frame *frame, const rg_n64_program_key *key, rg_error *error);
/* The table that a program needs if it divides. */
rg_buffer rg_n64_add_reciprocals(rg_frame *frame, rg_error *error);

#endif
