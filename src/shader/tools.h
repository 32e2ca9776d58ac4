/* Runs glslc and spirv-opt, unless the cache has their answer. */
#ifndef RG_SHADER_TOOLS_H
#define RG_SHADER_TOOLS_H

#include "os/file.h"
#include "shader/source.h"

enum { RG_SHADER_TOOL_SECONDS = 20 };

/* Fails with RG_ERROR_UNAVAILABLE if a tool is missing, cannot start, dies of a signal or fails on every
   shader. */
bool rg_glsl_to_spirv(const rg_source *source, rg_stage stage, rg_bytes *spirv, rg_shader_place *place,
                      rg_error *error);

#endif
