#include "os/need.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

void *rg_need(void *block)
{
    if (block)
        return block;
    fputs("rastergate: out of memory\n", stderr);
    _exit(RG_OUT_OF_MEMORY_STATUS);
}

char *rg_need_copy(const char *text)
{
    return text ? rg_need(strdup(text)) : NULL;
}
