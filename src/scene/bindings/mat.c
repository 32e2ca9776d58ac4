/* The `mat` module. */
#include "scene/bindings/mat.h"

#include "maths/maths.h"
#include "scene/bindings/binding.h"

#include <math.h>

static const char MATRIX[] = "matrix";

const rg_matrix *rg_lua_test_matrix(lua_State *L, int index)
{
    return rg_lua_test_object(L, index, MATRIX);
}

rg_matrix rg_lua_matrix(lua_State *L, int index, const char *what)
{
    if (!lua_istable(L, index))
        return *(rg_matrix *)rg_lua_object(L, index, what, MATRIX);
    rg_matrix matrix;
    rg_lua_numbers(L, index, what, 16, 16, matrix.at);
    return matrix;
}

void rg_lua_push_matrix(lua_State *L, const rg_matrix *matrix)
{
    *(rg_matrix *)rg_lua_new_object(L, MATRIX, sizeof *matrix) = *matrix;
}

void rg_lua_matrix_floats(lua_State *L, const rg_matrix *matrix, const char *what, float values[16])
{
    for (int i = 0; i < 16; i++) {
        if (!(fabs(matrix->at[i]) <= RG_LARGEST_AS_FLOAT))
            rg_lua_fail(L, "%s has an element that is not finite as a 32-bit float", what);
        values[i] = (float)matrix->at[i];
    }
}

static int give(lua_State *L, rg_matrix matrix)
{
    for (int i = 0; i < 16; i++)
        if (!isfinite(matrix.at[i]))
            rg_lua_fail(L, "the resulting matrix is not finite");
    rg_lua_push_matrix(L, &matrix);
    return 1;
}

/* Reads exactly as many numbers as there are names. */
static void read_arguments(lua_State *L, const char *const *names, double *values)
{
    int count = 0;
    for (; names[count]; count++)
        values[count] = rg_lua_number(L, count + 1, names[count]);
    if (lua_gettop(L) > count)
        rg_lua_fail(L, "takes %d arguments, not %d", count, lua_gettop(L));
}

static void read_vector(lua_State *L, double vector[3])
{
    if (lua_istable(L, 1))
        rg_lua_numbers(L, 1, "the vector", 3, 3, vector);
    else
        read_arguments(L, (const char *const[]){"x", "y", "z", NULL}, vector);
}

static int mat_identity(lua_State *L)
{
    return give(L, rg_matrix_identity());
}

static int mat_new(lua_State *L)
{
    return give(L, rg_lua_matrix(L, 1, "the matrix"));
}

static int mat_translate(lua_State *L)
{
    double by[3];
    read_vector(L, by);
    return give(L, rg_matrix_translate(by[0], by[1], by[2]));
}

static int mat_scale(lua_State *L)
{
    double by[3];
    if (lua_gettop(L) == 1 && !lua_istable(L, 1))
        by[0] = by[1] = by[2] = rg_lua_number(L, 1, "the factor");
    else
        read_vector(L, by);
    return give(L, rg_matrix_scale(by[0], by[1], by[2]));
}

static int rotate(lua_State *L, int axis)
{
    return give(L, rg_matrix_rotate(axis, rg_lua_number(L, 1, "the angle")));
}

static int mat_rotate_x(lua_State *L)
{
    return rotate(L, 0);
}

static int mat_rotate_y(lua_State *L)
{
    return rotate(L, 1);
}

static int mat_rotate_z(lua_State *L)
{
    return rotate(L, 2);
}

static int mat_perspective(lua_State *L)
{
    double fov_y = rg_lua_number(L, 1, "fov_y"), aspect = rg_lua_number(L, 2, "aspect");
    double near = rg_lua_number(L, 3, "near");
    double far = lua_tonumber(L, 4) == INFINITY ? INFINITY : rg_lua_number(L, 4, "far");
    if (fov_y <= 0 || fov_y >= RG_PI)
        rg_lua_fail_type(L, 1, "fov_y", "between 0 and pi radians");
    if (aspect == 0)
        rg_lua_fail(L, "aspect must not be 0");
    if (near <= 0 || far <= 0 || near == far)
        rg_lua_fail(L, "near and far must be positive and different, not %g and %g", near, far);
    return give(L, rg_matrix_perspective(fov_y, aspect, near, far));
}

static int mat_orthographic(lua_State *L)
{
    double at[6];
    read_arguments(L, (const char *const[]){"left", "right", "bottom", "top", "near", "far", NULL}, at);
    if (at[0] == at[1] || at[2] == at[3] || at[4] == at[5])
        rg_lua_fail(L, "opposite sides of the box must differ");
    return give(L, rg_matrix_orthographic(at[0], at[1], at[2], at[3], at[4], at[5]));
}

static int mat_look_at(lua_State *L)
{
    double eye[3], target[3], up[3] = {0, 1, 0};
    rg_lua_numbers(L, 1, "eye", 3, 3, eye);
    rg_lua_numbers(L, 2, "target", 3, 3, target);
    if (!lua_isnoneornil(L, 3))
        rg_lua_numbers(L, 3, "up", 3, 3, up);
    rg_matrix view;
    if (!rg_matrix_look_at(eye, target, up, &view))
        rg_lua_fail(L, "the eye must be away from the target, and must not look along up");
    return give(L, view);
}

static int mat_inverse(lua_State *L)
{
    rg_matrix matrix = rg_lua_matrix(L, 1, "the matrix");
    if (!rg_matrix_invert(&matrix, &matrix))
        rg_lua_fail(L, "the matrix has no inverse");
    return give(L, matrix);
}

static int mat_transpose(lua_State *L)
{
    rg_matrix matrix = rg_lua_matrix(L, 1, "the matrix");
    return give(L, rg_matrix_transpose(&matrix));
}

static int multiply(lua_State *L)
{
    rg_matrix left = rg_lua_matrix(L, 1, "the left side of *");
    if (!lua_istable(L, 2) || lua_rawlen(L, 2) == 16) {
        rg_matrix right = rg_lua_matrix(L, 2, "the right side of *");
        return give(L, rg_matrix_multiply(&left, &right));
    }
    double vector[4] = {[3] = 1};
    rg_lua_numbers(L, 2, "the right side of *", 2, 4, vector);
    rg_matrix_apply(&left, vector, vector);
    lua_createtable(L, 4, 0);
    for (int i = 0; i < 4; i++) {
        lua_pushnumber(L, vector[i]);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int element(lua_State *L)
{
    if (lua_type(L, 2) != LUA_TNUMBER)
        return 0;
    lua_pushnumber(L, rg_lua_test_matrix(L, 1)->at[rg_lua_integer(L, 2, "a matrix index", 1, 16) - 1]);
    return 1;
}

void rg_lua_open_mat(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"identity", mat_identity},
        {"new", mat_new},
        {"translate", mat_translate},
        {"scale", mat_scale},
        {"rotate_x", mat_rotate_x},
        {"rotate_y", mat_rotate_y},
        {"rotate_z", mat_rotate_z},
        {"look_at", mat_look_at},
        {"perspective", mat_perspective},
        {"orthographic", mat_orthographic},
        {"inverse", mat_inverse},
        {"transpose", mat_transpose},
        {NULL, NULL},
    };
    rg_lua_add_type(L, MATRIX, (const luaL_Reg[]){{"__mul", multiply}, {"__index", element}, {NULL, NULL}});
    rg_lua_add_functions(L, "mat", functions);
}
