#include "timing/grid.h"

#include <stdlib.h>

static void place_cell(const rg_grid *grid, uint32_t cell, float *position, float *color)
{
    uint32_t columns = (grid->picture.width + grid->side - 1) / grid->side;
    uint32_t rows = (grid->picture.height + grid->side - 1) / grid->side;
    uint32_t layer = cell / columns / rows;
    for (uint32_t corner = 0; corner < 4; corner++, position += 3, color += 3) {
        uint32_t x = cell % columns + corner % 2;
        uint32_t y = cell / columns % rows + corner / 2;
        position[0] = (float)(x * grid->side);
        position[1] = (float)(y * grid->side);
        position[2] = 1 / (float)(layer + 2);
        color[0] = (float)(x % 2);
        color[1] = (float)(y % 2);
        color[2] = (float)(layer % 2);
    }
}

static bool add_draws(rg_frame *frame, const rg_grid *grid, float *positions, float *colors,
                      uint32_t *indices, rg_error *error)
{
    static const uint32_t corners[] = {0, 1, 2, 2, 1, 3};
    uint32_t cells = grid->cells / grid->draws;
    for (uint32_t i = 0; i < cells * 6; i++)
        indices[i] = i / 6 * 4 + corners[i % 6];
    const rg_attribute attributes[] = {{{"position"}, 3, positions}, {{"color"}, 3, colors}};
    const rg_mesh_desc mesh = {.vertex_count = cells * 4,
                               .attributes = attributes,
                               .attribute_count = 2,
                               .indices = indices,
                               .index_count = cells * 6};
    for (uint32_t draw = 0; draw < grid->draws; draw++) {
        for (uint32_t i = 0; i < cells; i++)
            place_cell(grid, draw * cells + i, positions + 12 * i, colors + 12 * i);
        rg_draw_desc desc = {.mesh = rg_frame_add_mesh(frame, &mesh, error), .depth_test = RG_COMPARE_LESS};
        if (!desc.mesh.id || !rg_frame_draw(frame, (rg_target){0}, (rg_origin){0}, &desc, error))
            return false;
    }
    return true;
}

rg_frame *rg_grid_frame(const rg_grid *grid, rg_error *error)
{
    size_t cells = grid->cells / grid->draws;
    float *positions = calloc(cells * 12, sizeof *positions);
    float *colors = calloc(cells * 12, sizeof *colors);
    uint32_t *indices = calloc(cells * 6, sizeof *indices);
    rg_frame *frame = NULL;
    if (positions && colors && indices)
        frame = rg_frame_create(grid->picture.width, grid->picture.height, error);
    else
        rg_fail_memory(error);
    if (frame && !add_draws(frame, grid, positions, colors, indices, error)) {
        rg_frame_destroy(frame);
        frame = NULL;
    }
    free(positions);
    free(colors);
    free(indices);
    return frame;
}
