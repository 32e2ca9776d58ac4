/* A renderer's compiled kernels: one for each pair of a kernel and a state that its draws use. */
#ifndef RG_RASTER_COMPILE_COMPILER_H
#define RG_RASTER_COMPILE_COMPILER_H

#include "raster/compile/compiled.h"

/* In all of a renderer's kernels. A branch of Arm's reaches no further. */
enum { RG_MOST_CODE_BYTES = 1 << 27 };

/* Start from zero, with the first two fields set. */
typedef struct {
    const rg_compile_target *target;
    uint32_t bucket_count; /* about the number of draws */
    rg_compiled **buckets;
    rg_machine_code code; /* until it is finished, */
    uint8_t *executable;  /* and afterwards */
    size_t executable_size;
    uint32_t memory_words; /* the most that any kernel needs */
    uint64_t node_count;
} rg_compiler;

/* NULL for scalar. Any host can compile for any target. */
const rg_compile_target *rg_compile_target_of(rg_pipeline pipeline);

/* NULL when memory is short. A kernel that is too large has no phases, and never `runs`. */
const rg_compiled *rg_compile(rg_compiler *compiler, const rg_kernel *kernel, const rg_compile_state *state);
/* Lets every kernel so far run; nothing may be compiled afterwards. False if the system refuses. */
bool rg_compiler_finish(rg_compiler *compiler);
void rg_compiler_release(rg_compiler *compiler);

#endif
