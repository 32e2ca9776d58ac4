/* Texture memory: loads, and the texels that a tile finds there. */
#ifndef RG_RDP_TMEM_H
#define RG_RDP_TMEM_H

#include "rdp/state.h"

enum {
    RG_RDP_TMEM_SIZE = 4096,
    RG_RDP_TMEM_HALF = 2048,
    RG_RDP_COPY_SIDE = 64, /* of a texture that holds all of it */
    RG_RDP_GROUP = 8,      /* the bytes that a load moves at a time */
};

typedef enum { RG_RDP_LOAD_TILE, RG_RDP_LOAD_BLOCK, RG_RDP_LOAD_PALETTE } rg_rdp_load_kind;

typedef struct {
    rg_rdp_load_kind kind;
    rg_rdp_tile tile;
    int32_t texel_size;     /* of the source */
    uint32_t first, stride; /* the source's first byte, and the bytes from row to row */
    int32_t rows, texels;   /* in each row */
    int32_t dxt;
} rg_rdp_load;

/* What a load command asks for; the tile already has its four numbers. */
rg_rdp_load rg_rdp_plan_load(rg_rdp_load_kind kind, const rg_rdp_tile *tile, rg_rdp_image image);
/* The byte after the last that it reads, and how many it moves. */
uint32_t rg_rdp_load_end(const rg_rdp_load *load);
uint32_t rg_rdp_load_size(const rg_rdp_load *load);

/* For the bytes of TMEM from `first` to `end`: 1 + the address that each comes from, or 0 if it stays. */
typedef struct {
    uint32_t first, end;
    uint32_t addresses[RG_RDP_TMEM_SIZE];
} rg_rdp_sources;

static inline uint32_t rg_rdp_source_of(const rg_rdp_sources *sources, uint32_t byte)
{
    return byte >= sources->first && byte < sources->end ? sources->addresses[byte] : 0;
}

void rg_rdp_trace_load(const rg_rdp_load *load, rg_rdp_sources *sources);

typedef struct {
    uint8_t bytes[RG_RDP_TMEM_SIZE];
    bool drawn[RG_RDP_TMEM_SIZE]; /* only `copy` has that byte */
    rg_texture copy;              /* a byte in each texel */
    uint64_t version, copy_version;
} rg_rdp_tmem;

/* How a tile is read. It is compared as memory. */
typedef struct {
    int32_t format, size, line, address, palette;
    int32_t tlut, tlut_ia;
    int32_t is_raw; /* for copy mode: 16 bits, and not a colour */
} rg_rdp_reading;

rg_rdp_reading rg_rdp_reading_of(const rg_rdp_tile *tile, const rg_rdp_modes *modes);

static inline bool rg_rdp_reads_yuv(const rg_rdp_reading *reading)
{
    return reading->format == RG_RDP_YUV && !reading->tlut;
}

/* Then the upper half of TMEM has the rest of each texel. */
static inline bool rg_rdp_is_split(const rg_rdp_reading *reading)
{
    return rg_rdp_reads_yuv(reading) ||
           (reading->format == RG_RDP_RGBA && reading->size == RG_RDP_32_BITS && !reading->tlut);
}

/* The bytes of TMEM that rows lie in, and the bits that a texel takes there. */
static inline int32_t rg_rdp_texel_room(const rg_rdp_reading *reading)
{
    return reading->tlut || rg_rdp_is_split(reading) ? RG_RDP_TMEM_HALF : RG_RDP_TMEM_SIZE;
}

static inline int32_t rg_rdp_texel_bits(const rg_rdp_reading *reading)
{
    return rg_rdp_reads_yuv(reading) ? 8 : reading->size == RG_RDP_32_BITS ? 16 : 4 << reading->size;
}

static inline uint32_t rg_rdp_entry_address(uint32_t entry)
{
    return (RG_RDP_TMEM_HALF + RG_RDP_GROUP * entry) % RG_RDP_TMEM_SIZE;
}

uint32_t rg_rdp_texel_address(const rg_rdp_reading *reading, int32_t i, int32_t j);
/* Its bits, from the bytes of TMEM or any like them. YUV gives U, V, Y, Y from the top down. */
uint32_t rg_rdp_texel_at(const uint8_t *bytes, const rg_rdp_reading *reading, int32_t i, int32_t j);
/* The palette entry that those bits select, and one of the four copies of an entry. */
uint32_t rg_rdp_entry_of(const rg_rdp_reading *reading, uint32_t texel);
uint32_t rg_rdp_entry_at(const uint8_t *bytes, uint32_t entry, uint32_t copy);
/* The packed colour of a texel's bits, where there is no palette. */
uint32_t rg_rdp_expand(int32_t format, int32_t size, uint32_t texel);
/* What a view holds for those bits. */
uint32_t rg_rdp_decode(const uint8_t *bytes, const rg_rdp_reading *reading, uint32_t texel, uint32_t copy);

#endif
