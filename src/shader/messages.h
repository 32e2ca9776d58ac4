/* Turns what glslc prints into the user's files, lines and names. */
#ifndef RG_SHADER_MESSAGES_H
#define RG_SHADER_MESSAGES_H

#include "shader/source.h"

/* Leaves `place` and `error` alone if no line of `log`, which it overwrites, reports an error. */
void rg_report_glslc_errors(const rg_source *source, char *log, rg_shader_place *place, rg_error *error);

#endif
