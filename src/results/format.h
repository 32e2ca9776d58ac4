/* The one writer and the one reader of results.json. Results also pass between processes in this form. */
#ifndef RG_RESULTS_FORMAT_H
#define RG_RESULTS_FORMAT_H

#include "results/results.h"

#include <jansson.h>

json_t *rg_results_to_json(const rg_results *results);
/* `path` is for messages. Free the results whatever the outcome. */
bool rg_results_parse(const char *path, const char *text, size_t size, rg_results *results, rg_error *error);

/* The caller frees the text. */
char *rg_result_to_text(const rg_result *result);
/* A failure leaves the result empty. */
bool rg_result_parse(const char *text, size_t size, rg_result *result);

#endif
