#include "piglit/require.h"

#include "os/text.h"
#include "piglit/words.h"
#include "shader/shader.h"

#include <string.h>

typedef struct {
    const rg_piglit_script *script;
    rg_piglit_line line;
    rg_piglit_context *context;
    rg_piglit_fault *fault;
} requirement;

static const struct {
    const char *form;
    uint32_t newest; /* in hundredths */
    bool is_language, is_es;
} versions[] = {
    {"GLSL ES $ %", 320, true, true},   {"GLSL $ %", 460, true, false},       {"GL ES $ %", 300, false, true},
    {"GL CORE $ %", 330, false, false}, {"GL COMPAT $ %", 330, false, false}, {"GL $ %", 330, false, false},
};

static const struct {
    const char *name;
    uint32_t value;
} limits[] = {
    {"GL_MAX_VERTEX_UNIFORM_COMPONENTS", RG_MAX_UNIFORM_WORDS / 2},
    {"GL_MAX_FRAGMENT_UNIFORM_COMPONENTS", RG_MAX_UNIFORM_WORDS / 2},
    {"GL_MAX_VARYING_COMPONENTS", RG_MAX_VARYINGS},
    {"GL_MAX_VERTEX_OUTPUT_COMPONENTS", RG_MAX_VARYINGS},
    {"GL_MAX_FRAGMENT_INPUT_COMPONENTS", RG_MAX_VARYINGS},
    {"GL_MAX_VERTEX_ATTRIBS", RG_MAX_ATTRIBUTES},
    {"GL_MAX_TEXTURE_IMAGE_UNITS", RG_MAX_BINDINGS},
    {"GL_MAX_VERTEX_TEXTURE_IMAGE_UNITS", RG_MAX_BINDINGS},
    {"GL_MAX_CLIP_PLANES", RG_MAX_CLIP_DISTANCES},
    {"GL_MAX_CLIP_DISTANCES", RG_MAX_CLIP_DISTANCES},
};

static bool matches(const requirement *need, const char *form, rg_piglit_arguments *arguments)
{
    return rg_piglit_match_form(need->script, need->line, form, arguments) == RG_PIGLIT_MATCH;
}

static bool unmet(const requirement *need, const char *why)
{
    return rg_piglit_lack(need->fault, need->line.number, "it requires '%s'%s",
                          rg_piglit_quote_line(need->script, need->line).text, why);
}

static bool compare(const requirement *need, uint32_t ours, const char *comparison, float wanted)
{
    static const char *const comparisons[] = {"<", "<=", "==", "!=", ">=", ">", NULL};
    float have = (float)ours;
    const bool holds[] = {(have < wanted), have <= wanted, have == wanted,
                          have != wanted,  have >= wanted, (have > wanted)};
    int which = rg_piglit_choice(comparison, comparisons);
    if (which < 0)
        return rg_piglit_fail(need->fault, need->line.number, "expected a comparison such as >=, not '%s'",
                              comparison);
    return holds[which] || unmet(need, "");
}

static bool meet_version(const requirement *need, size_t which, const rg_piglit_arguments *arguments)
{
    float number = arguments->numbers[0];
    uint32_t wanted = number < 0 ? 0 : number > 100 ? 10000 : (uint32_t)(number * 100 + 0.5F);
    need->context->is_es |= versions[which].is_es;
    if (versions[which].is_language && *arguments->names[0] != '<')
        need->context->glsl_version = wanted;
    return compare(need, versions[which].newest, arguments->names[0], (float)wanted);
}

static bool meet_limit(const requirement *need, const rg_piglit_arguments *arguments)
{
    for (size_t i = 0; i < sizeof limits / sizeof *limits; i++)
        if (strcmp(arguments->names[0], limits[i].name) == 0)
            return compare(need, limits[i].value, arguments->names[1], arguments->numbers[0]);
    return unmet(need, "");
}

static bool set_size(const requirement *need, const float sides[2])
{
    if (sides[0] < 1 || sides[1] < 1)
        return rg_piglit_fail(need->fault, need->line.number, "the window needs at least one pixel");
    if ((uint32_t)sides[0] > RG_PIGLIT_SIDE || (uint32_t)sides[1] > RG_PIGLIT_SIDE)
        return rg_piglit_lack(need->fault, need->line.number,
                              "the window is past the limit of %d pixels a side", RG_PIGLIT_SIDE);
    need->context->size = (rg_size){(uint32_t)sides[0], (uint32_t)sides[1]};
    need->context->size_line = need->line.number;
    return true;
}

static bool has_extension(const char *name)
{
    /* These add nothing to GLSL. */
    static const char *const others[] = {"GL_ARB_texture_rg",
                                         "GL_ARB_depth_texture",
                                         "GL_ARB_shadow",
                                         "GL_ARB_texture_non_power_of_two",
                                         "GL_ARB_vertex_shader",
                                         "GL_ARB_fragment_shader",
                                         NULL};
    /* We have the GLSL of these, but not what they add to linking or to OpenGL's calls. */
    static const char *const partial[] = {"GL_ARB_enhanced_layouts", "GL_ARB_explicit_uniform_location",
                                          "GL_ARB_shading_language_include", NULL};
    return rg_piglit_choice(name, others) >= 0 ||
           (rg_shader_has_extension(name) && rg_piglit_choice(name, partial) < 0);
}

static bool meet(const requirement *need)
{
    rg_piglit_arguments arguments;
    for (size_t i = 0; i < sizeof versions / sizeof *versions; i++)
        if (matches(need, versions[i].form, &arguments))
            return meet_version(need, i, &arguments);
    if (matches(need, "SIZE # #", &arguments))
        return set_size(need, arguments.numbers);
    if (matches(need, "depthbuffer", &arguments) || matches(need, "rlimit %", &arguments))
        return true;
    if (matches(need, "INT $ $ %", &arguments) || matches(need, "$ $ %", &arguments))
        return meet_limit(need, &arguments);
    if (matches(need, "$", &arguments) && rg_starts_with(arguments.names[0], "!GL_"))
        return !has_extension(arguments.names[0] + 1) || unmet(need, ", but we have that extension");
    return (matches(need, "$", &arguments) && has_extension(arguments.names[0])) || unmet(need, "");
}

bool rg_piglit_meet_requirements(const rg_piglit_script *script, rg_piglit_context *context,
                                 rg_piglit_fault *fault)
{
    *context = (rg_piglit_context){.size = {RG_PIGLIT_WINDOW, RG_PIGLIT_WINDOW}, .size_line = 1};
    for (size_t i = 0; i < script->requirements.count; i++)
        if (!meet(&(requirement){script, script->requirements.items[i], context, fault}))
            return false;
    if (!context->glsl_version)
        context->glsl_version = context->is_es ? 100 : 110;
    if (script->foreign_heading)
        return rg_piglit_lack(fault, script->foreign_line, "it has a %.60s section", script->foreign_heading);
    return script->shaders.count > 0 ||
           rg_piglit_lack(fault, 1, "it has neither a [vertex shader] nor a [fragment shader] section");
}
