/* Ordering each block. The program's own order keeps few values alive, but a formula is one long chain, and a
   processor looks only so far ahead. So later work is brought forward while a chain waits. */
#include "raster/bits.h"
#include "raster/compile/listing.h"

#include <stdlib.h>

enum { WINDOW = 48, MOST_GROWTH = 4, PIPES = 4 };

typedef struct {
    uint32_t uses;  /* still to come */
    uint32_t ready; /* the time when its result is, or 0 until it is scheduled */
    int32_t growth; /* in live vectors, if it was brought forward */
    bool live;
} node_plan;

typedef struct {
    const rg_graph *graph;
    node_plan *plans;
    rg_ref *next;   /* where the next goes in the order */
    uint32_t time;  /* in instructions, PIPES to a cycle */
    int32_t growth; /* of all that is ahead of its place */
} scheduler;

static bool has_effect(uint32_t primitive)
{
    return primitive == RG_DO_STORE_AT || primitive == RG_DO_SCATTER || primitive == RG_DO_STORE ||
           primitive == RG_DO_SET || primitive == RG_DO_LOOP ||
           (primitive >= RG_DO_LABEL && primitive < RG_DO_COUNT);
}

static bool is_in_memory(const rg_graph_node *node)
{
    return node->primitive == RG_DO_CONSTANT || node->primitive == RG_DO_STORED;
}

/* Roughly, in cycles, on recent processors. */
static uint32_t latency_of(uint32_t primitive)
{
    switch (primitive) {
    case RG_DO_FDIV:
    case RG_DO_FSQRT: return 13;
    case RG_DO_WORD_AT:
    case RG_DO_GATHER:
    case RG_DO_FOURS:
    case RG_DO_LOAD_AT: return 18;
    case RG_DO_FADD:
    case RG_DO_FSUB:
    case RG_DO_FMUL:
    case RG_DO_MUL:
    case RG_DO_PAIR_MUL:
    case RG_DO_PAIR_MUL_HIGH:
    case RG_DO_PAIR_MUL_ROUNDED: return 3;
    default: return primitive >= RG_DO_FLOOR && primitive <= RG_DO_INT_TO_FLOAT ? 3 : primitive < RG_DO_COUNT;
    }
}

/* A variable that is only ever read where it was set needs no setting. */
static bool find_live(const scheduler *self)
{
    const rg_graph *graph = self->graph;
    bool *is_read = calloc(graph->variables.count, sizeof *is_read);
    if (!is_read)
        return false;
    for (rg_ref ref = 1; ref < graph->nodes.count; ref++)
        if (rg_node_at(graph, ref)->primitive == RG_DO_GET)
            is_read[rg_node_at(graph, ref)->immediate] = true;
    for (rg_ref ref = (rg_ref)graph->nodes.count - 1; ref > 0; ref--) {
        const rg_graph_node *node = rg_node_at(graph, ref);
        self->plans[ref].live =
            self->plans[ref].uses ||
            (node->primitive == RG_DO_SET ? is_read[node->immediate] : has_effect(node->primitive));
        for (size_t i = 0; i < 3 && self->plans[ref].live; i++)
            self->plans[node->operands[i]].uses++;
    }
    free(is_read);
    return true;
}

static int32_t vectors_of(const scheduler *self, rg_ref ref)
{
    const rg_graph_node *node = rg_node_at(self->graph, ref);
    return is_in_memory(node) ? 0 : (node->varies ? (int32_t)self->graph->vectors : 1);
}

static int32_t growth_of(const scheduler *self, rg_ref ref)
{
    const rg_ref *operands = rg_node_at(self->graph, ref)->operands;
    int32_t growth = vectors_of(self, ref);
    for (size_t i = 0; i < 3 && operands[i]; i++)
        if (self->plans[operands[i]].uses == 1u + (i == 0 && operands[0] == operands[1]))
            growth -= vectors_of(self, operands[i]);
    return growth;
}

/* When its operands are ready; UINT32_MAX if one is not yet scheduled. */
static inline uint32_t start_of(const scheduler *self, rg_ref ref)
{
    const rg_ref *operands = rg_node_at(self->graph, ref)->operands;
    uint32_t before = rg_umax(rg_umax(self->plans[operands[0]].ready - 1, self->plans[operands[1]].ready - 1),
                              self->plans[operands[2]].ready - 1);
    return before == UINT32_MAX ? before : rg_umax(before + 1, self->time);
}

static void take(scheduler *self, rg_ref ref)
{
    const rg_graph_node *node = rg_node_at(self->graph, ref);
    uint32_t start = start_of(self, ref), latency = latency_of(node->primitive);
    self->plans[ref].ready = is_in_memory(node) ? 1 : start + PIPES * latency;
    self->time = start + (latency ? (uint32_t)vectors_of(self, ref) : 0);
    for (size_t i = 0; i < 3; i++)
        self->plans[node->operands[i]].uses--;
    *self->next++ = ref;
}

/* The first of the window that could start soonest. */
static size_t choose(const scheduler *self, const rg_ref *waiting, size_t count)
{
    size_t best = 0;
    uint32_t soonest = start_of(self, waiting[0]);
    bool behind_ordered = rg_node_at(self->graph, waiting[0])->ordered;
    for (size_t i = 1; i < count && i < WINDOW && soonest > self->time; i++) {
        if (self->plans[waiting[i]].ready)
            continue;
        const rg_graph_node *node = rg_node_at(self->graph, waiting[i]);
        bool may_move = !node->ordered || (!behind_ordered && !has_effect(node->primitive));
        behind_ordered |= node->ordered;
        uint32_t start = may_move ? start_of(self, waiting[i]) : UINT32_MAX;
        if (start < soonest && self->growth + growth_of(self, waiting[i]) <= MOST_GROWTH) {
            soonest = start;
            best = i;
        }
    }
    return best;
}

static void schedule_block(scheduler *self, const rg_ref *waiting, const rg_ref *end)
{
    for (const rg_ref *ref = waiting; ref < end; ref++)
        if (is_in_memory(rg_node_at(self->graph, *ref)))
            take(self, *ref);
    while (waiting < end) {
        if (self->plans[*waiting].ready) {
            self->growth -= self->plans[*waiting++].growth;
            continue;
        }
        size_t chosen = choose(self, waiting, (size_t)(end - waiting));
        if (chosen)
            self->growth += self->plans[waiting[chosen]].growth = growth_of(self, waiting[chosen]);
        take(self, waiting[chosen]);
    }
}

/* Sorts the live nodes by block, and leaves in `ends` where each block's stop. */
static void sort_by_block(const scheduler *self, uint32_t *ends, rg_ref *sorted)
{
    const rg_graph *graph = self->graph;
    for (rg_ref ref = 1; ref < graph->nodes.count; ref++)
        ends[rg_node_at(graph, ref)->block + 1] += self->plans[ref].live;
    for (uint32_t block = 0; block < graph->block; block++)
        ends[block + 1] += ends[block];
    for (rg_ref ref = 1; ref < graph->nodes.count; ref++)
        if (self->plans[ref].live)
            sorted[ends[rg_node_at(graph, ref)->block]++] = ref;
}

rg_ref *rg_schedule(const rg_graph *graph)
{
    size_t count = graph->nodes.count;
    rg_ref *order = calloc(count, sizeof *order), *sorted = calloc(count, sizeof *sorted);
    uint32_t *ends = calloc(graph->block + (size_t)2, sizeof *ends);
    scheduler self = {
        graph,
        calloc(count, sizeof *self.plans),
        order,
        .time = 1,
    };
    bool ok = order && sorted && ends && self.plans && find_live(&self);
    if (ok) {
        self.plans[0].ready = 1;
        sort_by_block(&self, ends, sorted);
        for (uint32_t block = 0; block <= graph->block; block++)
            schedule_block(&self, sorted + (block ? ends[block - 1] : 0), sorted + ends[block]);
    }
    free(sorted);
    free(ends);
    free(self.plans);
    if (ok)
        return order;
    free(order);
    return NULL;
}
