/* The result of one case, as the JSON object that docs/results.md describes. */
#ifndef RG_GATE_RESULT_H
#define RG_GATE_RESULT_H

#include "os/json.h"

typedef enum {
    RG_CAUSE_NONE,
    /* A new golden mends these four. */
    RG_CAUSE_PIXELS_DIFFER,
    RG_CAUSE_SIZE_DIFFERS,
    RG_CAUSE_GOLDEN_MISSING,
    RG_CAUSE_GOLDEN_UNREADABLE,

    RG_CAUSE_ACTUAL_MISSING,
    RG_CAUSE_ACTUAL_UNREADABLE,
    RG_CAUSE_PROBE_FAILED,
    RG_CAUSE_PIPELINES_DIFFER,
    RG_CAUSE_PIPELINE_FAILED,
    RG_CAUSE_SCENE_ERROR,
    RG_CAUSE_ERROR_EXPECTED,
    RG_CAUSE_SCENES_DIFFER,
    RG_CAUSE_SCENES_EQUAL,
    RG_CAUSE_RENDERER_FAILED,
    RG_CAUSE_UNEXPECTED_PASS,
    RG_CAUSE_CRASH,
    RG_CAUSE_TIMEOUT,
    RG_CAUSE_SYSTEM_ERROR,
    RG_CAUSE_COUNT
} rg_cause;

/* A result starts as passed. */
json_t *rg_result_create(const char *name);

/* The first cause stands; later messages become further lines. Returns false. */
bool rg_result_fail(json_t *result, rg_cause cause, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* With `cause`, unless memory ran out, which is no fault of the case. */
bool rg_result_fail_with(json_t *result, rg_cause cause, const rg_error *error);
/* Returns false. */
bool rg_result_unsupported(json_t *result, const char *why);

bool rg_result_passed(const json_t *result);
bool rg_result_failed(const json_t *result);
bool rg_result_has_cause(const json_t *result, rg_cause cause);
bool rg_result_wants_golden(const json_t *result);

void rg_result_point_at(json_t *result, const char *file, uint32_t line);
/* `list` is "explanation" or "warnings"; `file` may be NULL. */
void rg_result_add_line(json_t *result, const char *list, const char *text, const char *file, uint32_t line);
#define rg_result_note(result, ...)                                                                          \
    json_array_append_new(json_object_get(result, "notes"), rg_json_format(__VA_ARGS__))

static inline const char *rg_plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

#endif
