#include "cli/options.h"

int rg_list_command(int argc, char **argv)
{
    (void)argc;
    return rg_refuse("%s is not implemented", argv[0]);
}
