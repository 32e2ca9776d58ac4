#include "gate/suite.h"

#include "os/json.h"
#include "os/path.h"
#include "scene/kinds.h"
#include "scene/shader_test_scene.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Results name scenes in JSON, and a golden must belong to one case alone. A shader test has no frames. */
static bool check_name(const rg_suite *suite, const rg_listed_file *scene, rg_error *error)
{
    if (!rg_is_utf8(scene->name))
        return rg_fail(error, RG_ERROR_INPUT, "the name of %s is not UTF-8; rename it", scene->path);
    const char *at = strrchr(scene->name, '@');
    const rg_listed_file *other =
        at ? rg_listing_find(&suite->scenes, scene->name, (size_t)(at - scene->name)) : NULL;
    if (other && !rg_is_shader_test(other->path) && at[1] && at[1 + strspn(at + 1, "-0123456789")] == '\0')
        return rg_fail(error, RG_ERROR_INPUT, "%s is named like a frame of %s; rename it", scene->path,
                       other->path);
    return true;
}

bool rg_suite_open(rg_suite *suite, rg_error *error)
{
    if (!rg_is_folder(suite->cases_folder))
        return rg_fail(error, RG_ERROR_INPUT,
                       "there is no folder of cases at '%s'; name one with --cases, or run 'rastergate init'",
                       suite->cases_folder);
    if (!rg_list_scenes(suite->cases_folder, &suite->scenes, error))
        return false;
    if (suite->scenes.count == 0)
        return rg_fail(error, RG_ERROR_INPUT, "no cases: there is no scene in %s", suite->cases_folder);
    for (size_t i = 0; i < suite->scenes.count; i++)
        if (!check_name(suite, &suite->scenes.items[i], error))
            return false;
    suite->outlines = rg_need(calloc(suite->scenes.count, sizeof *suite->outlines));
    return !suite->golden_folder || access(suite->golden_folder, F_OK) != 0 ||
           rg_list_files(suite->golden_folder, ".png", 0, &suite->goldens, error);
}

void rg_suite_close(rg_suite *suite)
{
    for (size_t i = 0; suite->outlines && i < suite->scenes.count; i++)
        free(suite->outlines[i].frames);
    free(suite->outlines);
    rg_listing_free(&suite->scenes);
    rg_listing_free(&suite->goldens);
    rg_text_set_free(&suite->inputs);
}

rg_case_list rg_all_scenes(const rg_suite *suite)
{
    rg_case_list all = {0};
    for (size_t i = 0; i < suite->scenes.count; i++)
        rg_need_push(&all, (rg_case){.scene = i});
    return all;
}

char *rg_case_name(const rg_suite *suite, rg_case item)
{
    const char *scene = suite->scenes.items[item.scene].name;
    return item.has_frame ? rg_need_text("%s@%d", scene, item.frame) : rg_need(strdup(scene));
}

char *rg_golden_path(const rg_suite *suite, const char *name)
{
    const rg_listed_file *listed = rg_listing_find(&suite->goldens, name, strlen(name));
    if (listed)
        return rg_need(strdup(listed->path));
    char *file = rg_need_text("%s.png", name);
    char *path = rg_need(rg_path_join(suite->golden_folder, file));
    free(file);
    return path;
}

bool rg_find_case(const rg_suite *suite, const char *name, rg_case *item)
{
    const rg_listed_file *scene = rg_listing_find(&suite->scenes, name, strlen(name));
    const char *at = scene ? NULL : strrchr(name, '@');
    if (at)
        scene = rg_listing_find(&suite->scenes, name, (size_t)(at - name));
    if (!scene)
        return false;
    *item = (rg_case){.scene = (size_t)(scene - suite->scenes.items),
                      .has_frame = at,
                      .frame = at ? (int32_t)strtol(at + 1, NULL, 10) : 0};
    char *spelt = rg_case_name(suite, *item);
    bool same = strcmp(spelt, name) == 0;
    free(spelt);
    return same;
}

static int by_number(const void *first, const void *second)
{
    int32_t a = *(const int32_t *)first, b = *(const int32_t *)second;
    return (a > b) - (a < b);
}

void rg_outline_set_frames(rg_scene_outline *outline, const void *frames, size_t count)
{
    outline->frames = rg_need(calloc(count + 1, sizeof *outline->frames));
    outline->frame_count = count;
    memcpy(outline->frames, frames, count * sizeof *outline->frames);
    outline->first_frame = outline->frames[0];
    qsort(outline->frames, count, sizeof *outline->frames, by_number);
}

bool rg_outline_has(const rg_suite *suite, rg_case item)
{
    const rg_scene_outline *outline = &suite->outlines[item.scene];
    if (!outline->known)
        return false;
    return item.has_frame ? bsearch(&item.frame, outline->frames, outline->frame_count, sizeof item.frame,
                                    by_number) != NULL
                          : outline->frame_count == 0;
}
