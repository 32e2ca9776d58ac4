/* Goldens that hold another renderer's picture. A text chunk marks them, so that they alone may depart from a
   scene's probes and its `golden_from`. */
#ifndef RG_GATE_PINS_H
#define RG_GATE_PINS_H

#include "image/picture.h"
#include "results/result.h"

bool rg_is_pinned(const rg_bytes *file);
/* Whether a renderer failed only in ways that pinning its picture would end. */
bool rg_pinning_mends(const rg_result *result);
/* As rg_png_save. */
bool rg_save_pinned(const char *path, const rg_image *image, rg_error *error);

#endif
