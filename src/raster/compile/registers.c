#include "raster/compile/registers.h"

void rg_emit_move(rg_registers *self, rg_location to, rg_location from)
{
    if (!self->rehearsing)
        rg_assemble(&self->assembler, (rg_machine_instruction){RG_DO_MOVE, .result = to, .operands = {from}});
}

/* The home that was freed last is the likeliest to be in the cache. */
static rg_location home_of(rg_registers *self, uint32_t value)
{
    rg_location *home = &self->values[value].home;
    if (home->storage != RG_IN_REGISTER || self->rehearsing)
        return *home;
    if (self->free_spills.count)
        return *home = (rg_location){RG_IN_SPILLS, self->free_spills.items[--self->free_spills.count]};
    *home = (rg_location){RG_IN_SPILLS, (int32_t)self->spills.bytes};
    self->spills.bytes += 4 * self->assembler.target->lanes;
    return *home;
}

rg_location rg_location_of(rg_registers *self, uint32_t value)
{
    uint32_t holder = self->values[value].holder;
    return holder ? rg_in_register(holder - 1) : home_of(self, value);
}

rg_location rg_save(rg_registers *self, uint32_t value)
{
    uint32_t holder = self->values[value].holder;
    if (holder && self->now.unsaved >> (holder - 1) & 1) {
        rg_emit_move(self, home_of(self, value), rg_in_register(holder - 1));
        self->spills.stores += !self->rehearsing;
        self->now.unsaved &= ~(1u << (holder - 1));
    }
    return home_of(self, value);
}

void rg_hold(rg_registers *self, uint32_t reg, uint32_t value, bool unsaved)
{
    self->values[value].holder = (uint8_t)(reg + 1);
    self->now.values[reg] = value;
    self->now.taken |= 1u << reg;
    self->now.unsaved |= (uint32_t)unsaved << reg;
}

void rg_drop(rg_registers *self, uint32_t value)
{
    uint32_t holder = self->values[value].holder;
    if (!holder)
        return;
    self->values[value].holder = 0;
    self->now.taken &= ~(1u << (holder - 1));
    self->now.unsaved &= self->now.taken;
}

void rg_end_life(rg_registers *self, uint32_t value)
{
    rg_location home = self->values[value].home;
    rg_drop(self, value);
    if (home.storage == RG_IN_SPILLS && !self->rehearsing)
        self->assembler.failed |= !rg_array_push(&self->free_spills, home.at);
}

uint32_t rg_distance_to_use(const rg_registers *self, uint32_t value)
{
    const rg_listed_value *held = &self->values[value];
    if (held->next_use > self->loop_end && held->start < self->loop_start &&
        held->last_use > self->loop_start)
        return self->loop_end - self->at + held->last_use - self->loop_start;
    return held->next_use - self->at;
}

static uint32_t evict(rg_registers *self, uint32_t busy)
{
    /* A value that its home already has leaves for nothing. */
    enum { SAVED_WEIGHT = 3 };
    uint32_t chosen = 0;
    uint64_t furthest = 0;
    FOR_EACH_BIT (reg, self->now.taken & ~busy) {
        uint64_t distance = rg_distance_to_use(self, self->now.values[reg]) + (uint64_t)1;
        distance *= self->now.unsaved >> reg & 1 ? 1 : SAVED_WEIGHT;
        if (distance > furthest) {
            furthest = distance;
            chosen = reg;
        }
    }
    rg_save(self, self->now.values[chosen]);
    rg_drop(self, self->now.values[chosen]);
    return chosen;
}

uint32_t rg_choose_register(rg_registers *self, uint32_t value, uint32_t busy, uint32_t preferred)
{
    uint32_t vacant = self->usable & ~self->now.taken & ~busy, variable = self->values[value].variable;
    uint32_t at_loop = self->values[variable ? variable : value].holder_at_loop;
    const uint32_t choices[] = {at_loop ? 1u << (at_loop - 1) : 0, preferred, ~self->wanted, UINT32_MAX};
    for (size_t i = 0; i < sizeof choices / sizeof *choices; i++)
        if (vacant & choices[i])
            return (uint32_t)__builtin_ctz(vacant & choices[i]);
    return evict(self, busy);
}

static uint32_t live_registers(const rg_registers *self, const rg_holdings *holdings)
{
    uint32_t live = 0;
    FOR_EACH_BIT (reg, holdings->taken)
        live |= (uint32_t)(self->values[holdings->values[reg]].end >= self->at) << reg;
    return live;
}

void rg_assume(rg_registers *self, rg_holdings holdings)
{
    FOR_EACH_BIT (reg, self->now.taken)
        rg_drop(self, self->now.values[reg]);
    FOR_EACH_BIT (reg, live_registers(self, &holdings))
        rg_hold(self, reg, holdings.values[reg], holdings.unsaved >> reg & 1);
}

/* RG_MOST_REGISTERS if none holds it. */
static uint32_t holder_in(const rg_holdings *holdings, uint32_t value)
{
    FOR_EACH_BIT (reg, holdings->taken)
        if (holdings->values[reg] == value)
            return reg;
    return RG_MOST_REGISTERS;
}

/* Moves what `from` holds to where `goals` say, and returns the registers that are then right. */
static uint32_t emit_shuffle(rg_registers *self, rg_holdings from, const uint32_t *goals)
{
    uint32_t right = 0;
    while (from.taken) {
        uint32_t before = from.taken;
        FOR_EACH_BIT (reg, from.taken) {
            if (goals[reg] != reg && from.taken >> goals[reg] & 1)
                continue;
            if (goals[reg] != reg)
                rg_emit_move(self, rg_in_register(goals[reg]), rg_in_register(reg));
            right |= 1u << goals[reg];
            from.taken &= ~(1u << reg);
        }
        if (from.taken != before)
            continue;
        /* The rest wait for one another, so one goes through memory. */
        uint32_t reg = (uint32_t)__builtin_ctz(from.taken);
        if (from.unsaved >> reg & 1)
            rg_emit_move(self, home_of(self, from.values[reg]), rg_in_register(reg));
        from.taken &= ~(1u << reg);
    }
    return right;
}

void rg_emit_change(rg_registers *self, rg_holdings from, const rg_holdings *to)
{
    uint32_t goals[RG_MOST_REGISTERS] = {0};
    from.taken = live_registers(self, &from);
    FOR_EACH_BIT (reg, from.taken) {
        goals[reg] = holder_in(to, from.values[reg]);
        bool stays = goals[reg] < RG_MOST_REGISTERS;
        if (from.unsaved >> reg & 1 && !(stays && to->unsaved >> goals[reg] & 1))
            rg_emit_move(self, home_of(self, from.values[reg]), rg_in_register(reg));
        from.taken &= ~((uint32_t)!stays << reg);
    }
    uint32_t right = emit_shuffle(self, from, goals);
    FOR_EACH_BIT (reg, to->taken & ~right)
        rg_emit_move(self, rg_in_register(reg), home_of(self, to->values[reg]));
}
