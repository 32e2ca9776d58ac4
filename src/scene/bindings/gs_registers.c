/* gs.tag, gs.set, gs.packed and gs.reglist: the bytes of tags and registers, from named fields. */
#include "ps2/packet.h"
#include "raster/bits.h"
#include "scene/bindings/binding.h"

#include <ctype.h>

enum { MAX_FIELDS = 12, KEY_SIZE = 8 };

/* The number whose name the value is. `names` has `count` entries, some NULL. */
static uint32_t read_name(lua_State *L, int index, const char *what, const char *const *names, uint32_t count)
{
    const char *listed[RG_GS_ADDRESS_COUNT + 1] = {0};
    uint32_t numbers[RG_GS_ADDRESS_COUNT], length = 0;
    for (uint32_t i = 0; i < count; i++) {
        listed[length] = names[i];
        numbers[length] = i;
        length += names[i] != NULL;
    }
    return numbers[rg_lua_enum(L, index, what, listed)];
}

static uint32_t read_address(lua_State *L, int index, const char *what, uint32_t count)
{
    const char *names[RG_GS_ADDRESS_COUNT];
    for (uint32_t i = 0; i < count; i++)
        names[i] = rg_gs_register_name(i);
    return read_name(L, index, what, names, count);
}

/* Reads the value on top of the stack. */
static uint32_t read_field(lua_State *L, rg_gs_field field, const char *key)
{
    rg_gs_kind kind = rg_gs_fields[field].kind;
    uint32_t max = rg_gs_field_max(field);
    if (kind == RG_GS_KIND_FLOAT)
        return rg_bits_of(rg_lua_float(L, -1, key));
    if (kind == RG_GS_KIND_SIXTEENTHS) {
        double number = rg_lua_number(L, -1, key);
        uint32_t sixteenths;
        if (!rg_gs_to_sixteenths(field, number, &sixteenths))
            rg_lua_fail(L, "%s must be from 0 to %.9g, not %g", key, max / 16.0, number);
        return sixteenths;
    }
    if (kind != RG_GS_KIND_NUMBER && lua_type(L, -1) == LUA_TSTRING) {
        const char *names[RG_GS_NAMED_VALUES];
        for (uint32_t i = 0; i < RG_GS_NAMED_VALUES; i++)
            names[i] = rg_gs_value_name(field, i);
        return read_name(L, -1, key, names, RG_GS_NAMED_VALUES);
    }
    if (max == 1 && lua_isboolean(L, -1))
        return (uint32_t)lua_toboolean(L, -1);
    return (uint32_t)rg_lua_integer(L, -1, key, 0, max);
}

/* An integer, or a table of fields laid over its `value`. Without either, Q is 1 and the rest 0. */
static rg_gs_quadword read_fields(lua_State *L, int index, const char *what, rg_gs_register layout)
{
    index = lua_absindex(L, index);
    if (lua_type(L, index) == LUA_TNUMBER)
        return (rg_gs_quadword){{(uint64_t)rg_lua_integer(L, index, what, INT64_MIN, INT64_MAX)}};

    rg_gs_field first = 0;
    while (first < RG_GS_FIELD_COUNT && rg_gs_fields[first].layout != layout)
        first++;
    char texts[MAX_FIELDS][KEY_SIZE] = {0};
    const char *keys[MAX_FIELDS + 1] = {0};
    for (uint32_t i = 0; first + i < RG_GS_FIELD_COUNT && rg_gs_fields[first + i].layout == layout; i++) {
        for (size_t j = 0; rg_gs_fields[first + i].name[j]; j++)
            texts[i][j] = (char)tolower(rg_gs_fields[first + i].name[j]);
        keys[i] = texts[i];
    }
    rg_lua_check_keys(L, index, what, keys, (const char *const[]){"value", NULL});

    rg_gs_quadword quadword = {0};
    if (layout == RG_GS_RGBAQ || layout == RG_GS_PACKED_ST)
        rg_gs_quadword_put(&quadword, layout == RG_GS_RGBAQ ? RG_GS_RGBAQ_Q : RG_GS_PACKED_ST_Q,
                           rg_bits_of(1));
    quadword.half[0] =
        (uint64_t)rg_lua_integer_field(L, index, "value", INT64_MIN, INT64_MAX, (int64_t)quadword.half[0]);
    for (uint32_t i = 0; keys[i]; i++) {
        if (rg_lua_field(L, index, keys[i])) {
            rg_gs_quadword_put(&quadword, first + i, read_field(L, first + i, keys[i]));
            lua_pop(L, 1);
        }
    }
    return quadword;
}

static uint64_t read_value(lua_State *L, int index, uint32_t address)
{
    return read_fields(L, index, rg_gs_register_name(address), rg_gs_register_layout(address)).half[0];
}

static int make_tag(lua_State *L)
{
    rg_lua_check_keys(L, 1, "the argument",
                      (const char *const[]){"nloop", "eop", "flg", "prim", "regs", NULL}, NULL);
    rg_gs_tag tag = {
        .loops = (uint32_t)rg_lua_integer_field(L, 1, "nloop", 0, rg_gs_field_max(RG_GS_TAG_NLOOP), 1),
        .continues = !rg_lua_boolean_field(L, 1, "eop", true),
    };
    if (rg_lua_field(L, 1, "flg"))
        tag.mode = read_field(L, RG_GS_TAG_FLG, "flg");
    tag.has_prim = rg_lua_field(L, 1, "prim");
    if (tag.has_prim)
        tag.prim = (uint32_t)read_value(L, -1, RG_GS_PRIM);
    if (tag.mode < RG_GS_FLG_IMAGE) {
        int regs = rg_lua_required_field(L, 1, "regs");
        tag.descriptor_count = rg_lua_list(L, regs, "regs", 1, 16);
        for (uint32_t i = 0; i < tag.descriptor_count; i++) {
            lua_geti(L, regs, i + 1);
            tag.descriptors |= (uint64_t)read_address(L, -1, "descriptor", 16) << 4 * i;
            lua_pop(L, 1);
        }
    }
    rg_gs_quadword quadword = rg_gs_make_tag(tag);
    lua_pushlstring(L, (const char *)&quadword, sizeof quadword);
    return 1;
}

typedef enum { AS_ADDRESS_AND_DATA, AS_PACKED, AS_REGLIST } encoding;

/* Pushes the bytes of the arguments, which alternate between registers and values. */
static int push_writes(lua_State *L, encoding how)
{
    int count = lua_gettop(L) / 2;
    if (lua_gettop(L) % 2)
        rg_lua_fail(L, "takes pairs of a register's name and its value, but has %d arguments", lua_gettop(L));
    size_t size = how == AS_REGLIST ? sizeof(uint64_t) : sizeof(rg_gs_quadword);
    char *bytes = rg_lua_scratch(L, (size_t)count, size);
    for (int i = 0; i < count; i++) {
        uint32_t address = read_address(L, 2 * i + 1, "register", RG_GS_ADDRESS_COUNT);
        rg_gs_quadword quadword =
            how == AS_PACKED && address < RG_GS_XYZF3
                ? read_fields(L, 2 * i + 2, rg_gs_register_name(address), rg_gs_packed_layout(address))
                : (rg_gs_quadword){{read_value(L, 2 * i + 2, address), address}};
        memcpy(bytes + (size_t)i * size, &quadword, size);
    }
    lua_pushlstring(L, bytes, (size_t)count * size);
    return 1;
}

static int make_set(lua_State *L)
{
    uint32_t count = (uint32_t)lua_gettop(L) / 2;
    if (count > rg_gs_field_max(RG_GS_TAG_NLOOP))
        rg_lua_fail(L, "one tag holds at most %u writes", rg_gs_field_max(RG_GS_TAG_NLOOP));
    push_writes(L, AS_ADDRESS_AND_DATA);
    rg_gs_quadword tag =
        rg_gs_make_tag((rg_gs_tag){.loops = count, .descriptor_count = 1, .descriptors = RG_GS_AD});
    lua_pushlstring(L, (const char *)&tag, sizeof tag);
    lua_insert(L, -2);
    lua_concat(L, 2);
    return 1;
}

static int make_packed(lua_State *L)
{
    return push_writes(L, AS_PACKED);
}

static int make_reglist(lua_State *L)
{
    return push_writes(L, AS_REGLIST);
}

void rg_lua_open_gs_registers(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"tag", make_tag}, {"set", make_set}, {"packed", make_packed}, {"reglist", make_reglist}, {0}};
    rg_lua_add_functions(L, "gs", functions);
}
