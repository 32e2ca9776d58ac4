#include "results/result.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

const char *const rg_verdict_names[RG_VERDICT_COUNT] = {
    [RG_VERDICT_UNDECIDED] = "undecided",     [RG_VERDICT_PASSED] = "passed",
    [RG_VERDICT_FAILED] = "failed",           [RG_VERDICT_KNOWN_FAILURE] = "known_failure",
    [RG_VERDICT_UNSUPPORTED] = "unsupported",
};

const char *const rg_cause_names[RG_CAUSE_COUNT] = {
    [RG_CAUSE_PIXELS_DIFFER] = "pixels_differ",
    [RG_CAUSE_SIZE_DIFFERS] = "size_differs",
    [RG_CAUSE_FILES_DIFFER] = "files_differ",
    [RG_CAUSE_GOLDEN_MISSING] = "golden_missing",
    [RG_CAUSE_GOLDEN_UNREADABLE] = "golden_unreadable",
    [RG_CAUSE_ACTUAL_MISSING] = "actual_missing",
    [RG_CAUSE_ACTUAL_UNREADABLE] = "actual_unreadable",
    [RG_CAUSE_PROBE_FAILED] = "probe_failed",
    [RG_CAUSE_SCENE_ERROR] = "scene_error",
    [RG_CAUSE_ERROR_EXPECTED] = "error_expected",
    [RG_CAUSE_SCENES_DIFFER] = "scenes_differ",
    [RG_CAUSE_SCENES_EQUAL] = "scenes_equal",
    [RG_CAUSE_RENDERER_FAILED] = "renderer_failed",
    [RG_CAUSE_UNEXPECTED_PASS] = "unexpected_pass",
    [RG_CAUSE_TIMEOUT] = "timeout",
    [RG_CAUSE_UNEXPECTED_UNSUPPORTED] = "unexpected_unsupported",
    [RG_CAUSE_PIPELINES_DIFFER] = "pipelines_differ",
    [RG_CAUSE_PIPELINE_FAILED] = "pipeline_failed",
    [RG_CAUSE_CRASH] = "crash",
    [RG_CAUSE_SYSTEM_ERROR] = "system_error",
    [RG_CAUSE_UNDECIDED] = "undecided",
};

const char *const rg_agreement_names[RG_AGREEMENT_COUNT] = {
    [RG_AGREEMENT_FAILED] = "failed",
    [RG_AGREEMENT_REFERENCE] = "reference",
    [RG_AGREEMENT_SAME] = "same",
    [RG_AGREEMENT_DIFFERS] = "differs",
};

const char *const rg_role_names[RG_ROLE_COUNT] = {
    [RG_ROLE_GOLDEN] = "golden",
    [RG_ROLE_ACTUAL] = "actual",
    [RG_ROLE_DIFF] = "diff",
};

static void free_remarks(rg_remarks *list)
{
    for (size_t i = 0; i < list->count; i++) {
        free(list->items[i].text);
        free(list->items[i].place.file);
    }
    free(list->items);
}

void rg_result_free(rg_result *result)
{
    char *const texts[] = {
        result->name,        result->filter,        result->scene,      result->title,
        result->message,     result->expectation,   result->place.file, result->tolerance_reason,
        result->golden_file, result->golden_digest, result->group};
    for (size_t i = 0; i < sizeof texts / sizeof(char *); i++)
        free(texts[i]);
    for (rg_picture_role role = 0; role < RG_ROLE_COUNT; role++)
        free(result->pictures[role]);
    free(result->labels[RG_ROLE_GOLDEN]);
    free(result->labels[RG_ROLE_ACTUAL]);
    for (size_t i = 0; i < result->pipelines.count; i++)
        free(result->pipelines.items[i].name);
    free(result->pipelines.items);
    free_remarks(&result->explanation);
    free_remarks(&result->warnings);
    rg_texts_free(&result->notes);
    rg_texts_free(&result->reproduce);
    rg_texts_free(&result->accept);
    *result = (rg_result){0};
}

void rg_result_pass(rg_result *result)
{
    if (result->verdict == RG_VERDICT_UNDECIDED)
        result->verdict = RG_VERDICT_PASSED;
}

bool rg_result_unsupported(rg_result *result, const char *why)
{
    if (result->verdict == RG_VERDICT_UNDECIDED) {
        result->verdict = RG_VERDICT_UNSUPPORTED;
        rg_set_text(&result->message, why);
    }
    return false;
}

bool rg_result_fail(rg_result *result, rg_cause cause, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text;
    if (vasprintf(&text, format, arguments) < 0)
        text = rg_need(NULL);
    va_end(arguments);

    char *earlier = result->message;
    if (rg_result_failed(result)) {
        result->message = rg_need_text("%s\n%s", earlier, text);
        free(text);
    } else {
        result->message = text;
        result->cause = cause;
    }
    free(earlier);
    result->verdict = RG_VERDICT_FAILED;
    result->breakdown |= cause >= RG_CAUSE_PIPELINES_DIFFER;
    return false;
}

bool rg_is_fault_of_machine(const rg_error *error)
{
    return error->code == RG_ERROR_MEMORY || error->code == RG_ERROR_UNAVAILABLE;
}

bool rg_result_fail_with(rg_result *result, rg_cause cause, const rg_error *error)
{
    return rg_result_fail(result, rg_is_fault_of_machine(error) ? RG_CAUSE_SYSTEM_ERROR : cause, "%s",
                          error->message);
}

void rg_result_conclude(rg_result *result)
{
    if (result->verdict == RG_VERDICT_UNDECIDED)
        rg_result_fail(result, RG_CAUSE_UNDECIDED, "no verdict was reached; this is a fault in rastergate");
}

bool rg_result_wants_golden(const rg_result *result)
{
    return result->cause >= RG_CAUSE_PIXELS_DIFFER && result->cause <= RG_CAUSE_GOLDEN_UNREADABLE;
}

void rg_result_point_at(rg_result *result, const char *file, uint32_t line)
{
    if (file && line > 0) {
        rg_set_text(&result->place.file, file);
        result->place.line = line;
    }
}

void rg_remarks_add(rg_remarks *list, const char *text, const char *file, uint32_t line)
{
    rg_need_push(list, (rg_remark){rg_need_copy(text), {rg_need_copy(file), file ? line : 0}});
}

void rg_set_text(char **field, const char *text)
{
    char *copy = rg_need_copy(text);
    free(*field);
    *field = copy;
}
