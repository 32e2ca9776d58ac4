/* Types, and the names and decorations that come before them. */
#include "shader/spirv/lowering.h"

#include <string.h>

const char *rg_spv_string(rg_lowering *low, rg_spv_instruction in, uint32_t index)
{
    RG_SPV_REQUIRE(low, index < in.count && memchr(in.words + index, 0, (size_t)(in.count - index) * 4));
    return (const char *)(in.words + index);
}

/* `first` is the word that holds the name or the decoration. */
static void take_note(rg_lowering *low, rg_spv_notes *notes, rg_spv_instruction in, uint32_t first)
{
    if (in.op == SpvOpName || in.op == SpvOpMemberName) {
        notes->name = rg_source_user_name(rg_spv_string(low, in, first));
        return;
    }
    switch (rg_spv_word(low, in, first)) {
    case SpvDecorationBuiltIn:
        notes->is_built_in = true;
        notes->built_in = (SpvBuiltIn)rg_spv_word(low, in, first + 1);
        break;
    case SpvDecorationLocation:
        notes->has_location = true;
        notes->location = rg_spv_word(low, in, first + 1);
        break;
    case SpvDecorationComponent: notes->component = rg_spv_word(low, in, first + 1); break;
    case SpvDecorationBinding: notes->binding = rg_spv_word(low, in, first + 1); break;
    case SpvDecorationRowMajor: notes->row_major = true; break;
    case SpvDecorationFlat: notes->flat = true; break;
    case SpvDecorationNoPerspective: notes->no_perspective = true; break;
    case SpvDecorationBlock: notes->block = true; break;
    case SpvDecorationBufferBlock: notes->buffer_block = true; break;
    default: break;
    }
}

static void keep_member_note(rg_lowering *low, rg_spv_instruction in)
{
    rg_spv_id *id = rg_spv_id_in(low, in, 1);
    rg_spv_member_notes *note = rg_spv_allocate(low, 1, sizeof *note);
    *note = (rg_spv_member_notes){in, id->member_notes};
    id->member_notes = note;
}

static rg_spv_type scalar_type(rg_scalar scalar, const char *unsupported)
{
    return (rg_spv_type){.kind = RG_SPV_SCALAR, .scalar = scalar, .size = 1, .unsupported = unsupported};
}

static rg_spv_type image_type(rg_lowering *low, rg_spv_instruction in)
{
    static const struct {
        SpvDim dimensions;
        bool compares, is_array;
    } known[] = {
        [RG_SAMPLER_2D] = {SpvDim2D, false, false},    [RG_SAMPLER_ARRAY] = {SpvDim2D, false, true},
        [RG_SAMPLER_3D] = {SpvDim3D, false, false},    [RG_SAMPLER_CUBE] = {SpvDimCube, false, false},
        [RG_SAMPLER_SHADOW] = {SpvDim2D, true, false},
    };
    if (rg_spv_word(low, in, 7) != 1)
        return scalar_type(RG_SCALAR_SAMPLER, "images (image2D and the like)");
    rg_spv_type type = scalar_type(RG_SCALAR_SAMPLER, NULL);
    bool is_plain = !in.words[6] && rg_spv_type_in(low, in, 2)->scalar == RG_SCALAR_FLOAT;
    type.is_1d = in.words[3] == SpvDim1D;
    type.is_rectangle = in.words[3] == SpvDimRect;
    uint32_t dimensions = type.is_1d || type.is_rectangle ? SpvDim2D : in.words[3];
    for (; is_plain && type.sampler_type <= RG_SAMPLER_SHADOW; type.sampler_type++)
        if (dimensions == known[type.sampler_type].dimensions &&
            (in.words[4] == 1) == known[type.sampler_type].compares &&
            (in.words[5] != 0) == known[type.sampler_type].is_array)
            return type;
    return scalar_type(RG_SCALAR_SAMPLER, "samplers of integers, buffers, multisampled textures, cube "
                                          "arrays, and the shadows of arrays and cubes");
}

static rg_spv_type sampled_image_type(const rg_spv_type *image)
{
    rg_spv_type type = scalar_type(RG_SCALAR_SAMPLER, image->unsupported);
    type.sampler_type = image->sampler_type;
    type.is_1d = image->is_1d;
    type.is_rectangle = image->is_rectangle;
    return type;
}

static void add_parts(rg_lowering *low, rg_spv_type *type, const rg_spv_type *part, uint32_t count)
{
    uint64_t size = type->size + (uint64_t)part->size * count;
    RG_SPV_REQUIRE(low, part->size > 0 && count > 0);
    if (size > RG_SPV_MAX_SCALARS)
        rg_spv_fail(low, RG_ERROR_LIMIT, "an array or struct holds more than the limit of %d numbers",
                    RG_SPV_MAX_SCALARS);
    if (part->depth >= RG_SPV_MAX_TYPE_DEPTH)
        rg_spv_fail(low, RG_ERROR_LIMIT, "arrays and structs nest deeper than the limit of %d",
                    RG_SPV_MAX_TYPE_DEPTH);
    type->size = (uint32_t)size;
    if (part->depth >= type->depth)
        type->depth = part->depth + 1;
    if (!type->unsupported)
        type->unsupported = part->unsupported;
}

static rg_spv_type sequence_type(rg_lowering *low, rg_spv_instruction in)
{
    rg_spv_type type = {.element = rg_spv_type_in(low, in, 2), .length = rg_spv_word(low, in, 3)};
    type.scalar = type.element->scalar;
    if (in.op == SpvOpTypeArray) {
        type.kind = RG_SPV_ARRAY;
        RG_SPV_REQUIRE(low, rg_builder_is_constant(low->builder, rg_spv_scalar_in(low, in, 3), &type.length));
    } else {
        type.kind = in.op == SpvOpTypeVector ? RG_SPV_VECTOR : RG_SPV_MATRIX;
        RG_SPV_REQUIRE(low,
                       type.length >= 2 && type.length <= 4 && type.scalar != RG_SCALAR_SAMPLER &&
                           type.element->kind == (in.op == SpvOpTypeVector ? RG_SPV_SCALAR : RG_SPV_VECTOR));
    }
    add_parts(low, &type, type.element, type.length);
    return type;
}

static rg_spv_type struct_type(rg_lowering *low, rg_spv_instruction in, const rg_spv_id *id)
{
    rg_spv_type type = {.kind = RG_SPV_STRUCT, .length = in.count - 2};
    type.members = rg_spv_allocate(low, type.length, sizeof *type.members);
    for (uint32_t i = 0; i < type.length; i++) {
        type.members[i] = (rg_spv_member){rg_spv_type_in(low, in, 2 + i), type.size, {.name = ""}};
        add_parts(low, &type, type.members[i].type, 1);
    }
    for (const rg_spv_member_notes *note = id->member_notes; note; note = note->next) {
        uint32_t member = rg_spv_word(low, note->instruction, 2);
        RG_SPV_REQUIRE(low, member < type.length);
        take_note(low, &type.members[member].notes, note->instruction, 3);
    }
    return type;
}

static rg_spv_type read_definition(rg_lowering *low, rg_spv_instruction in, const rg_spv_id *id)
{
    switch (in.op) {
    case SpvOpTypeBool: return scalar_type(RG_SCALAR_BOOL, NULL);
    case SpvOpTypeInt:
        return scalar_type(rg_spv_word(low, in, 3) ? RG_SCALAR_INT : RG_SCALAR_UINT,
                           rg_spv_word(low, in, 2) == 32 ? NULL : "integers of other than 32 bits");
    case SpvOpTypeFloat:
        return scalar_type(RG_SCALAR_FLOAT, rg_spv_word(low, in, 2) == 32   ? NULL
                                            : rg_spv_word(low, in, 2) == 64 ? "double precision"
                                                                            : "16-bit floats");
    case SpvOpTypeImage: return image_type(low, in);
    case SpvOpTypeSampledImage: return sampled_image_type(rg_spv_type_in(low, in, 2));
    case SpvOpTypeSampler: return scalar_type(RG_SCALAR_SAMPLER, "samplers without a texture");
    case SpvOpTypeRuntimeArray: return scalar_type(RG_SCALAR_UINT, "storage buffers");
    case SpvOpTypeVector:
    case SpvOpTypeMatrix:
    case SpvOpTypeArray: return sequence_type(low, in);
    case SpvOpTypeStruct: return struct_type(low, in, id);
    case SpvOpTypePointer: return (rg_spv_type){.element = rg_spv_type_in(low, in, 3)};
    default: return (rg_spv_type){0};
    }
}

static void read_type(rg_lowering *low, rg_spv_instruction in)
{
    rg_spv_id *id = rg_spv_id_in(low, in, 1);
    RG_SPV_REQUIRE(low, !id->type);
    rg_spv_type *type = rg_spv_allocate(low, 1, sizeof *type);
    *type = read_definition(low, in, id);
    type->notes = id->notes;
    if (!type->notes.name)
        type->notes.name = "";
    if (id->notes.buffer_block)
        type->unsupported = "storage buffers";
    id->type = type;
}

bool rg_spv_read_type(rg_lowering *low, rg_spv_instruction in)
{
    if (in.op == SpvOpName || in.op == SpvOpDecorate)
        take_note(low, &rg_spv_id_in(low, in, 1)->notes, in, 2);
    else if (in.op == SpvOpMemberName || in.op == SpvOpMemberDecorate)
        keep_member_note(low, in);
    else if (in.op >= SpvOpTypeVoid && in.op <= SpvOpTypeFunction)
        read_type(low, in);
    else
        return false;
    return true;
}

const rg_spv_type *rg_spv_part(rg_lowering *low, const rg_spv_type *type, uint32_t index, uint32_t *offset)
{
    RG_SPV_REQUIRE(low, index < type->length);
    if (type->kind == RG_SPV_STRUCT) {
        *offset += type->members[index].offset;
        return type->members[index].type;
    }
    *offset += index * type->element->size;
    return type->element;
}

rg_scalar rg_spv_scalar_at(const rg_spv_type *type, uint32_t offset)
{
    if (type->kind == RG_SPV_ARRAY)
        return rg_spv_scalar_at(type->element, offset % type->element->size);
    if (type->kind != RG_SPV_STRUCT)
        return type->scalar;
    uint32_t low = 0, high = type->length;
    while (high - low > 1) {
        uint32_t middle = (low + high) / 2;
        *(type->members[middle].offset <= offset ? &low : &high) = middle;
    }
    return rg_spv_scalar_at(type->members[low].type, offset - type->members[low].offset);
}

bool rg_spv_same_type(rg_lowering *low, const rg_spv_type *a, const rg_spv_type *b)
{
    rg_spv_spend(low, 1);
    if (a->kind != b->kind || a->scalar != b->scalar || a->sampler_type != b->sampler_type ||
        a->size != b->size || a->length != b->length)
        return false;
    if (a->kind != RG_SPV_STRUCT)
        return a->length == 0 || rg_spv_same_type(low, a->element, b->element);
    for (uint32_t i = 0; i < a->length; i++)
        if (strcmp(a->members[i].notes.name, b->members[i].notes.name) != 0 ||
            !rg_spv_same_type(low, a->members[i].type, b->members[i].type))
            return false;
    return true;
}
