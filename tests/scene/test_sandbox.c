#include "scenes.h"

#include <fenv.h>

TestSuite(sandbox, .timeout = 60);

Test(sandbox, withholds_what_reaches_outside)
{
    assert_refusals(drawing,
                    (const refusal[]){{"os.exit(0)", "'os' is not available in scenes"},
                                      {"io.open('x')", "'io' is not available"},
                                      {"debug.sethook()", "'debug' is not available"},
                                      {"dofile('x')", "'dofile' is not available"},
                                      {"package.loadlib('x', 'y')", "'package' is not available"},
                                      {"string.dump(print)", "field 'dump'"},
                                      {"assert(load('\\27Lua', 'x', 'b'))", "binary chunk"},
                                      {"setmetatable({}, {__gc = print})", "__gc is not available"},
                                      {"setmetatable({}, {__mode = 'k'})", "__mode is not available"},
                                      {"collectgarbage('count')", "only 'collect'"},
                                      {"setmetatable(gfx, {})", "protected metatable"},
                                      {NULL}});
    record("assert(load('return 1 + 2')() == 3) assert(load('return x', 'c', 't', {x = 5})() == 5) "
           "collectgarbage()");
}

static void assert_limit(const char *body, rg_scene_request request, const char *message)
{
    const outcome *result = run_request(drawing(body), request);
    cr_assert_not(result->succeeded, "%s", body);
    cr_expect(result->error.code == RG_ERROR_LIMIT && strstr(result->error.message, message) &&
                  strstr(result->error.message, "cases/topic/scene.lua:1: ") && result->scene.described,
              "%s\ngave: %s", body, result->error.message);
}

Test(sandbox, nothing_swallows_the_time_limit)
{
    static const char *const bodies[] = {
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "xpcall(error, function() while true do end end)",
        "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
        "coroutine.wrap(function() while true do gfx.size() end end)()",
        "local x <close> = setmetatable({}, {__close = function() while true do end end}) error('x')",
        "string.find(('a'):rep(100), ('a*'):rep(30) .. 'b')",
        "pcall(mat.scale) for _ in ('a'):rep(100):gmatch(('a*'):rep(30) .. 'b') do end",
        "string.rep('', math.maxinteger)",
        "table.move({}, 1, 1 << 60, 1)",
        "gfx.texture { size = {1, 1}, pixels = function() return string.rep('', 1 << 62) end }",
        "table.sort({1, 2}, function() while true do end end)",
    };
    for (size_t i = 0; i < sizeof bodies / sizeof *bodies; i++)
        assert_limit(bodies[i], (rg_scene_request){.seconds = 0.2}, "time limit of 0.2 s");
    record("gfx.draw { mesh = quad }");
}

Test(sandbox, nothing_swallows_the_memory_limit)
{
    static const char *const bodies[] = {
        "local t = {} while true do t[#t + 1] = {} end",
        "local s = 'x' while true do s = s .. s end",
        "pcall(string.rep, 'x', 1 << 30)",
        "xpcall(string.rep, print, 'x', 1 << 30)",
        "coroutine.resume(coroutine.create(function() local t = {} for i = 1, 1e9 do t[i] = i end end))",
        "while true do gfx.draw { mesh = quad } end",
        "local t = { size = {256, 256}, pixels = ('x'):rep(1 << 18) } ::a:: pcall(gfx.texture, t) goto a",
        "gfx.target { size = {16384, 16384} }",
    };
    for (size_t i = 0; i < sizeof bodies / sizeof *bodies; i++)
        assert_limit(bodies[i], (rg_scene_request){.bytes = 8 << 20}, "memory limit of 8 MiB");
}

Test(sandbox, garbage_does_not_count_against_the_limit)
{
    const char *body =
        "local kept = {} for i = 1, 5 do kept[i] = ('k'):rep(1 << 19) .. ('x'):rep(1 << 19) end "
        "for i = 1, 200 do local junk = kept[1] .. i end for i = 1, 300000 do local junk = {i} end";
    const outcome *result = run_request(drawing(body), (rg_scene_request){.bytes = 8 << 20});
    cr_assert(result->succeeded, "%s", result->error.message);
}

Test(sandbox, runaway_recursion_is_an_error)
{
    assert_refusals(
        drawing, (const refusal[]){
                     {"local function f() return 1 + f() end f()", "stack overflow"},
                     {"local t = gfx.target { size = {1, 1} } local function f() gfx.draw_to(t, f) end f()",
                      "stack overflow"},
                     {NULL}});
}

Test(sandbox, keys_come_in_order)
{
    record("local first, co, second, f = {}, coroutine.create(print), mat.identity(), function() end\n"
           "local order = {-math.huge, math.mininteger, -1, 0.5, 1, 2, 10, math.maxinteger - 1, "
           "math.maxinteger,\n"
           "  2^63, '', 'B', 'a', 'a\\0b', 'ab', '\\xff', false, true, math.abs, math.sin, first, co, "
           "second, f}\n"
           "local t = {} for i = #order, 1, -1 do t[order[i]] = i end\n"
           "local n = 0 for _, i in pairs(t) do n = n + 1 assert(i == n, i) end assert(n == #order)\n"
           "n = 0 for k, i in next, t do n = n + 1 assert(i == n, i) t[k] = nil assert(next(t) == order[n + "
           "1]) end\n"
           "assert(n == #order and next(t) == nil)");
}

Test(sandbox, traversals_see_changes)
{
    record(
        "local t, seen = {a = 1, b = 2, c = 3}, ''\n"
        "for k, v in pairs(t) do seen = seen .. k .. v t.b = nil t.c = 9 end\n"
        "for k in next, t do seen = seen .. k end t.b = 1\n"
        "for k in next, t do seen = seen .. k end assert(seen == 'a1c9acabc', seen)\n"
        "for _, v in pairs(setmetatable({}, {__pairs = function() return ipairs {7} end})) do seen = v end\n"
        "assert(seen == 7)");
}

Test(sandbox, sort_is_stable)
{
    record("for _, n in ipairs {0, 1, 2, 3, 7, 1000} do\n"
           "  local t = {} for i = 1, n do t[i] = {key = math.random(5), was = i} end\n"
           "  table.sort(t, function(a, b) return a.key < b.key end) assert(#t == n)\n"
           "  for i = 2, n do local a, b = t[i - 1], t[i]\n"
           "    assert(a.key < b.key or a.key == b.key and a.was < b.was) end\n"
           "end\n"
           "local words = {'b', 'a', 'C'} table.sort(words) assert(table.concat(words) == 'Cab')");
}

Test(sandbox, random_numbers_are_pinned)
{
    for (int run = 0; run < 2; run++)
        record("local first = math.random(1 << 30) assert(first == 934556610, first)\n"
               "math.randomseed() assert(math.random(1 << 30) == first)\n"
               "math.randomseed(7) assert(math.random(1 << 30) ~= first)");
}

Test(sandbox, addresses_and_nan_signs_do_not_show)
{
    record("local a, b = {}, print\n"
           "local text = tostring(a) .. (' %s %p'):format(b, a) assert(text == 'table: 0x1 function: 0x2 "
           "0x1', text)\n"
           "for _, nan in ipairs {0 / 0, -(0 / 0)} do\n"
           "  assert(nan .. ('|%5.1f|%a'):format(nan, nan) == 'nan|  nan|nan')\n"
           "  assert(string.pack('>f', nan) == '\\x7f\\xc0\\0\\0')\n"
           "end\n"
           "assert(('%d %5s %.2f %x'):format(-3, 'ab', -1.5, 255) == '-3    ab -1.50 ff')");
}

/* At these arguments glibc 2.36 gives another last bit, so the library, the interpreter and the compiler's
   constant folding are each seen to reach our functions. */
Test(sandbox, maths_is_ours)
{
    record("assert(math.sin(0.073486328125) == 0x1.2cbaaa4cebb51p-4)\n"
           "assert(math.cos(0.701171875) == 0x1.87365fe0aa023p-1)\n"
           "assert(math.tan(0.068115234375) == 0x1.176eaac158855p-4)\n"
           "assert(math.asin(0.0063190460205078125) == 0x1.9e20b49f442f8p-8)\n"
           "assert(math.acos(0.017059326171875) == 0x1.8dc1a761fc3e2p+0)\n"
           "assert(math.atan(0.093505859375) == 0x1.7de3bbe274146p-4)\n"
           "assert(math.exp(0.0396728515625) == 0x1.0a5c4378f20bp+0)\n"
           "assert(math.log(0.6383056640625) == -0x1.cbb66810a188p-2)\n"
           "local x = 0.0205078125 assert(x ^ 0.75 == 0x1.bbf1fe2792414p-5)\n"
           "assert(0.0205078125 ^ 0.75 == 0x1.bbf1fe2792414p-5)\n");
}

Test(sandbox, the_callers_rounding_mode_does_not_show)
{
    fesetround(FE_UPWARD);
    record("local one = 1.0 assert(one + 1e-30 == one)");
    cr_assert_eq(fegetround(), FE_UPWARD);
}

Test(sandbox, print_goes_to_standard_error)
{
    const char *scene = scratch_write("a.lua", drawing("print('seen', 1, nil)"));
    command_result result = run_rastergate("record", scene, "-o", "a.frame");
    assert_status(result, 0);
    assert_contains(result.err, "seen\t1\tnil\n");
    assert_lacks(result.out, "seen");
}

Test(sandbox, warnings_are_kept_once_and_bounded)
{
    const rg_scene *scene =
        run_scene(drawing("\nfor _ = 1, 3 do warn('a', 1) end for i = 1, 500 do warn(i) end"));
    cr_assert_eq(scene->warning_count, RG_SCENE_WARNINGS + 1);
    cr_assert(scene->warnings[0].line == 2 && !strcmp(scene->warnings[0].text, "a1"));
    cr_assert_str_eq(scene->warnings[1].text, "1");
    assert_contains(scene->warnings[RG_SCENE_WARNINGS].text, "too many warnings");
}
