#include "os/need.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

void *rg_need(void *block)
{
    if (block)
        return block;
    fputs("rastergate: out of memory\n", stderr);
    _exit(RG_OUT_OF_MEMORY_STATUS);
}

/* The capacity is always the next power of two, so it needs no field of its own. */
void *rg_need_room(void *items, size_t count, size_t item_size)
{
    bool full = (count & (count - 1)) == 0;
    return rg_need(full ? reallocarray(items, count ? 2 * count : 1, item_size) : items);
}
