/* A model as the scene, and the calls behind that. */
#include "image/image.h"
#include "model/loading.h"

#include <stdlib.h>

static const char *asset(const char *name)
{
    return repository_path(formatted("cases/model/_assets/%s", name));
}

static rg_image rendered(const char *model, const char *size, const char *time)
{
    assert_status(run_rastergate("render", model, "--size", size, "--time", time, "-o", "out.png"), 0);
    rg_image image;
    cr_assert(rg_png_load(scratch_path("out.png"), 0, &image, NULL));
    return image;
}

static const char *tetrahedron(double size, double offset)
{
    double far = offset + size;
    return scratch_write("a.obj",
                         formatted("v %.17g %.17g %.17g\nv %.17g %.17g %.17g\nv %.17g %.17g %.17g\nv %.17g "
                                   "%.17g %.17g\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n",
                                   offset, offset, offset, far, offset, offset, offset, far, offset, offset,
                                   offset, far));
}

Test(view, the_model_fills_nine_tenths_of_the_tighter_side_whatever_its_size_and_place)
{
    const double shapes[][2] = {{1, 0}, {1e-20, 0}, {1e25, 0}, {0.01, 5e6}};
    for (size_t i = 0; i < 2 * sizeof shapes / sizeof *shapes; i++) {
        bool tall = i % 2;
        rg_image image =
            rendered(tetrahedron(shapes[i / 2][0], shapes[i / 2][1]), tall ? "100x200" : "200x100", "0");
        int low = 100, high = 0;
        for (size_t pixel = 0; pixel < 20000; pixel++) {
            int at = (int)(tall ? pixel % 100 : pixel / 200);
            bool drawn = image.pixels[4 * pixel] > image.pixels[0];
            low = drawn && at < low ? at : low;
            high = drawn && at > high ? at : high;
        }
        cr_assert(abs(low - 6) <= 1 && abs(high - 93) <= 1, "shape %zu spans %d to %d", i, low, high);
        rg_image_free(&image);
    }
}

Test(view, time_and_frames_move_the_animation)
{
    rg_image start = rendered(asset("skin.glb"), "64x64", "0"),
             later = rendered(asset("skin.glb"), "64x64", "0.5");
    cr_assert_arr_neq(start.pixels, later.pixels, rg_image_bytes(&start));
    assert_status(
        run_rastergate("render", asset("skin.glb"), "--size", "64x64", "--frame", "30", "-o", "frame.png"),
        0);
    assert_status(run_rastergate("diff", "out.png", "frame.png"), 0);
    rg_image_free(&start);
    rg_image_free(&later);
}

Test(view, explain_names_the_part_and_errors_name_the_file_once)
{
    assert_contains(run_rastergate("explain", asset("cave.glb"), "400,250").out,
                    "of node 'Plane', mesh 'Plane', material 'ground'");
    scratch_write("a.obj", "o Sail\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    assert_contains(run_rastergate("explain", "a.obj", "360,260").out,
                    "of lines 5 to 5 of the model, object 'Sail'");
    scratch_write("a.obj", "v x\n");
    cr_assert_str_eq(run_rastergate("render", "a.obj", "-o", "a.png").err,
                     "rastergate: a.obj: line 1: 'x' is not a number\n");
}

static command_result run_lua(const char *code)
{
    size_t size;
    const char *bytes = scratch_read(asset("keys.glb"), &size);
    scratch_write_bytes("keys.glb", bytes, size);
    scratch_write(
        "a.lua",
        formatted("local m = gfx.model('keys.glb')\nreturn { size = {8, 8}, draw = function() %s end }",
                  code));
    return run_rastergate("record", "a.lua", "-o", "a.frame");
}

Test(view, animations_are_chosen_by_name_or_number)
{
    assert_status(run_lua("local list = m:animations()\n"
                          "assert(#list == 4 and list[2].duration == 1.5)\n"
                          "local function box(model) local low, high = model:bounds() return "
                          "table.concat(low, ' ') .. table.concat(high, ' ') end\n"
                          "assert(list[2].name == 'StepAction')\n"
                          "assert(box(m:pose { animation = 2, time = 9 }) == box(m:pose { animation = "
                          "'StepAction', time = 1.5 }))\n"
                          "assert(box(m:pose { animation = 2, time = 9 }) ~= box(m))"),
                  0);
    assert_contains(run_lua("m:pose { animation = 'StepActoin' }").err, "'StepAction'");
    assert_contains(run_lua("m:pose { animation = 5 }").err, "from 1 to 4");
    assert_contains(
        run_lua("gfx.draw_model { model = m, transform = m:fit(), lit = true, uniforms = {} }").err,
        "not both");
}

Test(view, recentering_moves_the_cameras_along)
{
    const char *scene = "return { size = {64, 64}, draw = function() gfx.draw_model { camera = 'Camera', "
                        "model = gfx.model('keys.glb', { recenter = %s }) } end }";
    run_lua("");
    assert_status(
        run_rastergate("render", scratch_write("a.lua", replaced(scene, "%s", "false")), "-o", "a.png"), 0);
    assert_status(
        run_rastergate("render", scratch_write("a.lua", replaced(scene, "%s", "true")), "-o", "b.png"), 0);
    assert_status(run_rastergate("diff", "a.png", "b.png"), 0);
}

Test(view, the_count_that_gsub_adds_to_a_path_is_no_option)
{
    assert_status(run_lua("assert(gfx.model(('keys.x'):gsub('x', 'glb')):bounds())"), 0);
}
