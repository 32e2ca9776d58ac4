/* Seeded random Nintendo 64 drawing. It needs src/raster/ and src/n64/ without sprite_png.c, and no libpng.
 */
#ifndef RG_TESTS_N64_DRAWS_H
#define RG_TESTS_N64_DRAWS_H

#include "n64/rdpq.h"

/* Records a few valid draws on the picture. A seed gives the same frame everywhere. */
bool n64_random_draws(rg_frame *frame, uint64_t seed, rg_error *error);

/* The same calls as plain data, for a test that works out what they should draw. */
enum { N64_STEPS = 8 };

typedef struct {
    enum { N64_STANDARD, N64_FILL, N64_COPY } kind;
    rg_rdpq_tlut tlut;
    rg_rdpq_filter filter;
    rg_rdpq_combiner combiner;
    rg_rdpq_blender blender;
    uint8_t threshold;
    bool persp;
    rg_rdpq_box scissor;
} n64_mode;

/* In order: an upload if there is a sprite, its palette if `color_count` is not 0, the mode, and a draw. */
typedef struct {
    rg_n64_sprite *sprite;
    uint32_t upload_tile;
    rg_rdpq_slice slice;
    rg_rdpq_texparms parms;
    int32_t first_color, color_count;

    n64_mode mode;
    uint32_t color; /* both the fill colour and the primitive colour */

    enum { N64_FILL_RECTANGLE, N64_RECTANGLE, N64_SCALED_RECTANGLE, N64_BLIT, N64_TRIANGLE } shape;
    uint32_t tile;
    rg_rdpq_box box, texels;
    rg_rdpq_blitparms blit; /* of `sprite`, at the first corner of `box` */
    rg_rdpq_trifmt format;
    rg_rdpq_vertex vertices[3];
} n64_step;

/* Free the steps whatever the result. */
bool n64_random_steps(n64_step steps[N64_STEPS], rg_size size, uint64_t seed, rg_error *error);
bool n64_record_steps(const n64_step steps[N64_STEPS], rg_frame *frame, rg_error *error);
void n64_free_steps(n64_step steps[N64_STEPS]);

#endif
