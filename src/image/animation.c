#include "image/animation.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

enum { DISPOSE_NONE, DISPOSE_BACKGROUND, DISPOSE_PREVIOUS };
enum { BLEND_SOURCE, BLEND_OVER };
enum { HEADER_SIZE = 13, COUNTS_SIZE = 8, CONTROL_SIZE = 26, SEQUENCE_SIZE = 4 };

static bool damaged(rg_error *error, const char *how)
{
    return rg_fail(error, RG_ERROR_INPUT, "damaged animated PNG: %s", how);
}

static bool next_chunk(const rg_bytes *file, size_t *offset, rg_png_chunk *chunk)
{
    return rg_png_next_chunk((const uint8_t *)file->data, file->size, offset, chunk) &&
           !rg_png_chunk_is(chunk, "IEND");
}

/* Only those before the still picture's data count. */
static bool find_shared_chunks(rg_animation *animation, rg_error *error)
{
    rg_png_chunk chunk;
    for (size_t at = RG_PNG_SIGNATURE_SIZE;
         next_chunk(animation->file, &at, &chunk) && !rg_png_chunk_is(&chunk, "IDAT");) {
        if (rg_png_chunk_is(&chunk, "IHDR"))
            animation->header = chunk;
        else if (rg_png_chunk_is(&chunk, "PLTE") && chunk.size <= 3 * PNG_MAX_PALETTE_LENGTH)
            animation->palette = chunk;
        else if (rg_png_chunk_is(&chunk, "tRNS") && chunk.size <= PNG_MAX_PALETTE_LENGTH)
            animation->transparency = chunk;
    }
    return animation->header.size == HEADER_SIZE || damaged(error, "its header is malformed");
}

/* Decoding the still picture has checked every chunk's checksum. */
static bool count_frames(rg_animation *animation, rg_error *error)
{
    uint32_t found = 0, sequence = 0;
    rg_png_chunk chunk;
    for (size_t at = RG_PNG_SIGNATURE_SIZE; next_chunk(animation->file, &at, &chunk);) {
        bool is_control = rg_png_chunk_is(&chunk, "fcTL");
        if (rg_png_chunk_is(&chunk, "acTL") && chunk.size == COUNTS_SIZE) {
            animation->frame_count = png_get_uint_32(chunk.data);
            animation->plays = png_get_uint_32(chunk.data + 4);
        } else if (is_control || rg_png_chunk_is(&chunk, "fdAT")) {
            if (is_control ? chunk.size != CONTROL_SIZE : chunk.size < SEQUENCE_SIZE || found == 0)
                return damaged(error, "a frame's chunk is malformed");
            if (png_get_uint_32(chunk.data) != sequence++)
                return damaged(error, "its chunks are out of order");
            found += is_control;
        }
    }
    return found == animation->frame_count || damaged(error, "it does not have as many frames as it says");
}

static bool create_clear(rg_image *image, rg_size size, bool deep, rg_error *error)
{
    if (!rg_image_create(image, size.width, size.height, error))
        return false;
    memset(image->pixels, 0, rg_image_bytes(image));
    return !deep || (image->deep = calloc(rg_image_bytes(image), sizeof *image->deep)) ||
           rg_fail_memory(error);
}

bool rg_animation_open(const rg_picture *picture, rg_animation *animation, rg_error *error)
{
    const rg_image *still = &picture->image;
    *animation = (rg_animation){.file = &picture->file, .offset = RG_PNG_SIGNATURE_SIZE};
    return find_shared_chunks(animation, error) && count_frames(animation, error) &&
           rg_within_limit((uint64_t)animation->frame_count * still->width * still->height,
                           RG_MAX_ANIMATION_PIXELS, "pixels in the frames of an animated PNG", error) &&
           create_clear(&animation->canvas, (rg_size){still->width, still->height}, still->deep, error);
}

static bool read_control(rg_animation *animation, rg_error *error)
{
    rg_png_chunk chunk;
    do {
        if (!next_chunk(animation->file, &animation->offset, &chunk))
            return damaged(error, "a frame is missing");
    } while (!rg_png_chunk_is(&chunk, "fcTL"));
    const uint8_t *data = chunk.data;
    uint64_t width = png_get_uint_32(data + 4), height = png_get_uint_32(data + 8);
    uint64_t x = png_get_uint_32(data + 12), y = png_get_uint_32(data + 16);
    if (x + width > animation->canvas.width || y + height > animation->canvas.height)
        return damaged(error, "a frame lies outside the picture");
    uint32_t divisor = png_get_uint_16(data + 22);
    animation->control = (rg_frame_control){{(int32_t)x, (int32_t)y, (int32_t)width, (int32_t)height},
                                            png_get_uint_16(data + 20),
                                            divisor ? divisor : 100,
                                            data[24],
                                            data[25]};
    return (data[24] <= DISPOSE_PREVIOUS && data[25] <= BLEND_OVER) ||
           damaged(error, "a frame has an unknown disposal or blending");
}

/* A frame's data, behind the file's own header and palette, is a PNG of its own. */
static void write_frame_as_png(const rg_animation *animation, FILE *stream)
{
    const rg_bytes *file = animation->file;
    uint8_t header[HEADER_SIZE];
    memcpy(header, animation->header.data, sizeof header);
    png_save_uint_32(header, (uint32_t)animation->control.region.width);
    png_save_uint_32(header + 4, (uint32_t)animation->control.region.height);
    fwrite(file->data, 1, RG_PNG_SIGNATURE_SIZE, stream);
    rg_png_put_chunk(stream, "IHDR", header, sizeof header);
    if (animation->palette.size)
        rg_png_put_chunk(stream, "PLTE", animation->palette.data, animation->palette.size);
    if (animation->transparency.size)
        rg_png_put_chunk(stream, "tRNS", animation->transparency.data, animation->transparency.size);
    rg_png_chunk chunk;
    for (size_t at = animation->offset; next_chunk(file, &at, &chunk) && !rg_png_chunk_is(&chunk, "fcTL");) {
        if (rg_png_chunk_is(&chunk, "IDAT"))
            rg_png_put_chunk(stream, "IDAT", chunk.data, chunk.size);
        else if (rg_png_chunk_is(&chunk, "fdAT"))
            rg_png_put_chunk(stream, "IDAT", chunk.data + SEQUENCE_SIZE, chunk.size - SEQUENCE_SIZE);
    }
    rg_png_put_chunk(stream, "IEND", "", 0);
}

static bool decode_frame(const rg_animation *animation, rg_image *frame, rg_error *error)
{
    rg_bytes png = {0};
    FILE *stream = open_memstream(&png.data, &png.size);
    if (!stream)
        return rg_fail_memory(error);
    write_frame_as_png(animation, stream);
    bool written = !ferror(stream);
    bool ok = (fclose(stream) == 0 && written && png.data) || rg_fail_memory(error);
    ok = ok && rg_png_decode((const uint8_t *)png.data, png.size,
                             animation->canvas.deep ? RG_IMAGE_KEEP_DEEP : 0, frame, error);
    free(png.data);
    return ok;
}

static uint64_t sample_at(const rg_image *image, size_t index)
{
    return image->deep ? image->deep[index] : image->pixels[index];
}

static void set_sample(rg_image *image, size_t index, uint64_t value)
{
    if (image->deep)
        image->deep[index] = (uint16_t)value;
    image->pixels[index] = image->deep ? rg_sample_to_byte((uint16_t)value) : (uint8_t)value;
}

/* The PNG specification's "over", for colours that are not premultiplied, rounded to the nearest. */
static void blend_pixel(const rg_image *frame, size_t from, rg_image *canvas, size_t to)
{
    uint64_t most = canvas->deep ? UINT16_MAX : UINT8_MAX, alpha = sample_at(frame, from + 3);
    uint64_t front = alpha * most, back = (most - alpha) * sample_at(canvas, to + 3), both = front + back;
    if (alpha == 0)
        return;
    for (size_t c = 0; c < 3; c++)
        set_sample(canvas, to + c,
                   (sample_at(frame, from + c) * front + sample_at(canvas, to + c) * back + both / 2) / both);
    set_sample(canvas, to + 3, (both + most / 2) / most);
}

static void copy_span(const rg_image *source, size_t from, rg_image *target, size_t to, size_t samples)
{
    memcpy(target->pixels + to, source->pixels + from, samples);
    if (source->deep && target->deep)
        memcpy(target->deep + to, source->deep + from, samples * sizeof *target->deep);
}

static size_t row_start(const rg_animation *animation, uint32_t y)
{
    rg_rect region = animation->control.region;
    return 4 * (((size_t)region.y + y) * animation->canvas.width + (size_t)region.x);
}

static void draw(rg_animation *animation, const rg_image *frame, uint8_t blending)
{
    size_t samples = 4 * (size_t)frame->width;
    for (uint32_t y = 0; y < frame->height; y++) {
        if (blending == BLEND_SOURCE)
            copy_span(frame, y * samples, &animation->canvas, row_start(animation, y), samples);
        for (size_t i = 0; blending == BLEND_OVER && i < samples; i += 4)
            blend_pixel(frame, y * samples + i, &animation->canvas, row_start(animation, y) + i);
    }
}

static bool plan_disposal(rg_animation *animation, const rg_image *frame, rg_error *error)
{
    if (animation->control.disposal == DISPOSE_NONE)
        return true;
    if (!create_clear(&animation->afterwards, (rg_size){frame->width, frame->height}, frame->deep, error))
        return false;
    size_t samples = 4 * (size_t)frame->width;
    for (uint32_t y = 0; animation->control.disposal == DISPOSE_PREVIOUS && y < frame->height; y++)
        copy_span(&animation->canvas, row_start(animation, y), &animation->afterwards, y * samples, samples);
    return true;
}

bool rg_animation_advance(rg_animation *animation, rg_error *error)
{
    draw(animation, &animation->afterwards, BLEND_SOURCE);
    rg_image_free(&animation->afterwards);
    rg_image frame = {0};
    bool ok = read_control(animation, error) && decode_frame(animation, &frame, error) &&
              plan_disposal(animation, &frame, error);
    if (ok)
        draw(animation, &frame, animation->control.blending);
    rg_image_free(&frame);
    return ok;
}

void rg_animation_close(rg_animation *animation)
{
    rg_image_free(&animation->canvas);
    rg_image_free(&animation->afterwards);
}
