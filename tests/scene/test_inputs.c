/* The list of files that a run read. */
#include "scenes.h"

#include <stdlib.h>
#include <unistd.h>

static void copy_asset(const char *name)
{
    size_t size;
    const char *bytes = scratch_read(repository_path(formatted("cases/model/_assets/%s", name)), &size);
    scratch_write_bytes(formatted("cases/topic/%s", name), bytes, size);
}

/* The inputs after the scene itself, counted from the cases folder, with a space after each. */
static const char *other_inputs(const rg_scene *scene)
{
    char *cases = realpath(scratch_path("cases"), NULL);
    cr_assert_geq(scene->inputs.count, 1);
    cr_assert_str_eq(scene->inputs.items[0], formatted("%s/topic/scene.lua", cases));
    const char *list = "";
    for (size_t i = 1; i < scene->inputs.count; i++) {
        cr_assert_eq(strncmp(scene->inputs.items[i], cases, strlen(cases)), 0);
        list = formatted("%s%s ", list, scene->inputs.items[i] + strlen(cases) + 1);
    }
    free(cases);
    return list;
}

static const char *inputs_of(const char *body)
{
    return other_inputs(run_scene(drawing(body)));
}

Test(inputs, helpers_and_data_are_listed_once_by_their_real_paths)
{
    scratch_write("cases/_helper.lua", "read_file('../_data/a.bin')");
    scratch_write("cases/_data/a.bin", "");
    cr_assert_eq(symlink("_data", scratch_path("cases/link")), 0);
    cr_assert_str_eq(inputs_of(""), "");
    cr_assert_str_eq(inputs_of("require('_helper') read_file('../link/A.BIN') read_file('scene.lua')"),
                     "_helper.lua _data/a.bin ");
}

Test(inputs, every_reader_of_pictures_lists_them)
{
    static const char *const bodies[] = {
        "gfx.texture('corners.png')",
        "gfx.draw { mesh = quad, texture = 'corners.png' }",
        "rdpq.sprite_load('corners.png', 'RGBA16')",
        "gs.texture { path = 'corners.png', address = 0 }",
    };
    copy_asset("corners.png");
    for (size_t i = 0; i < sizeof bodies / sizeof *bodies; i++)
        cr_expect_str_eq(inputs_of(bodies[i]), "topic/corners.png ", "%s", bodies[i]);
}

Test(inputs, shaders_and_includes_are_listed_whether_cached_or_not)
{
    setenv("RASTERGATE_CACHE", scratch_path("cache"), 1);
    scratch_write("cases/topic/a.frag", "#version 450\n#include \"../_lib/one.glsl\"\n");
    scratch_write("cases/_lib/one.glsl", "#include \"two.glsl\"\n");
    scratch_write("cases/_lib/two.glsl", "out vec4 result; void main() { result = vec4(1); }\n");
    for (int run = 0; run < 2; run++) {
        cr_assert_str_eq(inputs_of("gfx.shader { fragment = 'a.frag' }"),
                         "topic/a.frag _lib/one.glsl _lib/two.glsl ");
        cr_assert(scratch_exists("cache"));
    }
    cr_assert_str_eq(inputs_of("gfx.shader { fragment_code = '#version 450\\n#include <../_lib/two.glsl>' }"),
                     "_lib/two.glsl ");
}

Test(inputs, models_bring_their_buffers_materials_and_pictures)
{
    static const char *const assets[] = {"samplers.gltf", "square.bin", "corners.png",
                                         "house.obj",     "house.mtl",  "tiles.jpg"};
    for (size_t i = 0; i < sizeof assets / sizeof *assets; i++)
        copy_asset(assets[i]);
    cr_expect_str_eq(inputs_of("gfx.model('samplers.gltf')"),
                     "topic/samplers.gltf topic/square.bin topic/corners.png ");
    assert_contains(inputs_of("gfx.model('house.obj')"), "topic/house.obj topic/house.mtl ");
    assert_contains(inputs_of("gfx.model('house.obj')"), "topic/tiles.jpg ");
}

Test(inputs, a_scene_to_compare_with_is_listed)
{
    scratch_write("cases/twin.lua", "");
    cr_assert_str_eq(other_inputs(run_scene("return { size = {1, 1}, draw = print, same_as = '../twin' }")),
                     "twin.lua ");
}

Test(inputs, are_kept_after_any_failure)
{
    static const char *const endings[] = {"error('x')", "gfx.texture('a.bin')", "read_file('absent')",
                                          "read_file('../../outside')", "string.rep('x', 1 << 30)"};
    scratch_write("cases/topic/a.bin", "");
    scratch_write("outside", "");
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++) {
        const outcome *result =
            run_request(formatted("read_file('a.bin') %s", endings[i]), (rg_scene_request){.bytes = 8 << 20});
        cr_assert_not(result->succeeded);
        cr_expect_str_eq(other_inputs(&result->scene), "topic/a.bin ", "%s", endings[i]);
    }
    cr_assert_str_eq(other_inputs(&run_request("x = = 1", (rg_scene_request){0})->scene), "");
}
