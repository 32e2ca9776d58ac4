#include "gate/prune.h"

#include "gate/orphans.h"
#include "gate/schedule.h"
#include "os/path.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char *find_unsettled_case(const rg_suite *suite, const rg_expectations *expectations, size_t scene)
{
    const rg_scene_outline *outline = &suite->outlines[scene];
    for (size_t i = 0; outline->uses_goldens && (i == 0 || i < outline->frame_count); i++) {
        char *name = rg_case_name(suite, (rg_case){scene, outline->frame_count > 0, outline->frames[i]});
        if ((outline->has_golden_from ||
             rg_expectation_for(expectations, RG_EXPECT_FAILURE, name, suite->scenes.items[scene].path)) &&
            !rg_listing_find(&suite->goldens, name, strlen(name)))
            return name;
        free(name);
    }
    return NULL;
}

/* A scene that was renamed leaves its golden as an orphan, which matters if we cannot draw it again. By
   force, only a scene that says so with `golden_from` counts. */
static char *find_unsettled(const rg_suite *suite, const rg_expectations *expectations, bool force)
{
    bool *has_golden = rg_need(calloc(suite->scenes.count, sizeof *has_golden));
    rg_case item;
    for (size_t i = 0; i < suite->goldens.count; i++)
        if (rg_find_case(suite, suite->goldens.items[i].name, &item))
            has_golden[item.scene] = true;
    char *name = NULL;
    for (size_t i = 0; !name && i < suite->scenes.count; i++) {
        if (suite->outlines[i].known)
            name = find_unsettled_case(suite, force ? &(rg_expectations){0} : expectations, i);
        else if (!has_golden[i] && !force)
            name = rg_need_copy(suite->scenes.items[i].name);
    }
    free(has_golden);
    return name;
}

static bool outline_all(rg_suite *suite, rg_error *error)
{
    rg_case_list all = rg_all_scenes(suite);
    bool ok = rg_outline_scenes(suite, &all, error);
    free(all.items);
    return ok;
}

static bool lie_inside(const rg_texts *orphans, const char *root, rg_error *error)
{
    bool ok = true;
    for (size_t i = 0; ok && i < orphans->count; i++) {
        char *folder = rg_need(rg_path_folder(orphans->items[i]));
        ok =
            rg_lies_in(folder, root) ||
            rg_fail(error, RG_ERROR_INPUT, "will not remove %s: it lies outside %s", orphans->items[i], root);
        free(folder);
    }
    return ok;
}

/* Folder links give a file several names, which must count as one. */
static size_t count_goldens(const rg_listing *goldens)
{
    rg_text_set entries = {0};
    size_t count = 0;
    for (size_t i = 0; i < goldens->count; i++) {
        char *entry = rg_real_entry(goldens->items[i].path);
        count += entry && rg_text_set_add(&entries, entry);
        free(entry);
    }
    rg_text_set_free(&entries);
    return count;
}

/* Whether there is a golden x/a for the scene a, in a cases folder that is itself called x. */
static bool is_part_of_a_suite(const rg_suite *suite)
{
    char *folder = realpath(suite->cases_folder, NULL);
    bool found = false;
    rg_case item;
    for (size_t i = 0; folder && !found && i < suite->goldens.count; i++) {
        const char *name = suite->goldens.items[i].name;
        for (const char *slash = strchr(name, '/'); slash && !found; slash = strchr(slash + 1, '/')) {
            char *ending = rg_need_text("/%.*s", (int)(slash - name), name);
            found = rg_path_has_extension(folder, ending) && rg_find_case(suite, slash + 1, &item) &&
                    !rg_find_case(suite, name, &item);
            free(ending);
        }
    }
    free(folder);
    return found;
}

bool rg_plan_pruning(rg_suite *suite, const rg_expectations *expectations, bool force, rg_prune_plan *plan,
                     rg_error *error)
{
    *plan = (rg_prune_plan){0};
    if (rg_goldens_mix_with_scenes(suite))
        return rg_fail(error, RG_ERROR_INPUT,
                       "will not prune %s: the scenes lie in it, and their textures would go too",
                       suite->golden_folder);
    if (!outline_all(suite, error) || !rg_find_orphans(suite, &plan->orphans, error) ||
        !lie_inside(&plan->orphans, suite->golden_folder, error))
        return false;
    if (plan->orphans.count == 0)
        return true;
    plan->unsettled = find_unsettled(suite, expectations, force);
    size_t total = count_goldens(&suite->goldens);
    bool most = 2 * plan->orphans.count > total, part = is_part_of_a_suite(suite);
    if (force) {
        char *excused = find_unsettled(suite, expectations, false);
        plan->took_force = most || part || excused;
        free(excused);
        return true;
    }
    return !(part || (most && !plan->unsettled)) ||
           rg_fail(error, RG_ERROR_INPUT,
                   "will not prune %zu of the %zu goldens in %s, such as %s, without --force; nothing was "
                   "written.\nIs %s the whole suite? To bless a part, name it as a FILTER, not with --cases.",
                   plan->orphans.count, total, suite->golden_folder, plan->orphans.items[0],
                   suite->cases_folder);
}

/* Whether a link leads to a folder of goldens, which must then stay even when it is empty. */
static bool has_folder_links(const rg_suite *suite)
{
    char *root = realpath(suite->golden_folder, NULL);
    bool found = false;
    for (size_t i = 0; root && !found && i < suite->goldens.count; i++) {
        char *entry = rg_real_entry(suite->goldens.items[i].path);
        char *direct = rg_need(rg_path_join(root, suite->goldens.items[i].name));
        found = entry && !rg_starts_with(entry, direct);
        free(direct);
        free(entry);
    }
    free(root);
    return found;
}

bool rg_prune(const rg_suite *suite, const rg_prune_plan *plan, bool dry_run, size_t *removed,
              rg_error *error)
{
    *removed = 0;
    if (plan->unsettled)
        return rg_fail(
            error, RG_ERROR_INPUT,
            "pruned nothing: %s has no golden and bless will not draw one, so an orphan such as %s "
            "may be the only copy; move that into place, or remove the orphans yourself",
            plan->unsettled, plan->orphans.items[0]);
    if (dry_run)
        *removed = plan->orphans.count;
    bool keeps_folders = has_folder_links(suite);
    for (; *removed < plan->orphans.count; ++*removed) {
        const char *path = plan->orphans.items[*removed];
        if (unlink(path) != 0)
            return rg_fail(error, RG_ERROR_SYSTEM, "cannot remove %s: %s", path, strerror(errno));
        if (!keeps_folders)
            rg_remove_empty_folders(path, suite->golden_folder);
    }
    return true;
}

void rg_prune_plan_free(rg_prune_plan *plan)
{
    rg_texts_free(&plan->orphans);
    free(plan->unsettled);
}
