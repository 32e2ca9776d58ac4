/* Deciding how each pipeline can run. */
#include "os/path.h"
#include "os/text.h"
#include "runner/session.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define PLAYER "rastergate-player"
#define ARM_PLAYER PLAYER "-aarch64"

const char *rg_runner_status_name(rg_runner_status status)
{
    static const char *const names[] = {"native", "emulated", "unavailable"};
    return names[status];
}

rg_runner_name rg_name_runner(const rg_runner *runner)
{
    static const char *const adjectives[RG_ENGINE_COUNT] = {"", "interpreted ", "compiled "};
    rg_runner_name name;
    snprintf(name.text, sizeof name.text, "%s%s",
             runner->pipeline == RG_PIPELINE_SCALAR ? "" : adjectives[runner->engine],
             rg_pipeline_name(runner->pipeline));
    return name;
}

rg_runner rg_runner_interpreted(const rg_runner *runner)
{
    rg_runner interpreted = *runner;
    interpreted.engine = interpreted.wanted_engine = RG_ENGINE_INTERPRETER;
    return interpreted;
}

__attribute__((format(printf, 3, 4))) static void decide(rg_runner *runner, rg_runner_status status,
                                                         const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(runner->why, sizeof runner->why, format, arguments);
    va_end(arguments);
    runner->status = status;
}

static bool add_word(rg_runner *runner, const char *word, rg_error *error)
{
    size_t used = 0;
    for (uint32_t i = 0; i < runner->word_count; i++)
        used += strlen(runner->words + used) + 1;
    size_t size = strlen(word) + 1;
    if (size > sizeof runner->words - used)
        return rg_fail(error, RG_ERROR_LIMIT, "the player's command is longer than the limit of %zu bytes",
                       sizeof runner->words);
    memcpy(runner->words + used, word, size);
    runner->word_count++;
    return true;
}

bool rg_runner_for_program(const char *const *words, rg_pipeline pipeline, rg_runner *runner, rg_error *error)
{
    *runner = (rg_runner){.pipeline = pipeline, .status = RG_RUNNER_NATIVE};
    for (; *words; words++)
        if (!add_word(runner, *words, error))
            return false;
    return true;
}

static bool add_own_player(rg_runner *runner, rg_error *error)
{
    bool arm = runner->pipeline == RG_PIPELINE_NEON && !rg_pipeline_is_native(RG_PIPELINE_NEON, NULL);
    char *path = rg_find_companion(arm ? ARM_PLAYER : PLAYER);
    if (!path)
        return rg_fail(error, RG_ERROR_UNAVAILABLE, "%s is missing%s", arm ? ARM_PLAYER : PLAYER,
                       arm ? "; build with gcc-aarch64-linux-gnu and libc6-dev-arm64-cross installed" : "");
    bool added = add_word(runner, path, error);
    free(path);
    return added;
}

static bool use_qemu(rg_runner *runner, rg_error *error)
{
    const char *why;
    if (rg_pipeline_widest() != RG_PIPELINE_SCALAR && !rg_pipeline_compiles(rg_pipeline_widest(), &why))
        return rg_fail(error, RG_ERROR_UNAVAILABLE, "qemu-aarch64 generates code too, and %s", why);
    char *qemu = rg_find_program("qemu-aarch64");
    if (!qemu)
        return rg_fail(error, RG_ERROR_UNAVAILABLE, "qemu-aarch64 is not on PATH; install qemu-user");
    bool found = add_word(runner, qemu, error) && add_own_player(runner, error);
    free(qemu);
    if (found)
        decide(runner, RG_RUNNER_EMULATED, "the Arm player runs under qemu-aarch64");
    return found;
}

/* A command that names no player is a prefix for ours. */
static bool add_command(rg_runner *runner, const char *command, rg_error *error)
{
    char **words = rg_split_command(command, error);
    bool added = words != NULL;
    bool names_player = false;
    for (char **word = words; added && *word; word++) {
        bool placeholder = strcmp(*word, "{player}") == 0;
        names_player |= placeholder || strstr(*word, PLAYER);
        added = placeholder ? add_own_player(runner, error) : add_word(runner, *word, error);
    }
    free(words);
    return added && (names_player || add_own_player(runner, error));
}

bool rg_runner_for_command(const char *command, rg_pipeline pipeline, rg_runner *runner, rg_machine *machine,
                           rg_error *error)
{
    *runner = (rg_runner){.pipeline = pipeline};
    rg_link link = {0};
    bool answered = add_command(runner, command, error) && rg_link_open(&link, runner, error);
    rg_link_close(&link);
    *machine = link.machine;
    if (!answered)
        return rg_fail(error, error->code, "--runner: %s", error->message);
    decide(runner, machine->emulated ? RG_RUNNER_EMULATED : RG_RUNNER_NATIVE, "through the runner, on %s",
           machine->cpu);
    return true;
}

static bool use_command(rg_runner *runner, const char *command, rg_error *error)
{
    rg_machine machine;
    if (!rg_runner_for_command(command, runner->pipeline, runner, &machine, error))
        return false;
    return machine.pipelines >> runner->pipeline & 1 ||
           rg_fail(error, RG_ERROR_UNAVAILABLE, "neither this CPU nor the runner's (%s) has it", machine.cpu);
}

void rg_runner_find(rg_pipeline pipeline, const char *command, rg_runner *runner)
{
    *runner = (rg_runner){.pipeline = pipeline};
    const char *why = "";
    bool native = rg_pipeline_is_native(pipeline, &why);
    if (native || (!command && pipeline != RG_PIPELINE_NEON)) {
        decide(runner, native ? RG_RUNNER_NATIVE : RG_RUNNER_UNAVAILABLE, "%s", why);
        return;
    }
    rg_error error = {0};
    if (!(command ? use_command(runner, command, &error) : use_qemu(runner, &error))) {
        runner->word_count = 0;
        decide(runner, RG_RUNNER_UNAVAILABLE, "%s", error.message);
    }
}
