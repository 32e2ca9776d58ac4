#include "engines/scene.h"

#include <stdlib.h>

void prepare_scene(void)
{
    const char *why;
    if (!rg_pipeline_compiles(rg_pipeline_widest(), &why))
        cr_skip_test("%s", why);
    setenv("RASTERGATE_CACHE", scratch_path("cache"), 1);
    scratch_write("cases/a.frag", "#version 450\n"
                                  "out vec4 color;\n"
                                  "void main() {\n"
                                  "  float share = gl_FragCoord.x / 19.0;\n"
                                  "  color = vec4(share, 0, 0, 1);\n"
                                  "}\n");
    scratch_write(
        "cases/a.lua",
        "return { size = {16, 8}, probes = { { at = {4, 0}, color = {60, 0, 0, 255} } },\n"
        "  draw = function()\n"
        "    gfx.draw { mesh = gfx.quad(0, 0, 16, 8), shader = gfx.shader { fragment = 'a.frag' } }\n"
        "  end }\n");
    assert_status(bless(EVERYTHING), 0);
    assert_status(run_rastergate("record", "cases/a.lua", "-o", "a.frame"), 0);
}

const char *built(const char *name)
{
    const char *command = rastergate_path();
    return formatted("%.*s/%s", (int)(strrchr(command, '/') - command), command, name);
}

const char *engine_in_results(const char *pipeline)
{
    const json_t *uses = json_object_get(results_in("build/report"), "pipelines");
    for (size_t i = 0; i < json_array_size(uses); i++)
        if (rg_field_is(json_array_get(uses, i), "name", pipeline))
            return rg_text_field(json_array_get(uses, i), "engine");
    cr_assert_fail("the results lack %s", pipeline);
    return NULL;
}
