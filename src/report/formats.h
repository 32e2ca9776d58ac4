/* What the report formats share. */
#ifndef RG_REPORT_FORMATS_H
#define RG_REPORT_FORMATS_H

#include "results/results.h"

#include <stdio.h>

/* A format leaves failed writes for whoever closes the stream. */
typedef void rg_report_format(const rg_results *results, FILE *stream);
rg_report_format rg_report_html, rg_report_junit, rg_report_markdown;
/* The part of the page that needs no scripts, and the style sheet that it links to if there are failures. */
rg_report_format rg_report_plain_html, rg_report_plain_style;

/* Writes the scripts through which the page reads the pixels of cases that did not pass. */
bool rg_report_picture_scripts(const rg_results *results, const char *folder, rg_error *error);

/* A failed case's message, explanation and commands as plain text, to be freed. */
char *rg_report_details(const rg_result *result);

#endif
