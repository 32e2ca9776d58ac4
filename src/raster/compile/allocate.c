/* Giving values registers in one pass over a listing, and emitting its code on the way. Where paths meet, the
   one that falls through decides what the registers hold, and each jump gets the moves that it needs. */
#include "raster/compile/registers.h"

#include <stdlib.h>

/* A loop this short is run through once beforehand, to learn which values it is best entered with. */
enum { REHEARSED_LINES = 1500 };

typedef struct {
    rg_holdings holdings;
    size_t jump;   /* among the assembler's */
    uint32_t next; /* to the same label, counted from 1 */
} forward_jump;

typedef struct {
    rg_holdings holdings;
    uint32_t outer_start, outer_end, outer_wanted;
} open_loop;

typedef struct {
    rg_registers registers;
    rg_listing *listing;
    uint32_t *ending;  /* for each line, the first value that ends there */
    uint32_t *arrived; /* for each label, the last jump to it, counted from 1 */
    RG_ARRAY(forward_jump) jumps;
    RG_ARRAY(open_loop) loops;
    bool falls_through;
} allocator;

static uint32_t bit_of(const rg_registers *self, uint32_t value)
{
    uint32_t holder = self->values[value].holder;
    return holder ? 1u << (holder - 1) : 0;
}

static bool is_last_use(const rg_registers *self, uint32_t value)
{
    return self->values[value].end == self->at || self->values[value].next_use == RG_OVERWRITTEN;
}

static void note_uses(rg_registers *self, const rg_line *line)
{
    for (size_t i = 0; i < 3 && line->operands[i]; i++) {
        self->values[line->operands[i]].next_use = line->next_uses[i];
        self->values[line->operands[i]].last_use = self->at;
    }
    self->values[line->result].next_use = line->first_use;
}

static void load(rg_registers *self, uint32_t value, uint32_t busy)
{
    uint32_t reg = rg_choose_register(self, value, busy, 0);
    rg_emit_move(self, rg_in_register(reg), rg_location_of(self, value));
    rg_hold(self, reg, value, false);
}

/* An operand that may stay in memory is loaded only if it is needed again and registers are to spare. */
static bool is_worth_loading(const rg_registers *self, uint32_t value)
{
    return !is_last_use(self, value) && __builtin_popcount(self->usable & ~self->now.taken) > 2;
}

/* Returns the registers of the operands. */
static uint32_t place_operands(rg_registers *self, const uint32_t operands[3], rg_machine_instruction *out)
{
    const rg_compile_target *target = self->assembler.target;
    int in_memory = out->primitive < RG_DO_COUNT ? target->memory_operand(target, out->primitive) : -1;
    uint32_t busy = bit_of(self, operands[0]) | bit_of(self, operands[1]) | bit_of(self, operands[2]);
    for (int i = 0; i < 3 && operands[i]; i++) {
        if (rg_needs_memory(out->primitive, (size_t)i)) {
            out->operands[i] = rg_save(self, operands[i]);
            continue;
        }
        if (!bit_of(self, operands[i]) && (i != in_memory || is_worth_loading(self, operands[i])))
            load(self, operands[i], busy);
        busy |= bit_of(self, operands[i]);
        out->operands[i] = rg_location_of(self, operands[i]);
    }
    return busy;
}

/* The second operand is the one that may stay in memory, and SSE overwrites the first. */
static bool is_better_swapped(const rg_registers *self, uint32_t first, uint32_t second)
{
    if (!bit_of(self, first))
        return bit_of(self, second) || rg_distance_to_use(self, second) < rg_distance_to_use(self, first);
    return bit_of(self, second) && is_last_use(self, second) && !is_last_use(self, first);
}

static void emit_line(rg_registers *self, const rg_line *line)
{
    rg_machine_instruction out = {line->primitive, line->table, line->immediate, .offset = line->offset};
    uint32_t operands[3] = {line->operands[0], line->operands[1], line->operands[2]};
    if (rg_commutes(line->primitive) && is_better_swapped(self, operands[0], operands[1])) {
        operands[0] = line->operands[1];
        operands[1] = line->operands[0];
    }
    uint32_t busy = place_operands(self, operands, &out);
    uint32_t overwritten = bit_of(self, operands[line->primitive == RG_DO_SELECT ? 2 : 0]);
    for (size_t i = 0; i < 3 && operands[i]; i++) {
        if (is_last_use(self, operands[i]) ||
            (i == 0 && rg_needs_memory(line->primitive, i) && operands[0] != operands[1])) {
            busy &= ~bit_of(self, operands[i]);
            rg_drop(self, operands[i]);
        }
    }
    if (line->result) {
        out.result = rg_in_register(rg_choose_register(self, line->result, busy, overwritten));
        rg_hold(self, (uint32_t)out.result.at, line->result, true);
    }
    rg_location memory = {(uint8_t)line->immediate, line->offset};
    if (line->primitive == RG_DO_LOAD)
        rg_emit_move(self, out.result, memory);
    else if (line->primitive == RG_DO_STORE)
        rg_emit_move(self, memory, out.operands[0]);
    else if (!self->rehearsing)
        rg_assemble(&self->assembler, out);
}

/* A value that ends here hands its register over. */
static void emit_copy(rg_registers *self, uint32_t to, uint32_t from)
{
    if (to == from)
        return;
    rg_location source = rg_location_of(self, from);
    uint32_t own = bit_of(self, from), reg = (uint32_t)source.at;
    rg_drop(self, to);
    if (own && is_last_use(self, from)) {
        rg_drop(self, from);
    } else {
        reg = rg_choose_register(self, to, own, 0);
        rg_emit_move(self, rg_in_register(reg), source);
    }
    rg_hold(self, reg, to, true);
}

static void end_lives(allocator *self)
{
    rg_registers *registers = &self->registers;
    for (uint32_t value = self->ending[registers->at]; value; value = registers->values[value].next_to_end)
        rg_end_life(registers, value);
}

static void emit_work(rg_registers *self, const rg_line *line)
{
    note_uses(self, line);
    if (line->primitive == RG_DO_MOVE)
        emit_copy(self, line->result, line->operands[0]);
    else if (line->primitive != RG_DO_STORED && line->primitive != RG_DO_LABEL)
        emit_line(self, line);
}

static bool is_worth_rehearsing(const allocator *self)
{
    const rg_registers *registers = &self->registers;
    if (registers->loop_end - registers->loop_start > REHEARSED_LINES)
        return false;
    for (uint32_t at = registers->loop_start + 1; at < registers->loop_end; at++)
        if (self->listing->lines.items[at].primitive == RG_DO_LOOP)
            return false;
    return true;
}

/* What the registers hold after a turn of the loop in which no jump is taken. */
static rg_holdings rehearse(allocator *self)
{
    rg_registers *registers = &self->registers;
    rg_holdings before = registers->now;
    registers->rehearsing = true;
    while (++registers->at < registers->loop_end) {
        emit_work(registers, &self->listing->lines.items[registers->at]);
        end_lives(self);
    }
    rg_holdings after = registers->now;
    registers->rehearsing = false;
    registers->at = registers->loop_start;
    rg_rewind_uses(self->listing, registers->loop_start, registers->loop_end);
    rg_assume(registers, before);
    return after;
}

/* A loop is entered with only what it uses in registers, and what it never changes already saved. */
static void enter_loop(allocator *self, const rg_line *line)
{
    rg_registers *registers = &self->registers;
    open_loop loop = {.outer_start = registers->loop_start,
                      .outer_end = registers->loop_end,
                      .outer_wanted = registers->wanted};
    registers->loop_start = registers->at;
    registers->loop_end = (uint32_t)line->offset;
    rg_holdings best = is_worth_rehearsing(self) ? rehearse(self) : registers->now;
    FOR_EACH_BIT (reg, best.taken) {
        rg_listed_value *value = &registers->values[best.values[reg]];
        if (value->next_use > registers->loop_end || value->start > registers->at)
            continue;
        loop.holdings.values[reg] = best.values[reg];
        loop.holdings.taken |= 1u << reg;
        loop.holdings.unsaved |= (uint32_t)(value->last_write > registers->at) << reg;
        value->holder_at_loop = (uint8_t)(reg + 1);
    }
    rg_emit_change(registers, registers->now, &loop.holdings);
    rg_assume(registers, loop.holdings);
    registers->wanted = loop.holdings.unsaved;
    registers->assembler.failed |= !rg_array_push(&self->loops, loop);
    rg_assemble(&registers->assembler, (rg_machine_instruction){RG_DO_LABEL, .immediate = line->immediate});
}

static void return_to_loop(allocator *self, const rg_line *line)
{
    rg_registers *registers = &self->registers;
    const open_loop *loop = &self->loops.items[--self->loops.count];
    rg_emit_change(registers, registers->now, &loop->holdings);
    emit_line(registers, line);
    registers->loop_start = loop->outer_start;
    registers->loop_end = loop->outer_end;
    registers->wanted = loop->outer_wanted;
    self->falls_through = false;
}

static void note_jump(allocator *self, uint32_t label)
{
    rg_assembler *assembler = &self->registers.assembler;
    forward_jump jump = {self->registers.now, assembler->jumps.count - 1, self->arrived[label]};
    assembler->failed |= !rg_array_push(&self->jumps, jump);
    self->arrived[label] = (uint32_t)self->jumps.count;
}

/* If the jump needs moves, it goes by way of them. They lie after the function, out of the usual path. */
static void divert(allocator *self, const forward_jump *jump, uint32_t label)
{
    rg_assembler *assembler = &self->registers.assembler;
    uint32_t detour = rg_assembler_add_label(assembler);
    size_t before = assembler->postponed.count;
    assembler->postponing = true;
    rg_assemble(assembler, (rg_machine_instruction){RG_DO_LABEL, .immediate = detour});
    rg_emit_change(&self->registers, jump->holdings, &self->registers.now);
    if (assembler->postponed.count > before + 1) {
        rg_assemble(assembler, (rg_machine_instruction){RG_DO_JUMP, .immediate = label});
        assembler->jumps.items[jump->jump].label = detour;
    } else {
        assembler->postponed.count = before;
    }
    assembler->postponing = false;
}

static void meet_at_label(allocator *self, uint32_t label)
{
    if (!self->falls_through && self->arrived[label])
        rg_assume(&self->registers, self->jumps.items[self->arrived[label] - 1].holdings);
    for (uint32_t jump = self->arrived[label]; jump; jump = self->jumps.items[jump - 1].next)
        divert(self, &self->jumps.items[jump - 1], label);
    rg_assemble(&self->registers.assembler, (rg_machine_instruction){RG_DO_LABEL, .immediate = label});
    self->falls_through = true;
}

static void emit_lines(allocator *self)
{
    rg_registers *registers = &self->registers;
    for (; registers->at < self->listing->lines.count && !registers->assembler.failed; registers->at++) {
        const rg_line *line = &self->listing->lines.items[registers->at];
        if (line->primitive == RG_DO_LOOP) {
            enter_loop(self, line);
        } else if (rg_returns_to_loop(line->primitive)) {
            return_to_loop(self, line);
        } else if (line->primitive == RG_DO_LABEL) {
            meet_at_label(self, line->immediate);
        } else {
            emit_work(registers, line);
            if (rg_jumps(line->primitive))
                note_jump(self, line->immediate);
        }
        end_lives(self);
    }
}

static uint32_t usable_registers(const rg_compile_target *target, const rg_listing *listing)
{
    bool needs_scratch = target->scratch_always;
    for (size_t at = 0; at < listing->lines.count; at++)
        needs_scratch |= listing->lines.items[at].primitive == RG_DO_GATHER ||
                         listing->lines.items[at].primitive == RG_DO_SCATTER;
    return UINT32_MAX >> (RG_MOST_REGISTERS - target->registers) &
           ~((uint32_t)needs_scratch << target->scratch);
}

bool rg_allocate(const rg_compile_target *target, rg_listing *listing, rg_machine_code *code,
                 rg_spills *spills)
{
    allocator self = {
        .registers = {{.target = target, .code = code},
                      listing->values.items,
                      .usable = usable_registers(target, listing)},
        .listing = listing,
        .ending = calloc(listing->lines.count, sizeof *self.ending),
        .arrived = calloc(listing->label_count, sizeof *self.arrived),
        .falls_through = true,
    };
    self.registers.assembler.failed = !self.ending || !self.arrived;
    for (uint32_t label = 0; label < listing->label_count; label++)
        rg_assembler_add_label(&self.registers.assembler);
    for (uint32_t value = 1; value < listing->values.count && self.ending; value++) {
        listing->values.items[value].next_to_end = self.ending[listing->values.items[value].end];
        self.ending[listing->values.items[value].end] = value;
    }
    emit_lines(&self);
    *spills = self.registers.spills;
    free(self.ending);
    free(self.arrived);
    free(self.jumps.items);
    free(self.loops.items);
    free(self.registers.free_spills.items);
    return rg_assembler_finish(&self.registers.assembler);
}
