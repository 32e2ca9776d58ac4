/* Where each value of a listing starts, is used and ends. */
#include "raster/bits.h"
#include "raster/compile/listing.h"

/* The open loops' positions, from the outermost: the program's, and the one over groups. */
typedef struct {
    uint32_t starts[RG_MAX_NESTING + 1], depth;
} loop_stack;

static void match_loops(rg_listing *listing)
{
    loop_stack loops = {0};
    for (uint32_t at = 0; at < listing->lines.count; at++) {
        if (listing->lines.items[at].primitive == RG_DO_LOOP)
            loops.starts[loops.depth++] = at;
        else if (rg_returns_to_loop(listing->lines.items[at].primitive))
            listing->lines.items[loops.starts[--loops.depth]].offset = (int32_t)at;
    }
}

static void touch(const rg_listing *listing, const loop_stack *loops, rg_listed_value *value, uint32_t at)
{
    if (!value->start)
        value->start = at;
    for (uint32_t depth = loops->depth;
         at > value->end && depth > 0 && loops->starts[depth - 1] > value->start; depth--)
        at = (uint32_t)listing->lines.items[loops->starts[depth - 1]].offset;
    value->end = rg_umax(value->end, at);
}

static void find_ends(rg_listing *listing)
{
    rg_listed_value *values = listing->values.items;
    loop_stack loops = {0};
    for (uint32_t at = 0; at < listing->lines.count; at++) {
        const rg_line *line = &listing->lines.items[at];
        if (line->primitive == RG_DO_LOOP)
            loops.starts[loops.depth++] = at;
        loops.depth -= rg_returns_to_loop(line->primitive);
        for (size_t i = 0; i < 3 && line->operands[i]; i++)
            touch(listing, &loops, &values[line->operands[i]], at);
        touch(listing, &loops, &values[line->result], at);
        values[line->result].last_write = at;
    }
}

static bool is_variable(const rg_listing *listing, uint32_t value)
{
    return value && listing->values.items[value].variable == value;
}

/* Drops the copy of a variable that is not written while the copy is needed, and reads the variable itself.
   On the way `next_use` holds a variable's next write, and `last_use` the variable that a copy stands for. */
static void read_variables_in_place(rg_listing *listing)
{
    rg_listed_value *values = listing->values.items;
    for (uint32_t at = (uint32_t)listing->lines.count; at-- > 0;) {
        rg_line *line = &listing->lines.items[at];
        if (is_variable(listing, line->result)) {
            values[line->result].next_use = at;
        } else if (line->primitive == RG_DO_MOVE) {
            rg_listed_value *variable = &values[line->operands[0]], *copy = &values[line->result];
            if (variable->next_use && variable->next_use < copy->end)
                continue;
            copy->last_use = line->operands[0];
            variable->end = rg_umax(variable->end, copy->end);
            *line = (rg_line){.primitive = RG_DO_STORED};
        }
    }
    for (rg_line *line = listing->lines.items, *end = line + listing->lines.count; line < end; line++) {
        for (size_t i = 0; i < 3; i++)
            if (values[line->operands[i]].last_use)
                line->operands[i] = values[line->operands[i]].last_use;
        if (is_variable(listing, line->result) && !is_variable(listing, line->operands[0]))
            values[line->operands[0]].variable = line->result;
    }
}

/* On the way `last_use` holds the end of the block in which a write is the value's next access. */
static void chain_uses(rg_listing *listing)
{
    rg_listed_value *values = listing->values.items;
    for (size_t value = 0; value < listing->values.count; value++) {
        values[value].next_use = RG_NO_USE;
        values[value].last_use = 0;
    }
    for (uint32_t at = (uint32_t)listing->lines.count, block_end = at; at-- > 0;) {
        rg_line *line = &listing->lines.items[at];
        if (rg_jumps(line->primitive) || line->primitive == RG_DO_LABEL || line->primitive == RG_DO_LOOP)
            block_end = at;
        line->first_use = values[line->result].next_use;
        values[line->result].last_use = block_end;
        for (size_t i = 0; i < 3; i++) {
            const rg_listed_value *operand = &values[line->operands[i]];
            line->next_uses[i] = operand->last_use == block_end ? RG_OVERWRITTEN : operand->next_use;
        }
        for (size_t i = 0; i < 3; i++) {
            values[line->operands[i]].next_use = at;
            values[line->operands[i]].last_use = 0;
        }
    }
}

void rg_find_lifetimes(rg_listing *listing)
{
    match_loops(listing);
    find_ends(listing);
    read_variables_in_place(listing);
    chain_uses(listing);
}

void rg_rewind_uses(rg_listing *listing, uint32_t start, uint32_t end)
{
    for (uint32_t at = end; at > start; at--) {
        for (size_t i = 0; i < 3; i++) {
            listing->values.items[listing->lines.items[at].operands[i]].next_use = at;
            listing->values.items[listing->lines.items[at].operands[i]].last_use = 0;
        }
    }
}
