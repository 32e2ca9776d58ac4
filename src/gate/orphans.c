#include "gate/orphans.h"

#include "gate/schedule.h"
#include "os/file.h"
#include "os/path.h"

#include <stdlib.h>
#include <string.h>

static bool may_have_no_plain_golden(const char *path)
{
    enum { LARGEST_SEARCHED = 1 << 20 };
    rg_bytes text;
    rg_error error;
    if (!rg_read_file(path, LARGEST_SEARCHED, &text, &error))
        return true;
    static const char *const signs[] = {"frames", "expect_error", "same_as", "differs_from"};
    bool found = !strstr(text.data, "size"); /* then a helper makes its table */
    for (size_t i = 0; i < sizeof signs / sizeof *signs; i++)
        found |= strstr(text.data, signs[i]) != NULL;
    free(text.data);
    return found;
}

static bool outline_owners(rg_suite *suite, bool thorough, rg_error *error)
{
    rg_case_list owners = {0};
    for (size_t i = 0; i < suite->goldens.count; i++) {
        rg_case item;
        if (rg_find_case(suite, suite->goldens.files[i].name, &item) && !suite->outlines[item.scene].tried &&
            (thorough || item.has_frame || may_have_no_plain_golden(suite->scenes.files[item.scene].path)))
            rg_case_list_add(&owners, item);
    }
    bool ok = rg_outline_scenes(suite, &owners, error);
    free(owners.items);
    return ok;
}

static bool is_orphan(const rg_suite *suite, const char *name)
{
    rg_case item;
    if (!rg_find_case(suite, name, &item))
        return true;
    const rg_scene_outline *outline = &suite->outlines[item.scene];
    return outline->known && !(outline->uses_goldens && rg_outline_has(suite, item));
}

json_t *rg_find_orphans(rg_suite *suite, bool thorough, rg_error *error)
{
    if (rg_goldens_mix_with_scenes(suite))
        return json_array();
    if (!outline_owners(suite, thorough, error))
        return NULL;
    json_t *orphans = json_array();
    for (size_t i = 0; i < suite->goldens.count; i++)
        if (is_orphan(suite, suite->goldens.files[i].name))
            json_array_append_new(orphans, rg_json_text(suite->goldens.files[i].path));
    return orphans;
}

bool rg_goldens_mix_with_scenes(const rg_suite *suite)
{
    char *cases = realpath(suite->cases_folder, NULL), *golden = realpath(suite->golden_folder, NULL);
    bool mixed = golden && (!cases || rg_path_is_inside(cases, golden));
    free(cases);
    free(golden);
    return mixed;
}
