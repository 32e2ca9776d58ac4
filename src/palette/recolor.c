#include "palette/recolor.h"

#include "raster/record.h"

/* Each bit of the position, lowest first, gives the next base-4 digit: 0 2 over 3 1. */
rg_value rg_emit_pattern_rank(rg_builder *builder, uint32_t pattern)
{
    rg_value x = rg_op0(builder, RG_OP_PIXEL_X, 0);
    rg_value y = rg_op0(builder, RG_OP_PIXEL_Y, 0);
    rg_value sources[] = {rg_op2(builder, RG_OP_XOR, x, y), y};
    rg_value rank = rg_bits(builder, 0);
    rg_value one = rg_bits(builder, 1);
    for (uint32_t bit = 0; 1U << bit < pattern; bit++) {
        for (int i = 0; i < 2; i++) {
            rg_value digit = rg_masked_field(builder, sources[i], bit, one);
            rank = rg_op2(builder, RG_OP_OR, rg_op2(builder, RG_OP_SHL, rank, one), digit);
        }
    }
    return pattern > 1 ? rg_label(builder, rank, "pattern rank") : rank;
}

static rg_mesh add_cover(rg_frame *frame, rg_size size, rg_error *error)
{
    rg_attribute corners = {{"position"}, 2, (const float[]){0, 0, (float)size.width, (float)size.height}};
    rg_mesh_desc desc = {
        .topology = RG_TOPOLOGY_RECTANGLES, .vertex_count = 2, .attributes = &corners, .attribute_count = 1};
    return rg_frame_add_mesh(frame, &desc, error);
}

bool rg_recolor_draw(const rg_recolor *recolor, const char *name, rg_builder *builder, rg_value color,
                     const rg_buffer_desc *table, rg_error *error)
{
    rg_frame *frame = recolor->frame;
    rg_opn(builder, RG_OP_OUTPUT, RG_OUTPUT_COLOR, color);
    rg_buffer buffer = {0};
    rg_draw_desc draw = {
        .fragment_program = rg_record_program(frame, builder, name, error),
        .buffers = &buffer,
        .buffer_count = 1,
        .has_scissor = recolor->has_scissor,
        .scissor = recolor->scissor,
        .keep_color = 0xff000000U,
    };
    if (!draw.fragment_program.id)
        return false;
    buffer = rg_frame_add_buffer(frame, table, error);
    if (!buffer.id)
        return false;
    draw.mesh = add_cover(frame, frame->targets[recolor->target.id], error);
    return draw.mesh.id && rg_frame_draw(frame, recolor->target, recolor->origin, &draw, error);
}
