/* Comparing two pictures into a case's result, and saving the evidence. */
#ifndef RG_GATE_JUDGE_H
#define RG_GATE_JUDGE_H

#include "image/compare.h"
#include "os/file.h"
#include "results/result.h"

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
/* Writes the file that it came from, or else encodes it. Makes the folders on the way. */
bool rg_picture_write(const char *path, const rg_picture *picture, rg_error *error);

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

/* Fills in the result's size, tolerance, difference, labels and notes. Returns whether it holds, and
   fails the result if it does not; passing it is left to the caller. */
bool rg_judge(rg_comparison *comparison, rg_result *result);

/* Writes the three pictures of a failure to `out`, or else the actual one. */
void rg_save_evidence(const rg_comparison *comparison, const char *out, rg_result *result);

#endif
