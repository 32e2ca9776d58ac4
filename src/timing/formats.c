/* The figures for a terminal, for Markdown and for programs. */
#include "os/json.h"
#include "timing/tables.h"

#include <stdlib.h>

static const char *cell_at(const json_t *row, size_t column)
{
    return json_string_value(json_array_get(row, column));
}

static size_t characters_in(const char *text)
{
    size_t count = 0;
    for (; *text; text++)
        count += (*text & 0xc0) != 0x80;
    return count;
}

static void put_text_row(const json_t *row, const json_t *numeric, const size_t *widths, FILE *stream)
{
    size_t columns = json_array_size(row);
    for (size_t column = 0; column < columns; column++) {
        const char *cell = cell_at(row, column);
        int padding = (int)(widths[column] - characters_in(cell));
        bool last = column + 1 == columns;
        if (json_is_true(json_array_get(numeric, column)))
            fprintf(stream, "%*s%s", padding, "", cell);
        else
            fprintf(stream, "%s%*s", cell, last ? 0 : padding, "");
        fputs(last ? "\n" : "  ", stream);
    }
}

static void put_text_table(const json_t *table, FILE *stream)
{
    const json_t *rows = json_object_get(table, "rows");
    const json_t *numeric = json_object_get(table, "numeric");
    size_t *widths = rg_need(calloc(json_array_size(numeric), sizeof *widths));
    size_t i;
    json_t *row;
    json_array_foreach (rows, i, row) {
        for (size_t column = 0; column < json_array_size(row); column++) {
            size_t width = characters_in(cell_at(row, column));
            widths[column] = width > widths[column] ? width : widths[column];
        }
    }
    const char *note = text_of(table, "note");
    fprintf(stream, "\n%s%s%s\n", text_of(table, "title"), *note ? ". " : "", note);
    json_array_foreach (rows, i, row)
        put_text_row(row, numeric, widths, stream);
    free(widths);
}

static void put_markdown_table(const json_t *table, FILE *stream)
{
    const json_t *numeric = json_object_get(table, "numeric");
    const char *note = text_of(table, "note");
    fprintf(stream, "\n## %s\n\n%s%s", text_of(table, "title"), note, *note ? "\n\n" : "");
    size_t i;
    json_t *row;
    json_array_foreach (json_object_get(table, "rows"), i, row) {
        for (size_t column = 0; column < json_array_size(row); column++) {
            fputs("| ", stream);
            rg_report_put_markdown(cell_at(row, column), stream);
            fputc(' ', stream);
        }
        for (size_t column = 0; i == 0 && column < json_array_size(row); column++)
            fprintf(stream, "%s|%s", column ? "" : "|\n",
                    json_is_true(json_array_get(numeric, column)) ? "--:" : "---");
        fputs("|\n", stream);
    }
}

static void put_tables(const json_t *figures, void (*put_table)(const json_t *, FILE *), FILE *stream)
{
    json_t *tables = rg_bench_tables(figures);
    size_t i;
    json_t *table;
    json_array_foreach (tables, i, table)
        put_table(table, stream);
    json_decref(tables);
}

static void put_plain(const char *text, FILE *stream)
{
    fputs(text, stream);
}

/* Takes `lines`. `first` goes before them all, if there are any. */
static void put_lines(json_t *lines, const char *first, const char *before, void (*put)(const char *, FILE *),
                      FILE *stream)
{
    for (size_t i = 0; i < json_array_size(lines); i++) {
        fprintf(stream, "%s%s", i ? "" : first, before);
        put(cell_at(lines, i), stream);
        fputc('\n', stream);
    }
    json_decref(lines);
}

void rg_bench_text(const json_t *figures, FILE *stream)
{
    put_lines(rg_bench_captions(figures), "", "", put_plain, stream);
    put_tables(figures, put_text_table, stream);
    put_lines(rg_bench_failures(figures), "\n", "FAILED: ", put_plain, stream);
}

void rg_bench_markdown(const json_t *figures, FILE *stream)
{
    put_lines(rg_bench_captions(figures), "# Benchmarks\n", "\n", rg_report_put_markdown, stream);
    put_lines(rg_bench_failures(figures), "\n", "- **FAILED:** ", rg_report_put_markdown, stream);
    put_tables(figures, put_markdown_table, stream);
}

void rg_bench_json(const json_t *figures, FILE *stream)
{
    json_dumpf(figures, stream, JSON_INDENT(2) | JSON_REAL_PRECISION(9));
    fputc('\n', stream);
}
