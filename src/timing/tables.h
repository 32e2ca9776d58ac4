/* The figures as tables of text, which the terminal, Markdown and HTML all show. */
#ifndef RG_TIMING_TABLES_H
#define RG_TIMING_TABLES_H

#include "os/json.h"
#include "report/markup.h"

/* "" where the field is null. */
static inline const char *text_of(const json_t *object, const char *key)
{
    const char *text = rg_text_field(object, key);
    return text ? text : "";
}

/* [{"title", "note", "rows": [[cell]], "numeric": [bool]}], with the headings as the first row. Tables and
   columns that would be empty are left out. */
json_t *rg_bench_tables(const json_t *figures);

/* Lines of text: one on the CPU, compiler and commit, and then what the speed gate compared with. */
json_t *rg_bench_captions(const json_t *figures);

/* A line for each wrong picture and each verdict of slower. The run passes if there is none. */
json_t *rg_bench_failures(const json_t *figures);

/* A format leaves failed writes for whoever closes the stream. */
typedef void rg_bench_format(const json_t *figures, FILE *stream);
rg_bench_format rg_bench_text, rg_bench_markdown, rg_bench_html, rg_bench_json;

#endif
