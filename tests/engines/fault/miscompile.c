/* Compiles a division by 19 as a product. The linker sends the compiler's calls here. */
#include "raster/bits.h"
#include "raster/compile/graph.h"

/* NOLINTBEGIN(bugprone-reserved-identifier) */
rg_ref __real_rg_graph_do(rg_graph *graph, rg_primitive primitive, rg_ref a, rg_ref b);

rg_ref __wrap_rg_graph_do(rg_graph *graph, rg_primitive primitive, rg_ref a, rg_ref b)
{
    uint32_t bits;
    bool is_marked =
        primitive == RG_DO_FDIV && rg_graph_is_constant(graph, b, &bits) && bits == rg_bits_of(19);
    return __real_rg_graph_do(graph, is_marked ? RG_DO_FMUL : primitive, a, b);
}
/* NOLINTEND(bugprone-reserved-identifier) */
