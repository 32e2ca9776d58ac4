/* The built-in variables that glslc lacks. Each that a shader uses is declared as an ordinary variable, whose
   hidden name reads as the built-in's again in the SPIR-V. */
#include "shader/glsl/translation.h"

enum { VERTEX = 1 << RG_STAGE_VERTEX, FRAGMENT = 1 << RG_STAGE_FRAGMENT, BOTH = VERTEX | FRAGMENT };
enum { SLOTS = 8 }; /* of lights, texture coordinates, clip planes and colour outputs */

typedef enum { FIXED_FUNCTION, DEPRECATED, ALWAYS } era;

/* "@" stands for the prefix that hides a name, and "$" for eight of what follows it. */
typedef struct {
    const char *names;
    const char *type; /* with its storage */
    const char *initialiser;
    const char *members; /* of its struct */
    uint8_t stages;
    bool is_array;
    era era;
} built_in;

#define BLACK "vec4(0, 0, 0, 1)"
#define GREY(level) "vec4(vec3(" #level "), 1)"
#define LIGHT(color)                                                                                         \
    "@gl_LightSourceParameters(" BLACK ", " color ", " color ", vec4(0, 0, 1, 0), vec4(0, 0, 1, 0), "        \
    "vec3(0, 0, -1), 0.0, 180.0, -1.0, 1.0, 0.0, 0.0)"
#define DARK ", " LIGHT(BLACK)

static const built_in BUILT_INS[] = {
    {"gl_Vertex gl_Color gl_SecondaryColor gl_MultiTexCoord0 gl_MultiTexCoord1 gl_MultiTexCoord2 "
     "gl_MultiTexCoord3 gl_MultiTexCoord4 gl_MultiTexCoord5 gl_MultiTexCoord6 gl_MultiTexCoord7",
     "in vec4", .stages = VERTEX},
    {"gl_Normal", "in vec3", .stages = VERTEX},
    {"gl_FogCoord", "in float", .stages = VERTEX},
    {"gl_FrontColor gl_BackColor gl_FrontSecondaryColor gl_BackSecondaryColor gl_ClipVertex", "out vec4",
     .stages = VERTEX},
    {"gl_TexCoord", "out vec4", .stages = VERTEX, .is_array = true},
    {"gl_FogFragCoord", "out float", .stages = VERTEX},
    {"gl_Color gl_SecondaryColor", "in vec4", .stages = FRAGMENT},
    {"gl_TexCoord", "in vec4", .stages = FRAGMENT, .is_array = true},
    {"gl_FogFragCoord", "in float", .stages = FRAGMENT},
    {"gl_FragColor", "layout(location = 0) out vec4", .stages = FRAGMENT, .era = DEPRECATED},
    {"gl_FragData", "layout(location = 0) out vec4", .stages = FRAGMENT, .is_array = true, .era = DEPRECATED},

    {"gl_DepthRange", "uniform @gl_DepthRangeParameters", "@gl_DepthRangeParameters(0.0, 1.0, 1.0)",
     "highp float near, far, diff;", BOTH, .era = ALWAYS},
    {"gl_ModelViewMatrix gl_ModelViewMatrixInverse gl_ModelViewMatrixTranspose "
     "gl_ModelViewMatrixInverseTranspose gl_ProjectionMatrix gl_ProjectionMatrixInverse "
     "gl_ProjectionMatrixTranspose gl_ProjectionMatrixInverseTranspose gl_ModelViewProjectionMatrix "
     "gl_ModelViewProjectionMatrixInverse gl_ModelViewProjectionMatrixTranspose "
     "gl_ModelViewProjectionMatrixInverseTranspose",
     "uniform mat4", "mat4(1)", .stages = BOTH},
    {"gl_TextureMatrix gl_TextureMatrixInverse gl_TextureMatrixTranspose gl_TextureMatrixInverseTranspose",
     "uniform mat4", "$mat4(1)", .stages = BOTH, .is_array = true},
    {"gl_NormalMatrix", "uniform mat3", "mat3(1)", .stages = BOTH},
    {"gl_NormalScale", "uniform float", "1.0", .stages = BOTH},
    {"gl_ClipPlane gl_TextureEnvColor gl_EyePlaneR gl_EyePlaneQ gl_ObjectPlaneR gl_ObjectPlaneQ",
     "uniform vec4", "$vec4(0)", .stages = BOTH, .is_array = true},
    {"gl_EyePlaneS gl_ObjectPlaneS", "uniform vec4", "$vec4(1, 0, 0, 0)", .stages = BOTH, .is_array = true},
    {"gl_EyePlaneT gl_ObjectPlaneT", "uniform vec4", "$vec4(0, 1, 0, 0)", .stages = BOTH, .is_array = true},
    {"gl_Point", "uniform @gl_PointParameters", "@gl_PointParameters(1.0, 0.0, 16384.0, 1.0, 1.0, 0.0, 0.0)",
     "float size, sizeMin, sizeMax, fadeThresholdSize, distanceConstantAttenuation, "
     "distanceLinearAttenuation, distanceQuadraticAttenuation;",
     .stages = BOTH},
    {"gl_Fog", "uniform @gl_FogParameters", "@gl_FogParameters(vec4(0), 1.0, 0.0, 1.0, 1.0)",
     "vec4 color; float density, start, end, scale;", .stages = BOTH},
    {"gl_FrontMaterial gl_BackMaterial", "uniform @gl_MaterialParameters",
     "@gl_MaterialParameters(" BLACK ", " GREY(0.2) ", " GREY(0.8) ", " BLACK ", 0.0)",
     "vec4 emission, ambient, diffuse, specular; float shininess;", .stages = BOTH},
    {"gl_LightModel", "uniform @gl_LightModelParameters", "@gl_LightModelParameters(" GREY(0.2) ")",
     "vec4 ambient;", .stages = BOTH},
    {"gl_LightSource", "uniform @gl_LightSourceParameters",
     "@gl_LightSourceParameters[](" LIGHT("vec4(1)") DARK DARK DARK DARK DARK DARK DARK ")",
     "vec4 ambient, diffuse, specular, position, halfVector; vec3 spotDirection; float spotExponent, "
     "spotCutoff, spotCosCutoff, constantAttenuation, linearAttenuation, quadraticAttenuation;",
     BOTH, .is_array = true},
    /* Products of the others, for which any default could be wrong. */
    {"gl_FrontLightModelProduct gl_BackLightModelProduct", "uniform @gl_LightModelProducts", NULL,
     "vec4 sceneColor;", .stages = BOTH},
    {"gl_FrontLightProduct gl_BackLightProduct", "uniform @gl_LightProducts", NULL,
     "vec4 ambient, diffuse, specular;", BOTH, .is_array = true},
};

/* Other names for what glslc has, and constants that it lacks in some version or has below a version's
   minimum. The last row that applies counts. */
static const struct {
    const char *name, *meaning;
    uint16_t desktop, es;
    const char *extension;
} ALIASES[] = {
    {"gl_FragDepthEXT", "gl_FragDepth", 0, 0, "GL_EXT_frag_depth"},
    {"gl_InstanceIDARB", "gl_InstanceID", 0, 0, "GL_ARB_draw_instanced"},
    {"gl_MaxClipPlanes", "8", 110, 0, NULL},
    {"gl_MaxVaryingFloats", "64", 110, 0, NULL},
    {"gl_MaxVaryingComponents", "64", 130, 0, NULL},
    {"gl_MaxVaryingFloats", "60", 150, 0, NULL},
    {"gl_MaxVaryingComponents", "60", 150, 0, NULL},
    {"gl_MinProgramTexelOffset", "(-8)", 130, 0, NULL},
    {"gl_MaxProgramTexelOffset", "7", 130, 0, NULL},
};

struct rg_built_in_use {
    const built_in *row;
    const rg_word *name;
    uint32_t line, length;
    const char *interpolation;
    struct rg_built_in_use *next;
};

static bool is_in(const rg_dialect *dialect, era when)
{
    if (when == ALWAYS || dialect->is_compatibility)
        return true;
    if (when == DEPRECATED)
        return rg_dialect_keeps_deprecated(dialect);
    return !dialect->is_es && dialect->version <= 140;
}

static struct rg_built_in_use *use(rg_translation *t, rg_stage stage, const built_in *row,
                                   const rg_word *name, uint32_t line)
{
    struct rg_built_in_use **at = &t->stages[stage].built_ins;
    while (*at && (*at)->name != name)
        at = &(*at)->next;
    if (!*at) {
        *at = rg_glsl_allocate(t, sizeof **at);
        **at = (struct rg_built_in_use){row, name, line, 0, "", NULL};
    }
    return *at;
}

static const built_in *find_row(const rg_token *name, rg_stage stage)
{
    for (const built_in *row = BUILT_INS; row < BUILT_INS + sizeof BUILT_INS / sizeof *BUILT_INS; row++)
        if (row->stages >> stage & 1 && rg_token_among(name, row->names))
            return row;
    return NULL;
}

static void use_by_name(rg_translation *t, rg_stage stage, const char *name, uint32_t line)
{
    rg_token token = {.word = rg_glsl_word(t, name)};
    use(t, stage, find_row(&token, stage), token.word, line);
}

static const struct rg_built_in_use *find_use(const rg_translation *t, rg_stage stage, const char *name)
{
    const struct rg_built_in_use *at = t->stages[stage].built_ins;
    while (at && strcmp(at->name->text, name) != 0)
        at = at->next;
    return at;
}

bool rg_glsl_uses_built_in(const rg_translation *t, rg_stage stage, const char *name)
{
    return find_use(t, stage, name);
}

/* The struct of a built-in uniform is declared with that uniform. */
static void use_struct(rg_translation *t, const rg_object *object, const rg_token *token)
{
    for (const built_in *row = BUILT_INS; row < BUILT_INS + sizeof BUILT_INS / sizeof *BUILT_INS; row++) {
        if (!row->members || !rg_token_is(token, strchr(row->type, '@') + 1) ||
            !is_in(&object->dialect, row->era))
            continue;
        const char *names = row->names;
        token->word->here.as_name = token->word->here.as_call = rg_glsl_hidden(t, token->word);
        use(t, object->stage, row, rg_glsl_next_listed(t, &names), token->line);
    }
}

void rg_glsl_match_colors(rg_translation *t, const char *input, const char *output)
{
    const struct rg_built_in_use *read = find_use(t, RG_STAGE_FRAGMENT, input),
                                 *written = find_use(t, RG_STAGE_VERTEX, output);
    if (read && written && strcmp(read->interpolation, written->interpolation) != 0)
        rg_glsl_fail_link(t, written->line, "%s and %s must be declared with the same interpolation", output,
                          input);
}

/* An array between the stages is as long as its indices need, so that it takes no more slots. */
static void use_variable(rg_translation *t, const rg_object *object, const rg_token *token)
{
    rg_word *word = token->word;
    const built_in *row = find_row(token, object->stage);
    if (!row || !is_in(&object->dialect, row->era))
        return;
    word->here.as_name = rg_glsl_hidden(t, word);
    if (!word->here.is_used)
        return;
    struct rg_built_in_use *used = use(t, object->stage, row, word, token->line);
    uint32_t length =
        word->here.has_other_index || word->here.least_length > SLOTS ? SLOTS : word->here.least_length;
    used->length = length > used->length ? length : used->length;
}

/* A shader may declare a built-in again, to give it a size or qualifiers. Ours is declared in its place. */
static void take_over(rg_translation *t, rg_object *object, rg_declaration *declaration)
{
    const rg_word *word = declaration->name->word;
    const built_in *row = find_row(declaration->name, object->stage);
    if (!row || !word->here.as_name || declaration->name->is_dropped)
        return;
    rg_glsl_drop(object, declaration->statement);
    if (!word->here.is_used)
        return;
    struct rg_built_in_use *used = use(t, object->stage, row, word, declaration->name->line);
    used->interpolation = rg_declared_as(declaration, "flat")            ? "flat"
                          : rg_declared_as(declaration, "noperspective") ? "noperspective"
                          : rg_declared_as(declaration, "smooth")        ? "smooth"
                                                                         : used->interpolation;
    uint32_t length = rg_declared_length(declaration);
    if (length && length <= SLOTS)
        used->length = length;
}

void rg_glsl_supply_built_ins(rg_translation *t, rg_object *object)
{
    const rg_dialect *dialect = &object->dialect;
    for (const rg_token *token = object->tokens.items; token->word->kind != RG_WORD_END; token++) {
        rg_word *word = token->word;
        if (strncmp(word->text, "gl_", 3) == 0 && !word->here.as_name) {
            use_variable(t, object, token);
            use_struct(t, object, token);
        } else if (rg_token_is(token, "ftransform") && object->stage == RG_STAGE_VERTEX &&
                   is_in(dialect, FIXED_FUNCTION) && !word->here.is_function && !word->here.is_struct &&
                   word->here.is_called) {
            word->here.as_call = rg_glsl_hidden(t, word);
            t->stages[RG_STAGE_VERTEX].calls_ftransform = true;
            use_by_name(t, RG_STAGE_VERTEX, "gl_Vertex", token->line);
            use_by_name(t, RG_STAGE_VERTEX, "gl_ModelViewProjectionMatrix", token->line);
        }
    }
    for (rg_declaration *declaration = object->declarations; declaration; declaration = declaration->next)
        if (declaration->kind == RG_DECLARES_VARIABLE &&
            strncmp(declaration->name->word->text, "gl_", 3) == 0)
            take_over(t, object, declaration);
    for (size_t i = 0; i < sizeof ALIASES / sizeof *ALIASES; i++)
        if (rg_dialect_has(dialect, ALIASES[i].desktop, ALIASES[i].es, ALIASES[i].extension))
            rg_glsl_word(t, ALIASES[i].name)->here.as_name = rg_glsl_word(t, ALIASES[i].meaning);
}

static void add_initialiser(rg_translation *t, rg_tokens *out, const struct rg_built_in_use *used)
{
    const char *value = used->row->initialiser;
    if (*value != '$') {
        rg_tokens_add(t, out, used->line, rg_glsl_format(t, " = %s", value));
        return;
    }
    rg_tokens_add(t, out, used->line, rg_glsl_format(t, " = %.4s[](", value + 1));
    for (int i = 0; i < SLOTS; i++)
        rg_tokens_add(t, out, used->line, rg_glsl_format(t, "%s%s", value + 1, i + 1 < SLOTS ? "," : ")"));
}

/* ES has no initialisers for uniforms, so its one built-in uniform is a constant. */
static void declare(rg_translation *t, rg_stage_text *text, const struct rg_built_in_use *used)
{
    const built_in *row = used->row;
    const char *type = row->type;
    bool is_uniform = strncmp(type, "uniform", strlen("uniform")) == 0, has_struct = false;
    for (const struct rg_built_in_use *earlier = text->built_ins; earlier != used; earlier = earlier->next)
        has_struct |= earlier->row == row;
    if (row->members && !has_struct)
        rg_tokens_add(t, &text->prologue, used->line,
                      rg_glsl_format(t, " struct %s { %s };", strchr(type, '@'), row->members));
    if (rg_dialect_stays_es(&text->objects->dialect))
        type = rg_glsl_format(t, "const %s", strchr(type, '@'));
    const char *size = row->is_array ? rg_glsl_format(t, "[%u]", is_uniform ? SLOTS : used->length) : "";
    bool is_flat_color = t->opengl && t->opengl->has_flat_colors && !*used->interpolation &&
                         row->stages == FRAGMENT && strncmp(row->names, "gl_Color", strlen("gl_Color")) == 0;
    rg_tokens_add(t, &text->prologue, used->line,
                  rg_glsl_format(t, " %s %s @%s%s", is_flat_color ? "flat" : used->interpolation, type,
                                 used->name->text, size));
    if (row->initialiser)
        add_initialiser(t, &text->prologue, used);
    rg_tokens_add(t, &text->prologue, used->line, ";");
}

/* A plane of zeros, as they all start, clips nothing. */
static void clip_after_main(rg_translation *t, rg_stage_text *text, uint32_t line)
{
    rg_word *main = rg_glsl_word(t, "main");
    for (rg_object *object = text->objects; object; object = object->next) {
        rg_glsl_check_finished(t, object);
        rg_glsl_rename(object, main, rg_glsl_hidden(t, main));
    }
    use_by_name(t, RG_STAGE_VERTEX, "gl_ClipPlane", line);
    rg_tokens_add(t, &text->epilogue, line, " void main() { @main();");
    for (int i = 0; i < SLOTS; i++)
        rg_tokens_add(
            t, &text->epilogue, line,
            rg_glsl_format(t, " gl_ClipDistance[%d] = dot(@gl_ClipVertex, @gl_ClipPlane[%d]);", i, i));
    rg_tokens_add(t, &text->epilogue, line, " }");
}

void rg_glsl_declare_built_ins(rg_translation *t, rg_stage stage)
{
    rg_stage_text *text = &t->stages[stage];
    const struct rg_built_in_use *clip = find_use(t, stage, "gl_ClipVertex"),
                                 *data = find_use(t, stage, "gl_FragData");
    if (data && find_use(t, stage, "gl_FragColor"))
        rg_glsl_fail_link(t, data->line, "a shader may use gl_FragColor or gl_FragData, but not both");
    if (clip && rg_stage_uses(text, rg_glsl_word(t, "gl_ClipDistance")))
        rg_glsl_fail_link(t, clip->line, "a shader may use gl_ClipVertex or gl_ClipDistance, but not both");
    if (clip)
        clip_after_main(t, text, clip->line);
    for (const struct rg_built_in_use *used = text->built_ins; used; used = used->next)
        declare(t, text, used);
    if (text->calls_ftransform)
        rg_tokens_add(t, &text->prologue, find_use(t, stage, "gl_Vertex")->line,
                      " vec4 @ftransform() { return @gl_ModelViewProjectionMatrix * @gl_Vertex; }");
}
