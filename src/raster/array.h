/* Arrays that grow by doubling. */
#ifndef RG_RASTER_ARRAY_H
#define RG_RASTER_ARRAY_H

#include <stdbool.h>
#include <stddef.h>

bool rg_array_grow(void *array, size_t *capacity, size_t count, size_t element_size);

/* Makes room for `count` elements. `array` is the address of the pointer, which a failure leaves alone. */
static inline bool rg_array_reserve(void *array, size_t *capacity, size_t count, size_t element_size)
{
    return count <= *capacity || rg_array_grow(array, capacity, count, element_size);
}

#endif
