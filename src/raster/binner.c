#include "raster/binner.h"

#include "raster/array.h"
#include "raster/clip.h"

uint32_t rg_binner_add_words(rg_binner *binner, size_t count)
{
    size_t end = binner->word_count + count;
    if (end >= UINT32_MAX ||
        !rg_array_reserve(&binner->pass.words, &binner->word_capacity, end + 1, sizeof(uint32_t))) {
        binner->out_of_memory = true;
        return 0;
    }
    binner->word_count = end;
    return (uint32_t)(end - count);
}

void rg_binner_empty_bins(rg_binner *binner)
{
    for (uint32_t tile = 0; tile < binner->pass.tile_count; tile++) {
        binner->pass.bins[tile].count = 0;
        binner->pass.bins[tile].job = NULL;
    }
    binner->entry_count = 0;
}

/* Makes room for one entry of `job`, under its heading. */
static bool open_bin(rg_binner *binner, rg_bin *bin, const rg_job *job)
{
    if (!rg_array_reserve(&bin->entries, &bin->capacity, bin->count + 2, sizeof *bin->entries)) {
        binner->out_of_memory = true;
        return false;
    }
    if (bin->job != job) {
        bin->job = job;
        bin->heading = bin->count++;
        bin->entries[bin->heading] = (rg_entry){{0, job->index}, 0};
        binner->entry_count++;
    }
    return true;
}

void rg_bin_clear(rg_binner *binner, const rg_job *job)
{
    for (uint32_t tile = 0; tile < binner->pass.tile_count; tile++)
        open_bin(binner, &binner->pass.bins[tile], job);
}

RG_INLINE void add_entry(rg_binner *binner, const rg_job *job, uint32_t tile, rg_entry entry)
{
    rg_bin *bin = &binner->pass.bins[tile];
    if ((bin->job != job || bin->count == bin->capacity) && !open_bin(binner, bin, job))
        return;
    bin->entries[bin->count++] = entry;
    bin->entries[bin->heading].primitive++;
    binner->entry_count++;
}

/* `edges` count from the target's corner; NULL takes every tile of the box. */
static void add_to_tiles(rg_binner *binner, const rg_job *job, rg_box box, const rg_edge *edges,
                         rg_entry entry)
{
    for (int32_t top = box.top / RG_TILE * RG_TILE; top <= box.bottom; top += RG_TILE) {
        for (int32_t left = box.left / RG_TILE * RG_TILE; left <= box.right; left += RG_TILE) {
            rg_box tile = {left, top, left + RG_TILE - 1, top + RG_TILE - 1};
            if (!edges || !(rg_edge_rejects(edges[0], tile) || rg_edge_rejects(edges[1], tile) ||
                            rg_edge_rejects(edges[2], tile)))
                add_entry(binner, job,
                          (uint32_t)top / RG_TILE * binner->pass.tile_columns + (uint32_t)left / RG_TILE,
                          entry);
        }
    }
}

RG_INLINE bool is_culled(rg_cull cull, int64_t area)
{
    return area == 0 || cull == (area < 0 ? RG_CULL_FRONT : RG_CULL_BACK);
}

static bool bin_triangle(rg_binner *binner, const rg_assembly *assembly, rg_point a, rg_point b, rg_point c,
                         rg_entry entry)
{
    const rg_job *job = assembly->job;
    int64_t area = rg_signed_area(a, b, c);
    if (is_culled(job->command->draw.cull, area))
        return false;
    rg_box box = rg_box_intersect(rg_box_around(a, b, c), assembly->bounds);
    if (rg_box_is_empty(box))
        return false;
    if (box.right - box.left < RG_TILE || box.bottom - box.top < RG_TILE) {
        add_to_tiles(binner, job, box, NULL, entry);
    } else {
        rg_edge edges[3];
        rg_triangle_edges((rg_point[3]){a, b, c}, area, 0, 0, edges);
        add_to_tiles(binner, job, box, edges, entry);
    }
    return true;
}

static bool bin_clipped(rg_binner *binner, const rg_assembly *assembly, rg_entry entry)
{
    rg_clip_vertex triangle[3];
    for (size_t i = 0; i < 3; i++) {
        size_t vertex = (entry.vertices[i] - assembly->first_word) / assembly->vertex_words;
        const uint32_t *position =
            assembly->clip_positions + vertex / RG_BATCH * 4 * RG_BATCH + vertex % RG_BATCH;
        for (size_t k = 0; k < 4; k++)
            triangle[i].position[k] = rg_float_of(position[k * RG_BATCH]);
        triangle[i].projected = rg_vertex_at(binner->pass.words, entry.vertices[i]);
    }
    rg_piece pieces[RG_MOST_PIECES];
    uint32_t count = rg_clip_triangle(triangle, assembly->viewport, pieces);
    bool drawn = false;
    for (rg_piece *piece = pieces; piece < pieces + count; piece++) {
        rg_entry cut = {.primitive = entry.primitive | RG_PIECE};
        rg_piece_corner *corners = piece->corners;
        for (size_t i = 0; i < 3; i++) {
            corners[i].vertex = entry.vertices[i];
            cut.vertices[i] = rg_binner_add_words(binner, sizeof *corners / sizeof(uint32_t));
            if (binner->out_of_memory)
                return false;
            memcpy(binner->pass.words + cut.vertices[i], &corners[i], sizeof *corners);
        }
        drawn |= bin_triangle(binner, assembly, corners[0].at, corners[1].at, corners[2].at, cut);
    }
    return drawn;
}

static bool bin_with_care(rg_binner *binner, const rg_assembly *assembly, rg_entry entry)
{
    const rg_vertex *a = rg_vertex_at(binner->pass.words, entry.vertices[0]);
    const rg_vertex *b = rg_vertex_at(binner->pass.words, entry.vertices[1]);
    const rg_vertex *c = rg_vertex_at(binner->pass.words, entry.vertices[2]);
    if (assembly->job->mesh->topology == RG_TOPOLOGY_RECTANGLES) {
        add_to_tiles(binner, assembly->job,
                     rg_box_intersect(rg_box_around(a->at, b->at, c->at), assembly->bounds), NULL, entry);
        return true;
    }
    if (a->q < 0 || b->q < 0 || c->q < 0)
        return bin_clipped(binner, assembly, entry);
    return bin_triangle(binner, assembly, a->at, b->at, c->at, entry);
}

/* Returns how many of the `count` primitives it got through before the bins were full. */
static uint32_t bin_surveyed(rg_binner *binner, rg_assembly *assembly, const rg_survey *survey,
                             uint32_t count)
{
    const rg_job *job = assembly->job;
    uint32_t first = assembly->next_primitive;
    for (uint32_t word = 0; word * 64 < count; word++) {
        for (uint64_t kept = survey->kept[word]; kept; kept &= kept - 1) {
            uint32_t n = word * 64 + (uint32_t)__builtin_ctzll(kept);
            rg_entry entry = {{survey->vertices[0][n], survey->vertices[1][n], survey->vertices[2][n]},
                              first + n};
            if (survey->tiles[n] != RG_UNKNOWN_TILE) {
                add_entry(binner, job, survey->tiles[n], entry);
                assembly->primitives_drawn++;
                continue;
            }
            assembly->primitives_drawn += bin_with_care(binner, assembly, entry);
            if (binner->entry_count >= RG_PASS_ENTRIES)
                return n + 1;
        }
    }
    return count;
}

bool rg_bin_primitives(rg_binner *binner, const rg_pipeline_functions *pipeline, rg_assembly *assembly)
{
    uint32_t total = rg_mesh_primitive_count(assembly->job->mesh);
    while (assembly->next_primitive < total && binner->entry_count < RG_PASS_ENTRIES &&
           !binner->out_of_memory) {
        uint32_t count = rg_umin(total - assembly->next_primitive, RG_BATCH);
        rg_survey survey;
        pipeline->survey(&binner->pass, assembly, count, &survey);
        assembly->next_primitive += bin_surveyed(binner, assembly, &survey, count);
    }
    return assembly->next_primitive == total && !binner->out_of_memory;
}
