#include "raster/compile/graph.h"

#include "raster/bits.h"

#include <stdlib.h>

bool rg_graph_begin(rg_graph *graph, const rg_compile_target *target)
{
    *graph = (rg_graph){.target = target, .version = 1};
    return rg_array_push(&graph->nodes, (rg_graph_node){.primitive = RG_DO_STORED, .most = UINT32_MAX}) &&
           rg_array_push(&graph->scopes, (rg_scope){.open = true}) &&
           rg_array_push(&graph->variables, (rg_graph_variable){0});
}

void rg_graph_release(rg_graph *graph)
{
    free(graph->nodes.items);
    free(graph->scopes.items);
    free(graph->variables.items);
    free(graph->constants.items);
    free(graph->known);
}

static bool are_equal(const rg_graph_node *a, const rg_graph_node *b)
{
    return a->primitive == b->primitive && a->table == b->table && a->immediate == b->immediate &&
           a->offset == b->offset && memcmp(a->operands, b->operands, sizeof a->operands) == 0;
}

/* The entry that holds an equal node, or else a free one. An equal node would come after its operands, which
   saves most looks at memory that is far away. */
static rg_ref *entry_for(const rg_graph *graph, const rg_graph_node *node)
{
    rg_ref earliest = rg_umax(node->operands[0], node->operands[1]);
    uint64_t kind = node->primitive | (uint64_t)node->table << 8 | (uint64_t)(uint32_t)node->offset << 16;
    uint64_t hash = (node->operands[0] | (uint64_t)node->operands[1] << 24) * 0x9e3779b97f4a7c15 +
                    (node->immediate | (uint64_t)node->operands[2] << 32) * 0xc2b2ae3d27d4eb4f +
                    kind * 0xd6e8feb86659fd93;
    for (uint32_t at = (uint32_t)((hash >> 32) * graph->known_capacity >> 32);; at++) {
        rg_ref *entry = &graph->known[at & (graph->known_capacity - 1)];
        if (!*entry || (*entry >= earliest && are_equal(rg_node_at(graph, *entry), node)))
            return entry;
    }
}

static bool make_room(rg_graph *graph)
{
    if (2 * graph->nodes.count < graph->known_capacity)
        return true;
    if (graph->nodes.count >= RG_MOST_NODES)
        return false;
    free(graph->known);
    graph->known_capacity = rg_umax(4 * graph->known_capacity, 1024);
    graph->known = calloc(graph->known_capacity, sizeof *graph->known);
    for (rg_ref ref = 1; graph->known && ref < graph->nodes.count; ref++)
        if (!rg_node_at(graph, ref)->ordered)
            *entry_for(graph, rg_node_at(graph, ref)) = ref;
    return graph->known != NULL;
}

static uint32_t bound_of(const rg_graph *graph, const rg_graph_node *node)
{
    uint64_t a = rg_node_at(graph, node->operands[0])->most, b = rg_node_at(graph, node->operands[1])->most;
    uint64_t least = a < b ? a : b, greatest = a < b ? b : a, most = UINT32_MAX;
    switch (node->primitive) {
    case RG_DO_CONSTANT: most = node->immediate; break;
    case RG_DO_AND:
    case RG_DO_UMIN: most = least; break;
    case RG_DO_ADD: most = a + b; break;
    case RG_DO_MUL: most = a * b; break;
    case RG_DO_SHL_BY: most = a << node->immediate; break;
    case RG_DO_SHR_BY: most = a >> node->immediate; break;
    case RG_DO_SMIN: most = greatest <= INT32_MAX ? least : most; break;
    case RG_DO_SMAX: most = least <= INT32_MAX ? (greatest < INT32_MAX ? greatest : INT32_MAX) : most; break;
    default: break;
    }
    return most < UINT32_MAX ? (uint32_t)most : UINT32_MAX;
}

static bool gives_mask(const rg_graph *graph, const rg_graph_node *node)
{
    const rg_graph_node *nodes = graph->nodes.items;
    switch (node->primitive) {
    case RG_DO_FEQ:
    case RG_DO_FGT:
    case RG_DO_FGE:
    case RG_DO_EQ:
    case RG_DO_SGT: return true;
    case RG_DO_CONSTANT: return node->immediate + 1 <= 1;
    case RG_DO_SAR_BY: return node->immediate == 31;
    case RG_DO_AND:
    case RG_DO_AND_NOT:
    case RG_DO_OR:
    case RG_DO_XOR: return nodes[node->operands[0]].is_mask && nodes[node->operands[1]].is_mask;
    case RG_DO_SELECT: return nodes[node->operands[1]].is_mask && nodes[node->operands[2]].is_mask;
    default: return false;
    }
}

/* A node goes before the outermost loop that all its operands lie outside. Every primitive is total, so it
   does no harm there. */
static void place(const rg_graph *graph, rg_graph_node *node)
{
    const rg_scope *scopes = graph->scopes.items;
    uint32_t depth = node->primitive == RG_DO_STORED && node->own_memory;
    for (size_t i = 0; i < 3; i++)
        depth = rg_umax(depth, scopes[rg_node_at(graph, node->operands[i])->scope].depth);
    node->block = graph->block;
    node->scope = graph->scope;
    for (const rg_scope *scope = &scopes[graph->scope]; !node->ordered && scope->depth > depth;
         scope = &scopes[scope->parent]) {
        if (scope->is_loop) {
            node->block = scope->block_before;
            node->scope = scope->parent;
        }
    }
}

rg_ref rg_graph_add(rg_graph *graph, rg_graph_node node)
{
    graph->failed = graph->failed || !make_room(graph);
    if (graph->failed)
        return 0;
    rg_ref *entry = node.ordered ? NULL : entry_for(graph, &node);
    if (entry && *entry && graph->scopes.items[rg_node_at(graph, *entry)->scope].open)
        return *entry;
    for (size_t i = 0; i < 3; i++)
        node.varies |= rg_node_at(graph, node.operands[i])->varies;
    node.varies |= node.own_memory;
    node.is_mask |= gives_mask(graph, &node);
    node.most = bound_of(graph, &node);
    place(graph, &node);
    graph->failed = !rg_array_push(&graph->nodes, node);
    rg_ref ref = graph->failed ? 0 : (rg_ref)graph->nodes.count - 1;
    if (entry)
        *entry = ref;
    return ref;
}

rg_ref rg_graph_constant(rg_graph *graph, uint32_t bits)
{
    return rg_graph_add(graph, (rg_graph_node){RG_DO_CONSTANT, .immediate = bits});
}

rg_ref rg_graph_pattern(rg_graph *graph, const uint32_t *words, uint32_t count)
{
    uint32_t lanes = graph->target->lanes, vector[16];
    for (uint32_t lane = 0; lane < lanes; lane++)
        vector[lane] = words[lane % count];
    size_t at = 0;
    while (at < graph->constants.count &&
           memcmp(graph->constants.items + at, vector, lanes * sizeof *vector) != 0)
        at += lanes;
    for (uint32_t lane = 0; lane < lanes && at + lane == graph->constants.count; lane++)
        graph->failed |= !rg_array_push(&graph->constants, vector[lane]);
    return rg_graph_add(
        graph, (rg_graph_node){RG_DO_STORED, .immediate = RG_IN_CONSTANTS, .offset = (int32_t)(4 * at)});
}

uint32_t rg_graph_add_variable(rg_graph *graph, bool varies)
{
    graph->failed |= !rg_array_push(&graph->variables, (rg_graph_variable){.varies = varies});
    return (uint32_t)graph->variables.count - 1;
}

rg_ref rg_graph_get(rg_graph *graph, uint32_t variable, bool is_mask)
{
    rg_graph_variable *known = &graph->variables.items[variable];
    if (known->version != graph->version || graph->block > known->until) {
        rg_ref value =
            rg_graph_add(graph, (rg_graph_node){RG_DO_GET, .varies = known->varies, .ordered = true,
                                                .is_mask = is_mask, .immediate = variable});
        *known = (rg_graph_variable){known->varies, value, UINT32_MAX, graph->version};
    }
    return known->value;
}

/* Past this block the value is read from the variable, so that it need not be kept twice. */
void rg_graph_set(rg_graph *graph, uint32_t variable, rg_ref value)
{
    rg_graph_variable *known = &graph->variables.items[variable];
    rg_graph_add(graph, (rg_graph_node){RG_DO_SET, .varies = known->varies, .ordered = true,
                                        .operands = {value}, .immediate = variable});
    *known = (rg_graph_variable){known->varies, value, graph->block, graph->version};
}

uint32_t rg_graph_new_label(rg_graph *graph)
{
    return graph->label_count++;
}

void rg_graph_jump(rg_graph *graph, rg_primitive jump, rg_ref mask, uint32_t label)
{
    rg_graph_add(graph,
                 (rg_graph_node){(uint8_t)jump, .ordered = true, .operands = {mask}, .immediate = label});
    graph->block++;
}

static void open_scope(rg_graph *graph, bool is_loop)
{
    rg_scope scope = {graph->scope, graph->scopes.items[graph->scope].depth + 1, graph->block, is_loop, true};
    graph->failed = graph->failed || !rg_array_push(&graph->scopes, scope);
    if (!graph->failed)
        graph->scope = (uint32_t)graph->scopes.count - 1;
}

/* A label is a block to itself, and what the variables hold is not known after it. */
static void add_label(rg_graph *graph, uint8_t kind, uint32_t label)
{
    graph->block++;
    rg_graph_add(graph, (rg_graph_node){kind, .ordered = true, .immediate = label});
    graph->block++;
    graph->version++;
}

void rg_graph_open(rg_graph *graph)
{
    open_scope(graph, false);
}

uint32_t rg_graph_open_loop(rg_graph *graph)
{
    uint32_t label = rg_graph_new_label(graph);
    open_scope(graph, true);
    add_label(graph, RG_DO_LOOP, label);
    return label;
}

void rg_graph_close(rg_graph *graph, uint32_t label)
{
    graph->scopes.items[graph->scope].open = false;
    graph->scope = graph->scopes.items[graph->scope].parent;
    add_label(graph, RG_DO_LABEL, label);
}
