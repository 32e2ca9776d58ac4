/* Files in the golden folder that nothing uses. */
#ifndef RG_GATE_ORPHANS_H
#define RG_GATE_ORPHANS_H

#include "gate/suite.h"

/* Appends their paths, each file once. A file is in use if it is a case's golden under any of its names, if
   a golden links to it, or if a scene reads it. A scene that cannot be run keeps whatever it might use.
   A scene that has not run yet is run only if its text or its goldens suggest that it has
   other than one plain golden, so that checking one case stays quick. */
bool rg_find_orphans(rg_suite *suite, rg_texts *orphans, rg_error *error);

/* Whether the scenes lie in the golden folder, where their textures cannot be told from orphans. */
bool rg_goldens_mix_with_scenes(const rg_suite *suite);

#endif
