/* The bindings. Each adds its functions and types to the Lua state; scene.c lists them. */
#ifndef RG_SCENE_BINDINGS_MODULES_H
#define RG_SCENE_BINDINGS_MODULES_H

#include <lua.h>

void rg_lua_open_mat(lua_State *L);
void rg_lua_open_meshes(lua_State *L);
void rg_lua_open_textures(lua_State *L);
void rg_lua_open_targets(lua_State *L);
void rg_lua_open_draws(lua_State *L);
void rg_lua_open_shader(lua_State *L);
void rg_lua_open_shadertoy(lua_State *L);
void rg_lua_open_model(lua_State *L);
void rg_lua_open_palette(lua_State *L);
void rg_lua_open_rdpq(lua_State *L);
void rg_lua_open_rdpq_modes(lua_State *L);
void rg_lua_open_rdp(lua_State *L);
void rg_lua_open_gs(lua_State *L);
void rg_lua_open_gs_registers(lua_State *L);
void rg_lua_open_gs_sprites(lua_State *L);

#endif
