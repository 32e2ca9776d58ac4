#include "cli/one_scene.h"

#include "gate/suite.h"
#include "os/need.h"
#include "os/path.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

rg_option rg_scene_frame_option(rg_scene_choice *choice)
{
    const char *help = "the frame number (default: the scene's first, or 0)";
    return (rg_option){"frame", 0, "N", help, rg_option_frame, &choice->frame};
}

rg_option rg_scene_cases_option(rg_scene_choice *choice)
{
    const char *help = "a folder that the scene may read from, beside its own (default: cases)";
    return (rg_option){"cases", 0, "DIR", help, rg_option_text, &choice->cases_folder};
}

rg_option rg_scene_timeout_option(rg_scene_choice *choice)
{
    const char *help = "the time limit of the scene's Lua code";
    return (rg_option){"timeout", 0, "SECONDS", help, rg_option_seconds, &choice->seconds};
}

static bool parse_size(const char *text, void *target, rg_error *error)
{
    int64_t sides[2];
    if (!rg_parse_integers(text, 'x', 2, 1, RG_MAX_SIZE, sides))
        return rg_fail(error, RG_ERROR_INPUT, "expected a size such as 640x360, with sides of at most %d",
                       RG_MAX_SIZE);
    *(rg_size *)target = (rg_size){(uint32_t)sides[0], (uint32_t)sides[1]};
    return true;
}

static bool parse_time(const char *text, void *target, rg_error *error)
{
    char *end;
    double seconds = strtod(text, &end);
    if (end == text || *end || !(fabs(seconds) <= FLT_MAX))
        return rg_fail(error, RG_ERROR_INPUT, "expected seconds, such as 2.5");
    *(double *)target = seconds;
    return true;
}

rg_option rg_scene_size_option(rg_scene_choice *choice)
{
    const char *help = "the size of the picture of a shader or model (default: 800x450)";
    return (rg_option){"size", 0, "WxH", help, parse_size, &choice->view.size};
}

rg_option rg_scene_time_option(rg_scene_choice *choice)
{
    const char *help = "a shader's or model's time at frame 0; each frame adds 1/60 (default: 0)";
    return (rg_option){"time", 0, "SECONDS", help, parse_time, &choice->view.time};
}

static void print_warning(const rg_scene_message *warning, const char *path, rg_text_set *warned)
{
    const char *file = warning->file ? warning->file : path;
    char *text = warning->line ? rg_need_text("%s:%u: warning: %s", file, warning->line, warning->text)
                               : rg_need_text("%s: warning: %s", file, warning->text);
    if (!warned || rg_text_set_add(warned, text))
        fprintf(stderr, "%s\n", text);
    free(text);
}

bool rg_run_one_scene(const char *path, const rg_scene_choice *choice, rg_scene *scene, rg_error *error)
{
    const rg_scene_request request = {.path = path,
                                      .cases_folder =
                                          choice->cases_folder ? choice->cases_folder : RG_DEFAULT_CASES,
                                      .seconds = choice->seconds,
                                      .has_frame = choice->frame.given,
                                      .frame = choice->frame.number,
                                      .dump = choice->dump,
                                      .view = choice->view};
    bool ok = rg_scene_run(&request, scene, error);
    for (uint32_t i = 0; i < scene->warning_count; i++)
        print_warning(&scene->warnings[i], path, choice->warned);
    if (!ok && !strstr(error->message, path))
        rg_fail_in(error, "%s", path);
    return ok;
}

bool rg_run_scene_for_output(const char *path, const rg_scene_choice *choice, const char *output,
                             const rg_file_kind *kind, rg_scene *scene, rg_error *error)
{
    *scene = (rg_scene){0};
    if (rg_is_same_file(output, path))
        return rg_fail(error, RG_ERROR_INPUT, "-o %s would overwrite the scene", output);
    if (!rg_may_replace(output, kind, error) || !rg_run_one_scene(path, choice, scene, error))
        return false;
    for (size_t i = 0; i < scene->inputs.count; i++)
        if (rg_is_same_file(output, scene->inputs.items[i]))
            return rg_fail(error, RG_ERROR_INPUT, "-o %s would overwrite a file that the scene reads",
                           output);
    return true;
}
