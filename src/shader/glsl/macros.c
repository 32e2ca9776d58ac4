/* Macros, as in C but without "#". What a macro gives lies on the line that uses it. */
#include "shader/glsl/translation.h"

#include "os/text.h"

#include <inttypes.h>

struct rg_macro {
    bool takes_arguments;
    bool is_expanding;
    uint32_t parameter_count;
    rg_token_span body;
    uint32_t *parameters; /* for each token of the body, 1 + the parameter that it names, or 0 */
};

/* Tokens to read before any others. */
struct rg_expansion {
    rg_token_span rest;
    rg_macro *macro; /* that gave them, or NULL */
    rg_token single;
    struct rg_expansion *outer;
};

typedef struct {
    rg_tokens written, expanded;
    bool is_expanded;
} argument;

static bool is_automatic(const rg_word *word)
{
    return word->text[0] == '_' &&
           (strcmp(word->text, "__LINE__") == 0 || strcmp(word->text, "__FILE__") == 0);
}

bool rg_macro_is_defined(const rg_word *word)
{
    return word->here.macro || is_automatic(word);
}

static void check_name(rg_translation *t, const rg_token *name)
{
    if (name->starts_line || !rg_token_is_name(name))
        rg_glsl_fail(t, t->line, "#define and #undef need a macro's name");
    if (rg_starts_with(name->word->text, "GL_") || rg_token_is(name, "defined"))
        rg_glsl_fail(t, t->line, "'%s' is reserved, and cannot name a macro", name->word->text);
}

/* Numbers the parameters in their words, and returns the token after the ")". */
static const rg_token *read_parameters(rg_translation *t, rg_macro *macro, rg_token_span list)
{
    const rg_token *at = list.first;
    if (at + 1 != list.end && rg_token_is(at + 1, ")"))
        return at + 2;
    for (; list.end - at > 2 && rg_token_is_name(at + 1) && !at[1].word->here.parameter; at += 2) {
        at[1].word->here.parameter = ++macro->parameter_count;
        if (rg_token_is(at + 2, ")"))
            return at + 3;
        if (!rg_token_is(at + 2, ","))
            break;
    }
    rg_glsl_fail(t, t->line, "a macro's parameters are different names with commas between them");
}

static bool same_macro(const rg_macro *a, const rg_macro *b)
{
    return a->takes_arguments == b->takes_arguments && a->parameter_count == b->parameter_count &&
           rg_spans_equal(a->body, b->body);
}

void rg_macro_define(rg_translation *t, rg_token_span definition)
{
    const rg_token *name = definition.first, *body = name + 1;
    check_name(t, name);
    rg_macro *macro = rg_glsl_allocate(t, sizeof *macro);
    macro->takes_arguments = body != definition.end && rg_token_is(body, "(") && !body->follows_blank;
    if (macro->takes_arguments)
        body = read_parameters(t, macro, (rg_token_span){body, definition.end});
    macro->body = (rg_token_span){body, definition.end};
    macro->parameters = rg_glsl_allocate(t, (size_t)(definition.end - body) * sizeof *macro->parameters);
    for (const rg_token *token = body; token != definition.end; token++)
        macro->parameters[token - body] = token->word->here.parameter;
    for (const rg_token *token = name; token != body; token++)
        token->word->here.parameter = 0;
    if (name->word->here.macro && !same_macro(name->word->here.macro, macro))
        rg_glsl_fail(t, t->line, "the macro '%s' is already defined as something else", name->word->text);
    name->word->here.macro = macro;
}

void rg_macro_predefine(rg_translation *t, const char *name, uint32_t value)
{
    rg_tokens body = {0};
    rg_tokens_add(t, &body, t->line, rg_glsl_format(t, "%u", value));
    rg_macro *macro = rg_glsl_word(t, name)->here.macro = rg_glsl_allocate(t, sizeof *macro);
    macro->body = (rg_token_span){body.items, body.items + 1};
    macro->parameters = rg_glsl_allocate(t, sizeof *macro->parameters);
}

void rg_macro_undefine(rg_translation *t, const rg_token *name)
{
    check_name(t, name);
    name->word->here.macro = NULL;
}

static struct rg_expansion *begin_expansion(rg_expander *expander, rg_token_span tokens, rg_macro *macro)
{
    struct rg_expansion *expansion = expander->spare;
    if (expansion)
        expander->spare = expansion->outer;
    else
        expansion = rg_glsl_allocate(expander->t, sizeof *expansion);
    *expansion = (struct rg_expansion){.rest = tokens, .macro = macro, .outer = expander->pending};
    if (macro)
        macro->is_expanding = true;
    return expander->pending = expansion;
}

static void put_back(rg_expander *expander, rg_token token)
{
    struct rg_expansion *expansion = begin_expansion(expander, (rg_token_span){0}, NULL);
    expansion->single = token;
    expansion->rest = (rg_token_span){&expansion->single, &expansion->single + 1};
}

static rg_token_span span_of(rg_tokens tokens)
{
    return (rg_token_span){tokens.items, tokens.count ? tokens.items + tokens.count : tokens.items};
}

rg_expander rg_expander_of(const rg_expander *outer, rg_token_span span)
{
    rg_expander inner = {.t = outer->t, .line_shift = outer->line_shift, .file_number = outer->file_number};
    begin_expansion(&inner, span, NULL);
    return inner;
}

rg_token rg_expander_next_unexpanded(rg_expander *expander)
{
    rg_translation *t = expander->t;
    for (struct rg_expansion *top = expander->pending; top; top = expander->pending) {
        if (top->rest.first != top->rest.end) {
            rg_token token = *top->rest.first++;
            token.is_final |= token.word->here.macro && token.word->here.macro->is_expanding;
            rg_glsl_spend(t, 1);
            return token;
        }
        if (top->macro)
            top->macro->is_expanding = false;
        expander->pending = top->outer;
        top->outer = expander->spare;
        expander->spare = top;
    }
    return expander->more ? expander->more(expander)
                          : (rg_token){.word = rg_glsl_word(t, ""), .line = t->line};
}

/* The "(" has been read. */
static argument *read_arguments(rg_expander *expander, const rg_token *name, const rg_macro *macro)
{
    rg_translation *t = expander->t;
    argument *arguments = rg_glsl_allocate(t, (macro->parameter_count + 1) * sizeof *arguments);
    uint32_t count = 1, depth = 0;
    for (;;) {
        rg_token token = rg_expander_next_unexpanded(expander);
        if (token.word->kind == RG_WORD_END)
            rg_glsl_fail(t, name->line, "the arguments of the macro '%s' never end", name->word->text);
        if (depth == 0 && rg_token_is(&token, ")"))
            break;
        if (rg_token_is(&token, "("))
            depth++;
        if (rg_token_is(&token, ")"))
            depth--;
        if (depth == 0 && rg_token_is(&token, ","))
            count++;
        else if (count <= macro->parameter_count + 1)
            rg_tokens_push(t, &arguments[count - 1].written, token);
    }
    if (count == 1 && macro->parameter_count == 0 && arguments->written.count == 0)
        count = 0;
    if (count != macro->parameter_count)
        rg_glsl_fail(t, name->line, "the macro '%s' takes %u argument%s, not %u", name->word->text,
                     macro->parameter_count, rg_plural(macro->parameter_count), count);
    return arguments;
}

static rg_token_span expand_argument(const rg_expander *outer, argument *given)
{
    if (!given->is_expanded) {
        rg_glsl_enter(outer->t);
        rg_expander inner = rg_expander_of(outer, span_of(given->written));
        for (rg_token token; (token = rg_expander_next(&inner)).word->kind != RG_WORD_END;)
            rg_tokens_push(outer->t, &given->expanded, token);
        rg_glsl_leave(outer->t);
        given->is_expanded = true;
    }
    return span_of(given->expanded);
}

/* Two that make no one token stay apart, as most drivers leave them. */
static bool paste(rg_translation *t, rg_token *left, const rg_token *right)
{
    rg_glsl_spend(t, (left->word->length + right->word->length) / 8);
    const char *text = rg_glsl_format(t, "%s%s", left->word->text, right->word->text);
    if (text[rg_glsl_token_length(text)])
        return false;
    left->word = rg_glsl_word(t, text);
    left->is_final = false;
    return true;
}

static rg_tokens substitute(const rg_expander *expander, const rg_token *name, const rg_macro *macro,
                            argument *arguments)
{
    rg_translation *t = expander->t;
    rg_tokens result = {0};
    bool pastes = false;
    uint32_t left = 0; /* where the left side of a "##" would start */
    for (const rg_token *at = macro->body.first; at != macro->body.end; at++) {
        bool is_last = at + 1 == macro->body.end;
        rg_glsl_spend(t, 1);
        if (rg_token_is(at, "##")) {
            if (at == macro->body.first || is_last)
                rg_glsl_fail(t, name->line, "the macro '%s' starts or ends with ##", name->word->text);
            pastes = true;
            continue;
        }
        rg_token_span piece = {at, at + 1};
        uint32_t parameter = macro->parameters[at - macro->body.first];
        if (parameter && arguments)
            piece = pastes || (!is_last && rg_token_is(at + 1, "##"))
                        ? span_of(arguments[parameter - 1].written)
                        : expand_argument(expander, &arguments[parameter - 1]);
        if (!pastes)
            left = result.count;
        else if (result.count > left && piece.first != piece.end)
            piece.first += paste(t, &result.items[result.count - 1], piece.first);
        for (pastes = false; piece.first != piece.end; piece.first++) {
            rg_token token = *piece.first;
            token.line = parameter ? token.line : name->line;
            token.follows_blank |= result.count == 0 && name->follows_blank;
            rg_glsl_spend(t, 1);
            rg_tokens_push(t, &result, token);
        }
    }
    return result;
}

/* False if the macro takes arguments and none follow. */
static bool expand(rg_expander *expander, const rg_token *name, rg_macro *macro)
{
    argument *arguments = NULL;
    if (macro->takes_arguments) {
        rg_token next = rg_expander_next_unexpanded(expander);
        if (!rg_token_is(&next, "(")) {
            put_back(expander, next);
            return false;
        }
        arguments = read_arguments(expander, name, macro);
    }
    begin_expansion(expander, span_of(substitute(expander, name, macro, arguments)), macro);
    return true;
}

rg_token rg_expander_next(rg_expander *expander)
{
    rg_translation *t = expander->t;
    for (;;) {
        rg_token token = rg_expander_next_unexpanded(expander);
        rg_macro *macro = token.is_final ? NULL : token.word->here.macro;
        if (macro && expand(expander, &token, macro))
            continue;
        if (!macro && is_automatic(token.word)) {
            int64_t value = rg_token_is(&token, "__FILE__")
                                ? expander->file_number
                                : t->lines.items[token.line].number + expander->line_shift;
            token.word = rg_glsl_word(t, rg_glsl_format(t, "%" PRId64, value & INT32_MAX));
        }
        return token;
    }
}
