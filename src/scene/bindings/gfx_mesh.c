#include "scene/bindings/gfx_mesh.h"

#include "raster/names.h"
#include "raster/topology.h"
#include "scene/bindings/binding.h"
#include "scene/bindings/mat.h"
#include "scene/bindings/packed.h"

#include <math.h>
#include <string.h>

static const char MESH[] = "mesh";
static const float ABSENT[4] = {0, 0, 0, 1};

static const char *const STANDARD_NAMES[] = {"position", "uv", "color", "normal", NULL};

typedef struct {
    uint32_t min, max;
} component_range;

typedef struct {
    rg_mesh_desc desc;
    rg_attribute attributes[RG_MAX_ATTRIBUTES];
    bool of_instances; /* its vertices stand for a draw's instances */
} mesh_builder;

rg_mesh rg_lua_mesh(lua_State *L, int index, const char *what)
{
    return *(rg_mesh *)rg_lua_object(L, index, what, MESH);
}

void rg_lua_push_mesh(lua_State *L, rg_mesh mesh)
{
    *(rg_mesh *)rg_lua_new_object(L, MESH, sizeof mesh) = mesh;
}

static component_range components_of(const char *name)
{
    static const component_range standard[] = {{2, 4}, {2, 2}, {3, 4}, {3, 3}};
    for (int i = 0; STANDARD_NAMES[i]; i++)
        if (strcmp(name, STANDARD_NAMES[i]) == 0)
            return standard[i];
    return (component_range){1, 4};
}

/* Reads the vertex on top of the stack without naming it, as that is slow. Returns 0 if anything is amiss. */
static uint32_t try_vertex(lua_State *L, component_range range, float values[4])
{
    lua_Unsigned count = lua_istable(L, -1) ? lua_rawlen(L, -1) : 0;
    if (count < range.min || count > range.max)
        return 0;
    bool good = true;
    for (int i = 0; i < (int)count; i++) {
        double value = lua_rawgeti(L, -1 - i, i + 1) == LUA_TNUMBER ? lua_tonumber(L, -1) : NAN;
        good = good && fabs(value) <= RG_LARGEST_AS_FLOAT;
        values[i] = good ? (float)value : 0;
    }
    lua_pop(L, (int)count);
    return good ? (uint32_t)count : 0;
}

static uint32_t read_vertex(lua_State *L, int list, uint32_t vertex, const char *name, component_range range,
                            float values[4])
{
    memcpy(values, ABSENT, sizeof ABSENT);
    lua_rawgeti(L, list, (lua_Integer)vertex + 1);
    uint32_t count = try_vertex(L, range, values);
    if (!count && range.min == 1 && lua_type(L, -1) == LUA_TNUMBER) {
        values[count++] = rg_lua_float(L, -1, name);
    } else if (!count) {
        const char *what = lua_pushfstring(L, "%s[%I]", name, (lua_Integer)vertex + 1);
        count = rg_lua_floats(L, -2, what, range.min, range.max, values);
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
    return count;
}

/* The widest vertex sets the number of components; meeting a wider one starts the list over. */
static uint32_t read_listed_attribute(lua_State *L, int list, rg_attribute *attribute)
{
    const char *name = attribute->name.text;
    component_range range = components_of(name);
    uint32_t count = rg_lua_list(L, list, name, 0, RG_MAX_VERTICES), width = 0;
    float *values = rg_lua_scratch(L, 0, 0), vertex[4];
    for (uint32_t i = 0; i < count;) {
        uint32_t components = read_vertex(L, list, i, name, range, vertex);
        if (components > width) {
            width = components;
            lua_pop(L, 1);
            values = rg_lua_scratch(L, count, width * sizeof *values);
            i = 0;
        } else {
            memcpy(values + (size_t)i++ * width, vertex, width * sizeof *values);
        }
    }
    attribute->components = count ? width : range.min;
    attribute->values = values;
    return count;
}

/* Whether the value is a table with named keys only. */
static bool is_packed(lua_State *L, int index)
{
    int top = lua_gettop(L);
    bool packed = lua_istable(L, index) && lua_rawlen(L, index) == 0 &&
                  (rg_lua_field(L, index, "bytes") || rg_lua_field(L, index, "format"));
    lua_settop(L, top);
    return packed;
}

static rg_attribute *name_attribute(lua_State *L, mesh_builder *mesh, const char *name)
{
    rg_mesh_desc *desc = &mesh->desc;
    if (!name[0] || strlen(name) >= RG_NAME_SIZE)
        rg_lua_fail(L, "the attribute name '%s' must have 1 to %d bytes", name, RG_NAME_SIZE - 1);
    if (rg_mesh_attribute(desc, name))
        rg_lua_fail(L, "the attribute '%s' is given twice", name);
    if (desc->attribute_count == RG_MAX_ATTRIBUTES)
        rg_lua_fail(L, "%s limited to %d attributes, and a matrix counts as 4",
                    mesh->of_instances ? "instances are" : "a mesh is", RG_MAX_ATTRIBUTES);
    rg_attribute *attribute = &mesh->attributes[desc->attribute_count++];
    memcpy(attribute->name.text, name, strlen(name) + 1);
    return attribute;
}

static void set_count(lua_State *L, mesh_builder *mesh, bool is_first, const char *name, uint32_t count)
{
    if (!is_first && count != mesh->desc.vertex_count)
        rg_lua_fail(L, "%s has %u %s, but %.*s has %u", name, count,
                    mesh->of_instances ? "entries" : "vertices",
                    (int)strcspn(mesh->attributes[0].name.text, "["), mesh->attributes[0].name.text,
                    mesh->desc.vertex_count);
    mesh->desc.vertex_count = count;
}

/* Whether the value is a list that starts with a `mat` value, or with 16 numbers. */
static bool holds_matrices(lua_State *L, int list)
{
    if (!lua_istable(L, list))
        return false;
    bool matrices =
        lua_rawgeti(L, list, 1) == LUA_TTABLE ? lua_rawlen(L, -1) == 16 : rg_lua_test_matrix(L, -1) != NULL;
    lua_pop(L, 1);
    return matrices;
}

/* Each column becomes an attribute, named as a shader's matrix asks for it. */
static void add_matrices(lua_State *L, mesh_builder *mesh, int list, const char *name)
{
    uint32_t count = rg_lua_list(L, list, name, 0, RG_MAX_VERTICES);
    set_count(L, mesh, !mesh->desc.attribute_count, name, count);
    float *columns = rg_lua_scratch(L, count, 16 * sizeof *columns), values[16];
    for (uint32_t i = 0; i < count; i++) {
        const char *what = lua_pushfstring(L, "%s[%I]", name, (lua_Integer)i + 1);
        lua_rawgeti(L, list, (lua_Integer)i + 1);
        rg_matrix matrix = rg_lua_matrix(L, -1, what);
        rg_lua_matrix_floats(L, &matrix, what, values);
        for (size_t column = 0; column < 4; column++)
            memcpy(columns + 4 * (column * count + i), values + 4 * column, 4 * sizeof *values);
        lua_pop(L, 2);
    }
    for (size_t column = 0; column < 4; column++) {
        rg_attribute *attribute = name_attribute(L, mesh, lua_pushfstring(L, "%s[%d]", name, (int)column));
        attribute->components = 4;
        attribute->values = columns + 4 * column * count;
        lua_pop(L, 1);
    }
}

/* Adds the attribute on top of the stack. `interleaved` is the mesh's table for a part of its layout, else 0.
 */
static void add_attribute(lua_State *L, mesh_builder *mesh, const char *name, int interleaved)
{
    int value = lua_gettop(L);
    if (!interleaved && components_of(name).min == 1 && holds_matrices(L, value)) {
        add_matrices(L, mesh, value, name);
        return;
    }
    rg_attribute *attribute = name_attribute(L, mesh, name);
    uint32_t count;
    if (interleaved)
        count = rg_lua_interleaved_attribute(L, value, interleaved, attribute);
    else if (is_packed(L, value))
        count = rg_lua_packed_attribute(L, value, attribute);
    else
        count = read_listed_attribute(L, value, attribute);

    if (attribute->components < components_of(name).min)
        rg_lua_fail(L, "%s needs at least %u components", name, components_of(name).min);
    set_count(L, mesh, attribute == mesh->attributes, name, count);
}

static void add_named_attributes(lua_State *L, mesh_builder *mesh, const char *what, int interleaved)
{
    int table = lua_gettop(L);
    if (!lua_istable(L, table))
        rg_lua_fail_type(L, table, what, "a table of attributes by name");
    uint32_t count = rg_lua_push_sorted_keys(L, table);
    for (uint32_t i = 1; i <= count; i++) {
        lua_rawgeti(L, table + 1, i);
        const char *name = rg_lua_string(L, -1, "an attribute's name", NULL);
        rg_lua_required_field(L, table, name);
        add_attribute(L, mesh, name, interleaved);
    }
}

static _Noreturn void fail_index(lua_State *L, uint32_t item, lua_Integer index, uint32_t vertex_count)
{
    rg_lua_fail(
        L, "indices[%u] is %lld, which is out of range: the mesh has %u vertices, and an index counts from 0",
        item + 1, index, vertex_count);
}

static const uint32_t *read_listed_indices(lua_State *L, int list, rg_mesh_desc *desc)
{
    desc->index_count = rg_lua_list(L, list, "indices", 0, RG_MAX_INDICES);
    uint32_t *indices = rg_lua_scratch(L, desc->index_count, sizeof *indices);
    for (uint32_t i = 0; i < desc->index_count; i++) {
        int is_integer = lua_rawgeti(L, list, (lua_Integer)i + 1) == LUA_TNUMBER;
        lua_Integer index = is_integer ? lua_tointegerx(L, -1, &is_integer) : 0;
        if (!is_integer)
            rg_lua_fail_type(L, -2, lua_pushfstring(L, "indices[%I]", (lua_Integer)i + 1), "an integer");
        if (index < 0 || index >= desc->vertex_count)
            fail_index(L, i, index, desc->vertex_count);
        indices[i] = (uint32_t)index;
        lua_pop(L, 1);
    }
    return indices;
}

static void read_indices(lua_State *L, int value, rg_mesh_desc *desc)
{
    if (!is_packed(L, value)) {
        desc->indices = read_listed_indices(L, value, desc);
        return;
    }
    desc->indices = rg_lua_packed_indices(L, value, &desc->index_count);
    for (uint32_t i = 0; i < desc->index_count; i++)
        if (desc->indices[i] >= desc->vertex_count)
            fail_index(L, i, desc->indices[i], desc->vertex_count);
}

static rg_mesh add_mesh(lua_State *L, const rg_mesh_desc *desc)
{
    rg_error error;
    rg_mesh mesh = rg_frame_add_mesh(rg_lua_frame(L), desc, &error);
    if (!mesh.id)
        rg_lua_raise(L, &error);
    return mesh;
}

static int finish_mesh(lua_State *L, const rg_mesh_desc *desc)
{
    rg_topology_shape shape = rg_shape_of(desc->topology);
    uint32_t corners = rg_mesh_corner_count(desc);
    if (corners % shape.step)
        rg_lua_fail(L, "a list of %ss needs a multiple of %u %s, not %u", rg_primitive_name(shape.kind),
                    shape.step, desc->indices ? "indices" : "vertices", corners);
    rg_lua_push_mesh(L, add_mesh(L, desc));
    return 1;
}

void rg_lua_read_instance_attributes(lua_State *L, rg_draw_desc *draw)
{
    int top = lua_gettop(L);
    luaL_checkstack(L, 4 * RG_MAX_ATTRIBUTES + LUA_MINSTACK, NULL);
    mesh_builder mesh = {.desc = {.topology = RG_TOPOLOGY_POINTS, .attributes = mesh.attributes},
                         .of_instances = true};
    add_named_attributes(L, &mesh, "instance_attributes", 0);
    if (mesh.desc.attribute_count) {
        if (draw->has_instances && draw->instances != mesh.desc.vertex_count)
            rg_lua_fail(L, "instances is %u, but the lists of instance_attributes have %u entries",
                        draw->instances, mesh.desc.vertex_count);
        draw->has_instances = true;
        draw->instances = mesh.desc.vertex_count;
        draw->instance_attributes = add_mesh(L, &mesh.desc);
    }
    lua_settop(L, top);
}

static rg_topology read_topology(lua_State *L)
{
    /* Rectangles are for the front ends alone. */
    static const rg_topology offered[] = {RG_TOPOLOGY_TRIANGLES, RG_TOPOLOGY_STRIP, RG_TOPOLOGY_FAN,
                                          RG_TOPOLOGY_POINTS,    RG_TOPOLOGY_LINES, RG_TOPOLOGY_LINE_STRIP,
                                          RG_TOPOLOGY_LINE_LOOP};
    enum { COUNT = sizeof offered / sizeof *offered };
    const char *names[COUNT + 1] = {0};
    for (size_t i = 0; i < COUNT; i++)
        names[i] = rg_topology_names[offered[i]];
    return offered[rg_lua_enum_field(L, 1, "topology", names, 0)];
}

static int gfx_mesh(lua_State *L)
{
    static const char *const keys[] = {"indices", "topology", "attributes", "vertices",
                                       "stride",  "layout",   NULL};
    rg_lua_check_keys(L, 1, "the argument", STANDARD_NAMES, keys);
    mesh_builder mesh = {.desc.attributes = mesh.attributes};
    mesh.desc.topology = read_topology(L);

    for (const char *const *name = STANDARD_NAMES; *name; name++)
        if (rg_lua_field(L, 1, *name))
            add_attribute(L, &mesh, *name, 0);
    if (rg_lua_field(L, 1, "attributes"))
        add_named_attributes(L, &mesh, "attributes", 0);
    if (rg_lua_field(L, 1, "layout"))
        add_named_attributes(L, &mesh, "layout", 1);
    else if (rg_lua_field(L, 1, "vertices") || rg_lua_field(L, 1, "stride"))
        rg_lua_fail(L, "vertices and stride need a layout; a list of points goes under position");
    if (!mesh.desc.attribute_count)
        rg_lua_required_field(L, 1, "position");

    if (rg_lua_field(L, 1, "indices"))
        read_indices(L, lua_gettop(L), &mesh.desc);
    return finish_mesh(L, &mesh.desc);
}

static int gfx_quad(lua_State *L)
{
    enum { OPTIONS = 5 };
    static const char *const keys[] = {"z", "uv", "color", NULL};
    float x = rg_lua_float(L, 1, "x"), y = rg_lua_float(L, 2, "y"), z = 0, uv[4] = {0, 0, 1, 1};
    float right = x + rg_lua_float(L, 3, "width"), bottom = y + rg_lua_float(L, 4, "height");
    bool has_options = !lua_isnoneornil(L, OPTIONS);
    if (has_options) {
        rg_lua_check_keys(L, OPTIONS, "the fifth argument", keys, NULL);
        if (rg_lua_field(L, OPTIONS, "z"))
            z = rg_lua_float(L, -1, "z");
        if (rg_lua_field(L, OPTIONS, "uv"))
            rg_lua_floats(L, -1, "uv", 4, 4, uv);
    }

    /* The corners come in reading order, and these indices make them face the front. */
    static const uint32_t indices[] = {0, 2, 1, 1, 2, 3};
    const float positions[] = {x, y, z, right, y, z, x, bottom, z, right, bottom, z};
    const float uvs[] = {uv[0], uv[1], uv[2], uv[1], uv[0], uv[3], uv[2], uv[3]};
    mesh_builder mesh = {
        .desc = {.vertex_count = 4,
                 .attributes = mesh.attributes,
                 .attribute_count = 2,
                 .indices = indices,
                 .index_count = 6},
        .attributes = {{{"position"}, 3, positions}, {{"uv"}, 2, uvs}},
    };
    if (has_options && rg_lua_field(L, OPTIONS, "color"))
        add_attribute(L, &mesh, "color", 0);
    return finish_mesh(L, &mesh.desc);
}

void rg_lua_open_meshes(lua_State *L)
{
    rg_lua_add_type(L, MESH, NULL);
    rg_lua_add_functions(L, "gfx", (const luaL_Reg[]){{"mesh", gfx_mesh}, {"quad", gfx_quad}, {NULL, NULL}});
}
