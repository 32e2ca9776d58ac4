/* Holding compiled code to interpreted scalar, on the fixture's frame and runner. */
#ifndef RG_TESTS_COMPILE_ENGINES_H
#define RG_TESTS_COMPILE_ENGINES_H

#include "raster/fixture.h"

/* Like Test, but once for each pipeline that has a compiler. */
#define CompiledTest(suite, name)                                                                            \
    static void name(void);                                                                                  \
    ON_PIPELINE(suite, name, sse, RG_PIPELINE_SSE)                                                           \
    ON_PIPELINE(suite, name, avx2, RG_PIPELINE_AVX2)                                                         \
    ON_PIPELINE(suite, name, avx512, RG_PIPELINE_AVX512)                                                     \
    ON_PIPELINE(suite, name, neon, RG_PIPELINE_NEON)                                                         \
    static void name(void)

/* The interpreter takes over from code that gives up, which would hide a loop that was compiled wrongly. */
typedef enum { COMPILED_ALONE, INTERPRETER_MAY_HELP } division_of_work;

/* Compares pixels and fragment counts, or else errors. Returns the pixels, or NULL with the error in
   `failure`. `what` names the frame in a message. */
const uint32_t *assert_engines_agree(const char *what, division_of_work work);
/* Does nothing on an emulated pipeline. */
void assert_traces_agree(const char *what, uint32_t x, uint32_t y);

#endif
