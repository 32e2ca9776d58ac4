/* Holding pipelines, engines and thread counts against the scalar pipeline on one thread. */
#ifndef RG_TESTS_SAME_BITS_H
#define RG_TESTS_SAME_BITS_H

#include "random/frames.h"
#include "runner/runner.h"

#include <stdio.h>

/* Draws `frame`, and counts its fragments. */
typedef bool frame_drawer(const rg_runner *runner, const rg_frame *frame, uint32_t threads, uint8_t *pixels,
                          uint64_t *fragments, rg_error *error);
frame_drawer draw_on_runner;

typedef struct {
    uint64_t first_seed;
    uint64_t frames;          /* on each native pipeline, with 1, 2 and 7 threads, which the engines share */
    uint64_t emulated_frames; /* on each emulated one, on both engines, each with one of those in turn */
    const char *folder;       /* receives SEED.frame, reduced, for each failure */
    frame_drawer *draw;
    FILE *log;
} same_bits_run;

/* False if any frame differed or could not be drawn. */
bool check_same_bits(const same_bits_run *run);

#endif
