/* Rendering and tracing on any pipeline: in this process where the CPU has it, and otherwise in a
   player that is started under QEMU or through the user's command. runner/session.h times frames. */
#ifndef RG_RUNNER_RUNNER_H
#define RG_RUNNER_RUNNER_H

#include "raster/inspect.h"

typedef enum { RG_RUNNER_NATIVE, RG_RUNNER_EMULATED, RG_RUNNER_UNAVAILABLE } rg_runner_status;

/* "native", "emulated" or "unavailable". */
const char *rg_runner_status_name(rg_runner_status status);

/* Plain data that owns nothing: copy it freely, and use it from any thread or forked process. */
typedef struct {
    rg_pipeline pipeline;
    rg_runner_status status;
    rg_engine engine, wanted_engine; /* both RG_ENGINE_AUTO until rg_runner_choose_engine */
    char why_interpreted[128];       /* if a SIMD pipeline cannot compile; otherwise empty */
    char why[512];                   /* one line, whatever the status */
    uint32_t word_count;             /* of the command that starts the player; 0 in this process */
    char words[8192];                /* each ends in a NUL */
} rg_runner;

/* `command` is the user's --runner, or NULL. It serves the pipelines that this process cannot run, and
   is started once here to ask what it offers. Without it nothing is started. */
void rg_runner_find(rg_pipeline pipeline, const char *command, rg_runner *runner);

/* Settles the engine, so that all which the runner draws is known to be that engine's. Scalar is interpreted
   whatever is wanted; any other pipeline that must compile and cannot is a failure. A player is started once
   to ask it. */
bool rg_runner_choose_engine(rg_runner *runner, rg_engine wanted, rg_error *error);
/* The same runner, with the interpreter. */
rg_runner rg_runner_interpreted(const rg_runner *runner);

typedef struct {
    char text[32];
} rg_runner_name;

/* For sentences: "scalar", "compiled avx2" or "interpreted avx2". */
rg_runner_name rg_name_runner(const rg_runner *runner);

/* Like rg_render and rg_inspect_pixel, with the same errors. An unavailable pipeline gives
   RG_ERROR_UNAVAILABLE and the reason. A player ends with the process that started it. */
bool rg_runner_render(const rg_runner *runner, const rg_frame *frame, uint32_t threads, uint8_t *pixels,
                      rg_error *error);
bool rg_runner_trace(const rg_runner *runner, const rg_frame *frame, rg_target target, uint32_t x, uint32_t y,
                     rg_trace *trace, rg_error *error);

#endif
