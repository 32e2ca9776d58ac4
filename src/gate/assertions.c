#include "gate/assertions.h"

#include "os/path.h"

#include <stdlib.h>
#include <string.h>

static const uint8_t *probed_pixel(const rg_probe *probe, const rg_image *image)
{
    return image->pixels + 4 * ((size_t)probe->y * image->width + probe->x);
}

bool rg_probe_holds(const rg_probe *probe, int32_t frame, const rg_image *image, uint32_t slack)
{
    if (probe->has_frame && probe->frame != frame)
        return true;
    const uint8_t *pixel = probed_pixel(probe, image);
    for (int c = 0; c < 4; c++)
        if ((uint32_t)abs(pixel[c] - probe->color[c]) > probe->within + slack)
            return false;
    return true;
}

bool rg_check_size(rg_case_run *run, const char *what, const rg_image *image)
{
    const rg_scene *scene = &run->scene;
    return (image->width == scene->width && image->height == scene->height) ||
           rg_result_fail(&run->result, RG_CAUSE_SIZE_DIFFERS, "%s is %ux%u, but the scene's size is %ux%u",
                          what, image->width, image->height, scene->width, scene->height);
}

static void report_probe(const rg_probe *probe, const rg_image *image, rg_result *result)
{
    const uint8_t *got = probed_pixel(probe, image), *wanted = probe->color;
    char within[16] = "";
    if (probe->within)
        snprintf(within, sizeof within, " within %d", probe->within);
    rg_result_fail(result, RG_CAUSE_PROBE_FAILED,
                   "the probe at %u,%u expects (%d, %d, %d, %d)%s, but the pixel is (%d, %d, %d, %d)",
                   probe->x, probe->y, wanted[0], wanted[1], wanted[2], wanted[3], within, got[0], got[1],
                   got[2], got[3]);
}

static bool is_ignored(const rg_probe *probe, const rg_tolerance *slack)
{
    for (size_t i = 0; i < slack->ignored_count; i++) {
        rg_rect region = slack->ignored[i];
        if (probe->x - (uint32_t)region.x < (uint32_t)region.width &&
            probe->y - (uint32_t)region.y < (uint32_t)region.height)
            return true;
    }
    return false;
}

const rg_probe *rg_check_probes(rg_case_run *run, const rg_image *image, rg_tolerance slack,
                                const rg_image *pinned)
{
    const rg_probe *failed[RG_PROBES_SHOWN];
    uint32_t count = 0, waived = 0;
    for (uint32_t i = 0; i < run->scene.probe_count; i++) {
        const rg_probe *probe = &run->scene.probes[i];
        if (rg_probe_holds(probe, run->item.frame, image, slack.channel) || is_ignored(probe, &slack))
            continue;
        if (pinned && !rg_probe_holds(probe, run->item.frame, pinned, 0)) {
            if (waived++ == 0)
                rg_texts_add(&run->result.notes, "the pinned picture departs from some of the scene's "
                                                 "probes, which are therefore not held");
            continue;
        }
        if (count < RG_PROBES_SHOWN)
            failed[count] = probe;
        count++;
    }
    if (count <= rg_allowed_pixels(&slack, image->width * image->height))
        return NULL;
    for (uint32_t i = 0; i < count && i < RG_PROBES_SHOWN; i++)
        report_probe(failed[i], image, &run->result);
    if (count > RG_PROBES_SHOWN)
        rg_result_fail(&run->result, RG_CAUSE_PROBE_FAILED, "%u probes fail in all", count);
    return failed[0];
}

static bool lies_within(const char *message, const char *start, size_t length, const char *name)
{
    for (const char *at = strstr(message, name); at && at <= start; at = strstr(at + 1, name))
        if (start + length <= at + strlen(name))
            return true;
    return false;
}

/* Scenes are often named after their error, and messages name the scene and files beside it. */
static bool says(const char *message, const char *text, const char *path)
{
    const char *file = rg_path_name(path);
    char *folder = rg_need(strndup(path, (size_t)(file - path)));
    size_t length = strlen(text);
    const char *at = strstr(message, text);
    while (at && *at &&
           (lies_within(message, at, length, path) || lies_within(message, at, length, file) ||
            (*folder && lies_within(message, at, length, folder))))
        at = strstr(at + 1, text);
    free(folder);
    return at && *at;
}

static bool check_message(rg_case_run *run)
{
    if (!rg_is_fault_of_machine(&run->error) && says(run->error.message, run->scene.expect_error, run->path))
        return true;
    rg_result_point_at(&run->result, run->scene.failure.file, run->scene.failure.line);
    rg_fail(&run->error, run->error.code, "expected an error with \"%s\", but got: %s",
            run->scene.expect_error, run->error.message);
    return rg_result_fail_with(&run->result, RG_CAUSE_ERROR_EXPECTED, &run->error);
}

static bool check_replay(const rg_runner *runner, rg_case_run *run)
{
    rg_image image;
    bool drew = rg_draw_frame(runner, run->scene.frame, run->threads, run->path, &image, &run->error);
    rg_image_free(&image);
    if (drew)
        return rg_result_fail(&run->result, RG_CAUSE_ERROR_EXPECTED,
                              "expected an error with \"%s\", but %s drew the scene without one",
                              run->scene.expect_error, rg_pipeline_name(runner->pipeline));
    if (rg_replay_cause(&run->error) == RG_CAUSE_PIPELINE_FAILED)
        return rg_result_fail_with(&run->result, RG_CAUSE_PIPELINE_FAILED, &run->error);
    return check_message(run);
}

void rg_check_expected_error(const rg_pipeline_set *set, rg_case_run *run)
{
    bool holds = run->scene.frame ? check_replay(set->chosen[0], run) : check_message(run);
    for (uint32_t i = 1; holds && run->scene.frame && i < set->count; i++)
        holds = check_replay(set->chosen[i], run);
    if (holds)
        rg_result_pass(&run->result);
}
