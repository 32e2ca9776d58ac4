#include "gate/diff.h"

#include "gate/expectations.h"
#include "gate/results.h"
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

json_t *rg_diff_files(const rg_diff_request *request, const char *picture_path, rg_error *error)
{
    side golden = {.path = request->golden}, actual = {.path = request->actual};
    json_t *result = NULL;
    if (load_both_at_once(&golden, &actual, error)) {
        rg_comparison comparison = {.golden = &golden.picture,
                                    .actual = &actual.picture,
                                    .golden_label = golden.path,
                                    .actual_label = actual.path,
                                    .tolerance = request->tolerance,
                                    .always_mark = picture_path};
        result = rg_result_create(actual.path);
        rg_judge(&comparison, result);
        bool ok = !rg_result_has_cause(result, RG_CAUSE_SYSTEM_ERROR) || rg_fail_memory(error);
        if (!ok ||
            (picture_path && comparison.marks && !save_diff_picture(&comparison, picture_path, error))) {
            json_decref(result);
            result = NULL;
        }
        free(comparison.marks);
    }
    rg_picture_free(&golden.picture);
    rg_picture_free(&actual.picture);
    return result;
}

typedef struct {
    const rg_listed_file *golden, *actual; /* one may be NULL */
} pair;

typedef struct {
    const rg_diff_request *request;
    rg_listing goldens, actuals;
    rg_expectations expectations;
    pair *pairs;
    size_t pair_count;
    json_t *texts;
} diff_run;

static void add_pair(diff_run *run, const rg_listed_file *golden, const rg_listed_file *actual)
{
    run->pairs = rg_need_room(run->pairs, run->pair_count, sizeof *run->pairs);
    run->pairs[run->pair_count++] = (pair){golden, actual};
}

static void pair_up(diff_run *run)
{
    for (size_t i = 0; i < run->goldens.count; i++) {
        const rg_listed_file *file = &run->goldens.files[i];
        add_pair(run, file, rg_listing_find(&run->actuals, file->name, strlen(file->name)));
    }
    for (size_t i = 0; i < run->actuals.count; i++) {
        const rg_listed_file *file = &run->actuals.files[i];
        if (!rg_listing_find(&run->goldens, file->name, strlen(file->name)))
            add_pair(run, NULL, file);
    }
}

static const char *name_of(pair files)
{
    return (files.golden ? files.golden : files.actual)->name;
}

static bool same_bytes(const rg_bytes *first, const rg_bytes *second)
{
    return first->data && first->size == second->size && memcmp(first->data, second->data, first->size) == 0;
}

/* Returns the actual picture, which is the golden itself if their files are equal: that saves decoding. */
static const rg_picture *load_pair(pair files, rg_picture *golden, rg_picture *actual, json_t *result)
{
    rg_error error;
    if (!files.golden)
        rg_result_fail(result, RG_CAUSE_GOLDEN_MISSING, "added: %s has no golden", files.actual->path);
    else if (!files.actual)
        rg_result_fail(result, RG_CAUSE_ACTUAL_MISSING, "missing: nothing stands against %s",
                       files.golden->path);
    if (files.golden && !rg_picture_load(files.golden->path, RG_IMAGE_KEEP_DEEP, golden, &error))
        rg_result_fail_with(result, RG_CAUSE_GOLDEN_UNREADABLE, &error);
    if (!files.actual)
        return actual;
    bool read = rg_picture_read(files.actual->path, actual, &error);
    if (read && golden->image.pixels && same_bytes(&golden->file, &actual->file))
        return golden;
    if (!read || !rg_picture_decode(files.actual->path, RG_IMAGE_KEEP_DEEP, actual, &error))
        rg_result_fail_with(result, RG_CAUSE_ACTUAL_UNREADABLE, &error);
    return actual;
}

static void compare_pair(void *context, size_t task)
{
    const diff_run *run = context;
    pair files = run->pairs[task];
    json_t *result = rg_result_create(name_of(files));
    rg_picture golden = {0}, actual = {0};
    rg_comparison comparison = {.golden = &golden,
                                .actual = load_pair(files, &golden, &actual, result),
                                .golden_label = "golden",
                                .actual_label = "actual",
                                .tolerance = run->request->tolerance};
    const rg_expectation *line = rg_expectation_for(&run->expectations, RG_EXPECT_TOLERANCE, name_of(files));
    if (line) {
        comparison.tolerance.channel = line->channel;
        comparison.tolerance.pixels = line->pixels;
        comparison.reason = line->reason;
    }
    rg_judge(&comparison, result);
    rg_save_evidence(&comparison, run->request->out, result);
    rg_pool_send("result", result);
    free(comparison.marks);
    rg_picture_free(&golden);
    rg_picture_free(&actual);
}

/* The file's path, or the one that it would have; never one that reads as an option. */
static json_t *operand(const rg_listed_file *file, const char *folder, const char *name)
{
    const char *guard = folder[0] == '-' || strcmp(folder, ".") == 0 ? "./" : "";
    return file ? rg_json_format("%s%s", guard, file->path)
                : rg_json_format("%s%s/%s.png", guard, folder, name);
}

static void add_commands(const diff_run *run, pair files, json_t *result)
{
    json_t *golden = operand(files.golden, run->request->golden, name_of(files));
    json_t *actual = operand(files.actual, run->request->actual, name_of(files));
    json_t *reproduce = json_copy(run->request->reproduce);
    json_array_append_new(reproduce, golden);
    json_array_append_new(reproduce, actual);
    json_object_set_new(result, "reproduce", reproduce);
    if (!rg_result_failed(result))
        return;
    bool has_picture = rg_text_field(json_object_get(result, "pictures"), "actual");
    if (rg_result_wants_golden(result) && has_picture)
        json_object_set_new(result, "accept",
                            files.golden ? json_pack("[s OO]", "cp", actual, golden)
                                         : json_pack("[sss OO]", "install", "-D", "-m644", actual, golden));
    else if (rg_result_has_cause(result, RG_CAUSE_ACTUAL_MISSING))
        json_object_set_new(result, "accept", json_pack("[sO]", "rm", golden));
}

static bool pair_finished(void *context, size_t task, const rg_task_outcome *outcome)
{
    const diff_run *run = context;
    json_t *result = rg_outcome_result(outcome, rg_result_create(name_of(run->pairs[task])));
    rg_apply_expectations(&run->expectations, result);
    add_commands(run, run->pairs[task], result);
    return rg_results_keep(run->texts, result);
}

static json_t *compare_pairs(diff_run *run, rg_error *error)
{
    double start = rg_now();
    pair_up(run);
    if (run->pair_count == 0) {
        rg_fail(error, RG_ERROR_INPUT, "nothing to compare: there is no PNG file in %s or %s",
                run->request->golden, run->request->actual);
        return NULL;
    }
    rg_pool pool = {.limits = run->request->limits,
                    .count = run->pair_count,
                    .context = run,
                    .work = compare_pair,
                    .finished = pair_finished};
    if (!rg_pool_run(&pool, error))
        return NULL;
    json_t *results = rg_results_create("diff");
    json_object_set_new(results, "cases", rg_results_gather(run->texts));
    json_object_set_new(results, "seconds", json_real(rg_now() - start));
    return results;
}

json_t *rg_diff_folders(const rg_diff_request *request, rg_error *error)
{
    diff_run run = {.request = request, .texts = json_array()};
    bool ok =
        (!request->expectations || rg_expectations_load(request->expectations, &run.expectations, error)) &&
        rg_list_files(request->golden, ".png", "", &run.goldens, error) &&
        rg_list_files(request->actual, ".png", "", &run.actuals, error);
    json_t *results = ok ? compare_pairs(&run, error) : NULL;
    rg_expectations_free(&run.expectations);
    rg_listing_free(&run.goldens);
    rg_listing_free(&run.actuals);
    free(run.pairs);
    json_decref(run.texts);
    return results;
}
