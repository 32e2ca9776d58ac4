#include "raster/compile/flow.h"

#include "raster/bits.h"
#include "raster/program_check.h"

#include <stdlib.h>

/* Marks reach back through a loop's variables by one pass at a time. Past this many, all is marked. */
enum { MOST_PASSES = 16 };

typedef struct {
    const rg_optimised *program;
    rg_node_flow *nodes;
    rg_variable_flow *variables;
    bool has_helpers, changed, marks_all;
} analysis;

static const rg_node *node_of(const analysis *self, rg_value value)
{
    return &self->program->nodes[value - 1];
}

static rg_op op_of(const analysis *self, rg_value value)
{
    return node_of(self, value)->instruction.op;
}

static rg_variable_flow *variable_of(const analysis *self, rg_value access)
{
    return &self->variables[self->program->family[node_of(self, access)->instruction.immediate]];
}

static void mark(analysis *self, bool *flag, bool reason)
{
    if ((reason || self->marks_all) && !*flag)
        *flag = self->changed = true;
}

static void find_accesses(analysis *self)
{
    for (rg_value value = 1; value <= self->program->node_count; value++) {
        rg_op op = op_of(self, value);
        if (op == RG_OP_END)
            self->nodes[node_of(self, value)->construct].end = value;
        if (!node_of(self, value)->live || !(rg_op_loads(op) || rg_op_stores(op)))
            continue;
        rg_variable_flow *variable = variable_of(self, value);
        variable->first = variable->first ? variable->first : value;
        variable->last = value;
        variable->in_array |= op == RG_OP_GET_AT || op == RG_OP_SET_AT ||
                              variable != &self->variables[node_of(self, value)->instruction.immediate];
    }
}

/* Inside a construct, a derivative sees what the lanes outside it would compute from their variables. */
static void find_what_neighbours_see(analysis *self)
{
    for (rg_value value = self->program->node_count; value > 0; value--) {
        const rg_node *node = node_of(self, value);
        const rg_op_info *info = rg_op_describe(node->instruction.op);
        bool shows = self->nodes[value].shows_to_neighbours || (info->kind == RG_OP_QUAD && node->construct);
        if (!node->live || !shows)
            continue;
        for (uint32_t i = 0; i < info->operand_count; i++)
            self->nodes[node->instruction.operands[i]].shows_to_neighbours = true;
        if (rg_op_loads(node->instruction.op))
            variable_of(self, value)->shows_to_neighbours = true;
    }
}

/* A variable starts at a store that comes before its every use. Without one, it is zeroed before the
   construct that holds its first use, or before all loops around that. */
static void find_start(analysis *self, uint32_t number)
{
    rg_variable_flow *variable = &self->variables[number];
    bool lasts = variable->shows_to_neighbours || variable->in_array;
    rg_value around = node_of(self, variable->first)->construct;
    if (!lasts && op_of(self, variable->first) == RG_OP_SET &&
        (!around || self->nodes[around].end > variable->last))
        return;
    for (; around; around = node_of(self, around)->construct)
        if (lasts || self->nodes[around].end < variable->last || op_of(self, around) == RG_OP_LOOP)
            variable->first = around;
    variable->next_zeroed = self->nodes[variable->first].first_zeroed;
    self->nodes[variable->first].first_zeroed = number + 1;
}

static void find_end(const analysis *self, rg_variable_flow *variable)
{
    for (rg_value around = node_of(self, variable->last)->construct; around >= variable->first;
         around = node_of(self, around)->construct)
        if (op_of(self, around) == RG_OP_LOOP)
            variable->last = self->nodes[around].end;
}

/* Lanes that wait at an END need their variable kept only if they can still read it from there. */
static bool needs_mask(const analysis *self, rg_value store)
{
    const rg_variable_flow *variable = variable_of(self, store);
    rg_value around = node_of(self, store)->construct;
    while (around && !self->nodes[around].varies)
        around = node_of(self, around)->construct;
    return around && (variable->shows_to_neighbours ||
                      (around >= variable->first && self->nodes[around].end < variable->last));
}

static void follow_break(analysis *self, rg_value value, bool varies)
{
    rg_value left = node_of(self, value)->construct;
    for (uint32_t levels = node_of(self, value)->instruction.immediate; levels > 1; levels--) {
        varies |= self->nodes[left].varies;
        left = node_of(self, left)->construct;
    }
    mark(self, &self->nodes[value].varies, varies);
    mark(self, &self->nodes[left].varies, varies);
}

static bool is_shared_with_its_operands(rg_op op)
{
    return rg_op_describe(op)->kind == RG_OP_PURE || op == RG_OP_UNIFORM_AT || op == RG_OP_READ ||
           op == RG_OP_TEXTURE_WORD || op == RG_OP_TEXTURE_FOUR || op == RG_OP_IF || op == RG_OP_BLOCK;
}

static void find_what_varies(analysis *self)
{
    for (rg_value value = 1; value <= self->program->node_count; value++) {
        const rg_node *node = node_of(self, value);
        rg_op op = node->instruction.op;
        bool *varies = &self->nodes[value].varies, operands_vary = false;
        if (!node->live || node->uniform)
            continue;
        for (uint32_t i = 0; i < rg_op_describe(op)->operand_count; i++)
            operands_vary |= self->nodes[node->instruction.operands[i]].varies;
        if (rg_op_stores(op)) {
            mark(self, varies, needs_mask(self, value));
            mark(self, &variable_of(self, value)->varies, *varies || operands_vary);
        } else if (rg_op_loads(op)) {
            mark(self, varies, variable_of(self, value)->varies || variable_of(self, value)->in_array);
        } else if (op == RG_OP_BREAK) {
            follow_break(self, value, operands_vary);
        } else if (op == RG_OP_LOOP) {
            /* Helper lanes leave a long loop by themselves. */
            mark(self, varies, self->has_helpers);
        } else {
            mark(self, varies, operands_vary || !is_shared_with_its_operands(op));
        }
    }
}

bool rg_find_flow(const rg_kernel *kernel, bool has_helpers, rg_flow *flow)
{
    const rg_optimised *program = &kernel->program;
    flow->nodes = calloc(program->node_count + (size_t)1, sizeof *flow->nodes);
    flow->variables = calloc(program->variable_count + (size_t)1, sizeof *flow->variables);
    if (!flow->nodes || !flow->variables)
        return false;
    analysis self = {program, flow->nodes, flow->variables, .has_helpers = has_helpers};
    find_accesses(&self);
    if (has_helpers)
        find_what_neighbours_see(&self);
    for (uint32_t variable = 0; variable < program->variable_count; variable++) {
        if (flow->variables[variable].first) {
            find_start(&self, variable);
            find_end(&self, &flow->variables[variable]);
        }
    }
    self.changed = true;
    for (uint32_t passes = 0; self.changed; passes++) {
        self.changed = false;
        self.marks_all = passes >= MOST_PASSES;
        find_what_varies(&self);
    }
    return true;
}
