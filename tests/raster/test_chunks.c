/* Neither threads nor the places where a pass is cut may show. */
#include "raster/heavy_mesh.h"

enum { HEAVY_PIXELS = 70 * 6 };

Test(chunks, a_mesh_drawn_in_slices_equals_the_same_mesh_drawn_whole)
{
    enum { VERTICES = 66000 };
    use_pipeline(rg_pipeline_widest());
    for (rg_topology topology = 0; topology <= RG_TOPOLOGY_LINE_LOOP; topology++) {
        for (index_order order = 0; order < INDEX_ORDERS; order++) {
            uint32_t whole[HEAVY_PIXELS];
            draw_heavy_mesh(topology, VERTICES, order, 1);
            memcpy(whole, render(), sizeof whole);
            rg_replay_stats expected = stats;
            require(expected.triangles_drawn > VERTICES / 10, "too little was drawn");

            draw_heavy_mesh(topology, VERTICES, order, RG_MAX_VARYINGS);
            const uint32_t *sliced = try_render(1 + order);
            must(sliced);
            cr_assert_arr_eq(sliced, whole, sizeof whole, "topology %u, order %u", topology, order);
            expected.lanes = stats.lanes;
            cr_assert_arr_eq(&stats, &expected, sizeof stats);
        }
    }
}

PipelineTest(chunks, threads_change_neither_pixels_nor_statistics)
{
    draw_heavy_mesh(RG_TOPOLOGY_STRIP, 12000, SCATTERED_INDICES, 3);
    rg_draw_desc small = frame->commands[0].draw;
    const float corners[] = {-1, 1, 0, -1, 1, 1};
    small.mesh = add_positions(RG_TOPOLOGY_TRIANGLES, 3, 2, corners);
    for (int i = 0; i < 200; i++)
        draw(i == 100 ? frame->commands[0].draw : small);
    uint32_t alone[HEAVY_PIXELS];
    memcpy(alone, render(), sizeof alone);
    rg_replay_stats expected = stats;
    for (uint32_t threads = 2; threads <= 5; threads += 3) {
        const uint32_t *shared = try_render(threads);
        must(shared);
        cr_assert_arr_eq(shared, alone, sizeof alone);
        cr_assert_arr_eq(&stats, &expected, sizeof stats);
    }
}

/* The instances need several parts, and slices of them end within a batch. */
Test(chunks, instances_equal_as_many_draws)
{
    static const uint32_t shapes[][2] = {{6, 9000}, {66000, 2}};
    use_pipeline(rg_pipeline_widest());
    for (size_t i = 0; i < COUNT(shapes); i++) {
        uint32_t apart[HEAVY_PIXELS];
        draw_heavy_mesh(RG_TOPOLOGY_STRIP, shapes[i][0], NEAR_INDICES, RG_MAX_VARYINGS);
        rg_draw_desc desc = frame->commands[0].draw;
        for (uint32_t n = 1; n < shapes[i][1]; n++)
            draw(desc);
        memcpy(apart, render(), sizeof apart);
        rg_replay_stats expected = stats;

        draw_heavy_mesh(RG_TOPOLOGY_STRIP, shapes[i][0], NEAR_INDICES, RG_MAX_VARYINGS);
        desc = frame->commands[0].draw;
        desc.has_instances = true;
        desc.instances = shapes[i][1] - 1;
        draw(desc);
        const uint32_t *instanced = try_render(2);
        must(instanced);
        cr_assert_arr_eq(instanced, apart, sizeof apart);
        cr_assert(stats.fragments > 0 && stats.fragments == expected.fragments &&
                  stats.vertices == expected.vertices && stats.triangles_drawn == expected.triangles_drawn);
    }
}

/* Each rectangle lies in 256 tiles, so the bins fill within the one draw. */
Test(chunks, full_bins_are_drawn_without_losing_order_or_depth)
{
    enum { RECTANGLES = 17000 };
    static float corners[RECTANGLES][2][3];
    use_pipeline(rg_pipeline_widest());
    begin_frame(RG_MAX_SIZE, 1);
    for (int i = 0; i < RECTANGLES; i++)
        memcpy(corners[i][1], (float[]){RG_MAX_SIZE, 1, i == 255 || i > RECTANGLES - 2 ? 0.5f : 0.75f},
               sizeof corners[i][1]);
    /* The first 256 pass, then only the last. */
    draw((rg_draw_desc){.mesh = add_positions(RG_TOPOLOGY_RECTANGLES, 2 * RECTANGLES, 3, corners[0][0]),
                        .depth_test = RG_COMPARE_LESS_EQUAL});
    for (uint32_t threads = 1; threads <= 2; threads++) {
        must(try_render(threads));
        cr_assert_eq(stats.fragments, (uint64_t)257 * RG_MAX_SIZE);
        cr_assert_eq(stats.triangles_drawn, 2 * RECTANGLES);
    }
}
