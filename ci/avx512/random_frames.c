/* Writes the tests' random frames as FOLDER/SEED, for COUNT seeds from 0. */
#include "gate/frame_export.h"
#include "random/frames.h"

#include <stdio.h>
#include <stdlib.h>

static bool save(const char *folder, unsigned long seed, const glsl_shaders *shaders, rg_error *error)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/%lu", folder, seed);
    rg_frame *frame = random_frame(seed, shaders, error);
    bool saved = frame && rg_save_frame(frame, path, error);
    rg_frame_destroy(frame);
    return saved;
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: random-frames FOLDER COUNT\n", stderr);
        return 2;
    }
    rg_error error;
    glsl_shaders shaders;
    bool saved = glsl_compile(&shaders, &error);
    for (unsigned long seed = 0; saved && seed < strtoul(argv[2], NULL, 10); seed++)
        saved = save(argv[1], seed, &shaders, &error);
    glsl_free(&shaders);
    if (!saved)
        fprintf(stderr, "random-frames: %s\n", error.message);
    return saved ? 0 : 2;
}
