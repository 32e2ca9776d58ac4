/* Errors, warnings and what gets recorded, as a scene's author meets them. */
#include "raster/replay.h"
#include "scene/scene.h"
#include "support/support.h"

/* The body starts on line 11. */
static const char scene_format[] = "local ramp = rdpq.sprite_load('textures/ramp.png', 'RGBA16')\n"
                                   "local letter = rdpq.sprite_load('textures/letter.png', 'RGBA16')\n"
                                   "local deep = rdpq.sprite_load('textures/letter.png', 'RGBA32')\n"
                                   "local sheet = rdpq.sprite_load('textures/sheet.png', 'RGBA16')\n"
                                   "local big = rdpq.sprite_load('textures/big.png', 'RGBA16')\n"
                                   "local ci4 = rdpq.sprite_load('textures/letter16.png', 'CI4')\n"
                                   "local other = rdpq.sprite_load('textures/sheet16.png', 'CI4')\n"
                                   "local odd = rdpq.sprite_load('textures/odd16.png', 'CI4')\n"
                                   "return { size = {64, 64}, draw = function()\n"
                                   "rdpq.set_mode_standard()\n"
                                   "%s\n"
                                   "end }\n";

#define DRAW(tile) "rdpq.texture_rectangle(" #tile ", 0, 0, 16, 16, 0, 0)"

static void copy_textures(void)
{
    assert_status(run_program("cp", "-r", repository_path("cases/n64/textures"), "."), 0);
}

TestSuite(scenes, .init = copy_textures);

static bool run(const char *body, rg_scene *scene, rg_error *error)
{
    rg_scene_request request = {.path = scratch_write("a.lua", formatted(scene_format, body))};
    return rg_scene_run(&request, scene, error);
}

static rg_scene run_well(const char *body)
{
    rg_scene scene;
    rg_error error;
    cr_assert(run(body, &scene, &error), "%s: %s", body, error.message);
    return scene;
}

Test(scenes, refusals_name_the_line_and_the_numbers)
{
    static const char *const refusals[][2] = {
        {"rdpq.tex_upload(0, big)", "needs 15000 bytes, 4096 are left"},
        {"rdpq.mode_combiner({'TEX1', 0, 'PRIM', 0}, {0, 0, 0, 1})", "TEX1 needs a formula of two passes"},
        {"rdpq.mode_combiner({0, 0, 0, 'COMBINED'}, {0, 0, 0, 1})",
         "COMBINED is only there in a second pass"},
        {"rdpq.mode_combiner({0, 1, 0, 0}, {0, 0, 0, 1})", "1 cannot be B in the formula for the colour"},
        {"local z = {0, 0, 0, 0} rdpq.mode_combiner(z, z, z, {0, 0, 0, 'TEX0'})", "TEX0 is not there"},
        {"rdpq.mode_combiner({0, 0, 0, 'PRIN'}, {0, 0, 0, 1})", "PRIN"},
        {"local f = {'MEMORY_RGB', 0, 'FOG_RGB', 1} rdpq.mode_blender(f, f)", "cannot read memory"},
        {"local f = {'FOG_RGB', 0, 'FOG_RGB', 1} rdpq.mode_blender(f, f)", "B must be INV_MUX_ALPHA"},
        {"local f = {'FOG_RGB', 0, 'FOG_RGB', 'INV_MUX_ALPHA'} rdpq.mode_blender(f, f) "
         "rdpq.mode_fog(f) " DRAW(0),
         "fog needs a pass of the blender"},
        {"local z = {0, 0, 0, 0} rdpq.mode_combiner(z, z, z, z) rdpq.mode_mipmap('INTERPOLATE', 2) " DRAW(0),
         "mipmaps need a pass of the combiner"},
        {"for _ = 1, 4 do rdpq.mode_push() end", "3 modes are pushed already"},
        {"rdpq.mode_pop()", "no mode is pushed"},
        {"rdpq.mode_zoverride(true, 2)", "z must be from 0 to 1, not 2"},
        {"rdpq.surface_alloc('CI4', 8, 8)", "draws only on RGBA16, RGBA32 and I8"},
        {"rdpq.surface_alloc('I8', 1025, 8)", "from 1 to 1024, not 1025x8"},
        {"for _ = 1, 3 do rdpq.surface_alloc('RGBA32', 1024, 1024) end", "bytes in all surfaces"},
        {"rdpq.attach(ramp)", "only what surface_alloc gave"},
        {"rdpq.attach(rdpq.surface_alloc('I8', 8, 8), rdpq.surface_alloc('RGBA16', 8, 9))", "of 8x8"},
        {"for _ = 1, 4 do rdpq.attach(rdpq.surface_alloc('I8', 8, 8)) end",
         "3 surfaces are attached already"},
        {"rdpq.attach(rdpq.surface_alloc('I8', 8, 8)) rdpq.clear_z()", "without a depth buffer"},
        {"rdpq.detach_show()", "no surface is attached"},
        {"rdpq.sprite_upload(0, big)", "needs 15000 bytes, 4096 are left"},
        {"rdpq.tex_upload_sub(0, ramp, nil, 8, 0, 4, 16)", "from (8, 0) to (4, 16) is reversed"},
        {"rdpq.tex_upload_sub(0, ramp, nil, 0, 0, 17, 16)", "edge of the 16x16 picture"},
        {"rdpq.tex_upload_sub(0, ramp, nil, 0, 0, 16, 17)", "edge of the 16x16 picture"},
        {"rdpq.tex_upload_sub(0, ramp, nil, -1, 0, 16, 16)", "edge of the 16x16 picture"},
        {"rdpq.tex_upload_sub(0, odd, nil, 0, 0, 14, 9)", "edge of the 13x9 picture"},
        {"rdpq.tex_blit(ramp, 0, 0, {s0 = 1})", "edge of the 16x16 picture"},
        {"rdpq.tex_blit(ramp, 0, 0, {width = -1})", "reversed"},
        {"rdpq.tex_upload_sub(0, ramp, {}, 4, 0, 4, 16)", "empty (0x16)"},
        {"rdpq.tex_multi_begin() rdpq.tex_upload(0, sheet) rdpq.tex_upload(1, sheet)",
         "needs 6144 bytes, 4096 are left"},
        {"rdpq.tex_multi_begin() rdpq.tex_upload(0, sheet) rdpq.tex_upload(1, ci4)",
         "needs 3200 bytes, 2048 are left"},
        {"rdpq.tex_multi_begin() rdpq.tex_upload(0, deep) rdpq.tex_upload(1, sheet)",
         "needs 3584 bytes, 2048 are left"},
        {"rdpq.sprite_upload(0, ramp, {tmem_addr = 8})", "tmem_addr is 8"},
        {"rdpq.tex_multi_end()", "no multi upload is open"},
        {"rdpq.tex_upload(0, ramp, {tmem_addr = 12})", "multiple of 8, not 12"},
        {"rdpq.tex_upload(0, ci4, {palette = 16})", "from 0 to 15, not 16"},
        {"rdpq.tex_upload(0, ramp, {s = {scale_log = -6}})", "s.scale_log must be from -5 to 10, not -6"},
        {"rdpq.tex_upload(0, ramp, {t = {scale_log = 11}})", "t.scale_log must be from -5 to 10, not 11"},
        {"rdpq.tex_upload(0, ramp, {t = {repeats = -1}})", "t.repeats must not be negative"},
        {"rdpq.tex_upload_sub(0, ci4, {s = {repeats = 2}}, 1, 0, 9, 16)", "power of two, not 10"},
        {"rdpq.tex_upload(0, ramp, {s = {translate = -1, repeats = math.huge}})", "start at s = -1"},
        {"rdpq.tex_upload(0, ramp, {s = {translate = 1008.25}})", "end at s = 1024.25"},
        {"rdpq.tex_upload_sub(0, ramp, {t = {repeats = math.huge}}, 0, 0, 16, 4)", "end at t = 8192"},
        {"rdpq.tex_upload(0, ramp, {t = {repeats = 3e38}})", "end at t = inf"},
        {"rdpq.tex_upload_tlut(ramp, 0, 16)", "RGBA16, so it has no palette"},
        {"rdpq.tex_upload_tlut(ci4, 256, 1)", "from 0 to 255, not 256"},
        {"rdpq.tex_upload_tlut(ci4, 0, 0)", "from 1 to 256, not 0"},
        {"rdpq.set_scissor(10, 0, 9, 5)", "is reversed"},
        {"rdpq.set_scissor(0, -1, 9, 5)", "starts below 0"},
        {"rdpq.fill_rectangle(0, 0, 1e9, 5)", "x1 is 1e+09"},
        {"rdpq.triangle('FILL', {0, 0}, {4096, 0}, {0, 9})", "(4096, 0)"},
        {"rdpq.triangle('TEX', {0, 0, 0, 0, 0}, {9, 0, 0, 0, 0}, {0, 9, 0, 0, 0})", "inv_w is 0"},
        {"rdpq.triangle('TEX', {0, 0}, {9, 0}, {0, 9})", "v1"},
        {"rdpq.set_mode_copy(false) rdpq.triangle('FILL', {0, 0}, {9, 0}, {0, 9})", "copy mode"},
        {"rdpq.tex_upload(8, ramp)", "tile"},
        {"rdpq.tex_upload(0, ramp, {s = {repeat_ = 2}})", "repeats"},
        {"rdpq.set_prim_color({0, 0, 256, 0})", "256"},
    };
    for (size_t i = 0; i < sizeof refusals / sizeof *refusals; i++) {
        rg_scene scene;
        rg_error error;
        cr_assert_not(run(refusals[i][0], &scene, &error), "%s was accepted", refusals[i][0]);
        assert_contains(error.message, "a.lua:11:");
        assert_contains(error.message, refusals[i][1]);
        rg_scene_free(&scene);
    }
}

Test(scenes, what_lies_just_inside_the_rules_is_accepted)
{
    rg_scene scene = run_well("assert(rdpq.tex_upload_sub(0, ramp, nil, 4, 0, 4, 16) == 0)\n"
                              "assert(rdpq.tex_upload_sub(0, ci4, {}, 3, 0, 3, 16) == 128)\n"
                              "rdpq.tex_upload_sub(0, ci4, {s = {repeats = 2}}, 1, 0, 7, 16)\n"
                              "rdpq.tex_upload(0, ramp, {s = {translate = 1008, scale_log = -5}})\n"
                              "rdpq.tex_upload(0, ramp, {tmem_addr = 4088, t = {scale_log = 10}})\n"
                              "rdpq.tex_upload_tlut(ci4, 255, 1)\n"
                              "rdpq.set_scissor(5, 5, 5, 5)\n"
                              "assert(not pcall(rdpq.sprite_upload, 0, big))\n"
                              "rdpq.tex_upload(0, ramp, {tmem_addr = 8})\n"
                              "assert(sheet.width == 32 and sheet.height == 48)");
    rg_scene_free(&scene);
}

Test(scenes, a_stale_tile_is_reported_with_its_lines)
{
    static const char *const warnings[][3] = {
        {"\n\n" DRAW(3), "tile 3 was never loaded", ""},
        {"rdpq.tex_upload(0, ramp)\nrdpq.tex_upload(2, letter)\n" DRAW(0), "a.lua:11, but its bytes",
         "a.lua:12"},
        {"rdpq.tex_upload(4, ramp)\nrdpq.tex_blit(big, 0, 0)\n" DRAW(4), "overwritten by the blit",
         "a.lua:12"},
        {"rdpq.tex_upload(0, ramp)\nrdpq.tex_blit(big, 0, 0)\n" DRAW(0), "its descriptor", "a.lua:12"},
        {"rdpq.tex_upload(1, ramp, {tmem_addr = 512})\nrdpq.tex_upload(0, ramp)\n" DRAW(1), "borrowed",
         "a.lua:12"},
        {"rdpq.tex_upload(7, ramp)\nrdpq.tex_upload_tlut(ci4, 0, 16)\n" DRAW(7), "borrowed", "a.lua:12"},
        {"rdpq.tex_upload(0, deep)\nrdpq.tex_upload_tlut(ci4, 0, 16)\n" DRAW(0), "by the palette upload",
         "a.lua:12"},
        {"rdpq.tex_upload(0, ci4)\nrdpq.mode_tlut('RGBA16')\n" DRAW(0), "palette entry", "never loaded"},
        {"rdpq.mode_tlut('RGBA16')\n\nrdpq.tex_blit(ci4, 0, 0)", "palette entry", "never loaded"},
        {"rdpq.sprite_upload(0, ci4)\nrdpq.tex_upload(2, ramp, {tmem_addr = 2048})\n" DRAW(0),
         "palette entry", "a.lua:12"},
        {"rdpq.sprite_upload(0, ci4)\nrdpq.tex_upload_tlut(other, 0, 16)\n" DRAW(0), "palette entry",
         "a.lua:12"},
        {"rdpq.tex_multi_begin() rdpq.sprite_upload(0, ci4)\nrdpq.sprite_upload(2, other)\n" DRAW(0),
         "palette entry", "a.lua:12"},
        {"rdpq.tex_upload(0, ci4, {tmem_addr = 3072})\nrdpq.mode_tlut('RGBA16')\n" DRAW(0), "past byte 2048",
         ""},
        {"rdpq.allow_stale(true) " DRAW(0) "\nrdpq.allow_stale(false)\nfor _ = 1, 9 do " DRAW(0) " end",
         "never loaded", ""},
        {"\n\nrdpq.triangle('TEX', {0, 0, 0, 0, 1}, {9, 0, 0, 0, 1}, {0, 9, 0, 0, 1})", "tile 0",
         "never loaded"},
    };
    for (size_t i = 0; i < sizeof warnings / sizeof *warnings; i++) {
        rg_scene scene = run_well(warnings[i][0]);
        cr_assert_eq(scene.warning_count, 1, "%s: %u warnings", warnings[i][0], scene.warning_count);
        cr_assert_eq(scene.warnings[0].line, 13, "%s", warnings[i][0]);
        assert_contains(scene.warnings[0].text, warnings[i][1]);
        assert_contains(scene.warnings[0].text, warnings[i][2]);
        rg_scene_free(&scene);
    }
}

Test(scenes, sound_use_of_tmem_is_not_reported)
{
    static const char *const bodies[] = {
        "rdpq.tex_upload(0, ramp) rdpq.tex_upload(2, letter, {tmem_addr = 512}) " DRAW(0) DRAW(2),
        "rdpq.tex_upload(0, ramp) rdpq.tex_upload(2, ramp, {s = {repeats = 2}}) " DRAW(0) DRAW(2),
        "rdpq.tex_upload(0, ramp, {tmem_addr = 3840}) " DRAW(0),
        "rdpq.sprite_blit(other, 0, 0) rdpq.tex_upload(0, ci4) rdpq.tex_upload_tlut(ci4, 0, 16) " DRAW(0),
        "rdpq.sprite_blit(odd, 0, 0) rdpq.tex_upload(0, ci4) rdpq.tex_upload_tlut(other, 0, 16) " DRAW(0),
        "rdpq.tex_multi_begin() rdpq.sprite_upload(0, ci4) rdpq.sprite_upload(1, other, {palette = 1}) " DRAW(
            0) DRAW(1),
        "rdpq.tex_blit(big, 0, 0) rdpq.sprite_blit(ci4, 0, 0)",
        "rdpq.mode_combiner('FLAT') " DRAW(5),
    };
    for (size_t i = 0; i < sizeof bodies / sizeof *bodies; i++) {
        rg_scene scene = run_well(bodies[i]);
        cr_assert_eq(scene.warning_count, 0, "%s: %s", bodies[i], scene.warnings ? scene.warnings->text : "");
        rg_scene_free(&scene);
    }
}

static uint64_t counter(const rg_frame *frame, const char *name)
{
    for (uint32_t i = 0; i < frame->counter_count; i++)
        if (strcmp(frame->counters[i].name.text, name) == 0)
            return frame->counters[i].value;
    return 0;
}

Test(scenes, uploads_and_their_bytes_are_counted)
{
    /* 75 rows of 200 bytes go in strips of 20; a palette entry takes 8 bytes. */
    rg_scene scene = run_well("rdpq.tex_blit(big, 0, 0) rdpq.sprite_upload(0, ci4) rdpq.tex_upload(0, deep)");
    cr_assert_eq(counter(scene.frame, "texture uploads"), 4 + 1 + 1);
    cr_assert_eq(counter(scene.frame, "texture bytes"), 15000 + 128 + 1024);
    cr_assert_eq(counter(scene.frame, "palette uploads"), 1);
    cr_assert_eq(counter(scene.frame, "palette bytes"), 128);
    rg_scene_free(&scene);
}

Test(scenes, uploads_between_rectangles_do_not_split_the_draw_or_repeat_texels)
{
    rg_scene scene = run_well(
        "for _ = 1, 50 do rdpq.tex_upload(0, ramp) " DRAW(0) "\n"
                                                             "rdpq.tex_upload(0, letter) " DRAW(0) " end");
    const rg_frame *frame = scene.frame;
    cr_assert_eq(frame->command_count, 1);
    cr_assert_eq(frame->buffer_count, 1);
    cr_assert_eq(frame->buffers[0].word_count, 2 * 16 * 16);
    cr_assert_eq(rg_frame_origin(frame, 0, 98).line, 11);
    cr_assert_eq(rg_frame_origin(frame, 0, 99).line, 12);
    rg_scene_free(&scene);
}

Test(scenes, a_threshold_of_noise_keeps_a_share_of_pixels_that_follows_alpha)
{
    static uint32_t pixels[64 * 64];
    rg_scene scene = run_well("rdpq.mode_combiner('FLAT') rdpq.set_prim_color({255, 0, 0, 64})\n"
                              "rdpq.mode_alphacompare(-1) rdpq.fill_rectangle(0, 0, 64, 64)");
    cr_assert(rg_render(scene.frame, rg_pipeline_widest(), 1, (uint8_t *)pixels, NULL));
    uint32_t kept = 0;
    for (size_t i = 0; i < 64 * 64; i++)
        kept += pixels[i] & 1;
    cr_assert(kept > 64 * 14 && kept < 64 * 18, "%u", kept);
    rg_scene_free(&scene);
}
