/* Reading a GIF packet stream: tags, and the register writes and pixels that they carry. */
#ifndef RG_PS2_GIF_H
#define RG_PS2_GIF_H

#include "ps2/registers.h"
#include "raster/error.h"

#include <stddef.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { RG_GIF_MAX_BYTES = 1 << 30, RG_GIF_MAX_DMA_TAGS = 1 << 22 };

typedef enum { RG_GIF_TAG, RG_GIF_WRITE, RG_GIF_PIXELS, RG_GIF_DMA_TAG } rg_gif_event_kind;

typedef struct {
    rg_gif_event_kind kind;
    uint32_t offset; /* in bytes; in a chain, the address in its memory */

    /* A write, in the register's own layout. A vertex with ADC set arrives as XYZ3 or XYZF3. */
    uint32_t address;
    uint64_t value;

    /* A tag or write as the stream spells it: the descriptor or address, its bits and their layout. */
    uint32_t sent_address;
    rg_gs_quadword sent;
    rg_gs_register layout;

    const uint8_t *pixels;
    uint32_t pixel_bytes;
} rg_gif_event;

typedef bool rg_gif_visitor(void *context, const rg_gif_event *event, rg_error *error);

/* Stops at the first failure, its own or the visitor's, whose message then starts with the byte offset.
   The visitor's error is never NULL. */
bool rg_gif_read(const uint8_t *bytes, size_t size, rg_gif_visitor *visit, void *context, rg_error *error);

/* Prints a line for each tag and write, up to the fault if the stream is malformed. */
bool rg_gif_list(const uint8_t *bytes, size_t size, FILE *out, rg_error *error);

/* The same two for the joined data of the DMA source chain that starts at `address` of `memory`. Each DMA tag
   comes before the events that start in its data. A faulty chain gives only its DMA tags. */
bool rg_gif_read_chain(const uint8_t *memory, size_t size, uint32_t address, rg_gif_visitor *visit,
                       void *context, rg_error *error);
bool rg_gif_list_chain(const uint8_t *memory, size_t size, uint32_t address, FILE *out, rg_error *error);

static inline uint32_t rg_gif_descriptor_count(rg_gs_quadword tag)
{
    uint32_t count = rg_gs_quadword_get(tag, RG_GS_TAG_NREG);
    return count ? count : 16;
}

static inline uint32_t rg_gif_descriptor(rg_gs_quadword tag, uint32_t index)
{
    return tag.half[1] >> 4 * index & 15;
}

#ifdef __cplusplus
}
#endif

#endif
