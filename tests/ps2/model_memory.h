/* The model's memory: the layouts bit by bit, transfers, copies and the palette store. */
#ifndef RG_TESTS_PS2_MODEL_MEMORY_H
#define RG_TESTS_PS2_MODEL_MEMORY_H

#include "ps2/memory.h"

typedef struct {
    uint32_t value;
    uint32_t before, job; /* the last primitive or copy that wrote it, and what it held until then */
    bool uncertain;       /* it depends on something that the product does not promise exactly */
} model_word;

typedef struct {
    model_word words[1 << 20], palette[512];
    uint32_t remembered[2];
    uint32_t job;
    bool uncertain; /* the value in hand. Reads may set this, and writes pass it on. */
    uint64_t registers[128];
    uint32_t uploaded_bits;
} model_memory;

static inline int model_bits(const model_memory *m, int address, int first, int last)
{
    return (int)(m->registers[address] >> first & ((1u << (last - first + 1)) - 1));
}

int model_depth(uint32_t format);
/* Counted from the start of memory. */
uint32_t model_first_bit(rg_gs_buffer buffer, int x, int y);

uint32_t model_read(model_memory *m, rg_gs_buffer buffer, int x, int y);
/* As it was before the job in hand. */
uint32_t model_read_old(model_memory *m, rg_gs_buffer buffer, int x, int y);
void model_write(model_memory *m, rg_gs_buffer buffer, int x, int y, uint32_t value);

void model_upload(model_memory *m, const uint8_t *bytes, uint32_t size);
void model_copy(model_memory *m);
/* For a write to the TEX0 at this address. */
void model_load_palette(model_memory *m, int tex0);
uint32_t model_palette_entry(model_memory *m, int tex0, uint32_t index);

#endif
