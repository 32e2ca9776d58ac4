/* The expectations file: known failures, and tolerances and regions for other renderers. See docs/suites.md.
 */
#ifndef RG_GATE_EXPECTATIONS_H
#define RG_GATE_EXPECTATIONS_H

#include "os/listing.h"
#include "results/result.h"

#include <stdint.h>

typedef enum {
    RG_EXPECT_FAILURE,
    RG_EXPECT_TOLERANCE,
    RG_EXPECT_IGNORED,
    RG_EXPECT_UNSUPPORTED
} rg_expectation_kind;

typedef struct {
    rg_expectation_kind kind;
    const char *pattern, *reason;
    bool is_glob;
    rg_tolerance tolerance; /* without regions */
    rg_rect region;
    uint32_t line;
} rg_expectation;

/* Zero is an empty list. */
typedef struct {
    char *path, *text;
    RG_ARRAY(rg_expectation) lines;
    bool lists_unsupported; /* then it must list all that are */
} rg_expectations;

/* Free the list whatever the result. */
bool rg_expectations_parse(const char *path, const char *text, size_t size, rg_expectations *list,
                           rg_error *error);
bool rg_expectations_load(const char *path, rg_expectations *list, rg_error *error);
/* For our own pipelines: `path`, or else the cases folder's expectations.txt if it has one. */
bool rg_expectations_load_for_suite(const char *path, const char *cases_folder, rg_expectations *list,
                                    rg_error *error);
void rg_expectations_free(rg_expectations *list);

/* The first line of that kind to match the case, or NULL. `scene` is the case's file, if it has one. */
const rg_expectation *rg_expectation_for(const rg_expectations *list, rg_expectation_kind kind,
                                         const char *name, const char *scene);

/* What the lines make of `usual` for this case: the first `tolerate` replaces its numbers and gives
   `*reason`, and every `ignore` adds a region. Free its `ignored`. */
rg_tolerance rg_tolerance_for(const rg_expectations *list, const char *name, const char *scene,
                              rg_tolerance usual, const char **reason);

/* Turns a listed failure into a known one, and whatever else departs from the list into a failure. */
void rg_apply_expectations(const rg_expectations *list, rg_result *result);

/* Appends a sentence for each line that matches none of the files. */
void rg_warn_of_idle_expectations(const rg_expectations *list, const rg_listing *files, rg_texts *warnings);

#endif
