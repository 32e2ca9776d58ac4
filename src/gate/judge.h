/* Comparing two pictures into a case's result, and saving the evidence. */
#ifndef RG_GATE_JUDGE_H
#define RG_GATE_JUDGE_H

#include "image/compare.h"
#include "image/picture.h"
#include "results/result.h"

typedef struct {
    const rg_picture *golden, *actual; /* either may be empty, if the result already says why */
    const char *golden_label, *actual_label;
    rg_tolerance tolerance;
    const char *reason; /* for the tolerance, or NULL */
    rg_cause cause;     /* if they differ; RG_CAUSE_NONE for pixels_differ and size_differs */
    bool must_differ;
    bool always_mark;

    rg_difference difference;
    uint8_t *marks; /* set if pictures of one size failed or `always_mark` */
    rg_picture
        frames[2]; /* of two animations, the first that differ; `golden` and `actual` then point here */
} rg_comparison;

void rg_comparison_free(rg_comparison *comparison);

/* Fills in the result's size, tolerance, difference, labels and notes. Returns whether it holds, and
   fails the result if it does not; passing it is left to the caller. */
bool rg_judge(rg_comparison *comparison, rg_result *result);

/* Writes the three pictures of a failure to `out`, or else the actual one. */
void rg_save_evidence(const rg_comparison *comparison, const char *out, rg_result *result);

/* For a picture that no scene drew: says which file its golden is, and what that holds now. */
void rg_record_golden(const char *file, const rg_picture *golden, rg_result *result);

#endif
