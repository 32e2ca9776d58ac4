/* Writing RDP dumps, and seeded random ones. */
#ifndef RG_TESTS_RDP_STREAMS_H
#define RG_TESTS_RDP_STREAMS_H

#include "raster/array.h"
#include "rdp/records.h"

/* Its bytes are `items`, and there are 4 for each of `count`. Free `items`. */
typedef RG_ARRAY(uint32_t) rdp_stream;

rdp_stream rdp_begin(void);
void rdp_record(rdp_stream *stream, rg_rdp_record_kind kind);
/* The words are as a dump holds them: RDRAM's are numbers, and the hidden memory's are four bytes. */
void rdp_stage(rdp_stream *stream, rg_rdp_record_kind kind, uint32_t address, const uint32_t *words,
               uint32_t count);
/* `words` has as many as the command; the id is put into the first. */
void rdp_command_of(rdp_stream *stream, uint32_t id, const uint64_t *words);
void rdp_command(rdp_stream *stream, uint32_t id, uint64_t word);

/* Fields of commands. */
static inline uint64_t rdp_corners(uint64_t high_x, uint64_t high_y, uint64_t tile, uint64_t low_x,
                                   uint64_t low_y)
{
    return (high_x & 4095) << 44 | (high_y & 4095) << 32 | tile << 24 | (low_x & 4095) << 12 | (low_y & 4095);
}

static inline uint64_t rdp_image(uint64_t format, uint64_t size, uint64_t width, uint64_t address)
{
    return format << 53 | size << 51 | (width - 1) << 32 | address;
}

/* A random dump touches no memory from here on. */
enum { RDP_RANDOM_MEMORY = 1 << 18 };

/* A whole valid file, whose frames suit a picture of about that size. A seed gives the same everywhere. */
rdp_stream rdp_random_stream(uint64_t seed, rg_size size, uint32_t frames);
/* Records one on the picture. */
bool rdp_random_draws(rg_frame *frame, uint64_t seed, rg_error *error);

#endif
