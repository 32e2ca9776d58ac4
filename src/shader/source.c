#include "shader/source.h"

#include "os/text.h"
#include "shader/glsl/translation.h"

#include <stdio.h>
#include <stdlib.h>

static void read_stage(rg_translation *t, rg_stage stage, const rg_glsl *glsl)
{
    rg_object **last = &t->stages[stage].objects;
    t->bytes_read = 0;
    t->stages[stage].has_several = glsl->next;
    for (uint32_t count = 1; glsl; glsl = glsl->next, count++) {
        if (count > RG_MAX_GLSL_OBJECTS)
            rg_glsl_fail_limit(t, "a stage has more than", RG_MAX_GLSL_OBJECTS, " shaders");
        for (size_t i = 0; i < t->words.count; i++)
            memset(&t->words.items[i]->here, 0, sizeof t->words.items[i]->here);
        rg_object *object = *last = rg_glsl_allocate(t, sizeof *object);
        last = &object->next;
        object->stage = stage;
        rg_glsl_preprocess(t, glsl->toy ? rg_glsl_arrange_toy(t, glsl, object) : glsl, object);
        if (object->is_shadertoy)
            rg_glsl_call_main_image(t, object);
        if (object->dialect.version == 110)
            rg_glsl_hoist_structs(t, object);
        rg_glsl_read_declarations(t, object);
        rg_glsl_rewrite(t, object);
    }
}

static bool translate(rg_translation *t, const rg_glsl stages[RG_STAGE_COUNT],
                      rg_source sources[RG_STAGE_COUNT])
{
    if (setjmp(t->failure))
        return false;
    for (rg_stage stage = RG_STAGE_VERTEX; stage <= RG_STAGE_FRAGMENT; stage++) {
        if (!stages[stage].name)
            continue;
        t->source = &sources[stage];
        read_stage(t, stage, &stages[stage]);
        rg_glsl_join_objects(t, stage);
        rg_glsl_declare_built_ins(t, stage);
        rg_glsl_write_stage(t, stage);
        t->source->has_back_colors = rg_glsl_uses_built_in(t, stage, "gl_BackColor") ||
                                     rg_glsl_uses_built_in(t, stage, "gl_BackSecondaryColor");
    }
    if (t->opengl)
        rg_glsl_check_link(t);
    return true;
}

bool rg_source_translate(const rg_glsl stages[RG_STAGE_COUNT], const rg_shader_files *files,
                         rg_source sources[RG_STAGE_COUNT], rg_shader_place *place, rg_error *error)
{
    for (int stage = 0; stage < RG_STAGE_COUNT; stage++)
        sources[stage] = (rg_source){.name = stages[stage].name};
    rg_translation t = {
        .files = files, .place = place, .error = error, .opengl = stages[RG_STAGE_VERTEX].opengl};
    bool ok = translate(&t, stages, sources);
    rg_glsl_free_all(&t);
    return ok;
}

void rg_source_free(rg_source *source)
{
    for (size_t i = 0; i < source->strings.count; i++)
        free(source->strings.items[i]);
    free(source->strings.items);
    free(source->functions.items);
    free(source->located.items);
    free(source->bound.items);
    free(source->lines.items);
    free(source->text);
}

const rg_source_line *rg_source_line_at(const rg_source *source, uint32_t line)
{
    size_t within = line < source->lines.count ? line : source->lines.count;
    return &source->lines.items[within ? within - 1 : 0];
}

void rg_source_blame(const rg_source_line *line, rg_shader_place *place)
{
    snprintf(place->file, sizeof place->file, "%s", line->file);
    place->line = line->line;
}

const char *rg_source_user_name(const char *name)
{
    return rg_starts_with(name, RG_HIDDEN) ? name + strlen(RG_HIDDEN) : name;
}

void rg_source_restore_names(char *message)
{
    for (char *at = message; (at = strstr(at, RG_HIDDEN)); at += *at != '\0')
        memmove(at, at + strlen(RG_HIDDEN), strlen(at) - strlen(RG_HIDDEN) + 1);
}
