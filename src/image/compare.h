/* Comparing two pictures of one size by their stored samples: in 16 bits if both have `deep`. */
#ifndef RG_IMAGE_COMPARE_H
#define RG_IMAGE_COMPARE_H

#include "image/image.h"

/* Zero is an exact comparison of everything. */
typedef struct {
    uint32_t channel; /* how far a channel may be off, in 255ths at any depth */
    uint32_t pixels;  /* how many pixels may be off by more */
    const rg_rect *ignored;
    size_t ignored_count;
    double percent; /* of the compared pixels, if that allows more than `pixels` */
} rg_tolerance;

static inline bool rg_is_exact(const rg_tolerance *tolerance)
{
    return !tolerance->channel && !tolerance->pixels && !tolerance->ignored_count && tolerance->percent <= 0;
}

/* How many of `compared` pixels may differ. A share is rounded down. */
uint32_t rg_allowed_pixels(const rg_tolerance *tolerance, uint32_t compared);

/* Reads "12" into `pixels` or "0.1%" into `percent`, and zeroes the other. Returns what follows, or NULL. */
const char *rg_parse_pixel_allowance(const char *text, rg_tolerance *tolerance);

typedef struct {
    uint32_t pixels;   /* off by more than the tolerance's `channel` */
    uint32_t changed;  /* off at all */
    uint32_t compared; /* not ignored */
    uint32_t bit_depth, largest[4];
    rg_rect box; /* round those that `pixels` counts */
    struct {
        uint32_t x, y, expected[4], actual[4];
    } worst;
    uint32_t tolerated; /* the furthest that a tolerated channel is off, in 255ths rounded up */
} rg_difference;

typedef enum { RG_MARK_SAME, RG_MARK_IGNORED, RG_MARK_TOLERATED, RG_MARK_DIFFERENT } rg_mark;

bool rg_same_size(const rg_image *first, const rg_image *second);
/* Size and 8-bit pixels. */
bool rg_same_pixels(const rg_image *first, const rg_image *second);

/* `marks` is NULL, or receives an rg_mark in a byte for each pixel. */
void rg_compare_images(const rg_image *expected, const rg_image *actual, const rg_tolerance *tolerance,
                       rg_difference *difference, uint8_t *marks);

/* The larger of each number, and the regions of `second`. */
rg_tolerance rg_wider_tolerance(rg_tolerance first, rg_tolerance second);
/* The tightest tolerance that passes and is nowhere wider than the one that was applied, if that passed. */
rg_tolerance rg_needed_tolerance(const rg_difference *difference);

/* `expected` as pale grey; differing pixels in red, tolerated ones in amber, ignored ones in blue. The
   picture has `indices` and no `pixels`, which makes it several times quicker to save. */
bool rg_draw_marks(const rg_image *expected, const uint8_t *marks, rg_image *picture, rg_error *error);

#endif
