/* Turns the results of a run (docs/results.md) into what people and CI systems read. */
#ifndef RG_REPORT_REPORT_H
#define RG_REPORT_REPORT_H

#include "raster/error.h"

#include <jansson.h>
#include <stdio.h>

/* Writes index.html, junit.xml and summary.md to `folder`, which already holds the pictures that the
   results name. */
bool rg_report_write(const json_t *results, const char *folder, rg_error *error);

/* Under GitHub Actions, prints an annotation for each failure to `stream` and appends the summary to the
   job's page. Elsewhere it does nothing. */
bool rg_report_to_github(const json_t *results, FILE *stream, rg_error *error);

#endif
