#include "raster/array.h"

#include <stdlib.h>
#include <string.h>

bool rg_array_grow(void *array, size_t *capacity, size_t count, size_t element_size)
{
    size_t wanted = *capacity < 8 ? 16 : *capacity * 2;
    if (wanted < count)
        wanted = count;
    void *elements;
    memcpy(&elements, array, sizeof elements);
    elements = reallocarray(elements, wanted, element_size);
    if (!elements)
        return false;
    memcpy(array, &elements, sizeof elements);
    *capacity = wanted;
    return true;
}
