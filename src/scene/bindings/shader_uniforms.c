#include "scene/bindings/shader_uniforms.h"

#include "os/text.h"
#include "raster/names.h"
#include "raster/texture_shape.h"
#include "scene/bindings/binding.h"
#include "scene/bindings/gfx_target.h"
#include "scene/bindings/gfx_texture.h"
#include "scene/bindings/mat.h"
#include "shader/fixed_state.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    lua_State *L;
    const rg_shader *shader;
    uint32_t *words;
    bool *given; /* for each word */
    rg_fixed_matrices matrices;
    bool has_projection, has_both; /* among those, as given */
    rg_texture_binding textures[RG_MAX_BINDINGS];
    rg_sampler sampler;
} filling;

static const rg_uniform *find_uniform(const rg_shader *shader, const char *name, size_t length)
{
    const rg_uniform *found = rg_shader_seek_uniform(shader, name);
    return found < shader->uniforms + shader->uniform_count && strncmp(found->name, name, length) == 0 ? found
                                                                                                       : NULL;
}

static const rg_uniform *uniform_named(const rg_shader *shader, const char *name)
{
    return find_uniform(shader, name, strlen(name) + 1);
}

/* Pushes and returns the uniform's description for messages: "uniform 'light' (vec3)". */
static const char *push_description(lua_State *L, const rg_uniform *uniform)
{
    static const char *const scalars[] = {"float", "int", "uint", "bool"};
    static const char *const vectors[] = {"vec", "ivec", "uvec", "bvec", ""};
    char type[32], count[16] = "";
    if (uniform->columns > 1)
        snprintf(type, sizeof type, uniform->columns == uniform->rows ? "mat%u" : "mat%ux%u",
                 uniform->columns, uniform->rows);
    else if (uniform->rows > 1)
        snprintf(type, sizeof type, "%s%u", vectors[uniform->scalar], uniform->rows);
    else
        snprintf(type, sizeof type, "%s",
                 uniform->scalar == RG_SCALAR_SAMPLER ? rg_sampler_type_names[uniform->sampler_type]
                                                      : scalars[uniform->scalar]);
    if (uniform->is_array)
        snprintf(count, sizeof count, "[%u]", uniform->count);
    return lua_pushfstring(L, "uniform '%s' (%s%s)", uniform->name, type, count);
}

/* The readers below take the value on top of the stack, and pop it. */

static uint32_t pop_scalar(lua_State *L, const rg_uniform *uniform, const char *what)
{
    uint32_t bits = 0;
    if (uniform->scalar == RG_SCALAR_FLOAT)
        bits = rg_bits_of(rg_lua_float(L, -1, what));
    else if (uniform->scalar == RG_SCALAR_BOOL)
        bits = rg_lua_boolean(L, -1, what) ? UINT32_MAX : 0;
    else if (uniform->scalar == RG_SCALAR_INT)
        bits = (uint32_t)rg_lua_integer(L, -1, what, INT32_MIN, INT32_MAX);
    else if (uniform->in_block && lua_isboolean(L, -1)) /* glslc turns a block's bool into a uint */
        bits = (uint32_t)lua_toboolean(L, -1);
    else
        bits = (uint32_t)rg_lua_integer(L, -1, what, 0, UINT32_MAX);
    lua_pop(L, 1);
    return bits;
}

static void pop_list(lua_State *L, const rg_uniform *uniform, const char *what, uint32_t count,
                     uint32_t *words)
{
    rg_lua_list(L, -1, what, count, count);
    for (uint32_t i = 0; i < count; i++) {
        lua_rawgeti(L, -1, i + 1);
        words[i] = pop_scalar(L, uniform, what);
    }
    lua_pop(L, 1);
}

/* A smaller matrix takes the upper left part, as GLSL's constructors do. */
static void store_matrix(lua_State *L, const rg_uniform *uniform, const rg_matrix *matrix, uint32_t *words)
{
    float values[16];
    rg_lua_matrix_floats(L, matrix, uniform->name, values);
    for (uint32_t i = 0; i < uniform->columns * uniform->rows; i++)
        words[i] = rg_bits_of(values[i / uniform->rows * 4 + i % uniform->rows]);
}

static bool is_list_of_lists(lua_State *L)
{
    if (!lua_istable(L, -1))
        return false;
    bool is_nested = lua_rawgeti(L, -1, 1) == LUA_TTABLE;
    lua_pop(L, 1);
    return is_nested;
}

static void pop_element(lua_State *L, const rg_uniform *uniform, const char *what, uint32_t *words)
{
    const rg_matrix *matrix = uniform->columns > 1 ? rg_lua_test_matrix(L, -1) : NULL;
    if (uniform->rows == 1) {
        *words = pop_scalar(L, uniform, what);
    } else if (matrix) {
        store_matrix(L, uniform, matrix, words);
        lua_pop(L, 1);
    } else if (uniform->columns > 1 && is_list_of_lists(L)) {
        rg_lua_list(L, -1, what, uniform->columns, uniform->columns);
        for (uint32_t column = 0; column < uniform->columns; column++) {
            lua_rawgeti(L, -1, column + 1);
            pop_list(L, uniform, what, uniform->rows, words + column * uniform->rows);
        }
        lua_pop(L, 1);
    } else {
        pop_list(L, uniform, what, uniform->columns * uniform->rows, words);
    }
}

static void bind_texture(filling *fill, const rg_uniform *uniform, rg_texture_binding binding)
{
    rg_error error;
    if (!rg_texture_suits(rg_lua_frame(fill->L), &binding, uniform->sampler_type,
                          push_description(fill->L, uniform), &error))
        rg_lua_raise(fill->L, &error);
    lua_pop(fill->L, 1);
    fill->textures[uniform->binding] = binding;
}

static void read_uniform(filling *fill, const rg_uniform *uniform, int value)
{
    lua_State *L = fill->L;
    const char *what = push_description(L, uniform);
    uint32_t *words = fill->words + uniform->word;
    memset(fill->given + uniform->word, true, uniform->count * uniform->columns * uniform->rows);
    if (uniform->scalar == RG_SCALAR_SAMPLER) {
        rg_texture_binding binding = rg_lua_texture_binding(L, value, what, fill->sampler);
        if (uniform->is_read)
            bind_texture(fill, uniform, binding);
    } else if (uniform->is_array) {
        rg_lua_list(L, value, what, uniform->count, uniform->count);
        for (uint32_t i = 0; i < uniform->count; i++) {
            lua_rawgeti(L, value, i + 1);
            pop_element(L, uniform, what, words + i * uniform->columns * uniform->rows);
        }
    } else {
        lua_pushvalue(L, value);
        pop_element(L, uniform, what, words);
    }
}

/* Suggests from the names cut to as many parts as `name` has, so that 'ligths' finds 'lights[0].power'. */
static _Noreturn void fail_unknown(const filling *fill, const char *name)
{
    lua_State *L = fill->L;
    const rg_shader *shader = fill->shader;
    if (shader->uniform_count == 0)
        rg_lua_fail(L, "unknown uniform '%s': the shader declares none", name);
    size_t parts = 1, count = 0;
    for (const char *at = name; (at = strpbrk(at, ".[")); at++)
        parts++;
    const char **names = rg_lua_scratch(L, shader->uniform_count + 1, sizeof *names);
    lua_newtable(L);
    for (uint32_t i = 0; i < shader->uniform_count; i++) {
        const char *start = shader->uniforms[i].name, *end = start;
        for (size_t part = 0; part < parts && *end; part++)
            end += 1 + strcspn(end + 1, ".[");
        const char *cut = lua_pushlstring(L, start, (size_t)(end - start));
        if (count == 0 || strcmp(names[count - 1], cut) != 0)
            names[count++] = cut;
        lua_rawseti(L, -2, i + 1);
    }
    names[count] = NULL;
    rg_lua_fail_unknown(L, "uniform", name, names);
}

static bool has_parts(const filling *fill, const char *name, const char *separator)
{
    const char *prefix = lua_pushfstring(fill->L, "%s%s", name, separator);
    bool found = find_uniform(fill->shader, prefix, strlen(prefix));
    lua_pop(fill->L, 1);
    return found;
}

/* The array that `name` is an element of, such as "levels[1]", or NULL. */
static const rg_uniform *array_around(const filling *fill, const char *name, uint32_t *element)
{
    const char *bracket = strrchr(name, '[');
    size_t digits = bracket ? strspn(bracket + 1, "0123456789") : 0;
    if (!digits || strcmp(bracket + 1 + digits, "]") != 0)
        return NULL;
    const rg_uniform *array =
        uniform_named(fill->shader, lua_pushlstring(fill->L, name, (size_t)(bracket - name)));
    lua_pop(fill->L, 1);
    if (!array || !array->is_array)
        return NULL;
    unsigned long index = strtoul(bracket + 1, NULL, 10);
    if (index >= array->count)
        rg_lua_fail(fill->L, "there is no '%s' in %s", name, push_description(fill->L, array));
    *element = (uint32_t)index;
    return array;
}

static void read_element(filling *fill, const rg_uniform *array, uint32_t element, int value)
{
    uint32_t size = array->columns * array->rows, word = array->word + element * size;
    const char *what = push_description(fill->L, array);
    lua_pushvalue(fill->L, value);
    pop_element(fill->L, array, what, fill->words + word);
    memset(fill->given + word, true, size);
}

static void pop_fixed_matrix(lua_State *L, const char *name, rg_matrix *matrix)
{
    const rg_uniform shape = {.name = (char *)name, .rows = 4, .columns = 4, .count = 1};
    const rg_matrix *exact = rg_lua_test_matrix(L, -1);
    uint32_t words[16];
    if (exact)
        *matrix = *exact;
    const char *what = push_description(L, &shape);
    lua_insert(L, -2);
    pop_element(L, &shape, what, words);
    lua_pop(L, 1);
    for (int i = 0; !exact && i < 16; i++)
        matrix->at[i] = rg_float_of(words[i]);
}

/* The matrices that others follow from may be given although the shader reads only those others. */
static bool read_fixed_matrix(filling *fill, const char *name)
{
    lua_State *L = fill->L;
    rg_fixed_matrices *matrices = &fill->matrices;
    const char *index = name;
    rg_matrix *matrix = strcmp(name, "gl_ModelViewMatrix") == 0             ? &matrices->model_view
                        : strcmp(name, "gl_ProjectionMatrix") == 0          ? &matrices->projection
                        : strcmp(name, "gl_ModelViewProjectionMatrix") == 0 ? &matrices->both
                                                                            : NULL;
    if (rg_take_prefix(&index, "gl_TextureMatrix[") && *index >= '0' && *index < '0' + RG_TEXTURE_MATRICES &&
        strcmp(index + 1, "]") == 0)
        matrix = &matrices->texture[*index - '0'];
    if (matrix) {
        fill->has_projection |= matrix == &matrices->projection;
        fill->has_both |= matrix == &matrices->both;
        pop_fixed_matrix(L, name, matrix);
        return true;
    }
    if (strcmp(name, "gl_TextureMatrix") != 0)
        return false;
    uint32_t count = rg_lua_list(L, -1, "uniform 'gl_TextureMatrix'", 1, RG_TEXTURE_MATRICES);
    for (uint32_t i = 0; i < count; i++) {
        lua_rawgeti(L, -1, i + 1);
        pop_fixed_matrix(L, name, &matrices->texture[i]);
    }
    return true;
}

static void read_members(filling *fill, const char *prefix, int table);

/* Reads the value on top of the stack as whatever `name` is: a uniform, a struct or an array of those. */
static void read_named(filling *fill, const char *name)
{
    lua_State *L = fill->L;
    int value = lua_gettop(L);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    if (read_fixed_matrix(fill, name))
        return;
    uint32_t element = 0;
    const rg_uniform *uniform = uniform_named(fill->shader, name);
    const rg_uniform *array = uniform ? NULL : array_around(fill, name, &element);
    if (uniform) {
        read_uniform(fill, uniform, value);
    } else if (array) {
        read_element(fill, array, element, value);
    } else if (has_parts(fill, name, ".")) {
        if (!lua_istable(L, value))
            rg_lua_fail_type(L, value, lua_pushfstring(L, "uniform '%s'", name), "a table of its members");
        read_members(fill, lua_pushfstring(L, "%s.", name), value);
    } else if (has_parts(fill, name, "[")) {
        uint32_t count = rg_lua_list(L, value, lua_pushfstring(L, "uniform '%s'", name), 0, UINT32_MAX);
        for (uint32_t i = 0; i < count; i++) {
            const char *element = lua_pushfstring(L, "%s[%d]", name, (int)i);
            lua_rawgeti(L, value, i + 1);
            read_named(fill, element);
            lua_settop(L, value);
        }
    } else {
        fail_unknown(fill, name);
    }
}

static void read_members(filling *fill, const char *prefix, int table)
{
    lua_State *L = fill->L;
    uint32_t count = rg_lua_push_sorted_keys(L, table);
    int keys = lua_gettop(L);
    for (uint32_t i = 0; i < count; i++) {
        lua_rawgeti(L, keys, i + 1);
        const char *name = lua_pushfstring(L, "%s%s", prefix, rg_lua_string(L, -1, "a uniform's name", NULL));
        lua_pushvalue(L, keys + 1);
        lua_rawget(L, table);
        read_named(fill, name);
        lua_settop(L, keys);
    }
}

/* A vertex shader always gives clip space, so a draw without a transform gets the one from pixels. */
static rg_matrix transform_of(lua_State *L, const rg_lua_draw *draw)
{
    if (draw->desc.has_transform)
        return draw->transform;
    rg_size size = rg_lua_frame(L)->targets[draw->target.id];
    rg_rect view = draw->desc.viewport;
    if (draw->desc.has_viewport && view.width && view.height)
        size = (rg_size){(uint32_t)view.width, (uint32_t)view.height};
    rg_matrix matrix = rg_matrix_scale(2.0 / size.width, -2.0 / size.height, 1);
    matrix.at[12] = -1;
    matrix.at[13] = 1;
    return matrix;
}

static bool is_floats(const rg_uniform *uniform, const char *name, uint32_t columns)
{
    return strcmp(uniform->name, name) == 0 && uniform->scalar == RG_SCALAR_FLOAT && !uniform->is_array &&
           uniform->columns == columns && uniform->rows == 4;
}

/* The draw's own keys stand in for three uniforms. False if this is none of them. */
static bool supply_from_draw(filling *fill, const rg_uniform *uniform, const rg_lua_draw *draw)
{
    if (draw->supply) {
        rg_texture_binding binding = {0};
        draw->supply(fill->L, draw->supplier_context, uniform, fill->words + uniform->word, &binding);
        if (uniform->scalar == RG_SCALAR_SAMPLER)
            bind_texture(fill, uniform, binding);
    } else if (is_floats(uniform, "transform", 4) &&
               (draw->desc.has_transform || !uniform->has_initialiser)) {
        rg_matrix transform = transform_of(fill->L, draw);
        store_matrix(fill->L, uniform, &transform, fill->words + uniform->word);
    } else if (is_floats(uniform, "color", 1) && draw->desc.has_color) {
        memcpy(fill->words + uniform->word, draw->desc.color, sizeof draw->desc.color);
    } else if (uniform->scalar == RG_SCALAR_SAMPLER && draw->desc.texture_count > 0 &&
               (fill->shader->binding_count == 1 || strcmp(uniform->name, "base_texture") == 0)) {
        bind_texture(fill, uniform, draw->textures[0]);
    } else {
        return false;
    }
    return true;
}

/* Without matrices of its own, a shader for OpenGL's fixed state puts a vertex where the built-in stage
 * would. */
static void supply_fixed_matrices(filling *fill, const rg_lua_draw *draw)
{
    rg_fixed_matrices *matrices = &fill->matrices;
    const rg_shader *shader = fill->shader;
    const rg_uniform *uniform = rg_shader_seek_uniform(shader, "gl_"),
                     *end = rg_shader_seek_uniform(shader, "gl`");
    if (uniform != end && !fill->has_projection)
        matrices->projection = transform_of(fill->L, draw);
    if (uniform != end && !fill->has_both)
        matrices->both = rg_matrix_multiply(&matrices->projection, &matrices->model_view);
    for (; uniform != end; uniform++) {
        rg_matrix value;
        for (uint32_t i = 0; i < uniform->count && rg_fixed_matrix(matrices, uniform->name, i, &value); i++) {
            uint32_t word = uniform->word + i * uniform->columns * uniform->rows;
            if (!fill->given[word])
                store_matrix(fill->L, uniform, &value, fill->words + word);
        }
    }
}

static void require_given(filling *fill, const rg_uniform *uniform, const rg_lua_draw *draw)
{
    uint32_t size = uniform->columns * uniform->rows;
    const bool *given = fill->given + uniform->word,
               *lacking = memchr(given, false, (size_t)size * uniform->count);
    if (!lacking || supply_from_draw(fill, uniform, draw) || uniform->has_initialiser)
        return;
    const char *part = "";
    if (memchr(given, true, (size_t)size * uniform->count))
        part = lua_pushfstring(fill->L, "element %d of ", (int)((lacking - given) / size));
    rg_lua_fail(fill->L, "missing %s%s: the shader reads it, so uniforms must give it", part,
                push_description(fill->L, uniform));
}

/* The built-in fragment stage keeps the first binding, for the draw's own texture. */
static void bind_textures(filling *fill, rg_lua_draw *draw)
{
    const rg_shader *shader = fill->shader;
    bool is_built_in = shader->programs[RG_STAGE_FRAGMENT].instruction_count == 0;
    if (is_built_in && shader->binding_count == 0)
        return;
    if (is_built_in)
        fill->textures[0] = draw->desc.texture_count
                                ? draw->textures[0]
                                : (rg_texture_binding){.texture = rg_lua_white_texture(fill->L)};
    memcpy(draw->textures, fill->textures, sizeof fill->textures);
    draw->desc.texture_count = shader->binding_count;
}

void rg_lua_bind_uniforms(lua_State *L, const rg_shader *shader, rg_lua_draw *draw)
{
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    filling fill = {
        .L = L, .shader = shader, .matrices = rg_fixed_matrices_default(), .sampler = draw->sampler};
    fill.words = rg_lua_scratch(L, shader->word_count, sizeof *fill.words);
    fill.given = rg_lua_scratch(L, shader->word_count, sizeof *fill.given);
    memcpy(fill.words, shader->words, shader->word_count * sizeof *fill.words);
    memset(fill.given, 0, shader->word_count * sizeof *fill.given);
    if (draw->uniforms)
        read_members(&fill, "", draw->uniforms);

    supply_fixed_matrices(&fill, draw);
    for (uint32_t i = 0; i < shader->uniform_count; i++)
        if (shader->uniforms[i].is_read)
            require_given(&fill, &shader->uniforms[i], draw);
    draw->desc.uniforms = fill.words;
    draw->desc.uniform_count = shader->word_count;
    bind_textures(&fill, draw);
}
