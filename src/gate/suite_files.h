/* Tells whether shards saw the same suite. A shard knows only what its own scenes read, so each digests every
   file; then a file that any of them used must be the same in all, and others, such as logs, may differ. */
#ifndef RG_GATE_SUITE_FILES_H
#define RG_GATE_SUITE_FILES_H

#include "gate/suite.h"
#include "results/results.h"

/* `expectations` is the path of that file, or NULL. */
bool rg_digest_suite_files(const rg_suite *suite, const char *expectations, rg_shard *shard, rg_error *error);
/* Once the shard's cases have run. */
void rg_mark_used_files(const rg_suite *suite, rg_shard *shard);

void rg_gather_used_files(const rg_shard *shard, rg_text_set *used);
/* The name of a file in `used` that the two did not find alike, or NULL. */
const char *rg_find_changed_file(const rg_shard *first, const rg_shard *second, const rg_text_set *used);

#endif
