#include "ps2/batch.h"

#include "raster/array.h"
#include "raster/bits.h"

#include <stdlib.h>

void rg_gs_batch_free(rg_gs_batch *batch)
{
    free(batch->primitives);
    free(batch->programs);
}

bool rg_gs_batch_accepts(const rg_gs_batch *batch, const rg_gs_mode *mode, const rg_gs_primitive *primitive)
{
    return batch->count == 0 ||
           (batch->count < RG_GS_BATCH_PRIMITIVES && memcmp(&batch->mode, mode, sizeof *mode) == 0 &&
            batch->primitives[0].perspective == primitive->perspective);
}

bool rg_gs_batch_add(rg_gs_batch *batch, const rg_gs_mode *mode, const rg_gs_primitive *primitive,
                     rg_error *error)
{
    if (!rg_array_reserve(&batch->primitives, &batch->capacity, batch->count + 1, sizeof *primitive))
        return rg_fail_memory(error);
    batch->mode = *mode;
    batch->primitives[batch->count++] = *primitive;
    return true;
}

rg_gs_range rg_gs_batch_texels(const rg_gs_batch *batch, int axis)
{
    /* A quotient's rounding may stray past its corners' values. */
    if (batch->primitives[0].perspective)
        return (rg_gs_range){INT32_MIN / 16, INT32_MAX / 16};
    rg_gs_range all = batch->primitives[0].texels[axis];
    for (size_t i = 1; i < batch->count; i++) {
        all.first = rg_min(all.first, batch->primitives[i].texels[axis].first);
        all.last = rg_max(all.last, batch->primitives[i].texels[axis].last);
    }
    return all;
}

static bool is_flat(const uint32_t values[3])
{
    return values[0] == values[1] && values[0] == values[2];
}

static bool is_overbright(uint32_t color)
{
    return color & 0x80808080 & ((color & 0x7f7f7f7f) + 0x7f7f7f7f);
}

/* The cheapest program that draws every primitive; the choice never shows in the picture. */
static rg_gs_shading choose_shading(const rg_gs_batch *batch, const rg_gs_snapshot *snapshot)
{
    bool z_slopes = false, color_slopes = false, tinted = false, overbright = false;
    for (size_t i = 0; i < batch->count; i++) {
        const uint32_t *color = batch->primitives[i].color;
        z_slopes |= !is_flat(batch->primitives[i].z);
        color_slopes |= !is_flat(color);
        tinted |= color[0] != 0x80808080;
        overbright |= is_overbright(color[0]) || is_overbright(color[1]) || is_overbright(color[2]);
    }
    rg_gs_shading shading = {.rules = batch->mode.rules,
                             .overbright = snapshot && overbright,
                             .perspective = batch->primitives[0].perspective};
    if (batch->mode.depth_test != RG_COMPARE_OFF)
        shading.depth = z_slopes ? RG_GS_VALUE_SLOPED : RG_GS_VALUE_FLAT;
    if (color_slopes || tinted)
        shading.color = color_slopes ? RG_GS_VALUE_SLOPED : RG_GS_VALUE_FLAT;
    shading.shifted_window = snapshot && (snapshot->window[0].first || snapshot->window[1].first);
    for (int axis = 0; snapshot && axis < 2; axis++)
        if (!rg_gs_range_contains(snapshot->window[axis], rg_gs_batch_texels(batch, axis)))
            shading.indexing[axis] =
                snapshot->texture.wrap[axis].repeats ? RG_GS_INDEX_MASKED : RG_GS_INDEX_CLAMPED;
    return shading;
}

static rg_program find_program(rg_gs_batch *batch, const rg_gs_shading *shading, rg_frame *frame,
                               rg_error *error)
{
    for (size_t i = batch->program_count; i--;)
        if (memcmp(&batch->programs[i].shading, shading, sizeof *shading) == 0)
            return batch->programs[i].program;
    if (!rg_array_reserve(&batch->programs, &batch->program_capacity, batch->program_count + 1,
                          sizeof *batch->programs)) {
        rg_fail_memory(error);
        return (rg_program){0};
    }
    rg_program program = rg_gs_add_program(frame, shading, error);
    if (program.id)
        batch->programs[batch->program_count++] = (rg_gs_known_program){*shading, program};
    return program;
}

static void write_plane(const rg_gs_primitive *primitive, const uint32_t values[3], uint32_t *words)
{
    rg_gs_plane plane = rg_gs_primitive_plane(primitive, values);
    memcpy(words, &plane, sizeof plane);
}

static void write_words(const rg_gs_primitive *primitive, const rg_gs_shading *shading, uint32_t *words)
{
    rg_gs_word_layout layout = rg_gs_lay_out_words(shading);
    if (shading->depth == RG_GS_VALUE_FLAT)
        words[layout.depth] = primitive->z[0];
    if (shading->depth == RG_GS_VALUE_SLOPED)
        write_plane(primitive, primitive->z, words + layout.depth);
    if (shading->color == RG_GS_VALUE_FLAT)
        words[layout.color] = primitive->color[0];
    for (uint32_t channel = 0; shading->color == RG_GS_VALUE_SLOPED && channel < 4; channel++) {
        uint32_t values[3];
        for (int i = 0; i < 3; i++)
            values[i] = primitive->color[i] >> 8 * channel & 0xff;
        write_plane(primitive, values, words + layout.color + channel * RG_GS_PLANE_WORDS);
    }
    memcpy(words + layout.texture, primitive->texture, (layout.scale - layout.texture) * sizeof *words);
    memcpy(words + layout.scale, primitive->scale, (layout.count - layout.scale) * sizeof *words);
}

/* The GS samples a pixel's corner and the rasterizer its centre, so everything moves by half a pixel. */
static float *write_corner(const rg_gs_primitive *primitive, int corner, float *position)
{
    position[0] = (float)(primitive->x[corner] + 8) / 16;
    position[1] = (float)(primitive->y[corner] + 8) / 16;
    return position + 2;
}

static rg_mesh add_mesh(const rg_gs_batch *batch, const rg_gs_shading *shading, rg_frame *frame,
                        rg_error *error)
{
    uint32_t word_count = rg_gs_lay_out_words(shading).count;
    float *positions = malloc(batch->count * 6 * sizeof *positions);
    uint32_t *words = malloc((batch->count * word_count + 1) * sizeof *words);
    rg_origin *origins = malloc(batch->count * sizeof *origins);
    rg_mesh mesh = {0};
    if (positions && words && origins) {
        float *next = positions;
        for (size_t i = 0; i < batch->count; i++) {
            const rg_gs_primitive *primitive = &batch->primitives[i];
            next = write_corner(primitive, 0, next);
            if (batch->mode.topology == RG_TOPOLOGY_TRIANGLES)
                next = write_corner(primitive, 1, next);
            next = write_corner(primitive, 2, next);
            write_words(primitive, shading, words + i * word_count);
            origins[i] = primitive->origin;
        }
        const rg_mesh_desc desc = {
            .topology = batch->mode.topology,
            .vertex_count = (uint32_t)(next - positions) / 2,
            .attributes = &(rg_attribute){{"position"}, 2, positions},
            .attribute_count = 1,
            .primitive_words = words,
            .words_per_primitive = word_count,
            .primitive_origins = origins,
        };
        mesh = rg_frame_add_mesh(frame, &desc, error);
    } else {
        rg_fail_memory(error);
    }
    free(positions);
    free(words);
    free(origins);
    return mesh;
}

bool rg_gs_batch_record(rg_gs_batch *batch, const rg_gs_snapshot *snapshot, rg_frame *frame, rg_target target,
                        rg_error *error)
{
    const rg_gs_mode *mode = &batch->mode;
    uint32_t uniforms[RG_GS_UNIFORM_COUNT] = {[RG_GS_UNIFORM_ALPHA_REFERENCE] = mode->alpha_reference,
                                              [RG_GS_UNIFORM_FIXED_ALPHA] = mode->fixed_alpha};
    for (int axis = 0; snapshot && axis < 2; axis++) {
        uniforms[RG_GS_UNIFORM_FIRST + axis] = (uint32_t)snapshot->window[axis].first;
        uniforms[RG_GS_UNIFORM_LAST + axis] = (uint32_t)snapshot->window[axis].last;
    }
    rg_draw_desc draw = {
        .uniforms = uniforms,
        .uniform_count = RG_GS_UNIFORM_COUNT,
        .buffers = snapshot ? &snapshot->buffer : NULL,
        .buffer_count = snapshot != NULL,
        .affine = true,
        .has_scissor = true,
        .scissor = mode->scissor,
        .alpha_test = mode->rules.alpha_fail == RG_GS_FAIL_KEEP ? mode->rules.alpha_test : RG_COMPARE_OFF,
        .alpha_reference = (uint8_t)mode->alpha_reference,
        .depth_test = mode->depth_test,
        .keep_depth = mode->keep_depth,
    };
    rg_gs_shading shading = choose_shading(batch, snapshot);
    draw.fragment_program = find_program(batch, &shading, frame, error);
    if (draw.fragment_program.id)
        draw.mesh = add_mesh(batch, &shading, frame, error);
    batch->count = 0;
    return draw.mesh.id && rg_frame_draw(frame, target, batch->primitives[0].origin, &draw, error);
}
