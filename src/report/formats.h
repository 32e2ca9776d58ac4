/* What the report formats share. Strings in the results are valid UTF-8, but otherwise anything. */
#ifndef RG_REPORT_FORMATS_H
#define RG_REPORT_FORMATS_H

#include "report/report.h"

#include <string.h>

/* A writer leaves failed writes for whoever closes the stream; false means that memory ran out. */
typedef bool rg_report_format(const json_t *results, FILE *stream);

rg_report_format rg_report_html, rg_report_junit, rg_report_markdown;

/* Writes the scripts through which the page reads the pixels of cases that did not pass. */
bool rg_report_picture_scripts(const json_t *results, const char *folder, rg_error *error);

/* "" where the field is null. */
static inline const char *text_of(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static inline long long integer_of(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

static inline bool has_verdict(const json_t *entry, const char *verdict)
{
    return strcmp(text_of(entry, "verdict"), verdict) == 0;
}

/* Text on one line and cut to a readable length, with nothing that Markdown or a table reads as markup. */
void rg_report_put_markdown(const char *text, FILE *stream);

/* Copies a page's template up to `marker`, which must be there, and returns what follows the marker. */
const char *rg_report_put_until(const char *template, const char *marker, FILE *stream);

/* JSON that is safe inside a script element. */
bool rg_report_put_script_json(const json_t *json, FILE *stream);

/* Arguments as one line for a shell, to be freed. NULL if memory ran out. */
char *rg_report_command(const json_t *arguments);

/* A failed case's message, explanation and commands as plain text, to be freed. NULL if memory ran out. */
char *rg_report_details(const json_t *entry);

#endif
