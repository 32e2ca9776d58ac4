/* A kernel as machine code. It reads the interpreter's slots and varyings, and leaves its outputs where the
   interpreter would, so either can run any batch. */
#ifndef RG_RASTER_COMPILE_COMPILED_H
#define RG_RASTER_COMPILE_COMPILED_H

#include "raster/compile/target.h"
#include "raster/kernel.h"

/* What the code may assume of a draw. It is hashed and compared as memory. */
typedef struct {
    rg_sampler samplers[RG_MAX_BINDINGS];
    uint32_t uniform_count;
    uint32_t has_helpers; /* see rg_job's `needs_quads` */
    uint32_t logs;        /* it keeps each value that it computes, for a trace */
} rg_compile_state;

/* A table's number is its kind x RG_MAX_BINDINGS + the buffer or texture that it belongs to. */
typedef enum {
    RG_TABLE_UNIFORMS,
    RG_TABLE_ARRAYS, /* the worker's memory, for variables that are indexed */
    RG_TABLE_BUFFER,
    RG_TABLE_BUFFER_LENGTH,
    RG_TABLE_SQUARES, /* a buffer as RG_OP_READ_MIXED sees it: at least four words */
    RG_TABLE_SQUARES_LENGTH,
    RG_TABLE_TEXTURE, /* the rg_prepared_texture itself */
    RG_TABLE_TEXELS,
    RG_TABLE_FOOTPRINTS,
    RG_TABLE_TEXTURE_WORDS,
    RG_TABLES = (RG_TABLE_TEXTURE_WORDS + 1) * RG_MAX_BINDINGS
} rg_table_kind;

enum { RG_LOGGED_VALUES = 8192 }; /* for each lane */

/* One function, which runs over the whole batch before the next does. */
typedef struct {
    rg_kernel_function *run;
    size_t entry; /* in the code of all kernels */
    uint32_t *constants;
    uint32_t group_lanes;
} rg_phase;

enum { RG_MOST_PHASES = 4 };

typedef struct rg_compiled {
    rg_phase phases[RG_MOST_PHASES];
    uint32_t phase_count;
    uint32_t group_lanes;     /* the largest: a phase must fill every lane that a later one reads */
    bool runs;                /* otherwise the interpreter must */
    RG_ARRAY(rg_step) inputs; /* the interpreter runs these over the batch first, */
    rg_step discards[2];      /* and these last */
    uint32_t discard_count;
    RG_ARRAY(uint32_t) outputs; /* the registers that hold its results, each once */
    uint32_t bytes_per_lane;    /* of code: a measure of its work */
    uint8_t tables[RG_TABLES];
    uint32_t table_count;
    uint32_t log, spills,
        memory_words; /* in the worker's memory; the log has a row of `group_words` a value */

    const rg_kernel *kernel;
    rg_compile_state state;
    struct rg_compiled *next_in_bucket;
} rg_compiled;

#endif
