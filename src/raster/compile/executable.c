#include "raster/compile/executable.h"

#include <string.h>
#include <sys/mman.h>

uint8_t *rg_executable_create(const uint8_t *code, size_t size)
{
    uint8_t *copy = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (copy == MAP_FAILED)
        return NULL;
    memcpy(copy, code, size);
    if (mprotect(copy, size, PROT_READ | PROT_EXEC) != 0) {
        munmap(copy, size);
        return NULL;
    }
    __builtin___clear_cache((char *)copy, (char *)copy + size);
    return copy;
}

void rg_executable_destroy(uint8_t *executable, size_t size)
{
    if (executable)
        munmap(executable, size);
}
