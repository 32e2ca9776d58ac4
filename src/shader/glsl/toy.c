/* What Shadertoy puts around a shader, and GL's axes. All of it is GLSL, so another renderer can run it. */
#include "shader/toy.h"

#include "raster/names.h"
#include "shader/glsl/translation.h"

static const struct {
    const char *type, *names, *size;
} UNIFORMS[] = {
    {"vec3", "iResolution", ""},
    {"float", "iTime iGlobalTime iTimeDelta iFrameRate iSampleRate", ""},
    {"int", "iFrame", ""},
    {"vec4", "iMouse iDate", ""},
    {"float", "iChannelTime", "[4]"},
    {"vec3", "iChannelResolution", "[4]"},
};

/* The version depends on the answer, so this looks at tokens that are not yet preprocessed. A `main` inside
   an #if is often there for some other program to switch on, and a macro may turn it into `mainImage`. */
static bool is_whole_shader(rg_translation *t, const rg_glsl *glsl)
{
    bool has_main = false, has_sure_main = false, has_main_image = false, has_macro = false;
    size_t bytes_read = t->bytes_read;
    int64_t depth = 0;
    for (; glsl; glsl = glsl->sequel) {
        for (const rg_token *at = rg_glsl_read_tokens(t, glsl).items; at->word->kind != RG_WORD_END; at++) {
            if (at->starts_line && rg_token_is(at, "#"))
                depth += rg_token_among(at + 1, "if ifdef ifndef") - rg_token_is(at + 1, "endif");
            bool is_main = rg_token_is(at, "void") && rg_token_is(at + 1, "main");
            has_main |= is_main;
            has_sure_main |= is_main && depth == 0;
            has_main_image |= rg_token_is(at, "mainImage");
            has_macro |= rg_token_is(at, "define") && rg_token_is(at + 1, "main");
        }
    }
    t->bytes_read = bytes_read;
    return has_main_image ? has_sure_main && !has_macro : has_main;
}

static rg_glsl *copy_piece(rg_translation *t, rg_glsl piece)
{
    return memcpy(rg_glsl_allocate(t, sizeof piece), &piece, sizeof piece);
}

const rg_glsl *rg_glsl_arrange_toy(rg_translation *t, const rg_glsl *code, rg_object *object)
{
    rg_glsl *last = copy_piece(t, *code), *first = code->common ? copy_piece(t, *code->common) : last;
    if (code->common)
        first->sequel = last;
    object->toy = code->toy;
    object->is_shadertoy = !is_whole_shader(t, first);
    if (!object->is_shadertoy)
        return first;
    first->version = "300 es";
    rg_macro_predefine(t, "HW_PERFORMANCE", 1);
    return first;
}

static const rg_token *first_mention(const rg_object *object)
{
    const rg_token *token = object->tokens.items;
    while (token->word->kind != RG_WORD_END && !rg_token_is(token, "mainImage"))
        token++;
    return token;
}

/* The user's macros act on the call only if `mainImage` is nothing but a macro. */
void rg_glsl_call_main_image(rg_translation *t, rg_object *object)
{
    const rg_token *mention = first_mention(object);
    uint32_t line = mention->line;
    bool is_macro = mention->word->kind == RG_WORD_END;
    if (is_macro && !rg_macro_is_defined(rg_glsl_word(t, "mainImage")))
        rg_glsl_fail(t, object->first_line, "the shader has neither mainImage nor main");
    rg_glsl_check_finished(t, object);
    rg_tokens_add(t, &object->tokens, line, " out vec4 shadertoy_color; void main() {");
    rg_tokens call = {0};
    rg_tokens_add(t, is_macro ? &call : &object->tokens, line,
                  " mainImage(shadertoy_color, gl_FragCoord.xy)");
    if (is_macro) {
        rg_expander expander =
            rg_expander_of(&(rg_expander){.t = t}, (rg_token_span){call.items, call.items + call.count});
        rg_glsl_take_tokens(&expander, object);
    }
    rg_tokens_add(t, &object->tokens, line, "; }");
    rg_tokens_close(t, &object->tokens);
}

static rg_declaration *find_global(const rg_object *object, const char *name)
{
    for (rg_declaration *each = object->declarations; each; each = each->next)
        if ((each->name && rg_token_is(each->name, name) && each->kind != RG_DECLARES_PROTOTYPE) ||
            (each->kind == RG_DECLARES_BLOCK && rg_span_has(each->type, name)))
            return each;
    return NULL;
}

static void add(rg_translation *t, const rg_object *object, const char *text)
{
    rg_tokens_add(t, &t->stages[RG_STAGE_FRAGMENT].prologue, object->first_line, text);
}

/* People often paste the site's own list of them into the file. */
static void declare_uniform(rg_translation *t, const rg_object *object, const char *type, const char *name,
                            const char *size)
{
    if ((object->is_shadertoy || rg_glsl_word(t, name)->here.is_used) && !find_global(object, name))
        add(t, object, rg_glsl_format(t, " uniform highp %s %s%s;", type, name, size));
}

static bool gives_color(const rg_declaration *function)
{
    return (rg_span_has(function->sizes, "out") || rg_span_has(function->sizes, "inout")) &&
           rg_span_has(function->sizes, "vec4") && rg_span_has(function->sizes, "vec2");
}

/* The site declares it first, so it may be called before its definition. Otherwise we do not, since glslc
   holds the definition to a prototype's precisions and qualifiers. */
static void declare_main_image(rg_translation *t, const rg_object *object)
{
    const rg_token *mention = first_mention(object);
    bool is_declared = false, is_defined = false;
    for (const rg_declaration *each = object->declarations; each; each = each->next) {
        is_declared |= each->name == mention;
        is_defined |=
            each->kind == RG_DECLARES_FUNCTION && each->name->word == mention->word && gives_color(each);
    }
    if (mention->word->kind == RG_WORD_END)
        return;
    if (!is_defined)
        rg_glsl_fail(t, mention->line, "the shader must define void mainImage(out vec4, in vec2)");
    if (!is_declared)
        add(t, object, " void mainImage(out vec4, in vec2);");
}

static void declare_as_the_site(rg_translation *t, const rg_object *object)
{
    rg_glsl_word(t, "shadertoy_color")->here.as_name = rg_glsl_hidden(t, rg_glsl_word(t, "fragColor"));
    add(t, object,
        " precision highp float; precision highp int; precision highp sampler3D;"
        " precision highp sampler2DArray;");
    declare_main_image(t, object);
}

static void declare_uniforms(rg_translation *t, const rg_object *object)
{
    for (size_t i = 0; i < sizeof UNIFORMS / sizeof *UNIFORMS; i++) {
        const char *list = UNIFORMS[i].names;
        for (const rg_word *name; (name = rg_glsl_next_listed(t, &list));)
            declare_uniform(t, object, UNIFORMS[i].type, name->text, UNIFORMS[i].size);
    }
    for (int i = 0; i < RG_TOY_CHANNELS; i++)
        declare_uniform(t, object, rg_sampler_type_names[object->toy->channels[i]],
                        rg_glsl_format(t, "iChannel%d", i), "");
}

static void turn_position(rg_translation *t, rg_object *object)
{
    rg_word *position = rg_glsl_word(t, "gl_FragCoord");
    const rg_declaration *own = find_global(object, position->text);
    bool from_top = own && rg_declared_as(own, "origin_upper_left");
    bool is_turned = (object->toy->is_upright != 0) != from_top;
    if (own)
        rg_glsl_drop(object, own->statement);
    position->here.as_name = rg_glsl_hidden(t, position);
    t->source->replaces_frag_coord = true;
    add(t, object,
        rg_glsl_format(
            t, " highp vec4 @gl_FragCoord = vec4(gl_FragCoord.x, %s gl_FragCoord.y, gl_FragCoord.zw)%s;",
            is_turned ? rg_glsl_format(t, "%u.0 -", object->toy->height) : "",
            own && rg_declared_as(own, "pixel_center_integer") ? " - vec4(0.5, 0.5, 0, 0)" : ""));
}

/* Subtracting from 0 keeps a zero positive. */
static void turn_derivatives(rg_translation *t, const rg_object *object)
{
    const char *names = "dFdy dFdyFine dFdyCoarse";
    for (rg_word *name; (name = rg_glsl_next_listed(t, &names));) {
        if (!name->here.is_called || name->here.is_function)
            continue;
        name->here.as_call = rg_glsl_hidden(t, name);
        const char *types = "float vec2 vec3 vec4";
        for (const rg_word *type; (type = rg_glsl_next_listed(t, &types));)
            add(t, object,
                rg_glsl_format(t, " highp %s @%s(highp %s p) { return 0.0 - dFdy(p); }", type->text,
                               name->text, type->text));
    }
}

void rg_glsl_supply_toy(rg_translation *t, rg_object *object)
{
    /* For `gl_FragCoord` below, and for the site's older shaders, which start globals from uniforms. */
    if (rg_dialect_stays_es(&object->dialect))
        rg_tokens_add(t, &object->extensions, object->first_line,
                      "GL_EXT_shader_non_constant_global_initializers enable");
    if (object->is_shadertoy)
        declare_as_the_site(t, object);
    declare_uniforms(t, object);
    turn_position(t, object);
    if (object->toy->is_upright)
        turn_derivatives(t, object);
}
