/* Turns an object's tokens into the dialect that glslc is given. */
#include "shader/glsl/translation.h"

#include "os/text.h"

/* What glslc would say of these mistakes is about the version that it is given. */
static void check_storage(rg_translation *t, const rg_object *object, const rg_token *storage)
{
    if (object->stage == RG_STAGE_VERTEX)
        return;
    if (rg_token_is(storage, "attribute"))
        rg_glsl_fail(t, storage->line, "only a vertex shader can have an 'attribute'");
    const rg_token *type = storage + 1 + rg_token_among(storage + 1, "lowp mediump highp");
    if (rg_dialect_is_old(&object->dialect) && rg_token_among(type, "int ivec2 ivec3 ivec4"))
        rg_glsl_fail(t, type->line, "a 'varying' of #version %u cannot be %s", object->dialect.version,
                     type->word->text);
}

static void replace_storage(rg_translation *t, rg_object *object)
{
    for (rg_token *token = object->tokens.items; token->word->kind != RG_WORD_END; token++) {
        if (!rg_token_among(token, "attribute varying"))
            continue;
        check_storage(t, object, token);
        bool is_varying = rg_token_is(token, "varying");
        t->lines.items[token->line].storage = is_varying ? "varying" : "attribute";
        token->word = rg_glsl_word(t, is_varying && object->stage == RG_STAGE_VERTEX ? "out" : "in");
    }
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

/* SPIR-V has no shared or packed layout, and no layout matters here. */
static void replace_words(rg_translation *t, rg_object *object)
{
    bool in_layout = false;
    for (rg_token *token = object->tokens.items; token->word->kind != RG_WORD_END; token++) {
        rg_word *word = token->word;
        if (word->kind != RG_WORD_NAME) {
            in_layout &= !rg_token_is(token, ")");
            continue;
        }
        if (in_layout && rg_token_among(token - 1, "( ,")) {
            token->word = rg_token_among(token, "shared packed") ? rg_glsl_word(t, "std140") : word;
            continue;
        }
        rg_word *replacement = rg_token_is(token + 1, "(") ? word->here.as_call : word->here.as_name;
        if (replacement)
            token->word = replacement;
        in_layout |= rg_token_is(token, "layout");
    }
}

/* Drivers take these in any version of the desktop, but glslc wants to be asked. */
static void ask_for_interfaces(rg_translation *t, rg_object *object)
{
    bool has_locations = false, has_blocks = false;
    for (const rg_declaration *each = object->declarations; each; each = each->next) {
        if (!rg_declares_varying(each))
            continue;
        bool is_located = rg_declared_as(each, "location") || rg_span_has(each->type, "location");
        has_locations |= is_located || rg_token_is(each->name, "gl_PerVertex");
        has_blocks |= is_located && each->kind == RG_DECLARES_BLOCK;
    }
    if (has_locations && !object->dialect.is_es && rg_dialect_target(&object->dialect) < 410)
        rg_tokens_add(t, &object->extensions, object->first_line, "GL_ARB_separate_shader_objects enable");
    if (has_blocks && !object->dialect.is_es && rg_dialect_target(&object->dialect) < 440)
        rg_tokens_add(t, &object->extensions, object->first_line, "GL_ARB_enhanced_layouts enable");
}

void rg_glsl_rewrite(rg_translation *t, rg_object *object)
{
    guard_prefix(t, object);
    rg_glsl_loosen_constants(t, object);
    rg_glsl_hide_newer_words(t, object);
    rg_glsl_supply_built_ins(t, object);
    if (object->toy)
        rg_glsl_supply_toy(t, object);
    rg_glsl_supply_old_functions(t, object);
    if (rg_dialect_keeps_deprecated(&object->dialect))
        replace_storage(t, object);
    replace_words(t, object);
    drop_invariance(object);
    ask_for_interfaces(t, object);
}

void rg_glsl_rename(rg_object *object, const rg_word *word, rg_word *replacement)
{
    for (rg_token *token = object->tokens.items; token->word->kind != RG_WORD_END; token++)
        if (token->word == word)
            token->word = replacement;
}

bool rg_object_uses(const rg_object *object, const rg_word *word)
{
    for (const rg_token *token = object->tokens.items; token->word->kind != RG_WORD_END; token++)
        if (token->word == word && !token->is_dropped)
            return true;
    return false;
}

bool rg_stage_uses(const rg_stage_text *text, const rg_word *word)
{
    for (const rg_object *object = text->objects; object; object = object->next)
        if (rg_object_uses(object, word))
            return true;
    return false;
}
