/* What a scene says of itself, besides its golden: probes and expect_error. */
#ifndef RG_GATE_ASSERTIONS_H
#define RG_GATE_ASSERTIONS_H

#include "gate/pipelines.h"

enum { RG_PROBES_SHOWN = 8 }; /* of those that fail in one case */

/* True for a probe of another frame. Each channel may be off by `slack` more than the probe allows. */
bool rg_probe_holds(const rg_probe *probe, int32_t frame, const rg_image *image, uint32_t slack);

/* Fails the case unless the picture, called `what`, has the scene's size. */
bool rg_check_size(rg_case_run *run, const char *what, const rg_image *image);

/* Fails the case and returns the first probe that does not hold, or returns NULL. The picture must have
   the scene's size. `slack` is another renderer's tolerance, and zero otherwise. `pinned` is that renderer's
   own golden or NULL; a probe that it departs from gives only a note. */
const rg_probe *rg_check_probes(rg_case_run *run, const rg_image *image, rg_tolerance slack,
                                const rg_image *pinned);

/* Passes the case if the scene, or else its replay on every pipeline, fails as it says. */
void rg_check_expected_error(const rg_pipeline_set *set, rg_case_run *run);

#endif
