/* gfx.shadertoy. A buffer holds GL's first row first, so only the image has to be turned upright. */
#include "scene/bindings/binding.h"
#include "scene/bindings/gfx_draw.h"
#include "scene/bindings/gfx_target.h"
#include "scene/bindings/gfx_texture.h"
#include "scene/bindings/shader.h"
#include "scene/bindings/shadertoy_uniforms.h"

#include <ctype.h>
#include <string.h>

/* It gives the varyings of glslViewer, three.js, raylib and OpenGL 2. Those that are not read cost nothing.
 */
#define VERTEX_SHADER(sign)                                                                                  \
    "#version 330 compatibility\n"                                                                           \
    "in vec2 position;\n"                                                                                    \
    "out vec2 v_texcoord, vUv, fragTexCoord;\n"                                                              \
    "out vec4 fragColor;\n"                                                                                  \
    "void main() {\n"                                                                                        \
    "  v_texcoord = vUv = fragTexCoord = vec2(position.x, " sign "position.y) * 0.5 + 0.5;\n"                \
    "  gl_TexCoord[0] = vec4(v_texcoord, 0.0, 1.0);\n"                                                       \
    "  gl_FrontColor = fragColor = vec4(1.0);\n"                                                             \
    "  gl_Position = vec4(position, 0.5, 1.0);\n"                                                            \
    "}\n"

enum { IMAGE = 4, PASS_COUNT, NO_BUFFER = PASS_COUNT, MOST_STEPS = 100000 };

static const char *const pass_names[] = {"a", "b", "c", "d", "image", NULL};

typedef struct {
    uint32_t buffer;            /* or NO_BUFFER */
    rg_texture_binding binding; /* of a buffer, only the sampler */
} channel;

typedef struct {
    int table, shader, uniforms; /* stack indices; 0 for what is absent */
    channel channels[RG_TOY_CHANNELS];
    rg_target target;
    rg_texture held; /* a snapshot, unless the buffer was drawn since */
} pass;

typedef struct {
    lua_State *L;
    rg_size size;
    rg_mesh cover;
    rg_glsl common;
    pass passes[PASS_COUNT];
} toy;

static rg_glsl read_glsl(lua_State *L, int table, const char *name)
{
    rg_glsl glsl = rg_lua_read_glsl(L, table, "path", "code");
    if (!glsl.name && !glsl.text)
        rg_lua_fail(L, "%s needs path or code", name);
    rg_lua_load_glsl(L, &glsl);
    return glsl;
}

static uint32_t buffer_named(lua_State *L, int value)
{
    size_t length = 0;
    const char *name = lua_type(L, value) == LUA_TSTRING ? lua_tolstring(L, value, &length) : "";
    int letter = tolower((unsigned char)*name);
    return length == 1 && letter >= 'a' && letter <= 'd' ? (uint32_t)(letter - 'a') : NO_BUFFER;
}

static channel read_channel(const toy *self, int value, const char *what)
{
    lua_State *L = self->L;
    bool is_table = lua_istable(L, value);
    uint32_t buffer = buffer_named(L, is_table && rg_lua_field(L, value, "texture") ? -1 : value);
    if (buffer == NO_BUFFER)
        return (channel){NO_BUFFER, rg_lua_texture_binding(L, value, what, (rg_sampler){0})};
    if (!self->passes[buffer].table)
        rg_lua_fail(L, "%s is the buffer %s, but there is no such pass", what, pass_names[buffer]);
    rg_sampler sampler = {.min_filter = RG_FILTER_LINEAR,
                          .mag_filter = RG_FILTER_LINEAR,
                          .wrap_u = RG_WRAP_CLAMP,
                          .wrap_v = RG_WRAP_CLAMP};
    if (is_table)
        rg_lua_check_keys(L, value, what, (const char *const[]){"texture", "sampler", NULL}, NULL);
    if (is_table && rg_lua_field(L, value, "sampler"))
        sampler = rg_lua_sampler(L, -1, "sampler");
    return (channel){buffer, {.sampler = sampler}};
}

/* The list may have gaps. */
static void read_channels(toy *self, uint32_t number)
{
    lua_State *L = self->L;
    pass *reader = &self->passes[number];
    for (uint32_t i = 0; i < RG_TOY_CHANNELS; i++)
        reader->channels[i].buffer = NO_BUFFER;
    if (!rg_lua_field(L, reader->table, "channels"))
        return;
    int list = lua_gettop(L);
    if (!lua_istable(L, list))
        rg_lua_fail_type(L, list, "channels", "a list");
    uint32_t count = rg_lua_push_sorted_keys(L, list);
    for (uint32_t i = 0; i < count; i++) {
        lua_rawgeti(L, list + 1, i + 1);
        int slot = (int)rg_lua_integer(L, -1, "a position in channels", 1, RG_TOY_CHANNELS) - 1;
        const char *what = lua_pushfstring(L, "iChannel%d of %s", slot, pass_names[number]);
        if (lua_rawgeti(L, list, slot + 1) != LUA_TBOOLEAN || lua_toboolean(L, -1))
            reader->channels[slot] = read_channel(self, lua_gettop(L), what);
        lua_settop(L, list + 1);
    }
}

static rg_sampler_type type_of(const rg_frame *frame, rg_texture texture)
{
    return texture.id ? (rg_sampler_type)frame->textures[texture.id - 1].kind : RG_SAMPLER_2D;
}

static void compile(toy *self, uint32_t number)
{
    lua_State *L = self->L;
    pass *each = &self->passes[number];
    rg_toy setting = {.height = self->size.height, .is_upright = number == IMAGE};
    for (uint32_t i = 0; i < RG_TOY_CHANNELS; i++)
        setting.channels[i] = type_of(rg_lua_frame(L), each->channels[i].binding.texture);
    rg_glsl fragment = read_glsl(L, each->table, pass_names[number]);
    fragment.toy = &setting;
    fragment.common = self->common.name ? &self->common : NULL;
    const char *text = setting.is_upright ? VERTEX_SHADER("") : VERTEX_SHADER("-");
    rg_glsl stages[RG_STAGE_COUNT] = {
        [RG_STAGE_VERTEX] = {.name = "gfx.shadertoy", .text = text, .size = strlen(text)},
        [RG_STAGE_FRAGMENT] = fragment};
    rg_lua_push_shader(L, stages);
    each->shader = lua_gettop(L);
}

static void clear(lua_State *L, rg_target target, float alpha)
{
    rg_clear_desc desc = {.has_float_color = true, .float_color = {0, 0, 0, alpha}};
    rg_error error;
    if (!rg_frame_clear(rg_lua_frame(L), target, rg_lua_origin(L), &desc, &error))
        rg_lua_raise(L, &error);
}

/* A replay holds the target, the snapshot that is being read and the next, however many steps there are. */
static rg_target add_buffer(lua_State *L, rg_size size)
{
    rg_target_desc desc = {.width = size.width, .height = size.height, .format = RG_FORMAT_RGBA32F};
    rg_error error;
    rg_target target = rg_frame_add_target_as(rg_lua_frame(L), &desc, &error);
    if (!target.id)
        rg_lua_raise(L, &error);
    rg_sandbox_charge(L, 3 * rg_color_bytes(&desc));
    return target;
}

static void prepare(toy *self, uint32_t number, rg_target picture)
{
    static const char *const keys[] = {"path", "code", "channels", "uniforms", NULL};
    lua_State *L = self->L;
    pass *each = &self->passes[number];
    luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
    rg_lua_check_keys(L, each->table, pass_names[number], keys, NULL);
    if (rg_lua_field(L, each->table, "uniforms"))
        each->uniforms = lua_gettop(L);
    if (each->uniforms && !lua_istable(L, each->uniforms))
        rg_lua_fail_type(L, each->uniforms, "uniforms", "a table");
    read_channels(self, number);
    compile(self, number);
    each->target = number == IMAGE ? picture : add_buffer(L, self->size);
}

/* One triangle, so that no quad is shaded twice. */
static rg_mesh add_cover(lua_State *L)
{
    static const float corners[] = {-1, -1, 3, -1, -1, 3};
    const rg_attribute position = {{"position"}, 2, corners};
    const rg_mesh_desc desc = {.vertex_count = 3, .attributes = &position, .attribute_count = 1};
    rg_error error;
    rg_mesh mesh = rg_frame_add_mesh(rg_lua_frame(L), &desc, &error);
    if (!mesh.id)
        rg_lua_raise(L, &error);
    return mesh;
}

static rg_texture contents(lua_State *L, pass *buffer)
{
    rg_error error;
    if (!buffer->held.id)
        buffer->held = rg_frame_snapshot(rg_lua_frame(L), buffer->target, rg_lua_origin(L), &error);
    if (!buffer->held.id)
        rg_lua_raise(L, &error);
    return buffer->held;
}

static void draw(toy *self, uint32_t number, rg_toy_moment moment)
{
    lua_State *L = self->L;
    pass *each = &self->passes[number];
    for (uint32_t i = 0; i < RG_TOY_CHANNELS; i++) {
        moment.channels[i] = each->channels[i].binding;
        if (each->channels[i].buffer != NO_BUFFER)
            moment.channels[i].texture = contents(L, &self->passes[each->channels[i].buffer]);
    }
    const rg_lua_draw drawing = {
        .desc = {.mesh = self->cover, .keep_color = number == IMAGE ? UINT32_C(0xff) << 24 : 0},
        .shader = each->shader,
        .uniforms = each->uniforms,
        .supply = rg_lua_supply_toy_uniform,
        .supplier_context = &moment};
    rg_lua_record_draw_on(L, each->target, &drawing);
    each->held = (rg_texture){0};
    rg_sandbox_check(L);
}

static bool may_discard(const rg_shader *shader)
{
    const rg_program_desc *program = &shader->programs[RG_STAGE_FRAGMENT];
    for (uint32_t i = 0; i < program->instruction_count; i++)
        if (program->instructions[i].op == RG_OP_DISCARD)
            return true;
    return false;
}

static void run_steps(toy *self)
{
    lua_State *L = self->L;
    double time = rg_lua_field(L, 1, "time") ? rg_lua_number(L, -1, "time") : 0;
    int64_t steps = rg_lua_integer_field(L, 1, "steps", 1, MOST_STEPS, 1);
    int64_t first = rg_lua_integer_field(L, 1, "first_frame", 0, INT32_MAX - (steps - 1), 0);
    /* An earlier step's image shows only where the later ones discard. */
    bool image_lasts = may_discard(rg_lua_compiled_shader(L, self->passes[IMAGE].shader));
    for (int64_t step = 0; step < steps; step++) {
        const rg_toy_moment moment = {.size = self->size,
                                      .time = time + (double)(first + step) / RG_TOY_FRAME_RATE,
                                      .frame = (int32_t)(first + step)};
        for (uint32_t i = 0; i < PASS_COUNT; i++)
            if (self->passes[i].table && (i != IMAGE || image_lasts || step == steps - 1))
                draw(self, i, moment);
    }
}

static int gfx_shadertoy(lua_State *L)
{
    static const char *const keys[] = {"common", "time", "steps", "first_frame", NULL};
    rg_target picture = rg_lua_begin_commands(L, NULL);
    rg_lua_check_keys(L, 1, "the argument", pass_names, keys);
    toy self = {.L = L, .size = rg_lua_frame(L)->targets[picture.id], .cover = add_cover(L)};
    self.passes[IMAGE].table = rg_lua_required_field(L, 1, "image");
    for (uint32_t i = 0; i < IMAGE; i++)
        self.passes[i].table = rg_lua_field(L, 1, pass_names[i]) ? lua_gettop(L) : 0;
    if (rg_lua_field(L, 1, "common")) {
        rg_lua_check_keys(L, -1, "common", (const char *const[]){"path", "code", NULL}, NULL);
        self.common = read_glsl(L, lua_gettop(L), "common");
    }
    for (uint32_t i = 0; i < PASS_COUNT; i++)
        if (self.passes[i].table)
            prepare(&self, i, picture);
    for (uint32_t i = 0; i < PASS_COUNT; i++)
        if (self.passes[i].table)
            clear(L, self.passes[i].target, i == IMAGE ? 1 : 0);
    run_steps(&self);
    return 0;
}

void rg_lua_open_shadertoy(lua_State *L)
{
    rg_lua_add_functions(L, "gfx", (const luaL_Reg[]){{"shadertoy", gfx_shadertoy}, {NULL, NULL}});
}
