/* An exact count of the instructions that the static Arm player executes, those of libc and of compiled
   kernels included. It needs no hardware counter, so it works under QEMU, at nearly full speed. */
#ifndef RG_PLAYER_COUNTER_H
#define RG_PLAYER_COUNTER_H

#include "raster/error.h"

#include <stddef.h>
#include <stdint.h>

/* Slows the process for good, and only one thread may run from then on. `kernels` is a renderer's machine
   code, or NULL. Call it once for each renderer; the kernels of an earlier call must not run again. */
bool rg_counter_install(void *kernels, size_t size, rg_error *error);

/* Nothing between these two may enter any other code, such as the kernel's clock_gettime. */
uint64_t rg_counter_read(void);
uint64_t rg_counter_since(uint64_t start);

#endif
