#include "raster/renderer.h"

#include <stdlib.h>

static void free_spare(rg_spare spare)
{
    if (spare.texture.id)
        rg_texture_release(spare.block);
    else
        free(spare.block);
}

static rg_spare remove_spare(rg_spares *spares, uint32_t index)
{
    rg_spare spare = spares->items[index];
    spares->count--;
    spares->bytes -= spare.bytes;
    memmove(spares->items + index, spares->items + index + 1, (spares->count - index) * sizeof spare);
    return spare;
}

static void add_spare(rg_spares *spares, rg_spare spare)
{
    if (!spare.block || spare.bytes > RG_MOST_SPARE_BYTES) {
        free_spare(spare);
        return;
    }
    while (spares->count == RG_MOST_SPARES || spares->bytes + spare.bytes > RG_MOST_SPARE_BYTES)
        free_spare(remove_spare(spares, 0));
    spares->items[spares->count++] = spare;
    spares->bytes += spare.bytes;
}

void rg_free_spares(rg_spares *spares)
{
    while (spares->count)
        free_spare(remove_spare(spares, 0));
}

static size_t plane_bytes(const rg_target_desc *target)
{
    return (size_t)rg_tiles_across(target->width) * rg_tiles_across(target->height) * RG_TILE_PIXELS * 4;
}

/* The newest spare is the likeliest to be in a cache. */
static uint32_t *take_plane(rg_spares *spares, size_t bytes)
{
    for (uint32_t i = spares->count; i-- > 0;)
        if (!spares->items[i].texture.id && spares->items[i].bytes == bytes)
            return remove_spare(spares, i).block;
    return aligned_alloc(alignof(rg_worker), bytes);
}

static bool have_same_layout(const rg_renderer *renderer, rg_texture first, rg_texture second)
{
    const rg_texture_desc *a = &renderer->frame->textures[first.id - 1];
    const rg_texture_desc *b = &renderer->frame->textures[second.id - 1];
    return a->width == b->width && a->height == b->height && a->format == b->format &&
           memcmp(&renderer->texture_plans[first.id - 1].needs, &renderer->texture_plans[second.id - 1].needs,
                  sizeof(rg_texture_needs)) == 0;
}

static rg_prepared_texture *take_texture(rg_renderer *renderer, rg_texture texture)
{
    rg_spares *spares = &renderer->spares;
    for (uint32_t i = spares->count; i-- > 0;)
        if (spares->items[i].texture.id && have_same_layout(renderer, spares->items[i].texture, texture))
            return remove_spare(spares, i).block;
    return rg_texture_create(&renderer->frame->textures[texture.id - 1],
                             &renderer->texture_plans[texture.id - 1].needs);
}

static void release_texture(rg_renderer *renderer, rg_texture texture)
{
    rg_prepared_texture **prepared = &renderer->textures[texture.id - 1];
    if (*prepared)
        add_spare(&renderer->spares, (rg_spare){*prepared, rg_texture_bytes_held(*prepared), texture});
    *prepared = NULL;
}

static void release_planes(rg_renderer *renderer, rg_surface *surface, rg_plane_set planes)
{
    RG_FOR_EACH_PLANE (plane, planes & surface->stored) {
        add_spare(&renderer->spares,
                  (rg_spare){.block = surface->planes[plane], .bytes = plane_bytes(surface->desc)});
        surface->planes[plane] = NULL;
    }
    surface->stored &= ~planes;
}

bool rg_begin_tiles(rg_renderer *renderer, bool ends_pass)
{
    rg_pass *pass = &renderer->geometry.pass;
    const rg_pass_plan *plan = pass->plan;
    rg_surface *surface = pass->surface;
    rg_plane_set rows = surface->pixels ? rg_plane_bit(RG_PLANE_COLOR) : 0;
    pass->loaded = surface->stored;
    pass->saved =
        ends_pass ? (plan->changed | (rows & ~surface->stored)) & plan->needed_after : plan->changed;
    pass->snapshots = ends_pass ? plan->snapshots : NULL;
    surface->stored |= pass->saved;
    RG_FOR_EACH_PLANE (plane, pass->saved & ~pass->loaded & ~rows)
        if (!(surface->planes[plane] = take_plane(&renderer->spares, plane_bytes(surface->desc))))
            return false;
    for (const rg_job *job = pass->snapshots; job; job = job->next_snapshot) {
        rg_texture texture = job->command->snapshot;
        if (!(renderer->textures[texture.id - 1] = take_texture(renderer, texture)))
            return false;
    }
    return true;
}

void rg_end_pass(rg_renderer *renderer)
{
    const rg_pass *pass = &renderer->geometry.pass;
    rg_set_activity(renderer->workers[0], RG_ACTIVITY_TRANSFER);
    for (const rg_job *job = pass->plan->snapshots; job; job = job->next_snapshot)
        rg_texture_finish(renderer->textures[job->command->snapshot.id - 1], renderer->pool);
    for (rg_texture texture = pass->plan->expiring; texture.id;
         texture = renderer->texture_plans[texture.id - 1].next_expiring)
        release_texture(renderer, texture);
    release_planes(renderer, pass->surface, ~pass->plan->needed_after);
}

void rg_reset_surfaces(rg_renderer *renderer)
{
    const rg_frame *frame = renderer->frame;
    for (uint32_t i = 0; i < frame->texture_count; i++)
        if (!frame->textures[i].texels)
            release_texture(renderer, (rg_texture){i + 1});
    for (uint32_t i = 0; i < frame->target_count; i++)
        release_planes(renderer, &renderer->surfaces[i], UINT64_MAX);
}
