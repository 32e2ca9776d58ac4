/* Apart from sprite.c, so that a program that loads no PNG links without libpng. */
#include "n64/sprite.h"

static rg_n64_sprite *load(const char *png_path, rg_n64_format format, bool has_mipmaps, rg_error *error)
{
    rg_image image;
    if (!rg_png_load(png_path, RG_IMAGE_KEEP_INDICES, &image, error))
        return NULL;
    rg_n64_sprite *sprite =
        (has_mipmaps ? rg_n64_sprite_create_mipmapped : rg_n64_sprite_create)(&image, format, error);
    if (!sprite)
        rg_fail_in(error, "%s", png_path);
    rg_image_free(&image);
    return sprite;
}

rg_n64_sprite *rg_n64_sprite_load(const char *png_path, rg_n64_format format, rg_error *error)
{
    return load(png_path, format, false, error);
}

rg_n64_sprite *rg_n64_sprite_load_mipmapped(const char *png_path, rg_n64_format format, rg_error *error)
{
    return load(png_path, format, true, error);
}
