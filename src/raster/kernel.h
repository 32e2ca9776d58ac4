/* A kernel is a lane program compiled for the interpreter: steps over a worker's memory. */
#ifndef RG_RASTER_KERNEL_H
#define RG_RASTER_KERNEL_H

#include "raster/optimise.h"

enum {
    RG_BATCH = 512, /* lanes that one step runs over, at most */
    /* The gap lets loops run over a register's ends, and keeps registers off the same cache sets. */
    RG_REGISTER_GAP = 48,
    RG_REGISTER_WORDS = RG_BATCH + RG_REGISTER_GAP,
    RG_GROUP_VECTORS = 4, /* steps advance by a group of this many vectors */
    /* Lanes that will not be written may loop this long on their own, and longer only beside one that will.
     */
    RG_HELPER_ITERATIONS = 1024,
};

/* Steps beyond the public operations. */
enum {
    RG_STEP_COPY = RG_OP_COUNT,
    RG_STEP_ACTIVATE, /* sets the outermost mask, as its immediate says */
    RG_STEP_REPEAT,   /* the end of a loop */
};

typedef enum { RG_ACTIVATE_NEEDED, RG_ACTIVATE_COVERED /* without helper lanes */ } rg_activation;

/* A register, which holds a value for each lane of the batch, or a slot, which holds one group of
   copies of a uniform value. */
typedef struct {
    uint32_t offset; /* in words */
    uint32_t stride; /* words from one group to the next: 0 for a slot */
} rg_operand;

/* Each depth of nesting has a register that masks the lanes running there. They lie one after another.
   The step that opens a construct has its body's mask as its result. */
typedef struct {
    uint32_t op;
    uint32_t result;
    rg_operand operands[RG_MAX_OPERANDS];
    uint32_t mask; /* of the lanes that run this step; 0 outside all constructs, where all do */
    uint32_t immediate;
    uint32_t length; /* an array's length, or a DISCARD's depth */
    uint32_t jump;   /* the step to go on from, when a control step takes its branch */
    uint32_t floats; /* bit i: operand i, or the result for RG_MAX_OPERANDS, may be a computed NaN */
    const rg_instruction *source;
} rg_step;

typedef struct {
    enum { RG_SLOT_CONSTANT, RG_SLOT_UNIFORM, RG_SLOT_COMPUTED } kind;
    uint32_t value; /* the bits, or the uniform word's number */
} rg_slot;

typedef struct {
    const char *name;
    uint32_t group_words, memory_words;
    uint32_t batch_lanes; /* the most that suit a fragment kernel */
    rg_slot *slots;       /* slot i lies at i x group_words; slot 0 is zero */
    uint32_t slot_count;
    rg_step *prologue, *steps; /* the prologue fills the computed slots, once for each draw */
    uint32_t prologue_count, step_count;
    uint32_t iterations; /* the register that counts each lane's loop iterations */

    rg_operand outputs[RG_VERTEX_OUTPUTS];
    bool has_output[RG_VERTEX_OUTPUTS];

    /* The varyings that a fragment kernel reads: smooth, then affine, then flat ones. Vertices store them
       in this order, and the first two kinds arrive in the registers from `first_register` on. */
    uint8_t varyings[3 * RG_MAX_VARYINGS];
    uint32_t smooth_count, affine_count, varying_count;
    uint32_t first_register;

    const rg_name *inputs;
    uint32_t input_count;
    uint32_t filtered_textures, implicit_textures; /* bit n: any sampling, and RG_OP_SAMPLE, of texture n */
    uint32_t packed_textures;                      /* and any read or measure of its packed texels */
    uint64_t planes_read;                          /* of the target; a bit each */
    bool has_derivatives, discards, trims, indexes_uniforms;
    rg_optimised program; /* what the steps' `source` points into, and what is compiled */
} rg_kernel;

/* `program` must have passed rg_program_check, and its name and inputs must outlive the kernel. For
   tracing, labelled values are all computed, each by a step of its own. NULL when memory is short. */
rg_kernel *rg_kernel_compile(const rg_program_desc *program, uint32_t lanes, bool tracing);
void rg_kernel_destroy(rg_kernel *kernel);

#endif
