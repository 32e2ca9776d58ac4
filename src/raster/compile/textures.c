/* Reading packed textures, with the sampler's state known and the texture's size not. */
#include "raster/compile/lowering.h"
#include "raster/lanes/filtering.h"

typedef struct {
    rg_lowering *lowering;
    uint32_t binding;
    const rg_sampler *sampler;
    rg_ref u, v;
} request;

/* A field of the prepared texture, or its element `index`. */
#define FIELD(read, name, index)                                                                             \
    rg_read_table(rg_use_table((read)->lowering, RG_TABLE_TEXTURE, (read)->binding,                          \
                               offsetof(rg_prepared_texture, name) / 4),                                     \
                  index)

static rg_ref halved(rg_ref side, rg_ref times)
{
    return u_max(rg_graph_do(rg_recording, RG_DO_SHR, side, times), splat(1));
}

/* With no level, the first. */
static level_shape shape_of(const request *read, rg_ref level, bool footprints)
{
    level_shape shape = {.start = splat(0)};
    if (level)
        shape.start = footprints ? FIELD(read, footprint_starts, level) : FIELD(read, texel_starts, level);
    bool shifts = level && target_has(RG_DO_SHR);
    shape.width = shifts ? halved(FIELD(read, widths, 0), level) : FIELD(read, widths, level);
    shape.height = shifts ? halved(FIELD(read, heights, 0), level) : FIELD(read, heights, level);
    return shape;
}

static rg_ref read_texel(const request *read, level_shape shape, rg_ref x, rg_ref y)
{
    return rg_read_table(rg_use_table(read->lowering, RG_TABLE_TEXELS, read->binding, 0),
                         texel_index(shape, x, y));
}

static rg_ref sample_level(const request *read, rg_filter filter, rg_ref level)
{
    level_shape shape = shape_of(read, level, filter == RG_FILTER_LINEAR);
    if (filter == RG_FILTER_NEAREST) {
        rg_ref x = nearest_texel(read->u, read->sampler->wrap_u, shape.width);
        return read_texel(read, shape, x, nearest_texel(read->v, read->sampler->wrap_v, shape.height));
    }
    rg_ref x = footprint_position(read->u, read->sampler->wrap_u, shape.width);
    rg_ref y = footprint_position(read->v, read->sampler->wrap_v, shape.height), square[4];
    rg_read_four(rg_use_table(read->lowering, RG_TABLE_FOOTPRINTS, read->binding, 0),
                 footprint_index(shape, x, y), 1, square);
    return filter_footprint(square, x, y);
}

static rg_ref last_level(const request *read)
{
    return read->sampler->mipmap == RG_MIPMAP_NONE ? splat(0) : last_of(FIELD(read, level_count, 0));
}

/* Work that changes a colour in some lanes, and is skipped where there are none. */
typedef struct {
    uint32_t variable, label;
} correction;

static correction begin_correction(rg_ref color, rg_ref lanes)
{
    correction self = {rg_graph_add_variable(rg_recording, true), rg_graph_new_label(rg_recording)};
    rg_graph_set(rg_recording, self.variable, color);
    rg_graph_jump(rg_recording, RG_DO_JUMP_IF_NONE, lanes, self.label);
    rg_graph_open(rg_recording);
    return self;
}

static rg_ref uncorrected(correction self)
{
    return rg_graph_get(rg_recording, self.variable, false);
}

static rg_ref end_correction(correction self, rg_ref color)
{
    rg_graph_set(rg_recording, self.variable, color);
    rg_graph_close(rg_recording, self.label);
    return uncorrected(self);
}

static rg_ref minify(const request *read, rg_ref detail)
{
    rg_filter filter = read->sampler->min_filter;
    if (read->sampler->mipmap == RG_MIPMAP_NONE)
        return sample_level(read, filter, 0);
    bool between = read->sampler->mipmap == RG_MIPMAP_LINEAR;
    rg_ref last = last_level(read), fixed = fixed_level(detail, int_to_float(last), between),
           level = u_shr(fixed, 8);
    rg_ref color = sample_level(read, filter, level);
    if (!between)
        return color;
    correction mixing = begin_correction(color, i_less(splat(0), u_masked(fixed, 255)));
    rg_ref next = sample_level(read, filter, u_min(u_plus(level, 1), last));
    return end_correction(mixing, mix_levels(uncorrected(mixing), next, fixed));
}

static rg_ref squared_step(const request *read, bool rows)
{
    rg_ref du = rg_quad_difference(read->u, rows), dv = rg_quad_difference(read->v, rows);
    rg_ref width = int_to_float(FIELD(read, widths, 0));
    return squared_texels(du, dv, width, int_to_float(FIELD(read, heights, 0)));
}

static rg_ref sample_with_detail(const request *read, bool implicit, rg_ref detail)
{
    if (implicit) {
        rg_ref across = squared_step(read, false);
        detail = level_of_detail(detail, across, squared_step(read, true));
    }
    /* Where the filters are one, the first level of a minified read is the magnified read. */
    if (read->sampler->min_filter == read->sampler->mag_filter)
        return minify(read, detail);
    rg_ref minified = f_less(splat_f(0), detail);
    correction smaller = begin_correction(splat(0), minified);
    rg_ref color = end_correction(smaller, minify(read, detail));
    correction larger = begin_correction(color, mask_not(minified));
    rg_ref magnified = sample_level(read, read->sampler->mag_filter, 0);
    return end_correction(larger, choose(minified, uncorrected(larger), magnified));
}

static level_shape shape_at(const request *read, rg_ref level)
{
    uint32_t bits;
    bool is_first = read->sampler->mipmap == RG_MIPMAP_NONE ||
                    (rg_graph_is_constant(rg_recording, level, &bits) && !bits);
    return shape_of(read, is_first ? 0 : clamp_index(level, last_level(read)), false);
}

rg_ref rg_lower_texture(rg_lowering *self, const rg_instruction *instruction, const rg_ref *operands)
{
    uint32_t binding = instruction->immediate;
    request read = {self, binding, &self->compiled->state.samplers[binding], operands[0], operands[1]};
    switch (instruction->op) {
    case RG_OP_TEXTURE_WIDTH: return shape_at(&read, operands[0]).width;
    case RG_OP_TEXTURE_HEIGHT: return shape_at(&read, operands[0]).height;
    case RG_OP_FETCH: {
        level_shape shape = shape_at(&read, operands[2]);
        rg_ref x = clamp_index(read.u, last_of(shape.width));
        return read_texel(&read, shape, x, clamp_index(read.v, last_of(shape.height)));
    }
    default:
        return rg_sampler_needs_detail(read.sampler)
                   ? sample_with_detail(&read, instruction->op == RG_OP_SAMPLE, operands[2])
                   : sample_level(&read, read.sampler->mag_filter, 0);
    }
}
