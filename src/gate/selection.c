#include "gate/selection.h"

#include "gate/schedule.h"
#include "os/path.h"
#include "scene/kinds.h"

#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int by_scene_and_frame(const void *first, const void *second)
{
    const rg_case *a = first, *b = second;
    if (a->scene != b->scene)
        return a->scene < b->scene ? -1 : 1;
    if (a->has_frame != b->has_frame)
        return a->has_frame ? 1 : -1;
    return (a->frame > b->frame) - (a->frame < b->frame);
}

/* Every scene, if `folder` is empty. */
static void add_folder(const rg_suite *suite, const char *folder, rg_case_list *cases)
{
    for (size_t i = 0; i < suite->scenes.count; i++)
        if (!*folder || rg_path_is_inside(suite->scenes.items[i].name, folder))
            rg_need_push(cases, (rg_case){.scene = i});
}

static void add_glob(const rg_suite *suite, const char *glob, rg_case_list *cases)
{
    for (size_t i = 0; i < suite->scenes.count; i++)
        if (fnmatch(glob, suite->scenes.items[i].name, FNM_LEADING_DIR) == 0)
            rg_need_push(cases, (rg_case){.scene = i});
}

static bool add_scene(const rg_suite *suite, const char *name, size_t length, rg_case_list *cases)
{
    const rg_listed_file *scene = rg_listing_find(&suite->scenes, name, length);
    if (scene)
        rg_need_push(cases, (rg_case){.scene = (size_t)(scene - suite->scenes.items)});
    return scene;
}

static bool add_scene_file(const rg_suite *suite, const char *file, rg_case_list *cases)
{
    size_t extension = rg_scene_extension_length(file);
    return extension && add_scene(suite, file, strlen(file) - extension, cases);
}

static void add_path(const rg_suite *suite, const char *path, rg_case_list *cases)
{
    /* A scene that is a link goes by the link's name. */
    char *resolved = rg_is_file(path) ? rg_real_entry(path) : realpath(path, NULL);
    char *root = realpath(suite->cases_folder, NULL);
    if (resolved && root && rg_path_is_inside(root, resolved)) {
        add_folder(suite, "", cases);
    } else if (resolved && root && rg_path_is_inside(resolved, root)) {
        const char *relative = resolved + strlen(root);
        relative += *relative == '/';
        if (!add_scene_file(suite, relative, cases))
            add_folder(suite, relative, cases);
    }
    free(resolved);
    free(root);
}

/* `name` is a scene's name, its file within the cases folder, a folder there, or a glob. */
static void add_name(const rg_suite *suite, const char *name, size_t length, rg_case_list *cases)
{
    size_t before = cases->count;
    if (add_scene(suite, name, length, cases))
        return;
    char *text = rg_need(strndup(name, length - (length > 1 && name[length - 1] == '/')));
    if (*text && !add_scene_file(suite, text, cases))
        add_folder(suite, text, cases);
    if (cases->count == before)
        add_glob(suite, text, cases);
    free(text);
}

static bool add_frames(rg_suite *suite, const char *name, const char *at, rg_case_list *cases,
                       rg_error *error)
{
    rg_case_list scenes = {0};
    add_name(suite, name, (size_t)(at - name), &scenes);
    bool ok = rg_outline_scenes(suite, &scenes, error);
    rg_case named; /* thousands of these may be given, so they are not matched against every frame */
    if (ok && rg_find_case(suite, name, &named) && rg_outline_has(suite, named)) {
        rg_need_push(cases, named);
        scenes.count = 0;
    }
    for (size_t i = 0; ok && i < scenes.count; i++) {
        const rg_scene_outline *outline = &suite->outlines[scenes.items[i].scene];
        if (!outline->known) /* it may have such a frame, and its error should be seen */
            rg_need_push(cases, scenes.items[i]);
        for (size_t k = 0; k < outline->frame_count; k++) {
            char number[16];
            snprintf(number, sizeof number, "%d", outline->frames[k]);
            if (fnmatch(at + 1, number, 0) == 0)
                rg_need_push(cases, (rg_case){scenes.items[i].scene, true, outline->frames[k]});
        }
    }
    free(scenes.items);
    return ok;
}

static bool add_filter(rg_suite *suite, const char *filter, rg_case_list *cases, rg_error *error)
{
    size_t before = cases->count;
    const char *name = rg_starts_with(filter, "./") ? filter + 2 : filter;
    const char *at = strrchr(name, '@');
    if (add_scene(suite, name, strlen(name), cases))
        return true;
    add_path(suite, filter, cases);
    if (cases->count == before)
        add_name(suite, name, strlen(name), cases);
    if (cases->count == before && at && !add_frames(suite, name, at, cases, error))
        return false;
    if (cases->count > before)
        return true;
    return rg_fail(error, RG_ERROR_INPUT, "no case in %s matches '%s'%s", suite->cases_folder, filter,
                   rg_is_file(filter) || rg_is_folder(filter) ? "; to use another folder, give --cases" : "");
}

static void sort_and_drop_repeats(rg_case_list *cases)
{
    qsort(cases->items, cases->count, sizeof *cases->items, by_scene_and_frame);
    size_t kept = 1;
    for (size_t i = 1; i < cases->count; i++) {
        const rg_case *last = &cases->items[kept - 1], *next = &cases->items[i];
        if (last->scene != next->scene || (last->has_frame && last->frame != next->frame))
            cases->items[kept++] = *next;
    }
    cases->count = kept;
}

/* Dealing in turn spreads each folder, and so each kind of work, over all the shards. */
static rg_hash keep_shard(const rg_suite *suite, const rg_selection *selection, rg_case_list *cases)
{
    rg_hash digest = {0};
    size_t kept = 0;
    for (size_t i = 0; i < cases->count; i++) {
        char *name = rg_case_name(suite, cases->items[i]);
        rg_hash_add(&digest, name, strlen(name));
        free(name);
        if (i % selection->shard_count == selection->shard - 1)
            cases->items[kept++] = cases->items[i];
    }
    cases->count = kept;
    return digest;
}

bool rg_select_cases(rg_suite *suite, const rg_selection *selection, rg_case_list *cases, rg_hash *divided,
                     rg_error *error)
{
    if (selection->filter_count == 0)
        add_folder(suite, "", cases);
    for (size_t i = 0; i < selection->filter_count; i++)
        if (!add_filter(suite, selection->filters[i], cases, error))
            return false;
    sort_and_drop_repeats(cases);
    rg_hash digest = selection->shard_count ? keep_shard(suite, selection, cases) : (rg_hash){0};
    if (divided)
        *divided = digest;
    return true;
}

bool rg_is_selected(const rg_case_list *cases, rg_case item)
{
    const rg_case whole = {.scene = item.scene};
    return bsearch(&item, cases->items, cases->count, sizeof item, by_scene_and_frame) ||
           bsearch(&whole, cases->items, cases->count, sizeof item, by_scene_and_frame);
}
