#include "ps2/gif.h"
#include "cli/options.h"
#include "os/file.h"

#include <ctype.h>
#include <stdlib.h>

typedef struct {
    bool given;
    uint32_t address;
} chain_start;

static bool parse_start(const char *text, void *target, rg_error *error)
{
    bool is_hex = text[0] == '0' && tolower((unsigned char)text[1]) == 'x';
    char *end;
    unsigned long long address = strtoull(text, &end, is_hex ? 16 : 10);
    *(chain_start *)target = (chain_start){true, (uint32_t)address};
    return (isdigit((unsigned char)text[0]) && !*end && address <= UINT32_MAX) ||
           rg_fail(error, RG_ERROR_INPUT, "expected an address in bytes, such as 4096 or 0x1000");
}

int rg_gif_command(int argc, char **argv)
{
    chain_start chain = {0};
    const rg_option options[] = {
        {"chain", 0, "ADDRESS", "STREAM is a memory image: follow the DMA chain that starts at this byte",
         parse_start, &chain},
        {0},
    };
    const rg_usage usage = {"STREAM",
                            "Lists a PlayStation 2 GIF packet stream, tag by tag and register by register.",
                            1, 1, options};
    const char *path = rg_parse_arguments(&usage, argc, argv).words[0];

    rg_error error;
    rg_bytes stream;
    if (!rg_read_file(path, RG_GIF_MAX_BYTES, &stream, &error))
        return rg_refuse("%s", error.message);
    const uint8_t *bytes = (const uint8_t *)stream.data;
    bool listed = chain.given ? rg_gif_list_chain(bytes, stream.size, chain.address, stdout, &error)
                              : rg_gif_list(bytes, stream.size, stdout, &error);
    free(stream.data);
    fflush(stdout); /* the fault belongs after the lines that lead up to it */
    return listed ? RG_EXIT_OK : rg_refuse("%s: %s", path, error.message);
}
