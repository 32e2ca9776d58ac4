/* A file's bytes to tokens, each of which knows the line that the user sees it on. */
#include "shader/glsl/translation.h"

#include "os/file.h"

#include <ctype.h>

/* Follows inline code through the file that holds it. */
typedef struct {
    const char *text, *cursor;
    size_t size;
    uint32_t line, fallback;
    size_t budget; /* bytes left to search, so that generated code cannot take quadratic time */
} host_file;

/* A copy with no byte order mark, "\n" for every kind of line end, and a blank for each zero byte. */
static char *clean_copy(rg_translation *t, const char *text, size_t size)
{
    char *copy = rg_glsl_allocate(t, size + 1);
    size_t length = 0;
    for (size_t i = rg_bom_length(text, size); i < size; i++) {
        if (text[i] != '\r')
            copy[length++] = (char)(text[i] ? text[i] : ' ');
        else if (i + 1 == size || text[i + 1] != '\n')
            copy[length++] = '\n';
    }
    return copy;
}

static uint32_t count_newlines(const char *from, const char *to)
{
    uint32_t count = 0;
    for (; from < to; from++)
        count += *from == '\n';
    return count;
}

static void move_cursor(host_file *host, const char *to)
{
    if (to >= host->cursor)
        host->line += count_newlines(host->cursor, to);
    else
        host->line -= count_newlines(to, host->cursor);
    host->cursor = to;
}

/* Code may be joined from several strings, so each line is sought by itself, onward from the last. */
static uint32_t find_in_host(host_file *host, const char *line, size_t length)
{
    if (length == 0)
        return host->line;
    if (host->budget == 0)
        return host->fallback;
    host->budget -= host->size < host->budget ? host->size : host->budget;
    const char *found = memmem(host->cursor, host->size - (size_t)(host->cursor - host->text), line, length);
    if (!found)
        found = memmem(host->text, host->size, line, length);
    if (!found)
        return host->fallback;
    move_cursor(host, found + length);
    return host->line;
}

/* Adds the text's lines to the translation's, and joins those that end with a backslash. Returns where each
   then starts. */
static const uint32_t *join_lines(rg_translation *t, const rg_glsl *glsl, char *text)
{
    host_file host = {.line = 1, .fallback = glsl->host_line, .budget = 1U << 30};
    const char *whole = NULL;
    if (glsl->host) {
        host.cursor = host.text = clean_copy(t, glsl->host, glsl->host_size);
        host.size = strlen(host.text);
        whole = strstr(host.text, text);
        move_cursor(&host, whole ? whole : host.text);
    }
    uint32_t count = count_newlines(text, text + strlen(text)) + 1, joined = 0;
    uint32_t *starts = rg_glsl_allocate(t, (count + 1) * sizeof *starts);
    const char *at = text;
    for (uint32_t i = 0; i < count; i++) {
        size_t length = strcspn(at, "\n"), kept = length + (at[length] == '\n');
        uint32_t line =
            glsl->host && !whole ? find_in_host(&host, at, length) : glsl->lines_before + host.line + i;
        if (!rg_array_push(&t->lines, (rg_glsl_line){.file = glsl->name, .line = line, .number = i + 1}))
            rg_glsl_fail_memory(t);
        const char *next = at + kept;
        if (kept > length && length && at[length - 1] == '\\')
            kept -= 2;
        starts[i] = joined;
        memmove(text + joined, at, kept);
        joined += (uint32_t)kept;
        at = next;
    }
    text[joined] = '\0';
    starts[count] = UINT32_MAX;
    return starts;
}

static bool continues_name(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

static size_t number_length(const char *text)
{
    bool is_hex = text[0] == '0' && (text[1] == 'x' || text[1] == 'X');
    size_t length = 1;
    while (continues_name(text[length]) || text[length] == '.' ||
           (!is_hex && (text[length] == '+' || text[length] == '-') && (text[length - 1] | 32) == 'e'))
        length++;
    return length;
}

size_t rg_glsl_token_length(const char *text)
{
    size_t length = 0;
    if (isdigit((unsigned char)text[*text == '.']))
        return number_length(text);
    while (continues_name(text[length]))
        length++;
    if (length || !*text)
        return length;
    if (*text == '"') {
        length = 1 + strcspn(text + 1, "\"\n");
        return text[length] == '"' ? length + 1 : 1;
    }
    while ((unsigned char)text[length] >= 128)
        length++;
    if (length)
        return length;
    if (text[1] == *text && strchr("<>+-&|^#", *text))
        return (*text == '<' || *text == '>') && text[2] == '=' ? 3 : 2;
    return text[1] == '=' && strchr("<>+-&|^*/%=!", *text) ? 2 : 1;
}

rg_tokens rg_glsl_read_tokens(rg_translation *t, const rg_glsl *glsl)
{
    uint32_t first = (uint32_t)t->lines.count, line = 0;
    t->bytes_read += glsl->size;
    if (t->bytes_read > RG_MAX_GLSL_BYTES)
        rg_glsl_fail_limit(t, "the shader with its includes is longer than", RG_MAX_GLSL_BYTES, " bytes");
    char *text = clean_copy(t, glsl->text, glsl->size);
    const uint32_t *starts = join_lines(t, glsl, text);
    if (rg_has_utf16_bom(glsl->text, glsl->size))
        rg_glsl_fail(t, first, "the file is UTF-16; save it as UTF-8");
    rg_tokens tokens = {0};
    rg_token token = {.starts_line = true};
    for (const char *at = text; *at;) {
        while (starts[line + 1] <= (size_t)(at - text))
            line++;
        t->line = token.line = first + line;
        size_t length = 1;
        if (at[0] == '/' && at[1] == '/') {
            length = strcspn(at, "\n");
        } else if (at[0] == '/' && at[1] == '*') {
            const char *end = strstr(at + 2, "*/");
            if (!end)
                rg_glsl_fail(t, t->line, "the text ends inside a /* comment");
            length = (size_t)(end + 2 - at);
        } else if (!isspace((unsigned char)*at)) {
            length = rg_glsl_token_length(at);
            token.word = rg_glsl_intern(t, at, length);
            rg_tokens_push(t, &tokens, token);
        }
        token = (rg_token){.starts_line = *at == '\n' || (token.starts_line && !token.word),
                           .follows_blank = !token.word};
        at += length;
    }
    if (!*text)
        t->line = first;
    rg_tokens_close(t, &tokens);
    return tokens;
}

void rg_tokens_add(rg_translation *t, rg_tokens *tokens, uint32_t line, const char *text)
{
    while (*text) {
        size_t blanks = strspn(text, " \t\r\n"), is_hidden = text[blanks] == '@';
        text += blanks + is_hidden;
        rg_word *word = rg_glsl_intern(t, text, rg_glsl_token_length(text));
        text += word->length;
        if (word->length)
            rg_tokens_push(t, tokens,
                           (rg_token){.word = is_hidden ? rg_glsl_hidden(t, word) : word,
                                      .line = line,
                                      .follows_blank = blanks > 0});
    }
}
