/* Who wrote each part of memory last, for warnings and for `explain`. No pixel depends on it. Transfers are
   known to the pixel, and draws to the block. */
#ifndef RG_PS2_WRITERS_H
#define RG_PS2_WRITERS_H

#include "console/sources.h"
#include "ps2/layout.h"

typedef struct {
    rg_console_source source;
    rg_gs_buffer buffer;
    rg_rect box;
} rg_gs_writer;

/* Writers are numbered from 1 in the order of time, and 0 is none. */
typedef struct {
    uint32_t transfer; /* of the whole block */
    uint32_t *nibbles; /* NULL, or any later transfer of each four bits */
    uint32_t draws[2]; /* of the low 24 bits of its words, and of the top bytes */
} rg_gs_block_writers;

/* Starts zeroed. */
typedef struct {
    RG_ARRAY(rg_gs_writer) list;
    rg_gs_block_writers blocks[RG_GS_MEMORY_BLOCKS];
    uint32_t last_transfers[RG_GS_MEMORY_BLOCKS]; /* by base */
    rg_gs_map maps[2];                            /* kept for a frame and its Z buffer */
} rg_gs_writers;

void rg_gs_writers_free(rg_gs_writers *writers);

/* The box is not empty. A draw may change the bits of each word that `mask` has. */
bool rg_gs_writers_add_transfer(rg_gs_writers *writers, rg_gs_writer transfer, rg_error *error);
bool rg_gs_writers_add_draw(rg_gs_writers *writers, rg_gs_buffer buffer, rg_rect box, uint32_t mask,
                            rg_error *error);

uint32_t rg_gs_writer_at(const rg_gs_writers *writers, rg_gs_place place);
/* The same, leaving out draws. */
uint32_t rg_gs_transfer_at(const rg_gs_writers *writers, rg_gs_place place);
/* Whether a pixel was last transferred as part of this buffer, but has been written since as part of another.
 */
bool rg_gs_was_overwritten(const rg_gs_writers *writers, const rg_gs_map *map, int32_t x, int32_t y);
/* Whether one transfer is known to hold for the whole block. */
bool rg_gs_block_has_one_writer(const rg_gs_writers *writers, rg_gs_place place);
typedef RG_ARRAY(rg_console_area) rg_gs_areas;
/* Adds the blocks of a box that one transfer wrote whole. False if memory runs out. */
bool rg_gs_list_transfers(const rg_gs_writers *writers, rg_gs_buffer buffer, rg_rect box, rg_gs_areas *areas);
/* Whether nothing wrote the blocks of a box. */
bool rg_gs_is_unwritten(const rg_gs_writers *writers, rg_gs_buffer buffer, rg_rect box);

/* Reading only the colour of 32-bit pixels counts as reading them in their own format. */
bool rg_gs_reads_as_written(uint32_t read, uint32_t written);

/* For number 0, one that is RG_CONSOLE_UNWRITTEN. */
rg_gs_writer rg_gs_writer_numbered(const rg_gs_writers *writers, uint32_t number);

#endif
