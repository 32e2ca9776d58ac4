/* Comparing two pictures into a case's result, and saving the evidence. */
#ifndef RG_GATE_JUDGE_H
#define RG_GATE_JUDGE_H

#include "gate/result.h"
#include "image/compare.h"
#include "os/file.h"

/* Zero is no picture. */
typedef struct {
    rg_image image;
    rg_bytes file; /* the PNG that it came from, if any: copying it is cheaper than encoding */
} rg_picture;

bool rg_picture_read(const char *path, rg_picture *picture, rg_error *error);
/* The second half of loading. `path` is for the message. */
bool rg_picture_decode(const char *path, unsigned keep, rg_picture *picture, rg_error *error);
bool rg_picture_load(const char *path, unsigned keep, rg_picture *picture, rg_error *error);
void rg_picture_free(rg_picture *picture);

typedef struct {
    const rg_picture *golden, *actual; /* either may be empty, if the result already says why */
    const char *golden_label, *actual_label;
    rg_tolerance tolerance;
    const char *reason; /* for the tolerance, or NULL */
    rg_cause cause;     /* if they differ; RG_CAUSE_NONE for pixels_differ and size_differs */
    bool must_differ;
    bool always_mark;

    rg_difference difference;
    uint8_t *marks; /* set, for the caller to free, if pictures of one size failed or `always_mark` */
} rg_comparison;

/* Fills in the result's size, tolerance, difference, labels and notes. Returns whether it holds. */
bool rg_judge(rg_comparison *comparison, json_t *result);

/* Writes the three pictures of a failure to `out`, or the actual one of a pass. */
void rg_save_evidence(const rg_comparison *comparison, const char *out, json_t *result);

#endif
