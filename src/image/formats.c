#include "image/formats.h"

#include "image/jpeg.h"
#include "image/magick.h"
#include "image/png_chunks.h"
#include "os/path.h"
#include "os/text.h"

#include <ctype.h>
#include <string.h>

static const char *const linked_extensions[] = {".png", ".apng", ".jfif", ".jpe", ".jpeg", ".jpg", NULL};
static const char *const magick_extensions[] = {".bmp", ".pam", ".pbm", ".pgm", ".pnm", ".ppm", ".tga", NULL};
static const char *const unread_extensions[] = {
    ".avif", ".dds", ".exr", ".gif", ".hdr",  ".heic", ".ico",  ".jp2",  ".jxl", ".ktx", ".ktx2", ".pcx",
    ".pfm",  ".qoi", ".raw", ".rgb", ".rgba", ".tif",  ".tiff", ".webp", ".xpm", ".yuv", NULL};

static bool has_any(const char *path, const char *const *extensions)
{
    while (*extensions && !rg_path_has_extension(path, *extensions))
        extensions++;
    return *extensions;
}

rg_name_kind rg_kind_of_name(const char *path)
{
    if (has_any(path, linked_extensions) || has_any(path, magick_extensions))
        return RG_NAME_OF_READ_FORMAT;
    return has_any(path, unread_extensions) ? RG_NAME_OF_UNREAD_FORMAT : RG_NAME_OF_NO_PICTURE;
}

void rg_prepare_to_decode(const char *path)
{
    if (has_any(path, magick_extensions))
        rg_magick_load();
}

/* A TGA starts with no signature, and only the format's second version ends with one. */
static const char *magick_format(const char *path, const rg_bytes *file)
{
    static const char footer[] = "TRUEVISION-XFILE.";
    const char *data = file->data;
    if (rg_starts_with(data, "BM"))
        return "BMP";
    if (data[0] == 'P' && data[1] >= '1' && data[1] <= '7' &&
        (isspace((unsigned char)data[2]) || data[2] == '#'))
        return "PNM";
    bool has_footer =
        file->size > sizeof footer && memcmp(data + file->size - sizeof footer, footer, sizeof footer) == 0;
    return has_footer || rg_path_has_extension(path, ".tga") ? "TGA" : NULL;
}

static bool decode(const char *path, rg_picture *picture, rg_error *error)
{
    const rg_bytes *file = &picture->file;
    const uint8_t *bytes = (const uint8_t *)file->data;
    if (rg_is_png(file))
        return rg_png_decode(bytes, file->size, RG_IMAGE_KEEP_DEEP, &picture->image, error);
    if (rg_starts_with(file->data, "\xff\xd8\xff"))
        return rg_jpeg_decode(bytes, file->size, RG_JPEG_AS_VIEWERS_DO, &picture->image, error);
    const char *format = magick_format(path, file);
    if (format && file->size > 0 && !rg_is_lfs_pointer(bytes, file->size))
        return rg_magick_decode(format, bytes, file->size, &picture->image, error);
    return rg_refuse_format("a PNG, JPEG, BMP, TGA or PNM file", bytes, file->size, error);
}

bool rg_picture_decode_any(const char *path, rg_picture *picture, rg_error *error)
{
    return decode(path, picture, error) || rg_fail_in(error, "%s", path);
}
