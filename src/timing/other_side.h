/* What the speed gate compares with: another build, the scenes of a git ref, or both. */
#ifndef RG_TIMING_OTHER_SIDE_H
#define RG_TIMING_OTHER_SIDE_H

#include "os/file.h"
#include "timing/bench.h"

const char *rg_other_program(const rg_speed_gate *gate);

/* Puts its path, release, commit and compiler in "against", as far as it tells them. */
void rg_name_other_build(const char *build, json_t *figures);

/* Gives a frame file. The other build records it itself: its front ends and shader compiler are part of its
   speed. `refused` tells that it ran, and called the scene unusable. */
bool rg_record_other_side(const rg_speed_gate *gate, const rg_workload *workload, rg_bytes *file,
                          bool *refused, rg_error *error);

#endif
