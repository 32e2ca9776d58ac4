#include "gate/diff.h"

#include "gate/expectations.h"
#include "gate/pairs.h"
#include "image/formats.h"
#include "image/png_chunks.h"
#include "os/clock.h"
#include "os/path.h"
#include "results/command.h"
#include "results/folder.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *path;
    rg_picture picture;
    rg_error error;
    bool ok;
} side;

static void *load_side(void *argument)
{
    side *one = argument;
    one->ok = rg_read_file_or_pipe(one->path, RG_MAX_PNG_BYTES, &one->picture.file, &one->error) &&
              rg_picture_decode_any(one->path, &one->picture, &one->error);
    return NULL;
}

/* Decoding is nearly all of the time. */
static bool load_both_at_once(side *golden, side *actual, rg_error *error)
{
    pthread_t thread;
    bool threaded = pthread_create(&thread, NULL, load_side, actual) == 0;
    load_side(golden);
    if (threaded)
        pthread_join(thread, NULL);
    else
        load_side(actual);
    *error = golden->ok ? actual->error : golden->error;
    return golden->ok && actual->ok;
}

/* A pass has a picture too, so that an older one never stays in its place. */
static bool save_diff_picture(const rg_comparison *comparison, const char *path, rg_error *error)
{
    const rg_image *golden = &comparison->golden->image;
    rg_image picture;
    bool ok = rg_draw_marks(golden, comparison->marks, &picture, error) &&
              rg_png_save(path, &picture, RG_PNG_QUICK, error);
    rg_image_free(&picture);
    return ok;
}

bool rg_diff_files(const rg_diff_request *request, const char *picture_path, rg_result *result,
                   rg_error *error)
{
    side golden = {.path = request->golden}, actual = {.path = request->actual};
    bool ok = load_both_at_once(&golden, &actual, error);
    if (ok) {
        rg_comparison comparison = {.golden = &golden.picture,
                                    .actual = &actual.picture,
                                    .golden_label = golden.path,
                                    .actual_label = actual.path,
                                    .tolerance = request->tolerance,
                                    .always_mark = picture_path};
        result->name = rg_need_copy(actual.path);
        if (rg_judge(&comparison, result))
            rg_result_pass(result);
        rg_result_conclude(result);
        bool unusable = result->cause == RG_CAUSE_SYSTEM_ERROR ||
                        result->cause == RG_CAUSE_GOLDEN_UNREADABLE ||
                        result->cause == RG_CAUSE_ACTUAL_UNREADABLE;
        ok = (!unusable || rg_fail(error, RG_ERROR_INPUT, "%s", result->message)) &&
             (!picture_path || !comparison.marks || save_diff_picture(&comparison, picture_path, error));
        rg_comparison_free(&comparison);
    }
    rg_picture_free(&golden.picture);
    rg_picture_free(&actual.picture);
    return ok;
}

typedef struct {
    const rg_diff_request *request;
    rg_expectations expectations;
    rg_pairs pairs;
    rg_results *results;
} folder_diff;

static const rg_cause unreadable[RG_SIDES] = {RG_CAUSE_GOLDEN_UNREADABLE, RG_CAUSE_ACTUAL_UNREADABLE};

static void read_pair(const rg_pair *pair, rg_picture pictures[RG_SIDES], rg_result *result)
{
    if (!pair->exists[RG_GOLDEN_SIDE])
        rg_result_fail(result, RG_CAUSE_GOLDEN_MISSING, "added: %s has no golden",
                       pair->paths[RG_ACTUAL_SIDE]);
    else if (!pair->exists[RG_ACTUAL_SIDE])
        rg_result_fail(result, RG_CAUSE_ACTUAL_MISSING, "missing: nothing stands against %s",
                       pair->paths[RG_GOLDEN_SIDE]);
    rg_error error;
    for (rg_side each = 0; each < RG_SIDES; each++)
        if (pair->exists[each] && !rg_picture_read(pair->paths[each], &pictures[each], &error))
            rg_result_fail_with(result, unreadable[each], &error);
}

static bool is_stand_in(const rg_bytes *file)
{
    return file->data && (file->size == 0 || rg_is_lfs_pointer((const uint8_t *)file->data, file->size));
}

/* A program that wrote nothing, or a checkout without LFS, may leave the same bytes on both sides. */
static void refuse_stand_ins(const rg_pair *pair, const rg_picture pictures[RG_SIDES], rg_result *result)
{
    for (rg_side each = 0; each < RG_SIDES; each++) {
        const rg_bytes *file = &pictures[each].file;
        if (!is_stand_in(file))
            continue;
        rg_error error;
        rg_refuse_format("a picture", (const uint8_t *)file->data, file->size, &error);
        rg_result_fail(result, unreadable[each], "%s: %s", pair->paths[each], error.message);
    }
}

static bool compare_bytes(const rg_pair *pair, const rg_picture pictures[RG_SIDES], const char *why,
                          rg_result *result)
{
    refuse_stand_ins(pair, pictures, result);
    if (rg_result_failed(result))
        return false;
    rg_texts_format(&result->notes, "compared byte for byte: %s", why);
    return rg_same_bytes(&pictures[RG_GOLDEN_SIDE].file, &pictures[RG_ACTUAL_SIDE].file) ||
           rg_result_fail(result, RG_CAUSE_FILES_DIFFER,
                          "%s and %s differ; convert both to PNG to compare their pixels",
                          pair->paths[RG_GOLDEN_SIDE], pair->paths[RG_ACTUAL_SIDE]);
}

/* As a CMYK JPEG is: no damage, but a kind that we do not decode. */
static bool is_beyond_us(const rg_pair *pair, const rg_error *error)
{
    return !pair->is_png && error->code == RG_ERROR_LIMIT;
}

/* `is_sound` tells whether the actual file may become a golden. */
static bool compare_pixels(const folder_diff *state, const rg_pair *pair, rg_picture pictures[RG_SIDES],
                           bool *is_sound, rg_result *result)
{
    rg_picture *golden = &pictures[RG_GOLDEN_SIDE], *actual = &pictures[RG_ACTUAL_SIDE];
    rg_error of_golden = {0}, of_actual = {0};
    bool golden_fails =
        golden->file.data && !rg_picture_decode_any(pair->paths[RG_GOLDEN_SIDE], golden, &of_golden);
    if (golden->image.pixels && rg_same_bytes(&golden->file, &actual->file))
        actual = golden; /* which saves decoding */
    bool actual_fails = actual != golden && actual->file.data &&
                        !rg_picture_decode_any(pair->paths[RG_ACTUAL_SIDE], actual, &of_actual);
    *is_sound = !actual_fails || is_beyond_us(pair, &of_actual);
    if (golden_fails && is_beyond_us(pair, &of_golden) && *is_sound)
        return compare_bytes(pair, pictures, of_golden.message, result);
    if (golden_fails && !is_beyond_us(pair, &of_golden))
        rg_result_fail_with(result, RG_CAUSE_GOLDEN_UNREADABLE, &of_golden);
    if (actual_fails)
        rg_result_fail_with(result, RG_CAUSE_ACTUAL_UNREADABLE, &of_actual);
    rg_comparison comparison = {
        .golden = golden, .actual = actual, .golden_label = "golden", .actual_label = "actual"};
    comparison.tolerance = rg_tolerance_for(&state->expectations, pair->name, NULL, state->request->tolerance,
                                            &comparison.reason);
    bool holds = rg_judge(&comparison, result);
    rg_save_evidence(&comparison, state->request->out, result);
    free((void *)comparison.tolerance.ignored);
    rg_comparison_free(&comparison);
    return holds;
}

/* The report shows PNGs, and of an animation only one frame; a golden is the file itself. */
static void keep_original(const char *out, const rg_bytes *file, rg_result *result)
{
    char *name = rg_original_name(result->name), *path = rg_need(rg_path_join(out, name));
    rg_error error;
    result->has_original =
        (rg_make_parent_folders(path, &error) && rg_write_file(path, file->data, file->size, &error)) ||
        rg_result_fail_with(result, RG_CAUSE_SYSTEM_ERROR, &error);
    free(name);
    free(path);
}

static void compare_pair(void *context, size_t task)
{
    const folder_diff *state = context;
    const rg_pair *pair = &state->pairs.items[task];
    rg_result result = {.name = rg_need_copy(pair->name)};
    rg_picture pictures[RG_SIDES] = {0};
    read_pair(pair, pictures, &result);
    bool is_sound = !is_stand_in(&pictures[RG_ACTUAL_SIDE].file);
    if (rg_kind_of_name(pair->file) == RG_NAME_OF_READ_FORMAT
            ? compare_pixels(state, pair, pictures, &is_sound, &result)
            : compare_bytes(pair, pictures, "this format is not decoded", &result))
        rg_result_pass(&result);
    rg_record_golden(pair->file, &pictures[RG_GOLDEN_SIDE], &result);
    const rg_bytes *actual = &pictures[RG_ACTUAL_SIDE].file;
    if (rg_result_wants_golden(&result) && actual->data && is_sound &&
        (!result.pictures[RG_ROLE_ACTUAL] || !rg_is_png(actual) || rg_png_is_animated(actual)))
        keep_original(state->request->out, actual, &result);
    rg_pool_send_result(&result);
    rg_result_free(&result);
    rg_picture_free(&pictures[RG_GOLDEN_SIDE]);
    rg_picture_free(&pictures[RG_ACTUAL_SIDE]);
}

static void add_accept_command(const rg_pair *pair, rg_result *result)
{
    rg_texts *accept = &result->accept;
    if (result->cause == RG_CAUSE_ACTUAL_MISSING) {
        rg_texts_add(accept, "rm");
    } else if (!rg_result_wants_golden(result) ||
               !(result->has_original || result->pictures[RG_ROLE_ACTUAL])) {
        return;
    } else if (pair->exists[RG_GOLDEN_SIDE]) {
        rg_texts_add(accept, "cp");
        rg_paste_operand(accept, pair->paths[RG_ACTUAL_SIDE]);
    } else {
        rg_texts_add(accept, "install");
        rg_texts_add(accept, "-D");
        rg_texts_add(accept, "-m644");
        rg_paste_operand(accept, pair->paths[RG_ACTUAL_SIDE]);
    }
    rg_paste_operand(accept, pair->paths[RG_GOLDEN_SIDE]);
}

static void add_reproduce_command(const folder_diff *state, const rg_pair *pair, rg_result *result)
{
    bool is_damaged =
        result->cause == RG_CAUSE_GOLDEN_UNREADABLE || result->cause == RG_CAUSE_ACTUAL_UNREADABLE;
    if (!pair->is_png && !is_damaged && !result->pictures[RG_ROLE_GOLDEN] &&
        !result->pictures[RG_ROLE_ACTUAL]) {
        rg_texts_add(&result->reproduce, "cmp");
    } else {
        const char *reason;
        rg_tolerance tolerance =
            rg_tolerance_for(&state->expectations, pair->name, NULL, state->request->tolerance, &reason);
        result->reproduce = rg_texts_copy(&state->request->reproduce);
        rg_paste_tolerance(&result->reproduce, &tolerance);
        free((void *)tolerance.ignored);
    }
    rg_paste_operand(&result->reproduce, pair->paths[RG_GOLDEN_SIDE]);
    rg_paste_operand(&result->reproduce, pair->paths[RG_ACTUAL_SIDE]);
}

static bool pair_finished(void *context, size_t task, const rg_task_outcome *outcome)
{
    const folder_diff *state = context;
    const rg_pair *pair = &state->pairs.items[task];
    rg_result result = {.name = rg_need_copy(pair->name)};
    rg_take_result(outcome, &result);
    rg_apply_expectations(&state->expectations, &result);
    add_reproduce_command(state, pair, &result);
    if (rg_result_failed(&result))
        add_accept_command(pair, &result);
    rg_need_push(&state->results->cases, result);
    return !rg_result_failed(&result);
}

static bool compare_pairs(folder_diff *state, rg_error *error)
{
    if (state->pairs.count == 0)
        return rg_fail(error, RG_ERROR_INPUT, "nothing to compare: there is no picture in %s or %s",
                       state->request->golden, state->request->actual);
    for (size_t i = 0; i < state->pairs.count; i++)
        rg_prepare_to_decode(state->pairs.items[i].file);
    rg_pool pool = {.limits = state->request->limits,
                    .count = state->pairs.count,
                    .context = state,
                    .work = compare_pair,
                    .finished = pair_finished};
    return rg_pool_run(&pool, error);
}

static void warn_of_idle_expectations(const folder_diff *state)
{
    rg_listing names = {0};
    for (size_t i = 0; i < state->pairs.count; i++)
        rg_need_push(&names, (rg_listed_file){.name = state->pairs.items[i].name});
    rg_warn_of_idle_expectations(&state->expectations, &names, &state->results->warnings);
    free(names.items);
}

bool rg_diff_folders(const rg_diff_request *request, rg_results *results, rg_error *error)
{
    double start = rg_now();
    folder_diff state = {.request = request, .results = results};
    const char *const folders[RG_SIDES] = {request->golden, request->actual};
    bool ok =
        (!request->expectations || rg_expectations_load(request->expectations, &state.expectations, error)) &&
        rg_pair_files(folders, rg_is_exact(&request->tolerance) && !state.expectations.lines.count,
                      &state.pairs, &results->warnings, error) &&
        compare_pairs(&state, error);
    warn_of_idle_expectations(&state);
    rg_expectations_free(&state.expectations);
    rg_pairs_free(&state.pairs);
    results->command = RG_MADE_BY_DIFF;
    results->golden_folder = rg_need_copy(request->golden);
    results->seconds = rg_now() - start;
    return ok;
}
