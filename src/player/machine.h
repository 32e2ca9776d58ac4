/* What a figure was measured on. */
#ifndef RG_PLAYER_MACHINE_H
#define RG_PLAYER_MACHINE_H

#include <stdint.h>

typedef struct {
    uint32_t pipelines; /* a bit for each that it runs */
    uint32_t emulated;  /* 1 under QEMU */
    uint32_t cpu_count;
    char cpu[128];
    char compiler[128];
} rg_machine;

void rg_machine_describe(rg_machine *machine);

/* The most memory that this process has held. */
uint64_t rg_machine_peak_bytes(void);

#endif
