/* Variables. Those that are indexed lie in memory, as a row of the largest group's lanes each. The others are
   the graph's, and so in registers where there is room. */
#include "raster/compile/lowering.h"

static uint32_t family_of(const rg_lowering *self, uint32_t variable)
{
    return self->compiled->kernel->program.family[variable];
}

static uint32_t family_size(const rg_lowering *self, uint32_t first)
{
    uint32_t end = first + 1;
    while (end < self->compiled->kernel->program.variable_count && family_of(self, end) == first)
        end++;
    return end - first;
}

void rg_place_variables(rg_lowering *self)
{
    rg_compiled *compiled = self->compiled;
    for (uint32_t variable = 0; variable < compiled->kernel->program.variable_count; variable++) {
        const rg_variable_flow *flow = &self->flow.variables[variable];
        if (flow->in_array)
            self->variables[variable] =
                rg_reserve_words(self, family_size(self, variable) * compiled->kernel->group_words);
        else if (flow->first)
            self->variables[variable] = rg_graph_add_variable(self->graph, flow->varies);
    }
    if (compiled->state.logs) {
        compiled->log = rg_reserve_words(self, (RG_LOGGED_VALUES + 1) * compiled->kernel->group_words);
        self->logged = rg_graph_add_variable(self->graph, true);
        rg_graph_set(self->graph, self->logged, splat(0));
    }
}

/* A row of the worker's memory, or one further on that an index chooses for each lane. */
typedef struct {
    uint32_t offset;
    rg_ref index;
} element;

static rg_ref access_memory(rg_lowering *self, element at, rg_ref stored)
{
    static const uint32_t lane_numbers[16] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    rg_graph_node node = {stored ? RG_DO_STORE : RG_DO_LOAD,
                          .ordered = true,
                          .own_memory = true,
                          .operands = {stored},
                          .immediate = RG_IN_SLOTS,
                          .offset = (int32_t)(4 * at.offset)};
    if (at.index) {
        rg_ref words = u_mul(at.index, splat(self->compiled->kernel->group_words));
        bool varies = rg_node_at(self->graph, words)->varies;
        node.primitive =
            varies ? (stored ? RG_DO_SCATTER : RG_DO_GATHER) : (stored ? RG_DO_STORE_AT : RG_DO_LOAD_AT);
        node.table = rg_use_table(self, RG_TABLE_ARRAYS, 0, 0).number;
        node.immediate = 0;
        node.operands[0] = varies ? u_add(words, rg_graph_pattern(self->graph, lane_numbers, 16)) : words;
        node.operands[1] = stored;
    }
    return rg_graph_add(self->graph, node);
}

void rg_zero_variables(rg_lowering *self, rg_value before)
{
    for (uint32_t next = self->flow.nodes[before].first_zeroed; next;
         next = self->flow.variables[next - 1].next_zeroed) {
        uint32_t place = self->variables[next - 1];
        if (!self->flow.variables[next - 1].in_array) {
            rg_graph_set(self->graph, place, splat(0));
            continue;
        }
        for (uint32_t row = family_size(self, next - 1); row-- > 0;)
            access_memory(self, (element){place + row * self->compiled->kernel->group_words, 0}, splat(0));
    }
}

rg_ref rg_lower_access(rg_lowering *self, rg_value value)
{
    const rg_instruction *access = &rg_lowered_node(self, value)->instruction;
    uint32_t first = family_of(self, access->immediate), place = self->variables[first];
    bool in_array = self->flow.variables[first].in_array,
         indexed = access->op == RG_OP_GET_AT || access->op == RG_OP_SET_AT;
    element at = {place + (access->immediate - first) * self->compiled->kernel->group_words, 0};
    if (indexed)
        at.index = i_min(i_max(rg_lowered_operand(self, value, 0), splat(0)), splat(access->length - 1));
    rg_ref old = 0;
    if (rg_op_loads(access->op) || self->flow.nodes[value].varies)
        old = in_array ? access_memory(self, at, 0) : rg_graph_get(self->graph, place, false);
    if (rg_op_loads(access->op))
        return old;
    rg_ref stored = rg_lowered_operand(self, value, indexed);
    if (old)
        stored = choose(rg_running_lanes(self), stored, old);
    if (in_array)
        access_memory(self, at, stored);
    else
        rg_graph_set(self->graph, place, stored);
    return 0;
}

/* A lane that is not running writes the row that its next value will replace. */
void rg_log_value(rg_lowering *self, rg_ref value)
{
    rg_ref count = rg_graph_get(self->graph, self->logged, false);
    access_memory(self, (element){self->compiled->log, u_min(count, splat(RG_LOGGED_VALUES))}, value);
    rg_graph_set(self->graph, self->logged, u_sub(count, rg_running_lanes(self)));
}
