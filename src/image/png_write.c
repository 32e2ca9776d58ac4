/* Encoding PNG files, through libpng. */
#include "image/image.h"

#include "os/file.h"
#include "os/path.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

static void on_error(png_structp png, png_const_charp message)
{
    (void)message;
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

/* Only diff pictures come this way: opaque, and mostly long runs. */
static void set_palette(png_structp png, png_infop info, const rg_image *image)
{
    png_color colors[256];
    for (uint32_t i = 0; i < image->palette_size; i++)
        memcpy(&colors[i], image->palette[i], sizeof *colors);
    png_set_PLTE(png, info, colors, (int)image->palette_size);
    png_set_check_for_invalid_index(png, 0);
    png_set_filter(png, PNG_FILTER_TYPE_DEFAULT, PNG_FILTER_NONE);
    png_set_compression_strategy(png, Z_RLE);
}

static bool write_picture(png_structp png, png_infop info, const rg_image *image, rg_png_effort effort)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_IHDR(png, info, image->width, image->height, 8,
                 image->pixels ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_PALETTE, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    rg_size aspect = image->pixel_aspect;
    if (aspect.width != aspect.height) /* pHYs counts pixels per unit: the inverse of their size */
        png_set_pHYs(png, info, aspect.height, aspect.width, PNG_RESOLUTION_UNKNOWN);
    if (effort == RG_PNG_QUICK) {
        png_set_compression_level(png, 1);
        png_set_filter(png, PNG_FILTER_TYPE_DEFAULT, PNG_FILTER_UP);
    }
    if (!image->pixels)
        set_palette(png, info, image);
    png_write_info(png, info);
    for (size_t y = 0; y < image->height; y++)
        png_write_row(png, image->pixels ? image->pixels + y * image->width * 4
                                         : image->indices + y * image->width);
    png_write_end(png, NULL);
    return true;
}

/* The image is valid and the stream is memory, so only an allocation can fail. */
bool rg_png_encode(const rg_image *image, rg_png_effort effort, uint8_t **bytes, size_t *size,
                   rg_error *error)
{
    char *buffer = NULL;
    FILE *stream = open_memstream(&buffer, size);
    if (!stream)
        return rg_fail_memory(error);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, on_error, ignore_warning);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, stream);
    bool ok = info && write_picture(png, info, image, effort);
    png_destroy_write_struct(&png, &info);
    if (fclose(stream) != 0 || !ok || !buffer) {
        free(buffer);
        return rg_fail_memory(error);
    }
    *bytes = (uint8_t *)buffer;
    return true;
}

bool rg_png_save(const char *path, const rg_image *image, rg_png_effort effort, rg_error *error)
{
    uint8_t *bytes = NULL;
    size_t size = 0;
    bool ok = rg_png_encode(image, effort, &bytes, &size, error) && rg_make_parent_folders(path, error) &&
              rg_write_file(path, bytes, size, error);
    free(bytes);
    return ok;
}
