/* Points, lines, instances, viewports and depth bias, as scenes give them. */
#include "scenes.h"

#include <stdlib.h>

static const rg_draw_desc *last_draw(const rg_frame *frame)
{
    return &frame->commands[frame->command_count - 1].draw;
}

Test(geometry, a_matrix_becomes_an_attribute_for_each_column)
{
    const rg_frame *frame =
        record("gfx.draw { mesh = quad, material = gfx.material { instance_attributes = { model = {"
               "mat.translate(5, 6, 7), {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16} } } } }");
    cr_assert_eq(rg_draw_instance_count(last_draw(frame)), 2);
    const rg_attribute *column = rg_draw_attribute(frame, last_draw(frame), "model[3]");
    cr_assert(column && column->components == 4);
    cr_assert_arr_eq(column->values, ((float[]){5, 6, 7, 1, 13, 14, 15, 16}), 8 * sizeof(float));
}

Test(geometry, each_new_key_survives_a_frame_file_of_version_2)
{
    static const char *const keys[] = {"point_size = 2.5", "instances = 0",
                                       "instance_attributes = { a = {1} }", "viewport = {-1, 2, 3, 4}",
                                       "depth_bias = { slope = 2 }"};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        const rg_frame *frame = record(formatted("gfx.draw { mesh = quad, %s }", keys[i]));
        uint8_t *bytes;
        size_t size;
        cr_assert(rg_frame_version(frame) == 2 && rg_frame_encode(frame, &bytes, &size, NULL), "%s", keys[i]);
        rg_frame *copy = rg_frame_decode(bytes, size, NULL);
        const rg_draw_desc *a = last_draw(frame), *b = last_draw(copy);
        cr_assert(a->point_size == b->point_size && rg_draw_instance_count(a) == rg_draw_instance_count(b) &&
                      a->instance_attributes.id == b->instance_attributes.id &&
                      a->viewport.x == b->viewport.x && a->viewport.height == b->viewport.height &&
                      a->depth_bias.slope == b->depth_bias.slope,
                  "%s", keys[i]);
        rg_frame_destroy(copy);
        free(bytes);
    }
}

#define DRAW(keys) "gfx.draw { mesh = quad, " keys " }"
#define READING(declaration, value)                                                                          \
    "shader = gfx.shader { vertex_code = '#version 450\\nin " declaration                                    \
    "; void main() { gl_Position = " value "; }' }"

Test(geometry, misuse_is_named)
{
    assert_refusals(
        drawing,
        (const refusal[]){
            {"gfx.mesh { topology = 'lines', position = { {0, 0} } }",
             "a list of lines needs a multiple of 2 vertices, not 1"},
            {"gfx.mesh { topology = 'rectangles', position = {} }", "topology"},
            {DRAW("point_size = 0"), "point_size must be a number above 0"},
            {DRAW("point_size = 16385"), "limit of 16384"},
            {DRAW("instances = -1"), "instances must be"},
            {"gfx.draw { mesh = gfx.mesh { topology = 'fan', position = { bytes = ('x'):rep(66), format = "
             "'uint8x2' } }, instances = 1 << 25 }",
             "33554432 instances of 33 vertices are past the limit of 1073741824"},
            {DRAW("instances = 3, instance_attributes = { a = {1, 2} }"),
             "instances is 3, but the lists of instance_attributes have 2"},
            {DRAW("instance_attributes = { a = { mat.identity() }, b = {1, 2} }"),
             "b has 2 entries, but a has 1"},
            {DRAW("instance_attributes = { a = { mat.identity(), 1 } }"), "a[2] must be"},
            {DRAW("instance_attributes = { position = { {1, 2} } }"),
             "both the mesh and the instances have an attribute 'position'"},
            {DRAW("instance_attributes = 1"), "instance_attributes must be a table"},
            {DRAW("instance_attributes = { a = {1} }, " READING("mat4 a", "a[0]")), "no matrices named 'a'"},
            {DRAW("instance_attributes = { a = { mat.identity() } }, " READING("vec4 a", "a")),
             "'a' holds matrices"},
            {DRAW("instance_attributes = { shift = {1} }, " READING("vec4 shfit", "shfit")),
             "did you mean 'shift'?"},
            {DRAW("viewport = {0, 0, -1, 1}"), "must not be negative"},
            {DRAW("viewport = {-32769, 0, 1, 1}"), "limit of 32768"},
            {DRAW("depth_bias = 1"), "depth_bias must be a table"},
            {DRAW("depth_bias = { slop = 1 }"), "did you mean 'slope'?"},
            {NULL}});
}
