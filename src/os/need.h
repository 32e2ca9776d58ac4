/* The commands' memory for names and messages. When it runs out the process says so and ends with status 2,
   which loses nothing, since files are written atomically. Pictures and frames fail with rg_error. */
#ifndef RG_OS_NEED_H
#define RG_OS_NEED_H

#include "os/text.h"

#include <stddef.h>

enum { RG_OUT_OF_MEMORY_STATUS = 2 };

/* Returns `block` unless it is NULL. */
void *rg_need(void *block) __attribute__((returns_nonnull));
/* Makes room for one more item in an array that has only ever been grown by this function. */
void *rg_need_room(void *items, size_t count, size_t item_size) __attribute__((returns_nonnull));

#define rg_need_text(...) ((char *)rg_need(rg_format(__VA_ARGS__)))

#endif
