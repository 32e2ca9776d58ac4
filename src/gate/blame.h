/* Adding an explanation to the result of a case that has failed. */
#ifndef RG_GATE_BLAME_H
#define RG_GATE_BLAME_H

#include "gate/judge.h"
#include "gate/schedule.h"
#include "runner/runner.h"

/* The draws that own the pixels that `comparison` found to differ, if it found any; or the line that
   sets the size, if that differs. */
void rg_blame_difference(const rg_runner *runner, rg_case_run *run, const rg_comparison *comparison);
/* The history of the probe's pixel. */
void rg_blame_probe(const rg_runner *runner, rg_case_run *run, const rg_probe *probe);
/* The first draw and operation at which two pipelines diverge. */
void rg_blame_divergence(const rg_runner *first, const rg_runner *second, rg_case_run *run,
                         const rg_difference *difference);

#endif
