/* libFuzzer entry for the SPIR-V lowering. Shader cache entries, less their last 32 bytes, make good seeds.
 */
#include "shader/link.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void link_stages(rg_spirv vertex, rg_spirv fragment)
{
    rg_spirv stages[RG_STAGE_COUNT] = {[RG_STAGE_VERTEX] = vertex, [RG_STAGE_FRAGMENT] = fragment};
    rg_shader shader = {0};
    rg_shader_place place;
    rg_error error = {0};
    if (!rg_shader_link(stages, &shader, &place, &error) && error.code == RG_OK)
        abort();
    rg_shader_free(&shader);
}

/* A second magic number divides the input into a vertex and a fragment module. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const uint8_t *second = size > 4 ? memmem(data + 4, size - 4, "\x03\x02\x23\x07", 4) : NULL;
    rg_spirv whole = {.bytes = data, .size = size}, absent = {0};
    if (second) {
        size_t first_size = (size_t)(second - data);
        link_stages((rg_spirv){.bytes = data, .size = first_size},
                    (rg_spirv){.bytes = second, .size = size - first_size});
    } else {
        link_stages(whole, absent);
        link_stages(absent, whole);
    }
    return 0;
}
