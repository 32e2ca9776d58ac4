/* The search behind rg_explain_parting, over any source of traces, so that tests can plant faults. */
#ifndef RG_EXPLAIN_PARTING_H
#define RG_EXPLAIN_PARTING_H

#include "explain/explain.h"

typedef struct {
    const char *name;
    bool (*trace)(const void *context, const rg_frame *frame, rg_pixel pixel, rg_trace *trace,
                  rg_error *error);
    const void *context;
} rg_tracer;

bool rg_explain_parting_of(const rg_frame *frame, const rg_tracer tracers[2], rg_pixel pixel,
                           rg_explanation *explanation, rg_error *error);

#endif
