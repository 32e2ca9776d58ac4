#include "scene/bindings/packed.h"

#include "scene/bindings/binding.h"

#include <math.h>
#include <string.h>

#define INTEGER_FORMATS(type) type, type "x2", type "x3", type "x4"

/* Four names for each of TYPES, by the number of components. */
static const char *const FORMATS[] = {
    "float",
    "float2",
    "float3",
    "float4",
    INTEGER_FORMATS("unorm8"),
    INTEGER_FORMATS("snorm8"),
    INTEGER_FORMATS("uint8"),
    INTEGER_FORMATS("int8"),
    INTEGER_FORMATS("unorm16"),
    INTEGER_FORMATS("snorm16"),
    INTEGER_FORMATS("uint16"),
    INTEGER_FORMATS("int16"),
    NULL,
};

typedef struct {
    uint32_t size; /* 4 is a float */
    bool is_signed;
    float one; /* the integer that stands for 1 */
} component_type;

static const component_type TYPES[] = {
    {4, true, 1},      {1, false, 255},  {1, true, 127}, {1, false, 1}, {1, true, 1},
    {2, false, 65535}, {2, true, 32767}, {2, false, 1},  {2, true, 1},
};

static uint32_t little_endian(const uint8_t *bytes, uint32_t size)
{
    uint32_t bits = 0;
    for (uint32_t i = 0; i < size; i++)
        bits |= (uint32_t)bytes[i] << 8 * i;
    return bits;
}

static float decode(const uint8_t *bytes, const component_type *type)
{
    uint32_t bits = little_endian(bytes, type->size), sign = 1U << (8 * type->size - 1);
    float value;
    if (type->size == sizeof value) {
        memcpy(&value, &bits, sizeof value);
        return value;
    }
    value = (float)(type->is_signed ? (int32_t)(bits ^ sign) - (int32_t)sign : (int32_t)bits) / type->one;
    return type->one > 1 && value < -1 ? -1 : value;
}

static uint32_t count_items(lua_State *L, const char *what, size_t size, size_t stride, uint32_t limit)
{
    if (size % stride)
        rg_lua_fail(L, "%s has %zu bytes, which is not a multiple of %zu", what, size, stride);
    if (size / stride > limit)
        rg_lua_fail(L, "%s has %zu items; the limit is %u", what, size / stride, limit);
    return (uint32_t)(size / stride);
}

/* `table` has the format and offset; `owner` has the bytes, under `bytes_key`, and the stride. */
static uint32_t read_attribute(lua_State *L, int table, int owner, const char *bytes_key,
                               rg_attribute *attribute)
{
    const char *name = attribute->name.text;
    int format = rg_lua_enum(L, rg_lua_required_field(L, table, "format"), "format", FORMATS);
    const component_type *type = &TYPES[format / 4];
    size_t components = (size_t)format % 4 + 1, size;
    size_t offset = (size_t)rg_lua_integer_field(L, table, "offset", 0, INT32_MAX, 0);
    size_t end = offset + components * type->size;
    size_t stride = (size_t)rg_lua_integer_field(L, owner, "stride", 1, INT32_MAX, (int64_t)end);
    if (end > stride)
        rg_lua_fail(L, "%s ends at byte %zu, past the stride of %zu", name, end, stride);
    const uint8_t *bytes =
        (const uint8_t *)rg_lua_string(L, rg_lua_required_field(L, owner, bytes_key), bytes_key, &size);
    uint32_t count = count_items(L, table == owner ? name : bytes_key, size, stride, RG_MAX_VERTICES);

    float *value = rg_lua_scratch(L, count, components * sizeof *value);
    attribute->components = (uint32_t)components;
    attribute->values = value;
    for (size_t vertex = 0; vertex < count; vertex++) {
        for (size_t i = 0; i < components; i++, value++) {
            *value = decode(bytes + vertex * stride + offset + i * type->size, type);
            if (!isfinite(*value))
                rg_lua_fail(L, "%s is not finite at byte %zu", name,
                            vertex * stride + offset + i * type->size);
        }
    }
    return count;
}

uint32_t rg_lua_packed_attribute(lua_State *L, int table, rg_attribute *attribute)
{
    static const char *const keys[] = {"bytes", "format", "offset", "stride", NULL};
    rg_lua_check_keys(L, table, attribute->name.text, keys, NULL);
    return read_attribute(L, table, table, "bytes", attribute);
}

uint32_t rg_lua_interleaved_attribute(lua_State *L, int table, int mesh, rg_attribute *attribute)
{
    static const char *const keys[] = {"format", "offset", NULL};
    rg_lua_check_keys(L, table, attribute->name.text, keys, NULL);
    rg_lua_required_field(L, mesh, "stride");
    return read_attribute(L, table, mesh, "vertices", attribute);
}

const uint32_t *rg_lua_packed_indices(lua_State *L, int table, uint32_t *count)
{
    static const char *const keys[] = {"bytes", "format", NULL};
    static const char *const formats[] = {"uint8", "uint16", "uint32", NULL};
    rg_lua_check_keys(L, table, "indices", keys, NULL);
    uint32_t width = 1U << rg_lua_enum(L, rg_lua_required_field(L, table, "format"), "format", formats);
    size_t size;
    const uint8_t *bytes =
        (const uint8_t *)rg_lua_string(L, rg_lua_required_field(L, table, "bytes"), "bytes", &size);
    *count = count_items(L, "indices", size, width, RG_MAX_INDICES);
    uint32_t *indices = rg_lua_scratch(L, *count, sizeof *indices);
    for (size_t i = 0; i < *count; i++)
        indices[i] = little_endian(bytes + i * width, width);
    return indices;
}
