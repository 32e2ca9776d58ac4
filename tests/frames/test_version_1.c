/* Version 1 frames stay good for ever. rastergate 0.1.0 wrote every .frame, .json, .png and .txt in
   version-1/ from the scene of the same name, with `record`, `render` and `explain`. Never write them again.
 */
#include "explain/explain.h"
#include "gate/frame_export.h"
#include "image/image.h"
#include "scene/scene.h"
#include "support/support.h"

#include <jansson.h>
#include <stdlib.h>

static const struct {
    const char *name;
    rg_pixel explained;
    bool has_json;
} samples[] = {
    {"glsl", {.x = 9, .y = 12}, true},     {"targets", {.x = 17, .y = 17}, true},
    {"textures", {.x = 20, .y = 8}, true}, {"palette", {.x = 9, .y = 12}, false},
    {"n64", {.x = 18, .y = 18}, false},    {"ps2", {.x = 16, .y = 17}, false},
};

enum { SAMPLE_COUNT = sizeof samples / sizeof *samples };

static rg_error error;

static const char *path_of(size_t sample, const char *extension)
{
    return repository_path(formatted("tests/frames/version-1/%s.%s", samples[sample].name, extension));
}

static rg_frame *open_sample(size_t sample)
{
    size_t size;
    const char *bytes = scratch_read(path_of(sample, "frame"), &size);
    rg_frame *frame = rg_frame_decode((const uint8_t *)bytes, size, &error);
    cr_assert(frame, "%s: %s", samples[sample].name, error.message);
    return frame;
}

Test(version_1, frames_draw_the_same_pixels_on_every_native_pipeline)
{
    for (size_t i = 0; i < SAMPLE_COUNT; i++) {
        rg_frame *frame = open_sample(i);
        rg_image expected, drawn;
        cr_assert(rg_png_load(path_of(i, "png"), 0, &expected, &error), "%s", error.message);
        cr_assert(frame->targets[0].width == expected.width && frame->targets[0].height == expected.height);
        cr_assert(rg_image_create(&drawn, expected.width, expected.height, &error));
        for (rg_pipeline pipeline = 0; pipeline < RG_PIPELINE_COUNT; pipeline++) {
            if (!rg_pipeline_is_native(pipeline, NULL))
                continue;
            memset(drawn.pixels, 0, rg_image_bytes(&drawn));
            cr_assert(rg_render(frame, pipeline, 1, drawn.pixels, &error), "%s", error.message);
            cr_expect_arr_eq(drawn.pixels, expected.pixels, rg_image_bytes(&drawn), "%s on %s",
                             samples[i].name, rg_pipeline_name(pipeline));
        }
        rg_image_free(&drawn);
        rg_image_free(&expected);
        rg_frame_destroy(frame);
    }
}

Test(version_1, frames_open_whole)
{
    for (size_t i = 0; i < SAMPLE_COUNT; i++) {
        rg_frame *frame = open_sample(i);
        uint8_t *bytes;
        size_t size, stored_size;
        const char *stored = scratch_read(path_of(i, "frame"), &stored_size);
        cr_assert(rg_frame_encode(frame, &bytes, &size, &error), "%s", error.message);
        cr_expect(size == stored_size && memcmp(bytes, stored, size) == 0, "%s", samples[i].name);
        free(bytes);
        rg_frame_destroy(frame);
    }
}

Test(version_1, frames_are_explained_in_the_same_words)
{
    rg_runner runner;
    rg_runner_find(RG_PIPELINE_SCALAR, NULL, &runner);
    for (size_t i = 0; i < SAMPLE_COUNT; i++) {
        rg_frame *frame = open_sample(i);
        rg_explanation explanation = {0};
        cr_assert(
            rg_explain_pixel(frame, &runner, samples[i].explained, RG_DETAIL_VALUES, &explanation, &error),
            "%s", error.message);
        const char *text = "";
        for (uint32_t line = 0; line < explanation.line_count; line++)
            text = formatted("%s%s\n", text, explanation.lines[line].text);
        cr_expect_str_eq(text, scratch_read(path_of(i, "txt"), NULL), "%s", text);
        rg_explanation_free(&explanation);
        rg_frame_destroy(frame);
    }
}

static const rg_instruction *labelled(const rg_frame *frame, const char *label)
{
    for (const rg_program_desc *program = frame->programs; program < frame->programs + frame->program_count;
         program++)
        for (uint32_t i = 0; i < program->instruction_count; i++)
            if (strcmp(program->instructions[i].label, label) == 0)
                return &program->instructions[i];
    return NULL;
}

/* A player sees a frame only through its file, so otherwise its traces would differ from native ones. */
Test(version_1, labels_give_the_types_that_the_front_ends_record)
{
    for (size_t i = 0; i < SAMPLE_COUNT; i++) {
        rg_frame *stored = open_sample(i);
        rg_scene scene;
        cr_assert(rg_scene_run(&(rg_scene_request){.path = path_of(i, "lua")}, &scene, &error), "%s",
                  error.message);
        for (const rg_program_desc *program = stored->programs;
             program < stored->programs + stored->program_count; program++) {
            for (uint32_t k = 0; k < program->instruction_count; k++) {
                const rg_instruction *read = &program->instructions[k],
                                     *recorded = labelled(scene.frame, read->label);
                cr_expect(recorded && recorded->type == read->type, "%s: '%s'", samples[i].name, read->label);
            }
        }
        rg_scene_free(&scene);
        rg_frame_destroy(stored);
    }
}

/* Objects may gain fields. All else must be equal. */
static void expect_kept(json_t *then, json_t *now, const char *where)
{
    const char *key;
    size_t index;
    json_t *part;
    if (json_is_object(then)) {
        json_object_foreach (then, key, part)
            expect_kept(part, json_object_get(now, key), formatted("%s.%s", where, key));
    } else if (json_array_size(then) && json_array_size(then) == json_array_size(now)) {
        json_array_foreach (then, index, part)
            expect_kept(part, json_array_get(now, index), formatted("%s[%zu]", where, index));
    } else {
        cr_expect(json_equal(then, now), "%s has changed", where);
    }
}

Test(version_1, json_keeps_every_field)
{
    for (size_t i = 0; i < SAMPLE_COUNT; i++) {
        if (!samples[i].has_json)
            continue;
        rg_frame *frame = open_sample(i);
        cr_assert(rg_save_frame_json(frame, scratch_path("now.json"), &error), "%s", error.message);
        json_t *then = json_load_file(path_of(i, "json"), 0, NULL);
        json_t *now = json_load_file(scratch_path("now.json"), 0, NULL);
        cr_assert(then && now);
        expect_kept(then, now, samples[i].name);
        json_decref(then);
        json_decref(now);
        rg_frame_destroy(frame);
    }
}
