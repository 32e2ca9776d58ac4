#include "image/image.h"

#include "raster/limits.h"

#include <stdlib.h>
#include <sys/mman.h>

/* Faulting a picture in by small pages can take as long as decoding it. */
uint8_t *rg_allocate_pixels(size_t size)
{
    const size_t huge_page = (size_t)2 << 20;
    if (size < huge_page)
        return malloc(size);
    size = (size + huge_page - 1) & ~(huge_page - 1);
    uint8_t *block = aligned_alloc(huge_page, size);
    if (block)
        madvise(block, size, MADV_HUGEPAGE);
    return block;
}

bool rg_image_create(rg_image *image, uint32_t width, uint32_t height, rg_error *error)
{
    *image = (rg_image){0};
    if (width == 0 || height == 0)
        return rg_fail(error, RG_ERROR_INPUT, "a picture of %ux%u has no pixels", width, height);
    if (width > RG_MAX_SIZE || height > RG_MAX_SIZE)
        return rg_fail(error, RG_ERROR_LIMIT, "a picture of %ux%u is past the limit of %d pixels a side",
                       width, height, RG_MAX_SIZE);
    uint8_t *pixels = rg_allocate_pixels((size_t)width * height * 4);
    if (!pixels)
        return rg_fail_memory(error);
    *image = (rg_image){
        .width = width, .height = height, .pixels = pixels, .pixel_aspect = {1, 1}, .bit_depth = 8};
    return true;
}

void rg_image_free(rg_image *image)
{
    free(image->pixels);
    free(image->deep);
    free(image->indices);
    *image = (rg_image){0};
}
