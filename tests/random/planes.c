#include "random/planes.h"

#include "random/meshes.h"
#include "raster/planes.h"
#include "raster/record.h"
#include "raster/shorthand.h"

typedef struct {
    dice d;
    rg_frame *frame;
    rg_target target;
    rg_target_desc desc;
    rg_error *error;
} generator;

static uint32_t random_plane(generator *g)
{
    uint32_t plane;
    do
        plane = one_in(&g->d, 3) ? RG_PLANE_DEPTH + roll_below(&g->d, 3) : roll_below(&g->d, RG_PLANE_COUNT);
    while (!(rg_target_planes(&g->desc) & rg_plane_bit(plane)));
    return plane;
}

/* Mostly a colour, but also tiny, huge, infinite or NaN. */
static rg_value random_channel(generator *g, rg_builder *b)
{
    static const float scales[] = {1, 1, 1, 3, -1, 0x1p-16f, 0x1p-24f, 1e5f, 0x1p-130f};
    rg_value value = rg_op0(b, RG_OP_VARYING, roll_below(&g->d, RG_BUILTIN_VARYINGS));
    switch (roll_below(&g->d, 24)) {
    case 0: return rg_op1(b, RG_OP_FSQRT, rg_with_float(b, RG_OP_FSUB, value, 0.3f));
    case 1: return rg_op2(b, RG_OP_FDIV, value, rg_op1(b, RG_OP_ROUND, value));
    case 2: return rg_op1(b, RG_OP_DDX, value);
    default: return rg_with_float(b, RG_OP_FMUL, value, ONE_OF(&g->d, scales));
    }
}

static rg_program random_outputs(generator *g)
{
    dice *d = &g->d;
    rg_builder *b = rg_builder_create(RG_STAGE_FRAGMENT);
    if (one_in(d, 4))
        rg_op1(b, RG_OP_DISCARD, rg_with_float(b, RG_OP_FLT, random_channel(g, b), 0.2f));
    for (uint32_t color = 0; color < RG_MAX_COLORS; color++)
        for (uint32_t i = one_in(d, 4) ? 4 : 0; i < 4; i++)
            rg_opn(b, RG_OP_OUTPUT, RG_OUTPUT_FLOAT + 4 * color + i, random_channel(g, b));
    for (uint32_t output = RG_OUTPUT_DEPTH; output < RG_OUTPUT_FLOAT; output++)
        if (one_in(d, 8))
            rg_opn(b, RG_OP_OUTPUT, output, random_channel(g, b));
    if (one_in(d, 3)) {
        rg_value stored = rg_op0(b, RG_OP_TARGET_PLANE, random_plane(g));
        rg_value sum = rg_op2(b, RG_OP_ADD, stored, random_channel(g, b));
        rg_opn(b, RG_OP_OUTPUT, RG_OUTPUT_PLANE + random_plane(g), sum);
    }
    return rg_record_program(g->frame, b, "planes", g->error);
}

static rg_stencil random_stencil(dice *d)
{
    rg_stencil face;
    face.compare = one_in(d, 2) ? roll_below(d, RG_COMPARE_NEVER + 1) : RG_COMPARE_ALWAYS;
    face.reference = (uint8_t)roll_between(d, -2, 2);
    face.ignore_bits = one_in(d, 4) ? (uint8_t)roll(d) : 0;
    face.keep_bits = one_in(d, 4) ? (uint8_t)roll(d) : 0;
    face.fail = roll_below(d, RG_STENCIL_INVERT + 1);
    face.depth_fail = roll_below(d, RG_STENCIL_INVERT + 1);
    face.pass = roll_below(d, RG_STENCIL_INVERT + 1);
    if (one_in(d, 4))
        face.keep_bits = 255;
    return face;
}

static void choose_blend(dice *d, rg_blend *blend)
{
    blend->mode = one_in(d, 2) ? RG_BLEND_FACTORS : roll_below(d, RG_BLEND_FACTORS);
    for (size_t i = 0; i < 2; i++) {
        rg_blend_rule *rule = i ? &blend->alpha : &blend->color;
        rule->source = roll_below(d, RG_FACTOR_SRC_ALPHA_SATURATE + 1);
        rule->destination = roll_below(d, RG_FACTOR_SRC_ALPHA_SATURATE + 1);
        rule->equation = roll_below(d, RG_EQUATION_MAX + 1);
    }
    for (size_t i = 0; i < 4; i++)
        blend->constant[i] = roll_real(d, -0.2f, 1.2f);
}

static void add_draw(generator *g)
{
    dice *d = &g->d;
    rg_draw_desc draw = {0};
    choose_blend(d, &draw.blend);
    if (!one_in(d, 3))
        draw.stencil = random_stencil(d);
    draw.has_back_stencil = one_in(d, 3);
    draw.back_stencil = random_stencil(d);
    draw.depth_test = roll_below(d, one_in(d, 3) ? RG_COMPARE_NEVER + 1 : RG_COMPARE_EQUAL);
    draw.keep_depth = one_in(d, 4);
    draw.alpha_test = one_in(d, 8) ? RG_COMPARE_GREATER : RG_COMPARE_OFF;
    draw.keep_color = one_in(d, 4) ? (one_in(d, 2) ? roll(d) : UINT32_MAX) : 0;
    if (!one_in(d, 4))
        draw.fragment_program = random_outputs(g);
    draw.mesh = random_mesh(d, g->frame->targets[g->target.id], false, g->frame, g->error);
    if (g->error->code == RG_OK)
        rg_frame_draw(g->frame, g->target, (rg_origin){0}, &draw, g->error);
}

static void add_clear(generator *g)
{
    rg_clear_desc clear = {.depth = rg_depth_bits(0.6f)};
    clear.has_float_color = one_in(&g->d, 2);
    clear.has_depth = one_in(&g->d, 2);
    clear.has_stencil = one_in(&g->d, 2);
    clear.has_extra = one_in(&g->d, 2);
    clear.stencil = (uint8_t)roll_between(&g->d, -2, 2);
    for (size_t i = 0; i < 4; i++) {
        clear.float_color[i] = roll_real(&g->d, -0.2f, 1.5f);
        clear.extra[i] = roll(&g->d);
    }
    rg_frame_clear(g->frame, g->target, (rg_origin){0}, &clear, g->error);
}

static rg_texture add_snapshot(generator *g)
{
    dice *d = &g->d;
    rg_snapshot_desc snapshot = {.source = roll_below(d, RG_SNAPSHOT_PLANE + 1)};
    snapshot.number =
        snapshot.source == RG_SNAPSHOT_PLANE ? random_plane(g) : roll_below(d, rg_target_colors(&g->desc));
    snapshot.has_rect = one_in(d, 3);
    snapshot.rect.x = (int32_t)roll_below(d, g->desc.width);
    snapshot.rect.y = (int32_t)roll_below(d, g->desc.height);
    snapshot.rect.width = roll_between(d, 1, (int32_t)g->desc.width - snapshot.rect.x);
    snapshot.rect.height = roll_between(d, 1, (int32_t)g->desc.height - snapshot.rect.y);
    return rg_frame_snapshot_of(g->frame, g->target, (rg_origin){0}, &snapshot, g->error);
}

/* Every bit of every channel of the snapshot changes the picture's pixel. */
static void fold_into_picture(generator *g, rg_texture texture)
{
    rg_builder *b = rg_builder_create(RG_STAGE_FRAGMENT);
    rg_value x = rg_op0(b, RG_OP_PIXEL_X, 0), y = rg_op0(b, RG_OP_PIXEL_Y, 0);
    rg_value texel = rg_op3(b, RG_OP_FETCH, x, y, rg_bits(b, roll_below(&g->d, 2)));
    rg_value sum = rg_op0(b, RG_OP_TARGET_COLOR, 0);
    for (uint32_t i = 0; i < 4; i++) {
        sum = rg_with_bits(b, RG_OP_MUL, sum, 0x01000193);
        sum = rg_op2(b, RG_OP_ADD, sum, rg_opn(b, RG_OP_UNPACK, i, texel));
    }
    rg_opn(b, RG_OP_OUTPUT, RG_OUTPUT_COLOR, sum);
    const float corners[] = {0, 0, RG_MAX_SIZE, RG_MAX_SIZE};
    rg_mesh_desc mesh = {.topology = RG_TOPOLOGY_RECTANGLES,
                         .vertex_count = 2,
                         .attributes = &(rg_attribute){{"position"}, 2, corners},
                         .attribute_count = 1};
    rg_texture_binding binding = {texture, {.mipmap = one_in(&g->d, 4) ? RG_MIPMAP_NEAREST : RG_MIPMAP_NONE}};
    rg_draw_desc draw = {.textures = &binding, .texture_count = 1};
    draw.fragment_program = rg_record_program(g->frame, b, "fold", g->error);
    draw.mesh = rg_frame_add_mesh(g->frame, &mesh, g->error);
    if (g->error->code == RG_OK)
        rg_frame_draw(g->frame, (rg_target){0}, (rg_origin){0}, &draw, g->error);
}

void random_plane_draws(rg_frame *frame, uint64_t seed, rg_error *error)
{
    generator g = {.d = {seed * 3 + 1}, .frame = frame, .desc = frame->target_descs[0], .error = error};
    if (!one_in(&g.d, 5)) {
        g.desc.format = roll_below(&g.d, RG_FORMAT_RGBA32F + 1);
        g.desc.colors = 1 + roll_below(&g.d, one_in(&g.d, 6) ? RG_MAX_COLORS : 2);
        g.target = rg_frame_add_target_as(frame, &g.desc, error);
    }
    for (uint32_t left = 2 + roll_below(&g.d, 4); left-- > 0 && error->code == RG_OK;) {
        if (one_in(&g.d, 4))
            add_clear(&g);
        add_draw(&g);
        for (uint32_t snapshots = left ? one_in(&g.d, 3) : 3; snapshots-- > 0 && error->code == RG_OK;)
            fold_into_picture(&g, add_snapshot(&g));
    }
}
