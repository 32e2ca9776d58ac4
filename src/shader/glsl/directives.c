/* The preprocessor's lines. Of them all, glslc sees only a #version and some #extension lines. */
#include "shader/glsl/translation.h"

typedef struct {
    const char *name;
    const rg_token *at;
    int64_t line_shift, file_number; /* of the file that includes it */
} open_file;

typedef struct {
    uint32_t line;
    bool is_active, was_taken, has_else;
} condition;

typedef struct {
    rg_expander expander; /* first, so that next_in_files finds the rest */
    const rg_glsl *glsl, *sequel;
    rg_object *object;
    open_file files[1 + RG_MAX_INCLUDE_DEPTH];
    uint32_t file_count, include_count;
    condition conditions[RG_MAX_GLSL_NESTING];
    uint32_t condition_count;
    bool has_dialect;
} preprocessor;

static void open_text(preprocessor *p, const rg_glsl *glsl)
{
    rg_expander *expander = &p->expander;
    p->files[p->file_count++] = (open_file){glsl->name, rg_glsl_read_tokens(expander->t, glsl).items,
                                            expander->line_shift, expander->file_number};
    expander->line_shift = 0;
}

static void set_dialect(preprocessor *p, rg_token_span words)
{
    rg_translation *t = p->expander.t;
    p->object->dialect = rg_dialect_named(t, t->line, words);
    p->object->first_line = t->line;
    p->has_dialect = true;
    rg_dialect_predefine(t, p->object);
}

static void need_dialect(preprocessor *p)
{
    if (p->has_dialect)
        return;
    rg_tokens words = {0};
    rg_tokens_add(p->expander.t, &words, p->expander.t->line, p->glsl->version ? p->glsl->version : "110");
    rg_tokens_close(p->expander.t, &words);
    set_dialect(p, (rg_token_span){words.items, words.items + words.count});
}

static const char *spell(rg_translation *t, rg_token_span span)
{
    size_t size = 1;
    for (const rg_token *token = span.first; token < span.end; token++)
        size += token->word->length + 1;
    char *text = rg_glsl_allocate(t, size), *end = text;
    for (const rg_token *token = span.first; token < span.end; token++)
        end = stpcpy(stpcpy(end, token->follows_blank && token != span.first ? " " : ""), token->word->text);
    return text;
}

static const char *included_name(rg_translation *t, rg_token_span rest)
{
    if (rest.end - rest.first == 1 && rest.first->word->kind == RG_WORD_STRING)
        return rg_glsl_format(t, "%.*s", (int)rest.first->word->length - 2, rest.first->word->text + 1);
    if (rest.end - rest.first < 2 || !rg_token_is(rest.first, "<") || !rg_token_is(rest.end - 1, ">"))
        rg_glsl_fail(t, t->line, "#include needs one file name in quotes");
    return spell(t, (rg_token_span){rest.first + 1, rest.end - 1});
}

static _Noreturn void fail_include(rg_translation *t, const rg_error *why)
{
    if (why->code == RG_ERROR_MEMORY)
        rg_glsl_fail_memory(t);
    rg_glsl_fail(t, t->line, "#include: %s", why->message);
}

static void include(preprocessor *p, rg_token_span rest)
{
    rg_translation *t = p->expander.t;
    if (++p->include_count > RG_MAX_INCLUDES)
        rg_glsl_fail_limit(t, "more than", RG_MAX_INCLUDES, " includes");
    const char *name = included_name(t, rest);
    rg_error why;
    char *path = NULL;
    uint8_t *bytes = NULL;
    size_t size = 0;
    if (!t->files->resolve)
        rg_glsl_fail(t, t->line, "this shader cannot include files");
    if (!t->files->resolve(t->files->context, p->files[p->file_count - 1].name, name, &path, &why))
        fail_include(t, &why);
    rg_glsl_keep(t, path);
    if (p->file_count > RG_MAX_INCLUDE_DEPTH)
        rg_glsl_fail(t, t->line, "#include: %s includes itself, or includes nest past the limit of %d", path,
                     RG_MAX_INCLUDE_DEPTH);
    if (!t->files->read(t->files->context, path, &bytes, &size, &why))
        fail_include(t, &why);
    if (bytes)
        rg_glsl_keep(t, (char *)bytes);
    open_text(p, &(rg_glsl){.name = path, .text = (const char *)bytes, .size = size});
}

/* Before 330, desktop GLSL gives the number to the directive's own line. */
static void set_line(preprocessor *p, const rg_token *name, rg_token_span rest)
{
    rg_expander *expander = &p->expander;
    uint32_t number = expander->t->lines.items[rest.end[-1].line].number;
    for (const rg_token *token = rest.first; token < rest.end; token++) /* a file's name may follow */
        if (token->word->kind == RG_WORD_STRING ||
            (rg_token_is_name(token) && token != rest.first && token[-1].word->kind == RG_WORD_NUMBER &&
             !rg_macro_is_defined(token->word)))
            rest.end = token;
    if (rest.first == rest.end)
        return;
    int32_t values[2];
    if (rg_glsl_evaluate(expander, name, rest, values, 2) == 2)
        expander->file_number = values[1];
    expander->line_shift = (int64_t)values[0] - number - rg_dialect_has(&p->object->dialect, 330, 100, NULL);
}

static bool is_active(const preprocessor *p)
{
    return p->condition_count == 0 || p->conditions[p->condition_count - 1].is_active;
}

static bool holds(preprocessor *p, const rg_token *name, rg_token_span rest)
{
    if (rg_token_among(name, "ifdef ifndef")) {
        if (rest.first == rest.end || !rg_token_is_name(rest.first))
            rg_glsl_fail(p->expander.t, name->line, "#%s needs a macro's name", name->word->text);
        return rg_macro_is_defined(rest.first->word) == rg_token_is(name, "ifdef");
    }
    int32_t value = 1;
    if (!rg_token_is(name, "else"))
        rg_glsl_evaluate(&p->expander, name, rest, &value, 1);
    return value != 0;
}

static void branch(preprocessor *p, const rg_token *name, rg_token_span rest)
{
    rg_translation *t = p->expander.t;
    if (name->word->text[0] == 'i') {
        if (p->condition_count == RG_MAX_GLSL_NESTING)
            rg_glsl_fail_limit(t, "#if nests deeper than", RG_MAX_GLSL_NESTING, "");
        condition opened = {.line = name->line, .was_taken = !is_active(p)};
        p->conditions[p->condition_count++] = opened;
    } else if (p->condition_count == 0) {
        rg_glsl_fail(t, name->line, "this #%s has no #if", name->word->text);
    }
    condition *innermost = &p->conditions[p->condition_count - 1];
    if (rg_token_is(name, "endif")) {
        p->condition_count--;
        return;
    }
    if (innermost->has_else)
        rg_glsl_fail(t, name->line, "this #%s follows an #else", name->word->text);
    innermost->has_else = rg_token_is(name, "else");
    innermost->is_active = !innermost->was_taken && holds(p, name, rest);
    innermost->was_taken |= innermost->is_active;
}

static void obey(preprocessor *p, const rg_token *name, rg_token_span rest)
{
    rg_translation *t = p->expander.t;
    if (rg_token_is(name, "version") && !p->has_dialect) {
        set_dialect(p, rest);
        return;
    }
    if (!rg_token_is(name, "include"))
        need_dialect(p);
    if (rg_token_among(name, "if ifdef ifndef elif else endif"))
        branch(p, name, rest);
    else if (!is_active(p))
        return;
    else if (rg_token_is(name, "include"))
        include(p, rest);
    else if (rg_token_is(name, "define"))
        rg_macro_define(t, rest);
    else if (rg_token_is(name, "undef"))
        rg_macro_undefine(t, rest.first);
    else if (rg_token_is(name, "line"))
        set_line(p, name, rest);
    else if (rg_token_is(name, "extension"))
        rg_dialect_extend(t, p->object, (rg_token_span){name, rest.end});
    else if (rg_token_is(name, "pragma"))
        p->object->is_all_invariant |= rg_span_has(rest, "STDGL") && rg_span_has(rest, "invariant");
    else if (rg_token_is(name, "error"))
        rg_glsl_fail(t, name->line, "'#error' : %s", spell(t, rest));
    else if (rg_token_is(name, "version"))
        rg_glsl_fail(t, name->line, "#version must come first, and only once");
    else
        rg_glsl_fail(t, name->line, "unknown directive #%s", name->word->text);
}

/* The next token that no directive takes or skips. */
static rg_token next_in_files(rg_expander *expander)
{
    preprocessor *p = (preprocessor *)expander;
    for (;;) {
        open_file *file = &p->files[p->file_count - 1];
        const rg_token *token = file->at;
        expander->t->line = token->line;
        if (token->word->kind == RG_WORD_END) {
            if (p->file_count == 1 && !p->sequel)
                return *token;
            expander->line_shift = file->line_shift;
            expander->file_number = file->file_number;
            if (--p->file_count == 0) {
                open_text(p, p->sequel);
                p->sequel = p->sequel->sequel;
            }
            continue;
        }
        file->at++;
        if (token->starts_line && rg_token_is(token, "#")) {
            while (!file->at->starts_line)
                file->at++;
            if (file->at != token + 1)
                obey(p, token + 1, (rg_token_span){token + 2, file->at});
        } else if (is_active(p)) {
            need_dialect(p);
            return *token;
        }
    }
}

/* These would let glslc's own preprocessor act, and it can open any file. */
static void check_token(rg_translation *t, const rg_token *token)
{
    if (token->word->text[0] == '#')
        rg_glsl_fail(t, token->line, "a directive's # must start a line");
    if (strchr(token->word->text, '\\'))
        rg_glsl_fail(t, token->line, "a backslash may only end a line");
    if ((unsigned char)token->word->text[0] >= 128)
        rg_glsl_fail(t, token->line, "'%s' is not ASCII, so it may stand only in a comment",
                     token->word->text);
    if (token->word->text[0] == '"')
        rg_glsl_fail(t, token->line, "'%s' is not GLSL", token->word->text);
}

void rg_glsl_take_tokens(rg_expander *expander, rg_object *object)
{
    rg_translation *t = expander->t;
    for (rg_token token; (token = rg_expander_next(expander)).word->kind != RG_WORD_END;) {
        check_token(t, &token);
        rg_glsl_spend(t, token.word->length / 8);
        rg_tokens_push(t, &object->tokens, token);
    }
}

void rg_glsl_preprocess(rg_translation *t, const rg_glsl *glsl, rg_object *object)
{
    preprocessor p = {
        .expander = {.more = next_in_files, .t = t}, .glsl = glsl, .sequel = glsl->sequel, .object = object};
    t->line = (uint32_t)t->lines.count;
    uint32_t line = glsl->host ? glsl->host_line : glsl->lines_before + 1;
    if (!rg_array_push(&t->lines, (rg_glsl_line){.file = glsl->name, .line = line, .number = 1}))
        rg_glsl_fail_memory(t);
    open_text(&p, glsl);
    rg_glsl_take_tokens(&p.expander, object);
    if (p.condition_count)
        rg_glsl_fail(t, p.conditions[p.condition_count - 1].line, "this #if has no #endif");
    if (!p.has_dialect && !glsl->version)
        rg_glsl_fail(t, t->line, "the shader is empty");
    need_dialect(&p);
    rg_tokens_close(t, &object->tokens);
}
