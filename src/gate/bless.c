#include "gate/bless.h"

#include "gate/assertions.h"
#include "gate/external.h"
#include "gate/inputs.h"
#include "gate/offers.h"
#include "gate/pins.h"
#include "gate/renames.h"
#include "image/png_chunks.h"
#include "os/path.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    const rg_bless_request *request;
    rg_pipeline_set pipelines;
    rg_external renderer;
    const rg_suite *suite;
    rg_offers offers;
    rg_blessings *blessings;
} blesser;

/* The message is the action in one byte, and then the reason. Takes over `why`, which may be NULL. */
static void record_action(rg_case_run *run, rg_bless_action action, char *why)
{
    char *message = rg_need_text("%c%s", action, why ? why : "");
    rg_pool_send(RG_SENT_ACTION, message, strlen(message) + 1);
    rg_result_pass(&run->result);
    free(message);
    free(why);
}

static void receive(void *context, rg_case item, rg_result *result, const rg_task_outcome *outcome)
{
    (void)item;
    const blesser *state = context;
    const rg_task_message *sent = rg_last_message(outcome, RG_SENT_ACTION);
    rg_blessing blessing = {
        .action = RG_BLESS_REFUSED, .golden = rg_golden_path(state->suite, result->name), .result = *result};
    if (sent && result->verdict == RG_VERDICT_PASSED) {
        blessing.action = (rg_bless_action)sent->data[0];
        blessing.why = rg_need_copy(sent->data + 1);
        const rg_task_message *digest = rg_last_message(outcome, RG_SENT_DIGEST);
        if (digest)
            memcpy(&blessing.first_picture, digest->data, sizeof blessing.first_picture);
    } else if (result->verdict == RG_VERDICT_UNSUPPORTED) {
        blessing.action = RG_BLESS_UNSUPPORTED;
    }
    rg_need_push(&state->blessings->cases, blessing);
}

/* A linked golden is replaced as a link, which leaves a texture that it leads to alone. */
static bool is_texture(const rg_suite *suite, const char *path)
{
    char *entry = rg_real_entry(path);
    bool found = entry && rg_text_set_has(&suite->inputs, entry);
    free(entry);
    return found;
}

static bool may_replace(const blesser *state, rg_case_run *run, const char *path, const rg_image *old)
{
    if (state->request->force)
        return true;
    if (is_texture(run->suite, path))
        return rg_result_fail(&run->result, RG_CAUSE_SCENE_ERROR,
                              "a scene reads %s; give another --golden, or name this case with --force",
                              path);
    return !state->request->from || !old->pixels || rg_offer_is_current(&state->offers, run, path, old);
}

static char *describe_change(const char *path, const rg_picture *old, const rg_picture *picture)
{
    if (!old->image.pixels)
        return rg_need_copy(access(path, F_OK) == 0 ? "the golden cannot be read" : "there is no golden yet");
    rg_comparison comparison = {
        .golden = old, .actual = picture, .golden_label = "golden", .actual_label = "actual"};
    rg_result result = {0};
    char *change = rg_judge(&comparison, &result)
                       ? rg_need_copy("the same pixels, now marked as the renderer's")
                       : rg_need(strndup(result.message, strcspn(result.message, "\n")));
    rg_comparison_free(&comparison);
    rg_result_free(&result);
    return change;
}

static void write_golden(const rg_bless_request *request, rg_case_run *run, const char *path,
                         const rg_picture *old, const rg_image *image)
{
    if (access(path, F_OK) != 0) {
        rg_hash digest = rg_rename_digest(image);
        rg_pool_send(RG_SENT_DIGEST, &digest, sizeof digest);
    }
    if (request->dry_run)
        record_action(run, RG_BLESS_WROTE, describe_change(path, old, &(rg_picture){.image = *image}));
    else if (request->renderer ? rg_save_pinned(path, image, &run->error)
                               : rg_png_save(path, image, RG_PNG_SMALL, &run->error))
        record_action(run, RG_BLESS_WROTE, NULL);
    else
        rg_result_fail_with(&run->result, RG_CAUSE_SYSTEM_ERROR, &run->error);
}

static void store_golden(const blesser *state, rg_case_run *run, const rg_image *image)
{
    const rg_bless_request *request = state->request;
    char *path = rg_golden_path(run->suite, run->result.name);
    rg_picture old;
    bool same = rg_picture_load(path, 0, &old, &run->error) && rg_same_pixels(&old.image, image) &&
                !rg_png_is_animated(&old.file);
    bool exists = access(path, F_OK) == 0, pinned = rg_is_pinned(&old.file);
    bool needs_mark =
        request->renderer && !pinned && run->result.notes.count > 0; /* it departs from a probe */
    const char *origin =
        request->force || (request->renderer && (pinned || !exists)) ? NULL : run->scene.golden_from;
    if (same && !needs_mark)
        record_action(run, RG_BLESS_UNCHANGED, NULL);
    else if (origin && exists)
        record_action(run, RG_BLESS_KEPT, rg_need_text("it comes from %s; --force replaces it", origin));
    else if (origin)
        rg_result_fail(&run->result, RG_CAUSE_GOLDEN_MISSING,
                       "%s is missing, and should come from %s; --force writes our own picture, and --rename "
                       "looks for it among the orphans",
                       path, origin);
    else if (may_replace(state, run, path, &old.image))
        write_golden(request, run, path, &old, image);
    rg_picture_free(&old);
    free(path);
}

static bool obtain_picture(const blesser *state, rg_case_run *run, rg_picture *picture)
{
    if (state->request->from)
        return rg_take_offer(&state->offers, run, &picture->image);
    if (!run->scene.frame)
        return rg_fail_scene(run);
    if (!state->request->renderer)
        return rg_draw_on_pipelines(&state->pipelines, run, NULL, picture);
    return rg_external_draw(&state->renderer, run->scene.frame, picture, &run->result) &&
           rg_check_size(run, "the renderer's picture", &picture->image);
}

static void judge(void *context, rg_case_run *run)
{
    const blesser *state = context;
    const rg_bless_request *request = state->request;
    const rg_expectation *known =
        rg_expectation_for(request->expectations, RG_EXPECT_FAILURE, run->result.name, run->path);
    rg_picture picture = {0};
    const rg_image *image = &picture.image;
    if (!rg_uses_goldens(&run->scene))
        record_action(run, RG_BLESS_NEEDLESS, NULL);
    else if (known && !request->force)
        record_action(run, RG_BLESS_KEPT,
                      rg_need_text("the case is a known failure (%s); --force replaces it", known->reason));
    else if (obtain_picture(state, run, &picture) &&
             !rg_check_probes(run, image, (rg_tolerance){0}, request->renderer ? image : NULL))
        store_golden(state, run, image);
    rg_picture_free(&picture);
}

static bool bless_offers(blesser *state, rg_suite *suite, const rg_case_list *selected, rg_error *error)
{
    const rg_schedule schedule = {
        .describe_only = true, .context = state, .judge = judge, .receive = receive};
    rg_case_list accepted = {0};
    bool ok = rg_offers_open(suite, state->request, selected, &state->offers, error);
    if (ok)
        rg_sort_offers(&state->offers, suite, &accepted, state->blessings);
    ok = ok && rg_run_cases(suite, &accepted, &schedule, error);
    if (ok)
        rg_warn_of_missing_offers(&state->offers, suite, &state->blessings->warnings);
    rg_offers_close(&state->offers);
    free(accepted.items);
    return ok;
}

static bool bless_afresh(blesser *state, rg_suite *suite, const rg_case_list *selected, rg_error *error)
{
    const rg_bless_request *request = state->request;
    bool ok = request->renderer ? rg_external_open(request->renderer, rg_pool_timeout(suite->limits),
                                                   &state->renderer, error)
                                : rg_choose_pipelines(&request->pipelines, &state->pipelines, error);
    const rg_schedule schedule = {
        .is_for_goldens = true, .context = state, .judge = judge, .receive = receive};
    ok = ok && rg_run_cases(suite, selected, &schedule, error);
    rg_external_close(&state->renderer);
    return ok;
}

static bool learn_textures(rg_suite *suite, rg_error *error)
{
    rg_text_set readable = rg_readable_folders(suite);
    bool among_scenes = false;
    for (size_t i = 0; !among_scenes && i < suite->goldens.count; i++)
        among_scenes = rg_lies_in_any(suite->goldens.items[i].path, &readable);
    rg_text_set_free(&readable);
    return !among_scenes || rg_learn_inputs(suite, error);
}

static int by_name(const void *first, const void *second)
{
    return strverscmp(((const rg_blessing *)first)->result.name, ((const rg_blessing *)second)->result.name);
}

bool rg_bless(rg_suite *suite, const rg_bless_request *request, rg_blessings *blessings, rg_error *error)
{
    blesser state = {.request = request, .suite = suite, .blessings = blessings};
    rg_case_list selected = {0};
    bool ok = rg_select_cases(suite, &request->selection, &selected, NULL, error) &&
              (request->force || learn_textures(suite, error)) &&
              (request->from ? bless_offers : bless_afresh)(&state, suite, &selected, error);
    free(selected.items);
    if (blessings->cases.count > 0)
        qsort(blessings->cases.items, blessings->cases.count, sizeof *blessings->cases.items, by_name);
    return ok;
}

void rg_blessings_free(rg_blessings *blessings)
{
    for (size_t i = 0; i < blessings->cases.count; i++) {
        free(blessings->cases.items[i].golden);
        free(blessings->cases.items[i].why);
        rg_result_free(&blessings->cases.items[i].result);
    }
    free(blessings->cases.items);
    rg_texts_free(&blessings->warnings);
}
