#include "gate/blame.h"

#include "explain/explain.h"

#include <stdlib.h>

/* Tracing is slow: if it runs past the time limit, the failure that it was to explain must survive. */
static rg_explanation begin_explanation(const rg_result *result)
{
    rg_pool_send_result(result);
    return (rg_explanation){0};
}

/* An explanation is a courtesy: failing to give one changes no verdict. */
static void take_explanation(rg_result *result, rg_explanation *explanation, bool ok, const rg_error *error)
{
    bool pointed = false;
    for (uint32_t i = 0; i < explanation->line_count; i++) {
        const rg_explanation_line *line = &explanation->lines[i];
        rg_remarks_add(&result->explanation, line->text, line->file, line->line);
        if (!pointed)
            rg_result_point_at(result, line->file, line->line);
        pointed |= line->file != NULL;
    }
    if (!ok)
        rg_texts_format(&result->notes, "the explanation is incomplete: %s", error->message);
    rg_explanation_free(explanation);
}

static void blame_size(rg_case_run *run)
{
    const rg_scene *scene = &run->scene;
    char *text = rg_need_text("%s:%u: this line sets the size to %ux%u", run->path, scene->size_line,
                              scene->width, scene->height);
    rg_remarks_add(&run->result.explanation, text, run->path, scene->size_line);
    rg_result_point_at(&run->result, run->path, scene->size_line);
    free(text);
}

void rg_blame_difference(const rg_runner *runner, rg_case_run *run, const rg_comparison *comparison)
{
    const rg_image *golden = &comparison->golden->image;
    if (comparison->must_differ)
        return;
    if (golden->pixels && !rg_same_size(golden, &comparison->actual->image))
        blame_size(run);
    if (!comparison->marks)
        return;
    size_t count = rg_image_bytes(&comparison->actual->image) / 4;
    uint8_t *differing = malloc(count);
    for (size_t i = 0; differing && i < count; i++)
        differing[i] = comparison->marks[i] == RG_MARK_DIFFERENT;
    rg_explanation explanation = begin_explanation(&run->result);
    rg_error error;
    bool ok = differing ? rg_explain_owners(run->scene.frame, runner, differing, &explanation, &error)
                        : rg_fail_memory(&error);
    take_explanation(&run->result, &explanation, ok, &error);
    free(differing);
}

void rg_blame_probe(const rg_runner *runner, rg_case_run *run, const rg_probe *probe)
{
    rg_explanation explanation = begin_explanation(&run->result);
    rg_error error;
    bool ok = rg_explain_pixel(run->scene.frame, runner, (rg_pixel){.x = probe->x, .y = probe->y},
                               RG_DETAIL_BRIEF, &explanation, &error);
    take_explanation(&run->result, &explanation, ok, &error);
}

void rg_blame_divergence(const rg_runner *first, const rg_runner *second, rg_case_run *run,
                         const rg_difference *difference)
{
    rg_explanation explanation = begin_explanation(&run->result);
    rg_error error;
    bool ok = rg_explain_divergence(run->scene.frame, first, second, difference->worst.x, difference->worst.y,
                                    &explanation, &error);
    take_explanation(&run->result, &explanation, ok, &error);
}
