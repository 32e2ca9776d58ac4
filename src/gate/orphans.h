#ifndef RG_GATE_ORPHANS_H
#define RG_GATE_ORPHANS_H

#include "gate/suite.h"

/* An array of the paths of goldens that no scene uses, or NULL. A scene that cannot be run keeps its
   goldens. Unless `thorough`, a scene that has not run yet is run only if its text or its goldens suggest
   that it has other than one plain golden, so that checking one case stays quick. */
json_t *rg_find_orphans(rg_suite *suite, bool thorough, rg_error *error);

/* Whether the scenes lie in the golden folder, where their textures cannot be told from orphans. */
bool rg_goldens_mix_with_scenes(const rg_suite *suite);

#endif
