/* Writing goldens. */
#ifndef RG_GATE_BLESS_H
#define RG_GATE_BLESS_H

#include "gate/expectations.h"
#include "gate/pipelines.h"
#include "gate/selection.h"
#include "os/hash.h"

typedef struct {
    rg_selection selection;
    rg_pipeline_request pipelines;
    const char *from; /* a report's folder, or NULL to draw afresh */
    const rg_expectations *expectations;
    const char *renderer;    /* whose pictures are to be pinned, or NULL for ours */
    const rg_text_set *only; /* with `from`: NULL, or the names to which the selection is narrowed */
    bool force, dry_run;
} rg_bless_request;

static inline bool rg_is_asked_for(const rg_bless_request *request, const char *name)
{
    return !request->only || rg_text_set_has(request->only, name);
}

typedef enum {
    RG_BLESS_REFUSED,
    RG_BLESS_WROTE,
    RG_BLESS_UNCHANGED,
    RG_BLESS_KEPT,
    RG_BLESS_NEEDLESS,    /* the case has no golden */
    RG_BLESS_UNSUPPORTED, /* by the renderer */
    RG_BLESS_MOVED,
    RG_BLESS_REMOVED,
    RG_BLESS_SKIPPED,
    RG_BLESS_ACTION_COUNT
} rg_bless_action;

typedef struct {
    rg_bless_action action;
    char *golden;          /* its path; NULL for some refusals */
    char *why;             /* it was kept, or would be written; or whence it moved */
    rg_result result;      /* has failed if it was refused */
    rg_hash first_picture; /* the rename digest of a golden written where there was none; else empty */
} rg_blessing;

typedef struct {
    RG_ARRAY(rg_blessing) cases; /* in order of name */
    rg_texts warnings;
} rg_blessings;

/* Fills in empty blessings. Free them whatever the result. */
bool rg_bless(rg_suite *suite, const rg_bless_request *request, rg_blessings *blessings, rg_error *error);
void rg_blessings_free(rg_blessings *blessings);

#endif
