/* Joins the objects of a stage: of the globals that share a name, one is kept. */
#include "shader/glsl/translation.h"

#include <stdlib.h>

/* Qualifiers that two declarations of one thing need not share. */
static rg_token_span skip_harmless(rg_token_span span)
{
    while (span.first != span.end &&
           rg_token_among(span.first, "lowp mediump highp in out uniform smooth centroid invariant"))
        span.first++;
    return span;
}

static bool same_token(const rg_token *a, const rg_token *b)
{
    return a->word == b->word || (a->word->kind == RG_WORD_NUMBER && b->word->kind == RG_WORD_NUMBER &&
                                  strtod(a->word->text, NULL) == strtod(b->word->text, NULL));
}

static bool say_the_same(rg_token_span a, rg_token_span b)
{
    for (;; a.first++, b.first++) {
        a = skip_harmless(a);
        b = skip_harmless(b);
        if (a.first == a.end || b.first == b.end)
            return a.first == a.end && b.first == b.end;
        if (!same_token(a.first, b.first))
            return false;
    }
}

static bool is_array(const rg_declaration *variable)
{
    return rg_span_has(variable->sizes, "[") || rg_token_is(variable->type.end - 1, "]");
}

static bool has_size(const rg_declaration *variable)
{
    rg_token_span sizes = rg_declared_sizes(variable);
    return variable->initialiser.first || (sizes.first != sizes.end && !rg_token_is(sizes.first + 1, "]"));
}

bool rg_types_may_match(const rg_declaration *a, const rg_declaration *b)
{
    uint32_t first = rg_declared_length(a), second = rg_declared_length(b);
    if (a->kind != b->kind || is_array(a) != is_array(b) || (first && second && first != second))
        return false;
    if (a->kind == RG_DECLARES_BLOCK || rg_token_is(a->type.first, "struct"))
        return say_the_same(a->type, b->type);
    return strcmp(rg_glsl_plain_type(a->type.first->word), rg_glsl_plain_type(b->type.first->word)) == 0;
}

/* With nothing but numbers and constructors, two spellings are taken for two values. */
static bool is_literal(rg_token_span span)
{
    for (const rg_token *token = span.first; token != span.end; token++)
        if (token->word->kind != RG_WORD_NUMBER && !rg_token_among(token, "( ) [ ] , - true false") &&
            !(rg_token_is_name(token) && rg_token_among(token + 1, "( [")))
            return false;
    return true;
}

static bool holds_constant(const rg_declaration *variable)
{
    for (const rg_token *token = variable->initialiser.first; token != variable->initialiser.end; token++) {
        const rg_declaration *named = token->word->linked[variable->object->stage];
        if (named && named->kind != RG_DECLARES_STRUCT && !rg_declared_as(named, "const"))
            return false;
    }
    return true;
}

bool rg_initialisers_may_match(const rg_declaration *a, const rg_declaration *b)
{
    if (!a->initialiser.first || !b->initialiser.first)
        return true;
    if (!holds_constant(a) || !holds_constant(b))
        return false;
    return say_the_same(a->initialiser, b->initialiser) || !is_literal(a->initialiser) ||
           !is_literal(b->initialiser) ||
           a->initialiser.end - a->initialiser.first != b->initialiser.end - b->initialiser.first;
}

static bool is_literal_value(const rg_token *value)
{
    return value && value->word->kind == RG_WORD_NUMBER && rg_token_among(value + 1, ", )");
}

const char *rg_layouts_conflict(const rg_declaration *a, const rg_declaration *b)
{
    static const char *const names[] = {"location", "component", "index", "binding"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        const rg_token *first = rg_declared_layout(a, names[i]), *second = rg_declared_layout(b, names[i]);
        if (is_literal_value(first) && is_literal_value(second) && !same_token(first, second))
            return names[i];
    }
    return NULL;
}

/* Each object may call a block's instance as it likes. */
static void adopt_instance_name(rg_translation *t, const rg_declaration *kept, const rg_declaration *repeat)
{
    const rg_token *theirs = kept->sizes.first, *own = repeat->sizes.first;
    if (rg_token_is_name(theirs) != rg_token_is_name(own))
        rg_glsl_fail_link(t, repeat->name->line,
                          "the block '%s' has an instance name in only one shader of this stage",
                          repeat->name->word->text);
    if (!rg_token_is_name(own) || own->word == theirs->word)
        return;
    rg_glsl_spend(t, repeat->object->tokens.count);
    rg_glsl_rename(repeat->object, own->word, theirs->word);
}

static void check_repeat(rg_translation *t, const rg_declaration *kept, const rg_declaration *repeat)
{
    static const char *const qualifiers[] = {"uniform",
                                             "in",
                                             "out",
                                             "const",
                                             "flat",
                                             "noperspective",
                                             "centroid",
                                             "invariant",
                                             "origin_upper_left",
                                             "pixel_center_integer"};
    const char *name = repeat->name->word->text;
    uint32_t line = repeat->name->line;
    if (!rg_types_may_match(kept, repeat))
        rg_glsl_fail_link(t, line, "'%s' has another type in another shader of this stage", name);
    for (size_t i = 0; i < sizeof qualifiers / sizeof *qualifiers; i++)
        if (rg_declared_as(kept, qualifiers[i]) != rg_declared_as(repeat, qualifiers[i]))
            rg_glsl_fail_link(t, line, "'%s' is '%s' in only one shader of this stage", name, qualifiers[i]);
    if (rg_layouts_conflict(kept, repeat))
        rg_glsl_fail_link(t, line, "'%s' has another %s in another shader of this stage", name,
                          rg_layouts_conflict(kept, repeat));
    if (kept->kind == RG_DECLARES_BLOCK)
        adopt_instance_name(t, kept, repeat);
    if (!rg_initialisers_may_match(kept, repeat))
        rg_glsl_fail_link(t, line, "'%s' has another initialiser in another shader of this stage", name);
}

/* The declaration that says more is kept. */
static void join_variable(rg_translation *t, rg_declaration **kept, rg_declaration *added)
{
    rg_declaration *other = *kept;
    if (other->object != added->object)
        check_repeat(t, other, added);
    bool says_more = (added->initialiser.first && !other->initialiser.first) ||
                     (is_array(added) && has_size(added) && !has_size(other)) ||
                     (rg_declared_as(added, "layout") && !rg_declared_as(other, "layout"));
    if (says_more) {
        *kept = added;
        added = other;
    } else if (other->object == added->object) {
        return;
    }
    added->is_repeat = true;
    (*kept)->is_used |= added->is_used;
    (*kept)->is_invariant |= added->is_invariant;
    uint32_t length = rg_declared_length(*kept);
    if (added->least_length > (*kept)->least_length)
        (*kept)->least_length = added->least_length;
    if (length && !has_size(added) && added->object != (*kept)->object && added->least_length > length)
        rg_glsl_fail_link(t, added->name->line, "another shader of this stage gives '%s' only %u elements",
                          added->name->word->text, length);
}

/* Two objects may mean different structs by one name, so long as they share no variable of it. */
static void join_struct(rg_translation *t, const rg_declaration *kept, rg_declaration *added)
{
    rg_object *object = added->object;
    const rg_word *word = added->name->word;
    added->is_repeat =
        kept->kind == RG_DECLARES_STRUCT && say_the_same(kept->initialiser, added->initialiser);
    if (added->is_repeat)
        return;
    rg_glsl_spend(t, object->tokens.count);
    rg_glsl_rename(object, word,
                   rg_glsl_word(t, rg_glsl_format(t, RG_HIDDEN "%s_%u", word->text, object->first_line)));
}

static void join(rg_translation *t, rg_object *object, rg_declaration *added)
{
    rg_declaration **kept = &added->name->word->linked[object->stage];
    if (!*kept || (*kept)->kind == RG_DECLARES_INVARIANT)
        *kept = added;
    else if (added->kind == RG_DECLARES_INVARIANT)
        (*kept)->is_invariant = true;
    else if (added->kind == RG_DECLARES_STRUCT && (*kept)->object != object)
        join_struct(t, *kept, added);
    else if (added->kind == RG_DECLARES_VARIABLE ||
             (added->kind == RG_DECLARES_BLOCK &&
              rg_declared_as(added, "uniform") == rg_declared_as(*kept, "uniform")))
        join_variable(t, kept, added);
}

void rg_glsl_join_objects(rg_translation *t, rg_stage stage)
{
    rg_stage_text *text = &t->stages[stage];
    for (rg_object *object = text->objects; object; object = object->next) {
        if (object != text->objects && (object->dialect.is_es || text->objects->dialect.is_es))
            rg_glsl_fail_link(t, object->first_line, "in GLSL ES a stage has only one shader");
        for (rg_declaration *added = object->declarations; added; added = added->next)
            if (added->name && (added->kind == RG_DECLARES_INVARIANT || !added->name->is_dropped))
                join(t, object, added);
    }
}
