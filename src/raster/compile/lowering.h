/* Turning a kernel's operations into a graph of primitives. */
#ifndef RG_RASTER_COMPILE_LOWERING_H
#define RG_RASTER_COMPILE_LOWERING_H

#define RG_LANES_RECORDED
#include "raster/compile/compiled.h"
#include "raster/compile/flow.h"
#include "raster/lanes/lanes.h"

typedef struct {
    rg_value node;
    uint32_t mask;  /* the variable that holds the lanes running here */
    uint32_t owner; /* the depth of the construct that made it: this one, if its lanes vary */
    uint32_t end_label, loop_label;
    bool flat;  /* so short that it runs without a jump */
    bool leaks; /* lanes may have left the constructs around it too */
} rg_open_construct;

typedef struct {
    rg_graph *graph;
    rg_compiled *compiled;
    rg_flow flow;
    rg_ref *refs;        /* by value */
    uint32_t *variables; /* the graph's; or in an array, the word where it lies */

    rg_open_construct constructs[RG_MAX_NESTING + 1]; /* the first is the kernel itself */
    uint32_t depth;
    uint32_t alive, trimmed, iterations, logged; /* variables, or 0 where the kernel needs none */
} rg_lowering;

/* lower.c: false if memory is short or the kernel too large. Release the graph whatever the result. */
bool rg_lower(rg_compiled *compiled, rg_graph *graph);
/* Returns the offset of new words in the worker's memory. */
uint32_t rg_reserve_words(rg_lowering *self, uint32_t count);
/* The result of a step that the interpreter runs beforehand. */
rg_ref rg_lower_input(rg_lowering *self, uint32_t op, uint32_t immediate);
void rg_note_output(rg_lowering *self, uint32_t offset);
void rg_store_lanes(rg_lowering *self, uint32_t offset, rg_ref value);

/* control.c */
void rg_begin_control(rg_lowering *self);
void rg_lower_control(rg_lowering *self, rg_value value);
void rg_end_control(rg_lowering *self);
rg_ref rg_running_lanes(rg_lowering *self);

/* variables.c */
void rg_place_variables(rg_lowering *self);
void rg_zero_variables(rg_lowering *self, rg_value before);
rg_ref rg_lower_access(rg_lowering *self, rg_value value);
void rg_log_value(rg_lowering *self, rg_ref value);

/* integers.c */
rg_ref rg_lower_division(rg_op op, rg_ref a, rg_ref b);
rg_ref rg_lower_shift(rg_op op, rg_ref a, rg_ref count);

/* quads.c: each lane's value from the first or second column or row of its quad. */
rg_ref rg_quad_side(rg_ref value, bool rows, bool second);
rg_ref rg_quad_difference(rg_ref value, bool rows);

/* reads.c. An offset counts words. */
typedef struct {
    uint8_t number;
    uint32_t offset;
} rg_table;

rg_table rg_use_table(rg_lowering *self, rg_table_kind kind, uint32_t binding, uint32_t offset);
/* With no index, the table's first word. */
rg_ref rg_read_table(rg_table table, rg_ref index);
/* The four words from index << shift. */
void rg_read_four(rg_table table, rg_ref index, uint32_t shift, rg_ref four[4]);
rg_ref rg_lower_read(rg_lowering *self, const rg_instruction *instruction, const rg_ref *operands);

/* textures.c */
rg_ref rg_lower_texture(rg_lowering *self, const rg_instruction *instruction, const rg_ref *operands);

static inline const rg_node *rg_lowered_node(const rg_lowering *self, rg_value value)
{
    return &self->compiled->kernel->program.nodes[value - 1];
}

static inline rg_ref rg_lowered_operand(const rg_lowering *self, rg_value value, size_t operand)
{
    return self->refs[rg_lowered_node(self, value)->instruction.operands[operand]];
}

#endif
