#include "cli/one_scene.h"
#include "cli/suite_options.h"

int rg_render_command(int argc, char **argv)
{
    const char *output = NULL, *command = NULL;
    rg_scene_choice choice = {0};
    rg_pipeline pipeline = rg_pipeline_widest();
    rg_engine engine = RG_ENGINE_AUTO;
    uint32_t threads = rg_pool_jobs((rg_pool_limits){0});
    const rg_option options[] = {
        {"output", 'o', "OUT.png", "the file to write, or - for standard output", rg_option_output, &output},
        rg_scene_frame_option(&choice),
        rg_scene_size_option(&choice),
        rg_scene_time_option(&choice),
        {"pipeline", 0, "P", "the pipeline (default: the widest native one)", rg_option_pipeline, &pipeline},
        {"threads", 0, "N", "threads to draw with (default: one for each processor)", rg_option_threads,
         &threads},
        rg_engine_option(&engine),
        rg_runner_option(&command),
        rg_scene_cases_option(&choice),
        rg_scene_timeout_option(&choice),
        {0},
    };
    const rg_usage usage = {"SCENE -o OUT.png", "Draws one picture.", 1, 1, options};
    const char *path = rg_parse_arguments(&usage, argc, argv).words[0];
    if (!output)
        return rg_refuse("render needs -o OUT.png");
    rg_runner runner;
    rg_runner_find(pipeline, command, &runner);
    if (runner.status == RG_RUNNER_UNAVAILABLE)
        return rg_refuse("the %s pipeline cannot run: %s", rg_pipeline_name(pipeline), runner.why);
    rg_error error;
    if (!rg_runner_choose_engine(&runner, engine, &error))
        return rg_refuse("%s", error.message);

    rg_scene scene;
    rg_image image = {0};
    bool ok = rg_run_scene_for_output(path, &choice, output, &rg_picture_output, &scene, &error) &&
              rg_draw_frame(&runner, scene.frame, threads, path, &image, &error) &&
              rg_png_save(output, &image, RG_PNG_QUICK, &error);
    rg_image_free(&image);
    rg_scene_free(&scene);
    return ok ? RG_EXIT_OK : rg_refuse("%s", error.message);
}
