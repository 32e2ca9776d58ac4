/* Decoding any PNG file, through libpng. */
#include "image/png_chunks.h"

#include "image/png_plain.h"
#include "os/file.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const uint8_t *bytes;
    size_t left;
    rg_error *error;
    bool out_of_memory;
} source;

static void read_bytes(png_structp png, png_bytep bytes, size_t count)
{
    source *input = png_get_io_ptr(png);
    if (count > input->left)
        png_error(png, "the file is cut short");
    memcpy(bytes, input->bytes, count);
    input->bytes += count;
    input->left -= count;
}

static png_voidp allocate(png_structp png, png_alloc_size_t size)
{
    void *block = malloc(size);
    if (!block)
        ((source *)png_get_mem_ptr(png))->out_of_memory = true;
    return block;
}

static void on_error(png_structp png, png_const_charp message)
{
    source *input = png_get_error_ptr(png);
    if (input->out_of_memory)
        rg_fail_memory(input->error);
    else
        rg_fail(input->error, RG_ERROR_INPUT, "damaged PNG: %s", message);
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

static void read_rows(png_structp png, png_infop info, void *rows)
{
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    size_t stride = png_get_rowbytes(png, info);
    for (int pass = 0; pass < passes; pass++)
        for (size_t y = 0; y < png_get_image_height(png, info); y++)
            png_read_row(png, (uint8_t *)rows + y * stride, NULL);
    png_read_end(png, NULL);
}

static void read_palette(png_structp png, png_infop info, rg_image *image)
{
    png_colorp colors = NULL;
    png_bytep alphas = NULL;
    int color_count = 0, alpha_count = 0;
    png_get_PLTE(png, info, &colors, &color_count);
    png_get_tRNS(png, info, &alphas, &alpha_count, NULL);
    image->palette_size = (uint32_t)color_count;
    for (int i = 0; i < color_count; i++) {
        memcpy(image->palette[i], &colors[i], 3);
        image->palette[i][3] = i < alpha_count ? alphas[i] : 255;
    }
}

static bool read_indexed(png_structp png, png_infop info, rg_image *image, rg_error *error)
{
    size_t count = (size_t)image->width * image->height;
    image->indices = calloc(count, 1);
    if (!image->indices)
        return rg_fail_memory(error);
    read_palette(png, info, image);
    png_set_packing(png);
    read_rows(png, info, image->indices);
    for (size_t i = 0; i < count; i++) {
        /* PNG's third edition makes an index past the palette opaque black. */
        while (image->indices[i] >= image->palette_size)
            memcpy(image->palette[image->palette_size++], (uint8_t[]){0, 0, 0, 255}, 4);
        memcpy(image->pixels + 4 * i, image->palette[image->indices[i]], 4);
    }
    return true;
}

static bool read_direct(png_structp png, png_infop info, rg_image *image, rg_error *error)
{
    png_set_expand(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
    if (image->bit_depth < 16) {
        read_rows(png, info, image->pixels);
        return true;
    }
    size_t samples = rg_image_bytes(image);
    image->deep = calloc(samples, sizeof *image->deep);
    if (!image->deep)
        return rg_fail_memory(error);
    read_rows(png, info, image->deep);
    for (size_t i = 0; i < samples; i++) {
        image->deep[i] = png_get_uint_16((const uint8_t *)&image->deep[i]);
        image->pixels[i] = rg_sample_to_byte(image->deep[i]);
    }
    return true;
}

static bool read_picture(png_structp png, png_infop info, rg_image *image, rg_error *error)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    /* Of the optional chunks only tRNS decides pixels, and dropping a damaged one would change them. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_chunk_malloc_max(png, 0);
    png_read_info(png, info);
    if (!rg_image_create(image, png_get_image_width(png, info), png_get_image_height(png, info), error))
        return false;
    image->bit_depth = png_get_bit_depth(png, info);
    return png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE ? read_indexed(png, info, image, error)
                                                                   : read_direct(png, info, image, error);
}

bool rg_png_decode_with_libpng(const uint8_t *bytes, size_t size, rg_image *image, rg_error *error)
{
    source input = {.bytes = bytes, .left = size, .error = error};
    png_structp png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, &input, on_error, ignore_warning,
                                               &input, allocate, NULL);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &input, read_bytes);
    bool ok = info ? read_picture(png, info, image, error) : rg_fail_memory(error);
    png_destroy_read_struct(&png, &info, NULL);
    return ok;
}

bool rg_png_decode(const uint8_t *bytes, size_t size, unsigned keep, rg_image *image, rg_error *error)
{
    *image = (rg_image){0};
    if (!rg_is_png(&(rg_bytes){(char *)bytes, size}))
        return rg_refuse_format("a PNG file", bytes, size, error);
    if (!rg_png_decode_plain(bytes, size, image) && !rg_png_decode_with_libpng(bytes, size, image, error)) {
        rg_image_free(image);
        return false;
    }
    rg_png_read_metadata(bytes, size, image);
    if (!(keep & RG_IMAGE_KEEP_DEEP)) {
        free(image->deep);
        image->deep = NULL;
    }
    if (!(keep & RG_IMAGE_KEEP_INDICES)) {
        free(image->indices);
        image->indices = NULL;
    }
    return true;
}

bool rg_png_load(const char *path, unsigned keep, rg_image *image, rg_error *error)
{
    *image = (rg_image){0};
    rg_bytes file;
    if (!rg_read_file(path, RG_MAX_PNG_BYTES, &file, error))
        return false;
    bool ok = rg_png_decode((const uint8_t *)file.data, file.size, keep, image, error);
    free(file.data);
    return ok || rg_fail_in(error, "%s", path);
}
