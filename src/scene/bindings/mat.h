/* The values of `mat`, for the bindings that take or give matrices. */
#ifndef RG_SCENE_BINDINGS_MAT_H
#define RG_SCENE_BINDINGS_MAT_H

#include "maths/matrix.h"

#include <lua.h>

/* A `mat` value, or a list of 16 numbers, column after column. */
rg_matrix rg_lua_matrix(lua_State *L, int index, const char *what);
/* NULL unless the value is a `mat` value. */
const rg_matrix *rg_lua_test_matrix(lua_State *L, int index);
void rg_lua_push_matrix(lua_State *L, const rg_matrix *matrix);
/* Rounds to floats, failing if one is not finite. */
void rg_lua_matrix_floats(lua_State *L, const rg_matrix *matrix, const char *what, float values[16]);

#endif
