/* The search behind rg_explain_divergence, over any source of traces, so that tests can plant faults. */
#ifndef RG_EXPLAIN_DIVERGENCE_H
#define RG_EXPLAIN_DIVERGENCE_H

#include "explain/explain.h"

typedef struct {
    const char *name;
    bool (*trace)(const void *context, const rg_frame *frame, rg_pixel pixel, rg_trace *trace,
                  rg_error *error);
    const void *context;
} rg_trace_source;

bool rg_explain_divergence_of(const rg_frame *frame, const rg_trace_source sources[2], rg_pixel pixel,
                              rg_explanation *explanation, rg_error *error);

#endif
