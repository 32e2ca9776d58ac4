#include "raster/compile/phases.h"

#include "raster/kernel.h"

#include <stdlib.h>

enum { MOST_HANDED_ON = 48 }; /* values; more would not stay in the first cache */

typedef struct {
    bool waits;  /* on a variable, or on a gather that stays */
    bool moves;  /* the earlier function computes it */
    bool needed; /* the later one reads it */
    rg_ref copy;
} node_plan;

static bool is_at_hand(const rg_graph_node *node)
{
    return !node->varies || node->primitive == RG_DO_STORED;
}

static bool has_index_to_compute(const rg_graph *graph, const rg_graph_node *node)
{
    return (node->primitive == RG_DO_GATHER || node->primitive == RG_DO_FOURS) &&
           !is_at_hand(rg_node_at(graph, node->operands[0]));
}

/* Only gathers that every group reaches count: those of the loop's first block. */
static void find_what_waits(const rg_graph *graph, node_plan *plans)
{
    for (rg_ref ref = 1; ref < graph->nodes.count; ref++) {
        const rg_graph_node *node = rg_node_at(graph, ref);
        plans[ref].waits =
            node->ordered || node->block > RG_FIRST_GROUP_BLOCK || has_index_to_compute(graph, node);
        for (size_t i = 0; i < 3; i++)
            plans[ref].waits |= plans[node->operands[i]].waits;
    }
}

/* Returns how many values are handed on. */
static uint32_t find_what_moves(const rg_graph *graph, node_plan *plans)
{
    uint32_t handed_on = 0;
    for (rg_ref ref = (rg_ref)graph->nodes.count - 1; ref > 0; ref--) {
        const rg_graph_node *node = rg_node_at(graph, ref);
        node_plan *plan = &plans[ref];
        plan->needed |= node->ordered;
        bool stays = plan->needed && (!plan->moves || is_at_hand(node));
        handed_on += plan->needed && !stays;
        if (stays && node->block == RG_FIRST_GROUP_BLOCK && has_index_to_compute(graph, node))
            plans[node->operands[0]].moves |= !plans[node->operands[0]].waits;
        for (size_t i = 0; i < 3; i++) {
            plans[node->operands[i]].moves |= plan->moves;
            plans[node->operands[i]].needed |= stays;
        }
    }
    return handed_on;
}

static void move_nodes(rg_graph *graph, node_plan *plans, rg_graph *earlier, uint32_t *memory_words)
{
    uint32_t each_group = rg_graph_open_loop(earlier);
    for (rg_ref ref = 1; ref < graph->nodes.count; ref++) {
        rg_graph_node *node = &graph->nodes.items[ref], copy = *node;
        if (!plans[ref].moves)
            continue;
        for (size_t i = 0; i < 3; i++)
            copy.operands[i] = plans[node->operands[i]].copy;
        plans[ref].copy =
            node->primitive == RG_DO_STORED && node->immediate == RG_IN_CONSTANTS
                ? rg_graph_pattern(earlier, graph->constants.items + node->offset / 4, graph->target->lanes)
                : rg_graph_add(earlier, copy);
        if (!plans[ref].needed || is_at_hand(node))
            continue;
        *node = (rg_graph_node){RG_DO_STORED,
                                .varies = true,
                                .own_memory = true,
                                .immediate = RG_IN_LANES,
                                .offset = (int32_t)(4 * *memory_words),
                                .block = node->block};
        rg_graph_add(earlier, (rg_graph_node){RG_DO_STORE, .ordered = true, .own_memory = true,
                                              .operands = {plans[ref].copy}, .immediate = RG_IN_LANES,
                                              .offset = node->offset});
        *memory_words += RG_REGISTER_WORDS;
    }
    rg_graph_jump(earlier, RG_DO_NEXT_GROUP, 0, each_group);
}

bool rg_split_off_indices(rg_graph *graph, rg_graph *earlier, uint32_t *memory_words)
{
    node_plan *plans = calloc(graph->nodes.count, sizeof *plans);
    earlier->failed |= !plans;
    if (!plans)
        return false;
    find_what_waits(graph, plans);
    uint32_t handed_on = find_what_moves(graph, plans);
    bool pays = handed_on > 0 && handed_on <= MOST_HANDED_ON;
    if (pays)
        move_nodes(graph, plans, earlier, memory_words);
    free(plans);
    return pays;
}
