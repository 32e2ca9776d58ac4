/* What the report formats share. Strings in the results are valid UTF-8, but otherwise anything. */
#ifndef RG_REPORT_FORMATS_H
#define RG_REPORT_FORMATS_H

#include "os/json.h"
#include "report/markup.h"
#include "report/report.h"

#include <string.h>

rg_report_format rg_report_html, rg_report_junit, rg_report_markdown;

/* Writes the scripts through which the page reads the pixels of cases that did not pass. */
bool rg_report_picture_scripts(const json_t *results, const char *folder, rg_error *error);

/* "" where the field is null. */
static inline const char *text_of(const json_t *object, const char *key)
{
    const char *text = rg_text_field(object, key);
    return text ? text : "";
}

static inline bool has_verdict(const json_t *entry, const char *verdict)
{
    return rg_field_is(entry, "verdict", verdict);
}

/* A failed case's message, explanation and commands as plain text, to be freed. */
char *rg_report_details(const json_t *entry);

#endif
