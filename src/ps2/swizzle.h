/* The layouts as lane programs.

   Outside memory a pixel is a word. That of a 16-bit colour is unpacked, with an alpha of 0x80 or 0, so that
   a frame's plane is also its picture. Every other pixel is its own bits. */
#ifndef RG_PS2_SWIZZLE_H
#define RG_PS2_SWIZZLE_H

#include "console/memory.h"
#include "ps2/layout.h"

#define RG_GS_16_BIT_COLOR 0x80f8f8f8u /* the bits that an unpacked colour may have */

extern const rg_console_layout rg_gs_console_layout;

static inline rg_console_image rg_gs_image(rg_gs_buffer buffer)
{
    return (rg_console_image){buffer.format, buffer.base, buffer.width};
}

/* A 24-bit frame is drawn in whole words, so that it is one image with the 32-bit frame in its place. */
rg_gs_buffer rg_gs_in_whole_words(rg_gs_buffer buffer);
/* In a Z buffer 16 bits are a number, and are not unpacked. */
rg_console_image rg_gs_depth_image(rg_gs_buffer buffer);
rg_gs_buffer rg_gs_buffer_of(rg_console_image image);

rg_value rg_gs_emit_unpacked(rg_builder *b, rg_value bits);
rg_value rg_gs_emit_packed(rg_builder *b, rg_value color);

/* How a program gets at the pixels of a buffer that may have been drawn. */
typedef struct {
    uint32_t format;
    uint32_t from_plane; /* the texture is a box of the buffer itself, not a run of cells */
} rg_gs_reading;

enum { RG_GS_READER_UNIFORMS = 3 };

typedef struct {
    rg_gs_reading reading;
    rg_texture texture; /* for the draw's first */
    uint32_t uniforms[RG_GS_READER_UNIFORMS];
} rg_gs_reader;

/* For a box that is not empty, as it is now. */
bool rg_gs_open_reader(rg_console *console, rg_gs_buffer buffer, rg_rect box, rg_gs_reader *reader,
                       rg_error *error);
/* The word of a pixel. The reader's uniforms start at `first_uniform`. */
rg_value rg_gs_emit_read(rg_builder *b, rg_gs_reading reading, uint32_t first_uniform, rg_value x,
                         rg_value y);

#endif
