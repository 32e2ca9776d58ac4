/* Lists a stage's inputs or outputs, with blocks taken apart. */
#include "shader/spirv/lowering.h"

#include <string.h>

typedef void visitor(rg_lowering *low, rg_spv_port port);

static bool is_located(rg_lowering *low, const char *name)
{
    return low->source && rg_spv_lists(low, &low->source->located, name);
}

static uint32_t locations_taken(const rg_spv_type *type)
{
    if (type->kind <= RG_SPV_VECTOR)
        return 1;
    if (type->kind != RG_SPV_STRUCT)
        return type->length * locations_taken(type->element);
    uint32_t sum = 0;
    for (uint32_t i = 0; i < type->length; i++)
        sum += locations_taken(type->members[i].type);
    return sum;
}

const rg_spv_type *rg_spv_block_of(const rg_spv_type *type)
{
    while (type->kind == RG_SPV_ARRAY)
        type = type->element;
    return type->kind == RG_SPV_STRUCT && type->notes.block ? type : NULL;
}

/* `whole` is a block or an array of them. Returns the place after it. */
static uint32_t visit_members(rg_lowering *low, rg_spv_port whole, visitor *visit)
{
    const rg_spv_type *type = whole.type;
    for (uint32_t i = 0; i < type->length; i++) {
        uint32_t offset = 0;
        rg_spv_port part = whole;
        part.type = rg_spv_part(low, type, i, &offset);
        part.cells += offset;
        if (type->kind == RG_SPV_ARRAY) {
            part.notes.name = rg_spv_format(low, "%s[%u]", whole.notes.name, i);
            whole.place = visit_members(low, part, visit);
            continue;
        }
        part.notes = type->members[i].notes;
        part.notes.name = rg_spv_format(low, "%s.%s", whole.notes.name, part.notes.name);
        part.notes.flat |= whole.notes.flat;
        part.notes.no_perspective |= whole.notes.no_perspective;
        if (whole.place && part.notes.has_location)
            whole.place = part.place = 1 + 4 * part.notes.location;
        part.place += part.place ? part.notes.component : 0;
        visit(low, part);
        whole.place += whole.place ? 4 * locations_taken(part.type) : 0;
    }
    return whole.place;
}

void rg_spv_for_each_port(rg_lowering *low, SpvStorageClass storage, visitor *visit)
{
    for (rg_spv_variable *variable = low->globals; variable; variable = variable->next) {
        if (variable->storage != storage || (!variable->is_used && low->stage == RG_STAGE_FRAGMENT) ||
            (!variable->is_used && storage == SpvStorageClassInput))
            continue;
        rg_spv_set_line(low, variable->line);
        if (variable->type->unsupported)
            rg_spv_unsupported(low, variable->type->unsupported);
        const rg_spv_type *block = rg_spv_block_of(variable->type);
        rg_spv_port port = {variable->notes, variable->type, variable->cells, 0};
        if (block)
            port.notes.name = block->notes.name;
        if (is_located(low, port.notes.name))
            port.place = 1 + 4 * port.notes.location + port.notes.component;
        if (block)
            visit_members(low, port, visit);
        else
            visit(low, port);
    }
}

void rg_spv_give(rg_lowering *low, rg_spv_port input, uint32_t component, rg_value value)
{
    RG_SPV_REQUIRE(low, component < input.type->size);
    rg_spv_label(low, value, input.notes.name, input.type, component);
    rg_spv_write(low, &input.cells[component], value);
}
