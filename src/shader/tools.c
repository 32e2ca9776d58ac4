#include "shader/tools.h"

#include "os/path.h"
#include "os/process.h"
#include "os/text.h"
#include "shader/cache.h"
#include "shader/messages.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Neither tool may touch arithmetic, or pixels would depend on its version. Validation is off because
   it refuses `uniform bool`, which OpenGL allows; the lowering checks all that it reads. */
static const char *const optimiser[] = {"spirv-opt",
                                        "--skip-validation",
                                        "--freeze-spec-const",
                                        "--fold-spec-const-op-composite",
                                        "--eliminate-dead-functions",
                                        "-",
                                        "-o",
                                        "-",
                                        NULL};

/* The tool's file stands for its version, so that a warm cache starts no process. */
static bool add_tool_to_key(rg_hash *key, const char *const *arguments, const char *package, rg_error *error)
{
    char *path = rg_find_program(arguments[0]);
    struct stat status;
    if (!path || stat(path, &status) != 0) {
        free(path);
        return rg_fail(error, RG_ERROR_UNAVAILABLE, "shaders need the program %s (Debian package %s)",
                       arguments[0], package);
    }
    int64_t version[] = {status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
    rg_hash_add(key, path, strlen(path));
    rg_hash_add(key, version, sizeof version);
    for (; *arguments; arguments++)
        rg_hash_add(key, *arguments, strlen(*arguments));
    free(path);
    return true;
}

/* Fails with RG_ERROR_SYSTEM if the tool gives up without naming a line. */
static bool run_tool(const char *const *arguments, const rg_bytes *input, const rg_source *source,
                     rg_bytes *output, rg_shader_place *place, rg_error *error)
{
    rg_process_desc process = {.arguments = arguments,
                               .input = input->data,
                               .input_size = input->size,
                               .output_limit = RG_MAX_SPIRV_BYTES,
                               .seconds = RG_SHADER_TOOL_SECONDS};
    rg_process_result result;
    if (!rg_run(&process, &result, error)) {
        if (error->code != RG_ERROR_MEMORY)
            error->code = RG_ERROR_UNAVAILABLE;
        return false;
    }
    bool ok = false;
    rg_source_blame(rg_source_line_at(source, 1), place);
    if (result.timed_out)
        rg_fail(error, RG_ERROR_LIMIT, "%s ran past the limit of %d seconds", arguments[0],
                RG_SHADER_TOOL_SECONDS);
    else if (result.out_truncated)
        rg_fail(error, RG_ERROR_LIMIT, "the compiled shader is larger than the limit of %d bytes",
                RG_MAX_SPIRV_BYTES);
    else if (rg_process_succeeded(&result, arguments[0], error))
        ok = result.out.size > 0 || rg_fail(error, RG_ERROR_UNAVAILABLE, "%s wrote nothing", arguments[0]);
    else if (result.signal)
        error->code = RG_ERROR_UNAVAILABLE;
    else
        rg_report_glslc_errors(source, result.err.data, place, error);
    if (ok) {
        *place = (rg_shader_place){0};
        *output = result.out;
        result.out = (rg_bytes){0};
    }
    rg_process_result_free(&result);
    return ok;
}

static bool run_tools(const char *const *compiler, const rg_source *source, rg_bytes *spirv,
                      rg_shader_place *place, rg_error *error)
{
    rg_bytes text = {source->text, source->size}, compiled = {0};
    bool ok = run_tool(compiler, &text, source, &compiled, place, error) &&
              run_tool(optimiser, &compiled, source, spirv, place, error);
    free(compiled.data);
    return ok;
}

/* An exit status cannot tell a broken tool from a shader that it refuses, but a faultless shader can. */
static bool tools_work(const char *const *compiler)
{
    char text[] = "#version 450\nvoid main() {}\n";
    rg_source source = {.text = text, .size = strlen(text), .lines = {&(rg_source_line){.file = ""}, 1, 1}};
    rg_bytes spirv = {0};
    rg_shader_place place;
    rg_error error;
    bool ok = run_tools(compiler, &source, &spirv, &place, &error);
    free(spirv.data);
    return ok;
}

bool rg_glsl_to_spirv(const rg_source *source, rg_stage stage, rg_bytes *spirv, rg_shader_place *place,
                      rg_error *error)
{
    const char *const compiler[] = {"glslc",
                                    "-O0",
                                    "-g",
                                    "--target-env=opengl",
                                    "-fauto-map-locations",
                                    "-fauto-bind-uniforms",
                                    stage == RG_STAGE_VERTEX ? "-fshader-stage=vert" : "-fshader-stage=frag",
                                    "-",
                                    "-o",
                                    "-",
                                    NULL};
    rg_hash key = rg_hash_bytes(source->text, source->size);
    if (!add_tool_to_key(&key, compiler, "glslc", error) ||
        !add_tool_to_key(&key, optimiser, "spirv-tools", error))
        return false;
    if (rg_shader_cache_get(&key, spirv))
        return true;

    if (run_tools(compiler, source, spirv, place, error)) {
        rg_shader_cache_put(&key, spirv);
        return true;
    }
    if (error->code == RG_ERROR_SYSTEM && !tools_work(compiler))
        error->code = RG_ERROR_UNAVAILABLE;
    return false;
}
