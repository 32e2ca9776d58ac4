#include "report/markup.h"

#include "os/json.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_TEXT = 300 };

void rg_report_put_markdown(const char *raw, FILE *stream)
{
    char *text = rg_as_utf8(raw ? raw : "");
    for (size_t i = 0; text[i]; i++) {
        unsigned char byte = (unsigned char)text[i];
        bool starts_character = (byte & 0xc0) != 0x80;
        if (i >= LONGEST_TEXT && starts_character) {
            fputs("...", stream);
            break;
        }
        if (byte == '<')
            fputs("&lt;", stream);
        else if (byte == '\n')
            fputs("<br>", stream);
        else if (strchr("\\`*_[]>|&~$", byte))
            fprintf(stream, "\\%c", byte);
        else
            fputc(byte < ' ' ? ' ' : byte, stream);
    }
    free(text);
}

/* In JSON a '<' can only be inside a string, and escaped it cannot end the script element. */
static int put_json(const char *text, size_t size, void *stream)
{
    for (size_t i = 0; i < size; i++) {
        if (text[i] == '<')
            fputs("\\u003c", stream);
        else
            fputc_unlocked(text[i], stream);
    }
    return 0;
}

void rg_report_put_script_json(const json_t *json, FILE *stream)
{
    json_dump_callback(json, put_json, stream, JSON_COMPACT);
}

const char *rg_report_put_until(const char *template, const char *marker, FILE *stream)
{
    const char *found = strstr(template, marker);
    fwrite(template, 1, (size_t)(found - template), stream);
    return found + strlen(marker);
}
