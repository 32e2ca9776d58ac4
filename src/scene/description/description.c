#include "scene/description/description.h"

#include "os/file.h"
#include "os/path.h"
#include "os/text.h"
#include "scene/description/frames.h"
#include "scene/description/probes.h"
#include "scene/sandbox/blame.h"
#include "scene/sandbox/errors.h"
#include "scene/sandbox/files.h"
#include "scene/sandbox/place.h"
#include "scene/sandbox/readers.h"
#include "scene/sandbox/state.h"

#include <ctype.h>
#include <string.h>

void rg_lua_read_title(lua_State *L, const char *text, size_t size)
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
    char **title = &rg_lua_sandbox(L)->scene->title;
    *title = length ? strndup(text, length) : NULL;
    if (length && !*title)
        rg_lua_fail_memory(L);
}

static char *copy_text(lua_State *L, const char *text)
{
    char *copy = strdup(text);
    if (!copy)
        rg_lua_fail_memory(L);
    return copy;
}

/* NULL if absent. A blank text would explain nothing, or match any error. */
static char *copy_text_field(lua_State *L, int table, const char *key)
{
    const char *text = rg_lua_string_field(L, table, key);
    if (text && !text[strspn(text, " \t\r\n")])
        rg_lua_fail(L, "%s must not be empty", key);
    return text ? copy_text(L, text) : NULL;
}

static void read_tolerance(lua_State *L, int table, rg_scene *scene)
{
    static const char *const keys[] = {"channel", "pixels", "reason", NULL};
    rg_lua_check_keys(L, table, "tolerance", keys, NULL);
    scene->tolerance.channel = (uint32_t)rg_lua_integer_field(L, table, "channel", 0, 255, 0);
    scene->tolerance.pixels = (uint32_t)rg_lua_integer_field(L, table, "pixels", 0, UINT32_MAX, 0);
    scene->tolerance.reason = copy_text_field(L, table, "reason");
}

static void read_pixel_aspect(lua_State *L, int list)
{
    int64_t sides[2];
    rg_lua_integers(L, list, "pixel_aspect", 2, 1, UINT16_MAX, sides);
    rg_lua_sandbox(L)->frame->pixel_aspect = (rg_size){(uint32_t)sides[0], (uint32_t)sides[1]};
}

static char *copy_scene_path(lua_State *L, int table, const char *key)
{
    const char *name = rg_lua_string_field(L, table, key);
    if (!name)
        return NULL;
    lua_pushfstring(L, "%s%s", name, rg_path_has_extension(name, ".lua") ? "" : ".lua");
    const char *path = rg_lua_push_path(L, -1, key);
    if (strcmp(rg_lua_push_real_path(L, path), rg_lua_push_real_path(L, rg_lua_path_rule(L)->scene)) == 0)
        rg_lua_fail(L, "%s names the scene itself", key);
    return copy_text(L, path);
}

/* A key that could have no effect would be a check that silently never runs. */
static void refuse_contradictions(lua_State *L, int table)
{
    static const char *const exclusive[][2] = {
        {"expect_error", "probes"},      {"expect_error", "tolerance"},    {"expect_error", "golden_from"},
        {"expect_error", "same_as"},     {"expect_error", "differs_from"}, {"same_as", "golden_from"},
        {"differs_from", "golden_from"},
    };
    int top = lua_gettop(L);
    for (size_t i = 0; i < sizeof exclusive / sizeof *exclusive; i++) {
        if (rg_lua_field(L, table, exclusive[i][0]) && rg_lua_field(L, table, exclusive[i][1]))
            rg_lua_fail(L, "a scene with %s cannot have %s", exclusive[i][0], exclusive[i][1]);
        lua_settop(L, top);
    }
}

/* Pushes a field as rg_lua_field does, and blames what goes wrong next on the line that sets it. */
static bool enter_field(lua_State *L, int table, const char *key)
{
    rg_lua_blame_key(L, key);
    return rg_lua_field(L, table, key);
}

void rg_lua_describe(lua_State *L, int table)
{
    static const char *const keys[] = {"size",        "draw",         "frames",  "probes",
                                       "tolerance",   "pixel_aspect", "same_as", "differs_from",
                                       "golden_from", "expect_error", NULL};
    rg_scene *scene = rg_lua_sandbox(L)->scene;
    int top = lua_gettop(L);
    if (!lua_istable(L, table))
        rg_lua_fail_type(L, table, "what a scene returns", "a table with size and draw");
    rg_lua_check_keys(L, table, "a scene", keys, NULL);
    refuse_contradictions(L, table);

    rg_lua_blame_key(L, "size");
    rg_size size = rg_lua_size_field(L, table);
    scene->width = size.width;
    scene->height = size.height;
    scene->size_line = rg_line_of_key(rg_lua_sandbox(L)->source, "size");
    rg_frame_numbers frames = {(const int32_t[]){0}, 1};
    if (enter_field(L, table, "frames"))
        frames = rg_lua_read_frames(L, lua_gettop(L));
    if (enter_field(L, table, "probes"))
        rg_lua_read_probes(L, lua_gettop(L), frames);
    if (enter_field(L, table, "tolerance"))
        read_tolerance(L, lua_gettop(L), scene);
    if (enter_field(L, table, "pixel_aspect"))
        read_pixel_aspect(L, lua_gettop(L));
    if (enter_field(L, table, "golden_from"))
        scene->golden_from = copy_text_field(L, table, "golden_from");
    if (enter_field(L, table, "expect_error"))
        scene->expect_error = copy_text_field(L, table, "expect_error");
    if (enter_field(L, table, "same_as"))
        scene->same_as = copy_scene_path(L, table, "same_as");
    if (enter_field(L, table, "differs_from"))
        scene->differs_from = copy_scene_path(L, table, "differs_from");

    rg_lua_blame_key(L, "draw");
    if (!lua_isfunction(L, rg_lua_required_field(L, table, "draw")))
        rg_lua_fail_type(L, -1, "draw", "a function");
    lua_settop(L, top);
}
