#include "cli/bench_scenes.h"

#include "os/listing.h"
#include "os/path.h"
#include "scene/kinds.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    rg_bench_scenes *scenes;
    rg_text_set files, longest_names;
} gathering;

/* `file` counts from `folder`. */
static void add_scene(gathering *self, const char *folder, const char *file, const char *path, bool in_folder)
{
    char real[PATH_MAX];
    char *whole = rg_need(rg_path_join(realpath(folder, real) ? real : folder, file));
    size_t start = strlen(whole) - strlen(file);
    if (!rg_text_set_add(&self->files, whole)) {
        free(whole);
        return;
    }
    /* Beside a.lua, a.LUA keeps its extension. */
    size_t length = strlen(whole) - rg_scene_extension_length(file);
    char *longest = rg_need(strndup(whole, length));
    if (!rg_text_set_add(&self->longest_names, longest)) {
        free(longest);
        longest = rg_need_copy(whole);
    }
    free(whole);
    rg_bench_scene scene = {
        .path = rg_need_copy(path), .longest_name = longest, .name = longest + start, .in_folder = in_folder};
    rg_need_push(self->scenes, scene);
}

static bool add_folder(gathering *self, const char *folder, rg_error *error)
{
    rg_listing found = {0};
    bool listed = rg_list_scenes(folder, &found, error) &&
                  (found.count > 0 || rg_fail(error, RG_ERROR_INPUT, "there is no scene in %s", folder));
    for (size_t i = 0; listed && i < found.count; i++) {
        const char *path = found.items[i].path;
        const char *file =
            path + strlen(path) - strlen(found.items[i].name) - rg_scene_extension_length(path);
        add_scene(self, folder, file, path, true);
    }
    rg_listing_free(&found);
    return listed;
}

static bool add_path(gathering *self, const char *path, rg_error *error)
{
    if (rg_is_folder(path))
        return add_folder(self, path, error);
    char *folder = rg_need(rg_path_folder(path));
    add_scene(self, folder, rg_path_name(path), path, false);
    free(folder);
    return true;
}

/* Puts one more folder before each name that is shared, and returns whether there was any. */
static bool lengthen_shared_names(const rg_bench_scenes *scenes)
{
    rg_text_set seen = {0}, shared = {0};
    for (size_t i = 0; i < scenes->count; i++)
        if (!rg_text_set_add(&seen, scenes->items[i].name))
            rg_text_set_add(&shared, scenes->items[i].name);
    bool lengthened = false;
    for (size_t i = 0; i < scenes->count; i++) {
        rg_bench_scene *scene = &scenes->items[i];
        size_t before = (size_t)(scene->name - scene->longest_name);
        if (before > 1 && rg_text_set_has(&shared, scene->name)) {
            const char *slash = memrchr(scene->longest_name, '/', before - 1);
            scene->name = slash ? slash + 1 : scene->longest_name;
            lengthened = true;
        }
    }
    rg_text_set_free(&seen);
    rg_text_set_free(&shared);
    return lengthened;
}

bool rg_list_bench_scenes(char *const *paths, size_t count, rg_bench_scenes *scenes, rg_error *error)
{
    gathering self = {.scenes = scenes};
    bool listed = true;
    for (size_t i = 0; listed && i < count; i++)
        listed = add_path(&self, paths[i], error);
    rg_text_set_free(&self.files);
    rg_text_set_free(&self.longest_names);
    while (lengthen_shared_names(scenes))
        continue;
    return listed;
}

void rg_bench_scenes_free(rg_bench_scenes *scenes)
{
    for (size_t i = 0; i < scenes->count; i++) {
        free(scenes->items[i].path);
        free(scenes->items[i].longest_name);
        rg_old_scene_free(&scenes->items[i].old);
    }
    free(scenes->items);
}
