/* Seeded dense programs on tiny pictures. DENSE_FRAMES and DENSE_SEED in the environment choose others. */
#include "compile/dense_programs.h"
#include "compile/engines.h"
#include "raster/shorthand.h"

#include <stdio.h>
#include <stdlib.h>

enum { WIDTH = 12, HEIGHT = 6, MOST_WORDS = 40, TEXTURE_SIDE = 9 };

/* Two triangles with slanted edges, so that many quads have helper lanes. */
static rg_mesh add_triangles(dice *d)
{
    float positions[6][2], uvs[6][2];
    for (uint32_t i = 0; i < 6; i++) {
        positions[i][0] = roll_real(d, -3, 3) + (i % 3 == 1 ? (float)WIDTH : 0) + (i == 3 ? (float)WIDTH : 0);
        positions[i][1] = roll_real(d, -2, 2) + (i % 3 == 2 || i == 3 ? (float)HEIGHT : 0);
        uvs[i][0] = roll_real(d, -2, 2);
        uvs[i][1] = 0;
    }
    const rg_attribute attributes[] = {{{"position"}, 2, *positions}, {{"uv"}, 2, *uvs}};
    rg_mesh_desc desc = {RG_TOPOLOGY_TRIANGLES, 6, attributes, .attribute_count = 2};
    return rg_frame_add_mesh(frame, &desc, &failure);
}

/* A rectangle in clip space for each pixel of the first three rows, which shows its second vertex. */
static rg_mesh add_pixels(void)
{
    float corners[3 * WIDTH][2][2];
    for (uint32_t i = 0; i < COUNT(corners); i++) {
        for (uint32_t corner = 0; corner < 2; corner++) {
            uint32_t x = i % WIDTH + corner, y = i / WIDTH + corner;
            corners[i][corner][0] = 2.0f * (float)x / WIDTH - 1;
            corners[i][corner][1] = 1 - 2.0f * (float)y / HEIGHT;
        }
    }
    return add_positions(RG_TOPOLOGY_RECTANGLES, 2 * COUNT(corners), 2, **corners);
}

static rg_program show_vertex_outputs(void)
{
    rg_builder *b = rg_builder_create(RG_STAGE_FRAGMENT);
    rg_value sum = rg_bits(b, 0);
    for (uint32_t i = 0; i < DENSE_VERTEX_OUTPUTS; i++) {
        sum = rg_with_bits(b, RG_OP_MUL, sum, 33);
        sum = rg_op2(b, RG_OP_ADD, sum, rg_op0(b, RG_OP_VARYING_FLAT, i));
    }
    return add_program(b, sum);
}

static rg_texture_binding random_binding(dice *d)
{
    uint32_t texels[TEXTURE_SIDE * TEXTURE_SIDE], width = 1 + roll_below(d, TEXTURE_SIDE);
    for (uint32_t i = 0; i < COUNT(texels); i++)
        texels[i] = roll(d);
    rg_texture texture = add_texels(width, 1 + roll_below(d, TEXTURE_SIDE), texels);
    uint32_t ways = roll(d);
    return (rg_texture_binding){
        texture, {ways % 2, ways / 2 % 2, ways / 4 % 3, ways / 12 % 3, .wrap_v = ways / 36 % 3}};
}

static void draw_dense_program(dice *d, dense_request request)
{
    uint32_t words[MOST_WORDS];
    for (uint32_t i = 0; i < MOST_WORDS; i++)
        words[i] = roll(d);
    rg_buffer buffer = add_words(words, 1 + roll_below(d, MOST_WORDS));
    rg_texture_binding textures[DENSE_TEXTURES];
    for (uint32_t i = 0; i < DENSE_TEXTURES; i++)
        textures[i] = random_binding(d);
    rg_draw_desc desc = {.uniforms = words,
                         .uniform_count = request.uniform_count,
                         .textures = textures,
                         .texture_count = DENSE_TEXTURES,
                         .buffers = &buffer,
                         .buffer_count = 1};
    if (request.stage == RG_STAGE_VERTEX) {
        desc.mesh = add_pixels();
        desc.vertex_program = dense_program(d, request);
        desc.fragment_program = show_vertex_outputs();
    } else {
        desc.mesh = add_triangles(d);
        desc.fragment_program = dense_program(d, request);
    }
    draw(desc);
}

static uint64_t setting(const char *name, uint64_t usual)
{
    const char *text = getenv(name);
    return text ? strtoull(text, NULL, 10) : usual;
}

CompiledTest(dense_programs, agree_with_the_interpreter)
{
    uint64_t first = setting("DENSE_SEED", 1000 * (uint64_t)runner.pipeline), fragments = 0;
    uint64_t count = setting("DENSE_FRAMES", runner.status == RG_RUNNER_NATIVE ? 300 : 20);
    for (uint64_t seed = first; seed < first + count; seed++) {
        char name[32];
        snprintf(name, sizeof name, "seed %ju", (uintmax_t)seed);
        dice d = {seed};
        dense_request request = {seed % 5 ? RG_STAGE_FRAGMENT : RG_STAGE_VERTEX,
                                 1 + roll_below(&d, MOST_WORDS), .may_never_end = seed % 149 == 0};
        begin_frame(WIDTH, HEIGHT);
        draw_dense_program(&d, request);
        if (!assert_engines_agree(name, request.may_never_end ? INTERPRETER_MAY_HELP : COMPILED_ALONE)) {
            require(request.may_never_end, "%s: %s", name, failure.message);
            continue;
        }
        fragments += stats.fragments;
        uint32_t pixel = roll_below(&d, WIDTH * HEIGHT);
        if (request.stage == RG_STAGE_FRAGMENT)
            assert_traces_agree(name, pixel % WIDTH, pixel / WIDTH);
    }
    cr_assert_gt(fragments, 20 * count);
}
