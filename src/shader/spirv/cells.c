/* Keeps variables as plain values for as long as possible.

   Lane variables are masked, so they are how values cross control. The rule: every dirty cell is flushed
   before a control operation, and what was learnt inside a construct is forgotten at its END. Most of
   those SETs are never read, and the renderer drops them. */
#include "shader/spirv/lowering.h"

#include "shader/spirv/arithmetic.h"

rg_spv_variable *rg_spv_new_variable(rg_lowering *low, const rg_spv_type *type, SpvStorageClass storage)
{
    rg_spv_variable *variable = rg_spv_allocate(low, 1, sizeof *variable);
    *variable = (rg_spv_variable){.type = type, .storage = storage, .notes.name = ""};
    if (storage == SpvStorageClassUniformConstant || storage == SpvStorageClassUniform)
        return variable;
    rg_spv_spend(low, (size_t)type->size * (1 + type->depth));
    variable->cells = rg_spv_allocate(low, type->size, sizeof *variable->cells);
    for (uint32_t i = 0; i < type->size; i++)
        variable->cells[i] =
            (rg_spv_cell){.variable = variable, .is_float = rg_spv_scalar_at(type, i) == RG_SCALAR_FLOAT};
    return variable;
}

uint32_t rg_spv_home(rg_lowering *low, const rg_spv_cell *cell)
{
    rg_spv_variable *variable = cell->variable;
    uint32_t *home = &variable->homes[cell->is_float];
    if (!*home)
        *home = 1 + rg_builder_add_variables(low->builder, variable->type->size);
    return *home - 1 + (uint32_t)(cell - variable->cells);
}

static void record(rg_lowering *low, rg_spv_changes *list, rg_spv_cell *cell)
{
    rg_spv_reserve(low, &list->items, &list->capacity, list->count + 1, sizeof *list->items);
    list->items[list->count++] = (rg_spv_change){cell, cell->value, cell->dirty};
}

static void change(rg_lowering *low, rg_spv_cell *cell, rg_value value, bool dirty)
{
    rg_spv_spend(low, 1);
    if (cell->value == value)
        return;
    record(low, &low->trail, cell);
    cell->value = value;
    cell->dirty = dirty;
}

rg_value rg_spv_read(rg_lowering *low, rg_spv_cell *cell)
{
    if (!cell->value)
        change(low, cell, rg_op0(low->builder, RG_OP_GET, rg_spv_home(low, cell)), false);
    return cell->value;
}

void rg_spv_write(rg_lowering *low, rg_spv_cell *cell, rg_value value)
{
    change(low, cell, value, true);
}

void rg_spv_initialise(rg_lowering *low, rg_spv_variable *variable, bool is_fresh)
{
    rg_value zero = rg_bits(low->builder, 0);
    rg_spv_spend(low, variable->is_table ? 0 : variable->type->size);
    if (variable->is_table && variable->cells[0].value)
        return;
    for (uint32_t i = 0; i < variable->type->size; i++) {
        if (variable->is_table)
            variable->cells[i].value = variable->initial[i];
        else if (variable->initial)
            rg_spv_write(low, &variable->cells[i], variable->initial[i]);
        else
            change(low, &variable->cells[i], zero, !is_fresh);
    }
}

void rg_spv_forget(rg_lowering *low, rg_spv_cell *cell)
{
    change(low, cell, 0, false);
}

void rg_spv_forget_variable(rg_lowering *low, rg_spv_variable *variable)
{
    if (!variable || !variable->cells || variable->is_table)
        return;
    for (uint32_t i = 0; i < variable->type->size; i++)
        rg_spv_forget(low, &variable->cells[i]);
}

void rg_spv_flush(rg_lowering *low)
{
    RG_SPV_REQUIRE(low, !low->speculating);
    for (; low->flushed < low->trail.count; low->flushed++) {
        rg_spv_cell *cell = low->trail.items[low->flushed].cell;
        if (cell->dirty)
            rg_opn(low->builder, RG_OP_SET, rg_spv_home(low, cell), cell->value);
        cell->dirty = false;
    }
}

void rg_spv_forget_since(rg_lowering *low, uint32_t mark)
{
    while (low->trail.count > mark)
        low->trail.items[--low->trail.count].cell->value = 0;
    low->flushed = (uint32_t)low->trail.count;
}

void rg_spv_undo(rg_lowering *low, uint32_t mark)
{
    while (low->trail.count > mark) {
        rg_spv_change before = low->trail.items[--low->trail.count];
        before.cell->value = before.value;
        before.cell->dirty = before.dirty;
    }
}

uint32_t rg_spv_set_aside(rg_lowering *low, uint32_t mark)
{
    uint32_t start = (uint32_t)low->joins.count, stamp = ++low->stamp;
    for (uint32_t i = mark; i < low->trail.count; i++) {
        rg_spv_cell *cell = low->trail.items[i].cell;
        if (cell->dirty && cell->stamp != stamp)
            record(low, &low->joins, cell);
        cell->stamp = stamp;
    }
    rg_spv_undo(low, mark);
    return start;
}

void rg_spv_join(rg_lowering *low, rg_value condition, uint32_t first, uint32_t second)
{
    const rg_spv_change *writes = low->joins.items;
    uint32_t in_second_only = ++low->stamp;
    for (uint32_t i = second; i < low->joins.count; i++) {
        writes[i].cell->stamp = in_second_only;
        writes[i].cell->other = writes[i].value;
    }
    for (uint32_t i = first; i < second; i++) {
        rg_spv_cell *cell = writes[i].cell;
        rg_value other = cell->stamp == in_second_only ? cell->other : rg_spv_read(low, cell);
        cell->stamp = 0;
        rg_spv_write(low, cell, rg_glsl_select(low->builder, condition, writes[i].value, other));
    }
    for (uint32_t i = second; i < low->joins.count; i++) {
        rg_spv_cell *cell = writes[i].cell;
        if (cell->stamp == in_second_only)
            rg_spv_write(low, cell,
                         rg_glsl_select(low->builder, condition, rg_spv_read(low, cell), writes[i].value));
    }
    low->joins.count = first;
}
