/* The text that glslc sees: one piece, with no comments and nothing left to include. */
#ifndef RG_SHADER_SOURCE_H
#define RG_SHADER_SOURCE_H

#include "raster/array.h"
#include "shader/shader.h"

enum { RG_MAX_GLSL_BYTES = 1 << 22, RG_MAX_INCLUDES = 1024, RG_MAX_INCLUDE_DEPTH = 32 };

typedef struct {
    const char *file;
    uint32_t line;
    const char *problem; /* why the line became an #error, which counts only if no #if skips it */
} rg_source_line;

typedef struct {
    const char *name;
    char *text;
    size_t size;
    rg_source_line *lines;
    uint32_t line_count;
    RG_ARRAY(char *) strings; /* what `lines` point to */
} rg_source;

/* Call rg_source_free whatever the result. */
bool rg_source_expand(const rg_glsl *glsl, const rg_shader_files *files, rg_source *source,
                      rg_shader_place *place, rg_error *error);
void rg_source_free(rg_source *source);

/* Where a line of `text`, counted from 1, comes from. Any number gives some line. */
const rg_source_line *rg_source_line_at(const rg_source *source, uint32_t line);
void rg_source_blame(const rg_source_line *line, rg_shader_place *place);

#endif
