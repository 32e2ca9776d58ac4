#include "shader/tools.h"

#include "os/path.h"
#include "os/process.h"
#include "os/text.h"
#include "shader/cache.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_ERRORS_SHOWN = 5 };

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

/* glslc compiles all the objects of a stage as one, and so finds some faults of linking. */
static rg_shader_fault kind_of(const char *cause)
{
    static const char *const of_linking[] = {"Linking ", "function already has a body",
                                             "overlapping use of location", "sharing the same location"};
    for (size_t i = 0; i < sizeof of_linking / sizeof *of_linking; i++)
        if (strstr(cause, of_linking[i]))
            return RG_SHADER_LINK_ERROR;
    return strstr(cause, "extension not supported") ? RG_SHADER_UNSUPPORTED : RG_SHADER_COMPILE_ERROR;
}

/* glslc starts a message with the word that it refuses, which may stand for another of the user's. */
static void restore_storage(const rg_source_line *origin, const char *cause, char *text, size_t size)
{
    if (origin->storage && (rg_take_prefix(&cause, "'in'") || rg_take_prefix(&cause, "'out'")))
        snprintf(text, size, "'%s'%s", origin->storage, cause);
    else
        snprintf(text, size, "%s", cause);
}

/* Turns glslc's "<stdin>:12: error: text" into the user's files and lines. False if there is no such line. */
static bool report_errors(const rg_source *source, char *log, rg_shader_place *place, rg_error *error)
{
    static const char prefix[] = "<stdin>:", marker[] = " error: ";
    uint32_t shown = 0;
    char *rest = NULL;
    for (char *line = strtok_r(log, "\n", &rest); line && shown < MAX_ERRORS_SHOWN;
         line = strtok_r(NULL, "\n", &rest)) {
        if (!rg_starts_with(line, prefix))
            continue;
        char *text = NULL;
        uint32_t number = (uint32_t)strtoul(line + strlen(prefix), &text, 10);
        rg_source_restore_names(text);
        if (shown && rg_starts_with(text, "  "))
            rg_fail(error, RG_ERROR_INPUT, "%s %s", error->message, text + strspn(text, " "));
        text += *text == ':';
        if (!rg_starts_with(text, marker) || (shown && strstr(text, "compilation terminated")))
            continue;
        const rg_source_line *origin = rg_source_line_at(source, number);
        char cause[sizeof error->message];
        restore_storage(origin, text + strlen(marker), cause, sizeof cause);
        if (shown++ == 0) {
            rg_source_blame(origin, place);
            place->kind = kind_of(cause);
            bool has_hint = source->hint && source->hint_line.file == origin->file &&
                            source->hint_line.line == origin->line;
            rg_fail(error, RG_ERROR_INPUT, has_hint ? "%s (%s)" : "%s%s", cause,
                    has_hint ? source->hint : "");
        } else {
            rg_fail(error, RG_ERROR_INPUT, "%s\n%s:%u: %s", error->message, origin->file, origin->line,
                    cause);
        }
    }
    return shown > 0;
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
        report_errors(source, result.err.data, place, error);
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
