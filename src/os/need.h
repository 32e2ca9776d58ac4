/* The commands' memory for names and messages. When it runs out the process says so and ends with status 2,
   which loses nothing, since files are written atomically. Pictures and frames fail with rg_error. */
#ifndef RG_OS_NEED_H
#define RG_OS_NEED_H

#include "os/text.h"
#include "raster/array.h"

#include <stddef.h>

enum { RG_OUT_OF_MEMORY_STATUS = 2 };

/* Returns `block` unless it is NULL. */
void *rg_need(void *block) __attribute__((returns_nonnull));

#define rg_need_text(...) ((char *)rg_need(rg_format(__VA_ARGS__)))
/* As rg_array_push. */
#define rg_need_push(list, ...) ((void)rg_need(rg_array_push(list, __VA_ARGS__) ? (list) : NULL))

/* As strdup, and NULL for NULL. */
char *rg_need_copy(const char *text);

#endif
