/* rastergate-player. rastergate starts it without arguments and talks to it over standard input and
   output. Given a frame file, it times that by itself, for a board where nothing else is installed. */
#include "player/protocol.h"

#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { EXIT_UNUSABLE = 2, REPLAYS = 15 };

static const char USAGE[] =
    "usage: rastergate-player [FRAME [PIPELINE [THREADS]] [--engine auto|interpreter|compiler]]\n"
    "Times a file that `rastergate record` wrote. Without arguments, it serves\n"
    "rastergate over standard input and output.\n";

static rg_frame *read_frame(const char *path, rg_error *error)
{
    FILE *file = fopen(path, "rbe");
    if (!file) {
        rg_fail(error, RG_ERROR_SYSTEM, "%s", strerror(errno));
        return NULL;
    }
    struct stat status;
    size_t size = fstat(fileno(file), &status) == 0 ? (size_t)status.st_size : 0;
    uint8_t *bytes = malloc(size + 1);
    rg_frame *frame = NULL;
    if (!bytes)
        rg_fail_memory(error);
    else if (fread(bytes, 1, size, file) != size)
        rg_fail(error, RG_ERROR_SYSTEM, "cannot be read to its end");
    else
        frame = rg_frame_decode(bytes, size, error);
    free(bytes);
    fclose(file);
    return frame;
}

static bool print_instructions(rg_playback *playback, rg_error *error)
{
    rg_measurement measured;
    if (!rg_playback_count(playback, &measured, error))
        return false;
    printf("emulated: %" PRIu64 " fragments, %" PRIu64 " instructions\n", measured.stats.fragments,
           measured.instructions);
    return true;
}

static bool print_time(rg_playback *playback, rg_error *error)
{
    rg_measurement measured;
    if (!rg_playback_time(playback, REPLAYS, &measured, error))
        return false;
    double least = measured.seconds[0];
    for (int i = 1; i < REPLAYS; i++)
        least = measured.seconds[i] < least ? measured.seconds[i] : least;
    printf("best of %d: %" PRIu64 " fragments, %.3f ms, %.1f Mpixel/s\n", REPLAYS, measured.stats.fragments,
           least * 1e3, (double)measured.stats.fragments / least / 1e6);
    return true;
}

static bool play(const rg_frame *frame, rg_replay_options options, rg_error *error)
{
    rg_machine machine;
    rg_machine_describe(&machine);
    rg_engine_choice choice;
    if (!rg_choose_engine(options.pipeline, options.engine, &choice, error))
        return false;
    options.engine = choice.engine;
    options.threads = machine.emulated ? 1 : options.threads;
    rg_playback playback;
    bool played = rg_playback_open(&playback, &rg_rasterizer_backend, frame, &options, error) &&
                  (machine.emulated ? print_instructions(&playback, error) : print_time(&playback, error));
    if (played) {
        printf("engine: %s%s%s", rg_engine_name(options.engine), *choice.why ? ", since " : "", choice.why);
        if (options.engine == RG_ENGINE_COMPILER && !machine.emulated)
            printf(", after %.3f ms of compiling", playback.compile_seconds * 1e3);
        putchar('\n');
    }
    rg_playback_close(&playback);
    return played;
}

/* Returns the frame's path, or NULL for bad usage. */
static const char *parse_arguments(int argc, char **argv, rg_replay_options *options)
{
    static const struct option names[] = {{"engine", required_argument, NULL, 'e'}, {0}};
    for (int code; (code = getopt_long(argc, argv, "", names, NULL)) != -1;)
        if (code != 'e' || !rg_engine_from_name(optarg, &options->engine))
            return NULL;
    char **words = argv + optind;
    int count = argc - optind;
    char *rest = "";
    unsigned long threads = count > 2 ? strtoul(words[2], &rest, 10) : 1;
    options->threads = (uint32_t)threads;
    if (count > 3 || (count > 1 && !rg_pipeline_from_name(words[1], &options->pipeline)) || *rest ||
        threads < 1 || threads > RG_MAX_THREADS)
        return NULL;
    return words[0];
}

int main(int argc, char **argv)
{
    if (argc == 1 && !isatty(STDIN_FILENO))
        return rg_player_serve(&rg_rasterizer_backend);
    if (argc == 2 && strcmp(argv[1], "--help") == 0)
        return fputs(USAGE, stdout) < 0 ? EXIT_UNUSABLE : 0;

    rg_replay_options options = {.pipeline = rg_pipeline_widest()};
    const char *path = parse_arguments(argc, argv, &options);
    if (!path) {
        fputs(USAGE, stderr);
        return EXIT_UNUSABLE;
    }
    rg_error error = {0};
    rg_frame *frame = read_frame(path, &error);
    bool played = frame && play(frame, options, &error);
    rg_frame_destroy(frame);
    if (!played)
        fprintf(stderr, "rastergate-player: %s: %s\n", path, error.message);
    return played && fflush(stdout) == 0 ? 0 : EXIT_UNUSABLE;
}
