/* Pointers, loads and stores, with indices known now or only at run time. */
#include "shader/spirv/lowering.h"

#include "shader/spirv/arithmetic.h"

#include <stdio.h>
#include <string.h>

/* Up to this many places, comparing and selecting is quicker than indexing lane variables. */
enum { FEW_PLACES = 4 };

rg_value rg_spv_clamp_index(rg_lowering *low, rg_spv_value index, const rg_spv_type *type)
{
    rg_builder *b = low->builder;
    RG_SPV_REQUIRE(low, type->length > 0 && type->kind != RG_SPV_STRUCT);
    rg_value last = rg_bits(b, type->length - 1), value = rg_spv_component(low, index, 0);
    value = index.type->scalar == RG_SCALAR_UINT ? rg_op2(b, RG_OP_UMIN, value, last)
                                                 : rg_op3(b, RG_OP_SCLAMP, value, rg_bits(b, 0), last);
    return type->element->size == 1 ? value : rg_with_bits(b, RG_OP_MUL, value, type->element->size);
}

static uint32_t common_divisor(uint32_t a, uint32_t b)
{
    return b ? common_divisor(b, a % b) : a;
}

static void step_into_member(rg_lowering *low, rg_spv_pointer *pointer, rg_spv_value index)
{
    uint32_t member = 0;
    const rg_spv_type *type = pointer->type;
    RG_SPV_REQUIRE(low, rg_builder_is_constant(low->builder, rg_spv_component(low, index, 0), &member));
    pointer->type = rg_spv_part(low, type, member, &pointer->offset);
    const rg_spv_notes *notes = &type->members[member].notes;
    if (!notes->is_built_in)
        return;
    if (notes->built_in != SpvBuiltInPosition && notes->built_in != SpvBuiltInPointSize &&
        notes->built_in != SpvBuiltInClipDistance)
        rg_spv_unsupported(low, notes->name);
    low->built_ins_used |= 1U << notes->built_in;
}

static void step_into_element(rg_lowering *low, rg_spv_pointer *pointer, rg_spv_value index)
{
    const rg_spv_type *type = pointer->type;
    rg_value offset = rg_spv_clamp_index(low, index, type);
    uint32_t known = 0;
    pointer->type = type->element;
    if (rg_builder_is_constant(low->builder, offset, &known)) {
        RG_SPV_REQUIRE(low, known <= type->size - type->element->size);
        pointer->offset += known;
        return;
    }
    pointer->dynamic = pointer->dynamic ? rg_op2(low->builder, RG_OP_ADD, pointer->dynamic, offset) : offset;
    pointer->stride = common_divisor(type->element->size, pointer->stride);
    pointer->reach += type->size - type->element->size;
}

static void lower_access_chain(rg_lowering *low, rg_spv_instruction in)
{
    rg_spv_pointer pointer = rg_spv_pointer_in(low, in, 3);
    for (uint32_t i = 4; i < in.count; i++) {
        if (pointer.type->kind == RG_SPV_STRUCT)
            step_into_member(low, &pointer, rg_spv_value_in(low, in, i));
        else
            step_into_element(low, &pointer, rg_spv_value_in(low, in, i));
    }
    rg_spv_id_in(low, in, 2)->pointer = pointer;
}

static bool selects(const rg_lowering *low, rg_spv_pointer pointer)
{
    return low->speculating || pointer.variable->is_table || pointer.reach / pointer.stride < FEW_PLACES;
}

static rg_value points_at(rg_lowering *low, rg_spv_pointer pointer, uint32_t place)
{
    return rg_with_bits(low->builder, RG_OP_EQ, pointer.dynamic, place);
}

static rg_value access_home(rg_lowering *low, rg_op op, rg_spv_pointer pointer, const rg_spv_cell *first,
                            rg_value value)
{
    rg_spv_flush(low);
    return rg_emit(low->builder, (rg_instruction){.op = op,
                                                  .operands = {pointer.dynamic, value},
                                                  .immediate = rg_spv_home(low, first),
                                                  .length = pointer.reach + 1});
}

static rg_value read_indexed(rg_lowering *low, rg_spv_pointer pointer, rg_spv_cell *first)
{
    if (!selects(low, pointer))
        return access_home(low, RG_OP_GET_AT, pointer, first, 0);
    rg_spv_spend(low, pointer.reach);
    rg_value value = rg_spv_read(low, first);
    for (uint32_t place = pointer.stride; place <= pointer.reach; place += pointer.stride) {
        if (first[place].is_float != first->is_float)
            continue;
        rg_value is_here = points_at(low, pointer, place);
        value = rg_glsl_select(low->builder, is_here, rg_spv_read(low, first + place), value);
    }
    return value;
}

static void write_indexed(rg_lowering *low, rg_spv_pointer pointer, rg_spv_cell *first, rg_value value)
{
    bool by_select = selects(low, pointer);
    if (!by_select)
        access_home(low, RG_OP_SET_AT, pointer, first, value);
    rg_spv_spend(low, pointer.reach / pointer.stride);
    for (uint32_t place = 0; place <= pointer.reach; place += pointer.stride) {
        rg_spv_cell *cell = first + place;
        if (cell->is_float != first->is_float)
            continue;
        if (by_select) {
            rg_value is_here = points_at(low, pointer, place);
            rg_spv_write(low, cell, rg_glsl_select(low->builder, is_here, value, rg_spv_read(low, cell)));
        } else {
            rg_spv_forget(low, cell);
        }
    }
}

static void lower_load(rg_lowering *low, rg_spv_instruction in)
{
    rg_builder *b = low->builder;
    rg_spv_pointer pointer = rg_spv_pointer_in(low, in, 3);
    rg_spv_value result = rg_spv_result(low, in);
    uint32_t size = result.type->size, table = 0;
    RG_SPV_REQUIRE(low, size == pointer.type->size);
    rg_spv_cell *cells = pointer.variable->cells ? pointer.variable->cells + pointer.offset : NULL;
    bool has_table = cells && pointer.dynamic && rg_spv_place_table(low, cells, pointer.reach + size, &table);
    for (uint32_t i = 0; i < size; i++) {
        if (!cells)
            result.scalars[i] = rg_spv_read_uniform(low, pointer, i);
        else if (has_table)
            result.scalars[i] =
                rg_op1(b, RG_OP_UNIFORM_AT, rg_with_bits(b, RG_OP_ADD, pointer.dynamic, table + i));
        else
            result.scalars[i] =
                pointer.dynamic ? read_indexed(low, pointer, cells + i) : rg_spv_read(low, cells + i);
    }
}

void rg_spv_label(rg_lowering *low, rg_value value, const char *name, const rg_spv_type *type,
                  uint32_t offset)
{
    static const rg_value_type types[] = {[RG_SCALAR_FLOAT] = RG_TYPE_FLOAT,
                                          [RG_SCALAR_INT] = RG_TYPE_INT,
                                          [RG_SCALAR_UINT] = RG_TYPE_UINT,
                                          [RG_SCALAR_BOOL] = RG_TYPE_BOOL,
                                          [RG_SCALAR_SAMPLER] = RG_TYPE_INT};
    uint32_t bits = 0;
    if (!*name || strcmp(name, "param") == 0 || type->kind > RG_SPV_VECTOR ||
        rg_builder_is_constant(low->builder, value, &bits))
        return;
    char label[RG_LABEL_SIZE];
    int length = snprintf(label, sizeof label, "%.16s", name);
    if (type->kind == RG_SPV_VECTOR)
        snprintf(label + length, 3, ".%c", "xyzw"[offset]);
    rg_label_as(low->builder, value, types[type->scalar], label);
}

void rg_spv_store(rg_lowering *low, rg_spv_pointer pointer, rg_spv_value value)
{
    rg_spv_variable *variable = pointer.variable;
    RG_SPV_REQUIRE(low, variable->cells && value.type->size == pointer.type->size);
    if (variable->is_table)
        return;
    for (uint32_t i = 0; i < value.type->size; i++) {
        rg_spv_cell *cell = &variable->cells[pointer.offset + i];
        if (pointer.dynamic) {
            write_indexed(low, pointer, cell, value.scalars[i]);
        } else {
            rg_spv_label(low, value.scalars[i], variable->notes.name, variable->type, pointer.offset + i);
            rg_spv_write(low, cell, value.scalars[i]);
        }
    }
}

bool rg_spv_lower_memory(rg_lowering *low, rg_spv_instruction in)
{
    switch (in.op) {
    case SpvOpAccessChain:
    case SpvOpInBoundsAccessChain: lower_access_chain(low, in); return true;
    case SpvOpLoad: lower_load(low, in); return true;
    case SpvOpStore: {
        rg_spv_pointer pointer = rg_spv_pointer_in(low, in, 1);
        rg_spv_store(low, pointer, rg_spv_value_in(low, in, 2));
        return true;
    }
    default: return false;
    }
}
