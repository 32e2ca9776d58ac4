#include "image/animation_write.h"

#include "image/animation.h"

#include <png.h>
#include <stdlib.h>

static bool start(rg_animation_writer *writer, const rg_image *image, rg_error *error)
{
    writer->size = (rg_size){image->width, image->height};
    if ((uint64_t)image->width * image->height * writer->frame_count > RG_MAX_ANIMATION_PIXELS)
        return rg_fail(error, RG_ERROR_LIMIT, "%u frames of %ux%u pass the limit of %llu pixels",
                       writer->frame_count, image->width, image->height,
                       (unsigned long long)RG_MAX_ANIMATION_PIXELS);
    writer->stream = open_memstream(&writer->file.data, &writer->file.size);
    return writer->stream || rg_fail_memory(error);
}

/* What comes before the first picture's pixels is the animation's too. */
static void put_head(rg_animation_writer *writer, const uint8_t *still, size_t size)
{
    uint8_t control[8] = {0}; /* no limit on the plays */
    png_save_uint_32(control, writer->frame_count);
    fwrite(still, 1, size, writer->stream);
    rg_png_put_chunk(writer->stream, "acTL", control, sizeof control);
}

static void put_frame_control(rg_animation_writer *writer)
{
    uint8_t control[26] = {0}; /* at 0,0; it replaces what was there, and stays */
    png_save_uint_32(control, writer->sequence++);
    png_save_uint_32(control + 4, writer->size.width);
    png_save_uint_32(control + 8, writer->size.height);
    png_save_uint_16(control + 20, 1);
    png_save_uint_16(control + 22, writer->frames_per_second);
    rg_png_put_chunk(writer->stream, "fcTL", control, sizeof control);
}

/* Spoils `still`: a later frame's chunk starts with a number, which takes the place of the type. */
static void put_frame(rg_animation_writer *writer, uint8_t *still, size_t size)
{
    bool has_begun = false;
    rg_png_chunk chunk;
    for (size_t start = RG_PNG_SIGNATURE_SIZE, next = start; rg_png_next_chunk(still, size, &next, &chunk);
         start = next) {
        if (!rg_png_chunk_is(&chunk, "IDAT"))
            continue;
        if (!has_begun && writer->added == 0)
            put_head(writer, still, start);
        if (!has_begun)
            put_frame_control(writer);
        has_begun = true;
        if (writer->added == 0) {
            fwrite(still + start, 1, next - start, writer->stream);
        } else {
            png_save_uint_32(still + start + 4, writer->sequence++);
            rg_png_put_chunk(writer->stream, "fdAT", still + start + 4, 4 + (size_t)chunk.size);
        }
    }
}

bool rg_animation_add(rg_animation_writer *writer, const rg_image *image, rg_error *error)
{
    if (writer->added == 0 && !start(writer, image, error))
        return false;
    if (image->width != writer->size.width || image->height != writer->size.height)
        return rg_fail(error, RG_ERROR_INPUT, "the picture is %ux%u, but the animation began at %ux%u",
                       image->width, image->height, writer->size.width, writer->size.height);
    uint8_t *still = NULL;
    size_t size = 0;
    if (!rg_png_encode(image, RG_PNG_QUICK, &still, &size, error))
        return false;
    put_frame(writer, still, size);
    free(still);
    if (++writer->added == writer->frame_count)
        rg_png_put_chunk(writer->stream, "IEND", "", 0);
    if (fflush(writer->stream) != 0 || ferror(writer->stream))
        return rg_fail_memory(error);
    return writer->file.size <= RG_MAX_PNG_BYTES ||
           rg_fail(error, RG_ERROR_LIMIT, "the animation passes the limit of %zu GiB",
                   RG_MAX_PNG_BYTES >> 30);
}

void rg_animation_writer_free(rg_animation_writer *writer)
{
    if (writer->stream)
        fclose(writer->stream);
    free(writer->file.data);
}
