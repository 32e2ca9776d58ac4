/* What console programs tell `explain` about where their data came from. They do it with labelled values that
   nothing uses, which cost nothing unless a pixel is traced. */
#ifndef RG_CONSOLE_SOURCES_H
#define RG_CONSOLE_SOURCES_H

#include "raster/frame.h"

/* The names of the programs that only pass on what they fetch from their first texture. */
#define RG_CONSOLE_GATHERING "memory"
#define RG_CONSOLE_LOADING "image from memory"
#define RG_CONSOLE_STORING "image to memory"
#define RG_CONSOLE_DECODING "texels from memory"
#define RG_CONSOLE_COPYING "copy within memory"
#define RG_CONSOLE_UPLOADING "upload to memory"

/* The start of the name of a program that draws an RDP primitive, which the rest of the name describes. Its
   first output is the colour image's word, and any other the depth image's. */
#define RG_CONSOLE_RDP "the RDP: "

/* These three follow a fetch, and their second operand is a mask: the bits of a fetched cell that make a
   pixel, those that the host has not replaced, or those of a cell that a fetched pixel replaces. */
#define RG_CONSOLE_BITS_READ "bits read"
#define RG_CONSOLE_BITS_KEPT "bits kept"
#define RG_CONSOLE_BITS_WRITTEN "bits written"
/* After a labelled texel: a read of the first word of an rg_console_source in a buffer. */
#define RG_CONSOLE_SOURCE "source"

typedef enum {
    RG_CONSOLE_UNWRITTEN,
    RG_CONSOLE_UPLOADED,
    RG_CONSOLE_COPIED,
    RG_CONSOLE_DRAWN,  /* never in a buffer: the fetch itself leads to the draw */
    RG_CONSOLE_LOADED, /* of a palette */
    /* Added to a kind if two more sources follow: the load of the texel's palette, and what wrote that. */
    RG_CONSOLE_HAS_PALETTE = 0x100,
} rg_console_source_kind;

/* What wrote a texel, unless it was drawn since. */
typedef struct {
    uint32_t kind;
    rg_origin origin;
} rg_console_source;

enum { RG_CONSOLE_SOURCE_WORDS = sizeof(rg_console_source) / sizeof(uint32_t) };

/* A draw that loads an image may have a buffer of these, for pixels that were not drawn. */
typedef struct {
    rg_rect box;
    rg_console_source source;
} rg_console_area;

enum { RG_CONSOLE_AREA_WORDS = sizeof(rg_console_area) / sizeof(uint32_t) };

static inline void rg_console_note_bits(rg_builder *b, const char *label, rg_value fetched, rg_value mask)
{
    if (!rg_builder_is_constant(b, fetched, &(uint32_t){0}))
        rg_label_as(b, rg_op2(b, RG_OP_AND, fetched, mask), RG_TYPE_UINT, label);
}

#endif
