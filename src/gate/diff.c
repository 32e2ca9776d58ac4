#include "gate/diff.h"

#include "gate/expectations.h"
#include "gate/pairs.h"
#include "os/clock.h"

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
              rg_picture_decode(one->path, RG_IMAGE_KEEP_DEEP, &one->picture, &one->error);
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
        ok = (result->cause != RG_CAUSE_SYSTEM_ERROR || rg_fail_memory(error)) &&
             (!picture_path || !comparison.marks || save_diff_picture(&comparison, picture_path, error));
        free(comparison.marks);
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

static bool same_bytes(const rg_bytes *first, const rg_bytes *second)
{
    return first->data && first->size == second->size && memcmp(first->data, second->data, first->size) == 0;
}

/* Returns the actual picture, which is the golden itself if their files are equal: that saves decoding. */
static const rg_picture *load_pair(const rg_pair *pair, rg_picture *golden, rg_picture *actual,
                                   rg_result *result)
{
    rg_error error;
    if (pair->exists[RG_GOLDEN_SIDE] &&
        !rg_picture_load(pair->paths[RG_GOLDEN_SIDE], RG_IMAGE_KEEP_DEEP, golden, &error))
        rg_result_fail_with(result, RG_CAUSE_GOLDEN_UNREADABLE, &error);
    if (!pair->exists[RG_ACTUAL_SIDE])
        return actual;
    bool read = rg_picture_read(pair->paths[RG_ACTUAL_SIDE], actual, &error);
    if (read && golden->image.pixels && same_bytes(&golden->file, &actual->file))
        return golden;
    if (!read || !rg_picture_decode(pair->paths[RG_ACTUAL_SIDE], RG_IMAGE_KEEP_DEEP, actual, &error))
        rg_result_fail_with(result, RG_CAUSE_ACTUAL_UNREADABLE, &error);
    return actual;
}

static bool compare_pixels(const folder_diff *state, const rg_pair *pair, rg_result *result)
{
    rg_picture golden = {0}, actual = {0};
    rg_comparison comparison = {.golden = &golden,
                                .actual = load_pair(pair, &golden, &actual, result),
                                .golden_label = "golden",
                                .actual_label = "actual",
                                .tolerance = state->request->tolerance};
    const rg_expectation *line = rg_expectation_for(&state->expectations, RG_EXPECT_TOLERANCE, pair->name);
    if (line) {
        comparison.tolerance.channel = line->channel;
        comparison.tolerance.pixels = line->pixels;
        comparison.reason = line->reason;
    }
    bool holds = rg_judge(&comparison, result);
    rg_save_evidence(&comparison, state->request->out, result);
    free(comparison.marks);
    rg_picture_free(&golden);
    rg_picture_free(&actual);
    return holds;
}

static bool compare_bytes(const rg_pair *pair, rg_result *result)
{
    bool same;
    rg_error error;
    if (!pair->exists[RG_GOLDEN_SIDE] || !pair->exists[RG_ACTUAL_SIDE])
        return false;
    if (!rg_compare_files(pair->paths[RG_GOLDEN_SIDE], pair->paths[RG_ACTUAL_SIDE], &same, &error))
        return rg_result_fail_with(result, RG_CAUSE_ACTUAL_UNREADABLE, &error);
    rg_texts_add(&result->notes, "only PNG files are decoded; these were compared byte for byte");
    return same || rg_result_fail(result, RG_CAUSE_FILES_DIFFER,
                                  "%s and %s differ; convert both to PNG to compare their pixels",
                                  pair->paths[RG_GOLDEN_SIDE], pair->paths[RG_ACTUAL_SIDE]);
}

static void compare_pair(void *context, size_t task)
{
    const folder_diff *state = context;
    const rg_pair *pair = &state->pairs.items[task];
    rg_result result = {.name = rg_need_copy(pair->name)};
    if (!pair->exists[RG_GOLDEN_SIDE])
        rg_result_fail(&result, RG_CAUSE_GOLDEN_MISSING, "added: %s has no golden",
                       pair->paths[RG_ACTUAL_SIDE]);
    else if (!pair->exists[RG_ACTUAL_SIDE])
        rg_result_fail(&result, RG_CAUSE_ACTUAL_MISSING, "missing: nothing stands against %s",
                       pair->paths[RG_GOLDEN_SIDE]);
    if (pair->is_png ? compare_pixels(state, pair, &result) : compare_bytes(pair, &result))
        rg_result_pass(&result);
    rg_pool_send_result(&result);
    rg_result_free(&result);
}

/* The path never reads as an option. */
static void add_operand(rg_texts *command, const rg_pair *pair, rg_side which)
{
    rg_texts_format(command, "%s%s", pair->paths[which][0] == '-' ? "./" : "", pair->paths[which]);
}

static void add_accept_command(const rg_pair *pair, rg_result *result)
{
    rg_texts *accept = &result->accept;
    if (result->cause == RG_CAUSE_ACTUAL_MISSING) {
        rg_texts_add(accept, "rm");
    } else if (!rg_result_wants_golden(result) || (pair->is_png && !result->pictures[RG_ROLE_ACTUAL])) {
        return;
    } else if (pair->exists[RG_GOLDEN_SIDE]) {
        rg_texts_add(accept, "cp");
        add_operand(accept, pair, RG_ACTUAL_SIDE);
    } else {
        rg_texts_add(accept, "install");
        rg_texts_add(accept, "-D");
        rg_texts_add(accept, "-m644");
        add_operand(accept, pair, RG_ACTUAL_SIDE);
    }
    add_operand(accept, pair, RG_GOLDEN_SIDE);
}

static bool pair_finished(void *context, size_t task, const rg_task_outcome *outcome)
{
    const folder_diff *state = context;
    const rg_pair *pair = &state->pairs.items[task];
    rg_result result = {.name = rg_need_copy(pair->name)};
    rg_take_result(outcome, &result);
    rg_apply_expectations(&state->expectations, &result);
    if (pair->is_png)
        result.reproduce = rg_texts_copy(&state->request->reproduce);
    else
        rg_texts_add(&result.reproduce, "cmp");
    add_operand(&result.reproduce, pair, RG_GOLDEN_SIDE);
    add_operand(&result.reproduce, pair, RG_ACTUAL_SIDE);
    if (rg_result_failed(&result))
        add_accept_command(pair, &result);
    rg_need_push(&state->results->cases, result);
    return !rg_result_failed(&result);
}

static bool compare_pairs(folder_diff *state, rg_error *error)
{
    if (state->pairs.count == 0)
        return rg_fail(error, RG_ERROR_INPUT, "nothing to compare: there is no PNG file in %s or %s",
                       state->request->golden, state->request->actual);
    rg_pool pool = {.limits = state->request->limits,
                    .count = state->pairs.count,
                    .context = state,
                    .work = compare_pair,
                    .finished = pair_finished};
    return rg_pool_run(&pool, error);
}

static bool is_exact(const folder_diff *state)
{
    const rg_tolerance *tolerance = &state->request->tolerance;
    return !tolerance->channel && !tolerance->pixels && !tolerance->ignored_count &&
           !state->expectations.lines.count;
}

bool rg_diff_folders(const rg_diff_request *request, rg_results *results, rg_error *error)
{
    double start = rg_now();
    folder_diff state = {.request = request, .results = results};
    const char *const folders[RG_SIDES] = {request->golden, request->actual};
    bool ok =
        (!request->expectations || rg_expectations_load(request->expectations, &state.expectations, error)) &&
        rg_pair_files(folders, is_exact(&state), &state.pairs, &results->warnings, error) &&
        compare_pairs(&state, error);
    rg_expectations_free(&state.expectations);
    rg_pairs_free(&state.pairs);
    results->command = RG_MADE_BY_DIFF;
    results->seconds = rg_now() - start;
    return ok;
}
