/* The results of a whole run. docs/results.md describes the fields. */
#ifndef RG_RESULTS_RESULTS_H
#define RG_RESULTS_RESULTS_H

#include "results/result.h"

typedef enum { RG_MADE_BY_CHECK, RG_MADE_BY_DIFF, RG_MADE_BY_COLLECT, RG_MADE_BY_COUNT } rg_made_by;

typedef struct {
    char *name;
    char *status; /* see rg_runner_status_name */
    char *why;
    bool ran;
    char *engine; /* "interpreter", "compiler" or, after a merge, "mixed"; NULL if it did not run */
} rg_pipeline_use;

/* A file of the suite, as a shard found it. */
typedef struct {
    char *name, *digest;
    bool used; /* this shard's verdicts depend on it */
} rg_suite_file;

typedef struct {
    uint32_t index, count; /* from 1; both 0 without shards */
    char *selection;
    RG_ARRAY(rg_suite_file) files;
} rg_shard;

typedef RG_ARRAY(rg_result) rg_result_list;

/* Start from zero. It owns all that it points to. */
typedef struct {
    char *rastergate; /* the version that wrote them; NULL for this one */
    rg_made_by command;
    rg_texts problems, warnings, orphans;
    double seconds;
    RG_ARRAY(rg_pipeline_use) pipelines;
    char *renderer;
    char *golden_folder; /* of pictures that no scene drew */
    rg_shard shard;
    rg_texts accept;
    rg_result_list cases;
} rg_results;

void rg_result_list_free(rg_result_list *list);
void rg_results_free(rg_results *results);

/* By name, with numbers in it by their value. */
void rg_result_list_sort(rg_result_list *list);
/* In a sorted list; NULL if there is none. */
const rg_result *rg_result_list_find(const rg_result_list *list, const char *name);

/* As in "interpreter on scalar; compiler on sse, avx2", or NULL if no engine is known. The caller frees it.
 */
char *rg_describe_engines(const rg_results *results);

size_t rg_results_count(const rg_results *results, rg_verdict verdict);

typedef RG_ARRAY(const rg_result *) rg_failures;

/* The failed cases of concluded results. Those of one group follow each other, with any breakdown first, at
   the place of the earliest by name. Free `items`. */
rg_failures rg_results_failures(const rg_results *results);
bool rg_in_one_group(const rg_result *first, const rg_result *second);

/* Sorts the cases, fails those that are undecided, groups the failures, and adds a problem if nothing was
   compared. */
void rg_results_conclude(rg_results *results);
/* False with any problem, or any case that failed or is undecided. */
bool rg_results_ok(const rg_results *results);

#endif
