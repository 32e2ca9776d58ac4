/* Writing each node out once for every vector of a group. One vector alone would wait on latency. */
#include "raster/compile/listing.h"

#include <stdlib.h>

typedef struct {
    rg_graph *graph;
    rg_listing *listing;
    uint32_t *of_node, *of_variable; /* the first vector's value; the others follow it */
    bool ok;
} lister;

static uint32_t add_values(lister *self, uint32_t count)
{
    uint32_t first = (uint32_t)self->listing->values.count;
    for (uint32_t i = 0; i < count; i++)
        self->ok = self->ok && rg_array_push(&self->listing->values, (rg_listed_value){0});
    return self->ok ? first : 0;
}

static void add_line(lister *self, rg_line line)
{
    self->ok = self->ok && rg_array_push(&self->listing->lines, line);
}

static uint32_t vectors_of(const lister *self, const rg_graph_node *node)
{
    return node->varies ? self->graph->vectors : 1;
}

static uint32_t value_of(const lister *self, rg_ref ref, uint32_t vector)
{
    return self->of_node[ref] + (rg_node_at(self->graph, ref)->varies ? vector : 0);
}

static uint32_t variable_of(lister *self, const rg_graph_node *access, uint32_t vector)
{
    uint32_t *first = &self->of_variable[access->immediate];
    if (!*first)
        *first = add_values(self, vectors_of(self, access));
    if (self->ok)
        self->listing->values.items[*first + vector].variable = *first + vector;
    return *first + vector;
}

static rg_location store_constant(lister *self, uint32_t bits)
{
    rg_location place = {RG_IN_CONSTANTS, (int32_t)(4 * self->graph->constants.count)};
    for (uint32_t lane = 0; lane < self->graph->target->lanes; lane++)
        self->ok = self->ok && rg_array_push(&self->graph->constants, bits);
    return place;
}

/* The whole group jumps, or none of it. */
static void list_jump(lister *self, const rg_graph_node *node)
{
    uint32_t mask = value_of(self, node->operands[0], 0);
    for (uint32_t vector = 1; vector < vectors_of(self, node); vector++) {
        uint32_t either = add_values(self, 1);
        add_line(self, (rg_line){RG_DO_OR, .result = either,
                                 .operands = {mask, value_of(self, node->operands[0], vector)}});
        mask = either;
    }
    add_line(self, (rg_line){node->primitive, .operands = {mask}, .immediate = node->immediate,
                             .offset = (int32_t)(4 * self->graph->target->lanes * self->graph->vectors)});
}

static bool has_result(uint32_t primitive)
{
    return primitive <= RG_DO_LOAD_AT || (primitive >= RG_DO_CONSTANT && primitive <= RG_DO_LOAD) ||
           primitive == RG_DO_GET;
}

static void list_vector(lister *self, rg_ref ref, uint32_t vector)
{
    const rg_graph_node *node = rg_node_at(self->graph, ref);
    uint32_t distance = node->own_memory ? 4 * self->graph->target->lanes * vector : 0;
    rg_line line = {node->primitive, node->table,
                    has_result(node->primitive) ? value_of(self, ref, vector) : 0,
                    .immediate = node->immediate, .offset = node->offset + (int32_t)distance};
    for (size_t i = 0; i < 3; i++)
        line.operands[i] = value_of(self, node->operands[i], vector);
    if (node->primitive == RG_DO_GET || node->primitive == RG_DO_SET) {
        line.primitive = RG_DO_MOVE;
        *(node->primitive == RG_DO_GET ? &line.operands[0] : &line.result) = variable_of(self, node, vector);
    } else if (node->primitive == RG_DO_CONSTANT || node->primitive == RG_DO_STORED) {
        line.primitive = RG_DO_STORED;
        self->listing->values.items[line.result].home =
            node->primitive == RG_DO_CONSTANT ? store_constant(self, node->immediate)
                                              : (rg_location){(uint8_t)node->immediate, line.offset};
    }
    add_line(self, line);
}

bool rg_list(rg_graph *graph, const rg_ref *order, rg_listing *listing)
{
    *listing = (rg_listing){.label_count = graph->label_count};
    lister self = {graph, listing, calloc(graph->nodes.count, sizeof *self.of_node),
                   calloc(graph->variables.count, sizeof *self.of_variable), false};
    self.ok = self.of_node && self.of_variable;
    add_values(&self, 1);
    add_line(&self, (rg_line){.primitive = RG_DO_ENTER});
    for (; *order && self.ok; order++) {
        const rg_graph_node *node = rg_node_at(graph, *order);
        if (rg_jumps(node->primitive)) {
            list_jump(&self, node);
            continue;
        }
        if (has_result(node->primitive))
            self.of_node[*order] = add_values(&self, vectors_of(&self, node));
        for (uint32_t vector = 0; vector < vectors_of(&self, node) && self.ok; vector++)
            list_vector(&self, *order, vector);
    }
    free(self.of_node);
    free(self.of_variable);
    if (self.ok)
        rg_find_lifetimes(listing);
    return self.ok;
}

void rg_listing_release(rg_listing *listing)
{
    free(listing->lines.items);
    free(listing->values.items);
}
