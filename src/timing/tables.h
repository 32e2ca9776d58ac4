/* The figures as tables of text, which the terminal, Markdown and HTML all show. */
#ifndef RG_TIMING_TABLES_H
#define RG_TIMING_TABLES_H

#include "report/formats.h"

/* [{"title", "note", "rows": [[cell]], "numeric": [bool]}], with the headings as the first row. Tables and
   columns that would be empty are left out. */
json_t *rg_bench_tables(const json_t *figures);

/* One line on the CPU, compiler and commit, to be freed. */
char *rg_bench_caption(const json_t *figures);

rg_report_format rg_bench_text, rg_bench_markdown, rg_bench_html, rg_bench_json;

#endif
