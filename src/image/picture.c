#include "image/picture.h"

#include "image/png_chunks.h"
#include "os/path.h"

#include <stdlib.h>

bool rg_picture_read(const char *path, rg_picture *picture, rg_error *error)
{
    *picture = (rg_picture){0};
    return rg_read_file(path, RG_MAX_PNG_BYTES, &picture->file, error);
}

bool rg_picture_decode(const char *path, unsigned keep, rg_picture *picture, rg_error *error)
{
    return rg_png_decode((const uint8_t *)picture->file.data, picture->file.size, keep, &picture->image,
                         error) ||
           rg_fail_in(error, "%s", path);
}

bool rg_picture_load(const char *path, unsigned keep, rg_picture *picture, rg_error *error)
{
    return rg_picture_read(path, picture, error) && rg_picture_decode(path, keep, picture, error);
}

void rg_picture_free(rg_picture *picture)
{
    rg_image_free(&picture->image);
    free(picture->file.data);
    *picture = (rg_picture){0};
}

bool rg_picture_write(const char *path, const rg_picture *picture, rg_error *error)
{
    if (!rg_is_png(&picture->file))
        return rg_png_save(path, &picture->image, RG_PNG_QUICK, error);
    return rg_make_parent_folders(path, error) &&
           rg_write_file(path, picture->file.data, picture->file.size, error);
}
