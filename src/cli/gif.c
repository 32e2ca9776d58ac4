#include "ps2/gif.h"
#include "cli/options.h"
#include "os/file.h"

#include <stdlib.h>

int rg_gif_command(int argc, char **argv)
{
    const rg_option options[] = {{0}};
    const rg_usage usage = {"STREAM",
                            "Lists a PlayStation 2 GIF packet stream, tag by tag and register by register.",
                            1, 1, options};
    const char *path = rg_parse_arguments(&usage, argc, argv).words[0];

    rg_error error;
    rg_bytes stream;
    if (!rg_read_file(path, RG_GIF_MAX_BYTES, &stream, &error))
        return rg_refuse("%s", error.message);
    bool listed = rg_gif_list((const uint8_t *)stream.data, stream.size, stdout, &error);
    free(stream.data);
    fflush(stdout); /* the fault belongs after the lines that lead up to it */
    return listed ? RG_EXIT_OK : rg_refuse("%s: %s", path, error.message);
}
