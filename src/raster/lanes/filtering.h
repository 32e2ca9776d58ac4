/* Addressing and filtering packed texels, for both engines. */
#ifndef RG_RASTER_LANES_FILTERING_H
#define RG_RASTER_LANES_FILTERING_H

#include "raster/lanes/maths.h"
#include "raster/texture.h"

typedef struct {
    lanes_u width, height, start;
} level_shape;

/* From 0 to 1; NaN gives 0, as does an infinity that is not clamped. */
RG_INLINE lanes_f wrap(lanes_f coordinate, rg_wrap mode)
{
    if (mode == RG_WRAP_CLAMP)
        return f_saturate(coordinate);
    if (mode == RG_WRAP_REPEAT)
        return f_max(f_sub(coordinate, f_floor(coordinate)), splat_f(0));
    return f_max(f_abs(f_sub(coordinate, f_times(f_round(f_times(coordinate, 0.5f)), 2))), splat_f(0));
}

RG_INLINE lanes_u last_of(lanes_u count)
{
    return u_sub(count, splat(1));
}

RG_INLINE lanes_u clamp_index(lanes_u index, lanes_u last)
{
    return u_min((lanes_u)i_max((lanes_i)index, splat_i(0)), last);
}

RG_INLINE lanes_u nearest_texel(lanes_f coordinate, rg_wrap mode, lanes_u size)
{
    lanes_f texels = f_mul(wrap(f_plus(coordinate, RG_NEAREST_BIAS), mode), int_to_float((lanes_i)size));
    return u_min((lanes_u)trunc_to_int(texels), last_of(size));
}

RG_INLINE lanes_u texel_index(level_shape shape, lanes_u x, lanes_u y)
{
    return u_add(u_mul(y, u_plus(shape.width, RG_ROW_GAP)), u_add(shape.start, x));
}

/* In 256ths of a texel, from the centre of the border texel. */
RG_INLINE lanes_u footprint_position(lanes_f coordinate, rg_wrap mode, lanes_u size)
{
    lanes_f scaled = f_mul(wrap(coordinate, mode), int_to_float((lanes_i)u_shl(size, 8)));
    return u_plus((lanes_u)round_to_int(scaled), 128);
}

RG_INLINE lanes_u footprint_index(level_shape shape, lanes_u x, lanes_u y)
{
    return u_add(u_mul(u_shr(y, 8), u_plus(shape.width, 2)), u_add(shape.start, u_shr(x, 8)));
}

/* Red with blue, or green with alpha. */
RG_INLINE lanes_u color_pair(lanes_u color, bool odd)
{
    return odd ? pair_shr(color, 8) : u_masked(color, EVEN_BYTES);
}

RG_INLINE lanes_u join_pairs(lanes_u even, lanes_u odd)
{
    return u_or(even, u_shl(odd, 8));
}

RG_INLINE lanes_u mix_pairs_of(lanes_u a, lanes_u b, lanes_u weight, bool odd)
{
    return pair_mix(color_pair(a, odd), color_pair(b, odd), weight);
}

/* A square is its upper left, lower left, upper right and lower right texel. */
RG_INLINE lanes_u mix_footprint(const lanes_u square[4], lanes_u across, lanes_u down, bool odd)
{
    lanes_u upper = mix_pairs_of(square[0], square[2], across, odd);
    return pair_mix(upper, mix_pairs_of(square[1], square[3], across, odd), down);
}

RG_INLINE lanes_u filter_footprint(const lanes_u square[4], lanes_u x, lanes_u y)
{
    lanes_u across = mix_weight(x), down = mix_weight(y), even = mix_footprint(square, across, down, false);
    return join_pairs(even, mix_footprint(square, across, down, true));
}

RG_INLINE lanes_u mix_sixteenths(lanes_u a, lanes_u b, lanes_u weight)
{
    lanes_u rest = u_sub(alpha_weight(splat(16 << 24)), weight);
    return pair_shr(u_add(pair_scale(a, rest), pair_scale(b, weight)), 4);
}

RG_INLINE lanes_u mix_square(const lanes_u square[4], lanes_u across, lanes_u down, bool odd)
{
    lanes_u upper = mix_sixteenths(color_pair(square[0], odd), color_pair(square[2], odd), across);
    return mix_sixteenths(
        upper, mix_sixteenths(color_pair(square[1], odd), color_pair(square[3], odd), across), down);
}

/* As RG_OP_READ_MIXED does. */
RG_INLINE lanes_u filter_in_sixteenths(const lanes_u square[4], lanes_u x, lanes_u y)
{
    lanes_u across = alpha_weight(u_shl(u_masked(x, 15), 24)),
            down = alpha_weight(u_shl(u_masked(y, 15), 24));
    lanes_u even = mix_square(square, across, down, false);
    return join_pairs(even, mix_square(square, across, down, true));
}

RG_INLINE lanes_f squared_texels(lanes_f du, lanes_f dv, lanes_f width, lanes_f height)
{
    lanes_f across = f_mul(du, width), down = f_mul(dv, height);
    return f_mad(across, across, f_mul(down, down));
}

/* The level of detail is log2 of the longer step in texels from one pixel to the next. */
RG_INLINE lanes_f level_of_detail(lanes_f bias, lanes_f squared_across, lanes_f squared_down)
{
    return f_add(bias, f_times(f_log2(f_max(squared_across, squared_down)), 0.5f));
}

/* In 256ths, which are whole levels unless the sampler mixes two. */
RG_INLINE lanes_u fixed_level(lanes_f detail, lanes_f last, bool between)
{
    detail = f_min(f_max(detail, splat_f(0)), last);
    return between ? (lanes_u)round_to_int(f_times(detail, 256))
                   : u_shl((lanes_u)trunc_to_int(f_ceil(f_plus(detail, -0.5f))), 8);
}

RG_INLINE lanes_u mix_levels(lanes_u color, lanes_u next, lanes_u fraction)
{
    lanes_u weight = mix_weight(fraction), even = mix_pairs_of(color, next, weight, false);
    return join_pairs(even, mix_pairs_of(color, next, weight, true));
}

#endif
