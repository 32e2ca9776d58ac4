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

static const char *reference_for(char character, bool in_attribute)
{
    switch (character) {
    case '<': return "&lt;";
    case '>': return "&gt;";
    case '&': return "&amp;";
    case '"': return "&quot;";
    case '\t': return "&#9;";
    case '\r': return "&#13;";
    case '\n': return in_attribute ? "&#10;" : "\n";
    default: return NULL;
    }
}

/* XML 1.0 cannot hold the other control characters, nor U+FFFE and U+FFFF, even as references. */
void rg_report_put_xml(const char *raw, bool in_attribute, FILE *stream)
{
    char *valid = rg_as_utf8(raw);
    for (const char *text = valid; *text; text++) {
        const char *reference = reference_for(*text, in_attribute);
        if (reference) {
            fputs(reference, stream);
        } else if ((unsigned char)*text < ' ') {
            fprintf(stream, "\\x%02x", *text);
        } else if (strncmp(text, "\xef\xbf\xbe", 3) == 0 || strncmp(text, "\xef\xbf\xbf", 3) == 0) {
            fputs("\xef\xbf\xbd", stream);
            text += 2;
        } else {
            fputc(*text, stream);
        }
    }
    free(valid);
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
