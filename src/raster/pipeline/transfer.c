/* Moving a tile's planes: from and to its surface, and into snapshots. */
#include "raster/pipeline/pipeline.h"

/* A tile's rows lie too far apart for the hardware to fetch them ahead by itself. */
enum { ROWS_AHEAD = 6, ROWS_A_BATCH = 8, CACHE_LINE = 64, TILE_BYTES = RG_TILE_PIXELS * 4 };

RG_INLINE void copy_pixels(bool storing, uint32_t *in_tile, uint8_t *in_row, size_t count)
{
    memcpy(storing ? (void *)in_row : in_tile, storing ? (void *)in_tile : in_row, count * sizeof *in_tile);
}

RG_INLINE void copy_rows(rg_worker *worker, bool storing)
{
    const rg_surface *surface = worker->pass->surface;
    uint32_t left = (uint32_t)worker->tile.left, top = (uint32_t)worker->tile.top;
    size_t width = rg_umin(surface->desc->width - left, RG_TILE);
    uint32_t height = rg_umin(surface->desc->height - top, RG_TILE);
    for (uint32_t y = 0; y < height; y++) {
        uint8_t *row = surface->pixels + ((size_t)(top + y) * surface->desc->width + left) * 4;
        uint32_t *stamps = worker->colors + pixel_offset(0, y);
        for (size_t ahead = 0; y + ROWS_AHEAD < height && ahead < width * 4; ahead += CACHE_LINE)
            __builtin_prefetch(row + (size_t)ROWS_AHEAD * surface->desc->width * 4 + ahead);
        size_t x = LANES == 1 ? 0 : width - width % STAMP_WIDTH;
#pragma GCC unroll 4
        for (size_t column = 0; column < x / STAMP_WIDTH; column++)
            copy_pixels(storing, stamps + column * LANES, row + column * STAMP_WIDTH * 4, STAMP_WIDTH);
        if (x < width)
            copy_pixels(storing, stamps + x / STAMP_WIDTH * LANES, row + x * 4, width - x);
    }
}

static bool is_in_rows(const rg_surface *surface, uint64_t plane)
{
    return plane == RG_PLANE_COLOR && surface->pixels;
}

/* Shading leaves the memory idle, so the rows that the tile will be stored to are fetched meanwhile. */
void RG_ISA(rg_fetch_rows)(rg_worker *worker)
{
    const rg_surface *surface = worker->pass->surface;
    uint32_t top = (uint32_t)worker->tile.top, left = (uint32_t)worker->tile.left;
    uint32_t end =
        rg_umin(worker->fetched_rows + ROWS_A_BATCH, rg_umin(surface->desc->height - top, RG_TILE));
    for (; surface->pixels && worker->fetched_rows < end; worker->fetched_rows++) {
        uintptr_t row = (uintptr_t)surface->pixels +
                        ((size_t)(top + worker->fetched_rows) * surface->desc->width + left) * 4;
        for (size_t ahead = 0; ahead <= (size_t)RG_TILE * 4; ahead += CACHE_LINE)
            __builtin_prefetch((const void *)(row + ahead), 1, 2); /* NOLINT(performance-no-int-to-ptr) */
    }
}

void RG_ISA(rg_load_planes)(rg_worker *worker, uint32_t tile, rg_plane_set planes)
{
    worker->fetched_rows = 0;
    const rg_surface *surface = worker->pass->surface;
    /* Helper lanes can read beyond the target, and must not find another tile there. */
    bool overhangs = (uint32_t)worker->tile.right >= surface->desc->width ||
                     (uint32_t)worker->tile.bottom >= surface->desc->height;
    RG_FOR_EACH_PLANE (plane, planes) {
        bool is_stored = worker->pass->loaded & rg_plane_bit(plane);
        if (!is_stored || (overhangs && is_in_rows(surface, plane)))
            fill(worker->planes[plane], RG_TILE_PIXELS, rg_initial_word(surface->desc->format, plane));
        if (is_stored && is_in_rows(surface, plane))
            copy_rows(worker, false);
        else if (is_stored)
            memcpy(worker->planes[plane], surface->planes[plane] + (size_t)tile * RG_TILE_PIXELS, TILE_BYTES);
    }
}

void RG_ISA(rg_store_planes)(rg_worker *worker, uint32_t tile, rg_plane_set planes)
{
    const rg_surface *surface = worker->pass->surface;
    RG_FOR_EACH_PLANE (plane, planes) {
        if (is_in_rows(surface, plane))
            copy_rows(worker, true);
        else
            memcpy(surface->planes[plane] + (size_t)tile * RG_TILE_PIXELS, worker->planes[plane], TILE_BYTES);
    }
}

static rg_rect rect_of(const rg_worker *worker, const rg_job *snapshot)
{
    return rg_snapshot_rect(worker->pass->surface->desc, &snapshot->command->snapshot_of);
}

static rg_box part_in_tile(const rg_worker *worker, rg_rect rect)
{
    return rg_box_intersect(worker->tile,
                            (rg_box){rect.x, rect.y, rect.x + rect.width - 1, rect.y + rect.height - 1});
}

rg_plane_set RG_ISA(rg_planes_of_snapshots)(const rg_worker *worker)
{
    rg_plane_set planes = 0;
    for (const rg_job *job = worker->pass->snapshots; job; job = job->next_snapshot)
        if (!rg_box_is_empty(part_in_tile(worker, rect_of(worker, job))))
            planes |= job->planes.read;
    return planes;
}

typedef uint32_t four_words __attribute__((vector_size(16), aligned(4), may_alias));

/* Four pixels of a row, the first of them at `words`. */
RG_INLINE four_words four_pixels(const uint32_t *words)
{
    if (STAMP_WIDTH == 2)
        return (four_words){words[0], words[1], words[pixel_offset(2, 0)], words[pixel_offset(3, 0)]};
    return *(const four_words *)words;
}

RG_INLINE void interleave(four_words a, four_words b, four_words result[2])
{
    result[0] = (four_words){a[0], b[0], a[1], b[1]};
    result[1] = (four_words){a[2], b[2], a[3], b[3]};
}

/* A whole row of the tile, with each pixel's `count` words together. */
RG_INLINE void gather_row(uint32_t *const *planes, size_t count, uint32_t y, uint32_t *texels)
{
    const uint32_t *rows[4];
    for (size_t i = 0; i < count; i++)
        rows[i] = planes[i] + pixel_offset(0, y);
    for (uint32_t x = 0; x < RG_TILE; x += 4) {
        four_words *to = (four_words *)(texels + x * count), even[2], odd[2];
        size_t at = pixel_offset(x, 0);
        if (count == 1) {
            *to = four_pixels(rows[0] + at);
        } else if (count == 2) {
            interleave(four_pixels(rows[0] + at), four_pixels(rows[1] + at), to);
        } else {
            interleave(four_pixels(rows[0] + at), four_pixels(rows[2] + at), even);
            interleave(four_pixels(rows[1] + at), four_pixels(rows[3] + at), odd);
            interleave(even[0], odd[0], to);
            interleave(even[1], odd[1], to + 2);
        }
    }
}

RG_INLINE void copy_to_snapshot(rg_worker *worker, const rg_job *job, size_t count)
{
    const rg_prepared_texture *texture = worker->pass->textures[job->command->snapshot.id - 1];
    uint32_t *const *planes = worker->planes + __builtin_ctzll(job->planes.read);
    rg_rect rect = rect_of(worker, job);
    rg_box part = part_in_tile(worker, rect);
    uint32_t x = (uint32_t)(part.left - rect.x), width = (uint32_t)(part.right - part.left + 1);
    for (int32_t y = part.top; y <= part.bottom && part.left <= part.right; y++) {
        uint32_t row = (uint32_t)(y - rect.y);
        uint32_t *place = width == RG_TILE ? rg_texture_place(texture, x, row) : NULL;
        const uint32_t *ahead =
            place && y + ROWS_AHEAD <= part.bottom ? rg_texture_place(texture, x, row + ROWS_AHEAD) : NULL;
        for (size_t word = 0; ahead && word <= RG_TILE * count; word += CACHE_LINE / 4)
            __builtin_prefetch(ahead + word, 1);
        gather_row(planes, count, (uint32_t)y % RG_TILE, place ? place : worker->scratch[0]);
        if (!place)
            rg_texture_store(texture, x, row, worker->scratch[0] + (uint32_t)part.left % RG_TILE * count,
                             width);
    }
}

void RG_ISA(rg_copy_to_snapshots)(rg_worker *worker)
{
    for (const rg_job *job = worker->pass->snapshots; job; job = job->next_snapshot) {
        switch (__builtin_popcountll(job->planes.read)) {
        case 1: copy_to_snapshot(worker, job, 1); break;
        case 2: copy_to_snapshot(worker, job, 2); break;
        default: copy_to_snapshot(worker, job, 4);
        }
    }
}
