/* Whole programs, timed by hyperfine and held to the speed gate. */
#ifndef RG_TIMING_PROGRAMS_H
#define RG_TIMING_PROGRAMS_H

#include "raster/error.h"

#include <jansson.h>

enum { RG_MOST_PROGRAMS = 32, RG_PROGRAM_SECONDS = 300 };

typedef struct {
    char name[256];
    const char *command;
} rg_timed_program;

typedef struct {
    rg_timed_program items[RG_MOST_PROGRAMS];
    uint32_t count;
    uint32_t baseline; /* an index */
    uint64_t pixels;   /* that one run draws, or 0 if unknown */
    double seconds;    /* to spend on each in the first rounds */
    double time_limit; /* of one run */
    double threshold;
} rg_program_plan;

/* Adds to "commands" and "comparisons", and sets "against". Any run that fails is an error. */
bool rg_bench_programs(const rg_program_plan *plan, json_t *figures, rg_error *error);

#endif
