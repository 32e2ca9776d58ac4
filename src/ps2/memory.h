/* The GS's 4 MiB of local memory, as packets address it. */
#ifndef RG_PS2_MEMORY_H
#define RG_PS2_MEMORY_H

#include "raster/frame.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    RG_GS_BLOCK_BYTES = 256,
    RG_GS_PAGE_BLOCKS = 32,
    RG_GS_MEMORY_BLOCKS = 16384,
    RG_GS_MAX_TEXTURE_LOG2 = 10,
    RG_GS_MAX_TEXTURE_SIZE = 1 << RG_GS_MAX_TEXTURE_LOG2,
    RG_GS_MAX_BUFFER_SIZE = 2048,
    RG_GS_PALETTE_SIZE = 256,
};

typedef struct {
    uint32_t base;   /* in blocks */
    uint32_t width;  /* in 64 pixels */
    uint32_t format; /* a PSM, such as RG_GS_PSMCT32 */
} rg_gs_buffer;

/* What a pixel takes in a transfer; 0 if there is no such format. The bytes are rounded up. */
uint32_t rg_gs_pixel_bits(uint32_t format);
uint32_t rg_gs_pixel_bytes(uint32_t format);
/* The first block after those that a box of pixels at the buffer's corner occupies. */
uint32_t rg_gs_buffer_end(rg_gs_buffer buffer, rg_size size);
/* Exchanges bits 3 and 4: a palette index to its place in the 16x16 image, or back. */
uint32_t rg_gs_palette_place(uint32_t index);
/* Whether the box lies within the width of the buffer. One that does not runs on into other pages. */
bool rg_gs_check_box(rg_gs_buffer buffer, rg_rect box, rg_error *error);

/* ---- A checker of uploads, for programs that call it. The GS itself does not. ----

   It knows PSMCT32, PSMT8 and PSMZ32, and not the shuffle of pixels inside a block. Each block remembers
   which part of which buffer it holds, and a read that finds anything else there fails. */

typedef enum { RG_GS_BLOCK_UNTOUCHED, RG_GS_BLOCK_UPLOADED, RG_GS_BLOCK_DRAWN } rg_gs_block_use;

typedef struct {
    rg_gs_block_use use;
    rg_gs_buffer buffer;
    uint32_t column, row; /* in blocks, within that buffer */
    bool shown;           /* drawn, and part of the picture or of its depth */
    uint16_t stale[16];   /* for each row, the pixels still left from another buffer */
    uint8_t bytes[RG_GS_BLOCK_BYTES];
} rg_gs_block;

/* Starts zeroed. */
typedef struct {
    rg_gs_block blocks[RG_GS_MEMORY_BLOCKS];
    bool has_upload[RG_GS_MEMORY_BLOCKS]; /* by base */
} rg_gs_memory;

/* The columns, or the rows, that a read touches: a bit each. */
typedef struct {
    uint16_t bits[RG_GS_MAX_TEXTURE_SIZE / 16];
} rg_gs_lines;

static inline void rg_gs_lines_add(rg_gs_lines *lines, uint32_t line)
{
    lines->bits[line / 16] |= (uint16_t)(1u << line % 16);
}

/* Stores `count` pixels of one row of a box that rg_gs_check_box allows,
   and sets `*changed` if the buffer now reads differently. */
bool rg_gs_memory_write(rg_gs_memory *memory, rg_gs_buffer buffer, uint32_t x, uint32_t y,
                        const uint8_t *pixels, uint32_t count, bool *changed, rg_error *error);

/* Notes that the box of a frame or Z buffer is drawn to. Sets `*overwrote` if uploaded pixels were lost. */
bool rg_gs_memory_claim(rg_gs_memory *memory, rg_gs_buffer buffer, rg_rect box, rg_size picture,
                        bool *overwrote, rg_error *error);

/* Whether every pixel where those lines cross was uploaded as part of this buffer, or never written. */
bool rg_gs_memory_check_read(const rg_gs_memory *memory, rg_gs_buffer buffer, const rg_gs_lines *columns,
                             const rg_gs_lines *rows, rg_error *error);
/* A colour or an index; 0 where the buffer has none. */
uint32_t rg_gs_memory_read(const rg_gs_memory *memory, rg_gs_buffer buffer, uint32_t x, uint32_t y);

#ifdef __cplusplus
}
#endif

#endif
