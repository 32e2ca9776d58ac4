#include "n64/rdpq.h"
#include "raster/replay.h"
#include "support/support.h"

#include <math.h>

static rg_error error;

Test(api, a_palette_too_large_for_ci4_is_renumbered_if_its_colours_fit)
{
    uint8_t pixels[] = {255, 0, 0, 255, 0, 0, 255, 0, 255, 0, 0, 255}, indices[] = {200, 3, 200};
    rg_image image = {.width = 3, .height = 1, .pixels = pixels, .indices = indices, .palette_size = 201};
    rg_n64_sprite *sprite = rg_n64_sprite_create(&image, RG_N64_CI4, &error);
    cr_assert(sprite, "%s", error.message);
    cr_assert_arr_eq(sprite->bytes, ((uint8_t[]){0x01, 0x00}), 2);
    cr_assert_arr_eq(sprite->palette, ((uint16_t[]){0xf801, 0x003e, 0}), 6);
    rg_n64_sprite_destroy(sprite);
}

Test(api, values_that_lua_would_catch_are_refused_too)
{
    rg_frame *frame = rg_frame_create(8, 8, &error);
    rg_rdpq *rdpq = rg_rdpq_create(frame, &error);
    cr_assert_not(rg_rdpq_texture_rectangle(rdpq, 8, (rg_rdpq_box){0, 0, 4, 4}, 0, 0, &error));
    assert_contains(error.message, "tile must be from 0 to 7, not 8");
    cr_assert_not(rg_rdpq_fill_rectangle(rdpq, (rg_rdpq_box){0, NAN, 4, 4}, &error));
    assert_contains(error.message, "y0 is nan");
    cr_assert_not(rg_rdpq_triangle(rdpq, RG_RDPQ_TRIFMT_FILL, (rg_rdpq_vertex[3]){{.x = NAN}}, &error));
    assert_contains(error.message, "a vertex");
    rg_rdpq_set_target(rdpq, (rg_target){1});
    cr_assert_not(rg_rdpq_fill_rectangle(rdpq, (rg_rdpq_box){0, 0, 4, 4}, &error));
    assert_contains(error.message, "no target 1");
    cr_assert_null(rg_n64_sprite_create(&(rg_image){0}, RG_N64_I8, &error));
    assert_contains(error.message, "needs pixels");
    rg_rdpq_destroy(rdpq);
    rg_frame_destroy(frame);
}

Test(api, a_blit_whose_strips_cannot_advance_is_refused)
{
    static uint8_t pixels[1000 * 8 * 4];
    rg_image image = {.width = 1000, .height = 8, .pixels = pixels};
    rg_n64_sprite *sprite = rg_n64_sprite_create(&image, RG_N64_RGBA16, &error);
    rg_frame *frame = rg_frame_create(8, 8, &error);
    rg_rdpq *rdpq = rg_rdpq_create(frame, &error);
    cr_assert(rg_rdpq_tex_blit(rdpq, sprite, 0, 0, NULL, &error), "%s", error.message);
    cr_assert_not(rg_rdpq_tex_blit(rdpq, sprite, 0, 0, &(rg_rdpq_blitparms){.filtering = true}, &error));
    assert_contains(error.message, "needs 6000 bytes, 4096 are left");
    rg_rdpq_destroy(rdpq);
    rg_frame_destroy(frame);
    rg_n64_sprite_destroy(sprite);
}

Test(api, a_tile_outlasts_the_flushes_of_a_long_frame)
{
    enum { SIDE = 130 };
    uint8_t texels[] = {10, 0, 0, 0, 20, 0, 0, 0, 30, 0, 0, 0};
    rg_image image = {.width = 3, .height = 1, .pixels = texels};
    rg_n64_sprite *sprite = rg_n64_sprite_create(&image, RG_N64_I8, &error);
    rg_frame *frame = rg_frame_create(SIDE, SIDE, &error);
    rg_rdpq *rdpq = rg_rdpq_create(frame, &error);
    cr_assert(rg_rdpq_tex_upload(rdpq, 0, sprite, NULL, NULL, &error));
    for (int i = 0; i < SIDE * SIDE; i++) {
        int x = i % SIDE, y = i / SIDE;
        rg_rdpq_box box = {(float)x, (float)y, (float)x + 1, (float)y + 1};
        cr_assert(rg_rdpq_texture_rectangle(rdpq, 0, box, (float)(i % 3), 0, &error));
    }
    static uint8_t pixels[SIDE * SIDE * 4];
    cr_assert(rg_rdpq_flush(rdpq, &error) && rg_render(frame, rg_pipeline_widest(), 1, pixels, &error));
    cr_assert_gt(frame->buffer_count, 1);
    int wrong = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        wrong += pixels[4 * i] != 10 * (i % 3 + 1);
    cr_assert_eq(wrong, 0);
    rg_rdpq_destroy(rdpq);
    rg_frame_destroy(frame);
    rg_n64_sprite_destroy(sprite);
}

Test(api, the_example_draws_a_mirrored_sprite)
{
    const char *command = rastergate_path();
    const char *example = formatted("%.*s/examples/n64", (int)(strrchr(command, '/') - command), command);
    assert_status(run_program(example, repository_path("cases/n64/textures/ramp.png"), "out.png"), 0);
    rg_image picture;
    cr_assert(rg_png_load(scratch_path("out.png"), 0, &picture, &error), "%s", error.message);
    cr_assert_arr_eq(picture.pixels, ((uint8_t[]){48, 56, 72, 255}), 4);
    /* 17 pixels across and 18 down from the corner: texel (14, 2) of the ramp, as RGBA16. */
    cr_assert_arr_eq(picture.pixels + 4 * (26 * picture.width + 25), ((uint8_t[]){231, 33, 132, 255}), 4);
    rg_image_free(&picture);
}
