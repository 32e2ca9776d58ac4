/* Random programs that crowd in what a compiler can get wrong: control flow, variables, arrays, and more live
   values than there are registers. */
#ifndef RG_TESTS_COMPILE_DENSE_PROGRAMS_H
#define RG_TESTS_COMPILE_DENSE_PROGRAMS_H

#include "raster/fixture.h"

enum { DENSE_TEXTURES = 2, DENSE_VERTEX_OUTPUTS = 3 };

typedef struct {
    rg_stage stage;
    uint32_t uniform_count;
    bool may_never_end;
} dense_request;

/* Adds it to the fixture's frame. It reads one buffer. A vertex program hands "position" on, and gives
   DENSE_VERTEX_OUTPUTS words as varyings. */
rg_program dense_program(dice *d, dense_request request);

#endif
