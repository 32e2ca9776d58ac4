#include "os/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char BLANKS[] = " \t\r\n";

char *rg_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = NULL;
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    return length < 0 ? NULL : text;
}

bool rg_take_prefix(const char **text, const char *prefix)
{
    bool is_there = rg_starts_with(*text, prefix);
    *text += is_there ? strlen(prefix) : 0;
    return is_there;
}

bool rg_starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

char *rg_shell_quote(const char *word)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+.,/:@%";
    if (*word && word[strspn(word, plain)] == '\0')
        return strdup(word);

    char *quoted = malloc(4 * strlen(word) + 3);
    if (!quoted)
        return NULL;
    char *end = stpcpy(quoted, "'");
    for (; *word; word++) {
        if (*word == '\'')
            end = stpcpy(end, "'\\''");
        else
            *end++ = *word;
    }
    stpcpy(end, "'");
    return quoted;
}

/* Copies the word at *from to *to without its quotes, and moves both past it. */
static bool copy_word(const char **from, char **to, rg_error *error)
{
    const char *in = *from;
    char *out = *to;
    int quote = 0;
    for (; *in && (quote || !strchr(BLANKS, *in)); in++) {
        if (*in == quote)
            quote = 0;
        else if (!quote && (*in == '\'' || *in == '"'))
            quote = (unsigned char)*in;
        else if (!quote && strchr("|&;<>`$", *in))
            return rg_fail(error, RG_ERROR_INPUT,
                           "'%c' needs a shell, and commands run without one; put it in a script", *in);
        else if (*in == '\\' && in[1] && (!quote || (quote == '"' && strchr("\"\\$`", in[1]))))
            *out++ = *++in;
        else
            *out++ = *in;
    }
    if (quote)
        return rg_fail(error, RG_ERROR_INPUT, "the command has a %c that is never closed", quote);
    *out++ = '\0';
    *from = in;
    *to = out;
    return true;
}

char **rg_split_command(const char *command, rg_error *error)
{
    size_t length = strlen(command);
    size_t slots = length / 2 + 2;
    char **words = calloc(1, slots * sizeof(char *) + length + 1);
    if (!words) {
        rg_fail_memory(error);
        return NULL;
    }
    char *text = (char *)(words + slots);
    command += strspn(command, BLANKS);
    bool ok = *command || rg_fail(error, RG_ERROR_INPUT, "the command is empty");
    for (size_t count = 0; ok && *command; count++) {
        words[count] = text;
        ok = copy_word(&command, &text, error);
        command += strspn(command, BLANKS);
    }
    if (ok)
        return words;
    free(words);
    return NULL;
}
