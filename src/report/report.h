/* Turns the results of a run (docs/results.md) into what people and CI systems read. */
#ifndef RG_REPORT_REPORT_H
#define RG_REPORT_REPORT_H

#include "raster/error.h"

#include <jansson.h>
#include <stdio.h>

/* A format leaves failed writes for whoever closes the stream. */
typedef void rg_report_format(const json_t *json, FILE *stream);

/* Writes one file atomically, making the folders on the way. */
bool rg_report_save(const char *path, rg_report_format *format, const json_t *json, rg_error *error);

/* Writes results.json, junit.xml, summary.md and index.html to `folder`, which already holds the pictures
   that the results name. */
bool rg_report_write(const json_t *results, const char *folder, rg_error *error);

/* Under GitHub Actions, prints an annotation for each failure to `stream` and appends the summary to the
   job's page. Elsewhere it does nothing. */
bool rg_report_to_github(const json_t *results, FILE *stream, rg_error *error);

/* Arguments as one line for a shell, to be freed. */
char *rg_report_command(const json_t *arguments);

#endif
