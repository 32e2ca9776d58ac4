#include "gate/judge.h"

#include "gate/results.h"
#include "os/path.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool rg_picture_read(const char *path, rg_picture *picture, rg_error *error)
{
    *picture = (rg_picture){0};
    return rg_read_file(path, RG_MAX_PNG_BYTES, &picture->file, error);
}

bool rg_picture_decode(const char *path, unsigned keep, rg_picture *picture, rg_error *error)
{
    return rg_png_decode((const uint8_t *)picture->file.data, picture->file.size, keep, &picture->image,
                         error) ||
           rg_fail(error, error->code, "%s: %s", path, error->message);
}

bool rg_picture_load(const char *path, unsigned keep, rg_picture *picture, rg_error *error)
{
    return rg_picture_read(path, picture, error) && rg_picture_decode(path, keep, picture, error);
}

void rg_picture_free(rg_picture *picture)
{
    rg_image_free(&picture->image);
    free(picture->file.data);
    *picture = (rg_picture){0};
}

static json_t *four_numbers(const uint32_t values[4])
{
    return json_pack("[iiii]", (int)values[0], (int)values[1], (int)values[2], (int)values[3]);
}

static json_t *difference_json(const rg_difference *difference)
{
    rg_rect box = difference->box;
    json_t *worst = difference->changed == 0
                        ? json_null()
                        : json_pack("{s[ii] so so}", "at", (int)difference->worst.x, (int)difference->worst.y,
                                    "golden", four_numbers(difference->worst.expected), "actual",
                                    four_numbers(difference->worst.actual));
    return json_pack("{si si si so si so so}", "pixels", (int)difference->pixels, "changed",
                     (int)difference->changed, "compared", (int)difference->compared, "largest",
                     four_numbers(difference->largest), "bit_depth", (int)difference->bit_depth, "box",
                     box.width ? json_pack("[iiii]", box.x, box.y, box.width, box.height) : json_null(),
                     "worst", worst);
}

static bool has_tolerance(const rg_comparison *comparison)
{
    return comparison->tolerance.channel > 0 || comparison->tolerance.pixels > 0;
}

static void record_terms(const rg_comparison *comparison, json_t *result)
{
    const rg_image *actual = &comparison->actual->image;
    if (actual->pixels)
        json_object_update_new(result,
                               json_pack("{s[ii] s[II]}", "size", (int)actual->width, (int)actual->height,
                                         "pixel_aspect", (json_int_t)actual->pixel_aspect.width,
                                         (json_int_t)actual->pixel_aspect.height));
    json_object_set_new(result, "labels",
                        json_pack("{so so}", "golden", rg_json_text(comparison->golden_label), "actual",
                                  rg_json_text(comparison->actual_label)));
    if (has_tolerance(comparison))
        json_object_set_new(result, "tolerance",
                            json_pack("{sI sI so}", "channel", (json_int_t)comparison->tolerance.channel,
                                      "pixels", (json_int_t)comparison->tolerance.pixels, "reason",
                                      rg_json_text(comparison->reason)));
}

static void note_formats(const rg_comparison *comparison, json_t *result)
{
    const rg_image *golden = &comparison->golden->image, *actual = &comparison->actual->image;
    if (memcmp(&golden->color_chunks, &actual->color_chunks, sizeof golden->color_chunks) != 0)
        rg_result_note(result, "the colour chunks differ (%s: %s; %s: %s); samples are compared as stored",
                       comparison->golden_label, rg_name_color_chunks(golden->color_chunks).text,
                       comparison->actual_label, rg_name_color_chunks(actual->color_chunks).text);
    if ((golden->bit_depth == 16) != (actual->bit_depth == 16))
        rg_result_note(result, "only %s has 16-bit samples; they are rounded to 8 bits",
                       golden->bit_depth == 16 ? comparison->golden_label : comparison->actual_label);
}

static void describe_difference(const rg_comparison *comparison, rg_cause cause, json_t *result)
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

static bool judge_pixels(rg_comparison *comparison, json_t *result)
{
    const rg_image *golden = &comparison->golden->image, *actual = &comparison->actual->image;
    rg_difference *difference = &comparison->difference;
    uint8_t *marks = malloc((size_t)golden->width * golden->height);
    if (!marks)
        return rg_result_fail(result, RG_CAUSE_SYSTEM_ERROR, "out of memory");
    rg_compare_images(golden, actual, &comparison->tolerance, difference, marks);
    json_object_set_new(result, "difference", difference_json(difference));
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
        rg_result_fail(result, cause, "nothing was compared: --ignore covers every pixel");
    else
        rg_result_fail(result, cause, "should differ from %s, but is the same%s", comparison->golden_label,
                       difference->changed ? " within the tolerance" : "");
    return false;
}

bool rg_judge(rg_comparison *comparison, json_t *result)
{
    const rg_image *golden = &comparison->golden->image, *actual = &comparison->actual->image;
    record_terms(comparison, result);
    if (!golden->pixels || !actual->pixels)
        return false;
    note_formats(comparison, result);
    if (rg_same_size(golden, actual))
        return judge_pixels(comparison, result);
    return comparison->must_differ ||
           rg_result_fail(result, comparison->cause ? comparison->cause : RG_CAUSE_SIZE_DIFFERS,
                          "the size differs: %s is %ux%u, %s is %ux%u", comparison->golden_label,
                          golden->width, golden->height, comparison->actual_label, actual->width,
                          actual->height);
}

static bool write_picture(const char *path, const rg_picture *picture, rg_error *error)
{
    if (!picture->file.data)
        return rg_png_save(path, &picture->image, RG_PNG_QUICK, error);
    return rg_make_parent_folders(path, error) &&
           rg_write_file(path, picture->file.data, picture->file.size, error);
}

static void save_picture(const rg_picture *picture, const char *role, const char *out, json_t *result)
{
    char *name = rg_picture_name(rg_text_field(result, "name"), role);
    char *path = rg_need(rg_path_join(out, name));
    rg_error error;
    if (!picture || picture->image.width == 0)
        unlink(path); /* an interrupted run may have left one that no results list */
    else if (write_picture(path, picture, &error))
        json_object_set_new(json_object_get(result, "pictures"), role, json_string(name));
    else
        rg_result_fail_with(result, RG_CAUSE_SYSTEM_ERROR, &error);
    free(name);
    free(path);
}

void rg_save_evidence(const rg_comparison *comparison, const char *out, json_t *result)
{
    const rg_picture *golden = comparison->golden, *actual = comparison->actual;
    bool passed = rg_result_passed(result);
    bool golden_will_do =
        passed && !actual->file.data && golden->file.data && !comparison->difference.changed;
    rg_picture diff = {0};
    rg_error error;
    if (comparison->marks && !rg_draw_marks(&golden->image, comparison->marks, &diff.image, &error))
        rg_result_fail_with(result, RG_CAUSE_SYSTEM_ERROR, &error);
    save_picture(passed ? NULL : golden, "golden", out, result);
    save_picture(golden_will_do ? golden : actual, "actual", out, result);
    save_picture(diff.image.indices ? &diff : NULL, "diff", out, result);
    rg_picture_free(&diff);
}
