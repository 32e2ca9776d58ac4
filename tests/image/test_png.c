#include "image/compare.h"
#include "image/png_chunks.h"
#include "image/png_plain.h"
#include "support/support.h"

#include <png.h>
#include <stdlib.h>

typedef struct {
    uint32_t width, height;
    int depth, type, interlace, filters;
    const void *rows;
    size_t stride;
    png_color *palette;
    int palette_size;
    uint8_t *alphas;
    int alpha_count;
    png_color_16 *transparent;
    png_fixed_point gamma;
} file_desc;

typedef struct {
    uint8_t *bytes;
    size_t size;
} file;

static file encode(file_desc desc)
{
    file made = {0};
    FILE *stream = open_memstream((char **)&made.bytes, &made.size);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, stream);
    png_set_compression_buffer_size(png, 64);
    png_set_check_for_invalid_index(png, 0);
    png_set_IHDR(png, info, desc.width, desc.height, desc.depth, desc.type, desc.interlace, 0, 0);
    if (desc.filters)
        png_set_filter(png, 0, desc.filters);
    if (desc.palette)
        png_set_PLTE(png, info, desc.palette, desc.palette_size);
    if (desc.alphas || desc.transparent)
        png_set_tRNS(png, info, desc.alphas, desc.alpha_count, desc.transparent);
    if (desc.gamma)
        png_set_gAMA_fixed(png, info, desc.gamma);
    png_write_info(png, info);
    for (int passes = png_set_interlace_handling(png); passes > 0; passes--)
        for (size_t y = 0; y < desc.height; y++)
            png_write_row(png, (const uint8_t *)desc.rows + y * desc.stride);
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    fclose(stream);
    return made;
}

static rg_image decode(file_desc desc, unsigned keep)
{
    file made = encode(desc);
    rg_image image;
    rg_error error;
    cr_assert(rg_png_decode(made.bytes, made.size, keep, &image, &error), "%s", error.message);
    free(made.bytes);
    return image;
}

static void assert_pixels(file_desc desc, const uint8_t *wanted)
{
    rg_image image = decode(desc, 0);
    cr_assert_arr_eq(image.pixels, wanted, (size_t)desc.width * desc.height * 4);
    rg_image_free(&image);
}

static void assert_plain_file_decodes(uint32_t width, uint32_t height, size_t step, int filters,
                                      uint32_t *seed)
{
    uint8_t rows[40 * 9 * 4], wanted[40 * 9 * 4];
    for (size_t i = 0; i < (size_t)width * height; i++) {
        wanted[4 * i + 3] = 255;
        for (size_t c = 0; c < step; c++) {
            *seed = *seed * 1664525 + 1013904223;
            /* Few values make ties in the Paeth predictor, and extreme ones make it wrap. */
            uint8_t value = (uint8_t)(width % 2 ? *seed >> 24 : (*seed >> 29) - 4);
            rows[step * i + c] = wanted[4 * i + c] = value;
        }
    }
    file made = encode((file_desc){width, height, 8, step == 3 ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA,
                                   .filters = filters, .rows = rows, .stride = step * width});
    rg_image image;
    cr_assert(rg_png_decode_plain(made.bytes, made.size, &image));
    cr_assert_arr_eq(image.pixels, wanted, (size_t)width * height * 4, "%ux%u, filters %x", width, height,
                     filters);
    rg_image_free(&image);
    free(made.bytes);
}

Test(png, the_plain_decoder_undoes_every_filter_at_every_size)
{
    const int filters[] = {PNG_FILTER_NONE, PNG_FILTER_SUB,   PNG_FILTER_UP,
                           PNG_FILTER_AVG,  PNG_FILTER_PAETH, PNG_ALL_FILTERS};
    uint32_t seed = 1;
    for (size_t f = 0; f < 6; f++)
        for (uint32_t width = 1; width <= 40; width += width < 6 ? 1 : 17)
            for (uint32_t height = 1; height <= 9; height += height < 3 ? 1 : 6)
                for (size_t step = 3; step <= 4; step++)
                    assert_plain_file_decodes(width, height, step, filters[f], &seed);
}

Test(png, grey_interlaced_and_keyed_files_expand)
{
    assert_pixels((file_desc){3, 1, 2, PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_ADAM7, .rows = "\x6c"},
                  (uint8_t[]){85, 85, 85, 255, 170, 170, 170, 255, 255, 255, 255, 255});
    assert_pixels((file_desc){1, 1, 8, PNG_COLOR_TYPE_GRAY_ALPHA, .rows = "\x09\x00"},
                  (uint8_t[]){9, 9, 9, 0});
    assert_pixels((file_desc){2, 1, 8, PNG_COLOR_TYPE_RGB, .rows = "\1\2\3\1\2\4",
                              .transparent = &(png_color_16){.red = 1, .green = 2, .blue = 3}},
                  (uint8_t[]){1, 2, 3, 0, 1, 2, 4, 255});
}

Test(png, gamma_is_reported_and_never_applied)
{
    rg_image image = decode((file_desc){1, 1, 8, PNG_COLOR_TYPE_GRAY, .rows = "\x40", .gamma = 100000}, 0);
    cr_assert_eq(image.pixels[0], 0x40);
    cr_assert_str_eq(rg_name_color_chunks(image.color_chunks).text, "gAMA");
    rg_image_free(&image);
}

Test(png, palettes_keep_indices_and_alpha)
{
    png_color colors[] = {{1, 2, 3}, {4, 5, 6}, {7, 8, 9}};
    file_desc desc = {2,
                      1,
                      4,
                      PNG_COLOR_TYPE_PALETTE,
                      .rows = "\x20",
                      .palette = colors,
                      .palette_size = 3,
                      .alphas = (uint8_t[]){77},
                      .alpha_count = 1};
    rg_image image = decode(desc, RG_IMAGE_KEEP_INDICES);
    cr_assert_arr_eq(image.indices, "\2\0", 2);
    cr_assert_arr_eq(image.pixels, ((uint8_t[]){7, 8, 9, 255, 1, 2, 3, 77}), 8);
    cr_assert_eq(image.palette_size, 3);
    rg_image_free(&image);

    desc.rows = "\x30";
    image = decode(desc, RG_IMAGE_KEEP_INDICES);
    cr_assert_arr_eq(image.pixels, ((uint8_t[]){0, 0, 0, 255, 1, 2, 3, 77}), 8);
    cr_assert_eq(image.palette_size, 4);
    rg_image_free(&image);
}

static const char *save(const char *name, file_desc desc)
{
    file made = encode(desc);
    const char *path = scratch_write_bytes(name, made.bytes, made.size);
    free(made.bytes);
    return path;
}

Test(png, diff_sees_the_last_bit_of_sixteen)
{
    save("a.png", (file_desc){1, 1, 16, PNG_COLOR_TYPE_GRAY, .rows = "\x80\x80"});
    save("b.png", (file_desc){1, 1, 16, PNG_COLOR_TYPE_GRAY, .rows = "\x80\x81"});
    save("c.png", (file_desc){1, 1, 8, PNG_COLOR_TYPE_GRAY, .rows = "\x80", .gamma = 45455});
    command_result result = run_rastergate("diff", "a.png", "b.png");
    assert_status(result, 1);
    assert_contains(result.out, "by up to 1 of 65535");
    assert_status(run_rastergate("diff", "a.png", "b.png", "--channel", "1"), 0);
    result = run_rastergate("diff", "b.png", "c.png");
    assert_status(result, 0);
    assert_contains(result.out, "rounded to 8 bits");
    assert_contains(result.out, "colour chunks differ (b.png: none; c.png: gAMA)");
}

Test(png, sixteen_bits_round_to_the_nearest_byte)
{
    assert_pixels((file_desc){2, 1, 16, PNG_COLOR_TYPE_GRAY, .rows = "\x00\x80\x00\x81"},
                  (uint8_t[]){0, 0, 0, 255, 1, 1, 1, 255});
}

Test(png, no_cut_or_flipped_file_loads)
{
    file made = encode((file_desc){2, 2, 8, PNG_COLOR_TYPE_RGB, .rows = "abcdefghijkl", .stride = 6});
    rg_image image;
    rg_error error;
    for (size_t i = 0; i < made.size; i++) {
        cr_assert_not(rg_png_decode(made.bytes, i, 0, &image, &error), "cut at %zu", i);
        made.bytes[i] ^= 4;
        cr_assert_not(rg_png_decode(made.bytes, made.size, 0, &image, &error), "flipped at %zu", i);
        made.bytes[i] ^= 4;
        cr_assert_null(image.pixels);
    }
    free(made.bytes);
}

Test(png, refusals_name_their_cause)
{
    static const uint8_t row[4096];
    rg_image image;
    rg_error error;
    cr_assert_not(rg_png_load(save("wide.png", (file_desc){16385, 1, 1, PNG_COLOR_TYPE_GRAY, .rows = row}), 0,
                              &image, &error));
    assert_contains(error.message, "wide.png: a picture of 16385x1 is past the limit of 16384");
    cr_assert_not(rg_png_load(scratch_write("lfs.png", "version https://git-lfs.github.com/spec/v1\n"), 0,
                              &image, &error));
    assert_contains(error.message, "git lfs pull");
}

Test(png, saving_keeps_hidden_colour_and_pixel_aspect)
{
    rg_image image = {
        .width = 2, .height = 1, .pixels = (uint8_t[]){1, 2, 3, 0, 4, 5, 6, 7}, .pixel_aspect = {16, 14}};
    for (rg_png_effort effort = RG_PNG_SMALL; effort <= RG_PNG_QUICK; effort++) {
        rg_image loaded;
        rg_error error;
        cr_assert(rg_png_save(scratch_path("new/a.png"), &image, effort, &error));
        cr_assert(rg_png_load(scratch_path("new/a.png"), 0, &loaded, &error));
        cr_assert(rg_same_pixels(&image, &loaded));
        cr_assert(loaded.pixel_aspect.width == 8 && loaded.pixel_aspect.height == 7);
        rg_image_free(&loaded);
    }
    size_t size;
    const char *bytes = scratch_read("new/a.png", &size);
    cr_assert(memmem(bytes, size, "pHYs\0\0\0\x0e\0\0\0\x10", 12),
              "wide pixels are fewer to the unit across");
}

/* As libpng does, though every checksum is right. */
Test(png, a_malformed_chunk_name_or_interrupted_data_is_refused)
{
    file sound = encode((file_desc){1, 1, 8, PNG_COLOR_TYPE_RGB, .rows = "abc", .stride = 3});
    const char *const names[] = {"abCd", "a?Cd", "abCd"};
    for (int i = 0; i < 3; i++) {
        rg_bytes changed = {0};
        FILE *stream = open_memstream(&changed.data, &changed.size);
        fwrite(sound.bytes, 1, RG_PNG_SIGNATURE_SIZE, stream);
        rg_png_chunk chunk;
        for (size_t at = RG_PNG_SIGNATURE_SIZE; rg_png_next_chunk(sound.bytes, sound.size, &at, &chunk);) {
            size_t before = 0;
            if (rg_png_chunk_is(&chunk, "IDAT")) {
                before = i == 2 ? 3 : 0;
                if (before)
                    rg_png_put_chunk(stream, "IDAT", chunk.data, before);
                rg_png_put_chunk(stream, names[i], "", 0);
            }
            rg_png_put_chunk(stream, (const char *)chunk.type, chunk.data + before, chunk.size - before);
        }
        fclose(stream);
        rg_image image;
        cr_assert_eq(rg_png_decode((uint8_t *)changed.data, changed.size, 0, &image, &(rg_error){0}), i == 0);
        rg_image_free(&image);
        free(changed.data);
    }
    free(sound.bytes);
}
