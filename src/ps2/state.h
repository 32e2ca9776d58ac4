/* The registers' values. */
#ifndef RG_PS2_STATE_H
#define RG_PS2_STATE_H

#include "ps2/memory.h"
#include "ps2/registers.h"

/* PRIM holds the attributes that count, whichever register gave them. */
typedef struct {
    uint64_t values[RG_GS_ADDRESS_COUNT];
    bool written[RG_GS_ADDRESS_COUNT];
} rg_gs_state;

void rg_gs_state_init(rg_gs_state *state);

/* Returns the address of the register that took the value: TEX0's for TEX2, and PRIM's for PRMODE. */
uint32_t rg_gs_state_write(rg_gs_state *state, uint32_t address, uint64_t value);

/* The address of a register in the context that is in use. */
uint32_t rg_gs_state_address(const rg_gs_state *state, rg_gs_register name);

static inline uint64_t rg_gs_state_value(const rg_gs_state *state, rg_gs_register name)
{
    return state->values[rg_gs_state_address(state, name)];
}

static inline uint32_t rg_gs_state_get(const rg_gs_state *state, rg_gs_field field)
{
    return rg_gs_get(rg_gs_state_value(state, rg_gs_fields[field].layout), field);
}

rg_gs_buffer rg_gs_state_frame(const rg_gs_state *state);

/* Fails with "REGISTER FIELD=VALUE: `feature` is not implemented". */
bool rg_gs_refuse(rg_gs_field field, uint32_t value, const char *feature, rg_error *error);
/* The same for a field of the context in use. */
bool rg_gs_state_refuse(const rg_gs_state *state, rg_gs_field field, const char *feature, rg_error *error);

#endif
