/* The result of one case. docs/results.md describes the fields. */
#ifndef RG_RESULTS_RESULT_H
#define RG_RESULTS_RESULT_H

#include "image/compare.h"
#include "os/texts.h"

typedef enum {
    RG_VERDICT_UNDECIDED, /* how a result starts; one that ends so has failed */
    RG_VERDICT_PASSED,
    RG_VERDICT_FAILED,
    RG_VERDICT_KNOWN_FAILURE,
    RG_VERDICT_UNSUPPORTED,
    RG_VERDICT_COUNT
} rg_verdict;

typedef enum {
    RG_CAUSE_NONE,
    /* A new golden mends these five. */
    RG_CAUSE_PIXELS_DIFFER,
    RG_CAUSE_SIZE_DIFFERS,
    RG_CAUSE_FILES_DIFFER,
    RG_CAUSE_GOLDEN_MISSING,
    RG_CAUSE_GOLDEN_UNREADABLE,

    RG_CAUSE_ACTUAL_MISSING,
    RG_CAUSE_ACTUAL_UNREADABLE,
    RG_CAUSE_PROBE_FAILED,
    RG_CAUSE_SCENE_ERROR,
    RG_CAUSE_ERROR_EXPECTED,
    RG_CAUSE_SCENES_DIFFER,
    RG_CAUSE_SCENES_EQUAL,
    RG_CAUSE_RENDERER_FAILED,
    RG_CAUSE_UNEXPECTED_PASS,
    RG_CAUSE_TIMEOUT,
    RG_CAUSE_UNEXPECTED_UNSUPPORTED,

    /* From here on they are breakdowns. */
    RG_CAUSE_PIPELINES_DIFFER,
    RG_CAUSE_PIPELINE_FAILED,
    RG_CAUSE_CRASH,
    RG_CAUSE_SYSTEM_ERROR,
    RG_CAUSE_UNDECIDED,
    RG_CAUSE_COUNT
} rg_cause;

/* What a pipeline's picture was to the one that was judged. */
typedef enum {
    RG_AGREEMENT_FAILED,
    RG_AGREEMENT_REFERENCE,
    RG_AGREEMENT_SAME,
    RG_AGREEMENT_DIFFERS,
    RG_AGREEMENT_COUNT
} rg_agreement;

typedef enum { RG_ROLE_GOLDEN, RG_ROLE_ACTUAL, RG_ROLE_DIFF, RG_ROLE_COUNT } rg_picture_role;

extern const char *const rg_verdict_names[RG_VERDICT_COUNT];
extern const char *const rg_cause_names[RG_CAUSE_COUNT];
extern const char *const rg_agreement_names[RG_AGREEMENT_COUNT];
extern const char *const rg_role_names[RG_ROLE_COUNT];

typedef struct {
    char *file; /* NULL for no place */
    uint32_t line;
} rg_source_line;

typedef struct {
    char *text;
    rg_source_line place;
} rg_remark;

typedef RG_ARRAY(rg_remark) rg_remarks;

typedef struct {
    char *name;
    rg_agreement status;
} rg_pipeline_outcome;

/* Zero with a name is a new result. It owns its strings, which are NULL where they do not apply. */
typedef struct {
    char *name, *filter, *scene, *title;
    bool has_frame;
    uint32_t frame;

    rg_verdict verdict;
    rg_cause cause;
    bool breakdown; /* of ours, the machine or a renderer: no expectation excuses it */
    char *message, *expectation;
    rg_source_line place;

    rg_size size, pixel_aspect; /* zero without a picture */
    bool has_tolerance, has_needed_tolerance, has_difference;
    rg_tolerance tolerance, needed_tolerance; /* without regions */
    char *tolerance_reason;
    rg_difference difference;
    char *pictures[RG_ROLE_COUNT]; /* counting from the report's folder */
    char *labels[RG_ROLE_DIFF];    /* NULL for the role's own name */

    /* For pictures that no scene drew, what `bless --from` needs. */
    char *golden_file;   /* counting from the run's golden folder */
    char *golden_digest; /* of that file, if a new one would mend the case; NULL if it could not be read */
    bool has_original;   /* the report keeps the actual file too, since its picture is not that file */

    RG_ARRAY(rg_pipeline_outcome) pipelines;
    rg_remarks explanation, warnings;
    rg_texts notes;
    rg_texts reproduce, accept; /* commands, as arguments */
    double seconds;
    char *group; /* "file:line", where several failures blame that line; rg_results_conclude sets it */
} rg_result;

void rg_result_free(rg_result *result);

/* These two decide only a result that is undecided. */
void rg_result_pass(rg_result *result);
/* Returns false. */
bool rg_result_unsupported(rg_result *result, const char *why);

/* Overrules any other verdict. The first cause stands; later messages become further lines. Returns false. */
bool rg_result_fail(rg_result *result, rg_cause cause, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* Memory ran out or a tool is unusable, which says nothing about the case. */
bool rg_is_fault_of_machine(const rg_error *error);
/* With `cause`, or RG_CAUSE_SYSTEM_ERROR for a fault of the machine. */
bool rg_result_fail_with(rg_result *result, rg_cause cause, const rg_error *error);
/* Fails a result that nothing has decided. */
void rg_result_conclude(rg_result *result);

static inline bool rg_result_failed(const rg_result *result)
{
    return result->verdict == RG_VERDICT_FAILED;
}

bool rg_result_wants_golden(const rg_result *result);

/* Does nothing without a file and a line. */
void rg_result_point_at(rg_result *result, const char *file, uint32_t line);
/* `file` may be NULL. */
void rg_remarks_add(rg_remarks *list, const char *text, const char *file, uint32_t line);

/* Replaces the string at `field` with a copy of `text`, which may be NULL. */
void rg_set_text(char **field, const char *text);

#endif
