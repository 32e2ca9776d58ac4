#include "raster/heavy_mesh.h"

#include <stdlib.h>

static uint32_t scramble(uint32_t n)
{
    n *= 0x9e3779b1;
    return (n ^ n >> 15) * 0x85ebca6b >> 8;
}

static rg_mesh add_heavy_mesh(rg_topology topology, uint32_t vertices, index_order order)
{
    float *positions = malloc(sizeof(float) * 3 * vertices);
    uint32_t *indices = malloc(sizeof(uint32_t) * vertices);
    for (uint32_t i = 0; i < vertices; i++) {
        float *position = positions + (size_t)3 * i;
        position[0] = 0.75f + (float)(scramble(3 * i) % 64) / 256; /* across the edge of a tile */
        position[1] = (float)(scramble(3 * i + 1) % 64) / 32 - 1;
        position[2] = i % 97 == 96 ? -0.5f : 0.5f; /* some are clipped */
        indices[i] = (order == NEAR_INDICES ? i / 2 + scramble(i) % 9 : scramble(i)) % vertices;
    }
    rg_mesh_desc desc = {topology, vertices, &(rg_attribute){{"position"}, 3, positions},
                         .attribute_count = 1};
    if (order != NO_INDICES) {
        desc.indices = indices;
        desc.index_count = vertices;
    }
    rg_mesh mesh = rg_frame_add_mesh(frame, &desc, &failure);
    free(positions);
    free(indices);
    must(mesh.id);
    return mesh;
}

static rg_program numbering_vertices(uint32_t varyings)
{
    rg_builder *builder = rg_builder_create(RG_STAGE_VERTEX);
    rg_builder_add_input(builder, "position");
    for (uint32_t i = 0; i < 4; i++)
        rg_opn(builder, RG_OP_OUTPUT, RG_OUTPUT_POSITION + i, rg_opn(builder, RG_OP_ATTRIBUTE, i, 0));
    for (uint32_t i = 0; i < varyings; i++)
        rg_opn(builder, RG_OP_OUTPUT, RG_OUTPUT_VARYING + i, rg_op1(builder, RG_OP_VERTEX_INDEX, 0));
    return add_program(builder, 0);
}

/* All but the last varying are read where no fragment goes, so that they take memory and little time. */
static rg_program hashing_fragments(uint32_t varyings)
{
    rg_builder *builder = rg_builder_create(RG_STAGE_FRAGMENT);
    rg_op1(builder, RG_OP_IF, rg_op1(builder, RG_OP_PIXEL_X, 0));
    for (uint32_t i = 0; i + 1 < varyings; i++)
        rg_op1(builder, RG_OP_DISCARD, rg_opn(builder, RG_OP_VARYING_FLAT, i, 0));
    rg_op1(builder, RG_OP_END, 0);
    rg_value before = rg_op2(builder, RG_OP_MUL, rg_op1(builder, RG_OP_TARGET_COLOR, 0), rg_int(builder, 31));
    return add_program(
        builder, rg_op2(builder, RG_OP_ADD, before, rg_opn(builder, RG_OP_VARYING_FLAT, varyings - 1, 0)));
}

void draw_heavy_mesh(rg_topology topology, uint32_t vertices, index_order order, uint32_t varyings)
{
    begin_frame(70, 6);
    draw((rg_draw_desc){.mesh = add_heavy_mesh(topology, vertices, order),
                        .vertex_program = numbering_vertices(varyings),
                        .fragment_program = hashing_fragments(varyings)});
}
