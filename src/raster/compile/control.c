/* Branches, loops and discards. A construct has a mask of its own only if its lanes can part, and no code
   runs under an empty mask for longer than a jump would take. */
#include "raster/compile/lowering.h"

enum { FLAT_OPERATIONS = 12 };

static rg_open_construct *innermost(rg_lowering *self)
{
    return &self->constructs[self->depth];
}

static rg_ref mask_in(rg_lowering *self, uint32_t variable)
{
    return rg_graph_get(self->graph, variable, true);
}

rg_ref rg_running_lanes(rg_lowering *self)
{
    return mask_in(self, innermost(self)->mask);
}

static rg_ref condition_of(const rg_lowering *self, rg_value value)
{
    return u_sar(rg_lowered_operand(self, value, 0), 31);
}

static uint32_t new_variable(rg_lowering *self, rg_ref value)
{
    uint32_t variable = rg_graph_add_variable(self->graph, true);
    rg_graph_set(self->graph, variable, value);
    return variable;
}

static void remove_lanes(rg_lowering *self, uint32_t variable, rg_ref lanes)
{
    rg_graph_set(self->graph, variable,
                 rg_graph_do(self->graph, RG_DO_AND_NOT, lanes, mask_in(self, variable)));
}

static void skip_if_empty(rg_lowering *self)
{
    const rg_open_construct *owner = &self->constructs[innermost(self)->owner];
    if (innermost(self)->owner && !owner->flat)
        rg_graph_jump(self->graph, RG_DO_JUMP_IF_NONE, rg_running_lanes(self), owner->end_label);
}

/* Takes the running lanes of `condition` out of every construct from depth `outermost` inwards. */
static void leave(rg_lowering *self, rg_ref condition, uint32_t outermost)
{
    rg_ref leaving = u_and(rg_running_lanes(self), condition);
    remove_lanes(self, innermost(self)->mask, condition);
    for (uint32_t depth = innermost(self)->owner; depth > outermost;) {
        self->constructs[depth].leaks = true;
        depth = self->constructs[depth - 1].owner;
        remove_lanes(self, self->constructs[depth].mask, leaving);
    }
    skip_if_empty(self);
}

static bool is_cheap(const rg_lowering *self, rg_value value)
{
    rg_op op = rg_lowered_node(self, value)->instruction.op;
    bool is_long = (op >= RG_OP_SIN && op <= RG_OP_LOG2) || (op >= RG_OP_SDIV && op <= RG_OP_UREM);
    return op == RG_OP_GET || op == RG_OP_SET || (op == RG_OP_BREAK && self->flow.nodes[value].varies) ||
           (rg_op_describe(op)->kind == RG_OP_PURE && !is_long);
}

static bool is_flat(const rg_lowering *self, rg_value construct)
{
    uint32_t count = 0;
    for (rg_value value = construct + 1; value < self->flow.nodes[construct].end; value++) {
        const rg_node *node = rg_lowered_node(self, value);
        if (!node->live || node->uniform)
            continue;
        bool ends_here = node->instruction.op == RG_OP_BREAK && node->instruction.immediate == 1;
        if (!is_cheap(self, value) || ends_here || ++count > FLAT_OPERATIONS)
            return false;
    }
    return true;
}

static void open_construct(rg_lowering *self, rg_value value)
{
    rg_graph *graph = self->graph;
    rg_op op = rg_lowered_node(self, value)->instruction.op;
    rg_open_construct construct = {value, innermost(self)->mask, innermost(self)->owner,
                                   .end_label = rg_graph_new_label(graph)};
    rg_ref entering = op == RG_OP_IF ? condition_of(self, value) : splat(UINT32_MAX);
    if (self->flow.nodes[value].varies) {
        entering = u_and(rg_running_lanes(self), entering);
        construct.mask = new_variable(self, entering);
        construct.owner = self->depth + 1;
        construct.flat = op == RG_OP_IF && is_flat(self, value);
    }
    if (op == RG_OP_LOOP) {
        construct.loop_label = rg_graph_open_loop(graph);
    } else if (!construct.flat) {
        if (op == RG_OP_IF)
            rg_graph_jump(graph, RG_DO_JUMP_IF_NONE, entering, construct.end_label);
        rg_graph_open(graph);
    }
    self->constructs[++self->depth] = construct;
}

static rg_ref any_in_quad(rg_ref mask)
{
    mask = u_or(rg_quad_side(mask, false, false), rg_quad_side(mask, false, true));
    return u_or(rg_quad_side(mask, true, false), rg_quad_side(mask, true, true));
}

/* A helper lane stays in a long loop only beside one that will be written. */
static void limit_helpers(rg_lowering *self)
{
    rg_ref running = rg_running_lanes(self);
    rg_ref counts = u_sub(rg_graph_get(self->graph, self->iterations, false), running);
    rg_graph_set(self->graph, self->iterations, counts);
    rg_ref needed = any_in_quad(u_and(running, mask_in(self, self->alive)));
    leave(self, u_and(mask_not(needed), i_less(splat(RG_HELPER_ITERATIONS), counts)), self->depth);
}

static void close_construct(rg_lowering *self)
{
    const rg_open_construct *construct = innermost(self);
    if (rg_lowered_node(self, construct->node)->instruction.op == RG_OP_LOOP) {
        if (self->iterations)
            limit_helpers(self);
        rg_graph_jump(self->graph, RG_DO_REPEAT, 0, construct->loop_label);
    }
    if (!construct->flat)
        rg_graph_close(self->graph, construct->end_label);
    self->depth--;
    if (construct->leaks)
        skip_if_empty(self);
}

static void lower_break(rg_lowering *self, rg_value value)
{
    uint32_t outermost = self->depth + 1 - rg_lowered_node(self, value)->instruction.immediate;
    if (self->flow.nodes[value].varies)
        leave(self, condition_of(self, value), outermost);
    else
        rg_graph_jump(self->graph, RG_DO_JUMP_IF_ANY, condition_of(self, value),
                      self->constructs[outermost].end_label);
}

/* A lane that is discarded leaves all loops, and runs on only if derivatives may need it. */
static void lower_discard(rg_lowering *self, rg_value value)
{
    rg_ref condition = condition_of(self, value);
    rg_ref leaving = self->depth ? u_and(rg_running_lanes(self), condition) : condition;
    if (rg_lowered_node(self, value)->instruction.op == RG_OP_TRIM) {
        rg_ref trimmed = u_and(leaving, mask_in(self, self->alive));
        rg_graph_set(self->graph, self->trimmed, u_or(mask_in(self, self->trimmed), trimmed));
    }
    remove_lanes(self, self->alive, leaving);
    rg_graph_jump(self->graph, RG_DO_JUMP_IF_NONE, mask_in(self, self->alive), self->constructs[0].end_label);
    if (!self->compiled->kernel->iterations)
        return;
    for (uint32_t depth = 0; depth <= self->depth; depth++) {
        bool is_loop =
            depth && rg_lowered_node(self, self->constructs[depth].node)->instruction.op == RG_OP_LOOP;
        if (is_loop || !self->compiled->state.has_helpers) {
            leave(self, condition, depth);
            return;
        }
    }
}

void rg_lower_control(rg_lowering *self, rg_value value)
{
    switch (rg_lowered_node(self, value)->instruction.op) {
    case RG_OP_END: close_construct(self); break;
    case RG_OP_BREAK: lower_break(self, value); break;
    case RG_OP_DISCARD:
    case RG_OP_TRIM: lower_discard(self, value); break;
    default: open_construct(self, value);
    }
}

static rg_ref lanes_at_start(rg_lowering *self, rg_activation which)
{
    return u_sar(rg_lower_input(self, RG_STEP_ACTIVATE, which), 31);
}

/* Lanes outside the picture can do harm only by looping. */
void rg_begin_control(rg_lowering *self)
{
    const rg_kernel *kernel = self->compiled->kernel;
    bool loops = kernel->iterations != 0;
    if (loops)
        rg_graph_add(self->graph, (rg_graph_node){RG_DO_BEGIN_GROUP, .ordered = true});
    innermost(self)->mask =
        new_variable(self, loops ? lanes_at_start(self, RG_ACTIVATE_NEEDED) : splat(UINT32_MAX));
    if (loops && self->compiled->state.has_helpers)
        self->iterations = new_variable(self, splat(0));
    if (kernel->discards || self->iterations)
        self->alive = new_variable(self, lanes_at_start(self, RG_ACTIVATE_COVERED));
    if (kernel->trims)
        self->trimmed = new_variable(self, splat(0));
    if (kernel->discards) {
        innermost(self)->end_label = rg_graph_new_label(self->graph);
        rg_graph_open(self->graph);
    }
}

static void add_discard(rg_lowering *self, rg_op op, rg_ref lanes)
{
    rg_compiled *compiled = self->compiled;
    rg_operand condition = {rg_reserve_words(self, RG_REGISTER_WORDS), compiled->kernel->group_words};
    rg_store_lanes(self, condition.offset, lanes);
    rg_note_output(self, condition.offset);
    compiled->discards[compiled->discard_count++] = (rg_step){.op = op, .operands = {condition}};
}

void rg_end_control(rg_lowering *self)
{
    if (!self->compiled->kernel->discards)
        return;
    rg_graph_close(self->graph, innermost(self)->end_label);
    if (self->trimmed)
        add_discard(self, RG_OP_TRIM, mask_in(self, self->trimmed));
    add_discard(self, RG_OP_DISCARD, mask_not(mask_in(self, self->alive)));
}
