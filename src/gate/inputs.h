/* Which of the goldens' files the scenes read, where the two lie together. */
#ifndef RG_GATE_INPUTS_H
#define RG_GATE_INPUTS_H

#include "gate/suite.h"

/* The real paths of the folders below which scenes may read. */
rg_text_set rg_readable_folders(const rg_suite *suite);
bool rg_lies_in_any(const char *path, const rg_text_set *folders);

/* Records every frame of every scene, unless that has been done, to fill in the suite's `inputs`. */
bool rg_learn_inputs(rg_suite *suite, rg_error *error);
/* Whether `path` is, or leads to, one of those that are known. */
bool rg_is_input(const rg_suite *suite, const char *path);

#endif
