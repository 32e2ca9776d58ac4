/* Filters, wraps, mipmaps and the level of detail, against doubles. */
#include "raster/fixture.h"

#include <math.h>

enum { LARGEST = 16, MOST_LEVELS = 5, SAMPLERS = 2 * 2 * 3 * 3 * 3 };

typedef struct {
    int32_t width, height;
    uint32_t texels[LARGEST * LARGEST];
} level;

typedef struct {
    rg_texture texture;
    int32_t last;
    level levels[MOST_LEVELS];
} pyramid;

/* How much of texel `large` lies under texel `small`, in 1 / small_size of a texel. */
static int32_t overlap(int32_t large, int32_t large_size, int32_t small, int32_t small_size)
{
    return rg_max(0, rg_min((large + 1) * small_size, (small + 1) * large_size) -
                         rg_max(large * small_size, small * large_size));
}

static void shrink(const level *from, level *to)
{
    *to = (level){rg_max(from->width / 2, 1), rg_max(from->height / 2, 1), {0}};
    int32_t total = from->width * from->height;
    for (int32_t i = 0; i < 4 * to->width * to->height; i++) {
        int32_t sum = 0, x = i / 4 % to->width, y = i / 4 / to->width;
        uint32_t channel = (uint32_t)i % 4;
        for (int32_t k = 0; k < total; k++)
            sum += overlap(k % from->width, from->width, x, to->width) *
                   overlap(k / from->width, from->height, y, to->height) *
                   (int32_t)byte_of(from->texels[k], channel);
        to->texels[i / 4] |= (uint32_t)floor((double)sum / total + 0.5) << 8 * channel;
    }
}

static void add_pyramid(pyramid *result, int32_t width, int32_t height)
{
    dice d = {(uint64_t)width};
    level *top = result->levels;
    *result = (pyramid){.levels = {{width, height, {0}}}};
    for (int32_t i = 0; i < width * height; i++)
        top->texels[i] = roll(&d);
    result->texture = add_texels((uint32_t)width, (uint32_t)height, top->texels);
    for (; top->width > 1 || top->height > 1; top++, result->last++)
        shrink(top, top + 1);
}

static int32_t wrap(double position, int32_t size, rg_wrap mode)
{
    if (mode == RG_WRAP_CLAMP)
        return (int32_t)fmin(fmax(position, 0), size - 1);
    int32_t twice = (int32_t)(position - 2 * size * floor(position / (2 * size)));
    if (twice < size)
        return twice;
    return mode == RG_WRAP_REPEAT ? twice - size : 2 * size - 1 - twice;
}

typedef struct {
    rg_sampler sampler;
    double u, v, detail;
} lookup;

static double texel(const level *from, lookup at, double x, double y, uint32_t channel)
{
    int32_t row = wrap(y, from->height, at.sampler.wrap_v);
    return byte_of(from->texels[row * from->width + wrap(x, from->width, at.sampler.wrap_u)], channel);
}

static double mix(double a, double b, double weight)
{
    return a + (b - a) * weight;
}

static double filter(const level *from, lookup at, rg_filter kind, uint32_t channel)
{
    double x = at.u * from->width, y = at.v * from->height, left = floor(x - 0.5), top = floor(y - 0.5);
    if (kind == RG_FILTER_NEAREST)
        return texel(from, at, floor(x), floor(y), channel);
    double rows[2];
    for (int i = 0; i < 2; i++)
        rows[i] = mix(texel(from, at, left, top + i, channel), texel(from, at, left + 1, top + i, channel),
                      x - 0.5 - left);
    return mix(rows[0], rows[1], y - 0.5 - top);
}

static double sample(const pyramid *from, lookup at, uint32_t channel)
{
    if (at.detail <= 0)
        return filter(from->levels, at, at.sampler.mag_filter, channel);
    double detail = at.sampler.mipmap == RG_MIPMAP_NONE ? 0 : fmin(at.detail, from->last);
    if (at.sampler.mipmap == RG_MIPMAP_NEAREST)
        detail = ceil(detail - 0.5);
    return mix(filter(&from->levels[(int)detail], at, at.sampler.min_filter, channel),
               filter(&from->levels[(int)ceil(detail)], at, at.sampler.min_filter, channel),
               detail - floor(detail));
}

/* Each mix has a weight in 256ths and a rounded result, and so may be off by one. */
static void check_sample(const pyramid *from, lookup at, uint32_t actual)
{
    bool linear = (at.detail > 0 ? at.sampler.min_filter : at.sampler.mag_filter) == RG_FILTER_LINEAR;
    double allowed = 2 * linear + (at.detail > 0 && at.sampler.mipmap == RG_MIPMAP_LINEAR);
    for (uint32_t channel = 0; channel < 4; channel++)
        require(fabs(byte_of(actual, channel) - sample(from, at, channel)) <= allowed,
                "%dx%d with sampler %u %u %u %u %u at %g, %g and detail %g gives %u, not %g",
                from->levels->width, from->levels->height, at.sampler.min_filter, at.sampler.mag_filter,
                at.sampler.mipmap, at.sampler.wrap_u, at.sampler.wrap_v, at.u, at.v, at.detail,
                byte_of(actual, channel), sample(from, at, channel));
}

static rg_sampler sampler_number(uint32_t n)
{
    return (rg_sampler){n % 2, n / 2 % 2, n / 4 % 3, n / 12 % 3, n / 36 % 3, 0, 0};
}

/* Column x of `area` gives the operation the words x, count + x and 2 count + x. */
static void draw_reads(rg_op op, rg_rect area, rg_texture_binding binding, rg_buffer buffer, uint32_t count)
{
    rg_builder *builder = rg_builder_create(RG_STAGE_FRAGMENT);
    rg_instruction read = {.op = op};
    for (uint32_t i = 0; i < rg_op_describe(op)->operand_count; i++)
        read.operands[i] = read_word(builder, i * count, rg_op1(builder, RG_OP_PIXEL_X, 0));
    draw((rg_draw_desc){.mesh = add_rectangle(area, 0),
                        .fragment_program = add_program(builder, rg_emit(builder, read)),
                        .textures = &binding,
                        .texture_count = 1,
                        .buffers = &buffer,
                        .buffer_count = 1});
}

static const int32_t sizes[][2] = {{16, 16}, {13, 6}, {1, 7}, {2, 1}};

PipelineTest(textures, every_sampler_matches_doubles)
{
    /* The first tile mixes levels of detail; the next two have one each. */
    enum { WIDTH = 192 };
    static pyramid pyramids[COUNT(sizes)];
    uint32_t words[3 * WIDTH];
    dice d = {9};
    for (uint32_t i = 0; i < 2 * WIDTH; i++)
        words[i] = rg_bits_of((float)(4 * roll_between(&d, -2500, 2500) + 1) / 4096);
    for (uint32_t x = 0; x < WIDTH; x++)
        words[2 * WIDTH + x] = rg_bits_of(x < 64 ? (float)x / 8 - 2 : (x < 128 ? 0 : 1.3f));
    begin_frame(WIDTH, COUNT(sizes) * SAMPLERS);
    rg_buffer buffer = add_words(words, COUNT(words));
    for (uint32_t y = 0; y < COUNT(sizes) * SAMPLERS; y++) {
        pyramid *from = &pyramids[y / SAMPLERS];
        if (y % SAMPLERS == 0)
            add_pyramid(from, sizes[y / SAMPLERS][0], sizes[y / SAMPLERS][1]);
        draw_reads(RG_OP_SAMPLE_LEVEL, (rg_rect){0, (int32_t)y, WIDTH, 1},
                   (rg_texture_binding){from->texture, sampler_number(y)}, buffer, WIDTH);
    }
    const uint32_t *pixels = render();
    for (uint32_t i = 0; i < WIDTH * COUNT(sizes) * SAMPLERS; i++) {
        uint32_t x = i % WIDTH, y = i / WIDTH;
        lookup at = {sampler_number(y), rg_float_of(words[x]), rg_float_of(words[WIDTH + x]),
                     rg_float_of(words[2 * WIDTH + x])};
        check_sample(&pyramids[y / SAMPLERS], at, pixels[i]);
    }
}

PipelineTest(textures, the_level_of_detail_follows_the_longer_step)
{
    enum { WIDTH = 21, ROWS = 3, BANDS = 72 };
    static pyramid from;
    uint32_t uniforms[BANDS][5]; /* u and v per x, u and v per y, and a bias */
    dice d = {10};
    begin_frame(WIDTH, BANDS * ROWS);
    add_pyramid(&from, 16, 8);
    rg_builder *builder = rg_builder_create(RG_STAGE_FRAGMENT);
    rg_value x = rg_op1(builder, RG_OP_INT_TO_FLOAT, rg_op1(builder, RG_OP_PIXEL_X, 0)), uv[2];
    rg_value y = rg_op1(builder, RG_OP_INT_TO_FLOAT, rg_op1(builder, RG_OP_PIXEL_Y, 0));
    for (uint32_t i = 0; i < 2; i++)
        uv[i] = rg_op3(builder, RG_OP_FMAD, x, rg_opn(builder, RG_OP_UNIFORM, i, 0),
                       rg_op2(builder, RG_OP_FMUL, y, rg_opn(builder, RG_OP_UNIFORM, 2 + i, 0)));
    rg_program program = add_program(
        builder, rg_op3(builder, RG_OP_SAMPLE, uv[0], uv[1], rg_opn(builder, RG_OP_UNIFORM, 4, 0)));
    for (uint32_t band = 0; band < BANDS; band++) {
        for (size_t i = 0; i < 4; i++)
            uniforms[band][i] = rg_bits_of((float)roll_between(&d, -40, 40) / (float)(64 << band % 5));
        uniforms[band][4] = rg_bits_of(band % 7 ? 0 : 0.8f);
        draw((rg_draw_desc){.mesh = add_rectangle((rg_rect){0, (int32_t)band * ROWS, WIDTH, ROWS}, 0),
                            .fragment_program = program,
                            .uniforms = uniforms[band],
                            .uniform_count = 5,
                            .textures = &(rg_texture_binding){from.texture, sampler_number(band % 12)},
                            .texture_count = 1});
    }
    const uint32_t *pixels = render();
    for (uint32_t i = 0; i < WIDTH * BANDS * ROWS; i++) {
        uint32_t column = i % WIDTH, row = i / WIDTH;
        double k[5];
        for (size_t n = 0; n < 5; n++)
            k[n] = rg_float_of(uniforms[row / ROWS][n]);
        double detail = log2(fmax(hypot(16 * k[0], 8 * k[1]), hypot(16 * k[2], 8 * k[3]))) + k[4];
        lookup at = {sampler_number(row / ROWS % 12), column * k[0] + row * k[2], column * k[1] + row * k[3],
                     detail};
        check_sample(&from, at, pixels[i]);
    }
}

static int32_t limit(uint32_t index, int32_t last)
{
    return rg_min(rg_max((int32_t)index, 0), last);
}

PipelineTest(textures, fetches_give_exact_mipmaps_and_clamp)
{
    enum { WIDTH = 1024, OPS = 4, ROWS = 2 * OPS };
    static const uint32_t far[] = {0x7fffffff, 0x80000000, 0xffffffff, 16};
    static pyramid pyramids[COUNT(sizes)];
    static uint32_t words[3 * WIDTH];
    dice d = {11};
    for (uint32_t i = 0; i < COUNT(words); i++)
        words[i] = one_in(&d, 8) ? ONE_OF(&d, far) : roll_below(&d, i < 2 * WIDTH ? 9 : 5);
    begin_frame(WIDTH, COUNT(sizes) * ROWS);
    rg_buffer buffer = add_words(words, COUNT(words));
    for (uint32_t y = 0; y < COUNT(sizes) * ROWS; y++) {
        pyramid *from = &pyramids[y / ROWS];
        if (y % ROWS == 0)
            add_pyramid(from, sizes[y / ROWS][0], sizes[y / ROWS][1]);
        draw_reads(RG_OP_FETCH + y % OPS, (rg_rect){0, (int32_t)y, WIDTH, 1},
                   (rg_texture_binding){from->texture, {.mipmap = y / OPS % 2}}, buffer, WIDTH);
    }
    const uint32_t *pixels = render();
    for (uint32_t i = 0; i < WIDTH * COUNT(sizes) * ROWS; i++) {
        uint32_t x = i % WIDTH, y = i / WIDTH;
        const pyramid *from = &pyramids[y / ROWS];
        int32_t last = y / OPS % 2 ? from->last : 0;
        const level *read = &from->levels[limit(words[2 * WIDTH + x], last)];
        const level *measured = &from->levels[limit(words[x], last)];
        const uint32_t expected[OPS] = {read->texels[limit(words[WIDTH + x], read->height - 1) * read->width +
                                                     limit(words[x], read->width - 1)],
                                        (uint32_t)measured->width, (uint32_t)measured->height,
                                        (uint32_t)last + 1};
        require(pixels[i] == expected[y % OPS], "%s at %u,%u", rg_op_describe(RG_OP_FETCH + y % OPS)->name, x,
                y);
    }
}

PipelineTest(textures, wild_coordinates_stay_within_the_texture)
{
    static const float wild[] = {NAN, INFINITY, -INFINITY, 3e38f, -0x1p31f, -1e-30f, 1, 0.99999994f};
    enum { VALUES = 8, WIDTH = VALUES * VALUES * VALUES, GREY = 0x12345678 };
    uint32_t words[3 * WIDTH], texels[5 * 3];
    for (uint32_t i = 0; i < 3 * WIDTH; i++)
        words[i] = rg_bits_of(wild[(i % WIDTH >> 3 * (i / WIDTH)) % VALUES]);
    for (size_t i = 0; i < COUNT(texels); i++)
        texels[i] = GREY;
    begin_frame(WIDTH, SAMPLERS);
    rg_buffer buffer = add_words(words, COUNT(words));
    rg_texture texture = add_texels(5, 3, texels);
    for (uint32_t y = 0; y < SAMPLERS; y++)
        draw_reads(y % 5 ? RG_OP_SAMPLE_LEVEL : RG_OP_SAMPLE, (rg_rect){0, (int32_t)y, WIDTH, 1},
                   (rg_texture_binding){texture, sampler_number(y)}, buffer, WIDTH);
    const uint32_t *pixels = render();
    for (uint32_t i = 0; i < WIDTH * SAMPLERS; i++)
        require(pixels[i] == GREY, "column %u with sampler %u", i % WIDTH, i / WIDTH);
}
