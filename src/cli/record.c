#include "cli/one_scene.h"
#include "gate/frame_export.h"
#include "os/path.h"

int rg_record_command(int argc, char **argv)
{
    const char *output = NULL;
    rg_scene_choice choice = {0};
    bool as_json = false;
    const rg_option options[] = {
        {"output", 'o', "FILE", "the file to write, or - for standard output (the default with --json)",
         rg_option_output, &output},
        {"json", 0, NULL, "write JSON, for programs in other languages", rg_option_flag, &as_json},
        rg_scene_frame_option(&choice),
        rg_scene_size_option(&choice),
        rg_scene_time_option(&choice),
        rg_scene_cases_option(&choice),
        rg_scene_timeout_option(&choice),
        {0},
    };
    const rg_usage usage = {"SCENE -o FILE",
                            "Runs a scene and writes its frame, for a player or another renderer.", 1, 1,
                            options};
    const char *path = rg_parse_arguments(&usage, argc, argv).words[0];
    if (!output && !as_json)
        return rg_refuse("record needs -o FILE, or --json");
    output = output ? output : RG_STANDARD_OUTPUT;

    rg_scene scene;
    rg_error error;
    bool ok = rg_run_scene_for_output(path, &choice, output, &rg_frame_output, &scene, &error) &&
              rg_make_parent_folders(output, &error) &&
              (as_json ? rg_save_frame_json : rg_save_frame)(scene.frame, output, &error);
    rg_scene_free(&scene);
    return ok ? RG_EXIT_OK : rg_refuse("%s", error.message);
}
