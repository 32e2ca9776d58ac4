/* Versions and extensions: which there are, their macros, and the version that glslc is given for each. */
#include "shader/glsl/translation.h"

#include <stdlib.h>

enum { DESKTOP = 1, ES_100 = 2, ES_3 = 4, ES = ES_100 | ES_3, ALL = DESKTOP | ES };

/* Those that we can honour. The words that they bring are in vocabulary.c and compatibility.c. */
static const struct {
    const char *name;
    uint8_t families;
    uint16_t needs; /* the desktop version in which glslc has it without asking */
    bool is_passed; /* glslc knows it, and may want to be asked */
} EXTENSIONS[] = {
    {"GL_ARB_arrays_of_arrays", DESKTOP, 430, false},
    {"GL_ARB_compatibility", DESKTOP, 0, false},
    {"GL_ARB_conservative_depth", DESKTOP, 420, false},
    {"GL_ARB_derivative_control", DESKTOP, 450, true},
    {"GL_ARB_draw_buffers", DESKTOP, 0, false},
    {"GL_ARB_draw_instanced", DESKTOP, 0, true},
    {"GL_ARB_enhanced_layouts", DESKTOP, 0, true},
    {"GL_ARB_explicit_attrib_location", DESKTOP, 0, true},
    {"GL_ARB_explicit_uniform_location", DESKTOP, 0, true},
    {"GL_ARB_fragment_coord_conventions", DESKTOP, 0, true},
    {"GL_ARB_gpu_shader5", DESKTOP, 400, true},
    {"GL_ARB_separate_shader_objects", DESKTOP, 0, true},
    {"GL_ARB_shader_bit_encoding", DESKTOP, 0, true},
    {"GL_ARB_shader_precision", DESKTOP, 0, false},
    {"GL_ARB_shader_texture_lod", DESKTOP, 0, true},
    {"GL_ARB_shading_language_420pack", DESKTOP, 0, true},
    {"GL_ARB_shading_language_include", ALL, 0, false},
    {"GL_ARB_shading_language_packing", DESKTOP, 0, true},
    {"GL_ARB_texture_gather", DESKTOP, 0, true},
    {"GL_ARB_texture_query_levels", DESKTOP, 430, false},
    {"GL_ARB_texture_rectangle", DESKTOP, 0, true},
    {"GL_ARB_uniform_buffer_object", DESKTOP, 0, true},
    {"GL_EXT_control_flow_attributes", DESKTOP, 0, true},
    {"GL_EXT_draw_buffers", ES_100, 0, false},
    {"GL_EXT_frag_depth", ES, 0, true},
    {"GL_EXT_gpu_shader5", ES_3, 0, true},
    {"GL_EXT_null_initializer", DESKTOP | ES_3, 0, true},
    {"GL_EXT_shader_explicit_arithmetic_types_float32", DESKTOP, 0, true},
    {"GL_EXT_shader_explicit_arithmetic_types_int32", DESKTOP, 0, true},
    {"GL_EXT_shader_implicit_conversions", ES_3, 0, true},
    {"GL_EXT_shader_integer_mix", DESKTOP | ES_3, 0, true},
    {"GL_EXT_shader_io_blocks", ES_3, 0, true},
    {"GL_EXT_shader_non_constant_global_initializers", ALL, 0, true},
    {"GL_EXT_shader_texture_lod", ES, 0, true},
    {"GL_EXT_shadow_samplers", ES, 0, true},
    {"GL_EXT_texture_array", DESKTOP, 0, false},
    {"GL_GOOGLE_cpp_style_line_directive", ALL, 0, false},
    {"GL_GOOGLE_include_directive", ALL, 0, false},
    {"GL_MESA_shader_integer_functions", DESKTOP, 400, false},
    {"GL_OES_gpu_shader5", ES_3, 0, true},
    {"GL_OES_shader_io_blocks", ES_3, 0, true},
    {"GL_OES_standard_derivatives", ES, 0, true},
    {"GL_OES_texture_3D", ES, 0, true},
};

enum { EXTENSION_COUNT = sizeof EXTENSIONS / sizeof *EXTENSIONS };

static int find_extension(const char *name, size_t length)
{
    for (int i = 0; i < EXTENSION_COUNT; i++)
        if (strncmp(EXTENSIONS[i].name, name, length) == 0 && !EXTENSIONS[i].name[length])
            return i;
    return -1;
}

bool rg_shader_has_extension(const char *name)
{
    return find_extension(name, strlen(name)) >= 0;
}

bool rg_dialect_is_old(const rg_dialect *dialect)
{
    return dialect->version < 130;
}

/* Core profiles lost them in 140, but drivers keep them until 420. */
bool rg_dialect_keeps_deprecated(const rg_dialect *dialect)
{
    return dialect->is_compatibility || !rg_dialect_has(dialect, 420, 300, NULL);
}

bool rg_dialect_stays_es(const rg_dialect *dialect)
{
    return dialect->is_es && dialect->version >= 300;
}

bool rg_dialect_has(const rg_dialect *dialect, uint32_t desktop, uint32_t es, const char *extensions)
{
    uint32_t since = dialect->is_es ? es : desktop;
    if (since && dialect->version >= since)
        return true;
    while (dialect->extensions && extensions && *extensions) {
        size_t length = strcspn(extensions, " ");
        int found = find_extension(extensions, length);
        if (found >= 0 && dialect->extensions >> found & 1)
            return true;
        extensions += length + (extensions[length] == ' ');
    }
    return false;
}

/* glslc takes nothing before 330 or 310 es. The old dialects need 400's indexing of sampler arrays. */
uint32_t rg_dialect_target(const rg_dialect *dialect)
{
    if (rg_dialect_is_old(dialect))
        return 450;
    uint32_t least = dialect->is_es ? 310 : 330, target = dialect->version > least ? dialect->version : least;
    for (int i = 0; i < EXTENSION_COUNT && !dialect->is_es; i++)
        if (dialect->extensions >> i & 1 && EXTENSIONS[i].needs > target)
            target = EXTENSIONS[i].needs;
    return target;
}

rg_dialect rg_dialect_named(rg_translation *t, uint32_t line, rg_token_span words)
{
    static const char desktop[] = "110 120 130 140 150 330 400 410 420 430 440 450 460",
                      es[] = "100 300 310 320";
    if (words.first == words.end ||
        !(rg_token_among(words.first, desktop) || rg_token_among(words.first, es)))
        rg_glsl_fail(t, line, "version not supported: there are %s, and for ES %s", desktop, es);
    rg_dialect dialect = {.version = (uint32_t)strtoul(words.first->word->text, NULL, 10),
                          .is_es = rg_token_among(words.first, es),
                          .is_compatibility = rg_span_has(words, "compatibility")};
    const rg_token *profile = words.first + 1;
    bool is_forgiven = dialect.version <= 300; /* as drivers do */
    if (profile != words.end && !is_forgiven &&
        !rg_token_among(profile, dialect.is_es ? "es" : "core compatibility"))
        rg_glsl_fail(t, line, "#version %u has no profile '%s'", dialect.version, profile->word->text);
    dialect.is_compatibility &= !dialect.is_es;
    return dialect;
}

static uint8_t family_of(const rg_dialect *dialect)
{
    return !dialect->is_es ? DESKTOP : dialect->version == 100 ? ES_100 : ES_3;
}

void rg_dialect_predefine(rg_translation *t, const rg_object *object)
{
    const rg_dialect *dialect = &object->dialect;
    rg_macro_predefine(t, "__VERSION__", dialect->version);
    if (dialect->is_es)
        rg_macro_predefine(t, "GL_ES", 1);
    if (rg_dialect_has(dialect, 130, 100, NULL))
        rg_macro_predefine(t, "GL_FRAGMENT_PRECISION_HIGH", 1);
    if (rg_dialect_has(dialect, 150, 0, NULL))
        rg_macro_predefine(t, "GL_core_profile", 1);
    if (dialect->is_compatibility)
        rg_macro_predefine(t, "GL_compatibility_profile", 1);
    if (!rg_dialect_is_old(dialect)) { /* as glslc has them */
        rg_macro_predefine(t, "GL_SPIRV", 100);
        if (!dialect->is_es)
            rg_macro_predefine(
                t, object->stage == RG_STAGE_VERTEX ? "GL_VERTEX_SHADER" : "GL_FRAGMENT_SHADER", 1);
    }
    for (int i = 0; i < EXTENSION_COUNT; i++)
        if (EXTENSIONS[i].families & family_of(dialect))
            rg_macro_predefine(t, EXTENSIONS[i].name, 1);
}

/* An extension of the other family is taken too: WebGL's shaders have no #version, and so are 110. */
void rg_dialect_extend(rg_translation *t, rg_object *object, rg_token_span line)
{
    const rg_token *name = line.first + 1, *behaviour = name + 2;
    if (line.end - line.first != 4 || !rg_token_is_name(name) || !rg_token_is(name + 1, ":") ||
        !rg_token_among(behaviour, "require enable warn disable"))
        rg_glsl_fail(t, t->line, "#extension needs a name, a colon, and require, enable, warn or disable");
    if (rg_token_is(name, "all") && rg_token_among(behaviour, "require enable"))
        rg_glsl_fail(t, t->line, "#extension all takes only warn or disable");
    if (rg_token_is(behaviour, "disable"))
        return;
    int found = find_extension(name->word->text, name->word->length);
    if (found >= 0)
        object->dialect.extensions |= (uint64_t)1 << found;
    object->dialect.is_compatibility |= !object->dialect.is_es && rg_token_is(name, "GL_ARB_compatibility");
    if (rg_dialect_is_old(&object->dialect)) {
        if (found < 0 && rg_token_is(behaviour, "require")) {
            t->place->kind = RG_SHADER_UNSUPPORTED;
            rg_glsl_fail(t, t->line, "unsupported GLSL feature: the extension %s", name->word->text);
        }
    } else if (found < 0 || EXTENSIONS[found].is_passed) {
        /* Of an extension that we lack, a shader may yet use nothing that we cannot run. */
        rg_tokens_push(t, &object->extensions, *name);
        rg_tokens_push(t, &object->extensions, *behaviour);
    }
}
