#include "rdp/commands.h"

#include "rdp/engine.h"

#include <string.h>

enum { MOST_FIELDS = 40, TRIANGLE_WORDS = 4, BLOCK_WORDS = 8, DEPTH_WORDS = 2 };

typedef enum { NUMBER, SIGNED, QUARTERS, SIGNED_QUARTERS, HEX, COUNT, FLAG } field_kind;

typedef struct {
    const char *name;
    uint8_t high, low; /* bits from 64 on are in the second word */
    field_kind kind;
    const char *const *values; /* a name for each */
} field;

#define NAMES(...)                                                                                           \
    .values = (const char *const[])                                                                          \
    {                                                                                                        \
        __VA_ARGS__                                                                                          \
    }
#define FIELDS(...)                                                                                          \
    (const field[])                                                                                          \
    {                                                                                                        \
        __VA_ARGS__,                                                                                         \
        {                                                                                                    \
            0                                                                                                \
        }                                                                                                    \
    }

static const char *const formats[] = {"RGBA", "YUV", "CI", "IA", "I", "5", "6", "7"};
static const char *const sizes[] = {"4", "8", "16", "32"};
static const char *const blend_colors[] = {"pixel", "memory", "blend", "fog"};
static const char *const first_weights[] = {"alpha", "fog", "shade", "0"};
static const char *const second_weights[] = {"1-A", "coverage", "1", "0"};

/* clang-format off */
static const field triangle_fields[] = {
    {"left", 55, 55, NUMBER, 0}, {"levels", 53, 51, NUMBER, 0}, {"tile", 50, 48, NUMBER, 0},
    {"yl", 45, 32, SIGNED_QUARTERS, 0}, {"ym", 29, 16, SIGNED_QUARTERS, 0}, {"yh", 13, 0, SIGNED_QUARTERS, 0}, {0}};
#define CORNERS \
    {"x0", 23, 12, QUARTERS, 0}, {"y0", 11, 0, QUARTERS, 0}, {"x1", 55, 44, QUARTERS, 0}, {"y1", 43, 32, QUARTERS, 0}
static const field rectangle_fields[] = {
    CORNERS, {"tile", 26, 24, NUMBER, 0}, {"s*32", 127, 112, SIGNED, 0}, {"t*32", 111, 96, SIGNED, 0},
    {"ds*1024", 95, 80, SIGNED, 0}, {"dt*1024", 79, 64, SIGNED, 0}, {0}};
static const field bound_fields[] = {
    {"tile", 26, 24, NUMBER, 0}, {"s0", 55, 44, QUARTERS, 0}, {"t0", 43, 32, QUARTERS, 0},
    {"s1", 23, 12, QUARTERS, 0}, {"t1", 11, 0, QUARTERS, 0}, {0}};
static const field image_fields[] = {
    {"format", 55, 53, .values = formats}, {"bits", 52, 51, .values = sizes}, {"width", 41, 32, COUNT, 0},
    {"address", 23, 0, HEX, 0}, {0}};
static const field color_fields[] = {{"rgba", 31, 0, HEX, 0}, {0}};
#define BLENDER(n, top) \
    {"P" n, (top), (top) - 1, .values = blend_colors}, {"A" n, (top) - 4, (top) - 5, .values = first_weights}, \
    {"M" n, (top) - 8, (top) - 9, .values = blend_colors}, {"B" n, (top) - 12, (top) - 13, .values = second_weights}
#define BIT(name, bit) {name, bit, bit, FLAG, 0}
static const field mode_fields[] = {
    {"cycle", 53, 52, NAMES("one", "two", "copy", "fill")},
    BIT("persp", 51), BIT("detail", 50), BIT("sharpen", 49), BIT("lod", 48), BIT("tlut", 47), BIT("tlut_ia", 46),
    BIT("filter", 45), BIT("mid_texel", 44), BIT("lerp0", 43), BIT("lerp1", 42), BIT("convert_one", 41),
    BIT("key", 40),
    {"dither", 39, 38, NAMES("square", "bayer", "noise", "none")},
    {"alpha_dither", 37, 36, NAMES("pattern", "inverse", "noise", "none")},
    BLENDER("0", 31), BLENDER("1", 29),
    BIT("force_blend", 14), BIT("alpha_from_cvg", 13), BIT("cvg_times_alpha", 12),
    {"z_mode", 11, 10, NAMES("opaque", "interpenetrating", "transparent", "decal")},
    {"coverage", 9, 8, NAMES("clamp", "wrap", "full", "save")},
    BIT("color_on_cvg", 7), BIT("image_read", 6), BIT("z_write", 5), BIT("z_test", 4), BIT("aa", 3),
    BIT("z_prim", 2), BIT("random_threshold", 1), BIT("alpha_test", 0), {0}};
#define AXIS(n, top) \
    BIT("clamp_" n, top), BIT("mirror_" n, (top) - 1), {"mask_" n, (top) - 2, (top) - 5, NUMBER, 0}, \
    {"shift_" n, (top) - 6, (top) - 9, NUMBER, 0}

static const struct {
    const char *name;
    const field *fields;
} commands[RG_RDP_COMMAND_IDS] = {
    [0] = {"No Operation", 0},
    [RG_RDP_TRIANGLE] = {"Triangle", triangle_fields},
    [RG_RDP_TEXTURE_RECTANGLE] = {"Texture Rectangle", rectangle_fields},
    [RG_RDP_FLIPPED_RECTANGLE] = {"Texture Rectangle Flipped", rectangle_fields},
    [RG_RDP_SYNC_LOAD] = {"Sync Load", 0},
    [RG_RDP_SYNC_PIPE] = {"Sync Pipe", 0},
    [RG_RDP_SYNC_TILE] = {"Sync Tile", 0},
    [RG_RDP_SYNC_FULL] = {"Sync Full", 0},
    [RG_RDP_SET_KEY_GB] = {"Set Key GB", FIELDS(
        {"width_g", 55, 44, NUMBER, 0}, {"center_g", 31, 24, NUMBER, 0}, {"scale_g", 23, 16, NUMBER, 0},
        {"width_b", 43, 32, NUMBER, 0}, {"center_b", 15, 8, NUMBER, 0}, {"scale_b", 7, 0, NUMBER, 0})},
    [RG_RDP_SET_KEY_R] = {"Set Key R", FIELDS(
        {"width", 27, 16, NUMBER, 0}, {"center", 15, 8, NUMBER, 0}, {"scale", 7, 0, NUMBER, 0})},
    [RG_RDP_SET_CONVERT] = {"Set Convert", FIELDS(
        {"k0", 53, 45, SIGNED, 0}, {"k1", 44, 36, SIGNED, 0}, {"k2", 35, 27, SIGNED, 0},
        {"k3", 26, 18, SIGNED, 0}, {"k4", 17, 9, NUMBER, 0}, {"k5", 8, 0, SIGNED, 0})},
    [RG_RDP_SET_SCISSOR] = {"Set Scissor", FIELDS(
        {"x0", 55, 44, QUARTERS, 0}, {"y0", 43, 32, QUARTERS, 0}, {"x1", 23, 12, QUARTERS, 0},
        {"y1", 11, 0, QUARTERS, 0}, BIT("field", 25), BIT("odd", 24))},
    [RG_RDP_SET_PRIM_DEPTH] = {"Set Primitive Depth", FIELDS({"z", 30, 16, NUMBER, 0}, {"dz", 15, 0, NUMBER, 0})},
    [RG_RDP_SET_OTHER_MODES] = {"Set Other Modes", mode_fields},
    [RG_RDP_TLUT_LOAD] = {"Load TLUT", bound_fields},
    [RG_RDP_SET_TILE_SIZE] = {"Set Tile Size", bound_fields},
    [RG_RDP_BLOCK_LOAD] = {"Load Block", FIELDS(
        {"tile", 26, 24, NUMBER, 0}, {"s0", 55, 44, NUMBER, 0}, {"t0", 43, 32, NUMBER, 0},
        {"s1", 23, 12, NUMBER, 0}, {"dxt", 11, 0, NUMBER, 0})},
    [RG_RDP_TILE_LOAD] = {"Load Tile", bound_fields},
    [RG_RDP_SET_TILE] = {"Set Tile", FIELDS(
        {"tile", 26, 24, NUMBER, 0}, {"format", 55, 53, .values = formats}, {"bits", 52, 51, .values = sizes},
        {"line", 49, 41, NUMBER, 0}, {"address", 40, 32, NUMBER, 0}, {"palette", 23, 20, NUMBER, 0},
        AXIS("s", 9), AXIS("t", 19))},
    [RG_RDP_FILL_RECTANGLE] = {"Fill Rectangle", FIELDS(CORNERS)},
    [RG_RDP_SET_FILL_COLOR] = {"Set Fill Colour", FIELDS({"bits", 31, 0, HEX, 0})},
    [RG_RDP_SET_FOG_COLOR] = {"Set Fog Colour", color_fields},
    [RG_RDP_SET_BLEND_COLOR] = {"Set Blend Colour", color_fields},
    [RG_RDP_SET_PRIM_COLOR] = {"Set Primitive Colour", FIELDS(
        {"rgba", 31, 0, HEX, 0}, {"min_lod", 44, 40, NUMBER, 0}, {"lod_fraction", 39, 32, NUMBER, 0})},
    [RG_RDP_SET_ENV_COLOR] = {"Set Environment Colour", color_fields},
    /* A to D of the colour and then of alpha, for each cycle. */
    [RG_RDP_SET_COMBINE] = {"Set Combine", FIELDS(
        {"", 55, 52, NUMBER, 0}, {"", 31, 28, NUMBER, 0}, {"", 51, 47, NUMBER, 0}, {"", 17, 15, NUMBER, 0},
        {"", 46, 44, NUMBER, 0}, {"", 14, 12, NUMBER, 0}, {"", 43, 41, NUMBER, 0}, {"", 11, 9, NUMBER, 0},
        {"", 40, 37, NUMBER, 0}, {"", 27, 24, NUMBER, 0}, {"", 36, 32, NUMBER, 0}, {"", 8, 6, NUMBER, 0},
        {"", 23, 21, NUMBER, 0}, {"", 5, 3, NUMBER, 0}, {"", 20, 18, NUMBER, 0}, {"", 2, 0, NUMBER, 0})},
    [RG_RDP_SET_TEXTURE_IMAGE] = {"Set Texture Image", image_fields},
    [RG_RDP_SET_DEPTH_IMAGE] = {"Set Depth Image", FIELDS({"address", 23, 0, HEX, 0})},
    [RG_RDP_SET_COLOR_IMAGE] = {"Set Colour Image", image_fields},
};

#define FIVE_INPUTS RG_RDP_TEXEL0, RG_RDP_TEXEL1, RG_RDP_PRIM, RG_RDP_SHADE, RG_RDP_ENV

/* By place, colour before alpha, and by selector. */
static const uint8_t selections[8][32] = {
    {RG_RDP_COMBINED, FIVE_INPUTS, RG_RDP_ONE, RG_RDP_NOISE},
    {RG_RDP_COMBINED, FIVE_INPUTS, RG_RDP_KEY_CENTER, RG_RDP_K4},
    {RG_RDP_COMBINED, FIVE_INPUTS, RG_RDP_KEY_SCALE, RG_RDP_COMBINED_ALPHA, RG_RDP_TEXEL0_ALPHA,
     RG_RDP_TEXEL1_ALPHA, RG_RDP_PRIM_ALPHA, RG_RDP_SHADE_ALPHA, RG_RDP_ENV_ALPHA, RG_RDP_LOD_FRACTION,
     RG_RDP_PRIM_LOD_FRACTION, RG_RDP_K5},
    {RG_RDP_COMBINED, FIVE_INPUTS, RG_RDP_ONE},
    {RG_RDP_COMBINED, FIVE_INPUTS, RG_RDP_ONE},
    {RG_RDP_COMBINED, FIVE_INPUTS, RG_RDP_ONE},
    {RG_RDP_LOD_FRACTION, FIVE_INPUTS, RG_RDP_PRIM_LOD_FRACTION},
    {RG_RDP_COMBINED, FIVE_INPUTS, RG_RDP_ONE},
};

const char *const rg_rdp_input_names[] = {
    "0", "COMBINED", "TEX0", "TEX1", "PRIM", "SHADE", "ENV",
    "COMBINED_ALPHA", "TEX0_ALPHA", "TEX1_ALPHA", "PRIM_ALPHA", "SHADE_ALPHA", "ENV_ALPHA",
    "1", "NOISE", "KEYCENTER", "KEYSCALE", "K4", "K5", "LOD_FRAC", "PRIM_LOD_FRAC", NULL};
/* clang-format on */

bool rg_rdp_can_select(bool is_alpha, uint32_t place, uint32_t input)
{
    return input < RG_RDP_INPUTS && memchr(selections[4 * is_alpha + place], (int)input, sizeof *selections);
}

static uint32_t kind_of(uint32_t id)
{
    return id / 8 == RG_RDP_TRIANGLE / 8 ? RG_RDP_TRIANGLE : id;
}

uint32_t rg_rdp_command_length(uint32_t id)
{
    if (kind_of(id) == RG_RDP_TRIANGLE)
        return TRIANGLE_WORDS + (id & 4 ? BLOCK_WORDS : 0u) + (id & 2 ? BLOCK_WORDS : 0u) +
               (id & 1 ? DEPTH_WORDS : 0u);
    return id == RG_RDP_TEXTURE_RECTANGLE || id == RG_RDP_FLIPPED_RECTANGLE ? 2 : 1;
}

const char *rg_rdp_command_name(uint32_t id)
{
    return commands[kind_of(id)].name;
}

/* ---- Decoding ---- */

static int32_t signed_field(uint64_t word, int high, int low)
{
    return (int32_t)((int64_t)(word << (63 - high)) >> (63 - high + low));
}

static void read_fields(const uint64_t *words, int32_t values[MOST_FIELDS])
{
    memset(values, 0, MOST_FIELDS * sizeof *values);
    for (const field *each = commands[kind_of(rg_rdp_id_of(*words))].fields; each && each->name; each++) {
        uint32_t bits = (uint32_t)signed_field(words[each->high / 64], each->high % 64, each->low % 64);
        if (each->kind != SIGNED && each->kind != SIGNED_QUARTERS)
            bits &= UINT32_MAX >> (31 - each->high + each->low);
        *values++ = (int32_t)(bits + (each->kind == COUNT));
    }
}

static int32_t joined(const uint64_t *whole, int lane)
{
    return (int32_t)((uint32_t)(whole[0] >> (48 - 16 * lane)) << 16 |
                     (uint16_t)(whole[2] >> (48 - 16 * lane)));
}

static const uint64_t *read_block(const uint64_t *words, int count, rg_rdp_attribute *attributes)
{
    for (int lane = 0; lane < count; lane++)
        attributes[lane] = (rg_rdp_attribute){joined(words, lane), joined(words + 1, lane),
                                              joined(words + 4, lane), joined(words + 5, lane)};
    return words + BLOCK_WORDS;
}

static rg_rdp_primitive triangle_of(const uint64_t *words, const int32_t *values)
{
    uint32_t id = rg_rdp_id_of(*words);
    rg_rdp_primitive triangle = {values[0],
                                 values[1],
                                 values[2],
                                 values[3],
                                 values[4],
                                 values[5],
                                 .given = (id & 4 ? RG_RDP_SHADED : 0u) | (id & 2 ? RG_RDP_TEXTURED : 0u) |
                                          (id & 1 ? RG_RDP_HAS_DEPTH : 0u)};
    for (int edge = 0; edge < RG_RDP_EDGES; edge++)
        triangle.edges[edge] =
            (rg_rdp_edge){signed_field(words[1 + edge], 59, 32), signed_field(words[1 + edge], 29, 0)};
    triangle.leans_left = words[1 + RG_RDP_LONG] >> 31 & 1;
    words += TRIANGLE_WORDS;
    if (id & 4)
        words = read_block(words, 4, triangle.attributes + RG_RDP_RED);
    if (id & 2)
        words = read_block(words, 3, triangle.attributes + RG_RDP_S);
    if (id & 1)
        triangle.attributes[RG_RDP_Z] =
            (rg_rdp_attribute){signed_field(words[0], 63, 32), signed_field(words[0], 31, 0),
                               signed_field(words[1], 63, 32), signed_field(words[1], 31, 0)};
    return triangle;
}

static void set_key(rg_rdp_state *state, uint32_t channel, const int32_t *values)
{
    uint32_t others = ~(255u << 8 * channel);
    state->key_width[channel] = values[0];
    state->key_center = (state->key_center & others) | (uint32_t)values[1] << 8 * channel;
    state->key_scale = (state->key_scale & others) | (uint32_t)values[2] << 8 * channel;
}

static void set_tile(rg_rdp_state *state, const int32_t *values)
{
    rg_rdp_tile *tile = &state->tiles[values[0]];
    rg_rdp_axis s = tile->axes[0], t = tile->axes[1];
    *tile = (rg_rdp_tile){values[1],
                          values[2],
                          values[3],
                          values[4],
                          values[5],
                          {{s.lo, s.hi, values[6], values[7], values[8], values[9]},
                           {t.lo, t.hi, values[10], values[11], values[12], values[13]}}};
}

static const rg_rdp_tile *set_bounds(rg_rdp_state *state, const int32_t *values)
{
    rg_rdp_tile *tile = &state->tiles[values[0]];
    for (int axis = 0; axis < RG_RDP_AXES; axis++) {
        tile->axes[axis].lo = values[1 + axis];
        tile->axes[axis].hi = values[3 + axis];
    }
    return tile;
}

static bool plan_load(rg_rdp_state *state, rg_rdp_load_kind kind, const int32_t *values,
                      rg_rdp_action *action, rg_error *error)
{
    if (state->texture_image.size == RG_RDP_4_BITS)
        return rg_fail(error, RG_ERROR_INPUT, "%s would hang a console",
                       state->texture_image.width ? "a load from a 4-bit image"
                                                  : "a load before any texture image");
    if (kind == RG_RDP_LOAD_PALETTE && values[4] >> 2 > values[2] >> 2)
        return rg_fail(error, RG_ERROR_INPUT, "a palette of several rows would hang a console");
    action->kind = RG_RDP_DO_LOAD;
    action->load = rg_rdp_plan_load(kind, set_bounds(state, values), state->texture_image);
    return true;
}

static void set_state(uint32_t id, const int32_t *values, rg_rdp_state *state)
{
    uint32_t color = __builtin_bswap32((uint32_t)values[0]);
    switch (id) {
    case RG_RDP_SET_KEY_GB:
        set_key(state, 1, values);
        set_key(state, 2, values + 3);
        break;
    case RG_RDP_SET_KEY_R: set_key(state, 0, values); break;
    case RG_RDP_SET_CONVERT: memcpy(state->convert, values, sizeof state->convert); break;
    case RG_RDP_SET_SCISSOR: memcpy(&state->scissor, values, sizeof state->scissor); break;
    case RG_RDP_SET_PRIM_DEPTH:
        state->prim_z = values[0];
        state->prim_dz = values[1];
        break;
    case RG_RDP_SET_OTHER_MODES: memcpy(&state->modes, values, sizeof state->modes); break;
    case RG_RDP_SET_TILE_SIZE: set_bounds(state, values); break;
    case RG_RDP_SET_TILE: set_tile(state, values); break;
    case RG_RDP_SET_FILL_COLOR: state->fill = (uint32_t)values[0]; break;
    case RG_RDP_SET_FOG_COLOR: state->fog = color; break;
    case RG_RDP_SET_BLEND_COLOR: state->blend = color; break;
    case RG_RDP_SET_PRIM_COLOR:
        state->prim = color;
        state->min_lod = values[1];
        state->prim_lod_fraction = values[2];
        break;
    case RG_RDP_SET_ENV_COLOR: state->env = color; break;
    case RG_RDP_SET_COMBINE:
        for (int i = 0; i < 16; i++)
            (i & 4 ? state->combiner[i / 8].alpha : state->combiner[i / 8].color)[i % 4] =
                selections[i % 8][values[i]];
        break;
    case RG_RDP_SET_TEXTURE_IMAGE: memcpy(&state->texture_image, values, sizeof(rg_rdp_image)); break;
    case RG_RDP_SET_DEPTH_IMAGE: state->depth_address = values[0]; break;
    case RG_RDP_SET_COLOR_IMAGE: memcpy(&state->color_image, values, sizeof(rg_rdp_image)); break;
    default: break;
    }
}

bool rg_rdp_decode_command(const uint64_t *words, rg_rdp_state *state, rg_rdp_action *action, rg_error *error)
{
    uint32_t id = kind_of(rg_rdp_id_of(*words));
    int32_t values[MOST_FIELDS];
    read_fields(words, values);
    rg_rdp_rectangle rectangle;
    action->kind = RG_RDP_DO_DRAW;
    switch (id) {
    case RG_RDP_TRIANGLE: action->primitive = triangle_of(words, values); return true;
    case RG_RDP_TEXTURE_RECTANGLE:
    case RG_RDP_FLIPPED_RECTANGLE:
    case RG_RDP_FILL_RECTANGLE:
        memcpy(&rectangle, values, sizeof rectangle);
        action->primitive = rg_rdp_rectangle_of(&state->modes, &rectangle, id != RG_RDP_FILL_RECTANGLE,
                                                id == RG_RDP_FLIPPED_RECTANGLE);
        return true;
    case RG_RDP_TLUT_LOAD: return plan_load(state, RG_RDP_LOAD_PALETTE, values, action, error);
    case RG_RDP_BLOCK_LOAD: return plan_load(state, RG_RDP_LOAD_BLOCK, values, action, error);
    case RG_RDP_TILE_LOAD: return plan_load(state, RG_RDP_LOAD_TILE, values, action, error);
    default:
        action->kind = RG_RDP_DO_NOTHING;
        set_state(id, values, state);
        return true;
    }
}

/* ---- Printing ---- */

static void print_field(const field *each, int32_t value, FILE *out)
{
    if (each->values)
        fprintf(out, " %s=%s", each->name, each->values[value]);
    else if (each->kind == QUARTERS || each->kind == SIGNED_QUARTERS)
        fprintf(out, " %s=%g", each->name, value / 4.0);
    else if (each->kind == HEX)
        fprintf(out, " %s=0x%0*x", each->name, (each->high + 1) / 4, (uint32_t)value);
    else if (each->kind != FLAG)
        fprintf(out, " %s=%d", each->name, value);
    else if (value)
        fprintf(out, " %s", each->name);
}

static void print_combiner(const int32_t *values, FILE *out)
{
    for (int formula = 0; formula < 4; formula++) {
        const char *names[4];
        for (int place = 0; place < 4; place++)
            names[place] = rg_rdp_input_names[selections[formula % 2 * 4 + place][*values++]];
        fprintf(out, " %s%d=(%s-%s)*%s+%s", formula % 2 ? "alpha" : "rgb", formula / 2, names[0], names[1],
                names[2], names[3]);
    }
}

static void print_triangle(const rg_rdp_primitive *triangle, FILE *out)
{
    for (int edge = 0; edge < RG_RDP_EDGES; edge++)
        fprintf(out, "%s%c: x=%.9g slope=%.9g", edge ? "  " : "\n            ", "LHM"[edge],
                triangle -> edges[edge].x / 65536.0, triangle->edges[edge].slope / 65536.0);
    for (int i = 0; i < RG_RDP_ATTRIBUTES; i++) {
        const rg_rdp_attribute *each = &triangle->attributes[i];
        if (triangle->given >> i & 1)
            fprintf(out, "\n            %c: %.9g dx=%.9g de=%.9g dy=%.9g", "RGBASTWZ"[i],
                    each -> start / 65536.0, each -> dx / 65536.0, each -> de / 65536.0,
                    each -> dy / 65536.0);
    }
}

void rg_rdp_print_command(const uint64_t *words, FILE *out)
{
    uint32_t id = kind_of(rg_rdp_id_of(*words));
    int32_t values[MOST_FIELDS];
    read_fields(words, values);
    if (commands[id].name)
        fputs(commands[id].name, out);
    else
        fprintf(out, "Command 0x%02x, which is ignored", id);
    for (size_t i = 0; id != RG_RDP_SET_COMBINE && commands[id].fields && commands[id].fields[i].name; i++)
        print_field(&commands[id].fields[i], values[i], out);
    if (id == RG_RDP_SET_COMBINE)
        print_combiner(values, out);
    if (id == RG_RDP_TRIANGLE) {
        rg_rdp_primitive triangle = triangle_of(words, values);
        print_triangle(&triangle, out);
    }
    fputc('\n', out);
}
