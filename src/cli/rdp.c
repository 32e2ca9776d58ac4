#include "rdp/rdp.h"
#include "cli/options.h"
#include "os/file.h"
#include "rdp/records.h"

#include <stdlib.h>

int rg_rdp_command(int argc, char **argv)
{
    const rg_option options[] = {{0}};
    const rg_usage usage = {
        "DUMP", "Lists a dump of Nintendo 64 RDP commands, with their offsets and fields.", 1, 1, options};
    const char *path = rg_parse_arguments(&usage, argc, argv).words[0];

    rg_error error;
    rg_bytes file;
    if (!rg_read_file(path, RG_RDP_DUMP_BYTES, &file, &error))
        return rg_refuse("%s", error.message);
    rg_rdp_dump *dump = NULL;
    bool ok = rg_rdp_list(file.data, file.size, stdout, &error) &&
              (dump = rg_rdp_dump_open(file.data, file.size, &error));
    rg_rdp_dump_close(dump);
    free(file.data);
    fflush(stdout); /* the fault belongs after the lines that lead up to it */
    return ok ? RG_EXIT_OK : rg_refuse("%s: %s", path, error.message);
}
