#include "gate/file_offers.h"

#include "gate/offers.h"
#include "image/formats.h"
#include "os/hash.h"
#include "os/json.h"
#include "os/path.h"
#include "results/folder.h"

#include <errno.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

const char *rg_golden_folder_of(const rg_results *report, rg_error *error)
{
    const char *folder = report->golden_folder;
    if (!folder) {
        rg_fail(error, RG_ERROR_INPUT,
                "the report does not say where its goldens lie; make it again with this release");
        return NULL;
    }
    /* Only assertions can run before their golden folder exists. */
    bool may_be_new =
        report->command == RG_MADE_BY_COLLECT && !strchr("./", *folder) && !strstr(folder, "/.");
    if (may_be_new || rg_is_folder(folder))
        return folder;
    rg_fail(error, RG_ERROR_INPUT,
            "the report's goldens lay in %s, but there is no such folder from here; name it with --golden",
            folder);
    return NULL;
}

char *rg_golden_file_path(const char *golden_folder, const rg_result *result)
{
    char *file = rg_from_utf8(result->golden_file), *path = rg_need(rg_path_join(golden_folder, file));
    free(file);
    return path;
}

char *rg_offered_file(const char *report_folder, const rg_result *result, rg_error *error)
{
    return result->has_original ? rg_results_original(report_folder, result, error)
                                : rg_results_picture(report_folder, result, RG_ROLE_ACTUAL, error);
}

static bool filter_selects(const char *filter, const rg_result *offer)
{
    filter += rg_starts_with(filter, "./") ? 2 : 0;
    size_t length = strlen(filter);
    length -= length > 0 && filter[length - 1] == '/';
    return (strncmp(filter, offer->name, length) == 0 && strchr("/", offer->name[length])) ||
           (offer->golden_file && strcmp(filter, offer->golden_file) == 0) ||
           fnmatch(filter, offer->name, 0) == 0;
}

/* A case's own name selects it alone, even if that is also a folder's name or a glob. */
static bool select_offers(const rg_results *report, const rg_bless_request *request, bool *selected,
                          rg_error *error)
{
    const rg_result_list *cases = &report->cases;
    memset(selected, request->selection.filter_count == 0, cases->count);
    for (size_t i = 0; i < request->selection.filter_count; i++) {
        const char *filter = request->selection.filters[i];
        const rg_result *named = rg_result_list_find(cases, filter + (rg_starts_with(filter, "./") ? 2 : 0));
        bool found = named;
        if (named)
            selected[named - cases->items] = true;
        for (size_t k = 0; !named && k < cases->count; k++)
            if (filter_selects(filter, &cases->items[k]))
                found = selected[k] = true;
        if (!found)
            return rg_fail(error, RG_ERROR_INPUT,
                           "the report in %s has no case for '%s'; nothing was written", request->from,
                           filter);
    }
    return true;
}

static bool is_as_reported(const rg_result *offer, const rg_bytes *golden, rg_blessing *blessing)
{
    bool same = golden->data && offer->golden_digest
                    ? strcmp(rg_hash_bytes(golden->data, golden->size).hex, offer->golden_digest) == 0
                    : !golden->data && access(blessing->golden, F_OK) != 0;
    return same || rg_refuse_changed_golden(&blessing->result, blessing->golden);
}

static bool load_offer(const char *folder, const rg_result *offer, rg_picture *picture, rg_error *error)
{
    char *path = rg_offered_file(folder, offer, error);
    bool is_shown = offer->pictures[RG_ROLE_ACTUAL];
    bool ok = path && rg_picture_read(path, picture, error) &&
              (!is_shown || rg_picture_decode_any(offer->golden_file, picture, error));
    free(path);
    return ok;
}

/* The records of assertions are encoded for speed, and a golden is kept. */
static bool encode_small(rg_picture *picture, rg_error *error)
{
    free(picture->file.data);
    picture->file = (rg_bytes){0};
    return rg_png_encode(&picture->image, RG_PNG_SMALL, (uint8_t **)&picture->file.data, &picture->file.size,
                         error);
}

static void take_offer(const rg_results *report, const rg_bless_request *request, const rg_result *offer,
                       const rg_bytes *golden, rg_blessing *blessing)
{
    rg_picture actual = {0};
    const rg_bytes *file = &actual.file;
    rg_error error;
    if (!load_offer(request->from, offer, &actual, &error) ||
        (report->command == RG_MADE_BY_COLLECT && actual.image.pixels && !encode_small(&actual, &error))) {
        rg_result_fail_with(&blessing->result, RG_CAUSE_ACTUAL_UNREADABLE, &error);
    } else if (rg_same_bytes(golden, file)) {
        blessing->action = RG_BLESS_UNCHANGED;
    } else if (request->force || is_as_reported(offer, golden, blessing)) {
        if (request->dry_run || (rg_make_parent_folders(blessing->golden, &error) &&
                                 rg_write_file(blessing->golden, file->data, file->size, &error)))
            blessing->action = RG_BLESS_WROTE;
        else
            rg_result_fail_with(&blessing->result, RG_CAUSE_SYSTEM_ERROR, &error);
        if (request->dry_run)
            blessing->why = rg_need(strndup(offer->message, strcspn(offer->message, "\n")));
    }
    rg_picture_free(&actual);
}

static void remove_golden(const rg_bless_request *request, const char *root, rg_blessing *blessing)
{
    if (!request->dry_run && unlink(blessing->golden) != 0) {
        rg_result_fail(&blessing->result, RG_CAUSE_SYSTEM_ERROR, "cannot remove %s: %s", blessing->golden,
                       strerror(errno));
        return;
    }
    if (!request->dry_run)
        rg_remove_empty_folders(blessing->golden, root);
    blessing->action = RG_BLESS_REMOVED;
}

static rg_blessing bless_file(const rg_results *report, const char *root, const rg_bless_request *request,
                              bool prune, const rg_result *offer)
{
    rg_blessing blessing = {.action = RG_BLESS_REFUSED, .result.name = rg_need_copy(offer->name)};
    bool is_unused = offer->cause == RG_CAUSE_ACTUAL_MISSING;
    bool has_file = offer->has_original || offer->pictures[RG_ROLE_ACTUAL];
    if (!offer->golden_file || rg_kind_of_name(offer->golden_file) == RG_NAME_OF_NO_PICTURE ||
        !(is_unused || (rg_result_wants_golden(offer) && has_file))) {
        rg_refuse_unmendable(&blessing.result, offer);
        return blessing;
    }
    blessing.golden = rg_golden_file_path(root, offer);
    rg_picture golden;
    rg_error ignored;
    rg_picture_read(blessing.golden, &golden, &ignored);
    if (!is_unused) {
        take_offer(report, request, offer, &golden.file, &blessing);
    } else if (access(blessing.golden, F_OK) != 0) {
        blessing.action = RG_BLESS_NEEDLESS;
    } else if (!prune) {
        blessing.action = RG_BLESS_KEPT;
        blessing.why = rg_need_copy("nothing stood against it; --prune removes it");
    } else if (request->force || is_as_reported(offer, &golden.file, &blessing)) {
        remove_golden(request, root, &blessing);
    }
    rg_picture_free(&golden);
    return blessing;
}

/* A renderer that stopped early looks just like one whose pictures were retired. */
static bool may_prune(const rg_results *report, const bool *selected, rg_error *error)
{
    size_t goldens = 0, unused = 0;
    for (size_t i = 0; i < report->cases.count; i++) {
        goldens += report->cases.items[i].cause != RG_CAUSE_GOLDEN_MISSING;
        unused += selected[i] && report->cases.items[i].cause == RG_CAUSE_ACTUAL_MISSING;
    }
    return 2 * unused <= goldens ||
           rg_fail(error, RG_ERROR_INPUT,
                   "will not prune %zu of the %zu goldens without --force; nothing was written", unused,
                   goldens);
}

bool rg_bless_files(const rg_results *report, const char *golden_folder, const rg_bless_request *request,
                    bool prune, rg_blessings *blessings, rg_error *error)
{
    bool *selected = rg_need(calloc(report->cases.count + 1, sizeof *selected));
    bool ok = select_offers(report, request, selected, error) &&
              (!prune || request->force || may_prune(report, selected, error));
    for (size_t i = 0; ok && i < report->cases.count; i++) {
        const rg_result *offer = &report->cases.items[i];
        if (!selected[i] || !rg_result_failed(offer) || !rg_is_asked_for(request, offer->name))
            continue;
        rg_blessing blessing = bless_file(report, golden_folder, request, prune, offer);
        rg_need_push(&blessings->cases, blessing);
    }
    rg_warn_of_problems(report, &blessings->warnings);
    free(selected);
    return ok;
}
