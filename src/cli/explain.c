#include "explain/explain.h"
#include "cli/one_scene.h"
#include "cli/suite_options.h"

#include <stdio.h>

static bool print_history(const rg_frame *frame, const rg_runner *runner, rg_pixel pixel, rg_detail detail,
                          rg_error *error)
{
    rg_explanation explanation = {0};
    bool ok = rg_explain_pixel(frame, runner, pixel, detail, &explanation, error);
    for (uint32_t i = 0; ok && i < explanation.line_count; i++)
        puts(explanation.lines[i].text);
    rg_explanation_free(&explanation);
    return ok;
}

int rg_explain_command(int argc, char **argv)
{
    rg_scene_choice choice = {0};
    rg_pipeline pipeline = rg_pipeline_widest();
    rg_engine engine = RG_ENGINE_AUTO;
    const char *command = NULL;
    rg_pixel pixel = {0};
    bool operations = false;
    const rg_option options[] = {
        rg_scene_frame_option(&choice),
        rg_scene_size_option(&choice),
        rg_scene_time_option(&choice),
        {"operations", 0, NULL, "list every operation of each fragment", rg_option_flag, &operations},
        {"target", 0, "N", "a pixel of the scene's Nth gfx.target, not of the picture", rg_option_unsigned,
         &pixel.target.id},
        {"pipeline", 0, "P", "the pipeline (default: the widest native one)", rg_option_pipeline, &pipeline},
        rg_engine_option(&engine),
        rg_runner_option(&command),
        rg_scene_cases_option(&choice),
        rg_scene_timeout_option(&choice),
        {0},
    };
    const rg_usage usage = {"SCENE X,Y", "Tells the history of one pixel; 0,0 is the top left.", 2, 2,
                            options};
    char **words = rg_parse_arguments(&usage, argc, argv).words;
    int64_t position[2];
    if (!rg_parse_integers(words[1], ',', 2, 0, UINT32_MAX, position))
        return rg_refuse("expected a pixel as X,Y, such as 10,20, not '%s'", words[1]);
    pixel.x = (uint32_t)position[0];
    pixel.y = (uint32_t)position[1];
    rg_runner runner;
    rg_runner_find(pipeline, command, &runner);
    rg_error error;
    if (!rg_runner_choose_engine(&runner, engine, &error))
        return rg_refuse("%s", error.message);

    rg_scene scene;
    int status = RG_EXIT_OK;
    if (!rg_run_one_scene(words[0], &choice, &scene, &error))
        status = rg_refuse("%s", error.message);
    else if (!print_history(scene.frame, &runner, pixel, operations ? RG_DETAIL_OPERATIONS : RG_DETAIL_VALUES,
                            &error))
        status = rg_refuse("%s: %s", words[0], error.message);
    rg_scene_free(&scene);
    return status;
}
