/* What check blames when a pass has drawn over the pixels that differ. */
#include "gate/fixture.h"

/* Lines 3 to 5 draw a backdrop and two squares, and the passes start on line 7. Each `change(a, b)` gives `a`
   for the golden and `b` afterwards. */
static void write_version(int version, const char *drawing, const char *passes)
{
    scratch_write(
        "cases/a.lua",
        formatted("local function change(a, b) return %s end\n"
                  "return { size = {32, 32}, draw = function()\n%s\n"
                  "local function pass(code, from) return { mesh = gfx.quad(0, 0, 32, 32), "
                  "uniforms = { from = from }, shader = gfx.shader { fragment_code = "
                  "'#version 450\\nuniform sampler2D from; out vec4 c; void main() { "
                  "ivec2 p = ivec2(gl_FragCoord.xy); c = vec4((' .. code .. ').rgb, 1); }' } } end\n"
                  "%s\nend }\n",
                  version ? "b" : "a", drawing, passes));
}

static const char *blame(const char *drawing, const char *passes, long long line)
{
    write_version(0, drawing, passes);
    assert_status(bless(EVERYTHING), 0);
    write_version(1, drawing, passes);
    command_result result = check(EVERYTHING);
    assert_status(result, 1);
    cr_assert_eq(rg_integer_field(result_of("a"), "line"), line, "%s", result.out);
    return result.out;
}

static const char *squares(const char *backdrop, const char *left, const char *red)
{
    return formatted("gfx.clear { color = %s }\n"
                     "gfx.draw { mesh = gfx.quad(%s, 2, 8, 8), color = {%s, 0.3, 0.1} }\n"
                     "gfx.draw { mesh = gfx.quad(16, 18, 10, 10), color = {0.2, 0.7, 0.4} }",
                     backdrop, left, red);
}

#define BLUE "{0.1, 0.2, 0.6}"
#define DITHER "gfx.dither { palette = 'rgb565' }"
#define MIRROR "gfx.draw(pass('texelFetch(from, 31 - p, 0)', gfx.snapshot()))"
#define RECOLORED squares(BLUE, "2", "change(0.9, 0.8)")

Test(blame, a_draw_is_blamed_through_dithering_and_the_pass_is_still_named)
{
    const char *text = blame(RECOLORED, DITHER, 4);
    assert_contains(text, "a.lua:4: this draw shows in 64 of the differing pixels, the first at 2,2; in 64 ");
    assert_contains(text, "may also be one of these:\n    cases/a.lua:7: this draw owns 64");
    assert_lacks(text, "a.lua:5");
}

Test(blame, a_draw_is_blamed_through_a_chain_that_moves_and_mixes_its_pixels)
{
    blame(RECOLORED,
          MIRROR "\ngfx.draw(pass('(texelFetch(from, p, 0) + texelFetch(from, p ^ 3, 0)) / 2', "
                 "gfx.snapshot()))\n" DITHER,
          4);
}

Test(blame, a_draw_into_a_target_is_blamed)
{
    blame("local target = gfx.target { size = {32, 32} } gfx.draw_to(target, function() gfx.clear { color "
          "= " BLUE " }\n"
          "gfx.draw { mesh = gfx.quad(2, 2, 8, 8), color = {change(0.9, 0.8), 0, 0} }\n"
          "end)",
          "gfx.draw(pass('texelFetch(from, p.yx, 0)', target))", 4);
}

Test(blame, a_draw_is_blamed_through_a_blended_veil)
{
    blame(RECOLORED, "gfx.draw { mesh = gfx.quad(0, 0, 32, 32), color = {0, 0, 0, 0.3}, blend = 'alpha' }",
          4);
}

Test(blame, a_draw_that_moved_is_blamed)
{
    blame(squares(BLUE, "change(2, 4)", "0.9"), MIRROR, 4);
}

Test(blame, one_call_of_a_console_is_blamed_among_those_that_a_draw_gathered)
{
    blame("rdpq.set_mode_fill({200, 90, 40, 255}) rdpq.fill_rectangle(20, 0, 30, 10)\n"
          "rdpq.fill_rectangle(2, 2, change(4, 10), 10)\n"
          "rdpq.fill_rectangle(0, 20, 30, 30)",
          MIRROR, 4);
}

Test(blame, a_draw_is_found_among_hundreds_of_lines)
{
    const char *drawing = "";
    for (int i = 0; i < 256; i++)
        drawing = formatted("%sgfx.draw { mesh = gfx.quad(%d, %d, 2, 2), color = {%s, 0.5, 0} }\n", drawing,
                            2 * (i % 16), 2 * (i / 16), i == 200 ? "change(0.2, 0.9)" : "0.2");
    blame(drawing, DITHER, 203);
}

Test(blame, a_pass_that_changed_keeps_the_blame)
{
    const char *const backdrops[] = {BLUE, "{0, 0, 0}"};
    for (size_t i = 0; i < 2; i++) {
        const char *text =
            blame(squares(backdrops[i], "2", "0.9"),
                  "gfx.draw(pass(change(0.9, 0.8) .. ' * texelFetch(from, p, 0)', gfx.snapshot()))", 7);
        assert_lacks(text, "fits the difference best");
    }
}

Test(blame, a_draw_as_large_as_the_pass_is_named_after_it)
{
    const char *text =
        blame("gfx.draw { mesh = gfx.quad(0, 0, 32, 32), color = {change(0.9, 0.5), 0, 0} }\n\n", DITHER, 7);
    assert_contains(text, "may also be one of these:\n    cases/a.lua:3: this draw shows in 1024 of");
}

static void write_with_height(int height)
{
    scratch_write("cases/a.lua", formatted("local texture = { size = {1, 1} }\n"
                                           "return {\n  draw = function() end,\n  size = {8, %d},\n}\n",
                                           height));
}

Test(blame, a_new_size_is_blamed_on_its_line)
{
    write_with_height(8);
    assert_status(bless(EVERYTHING), 0);
    write_with_height(9);
    assert_contains(check(EVERYTHING).out, "cases/a.lua:4: this line sets the size to 8x9");
    assert_cause("a", "size_differs");
    cr_assert_eq(rg_integer_field(result_of("a"), "line"), 4);
}
