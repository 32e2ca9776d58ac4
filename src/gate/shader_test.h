/* The verdict on one of piglit's shader tests. */
#ifndef RG_GATE_SHADER_TEST_H
#define RG_GATE_SHADER_TEST_H

#include "gate/verdict.h"

/* `slack` is another renderer's tolerance, and zero otherwise. */
void rg_judge_shader_test(const rg_check_setup *setup, rg_case_run *run, rg_tolerance slack);

/* A scene wins over a shader test of the same name. */
void rg_warn_of_hidden_shader_tests(const rg_listing *scenes, rg_texts *warnings);

#endif
