/* Varyings, depth and 1 / w against doubles, and the built-in stages' colours. */
#include "raster/fixture.h"

#include <math.h>

/* Row y shows triangle y % TRIANGLES, and column x shows quantity x % QUANTITIES. */
enum { SIZE = 128, TRIANGLES = 16 };
enum { SMOOTH, AFFINE, DEPTH, INVERSE_W, FLAT, QUANTITIES };

typedef struct {
    float positions[3][4], values[3];
    bool clipped, affine;
} triangle;

/* The corners lie on subpixels, so snapping moves none of them. */
static triangle random_triangle(dice *d, uint32_t number)
{
    static const float near_corners[3][2] = {{-1, -1}, {1, -0.75f}, {0, 1}}, ws[] = {0.5f, 1, 2, 4};
    triangle result = {.clipped = number % 4 >= 2, .affine = number % 8 == 1 || number % 8 == 2};
    for (size_t i = 0; i < 3; i++) {
        float w = number == 0 ? 2 : ONE_OF(d, ws), *at = result.positions[i];
        for (size_t k = 0; k < 2; k++)
            at[k] = (near_corners[i][k] + (float)roll_between(d, -4000, 4000) / 16384) * w;
        at[2] = roll_real(d, 0.1f, 0.9f) * w;
        at[3] = w;
        result.values[i] = roll_real(d, -1, 1);
    }
    if (result.clipped)
        result.positions[0][2] = number % 8 < 4 ? -1 : result.positions[0][3] * 2;
    if (number % 8 == 3)
        result.positions[0][3] = -0.5f;
    return result;
}

static rg_program add_quantities_program(void)
{
    static const rg_op ops[FLAT] = {RG_OP_VARYING, RG_OP_VARYING_AFFINE, RG_OP_FRAGMENT_Z, RG_OP_FRAGMENT_Q};
    rg_builder *builder = rg_builder_create(RG_STAGE_FRAGMENT);
    rg_value column =
        rg_op2(builder, RG_OP_UREM, rg_op1(builder, RG_OP_PIXEL_X, 0), rg_int(builder, QUANTITIES));
    rg_value color = rg_op1(builder, RG_OP_VARYING_FLAT, 0);
    for (uint32_t i = 0; i < FLAT; i++)
        color = rg_op3(builder, RG_OP_SELECT, rg_op2(builder, RG_OP_EQ, column, rg_bits(builder, i)),
                       rg_op1(builder, ops[i], 0), color);
    return add_program(builder, color);
}

/* The weights that make (x, y, 1) of the corners' (x, y, w), by Cramer's rule. */
static void solve(const triangle *shape, double x, double y, double weights[3])
{
    double determinant = 0;
    for (size_t i = 0; i < 3; i++) {
        const float *a = shape->positions[(i + 1) % 3], *b = shape->positions[(i + 2) % 3];
        double of_one = (double)a[0] * b[1] - (double)a[1] * b[0];
        weights[i] = x * ((double)a[1] * b[3] - (double)a[3] * b[1]) +
                     y * ((double)a[3] * b[0] - (double)a[0] * b[3]) + of_one;
        determinant += shape->positions[i][3] * of_one;
    }
    for (size_t i = 0; i < 3; i++)
        weights[i] /= determinant;
}

/* Returns how far inside the triangle and the depth range the pixel lies. */
static double work_out(const triangle *shape, uint32_t x, uint32_t y, double exact[QUANTITIES])
{
    double weights[3], margin = 1;
    solve(shape, (x + 0.5) / (double)SIZE * 2 - 1, 1 - (y + 0.5) / (double)SIZE * 2, weights);
    memset(exact, 0, QUANTITIES * sizeof *exact);
    for (size_t i = 0; i < 3; i++) {
        exact[SMOOTH] += weights[i] * shape->values[i];
        exact[AFFINE] += weights[i] * shape->positions[i][3] * shape->values[i];
        exact[DEPTH] += weights[i] * shape->positions[i][2];
        exact[INVERSE_W] += weights[i];
        margin = fmin(margin, weights[i]);
    }
    exact[SMOOTH] = shape->affine ? exact[AFFINE] : exact[SMOOTH] / exact[INVERSE_W];
    exact[FLAT] = shape->values[2];
    return fmin(margin, fmin(exact[DEPTH], 1 - exact[DEPTH]));
}

PipelineTest(interpolation, matches_doubles)
{
    triangle shapes[TRIANGLES];
    dice d = {8};
    begin_frame(SIZE, SIZE);
    rg_draw_desc desc = {.has_transform = true,
                         .transform = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1},
                         .fragment_program = add_quantities_program(),
                         .has_scissor = true};
    for (uint32_t i = 0; i < TRIANGLES; i++) {
        shapes[i] = random_triangle(&d, i);
        rg_attribute attributes[] = {{{"position"}, 4, (float *)shapes[i].positions},
                                     {{"uv"}, 1, shapes[i].values}};
        rg_mesh_desc mesh = {.vertex_count = 3, .attributes = attributes, .attribute_count = 2};
        desc.mesh = rg_frame_add_mesh(frame, &mesh, &failure);
        desc.affine = shapes[i].affine;
        for (desc.scissor = (rg_rect){0, (int32_t)i, SIZE, 1}; desc.scissor.y < SIZE;
             desc.scissor.y += TRIANGLES)
            draw(desc);
    }
    const uint32_t *pixels = render();
    uint32_t checked = 0;
    for (uint32_t i = 0; i < SIZE * SIZE; i++) {
        uint32_t x = i % SIZE, y = i / SIZE;
        const triangle *shape = &shapes[y % TRIANGLES];
        double exact[QUANTITIES], margin = work_out(shape, x, y, exact);
        require(margin > -1e-3 || pixels[i] == BLACK, "%u,%u lies outside", x, y);
        if (margin < 1e-3)
            continue;
        /* Clipping makes new corners, which are snapped. */
        double off = fabs(rg_float_of(pixels[i]) - exact[x % QUANTITIES]);
        require(off < (shape->clipped ? 3e-4 : 3e-6), "quantity %u at %u,%u is off by %g", x % QUANTITIES, x,
                y, off);
        checked++;
    }
    cr_assert_gt(checked, SIZE * SIZE / 4);
}

PipelineTest(interpolation, every_varying_reaches_its_own_register)
{
    begin_frame(RG_MAX_VARYINGS, 2);
    rg_builder *vertex = rg_builder_create(RG_STAGE_VERTEX), *fragment = rg_builder_create(RG_STAGE_FRAGMENT);
    rg_builder_add_input(vertex, "position");
    for (uint32_t i = 0; i < 4; i++)
        rg_opn(vertex, RG_OP_OUTPUT, i, rg_opn(vertex, RG_OP_ATTRIBUTE, i, 0));
    uint32_t array = rg_builder_add_variables(fragment, RG_MAX_VARYINGS);
    for (uint32_t i = 0; i < RG_MAX_VARYINGS; i++) {
        rg_value value = rg_float(vertex, (float)i);
        if (i % 2)
            value = rg_op2(vertex, RG_OP_FADD, value, rg_opn(vertex, RG_OP_ATTRIBUTE, 1, 0));
        rg_opn(vertex, RG_OP_OUTPUT, RG_OUTPUT_VARYING + i, value);
        rg_opn(fragment, RG_OP_SET, array + i,
               rg_opn(fragment, i % 3 ? RG_OP_VARYING : RG_OP_VARYING_AFFINE, i, 0));
    }
    rg_instruction chosen = {
        RG_OP_GET_AT, {rg_op1(fragment, RG_OP_PIXEL_X, 0)}, array, .length = RG_MAX_VARYINGS};
    const float corners[] = {-1, 1, 3, 1, -1, -3};
    draw((rg_draw_desc){.mesh = add_positions(RG_TOPOLOGY_TRIANGLES, 3, 2, corners),
                        .vertex_program = add_program(vertex, 0),
                        .fragment_program = add_program(fragment, rg_emit(fragment, chosen))});
    const uint32_t *pixels = render();
    for (uint32_t i = 0; i < RG_MAX_VARYINGS; i++)
        require(rg_float_of(pixels[i]) == (float)i + (i % 2 ? 0.5f : 0), "varying %u is %g", i,
                rg_float_of(pixels[i]));
}

PipelineTest(interpolation, the_built_in_colour_is_tint_times_vertex_times_texel)
{
    enum { WIDTH = 64, TINTED = 1, TEXTURED = 2, IS_FLAT = 4, HAS_RGB = 8, HAS_ALPHA = 16, ROWS = 24 };
    const float corners[] = {0, 0, 0, 999, 2 * WIDTH, 0}, tint[4] = {0.9f, 0.5f, 0.25f, 0.75f};
    const float left[4] = {1, 0, 0.5f, 0.2f}, right[4] = {0, 1, 0.5f, 0.9f};
    const uint32_t texel = 0xc0ff80e0;
    begin_frame(WIDTH, ROWS);
    rg_texture_binding binding = {.texture = add_texels(1, 1, &texel)};
    for (uint32_t row = 0; row < ROWS; row++) {
        float colors[12];
        uint32_t components = row & HAS_ALPHA ? 4 : 3;
        for (uint32_t i = 0; i < 3 * components; i++)
            colors[i] = (i / components == 2 ? right : left)[i % components];
        rg_attribute attributes[] = {{{"position"}, 2, corners}, {{"color"}, components, colors}};
        rg_mesh_desc mesh = {
            .vertex_count = 3, .attributes = attributes, .attribute_count = 1 + (row >= HAS_RGB)};
        draw((rg_draw_desc){.mesh = rg_frame_add_mesh(frame, &mesh, &failure),
                            .has_color = row & TINTED,
                            .color = {tint[0], tint[1], tint[2], tint[3]},
                            .flat_color = row & IS_FLAT,
                            .textures = &binding,
                            .texture_count = (row & TEXTURED) != 0,
                            .has_scissor = true,
                            .scissor = {0, (int32_t)row, WIDTH, 1}});
    }
    const uint32_t *pixels = render();
    for (uint32_t i = 0; i < 4 * WIDTH * ROWS; i++) {
        uint32_t channel = i % 4, x = i / 4 % WIDTH, row = i / 4 / WIDTH;
        double along = row & IS_FLAT ? 1 : (x + 0.5) / (2 * WIDTH);
        double exact =
            (row & TEXTURED ? byte_of(texel, channel) : 255) * (row & TINTED ? tint[channel] : 1.0);
        if (row >= (channel == 3 ? HAS_ALPHA : HAS_RGB))
            exact *= left[channel] + along * (right[channel] - left[channel]);
        require(fabs(byte_of(pixels[i / 4], channel) - exact) < 0.501, "channel %u at %u,%u", channel, x,
                row);
    }
}
