/* Texture reads: addressing, filtering and the choice of mipmap level. */
#include "raster/lanes/filtering.h"
#include "raster/pipeline/pipeline.h"

/* Scratch registers. Derivatives read beside U and V, so those are not the first. */
enum {
    INDICES,
    U,
    V,
    FIXED_X,
    FIXED_Y,
    DETAIL,
    LEVELS,
    NEXT_LEVELS,
    FRACTIONS,
    NEXT_COLORS,
    MAGNIFIED,
    MINIFIED
};

typedef struct {
    rg_worker *worker;
    const rg_prepared_texture *texture;
    const rg_sampler *sampler;
    const uint32_t *u, *v;
    size_t lanes;
} request;

/* A level for each lane, or one for all of them. */
typedef struct {
    const uint32_t *each;
    uint32_t all;
} level_choice;

RG_INLINE level_shape shape_of(const rg_prepared_texture *texture, const uint32_t *starts, level_choice level,
                               size_t lane)
{
    if (!level.each)
        return (level_shape){splat(texture->widths[level.all]), splat(texture->heights[level.all]),
                             splat(starts[level.all])};
    const uint32_t *each = level.each + lane;
    return (level_shape){gather(texture->widths, each), gather(texture->heights, each), gather(starts, each)};
}

RG_INLINE void address(const request *read, bool linear, level_choice level, rg_wrap wrap_u, rg_wrap wrap_v)
{
    const rg_prepared_texture *texture = read->texture;
    const uint32_t *starts = linear ? texture->footprint_starts : texture->texel_starts;
    const uint32_t *u = read->u, *v = read->v;
    rg_worker *worker = read->worker;
    level_shape shape = shape_of(texture, starts, level, 0);
    FOR_EACH_VECTOR (lane, read->lanes) {
        if (level.each)
            shape = shape_of(texture, starts, level, lane);
        lanes_u index;
        if (linear) {
            lanes_u x = footprint_position(load_f(u + lane), wrap_u, shape.width);
            lanes_u y = footprint_position(load_f(v + lane), wrap_v, shape.height);
            store(worker->scratch[FIXED_X] + lane, x);
            store(worker->scratch[FIXED_Y] + lane, y);
            index = footprint_index(shape, x, y);
        } else {
            index = texel_index(shape, nearest_texel(load_f(u + lane), wrap_u, shape.width),
                                nearest_texel(load_f(v + lane), wrap_v, shape.height));
        }
        store(worker->scratch[INDICES] + lane, index);
    }
}

RG_INLINE void address_any(const request *read, bool linear, level_choice level)
{
    rg_wrap wrap_u = read->sampler->wrap_u, wrap_v = read->sampler->wrap_v;
    level_choice one = {NULL, level.all};
    if (level.each)
        address(read, linear, level, wrap_u, wrap_v);
    else if (wrap_u == RG_WRAP_REPEAT && wrap_v == RG_WRAP_REPEAT)
        address(read, linear, one, RG_WRAP_REPEAT, RG_WRAP_REPEAT);
    else if (wrap_u == RG_WRAP_CLAMP && wrap_v == RG_WRAP_CLAMP)
        address(read, linear, one, RG_WRAP_CLAMP, RG_WRAP_CLAMP);
    else
        address(read, linear, one, wrap_u, wrap_v);
}

static void fetch_texels(const request *read, uint32_t *colors)
{
    const uint32_t *texels = read->texture->texels, *indices = read->worker->scratch[INDICES];
    FOR_EACH_VECTOR (lane, read->lanes)
        store(colors + lane, gather(texels, indices + lane));
}

static void filter_footprints(const request *read, uint32_t *colors)
{
    const uint32_t *footprints = read->texture->footprints[rg_border_kind(read->sampler)];
    const rg_worker *worker = read->worker;
    FOR_EACH_VECTOR (lane, read->lanes) {
        lanes_u t[4];
        gather_four(footprints, worker->scratch[INDICES] + lane, 2, t);
        store(colors + lane, filter_footprint(t, load(worker->scratch[FIXED_X] + lane),
                                              load(worker->scratch[FIXED_Y] + lane)));
    }
}

static void trace_texels(const request *read, bool linear, level_choice choice)
{
    const rg_worker *worker = read->worker;
    rg_tracer *tracer = worker->tracer;
    uint32_t level = choice.each ? choice.each[tracer->lane] : choice.all;
    if (!linear) {
        uint32_t index = worker->scratch[INDICES][tracer->lane] - read->texture->texel_starts[level];
        uint32_t pitch = read->texture->widths[level] + RG_ROW_GAP;
        rg_tracer_add_texel(tracer, read->texture, read->sampler, level, (int32_t)(index % pitch),
                            (int32_t)(index / pitch));
        return;
    }
    int32_t x = (int32_t)worker->scratch[FIXED_X][tracer->lane],
            y = (int32_t)worker->scratch[FIXED_Y][tracer->lane];
    for (int32_t down = 0; down <= (y % 256 != 0); down++)
        for (int32_t across = 0; across <= (x % 256 != 0); across++)
            rg_tracer_add_texel(tracer, read->texture, read->sampler, level, x / 256 - 1 + across,
                                y / 256 - 1 + down);
}

/* `counts` says whether the traced lane, if there is one, uses this read. */
static void sample_level(const request *read, rg_filter filter, level_choice level, bool counts,
                         uint32_t *colors)
{
    if (filter == RG_FILTER_LINEAR) {
        address_any(read, true, level);
        filter_footprints(read, colors);
    } else {
        address_any(read, false, level);
        fetch_texels(read, colors);
    }
    if (read->worker->tracer && counts)
        trace_texels(read, filter == RG_FILTER_LINEAR, level);
}

static level_choice choice_of(const uint32_t *levels, size_t lanes)
{
    return all_equal(levels, lanes) ? (level_choice){NULL, levels[0]} : (level_choice){levels, 0};
}

static uint32_t last_level(const request *read)
{
    return read->sampler->mipmap == RG_MIPMAP_NONE ? 0 : read->texture->level_count - 1;
}

/* Fills LEVELS, NEXT_LEVELS and FRACTIONS from DETAIL; false if no lane needs the next level. */
static bool choose_levels(const request *read)
{
    rg_worker *worker = read->worker;
    uint32_t last = last_level(read);
    bool between = read->sampler->mipmap == RG_MIPMAP_LINEAR;
    lanes_u fractions = splat(0);
    FOR_EACH_VECTOR (lane, read->lanes) {
        lanes_u fixed = fixed_level(load_f(worker->scratch[DETAIL] + lane), splat_f((float)last), between);
        store(worker->scratch[LEVELS] + lane, fixed >> 8);
        store(worker->scratch[NEXT_LEVELS] + lane, u_min((fixed >> 8) + 1, splat(last)));
        store(worker->scratch[FRACTIONS] + lane, fixed & 255);
        fractions |= fixed & 255;
    }
    return mask_bits(u_equal(fractions, splat(0))) != ALL_LANES;
}

static void minify(const request *read, bool counts, uint32_t *colors)
{
    rg_worker *worker = read->worker;
    rg_filter filter = read->sampler->min_filter;
    bool blends = choose_levels(read);
    sample_level(read, filter, choice_of(worker->scratch[LEVELS], read->lanes), counts, colors);
    if (!blends)
        return;
    counts = counts && worker->tracer && worker->scratch[FRACTIONS][worker->tracer->lane];
    sample_level(read, filter, choice_of(worker->scratch[NEXT_LEVELS], read->lanes), counts,
                 worker->scratch[NEXT_COLORS]);
    FOR_EACH_VECTOR (lane, read->lanes)
        store(colors + lane, mix_levels(load(colors + lane), load(worker->scratch[NEXT_COLORS] + lane),
                                        load(worker->scratch[FRACTIONS] + lane)));
}

/* `colors` may be the register of a coordinate, so it is written only by the last pass. */
static void sample_with_detail(const request *read, uint32_t *colors)
{
    rg_worker *worker = read->worker;
    const uint32_t *detail = worker->scratch[DETAIL];
    uint32_t some = 0, all = ALL_LANES;
    FOR_EACH_VECTOR (lane, read->lanes) {
        uint32_t minified = mask_bits(f_less(splat_f(0), load_f(detail + lane)));
        some |= minified;
        all &= minified;
    }
    if (!some) {
        sample_level(read, read->sampler->mag_filter, (level_choice){0}, true, colors);
        return;
    }
    bool mixed = all != ALL_LANES && read->sampler->min_filter != read->sampler->mag_filter;
    bool traced_is_magnified = mixed && worker->tracer && !(0 < rg_float_of(detail[worker->tracer->lane]));
    uint32_t *minified = worker->scratch[MINIFIED],
             *magnified = mixed ? worker->scratch[MAGNIFIED] : minified;
    minify(read, !traced_is_magnified, minified);
    if (mixed)
        sample_level(read, read->sampler->mag_filter, (level_choice){0}, traced_is_magnified, magnified);
    FOR_EACH_VECTOR (lane, read->lanes)
        store(colors + lane, choose(f_less(splat_f(0), load_f(detail + lane)), load(minified + lane),
                                    load(magnified + lane)));
}

RG_INLINE lanes_f squared_step(const request *read, size_t lane, uint32_t distance)
{
    return squared_texels(quad_difference(read->u, lane, distance), quad_difference(read->v, lane, distance),
                          splat_f((float)read->texture->widths[0]),
                          splat_f((float)read->texture->heights[0]));
}

static void find_detail(const request *read, const rg_step *step)
{
    rg_worker *worker = read->worker;
    source given = source_of(worker, step->operands[2]);
    FOR_EACH_VECTOR (lane, read->lanes) {
        lanes_f detail = as_f(next_vector(&given));
        if (step->op == RG_OP_SAMPLE)
            detail = level_of_detail(detail, squared_step(read, lane, 1), squared_step(read, lane, QUAD_ROW));
        store_f(worker->scratch[DETAIL] + lane, detail);
    }
}

static level_choice clamp_levels(const request *read, rg_operand operand)
{
    source level = source_of(read->worker, operand);
    uint32_t *levels = read->worker->scratch[LEVELS];
    FOR_EACH_VECTOR (lane, read->lanes)
        store(levels + lane, clamp_index(next_vector(&level), splat(last_level(read))));
    return choice_of(levels, read->lanes);
}

static void fetch(const request *read, level_choice level, uint32_t *colors)
{
    FOR_EACH_VECTOR (lane, read->lanes) {
        level_shape shape = shape_of(read->texture, read->texture->texel_starts, level, lane);
        lanes_u x = clamp_index(load(read->u + lane), shape.width - 1);
        lanes_u y = clamp_index(load(read->v + lane), shape.height - 1);
        store(read->worker->scratch[INDICES] + lane, texel_index(shape, x, y));
    }
    fetch_texels(read, colors);
    if (read->worker->tracer)
        trace_texels(read, false, level);
}

static void measure(const request *read, const rg_step *step, uint32_t *result)
{
    level_choice level = clamp_levels(read, step->operands[0]);
    FOR_EACH_VECTOR (lane, read->lanes) {
        level_shape shape = shape_of(read->texture, read->texture->texel_starts, level, lane);
        store(result + lane, step->op == RG_OP_TEXTURE_WIDTH ? shape.width : shape.height);
    }
}

void RG_ISA(rg_read_texture)(rg_worker *worker, const rg_step *step)
{
    const rg_texture_binding *binding = &worker->job->command->draw.textures[step->immediate];
    uint32_t *result = worker->memory + step->result;
    request read = {
        .worker = worker,
        .texture = worker->pass->textures[binding->texture.id - 1],
        .sampler = &binding->sampler,
        .u = spread(worker, step->operands[0], worker->scratch[U]),
        .v = spread(worker, step->operands[1], worker->scratch[V]),
        .lanes = worker->batch.lanes,
    };
    if (step->op == RG_OP_TEXTURE_LEVELS) {
        fill(result, read.lanes, last_level(&read) + 1);
    } else if (step->op == RG_OP_TEXTURE_WIDTH || step->op == RG_OP_TEXTURE_HEIGHT) {
        measure(&read, step, result);
    } else if (step->op == RG_OP_FETCH) {
        fetch(&read, clamp_levels(&read, step->operands[2]), result);
    } else if (rg_sampler_needs_detail(read.sampler)) {
        find_detail(&read, step);
        sample_with_detail(&read, result);
    } else {
        sample_level(&read, read.sampler->mag_filter, (level_choice){0}, true, result);
    }
}
