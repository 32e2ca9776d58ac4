#include "results/command.h"

#include "os/json.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void put_word(const char *word, FILE *stream)
{
    if (rg_is_utf8(word)) {
        char *quoted = rg_need(rg_shell_quote(word));
        fputs(quoted, stream);
        free(quoted);
        return;
    }
    /* Other bytes would not survive the clipboard, so the shell makes them. */
    fputs("\"$(printf '", stream);
    for (const unsigned char *byte = (const unsigned char *)word; *byte; byte++)
        fprintf(stream, isalnum(*byte) || *byte == '/' || *byte == '.' ? "%c" : "\\%03o", *byte);
    fputs("')\"", stream);
}

char *rg_command_line(const rg_texts *arguments)
{
    char *line = NULL;
    size_t size;
    FILE *stream = rg_need(open_memstream(&line, &size));
    for (size_t i = 0; i < arguments->count; i++) {
        fputs(i ? " " : "", stream);
        put_word(arguments->items[i], stream);
    }
    return rg_need(fclose(stream) == 0 ? line : NULL);
}

rg_texts rg_command_as_utf8(const rg_texts *arguments)
{
    size_t valid = 0;
    while (valid < arguments->count && rg_is_utf8(arguments->items[valid]))
        valid++;
    if (valid == arguments->count)
        return rg_texts_copy(arguments);
    rg_texts command = {0};
    char *line = rg_command_line(arguments);
    rg_texts_add(&command, "sh");
    rg_texts_add(&command, "-c");
    rg_texts_format(&command, "%s \"$@\"", line);
    rg_texts_add(&command, "sh");
    free(line);
    return command;
}

void rg_paste_option(rg_texts *command, const char *option, const char *value, const char *usual)
{
    if (!value || (usual && strcmp(value, usual) == 0))
        return;
    rg_texts_add(command, option);
    rg_texts_add(command, value);
}

void rg_paste_tolerance(rg_texts *command, const rg_tolerance *tolerance)
{
    char text[64];
    snprintf(text, sizeof text, "%u", tolerance->channel);
    rg_paste_option(command, "--channel", text, "0");
    if (tolerance->percent > 0) {
        int length = snprintf(text, sizeof text, "%.7f", tolerance->percent);
        while (text[length - 1] == '0')
            length--;
        memcpy(text + length - (text[length - 1] == '.'), "%", sizeof "%");
    } else {
        snprintf(text, sizeof text, "%u", tolerance->pixels);
    }
    rg_paste_option(command, "--pixels", text, "0");
    for (size_t i = 0; i < tolerance->ignored_count; i++) {
        rg_rect region = tolerance->ignored[i];
        snprintf(text, sizeof text, "%d,%d,%d,%d", region.x, region.y, region.width, region.height);
        rg_paste_option(command, "--ignore", text, NULL);
    }
}

void rg_paste_operand(rg_texts *command, const char *operand)
{
    rg_texts_format(command, "%s%s", operand[0] == '-' ? "./" : "", operand);
}
