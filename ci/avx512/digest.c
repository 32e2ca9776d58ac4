/* Prints what one pipeline makes of each pure operation and of each frame file, a line apiece. Pipelines
   that agree print the same text, so they can be compared from one machine to another. */
#include "os/file.h"
#include "os/hash.h"
#include "random/dice.h"
#include "raster/worker.h"

#include <inttypes.h>
#include <stdalign.h>
#include <stdlib.h>

static const float EDGE_FLOATS[] = {0,    -0.0f, 0.49999997f, 0.5f,   -0.5f,   1,        -1,      1.5f,
                                    2.5f, 255,   254.5f,      -1e10f, 0x1p31f, -0x1p31f, 0x1p32f, 8388607.5f};
static const uint32_t EDGE_WORDS[] = {1,          31,         32,         0x00ff00ff, 0x00800000, 0x807fffff,
                                      0x7f7fffff, 0x7f800000, 0xff800000, 0x7f800001, 0x7fc00000, 0x7fffffff,
                                      0xffffffff, 0x80008000, 0x7fff7fff, 0x0100ffff};

enum {
    EDGES = COUNT(EDGE_FLOATS) + COUNT(EDGE_WORDS),
    PAIRED_BATCHES = EDGES * EDGES / RG_BATCH,
    BATCHES = 32,
    RESULT = RG_MAX_OPERANDS * RG_BATCH,
};

static uint32_t edge(uint32_t number)
{
    return number % 2 ? EDGE_WORDS[number % EDGES / 2] : rg_bits_of(EDGE_FLOATS[number % EDGES / 2]);
}

/* The first batches meet every edge value with every other in operands a and b. */
static uint32_t operand_value(dice *d, uint32_t batch, uint32_t operand, uint32_t lane)
{
    if (batch < PAIRED_BATCHES && operand < 2)
        return edge(operand ? (batch * RG_BATCH + lane) / EDGES : lane);
    if (one_in(d, 3))
        return edge(roll(d));
    return one_in(d, 2) ? roll(d) : rg_bits_of(roll_real(d, -2, 2));
}

static uint32_t immediates_of(rg_op op)
{
    switch (op) {
    case RG_OP_PAIR_SPREAD:
    case RG_OP_UNPACK: return 4;
    case RG_OP_PAIR_SHL:
    case RG_OP_PAIR_SHR:
    case RG_OP_PAIR_SAR: return 16;
    default: return 32;
    }
}

static void fill_operands(dice *d, uint32_t batch, bool uniform_b, uint32_t *memory)
{
    for (uint32_t i = 0; i < RESULT; i++)
        memory[i] = operand_value(d, batch, i / RG_BATCH, i % RG_BATCH);
    for (uint32_t lane = 1; uniform_b && lane < RG_BATCH; lane++)
        memory[RG_BATCH + lane] = memory[RG_BATCH];
}

static void compute(const rg_pipeline_functions *functions, rg_op op, uint32_t batch, bool uniform_b,
                    uint32_t *memory)
{
    rg_step step = {.op = op, .result = RESULT, .immediate = batch % immediates_of(op)};
    for (uint32_t i = 0; i < RG_MAX_OPERANDS; i++)
        step.operands[i] =
            (rg_operand){i * RG_BATCH, i == 1 && uniform_b ? 0 : functions->lanes * RG_GROUP_VECTORS};
    if (functions->compute(&step, &step + 1, memory, RG_BATCH) == &step)
        abort(); /* an operation that did not run would seem to agree */
    for (uint32_t lane = 0; rg_op_describe(op)->float_result && lane < RG_BATCH; lane++)
        memory[RESULT + lane] = rg_canonical(memory[RESULT + lane]);
}

static void print_operations(const rg_pipeline_functions *functions)
{
    rg_hash hashes[RG_OP_COUNT] = {0};
    alignas(64) uint32_t memory[RESULT + RG_BATCH];
    dice d = {0};
    for (uint32_t batch = 0; batch < BATCHES; batch++) {
        bool uniform_b = batch >= PAIRED_BATCHES && batch % 4 == 0;
        fill_operands(&d, batch, uniform_b, memory);
        for (rg_op op = 0; op < RG_OP_COUNT; op++) {
            if (rg_op_describe(op)->kind == RG_OP_PURE) {
                compute(functions, op, batch, uniform_b, memory);
                rg_hash_add(&hashes[op], memory + RESULT, RG_BATCH * sizeof *memory);
            }
        }
    }
    for (rg_op op = 0; op < RG_OP_COUNT; op++)
        if (rg_op_describe(op)->kind == RG_OP_PURE)
            printf("operations/%s %s\n", rg_op_describe(op)->name, hashes[op].hex);
}

static bool print_frame(const char *path, const rg_frame *frame, const rg_replay_options *options,
                        rg_error *error)
{
    size_t size = (size_t)frame->targets[0].width * frame->targets[0].height * 4;
    uint8_t *pixels = malloc(size);
    if (!pixels)
        return rg_fail_memory(error);
    rg_replay_stats stats;
    rg_renderer *renderer = rg_renderer_create_with(frame, options, error);
    bool drawn = renderer && rg_renderer_replay(renderer, pixels, &stats, error);
    if (drawn)
        printf("%s %s %" PRIu64 " fragments\n", path, rg_hash_bytes(pixels, size).hex, stats.fragments);
    rg_renderer_destroy(renderer);
    free(pixels);
    return drawn;
}

static bool print_file(const char *path, const rg_replay_options *options, rg_error *error)
{
    rg_bytes bytes;
    if (!rg_read_file(path, INT32_MAX, &bytes, error))
        return false;
    rg_frame *frame = rg_frame_decode((const uint8_t *)bytes.data, bytes.size, error);
    bool printed = frame && print_frame(path, frame, options, error);
    rg_frame_destroy(frame);
    free(bytes.data);
    return printed;
}

int main(int argc, char **argv)
{
    rg_replay_options options;
    if (argc < 4 || !rg_pipeline_from_name(argv[1], &options.pipeline) ||
        !rg_engine_from_name(argv[2], &options.engine)) {
        fputs("usage: digest PIPELINE ENGINE THREADS [FRAME...]\nWithout frames, it digests the "
              "interpreter's operations.\n",
              stderr);
        return 2;
    }
    options.threads = (uint32_t)strtoul(argv[3], NULL, 10);
    const char *why;
    if (!rg_pipeline_is_native(options.pipeline, &why)) {
        fprintf(stderr, "digest: %s\n", why);
        return 2;
    }
    if (argc == 4)
        print_operations(rg_pipeline_functions_of(options.pipeline));
    for (int i = 4; i < argc; i++) {
        rg_error error;
        if (!print_file(argv[i], &options, &error)) {
            fprintf(stderr, "digest: %s: %s\n", argv[i], error.message);
            return 2;
        }
    }
    return 0;
}
