/* A kernel as primitives on one vector, in blocks that run straight through. Nodes are shared when equal, and
   placed outside every loop that cannot change them. */
#ifndef RG_RASTER_COMPILE_GRAPH_H
#define RG_RASTER_COMPILE_GRAPH_H

#include "raster/compile/target.h"

/* Nodes beyond the targets' primitives. The first two lie in memory from the start, and need no work. */
enum {
    RG_DO_CONSTANT = RG_DO_COUNT, /* the bits n */
    RG_DO_STORED,                 /* the vector at `offset` in the storage n */
    RG_DO_LOAD,                   /* the same, where it may change */
    RG_DO_STORE,                  /* a to there */
    RG_DO_GET,                    /* variable n */
    RG_DO_SET,                    /* variable n = a */
    RG_DO_LOOP,                   /* the label n, which a later jump returns to */
};

typedef uint32_t rg_ref; /* a node's number; 0 is none */

typedef struct {
    uint8_t primitive, table;
    bool varies;     /* between the vectors of a group; otherwise one serves for all */
    bool ordered;    /* it keeps its order among others that do, and is never shared */
    bool own_memory; /* each vector of the group adds its distance from the first to `offset` */
    bool is_mask;
    rg_ref operands[3];
    uint32_t immediate;
    int32_t offset;
    uint32_t most; /* an unsigned bound */
    uint32_t block, scope;
} rg_graph_node;

/* Code that control enters only at its start, so that what it has computed stays visible until it closes. */
typedef struct {
    uint32_t parent, depth;
    uint32_t block_before; /* for a loop, where work that it cannot change goes */
    bool is_loop, open;
} rg_scope;

typedef struct {
    bool varies;
    rg_ref value;            /* what a GET would give, */
    uint32_t until, version; /* if `version` is the graph's and the block is not past `until` */
} rg_graph_variable;

/* Start with rg_graph_begin. After a failure, calls do no harm and give 0. */
typedef struct {
    const rg_compile_target *target;
    uint32_t vectors; /* in a group; chosen once the graph is whole */
    RG_ARRAY(rg_graph_node) nodes;
    RG_ARRAY(rg_scope) scopes;
    RG_ARRAY(rg_graph_variable) variables;
    RG_ARRAY(uint32_t) constants; /* whole vectors */
    rg_ref *known;
    uint32_t known_capacity;
    uint32_t block, scope, label_count, version;
    bool failed; /* memory ran out, or the kernel is too large */
} rg_graph;

/* A kernel's graph is one loop over the groups. Before its body come what is uniform, and its label. */
enum { RG_MOST_NODES = 1 << 21, RG_FIRST_GROUP_BLOCK = 2 };

bool rg_graph_begin(rg_graph *graph, const rg_compile_target *target);
void rg_graph_release(rg_graph *graph);

/* Works out `most`, `block` and `scope`, and adds to `varies` and `is_mask`. */
rg_ref rg_graph_add(rg_graph *graph, rg_graph_node node);
/* The same, after the simplifications that keep every bit. */
rg_ref rg_graph_do(rg_graph *graph, rg_primitive primitive, rg_ref a, rg_ref b);
rg_ref rg_graph_shift(rg_graph *graph, rg_primitive primitive, rg_ref a, uint32_t count);
rg_ref rg_graph_select(rg_graph *graph, rg_ref condition, rg_ref yes, rg_ref no);
rg_ref rg_graph_constant(rg_graph *graph, uint32_t bits);
/* A constant whose lanes repeat `count` words. */
rg_ref rg_graph_pattern(rg_graph *graph, const uint32_t *words, uint32_t count);

static inline const rg_graph_node *rg_node_at(const rg_graph *graph, rg_ref ref)
{
    return &graph->nodes.items[ref];
}

static inline bool rg_graph_is_constant(const rg_graph *graph, rg_ref ref, uint32_t *bits)
{
    *bits = rg_node_at(graph, ref)->immediate;
    return rg_node_at(graph, ref)->primitive == RG_DO_CONSTANT;
}

/* Set a variable first where that comes before its every other use. */
uint32_t rg_graph_add_variable(rg_graph *graph, bool varies);
rg_ref rg_graph_get(rg_graph *graph, uint32_t variable, bool is_mask);
void rg_graph_set(rg_graph *graph, uint32_t variable, rg_ref value);

/* Jumps lead only to the label that closes an open scope. A loop starts with the label that it returns. */
uint32_t rg_graph_new_label(rg_graph *graph);
void rg_graph_jump(rg_graph *graph, rg_primitive jump, rg_ref mask, uint32_t label);
void rg_graph_open(rg_graph *graph);
uint32_t rg_graph_open_loop(rg_graph *graph);
void rg_graph_close(rg_graph *graph, uint32_t label);

#endif
