#include "shader/link.h"

#include "shader/spirv/lowering.h"

#include <stdlib.h>

static void lower_stage(rg_spv_linker *linker, rg_stage stage, const rg_spirv *spirv)
{
    rg_lowering *low = &linker->stages[stage];
    low->linker = linker;
    low->stage = stage;
    low->source = spirv->source;
    low->opengl = spirv->opengl;
    low->builder = linker->shader->builders[stage] = rg_builder_create(stage);
    rg_spv_check_builder(low);
    rg_spv_read_module(low, spirv->bytes, spirv->size);
    rg_spv_begin_stage(low);
    rg_spv_run_entry(low);
    rg_spv_end_stage(low);
    if (!rg_builder_finish(low->builder, &linker->shader->programs[stage], linker->error))
        rg_spv_fail(low, linker->error->code, "%s", linker->error->message);
    if (low->packed_length) {
        linker->shader->length_with_floats = linker->shader->programs[stage].instruction_count;
        linker->shader->programs[stage].instruction_count = low->packed_length;
    }
}

static bool lower_stages(rg_spv_linker *linker, const rg_spirv stages[RG_STAGE_COUNT])
{
    if (setjmp(linker->failure))
        return false;
    if (linker->has_stage[RG_STAGE_FRAGMENT])
        lower_stage(linker, RG_STAGE_FRAGMENT, &stages[RG_STAGE_FRAGMENT]);
    if (linker->has_stage[RG_STAGE_VERTEX])
        lower_stage(linker, RG_STAGE_VERTEX, &stages[RG_STAGE_VERTEX]);
    rg_spv_finish_uniforms(
        &linker->stages[linker->has_stage[RG_STAGE_VERTEX] ? RG_STAGE_VERTEX : RG_STAGE_FRAGMENT]);
    return true;
}

bool rg_shader_link(const rg_spirv stages[RG_STAGE_COUNT], rg_shader *shader, rg_shader_place *place,
                    rg_error *error)
{
    if (!stages[RG_STAGE_VERTEX].bytes && !stages[RG_STAGE_FRAGMENT].bytes)
        return rg_fail(error, RG_ERROR_INPUT, "a shader needs a vertex or a fragment stage");
    rg_spv_linker *linker = calloc(1, sizeof *linker);
    if (!linker)
        return rg_fail_memory(error);
    linker->shader = shader;
    linker->place = place;
    linker->error = error;
    for (int stage = 0; stage < RG_STAGE_COUNT; stage++)
        linker->has_stage[stage] = stages[stage].bytes != NULL;
    const rg_source *vertex = stages[RG_STAGE_VERTEX].source;
    const rg_opengl_state *opengl = stages[RG_STAGE_VERTEX].opengl;
    linker->is_two_sided = opengl ? opengl->is_two_sided : vertex && vertex->has_back_colors;
    bool ok = lower_stages(linker, stages);
    rg_spv_free_all(linker);
    free(linker);
    return ok;
}
