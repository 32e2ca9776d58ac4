#include "scene/scene.h"

#include "os/file.h"
#include "os/path.h"
#include "os/text.h"
#include "piglit/piglit.h"
#include "scene/bindings/modules.h"
#include "scene/bindings/recording.h"
#include "scene/description/description.h"
#include "scene/kinds.h"
#include "scene/sandbox/errors.h"
#include "scene/sandbox/library.h"
#include "scene/sandbox/limits.h"
#include "scene/sandbox/loader.h"
#include "scene/sandbox/path_rule.h"
#include "scene/sandbox/state.h"
#include "scene/sandbox/storage.h"
#include "scene/sandbox/uncaught.h"

#include <lauxlib.h>
#include <stdlib.h>
#include <string.h>

static void open_everything(lua_State *L)
{
    static void (*const openers[])(lua_State *) = {
        rg_lua_open_library,   rg_lua_open_loader,       rg_lua_open_mat,        rg_lua_open_meshes,
        rg_lua_open_textures,  rg_lua_open_targets,      rg_lua_open_draws,      rg_lua_open_shader,
        rg_lua_open_model,     rg_lua_open_palette,      rg_lua_open_rdpq,       rg_lua_open_rdpq_modes,
        rg_lua_open_gs,        rg_lua_open_gs_registers, rg_lua_open_gs_sprites, rg_lua_open_rdp,
        rg_lua_open_shadertoy,
    };
    for (size_t i = 0; i < sizeof openers / sizeof *openers; i++) {
        openers[i](L);
        lua_settop(L, 0);
    }
}

static void draw(lua_State *L, int table, const rg_scene_request *request)
{
    rg_sandbox *sandbox = rg_lua_sandbox(L);
    const rg_scene *scene = sandbox->scene;
    rg_error error;
    if (!rg_frame_resize(sandbox->frame, scene->width, scene->height, &error))
        rg_lua_raise(L, &error);

    int32_t first_frame = scene->frames ? scene->frames[0] : 0;
    sandbox->recording->drawing = true;
    lua_getfield(L, table, "draw");
    lua_pushinteger(L, request->has_frame ? request->frame : first_frame);
    rg_sandbox_call(L, 1, 0);
    rg_lua_end_commands(L);
    rg_sandbox_check(L);
}

/* The chunk is no file, so messages and origins name the request's file, without a line. */
static void call_script(lua_State *L, const char *script, const rg_scene_request *request)
{
    rg_size size = request->view.size;
    if (luaL_loadbufferx(L, script, strlen(script), "=rastergate", "t") != LUA_OK)
        lua_error(L);
    lua_newtable(L);
    lua_pushstring(L, rg_path_name(request->path));
    lua_setfield(L, -2, "name");
    lua_pushnumber(L, request->view.time);
    lua_setfield(L, -2, "time");
    lua_newtable(L);
    lua_pushinteger(L, size.width ? size.width : RG_SCENE_VIEW_WIDTH);
    lua_seti(L, -2, 1);
    lua_pushinteger(L, size.height ? size.height : RG_SCENE_VIEW_HEIGHT);
    lua_seti(L, -2, 2);
    lua_setfield(L, -2, "size");
    rg_sandbox_call(L, 1, 1);
}

static int run(lua_State *L)
{
    const rg_scene_request *request = lua_touserdata(L, 1);
    rg_sandbox *sandbox = rg_lua_sandbox(L);
    open_everything(L);

    const char *script = rg_scene_kind_of(request->path)->script;
    if (script) {
        call_script(L, script, request);
    } else {
        rg_lua_read_title(L, sandbox->source, sandbox->source_size);
        rg_lua_load(L, request->path, sandbox->source, sandbox->source_size);
        rg_sandbox_call(L, 0, 1);
    }
    int table = lua_gettop(L);
    rg_lua_describe(L, table);
    sandbox->scene->described = true;
    if (!request->describe_only)
        draw(L, table, request);
    return 0;
}

static bool run_source(rg_sandbox *sandbox, const rg_scene_request *request)
{
    rg_bytes source = {0};
    if (!rg_scene_kind_of(request->path)->script &&
        !rg_read_file(request->path, RG_SCENE_FILE_BYTES, &source, sandbox->error))
        return false;
    sandbox->source = source.data;
    sandbox->source_size = source.size;
    sandbox->frame = rg_frame_create(1, 1, sandbox->error);
    bool succeeded = sandbox->frame && rg_sandbox_run(sandbox, rg_lua_record_failure, run, (void *)request);
    free(source.data);
    return succeeded;
}

/* The message without its place. If memory is short it stays NULL, and the error still tells all. */
static void keep_failure(const rg_sandbox *sandbox)
{
    const rg_place *place = &sandbox->failure;
    const char *text = sandbox->error->message;
    if (!place->line || !rg_starts_with(text, place->file))
        return;
    text += strlen(place->file);
    text += strspn(text, ":0123456789");
    rg_scene_message failure = {strdup(place->file), place->line, strdup(text + strspn(text, " "))};
    if (failure.file && failure.text) {
        sandbox->scene->failure = failure;
    } else {
        free(failure.file);
        free(failure.text);
    }
}

bool rg_scene_run(const rg_scene_request *request, rg_scene *scene, rg_error *error)
{
    *scene = (rg_scene){0};
    const rg_scene_kind *kind = rg_scene_kind_of(request->path);
    if (!kind->script && (request->view.size.width || request->view.time != 0))
        return rg_fail(error, RG_ERROR_INPUT,
                       "%s: --size and --time are for a shader or a model; this scene sets its own",
                       request->path);
    if (kind->run)
        return kind->run(request, scene, error);
    rg_recording recording = {.dump = request->dump};
    rg_sandbox sandbox = {
        .scene = scene,
        .recording = &recording,
        .error = error,
        .limits.seconds = request->seconds > 0 ? request->seconds : (double)RG_SCENE_SECONDS,
        .limits.heap.limit = request->bytes ? request->bytes : (size_t)RG_SCENE_MEBIBYTES << 20,
    };
    bool succeeded =
        rg_path_rule_init(&sandbox.path_rule, request, scene, error) && run_source(&sandbox, request);
    if (!succeeded)
        keep_failure(&sandbox);
    rg_recording_destroy_front_ends(&recording);
    rg_sandbox_release_storage(&sandbox);
    rg_path_rule_free(&sandbox.path_rule);
    if (succeeded && !request->describe_only)
        scene->frame = sandbox.frame;
    else if (sandbox.frame)
        rg_frame_destroy(sandbox.frame);
    return succeeded;
}

static void free_message(rg_scene_message *message)
{
    free(message->file);
    free(message->text);
}

void rg_scene_free(rg_scene *scene)
{
    if (scene->frame)
        rg_frame_destroy(scene->frame);
    for (uint32_t i = 0; i < scene->warning_count; i++)
        free_message(&scene->warnings[i]);
    free_message(&scene->failure);
    for (size_t i = 0; i < scene->inputs.count; i++)
        free(scene->inputs.items[i]);
    free(scene->inputs.items);
    free(scene->warnings);
    free(scene->title);
    free(scene->frames);
    free(scene->probes);
    free(scene->tolerance.reason);
    free(scene->golden_from);
    free(scene->expect_error);
    free(scene->same_as);
    free(scene->differs_from);
    if (scene->shader_test)
        rg_piglit_checks_free(scene->shader_test);
    free(scene->shader_test);
    *scene = (rg_scene){0};
}
