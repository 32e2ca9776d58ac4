#include "report/formats.h"

#include <stdlib.h>

static char *text_from(rg_report_format *format, const json_t *json)
{
    char *text = NULL;
    size_t size;
    FILE *stream = rg_need(open_memstream(&text, &size));
    format(json, stream);
    bool whole = !ferror(stream);
    return rg_need(fclose(stream) == 0 && whole ? text : NULL);
}

static void put_arguments(const json_t *arguments, FILE *stream)
{
    for (size_t i = 0; i < json_array_size(arguments); i++) {
        const char *word = json_string_value(json_array_get(arguments, i));
        char *quoted = rg_need(rg_shell_quote(word ? word : ""));
        fprintf(stream, "%s%s", i ? " " : "", quoted);
        free(quoted);
    }
}

static void put_command(const char *label, const json_t *arguments, FILE *stream)
{
    if (json_array_size(arguments) > 0)
        fprintf(stream, "\n%s: ", label);
    put_arguments(arguments, stream);
}

static void put_details(const json_t *entry, FILE *stream)
{
    fputs(text_of(entry, "message"), stream);
    size_t index;
    json_t *line;
    json_array_foreach (json_object_get(entry, "explanation"), index, line)
        fprintf(stream, "\n%s", text_of(line, "text"));
    put_command("Reproduce", json_object_get(entry, "reproduce"), stream);
    put_command("Accept", json_object_get(entry, "accept"), stream);
}

char *rg_report_command(const json_t *arguments)
{
    return text_from(put_arguments, arguments);
}

char *rg_report_details(const json_t *entry)
{
    return text_from(put_details, entry);
}
