/* An exact count of the instructions that the static Arm player executes, libc's included. It needs no
   hardware counter, so it works under QEMU, at nearly full speed. */
#ifndef RG_PLAYER_COUNTER_H
#define RG_PLAYER_COUNTER_H

#include "raster/error.h"

#include <stdint.h>

/* Slows the process for good, and only one thread may run from then on. Later calls do nothing. */
bool rg_counter_install(rg_error *error);

/* Nothing between these two may enter code outside the program, such as the kernel's clock_gettime. */
uint64_t rg_counter_read(void);
uint64_t rg_counter_since(uint64_t start);

#endif
