/* Explanations of stencil tests, float values and several colours. */
#include "support/support.h"

static const char *explained(const char *draws, const char *target)
{
    scratch_write(
        "cases/a.lua",
        formatted("return { size = {8, 8}, draw = function()\nlocal quad = gfx.quad(0, 0, 8, 8)\n%s\nend }\n",
                  draws));
    command_result result = target ? run_rastergate("explain", "cases/a.lua", "6,5", "--target", target)
                                   : run_rastergate("explain", "cases/a.lua", "6,5");
    assert_status(result, 0);
    return result.out;
}

Test(planes, a_stencil_test_shows_its_outcome_and_its_action)
{
    const char *text = explained(
        "gfx.clear { stencil = 6 }\n"
        "gfx.draw { mesh = quad, stencil = { compare = 'equal', reference = 1, fail = 'increment' } }\n"
        "gfx.draw { mesh = quad, depth = 'never', stencil = { depth_fail = 'zero', write_mask = 3, back = {} "
        "} }\n"
        "gfx.draw { mesh = quad, alpha_test = {}, stencil = { compare = 'less', read_mask = 3, fail = "
        "'invert' } }",
        NULL);
    assert_contains(text, "a.lua:3: clear\n    stencil: set to 6\n");
    assert_contains(text,
                    "a.lua:4: triangle 1, rejected by the stencil test\n    stencil: the reference 1 against "
                    "the stored 6 fails \"equal\"; \"increment\" leaves 7\n");
    assert_contains(
        text, "a.lua:5: triangle 1, rejected by the depth test\n    stencil of a front face: the reference 0 "
              "against the stored 7 passes \"always\"; \"zero\" on the bits 0x03 leaves 4\n");
    assert_contains(text,
                    "a.lua:6: triangle 1, rejected by the stencil test\n    stencil: the reference 0 against "
                    "the stored 4, in the bits 0x03, fails \"less\"; \"invert\" leaves 251\n");
}

Test(planes, floats_are_shown_for_each_colour)
{
    const char *draws =
        "local target = gfx.target { size = {8, 8}, format = 'rgba16f', colors = 2 }\n"
        "gfx.draw_to(target, gfx.clear, { color = {-2, 2048, 0.5} })\n"
        "gfx.draw_to(target, gfx.draw, { mesh = quad, color = {5, 1, 0.25}, blend = 'add' })\n"
        "gfx.draw { mesh = quad, texture = gfx.snapshot(target, 1) }\n"
        "gfx.draw { mesh = quad, texture = gfx.snapshot(target, 'depth') }";
    const char *text = explained(draws, "1");
    assert_contains(text, "pixel 6,5 of target 1 is (3, 2048, 0.75, 1) in color 0:\n");
    assert_contains(text,
                    "color 0: (-2, 2048, 0.5, 1) before, (5, 1, 0.25, 1) shaded, (3, 2048, 0.75, 1) after\n"
                    "    color 1: stays (-2, 2048, 0.5, 1)\n");
    text = explained(draws, NULL);
    assert_contains(text, "the texture is a snapshot of color 1 of target 1\n");
    assert_contains(text, "the texture is a snapshot of the depth of target 1\n");
}
