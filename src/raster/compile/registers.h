/* What the vector registers hold while a listing is turned into code, and the moves that change it. */
#ifndef RG_RASTER_COMPILE_REGISTERS_H
#define RG_RASTER_COMPILE_REGISTERS_H

#include "raster/compile/assembler.h"
#include "raster/compile/listing.h"

/* A live value that no register holds is at its home. */
typedef struct {
    uint32_t values[RG_MOST_REGISTERS];
    uint32_t taken, unsaved; /* a bit for each register; the second if the home lacks its value */
} rg_holdings;

typedef struct {
    uint32_t bytes, stores;
} rg_spills;

typedef struct {
    rg_assembler assembler;
    rg_listed_value *values;
    rg_holdings now;
    uint32_t usable, wanted; /* the second are best left for the variables that a loop keeps in them */
    uint32_t at;             /* the position in the listing */
    uint32_t loop_start, loop_end;
    RG_ARRAY(int32_t) free_spills;
    rg_spills spills;
    bool rehearsing; /* only the holdings change: nothing is written, and no home is given or freed */
} rg_registers;

/* NOLINTBEGIN(bugprone-macro-parentheses): `bit` is a name to declare */
#define FOR_EACH_BIT(bit, bits)                                                                              \
    for (uint32_t bit##_left = (bits), bit = 0;                                                              \
         bit##_left && ((bit) = (uint32_t)__builtin_ctz(bit##_left), true); bit##_left &= bit##_left - 1)
/* NOLINTEND(bugprone-macro-parentheses) */

void rg_emit_move(rg_registers *self, rg_location to, rg_location from);

/* A register for `value`, and none of `busy`. If none is free, the value needed last gives up its own. */
uint32_t rg_choose_register(rg_registers *self, uint32_t value, uint32_t busy, uint32_t preferred);
void rg_hold(rg_registers *self, uint32_t reg, uint32_t value, bool unsaved);
/* Leaves the value in no register, without saving it. */
void rg_drop(rg_registers *self, uint32_t value);
/* Returns its home, which then has it. */
rg_location rg_save(rg_registers *self, uint32_t value);
rg_location rg_location_of(rg_registers *self, uint32_t value);
void rg_end_life(rg_registers *self, uint32_t value);
/* In lines, going round the innermost loop if need be. */
uint32_t rg_distance_to_use(const rg_registers *self, uint32_t value);

/* Makes `holdings` current without any move, less the values that have ended. */
void rg_assume(rg_registers *self, rg_holdings holdings);
/* Emits the moves that lead from one set of holdings to another, and changes neither. */
void rg_emit_change(rg_registers *self, rg_holdings from, const rg_holdings *to);

/* allocate.c: appends the listing's function to `code`. False when memory is short. */
bool rg_allocate(const rg_compile_target *target, rg_listing *listing, rg_machine_code *code,
                 rg_spills *spills);

#endif
