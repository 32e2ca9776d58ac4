#include "scene/shader_test_scene.h"

#include "os/file.h"
#include "os/need.h"
#include "os/path.h"
#include "piglit/piglit.h"

#include <stdlib.h>

bool rg_is_shader_test(const char *path)
{
    return rg_path_has_extension(path, RG_SHADER_TEST_EXTENSION);
}

static bool run_script(const rg_scene_request *request, const rg_piglit_script *script, rg_scene *scene,
                       rg_piglit_fault *fault)
{
    rg_piglit_request test = {.path = request->path,
                              .bytes = request->bytes ? request->bytes : (size_t)RG_SCENE_MEBIBYTES << 19,
                              .script = script};
    bool is_met = rg_piglit_meet_requirements(script, &test.context, fault);
    scene->width = test.context.size.width;
    scene->height = test.context.size.height;
    scene->size_line = test.context.size_line;
    if (is_met && !request->describe_only)
        scene->frame = rg_piglit_record(&test, scene->shader_test, fault);
    const rg_piglit_remark *warning = &scene->shader_test->warning;
    if (warning->text) {
        scene->warnings = rg_need(malloc(sizeof *scene->warnings));
        scene->warnings[scene->warning_count++] =
            (rg_scene_message){rg_need_copy(request->path), warning->line, rg_need_copy(warning->text)};
    }
    return scene->frame || request->describe_only;
}

bool rg_run_shader_test(const rg_scene_request *request, rg_scene *scene, rg_error *error)
{
    char *real_path = realpath(request->path, NULL);
    if (real_path)
        rg_need_push(&scene->inputs, real_path);
    rg_bytes file;
    if (!rg_read_file(request->path, RG_PIGLIT_FILE_BYTES, &file, error))
        return false;
    rg_piglit_script script;
    rg_piglit_fault fault = {0};
    bool ok = rg_piglit_split(file.data, file.size, &script, &fault);
    scene->described = ok || fault.kind == RG_PIGLIT_UNSUPPORTED;
    scene->title = rg_need_copy(script.title);
    scene->shader_test = rg_need(calloc(1, sizeof *scene->shader_test));
    ok = ok && run_script(request, &script, scene, &fault);
    rg_piglit_script_free(&script);
    free(file.data);
    if (ok)
        return true;
    scene->shader_test->fault = fault.kind;
    scene->failure =
        (rg_scene_message){rg_need_copy(request->path), fault.line, rg_need_copy(fault.error.message)};
    return rg_fail(error, fault.error.code, "%s:%u: %s%s", request->path, fault.line,
                   fault.kind == RG_PIGLIT_UNSUPPORTED ? "the test is unsupported: " : "",
                   fault.error.message);
}

bool rg_scene_is_unsupported(const rg_scene *scene)
{
    return scene->shader_test && scene->shader_test->fault == RG_PIGLIT_UNSUPPORTED;
}
