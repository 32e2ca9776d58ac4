#include "raster/compile/lowering.h"
#include "raster/lanes/operations.h"

#include <stdlib.h>

_Thread_local rg_graph *rg_recording;

uint32_t rg_reserve_words(rg_lowering *self, uint32_t count)
{
    uint32_t offset = self->compiled->memory_words;
    self->compiled->memory_words += (count + 15) / 16 * 16;
    return offset;
}

static rg_ref stored_in(rg_lowering *self, rg_storage storage, uint32_t offset)
{
    return rg_graph_add(self->graph, (rg_graph_node){RG_DO_STORED, .own_memory = storage == RG_IN_LANES,
                                                     .immediate = storage, .offset = (int32_t)(4 * offset)});
}

rg_ref rg_lower_input(rg_lowering *self, uint32_t op, uint32_t immediate)
{
    rg_compiled *compiled = self->compiled;
    for (size_t i = 0; i < compiled->inputs.count; i++)
        if (compiled->inputs.items[i].op == op && compiled->inputs.items[i].immediate == immediate)
            return stored_in(self, RG_IN_LANES, compiled->inputs.items[i].result);
    rg_step step = {.op = op, .result = rg_reserve_words(self, RG_REGISTER_WORDS), .immediate = immediate};
    self->graph->failed |= !rg_array_push(&compiled->inputs, step);
    return stored_in(self, RG_IN_LANES, step.result);
}

void rg_store_lanes(rg_lowering *self, uint32_t offset, rg_ref value)
{
    rg_graph_add(self->graph,
                 (rg_graph_node){RG_DO_STORE, .ordered = true, .own_memory = true, .operands = {value},
                                 .immediate = RG_IN_LANES, .offset = (int32_t)(4 * offset)});
}

void rg_note_output(rg_lowering *self, uint32_t offset)
{
    rg_compiled *compiled = self->compiled;
    for (size_t i = 0; i < compiled->outputs.count; i++)
        if (compiled->outputs.items[i] == offset)
            return;
    self->graph->failed |= !rg_array_push(&compiled->outputs, offset);
}

#define FORMULA_CASE(operation, result)                                                                      \
    case operation: return result;

/* NOLINTNEXTLINE(readability-function-cognitive-complexity,readability-function-size) */
static rg_ref lower_pure(rg_op op, const rg_ref *operands, uint32_t n)
{
    rg_ref a = operands[0], b = operands[1], c = operands[2], d = operands[3], e = operands[4];
    switch (op) {
        RG_FORMULAS(FORMULA_CASE)
    case RG_OP_SHL:
    case RG_OP_SHR:
    case RG_OP_SAR: return rg_lower_shift(op, a, b);
    default: return rg_lower_division(op, a, b);
    }
}

static rg_ref lower_varying_value(rg_lowering *self, rg_value value)
{
    const rg_node *node = rg_lowered_node(self, value);
    const rg_instruction *instruction = &node->instruction;
    rg_op op = instruction->op;
    rg_ref operands[RG_MAX_OPERANDS];
    for (size_t i = 0; i < RG_MAX_OPERANDS; i++)
        operands[i] = rg_lowered_operand(self, value, i);
    switch (op) {
    case RG_OP_VARYING:
    case RG_OP_VARYING_AFFINE: return stored_in(self, RG_IN_LANES, node->place);
    case RG_OP_VARYING_FLAT: return rg_lower_input(self, op, node->place);
    case RG_OP_DDX:
    case RG_OP_DDY: return rg_quad_difference(operands[0], op == RG_OP_DDY);
    default: break;
    }
    if (rg_op_loads(op))
        return rg_lower_access(self, value);
    if (rg_op_describe(op)->kind == RG_OP_PURE)
        return lower_pure(op, operands, instruction->immediate);
    if (op >= RG_OP_SAMPLE && op <= RG_OP_TEXTURE_HEIGHT)
        return rg_lower_texture(self, instruction, operands);
    if (rg_op_describe(op)->operand_count == 0)
        return rg_lower_input(self, op, instruction->immediate);
    return rg_lower_read(self, instruction, operands);
}

static void lower_node(rg_lowering *self, rg_value value)
{
    const rg_node *node = rg_lowered_node(self, value);
    rg_op op = node->instruction.op;
    rg_zero_variables(self, value);
    if (op == RG_OP_CONSTANT) {
        self->refs[value] = splat(node->instruction.immediate);
    } else if (node->uniform) {
        self->refs[value] = stored_in(self, RG_IN_SLOTS, node->place);
    } else if (op == RG_OP_OUTPUT) {
        rg_operand output = self->compiled->kernel->outputs[node->instruction.immediate];
        const rg_graph_node *source = rg_node_at(self->graph, rg_lowered_operand(self, value, 0));
        bool is_there = source->primitive == RG_DO_STORED && source->own_memory &&
                        source->offset == (int32_t)(4 * output.offset);
        if (output.stride)
            rg_note_output(self, output.offset);
        if (output.stride && !is_there)
            rg_store_lanes(self, output.offset, rg_lowered_operand(self, value, 0));
    } else if (rg_op_stores(op)) {
        rg_lower_access(self, value);
    } else if (rg_op_describe(op)->kind == RG_OP_EFFECT) {
        rg_lower_control(self, value);
    } else if (op != RG_OP_TEXTURE_NOTE) {
        self->refs[value] = lower_varying_value(self, value);
        if (self->logged)
            rg_log_value(self, self->refs[value]);
    }
}

static void lower_kernel(rg_lowering *self)
{
    rg_graph *graph = self->graph;
    uint32_t each_group = rg_graph_open_loop(graph);
    rg_place_variables(self);
    rg_begin_control(self);
    for (rg_value value = 1; value <= self->compiled->kernel->program.node_count && !graph->failed; value++)
        if (rg_lowered_node(self, value)->live)
            lower_node(self, value);
    if (graph->failed)
        return;
    rg_end_control(self);
    rg_graph_jump(graph, RG_DO_NEXT_GROUP, 0, each_group);
}

bool rg_lower(rg_compiled *compiled, rg_graph *graph)
{
    const rg_optimised *program = &compiled->kernel->program;
    rg_lowering self = {
        .graph = graph,
        .compiled = compiled,
        .refs = calloc(program->node_count + (size_t)1, sizeof *self.refs),
        .variables = calloc(program->variable_count + (size_t)1, sizeof *self.variables),
    };
    bool ok = rg_find_flow(compiled->kernel, compiled->state.has_helpers, &self.flow) && self.refs &&
              self.variables;
    rg_recording = graph;
    if (ok)
        lower_kernel(&self);
    rg_recording = NULL;
    free(self.flow.nodes);
    free(self.flow.variables);
    free(self.refs);
    free(self.variables);
    return ok && !graph->failed;
}
