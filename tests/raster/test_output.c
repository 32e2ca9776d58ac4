/* Blends, the alpha and depth tests, and write masks. */
#include "raster/fixture.h"

static int32_t factor(rg_factor which, uint32_t source, uint32_t destination, uint32_t channel)
{
    const uint32_t plain[] = {0, byte_of(source, channel), source >> 24, byte_of(destination, channel),
                              destination >> 24};
    return (int32_t)(which % 2 ? 255 - plain[which / 2] : plain[which / 2]);
}

/* Of a number of 255ths. There are no ties, because 255 is odd. */
static inline uint32_t nearest_byte(int32_t exact)
{
    return (uint32_t)rg_min((rg_max(exact, 0) + 127) / 255, 255);
}

static uint32_t blend(rg_blend rules, uint32_t source, uint32_t destination)
{
    uint32_t result = 0;
    for (uint32_t channel = 0; channel < 4; channel++) {
        rg_blend_rule rule = channel == 3 ? rules.alpha : rules.color;
        int32_t s = (int32_t)byte_of(source, channel), d = (int32_t)byte_of(destination, channel);
        int32_t s_term = s * factor(rule.source, source, destination, channel);
        int32_t d_term = d * factor(rule.destination, source, destination, channel);
        const int32_t exact[] = {s_term + d_term, s_term - d_term, d_term - s_term, 255 * rg_min(s, d),
                                 255 * rg_max(s, d)};
        result |= nearest_byte(exact[rule.equation]) << 8 * channel;
    }
    return result;
}

static inline uint32_t named_blend(rg_blend_mode mode, uint32_t source, uint32_t destination,
                                   uint32_t channel)
{
    int32_t s = (int32_t)byte_of(source, channel), d = (int32_t)byte_of(destination, channel);
    int32_t alpha = (int32_t)(source >> 24);
    if (mode == RG_BLEND_ADD)
        return nearest_byte((channel == 3 ? 0 : s * alpha) + d * 255);
    return nearest_byte(s * (mode == RG_BLEND_ALPHA && channel < 3 ? alpha : 255) + d * (255 - alpha));
}

/* Every source byte meets every destination byte and alpha: a row has 86 sources of three bytes for each of
   32 alphas, and the rows go through the destinations eight times. */
enum { ALL_WIDTH = 86 * 32, ALL_HEIGHT = 256 * 8 };

static inline uint32_t source_at(uint32_t x, uint32_t y)
{
    return ((x / 32 * 0x010101 + 0xaa5500) & 0xffffff) | (x % 32 + y / 256 * 32) << 24;
}

static void draw_all_bytes(rg_blend_mode mode)
{
    uint32_t first_row[ALL_WIDTH];
    for (uint32_t x = 0; x < ALL_WIDTH; x++)
        first_row[x] = source_at(x, 0);
    begin_frame(ALL_WIDTH, ALL_HEIGHT);
    for (int32_t y = 0; y < ALL_HEIGHT; y += 256) {
        for (int32_t byte = 0; byte < 256; byte++)
            draw_color(PICTURE, (rg_rect){0, y + byte, ALL_WIDTH, 1}, 0, (uint32_t)byte * 0x01010101,
                       (rg_draw_desc){0});
        rg_buffer buffer = add_words(first_row, ALL_WIDTH);
        rg_builder *builder = rg_builder_create(RG_STAGE_FRAGMENT);
        rg_value color =
            rg_op2(builder, RG_OP_ADD, rg_op1(builder, RG_OP_READ, rg_op1(builder, RG_OP_PIXEL_X, 0)),
                   rg_bits(builder, (uint32_t)y << 21));
        draw((rg_draw_desc){.mesh = add_rectangle((rg_rect){0, y, ALL_WIDTH, 256}, 0),
                            .fragment_program = add_program(builder, color),
                            .buffers = &buffer,
                            .buffer_count = 1,
                            .blend = {.mode = mode}});
    }
}

RG_INLINE void check_all_bytes(rg_blend_mode mode)
{
    draw_all_bytes(mode);
    const uint32_t *pixels = render();
    for (uint32_t y = 0; y < ALL_HEIGHT; y++) {
        for (uint32_t x = 0; x < ALL_WIDTH; x++, pixels++) {
            uint32_t source = source_at(x, y), destination = y % 256 * 0x01010101;
            uint32_t expected = named_blend(mode, source, destination, 0) |
                                named_blend(mode, source, destination, 1) << 8 |
                                named_blend(mode, source, destination, 2) << 16 |
                                named_blend(mode, source, destination, 3) << 24;
            require(*pixels == expected, "%08x over %08x is %08x, not %08x", source, destination, *pixels,
                    expected);
        }
    }
}

PipelineTest(output, the_alpha_blend_is_exact_for_all_bytes)
{
    check_all_bytes(RG_BLEND_ALPHA);
}

PipelineTest(output, the_premultiplied_blend_is_exact_for_all_bytes)
{
    check_all_bytes(RG_BLEND_PREMULTIPLIED);
}

PipelineTest(output, the_additive_blend_is_exact_for_all_bytes)
{
    check_all_bytes(RG_BLEND_ADD);
}

static uint32_t random_color(dice *d)
{
    static const uint32_t extremes[] = {0, 1, 127, 128, 254, 255};
    uint32_t color = 0;
    for (int i = 0; i < 4; i++)
        color = color << 8 | (one_in(d, 2) ? ONE_OF(d, extremes) : roll_below(d, 256));
    return color;
}

static rg_blend_rule rule_number(uint32_t n)
{
    return (rg_blend_rule){n % 10, n / 10 % 10, n / 100 % 5};
}

PipelineTest(output, every_factor_and_equation_is_exact)
{
    enum { WIDTH = 128, RULES = 500 };
    static uint32_t sources[WIDTH * RULES], destinations[WIDTH * RULES];
    dice d = {12};
    for (uint32_t i = 0; i < WIDTH * RULES; i++) {
        sources[i] = random_color(&d);
        destinations[i] = random_color(&d);
    }
    begin_frame(WIDTH, RULES);
    draw_words((rg_rect){0, 0, WIDTH, RULES}, destinations, (rg_draw_desc){0});
    for (uint32_t y = 0; y < RULES; y++)
        draw_words((rg_rect){0, (int32_t)y, WIDTH, 1}, sources + y * WIDTH,
                   (rg_draw_desc){.blend = {RG_BLEND_FACTORS, rule_number(y), rule_number(y * 137 + 11)}});
    const uint32_t *pixels = render();
    for (uint32_t i = 0; i < WIDTH * RULES; i++)
        require(pixels[i] == blend(frame->commands[1 + i / WIDTH].draw.blend, sources[i], destinations[i]),
                "rule %u gives %08x for %08x over %08x", i / WIDTH, pixels[i], sources[i], destinations[i]);
}

/* Each row of the next test takes a few draws with random state and outputs. */
enum { ROW = 37, DISCARDS = RG_OUTPUT_FLOAT, WORD_KINDS };

/* Rectangles use the first four, which are 0, 0.25, 0.5 and 1. */
static const uint32_t depths[] = {0, 0x3e800000, 0x3f000000, 0x3f800000,
                                  1, 0x7fffffff, 0x80000000, 0xffffffff};

typedef struct {
    uint32_t colors[ROW], depths[ROW];
} model_row;

static bool passes(rg_compare compare, uint32_t value, uint32_t stored)
{
    const bool results[] = {true,
                            (value < stored),
                            value <= stored,
                            value == stored,
                            (value > stored),
                            value >= stored,
                            true,
                            value != stored,
                            false};
    return results[compare];
}

static void write_by_the_rules(const rg_draw_desc *desc, uint32_t words[WORD_KINDS][ROW], model_row *row)
{
    for (size_t x = 0; x < ROW; x++) {
        uint32_t color = words[RG_OUTPUT_COLOR][x], depth = words[RG_OUTPUT_DEPTH][x];
        if (words[DISCARDS][x] >> 31 || !passes(desc->alpha_test, color >> 24, desc->alpha_reference) ||
            !passes(desc->depth_test, depth, row->depths[x]))
            continue;
        if (desc->depth_test != RG_COMPARE_OFF && !desc->keep_depth && words[RG_OUTPUT_DEPTH_WRITE][x] >> 31)
            row->depths[x] = depth;
        uint32_t mask = words[RG_OUTPUT_COLOR_MASK][x] & ~desc->keep_color;
        row->colors[x] = (blend(desc->blend, color, row->colors[x]) & mask) | (row->colors[x] & ~mask);
    }
}

static rg_draw_desc random_state(dice *d)
{
    rg_draw_desc desc = {.alpha_reference = 128};
    desc.alpha_test = one_in(d, 3) ? roll_below(d, RG_COMPARE_NEVER + 1) : RG_COMPARE_OFF;
    desc.depth_test = roll_below(d, RG_COMPARE_NEVER + 1);
    desc.keep_depth = one_in(d, 4);
    desc.keep_color = one_in(d, 4) ? roll(d) : 0;
    desc.blend.mode = roll_below(d, RG_BLEND_FACTORS);
    return desc;
}

static void draw_random_outputs(dice *d, int32_t y, model_row *row)
{
    uint32_t words[WORD_KINDS][ROW], z = depths[roll_below(d, 4)];
    const uint32_t defaults[WORD_KINDS] = {0, z, UINT32_MAX, UINT32_MAX, 0};
    rg_builder *builder = rg_builder_create(RG_STAGE_FRAGMENT);
    for (uint32_t kind = 0; kind < WORD_KINDS; kind++) {
        bool given = one_in(d, 4) != (kind == RG_OUTPUT_COLOR), uniform = !given || one_in(d, 4);
        for (size_t x = 0; x < ROW; x++) {
            uint32_t word = kind == RG_OUTPUT_DEPTH ? ONE_OF(d, depths) : random_color(d);
            words[kind][x] = !given ? defaults[kind] : (uniform && x ? words[kind][0] : word);
        }
        rg_value value =
            read_word(builder, kind * ROW, uniform ? rg_int(builder, 0) : rg_op1(builder, RG_OP_PIXEL_X, 0));
        if (given)
            rg_opn(builder, kind == DISCARDS ? RG_OP_DISCARD : RG_OP_OUTPUT, kind % DISCARDS, value);
    }
    rg_buffer buffer = add_words((const uint32_t *)words, WORD_KINDS * ROW);
    rg_draw_desc desc = random_state(d);
    desc.mesh = add_rectangle((rg_rect){0, y, ROW, 1}, rg_float_of(z));
    desc.fragment_program = add_program(builder, 0);
    desc.buffers = &buffer;
    desc.buffer_count = 1;
    draw(desc);
    write_by_the_rules(&frame->commands[frame->command_count - 1].draw, words, row);
}

PipelineTest(output, tests_and_masks_follow_the_rules)
{
    enum { ROWS = 400, DEPTH_BITS = 7 };
    static model_row rows[ROWS];
    dice d = {13};
    begin_frame(ROW, ROWS);
    clear_to(PICTURE, (rg_clear_desc){true, true, .color = 0x80c04020, depths[2]});
    for (int32_t y = 0; y < ROWS; y++) {
        for (size_t x = 0; x < ROW; x++) {
            rows[y].colors[x] = 0x80c04020;
            rows[y].depths[x] = depths[2];
        }
        for (int i = 0; i < 3; i++)
            draw_random_outputs(&d, y, &rows[y]);
    }
    /* The lowest bits of red then say which depth each pixel holds. */
    for (uint32_t i = 0; i < COUNT(depths); i++) {
        rg_builder *builder = rg_builder_create(RG_STAGE_FRAGMENT);
        rg_opn(builder, RG_OP_OUTPUT, RG_OUTPUT_DEPTH, rg_bits(builder, depths[i]));
        draw((rg_draw_desc){.mesh = whole_picture(),
                            .fragment_program = add_program(builder, rg_bits(builder, i)),
                            .depth_test = RG_COMPARE_EQUAL,
                            .keep_color = ~(uint32_t)DEPTH_BITS});
    }
    const uint32_t *pixels = render();
    for (uint32_t i = 0; i < ROW * ROWS; i++) {
        const model_row *row = &rows[i / ROW];
        require((pixels[i] | DEPTH_BITS) == (row->colors[i % ROW] | DEPTH_BITS), "colour in row %u", i / ROW);
        require(depths[pixels[i] & DEPTH_BITS] == row->depths[i % ROW], "depth in row %u", i / ROW);
    }
}
