#include "assert/golden.h"

#include "assert/pixels.h"
#include "assert/records.h"
#include "gate/judge.h"
#include "os/clock.h"
#include "os/hash.h"
#include "os/json.h"
#include "os/path.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Before main(), so before the tests fork or start threads. */
__attribute__((constructor)) static void join_or_start_run(void)
{
    if (!getenv(RG_RUN_VARIABLE))
        rg_start_run();
}

static bool is_plain_name(const char *name)
{
    return name && !strchr("./", *name) && !strstr(name, "/.") && !strstr(name, "//") &&
           name[strlen(name) - 1] != '/';
}

static void load_golden(const char *file, rg_picture *golden, rg_result *result)
{
    char *path = rg_need(rg_path_join(rg_asserted_golden_folder(), file));
    rg_error error;
    if (access(path, F_OK) != 0)
        rg_result_fail(result, RG_CAUSE_GOLDEN_MISSING, "the golden is missing: there is no %s", path);
    else if (!rg_picture_load(path, 0, golden, &error))
        rg_result_fail_with(result, RG_CAUSE_GOLDEN_UNREADABLE, &error);
    free(path);
}

/* Each picture that fails keeps a record of its own, so that a later pass cannot hide it. */
static char *begin_record(const rg_result *result, const rg_image *actual)
{
    if (!rg_result_failed(result))
        return rg_record_begin(result->name, "passed");
    rg_hash hash = rg_hash_bytes(&result->size, sizeof result->size);
    if (actual->pixels)
        rg_hash_add(&hash, actual->pixels, rg_image_bytes(actual));
    return rg_record_begin(result->name, hash.hex);
}

/* Returns the record's folder. */
static char *judge_and_record(const char *file, const rg_pixels *pixels, rg_result *result)
{
    double start = rg_now();
    rg_picture golden = {0}, actual = {0};
    rg_comparison comparison = {
        .golden = &golden, .actual = &actual, .golden_label = "golden", .actual_label = "actual"};
    rg_error error;
    if (rg_read_pixels(pixels, &actual.image, &comparison.tolerance, &error))
        load_golden(file, &golden, result);
    else
        rg_result_fail_with(result, RG_CAUSE_ACTUAL_UNREADABLE, &error);
    if (rg_judge(&comparison, result))
        rg_result_pass(result);
    rg_result_conclude(result);
    char *record = begin_record(result, &actual.image);
    rg_save_evidence(&comparison, record, result);
    rg_record_golden(file, &golden, result);
    result->seconds = rg_now() - start;
    if (!rg_record_finish(record, rg_asserted_golden_folder(), result, &error))
        rg_result_fail(result, RG_CAUSE_SYSTEM_ERROR,
                       "%s; set " RG_RECORDS_VARIABLE " to a folder that can be written", error.message);
    rg_comparison_free(&comparison);
    rg_picture_free(&golden);
    rg_picture_free(&actual);
    return record;
}

static void tell_failure(const rg_result *result, const char *record, rg_error *why)
{
    rg_fail(why, RG_ERROR_INPUT, "%s: %s", result->name, result->message);
    for (rg_picture_role role = RG_ROLE_ACTUAL; role < RG_ROLE_COUNT; role++)
        if (result->pictures[role])
            rg_fail(why, why->code, "%s\n%s: %s/%s", why->message, rg_role_names[role], record,
                    result->pictures[role]);
    if (rg_result_wants_golden(result))
        rg_fail(why, why->code,
                "%s\n'rastergate collect' makes a report, from which you can accept the picture",
                why->message);
}

/* It leaves a record too, or `collect` would report a run without a failure. */
static bool refuse_name(const char *name, const char *file, int line, rg_error *why)
{
    rg_fail(why, RG_ERROR_INPUT,
            "'%s' cannot name a golden: give a path such as menu/open, with no part empty or "
            "starting with a dot",
            name);
    rg_result result = {.name = rg_need_copy("(bad name)")};
    rg_result_point_at(&result, file, line > 0 ? (uint32_t)line : 0);
    rg_result_fail_with(&result, RG_CAUSE_ACTUAL_UNREADABLE, why);
    char *record = rg_record_begin(result.name, rg_hash_bytes(name, strlen(name)).hex);
    rg_record_finish(record, rg_asserted_golden_folder(), &result, NULL);
    free(record);
    rg_result_free(&result);
    return false;
}

static bool matches(const char *name, const rg_pixels *pixels, const char *file, int line, rg_error *why)
{
    if (!is_plain_name(name))
        return refuse_name(name ? name : "", file, line, why);
    int length = (int)(strlen(name) - (rg_path_has_extension(name, ".png") ? strlen(".png") : 0));
    char *stem = rg_need_text("%.*s", length, name), *golden_file = rg_need_text("%s.png", stem);
    rg_result result = {.name = rg_as_utf8(stem)};
    rg_result_point_at(&result, file, line > 0 ? (uint32_t)line : 0);
    char *record = judge_and_record(golden_file, pixels, &result);
    bool passed = result.verdict == RG_VERDICT_PASSED;
    if (!passed)
        tell_failure(&result, record, why);
    free(record);
    rg_result_free(&result);
    free(golden_file);
    free(stem);
    return passed;
}

bool rg_matches_golden(const char *name, rg_pixels pixels, const char *file, int line, rg_error *why)
{
    rg_error own = {0};
    bool passed = matches(name, &pixels, file, line, &own);
    if (why)
        *why = own;
    else if (!passed && file)
        fprintf(stderr, "%s:%d: %s\n", file, line, own.message);
    else if (!passed)
        fprintf(stderr, "%s\n", own.message);
    return passed;
}
