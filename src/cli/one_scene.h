/* For commands that run a single scene in their own process. */
#ifndef RG_CLI_ONE_SCENE_H
#define RG_CLI_ONE_SCENE_H

#include "cli/options.h"
#include "cli/outputs.h"
#include "os/texts.h"
#include "scene/scene.h"

typedef struct {
    const char *cases_folder; /* NULL for the default */
    rg_frame_choice frame;
    double seconds;
    rg_scene_view view;
    /* For a command that runs many frames; both may be NULL. */
    const struct rg_scene_dump *dump;
    rg_text_set *warned; /* what was printed already */
} rg_scene_choice;

rg_option rg_scene_frame_option(rg_scene_choice *choice);
rg_option rg_scene_size_option(rg_scene_choice *choice);
rg_option rg_scene_time_option(rg_scene_choice *choice);
rg_option rg_scene_cases_option(rg_scene_choice *choice);
rg_option rg_scene_timeout_option(rg_scene_choice *choice);

/* Prints warnings on standard error. A failure's message names `path`. Free the scene whatever the result. */
bool rg_run_one_scene(const char *path, const rg_scene_choice *choice, rg_scene *scene, rg_error *error);
/* The same, for a command that then writes a file of that kind to `output`. It fails if that would replace a
   file of another kind, or one that the scene reads. */
bool rg_run_scene_for_output(const char *path, const rg_scene_choice *choice, const char *output,
                             const rg_file_kind *kind, rg_scene *scene, rg_error *error);

#endif
