/* The [require] section. */
#ifndef RG_PIGLIT_REQUIRE_H
#define RG_PIGLIT_REQUIRE_H

#include "piglit/script.h"

typedef struct {
    rg_size size;
    uint32_t size_line;
    uint32_t glsl_version; /* of a shader without #version, as in 120 */
    bool is_es;
} rg_piglit_context;

/* Fails unless we have all that the script requires, and every kind of section in it. `context` always
   receives a size. */
bool rg_piglit_meet_requirements(const rg_piglit_script *script, rg_piglit_context *context,
                                 rg_piglit_fault *fault);

#endif
