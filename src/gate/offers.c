#include "gate/offers.h"

#include "gate/assertions.h"
#include "gate/pins.h"
#include "results/folder.h"

#include <stdlib.h>
#include <string.h>

static rg_text_set gather_names(const rg_results *report, const rg_suite *suite)
{
    rg_text_set names = {0};
    for (size_t i = 0; i < report->cases.count; i++) {
        rg_case item;
        if (rg_find_case(suite, report->cases.items[i].name, &item)) {
            rg_text_set_add(&names, report->cases.items[i].name);
            rg_text_set_add(&names, suite->scenes.items[item.scene].name);
        }
    }
    return names;
}

static bool names_any(const rg_text_set *names, const rg_suite *suite, const rg_case_list *cases)
{
    bool found = false;
    for (size_t i = 0; !found && i < cases->count; i++) {
        char *name = rg_case_name(suite, cases->items[i]);
        found = rg_text_set_has(names, name);
        free(name);
    }
    return found;
}

static bool covers_filters(const rg_offers *offers, rg_suite *suite, const rg_selection *selection,
                           rg_error *error)
{
    const char *first_missing = NULL;
    size_t missing = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < selection->filter_count; i++) {
        rg_case_list cases = {0};
        ok = rg_select_cases(suite, &(rg_selection){.filters = &selection->filters[i], .filter_count = 1},
                             &cases, NULL, error);
        if (ok && !names_any(&offers->names, suite, &cases) && missing++ == 0)
            first_missing = selection->filters[i];
        free(cases.items);
    }
    if (!ok || missing == 0)
        return ok;
    return rg_fail(
        error, RG_ERROR_INPUT,
        "the report in %s has none of the selected cases for %zu of %zu filter%s, such as '%s'; nothing "
        "was written. Has a later run replaced it?",
        offers->folder, missing, selection->filter_count, rg_plural(selection->filter_count), first_missing);
}

bool rg_offers_open(rg_suite *suite, const rg_bless_request *request, const rg_case_list *selected,
                    rg_offers *offers, rg_error *error)
{
    offers->folder = request->from;
    offers->request = request;
    offers->selected = request->selection.filter_count > 0 ? selected : NULL;
    if (!rg_results_load(offers->folder, &offers->report, error))
        return false;
    rg_result_list_sort(&offers->report.cases);
    if (offers->report.command != RG_MADE_BY_CHECK)
        return rg_fail(error, RG_ERROR_INPUT, "the report in %s was not made by 'check'", offers->folder);
    if (offers->report.renderer && !request->force && !request->renderer)
        return rg_fail(error, RG_ERROR_INPUT,
                       "another renderer drew the pictures in %s; give its --renderer to pin them, or "
                       "--force to take them as ours",
                       offers->folder);
    if (request->renderer && !offers->report.renderer)
        return rg_fail(error, RG_ERROR_INPUT, "our pipelines drew the pictures in %s; leave out --renderer",
                       offers->folder);
    offers->names = gather_names(&offers->report, suite);
    return covers_filters(offers, suite, &request->selection, error);
}

void rg_offers_close(rg_offers *offers)
{
    rg_results_free(&offers->report);
    rg_text_set_free(&offers->names);
}

void rg_sort_offers(const rg_offers *offers, const rg_suite *suite, rg_case_list *accepted,
                    rg_blessings *refusals)
{
    const rg_result_list *cases = &offers->report.cases;
    for (const rg_result *offer = cases->items; offer < cases->items + cases->count; offer++) {
        rg_case item;
        bool exists = rg_find_case(suite, offer->name, &item);
        bool wanted = !offers->selected || (exists && rg_is_selected(offers->selected, item));
        if (!wanted || !rg_result_failed(offer) || rg_result_list_find(cases, offer->name) != offer ||
            !rg_is_asked_for(offers->request, offer->name))
            continue;
        if (exists && (offers->request->renderer ? rg_pinning_mends(offer) : rg_result_wants_golden(offer))) {
            rg_need_push(accepted, item);
            continue;
        }
        rg_result refusal = {.name = rg_need_copy(offer->name)};
        if (exists)
            rg_refuse_unmendable(&refusal, offer);
        else
            rg_result_fail(&refusal, RG_CAUSE_SCENE_ERROR, "%s has no such scene", suite->cases_folder);
        rg_need_push(&refusals->cases, (rg_blessing){.action = RG_BLESS_REFUSED, .result = refusal});
    }
}

void rg_warn_of_missing_offers(const rg_offers *offers, const rg_suite *suite, rg_texts *warnings)
{
    rg_warn_of_problems(&offers->report, warnings);
    rg_texts missing = {0};
    for (size_t i = 0; offers->selected && i < offers->selected->count; i++) {
        rg_case item = offers->selected->items[i];
        const rg_scene_outline *outline = &suite->outlines[item.scene];
        size_t frames = item.has_frame ? 0 : outline->frame_count;
        for (size_t k = 0; k == 0 || k < frames; k++) {
            char *name = rg_case_name(suite, frames ? (rg_case){item.scene, true, outline->frames[k]} : item);
            if (!rg_text_set_has(&offers->names, name))
                rg_texts_add(&missing, name);
            free(name);
        }
    }
    if (missing.count > 0)
        rg_texts_format(warnings, "the report lacks %zu of the selected cases, such as %s", missing.count,
                        missing.items[0]);
    rg_texts_free(&missing);
}

static bool load_picture(const rg_offers *offers, const rg_result *offer, rg_picture_role role,
                         rg_image *image, rg_error *error)
{
    char *path = rg_results_picture(offers->folder, offer, role, error);
    bool ok = path && rg_png_load(path, 0, image, error);
    free(path);
    return ok;
}

bool rg_take_offer(const rg_offers *offers, rg_case_run *run, rg_image *image)
{
    const rg_scene *scene = &run->scene;
    const rg_result *offer = rg_result_list_find(&offers->report.cases, run->result.name);
    bool has_frame = false;
    for (uint32_t i = 0; i < scene->frame_count; i++)
        has_frame |= scene->frames[i] == run->item.frame;
    if (!offer || has_frame != run->item.has_frame)
        return rg_result_fail(&run->result, RG_CAUSE_SCENE_ERROR, "the report and %s have different frames",
                              run->path);
    if (!load_picture(offers, offer, RG_ROLE_ACTUAL, image, &run->error))
        return rg_result_fail_with(&run->result, RG_CAUSE_ACTUAL_UNREADABLE, &run->error);
    return rg_check_size(run, "the report's picture", image);
}

bool rg_offer_is_current(const rg_offers *offers, rg_case_run *run, const char *path, const rg_image *golden)
{
    const rg_result *offer = rg_result_list_find(&offers->report.cases, run->result.name);
    rg_image seen = {0};
    if (offer->pictures[RG_ROLE_GOLDEN] && !load_picture(offers, offer, RG_ROLE_GOLDEN, &seen, &run->error))
        return rg_result_fail(&run->result, RG_CAUSE_GOLDEN_UNREADABLE,
                              "cannot tell whether %s has changed since the report: %s; name this case with "
                              "--force to replace it",
                              path, run->error.message);
    bool current = rg_same_pixels(&seen, golden);
    rg_image_free(&seen);
    return current || rg_refuse_changed_golden(&run->result, path);
}

bool rg_refuse_changed_golden(rg_result *refusal, const char *path)
{
    return rg_result_fail(
        refusal, RG_CAUSE_PIXELS_DIFFER,
        "%s has changed since the report was made; name this case with --force to replace it", path);
}

void rg_refuse_unmendable(rg_result *refusal, const rg_result *offer)
{
    rg_result_fail(refusal, RG_CAUSE_SCENE_ERROR, "no golden would mend its failure in the report: %s",
                   offer->message);
}

void rg_warn_of_problems(const rg_results *report, rg_texts *warnings)
{
    for (size_t i = 0; i < report->problems.count; i++)
        rg_texts_format(warnings, "the report says: %s", report->problems.items[i]);
}
