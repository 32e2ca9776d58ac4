/* Choosing cases by filters and by shard. */
#ifndef RG_GATE_SELECTION_H
#define RG_GATE_SELECTION_H

#include "gate/suite.h"
#include "os/hash.h"

typedef struct {
    char *const *filters; /* none selects everything */
    size_t filter_count;
    uint32_t shard, shard_count; /* from 1; both 0 without shards */
} rg_selection;

/* A filter that matches nothing is a failure. Free the list whatever the result. Unless it is NULL,
   `divided` receives a digest of the cases that the shards divide among them. */
bool rg_select_cases(rg_suite *suite, const rg_selection *selection, rg_case_list *cases, rg_hash *divided,
                     rg_error *error);

/* Whether a list from rg_select_cases holds the case, by itself or with its whole scene. */
bool rg_is_selected(const rg_case_list *cases, rg_case item);

#endif
