/* Saying in words why a pixel has its colour. */
#ifndef RG_EXPLAIN_EXPLAIN_H
#define RG_EXPLAIN_EXPLAIN_H

#include "runner/runner.h"

typedef struct {
    char *text; /* one line, complete in itself and indented with spaces */
    char *file; /* set, with `line`, only where the text blames a scene line: worth an annotation */
    uint32_t line;
} rg_explanation_line;

/* Start from zero. Each function below appends; call rg_explanation_free whatever it returns. */
typedef struct {
    rg_explanation_line *lines;
    uint32_t line_count;
    size_t line_capacity;
} rg_explanation;

void rg_explanation_free(rg_explanation *explanation);

typedef enum {
    RG_DETAIL_BRIEF,      /* the last few draws, each with a few of its named values and texels */
    RG_DETAIL_VALUES,     /* every draw, with all of those */
    RG_DETAIL_OPERATIONS, /* and every operation */
} rg_detail;

typedef struct {
    rg_target target;
    uint32_t x, y;
} rg_pixel;

/* Every clear and primitive that touched the pixel, in drawing order. */
bool rg_explain_pixel(const rg_frame *frame, const rg_runner *runner, rg_pixel pixel, rg_detail detail,
                      rg_explanation *explanation, rg_error *error);

/* The scene lines that own the marked pixels, most pixels first, and the history of one such pixel. Where a
   pass owns most, the lines that show through it are named too, and one that fits better comes first.
   `marks` has a byte for each pixel of the picture, top row first; 0 is unmarked. */
bool rg_explain_owners(const rg_frame *frame, const rg_runner *runner, const uint8_t *marks,
                       rg_explanation *explanation, rg_error *error);

/* Given a pixel of the picture on which two pipelines disagree: the first draw and operation where
   they part, with both values. A difference that came from a snapshot is followed to its source. */
bool rg_explain_divergence(const rg_frame *frame, const rg_runner *first, const rg_runner *second, uint32_t x,
                           uint32_t y, rg_explanation *explanation, rg_error *error);

#endif
