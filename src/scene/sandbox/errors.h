/* Raising Lua errors from C. */
#ifndef RG_SCENE_SANDBOX_ERRORS_H
#define RG_SCENE_SANDBOX_ERRORS_H

#include "raster/error.h"

#include <lua.h>

/* Whether it is no fault of the scene's: a tool or library cannot run, or the system has no memory left. */
bool rg_is_machine_fault(const rg_error *error);

/* These raise "file:line: gfx.draw: text", with the calling line and the running function's name. A fault
   of the machine ends the scene at once, as a limit does, so that the scene cannot catch it. */
_Noreturn void rg_lua_fail(lua_State *L, const char *format, ...) __attribute__((format(printf, 2, 3)));
_Noreturn void rg_lua_raise(lua_State *L, const rg_error *error);
_Noreturn void rg_lua_fail_memory(lua_State *L);
/* Raises "file:line: text" for a place of the caller's choice, such as a line of a shader. */
_Noreturn void rg_lua_fail_at(lua_State *L, const char *file, uint32_t line, const char *text);

#endif
