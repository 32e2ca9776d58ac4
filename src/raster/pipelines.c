/* Which pipelines this build and this machine have. */
#include "raster/float_mode.h"
#include "raster/worker.h"

#include <strings.h>

extern const rg_pipeline_functions rg_pipeline_scalar, rg_pipeline_sse, rg_pipeline_avx2, rg_pipeline_avx512,
    rg_pipeline_neon;

const char *rg_pipeline_name(rg_pipeline pipeline)
{
    static const char *const names[RG_PIPELINE_COUNT] = {"scalar", "sse", "avx2", "avx512", "neon"};
    return (uint32_t)pipeline < RG_PIPELINE_COUNT ? names[pipeline] : "unknown";
}

bool rg_pipeline_from_name(const char *name, rg_pipeline *pipeline)
{
    for (rg_pipeline candidate = 0; candidate < RG_PIPELINE_COUNT; candidate++) {
        if (strcasecmp(name, rg_pipeline_name(candidate)) == 0) {
            *pipeline = candidate;
            return true;
        }
    }
    return false;
}

typedef struct {
    const rg_pipeline_functions *functions;
    const char *why;
} availability;

/* The compilers' CPU checks also ask whether the system saves the wide registers. */
static availability look_up(rg_pipeline pipeline)
{
    switch (pipeline) {
    case RG_PIPELINE_SCALAR: return (availability){&rg_pipeline_scalar, "plain C"};
#if defined(__x86_64__)
    case RG_PIPELINE_SSE:
        return __builtin_cpu_supports("sse4.1") ? (availability){&rg_pipeline_sse, "the CPU has SSE4.1"}
                                                : (availability){NULL, "the CPU lacks SSE4.1"};
    case RG_PIPELINE_AVX2:
        return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("popcnt")
                   ? (availability){&rg_pipeline_avx2, "the CPU and system support AVX2"}
                   : (availability){NULL, "the CPU or system lacks AVX2"};
    case RG_PIPELINE_AVX512:
        return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
                       __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl")
                   ? (availability){&rg_pipeline_avx512,
                                    "the CPU and system support AVX-512 F, BW, DQ and VL"}
                   : (availability){NULL, "the CPU or system lacks AVX-512 F, BW, DQ or VL"};
#elif defined(__aarch64__)
    case RG_PIPELINE_NEON: return (availability){&rg_pipeline_neon, "every AArch64 CPU has NEON"};
#endif
    default:
        return (availability){NULL, pipeline == RG_PIPELINE_NEON ? "the CPU is not AArch64"
                                                                 : "the CPU is not x86-64"};
    }
}

const rg_pipeline_functions *rg_pipeline_functions_of(rg_pipeline pipeline)
{
    return look_up(pipeline).functions;
}

bool rg_pipeline_is_native(rg_pipeline pipeline, const char **why)
{
    availability found = look_up(pipeline);
    if (why)
        *why = found.why;
    return found.functions != NULL;
}

rg_pipeline rg_pipeline_widest(void)
{
    rg_pipeline pipeline = RG_PIPELINE_COUNT - 1;
    while (!rg_pipeline_is_native(pipeline, NULL))
        pipeline--;
    return pipeline;
}

uint32_t rg_op_evaluate(rg_op op, const uint32_t operands[RG_MAX_OPERANDS], uint32_t immediate)
{
    enum { GROUP = RG_GROUP_VECTORS, RESULT = RG_MAX_OPERANDS * GROUP };
    uint32_t memory[RESULT + GROUP] = {0};
    rg_step step = {.op = op, .result = RESULT, .immediate = immediate % 32};
    for (uint32_t i = 0; i < rg_op_describe(op)->operand_count; i++) {
        step.operands[i].offset = i * GROUP;
        memory[step.operands[i].offset] = operands[i];
    }
    /* Changing the mode takes far longer than the operation. */
    bool is_integer = (op >= RG_OP_ADD && op <= RG_OP_MUL) || (op >= RG_OP_AND && op <= RG_OP_SELECT);
    fenv_t callers;
    if (!is_integer)
        rg_float_mode_enter(&callers);
    rg_pipeline_scalar.compute(&step, &step + 1, memory, GROUP);
    if (!is_integer)
        rg_float_mode_leave(&callers);
    if (op == RG_OP_CONSTANT)
        return immediate;
    return rg_op_describe(op)->float_result ? rg_canonical(memory[RESULT]) : memory[RESULT];
}
