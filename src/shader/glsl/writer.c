/* Writes a stage's text for glslc. A new line starts wherever the user's line changes. */
#include "shader/glsl/translation.h"

typedef struct {
    rg_translation *t;
    rg_source *source;
    uint32_t line;
    bool is_ours;        /* the tokens are not the user's */
    const rg_word *last; /* on this line */
} writer;

static void put_text(writer *w, const char *text)
{
    rg_source *source = w->source;
    size_t length = strlen(text);
    if (source->size + length > RG_MAX_GLSL_EXPANDED_BYTES)
        rg_glsl_fail_limit(w->t, "the shader expands to more than", RG_MAX_GLSL_EXPANDED_BYTES >> 20, " MiB");
    if (!rg_array_reserve(&source->text, &source->capacity, source->size + length + 1, 1))
        rg_glsl_fail_memory(w->t);
    memcpy(source->text + source->size, text, length + 1);
    source->size += length;
}

static void start_line(writer *w, uint32_t line)
{
    const rg_glsl_line *origin = &w->t->lines.items[line];
    if (w->source->lines.count)
        put_text(w, "\n");
    if (!rg_array_push(&w->source->lines,
                       (rg_source_line){origin->file, origin->line, w->is_ours, origin->storage}))
        rg_glsl_fail_memory(w->t);
    w->line = line;
    w->last = NULL;
}

static bool stands_alone(const rg_word *word, const rg_word *neighbour)
{
    return word->length == 1 &&
           (strchr("()[]{},;", word->text[0]) || (word->text[0] == '.' && neighbour->kind == RG_WORD_NAME));
}

static void put_token(writer *w, const rg_token *token)
{
    if (token->line != w->line)
        start_line(w, token->line);
    if (w->last &&
        (token->follows_blank || !(stands_alone(w->last, token->word) || stands_alone(token->word, w->last))))
        put_text(w, " ");
    put_text(w, token->word->text);
    w->last = token->word;
}

static void put_span(writer *w, rg_token_span span)
{
    for (const rg_token *token = span.first; token != span.end; token++)
        if (!token->is_dropped)
            put_token(w, token);
}

static void put_tokens(writer *w, rg_tokens tokens, bool are_ours)
{
    w->is_ours = are_ours;
    w->line = UINT32_MAX;
    if (tokens.count)
        put_span(w, (rg_token_span){tokens.items, tokens.items + tokens.count});
    w->is_ours = false;
    w->line = UINT32_MAX;
}

static void put_directives(writer *w, const rg_stage_text *text)
{
    uint32_t version = rg_dialect_target(&text->objects->dialect);
    for (const rg_object *object = text->objects->next; object; object = object->next)
        if (rg_dialect_target(&object->dialect) > version)
            version = rg_dialect_target(&object->dialect);
    start_line(w, text->objects->first_line);
    put_text(w, rg_glsl_format(w->t, "#version %u%s", version,
                               rg_dialect_stays_es(&text->objects->dialect) ? " es" : ""));
    for (const rg_object *object = text->objects; object; object = object->next) {
        for (uint32_t i = 0; i < object->extensions.count; i += 2) {
            const rg_token *pair = object->extensions.items + i;
            start_line(w, pair->line);
            put_text(w, rg_glsl_format(w->t, "#extension %s : %s", pair[0].word->text, pair[1].word->text));
        }
    }
}

/* Gives each name a statement of its own, and each function a prototype. */
static void put_declaration(writer *w, const rg_declaration *declaration)
{
    if (declaration->is_repeat || declaration->statement.end[-1].is_dropped)
        return;
    if (declaration->kind == RG_DECLARES_STRUCT) {
        put_span(w, (rg_token_span){declaration->type.first, declaration->initialiser.end});
    } else if (declaration->kind == RG_DECLARES_VARIABLE || declaration->kind == RG_DECLARES_FUNCTION) {
        bool has_value = declaration->kind == RG_DECLARES_VARIABLE && declaration->initialiser.first;
        put_span(w, declaration->qualifiers);
        put_span(w, declaration->type);
        put_span(w, (rg_token_span){declaration->name,
                                    has_value ? declaration->initialiser.end : declaration->sizes.end});
    } else {
        put_span(w, declaration->statement);
        return;
    }
    put_text(w, ";");
}

/* The functions come last, since the declaration that is kept of a global may be a later object's. */
static void put_joined(writer *w, const rg_object *objects)
{
    for (const rg_object *object = objects; object; object = object->next)
        for (const rg_declaration *declaration = object->declarations; declaration;
             declaration = declaration->next)
            put_declaration(w, declaration);
    for (const rg_object *object = objects; object; object = object->next)
        for (const rg_declaration *declaration = object->declarations; declaration;
             declaration = declaration->next)
            if (declaration->kind == RG_DECLARES_FUNCTION)
                put_span(w, declaration->statement);
}

/* glslc gives every variable a location, and does not say which were the user's. */
static void list_locations(writer *w, const rg_object *object)
{
    for (const rg_declaration *declaration = object->declarations; declaration;
         declaration = declaration->next) {
        if (!declaration->name)
            continue;
        bool in_members =
            rg_span_has(declaration->type, "layout") && rg_span_has(declaration->type, "location");
        bool is_bound = rg_declared_as(declaration, "binding");
        if (!is_bound &&
            (!rg_declares_varying(declaration) || !(rg_declared_as(declaration, "location") || in_members)))
            continue;
        char *name = rg_glsl_keep(w->t, strdup(rg_source_user_name(declaration->name->word->text)));
        if (is_bound ? !rg_array_push(&w->source->bound, name) : !rg_array_push(&w->source->located, name))
            rg_glsl_fail_memory(w->t);
    }
}

static void list_functions(writer *w, const rg_object *object)
{
    for (const rg_declaration *each = object->declarations; each; each = each->next) {
        if (each->kind != RG_DECLARES_PROTOTYPE && each->kind != RG_DECLARES_FUNCTION)
            continue;
        const rg_glsl_line *origin = &w->t->lines.items[each->name->line];
        rg_source_function function = {rg_declared_signature(w->t, each),
                                       each->kind == RG_DECLARES_FUNCTION,
                                       {.file = origin->file, .line = origin->line}};
        if (!rg_array_push(&w->source->functions, function))
            rg_glsl_fail_memory(w->t);
    }
}

void rg_glsl_write_stage(rg_translation *t, rg_stage stage)
{
    const rg_stage_text *text = &t->stages[stage];
    writer w = {.t = t, .source = t->source};
    put_directives(&w, text);
    put_tokens(&w, text->prologue, true);
    if (text->objects->next)
        put_joined(&w, text->objects);
    else
        put_tokens(&w, text->objects->tokens, false);
    put_tokens(&w, text->epilogue, true);
    put_text(&w, "\n");
    for (const rg_object *object = text->objects; object; object = object->next) {
        list_locations(&w, object);
        list_functions(&w, object);
    }
}
