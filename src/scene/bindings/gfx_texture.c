#include "scene/bindings/gfx_texture.h"

#include "raster/names.h"
#include "raster/texture_shape.h"
#include "scene/bindings/binding.h"
#include "scene/bindings/gfx_texels.h"

#include <stdio.h>
#include <string.h>

static const char TEXTURE[] = "texture", SAMPLER[] = "sampler";

void rg_lua_push_texture(lua_State *L, rg_texture texture)
{
    *(rg_texture *)rg_lua_new_object(L, TEXTURE, sizeof texture) = texture;
}

static rg_texture one_texel(lua_State *L, const rg_front_end *holder, uint8_t grey)
{
    const uint8_t texel[] = {grey, grey, grey, 255};
    rg_texture *texture = rg_lua_front_end(L, holder);
    rg_error error;
    if (!texture->id)
        *texture = rg_frame_add_texture(rg_lua_frame(L),
                                        &(rg_texture_desc){.width = 1, .height = 1, .texels = texel}, &error);
    if (!texture->id)
        rg_lua_raise(L, &error);
    return *texture;
}

rg_texture rg_lua_white_texture(lua_State *L)
{
    static const rg_front_end holder = {.state_size = sizeof(rg_texture)};
    return one_texel(L, &holder, 255);
}

rg_texture rg_lua_black_texture(lua_State *L)
{
    static const rg_front_end holder = {.state_size = sizeof(rg_texture)};
    return one_texel(L, &holder, 0);
}

static void push_added(lua_State *L, const rg_texture_desc *desc)
{
    rg_error error;
    rg_texture texture = rg_frame_add_texture(rg_lua_frame(L), desc, &error);
    if (!texture.id)
        rg_lua_raise(L, &error);
    rg_lua_push_texture(L, texture);
}

/* Each file is loaded once. It is known by its real path, and for speed by each name it has been given. */
static void push_file_texture(lua_State *L, int name, const char *what, rg_texture_desc desc)
{
    name = lua_absindex(L, name);
    char kept_as[32];
    snprintf(kept_as, sizeof kept_as, "textures %u %u %d", desc.kind, desc.format, desc.bottom_up);
    rg_lua_push_cache(L, kept_as);
    int cache = lua_gettop(L);
    lua_pushvalue(L, name);
    if (lua_rawget(L, cache) == LUA_TNIL) {
        const char *path = rg_lua_push_path(L, name, what), *real_path = rg_lua_push_real_path(L, path);
        if (lua_getfield(L, cache, real_path) == LUA_TNIL)
            rg_lua_push_texture(L, rg_lua_add_png(L, path, desc));
        const char *keys[] = {real_path, lua_tostring(L, name)};
        for (int i = 0; i < 2; i++) {
            lua_pushvalue(L, -1);
            lua_setfield(L, cache, keys[i]);
        }
    }
    lua_replace(L, cache);
    lua_settop(L, cache);
}

static void push_from_files(lua_State *L, int path, rg_texture_desc desc)
{
    if (rg_lua_field(L, 1, "size") || rg_lua_field(L, 1, "pixels") || rg_lua_field(L, 1, "levels"))
        rg_lua_fail(L, "give either path, or size and pixels, or size and levels");
    if (lua_istable(L, path) && desc.kind != RG_TEXTURE_2D) {
        rg_lua_read_layer_files(L, path, &desc);
        push_added(L, &desc);
    } else {
        push_file_texture(L, path, "path", desc);
    }
}

static int gfx_texture(lua_State *L)
{
    static const char *const keys[] = {"size", "pixels", "path", "origin", "kind", "format", "levels", NULL};
    static const char *const origins[] = {"top_left", "bottom_left", NULL};
    if (lua_gettop(L) > 1 && !lua_isnil(L, 2))
        rg_lua_fail(L, "takes one argument; write { path = ..., origin = ... } to give options");
    if (lua_type(L, 1) == LUA_TSTRING) {
        push_file_texture(L, 1, "the path", (rg_texture_desc){0});
        return 1;
    }
    if (!lua_istable(L, 1))
        rg_lua_fail_type(L, 1, "the argument", "a path or a table");
    rg_lua_check_keys(L, 1, "the argument", keys, NULL);
    rg_texture_desc desc = {.bottom_up = rg_lua_enum_field(L, 1, "origin", origins, 0)};
    desc.kind = (rg_texture_kind)rg_lua_enum_field(L, 1, "kind", rg_texture_kind_names, 0);
    desc.format = (rg_pixel_format)rg_lua_enum_field(L, 1, "format", rg_format_names, 0);
    if (rg_lua_field(L, 1, "path")) {
        push_from_files(L, lua_gettop(L), desc);
    } else {
        rg_lua_read_texels(L, 1, &desc);
        push_added(L, &desc);
    }
    return 1;
}

rg_texture rg_lua_texture(lua_State *L, int index, const char *what)
{
    if (lua_type(L, index) == LUA_TSTRING) {
        push_file_texture(L, index, what, (rg_texture_desc){0});
        rg_texture loaded = *(rg_texture *)lua_touserdata(L, -1);
        lua_pop(L, 1);
        return loaded;
    }
    return *(rg_texture *)rg_lua_object(L, index, what, TEXTURE);
}

rg_sampler rg_lua_sampler(lua_State *L, int index, const char *what)
{
    static const char *const keys[] = {"filter", "min_filter", "mag_filter", "mipmap",  "wrap",
                                       "wrap_u", "wrap_v",     "wrap_w",     "compare", NULL};
    if (!lua_istable(L, index))
        return *(rg_sampler *)rg_lua_object(L, index, what, SAMPLER);
    rg_lua_check_keys(L, index, what, keys, NULL);
    int filter = rg_lua_enum_field(L, index, "filter", rg_filter_names, 0);
    int wrap = rg_lua_enum_field(L, index, "wrap", rg_wrap_names, 0);
    rg_sampler sampler;
    sampler.min_filter = (rg_filter)rg_lua_enum_field(L, index, "min_filter", rg_filter_names, filter);
    sampler.mag_filter = (rg_filter)rg_lua_enum_field(L, index, "mag_filter", rg_filter_names, filter);
    sampler.mipmap = (rg_mipmap)rg_lua_enum_field(L, index, "mipmap", rg_mipmap_names, 0);
    sampler.wrap_u = (rg_wrap)rg_lua_enum_field(L, index, "wrap_u", rg_wrap_names, wrap);
    sampler.wrap_v = (rg_wrap)rg_lua_enum_field(L, index, "wrap_v", rg_wrap_names, wrap);
    sampler.wrap_w = (rg_wrap)rg_lua_enum_field(L, index, "wrap_w", rg_wrap_names, wrap);
    sampler.compare = (rg_compare)rg_lua_enum_field(L, index, "compare", rg_compare_names, 0);
    return sampler;
}

/* Equal settings give the same value. */
static int gfx_sampler(lua_State *L)
{
    rg_sampler sampler = rg_lua_sampler(L, 1, "the argument");
    rg_lua_push_cache(L, "samplers");
    int cache = lua_gettop(L);
    lua_Integer key = sampler.min_filter | sampler.mag_filter << 2 | sampler.mipmap << 4 |
                      sampler.wrap_u << 6 | sampler.wrap_v << 8 | sampler.wrap_w << 10 |
                      sampler.compare << 12;
    if (lua_rawgeti(L, cache, key) == LUA_TNIL) {
        *(rg_sampler *)rg_lua_new_object(L, SAMPLER, sizeof sampler) = sampler;
        lua_pushvalue(L, -1);
        lua_rawseti(L, cache, key);
    }
    return 1;
}

int rg_lua_index_size(lua_State *L, rg_size size)
{
    const char *key = lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : "";
    bool is_width = strcmp(key, "width") == 0;
    if (!is_width && strcmp(key, "height") != 0)
        return 0;
    lua_pushinteger(L, is_width ? size.width : size.height);
    return 1;
}

static int index_texture(lua_State *L)
{
    const rg_texture_desc *desc = &rg_lua_frame(L)->textures[rg_lua_texture(L, 1, TEXTURE).id - 1];
    if (lua_type(L, 2) == LUA_TSTRING && strcmp(lua_tostring(L, 2), "layers") == 0) {
        lua_pushinteger(L, rg_level_layers(desc, 0));
        return 1;
    }
    return rg_lua_index_size(L, (rg_size){desc->width, desc->height});
}

void rg_lua_open_textures(lua_State *L)
{
    rg_lua_add_type(L, TEXTURE, (const luaL_Reg[]){{"__index", index_texture}, {NULL, NULL}});
    rg_lua_add_type(L, SAMPLER, NULL);
    rg_lua_add_functions(
        L, "gfx", (const luaL_Reg[]){{"texture", gfx_texture}, {"sampler", gfx_sampler}, {NULL, NULL}});
}
