/* Holds our PNG reader against stb_image, which shares no code with it, libpng or zlib.
   Usage: pngsuite FILE... */
#include "image/image.h"

#include <stb/stb_image.h>
#include <stdio.h>

static bool agrees(const rg_image *image, const uint16_t *samples)
{
    for (size_t i = 0; i < rg_image_bytes(image); i++) {
        int nearest_byte = (2 * 255 * samples[i] + 65535) / (2 * 65535);
        if (image->pixels[i] != nearest_byte || (image->deep && image->deep[i] != samples[i]))
            return false;
    }
    return true;
}

static const char *find_fault(const char *path, rg_error *error)
{
    rg_image image;
    if (!rg_png_load(path, RG_IMAGE_KEEP_DEEP, &image, error))
        return error->message;
    int width, height, channels;
    uint16_t *samples = stbi_load_16(path, &width, &height, &channels, 4);
    const char *fault = NULL;
    if (!samples)
        fault = stbi_failure_reason();
    else if (image.width != (uint32_t)width || image.height != (uint32_t)height)
        fault = "the sizes differ";
    else if (!image.deep != !stbi_is_16_bit(path))
        fault = "the depths differ";
    else if (!agrees(&image, samples))
        fault = "the samples differ";
    stbi_image_free(samples);
    rg_image_free(&image);
    return fault;
}

int main(int argc, char **argv)
{
    int right = 0;
    for (int i = 1; i < argc; i++) {
        rg_error error;
        const char *fault = find_fault(argv[i], &error);
        if (fault)
            printf("%s: %s\n", argv[i], fault);
        right += !fault;
    }
    printf("%d of %d pictures load as stb_image loads them\n", right, argc - 1);
    return right == 0 || right != argc - 1;
}
