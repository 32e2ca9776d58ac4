/* Deciding whether a lane program is well formed. */
#ifndef RG_RASTER_PROGRAM_CHECK_H
#define RG_RASTER_PROGRAM_CHECK_H

#include "raster/program.h"

/* The least that a draw must supply to the program. */
typedef struct {
    uint32_t uniform_words, textures, buffers, primitive_words;
    bool internal; /* it has operations that only the renderer may use */
} rg_program_needs;

bool rg_program_check(const rg_program_desc *program, rg_program_needs *needs, rg_error *error);

/* For a pure operation other than CONSTANT. */
bool rg_op_takes_immediate(rg_op op, uint32_t n);

static inline bool rg_op_opens_construct(rg_op op)
{
    return op == RG_OP_BLOCK || op == RG_OP_IF || op == RG_OP_LOOP;
}

static inline bool rg_op_reads_texel(rg_op op)
{
    return op == RG_OP_SAMPLE || op == RG_OP_SAMPLE_LEVEL || op == RG_OP_FETCH;
}

static inline bool rg_op_gives_color(rg_op op)
{
    return rg_op_reads_texel(op) || op == RG_OP_PACK || op == RG_OP_MODULATE || op == RG_OP_PAIR_JOIN ||
           op == RG_OP_TARGET_COLOR;
}

#endif
