#include "raster/optimise.h"

#include "raster/bits.h"
#include "raster/program_check.h"

#include <stdlib.h>

/* Spreads a mark along directed edges. Vertices are a program's values, then its variables. */
typedef struct {
    uint32_t *first_edge, *pending;
    struct {
        uint32_t to, next;
    } * edges;
    bool *marked;
    uint32_t edge_count, pending_count;
} graph;

static bool graph_create(graph *flow, uint32_t vertices, uint32_t edges)
{
    *flow = (graph){
        .first_edge = calloc(vertices, sizeof *flow->first_edge),
        .pending = calloc(vertices, sizeof *flow->pending),
        .edges = calloc(edges + (size_t)1, sizeof *flow->edges),
        .marked = calloc(vertices, sizeof *flow->marked),
    };
    return flow->first_edge && flow->pending && flow->edges && flow->marked;
}

static void graph_destroy(graph *flow)
{
    free(flow->first_edge);
    free(flow->pending);
    free(flow->edges);
    free(flow->marked);
}

static void graph_connect(graph *flow, uint32_t from, uint32_t to)
{
    flow->edge_count++;
    flow->edges[flow->edge_count].to = to;
    flow->edges[flow->edge_count].next = flow->first_edge[from];
    flow->first_edge[from] = flow->edge_count;
}

static void graph_mark(graph *flow, uint32_t vertex)
{
    if (!flow->marked[vertex])
        flow->pending[flow->pending_count++] = vertex;
    flow->marked[vertex] = true;
}

static void graph_spread(graph *flow)
{
    while (flow->pending_count) {
        uint32_t vertex = flow->pending[--flow->pending_count];
        for (uint32_t edge = flow->first_edge[vertex]; edge; edge = flow->edges[edge].next)
            graph_mark(flow, flow->edges[edge].to);
    }
}

static void find_families(const rg_program_desc *program, uint32_t *family)
{
    /* First each entry is the end of the longest array that starts there. */
    for (uint32_t i = 0; i < program->instruction_count; i++) {
        const rg_instruction *access = &program->instructions[i];
        if (access->op == RG_OP_GET_AT || access->op == RG_OP_SET_AT)
            family[access->immediate] =
                rg_umax(family[access->immediate], access->immediate + access->length);
    }
    uint32_t first = 0, end = 0;
    for (uint32_t variable = 0; variable < program->variable_count; variable++) {
        if (variable >= end)
            first = variable;
        end = rg_umax(end, family[variable]);
        family[variable] = first;
    }
}

/* Whether operand `i` is handed on as it is. */
static bool passes_through(rg_op op, uint32_t i)
{
    return op == RG_OP_SET || ((op == RG_OP_SELECT || op == RG_OP_SET_AT) && i > 0);
}

static bool shows_bits(const rg_instruction *instruction, uint32_t i)
{
    rg_op op = instruction->op;
    return !rg_op_describe(op)->float_operands && !passes_through(op, i) && !(op == RG_OP_MODULATE && i > 0);
}

static void find_computed_floats(const rg_program_desc *program, const uint32_t *family, graph *flow)
{
    uint32_t variables = program->instruction_count + 1;
    for (rg_value value = 1; value <= program->instruction_count; value++) {
        const rg_instruction *instruction = &program->instructions[value - 1];
        const rg_op_info *info = rg_op_describe(instruction->op);
        uint32_t to = rg_op_stores(instruction->op) ? variables + family[instruction->immediate] : value;
        for (uint32_t i = 0; i < info->operand_count; i++)
            if (passes_through(instruction->op, i))
                graph_connect(flow, instruction->operands[i], to);
        if (rg_op_loads(instruction->op))
            graph_connect(flow, variables + family[instruction->immediate], value);
        if (info->float_result)
            graph_mark(flow, value);
    }
    graph_spread(flow);
}

static rg_value append(rg_optimised *result, rg_instruction instruction)
{
    result->nodes[result->node_count].instruction = instruction;
    return ++result->node_count;
}

static rg_value make_canonical(rg_optimised *result, rg_value value, rg_value nan, uint32_t line)
{
    rg_value is_nan =
        append(result, (rg_instruction){.op = RG_OP_FNE, .operands = {value, value}, .line = line});
    return append(result,
                  (rg_instruction){.op = RG_OP_SELECT, .operands = {is_nan, nan, value}, .line = line});
}

static bool is_position(const rg_program_desc *program, const rg_instruction *instruction)
{
    return program->stage == RG_STAGE_VERTEX && instruction->op == RG_OP_OUTPUT &&
           instruction->immediate < RG_OUTPUT_VARYING;
}

/* Copies the program into nodes, making each computed NaN canonical before its bits can show. */
static void copy_hiding_nans(const rg_program_desc *program, const bool *computed_float, rg_value *renamed,
                             rg_optimised *result)
{
    rg_value nan = append(result, (rg_instruction){.op = RG_OP_CONSTANT, .immediate = RG_CANONICAL_NAN});
    for (rg_value value = 1; value <= program->instruction_count; value++) {
        rg_instruction instruction = program->instructions[value - 1];
        for (uint32_t i = 0; i < rg_op_describe(instruction.op)->operand_count; i++) {
            rg_value operand = instruction.operands[i];
            instruction.operands[i] = renamed[operand];
            if (computed_float[operand] && shows_bits(&instruction, i) && !is_position(program, &instruction))
                instruction.operands[i] = make_canonical(result, renamed[operand], nan, instruction.line);
        }
        renamed[value] = append(result, instruction);
        result->nodes[renamed[value] - 1].computed_float = computed_float[value];
    }
}

static bool create_nodes(const rg_program_desc *program, rg_optimised *result)
{
    uint32_t count = program->instruction_count;
    graph flow;
    bool ok = graph_create(&flow, count + 1 + program->variable_count, 2 * count);
    rg_value *renamed = calloc(count + 1, sizeof *renamed);
    if (ok && renamed) {
        find_computed_floats(program, result->family, &flow);
        size_t most = count + 1;
        for (uint32_t i = 0; i < count; i++)
            for (uint32_t k = 0; k < RG_MAX_OPERANDS; k++)
                most += flow.marked[program->instructions[i].operands[k]] ? 2 : 0;
        result->nodes = calloc(most, sizeof *result->nodes);
        if (result->nodes)
            copy_hiding_nans(program, flow.marked, renamed, result);
    }
    free(renamed);
    graph_destroy(&flow);
    return result->nodes != NULL;
}

static bool find_live(rg_optimised *result, uint32_t variable_count, bool keep_labels)
{
    uint32_t variables = result->node_count + 1;
    graph flow;
    bool ok = graph_create(&flow, variables + variable_count, RG_MAX_OPERANDS * result->node_count);
    for (rg_value value = 1; ok && value <= result->node_count; value++) {
        const rg_instruction *instruction = &result->nodes[value - 1].instruction;
        const rg_op_info *info = rg_op_describe(instruction->op);
        for (uint32_t i = 0; i < info->operand_count; i++)
            graph_connect(&flow, value, instruction->operands[i]);
        if (rg_op_loads(instruction->op))
            graph_connect(&flow, value, variables + result->family[instruction->immediate]);
        if (rg_op_stores(instruction->op))
            graph_connect(&flow, variables + result->family[instruction->immediate], value);
        else if (info->kind == RG_OP_EFFECT || (keep_labels && instruction->label[0]))
            graph_mark(&flow, value);
    }
    if (ok)
        graph_spread(&flow);
    for (uint32_t i = 0; ok && i < result->node_count; i++)
        result->nodes[i].live = flow.marked[i + 1];
    graph_destroy(&flow);
    return ok;
}

static void describe_nodes(rg_optimised *result, bool keep_labels)
{
    uint32_t construct = 0;
    for (rg_value value = 1; value <= result->node_count; value++) {
        rg_node *node = &result->nodes[value - 1];
        const rg_op_info *info = rg_op_describe(node->instruction.op);
        node->construct = construct;
        node->uniform =
            (info->kind == RG_OP_PURE || info->kind == RG_OP_DRAW) &&
            !(keep_labels && node->instruction.label[0] && node->instruction.op != RG_OP_CONSTANT);
        for (uint32_t i = 0; node->live && i < info->operand_count; i++) {
            rg_node *operand = &result->nodes[node->instruction.operands[i] - 1];
            operand->uses++;
            node->uniform &= operand->uniform;
        }
        if (rg_op_opens_construct(node->instruction.op))
            construct = value;
        else if (node->instruction.op == RG_OP_END)
            construct = result->nodes[construct - 1].construct;
    }
}

/* Operand `i` of `user`, if it is an `op` that nothing else needs and that can run in its place. */
static rg_node *absorbable(rg_node *nodes, const rg_node *user, uint32_t i, rg_op op, bool keep_labels)
{
    rg_node *inner = &nodes[user->instruction.operands[i] - 1];
    bool alone = inner->uses == 1 && !(keep_labels && inner->instruction.label[0]);
    return inner->instruction.op == op && alone && !inner->uniform && inner->construct == user->construct
               ? inner
               : NULL;
}

/* A step costs a pass over the batch, so two operations in one step take about half the time. */
static void fuse(rg_node *nodes, rg_node *node, bool keep_labels)
{
    static const struct {
        rg_op outer, inner, fused;
        uint32_t position;
    } rules[] = {
        {RG_OP_FADD, RG_OP_FMUL, RG_OP_FMAD, 0},
        {RG_OP_FADD, RG_OP_FMUL, RG_OP_FMAD, 1},
        {RG_OP_FMAD, RG_OP_FMUL, RG_OP_FDOT2, 2},
        {RG_OP_FSUB, RG_OP_FMUL, RG_OP_FMSUB, 0},
        {RG_OP_FSUB, RG_OP_FMUL, RG_OP_FNMAD, 1},
        {RG_OP_FMIN, RG_OP_FMAX, RG_OP_FCLAMP, 0},
        {RG_OP_SMIN, RG_OP_SMAX, RG_OP_SCLAMP, 0},
        {RG_OP_PAIR_ADD, RG_OP_PAIR_MUL, RG_OP_PAIR_MAD, 0},
        {RG_OP_PAIR_ADD, RG_OP_PAIR_MUL, RG_OP_PAIR_MAD, 1},
    };
    rg_instruction *outer = &node->instruction;
    for (size_t i = 0; i < sizeof rules / sizeof *rules; i++) {
        uint32_t position = rules[i].position;
        rg_node *inner = outer->op == rules[i].outer
                             ? absorbable(nodes, node, position, rules[i].inner, keep_labels)
                             : NULL;
        if (!inner)
            continue;
        /* The inner operands come first, then the outer's others in their order. */
        rg_value operands[RG_MAX_OPERANDS] = {inner->instruction.operands[0], inner->instruction.operands[1]};
        for (uint32_t from = 0, to = 2; from < rg_op_describe(outer->op)->operand_count; from++)
            if (from != position)
                operands[to++] = outer->operands[from];
        memcpy(outer->operands, operands, sizeof operands);
        outer->op = rules[i].fused;
        inner->live = false;
    }
}

static void fuse_field(rg_node *nodes, rg_node *node, bool keep_labels)
{
    rg_node *shift =
        node->instruction.op == RG_OP_AND ? absorbable(nodes, node, 0, RG_OP_SHR, keep_labels) : NULL;
    const rg_instruction *count = shift ? &nodes[shift->instruction.operands[1] - 1].instruction : NULL;
    if (!count || count->op != RG_OP_CONSTANT)
        return;
    node->instruction.op = RG_OP_FIELD;
    node->instruction.operands[0] = shift->instruction.operands[0];
    node->instruction.immediate = count->immediate % 32;
    shift->live = false;
}

/* A loop's test usually arrives as the negation of an integer comparison. */
static void fuse_negation(rg_node *nodes, rg_node *node, bool keep_labels)
{
    static const rg_op opposites[][2] = {{RG_OP_SLT, RG_OP_SLE}, {RG_OP_SLE, RG_OP_SLT},
                                         {RG_OP_ULT, RG_OP_ULE}, {RG_OP_ULE, RG_OP_ULT},
                                         {RG_OP_EQ, RG_OP_NE},   {RG_OP_NE, RG_OP_EQ}};
    for (size_t i = 0; i < sizeof opposites / sizeof *opposites && node->instruction.op == RG_OP_NOT; i++) {
        rg_node *comparison = absorbable(nodes, node, 0, opposites[i][0], keep_labels);
        if (!comparison)
            continue;
        node->instruction.op = opposites[i][1];
        node->instruction.operands[0] = comparison->instruction.operands[1];
        node->instruction.operands[1] = comparison->instruction.operands[0];
        comparison->live = false;
    }
}

bool rg_optimise(const rg_program_desc *program, bool keep_labels, rg_optimised *result)
{
    *result = (rg_optimised){.variable_count = program->variable_count,
                             .family = calloc(program->variable_count + 1, sizeof *result->family)};
    if (!result->family)
        return false;
    find_families(program, result->family);
    if (!create_nodes(program, result) || !find_live(result, program->variable_count, keep_labels))
        return false;
    describe_nodes(result, keep_labels);
    for (uint32_t i = 0; i < result->node_count; i++) {
        if (result->nodes[i].live) {
            fuse(result->nodes, &result->nodes[i], keep_labels);
            fuse_field(result->nodes, &result->nodes[i], keep_labels);
            fuse_negation(result->nodes, &result->nodes[i], keep_labels);
        }
    }
    return true;
}
