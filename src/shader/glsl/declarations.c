/* As much of GLSL's grammar as tells what is declared. Whatever does not fit is left for glslc to refuse. */
#include "shader/glsl/translation.h"

#include "os/text.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

static const char QUALIFIERS[] =
    "const uniform attribute varying in out inout centroid invariant flat smooth noperspective lowp mediump "
    "highp layout precise sample patch buffer shared coherent volatile restrict readonly writeonly";

typedef struct {
    rg_translation *t;
    rg_object *object;
    rg_declaration **last;
    const char *precisions[2]; /* the defaults for floats and for integers */
} reader;

static bool names_type(const rg_token *token)
{
    const char *text = token->word->text;
    if (token->word->here.is_struct || rg_token_among(token, "void float int uint bool double"))
        return true;
    text += *text && strchr("biud", *text) && !rg_starts_with(text, "image");
    if (rg_starts_with(text, "vec") || rg_starts_with(text, "mat"))
        return isdigit((unsigned char)text[3]);
    return rg_starts_with(text, "sampler") && (isdigit((unsigned char)text[7]) || text[7] == 'C');
}

static void note_index(const rg_token *token)
{
    rg_word *word = token->word;
    if (!rg_token_is(token + 1, "[") || token[2].word->kind != RG_WORD_NUMBER ||
        !rg_token_is(token + 3, "]")) {
        word->here.has_other_index = true;
        return;
    }
    unsigned long index = strtoul(token[2].word->text, NULL, 0);
    if (index < INT32_MAX && index >= word->here.least_length)
        word->here.least_length = (uint32_t)index + 1;
}

typedef struct {
    int64_t depth;
    int64_t list_depth;         /* of the statement that declared the last variable, while it lasts; or -1 */
    const rg_token *struct_end; /* of the last struct */
} scan;

/* A name is declared where it follows a type, or a comma of the statement that declared the last. */
static bool is_declared_here(const scan *state, const rg_token *before, const rg_token *token)
{
    return rg_token_among(token + 1, "( [ ; , = )") &&
           (names_type(before) || rg_token_is(before, "]") || token == state->struct_end ||
            (rg_token_is(before, ",") && state->depth == state->list_depth && !names_type(token)));
}

static void note_name(scan *state, const rg_token *before, const rg_token *token)
{
    rg_word *word = token->word;
    bool is_call = rg_token_is(token + 1, "(");
    if (rg_token_is(token, "struct")) {
        if (!state->struct_end || token >= state->struct_end)
            state->struct_end = rg_token_skip_brackets(token + 1 + rg_token_is_name(token + 1));
    } else if (rg_token_is(before, "struct")) {
        word->here.is_struct = true;
    } else if (is_declared_here(state, before, token)) {
        *(is_call ? &word->here.is_function : &word->here.is_variable) = true;
        state->list_depth = is_call ? -1 : state->depth;
    } else if (!rg_token_is(before, "invariant")) {
        word->here.is_used = true;
        word->here.is_called |= is_call;
        note_index(token);
    }
}

static void note_uses(const rg_object *object)
{
    const rg_token *end = object->tokens.items + object->tokens.count;
    scan state = {.list_depth = -1};
    for (const rg_token *token = object->tokens.items; token != end; token++) {
        state.depth += rg_token_nesting(token);
        if (rg_token_is(token, ";") || state.depth < state.list_depth)
            state.list_depth = -1;
        if (rg_token_is_name(token))
            note_name(&state, token == object->tokens.items ? end : token - 1, token);
    }
}

static const rg_token *skip_sizes(const rg_token *at)
{
    while (rg_token_is(at, "["))
        at = rg_token_skip_brackets(at);
    return at;
}

/* To the first of `ends` outside brackets. */
static const rg_token *skip_to(const rg_token *at, const char *ends)
{
    while (at->word->kind != RG_WORD_END && !rg_token_among(at, ends))
        at = rg_token_skip_brackets(at);
    return at;
}

static const rg_token *skip_qualifiers(const rg_token *at)
{
    while (rg_token_among(at, QUALIFIERS) && !at->word->here.is_struct)
        at = rg_token_is(at, "layout") && rg_token_is(at + 1, "(") ? rg_token_skip_brackets(at + 1) : at + 1;
    return at;
}

static const char *precision_of(const reader *r, const rg_declaration *variable)
{
    for (const rg_token *token = variable->qualifiers.first; token != variable->qualifiers.end; token++)
        if (rg_token_among(token, "lowp mediump highp"))
            return token->word->text;
    const rg_token *type = variable->type.first;
    if (type->word->here.is_struct || !names_type(type) || !strchr("fvmiu", type->word->text[0]) ||
        strstr(type->word->text, "sampler"))
        return NULL;
    return r->precisions[strchr("iu", type->word->text[0]) != NULL];
}

static void add(reader *r, rg_declaration declaration)
{
    rg_glsl_spend(r->t, (size_t)(declaration.type.end - declaration.statement.first));
    rg_glsl_spend(r->t, declaration.kind == RG_DECLARES_BLOCK
                            ? (size_t)(declaration.sizes.end - declaration.sizes.first)
                            : 0);
    declaration.object = r->object;
    declaration.precision = precision_of(r, &declaration);
    declaration.is_invariant = rg_declared_as(&declaration, "invariant") ||
                               (r->object->is_all_invariant && r->object->stage == RG_STAGE_VERTEX);
    if (declaration.name) {
        declaration.is_used = declaration.name->word->here.is_used;
        declaration.least_length = declaration.name->word->here.least_length;
    }
    *r->last = rg_glsl_allocate(r->t, sizeof declaration);
    **r->last = declaration;
    r->last = &(*r->last)->next;
}

/* The readers below return false, and add nothing of use, if the statement is not theirs. */

static bool read_function(reader *r, rg_declaration common, const rg_token *name)
{
    common.name = name;
    common.sizes = (rg_token_span){name + 1, rg_token_skip_brackets(name + 1)};
    common.kind = rg_token_is(common.sizes.end, "{") ? RG_DECLARES_FUNCTION : RG_DECLARES_PROTOTYPE;
    common.initialiser = (rg_token_span){common.sizes.end, common.statement.end};
    add(r, common);
    return true;
}

static bool read_variables(reader *r, rg_declaration common, const rg_token *at)
{
    for (; rg_token_is_name(at); at++) {
        rg_declaration variable = common;
        variable.name = at;
        variable.sizes = (rg_token_span){at + 1, skip_sizes(at + 1)};
        at = variable.sizes.end;
        if (rg_token_is(at, "=")) {
            variable.initialiser = (rg_token_span){at + 1, skip_to(at + 1, ", ;")};
            at = variable.initialiser.end;
        }
        add(r, variable);
        if (!rg_token_is(at, ","))
            break;
    }
    return rg_token_is(at, ";");
}

static bool read_typed(reader *r, rg_declaration common, const rg_token *at)
{
    common.type = (rg_token_span){at, at + 1};
    if (rg_token_is(at, "struct")) {
        const rg_token *name = rg_token_is_name(at + 1) ? at + 1 : NULL, *body = at + (name ? 2 : 1);
        if (!rg_token_is(body, "{"))
            return false;
        rg_declaration definition = common;
        definition.kind = RG_DECLARES_STRUCT;
        definition.name = name;
        definition.initialiser = (rg_token_span){body, rg_token_skip_brackets(body)};
        if (name)
            add(r, definition);
        common.type =
            name ? (rg_token_span){name, name + 1} : (rg_token_span){at, definition.initialiser.end};
        at = definition.initialiser.end;
        if (rg_token_is(at, "[")) /* the sizes do not follow the name, so the type is all of it */
            common.type = (rg_token_span){definition.type.first, at = skip_sizes(at)};
    } else {
        common.type.end = at = skip_sizes(at + 1);
    }
    if (rg_token_is_name(at) && rg_token_is(at + 1, "("))
        return read_function(r, common, at);
    common.kind = RG_DECLARES_VARIABLE;
    return read_variables(r, common, at);
}

static bool read_statement(reader *r, rg_declaration common)
{
    const rg_token *at = common.qualifiers.end;
    if (rg_token_is(at, "precision") && rg_token_is_name(at + 1) && rg_token_among(at + 2, "float int"))
        r->precisions[rg_token_is(at + 2, "int")] = at[1].word->text;
    if (!rg_token_is_name(at) || rg_token_is(at, "precision"))
        return false;
    if (rg_declared_as(&common, "invariant") && rg_token_among(at + 1, ", ;")) {
        common.kind = RG_DECLARES_INVARIANT;
        return read_variables(r, common, at);
    }
    if (at == common.qualifiers.first || !rg_token_is(at + 1, "{") || rg_token_is(at, "struct"))
        return !rg_token_is(at + 1, ";") && read_typed(r, common, at);
    common.kind = RG_DECLARES_BLOCK;
    common.name = at;
    common.type = (rg_token_span){at, rg_token_skip_brackets(at + 1)};
    common.sizes = (rg_token_span){common.type.end, skip_to(common.type.end, ";")};
    add(r, common);
    return true;
}

/* After a ";", or after the body of a function. */
static const rg_token *statement_end(const rg_token *at)
{
    bool has_initialiser = false;
    while (at->word->kind != RG_WORD_END && !rg_token_is(at, ";")) {
        has_initialiser |= rg_token_is(at, "=");
        bool ends_parameters = rg_token_is(at, "(");
        at = rg_token_skip_brackets(at);
        if (ends_parameters && !has_initialiser && rg_token_is(at, "{"))
            return rg_token_skip_brackets(at);
    }
    return at + (at->word->kind != RG_WORD_END);
}

void rg_glsl_read_declarations(rg_translation *t, rg_object *object)
{
    reader r = {
        t, object, &object->declarations, {"highp", object->stage == RG_STAGE_VERTEX ? "highp" : "mediump"}};
    note_uses(object);
    for (const rg_token *at = object->tokens.items; at->word->kind != RG_WORD_END;) {
        rg_declaration common = {.statement = {at, statement_end(at)},
                                 .qualifiers = {at, skip_qualifiers(at)}};
        common.type = (rg_token_span){common.qualifiers.end, common.qualifiers.end};
        rg_declaration **start = r.last;
        if (rg_token_is(at, ";")) { /* GLSL allows it only from 460, but drivers take it in all */
            rg_glsl_drop(object, common.statement);
        } else if (!read_statement(&r, common)) {
            r.last = start;
            add(&r, common);
        }
        at = common.statement.end;
    }
}

void rg_glsl_check_finished(rg_translation *t, const rg_object *object)
{
    const rg_token *end = object->tokens.items + object->tokens.count, *outermost = end;
    int64_t depth = 0;
    for (const rg_token *token = object->tokens.items; token != end; token++) {
        if (rg_token_is(token, "{") && depth++ == 0)
            outermost = token;
        depth -= rg_token_is(token, "}");
    }
    if (depth > 0)
        rg_glsl_fail(t, outermost->line, "this { has no }");
    if (object->tokens.count && !rg_token_among(end - 1, "; }"))
        rg_glsl_fail(t, end[-1].line, "the text ends inside a declaration");
}

bool rg_declared_as(const rg_declaration *declaration, const char *qualifier)
{
    return rg_span_has(declaration->qualifiers, qualifier);
}

const rg_token *rg_declared_layout(const rg_declaration *declaration, const char *name)
{
    const rg_token *found = NULL;
    for (const rg_token *token = declaration->qualifiers.first; token != declaration->qualifiers.end; token++)
        if (rg_token_is(token, name))
            found = token + 1 + rg_token_is(token + 1, "=");
    return found;
}

rg_token_span rg_declared_sizes(const rg_declaration *declaration)
{
    rg_token_span sizes = declaration->sizes;
    if (declaration->kind == RG_DECLARES_BLOCK)
        sizes.first += sizes.first != sizes.end;
    else if (sizes.first == sizes.end && rg_token_is(declaration->type.first + 1, "["))
        sizes = (rg_token_span){declaration->type.first + 1, declaration->type.end};
    return sizes;
}

uint32_t rg_declared_length(const rg_declaration *declaration)
{
    rg_token_span sizes = rg_declared_sizes(declaration);
    if (sizes.end - sizes.first < 3 || sizes.first[1].word->kind != RG_WORD_NUMBER ||
        !rg_token_is(sizes.first + 2, "]"))
        return 0;
    return (uint32_t)strtoul(sizes.first[1].word->text, NULL, 0);
}

const char *rg_glsl_plain_type(const rg_word *type)
{
    static const char *const square[][2] = {{"mat2x2", "mat2"}, {"mat3x3", "mat3"}, {"mat4x4", "mat4"}};
    for (size_t i = 0; i < sizeof square / sizeof *square; i++)
        if (strcmp(type->text, square[i][0]) == 0)
            return square[i][1];
    return type->text;
}

const char *rg_declared_signature(rg_translation *t, const rg_declaration *function)
{
    char text[RG_MAX_SIGNATURE];
    size_t length =
        (size_t)snprintf(text, sizeof text, "%s(", rg_source_user_name(function->name->word->text));
    const char *divider = "";
    for (const rg_token *at = function->sizes.first; at < function->sizes.end && length < sizeof text;) {
        at = skip_qualifiers(at + 1);
        if (!rg_token_is_name(at) || rg_token_is(at, "void"))
            break;
        length += (size_t)snprintf(text + length, sizeof text - length, "%s%s", divider,
                                   rg_source_user_name(rg_glsl_plain_type(at->word)));
        divider = ", ";
        at = skip_to(at, ", )");
        if (!rg_token_is(at, ","))
            break;
    }
    return rg_glsl_keep(t, rg_format("%s)", text));
}

bool rg_declares_varying(const rg_declaration *declaration)
{
    return (declaration->kind == RG_DECLARES_VARIABLE || declaration->kind == RG_DECLARES_BLOCK) &&
           (rg_declared_as(declaration, "varying") ||
            rg_declared_as(declaration, declaration->object->stage == RG_STAGE_VERTEX ? "out" : "in"));
}

void rg_glsl_drop(rg_object *object, rg_token_span span)
{
    for (const rg_token *token = span.first; token != span.end; token++)
        object->tokens.items[token - object->tokens.items].is_dropped = true;
}
