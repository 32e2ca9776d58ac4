/* Which values, variables and constructs of a kernel differ between lanes. What does not needs no mask, and
   is computed once for a whole group. */
#ifndef RG_RASTER_COMPILE_FLOW_H
#define RG_RASTER_COMPILE_FLOW_H

#include "raster/kernel.h"

typedef struct {
    /* For a construct: lanes can wait at its END while others are inside. For a BREAK: it may take only some
       lanes. For a store: it must leave the lanes that wait alone. */
    bool varies;
    bool shows_to_neighbours; /* a derivative may read it in a lane that is not running */
    rg_value end;             /* of a construct */
    uint32_t first_zeroed;    /* a variable to zero before this node, counted from 1 */
} rg_node_flow;

typedef struct {
    rg_value first, last; /* outside these nodes, nothing that it holds matters */
    bool varies, shows_to_neighbours;
    bool in_array;
    uint32_t next_zeroed;
} rg_variable_flow;

typedef struct {
    rg_node_flow *nodes; /* by value */
    rg_variable_flow *variables;
} rg_flow;

/* With `has_helpers`, lanes run beside the picture's for their derivatives. Free both arrays, whatever the
   result; false when memory is short. */
bool rg_find_flow(const rg_kernel *kernel, bool has_helpers, rg_flow *flow);

#endif
