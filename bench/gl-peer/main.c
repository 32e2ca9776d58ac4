#include "peer.h"

#include "image/image.h"
#include "os/file.h"
#include "player/protocol.h"

#include <stdlib.h>
#include <string.h>

enum { EXIT_UNUSABLE = 2, EXIT_UNSUPPORTED = 77 };

static const char USAGE[] = "usage: gl-peer FRAME OUT.png   draw a frame file; status 77 if GL cannot\n"
                            "       gl-peer --serve         be timed by `rastergate bench --peer`\n";

static bool draw_to_png(const rg_frame *frame, const char *path, rg_error *error)
{
    rg_playback playback;
    rg_measurement measured;
    bool drawn =
        rg_playback_open(&playback, &rg_gl_backend, frame, &(rg_replay_options){.threads = 1}, error) &&
        rg_playback_time(&playback, 1, &measured, error) && rg_playback_pixels(&playback, error);
    rg_image image = {.width = frame->targets[0].width,
                      .height = frame->targets[0].height,
                      .pixels = playback.pixels,
                      .pixel_aspect = frame->pixel_aspect};
    bool saved = drawn && rg_png_save(path, &image, RG_PNG_QUICK, error);
    rg_playback_close(&playback);
    return saved;
}

static bool convert(const char *frame_path, const char *png_path, rg_error *error)
{
    rg_bytes file;
    if (!rg_read_file(frame_path, SIZE_MAX / 2, &file, error))
        return false;
    rg_frame *frame = rg_frame_decode((const uint8_t *)file.data, file.size, error);
    free(file.data);
    if (!frame)
        return rg_fail(error, error->code, "%s: %s", frame_path, error->message);
    bool converted = draw_to_png(frame, png_path, error);
    rg_frame_destroy(frame);
    return converted;
}

int main(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], "--serve") == 0)
        return rg_player_serve(&rg_gl_backend);
    if (argc != 3) {
        fputs(USAGE, stderr);
        return EXIT_UNUSABLE;
    }
    rg_error error = {0};
    if (convert(argv[1], argv[2], &error))
        return 0;
    fprintf(stderr, "%s\n", error.message);
    return error.code == RG_ERROR_UNAVAILABLE ? EXIT_UNSUPPORTED : EXIT_UNUSABLE;
}
