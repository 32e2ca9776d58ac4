/* Users' text inside Markdown and HTML, for the gate's reports and the benchmarks'. */
#ifndef RG_REPORT_MARKUP_H
#define RG_REPORT_MARKUP_H

#include <jansson.h>
#include <stdbool.h>
#include <stdio.h>

/* Text on one line and cut to a readable length, with nothing that Markdown or a table reads as markup. */
void rg_report_put_markdown(const char *raw, FILE *stream);

/* For XML and HTML. */
void rg_report_put_xml(const char *raw, bool in_attribute, FILE *stream);

/* Copies a page's template up to `marker`, which must be there, and returns what follows the marker. */
const char *rg_report_put_until(const char *template, const char *marker, FILE *stream);

/* JSON that is safe inside a script element. */
void rg_report_put_script_json(const json_t *json, FILE *stream);

#endif
