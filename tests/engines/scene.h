/* The one scene that the engines are tried on, and the programs that draw it. */
#ifndef RG_TESTS_ENGINES_SCENE_H
#define RG_TESTS_ENGINES_SCENE_H

#include "gate/fixture.h"
#include "raster/replay.h"

/* Writes and blesses cases/a.lua, whose shader divides by 19 on line 4 of a.frag, and records it as a.frame.
   Skips the test if this machine has no compiler. */
void prepare_scene(void);

#define WIDEST rg_pipeline_name(rg_pipeline_widest())
#define SCALAR_AND_WIDEST formatted("scalar,%s", WIDEST)

/* The path of a program that was built with the command. */
const char *built(const char *name);
/* In build/report; NULL if the pipeline did not run. */
const char *engine_in_results(const char *pipeline);

#endif
