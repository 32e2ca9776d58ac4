#include "scene/bindings/gfx_texels.h"

#include "image/image.h"
#include "raster/names.h"
#include "raster/texel_values.h"
#include "raster/texture_shape.h"
#include "scene/bindings/binding.h"

#include <stdlib.h>

static bool holds_bytes(rg_pixel_format format)
{
    return format == RG_FORMAT_RGBA8 || format == RG_FORMAT_SRGB8;
}

static void check_shape(lua_State *L, const rg_texture_desc *desc)
{
    rg_error error;
    if (!rg_texture_check_shape(desc, &error))
        rg_lua_raise(L, &error);
}

/* Level `level` as a texture of its own. */
static rg_texture_desc level_of(const rg_texture_desc *desc, uint32_t level)
{
    return (rg_texture_desc){.width = rg_level_side(desc->width, level),
                             .height = rg_level_side(desc->height, level),
                             .format = desc->format,
                             .kind = desc->kind,
                             .layers = rg_level_layers(desc, level)};
}

/* Stores the four results on top of the stack, and pops them. */
static void pop_texel(lua_State *L, rg_pixel_format format, uint8_t *texel)
{
    static const char *const names[] = {"the red that pixels returns", "the green that pixels returns",
                                        "the blue that pixels returns", "the alpha that pixels returns"};
    if (holds_bytes(format)) {
        for (int i = 0; i < 4; i++)
            texel[i] = i == 3 && lua_isnil(L, -1) ? 255 : (uint8_t)rg_lua_integer(L, i - 4, names[i], 0, 255);
    } else {
        double channels[4] = {0};
        uint32_t words[4];
        for (int i = 0; i < (format == RG_FORMAT_DEPTH ? 1 : 4); i++)
            channels[i] = i == 3 && lua_isnil(L, -1) ? 1 : rg_lua_number(L, i - 4, names[i]);
        rg_texel_store(format, channels, words);
        memcpy(texel, words, rg_format_words(format) * sizeof *words);
    }
    lua_pop(L, 4);
}

static void paint(lua_State *L, int function, const rg_texture_desc *level, uint8_t *texels)
{
    for (uint32_t row = 0; row < level->height * level->layers; row++) {
        for (uint32_t x = 0; x < level->width; x++, texels += (size_t)rg_format_words(level->format) * 4) {
            lua_pushvalue(L, function);
            lua_pushinteger(L, x);
            lua_pushinteger(L, row % level->height);
            if (level->kind != RG_TEXTURE_2D)
                lua_pushinteger(L, row / level->height);
            rg_sandbox_call(L, level->kind == RG_TEXTURE_2D ? 2 : 3, 4);
            pop_texel(L, level->format, texels);
        }
    }
}

static const uint8_t *check_bytes(lua_State *L, int value, const char *what, const rg_texture_desc *level)
{
    size_t length, wanted = rg_level_bytes(level, 0);
    const char *bytes = lua_tolstring(L, value, &length);
    if (length != wanted)
        rg_lua_fail(
            L, "%s has %zu bytes, but a size of %ux%u%s%s needs %zu", what, length, level->width,
            level->height, level->kind == RG_TEXTURE_2D ? "" : lua_pushfstring(L, "x%d", (int)level->layers),
            level->format == RG_FORMAT_RGBA8 ? ""
                                             : lua_pushfstring(L, " in %s", rg_format_names[level->format]),
            wanted);
    return (const uint8_t *)bytes;
}

/* Floats run from 0 to 1, and get all 16 bits of a sample that has them. */
static void convert_image(const rg_image *image, rg_pixel_format format, uint8_t *texels)
{
    size_t samples = rg_image_bytes(image), texel_size = (size_t)rg_format_words(format) * 4;
    if (holds_bytes(format)) {
        memcpy(texels, image->pixels, samples);
        return;
    }
    for (size_t at = 0; at < samples; at += 4, texels += texel_size) {
        double channels[4];
        uint32_t words[4];
        for (size_t i = 0; i < 4; i++)
            channels[i] = image->deep ? image->deep[at + i] / 65535.0 : image->pixels[at + i] / 255.0;
        rg_texel_store(format, channels, words);
        memcpy(texels, words, texel_size);
    }
}

/* Layers are squares, one below another. */
static bool fit_to_image(rg_texture_desc *desc, const rg_image *image, const char *path, rg_error *error)
{
    desc->width = image->width;
    desc->height = desc->kind == RG_TEXTURE_2D ? image->height : image->width;
    desc->layers = image->height / desc->height;
    if (image->height % desc->height || (desc->kind == RG_TEXTURE_CUBE && desc->layers != RG_CUBE_FACES))
        return rg_fail(error, RG_ERROR_INPUT,
                       "%s is %ux%u, but must be %s squares, one below another; or give a list of paths",
                       path, image->width, image->height, desc->kind == RG_TEXTURE_CUBE ? "six" : "whole");
    return rg_texture_check_shape(desc, error);
}

static rg_texture add_image(rg_frame *frame, rg_texture_desc desc, const rg_image *image, rg_error *error)
{
    desc.texels = image->pixels;
    if (holds_bytes(desc.format))
        return rg_frame_add_texture(frame, &desc, error);
    uint8_t *floats = malloc(rg_texture_bytes(&desc));
    if (!floats) {
        rg_fail_memory(error);
        return (rg_texture){0};
    }
    convert_image(image, desc.format, floats);
    desc.texels = floats;
    rg_texture texture = rg_frame_add_texture(frame, &desc, error);
    free(floats);
    return texture;
}

rg_texture rg_lua_add_png(lua_State *L, const char *path, rg_texture_desc desc)
{
    rg_image image;
    rg_error error;
    rg_texture texture = {0};
    if (rg_png_load(path, RG_IMAGE_KEEP_DEEP, &image, &error) && fit_to_image(&desc, &image, path, &error))
        texture = add_image(rg_lua_frame(L), desc, &image, &error);
    rg_image_free(&image);
    if (!texture.id)
        rg_lua_raise(L, &error);
    return texture;
}

/* Loads an item of a list of paths. It must be freed before anything else can raise. */
static const char *load_item(lua_State *L, int list, uint32_t item, rg_image *image)
{
    lua_rawgeti(L, list, item + 1);
    const char *path = rg_lua_push_path(L, lua_gettop(L), "a layer's path");
    rg_error error;
    if (!rg_png_load(path, RG_IMAGE_KEEP_DEEP, image, &error))
        rg_lua_raise(L, &error);
    return path;
}

static void load_layers(lua_State *L, int list, const char *what, const rg_texture_desc *level,
                        uint8_t *texels)
{
    rg_lua_list(L, list, what, level->layers, level->layers);
    int top = lua_gettop(L);
    for (uint32_t layer = 0; layer < level->layers; layer++) {
        rg_image image;
        const char *path = load_item(L, list, layer, &image);
        rg_size size = {image.width, image.height};
        bool fits = size.width == level->width && size.height == level->height;
        if (fits)
            convert_image(&image, level->format, texels + layer * (rg_level_bytes(level, 0) / level->layers));
        rg_image_free(&image);
        if (!fits)
            rg_lua_fail(L, "%s is %ux%u, but %s needs pictures of %ux%u", path, size.width, size.height, what,
                        level->width, level->height);
        lua_settop(L, top);
    }
}

void rg_lua_read_layer_files(lua_State *L, int list, rg_texture_desc *desc)
{
    bool is_cube = desc->kind == RG_TEXTURE_CUBE;
    desc->layers =
        rg_lua_list(L, list, "path", is_cube ? RG_CUBE_FACES : 1, is_cube ? RG_CUBE_FACES : RG_MAX_LAYERS);
    rg_image first;
    load_item(L, list, 0, &first);
    desc->width = first.width;
    desc->height = first.height;
    rg_image_free(&first);
    check_shape(L, desc);
    uint8_t *texels = rg_lua_scratch(L, rg_texture_bytes(desc), 1);
    load_layers(L, list, "path", desc, texels);
    desc->texels = texels;
}

static void read_level(lua_State *L, int value, const char *what, const rg_texture_desc *level,
                       uint8_t *texels)
{
    if (lua_isfunction(L, value))
        paint(L, value, level, texels);
    else if (lua_istable(L, value))
        load_layers(L, value, what, level, texels);
    else if (lua_type(L, value) == LUA_TSTRING)
        memcpy(texels, check_bytes(L, value, what, level), rg_level_bytes(level, 0));
    else
        rg_lua_fail_type(L, value, what, "a string of bytes, a function or a list of paths");
}

static const uint8_t *read_levels(lua_State *L, int list, rg_texture_desc *desc)
{
    desc->level_count = rg_lua_list(L, list, "levels", 1, RG_MAX_LEVELS);
    check_shape(L, desc);
    uint8_t *texels = rg_lua_scratch(L, rg_texture_bytes(desc), 1), *next = texels;
    int top = lua_gettop(L);
    for (uint32_t i = 0; i < desc->level_count; next += rg_level_bytes(desc, i++)) {
        rg_texture_desc level = level_of(desc, i);
        lua_rawgeti(L, list, i + 1);
        read_level(L, top + 1, lua_pushfstring(L, "levels[%d]", (int)i + 1), &level, next);
        lua_settop(L, top);
    }
    return texels;
}

static const uint8_t *read_pixels(lua_State *L, int value, const rg_texture_desc *desc)
{
    rg_texture_desc level = level_of(desc, 0);
    if (lua_type(L, value) == LUA_TSTRING)
        return check_bytes(L, value, "pixels", &level);
    if (!lua_isfunction(L, value))
        rg_lua_fail_type(L, value, "pixels", "a string of RGBA bytes or a function");
    uint8_t *texels = rg_lua_scratch(L, rg_texture_bytes(desc), 1);
    paint(L, value, &level, texels);
    return texels;
}

void rg_lua_read_texels(lua_State *L, int table, rg_texture_desc *desc)
{
    int64_t sides[3] = {0};
    bool has_layers = desc->kind == RG_TEXTURE_ARRAY || desc->kind == RG_TEXTURE_3D;
    rg_lua_integers(L, rg_lua_required_field(L, table, "size"), "size", has_layers ? 3 : 2, 1, RG_MAX_SIZE,
                    sides);
    desc->width = (uint32_t)sides[0];
    desc->height = (uint32_t)sides[1];
    desc->layers = (uint32_t)sides[2];
    check_shape(L, desc);
    if (!rg_lua_field(L, table, "levels"))
        desc->texels = read_pixels(L, rg_lua_required_field(L, table, "pixels"), desc);
    else if (rg_lua_field(L, table, "pixels"))
        rg_lua_fail(L, "give either pixels or levels");
    else
        desc->texels = read_levels(L, lua_gettop(L), desc);
}
