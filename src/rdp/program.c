/* One pixel, from its coverage to the words that it leaves in the planes. */
#include "rdp/stages.h"

static void drop(const rg_rdp_stages *self, rg_op op, term condition)
{
    if (!is_same(condition, truth(false)))
        rg_op1(self->terms->builder, op, rg_term_emit(self->terms, condition));
}

static void write_plane(const rg_rdp_stages *self, uint32_t plane, term word)
{
    rg_term_output(self->terms, plane == RG_PLANE_COLOR ? RG_OUTPUT_COLOR : RG_OUTPUT_PLANE + plane, word);
}

static term pixel_number(const rg_rdp_stages *self)
{
    return add(add(word_of(self, RG_RDP_WORD_FIRST_PIXEL), self->x),
               mul(self->y, word_of(self, RG_RDP_WORD_WIDTH)));
}

static term threshold(const rg_rdp_stages *self)
{
    return self->modes->random_threshold ? bits_at(rg_rdp_noise(self), 12, 8)
                                         : bits_at(word_of(self, RG_RDP_WORD_BLEND), 24, 8);
}

/* ---- Fill and copy modes ---- */

static term filled(const rg_rdp_stages *self)
{
    term bytes = word_of(self, RG_RDP_WORD_FILL), number = pixel_number(self);
    if (self->key->format == RG_RDP_PIXEL_BYTE)
        return masked(down_by(bytes, up(masked(number, 3), 3)), 255);
    if (self->key->format == RG_RDP_PIXEL_PACKED || self->key->format == RG_RDP_PIXEL_TARGET)
        return rg_term_note(bytes, RG_TYPE_COLOR, "flat color");
    return with_hidden_bits(masked(down_by(bytes, up(masked(inverse(number), 1), 4)), 0xffff));
}

static void emit_span(const rg_rdp_stages *self, const rg_rdp_row *row)
{
    term start = word_of(self, RG_RDP_WORD_FIRST_COLUMN);
    if (self->key->is_whole) {
        drop(self, RG_OP_TRIM, inverse(rg_rdp_is_in_field(self, self->y)));
    } else {
        rg_rdp_span span = rg_rdp_span_of(self, row);
        drop(self, RG_OP_TRIM,
             either(inverse(span.is_drawn), either(below(self->x, span.first), below(span.last, self->x))));
        start = choose(below(self->direction, K(0)), span.last, span.first);
    }
    if (self->modes->cycle_type == RG_RDP_FILL) {
        write_plane(self, self->key->color_plane, filled(self));
        return;
    }
    term column = sub(self->x, start);
    rg_rdp_point point = rg_rdp_point_for_copy(self, row, down(column, 2));
    term texel = note(rg_rdp_copied_texel(self, &point, masked(column, 3)), "copied bits");
    if (self->modes->alpha_test)
        drop(self, RG_OP_DISCARD,
             inverse(note_whether(equal(masked(texel, 1), K(1)), "passes the alpha test")));
    write_plane(self, self->key->color_plane,
                self->key->format == RG_RDP_PIXEL_BYTE ? down(texel, 8) : with_hidden_bits(texel));
}

/* ---- The colour image ---- */

static void read_memory(const rg_rdp_stages *self, rg_rdp_blending *blending)
{
    term word = self->key->format == RG_RDP_PIXEL_TARGET
                    ? input(self->terms, RG_OP_TARGET_COLOR, 0)
                    : input(self->terms, RG_OP_TARGET_PLANE, self->key->color_plane);
    term coverage = K(7);
    switch (self->key->format) {
    case RG_RDP_PIXEL_BYTE: blending->memory = grey_of(masked(word, 255)); break;
    case RG_RDP_PIXEL_CELL:
        blending->memory =
            (rg_rdp_color){.channels = {masked(down(word, 8), 0xf8), masked(down(word, 3), 0xf8),
                                        masked(up(word, 2), 0xf8), K(255)}};
        coverage = either(up(masked(word, 1), 2), bits_at(word, 16, 2));
        break;
    case RG_RDP_PIXEL_GREY_CELL:
        blending->memory = grey_of(bits_at(word, 8, 8));
        coverage = bits_at(word, 5, 3);
        break;
    default: blending->memory = unpacked(word); coverage = bits_at(word, 29, 3);
    }
    blending->memory_coverage = self->modes->image_read ? note(coverage, "stored coverage") : K(7);
}

static term word_to_write(const rg_rdp_stages *self, const rg_rdp_color *color, term coverage, term alpha)
{
    term red = color->channels[0], green = color->channels[1], blue = color->channels[2];
    switch (self->key->format) {
    case RG_RDP_PIXEL_BYTE: return choose(equal(masked(pixel_number(self), 1), K(0)), red, green);
    case RG_RDP_PIXEL_CELL:
        return either(
            either(either(up(masked(red, 0xf8), 8), up(masked(green, 0xf8), 3)), masked(down(blue, 2), 0x3e)),
            either(down(coverage, 2), up(masked(coverage, 3), 16)));
    case RG_RDP_PIXEL_GREY_CELL: return either(up(red, 8), up(coverage, 5));
    case RG_RDP_PIXEL_PACKED: return either(packed_rgb(color), up(coverage, 29));
    default:
        alpha = self->modes->aa ? plus(up(coverage, 5), 31) : alpha;
        return is_same(alpha, color->channels[3]) ? packed_rgba(color)
                                                  : either(packed_rgb(color), up(alpha, 24));
    }
}

static term new_coverage(const rg_rdp_stages *self, const rg_rdp_blending *blending, term coverage)
{
    term total = add(coverage, blending->memory_coverage);
    switch (self->modes->coverage) {
    case RG_RDP_COVERAGE_CLAMP:
        return choose(blending->blends, lesser(total, K(7)), masked(plus(coverage, -1), 7));
    case RG_RDP_COVERAGE_WRAP: return masked(total, 7);
    case RG_RDP_COVERAGE_FULL: return K(7);
    default: return blending->memory_coverage;
    }
}

/* ---- One and two cycles ---- */

static rg_rdp_inputs inputs_at(const rg_rdp_stages *self, const rg_rdp_row *row, term x,
                               const rg_rdp_coverage *coverage, bool is_noted)
{
    rg_rdp_point point = rg_rdp_point_at(self, row, x);
    rg_rdp_detail detail = rg_rdp_detail_at(self, row, x);
    rg_rdp_inputs inputs = {.combined = grey_of(K(0)), .lod_fraction = detail.fraction};
    inputs.shade = rg_rdp_shade_at(self, row, x, coverage);
    if (is_noted) {
        note_color(inputs.shade, "shade color");
        note(detail.fraction, "LOD fraction");
        if (self->modes->persp)
            note(down(rg_rdp_attribute_at(self, row, RG_RDP_W, x), 16), "w (of 32767)");
    }
    inputs.texels[0] = rg_rdp_sample(self, 0, &point, &detail, NULL, is_noted);
    inputs.texels[1] = rg_rdp_sample(self, 1, &point, &detail, &inputs.texels[0], is_noted);
    if (self->modes->cycle_type == RG_RDP_ONE_CYCLE && !self->key->sampling[0].is_linear) {
        point = rg_rdp_point_after(self, row);
        inputs.texels[1] = rg_rdp_sample(self, 0, &point, &detail, NULL, false);
    }
    return inputs;
}

static rg_rdp_color clamped_color(rg_rdp_color color)
{
    for (int i = 0; i < 4; i++)
        color.channels[i] = clamp9(color.channels[i]);
    return color;
}

/* The second cycle runs while the next pixel is in its first, and sees some of that pixel's values. */
typedef struct {
    rg_rdp_color texel;
    term shade_alpha, tested_alpha;
} next_pixel;

static next_pixel look_ahead(const rg_rdp_stages *self, const rg_rdp_row *row)
{
    term x = add(self->x, self->direction), sums[4];
    rg_rdp_coverage coverage = rg_rdp_coverage_at(self, row, x);
    rg_rdp_inputs inputs = inputs_at(self, row, x, &coverage, false);
    term alpha = clamp9(rg_rdp_combine(self, 0, &inputs, sums).channels[3]);
    return (next_pixel){inputs.texels[0], inputs.shade.channels[3],
                        rg_rdp_opacity_of(self, alpha, coverage.count, NULL).alpha};
}

/* Fills in the blender's pixel and shade alphas, takes the alpha test, and gives the coverage. */
static term combine(const rg_rdp_stages *self, const rg_rdp_row *row, const rg_rdp_coverage *coverage,
                    rg_rdp_blending *blending)
{
    bool has_two = self->modes->cycle_type == RG_RDP_TWO_CYCLES;
    rg_rdp_inputs inputs = inputs_at(self, row, self->x, coverage, true);
    next_pixel next = {0};
    term sums[4];
    if (has_two) {
        next = look_ahead(self, row);
        rg_rdp_note_combiner(self, 0, &inputs);
        inputs.combined = rg_rdp_combine(self, 0, &inputs, sums);
        note_color(inputs.combined, "first combined color");
        inputs.texels[0] = inputs.texels[1];
        inputs.texels[1] = next.texel;
    }
    rg_rdp_note_combiner(self, 1, &inputs);
    rg_rdp_color color = rg_rdp_combine(self, 1, &inputs, sums);
    term key_alpha = self->modes->key ? rg_rdp_apply_key(self, &inputs, sums, &color) : K(0);
    color = clamped_color(color);
    if (!color.packed.terms || self->key->combiner[1].color[3] != RG_RDP_TEXEL0)
        note_color(color, color.packed.terms ? "flat color" : "combined color");

    rg_rdp_opacity opacity =
        rg_rdp_opacity_of(self, color.channels[3], coverage->count, self->modes->key ? &key_alpha : NULL);
    if (self->modes->alpha_test && !rg_rdp_leaves_alpha_test(self->key)) {
        term alpha =
            note(has_two ? next.tested_alpha : opacity.alpha, has_two ? "next pixel's alpha" : "alpha");
        drop(self, RG_OP_DISCARD,
             inverse(note_whether(inverse(below(alpha, threshold(self))), "passes the alpha test")));
    }
    if (!is_same(opacity.alpha, color.channels[3]))
        color.packed = K(0);
    color.channels[3] = opacity.alpha;
    blending->pixel = color;
    blending->shade_alphas[0] = lesser(add(inputs.shade.channels[3], rg_rdp_alpha_dither(self)), K(255));
    blending->shade_alphas[1] = lesser(add(next.shade_alpha, rg_rdp_alpha_dither(self)), K(255));
    return opacity.coverage;
}

static rg_rdp_coverage cover(const rg_rdp_stages *self, const rg_rdp_row *row)
{
    rg_rdp_coverage coverage = {K(8), truth(true), K(0), K(0)};
    if (!self->key->is_whole)
        coverage = rg_rdp_coverage_at(self, row, self->x);
    term is_inside = self->modes->aa ? below(K(0), coverage.count) : coverage.has_corner;
    drop(self, RG_OP_TRIM, inverse(both(is_inside, rg_rdp_is_in_field(self, self->y))));
    if (!self->modes->aa)
        coverage.x = coverage.y = K(0);
    coverage.count = note(within(coverage.count, 1, 8), "coverage (of 8)");
    return coverage;
}

/* Gives the coverage that is left. */
static term test_depth(const rg_rdp_stages *self, term z, term coverage, rg_rdp_blending *blending)
{
    blending->wraps = below(K(7), add(coverage, blending->memory_coverage));
    rg_rdp_depth_test test = rg_rdp_test_depth(self, z, coverage, blending->wraps);
    drop(self, RG_OP_DISCARD,
         either(inverse(test.passes), both(truth(self->modes->aa), equal(test.coverage, K(0)))));
    blending->stored_code = test.stored_code;
    blending->blends = either(truth(self->modes->force_blend),
                              both(truth(self->modes->aa), unless(test.is_behind, blending->wraps)));
    return test.coverage;
}

static void emit_pixel(const rg_rdp_stages *self, const rg_rdp_row *row)
{
    const rg_rdp_key *key = self->key;
    rg_rdp_coverage samples = cover(self, row);
    rg_rdp_blending blending;
    read_memory(self, &blending);
    term z = rg_rdp_depth_at(self, row, &samples), coverage;
    /* Unless alpha changes the coverage, a hidden pixel needs no colour. */
    if (self->modes->cvg_times_alpha) {
        coverage = note(combine(self, row, &samples, &blending), "coverage times alpha");
        coverage = test_depth(self, z, coverage, &blending);
    } else {
        coverage = test_depth(self, z, samples.count, &blending);
        combine(self, row, &samples, &blending);
    }
    rg_rdp_color color = rg_rdp_dither(self, rg_rdp_blend(self, &blending));
    term word =
        word_to_write(self, &color, new_coverage(self, &blending, coverage), blending.pixel.channels[3]);
    if (!self->modes->z_write || key->depth_plane != key->color_plane)
        write_plane(self, key->color_plane, word);
    if (self->modes->z_write)
        write_plane(self, key->depth_plane, rg_rdp_depth_cell(self, z));
}

void rg_rdp_emit_program(rg_builder *builder, const void *data)
{
    const rg_rdp_key *key = data;
    rg_terms terms = {builder, .uniforms = &key->lists->uniforms,
                      .primitive_words = &key->lists->primitive_words,
                      .first_uniform = key->picks_tiles ? RG_RDP_TILE_TABLE : 0};
    rg_rdp_stages self = {
        &terms, key, &key->modes, input(&terms, RG_OP_PIXEL_X, 0), input(&terms, RG_OP_PIXEL_Y, 0), K(1)};
    if (key->overhangs) {
        self.x = add(self.x, word_of(&self, RG_RDP_WORD_SHIFT_X));
        self.y = sub(self.y, word_of(&self, RG_RDP_WORD_SHIFT_Y));
    }
    if (!key->is_rectangle)
        self.direction = choose(word_of(&self, RG_RDP_WORD_LEFT), K(1), K(-1));
    rg_rdp_row row = rg_rdp_row_at(&self, self.y);
    if (rg_rdp_writes_spans(&key->modes))
        emit_span(&self, &row);
    else
        emit_pixel(&self, &row);
    rg_terms_free(&terms);
}
