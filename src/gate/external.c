#include "gate/external.h"

#include "gate/frame_export.h"
#include "os/path.h"
#include "os/process.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { FRAME, JSON, OUT, PLACEHOLDER_COUNT };
static const char *const placeholders[PLACEHOLDER_COUNT] = {"{frame}", "{json}", "{out}"};
static const char *const file_names[PLACEHOLDER_COUNT] = {"scene.frame", "scene.json", "out.png"};

static bool mentions(const rg_external *renderer, int placeholder)
{
    for (char **word = renderer->words; *word; word++)
        if (strstr(*word, placeholders[placeholder]))
            return true;
    return false;
}

bool rg_external_open(const char *command, double seconds, rg_external *renderer, rg_error *error)
{
    *renderer = (rg_external){.words = rg_split_command(command, error), .seconds = seconds};
    if (!renderer->words)
        return rg_fail_in(error, "--renderer");
    if (!mentions(renderer, OUT))
        return rg_fail(error, RG_ERROR_INPUT, "--renderer needs {out}, for the PNG that it is to write");
    char *program = rg_find_program(renderer->words[0]);
    if (!program)
        return rg_fail(error, RG_ERROR_INPUT, "--renderer: cannot find a program '%s' to run",
                       renderer->words[0]);
    free(program);
    return rg_scratch_open(&renderer->scratch, error);
}

void rg_external_close(rg_external *renderer)
{
    rg_scratch_close(&renderer->scratch);
    free(renderer->words);
}

static char *fill_in(const char *word, char *const paths[PLACEHOLDER_COUNT])
{
    char *filled = NULL;
    size_t size;
    FILE *stream = rg_need(open_memstream(&filled, &size));
    while (*word) {
        int found = 0;
        while (found < PLACEHOLDER_COUNT && !rg_starts_with(word, placeholders[found]))
            found++;
        if (found < PLACEHOLDER_COUNT) {
            fputs(paths[found], stream);
            word += strlen(placeholders[found]);
        } else {
            fputc(*word++, stream);
        }
    }
    return rg_need(fclose(stream) == 0 ? filled : NULL);
}

static bool run_command(const rg_external *renderer, char *const paths[PLACEHOLDER_COUNT],
                        rg_process_result *ended, rg_error *error)
{
    size_t count = 0;
    while (renderer->words[count])
        count++;
    char **arguments = rg_need(calloc(count + 1, sizeof *arguments));
    for (size_t i = 0; i < count; i++)
        arguments[i] = fill_in(renderer->words[i], paths);
    const rg_process_desc desc = {.arguments = (const char *const *)arguments, .seconds = renderer->seconds};
    bool ok = rg_run(&desc, ended, error);
    for (size_t i = 0; i < count; i++)
        free(arguments[i]);
    free(arguments);
    return ok;
}

/* A script that wraps the renderer passes on its death as a status: 128 plus the signal from a shell, and 256
   less it from Python. 255 is an ordinary "return -1". */
static bool broke_down(const rg_process_result *ended)
{
    enum { CANNOT_EXECUTE = 126, MINUS_ONE = 255 };
    return (ended->signal && !ended->timed_out) ||
           (ended->status >= CANNOT_EXECUTE && ended->status < MINUS_ONE);
}

static bool judge_ending(rg_process_result ended, const char *out, rg_result *result)
{
    if (ended.err.size == 0)
        ended.err = ended.out;
    const char *said = ended.err.data;
    char line[256];
    snprintf(line, sizeof line, "%.*s", (int)strcspn(said, "\r\n"), said);
    if (ended.status == RG_UNSUPPORTED_STATUS)
        return rg_result_unsupported(result, *line ? line : "the renderer gave no reason");
    rg_error error;
    result->breakdown |= broke_down(&ended);
    if (!rg_process_succeeded(&ended, "the renderer", &error))
        return rg_result_fail_with(result, ended.timed_out ? RG_CAUSE_TIMEOUT : RG_CAUSE_RENDERER_FAILED,
                                   &error);
    return rg_is_file(out) ||
           rg_result_fail(result, RG_CAUSE_RENDERER_FAILED,
                          "the renderer ended well, but wrote no picture%s%s", *line ? ": " : "", line);
}

static bool draw_through(const rg_external *renderer, char *const paths[PLACEHOLDER_COUNT],
                         const rg_frame *frame, rg_picture *picture, rg_result *result)
{
    rg_error error;
    if (!rg_make_parent_folders(paths[OUT], &error) ||
        (mentions(renderer, FRAME) && !rg_save_frame(frame, paths[FRAME], &error)) ||
        (mentions(renderer, JSON) && !rg_save_frame_json(frame, paths[JSON], &error)))
        return rg_result_fail_with(result, RG_CAUSE_SYSTEM_ERROR, &error);
    rg_process_result ended;
    if (!run_command(renderer, paths, &ended, &error)) {
        result->breakdown = true;
        return rg_result_fail(result, RG_CAUSE_RENDERER_FAILED, "%s", error.message);
    }
    bool ok = judge_ending(ended, paths[OUT], result);
    rg_process_result_free(&ended);
    if (!ok)
        return false;
    if (!rg_picture_read(paths[OUT], picture, &error) ||
        !rg_picture_decode("the renderer's picture", 0, picture, &error))
        return rg_result_fail_with(result, RG_CAUSE_RENDERER_FAILED, &error);
    picture->image.pixel_aspect = frame->pixel_aspect;
    return true;
}

bool rg_external_draw(const rg_external *renderer, const rg_frame *frame, rg_picture *picture,
                      rg_result *result)
{
    char *folder = rg_need_text("%s/%d", renderer->scratch.path, getpid());
    rg_remove_tree(folder); /* a killed case may have had this process id */
    char *paths[PLACEHOLDER_COUNT];
    for (int i = 0; i < PLACEHOLDER_COUNT; i++)
        paths[i] = rg_need(rg_path_join(folder, file_names[i]));
    bool ok = draw_through(renderer, paths, frame, picture, result);
    rg_remove_tree(folder);
    for (int i = 0; i < PLACEHOLDER_COUNT; i++)
        free(paths[i]);
    free(folder);
    return ok;
}
