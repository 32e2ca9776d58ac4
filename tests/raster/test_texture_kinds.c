/* Textures other than 2D RGBA8, against a model in doubles that knows nothing of their layout. */
#include "fixture.h"
#include "raster/shorthand.h"
#include "raster/texel_values.h"

#include <math.h>

enum { READS = 64, MOST_TEXELS = 6 * 5 * 5 };

typedef struct {
    rg_texture_desc desc;
    rg_texture_binding binding;
    double greens[MOST_TEXELS];
    float at[3][READS];
} trial;

static double decode_srgb(double c)
{
    return c <= 0.04045 ? c / 12.92 : pow((c + 0.055) / 1.055, 2.4);
}

/* Every channel of a texel is the same. */
static void add_random_texture(trial *t, dice *d)
{
    uint32_t words[4 * MOST_TEXELS], each = rg_format_words(t->desc.format);
    for (uint32_t i = 0; i < MOST_TEXELS; i++) {
        uint32_t byte = roll_below(d, 256);
        const uint32_t stored[] = {byte * 0x01010101, byte * 0x01010101, (0xbc00 + 4 * byte) * 0x10001,
                                   rg_bits_of((float)byte / 128)};
        const double values[] = {byte / 255.0, decode_srgb(byte / 255.0), -1 - byte / 256.0, byte / 128.0};
        for (uint32_t k = 0; k < each; k++)
            words[i * each + k] = stored[t->desc.format];
        t->greens[i] = values[t->desc.format];
    }
    t->desc.texels = (const uint8_t *)words;
    t->binding.texture = rg_frame_add_texture(frame, &t->desc, &failure);
    t->desc.texels = NULL;
    must(t->binding.texture.id);
}

static int wrapped(int i, uint32_t side, rg_wrap wrap)
{
    int size = (int)side, within = (i % (2 * size) + 2 * size) % (2 * size);
    if (wrap == RG_WRAP_CLAMP)
        return rg_min(rg_max(i, 0), size - 1);
    return wrap == RG_WRAP_REPEAT ? within % size : rg_min(within, 2 * size - 1 - within);
}

/* Face, s and t, the last two from -1 to 1. */
static void project(const double v[3], double out[3])
{
    int axis = fabs(v[0]) > fmax(fabs(v[1]), fabs(v[2])) ? 0 : fabs(v[1]) > fabs(v[2]) ? 1 : 2;
    int face = 2 * axis + (v[axis] < 0);
    const double s[] = {-v[2], v[2], v[0], v[0], v[0], -v[0]},
                 t[] = {-v[1], -v[1], v[2], -v[2], -v[1], -v[1]};
    out[0] = face, out[1] = s[face] / fabs(v[axis]), out[2] = t[face] / fabs(v[axis]);
}

/* A texel past an edge is the one that lies in the direction of a point just past it. */
static double cube_texel(const trial *trial, int face, int x, int y)
{
    int size = (int)trial->desc.width, inner_x = wrapped(x, size, RG_WRAP_CLAMP),
        inner_y = wrapped(y, size, RG_WRAP_CLAMP);
    if (x != inner_x && y != inner_y)
        return (cube_texel(trial, face, inner_x, inner_y) + cube_texel(trial, face, x, inner_y) +
                cube_texel(trial, face, inner_x, y)) /
               3;
    double s = fmin(fmax((2.0 * x + 1) / size - 1, -1.001), 1.001),
           t = fmin(fmax((2.0 * y + 1) / size - 1, -1.001), 1.001);
    const double directions[6][3] = {{1, -t, -s}, {-1, -t, s}, {s, 1, t},
                                     {s, -1, -t}, {s, -t, 1},  {-s, -t, -1}};
    double on[3];
    project(directions[face], on);
    return trial
        ->greens[((int)on[0] * size + (int)((on[2] + 1) / 2 * size)) * size + (int)((on[1] + 1) / 2 * size)];
}

static double texel(const trial *t, const int at[3])
{
    const rg_sampler *sampler = &t->binding.sampler;
    if (t->desc.kind == RG_TEXTURE_CUBE)
        return cube_texel(t, at[2], at[0], at[1]);
    int z = wrapped(at[2], t->desc.layers, t->desc.kind == RG_TEXTURE_3D ? sampler->wrap_w : RG_WRAP_CLAMP);
    int y = wrapped(at[1], t->desc.height, sampler->wrap_v),
        x = wrapped(at[0], t->desc.width, sampler->wrap_u);
    return t->greens[(z * (int)t->desc.height + y) * (int)t->desc.width + x];
}

static double model(const trial *t, uint32_t read)
{
    double at[3] = {t->at[0][read], t->at[1][read], t->at[2][read]}, on[3], sum = 0;
    project(at, on);
    if (t->desc.kind == RG_TEXTURE_CUBE)
        at[0] = (on[1] + 1) / 2, at[1] = (on[2] + 1) / 2, at[2] = on[0];
    const double position[3] = {at[0] * t->desc.width - 0.5, at[1] * t->desc.height - 0.5,
                                t->desc.kind == RG_TEXTURE_3D ? at[2] * t->desc.layers - 0.5 : rint(at[2])};
    for (int corner = 0; corner < 8; corner++) {
        int place[3];
        double weight = 1;
        for (int axis = 0; axis < 3; axis++) {
            double p =
                t->binding.sampler.mag_filter == RG_FILTER_LINEAR ? position[axis] : rint(position[axis]);
            place[axis] = (int)floor(p) + (corner >> axis & 1);
            weight *= 1 - fabs(p - place[axis]);
        }
        sum += weight > 0 ? weight * texel(t, place) : 0;
    }
    return sum;
}

/* Each pixel of the row gets the bits of one read's green. */
static void draw_reads(const trial *t, int32_t row)
{
    rg_builder *b = rg_builder_create(RG_STAGE_FRAGMENT);
    bool flat = t->desc.kind == RG_TEXTURE_2D;
    rg_instruction read = {.op = flat ? RG_OP_SAMPLE_LEVEL : RG_OP_LOOKUP_LEVEL,
                           .immediate = rg_lookup_immediate(0, (rg_sampler_type)t->desc.kind, 0)};
    for (uint32_t i = 0; i < rg_op_describe(read.op)->operand_count; i++)
        read.operands[i] = i < 3 ? read_word(b, i * READS, rg_op0(b, RG_OP_PIXEL_X, 0)) : rg_bits(b, 0);
    uint32_t words[3 * READS];
    memcpy(words, t->at, sizeof words);
    rg_buffer buffer = add_words(words, COUNT(words));
    draw((rg_draw_desc){.mesh = add_rectangle((rg_rect){0, row, READS, 1}, 0),
                        .fragment_program = add_program(b, rg_opn(b, RG_OP_UNPACK, 1, rg_emit(b, read))),
                        .textures = &t->binding,
                        .texture_count = 1,
                        .buffers = &buffer,
                        .buffer_count = 1});
}

static void set_up(trial *t, uint32_t number, dice *d)
{
    t->desc = (rg_texture_desc){.kind = number % 4, .format = number / 4 % 4, .width = 1 + roll_below(d, 5)};
    if (number % 16 == 0)
        t->desc.format = RG_FORMAT_RGBA16F;
    t->desc.height = t->desc.kind == RG_TEXTURE_CUBE ? t->desc.width : 1 + roll_below(d, 5);
    t->desc.layers = t->desc.kind == RG_TEXTURE_CUBE ? 6
                     : t->desc.kind == RG_TEXTURE_2D ? 1
                                                     : 1 + roll_below(d, 5);
    add_random_texture(t, d);
    uint32_t wraps = roll_below(d, 27), filter = number / 16 % 4 != 0;
    t->binding.sampler = (rg_sampler){filter, filter, RG_MIPMAP_NONE, wraps % 3, wraps / 3 % 3, wraps / 9, 0};
    for (uint32_t i = 0; i < 3 * READS; i++)
        t->at[i % 3][i / 3] = roll_real(d, -2.5f, 2.5f);
}

PipelineTest(texture_kinds, every_kind_and_format_matches_doubles)
{
    static trial trials[192];
    dice d = {3};
    begin_frame(READS, COUNT(trials));
    for (uint32_t i = 0; i < COUNT(trials); i++) {
        set_up(&trials[i], i, &d);
        draw_reads(&trials[i], (int32_t)i);
    }
    const uint32_t *pixels = render();
    for (uint32_t i = 0; i < READS * COUNT(trials); i++) {
        const trial *t = &trials[i / READS];
        /* A cube's corner is rounded to its format, and has at most a quarter of the weight. */
        double within = t->desc.kind == RG_TEXTURE_CUBE ? 4e-4 : 2e-5, wanted = model(t, i % READS);
        require(fabs(rg_float_of(pixels[i]) - wanted) < within, "read %u of trial %u gives %g, not %g",
                i % READS, i / READS, rg_float_of(pixels[i]), wanted);
    }
}

Test(texture_kinds, srgb_is_decoded_to_the_nearest)
{
    for (uint32_t i = 0; i < 256; i++)
        cr_assert_eq(rg_decoded_srgb[i], lrint(65535 * decode_srgb(i / 255.0)), "%u", i);
}

Test(texture_kinds, halves_round_to_the_nearest_even)
{
    for (uint32_t half = 0; half < 0x7c00; half++) {
        double value = half < 1024 ? ldexp(half, -24) : ldexp(1024 + half % 1024, (int)half / 1024 - 25);
        double middle = value + ldexp(1, rg_max((int)half / 1024, 1) - 26);
        require(rg_float_of_half(half) == value && rg_half_of(-value) == (half | 0x8000), "%x", half);
        require(rg_half_of(nextafter(middle, 0)) == half && rg_half_of(middle) == half + half % 2 &&
                    rg_half_of(nextafter(middle, INFINITY)) == half + 1,
                "above %x", half);
    }
}

Test(texture_kinds, a_program_cannot_take_a_texture_for_another_kind)
{
    begin_frame(1, 1);
    rg_builder *b = rg_builder_create(RG_STAGE_FRAGMENT);
    rg_value layers =
        rg_opn(b, RG_OP_TEXTURE_LAYERS, rg_lookup_immediate(0, RG_SAMPLER_3D, 0), rg_bits(b, 0));
    rg_draw_desc desc = {.mesh = whole_picture(),
                         .fragment_program = add_program(b, layers),
                         .textures = &(rg_texture_binding){.texture = add_texels(1, 1, &(uint32_t){0})},
                         .texture_count = 1};
    cr_assert_not(rg_frame_draw(frame, PICTURE, NOWHERE, &desc, &failure));
    assert_contains(failure.message, "the draw's texture 0: sampler3D needs a texture of kind \"3d\"");
}
