/* Frames as files for other programs. docs/renderers.md describes the JSON form. */
#ifndef RG_GATE_FRAME_EXPORT_H
#define RG_GATE_FRAME_EXPORT_H

#include "raster/frame.h"

bool rg_save_frame(const rg_frame *frame, const char *path, rg_error *error);
bool rg_save_frame_json(const rg_frame *frame, const char *path, rg_error *error);

#endif
