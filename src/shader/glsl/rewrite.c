/* Turns an object's tokens into the dialect that glslc is given. */
#include "shader/glsl/translation.h"

#include "os/text.h"

static void replace_keyword(rg_translation *t, const char *old, const char *replacement)
{
    rg_glsl_word(t, old)->here.as_name = rg_glsl_word(t, replacement);
}

/* The same arithmetic always gives the same bits here, so `invariant name;` asks for nothing. */
static void drop_invariance(rg_object *object)
{
    for (const rg_declaration *declaration = object->declarations; declaration;
         declaration = declaration->next)
        if (declaration->kind == RG_DECLARES_INVARIANT && declaration->name == declaration->qualifiers.end)
            rg_glsl_drop(object, declaration->statement);
    for (rg_token *token = object->tokens.items; token->word->kind != RG_WORD_END; token++)
        token->is_dropped |= rg_dialect_is_old(&object->dialect) && rg_token_is(token, "invariant");
}

/* A name of the user's that looks hidden is hidden again. */
static void guard_prefix(rg_translation *t, rg_object *object)
{
    for (rg_token *token = object->tokens.items; token->word->kind != RG_WORD_END; token++)
        if (rg_starts_with(token->word->text, RG_HIDDEN))
            token->word = rg_glsl_hidden(t, token->word);
}

static void replace_words(rg_object *object)
{
    bool in_layout = false;
    for (rg_token *token = object->tokens.items; token->word->kind != RG_WORD_END; token++) {
        rg_word *word = token->word;
        if (word->kind != RG_WORD_NAME) {
            in_layout &= !rg_token_is(token, ")");
            continue;
        }
        if (in_layout && rg_token_among(token - 1, "( ,"))
            continue;
        rg_word *replacement = rg_token_is(token + 1, "(") ? word->here.as_call : word->here.as_name;
        if (replacement)
            token->word = replacement;
        in_layout |= rg_token_is(token, "layout");
    }
}

void rg_glsl_rewrite(rg_translation *t, rg_object *object)
{
    guard_prefix(t, object);
    rg_glsl_loosen_constants(t, object);
    rg_glsl_hide_newer_words(t, object);
    rg_glsl_supply_built_ins(t, object);
    if (object->toy)
        rg_glsl_supply_toy(t, object);
    rg_glsl_supply_old_lookups(t, object);
    if (rg_dialect_keeps_deprecated(&object->dialect)) {
        replace_keyword(t, "varying", object->stage == RG_STAGE_VERTEX ? "out" : "in");
        if (object->stage == RG_STAGE_VERTEX)
            replace_keyword(t, "attribute", "in");
    }
    replace_words(object);
    drop_invariance(object);
}

void rg_glsl_rename(rg_object *object, const rg_word *word, rg_word *replacement)
{
    for (rg_token *token = object->tokens.items; token->word->kind != RG_WORD_END; token++)
        if (token->word == word)
            token->word = replacement;
}

const rg_token *rg_glsl_find_token(const rg_stage_text *text, const rg_word *word)
{
    for (const rg_object *object = text->objects; object; object = object->next)
        for (const rg_token *token = object->tokens.items; token->word->kind != RG_WORD_END; token++)
            if (token->word == word && !token->is_dropped)
                return token;
    return NULL;
}
