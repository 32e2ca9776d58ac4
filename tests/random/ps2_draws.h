/* Seeded random PlayStation 2 drawing. It needs only src/raster/, src/console/ and src/ps2/, and no libpng.
 */
#ifndef RG_TESTS_PS2_DRAWS_H
#define RG_TESTS_PS2_DRAWS_H

#include "ps2/packet.h"

/* Records a few valid draws, uploads and copies, whose buffers overlap. A seed gives the same frame
   everywhere. */
bool ps2_random_draws(rg_frame *frame, uint64_t seed, rg_error *error);

/* The stream behind them. S, T and Q are multiples of 1/1024. Free it whatever the result. */
bool ps2_random_stream(rg_gs_packet *stream, rg_size picture, uint64_t seed, rg_error *error);

/* For a picture of up to 128x64, such a stream keeps to this many pages from that one on. */
enum { PS2_RANDOM_PAGES = 64 };
uint32_t ps2_random_first_page(uint64_t seed);

#endif
