#include "shader/shader.h"

#include "shader/link.h"
#include "shader/tools.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

/* Tells other renderers where the uniforms and textures lie. NULL when memory is short. */
static char *describe_interface(const rg_shader *shader)
{
    static const char *const types[] = {"float", "int", "uint", "bool"};
    json_t *uniforms = json_array(), *samplers = json_array();
    int failed = 0;
    for (uint32_t i = 0; i < shader->uniform_count; i++) {
        const rg_uniform *uniform = &shader->uniforms[i];
        if (uniform->scalar != RG_SCALAR_SAMPLER)
            failed |= json_array_append_new(
                uniforms, json_pack("{ss ss si si si si}", "name", uniform->name, "type",
                                    types[uniform->scalar], "rows", uniform->rows, "columns",
                                    uniform->columns, "count", uniform->count, "word", uniform->word));
        else if (uniform->is_read)
            failed |= json_array_append_new(
                samplers, json_pack("{ss si}", "name", uniform->name, "binding", uniform->binding));
    }
    json_t *interface = json_pack("{so so}", "uniforms", uniforms, "samplers", samplers);
    char *text = interface && !failed ? json_dumps(interface, JSON_COMPACT) : NULL;
    json_decref(interface);
    return text;
}

static bool attach_texts(rg_shader *shader, rg_source sources[RG_STAGE_COUNT], rg_error *error)
{
    shader->interface = describe_interface(shader);
    for (int stage = 0; stage < RG_STAGE_COUNT; stage++) {
        rg_program_desc *program = &shader->programs[stage];
        program->name = sources[stage].name;
        program->source = shader->sources[stage] = sources[stage].text;
        program->interface = shader->interface;
        sources[stage].text = NULL;
    }
    return shader->interface || rg_fail_memory(error);
}

bool rg_shader_compile(const rg_glsl stages[RG_STAGE_COUNT], const rg_shader_files *files, rg_shader *shader,
                       rg_shader_place *place, rg_error *error)
{
    *shader = (rg_shader){0};
    *place = (rg_shader_place){0};
    rg_source sources[RG_STAGE_COUNT] = {0};
    rg_bytes compiled[RG_STAGE_COUNT] = {0};
    rg_spirv modules[RG_STAGE_COUNT] = {0};
    bool ok = rg_source_translate(stages, files, sources, place, error);
    for (rg_stage stage = RG_STAGE_VERTEX; ok && stage <= RG_STAGE_FRAGMENT; stage++) {
        if (!stages[stage].name)
            continue;
        ok = rg_glsl_to_spirv(&sources[stage], stage, &compiled[stage], place, error);
        modules[stage] =
            (rg_spirv){compiled[stage].data, compiled[stage].size, &sources[stage], stages[stage].opengl};
    }
    ok = ok && rg_shader_link(modules, shader, place, error) && attach_texts(shader, sources, error);
    for (int stage = 0; stage < RG_STAGE_COUNT; stage++) {
        rg_source_free(&sources[stage]);
        free(compiled[stage].data);
    }
    return ok;
}

void rg_shader_free(rg_shader *shader)
{
    for (int stage = 0; stage < RG_STAGE_COUNT; stage++) {
        rg_builder_destroy(shader->builders[stage]);
        free(shader->sources[stage]);
    }
    for (uint32_t i = 0; i < shader->uniform_count; i++)
        free(shader->uniforms[i].name);
    free(shader->uniforms);
    free(shader->words);
    free(shader->interface);
    *shader = (rg_shader){0};
}

const rg_uniform *rg_shader_seek_uniform(const rg_shader *shader, const char *name)
{
    uint32_t low = 0, high = shader->uniform_count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (strcmp(shader->uniforms[middle].name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return shader->uniforms + low;
}
