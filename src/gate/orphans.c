#include "gate/orphans.h"

#include "gate/inputs.h"
#include "gate/schedule.h"
#include "os/file.h"
#include "os/path.h"
#include "scene/shader_test_scene.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool may_have_no_plain_golden(const char *path)
{
    enum { LARGEST_SEARCHED = 1 << 20 };
    rg_bytes text;
    rg_error error;
    if (rg_is_shader_test(path) || !rg_read_file(path, LARGEST_SEARCHED, &text, &error))
        return true;
    static const char *const signs[] = {"frames", "expect_error", "same_as", "differs_from"};
    bool found = !strstr(text.data, "size"); /* then a helper makes its table */
    for (size_t i = 0; i < sizeof signs / sizeof *signs; i++)
        found |= strstr(text.data, signs[i]) != NULL;
    free(text.data);
    return found;
}

static bool outline_owners(rg_suite *suite, rg_error *error)
{
    rg_case_list owners = {0};
    for (size_t i = 0; i < suite->goldens.count; i++) {
        rg_case item;
        if (rg_find_case(suite, suite->goldens.items[i].name, &item) && !suite->outlines[item.scene].tried &&
            (item.has_frame || may_have_no_plain_golden(suite->scenes.items[item.scene].path)))
            rg_need_push(&owners, item);
    }
    bool ok = rg_outline_scenes(suite, &owners, error);
    free(owners.items);
    return ok;
}

static bool belongs_to_case(const rg_suite *suite, const char *name)
{
    rg_case item;
    if (!rg_find_case(suite, name, &item))
        return false;
    const rg_scene_outline *outline = &suite->outlines[item.scene];
    return !outline->known || (outline->uses_goldens && rg_outline_has(suite, item));
}

/* Adds the file's entry and, if that is a link, each that it leads through. */
static void add_entries(rg_text_set *entries, const char *path)
{
    char *entry = rg_real_entry(path), target[PATH_MAX];
    ssize_t length;
    while (entry && rg_text_set_add(entries, entry) &&
           (length = readlink(entry, target, sizeof target - 1)) > 0) {
        target[length] = '\0';
        char *folder = rg_need(rg_path_folder(entry)), *next = rg_need(rg_path_join(folder, target));
        free(entry);
        entry = rg_real_entry(next);
        free(folder);
        free(next);
    }
    free(entry);
}

static rg_texts find_unowned(const rg_suite *suite)
{
    const rg_listing *goldens = &suite->goldens;
    rg_text_set taken = {0};
    rg_texts unowned = {0};
    for (size_t i = 0; i < goldens->count; i++)
        if (belongs_to_case(suite, goldens->items[i].name))
            add_entries(&taken, goldens->items[i].path);
    for (size_t i = 0; i < goldens->count; i++) {
        char *entry = rg_real_entry(goldens->items[i].path);
        if (entry && rg_text_set_add(&taken, entry) && !rg_is_input(suite, entry))
            rg_texts_add(&unowned, goldens->items[i].path);
        free(entry);
    }
    rg_text_set_free(&taken);
    return unowned;
}

/* The golden folder is then most likely the default, and another suite's. */
static bool has_only_shader_tests(const rg_suite *suite)
{
    for (size_t i = 0; i < suite->scenes.count; i++)
        if (!rg_is_shader_test(suite->scenes.items[i].path))
            return false;
    return true;
}

bool rg_find_orphans(rg_suite *suite, rg_texts *orphans, rg_error *error)
{
    if (rg_goldens_mix_with_scenes(suite) || has_only_shader_tests(suite))
        return true;
    if (!outline_owners(suite, error))
        return false;
    rg_texts unowned = find_unowned(suite);
    rg_text_set readable = unowned.count > 0 ? rg_readable_folders(suite) : (rg_text_set){0};
    bool ok = true;
    for (size_t i = 0; ok && i < unowned.count; i++) {
        const char *path = unowned.items[i];
        bool may_be_read = rg_lies_in_any(path, &readable);
        ok = !may_be_read || rg_learn_inputs(suite, error);
        if (!may_be_read || (!suite->inputs_incomplete && !rg_is_input(suite, path)))
            rg_texts_add(orphans, path);
    }
    rg_text_set_free(&readable);
    rg_texts_free(&unowned);
    return ok;
}

bool rg_goldens_mix_with_scenes(const rg_suite *suite)
{
    return rg_lies_in(suite->cases_folder, suite->golden_folder);
}
