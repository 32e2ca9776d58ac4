/* What OpenGL demands of two stages beyond what we need to run them. Scenes are not held to it. */
#include "shader/glsl/translation.h"

#include <stdlib.h>

static const char *interpolation_of(const rg_declaration *varying)
{
    return rg_declared_as(varying, "flat")            ? "flat"
           : rg_declared_as(varying, "noperspective") ? "noperspective"
                                                      : "smooth";
}

static void check_varying(rg_translation *t, const rg_declaration *output, const rg_declaration *input)
{
    const rg_dialect *dialect = &input->object->dialect;
    const rg_word *name = input->name->word;
    uint32_t line = input->name->line;
    if (rg_declared_as(output, "location") && rg_declared_as(input, "location"))
        return;
    bool may_differ =
        input->kind == RG_DECLARES_BLOCK && rg_dialect_has(dialect, 440, 310, NULL); /* in qualifiers */
    if (!may_differ && !rg_types_may_match(output, input))
        rg_glsl_fail_link(t, line, "'%s' has different types in the vertex and fragment shaders", name->text);
    if (!rg_dialect_has(dialect, 440, 310, NULL) &&
        strcmp(interpolation_of(output), interpolation_of(input)) != 0)
        rg_glsl_fail_link(t, line, "'%s' is %s in the vertex shader and %s in the fragment shader",
                          name->text, interpolation_of(output), interpolation_of(input));
    if (!rg_dialect_has(dialect, 430, 310, NULL) &&
        rg_declared_as(output, "sample") != rg_declared_as(input, "sample"))
        rg_glsl_fail_link(t, line, "'%s' is 'sample' in only one stage", name->text);
    if (!rg_dialect_has(dialect, 420, 300, NULL) && output->is_invariant != input->is_invariant &&
        (input->is_invariant || !output->object->is_all_invariant))
        rg_glsl_fail_link(t, line, "'%s' is invariant in only one stage", name->text);
    if (!rg_dialect_has(dialect, 130, 100, NULL) && input->is_used && !output->is_used)
        rg_glsl_fail_link(t, line, "the fragment shader reads '%s', which the vertex shader never writes",
                          name->text);
}

static void check_uniform(rg_translation *t, const rg_declaration *first, const rg_declaration *second)
{
    if (second->kind == RG_DECLARES_VARIABLE && !rg_initialisers_may_match(first, second))
        rg_glsl_fail_link(t, second->name->line, "uniform '%s' has different initialisers in the two stages",
                          second->name->word->text);
    if (rg_layouts_conflict(first, second))
        rg_glsl_fail_link(t, second->name->line, "uniform '%s' has a different %s in each stage",
                          second->name->word->text, rg_layouts_conflict(first, second));
    if (second->kind == RG_DECLARES_BLOCK && rg_span_has(first->type, "layout") &&
        rg_span_has(second->type, "layout") && !rg_types_may_match(first, second))
        rg_glsl_fail_link(t, second->name->line, "the block '%s' is laid out differently in each stage",
                          second->name->word->text);
    const rg_dialect *dialect = &second->object->dialect;
    if (dialect->is_es && first->precision && second->precision &&
        strcmp(first->precision, second->precision) != 0 &&
        (dialect->version >= 300 || (first->is_used && second->is_used)))
        rg_glsl_fail_link(t, second->name->line,
                          "uniform '%s' is %s in the vertex shader and %s in the fragment shader",
                          second->name->word->text, first->precision, second->precision);
}

static void check_built_in_invariance(rg_translation *t, const char *input, const char *output)
{
    const rg_declaration *declared = rg_glsl_word(t, input)->linked[RG_STAGE_FRAGMENT];
    if (declared && !rg_glsl_word(t, output)->linked[RG_STAGE_VERTEX] &&
        !t->stages[RG_STAGE_VERTEX].objects->is_all_invariant)
        rg_glsl_fail_link(t, declared->name->line, "%s can be invariant only if %s is", input, output);
}

/* If one object of a stage declares a built-in again, all that use it must. */
static void check_redeclared(rg_translation *t, rg_stage stage, const char *declared_name, const char *uses)
{
    const rg_word *name = rg_glsl_word(t, declared_name);
    if (!name->linked[stage] || name->linked[stage]->kind == RG_DECLARES_INVARIANT)
        return;
    for (const rg_object *object = t->stages[stage].objects; object; object = object->next) {
        const rg_declaration *own = object->declarations;
        while (own && !(own->name && own->name->word == name))
            own = own->next;
        const char *list = own ? "" : uses;
        for (const rg_word *used; (used = rg_glsl_next_listed(t, &list));)
            if (rg_object_uses(object, used))
                rg_glsl_fail_link(t, object->first_line, "this shader uses %s, but only another declares %s",
                                  used->text, declared_name);
    }
}

/* The slots of uniforms with a location. Only those of arrays with a literal length are all known. */
static void check_uniform_locations(rg_translation *t)
{
    enum { LOCATIONS = 4096 };
    const rg_word **owners = rg_glsl_allocate(t, LOCATIONS * sizeof(rg_word *));
    for (size_t i = 0; i < t->words.count * RG_STAGE_COUNT; i++) {
        const rg_word *name = t->words.items[i / RG_STAGE_COUNT];
        const rg_declaration *uniform = name->linked[i % RG_STAGE_COUNT];
        const rg_token *location =
            uniform && rg_declared_as(uniform, "uniform") ? rg_declared_layout(uniform, "location") : NULL;
        if (!location || location->word->kind != RG_WORD_NUMBER || !rg_token_among(location + 1, ", )"))
            continue;
        unsigned long first = strtoul(location->word->text, NULL, 0), count = rg_declared_length(uniform);
        for (unsigned long at = first; at < LOCATIONS && at - first < (count ? count : 1); at++) {
            if (owners[at] && owners[at] != name)
                rg_glsl_fail_link(t, uniform->name->line, "uniforms '%s' and '%s' share location %lu",
                                  owners[at]->text, name->text, at);
            owners[at] = name;
        }
    }
}

void rg_glsl_check_link(rg_translation *t)
{
    const rg_object *vertex = t->stages[RG_STAGE_VERTEX].objects,
                    *fragment = t->stages[RG_STAGE_FRAGMENT].objects;
    if (vertex && !rg_dialect_has(&vertex->dialect, 140, 100, NULL) &&
        !rg_stage_uses(&t->stages[RG_STAGE_VERTEX], rg_glsl_word(t, "gl_Position")))
        rg_glsl_fail_link(t, vertex->first_line, "the vertex shader never writes gl_Position");
    check_redeclared(t, RG_STAGE_VERTEX, "gl_PerVertex", "gl_Position gl_PointSize gl_ClipDistance");
    check_redeclared(t, RG_STAGE_FRAGMENT, "gl_FragCoord", "gl_FragCoord");
    check_uniform_locations(t);
    if (!vertex || !fragment)
        return;
    if (vertex->dialect.is_es != fragment->dialect.is_es ||
        (vertex->dialect.is_es && vertex->dialect.version != fragment->dialect.version))
        rg_glsl_fail_link(t, fragment->first_line, "a shader of GLSL ES links only with its own version");
    if (vertex->dialect.version >= 130 && fragment->dialect.version >= 130) {
        rg_glsl_match_colors(t, "gl_Color", "gl_FrontColor");
        rg_glsl_match_colors(t, "gl_Color", "gl_BackColor");
        rg_glsl_match_colors(t, "gl_SecondaryColor", "gl_FrontSecondaryColor");
        rg_glsl_match_colors(t, "gl_SecondaryColor", "gl_BackSecondaryColor");
    }
    if (vertex->dialect.version == 100) {
        check_built_in_invariance(t, "gl_FragCoord", "gl_Position");
        check_built_in_invariance(t, "gl_PointCoord", "gl_PointSize");
    }
    for (size_t i = 0; i < t->words.count; i++) {
        const rg_declaration *first = t->words.items[i]->linked[RG_STAGE_VERTEX];
        const rg_declaration *second = t->words.items[i]->linked[RG_STAGE_FRAGMENT];
        if (first && second && rg_declares_varying(first) && rg_declares_varying(second))
            check_varying(t, first, second);
        else if (first && second && rg_declared_as(first, "uniform") && rg_declared_as(second, "uniform"))
            check_uniform(t, first, second);
    }
}
