#include "scenes.h"

#include <unistd.h>

static outcome last;

const outcome *run_request(const char *text, rg_scene_request request)
{
    scratch_write("cases/topic/scene.lua", text);
    cr_assert_eq(chdir(scratch_folder()), 0);
    if (!request.path)
        request.path = "cases/topic/scene.lua";
    request.cases_folder = "cases";
    rg_scene_free(&last.scene);
    last.succeeded = rg_scene_run(&request, &last.scene, &last.error);
    return &last;
}

const rg_scene *run_scene(const char *text)
{
    const outcome *result = run_request(text, (rg_scene_request){0});
    cr_assert(result->succeeded, "%s", result->error.message);
    return &result->scene;
}

const char *scene_error(const char *text)
{
    const outcome *result = run_request(text, (rg_scene_request){0});
    cr_assert_not(result->succeeded, "this was accepted: %s", text);
    cr_assert_null(result->scene.frame);
    return result->error.message;
}

const char *drawing(const char *body)
{
    return formatted(
        "local quad = gfx.quad(0, 0, 4, 4) return { size = {16, 8}, draw = function(frame) %s\nend }", body);
}

const rg_frame *record(const char *body)
{
    return run_scene(drawing(body))->frame;
}

void assert_refusals(const char *(*wrap)(const char *), const refusal *refusals)
{
    for (; refusals->text; refusals++) {
        const char *message = scene_error(wrap(refusals->text));
        cr_expect(strstr(message, refusals->message) &&
                      strstr(message, "cases/topic/scene.lua:1: ") == message,
                  "%s\ngave: %s\nnot:  %s", refusals->text, message, refusals->message);
    }
}
