/* The built-in functions that glslc lacks. texture2D and its kin are defined by those that replaced them in
   130. Their names spell out what they do: texture or shadow, a kind of sampler, Proj, Lod or Grad, and an
   extension's suffix. */
#include "shader/glsl/translation.h"

#include "os/text.h"

typedef struct {
    const char *name;
    uint8_t coordinates, axes; /* the second are those with derivatives */
    bool projects, compares, has_levels;
    uint16_t desktop, es;
    const char *extension;
} sampler_kind;

/* Longer names come first. */
static const sampler_kind KINDS[] = {
    {"1DArray", 2, 1, false, true, true, 0, 0, "GL_EXT_texture_array"},
    {"2DArray", 3, 2, false, false, true, 0, 0, "GL_EXT_texture_array"},
    {"2DRect", 2, 2, true, true, false, 110, 0, NULL},
    {"1D", 1, 1, true, true, true, 110, 0, NULL},
    {"2D", 2, 2, true, true, true, 110, 100, NULL},
    {"3D", 3, 3, true, false, true, 110, 0, "GL_OES_texture_3D"},
    {"Cube", 3, 3, false, false, true, 110, 100, NULL},
};

typedef struct {
    const sampler_kind *kind;
    bool compares, projects, has_level, has_gradients, is_ext;
} lookup;

static bool read_name(const char *name, const rg_dialect *dialect, lookup *how)
{
    *how = (lookup){.compares = rg_take_prefix(&name, "shadow")};
    if (!how->compares && !rg_take_prefix(&name, "texture"))
        return false;
    for (size_t i = 0; !how->kind && i < sizeof KINDS / sizeof *KINDS; i++)
        how->kind = rg_take_prefix(&name, KINDS[i].name) ? &KINDS[i] : NULL;
    const sampler_kind *kind = how->kind;
    how->projects = rg_take_prefix(&name, "Proj");
    how->has_level = rg_take_prefix(&name, "Lod");
    how->has_gradients = !how->has_level && rg_take_prefix(&name, "Grad");
    how->is_ext = rg_take_prefix(&name, "EXT");
    bool is_arb = !how->is_ext && rg_take_prefix(&name, "ARB");
    if (!kind || *name || !rg_dialect_has(dialect, kind->desktop, kind->es, kind->extension) ||
        (how->projects && !kind->projects) || (how->compares && !kind->compares) ||
        (how->has_level && !kind->has_levels))
        return false;
    if (how->is_ext && how->compares)
        return !how->has_level && !how->has_gradients &&
               rg_dialect_has(dialect, 0, 0, "GL_EXT_shadow_samplers");
    if (how->is_ext)
        return (how->has_level || how->has_gradients) &&
               rg_dialect_has(dialect, 0, 0, "GL_EXT_shader_texture_lod");
    if (is_arb || how->has_gradients)
        return is_arb && how->has_gradients && rg_dialect_has(dialect, 0, 0, "GL_ARB_shader_texture_lod");
    return !how->compares || !dialect->is_es;
}

static const char *const VECTORS[] = {"", "float", "vec2", "vec3", "vec4"};

/* What stands before and after a comparison's result in its vec4. */
static const char *const DEPTH_MODES[][2] = {[RG_DEPTH_AS_LUMINANCE] = {"vec3(", "), 1"},
                                             [RG_DEPTH_AS_INTENSITY] = {"", ""},
                                             [RG_DEPTH_AS_ALPHA] = {"0, 0, 0, ", ""},
                                             [RG_DEPTH_AS_RED] = {"", ", 0, 0, 1"}};

/* A comparison gives its result as a colour, but under GL_EXT_shadow_samplers as one number. */
static void define(rg_translation *t, rg_stage stage, const rg_token *name, const lookup *how, uint32_t size,
                   bool has_bias)
{
    const char *step = VECTORS[how->kind->axes], *parameters = "", *arguments = "";
    if (how->has_gradients) {
        parameters = rg_glsl_format(t, ", %s dx, %s dy", step, step);
        arguments = ", dx, dy";
    } else if (how->has_level || has_bias) {
        parameters = ", float level";
        arguments = ", level";
    }
    const char *call = rg_glsl_format(t, "texture%s%s(s, at%s)", how->projects ? "Proj" : "",
                                      how->has_level       ? "Lod"
                                      : how->has_gradients ? "Grad"
                                                           : "",
                                      arguments);
    bool is_number = how->compares && how->is_ext;
    const char *const *around = DEPTH_MODES[t->opengl ? t->opengl->depth_mode : RG_DEPTH_AS_LUMINANCE];
    if (how->compares && !is_number)
        call = rg_glsl_format(t, "vec4(%s%s%s)", around[0], call, around[1]);
    rg_tokens_add(t, &t->stages[stage].prologue, name->line,
                  rg_glsl_format(t, " %s @%s(sampler%s%s s, %s at%s) { return %s; }",
                                 is_number ? "float" : "vec4", name->word->text, how->kind->name,
                                 how->compares ? "Shadow" : "", VECTORS[size], parameters, call));
}

static void define_overloads(rg_translation *t, rg_stage stage, const rg_token *name, const lookup *how)
{
    uint32_t size = (how->compares ? 3U : how->kind->coordinates) + how->projects;
    bool takes_bias =
        stage == RG_STAGE_FRAGMENT && how->kind->has_levels && !how->has_level && !how->has_gradients;
    for (int has_bias = 0; has_bias <= takes_bias; has_bias++) {
        define(t, stage, name, how, size, has_bias);
        if (how->projects && size < 4)
            define(t, stage, name, how, 4, has_bias);
    }
}

/* GLSL 4.40 wrote down what drivers had always done: the noise functions give 0. */
static void define_noise(rg_translation *t, rg_stage stage, const rg_token *name)
{
    const char *result = VECTORS[name->word->text[strlen("noise")] - '0'];
    for (int size = 1; size <= 4; size++)
        rg_tokens_add(t, &t->stages[stage].prologue, name->line,
                      rg_glsl_format(t, " %s @%s(%s at) { return %s(0); }", result, name->word->text,
                                     VECTORS[size], result));
}

void rg_glsl_supply_old_functions(rg_translation *t, const rg_object *object)
{
    /* Shaders that were saved from Shadertoy before 2017 have them. */
    if (!rg_dialect_keeps_deprecated(&object->dialect) && !object->is_shadertoy)
        return;
    for (const rg_token *token = object->tokens.items; token->word->kind != RG_WORD_END; token++) {
        rg_word *word = token->word;
        if (!word->here.is_called || word->here.is_function || word->here.is_struct || word->here.as_call)
            continue;
        lookup how;
        bool is_lookup = read_name(word->text, &object->dialect, &how);
        if (!is_lookup && (object->dialect.is_es || !rg_token_among(token, "noise1 noise2 noise3 noise4")))
            continue;
        word->here.as_call = rg_glsl_hidden(t, word);
        if (word->is_supplied[object->stage])
            continue;
        word->is_supplied[object->stage] = true;
        if (is_lookup)
            define_overloads(t, object->stage, token, &how);
        else
            define_noise(t, object->stage, token);
    }
}
