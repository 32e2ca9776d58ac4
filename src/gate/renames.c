#include "gate/renames.h"

#include "gate/file_offers.h"
#include "gate/orphans.h"
#include "image/png_chunks.h"
#include "os/hash.h"
#include "os/json.h"
#include "os/listing.h"
#include "os/path.h"
#include "results/command.h"
#include "results/folder.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define RENAMED "the case seems to have been renamed: its picture matches the unused %s"

/* Equal pictures are found by their digests. Near ones must each be decoded and compared. */
enum { MOST_NEAR_TRIES = 8 };

typedef struct {
    const char *path; /* NULL once it is taken */
    rg_hash digest;
    rg_size size;
    bool tried;
} candidate;

typedef RG_ARRAY(candidate) candidates;

rg_hash rg_rename_digest(const rg_image *image)
{
    rg_hash digest = image->deep ? rg_hash_bytes(image->deep, 2 * rg_image_bytes(image))
                                 : rg_hash_bytes(image->pixels, rg_image_bytes(image));
    rg_hash_add(&digest, &image->width, sizeof image->width);
    return digest;
}

/* Only a still PNG is decoded; any other file must have the same bytes. */
static bool load(const char *path, rg_picture *picture, rg_hash *digest)
{
    rg_error ignored;
    if (!rg_picture_read(path, picture, &ignored))
        return false;
    const rg_image *image = &picture->image;
    if (rg_png_is_animated(&picture->file) ||
        !rg_picture_decode(path, RG_IMAGE_KEEP_DEEP, picture, &ignored)) {
        *digest = rg_hash_bytes(picture->file.data, picture->file.size);
        return true;
    }
    *digest = rg_rename_digest(image);
    return true;
}

/* A link might lead nowhere once it had moved. */
static candidates load_candidates(const rg_texts *paths)
{
    candidates list = {0};
    for (size_t i = 0; i < paths->count; i++) {
        struct stat status;
        rg_picture picture = {0};
        rg_hash digest;
        if (lstat(paths->items[i], &status) == 0 && S_ISREG(status.st_mode) &&
            load(paths->items[i], &picture, &digest))
            rg_need_push(
                &list,
                (candidate){paths->items[i], digest, {picture.image.width, picture.image.height}, false});
        rg_picture_free(&picture);
    }
    return list;
}

static size_t shared_ending(const char *path, const char *name)
{
    const char *dot = strrchr(path, '.');
    size_t in_path = dot ? (size_t)(dot - path) : 0, in_name = strlen(name), count = 0;
    while (count < in_path && count < in_name && path[in_path - 1 - count] == name[in_name - 1 - count])
        count++;
    return count;
}

/* Of those with this digest, or else those of the case's size that are still untried, the one whose name ends
   most alike: a moved folder keeps the names of its files. */
static candidate *likeliest(const candidates *list, const rg_result *result, const rg_hash *digest)
{
    candidate *best = NULL;
    for (candidate *each = list->items; each < list->items + list->count; each++) {
        bool fits = digest ? strcmp(each->digest.hex, digest->hex) == 0
                           : !each->tried && each->size.width == result->size.width &&
                                 each->size.height == result->size.height;
        if (each->path && fits &&
            (!best || shared_ending(each->path, result->name) > shared_ending(best->path, result->name)))
            best = each;
    }
    return best;
}

static bool is_near(const char *path, const rg_image *actual, const rg_tolerance *tolerance)
{
    rg_image golden;
    rg_error ignored;
    rg_difference difference;
    bool comparable =
        rg_png_load(path, RG_IMAGE_KEEP_DEEP, &golden, &ignored) && rg_same_size(&golden, actual);
    if (comparable)
        rg_compare_images(&golden, actual, tolerance, &difference, NULL);
    rg_image_free(&golden);
    return comparable && difference.pixels <= tolerance->pixels;
}

static candidate *find_near(const candidates *list, const rg_result *result, const rg_image *actual)
{
    for (size_t i = 0; i < list->count; i++)
        list->items[i].tried = false;
    for (int tries = 0; actual->pixels && tries < MOST_NEAR_TRIES; tries++) {
        candidate *next = likeliest(list, result, NULL);
        if (!next || is_near(next->path, actual, &result->tolerance))
            return next;
        next->tried = true;
    }
    return NULL;
}

static const char *take_match(const candidates *list, const char *folder, const rg_result *result, bool near)
{
    rg_error ignored;
    char *path = rg_offered_file(folder, result, &ignored);
    rg_picture actual = {0};
    rg_hash digest;
    candidate *found = NULL;
    if (path && load(path, &actual, &digest))
        found = near ? find_near(list, result, &actual.image) : likeliest(list, result, &digest);
    const char *match = found ? found->path : NULL;
    if (found)
        found->path = NULL;
    rg_picture_free(&actual);
    free(path);
    return match;
}

static bool lacks_golden(const rg_result *result)
{
    return rg_result_failed(result) && result->cause == RG_CAUSE_GOLDEN_MISSING;
}

const char **rg_find_renames(const rg_results *results, const char *folder, const rg_texts *unused)
{
    const rg_result_list *cases = &results->cases;
    const char **found = rg_need(calloc(cases->count + 1, sizeof *found));
    bool any = false;
    for (size_t i = 0; i < cases->count; i++)
        any |= lacks_golden(&cases->items[i]);
    candidates list = any ? load_candidates(unused) : (candidates){0};
    for (int near = 0; list.count > 0 && near < 2; near++)
        for (size_t i = 0; i < cases->count; i++)
            if (!found[i] && lacks_golden(&cases->items[i]) && (!near || cases->items[i].has_tolerance))
                found[i] = take_match(&list, folder, &cases->items[i], near);
    free(list.items);
    return found;
}

static void note_rename(rg_blessing *blessing, const char *old_golden, bool dry_run)
{
    rg_texts move = {0};
    rg_texts_add(&move, "mv");
    rg_paste_operand(&move, old_golden);
    rg_paste_operand(&move, blessing->golden);
    char *line = rg_command_line(&move);
    rg_texts *notes = &blessing->result.notes;
    rg_texts_format(notes, RENAMED, old_golden);
    rg_texts_format(notes, "to move that: %s", dry_run ? "add --rename" : line);
    free(line);
    rg_texts_free(&move);
}

bool rg_note_renames(rg_suite *suite, bool dry_run, rg_blessings *blessings, rg_error *error)
{
    rg_blessing *first = blessings->cases.items, *end = first + blessings->cases.count;
    bool any = false;
    for (const rg_blessing *each = first; each < end; each++)
        any |= each->first_picture.hex[0] != '\0';
    rg_texts orphans = {0};
    bool ok = !any || rg_find_orphans(suite, &orphans, error);
    candidates list = load_candidates(&orphans);
    for (rg_blessing *each = first; ok && each < end; each++) {
        candidate *found = likeliest(&list, &each->result, &each->first_picture);
        if (found) {
            note_rename(each, found->path, dry_run);
            found->path = NULL;
        }
    }
    free(list.items);
    rg_texts_free(&orphans);
    return ok;
}

void rg_note_reported_renames(const rg_results *report, const char *golden_folder,
                              const rg_bless_request *request, rg_blessings *blessings)
{
    rg_texts unused = rg_unused_goldens(report, golden_folder);
    const char **renames = rg_find_renames(report, request->from, &unused);
    for (size_t i = 0; i < blessings->cases.count; i++) {
        rg_blessing *blessing = &blessings->cases.items[i];
        const rg_result *result = rg_result_list_find(&report->cases, blessing->result.name);
        if (result && blessing->action == RG_BLESS_WROTE && renames[result - report->cases.items])
            note_rename(blessing, renames[result - report->cases.items], request->dry_run);
    }
    free(renames);
    rg_texts_free(&unused);
}

void rg_offer_renames(rg_results *results, const char *folder, const rg_texts *unused, const rg_texts *bless)
{
    rg_result_list_sort(&results->cases); /* as `bless` will meet them */
    const char **renames = rg_find_renames(results, folder, unused);
    for (size_t i = 0; i < results->cases.count; i++) {
        rg_result *result = &results->cases.items[i];
        if (!renames[i])
            continue;
        rg_texts move = rg_texts_copy(bless);
        rg_texts_add(&move, "--rename");
        rg_texts_add(&move, result->filter);
        char *line = rg_command_line(&move);
        rg_result_fail(result, result->cause, RENAMED "\nto move that: %s", renames[i], line);
        free(line);
        if (results->command == RG_MADE_BY_CHECK) { /* blessing afresh would leave an orphan */
            rg_texts_free(&result->accept);
            result->accept = move;
        } else {
            rg_texts_free(&move);
        }
    }
    free(renames);
}

rg_texts rg_unused_goldens(const rg_results *results, const char *golden_folder)
{
    rg_texts paths = {0};
    for (size_t i = 0; i < results->cases.count; i++) {
        const rg_result *result = &results->cases.items[i];
        if (rg_result_failed(result) && result->cause == RG_CAUSE_ACTUAL_MISSING && result->golden_file)
            rg_need_push(&paths, rg_golden_file_path(golden_folder, result));
    }
    if (results->command != RG_MADE_BY_COLLECT)
        return paths;
    rg_text_set asserted = {0};
    for (size_t i = 0; i < results->cases.count; i++)
        rg_text_set_add(&asserted, results->cases.items[i].name);
    rg_listing goldens;
    rg_error ignored;
    rg_list_files(golden_folder, ".png", RG_LIST_PRIVATE | RG_LIST_READABLE, &goldens, &ignored);
    for (size_t i = 0; i < goldens.count; i++) {
        char *name = rg_as_utf8(goldens.items[i].name);
        if (!rg_text_set_has(&asserted, name))
            rg_texts_add(&paths, goldens.items[i].path);
        free(name);
    }
    rg_listing_free(&goldens);
    rg_text_set_free(&asserted);
    return paths;
}

bool rg_move_golden(const char *from, const char *to, const char *root, rg_error *error)
{
    struct stat status;
    if (lstat(to, &status) == 0)
        return rg_fail(error, RG_ERROR_INPUT, "will not move %s: %s exists by now", from, to);
    if (!rg_make_parent_folders(to, error))
        return false;
    if (rename(from, to) != 0)
        return rg_fail(error, RG_ERROR_SYSTEM, "cannot move %s to %s: %s", from, to, strerror(errno));
    rg_remove_empty_folders(from, root);
    return true;
}
