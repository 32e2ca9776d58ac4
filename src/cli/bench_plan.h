/* From bench's options to what it will run. */
#ifndef RG_CLI_BENCH_PLAN_H
#define RG_CLI_BENCH_PLAN_H

#include "cli/options.h"
#include "timing/bench.h"
#include "timing/programs.h"

rg_option_parser rg_option_thread_list; /* rg_thread_list, from "1,2" */
rg_option_parser rg_option_peer;        /* rg_bench_plan; repeating the option adds another */
rg_option_parser rg_option_percent;     /* double, as a share */
rg_option_parser rg_option_program; /* rg_program_plan, from "NAME=CMD"; repeating the option adds another */
rg_option_parser rg_option_pixel_count; /* uint64_t, from "N", "WxH" or "WxHxFRAMES" */

/* Without a name it is the first. */
bool rg_choose_baseline(rg_program_plan *plan, const char *name, rg_error *error);

/* Fills in the plan's runners, and returns figures that describe the machine and list what is skipped. With
   none of `pipelines` set, all that can run are taken, and no `engines` means auto. NULL on failure. */
json_t *rg_plan_pipelines(rg_bench_plan *plan, const bool pipelines[RG_PIPELINE_COUNT],
                          const bool engines[RG_ENGINE_COUNT], const char *runner_command, bool native_only,
                          rg_error *error);

#endif
