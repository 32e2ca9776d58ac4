/* Lines against the diamond-exit rule as OpenGL words it, worked out pixel by pixel in exact numbers. */
#include "raster/fixture.h"

enum { WIDTH = 72, HEIGHT = 70, LINES = 200, PIXEL = 256 };

typedef struct {
    __int128 x, y;
} exact_point;

/* A subpixel is 2^60, so that 2^30 and 1 can stand for the rule's two tiny steps. */
static __int128 exact(int64_t subpixels)
{
    return (__int128)subpixels * ((int64_t)1 << 60);
}

static __int128 magnitude(__int128 value)
{
    return value < 0 ? -value : value;
}

static bool both_beyond(__int128 a, __int128 b, __int128 reach)
{
    return (a > reach && b > reach) || (a < -reach && b < -reach);
}

/* Ends are x, y, x, y in subpixels. The line meets the diamond unless a side of one parts them. */
static bool leaves_diamond(const int32_t ends[4], int32_t x, int32_t y)
{
    int64_t centre_x = (int64_t)x * PIXEL + PIXEL / 2, centre_y = (int64_t)y * PIXEL + PIXEL / 2;
    exact_point a = {exact(ends[0] - centre_x) - (1 << 30), exact(ends[1] - centre_y) - 1};
    exact_point b = {exact(ends[2] - centre_x) - (1 << 30), exact(ends[3] - centre_y) - 1};
    __int128 reach = exact(PIXEL / 2), dx = ends[2] - ends[0], dy = ends[3] - ends[1];
    __int128 longer = magnitude(dx) > magnitude(dy) ? magnitude(dx) : magnitude(dy);
    return !both_beyond(a.x + a.y, b.x + b.y, reach) && !both_beyond(a.x - a.y, b.x - b.y, reach) &&
           magnitude(dx * a.y - dy * a.x) < reach * longer && magnitude(b.x) + magnitude(b.y) > reach;
}

/* Coarse grids make ties. The far ends stay exact as floats. */
static void roll_line(dice *d, int32_t ends[4])
{
    static const int32_t grids[] = {1, PIXEL / 4, PIXEL / 2}, lengths[] = {1, 4, 80, 30000};
    int32_t grid = ONE_OF(d, grids), reach = ONE_OF(d, lengths) * PIXEL / grid;
    for (size_t i = 0; i < 2; i++) {
        int32_t middle = roll_between(d, -PIXEL / grid, WIDTH * PIXEL / grid);
        int32_t half = roll_between(d, -reach, reach);
        ends[i] = (middle - half) * grid;
        ends[i + 2] = (middle + half + roll_between(d, 0, 1)) * grid;
    }
}

PipelineTest(lines, cover_the_pixels_whose_diamonds_they_leave)
{
    static uint32_t expected[WIDTH * HEIGHT];
    for (uint64_t seed = 0; seed < 4; seed++) {
        dice d = {seed};
        float positions[LINES * 4];
        for (size_t i = 0; i < COUNT(expected); i++)
            expected[i] = BLACK;
        for (uint32_t line = 0; line < LINES; line++) {
            int32_t ends[4];
            roll_line(&d, ends);
            for (size_t i = 0; i < 4; i++)
                positions[(size_t)4 * line + i] = (float)ends[i] / PIXEL;
            for (int32_t i = 0; i < WIDTH * HEIGHT; i++)
                if (leaves_diamond(ends, i % WIDTH, i / WIDTH))
                    expected[i] = expected[i] * 257 + line;
        }
        begin_frame(WIDTH, HEIGHT);
        rg_builder *builder = rg_builder_create(RG_STAGE_FRAGMENT);
        rg_value before =
            rg_op2(builder, RG_OP_MUL, rg_op1(builder, RG_OP_TARGET_COLOR, 0), rg_int(builder, 257));
        rg_value hash = rg_op2(builder, RG_OP_ADD, before, rg_op1(builder, RG_OP_PRIMITIVE_INDEX, 0));
        draw((rg_draw_desc){.mesh = add_positions(RG_TOPOLOGY_LINES, 2 * LINES, 2, positions),
                            .fragment_program = add_program(builder, hash),
                            .cull = (rg_cull)(seed % 3)});
        const uint32_t *pixels = render();
        for (int i = 0; i < WIDTH * HEIGHT; i++)
            require(pixels[i] == expected[i], "seed %d, pixel %d,%d", (int)seed, i % WIDTH, i / WIDTH);
    }
}

PipelineTest(lines, and_points_face_the_front_and_count_once_each)
{
    const float ends[] = {0.5f, 0.5f, 2.5f, 0.5f};
    static const struct {
        rg_topology topology;
        uint32_t primitives, pixels[3];
    } cases[] = {
        {RG_TOPOLOGY_POINTS, 2, {UINT32_MAX, BLACK, UINT32_MAX}},
        {RG_TOPOLOGY_LINE_STRIP, 1, {UINT32_MAX, UINT32_MAX, BLACK}},
        {RG_TOPOLOGY_LINE_LOOP, 2, {UINT32_MAX, UINT32_MAX, UINT32_MAX}},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        begin_frame(3, 1);
        rg_builder *builder = rg_builder_create(RG_STAGE_FRAGMENT);
        draw((rg_draw_desc){.mesh = add_positions(cases[i].topology, 2, 2, ends),
                            .fragment_program = add_program(builder, rg_op1(builder, RG_OP_FRONT_FACING, 0)),
                            .has_instances = true,
                            .instances = 3});
        cr_assert_arr_eq(render(), cases[i].pixels, sizeof cases[i].pixels);
        cr_assert(stats.triangles == 3ULL * cases[i].primitives && stats.triangles_drawn == stats.triangles);
        cr_assert_eq(stats.vertices, 6);
    }
}
