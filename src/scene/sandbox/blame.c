#include "scene/sandbox/blame.h"

#include <ctype.h>
#include <limits.h>
#include <stdbool.h>
#include <string.h>

static bool is_word_byte(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_';
}

/* The next `word` that stands alone, or NULL. */
static const char *find_word(const char *text, const char *from, const char *word)
{
    size_t length = strlen(word);
    for (const char *at = from; length && (at = strstr(at, word)); at += length)
        if ((at == text || !is_word_byte(at[-1])) && !is_word_byte(at[length]))
            return at;
    return NULL;
}

/* The last of the least indented `return`s, or else the start. */
static const char *find_return(const char *text)
{
    const char *best = text;
    size_t least = SIZE_MAX;
    for (const char *line = text; *line; line += strspn(line, "\r\n")) {
        size_t indent = strspn(line, " \t");
        if (indent <= least && strncmp(line + indent, "return", 6) == 0 && !is_word_byte(line[indent + 6])) {
            least = indent;
            best = line;
        }
        line += strcspn(line, "\r\n");
    }
    return best;
}

/* Of the places from `from` on that set `key`, the first of those nested least deeply in braces. */
static const char *find_assignment(const char *text, const char *from, const char *key)
{
    const char *best = NULL, *counted = from;
    long depth = 0, least = LONG_MAX;
    for (const char *at = from; (at = find_word(text, at, key)); at += strlen(key)) {
        for (; counted < at; counted++)
            depth += (*counted == '{') - (*counted == '}');
        const char *after = at + strlen(key);
        after += strspn(after, " \t");
        if (after[0] == '=' && after[1] != '=' && depth < least) {
            least = depth;
            best = at;
        }
    }
    return best;
}

uint32_t rg_line_of_key(const char *text, const char *key)
{
    if (!text)
        return 0;
    const char *returned = find_return(text), *place = key ? find_assignment(text, returned, key) : NULL;
    if (!place && key)
        place = find_assignment(text, text, key);
    uint32_t line = 1;
    for (const char *at = text; at < (place ? place : returned); at++)
        line += *at == '\n' || (*at == '\r' && at[1] != '\n');
    return line;
}
