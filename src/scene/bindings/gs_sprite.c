/* gs.sprite and gs.move_sprite. A sprite is a plain table, which the scene is free to change. */
#include "ps2/sprite.h"
#include "scene/bindings/binding.h"
#include "scene/bindings/gs.h"

static uint32_t count_field(lua_State *L, const char *key, int64_t min)
{
    return (uint32_t)rg_lua_integer_field(L, 1, key, min, UINT32_MAX, min);
}

static rg_gs_sprite read_sprite(lua_State *L)
{
    static const char *const keys[] = {"x",
                                       "y",
                                       "z",
                                       "width",
                                       "height",
                                       "rotation",
                                       "color",
                                       "u",
                                       "v",
                                       "texture_width",
                                       "texture_height",
                                       "frames",
                                       "ticks_per_frame",
                                       "tick",
                                       NULL};
    rg_lua_check_keys(L, 1, "the sprite", keys, NULL);
    /* One statement each, so that the first error is the same with every compiler. */
    rg_gs_sprite sprite;
    sprite.x = rg_lua_float_field(L, 1, "x", 0);
    sprite.y = rg_lua_float_field(L, 1, "y", 0);
    sprite.z = count_field(L, "z", 0);
    sprite.width = rg_lua_float(L, rg_lua_required_field(L, 1, "width"), "width");
    sprite.height = rg_lua_float(L, rg_lua_required_field(L, 1, "height"), "height");
    sprite.rotation = rg_lua_float_field(L, 1, "rotation", 0);
    sprite.color = rg_lua_gs_color_field(L, 1, 0x80808080);
    sprite.u = rg_lua_float_field(L, 1, "u", 0);
    sprite.v = rg_lua_float_field(L, 1, "v", 0);
    sprite.texture_width = rg_lua_float_field(L, 1, "texture_width", 0);
    sprite.texture_height = rg_lua_float_field(L, 1, "texture_height", 0);
    sprite.frames = count_field(L, "frames", 1);
    sprite.ticks_per_frame = count_field(L, "ticks_per_frame", 1);
    sprite.tick = count_field(L, "tick", 0);
    return sprite;
}

static int make_sprite(lua_State *L)
{
    rg_gs_sprite sprite = read_sprite(L);
    rg_gs_quadword packet[RG_GS_SPRITE_QUADWORDS];
    rg_error error;
    if (!rg_gs_sprite_packet(&sprite, packet, &error))
        rg_lua_raise(L, &error);
    lua_pushlstring(L, (const char *)packet, sizeof packet);
    return 1;
}

static int move_sprite(lua_State *L)
{
    rg_gs_sprite sprite = read_sprite(L);
    rg_gs_sprite_move(&sprite, rg_lua_float(L, 2, "the distance"));
    lua_pushnumber(L, sprite.x);
    lua_setfield(L, 1, "x");
    lua_pushnumber(L, sprite.y);
    lua_setfield(L, 1, "y");
    return 0;
}

void rg_lua_open_gs_sprites(lua_State *L)
{
    static const luaL_Reg functions[] = {{"sprite", make_sprite}, {"move_sprite", move_sprite}, {0}};
    rg_lua_add_functions(L, "gs", functions);
}
