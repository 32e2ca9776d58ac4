/* Walking a DMA source chain. */
#ifndef RG_PS2_CHAIN_H
#define RG_PS2_CHAIN_H

#include "raster/array.h"
#include "raster/error.h"

typedef struct {
    uint64_t tag;
    uint32_t address, data; /* in memory */
    uint32_t joined;        /* where its data starts among that of the whole chain */
} rg_gs_link;

typedef RG_ARRAY(rg_gs_link) rg_gs_chain;

/* Appends the tags to an empty chain; after a failure, those up to the fault. */
bool rg_gs_chain_walk(rg_gs_chain *chain, const uint8_t *memory, size_t size, uint32_t address,
                      rg_error *error);
/* The data of a whole chain. Free it; NULL if memory is short. */
uint8_t *rg_gs_chain_join(const rg_gs_chain *chain, const uint8_t *memory, uint32_t *size);

typedef struct {
    char text[40];
} rg_gs_link_text;

/* Such as "the CALL tag at byte 96". */
rg_gs_link_text rg_gs_describe_link(const rg_gs_link *link);

#endif
