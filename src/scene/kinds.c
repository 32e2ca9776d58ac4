#include "scene/kinds.h"

#include "os/embed.h"
#include "os/path.h"
#include "scene/dump_scene.h"
#include "scene/shader_test_scene.h"

#include <string.h>

RG_EMBED(shader_script, "src/scene/scripts/shader.lua");
RG_EMBED(model_script, "src/scene/scripts/model.lua");

static const rg_scene_kind kinds[] = {
    {.extension = ".lua", .is_case = true},
    {.extension = RG_DUMP_EXTENSION, .is_case = true, .run = rg_run_dump},
    {.extension = RG_SHADER_TEST_EXTENSION, .is_case = true, .run = rg_run_shader_test},
    {.extension = ".frag", .script = shader_script},
    {.extension = ".glsl", .script = shader_script},
    {.extension = ".fs", .script = shader_script},
    {.extension = ".fsh", .script = shader_script},
    {.extension = ".shadertoy", .script = shader_script},
    {.extension = ".glb", .script = model_script},
    {.extension = ".gltf", .script = model_script},
    {.extension = ".obj", .script = model_script},
};

enum { KIND_COUNT = sizeof kinds / sizeof *kinds };

const rg_scene_kind *rg_scene_kind_of(const char *path)
{
    for (size_t i = 1; i < KIND_COUNT; i++)
        if (rg_path_has_extension(path, kinds[i].extension))
            return &kinds[i];
    return kinds;
}

size_t rg_scene_extension_length(const char *path)
{
    const rg_scene_kind *kind = rg_scene_kind_of(path);
    return kind->is_case && rg_path_has_extension(path, kind->extension) ? strlen(kind->extension) : 0;
}

bool rg_list_scenes(const char *folder, rg_listing *listing, rg_error *error)
{
    bool ok = rg_list_files(folder, kinds[0].extension, RG_LIST_WHOLE, listing, error);
    for (size_t i = 1; ok && i < KIND_COUNT; i++) {
        rg_listing more = {0};
        ok = !kinds[i].is_case || rg_list_files(folder, kinds[i].extension, 0, &more, error);
        rg_listing_merge(listing, &more);
    }
    return ok;
}
