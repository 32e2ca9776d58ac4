/* Which scene line best accounts for a set of pixels that a later pass drew over. Private to this folder. */
#ifndef RG_EXPLAIN_REACH_H
#define RG_EXPLAIN_REACH_H

#include "raster/inspect.h"
#include "runner/runner.h"

/* A line reaches the pixels of the picture that change when all that it draws is left out. */
typedef struct {
    rg_origin origin;
    bool cleared;         /* it only clears */
    uint32_t pixel_count; /* that it reaches */
    uint32_t marked_count, first_marked;
} rg_reach;

enum { RG_REACHES_KEPT = 4 };

typedef struct {
    rg_reach lines[RG_REACHES_KEPT]; /* the likeliest first */
    uint32_t line_count;
    bool first_beats_pass; /* it accounts for the marks clearly better than the pass does */
} rg_suspects;

/* Whether the draw's colour is made from what earlier commands drew, other than by blending. */
bool rg_draw_reads_picture(const rg_frame *frame, const rg_draw_desc *draw);

/* Weighs every other line against `pass`, whose counts are of the pixels that it wrote last. It replays the
   frame a bounded number of times. */
bool rg_find_suspects(const rg_frame *frame, const rg_runner *runner, const uint8_t *marks,
                      const rg_reach *pass, rg_suspects *suspects, rg_error *error);

/* By file and line. */
int rg_compare_lines(rg_origin first, rg_origin second);

#endif
