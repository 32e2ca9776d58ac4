#include "raster/binner.h"

#include "raster/array.h"
#include "raster/clip.h"

uint32_t rg_binner_add_words(rg_binner *binner, size_t count)
{
    size_t end = binner->word_count + count;
    if (end >= RG_MARK_PIECE ||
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

RG_INLINE void add_entry(rg_binner *binner, const rg_job *job, uint32_t column, uint32_t row, rg_entry entry)
{
    rg_bin *bin = &binner->pass.bins[row * binner->pass.tile_columns + column];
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
                add_entry(binner, job, (uint32_t)left / RG_TILE, (uint32_t)top / RG_TILE, entry);
        }
    }
}

RG_INLINE bool is_culled(rg_cull cull, int64_t area)
{
    return area == 0 || cull == (area < 0 ? RG_CULL_FRONT : RG_CULL_BACK);
}

RG_INLINE bool bin_triangle(rg_binner *binner, const rg_assembly *assembly, rg_point a, rg_point b,
                            rg_point c, rg_entry entry)
{
    const rg_job *job = assembly->job;
    int64_t area = rg_signed_area(a, b, c);
    if (is_culled(job->command->draw.cull, area))
        return false;
    rg_box box = rg_box_intersect(rg_box_around(a, b, c), assembly->bounds);
    if (rg_box_is_empty(box))
        return false;
    if (((box.left ^ box.right) | (box.top ^ box.bottom)) < RG_TILE) {
        add_entry(binner, job, (uint32_t)box.left / RG_TILE, (uint32_t)box.top / RG_TILE, entry);
    } else if (box.right - box.left < RG_TILE || box.bottom - box.top < RG_TILE) {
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
        memcpy(piece->vertices, entry.vertices, sizeof entry.vertices);
        uint32_t offset = rg_binner_add_words(binner, sizeof *piece / sizeof(uint32_t));
        if (binner->out_of_memory)
            return false;
        memcpy(binner->pass.words + offset, piece, sizeof *piece);
        drawn |= bin_triangle(binner, assembly, piece->at[0], piece->at[1], piece->at[2],
                              (rg_entry){{RG_MARK_PIECE, offset}, entry.primitive});
    }
    return drawn;
}

static bool bin_rectangle(rg_binner *binner, const rg_assembly *assembly, rg_point a, rg_point b,
                          rg_entry entry)
{
    rg_box box = rg_box_intersect(rg_box_around(a, b, b), assembly->bounds);
    if (rg_box_is_empty(box))
        return false;
    add_to_tiles(binner, assembly->job, box, NULL, entry);
    return true;
}

/* A strip's odd triangles swap two corners to keep the winding. The last vertex is always the third. */
RG_INLINE rg_entry corners_of(rg_topology topology, uint32_t n)
{
    switch (topology) {
    case RG_TOPOLOGY_TRIANGLES: return (rg_entry){{3 * n, 3 * n + 1, 3 * n + 2}, n};
    case RG_TOPOLOGY_STRIP: return (rg_entry){{n + n % 2, n + 1 - n % 2, n + 2}, n};
    case RG_TOPOLOGY_FAN: return (rg_entry){{0, n + 1, n + 2}, n};
    default: return (rg_entry){{2 * n, 2 * n + 1, 2 * n + 1}, n};
    }
}

RG_INLINE bool bin_all(rg_binner *binner, rg_assembly *progress, rg_topology topology)
{
    const rg_assembly assembly = *progress;
    const uint32_t *indices = assembly.job->mesh->indices;
    uint32_t count = rg_mesh_primitive_count(assembly.job->mesh), next = assembly.next_primitive, drawn = 0;
    for (; next < count && binner->entry_count < RG_PASS_ENTRIES; next++) {
        rg_entry entry = corners_of(topology, next);
        const rg_vertex *v[3];
#pragma GCC unroll 3
        for (size_t i = 0; i < 3; i++) {
            uint32_t vertex = indices ? indices[entry.vertices[i]] : entry.vertices[i];
            entry.vertices[i] = assembly.first_word + vertex * assembly.vertex_words;
            v[i] = rg_vertex_at(binner->pass.words, entry.vertices[i]);
        }
        if (topology == RG_TOPOLOGY_RECTANGLES)
            drawn += bin_rectangle(binner, progress, v[0]->at, v[1]->at, entry) ? 2 : 0;
        else if ((rg_bits_of(v[0]->q) | rg_bits_of(v[1]->q) | rg_bits_of(v[2]->q)) >> 31)
            drawn += bin_clipped(binner, progress, entry);
        else
            drawn += bin_triangle(binner, &assembly, v[0]->at, v[1]->at, v[2]->at, entry);
    }
    progress->next_primitive = next;
    progress->triangles_drawn += drawn;
    return next == count && !binner->out_of_memory;
}

bool rg_bin_primitives(rg_binner *binner, rg_assembly *assembly)
{
    rg_topology topology = assembly->job->mesh->topology;
    return topology == RG_TOPOLOGY_TRIANGLES ? bin_all(binner, assembly, RG_TOPOLOGY_TRIANGLES)
                                             : bin_all(binner, assembly, topology);
}
