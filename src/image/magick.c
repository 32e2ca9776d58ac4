/* Linking GraphicsMagick would slow the start of every command, so it is loaded when the first such file
   is. It is always told the format, and never sees a file's name. */
#include "image/magick.h"

#include "raster/limits.h"

#include <dlfcn.h>
#include <endian.h>
#include <magick/api.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#define EACH_FUNCTION(X)                                                                                     \
    X(InitializeMagickEx);                                                                                   \
    X(SetMagickResourceLimit);                                                                               \
    X(GetExceptionInfo);                                                                                     \
    X(DestroyExceptionInfo);                                                                                 \
    X(CloneImageInfo);                                                                                       \
    X(DestroyImageInfo);                                                                                     \
    X(BlobToImage);                                                                                          \
    X(AutoOrientImage);                                                                                      \
    X(DispatchImage);                                                                                        \
    X(DestroyImageList)

#define DECLARE(name) __typeof__(name) *name /* NOLINT(bugprone-macro-parentheses) */
#define FIND(name) (found = found && (magick.name = dlsym(library, #name)))

enum { BMP_COMPRESSION = 30 };

static struct {
    EACH_FUNCTION(DECLARE);
    rg_error failure;
} magick;

static void load_library(void)
{
    void *library = dlopen(RG_MAGICK_SONAME, RTLD_LAZY);
    bool found = library;
    EACH_FUNCTION(FIND);
    if (!found) {
        rg_fail(&magick.failure, RG_ERROR_UNAVAILABLE, "BMP, TGA and PNM files need GraphicsMagick: %s",
                dlerror());
        return;
    }
    ExceptionInfo ignored = {.signature = MagickSignature};
    magick.InitializeMagickEx(NULL, MAGICK_OPT_NO_SIGNAL_HANDER, &ignored);
    magick.SetMagickResourceLimit(ThreadsResource, 1); /* OpenMP's threads do not survive a fork */
    magick.SetMagickResourceLimit(DiskResource, 0);
    magick.SetMagickResourceLimit(WidthResource, RG_MAX_SIZE);
    magick.SetMagickResourceLimit(HeightResource, RG_MAX_SIZE);
}

void rg_magick_load(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_library);
}

static bool fail_as_told(const char *format, const ExceptionInfo *told, rg_error *error)
{
    const char *reason = told->reason ? told->reason : "it cannot be decoded";
    if (told->severity == ResourceLimitError || strstr(reason, "limit exceeded"))
        return rg_fail(error, RG_ERROR_LIMIT,
                       "the %s is too large for memory, or past the limit of %d pixels a side", format,
                       RG_MAX_SIZE);
    return rg_fail(error, RG_ERROR_INPUT, "damaged %s: %s", format, reason);
}

static bool take_pixels(const Image *from, rg_image *image, ExceptionInfo *told, rg_error *error)
{
    if (from->colorspace == CMYKColorspace)
        return rg_fail(error, RG_ERROR_LIMIT, "the picture is CMYK: save it as RGB");
    if (!rg_image_create(image, (uint32_t)from->columns, (uint32_t)from->rows, error))
        return false;
    size_t samples = rg_image_bytes(image);
    uint16_t *deep = image->deep = malloc(samples * sizeof *deep);
    if (!deep || !magick.DispatchImage(from, 0, 0, from->columns, from->rows, "RGBA", ShortPixel, deep, told))
        return rg_fail_memory(error);
    for (size_t i = 0; i < samples; i++)
        image->pixels[i] = rg_sample_to_byte(deep[i]);
    if (from->depth > 8)
        image->bit_depth = 16;
    return true;
}

/* The library may leave rows as they are stored, and say which way up that is. */
static bool take_upright(const Image *from, rg_image *image, ExceptionInfo *told, rg_error *error)
{
    if (from->orientation <= TopLeftOrientation)
        return take_pixels(from, image, told, error);
    Image *upright = magick.AutoOrientImage(from, from->orientation, told);
    bool ok = upright ? take_pixels(upright, image, told, error) : rg_fail_memory(error);
    magick.DestroyImageList(upright);
    return ok;
}

static bool decode(const char *format, const uint8_t *bytes, size_t size, rg_image *image, rg_error *error)
{
    ExceptionInfo told;
    magick.GetExceptionInfo(&told);
    ImageInfo *request = magick.CloneImageInfo(NULL);
    snprintf(request->magick, sizeof request->magick, "%s", format);
    request->subrange = 2; /* enough to tell that there are several */
    Image *read = magick.BlobToImage(request, bytes, size, &told);
    bool ok;
    if (!read || told.severity >= ErrorException)
        ok = fail_as_told(format, &told, error);
    else if (read->next)
        ok = rg_fail(error, RG_ERROR_LIMIT, "the %s holds several pictures; save each as a file", format);
    else
        ok = take_upright(read, image, &told, error);
    magick.DestroyImageList(read);
    magick.DestroyImageInfo(request);
    magick.DestroyExceptionInfo(&told);
    return ok;
}

static void mirror(rg_image *image)
{
    uint32_t *row = (uint32_t *)image->pixels;
    for (uint32_t y = 0; y < image->height; y++, row += image->width) {
        for (uint32_t left = 0, right = image->width - 1; left < right; left++, right--) {
            uint32_t pixel = row[left];
            row[left] = row[right];
            row[right] = pixel;
        }
    }
}

/* Where a header declares no alpha, some programs store it in the fourth byte anyway, and others zeros. */
static void make_opaque_if_padded(rg_image *image)
{
    for (size_t i = 3; i < rg_image_bytes(image); i += 4)
        if (image->pixels[i] != 0)
            return;
    for (size_t i = 3; i < rg_image_bytes(image); i += 4)
        image->pixels[i] = 255;
}

static uint32_t bmp_field(const uint8_t *bytes, size_t size, size_t offset)
{
    uint32_t field = 0;
    if (offset + sizeof field <= size)
        memcpy(&field, bytes + offset, sizeof field);
    return le32toh(field);
}

/* GraphicsMagick pads the channels of a 16-bit BMP with zeros, which makes white 247. Their top bits should
   repeat. */
static void widen_bmp_channels(const uint8_t *bytes, size_t size, rg_image *image)
{
    enum { HEADER_SIZE = 14, BITS_A_PIXEL = 28, MASKS = 54, SMALLEST_HEADER = 40, HEADER_WITH_ALPHA = 56 };
    uint32_t header = bmp_field(bytes, size, HEADER_SIZE);
    if (header < SMALLEST_HEADER || (uint16_t)bmp_field(bytes, size, BITS_A_PIXEL) != 16)
        return;
    bool has_masks = bmp_field(bytes, size, BMP_COMPRESSION) != 0;
    for (size_t c = 0; c < (has_masks && header >= HEADER_WITH_ALPHA ? 4 : 3); c++) {
        int bits = has_masks ? __builtin_popcount((uint16_t)bmp_field(bytes, size, MASKS + 4 * c)) : 5;
        for (size_t i = c; bits > 0 && i < rg_image_bytes(image); i += 4) {
            unsigned sample = (unsigned)image->deep[i] >> (16 - bits) << (16 - bits);
            for (int filled = bits; filled < 8; filled *= 2)
                sample |= sample >> filled;
            image->pixels[i] = (uint8_t)(sample >> 8);
        }
    }
}

/* GraphicsMagick wants a blank after the last number of a text PNM, and disregards a TGA's right-to-left
   bit, so it gets a copy without either. */
bool rg_magick_decode(const char *format, const uint8_t *bytes, size_t size, rg_image *image, rg_error *error)
{
    enum { TGA_DESCRIPTOR = 17, ALPHA_BITS = 0x0f, RIGHT_TO_LEFT = 0x10 };
    *image = (rg_image){0};
    rg_magick_load();
    if (magick.failure.code)
        return rg_fail_with(error, &magick.failure);
    uint8_t *copy = malloc(size + 1);
    if (!copy)
        return rg_fail_memory(error);
    memcpy(copy, bytes, size);
    copy[size] = '\n';
    bool is_text = strcmp(format, "PNM") == 0 && bytes[1] <= '3';
    bool is_tga = strcmp(format, "TGA") == 0 && size > TGA_DESCRIPTOR;
    bool is_plain_bmp = strcmp(format, "BMP") == 0 && size > BMP_COMPRESSION && bytes[BMP_COMPRESSION] == 0;
    if (is_tga)
        copy[TGA_DESCRIPTOR] &= (uint8_t)~RIGHT_TO_LEFT;
    bool ok = decode(format, copy, size + is_text, image, error);
    free(copy);
    if (!ok) {
        rg_image_free(image);
        return false;
    }
    if (strcmp(format, "BMP") == 0)
        widen_bmp_channels(bytes, size, image);
    if (image->bit_depth < 16 || strcmp(format, "PNM") != 0) {
        free(image->deep);
        image->deep = NULL;
        image->bit_depth = 8;
    }
    if (is_tga && bytes[TGA_DESCRIPTOR] & RIGHT_TO_LEFT)
        mirror(image);
    if (is_plain_bmp || (is_tga && !(bytes[TGA_DESCRIPTOR] & ALPHA_BITS)))
        make_opaque_if_padded(image);
    return true;
}
