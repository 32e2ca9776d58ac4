/* Which pixels a primitive covers, against the fill rule in 128-bit integers. */
#include "raster/fixture.h"

#include <math.h>

enum { WIDTH = 133, HEIGHT = 71, PIXELS = WIDTH * HEIGHT };

typedef __int128 wide;

typedef struct {
    int64_t x, y;
} point;

static point snap(const float *position)
{
    return (point){llrint(position[0] * 256.0), llrint(position[1] * 256.0)};
}

static point centre_of(uint32_t pixel, uint32_t width)
{
    return (point){pixel % width * 256 + 128, pixel / width * 256 + 128};
}

/* Positive when a, b, c run clockwise in the picture. */
static wide turn(point a, point b, point c)
{
    return (wide)(b.x - a.x) * (c.y - a.y) - (wide)(b.y - a.y) * (c.x - a.x);
}

/* The top-left rule says the same as moving the sample a little to the right, and far less downwards. */
static bool triangle_covers(const point corners[3], point sample)
{
    int sides = 0;
    for (size_t i = 0; i < 3; i++) {
        point a = corners[i], b = corners[(i + 1) % 3];
        wide side = turn(a, b, sample);
        if (side == 0)
            side = a.y != b.y ? a.y - b.y : b.x - a.x;
        sides += (side > 0) - (side < 0);
    }
    return sides == 3 || sides == -3;
}

static bool rectangle_covers(point a, point b, point sample)
{
    return (a.x <= sample.x) != (b.x <= sample.x) && (a.y <= sample.y) != (b.y <= sample.y);
}

/* Each fragment stirs its primitive's word into the pixel, so both coverage and order show. */
static rg_program add_stirring_program(bool with_quads)
{
    rg_builder *builder = rg_builder_create(RG_STAGE_FRAGMENT);
    rg_value color = rg_op2(builder, RG_OP_MUL, rg_op1(builder, RG_OP_TARGET_COLOR, 0), rg_int(builder, 33));
    color = rg_op2(builder, RG_OP_ADD, color, rg_op1(builder, RG_OP_PRIMITIVE, 0));
    color = rg_op2(builder, RG_OP_ADD, color, rg_op1(builder, RG_OP_FRONT_FACING, 0));
    if (with_quads)
        color = rg_op2(builder, RG_OP_ADD, color, rg_op1(builder, RG_OP_DDX, rg_float(builder, 1)));
    return add_program(builder, color);
}

static float random_coordinate(dice *d, uint32_t kind, float previous)
{
    static const float borders[] = {-0.5f, 0, 0.5f, 63.5f, 64, 64.5f, 63.49609375f, 63.50390625f, 128.5f};
    static const float reaches[] = {200, 3e4f, 4e4f, 0x1p21f};
    switch (kind) {
    case 0: return roll_real(d, -20, 150);
    case 1: return one_in(d, 30) ? roll_real(d, 50, 75) : previous + roll_real(d, -4, 4);
    case 2: return one_in(d, 3) ? ONE_OF(d, borders) : (float)roll_between(d, -4, 270) / 2;
    case 3: return one_in(d, 3) ? roll_real(d, -90, 200) : previous + (float)roll_between(d, -99, 99) / 512;
    case 4: return 60.5f + (float)roll_between(d, -8, 8);
    default: {
        float reach = ONE_OF(d, reaches);
        return one_in(d, 3) && fabsf(previous) < 2e6f ? roll_real(d, 0, 99) - previous
                                                      : roll_real(d, -reach, reach);
    }
    }
}

static void corners_of(const rg_mesh_desc *mesh, uint32_t n, point corners[3])
{
    const uint32_t lists[][3] = {
        [RG_TOPOLOGY_TRIANGLES] = {3 * n, 3 * n + 1, 3 * n + 2},
        [RG_TOPOLOGY_STRIP] = {n % 2 ? n + 1 : n, n % 2 ? n : n + 1, n + 2},
        [RG_TOPOLOGY_FAN] = {0, n + 1, n + 2},
        [RG_TOPOLOGY_RECTANGLES] = {2 * n, 2 * n + 1, 0},
    };
    for (size_t i = 0; i < 3; i++) {
        uint32_t corner = lists[mesh->topology][i];
        corners[i] = snap(mesh->attributes->values + 2 * (mesh->indices ? mesh->indices[corner] : corner));
    }
}

static bool scissor_allows(const rg_draw_desc *desc, int32_t x, int32_t y)
{
    rg_rect box = desc->scissor;
    return !desc->has_scissor ||
           (x >= box.x && x - box.x < box.width && y >= box.y && y - box.y < box.height);
}

/* Returns the number of fragments. */
static uint32_t stir_by_the_rules(const rg_draw_desc *desc, uint32_t *pixels)
{
    const rg_mesh_desc *mesh = &frame->meshes[desc->mesh.id - 1];
    bool rectangles = mesh->topology == RG_TOPOLOGY_RECTANGLES;
    uint32_t fragments = 0;
    for (uint32_t n = 0; n < rg_mesh_primitive_count(mesh); n++) {
        point at[3];
        corners_of(mesh, n, at);
        bool front = rectangles || turn(at[0], at[1], at[2]) < 0;
        if (!rectangles && desc->cull == (front ? RG_CULL_FRONT : RG_CULL_BACK))
            continue;
        for (uint32_t i = 0; i < PIXELS; i++) {
            point sample = centre_of(i, WIDTH);
            if (scissor_allows(desc, (int32_t)(i % WIDTH), (int32_t)(i / WIDTH)) &&
                (rectangles ? rectangle_covers(at[0], at[1], sample) : triangle_covers(at, sample))) {
                pixels[i] = pixels[i] * 33 + mesh->primitive_words[n] - front;
                fragments++;
            }
        }
    }
    return fragments;
}

static rg_mesh add_random_mesh(dice *d, uint32_t kind, rg_topology topology)
{
    enum { CORNERS = 24 };
    float positions[2 * CORNERS];
    uint32_t indices[CORNERS], words[CORNERS];
    for (uint32_t i = 0; i < 2 * CORNERS; i++)
        positions[i] = random_coordinate(d, kind, i < 2 ? 62 : positions[i - 2]);
    for (uint32_t i = 0; i < CORNERS; i++) {
        indices[i] = (i + roll_below(d, 3)) % CORNERS;
        words[i] = roll(d);
    }
    rg_attribute position = {{"position"}, 2, positions};
    rg_mesh_desc mesh = {topology, CORNERS, &position, 1, .primitive_words = words, .words_per_primitive = 1};
    if (one_in(d, 3)) {
        mesh.indices = indices;
        mesh.index_count = CORNERS;
    }
    return rg_frame_add_mesh(frame, &mesh, &failure);
}

PipelineTest(coverage, follows_the_fill_rule_exactly)
{
    static uint32_t expected[PIXELS];
    dice d = {4};
    begin_frame(WIDTH, HEIGHT);
    clear_to(PICTURE, (rg_clear_desc){.has_color = true});
    const rg_program programs[2] = {add_stirring_program(false), add_stirring_program(true)};
    uint64_t fragments = 0;
    for (uint32_t i = 0; i < 6 * 4 * 3; i++) {
        rg_draw_desc desc = {.mesh = add_random_mesh(&d, i % 6, i / 6 % 4),
                             .fragment_program = programs[i / 48]};
        desc.cull = one_in(&d, 3) ? roll_below(&d, 3) : RG_CULL_NONE;
        desc.has_scissor = one_in(&d, 3);
        desc.scissor.x = roll_between(&d, -9, 66);
        desc.scissor.y = roll_between(&d, -9, 62);
        desc.scissor.width = one_in(&d, 4) ? INT32_MAX : roll_between(&d, 0, 99);
        desc.scissor.height = roll_between(&d, 0, 70);
        draw(desc);
        fragments += stir_by_the_rules(&desc, expected);
    }
    const uint32_t *pixels = render();
    for (uint32_t i = 0; i < PIXELS; i++)
        require(pixels[i] == expected[i], "pixel %u,%u", i % WIDTH, i / WIDTH);
    cr_assert_eq(stats.fragments, fragments);
}

static bool is_near_an_edge(const point corners[3], point sample)
{
    for (size_t i = 0; i < 3; i++) {
        point a = corners[i], b = corners[(i + 1) % 3];
        if (fabs((double)turn(a, b, sample)) < 2 * hypot((double)(b.x - a.x), (double)(b.y - a.y)))
            return true;
    }
    return false;
}

PipelineTest(coverage, edges_beyond_the_guard_band_move_less_than_two_subpixels)
{
    static const float reaches[] = {3e6f, 1e7f, 1e9f, 1e12f};
    point corners[32][3];
    dice d = {5};
    begin_frame(WIDTH, HEIGHT);
    clear_to(PICTURE, (rg_clear_desc){.has_color = true});
    for (uint32_t bit = 0; bit < 32; bit++) {
        float positions[6];
        for (uint32_t i = 0; i < 6; i++)
            positions[i] = i < 2 ? roll_real(&d, 0, 70) : roll_real(&d, -reaches[bit % 4], reaches[bit % 4]);
        for (size_t i = 0; i < 3; i++)
            corners[bit][i] = snap(positions + 2 * i);
        draw((rg_draw_desc){.mesh = add_positions(RG_TOPOLOGY_TRIANGLES, 3, 2, positions),
                            .keep_color = ~(1u << bit)});
    }
    const uint32_t *pixels = render();
    for (uint32_t i = 0; i < 32 * PIXELS; i++) {
        point sample = centre_of(i / 32, WIDTH);
        require((pixels[i / 32] >> i % 32 & 1) == triangle_covers(corners[i % 32], sample) ||
                    is_near_an_edge(corners[i % 32], sample),
                "triangle %u at pixel %u", i % 32, i / 32);
    }
}

/* Counts fragments in the red channel. */
static rg_draw_desc counting_draw(const rg_mesh_desc *mesh)
{
    return (rg_draw_desc){.mesh = rg_frame_add_mesh(frame, mesh, &failure),
                          .has_transform = true,
                          .transform = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1},
                          .has_color = true,
                          .color = {1.0f / 255, 0, 0, 1},
                          .blend = {.mode = RG_BLEND_ADD}};
}

PipelineTest(coverage, a_closed_mesh_round_the_eye_covers_each_pixel_once)
{
    enum { MESHES = 60 };
    static const uint32_t octahedron[] = {0, 2, 4, 2, 1, 4, 1, 3, 4, 3, 0, 4,
                                          2, 0, 5, 1, 2, 5, 3, 1, 5, 0, 3, 5};
    dice d = {6};
    begin_frame(WIDTH, HEIGHT);
    for (uint32_t n = 0; n < MESHES; n++) {
        float positions[6][4], near = n % 2 ? 1e-2f : 1e-7f, zoom = n % 3 ? 1 : 3e4f;
        for (uint32_t i = 0; i < 6; i++) {
            float at[3];
            for (uint32_t k = 0; k < 3; k++)
                at[k] = (k == i / 2 ? (i % 2 ? -1.0f : 1.0f) : 0) + roll_real(&d, -0.25f, 0.25f);
            memcpy(positions[i], (float[4]){at[0] * zoom, at[1] * zoom, (at[2] - near) / 2, at[2]},
                   sizeof *positions);
        }
        rg_attribute position = {{"position"}, 4, (const float *)positions};
        draw(counting_draw(
            &(rg_mesh_desc){RG_TOPOLOGY_TRIANGLES, 6, &position, 1, octahedron, .index_count = 24}));
    }
    const uint32_t *pixels = render();
    for (uint32_t i = 0; i < PIXELS; i++)
        require(pixels[i] == BLACK + MESHES, "pixel %u was covered %u times", i, pixels[i] & 255);
}

enum { GRID = 12 };

/* A jittered grid whose depth runs through both planes, and whose rim lies beyond the guard band. */
static void draw_slope(dice *d)
{
    float positions[GRID * GRID][4];
    uint32_t indices[6 * (GRID - 1) * (GRID - 1)], count = 0;
    for (uint32_t i = 0; i < GRID * GRID; i++) {
        const uint32_t place[2] = {i % GRID, i / GRID};
        float w = roll_real(d, 0.2f, 5), at[2];
        for (size_t k = 0; k < 2; k++) {
            at[k] = ((float)place[k] - 5.5f + roll_real(d, -0.2f, 0.2f)) * 0.3f;
            at[k] *= place[k] == 0 || place[k] == GRID - 1 ? 1e5f : 1;
        }
        memcpy(positions[i], (float[4]){at[0] * w, at[1] * w, (0.5f + 0.7f * at[0]) * w, w},
               sizeof *positions);
        if (place[0] && place[1]) {
            memcpy(indices + count, (uint32_t[6]){i, i - 1, i - GRID, i - 1, i - GRID - 1, i - GRID}, 24);
            count += 6;
        }
    }
    rg_attribute position = {{"position"}, 4, (const float *)positions};
    draw(counting_draw(
        &(rg_mesh_desc){RG_TOPOLOGY_TRIANGLES, GRID * GRID, &position, 1, indices, .index_count = count}));
}

PipelineTest(coverage, a_mesh_cut_by_the_near_and_far_planes_stays_watertight)
{
    enum { MESHES = 30 };
    dice d = {7};
    begin_frame(WIDTH, HEIGHT);
    for (uint32_t n = 0; n < MESHES; n++)
        draw_slope(&d);
    const uint32_t *pixels = render();
    for (uint32_t i = 0; i < PIXELS; i++) {
        double z = 0.5 + 0.7 * ((i % WIDTH + 0.5) / (double)WIDTH * 2 - 1);
        require(pixels[i] == BLACK + (z > 0 && z < 1 ? MESHES : 0), "pixel %u,%u was covered %u times",
                i % WIDTH, i / WIDTH, pixels[i] & 255);
    }
}

PipelineTest(coverage, a_pass_too_large_for_the_bins_is_drawn_in_parts)
{
    /* Each sliver lies in 256 bins but covers 32 pixels, of which the first 10 are hidden. */
    enum { LONG = RG_MAX_SIZE, SLIVERS = 8400, FIRST = 8160, HIDDEN = 10, COVERED = 32 };
    static const float positions[] = {0, 0, 0.5f, LONG, 1, 0.5f, LONG, 1.00390625f, 0.5f};
    static uint32_t indices[3 * SLIVERS], words[SLIVERS];
    uint32_t stirred = BLACK;
    for (uint32_t i = 0; i < 3 * SLIVERS; i++)
        indices[i] = i % 3;
    for (uint32_t i = 0; i < SLIVERS; i++) {
        words[i] = i;
        stirred = stirred * 33 + i;
    }
    begin_frame(LONG, 1);
    rg_draw_desc tested = {.depth_test = RG_COMPARE_LESS_EQUAL};
    draw_color(PICTURE, (rg_rect){0, 0, FIRST + HIDDEN, 1}, 0.25f, 1, tested);
    rg_attribute position = {{"position"}, 3, positions};
    rg_mesh_desc mesh = {.vertex_count = 3,
                         .attributes = &position,
                         .attribute_count = 1,
                         .indices = indices,
                         .index_count = 3 * SLIVERS,
                         .primitive_words = words,
                         .words_per_primitive = 1};
    draw((rg_draw_desc){.mesh = rg_frame_add_mesh(frame, &mesh, &failure),
                        .fragment_program = add_stirring_program(false),
                        .depth_test = RG_COMPARE_LESS_EQUAL});
    draw_color(PICTURE, (rg_rect){0, 0, LONG, 1}, 0.75f, 2, tested);
    const uint32_t *pixels = try_render(2);
    must(pixels);
    for (uint32_t x = 0; x < LONG; x++)
        require(pixels[x] == (x < FIRST + HIDDEN ? 1 : (x < FIRST + COVERED ? stirred : 2)), "pixel %u", x);
    cr_assert_eq(stats.passes, 1);
    cr_assert_eq(stats.triangles_drawn, SLIVERS + 4);
}
