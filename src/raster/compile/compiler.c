#include "raster/compile/compiler.h"

#include "raster/bits.h"
#include "raster/compile/executable.h"
#include "raster/compile/lowering.h"
#include "raster/compile/phases.h"
#include "raster/compile/registers.h"

#include <stdlib.h>

enum {
    ALIGNMENT = 64,
    FEWEST_VECTORS = 2,
    SMALL_GRAPH = 700, /* nodes; its spills cost little, as its code stays in the processor's first caches */
    LARGE_GRAPH = 4000,
    LINES_PER_SPILL = 14, /* fewer make the most vectors slower than the fewest */
    USUAL_TURNS = 4,      /* of a loop, for guessing a kernel's work */
    /* In all of a renderer's graphs: a few seconds' work. Later kernels are left to the interpreter. */
    MOST_NODES_IN_ALL = 1 << 24,
};

const rg_compile_target *rg_compile_target_of(rg_pipeline pipeline)
{
    static const rg_compile_target *const targets[RG_PIPELINE_COUNT] = {
        [RG_PIPELINE_SSE] = &rg_target_sse,
        [RG_PIPELINE_AVX2] = &rg_target_avx2,
        [RG_PIPELINE_AVX512] = &rg_target_avx512,
        [RG_PIPELINE_NEON] = &rg_target_neon,
    };
    return targets[pipeline];
}

/* Such reads wait for nothing, and take four registers for each vector. */
static bool reads_fours_at_once(const rg_graph *graph)
{
    for (rg_ref ref = 1; ref < graph->nodes.count; ref++) {
        const rg_graph_node *node = rg_node_at(graph, ref);
        if (node->primitive == RG_DO_FOURS && rg_node_at(graph, node->operands[0])->primitive == RG_DO_STORED)
            return true;
    }
    return false;
}

/* More vectors hide more latency, until their values no longer fit the registers. In a loop every lane waits
   for the slowest, so there a group stays within 32. */
static uint32_t most_vectors(const rg_compiled *compiled, const rg_graph *graph)
{
    enum { LOOPING_LANES = 32 };
    if (compiled->state.logs)
        return 1;
    bool is_tight = graph->target->registers < RG_MOST_REGISTERS && reads_fours_at_once(graph);
    uint32_t vectors = graph->nodes.count <= LARGE_GRAPH && !is_tight ? RG_GROUP_VECTORS : FEWEST_VECTORS;
    return compiled->kernel->iterations ? rg_umin(vectors, LOOPING_LANES / graph->target->lanes) : vectors;
}

/* The first kernel does not start the code either: sanitizers read the bytes before a function. */
static bool start_function(rg_machine_code *code)
{
    size_t entry = (code->bytes.count / ALIGNMENT + 1) * ALIGNMENT;
    if (!rg_array_reserve(&code->bytes.items, &code->bytes.capacity, entry, 1))
        return false;
    memset(code->bytes.items + code->bytes.count, 0, entry - code->bytes.count);
    *code = (rg_machine_code){.bytes = code->bytes};
    code->bytes.count = entry;
    return true;
}

static bool keep_constants(rg_phase *phase, const rg_graph *graph)
{
    size_t size = graph->constants.count * sizeof *phase->constants;
    phase->constants = aligned_alloc(ALIGNMENT, (size / ALIGNMENT + 1) * ALIGNMENT);
    if (phase->constants && size)
        memcpy(phase->constants, graph->constants.items, size);
    return phase->constants != NULL;
}

/* Appends the graph's function, and says whether it spills too much for its number of vectors. */
static bool write_function(rg_compiler *compiler, rg_graph *graph, rg_spills *spills, bool *is_crowded)
{
    rg_ref *order = graph->failed ? NULL : rg_schedule(graph);
    rg_listing listing = {0};
    bool ok = order && rg_list(graph, order, &listing) &&
              rg_allocate(compiler->target, &listing, &compiler->code, spills);
    *is_crowded = (size_t)spills->stores * LINES_PER_SPILL > listing.lines.count;
    free(order);
    rg_listing_release(&listing);
    return ok;
}

/* The phases share their spills, which need `*spill_bytes` in all. */
static bool add_phase(rg_compiler *compiler, rg_compiled *compiled, rg_graph *graph, uint32_t *spill_bytes)
{
    rg_phase *phase = &compiled->phases[compiled->phase_count++];
    if (!start_function(&compiler->code))
        return false;
    phase->entry = compiler->code.bytes.count;
    graph->vectors = most_vectors(compiled, graph);
    rg_spills spills = {0};
    bool is_crowded, ok = write_function(compiler, graph, &spills, &is_crowded);
    if (ok && is_crowded && graph->vectors > FEWEST_VECTORS && graph->nodes.count > SMALL_GRAPH) {
        compiler->code = (rg_machine_code){.bytes = compiler->code.bytes};
        compiler->code.bytes.count = phase->entry;
        graph->vectors = FEWEST_VECTORS;
        ok = write_function(compiler, graph, &spills, &is_crowded);
    }
    phase->group_lanes = graph->vectors * compiler->target->lanes;
    compiled->group_lanes = rg_umax(compiled->group_lanes, phase->group_lanes);
    compiled->bytes_per_lane += (uint32_t)(compiler->code.bytes.count - phase->entry) *
                                (compiled->kernel->iterations ? USUAL_TURNS : 1) / phase->group_lanes;
    *spill_bytes = rg_umax(*spill_bytes, spills.bytes);
    return ok && keep_constants(phase, graph);
}

static void drop_phases(rg_compiled *compiled)
{
    while (compiled->phase_count)
        free(compiled->phases[--compiled->phase_count].constants);
}

static bool generate(rg_compiler *compiler, rg_compiled *compiled, rg_graph *graph)
{
    size_t start = compiler->code.bytes.count;
    uint32_t spill_bytes = 0;
    bool ok = true;
    for (bool split = compiled->table_count; ok && split && compiled->phase_count + 1 < RG_MOST_PHASES;) {
        rg_graph earlier;
        ok = rg_graph_begin(&earlier, compiler->target);
        split = ok && rg_split_off_indices(graph, &earlier, &compiled->memory_words);
        ok = split ? add_phase(compiler, compiled, &earlier, &spill_bytes) : ok && !earlier.failed;
        rg_graph_release(&earlier);
    }
    ok = ok && add_phase(compiler, compiled, graph, &spill_bytes);
    if (compiler->code.bytes.count > RG_MOST_CODE_BYTES) {
        drop_phases(compiled);
        compiler->code.bytes.count = start;
        return ok;
    }
    compiled->spills = compiled->memory_words;
    compiled->memory_words += (spill_bytes / ALIGNMENT + 1) * (ALIGNMENT / 4);
    compiler->memory_words = rg_umax(compiler->memory_words, compiled->memory_words);
    return ok;
}

static bool translate(rg_compiler *compiler, rg_compiled *compiled)
{
    compiled->memory_words = compiled->kernel->memory_words;
    rg_graph graph;
    bool lowered = rg_graph_begin(&graph, compiler->target) && rg_lower(compiled, &graph);
    bool ok = lowered ? generate(compiler, compiled, &graph) : graph.nodes.count >= RG_MOST_NODES;
    compiler->node_count += graph.nodes.count;
    rg_graph_release(&graph);
    return ok;
}

static rg_compiled **bucket_of(const rg_compiler *compiler, const rg_kernel *kernel,
                               const rg_compile_state *state)
{
    uint32_t words[sizeof *state / sizeof(uint32_t)];
    memcpy(words, state, sizeof words);
    uint64_t hash = (uintptr_t)kernel;
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        hash = hash * 31 + words[i];
    return &compiler->buckets[(hash * 0x9e3779b97f4a7c15 >> 32) * compiler->bucket_count >> 32];
}

const rg_compiled *rg_compile(rg_compiler *compiler, const rg_kernel *kernel, const rg_compile_state *state)
{
    if (!compiler->buckets)
        compiler->buckets = calloc(compiler->bucket_count, sizeof(rg_compiled *));
    if (!compiler->buckets)
        return NULL;
    rg_compiled **bucket = bucket_of(compiler, kernel, state);
    for (const rg_compiled *known = *bucket; known; known = known->next_in_bucket)
        if (known->kernel == kernel && memcmp(&known->state, state, sizeof *state) == 0)
            return known;
    rg_compiled *compiled = malloc(sizeof *compiled);
    if (!compiled)
        return NULL;
    *compiled = (rg_compiled){.kernel = kernel, .state = *state, .next_in_bucket = *bucket};
    *bucket = compiled;
    return compiler->node_count >= MOST_NODES_IN_ALL || translate(compiler, compiled) ? compiled : NULL;
}

static void find_functions(rg_compiled *compiled, const uint8_t *executable)
{
    for (uint32_t i = 0; executable && i < compiled->phase_count; i++) {
        /* ISO C has no cast from data to a function. */
        const uint8_t *entry = executable + compiled->phases[i].entry;
        memcpy(&compiled->phases[i].run, &entry, sizeof entry);
    }
    compiled->runs = executable && compiled->phase_count;
}

bool rg_compiler_finish(rg_compiler *compiler)
{
    if (!compiler->code.bytes.count)
        return true;
    compiler->executable_size = compiler->code.bytes.count;
    compiler->executable = rg_executable_create(compiler->code.bytes.items, compiler->executable_size);
    free(compiler->code.bytes.items);
    compiler->code = (rg_machine_code){0};
    for (uint32_t bucket = 0; bucket < compiler->bucket_count; bucket++)
        for (rg_compiled *compiled = compiler->buckets[bucket]; compiled; compiled = compiled->next_in_bucket)
            find_functions(compiled, compiler->executable);
    return compiler->executable != NULL;
}

void rg_compiler_release(rg_compiler *compiler)
{
    for (uint32_t bucket = 0; compiler->buckets && bucket < compiler->bucket_count; bucket++) {
        for (rg_compiled *compiled = compiler->buckets[bucket], *next; compiled; compiled = next) {
            next = compiled->next_in_bucket;
            free(compiled->inputs.items);
            free(compiled->outputs.items);
            drop_phases(compiled);
            free(compiled);
        }
    }
    rg_executable_destroy(compiler->executable, compiler->executable_size);
    free(compiler->code.bytes.items);
    free(compiler->buckets);
}
