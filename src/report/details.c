#include "os/text.h"
#include "report/formats.h"

#include <stdlib.h>

/* Closes a stream from open_memstream and returns its text. */
static char *finish_text(FILE *stream, char **text, bool ok)
{
    ok = ok && !ferror(stream);
    if (fclose(stream) == 0 && ok)
        return *text;
    free(*text);
    return NULL;
}

static bool put_arguments(const json_t *arguments, FILE *stream)
{
    for (size_t i = 0; i < json_array_size(arguments); i++) {
        const char *word = json_string_value(json_array_get(arguments, i));
        char *quoted = rg_shell_quote(word ? word : "");
        if (!quoted)
            return false;
        fprintf(stream, "%s%s", i ? " " : "", quoted);
        free(quoted);
    }
    return true;
}

char *rg_report_command(const json_t *arguments)
{
    char *text = NULL;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    return stream ? finish_text(stream, &text, put_arguments(arguments, stream)) : NULL;
}

static bool put_command(const char *label, const json_t *arguments, FILE *stream)
{
    if (json_array_size(arguments) > 0)
        fprintf(stream, "\n%s: ", label);
    return put_arguments(arguments, stream);
}

char *rg_report_details(const json_t *entry)
{
    char *text = NULL;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    if (!stream)
        return NULL;
    fputs(text_of(entry, "message"), stream);
    size_t index;
    json_t *line;
    json_array_foreach (json_object_get(entry, "explanation"), index, line)
        fprintf(stream, "\n%s", text_of(line, "text"));
    bool ok = put_command("Reproduce", json_object_get(entry, "reproduce"), stream) &&
              put_command("Accept", json_object_get(entry, "accept"), stream);
    return finish_text(stream, &text, ok);
}
