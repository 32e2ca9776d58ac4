#include "ps2/scenes.h"

#include "scene/scene.h"

static const char prelude[] =
    "local setup, free = gs.setup { size = {64, 48} }\n"
    "local function set(...) gs.send(gs.set(...)) end\n"
    "local function upload(dbp, dbw, dpsm, width, height, x, y)\n"
    "  set('BITBLTBUF', { dbp = dbp, dbw = dbw, dpsm = dpsm }, 'TRXPOS', { dsax = x, dsay = y },\n"
    "    'TRXREG', { rrw = width, rrh = height }, 'TRXDIR', 0)\n"
    "  local count = (width * height * (dpsm == 0 and 4 or 1) + 15) // 16\n"
    "  gs.send(gs.tag { flg = 'image', nloop = count } .. ('x'):rep(count * 16))\n"
    "end\n"
    "local function box(prim, u, v, u0)\n"
    "  prim.type, prim.fst = prim.type or 'sprite', prim.fst ~= false\n"
    "  set('PRIM', prim, 'UV', { u = u0 }, 'XYZ2', { x = 2048, y = 2048 },\n"
    "    'UV', { u = u or 8, v = v or 8 }, 'XYZ2', { x = 2064, y = 2064 })\n"
    "end\n";

static rg_scene scene;
static rg_error error;

static bool run_lines(const char *lines)
{
    const char *text =
        formatted("%sreturn { size = {64, 48}, draw = function()\n%s\nend }\n", prelude, lines);
    rg_scene_free(&scene);
    return rg_scene_run(&(rg_scene_request){.path = scratch_write("scene.lua", text)}, &scene, &error);
}

const rg_frame *record_lines(const char *lines)
{
    cr_assert(run_lines(lines), "%s\n%s", lines, error.message);
    return scene.frame;
}

const char *warnings_of_lines(const char *lines)
{
    record_lines(lines);
    const char *text = "";
    for (uint32_t i = 0; i < scene.warning_count; i++)
        text = formatted("%s%s\n", text, scene.warnings[i].text);
    return text;
}

const char *failure_of_lines(const char *lines)
{
    cr_assert_not(run_lines(lines), "this was accepted: %s", lines);
    return error.message;
}
