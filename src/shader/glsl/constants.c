/* Any built-in function of constants is a constant in GLSL, but glslc works out only some. */
#include "shader/glsl/translation.h"

static const char UNFOLDED[] =
    "sinh cosh tanh asinh acosh atanh transpose inverse determinant matrixCompMult floatBitsToInt "
    "floatBitsToUint intBitsToFloat uintBitsToFloat packHalf2x16 unpackHalf2x16 packUnorm2x16 "
    "unpackUnorm2x16 "
    "packSnorm2x16 unpackSnorm2x16 packUnorm4x8 unpackUnorm4x8 packSnorm4x8 unpackSnorm4x8 fma ldexp "
    "bitCount "
    "findLSB findMSB bitfieldReverse bitfieldExtract bitfieldInsert";

static bool is_computed(const rg_token *token)
{
    const rg_word *word = token->word;
    if (rg_token_is(token + 1, "("))
        return rg_token_among(token, UNFOLDED) && !word->here.is_function && !word->here.is_struct;
    return word->here.is_computed && !rg_token_is(token - 1, ".") && !rg_token_is(token + 1, "=");
}

/* `constant` is the "const" that starts a statement. Returns the statement's end. */
static rg_token *loosen(rg_token *constant)
{
    rg_token *end = constant + 1;
    for (; end->word->kind != RG_WORD_END && !rg_token_is(end, ";"); end++)
        constant->is_dropped |= rg_token_is_name(end) && is_computed(end);
    int64_t depth = 0;
    bool in_initialiser = false;
    for (const rg_token *token = constant + 1; constant->is_dropped && token != end; token++) {
        depth += rg_token_nesting(token);
        if (depth == 0 && rg_token_among(token, "= ,"))
            in_initialiser = rg_token_is(token, "=");
        if (depth == 0 && !in_initialiser && token->word->here.is_variable)
            token->word->here.is_computed = true;
    }
    return end;
}

/* From 420 on, glslc takes any initialiser for a constant inside a function. */
void rg_glsl_loosen_constants(rg_translation *t, rg_object *object)
{
    bool takes_locals = !rg_dialect_stays_es(&object->dialect) && rg_dialect_target(&object->dialect) >= 420;
    bool has_globals = false;
    int64_t depth = 0;
    for (rg_token *token = object->tokens.items; token->word->kind != RG_WORD_END;) {
        depth += rg_token_nesting(token);
        rg_token *first = token++;
        if (!rg_token_is(first, "const") ||
            (first != object->tokens.items && !rg_token_among(first - 1, "; { }")) ||
            (depth > 0 && takes_locals))
            continue;
        const rg_token *name = rg_token_is_name(token) && rg_token_is_name(token + 1) ? token + 1 : NULL;
        if (name && rg_token_is(name + 1, "(")) /* a function's result */
            continue;
        token = loosen(first);
        has_globals |= depth == 0 && first->is_dropped;
    }
    if (has_globals && rg_dialect_stays_es(&object->dialect))
        rg_tokens_add(t, &object->extensions, object->first_line,
                      "GL_EXT_shader_non_constant_global_initializers enable");
}
