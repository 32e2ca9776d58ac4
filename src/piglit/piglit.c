#include "piglit/recorder.h"

#include <stdlib.h>

/* These are settled before any command runs. */
static const rg_piglit_command link_commands[] = {
    {"link error", NULL, false}, {"link success", NULL, true}, {0}};

static const rg_piglit_command *find_command(rg_piglit_recorder *recorder, rg_piglit_line line,
                                             rg_piglit_arguments *arguments)
{
    static const rg_piglit_command *const lists[] = {rg_piglit_uniform_commands, rg_piglit_draw_commands,
                                                     rg_piglit_probe_commands,   rg_piglit_state_commands,
                                                     rg_piglit_texture_commands, link_commands};
    const rg_piglit_script *script = recorder->request->script;
    const char *nearest = NULL;
    recorder->line = line.number;
    for (size_t i = 0; i < sizeof lists / sizeof(void *); i++) {
        for (const rg_piglit_command *command = lists[i]; command->form; command++) {
            rg_piglit_match match = rg_piglit_match_form(script, line, command->form, arguments);
            if (match == RG_PIGLIT_MATCH)
                return command;
            nearest = match == RG_PIGLIT_MALFORMED && !nearest ? command->form : nearest;
        }
    }
    if (nearest)
        rg_piglit_fail_here(recorder,
                            "'%s' does not fit '%s', in which %% is a number, # a count and $ a name",
                            rg_piglit_quote_line(script, line).text, nearest);
    else
        rg_piglit_lack_here(recorder, "the command '%s' is unknown", rg_piglit_quote_line(script, line).text);
    return NULL;
}

/* Compiling is slow, so a test with an unknown command is turned down first. */
static bool survey_commands(rg_piglit_recorder *recorder, uint32_t *link_error_line)
{
    const rg_piglit_lines *lines = &recorder->request->script->commands;
    for (size_t i = 0; i < lines->count; i++) {
        rg_piglit_arguments arguments;
        const rg_piglit_command *command = find_command(recorder, lines->items[i], &arguments);
        if (!command)
            return false;
        if (!command->run && command->how)
            recorder->checks->expects_link_success = true;
        else if (!command->run)
            *link_error_line = recorder->line;
    }
    return !*link_error_line || !recorder->checks->expects_link_success ||
           rg_piglit_fail(recorder->fault, *link_error_line,
                          "the test expects both a link error and success");
}

static bool run_commands(rg_piglit_recorder *recorder)
{
    const rg_piglit_lines *lines = &recorder->request->script->commands;
    for (size_t i = 0; i < lines->count; i++) {
        rg_piglit_arguments arguments;
        const rg_piglit_command *command = find_command(recorder, lines->items[i], &arguments);
        if (!command || (command->run && !command->run(recorder, &arguments, command->how)))
            return false;
        if (recorder->state.frame->bytes > recorder->request->bytes)
            return rg_piglit_lack_here(recorder, "the frame is past the limit of %zu MiB",
                                       recorder->request->bytes >> 20);
    }
    return true;
}

static bool open_window(rg_piglit_recorder *recorder, bool is_off_screen)
{
    rg_piglit_state *state = &recorder->state;
    rg_size size = recorder->request->context.size;
    recorder->line = recorder->request->script->commands_line;
    rg_error *error = rg_piglit_error(recorder);
    state->frame = rg_frame_create(size.width, size.height, error);
    if (!state->frame || !(state->file = rg_frame_add_file(state->frame, recorder->request->path, error)).id)
        return false;
    if (is_off_screen &&
        !(state->window = rg_frame_add_target(state->frame, size.width, size.height, error)).id)
        return false;
    if (is_off_screen)
        rg_piglit_begin_sheet(recorder);
    const rg_clear_desc transparent = {.has_color = true};
    return rg_frame_clear(state->frame, state->window, rg_piglit_origin(recorder), &transparent, error);
}

static rg_frame *record_frame(rg_piglit_recorder *recorder, bool is_sheet)
{
    rg_piglit_reset_state(recorder);
    bool ok = open_window(recorder, is_sheet) && run_commands(recorder) &&
              (!is_sheet || rg_piglit_paste_sheet(recorder));
    free(recorder->state.uniforms);
    if (ok)
        return recorder->state.frame;
    if (recorder->state.frame)
        rg_frame_destroy(recorder->state.frame);
    return NULL;
}

static rg_frame *record_frames(rg_piglit_recorder *recorder)
{
    rg_piglit_checks *checks = recorder->checks;
    rg_frame *window = record_frame(recorder, false);
    if (!window || !rg_piglit_needs_sheet(checks, window) || (checks->sheet = record_frame(recorder, true)))
        return window;
    rg_frame_destroy(window);
    return NULL;
}

rg_frame *rg_piglit_record(const rg_piglit_request *request, rg_piglit_checks *checks, rg_piglit_fault *fault)
{
    *checks = (rg_piglit_checks){0};
    *fault = (rg_piglit_fault){0};
    rg_piglit_recorder *recorder = rg_need(calloc(1, sizeof *recorder));
    *recorder = (rg_piglit_recorder){.request = request, .checks = checks, .fault = fault};
    uint32_t link_error_line = 0;
    bool ready = survey_commands(recorder, &link_error_line) &&
                 rg_piglit_read_vertex_data(request->script, &recorder->vertex_data, fault) &&
                 rg_piglit_link(recorder, link_error_line);
    rg_frame *window = ready ? record_frames(recorder) : NULL;
    if (!window && fault->error.code == RG_ERROR_LIMIT)
        fault->kind = RG_PIGLIT_UNSUPPORTED;
    rg_piglit_free_variants(recorder);
    free(recorder->vertex_data.columns.items);
    free(recorder->vertex_data.values.items);
    free(recorder->cuttings.items);
    free(recorder);
    return window;
}

void rg_piglit_checks_free(rg_piglit_checks *checks)
{
    free(checks->probes.items);
    free(checks->link_error.text);
    free(checks->warning.text);
    if (checks->sheet)
        rg_frame_destroy(checks->sheet);
    *checks = (rg_piglit_checks){0};
}
