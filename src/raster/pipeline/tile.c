/* A tile's life: it is loaded or cleared, its bin is drawn, and it is stored as rows. */
#include "raster/pipeline/pipeline.h"

/* A tile's rows lie too far apart for the hardware to fetch them ahead by itself. */
enum { ROWS_AHEAD = 6, CACHE_LINE = 64 };

static void prepare_worker(rg_worker *worker)
{
    for (uint32_t i = 0; i < RG_TILE_PIXELS / LANES; i++) {
        uint32_t x = i % STAMP_COLUMNS * STAMP_WIDTH, y = i / STAMP_COLUMNS * STAMP_HEIGHT;
        worker->stamp_corners[i][0] = (float)x;
        worker->stamp_corners[i][1] = (float)y;
    }
}

RG_INLINE void copy_pixels(bool storing, uint32_t *in_tile, uint8_t *in_row, size_t count)
{
    memcpy(storing ? (void *)in_row : in_tile, storing ? (void *)in_tile : in_row, count * sizeof *in_tile);
}

RG_INLINE void copy_rows(rg_worker *worker, bool storing)
{
    const rg_surface *surface = worker->pass->surface;
    uint32_t left = (uint32_t)worker->tile.left, top = (uint32_t)worker->tile.top;
    size_t width = rg_umin(surface->size.width - left, RG_TILE);
    uint32_t height = rg_umin(surface->size.height - top, RG_TILE);
    for (uint32_t y = 0; y < height; y++) {
        uint8_t *row = surface->pixels + ((size_t)(top + y) * surface->size.width + left) * 4;
        uint32_t *stamps = worker->colors + stamp_offset(stamp_at(0, y / STAMP_HEIGHT)) +
                           (size_t)(y % STAMP_HEIGHT) * STAMP_WIDTH;
        for (size_t ahead = 0; y + ROWS_AHEAD < height && ahead < width * 4; ahead += CACHE_LINE)
            __builtin_prefetch(row + (size_t)ROWS_AHEAD * surface->size.width * 4 + ahead);
        size_t x = LANES == 1 ? 0 : width - width % STAMP_WIDTH;
#pragma GCC unroll 4
        for (size_t column = 0; column < x / STAMP_WIDTH; column++)
            copy_pixels(storing, stamps + column * LANES, row + column * STAMP_WIDTH * 4, STAMP_WIDTH);
        if (x < width)
            copy_pixels(storing, stamps + x / STAMP_WIDTH * LANES, row + x * 4, width - x);
    }
}

static uint32_t *saved_depths(const rg_pass *pass, uint32_t tile)
{
    return pass->surface->depths + (size_t)tile * RG_TILE_PIXELS;
}

static void load_tile(rg_worker *worker, uint32_t tile)
{
    const rg_pass *pass = worker->pass;
    /* Helper lanes can read beyond the target, and must not find another tile there. */
    bool overhangs = (uint32_t)worker->tile.right >= pass->surface->size.width ||
                     (uint32_t)worker->tile.bottom >= pass->surface->size.height;
    if (!pass->surface->drawn || overhangs)
        fill(worker->colors, RG_TILE_PIXELS, RG_OPAQUE_BLACK);
    if (pass->surface->drawn)
        copy_rows(worker, false);
    if (pass->uses_depth && pass->surface->depths)
        memcpy(worker->depths, saved_depths(pass, tile), sizeof worker->depths);
    else if (pass->uses_depth)
        fill(worker->depths, RG_TILE_PIXELS, RG_FAR_DEPTH);
}

static void store_tile(rg_worker *worker, uint32_t tile)
{
    copy_rows(worker, true);
    if (worker->pass->saves_depth)
        memcpy(saved_depths(worker->pass, tile), worker->depths, sizeof worker->depths);
}

static void clear_tile(rg_worker *worker)
{
    const rg_clear_desc *clear = &worker->job->command->clear;
    rg_set_activity(worker, RG_ACTIVITY_TRANSFER);
    if (worker->tracer)
        RG_ISA(rg_trace_clear)(worker);
    if (clear->has_color)
        fill(worker->colors, RG_TILE_PIXELS, clear->color);
    if (clear->has_depth)
        fill(worker->depths, RG_TILE_PIXELS, clear->depth);
    if (clear->has_color && worker->pass->maps)
        RG_ISA(rg_note_clear)(worker);
}

static void draw_bin(rg_worker *worker, uint32_t tile, const rg_job *quad_by_quad)
{
    rg_bin_reader bin = {.pass = worker->pass, .span = worker->pass->bins[tile]};
    rg_entry entries[RG_QUEUED_SETUPS];
    while (!worker->endless_loop && rg_read_bin(&bin, entries, RG_QUEUED_SETUPS)) {
        worker->job = bin.slice->job;
        worker->constants = bin.slice->constants;
        rg_set_activity(worker, RG_ACTIVITY_COVER);
        rg_box within = rg_box_intersect(worker->tile, worker->job->scissor);
        if (worker->job->command->kind == RG_COMMAND_CLEAR)
            clear_tile(worker);
        else if (worker->tracer)
            RG_ISA(rg_trace_entries)(worker, entries, bin.count);
        else if (worker->job == quad_by_quad)
            RG_ISA(rg_draw_quad_by_quad)(worker, entries, bin.count, within);
        else
            RG_ISA(rg_draw_entries)(worker, entries, bin.count, within);
    }
}

/* Which of a draw's endless loops is met first depends on the fragments that share a batch, and so on the
   pipeline. Drawing it again a quad at a time gives the same answer on all. */
static void find_first_endless_loop(rg_worker *worker, uint32_t tile)
{
    const rg_job *endless = worker->job;
    worker->endless_loop = NULL;
    load_tile(worker, tile);
    draw_bin(worker, tile, endless);
}

/* A traced tile draws one pixel only, so it is not stored. */
static void draw_tile(rg_worker *worker, uint32_t tile)
{
    const rg_pass *pass = worker->pass;
    int32_t left = (int32_t)(tile % pass->tile_columns * RG_TILE),
            top = (int32_t)(tile / pass->tile_columns * RG_TILE);
    worker->tile = (rg_box){left, top, left + RG_TILE - 1, top + RG_TILE - 1};
    rg_set_activity(worker, RG_ACTIVITY_TRANSFER);
    load_tile(worker, tile);
    draw_bin(worker, tile, NULL);
    if (worker->endless_loop && !worker->tracer)
        find_first_endless_loop(worker, tile);
    rg_set_activity(worker, RG_ACTIVITY_TRANSFER);
    if (!worker->tracer)
        store_tile(worker, tile);
}

const rg_pipeline_functions RG_ISA(rg_pipeline) = {
    .lanes = LANES,
    .prepare_worker = prepare_worker,
    .compute_slots = RG_ISA(rg_compute_slots),
    .shade_vertices = RG_ISA(rg_shade_vertices),
    .survey = RG_ISA(rg_survey),
    .draw_tile = draw_tile,
    .compute = RG_ISA(rg_compute),
};
