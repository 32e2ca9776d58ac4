#include "cli/one_scene.h"
#include "cli/suite_options.h"
#include "image/animation_write.h"
#include "os/path.h"
#include "scene/dump_scene.h"

enum { USUAL_RATE = 60, HIGHEST_RATE = 1000 };

typedef struct {
    int32_t first;
    uint32_t count; /* 0 for a still picture */
} frame_range;

typedef struct {
    const char *path, *output;
    rg_scene_choice choice;
    rg_runner runner;
    uint32_t threads;
    frame_range frames;
    uint32_t rate;
} job;

static bool parse_frames(const char *text, void *target, rg_error *error)
{
    int64_t ends[2];
    if (!rg_parse_integers(text, '-', 2, 0, INT32_MAX, ends) || ends[0] > ends[1])
        return rg_fail(error, RG_ERROR_INPUT, "expected the first frame and the last, such as 0-59");
    if (ends[1] - ends[0] >= RG_SCENE_FRAMES)
        return rg_fail(error, RG_ERROR_LIMIT, "more than the limit of %d frames", RG_SCENE_FRAMES);
    *(frame_range *)target = (frame_range){(int32_t)ends[0], (uint32_t)(ends[1] - ends[0] + 1)};
    return true;
}

static bool draw(const job *self, const rg_scene_choice *choice, rg_image *image, rg_error *error)
{
    rg_scene scene;
    bool ok = rg_run_scene_for_output(self->path, choice, self->output, &rg_picture_output, &scene, error) &&
              rg_draw_frame(&self->runner, scene.frame, self->threads, self->path, image, error);
    rg_scene_free(&scene);
    return ok;
}

static bool render_still(const job *self, rg_error *error)
{
    rg_image image = {0};
    bool ok =
        draw(self, &self->choice, &image, error) && rg_png_save(self->output, &image, RG_PNG_QUICK, error);
    rg_image_free(&image);
    return ok;
}

static bool add_frame(const job *self, const rg_scene_choice *choice, rg_animation_writer *animation,
                      rg_error *error)
{
    rg_image image = {0};
    bool ok = draw(self, choice, &image, error) &&
              (rg_animation_add(animation, &image, error) || rg_fail_in(error, "%s", self->path));
    rg_image_free(&image);
    return ok || rg_fail(error, error->code, "%s (in frame %d)", error->message, choice->frame.number);
}

static bool render_animation(const job *self, rg_error *error)
{
    rg_animation_writer animation = {.frame_count = self->frames.count,
                                     .frames_per_second = (uint16_t)(self->rate ? self->rate : USUAL_RATE)};
    rg_text_set warned = {0};
    /* One that cannot be opened fails again in the first frame, which reports it. */
    rg_scene_dump *dump = rg_is_dump(self->path) ? rg_scene_dump_open(self->path, NULL) : NULL;
    rg_scene_choice choice = self->choice;
    choice.dump = dump;
    choice.warned = &warned;
    bool ok = true;
    for (uint32_t i = 0; ok && i < self->frames.count; i++) {
        choice.frame = (rg_frame_choice){.given = true, .number = self->frames.first + (int32_t)i};
        if (dump && i == 0)
            rg_scene_dump_approach(dump, (uint32_t)choice.frame.number);
        ok = add_frame(self, &choice, &animation, error);
        if (ok && dump)
            rg_scene_dump_pass(dump, (uint32_t)choice.frame.number);
    }
    ok = ok && rg_make_parent_folders(self->output, error) &&
         rg_write_file(self->output, animation.file.data, animation.file.size, error);
    rg_scene_dump_close(dump);
    rg_text_set_free(&warned);
    rg_animation_writer_free(&animation);
    return ok;
}

int rg_render_command(int argc, char **argv)
{
    job self = {.threads = rg_pool_jobs((rg_pool_limits){0})};
    const char *command = NULL;
    rg_pipeline pipeline = rg_pipeline_widest();
    rg_engine engine = RG_ENGINE_AUTO;
    const rg_option options[] = {
        {"output", 'o', "OUT.png", "the file to write, or - for standard output", rg_option_output,
         &self.output},
        rg_scene_frame_option(&self.choice),
        {"frames", 0, "A-B", "write those frames as one animated PNG", parse_frames, &self.frames},
        {"fps", 0, "N", "the frames that it plays in a second (default: 60)", rg_option_positive, &self.rate},
        rg_scene_size_option(&self.choice),
        rg_scene_time_option(&self.choice),
        {"pipeline", 0, "P", "the pipeline (default: the widest native one)", rg_option_pipeline, &pipeline},
        {"threads", 0, "N", "threads to draw with (default: one for each processor)", rg_option_threads,
         &self.threads},
        rg_engine_option(&engine),
        rg_runner_option(&command),
        rg_scene_cases_option(&self.choice),
        rg_scene_timeout_option(&self.choice),
        {0},
    };
    const rg_usage usage = {"SCENE -o OUT.png", "Draws a scene, a fragment shader or a model.", 1, 1,
                            options};
    self.path = rg_parse_arguments(&usage, argc, argv).words[0];
    if (!self.output)
        return rg_refuse("render needs -o OUT.png");
    if (self.frames.count && self.choice.frame.given)
        return rg_refuse("give --frame or --frames, not both");
    if (self.rate && !self.frames.count)
        return rg_refuse("--fps goes with --frames");
    if (self.rate > HIGHEST_RATE)
        return rg_refuse("--fps is at most %d", HIGHEST_RATE);
    rg_runner_find(pipeline, command, &self.runner);
    if (self.runner.status == RG_RUNNER_UNAVAILABLE)
        return rg_refuse("the %s pipeline cannot run: %s", rg_pipeline_name(pipeline), self.runner.why);
    rg_error error;
    bool ok = rg_name_suits_png(self.output, &error) &&
              rg_runner_choose_engine(&self.runner, engine, &error) &&
              (self.frames.count ? render_animation : render_still)(&self, &error);
    return ok ? RG_EXIT_OK : rg_refuse("%s", error.message);
}
