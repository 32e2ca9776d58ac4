/* Memory that holds machine code. It is never writable and executable at once. */
#ifndef RG_RASTER_COMPILE_EXECUTABLE_H
#define RG_RASTER_COMPILE_EXECUTABLE_H

#include <stddef.h>
#include <stdint.h>

/* A copy of `code` that can run; NULL if the system refuses. */
uint8_t *rg_executable_create(const uint8_t *code, size_t size);
void rg_executable_destroy(uint8_t *executable, size_t size);

#endif
