#include "shader/source.h"

#include "os/file.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    rg_source *source;
    const rg_shader_files *files;
    FILE *text, *lines;
    size_t bytes_read;
    const char *open_files[1 + RG_MAX_INCLUDE_DEPTH]; /* the shader itself, then its includes */
    uint32_t open_count, include_count;
    bool has_version;
    rg_source_line here;
    rg_error *error;
} expansion;

/* Follows inline code through the file that holds it. */
typedef struct {
    char *text;
    const char *cursor;
    uint32_t line, fallback;
    size_t budget; /* bytes left to search, so that generated code cannot take quadratic time */
} host_file;

/* A copy with no byte order mark, "\n" for every kind of line end, and a blank for each zero byte. */
static char *clean_copy(const char *text, size_t size)
{
    char *copy = calloc(size + 1, 1);
    if (!copy)
        return NULL;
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
    size_t behind = (size_t)(host->cursor - host->text), size = behind + strlen(host->cursor);
    host->budget -= size < host->budget ? size : host->budget;
    const char *found = memmem(host->cursor, size - behind, line, length);
    if (!found)
        found = memmem(host->text, size, line, length);
    if (!found)
        return host->fallback;
    move_cursor(host, found + length);
    return host->line;
}

static const char *skip_splices(const char *at)
{
    while (at[0] == '\\' && at[1] == '\n')
        at += 2;
    return at;
}

/* Copies one line as the preprocessor sees it, and returns the start of the next. A block comment leaves
   its line ends in place, except inside a directive, which goes on after it. */
static const char *take_line(const char *at, char *line, bool *in_block_comment)
{
    bool in_line_comment = false;
    char first = 0; /* that is no blank */
    for (at = skip_splices(at); *at; at = skip_splices(at + 1)) {
        if (*at == '\n' && !(*in_block_comment && first == '#'))
            break;
        const char *next = skip_splices(at + 1);
        if (*in_block_comment) {
            if (*at == '*' && *next == '/') {
                *in_block_comment = false;
                at = next;
            }
        } else if (in_line_comment || (*at == '/' && *next == '/')) {
            in_line_comment = true;
        } else if (*at == '/' && *next == '*') {
            *in_block_comment = true;
            *line++ = ' ';
            at = next;
        } else {
            *line++ = *at;
            if (!first && !isspace((unsigned char)*at))
                first = *at;
        }
    }
    *line = '\0';
    return *at ? at + 1 : at;
}

static const char *skip_blanks(const char *at)
{
    while (isspace((unsigned char)*at))
        at++;
    return at;
}

/* What follows "#name" at the start of `text`, or NULL. */
static const char *directive(const char *text, const char *name)
{
    size_t length = strlen(name);
    text = skip_blanks(text);
    if (*text != '#')
        return NULL;
    text = skip_blanks(text + 1);
    if (strncmp(text, name, length) != 0 || isalnum((unsigned char)text[length]) || text[length] == '_')
        return NULL;
    return skip_blanks(text + length);
}

/* Looking all along the line keeps glslc from ever meeting an #include, whatever it takes for a start. */
static bool mentions_include(const char *line)
{
    for (const char *at = strchr(line, '#'); at; at = strchr(at + 1, '#'))
        if (directive(at, "include"))
            return true;
    return false;
}

static void put_line(expansion *state, const char *text, const char *problem)
{
    rg_source_line line = {state->here.file, state->here.line, problem};
    fprintf(state->text, "%s\n", text);
    fwrite(&line, sizeof line, 1, state->lines);
    state->source->line_count++;
}

/* Takes over `string`. */
static bool keep_string(expansion *state, char *string)
{
    if (string && rg_array_push(&state->source->strings, string))
        return true;
    free(string);
    return rg_fail_memory(state->error);
}

static bool put_problem(expansion *state, const char *message)
{
    char *problem = strdup(message);
    if (!keep_string(state, problem))
        return false;
    put_line(state, "#error here", problem); /* without a word, glslc blames the next line */
    return true;
}

static bool expand_file(expansion *state, const char *name, const char *text, size_t size, host_file *host);

/* A file may be open twice: that is how files with include guards come to name each other. */
static bool would_recurse(const expansion *state, const char *path)
{
    uint32_t times = 0;
    for (uint32_t i = 0; i < state->open_count; i++)
        times += strcmp(state->open_files[i], path) == 0;
    return times >= 2 || state->open_count > RG_MAX_INCLUDE_DEPTH;
}

static bool include(expansion *state, const char *argument)
{
    if (++state->include_count > RG_MAX_INCLUDES)
        return rg_fail(state->error, RG_ERROR_LIMIT, "more than the limit of %d includes", RG_MAX_INCLUDES);
    const char *end = *argument ? strchr(argument + 1, *argument == '<' ? '>' : '"') : NULL;
    if (!end || (*argument != '"' && *argument != '<') || *skip_blanks(end + 1))
        return put_problem(state, "#include needs one file name in quotes");
    char *name = strndup(argument + 1, (size_t)(end - argument - 1));
    if (!name)
        return rg_fail_memory(state->error);

    const rg_shader_files *files = state->files;
    rg_error why;
    char *path = NULL;
    uint8_t *bytes = NULL;
    size_t size = 0;
    bool found = files->resolve(files->context, state->here.file, name, &path, &why);
    free(name);
    if (found && would_recurse(state, path))
        found = rg_fail(&why, RG_ERROR_INPUT, "%s includes itself, or includes nest past the limit of %d",
                        path, RG_MAX_INCLUDE_DEPTH);
    if (!found || !files->read(files->context, path, &bytes, &size, &why)) {
        free(path);
        if (why.code == RG_ERROR_MEMORY)
            return rg_fail_memory(state->error);
        rg_fail(&why, why.code, "#include: %s", why.message);
        return put_problem(state, why.message);
    }
    bool ok = keep_string(state, path) && expand_file(state, path, (const char *)bytes, size, NULL);
    free(bytes);
    return ok;
}

/* glslc takes nothing before 3.30 or ES 3.10, and only the core profile. */
static void put_version(expansion *state, const char *line, const char *version)
{
    long number = strtol(version, NULL, 10);
    char core[32];
    snprintf(core, sizeof core, "#version %ld", number);
    if (number >= 130 && number <= 150)
        line = "#version 330";
    else if (number == 300)
        line = "#version 310 es";
    else if (strstr(version, "compatibility"))
        line = core;
    state->has_version = true;
    put_line(state, line, NULL);
}

static bool expand_line(expansion *state, const char *line)
{
    const char *argument = directive(line, "include");
    if (argument)
        return include(state, argument);
    if (mentions_include(line))
        return put_problem(state, "#include must start a line");
    if (strchr(line, '\\'))
        return put_problem(state, "a backslash may only end a line");
    argument = directive(line, "version");
    if (argument)
        put_version(state, line, argument);
    else if (!state->has_version && *skip_blanks(line))
        return rg_fail(state->error, RG_ERROR_INPUT, "a shader starts with #version, such as #version 450");
    else if (directive(line, "line") || (directive(line, "extension") && strstr(line, "_include")))
        put_line(state, "", NULL); /* #line would upset our own count of lines */
    else
        put_line(state, line, NULL);
    return true;
}

static bool expand_lines(expansion *state, const char *name, const char *text, char *line, host_file *host)
{
    bool in_comment = false;
    uint32_t number = 1;
    const char *whole = host ? strstr(host->text, text) : NULL;
    if (whole) {
        move_cursor(host, whole);
        number = host->line;
    }
    for (const char *at = text; *at;) {
        state->here.file = name;
        state->here.line = host && !whole ? find_in_host(host, at, strcspn(at, "\n")) : number;
        const char *next = take_line(at, line, &in_comment);
        if (!expand_line(state, line))
            return false;
        number += count_newlines(at, next);
        at = next;
    }
    return !in_comment || rg_fail(state->error, RG_ERROR_INPUT, "the text ends inside a /* comment");
}

static bool expand_file(expansion *state, const char *name, const char *text, size_t size, host_file *host)
{
    state->bytes_read += size;
    if (state->bytes_read > RG_MAX_GLSL_BYTES)
        return rg_fail(state->error, RG_ERROR_LIMIT,
                       "the shader with its includes is longer than the limit of %d bytes",
                       RG_MAX_GLSL_BYTES);
    char *clean = clean_copy(text, size), *line = calloc(size + 1, 1);
    state->open_files[state->open_count++] = name;
    bool ok = clean && line ? expand_lines(state, name, clean, line, host) : rg_fail_memory(state->error);
    state->open_count--;
    free(clean);
    free(line);
    return ok;
}

static bool close_stream(FILE *stream)
{
    if (!stream)
        return false;
    bool written = !ferror(stream);
    return fclose(stream) == 0 && written;
}

bool rg_source_expand(const rg_glsl *glsl, const rg_shader_files *files, rg_source *source,
                      rg_shader_place *place, rg_error *error)
{
    *source = (rg_source){.name = glsl->name};
    char *lines = NULL;
    size_t lines_size = 0;
    expansion state = {.source = source,
                       .files = files,
                       .text = open_memstream(&source->text, &source->size),
                       .lines = open_memstream(&lines, &lines_size),
                       .here = {glsl->name, glsl->host ? glsl->host_line : 1, NULL},
                       .error = error};
    host_file host = {.line = 1, .fallback = glsl->host_line, .budget = 1U << 30};
    host.cursor = host.text = glsl->host ? clean_copy(glsl->host, glsl->host_size) : NULL;

    bool ok = state.text && state.lines && (host.text || !glsl->host);
    ok = ok ? expand_file(&state, glsl->name, glsl->text, glsl->size, glsl->host ? &host : NULL)
            : rg_fail_memory(error);
    if (ok && !state.has_version)
        ok = rg_fail(error, RG_ERROR_INPUT, "the shader is empty");
    if (!ok)
        rg_source_blame(&state.here, place);
    free(host.text);
    bool text_whole = close_stream(state.text), lines_whole = close_stream(state.lines);
    source->lines = (void *)lines;
    return ok && ((text_whole && lines_whole && lines && source->text) || rg_fail_memory(error));
}

void rg_source_free(rg_source *source)
{
    for (size_t i = 0; i < source->strings.count; i++)
        free(source->strings.items[i]);
    free(source->strings.items);
    free(source->lines);
    free(source->text);
}

const rg_source_line *rg_source_line_at(const rg_source *source, uint32_t line)
{
    if (line > source->line_count)
        line = source->line_count;
    return &source->lines[line ? line - 1 : 0];
}

void rg_source_blame(const rg_source_line *line, rg_shader_place *place)
{
    snprintf(place->file, sizeof place->file, "%s", line->file);
    place->line = line->line;
}
