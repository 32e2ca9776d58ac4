#include "gate/judge.h"

#include "image/animation.h"
#include "os/hash.h"
#include "os/path.h"
#include "results/folder.h"

#include <stdlib.h>
#include <string.h>

void rg_comparison_free(rg_comparison *comparison)
{
    free(comparison->marks);
    rg_picture_free(&comparison->frames[0]);
    rg_picture_free(&comparison->frames[1]);
}

static bool has_tolerance(const rg_comparison *comparison)
{
    return comparison->tolerance.channel > 0 || comparison->tolerance.pixels > 0;
}

/* From here on the tolerance is a count of pixels. */
static void record_tolerance(rg_comparison *comparison, uint32_t compared, rg_result *result)
{
    comparison->tolerance.pixels = rg_allowed_pixels(&comparison->tolerance, compared);
    if (has_tolerance(comparison)) {
        result->has_tolerance = true;
        result->tolerance =
            (rg_tolerance){.channel = comparison->tolerance.channel, .pixels = comparison->tolerance.pixels};
        rg_set_text(&result->tolerance_reason, comparison->reason);
    }
}

static void record_terms(const rg_comparison *comparison, rg_result *result)
{
    const rg_image *actual = &comparison->actual->image;
    if (actual->pixels) {
        result->size = (rg_size){actual->width, actual->height};
        result->pixel_aspect = actual->pixel_aspect;
    }
    rg_set_text(&result->labels[RG_ROLE_GOLDEN], comparison->golden_label);
    rg_set_text(&result->labels[RG_ROLE_ACTUAL], comparison->actual_label);
}

static void note_formats(const rg_comparison *comparison, rg_result *result)
{
    const rg_image *golden = &comparison->golden->image, *actual = &comparison->actual->image;
    if (memcmp(&golden->color_chunks, &actual->color_chunks, sizeof golden->color_chunks) != 0)
        rg_texts_format(&result->notes,
                        "the colour chunks differ (%s: %s; %s: %s); samples are compared as stored",
                        comparison->golden_label, rg_name_color_chunks(golden->color_chunks).text,
                        comparison->actual_label, rg_name_color_chunks(actual->color_chunks).text);
    if ((golden->bit_depth == 16) != (actual->bit_depth == 16))
        rg_texts_format(&result->notes, "only %s has 16-bit samples; they are rounded to 8 bits",
                        golden->bit_depth == 16 ? comparison->golden_label : comparison->actual_label);
}

static void describe_difference(const rg_comparison *comparison, rg_cause cause, rg_result *result)
{
    const rg_difference *difference = &comparison->difference;
    uint32_t largest = 0;
    for (int c = 0; c < 4; c++)
        largest = difference->largest[c] > largest ? difference->largest[c] : largest;
    rg_rect box = difference->box;
    rg_result_fail(result, cause,
                   "%u of %u pixels differ%s from %s, by up to %u%s, in the %dx%d box at %d,%d",
                   difference->pixels, difference->compared, difference->pixels == 1 ? "s" : "",
                   comparison->golden_label, largest, difference->bit_depth == 16 ? " of 65535" : "",
                   box.width, box.height, box.x, box.y);
    const uint32_t *golden = difference->worst.expected, *actual = difference->worst.actual;
    rg_result_fail(result, cause, "worst at %u,%u: %s has (%u, %u, %u, %u), %s has (%u, %u, %u, %u)",
                   difference->worst.x, difference->worst.y, comparison->golden_label, golden[0], golden[1],
                   golden[2], golden[3], comparison->actual_label, actual[0], actual[1], actual[2],
                   actual[3]);
    if (has_tolerance(comparison))
        rg_result_fail(result, cause, "the tolerance lets %u pixel%s be off by more than %u",
                       comparison->tolerance.pixels, rg_plural(comparison->tolerance.pixels),
                       comparison->tolerance.channel);
}

static bool judge_pixels(rg_comparison *comparison, rg_result *result)
{
    const rg_image *golden = &comparison->golden->image, *actual = &comparison->actual->image;
    rg_difference *difference = &comparison->difference;
    uint8_t *marks = malloc((size_t)golden->width * golden->height);
    if (!marks)
        return rg_result_fail(result, RG_CAUSE_SYSTEM_ERROR, "out of memory");
    rg_compare_images(golden, actual, &comparison->tolerance, difference, marks);
    record_tolerance(comparison, difference->compared, result);
    result->has_difference = true;
    result->difference = *difference;
    bool differ = difference->pixels > comparison->tolerance.pixels;
    bool holds = differ == comparison->must_differ && difference->compared > 0;
    if (holds && !comparison->always_mark)
        free(marks);
    else
        comparison->marks = marks;
    if (holds)
        return true;
    rg_cause cause = comparison->cause ? comparison->cause : RG_CAUSE_PIXELS_DIFFER;
    if (differ)
        describe_difference(comparison, cause, result);
    else if (difference->compared == 0)
        rg_result_fail(result, cause, "nothing was compared: every pixel is ignored");
    else
        rg_result_fail(result, cause, "should differ from %s, but is the same%s", comparison->golden_label,
                       difference->changed ? " within the tolerance" : "");
    return false;
}

static bool fail_animation(const rg_comparison *comparison, rg_picture_role role, const rg_error *error,
                           rg_result *result)
{
    rg_error named = *error;
    rg_fail_in(&named, "%s", role == RG_ROLE_GOLDEN ? comparison->golden_label : comparison->actual_label);
    return rg_result_fail_with(
        result, role == RG_ROLE_GOLDEN ? RG_CAUSE_GOLDEN_UNREADABLE : RG_CAUSE_ACTUAL_UNREADABLE, &named);
}

static bool judge_frame(rg_comparison *comparison, rg_animation pair[2], uint32_t index, rg_result *result)
{
    rg_difference difference;
    rg_compare_images(&pair[0].canvas, &pair[1].canvas, &comparison->tolerance, &difference, NULL);
    if (difference.pixels > comparison->tolerance.pixels) {
        for (int i = 0; i < 2; i++) {
            comparison->frames[i].image = pair[i].canvas;
            pair[i].canvas = (rg_image){0};
        }
        comparison->golden = &comparison->frames[0];
        comparison->actual = &comparison->frames[1];
        free(comparison->marks);
        comparison->marks = NULL;
        judge_pixels(comparison, result);
        return rg_result_fail(result, result->cause, "that is in frame %u of %u, the first to differ",
                              index + 1, pair[0].frame_count);
    }
    const rg_frame_control *golden = &pair[0].control, *actual = &pair[1].control;
    return golden->delay * actual->delay_divisor == actual->delay * golden->delay_divisor ||
           rg_result_fail(result, RG_CAUSE_FILES_DIFFER, "frame %u lasts %u/%u s in %s, and %u/%u s in %s",
                          index + 1, golden->delay, golden->delay_divisor, comparison->golden_label,
                          actual->delay, actual->delay_divisor, comparison->actual_label);
}

static bool judge_frames(rg_comparison *comparison, rg_animation pair[2], rg_result *result)
{
    rg_error error;
    for (rg_picture_role role = 0; role < RG_ROLE_DIFF; role++)
        if (!rg_animation_open(role == RG_ROLE_GOLDEN ? comparison->golden : comparison->actual, &pair[role],
                               &error))
            return fail_animation(comparison, role, &error, result);
    if (pair[0].frame_count != pair[1].frame_count || pair[0].plays != pair[1].plays)
        return rg_result_fail(
            result, RG_CAUSE_FILES_DIFFER,
            "the animations differ: %s has %u frames and a loop count of %u, %s has %u and %u",
            comparison->golden_label, pair[0].frame_count, pair[0].plays, comparison->actual_label,
            pair[1].frame_count, pair[1].plays);
    for (uint32_t i = 0; i < pair[0].frame_count; i++) {
        for (rg_picture_role role = 0; role < RG_ROLE_DIFF; role++)
            if (!rg_animation_advance(&pair[role], &error))
                return fail_animation(comparison, role, &error, result);
        if (!judge_frame(comparison, pair, i, result))
            return false;
    }
    return true;
}

static bool judge_animation(rg_comparison *comparison, rg_result *result)
{
    bool golden_moves = rg_png_is_animated(&comparison->golden->file);
    if (golden_moves != rg_png_is_animated(&comparison->actual->file))
        return rg_result_fail(result, comparison->cause ? comparison->cause : RG_CAUSE_FILES_DIFFER,
                              "only %s is an animated PNG",
                              golden_moves ? comparison->golden_label : comparison->actual_label);
    rg_animation pair[2] = {0};
    bool holds = !golden_moves || judge_frames(comparison, pair, result);
    rg_animation_close(&pair[0]);
    rg_animation_close(&pair[1]);
    return holds;
}

bool rg_judge(rg_comparison *comparison, rg_result *result)
{
    const rg_image *golden = &comparison->golden->image, *actual = &comparison->actual->image;
    record_terms(comparison, result);
    if (!golden->pixels || !rg_same_size(golden, actual))
        record_tolerance(comparison, actual->width * actual->height, result);
    if (!golden->pixels || !actual->pixels)
        return false;
    note_formats(comparison, result);
    if (rg_same_size(golden, actual))
        return judge_pixels(comparison, result) &&
               (comparison->must_differ || judge_animation(comparison, result));
    return comparison->must_differ ||
           rg_result_fail(result, comparison->cause ? comparison->cause : RG_CAUSE_SIZE_DIFFERS,
                          "the size differs: %s is %ux%u, %s is %ux%u", comparison->golden_label,
                          golden->width, golden->height, comparison->actual_label, actual->width,
                          actual->height);
}

static void save_picture(const rg_picture *picture, rg_picture_role role, const char *out, rg_result *result)
{
    if (picture->image.width == 0)
        return;
    char *name = rg_picture_name(result->name, role);
    char *path = rg_need(rg_path_join(out, name));
    rg_error error;
    if (rg_picture_write(path, picture, &error))
        rg_set_text(&result->pictures[role], name);
    else
        rg_result_fail_with(result, RG_CAUSE_SYSTEM_ERROR, &error);
    free(name);
    free(path);
}

void rg_save_evidence(const rg_comparison *comparison, const char *out, rg_result *result)
{
    const rg_picture *golden = comparison->golden, *actual = comparison->actual;
    bool failed = rg_result_failed(result);
    bool golden_will_do =
        !failed && !actual->file.data && golden->file.data && !comparison->difference.changed;
    rg_picture diff = {0};
    rg_error error;
    if (comparison->marks && !rg_draw_marks(&golden->image, comparison->marks, &diff.image, &error))
        rg_result_fail_with(result, RG_CAUSE_SYSTEM_ERROR, &error);
    if (failed)
        save_picture(golden, RG_ROLE_GOLDEN, out, result);
    save_picture(golden_will_do ? golden : actual, RG_ROLE_ACTUAL, out, result);
    if (diff.image.indices)
        save_picture(&diff, RG_ROLE_DIFF, out, result);
    rg_picture_free(&diff);
}

void rg_record_golden(const char *file, const rg_picture *golden, rg_result *result)
{
    rg_set_text(&result->golden_file, file);
    if (rg_result_failed(result) && golden->file.data)
        rg_set_text(&result->golden_digest, rg_hash_bytes(golden->file.data, golden->file.size).hex);
}
