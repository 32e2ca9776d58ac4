#include "gate/result.h"

#include <stdarg.h>
#include <stdlib.h>

static const char *const cause_names[RG_CAUSE_COUNT] = {
    [RG_CAUSE_NONE] = "",
    [RG_CAUSE_PIXELS_DIFFER] = "pixels_differ",
    [RG_CAUSE_SIZE_DIFFERS] = "size_differs",
    [RG_CAUSE_GOLDEN_MISSING] = "golden_missing",
    [RG_CAUSE_GOLDEN_UNREADABLE] = "golden_unreadable",
    [RG_CAUSE_ACTUAL_MISSING] = "actual_missing",
    [RG_CAUSE_ACTUAL_UNREADABLE] = "actual_unreadable",
    [RG_CAUSE_PROBE_FAILED] = "probe_failed",
    [RG_CAUSE_PIPELINES_DIFFER] = "pipelines_differ",
    [RG_CAUSE_PIPELINE_FAILED] = "pipeline_failed",
    [RG_CAUSE_SCENE_ERROR] = "scene_error",
    [RG_CAUSE_ERROR_EXPECTED] = "error_expected",
    [RG_CAUSE_SCENES_DIFFER] = "scenes_differ",
    [RG_CAUSE_SCENES_EQUAL] = "scenes_equal",
    [RG_CAUSE_RENDERER_FAILED] = "renderer_failed",
    [RG_CAUSE_UNEXPECTED_PASS] = "unexpected_pass",
    [RG_CAUSE_CRASH] = "crash",
    [RG_CAUSE_TIMEOUT] = "timeout",
    [RG_CAUSE_SYSTEM_ERROR] = "system_error",
};

json_t *rg_result_create(const char *name)
{
    static const char *const unset[] = {
        "filter", "scene",       "frame",        "title",     "cause",      "message",          "file",
        "line",   "size",        "pixel_aspect", "tolerance", "difference", "needed_tolerance", "reproduce",
        "accept", "expectation",
    };
    json_t *result = json_pack("{so ss}", "name", rg_json_text(name), "verdict", "passed");
    for (size_t i = 0; i < sizeof unset / sizeof *unset; i++)
        json_object_set_new(result, unset[i], json_null());
    json_object_update_new(result,
                           json_pack("{s{sn sn sn} s{ss ss} s[] s[] s[] s[] sf}", "pictures", "golden",
                                     "actual", "diff", "labels", "golden", "golden", "actual", "actual",
                                     "pipelines", "explanation", "warnings", "notes", "seconds", 0.0));
    return result;
}

bool rg_result_fail(json_t *result, rg_cause cause, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text;
    if (vasprintf(&text, format, arguments) < 0)
        text = rg_need(NULL);
    va_end(arguments);

    if (rg_result_failed(result)) {
        json_object_set_new(result, "message",
                            rg_json_format("%s\n%s", rg_text_field(result, "message"), text));
    } else {
        json_object_update_new(result, json_pack("{ss ss so}", "verdict", "failed", "cause",
                                                 cause_names[cause], "message", rg_json_text(text)));
    }
    free(text);
    return false;
}

bool rg_result_fail_with(json_t *result, rg_cause cause, const rg_error *error)
{
    return rg_result_fail(result, error->code == RG_ERROR_MEMORY ? RG_CAUSE_SYSTEM_ERROR : cause, "%s",
                          error->message);
}

bool rg_result_unsupported(json_t *result, const char *why)
{
    if (!rg_result_failed(result))
        json_object_update_new(result,
                               json_pack("{ss so}", "verdict", "unsupported", "message", rg_json_text(why)));
    return false;
}

bool rg_result_passed(const json_t *result)
{
    return rg_field_is(result, "verdict", "passed");
}

bool rg_result_failed(const json_t *result)
{
    return rg_field_is(result, "verdict", "failed");
}

bool rg_result_has_cause(const json_t *result, rg_cause cause)
{
    return rg_field_is(result, "cause", cause_names[cause]);
}

bool rg_result_wants_golden(const json_t *result)
{
    for (rg_cause cause = RG_CAUSE_PIXELS_DIFFER; cause <= RG_CAUSE_GOLDEN_UNREADABLE; cause++)
        if (rg_result_has_cause(result, cause))
            return true;
    return false;
}

static json_t *place(const char *file, uint32_t line)
{
    return json_pack("{so so}", "file", rg_json_text(file), "line", file ? json_integer(line) : json_null());
}

void rg_result_point_at(json_t *result, const char *file, uint32_t line)
{
    if (file && line > 0)
        json_object_update_new(result, place(file, line));
}

void rg_result_add_line(json_t *result, const char *list, const char *text, const char *file, uint32_t line)
{
    json_t *entry = json_pack("{so}", "text", rg_json_text(text));
    json_object_update_new(entry, place(file, line));
    json_array_append_new(json_object_get(result, list), entry);
}
