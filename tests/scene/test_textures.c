/* gfx.texture beyond 2D RGBA8, and samplers that do not suit their textures. */
#include "image/image.h"
#include "scenes.h"

/* Every byte of pixel i is first + i. */
static void save_picture(const char *name, uint32_t width, uint32_t height, uint8_t first)
{
    uint8_t pixels[64 * 4];
    for (uint32_t i = 0; i < width * height * 4; i++)
        pixels[i] = (uint8_t)(first + i / 4);
    rg_error error;
    cr_assert(rg_png_save(scratch_path(formatted("cases/topic/%s.png", name)),
                          &(rg_image){.width = width, .height = height, .pixels = pixels}, RG_PNG_QUICK,
                          &error));
}

static void save_pictures(void)
{
    save_picture("a", 2, 2, 10);
    save_picture("b", 2, 2, 20);
    save_picture("dot", 1, 1, 30);
    save_picture("strip", 2, 12, 40);
}

static void assert_reds(const rg_texture_desc *texture, const uint8_t *reds, size_t count)
{
    for (size_t i = 0; i < count; i++)
        cr_assert_eq(texture->texels[4 * i], reds[i], "texel %zu", i);
}

Test(textures, layers_and_levels_come_from_files)
{
    save_pictures();
    const rg_texture_desc *textures =
        record("gfx.texture { kind = 'array', path = {'b.png', 'a.png'}, origin = 'bottom_left' }\n"
               "local sky = gfx.texture { kind = 'cube', format = 'srgb8', path = 'strip.png' }\n"
               "assert(sky.layers == 6 and sky.height == 2 and gfx.texture('strip.png').height == 12)\n"
               "gfx.texture { kind = '3d', size = {2, 2, 2}, levels = { {'a.png', 'b.png'}, {'dot.png'} } }")
            ->textures;
    cr_assert(textures[0].kind == RG_TEXTURE_ARRAY && textures[0].layers == 2);
    assert_reds(&textures[0], (uint8_t[]){22, 23, 20, 21, 12, 13, 10, 11}, 8);
    cr_assert(textures[1].format == RG_FORMAT_SRGB8 && textures[1].texels[4 * 23] == 63);
    cr_assert(textures[2].format == RG_FORMAT_RGBA8 && textures[2].kind == RG_TEXTURE_2D);
    cr_assert_eq(textures[3].level_count, 2);
    assert_reds(&textures[3], (uint8_t[]){10, 11, 12, 13, 20, 21, 22, 23, 30}, 9);
}

Test(textures, a_png_gives_floats_with_all_its_bits)
{
    save_pictures();
    size_t size;
    const char *deep = scratch_read(repository_path("tests/scene/grey-0x1234.png"), &size);
    scratch_write_bytes("cases/topic/deep.png", deep, size);
    const rg_texture_desc *textures =
        record("gfx.texture { format = 'rgba32f', path = 'a.png' }\n"
               "gfx.texture { format = 'rgba16f', kind = 'array', path = {'a.png', 'b.png'} }\n"
               "gfx.texture { format = 'depth', path = 'deep.png' }\n"
               "gfx.texture { format = 'depth', size = {1, 1}, levels = { {'deep.png'} } }\n"
               "gfx.texture('deep.png')")
            ->textures;
    cr_assert_arr_eq(textures[0].texels + 60, &(float){13.0F / 255}, 4);
    cr_assert_arr_eq(textures[1].texels + 32, &(uint16_t){0x2d05}, 2); /* 20 / 255 is 1.2549 / 16 */
    for (size_t i = 2; i < 4; i++)
        cr_assert_arr_eq(textures[i].texels, &(float){0x1234 / 65535.0F}, 4);
    cr_assert_eq(textures[4].texels[0], 0x12);
}

Test(textures, a_snapshot_names_depth_in_any_case)
{
    cr_assert_eq(record("gfx.snapshot(nil, 'Depth')")->textures[0].format, RG_FORMAT_DEPTH);
}

Test(textures, a_function_gives_floats_and_halves)
{
    const rg_texture_desc *textures = record("local function f() return 1 + 2^-11, -65520, 3 * 2^-25 end\n"
                                             "gfx.texture { size = {1, 1}, format = 'rgba16f', pixels = f }\n"
                                             "gfx.texture { size = {1, 1}, format = 'depth', pixels = f }")
                                          ->textures;
    cr_assert_arr_eq(textures[0].texels, ((uint16_t[]){0x3c00, 0xfc00, 2, 0x3c00}), 8);
    cr_assert_arr_eq(textures[1].texels, &(float){1 + 0x1p-11F}, 4);
}

Test(textures, only_a_3d_texture_makes_wrap_w_count)
{
    const rg_frame *frame = record("gfx.draw { mesh = quad, sampler = { wrap = 'clamp' },"
                                   "texture = gfx.texture { size = {1, 1}, pixels = 'rgba' } }");
    cr_assert_eq(rg_frame_version(frame), 1);
}

static const char *texture_with(const char *keys)
{
    return drawing(formatted("gfx.texture { %s }", keys));
}

Test(textures, bad_shapes_are_refused)
{
    save_pictures();
    assert_refusals(
        texture_with,
        (const refusal[]){
            {"kind = 'cube', size = {2, 1}, pixels = ''", "faces must be square, not 2x1"},
            {"kind = 'cube', size = {1, 1}, pixels = 'rgba'", "has 4 bytes, but a size of 1x1x6 needs 24"},
            {"format = 'rgba16f', size = {1, 1}, pixels = 'rgba'", "1x1 in rgba16f needs 8"},
            {"kind = '3d', size = {1, 1}, pixels = 'rgba'", "size"},
            {"kind = 'array', size = {1, 1, 2049}, pixels = ''", "limit of 2048"},
            {"kind = '3d', size = {1024, 1024, 257}, pixels = ''", "limit of 1073741824"},
            {"size = {2, 1}, levels = {'rgbargba', 'rgb'}", "levels[2] has 3 bytes"},
            {"size = {2, 1}, levels = {'', '', ''}", "3 levels, but its size allows only 2"},
            {"size = {1, 1}, levels = {'rgba'}, pixels = 'rgba'", "either pixels or levels"},
            {"kind = 'cube', path = 'a.png'", "is 2x2, but must be six squares"},
            {"kind = 'array', path = {'a.png', 'dot.png'}", "is 1x1, but path needs pictures of 2x2"},
            {"size = {1, 1}, levels = {}", "1 to 15 items, not 0"},
            {NULL, NULL}});
}

/* `use` is Lua for a sampler's type, a texture's keys and a sampler's keys. */
static const char *reading(const char *use)
{
    return drawing(formatted(
        "local type, keys, sampler = %s; keys.size, keys.pixels = {1, 1}, function() return 0, 0, 0 end "
        "gfx.draw { mesh = quad, texture = gfx.texture(keys), sampler = sampler, shader = type and "
        "gfx.shader { "
        "fragment_code = '#version 450\\nout vec4 c; uniform ' .. type .. ' s; void main() { c = "
        "vec4(textureSize(s, 0).x); }' } }",
        use));
}

Test(textures, a_sampler_must_suit_its_texture)
{
    assert_refusals(
        reading,
        (const refusal[]){
            {"'sampler2D', { kind = 'cube' }",
             "uniform 's' (sampler2D) needs a texture of kind \"2d\", not \"cube\""},
            {"'sampler3D', {}", "(sampler3D) needs a texture of kind \"3d\", not \"2d\""},
            {"'sampler2DShadow', {}, { compare = 'less' }",
             "needs a depth texture, not one of format \"rgba8\""},
            {"'sampler2DShadow', { format = 'depth' }", "needs a sampler with compare"},
            {"'sampler2D', { format = 'depth' }, { compare = 'less' }", "only for sampler2DShadow"},
            {"nil, { kind = 'cube' }", "a draw without a fragment shader needs a texture of kind \"2d\""},
            {NULL, NULL}});
}
