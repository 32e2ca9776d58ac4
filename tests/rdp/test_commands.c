/* Dumps as the commands meet them. */
#include "rdp/pictures.h"
#include "scene/scene.h"

#include <stdlib.h>

/* Ends the stream, and frees it. */
static void save(const char *name, rdp_stream stream)
{
    rdp_record(&stream, RG_RDP_RECORD_END_OF_FILE);
    scratch_write_bytes(name, stream.items, 4 * stream.count);
    free(stream.items);
}

static rdp_stream two_frames(uint32_t second_color)
{
    rdp_stream stream = begin_filling();
    fill(&stream, 0xf801, 0, WIDTH - 1);
    rdp_record(&stream, RG_RDP_RECORD_END_OF_FRAME);
    fill(&stream, second_color, 4, 7);
    rdp_record(&stream, RG_RDP_RECORD_END_OF_FRAME);
    return stream;
}

Test(commands, a_dump_is_a_case_for_each_frame_unless_a_scene_has_its_name)
{
    save("cases/Títle screen.RDP", two_frames(0x07c1));
    save("cases/own.rdp", two_frames(0x07c1));
    scratch_write("cases/own.lua",
                  "return { size = {8, 2}, draw = function() rdp.replay(read_file('own.rdp')) end,\n"
                  "  probes = { { area = {0, 0, 4, 2}, color = {255, 0, 0} },\n"
                  "             { area = {4, 0, 4, 2}, color = {0, 255, 0} } } }\n");
    cr_assert_str_eq(run_rastergate("list").out, "Títle screen@0\nTítle screen@1\nown\n");
    assert_status(run_rastergate("bless", "--pipeline", "scalar"), 0);
    assert_status(run_rastergate("check", "--pipeline", "scalar"), 0);

    assert_contains(run_rastergate("render", "cases/own.rdp", "--frame", "-1", "-o", "a.png").err,
                    "no frame -1:");

    save("cases/Títle screen.RDP", two_frames(0x003f));
    command_result changed = run_rastergate("check", "--pipeline", "scalar");
    assert_status(changed, 1);
    assert_contains(changed.out, "Títle screen@1");
    assert_contains(changed.out, "stream byte 140");
}

/* Among many frames, a late one starts from what others left. Alone, it draws them all. */
Test(commands, the_frames_of_a_dump_that_never_clears_keep_all_that_came_before)
{
    rdp_stream stream = begin_filling();
    for (uint32_t i = 0; i < WIDTH; i++) {
        fill(&stream, 0xf801, i, i);
        rdp_record(&stream, RG_RDP_RECORD_END_OF_FRAME);
    }
    save("cases/a.rdp", stream);
    scratch_write("cases/b.lua",
                  "local frames, probes = {}, {}\n"
                  "for i = 0, 38 do\n"
                  "  frames[i + 1] = i\n"
                  "  probes[2 * i + 1] = { frame = i, area = {0, 0, i + 1, 2}, color = {255, 0, 0} }\n"
                  "  probes[2 * i + 2] = { frame = i, area = {i + 1, 0, 1, 2}, color = {0, 0, 0} }\n"
                  "end\n"
                  "return { size = {40, 24}, frames = frames, probes = probes,\n"
                  "  draw = function(frame) rdp.replay(read_file('a.rdp'), frame) end }\n");
    assert_status(run_rastergate("bless", "--pipeline", "scalar"), 0);
    assert_status(run_rastergate("check", "a@30", "b@30", "--pipeline", "scalar"), 0);
    assert_status(run_rastergate("render", "cases/a.rdp", "--frames", "5-38", "-o", "a.png"), 0);
    assert_status(run_rastergate("render", "cases/b.lua", "--frames", "5-38", "-o", "b.png"), 0);
    assert_status(run_rastergate("diff", "a.png", "b.png"), 0);
}

Test(commands, the_listing_has_offsets_and_fields_up_to_a_fault)
{
    rdp_stream stream = two_frames(0x07c1);
    rdp_record(&stream, 77);
    save("a.rdp", stream);
    command_result result = run_rastergate("rdp", "a.rdp");
    assert_status(result, 2);
    assert_contains(result.out, "      16  Set Colour Image format=RGBA bits=16 width=40 address=0x010000\n");
    assert_contains(result.out, "     140  Fill Rectangle x0=4 y0=0 x1=7 y1=24\n     160  end of frame 1\n");
    assert_contains(result.err, "a.rdp: offset 164: there is no record of kind 77");
}

Test(commands, pixels_that_look_back_give_a_warning_with_their_command)
{
    const uint64_t two_cycles = ONE_CYCLE | 1ULL << 52;
    const struct {
        uint64_t modes, combiner;
        const char *warning;
    } quirks[] = {
        {ONE_CYCLE, 0, "the combiner reads COMBINED"},
        {two_cycles | 1 << 22 | 1 << 6, PRIM_ALONE, "the first of two blender cycles reads memory"},
        {ONE_CYCLE | 1 << 22 | 1 << 14, PRIM_ALONE, "the blender reads memory without image_read"},
    };
    for (size_t i = 0; i < sizeof quirks / sizeof *quirks; i++) {
        rdp_stream stream = begin_filling();
        rdp_command(&stream, RG_RDP_SET_OTHER_MODES, quirks[i].modes);
        rdp_command(&stream, RG_RDP_SET_COMBINE, quirks[i].combiner);
        fill(&stream, 0, 0, 8);
        save("a.rdp", stream);
        command_result result = run_rastergate("render", "a.rdp", "-o", formatted("%zu.png", i));
        assert_status(result, 0);
        assert_contains(result.err, formatted("offset 136: Fill Rectangle: %s", quirks[i].warning));
    }
}

Test(commands, explain_gives_each_stage_of_a_pixel)
{
    command_result result = run_rastergate("explain", repository_path("bench/rdp-world-3d.rdp"), "160,150");
    assert_status(result, 0);
    static const char *const parts[] = {"3d.rdp: stream byte 29620: triangle in two cycles, written",
                                        "depth image: 0x0000fffc before",
                                        "color image: 0x0003a5b7 before",
                                        "coverage (of 8) = 8",
                                        "stored depth = 262143",
                                        "passes the depth test = true",
                                        "corner texel = ",
                                        "color A: TEX0 = ",
                                        "color C: SHADE = ",
                                        "combined color = ",
                                        "first weight (of 32) = 3",
                                        "blended color = (82, 73, 184, "};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++)
        assert_contains(result.out, parts[i]);
    assert_lacks(result.out, "shaded, ");
}

Test(commands, explain_follows_the_picture_to_an_image_of_another_size)
{
    save("a.rdp", two_frames(0x07c1));
    scratch_write("a.lua", "return { size = {8, 2}, draw = function() rdp.replay(read_file('a.rdp')) end }");
    command_result result = run_rastergate("explain", "a.lua", "5,1");
    assert_contains(result.out, "that shows extra plane 0 of pixel 5,1 of target 1:");
    assert_contains(result.out, "a.lua:1: stream byte 140");
    assert_contains(result.out, "0x0003f801 before, 0x000307c1 after");
}

/* A player gets these frames as version 1 files, whose labels must spell their types. */
Test(commands, explain_says_the_same_from_a_frame_file)
{
    scratch_write("a.lua", "return { size = {8, 8}, draw = function()\n"
                           "  rdpq.mode_combiner({'PRIM', 'ENV', 'PRIM_ALPHA', 'ENV'}, {0, 0, 0, 'PRIM'})\n"
                           "  rdpq.set_prim_color({200, 100, 50, 128}) rdpq.mode_alphacompare(9)\n"
                           "  rdpq.mode_blender('MULTIPLY') rdpq.fill_rectangle(0, 0, 8, 8) end }");
    rg_scene scene;
    rg_error error;
    uint8_t *bytes;
    size_t size;
    cr_assert(rg_scene_run(&(rg_scene_request){.path = scratch_path("a.lua")}, &scene, &error) &&
              rg_frame_encode(scene.frame, &bytes, &size, &error));
    rg_frame *read = rg_frame_decode(bytes, size, &error);
    const rg_program_desc *program = scene.frame->programs;
    for (uint32_t i = 0; i < program->instruction_count; i++)
        cr_expect_eq(read->programs->instructions[i].type, program->instructions[i].type, "%s",
                     program->instructions[i].label);
    const char *text = run_rastergate("explain", "a.lua", "1,1").out;
    assert_contains(text, "color B: ENV = ");
    assert_contains(text, "color D: ENV = ");
    rg_frame_destroy(read);
    free(bytes);
    rg_scene_free(&scene);
}
