#include "raster/compile/compiler.h"

#include "raster/bits.h"
#include "raster/compile/executable.h"
#include "raster/compile/lowering.h"
#include "raster/compile/registers.h"

#include <stdlib.h>

enum {
    ALIGNMENT = 64,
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

static uint32_t choose_vectors(const rg_compiled *compiled)
{
    return compiled->state.logs ? 1 : 2;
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

static bool keep_constants(rg_compiled *compiled, const rg_graph *graph)
{
    size_t size = graph->constants.count * sizeof *compiled->constants;
    compiled->constants = aligned_alloc(ALIGNMENT, (size / ALIGNMENT + 1) * ALIGNMENT);
    if (compiled->constants && size)
        memcpy(compiled->constants, graph->constants.items, size);
    return compiled->constants != NULL;
}

static bool generate(rg_compiler *compiler, rg_compiled *compiled, rg_graph *graph)
{
    rg_ref *order = rg_schedule(graph);
    rg_listing listing = {0};
    uint32_t spill_bytes = 0;
    bool ok = order && rg_list(graph, order, &listing) && keep_constants(compiled, graph) &&
              start_function(&compiler->code);
    size_t entry = compiler->code.bytes.count;
    if (ok && rg_allocate(compiler->target, &listing, &compiler->code, &spill_bytes)) {
        compiled->entry = entry;
        compiled->spills = compiled->memory_words;
        compiled->memory_words += (spill_bytes / ALIGNMENT + 1) * (ALIGNMENT / 4);
        compiler->memory_words = rg_umax(compiler->memory_words, compiled->memory_words);
    }
    free(order);
    rg_listing_release(&listing);
    return compiled->entry != 0;
}

static bool translate(rg_compiler *compiler, rg_compiled *compiled)
{
    uint32_t vectors = choose_vectors(compiled);
    compiled->group_lanes = vectors * compiler->target->lanes;
    compiled->memory_words = compiled->kernel->memory_words;
    rg_graph graph;
    bool lowered = rg_graph_begin(&graph, compiler->target, vectors) && rg_lower(compiled, &graph);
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

bool rg_compiler_finish(rg_compiler *compiler)
{
    if (!compiler->code.bytes.count)
        return true;
    compiler->executable = rg_executable_create(compiler->code.bytes.items, compiler->code.bytes.count);
    for (uint32_t bucket = 0; compiler->executable && bucket < compiler->bucket_count; bucket++) {
        for (rg_compiled *compiled = compiler->buckets[bucket]; compiled;
             compiled = compiled->next_in_bucket) {
            /* ISO C has no cast from data to a function. */
            const uint8_t *entry = compiled->entry ? compiler->executable + compiled->entry : NULL;
            memcpy(&compiled->run, &entry, sizeof entry);
        }
    }
    return compiler->executable != NULL;
}

void rg_compiler_release(rg_compiler *compiler)
{
    for (uint32_t bucket = 0; compiler->buckets && bucket < compiler->bucket_count; bucket++) {
        for (rg_compiled *compiled = compiler->buckets[bucket], *next; compiled; compiled = next) {
            next = compiled->next_in_bucket;
            free(compiled->inputs.items);
            free(compiled->constants);
            free(compiled);
        }
    }
    rg_executable_destroy(compiler->executable, compiler->code.bytes.count);
    free(compiler->code.bytes.items);
    free(compiler->buckets);
}
