/* Exact simplifications of a lane program, ahead of register allocation. */
#ifndef RG_RASTER_OPTIMISE_H
#define RG_RASTER_OPTIMISE_H

#include "raster/program.h"

/* Node i defines value i + 1, as instructions do. */
typedef struct rg_node {
    rg_instruction instruction;
    uint32_t uses;
    uint32_t construct; /* the value number of the innermost construct around it, or 0 */
    uint32_t place;     /* in a kernel: a slot's or interpolated varying's offset, or a flat one's position */
    bool live;
    bool uniform;        /* the same for all lanes of a draw */
    bool computed_float; /* may be a NaN whose bits depend on the machine */
} rg_node;

typedef struct {
    rg_node *nodes;
    uint32_t node_count, variable_count;
    /* For each variable, the first of its family: the variables that indexed access ties together. */
    uint32_t *family;
} rg_optimised;

/* Free both arrays afterwards, whatever the result; false when memory is short. */
bool rg_optimise(const rg_program_desc *program, bool keep_labels, rg_optimised *result);

static inline bool rg_op_stores(rg_op op)
{
    return op == RG_OP_SET || op == RG_OP_SET_AT;
}

static inline bool rg_op_loads(rg_op op)
{
    return op == RG_OP_GET || op == RG_OP_GET_AT;
}

#endif
