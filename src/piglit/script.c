#include "piglit/script.h"

#include "os/file.h"
#include "os/need.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static bool set_fault(rg_piglit_fault *fault, rg_piglit_fault_kind kind, uint32_t line, const char *format,
                      va_list arguments)
{
    char text[sizeof fault->error.message];
    vsnprintf(text, sizeof text, format, arguments);
    fault->kind = kind;
    fault->line = line;
    return rg_fail(&fault->error, RG_ERROR_INPUT, "%s", text);
}

bool rg_piglit_fail(rg_piglit_fault *fault, uint32_t line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set_fault(fault, RG_PIGLIT_BROKEN, line, format, arguments);
    va_end(arguments);
    return false;
}

bool rg_piglit_lack(rg_piglit_fault *fault, uint32_t line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    set_fault(fault, RG_PIGLIT_UNSUPPORTED, line, format, arguments);
    va_end(arguments);
    return false;
}

typedef struct {
    rg_piglit_script *script;
    rg_piglit_fault *fault;
    uint32_t line;
    rg_piglit_lines *lines; /* those of the present section, if it holds words */
    uint32_t comment_line;  /* where the comment that is open began, or 0 */
    bool in_shader, has_section;
} splitter;

/* Without a byte order mark, and with "\n" for every kind of line end and after the last line. */
static char *clean_copy(const char *text, size_t size)
{
    char *copy = rg_need(calloc(size + 2, 1)), *end = copy;
    for (size_t i = rg_bom_length(text, size); i < size; i++)
        if (text[i] != '\r' || i + 1 == size || text[i + 1] != '\n')
            *end++ = (char)(text[i] == '\r' ? '\n' : text[i]);
    if (end == copy || end[-1] != '\n')
        *end = '\n';
    return copy;
}

/* Some tests describe themselves in C's comments, among their requirements. */
static void blank_comments(splitter *state, char *at)
{
    for (; *at; at++) {
        if (!state->comment_line && *at == '#')
            return;
        if (rg_starts_with(at, state->comment_line ? "*/" : "/*")) {
            state->comment_line = state->comment_line ? 0 : state->line;
            memset(at++, ' ', 2);
        } else if (state->comment_line) {
            *at = ' ';
        }
    }
}

static void add_words(splitter *state, char *text)
{
    rg_piglit_script *script = state->script;
    rg_piglit_line line = {.number = state->line, .first_word = (uint32_t)script->words.count};
    if (state->lines == &script->requirements)
        blank_comments(state, text);
    text[strcspn(text, "#")] = '\0';
    static const char separators[] = " \t\f\v(),;";
    char *rest = NULL;
    for (char *word = strtok_r(text, separators, &rest); word; word = strtok_r(NULL, separators, &rest)) {
        rg_need_push(&script->words, word);
        line.word_count++;
    }
    if (line.word_count)
        rg_need_push(state->lines, line);
}

static bool add_shader(splitter *state, rg_stage stage, const char *text)
{
    if (state->script->shaders.count == RG_PIGLIT_SHADERS)
        return rg_piglit_lack(state->fault, state->line, "there are more than the limit of %d shaders",
                              RG_PIGLIT_SHADERS);
    rg_need_push(&state->script->shaders, (rg_piglit_shader){stage, text, 0, state->line});
    state->in_shader = text;
    return true;
}

/* Otherwise it would hide requirements. */
static bool comment_is_closed(splitter *state)
{
    return !state->comment_line ||
           rg_piglit_fail(state->fault, state->comment_line, "this comment is not closed within its section");
}

static bool begin_section(splitter *state, char *heading, const char *body)
{
    rg_piglit_script *script = state->script;
    char *close = strchr(heading, ']');
    if (!close)
        return rg_piglit_fail(state->fault, state->line, "the heading of this section lacks its ]");
    close[1] = '\0';
    state->lines = NULL;
    state->in_shader = false;
    state->has_section = true;
    if (strcmp(heading, "[vertex shader]") == 0)
        return add_shader(state, RG_STAGE_VERTEX, body);
    if (strcmp(heading, "[vertex shader passthrough]") == 0)
        return add_shader(state, RG_STAGE_VERTEX, NULL);
    if (strcmp(heading, "[fragment shader]") == 0)
        return add_shader(state, RG_STAGE_FRAGMENT, body);
    if (strcmp(heading, "[require]") == 0) {
        state->lines = &script->requirements;
    } else if (strcmp(heading, "[vertex data]") == 0) {
        state->lines = &script->vertex_data;
    } else if (strcmp(heading, "[test]") == 0) {
        state->lines = &script->commands;
        script->commands_line = state->line;
    } else if (!script->foreign_heading) {
        script->foreign_heading = heading;
        script->foreign_line = state->line;
    }
    return true;
}

/* Before the first section there is prose, which may well start with a bracket. */
static bool is_heading(const splitter *state, const char *line)
{
    return *line == '[' && (state->has_section || line[strcspn(line, "]\n")] == ']');
}

static bool take_line(splitter *state, char *line, char *end)
{
    rg_piglit_script *script = state->script;
    if (state->in_shader && !is_heading(state, line)) {
        script->shaders.items[script->shaders.count - 1].size += (size_t)(end + 1 - line);
        return true;
    }
    *end = '\0';
    if (is_heading(state, line))
        return comment_is_closed(state) && begin_section(state, line, end + 1);
    const char *comment = line + strspn(line, "#/* \t");
    if (state->line == 1 && *comment && strchr("#/", *line))
        script->title = rg_need_copy(comment);
    if (state->lines)
        add_words(state, line);
    return script->commands.count <= RG_PIGLIT_COMMANDS ||
           rg_piglit_lack(state->fault, state->line, "there are more than the limit of %d commands",
                          RG_PIGLIT_COMMANDS);
}

bool rg_piglit_split(const char *text, size_t size, rg_piglit_script *script, rg_piglit_fault *fault)
{
    *script = (rg_piglit_script){.commands_line = 1};
    if (memchr(text, '\0', size))
        return rg_piglit_fail(fault, 1, "the file holds NUL bytes; save it as UTF-8 text");
    script->text = clean_copy(text, size);
    splitter state = {.script = script, .fault = fault};
    for (char *line = script->text, *end; *line; line = end + 1) {
        end = strchr(line, '\n');
        state.line++;
        if (!take_line(&state, line, end))
            return false;
    }
    if (!state.has_section)
        return rg_piglit_fail(fault, 1, "this is no shader test: no line starts a section such as [require]");
    return comment_is_closed(&state);
}

void rg_piglit_script_free(rg_piglit_script *script)
{
    free(script->text);
    free(script->title);
    free(script->words.items);
    free(script->requirements.items);
    free(script->vertex_data.items);
    free(script->commands.items);
    free(script->shaders.items);
    *script = (rg_piglit_script){0};
}
