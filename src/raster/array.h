/* The one growable array: it doubles. */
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

/* A list that keeps its own capacity. Start from zero; release with free(items). */
#define RG_ARRAY(type)                                                                                       \
    struct {                                                                                                 \
        type *items; /* NOLINT(bugprone-macro-parentheses) */                                                \
        size_t count, capacity;                                                                              \
    }

/* Appends to the RG_ARRAY at `list`, which is evaluated more than once. False if memory ran out. */
#define rg_array_push(list, ...)                                                                             \
    (rg_array_reserve(&(list)->items, &(list)->capacity, (list)->count + 1,                                  \
                      sizeof(__typeof__(*(list)->items))) &&                                                 \
     ((list)->items[(list)->count] = (__VA_ARGS__), ++(list)->count))

#endif
