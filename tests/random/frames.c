#include "random/frames.h"

#include "random/geometry.h"
#include "random/meshes.h"
#include "random/n64_draws.h"
#include "random/planes.h"
#include "random/programs.h"
#include "random/ps2_draws.h"
#include "random/rdp_streams.h"
#include "random/textures.h"

enum { LARGEST_TEXTURE = 40, BUFFER_WORDS = 40 };

/* The first failure stays in `error`; calls after it fail again or do no harm. */
typedef struct {
    dice d;
    rg_frame *frame;
    const glsl_shaders *shaders;
    rg_buffer buffer;
    rg_error error;
} generator;

static void add_texture(generator *g)
{
    uint32_t texels[LARGEST_TEXTURE * LARGEST_TEXTURE], sides[2];
    for (size_t i = 0; i < 2; i++)
        sides[i] = one_in(&g->d, 2) ? 1u << roll_below(&g->d, 6) : 1 + roll_below(&g->d, LARGEST_TEXTURE);
    for (uint32_t i = 0; i < sides[0] * sides[1]; i++)
        texels[i] = roll(&g->d);
    rg_texture_desc texture = {.width = sides[0],
                               .height = sides[1],
                               .texels = (const uint8_t *)texels,
                               .bottom_up = one_in(&g->d, 4)};
    rg_frame_add_texture(g->frame, &texture, &g->error);
}

static void add_resources(generator *g)
{
    uint32_t words[BUFFER_WORDS];
    for (size_t i = 0; i < BUFFER_WORDS; i++)
        words[i] = roll(&g->d);
    rg_buffer_desc buffer = {words, 1 + roll_below(&g->d, BUFFER_WORDS)};
    g->buffer = rg_frame_add_buffer(g->frame, &buffer, &g->error);
    add_texture(g);
    add_texture(g);
    if (g->shaders && one_in(&g->d, 2))
        random_texture(&g->d, RG_TEXTURE_2D, g->frame, &g->error);
    while (one_in(&g->d, 3)) {
        uint32_t width = 1 + roll_below(&g->d, 80);
        rg_frame_add_target(g->frame, width, 1 + roll_below(&g->d, 70), &g->error);
    }
}

static rg_texture_binding random_binding(generator *g)
{
    dice *d = &g->d;
    uint32_t count = g->frame->texture_count;
    rg_texture_binding binding = {.texture = {one_in(d, 2) ? count : 1 + roll_below(d, count)}};
    if (g->frame->textures[binding.texture.id - 1].kind != RG_TEXTURE_2D)
        binding.texture.id = 1;
    binding.sampler = random_sampler(d);
    return binding;
}

static rg_blend_rule random_rule(dice *d)
{
    rg_blend_rule rule;
    rule.source = roll_below(d, RG_FACTOR_ONE_MINUS_DST_ALPHA + 1);
    rule.destination = roll_below(d, RG_FACTOR_ONE_MINUS_DST_ALPHA + 1);
    rule.equation = roll_below(d, RG_EQUATION_MAX + 1);
    return rule;
}

static void choose_state(dice *d, rg_size size, rg_draw_desc *draw)
{
    draw->flat_color = one_in(d, 6);
    draw->affine = one_in(d, 5);
    draw->cull = one_in(d, 4) ? roll_below(d, 3) : RG_CULL_NONE;
    draw->has_scissor = one_in(d, 5);
    draw->scissor.x = roll_between(d, -9, (int32_t)size.width / 2);
    draw->scissor.y = roll_between(d, -9, (int32_t)size.height / 2);
    draw->scissor.width = roll_between(d, 0, (int32_t)size.width);
    draw->scissor.height = roll_between(d, 0, (int32_t)size.height);
    draw->alpha_test = one_in(d, 6) ? roll_below(d, RG_COMPARE_NEVER + 1) : RG_COMPARE_OFF;
    draw->alpha_reference = (uint8_t)roll(d);
    draw->depth_test = roll_below(d, one_in(d, 3) ? RG_COMPARE_NEVER + 1 : RG_COMPARE_EQUAL);
    draw->keep_depth = one_in(d, 5);
    draw->blend.mode = roll_below(d, RG_BLEND_FACTORS + 1);
    draw->blend.color = random_rule(d);
    draw->blend.alpha = random_rule(d);
    draw->keep_color = one_in(d, 8) ? roll(d) : 0;
    draw->has_color = one_in(d, 2);
    for (size_t i = 0; i < 4; i++)
        draw->color[i] = roll_real(d, -0.1f, 1.2f);
    draw->has_transform = one_in(d, 2);
    float spread = one_in(d, 2) ? 0.3f : 0;
    for (size_t i = 0; i < 16; i++)
        draw->transform[i] = (i % 5 == 0 ? 1.0f : 0.0f) + roll_real(d, -spread, spread);
}

static void add_draw(generator *g, rg_target target, rg_origin origin)
{
    dice *d = &g->d;
    uint32_t uniforms[GLSL_UNIFORM_WORDS];
    rg_texture_binding textures[PROGRAM_TEXTURES];
    for (size_t i = 0; i < PROGRAM_TEXTURES; i++)
        textures[i] = random_binding(g);
    rg_draw_desc draw = {.uniforms = uniforms, .textures = textures, .texture_count = PROGRAM_TEXTURES};
    choose_state(d, g->frame->targets[target.id], &draw);
    if (g->shaders && one_in(d, 8)) {
        glsl_use_random(d, g->shaders, g->frame, &draw, uniforms, &g->error);
    } else if (g->shaders && one_in(d, 8)) {
        draw.fragment_program = random_lookups(d, &textures[0], g->frame, &g->error);
    } else if (one_in(d, 2)) {
        draw.texture_count = roll_below(d, 2);
    } else {
        if (one_in(d, 3))
            draw.vertex_program = random_program(d, PROGRAM_VERTEX, g->frame, &g->error);
        if (!draw.vertex_program.id || !one_in(d, 3))
            draw.fragment_program = random_program(d, PROGRAM_FRAGMENT, g->frame, &g->error);
        random_uniforms(d, uniforms);
        draw.uniform_count = PROGRAM_UNIFORMS;
        draw.buffers = &g->buffer;
        draw.buffer_count = PROGRAM_BUFFERS;
    }
    bool clip_space = draw.has_transform || draw.vertex_program.id;
    draw.mesh = random_mesh(d, g->frame->targets[target.id], clip_space, g->frame, &g->error);
    if (g->shaders && g->error.code == RG_OK && one_in(d, 3))
        random_geometry(d, g->frame->targets[target.id], g->frame, &draw, &g->error);
    if (g->error.code == RG_OK)
        rg_frame_draw(g->frame, target, origin, &draw, &g->error);
}

static void add_clear(generator *g, rg_target target, rg_origin origin)
{
    rg_clear_desc clear = {0};
    clear.has_color = !one_in(&g->d, 3);
    clear.has_depth = one_in(&g->d, 2);
    clear.color = roll(&g->d);
    clear.depth = one_in(&g->d, 8) ? roll(&g->d) : rg_depth_bits(roll_real(&g->d, 0.3f, 1));
    rg_frame_clear(g->frame, target, origin, &clear, &g->error);
}

static void add_commands(generator *g, uint32_t count)
{
    for (uint32_t i = 0; i < count && g->error.code == RG_OK; i++) {
        rg_target target = {one_in(&g->d, 2) ? roll_below(&g->d, g->frame->target_count) : 0};
        rg_origin origin = {.line = i + 1};
        if (one_in(&g->d, i == 0 ? 2 : 20))
            add_clear(g, target, origin);
        else
            add_draw(g, target, origin);
        if (one_in(&g->d, target.id ? 2 : 8))
            rg_frame_snapshot(g->frame, target, origin, &g->error);
    }
}

static void fill_frame(generator *g, uint64_t seed)
{
    add_resources(g);
    uint32_t console = g->shaders ? roll_below(&g->d, 8) : UINT32_MAX;
    add_commands(g, console < 3 ? roll_below(&g->d, 3) : 2 + roll_below(&g->d, 6));
    if (console == 0 && g->error.code == RG_OK)
        n64_random_draws(g->frame, seed, &g->error);
    if (console == 1 && g->error.code == RG_OK)
        ps2_random_draws(g->frame, seed, &g->error);
    if (console == 2 && g->error.code == RG_OK)
        rdp_random_draws(g->frame, seed, &g->error);
    if (g->shaders && seed % 3 == 0 && g->error.code == RG_OK)
        random_plane_draws(g->frame, seed, &g->error);
    g->frame->opaque = one_in(&g->d, 10);
}

rg_frame *random_frame(uint64_t seed, const glsl_shaders *shaders, rg_error *error)
{
    generator g = {.d = {~seed}, .shaders = shaders};
    uint32_t lengthwise = (uint32_t)roll_between(&g.d, 65, 135);
    uint32_t crosswise = (uint32_t)(one_in(&g.d, 4) ? roll_between(&g.d, 65, 72) : roll_between(&g.d, 8, 40));
    bool tall = one_in(&g.d, 3);
    g.frame = rg_frame_create(tall ? crosswise : lengthwise, tall ? lengthwise : crosswise, &g.error);
    if (g.frame)
        fill_frame(&g, seed);
    if (g.error.code == RG_OK)
        return g.frame;
    *error = g.error;
    rg_frame_destroy(g.frame);
    return NULL;
}

rg_frame *random_raster_frame(uint64_t seed, rg_error *error)
{
    return random_frame(seed, NULL, error);
}
