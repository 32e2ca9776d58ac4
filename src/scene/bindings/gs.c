/* gs.send, gs.send_chain, gs.show and gs.list, and the packets that set up memory: gs.setup and gs.texture.
 */
#include "scene/bindings/gs.h"

#include "ps2/gif.h"
#include "ps2/gs.h"
#include "ps2/mode.h"
#include "ps2/packet.h"
#include "raster/array.h"
#include "scene/bindings/binding.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    rg_gs_warning kind;
    char text[320];
} warning;

typedef struct {
    rg_gs *gs;
    rg_target target;
    bool allows_stale;

    /* Warnings wait here until the call has returned, because reporting one may raise. */
    RG_ARRAY(warning) warnings;
    bool lost_warning;

    /* Held here while Lua may raise. */
    rg_gs_packet packet;
    rg_image png;
    char *listing;
} gs_state;

static bool flush(void *state, rg_error *error)
{
    rg_gs *gs = ((gs_state *)state)->gs;
    return !gs || rg_gs_flush(gs, error);
}

static bool finish(void *state, rg_error *error)
{
    rg_gs *gs = ((gs_state *)state)->gs;
    return !gs || rg_gs_finish(gs, error) || rg_fail(error, error->code, "gs.send: %s", error->message);
}

static void destroy(void *pointer)
{
    gs_state *state = pointer;
    rg_gs_destroy(state->gs);
    rg_gs_packet_free(&state->packet);
    rg_image_free(&state->png);
    free(state->listing);
    free(state->warnings.items);
}

static const rg_front_end front_end = {sizeof(gs_state), flush, finish, destroy};

static void keep_warning(void *context, rg_origin origin, rg_gs_warning kind, const char *text)
{
    (void)origin;
    gs_state *state = context;
    warning kept = {.kind = kind};
    snprintf(kept.text, sizeof kept.text, "%s", text);
    if (state->warnings.count <= RG_SCENE_WARNINGS)
        state->lost_warning |= !rg_array_push(&state->warnings, kept);
}

static gs_state *begin(lua_State *L)
{
    rg_target target = rg_lua_begin_commands(L, &front_end);
    gs_state *state = rg_lua_front_end(L, &front_end);
    if (!state->gs) {
        rg_error error;
        state->target = target;
        state->gs = rg_gs_create(rg_lua_frame(L), target, &error);
        if (!state->gs)
            rg_lua_raise(L, &error);
        rg_gs_on_warning(state->gs, keep_warning, state);
    }
    if (target.id != state->target.id)
        rg_lua_fail(L, "the GS has one picture, and it is already on another target");
    rg_gs_allow_stale(state->gs, state->allows_stale);
    state->warnings.count = 0;
    return state;
}

/* Returns the number of Lua results, which is none. */
static int end(lua_State *L, const gs_state *state, bool succeeded, const rg_error *error)
{
    if (state->lost_warning)
        rg_lua_fail_memory(L);
    for (size_t i = 0; i < state->warnings.count; i++) {
        const warning *next = &state->warnings.items[i];
        rg_lua_warn(L, "%s%s", next->text,
                    next->kind == RG_GS_WARNING_STALE
                        ? " (if that is intended, call gs.allow_stale(true) first)"
                        : "");
    }
    if (!succeeded)
        rg_lua_raise(L, error);
    return 0;
}

static int send_stream(lua_State *L)
{
    size_t size;
    const char *bytes = rg_lua_string(L, 1, "the stream", &size);
    if (lua_gettop(L) > 1)
        rg_lua_fail(L, "takes one string: join packets with ..");
    gs_state *state = begin(L);
    rg_error error;
    return end(L, state, rg_gs_send(state->gs, bytes, size, rg_lua_origin(L), &error), &error);
}

static int send_chain(lua_State *L)
{
    size_t size;
    const char *memory = rg_lua_string(L, 1, "the memory", &size);
    uint32_t address = (uint32_t)rg_lua_integer(L, 2, "the address", 0, UINT32_MAX);
    gs_state *state = begin(L);
    rg_error error;
    return end(L, state, rg_gs_send_chain(state->gs, memory, size, address, rg_lua_origin(L), &error),
               &error);
}

static uint32_t read_shown_format(lua_State *L)
{
    const char *names[RG_GS_NAMED_VALUES + 1] = {0};
    uint32_t formats[RG_GS_NAMED_VALUES], count = 0;
    for (uint32_t format = 0; format < RG_GS_NAMED_VALUES; format++) {
        if (rg_gs_is_frame_format(format)) {
            names[count] = rg_gs_value_name(RG_GS_FRAME_PSM, format);
            formats[count++] = format;
        }
    }
    return formats[rg_lua_enum_field(L, 1, "format", names, 0)];
}

static uint32_t read_address(lua_State *L)
{
    return (uint32_t)rg_lua_integer(L, rg_lua_required_field(L, 1, "address"), "address", 0,
                                    RG_GS_MEMORY_BLOCKS - 1);
}

static int show(lua_State *L)
{
    rg_lua_check_keys(L, 1, "the argument", (const char *const[]){"address", "width", "format", NULL}, NULL);
    uint32_t base = read_address(L);
    uint32_t width = (uint32_t)rg_lua_integer(L, rg_lua_required_field(L, 1, "width"), "width", 64,
                                              64 * (int64_t)rg_gs_field_max(RG_GS_FRAME_FBW));
    if (width % 64)
        rg_lua_fail(L, "width must be a multiple of 64 pixels, not %u", width);
    rg_gs_buffer buffer = {base, width / 64, read_shown_format(L)};
    gs_state *state = begin(L);
    rg_error error;
    return end(L, state, rg_gs_show(state->gs, buffer, rg_lua_origin(L), &error), &error);
}

static int allow_stale(lua_State *L)
{
    ((gs_state *)rg_lua_front_end(L, &front_end))->allows_stale = rg_lua_boolean(L, 1, "the switch");
    return 0;
}

static int list_stream(lua_State *L)
{
    size_t size, length;
    const char *bytes = rg_lua_string(L, 1, "the stream", &size);
    enum { MAX_LISTED_BYTES = 1 << 23 }; /* its text is some ten times as long, and outside Lua's count */
    rg_error error;
    if (!rg_within_limit(size, MAX_LISTED_BYTES, "bytes in a stream that a scene lists", &error))
        rg_lua_raise(L, &error);
    gs_state *state = rg_lua_front_end(L, &front_end);
    free(state->listing);
    state->listing = NULL;
    FILE *out = open_memstream(&state->listing, &length);
    if (!out)
        rg_lua_fail_memory(L);
    if (!rg_gif_list((const uint8_t *)bytes, size, out, &error))
        fprintf(out, "%s\n", error.message);
    bool lost = ferror(out);
    if (fclose(out) != 0 || lost)
        rg_lua_fail_memory(L);
    lua_pushlstring(L, state->listing, length);
    return 1;
}

uint32_t rg_lua_gs_color_field(lua_State *L, int table, uint32_t absent)
{
    if (!rg_lua_field(L, table, "color"))
        return absent;
    uint32_t color = rg_lua_byte_color(L, -1, "color", 0x80);
    lua_pop(L, 1);
    return color;
}

static rg_gs_packet *empty_packet(lua_State *L)
{
    gs_state *state = rg_lua_front_end(L, &front_end);
    rg_gs_packet_free(&state->packet);
    return &state->packet;
}

static int make_setup(lua_State *L)
{
    rg_lua_check_keys(L, 1, "the argument", (const char *const[]){"size", "color", NULL}, NULL);
    rg_size size = rg_lua_size_field(L, 1);
    uint32_t color = rg_lua_gs_color_field(L, 1, 0x80000000), end;
    rg_gs_packet *packet = empty_packet(L);
    rg_error error;
    if (!rg_gs_packet_setup(packet, size, color, &end, &error))
        rg_lua_raise(L, &error);
    lua_pushlstring(L, (const char *)packet->bytes, packet->size);
    lua_pushinteger(L, end);
    return 2;
}

static rg_image read_png(lua_State *L, bool indexed)
{
    const char *path = rg_lua_push_path(L, rg_lua_required_field(L, 1, "path"), "path");
    gs_state *state = rg_lua_front_end(L, &front_end);
    rg_image_free(&state->png);
    rg_error error;
    if (!rg_png_load(path, indexed ? RG_IMAGE_KEEP_INDICES : 0, &state->png, &error))
        rg_lua_raise(L, &error);
    if (indexed && !state->png.indices)
        rg_lua_fail(L, "PSMT8 needs a PNG with a palette, and %s has none", path);
    return state->png;
}

/* The picture points into the scene's strings. */
static rg_image read_pixels(lua_State *L, bool indexed)
{
    rg_size size = rg_lua_size_field(L, 1);
    rg_image image = {.width = size.width, .height = size.height};
    size_t length, wanted = rg_image_bytes(&image) / (indexed ? 4 : 1);
    const char *pixels = rg_lua_string(L, rg_lua_required_field(L, 1, "pixels"), "pixels", &length);
    if (length != wanted)
        rg_lua_fail(L, "pixels must be %zu bytes, not %zu", wanted, length);
    *(indexed ? &image.indices : &image.pixels) = (uint8_t *)pixels;
    if (indexed) {
        const char *palette = rg_lua_string(L, rg_lua_required_field(L, 1, "palette"), "palette", &length);
        if (length % 4 || length > sizeof image.palette)
            rg_lua_fail(L, "palette must be up to 256 colours of 4 bytes, not %zu bytes", length);
        memcpy(image.palette, palette, length);
        image.palette_size = (uint32_t)length / 4;
    } else if (rg_lua_field(L, 1, "palette")) {
        rg_lua_fail(L, "a palette needs format = \"PSMT8\"");
    }
    return image;
}

static int make_texture(lua_State *L)
{
    static const char *const common_keys[] = {"address", "format", "path", NULL};
    static const char *const pixel_keys[] = {"size", "pixels", "palette", NULL};
    rg_lua_check_keys(L, 1, "the argument", common_keys, pixel_keys);
    bool from_png = rg_lua_field(L, 1, "path");
    for (int i = 0; from_png && pixel_keys[i]; i++)
        if (rg_lua_field(L, 1, pixel_keys[i]))
            rg_lua_fail(L, "give path or %s, not both", pixel_keys[i]);
    uint32_t base = read_address(L);
    bool indexed = rg_lua_enum_field(L, 1, "format", (const char *const[]){"PSMCT32", "PSMT8", NULL}, 0);
    rg_image image = from_png ? read_png(L, indexed) : read_pixels(L, indexed);

    rg_gs_packet *packet = empty_packet(L);
    rg_gs_uploaded uploaded;
    rg_error error;
    if (!rg_gs_packet_texture(packet, &image, base, from_png, &uploaded, &error))
        rg_lua_raise(L, &error);
    lua_pushlstring(L, (const char *)packet->bytes, packet->size);
    lua_pushinteger(L, (lua_Integer)uploaded.tex0);
    lua_pushinteger(L, uploaded.end);
    return 3;
}

void rg_lua_open_gs(lua_State *L)
{
    static const luaL_Reg functions[] = {{"send", send_stream},
                                         {"send_chain", send_chain},
                                         {"show", show},
                                         {"allow_stale", allow_stale},
                                         {"list", list_stream},
                                         {"setup", make_setup},
                                         {"texture", make_texture},
                                         {0}};
    rg_lua_add_functions(L, "gs", functions);
}
