/* The values of `gfx` and `mat`, for the bindings that build on them. Readers work as in binding.h. */
#ifndef RG_SCENE_GFX_H
#define RG_SCENE_GFX_H

#include "maths/matrix.h"
#include "scene/binding.h"

/* A `mat` value, or a list of 16 numbers, column after column. */
rg_matrix rg_lua_matrix(lua_State *L, int index, const char *what);
/* NULL unless the value is a `mat` value. */
const rg_matrix *rg_lua_test_matrix(lua_State *L, int index);
void rg_lua_push_matrix(lua_State *L, const rg_matrix *matrix);
/* Rounds to floats, failing if one is not finite. */
void rg_lua_matrix_floats(lua_State *L, const rg_matrix *matrix, const char *what, float values[16]);

rg_mesh rg_lua_mesh(lua_State *L, int index, const char *what);
void rg_lua_push_mesh(lua_State *L, rg_mesh mesh);

/* {x, y, width, height} in whole pixels. */
rg_rect rg_lua_rect(lua_State *L, int index, const char *what);
/* The picture's width over its height as it is seen, pixel aspect included. Only while `draw` runs. */
double rg_lua_aspect(lua_State *L);

/* A gfx.sampler value, or the table that would make one. */
rg_sampler rg_lua_sampler(lua_State *L, int index, const char *what);

/* A texture, a PNG's path, or a target. A target gives what it holds now, and so may record a snapshot. */
rg_texture rg_lua_texture(lua_State *L, int index, const char *what);
void rg_lua_push_texture(lua_State *L, rg_texture texture);
/* One white texel, for a binding that has no texture. */
rg_texture rg_lua_white_texture(lua_State *L);
/* Any of those, read with `sampler`; or {texture = ..., sampler = ...}. */
rg_texture_binding rg_lua_texture_binding(lua_State *L, int index, const char *what, rg_sampler sampler);

/* A draw being put together. `desc` points into it, so do not copy it whole. */
typedef struct {
    rg_draw_desc desc;
    rg_texture_binding textures[RG_MAX_BINDINGS];
    rg_matrix transform; /* desc.transform before rounding; the identity if absent */
    bool has_sampler;
    rg_sampler sampler;
    int shader, uniforms; /* absolute stack indices, or 0 if absent; a material's uniforms are merged in */
} rg_lua_draw;

/* Every key of gfx.draw but `mesh`. */
extern const char *const rg_lua_draw_keys[];

/* Lays those keys of `table`, and under them its `material`, over `draw`, which the caller has zeroed or
   given its own defaults. Checks for no unknown keys. `texture` goes to textures[0]. Leaves values on the
   stack, which must stay there until the draw is recorded. */
void rg_lua_read_draw(lua_State *L, int table, rg_lua_draw *draw);
/* Sets `transform` and what follows from it in `desc`. */
void rg_lua_set_transform(lua_State *L, rg_lua_draw *draw, const rg_matrix *transform);
/* Binds the shader, if there is one, in a copy of `draw` and records that on the current target. So one draw
   that was read can be changed and recorded many times. Leaves the stack as it was. */
void rg_lua_record_draw(lua_State *L, const rg_lua_draw *draw);

/* ---- Implemented by the other bindings ---- */

/* Each registers its functions and types, after `gfx` and `mat` exist. */
void rg_lua_open_shader(lua_State *L);
void rg_lua_open_model(lua_State *L);
void rg_lua_open_palette(lua_State *L);
void rg_lua_open_rdpq(lua_State *L);
void rg_lua_open_gs(lua_State *L);

/* Given a draw with a shader and all else filled in, sets the programs, uniforms and textures of `desc`.
   It may overwrite draw->textures, and may leave scratch memory on the stack. */
void rg_lua_bind_shader(lua_State *L, rg_lua_draw *draw);

#endif
