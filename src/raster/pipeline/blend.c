/* Blending and writing. Every blend is its exact result on bytes, rounded once to the nearest. */
#include "raster/pipeline/pipeline.h"

#define ALPHA_BYTE 0xff000000u

/* (color x weight + other x other_weight) / 255, where that is at most 255. */
RG_INLINE lanes_u weighted_sum(lanes_u color, lanes_u weight, lanes_u other, lanes_u other_weight)
{
    lanes_u even = pair_scale(color & EVEN_BYTES, weight) + pair_scale(other & EVEN_BYTES, other_weight);
    lanes_u odd = pair_scale(pair_shr(color, 8), weight) + pair_scale(pair_shr(other, 8), other_weight);
    return pair_div255(even) | pair_div255(odd) << 8;
}

RG_INLINE lanes_u scale(lanes_u color, lanes_u weight)
{
    return pair_div255(pair_scale(color & EVEN_BYTES, weight)) |
           pair_div255(pair_scale(pair_shr(color, 8), weight)) << 8;
}

RG_INLINE lanes_u alpha_in_all_bytes(lanes_u color)
{
    lanes_u half = color >> 24 | (color >> 24) << 8;
    return half | half << 16;
}

RG_INLINE lanes_u factor_bytes(rg_factor factor, lanes_u src, lanes_u dst, uint32_t constant)
{
    switch (factor) {
    case RG_FACTOR_ZERO: return splat(0);
    case RG_FACTOR_ONE: return ~splat(0);
    case RG_FACTOR_SRC_COLOR: return src;
    case RG_FACTOR_ONE_MINUS_SRC_COLOR: return ~src;
    case RG_FACTOR_SRC_ALPHA: return alpha_in_all_bytes(src);
    case RG_FACTOR_ONE_MINUS_SRC_ALPHA: return ~alpha_in_all_bytes(src);
    case RG_FACTOR_DST_COLOR: return dst;
    case RG_FACTOR_ONE_MINUS_DST_COLOR: return ~dst;
    case RG_FACTOR_DST_ALPHA: return alpha_in_all_bytes(dst);
    case RG_FACTOR_ONE_MINUS_DST_ALPHA: return ~alpha_in_all_bytes(dst);
    case RG_FACTOR_CONSTANT_COLOR: return splat(constant);
    case RG_FACTOR_ONE_MINUS_CONSTANT_COLOR: return ~splat(constant);
    case RG_FACTOR_CONSTANT_ALPHA: return alpha_in_all_bytes(splat(constant));
    case RG_FACTOR_ONE_MINUS_CONSTANT_ALPHA: return ~alpha_in_all_bytes(splat(constant));
    default: return alpha_in_all_bytes(u_min(src, ~dst)) | ALPHA_BYTE;
    }
}

/* Unsigned halves. Flipping the top bits turns the signed minimum into the unsigned one. */
RG_INLINE lanes_u pair_least(lanes_u a, lanes_u b)
{
    const uint32_t tops = 0x80008000;
    return pair_min(a ^ tops, b ^ tops) ^ tops;
}

/* On the even bytes. No half overflows: each term is limited to what keeps the result in range. */
RG_INLINE lanes_u apply_equation(rg_equation equation, lanes_u src, lanes_u src_factor, lanes_u dst,
                                 lanes_u dst_factor)
{
    const uint32_t full = 255u * 255 * 0x10001;
    src &= EVEN_BYTES;
    dst &= EVEN_BYTES;
    lanes_u s = pair_mul(src, src_factor & EVEN_BYTES), d = pair_mul(dst, dst_factor & EVEN_BYTES);
    switch (equation) {
    case RG_EQUATION_ADD: return pair_div255(s + pair_least(d, full - s));
    case RG_EQUATION_SUBTRACT: return pair_div255(s - pair_least(s, d));
    case RG_EQUATION_REVERSE_SUBTRACT: return pair_div255(d - pair_least(s, d));
    case RG_EQUATION_MIN: return pair_min(src, dst);
    default: return pair_max(src, dst);
    }
}

RG_INLINE lanes_u with_alpha_of(lanes_u color, lanes_u other)
{
    return (color & ~ALPHA_BYTE) | (other & ALPHA_BYTE);
}

RG_INLINE lanes_u blend_by_factors(const rg_blend *blend, uint32_t constant, lanes_u src, lanes_u dst)
{
    lanes_u s = with_alpha_of(factor_bytes(blend->color.source, src, dst, constant),
                              factor_bytes(blend->alpha.source, src, dst, constant));
    lanes_u d = with_alpha_of(factor_bytes(blend->color.destination, src, dst, constant),
                              factor_bytes(blend->alpha.destination, src, dst, constant));
    lanes_u result = apply_equation(blend->color.equation, src, s, dst, d) |
                     apply_equation(blend->color.equation, src >> 8, s >> 8, dst >> 8, d >> 8) << 8;
    if (blend->alpha.equation == blend->color.equation)
        return result;
    return with_alpha_of(result, apply_equation(blend->alpha.equation, src >> 8, s >> 8, dst >> 8, d >> 8)
                                     << 8);
}

RG_INLINE lanes_u blend_colors(rg_blend_mode mode, const rg_blend *blend, uint32_t constant, lanes_u src,
                               lanes_u dst, bool one_color)
{
    lanes_u alpha = alpha_weight(src);
    switch (mode) {
    case RG_BLEND_NONE: return src;
    case RG_BLEND_ALPHA:
        /* One colour's products leave the loop. */
        return one_color ? weighted_sum(src | ALPHA_BYTE, alpha, dst, inverse_weight(alpha))
                         : bytes_over(src, dst);
    case RG_BLEND_PREMULTIPLIED: return bytes_add_saturated(src, scale(dst, inverse_weight(alpha)));
    case RG_BLEND_ADD: return bytes_add_saturated(scale(src & ~ALPHA_BYTE, alpha), dst);
    default: return blend_by_factors(blend, constant, src, dst);
    }
}

typedef enum { EACH_COLOR, ONE_COLOR, MASKED_BITS } write_kind;

RG_INLINE void write_stamps(rg_worker *worker, uint32_t *words, source colors, rg_blend_mode mode,
                            write_kind kind)
{
    const rg_draw_desc *draw = &worker->job->command->draw;
    const rg_kernel *kernel = worker->kernel;
    const rg_blend blend = draw->blend;
    uint32_t constant = worker->job->planes.blend_constant;
    source masks = source_of(worker, kernel->outputs[RG_OUTPUT_COLOR_MASK]);
    uint32_t always = kernel->has_output[RG_OUTPUT_COLOR_MASK] ? 0 : UINT32_MAX, allowed = ~draw->keep_color;
    lanes_u only_color = load(colors.words);
    if (kind != MASKED_BITS && mode != RG_BLEND_FACTORS && worker->batch.is_solid) {
        uint32_t *pixels = words + stamp_offset(*worker->batch.stamps);
        for (const uint32_t *end = pixels + worker->batch.lanes; pixels < end; pixels += GROUP) {
#pragma GCC unroll 4
            for (size_t lane = 0; lane < GROUP; lane += LANES)
                store(pixels + lane, blend_colors(mode, &blend, constant,
                                                  kind == ONE_COLOR ? only_color : next_vector(&colors),
                                                  load(pixels + lane), kind == ONE_COLOR));
        }
        return;
    }
    for (const rg_stamp *stamp = worker->batch.stamps, *end = stamp + worker->batch.stamp_count; stamp < end;
         stamp++) {
        uint32_t *pixels = words + stamp_offset(*stamp);
        lanes_u dst = load(pixels);
        lanes_u result =
            blend_colors(mode, &blend, constant, kind == ONE_COLOR ? only_color : next_vector(&colors), dst,
                         kind == ONE_COLOR);
        if (kind == MASKED_BITS)
            result = dst ^ ((dst ^ result) & (next_vector(&masks) | always) & allowed);
        store(pixels, choose(mask_from_bits(*stamp), result, dst));
    }
}

RG_INLINE void write_kind_of(rg_worker *worker, uint32_t *words, source colors, rg_blend_mode mode,
                             write_kind kind)
{
    switch (mode) {
    case RG_BLEND_NONE: write_stamps(worker, words, colors, RG_BLEND_NONE, kind); break;
    case RG_BLEND_ALPHA: write_stamps(worker, words, colors, RG_BLEND_ALPHA, kind); break;
    case RG_BLEND_PREMULTIPLIED: write_stamps(worker, words, colors, RG_BLEND_PREMULTIPLIED, kind); break;
    case RG_BLEND_ADD: write_stamps(worker, words, colors, RG_BLEND_ADD, kind); break;
    default: write_stamps(worker, words, colors, RG_BLEND_FACTORS, kind);
    }
}

static void write_packed(rg_worker *worker, uint32_t *words, source colors)
{
    const rg_draw_desc *draw = &worker->job->command->draw;
    if (draw->keep_color || worker->kernel->has_output[RG_OUTPUT_COLOR_MASK])
        write_kind_of(worker, words, colors, draw->blend.mode, MASKED_BITS);
    else if (colors.step)
        write_kind_of(worker, words, colors, draw->blend.mode, EACH_COLOR);
    else
        write_kind_of(worker, words, colors, draw->blend.mode, ONE_COLOR);
}

static void write_raw(const rg_batch *batch, uint32_t *words, source values)
{
    for (const rg_stamp *stamp = batch->stamps, *end = stamp + batch->stamp_count; stamp < end; stamp++) {
        uint32_t *pixels = words + stamp_offset(*stamp);
        store(pixels, choose(mask_from_bits(*stamp), next_vector(&values), load(pixels)));
    }
}

void RG_ISA(rg_write_batch)(rg_worker *worker)
{
    const rg_job_planes *planes = &worker->job->planes;
    const rg_operand *outputs = worker->kernel->outputs;
    RG_FOR_EACH_PLANE (plane, planes->packed)
        write_packed(
            worker, worker->planes[plane],
            source_of(worker,
                      outputs[planes->has_packed_outputs ? RG_OUTPUT_PACKED + plane / 4 : RG_OUTPUT_COLOR]));
    RG_FOR_EACH_PLANE (plane, planes->raw)
        write_raw(&worker->batch, worker->planes[plane], source_of(worker, outputs[RG_OUTPUT_PLANE + plane]));
}
