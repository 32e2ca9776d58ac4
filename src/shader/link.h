/* SPIR-V to lane programs. Any bytes are safe to pass. */
#ifndef RG_SHADER_LINK_H
#define RG_SHADER_LINK_H

#include "shader/source.h"

typedef struct {
    const void *bytes; /* NULL if the stage is absent */
    size_t size;
    const rg_source *source;       /* what its line numbers count in, or NULL */
    const rg_opengl_state *opengl; /* or NULL */
} rg_spirv;

/* Fills a zeroed `shader`, but for its texts. Call rg_shader_free whatever the result. */
bool rg_shader_link(const rg_spirv stages[RG_STAGE_COUNT], rg_shader *shader, rg_shader_place *place,
                    rg_error *error);

#endif
