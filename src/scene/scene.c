#include "os/file.h"
#include "os/text.h"
#include "scene/context.h"
#include "scene/gfx.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static void read_title(lua_State *L, const char *text, size_t size)
{
    text += rg_bom_length(text, size);
    if (!rg_starts_with(text, "--"))
        return;
    text += strspn(text, "-");
    if (rg_starts_with(text, "[["))
        text += 2;
    text += strspn(text, " \t");
    size_t length = strcspn(text, "\r\n");
    while (length &&
           (isspace((unsigned char)text[length - 1]) || (length > 1 && !strncmp(text + length - 2, "]]", 2))))
        length -= text[length - 1] == ']' ? 2 : 1;
    char **title = &rg_lua_context(L)->scene->title;
    *title = length ? strndup(text, length) : NULL;
    if (length && !*title)
        rg_lua_fail_memory(L);
}

static void open_everything(lua_State *L)
{
    static void (*const openers[])(lua_State *) = {
        rg_lua_open_library,  rg_lua_open_loader,  rg_lua_open_mat,   rg_lua_open_meshes,
        rg_lua_open_textures, rg_lua_open_targets, rg_lua_open_draws, rg_lua_open_shader,
        rg_lua_open_model,    rg_lua_open_palette, rg_lua_open_rdpq,  rg_lua_open_gs,
    };
    for (size_t i = 0; i < sizeof openers / sizeof *openers; i++) {
        openers[i](L);
        lua_settop(L, 0);
    }
}

static void draw(lua_State *L, int table, const rg_scene_request *request)
{
    rg_context *context = rg_lua_context(L);
    const rg_scene *scene = context->scene;
    rg_error error;
    if (!rg_frame_resize(context->frame, scene->width, scene->height, &error))
        rg_lua_raise(L, &error);

    int32_t first_frame = scene->frames ? scene->frames[0] : 0;
    context->drawing = true;
    lua_getfield(L, table, "draw");
    lua_pushinteger(L, request->has_frame ? request->frame : first_frame);
    rg_sandbox_call(L, 1, 0);
    rg_lua_end_commands(L);
    rg_sandbox_check(L);
}

static int run(lua_State *L)
{
    const rg_scene_request *request = lua_touserdata(L, 1);
    rg_context *context = rg_lua_context(L);
    open_everything(L);

    read_title(L, context->source, context->source_size);
    rg_lua_load(L, request->path, context->source, context->source_size);
    rg_sandbox_call(L, 0, 1);
    int table = lua_gettop(L);
    rg_lua_describe(L, table);
    context->scene->described = true;
    if (!request->describe_only)
        draw(L, table, request);
    return 0;
}

static bool run_source(rg_context *context, const rg_scene_request *request)
{
    rg_bytes source;
    if (!rg_read_file(request->path, RG_SCENE_FILE_BYTES, &source, context->error))
        return false;
    context->source = source.data;
    context->source_size = source.size;
    context->frame = rg_frame_create(1, 1, context->error);
    bool succeeded = context->frame && rg_sandbox_run(context, run, (void *)request);
    free(source.data);
    return succeeded;
}

/* The message without its place. If memory is short it stays NULL, and the error still tells all. */
static void keep_failure(const rg_context *context)
{
    const rg_place *place = &context->failure;
    const char *text = context->error->message;
    if (!place->line || !rg_starts_with(text, place->file))
        return;
    text += strlen(place->file);
    text += strspn(text, ":0123456789");
    rg_scene_message failure = {strdup(place->file), place->line, strdup(text + strspn(text, " "))};
    if (failure.file && failure.text) {
        context->scene->failure = failure;
    } else {
        free(failure.file);
        free(failure.text);
    }
}

bool rg_scene_run(const rg_scene_request *request, rg_scene *scene, rg_error *error)
{
    *scene = (rg_scene){0};
    rg_context context = {
        .scene = scene,
        .error = error,
        .sandbox.seconds = request->seconds > 0 ? request->seconds : RG_SCENE_SECONDS,
        .sandbox.heap.limit = request->bytes ? request->bytes : (size_t)RG_SCENE_MEBIBYTES << 20,
    };
    bool succeeded =
        rg_path_rule_init(&context.path_rule, request, scene, error) && run_source(&context, request);
    if (!succeeded)
        keep_failure(&context);
    rg_context_release(&context);
    if (succeeded && !request->describe_only)
        scene->frame = context.frame;
    else if (context.frame)
        rg_frame_destroy(context.frame);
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
    *scene = (rg_scene){0};
}
