/* `rdp`: dumps of raw Nintendo 64 commands. The rules live in src/rdp/. */
#include "rdp/rdp.h"
#include "scene/bindings/binding.h"
#include "scene/dump_scene.h"

enum { MOST_WARNINGS = 4 };

/* Warnings wait here until the replay is over, because reporting one may raise. */
typedef struct {
    rg_error items[MOST_WARNINGS];
    uint32_t count;
} warning_list;

static void keep_warning(void *context, rg_origin command, const char *text)
{
    (void)command;
    warning_list *warnings = context;
    if (warnings->count < MOST_WARNINGS)
        rg_fail(&warnings->items[warnings->count++], RG_ERROR_INPUT, "%s", text);
}

static int replay(lua_State *L)
{
    size_t size;
    const char *bytes = rg_lua_string(L, 1, "the dump", &size);
    bool has_frame = !lua_isnoneornil(L, 2);
    uint32_t frame = has_frame ? (uint32_t)rg_lua_integer(L, 2, "frame", 0, INT32_MAX) : 0;
    rg_target target = rg_lua_begin_commands(L, NULL);
    rg_origin origin = rg_lua_origin(L);

    rg_error error;
    warning_list warnings = {.count = 0};
    const rg_rdp_dump *shared = rg_scene_dump_of(rg_lua_open_dump(L), bytes, size);
    rg_rdp_dump *own = shared ? NULL : rg_rdp_dump_open(bytes, size, &error);
    const rg_rdp_dump *dump = shared ? shared : own;
    rg_rdp *rdp = dump ? rg_rdp_create(rg_lua_frame(L), target, &error) : NULL;
    if (rdp) {
        rg_rdp_set_origin(rdp, origin);
        rg_rdp_on_warning(rdp, keep_warning, &warnings);
    }
    bool ok =
        rdp && rg_rdp_dump_replay(dump, has_frame ? frame : rg_rdp_dump_frame_count(dump) - 1, rdp, &error);
    rg_rdp_destroy(rdp);
    rg_rdp_dump_close(own);
    for (uint32_t i = 0; i < warnings.count; i++)
        rg_lua_warn(L, "%s", warnings.items[i].message);
    if (!ok)
        rg_lua_raise(L, &error);
    return 0;
}

void rg_lua_open_rdp(lua_State *L)
{
    static const luaL_Reg functions[] = {{"replay", replay}, {NULL, NULL}};
    rg_lua_add_functions(L, "rdp", functions);
}
