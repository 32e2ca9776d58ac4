/* Each installed function for the N64 and its pictures fails as usual when it has nowhere to say why. */
#include "n64/rdpq.h"
#include "support/support.h"

#include <math.h>

Test(null_error, in_pictures_and_sprites)
{
    const char *damaged = scratch_write("damaged.png", "\x89PNG\r\n\x1a\n and no more");
    rg_image image;
    cr_expect_not(rg_image_create(&image, 0, 0, NULL));
    cr_expect_not(rg_png_decode((const uint8_t *)"text", 4, 0, &image, NULL));
    cr_expect_not(rg_png_load(scratch_path("absent.png"), 0, &image, NULL));
    cr_expect_not(rg_png_load(damaged, 0, &image, NULL));

    uint8_t *bytes, pixel[4] = {0};
    size_t size;
    cr_expect_not(rg_png_encode(&(rg_image){.pixels = pixel}, RG_PNG_QUICK, &bytes, &size, NULL));
    cr_expect_not(rg_png_save(formatted("%s/below.png", damaged),
                              &(rg_image){.width = 1, .height = 1, .pixels = pixel}, RG_PNG_QUICK, NULL));

    cr_expect_null(rg_n64_sprite_create(&(rg_image){0}, RG_N64_I8, NULL));
    cr_expect_null(rg_n64_sprite_load(damaged, RG_N64_I8, NULL));
    cr_expect_null(rg_n64_sprite_load(repository_path("cases/n64/textures/ramp.png"), RG_N64_CI4, NULL));
}

Test(null_error, in_rdpq)
{
    uint8_t pixel[4] = {0};
    rg_n64_sprite *sprite =
        rg_n64_sprite_create(&(rg_image){.width = 1, .height = 1, .pixels = pixel}, RG_N64_I8, NULL);
    rg_frame *frame = rg_frame_create(8, 8, NULL);
    rg_rdpq *rdpq = rg_rdpq_create(frame, NULL);
    cr_assert(sprite && rdpq);

    const rg_rdpq_box box = {0, 0, 4, 4}, not_a_box = {NAN, 0, 4, 4};
    const rg_rdpq_blitparms blit = {.tile = RG_RDPQ_TILES};
    cr_expect_not(rg_rdpq_set_scissor(rdpq, not_a_box, NULL));
    cr_expect_not(rg_rdpq_tex_upload(rdpq, RG_RDPQ_TILES, sprite, NULL, NULL, NULL));
    cr_expect_not(rg_rdpq_tex_upload_sub(rdpq, 0, sprite, NULL, (rg_rdpq_slice){0, 0, 2, 2}, NULL, NULL));
    cr_expect_not(rg_rdpq_tex_upload_tlut(rdpq, sprite, 0, 1, NULL));
    cr_expect_not(rg_rdpq_tex_multi_end(rdpq, NULL));
    cr_expect_not(rg_rdpq_sprite_upload(rdpq, RG_RDPQ_TILES, sprite, NULL, NULL));
    cr_expect_not(rg_rdpq_fill_rectangle(rdpq, not_a_box, NULL));
    cr_expect_not(rg_rdpq_texture_rectangle(rdpq, RG_RDPQ_TILES, box, 0, 0, NULL));
    cr_expect_not(rg_rdpq_texture_rectangle_scaled(rdpq, 0, box, not_a_box, NULL));
    cr_expect_not(rg_rdpq_tex_blit(rdpq, sprite, 0, 0, &blit, NULL));
    cr_expect_not(rg_rdpq_sprite_blit(rdpq, sprite, 0, 0, &blit, NULL));
    cr_expect_not(rg_rdpq_triangle(rdpq, RG_RDPQ_TRIFMT_FILL, (rg_rdpq_vertex[3]){{.x = NAN}}, NULL));

    rg_rdpq_set_origin(rdpq, (rg_origin){.file = {9}});
    cr_assert(rg_rdpq_fill_rectangle(rdpq, box, NULL));
    cr_expect_not(rg_rdpq_flush(rdpq, NULL));
    rg_rdpq_destroy(rdpq);
    rg_frame_destroy(frame);
    rg_n64_sprite_destroy(sprite);
}
