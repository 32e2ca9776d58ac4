/* Each installed function of the rasterizer fails as usual when it has nowhere to say why. */
#include "raster/fixture.h"
#include "raster/rastergate.h"

Test(null_error, in_the_error_functions)
{
    cr_expect_not(rg_fail(NULL, RG_ERROR_INPUT, "%d", 1));
    cr_expect_not(rg_fail_in(NULL, "%d", 1));
    cr_expect_not(rg_fail_with(NULL, &failure));
    cr_expect_not(rg_fail_memory(NULL));
    cr_expect_not(rg_within_limit(2, 1, "things", NULL));
}

Test(null_error, while_recording)
{
    const rg_target absent = {9};
    cr_expect_null(rg_frame_create(0, 0, NULL));
    begin_frame(2, 2);
    cr_expect_not(rg_frame_resize(frame, 0, 0, NULL));
    cr_expect_not(rg_frame_add_target(frame, 0, 0, NULL).id);
    cr_expect_not(rg_frame_add_texture(frame, &(rg_texture_desc){0}, NULL).id);
    cr_expect_not(rg_frame_add_buffer(frame, &(rg_buffer_desc){0}, NULL).id);
    cr_expect_not(rg_frame_add_mesh(frame, &(rg_mesh_desc){.vertex_count = 1}, NULL).id);
    cr_expect_not(rg_frame_add_program(frame, &(rg_program_desc){.instruction_count = 1}, NULL).id);
    cr_expect_not(rg_frame_add_to_counter(frame, formatted("%0*d", RG_NAME_SIZE, 0), 1, NULL));
    cr_expect_not(rg_frame_clear(frame, absent, NOWHERE, &(rg_clear_desc){0}, NULL));
    cr_expect_not(rg_frame_draw(frame, PICTURE, NOWHERE, &(rg_draw_desc){0}, NULL));
    cr_expect_not(rg_frame_snapshot(frame, absent, NOWHERE, NULL).id);
    for (int i = 0; i < RG_MAX_NAMES; i++)
        require(rg_frame_add_file(frame, formatted("%d", i), NULL).id, "file %d", i);
    cr_expect_not(rg_frame_add_file(frame, "one more", NULL).id);
    cr_expect_null(rg_frame_decode((const uint8_t *)"text", 4, NULL));
    cr_expect_null(rg_frame_decode((const uint8_t *)"RGFRAME\n\1\0\0", 12, NULL));
}

Test(null_error, while_building_a_program)
{
    rg_program_desc desc;
    cr_expect_not(rg_builder_finish(NULL, &desc, NULL));
    rg_builder *builder = rg_builder_create(RG_STAGE_FRAGMENT);
    rg_op1(builder, RG_OP_END, 0);
    cr_expect_not(rg_builder_finish(builder, &desc, NULL), "found by the check");
    rg_op1(builder, RG_OP_COUNT, 0);
    cr_expect_not(rg_builder_finish(builder, &desc, NULL), "remembered");
    rg_builder_destroy(builder);
}

Test(null_error, while_replaying)
{
    begin_frame(1, 1);
    rg_builder *builder = rg_builder_create(RG_STAGE_FRAGMENT);
    rg_op1(builder, RG_OP_LOOP, 0);
    rg_op1(builder, RG_OP_END, 0);
    rg_draw_desc endless = {.mesh = whole_picture(), .fragment_program = add_program(builder, 0)};
    rg_origin origin = {rg_frame_add_file(frame, "scene.lua", NULL), 7, 0};
    cr_assert(rg_frame_draw(frame, PICTURE, origin, &endless, NULL));

    uint8_t pixel[4];
    rg_trace trace;
    cr_expect_null(rg_renderer_create(frame, RG_PIPELINE_SCALAR, 0, NULL));
    rg_renderer *renderer = rg_renderer_create(frame, RG_PIPELINE_SCALAR, 1, NULL);
    cr_assert(renderer);
    cr_expect_not(rg_renderer_replay(renderer, pixel, NULL, NULL));
    rg_renderer_destroy(renderer);
    cr_expect_not(rg_render(frame, RG_PIPELINE_SCALAR, 1, pixel, NULL));
    cr_expect_not(rg_inspect_maps(frame, RG_PIPELINE_SCALAR, &(rg_pixel_maps){0}, NULL));
    cr_expect_not(rg_inspect_pixel(frame, RG_PIPELINE_SCALAR, PICTURE, 0, 0, &trace, NULL));
    cr_expect_not(rg_inspect_pixel(frame, RG_PIPELINE_SCALAR, PICTURE, 1, 0, &trace, NULL));
}
