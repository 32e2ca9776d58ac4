#include "assert/collect.h"

#include "image/picture.h"
#include "os/path.h"
#include "results/folder.h"

#include <stdlib.h>
#include <string.h>

/* From here if it lies below, so that the report can be blessed in another checkout. */
static char *shorten(const char *folder)
{
    char *here = realpath(".", NULL), *shortened = rg_need(rg_resolve_path(folder));
    if (here && rg_path_is_inside(shortened, here)) {
        const char *rest = shortened + strlen(here);
        rest += *rest == '/';
        char *relative = rg_need_copy(*rest ? rest : ".");
        free(shortened);
        shortened = relative;
    }
    free(here);
    return shortened;
}

static bool shares_golden_folder(const rg_results *record, rg_results *results, rg_error *error)
{
    char *folder = shorten(record->golden_folder);
    if (!results->golden_folder)
        results->golden_folder = rg_need_copy(folder);
    bool same =
        strcmp(folder, results->golden_folder) == 0 ||
        rg_fail(error, RG_ERROR_INPUT,
                "%s is left out: its golden lies in %s, and others in %s; collect each folder's tests apart",
                record->cases.items[0].name, folder, results->golden_folder);
    free(folder);
    return same;
}

static void copy_pictures(const char *record, const char *out, rg_result *result)
{
    for (rg_picture_role role = 0; role < RG_ROLE_COUNT; role++) {
        if (!result->pictures[role])
            continue;
        rg_error error;
        rg_picture picture = {0};
        char *from = rg_results_picture(record, result, role, &error);
        char *to = rg_need(rg_path_join(out, result->pictures[role]));
        if (!from || !rg_picture_read(from, &picture, &error) || !rg_make_parent_folders(to, &error) ||
            !rg_write_file(to, picture.file.data, picture.file.size, &error)) {
            rg_result_fail(result, RG_CAUSE_SYSTEM_ERROR, "%s", error.message);
            rg_set_text(&result->pictures[role], NULL);
        }
        rg_picture_free(&picture);
        free(from);
        free(to);
    }
}

static bool load(const char *record, rg_results *results, rg_result *result, rg_error *error)
{
    rg_results loaded;
    bool ok = (rg_results_load(record, &loaded, error) || rg_fail_in(error, "an assertion did not finish")) &&
              ((loaded.cases.count == 1 && loaded.golden_folder) ||
               rg_fail(error, RG_ERROR_INPUT, "%s is not the record of an assertion", record)) &&
              shares_golden_folder(&loaded, results, error);
    if (ok)
        *result = loaded.cases.items[--loaded.cases.count];
    rg_results_free(&loaded);
    return ok;
}

static void collect_name(char *const *records, size_t count, const char *out, rg_results *results)
{
    rg_result chosen = {0};
    const char *source = NULL;
    for (size_t i = 0; i < count; i++) {
        rg_result next;
        rg_error error;
        if (!load(records[i], results, &next, &error)) {
            rg_texts_add(&results->problems, error.message);
        } else if (rg_result_failed(&chosen)) {
            rg_result_free(&next);
        } else {
            rg_result_free(&chosen);
            chosen = next;
            source = records[i];
        }
    }
    if (!source)
        return;
    if (count > 1)
        rg_texts_add(&chosen.notes,
                     "the name was asserted several times, not all alike; this is one of them");
    copy_pictures(source, out, &chosen);
    results->seconds += chosen.seconds;
    rg_need_push(&results->cases, chosen);
}

void rg_collect(const rg_texts *records, const char *out, rg_results *results)
{
    results->command = RG_MADE_BY_COLLECT;
    for (size_t first = 0, end; first < records->count; first = end) {
        const char *path = records->items[first];
        size_t parent = (size_t)(rg_path_name(path) - path);
        for (end = first + 1; end < records->count && strncmp(records->items[end], path, parent) == 0;)
            end++;
        collect_name(records->items + first, end - first, out, results);
    }
}
