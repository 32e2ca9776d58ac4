/* libdragon's texture and palette loaders: what they refuse, and the tiles that they leave behind. */
#include "n64/state.h"

#include <math.h>

enum { S, T };
enum { PALETTE_TILE = 7, MAX_TILE_COORDINATE = 1024 };

rg_rdpq_slice rg_n64_loaded_slice(rg_n64_format format, rg_rdpq_slice slice)
{
    if (rg_n64_texel_bits(format) == 4) {
        slice.s0 &= ~1;
        slice.s1 = (slice.s1 + 1) & ~1;
    }
    return slice;
}

bool rg_n64_check_slice(const rg_n64_sprite *sprite, rg_rdpq_slice slice, rg_error *error)
{
    if (slice.s1 < slice.s0 || slice.t1 < slice.t0)
        return rg_fail(error, RG_ERROR_INPUT, "the slice from (%d, %d) to (%d, %d) is reversed", slice.s0,
                       slice.t0, slice.s1, slice.t1);
    if (slice.s0 < 0 || slice.t0 < 0 || slice.s1 > sprite->width || slice.t1 > sprite->height)
        return rg_fail(error, RG_ERROR_INPUT,
                       "the slice from (%d, %d) to (%d, %d) passes the edge of the %dx%d picture", slice.s0,
                       slice.t0, slice.s1, slice.t1, sprite->width, sprite->height);
    return true;
}

static bool check_parms(const rg_rdpq_texparms *parms, rg_rdpq_slice slice, rg_error *error)
{
    if (parms->tmem_addr % 8)
        return rg_fail(error, RG_ERROR_INPUT, "tmem_addr must be a multiple of 8, not %d", parms->tmem_addr);
    if (parms->palette < 0 || parms->palette > 15)
        return rg_fail(error, RG_ERROR_INPUT, "palette must be from 0 to 15, not %d", parms->palette);
    if (slice.s0 == slice.s1 || slice.t0 == slice.t1)
        return rg_fail(error, RG_ERROR_INPUT, "the slice is empty (%dx%d), so it cannot take parms",
                       slice.s1 - slice.s0, slice.t1 - slice.t0);
    return true;
}

/* ---- From parms to a tile ---- */

typedef struct {
    const char *name;
    rg_rdpq_axis_parms parms;
    int32_t start, size;
    float repeats;
    bool finite;
} axis_request;

static axis_request request_axis(const char *name, rg_rdpq_axis_parms parms, int32_t start, int32_t end)
{
    float repeats = parms.repeats == INFINITY ? RG_RDPQ_REPEAT_INFINITE : parms.repeats;
    if (repeats == 0)
        repeats = 1;
    bool finite = repeats * (float)(end - start) < (float)MAX_TILE_COORDINATE;
    return (axis_request){name, parms, start, end - start, repeats, finite};
}

static bool check_axis(const axis_request *axis, rg_error *error)
{
    const rg_rdpq_axis_parms *parms = &axis->parms;
    if (parms->scale_log < -5 || parms->scale_log > 10)
        return rg_fail(error, RG_ERROR_INPUT, "%s.scale_log must be from -5 to 10, not %d", axis->name,
                       parms->scale_log);
    if (!(axis->repeats > 0))
        return rg_fail(error, RG_ERROR_INPUT, "%s.repeats must not be negative; it is %g", axis->name,
                       axis->repeats);
    if (axis->repeats > 1 && (axis->size & (axis->size - 1)))
        return rg_fail(error, RG_ERROR_INPUT,
                       "%s.repeats is %g, but repeating needs a size that is a power of two, not %d",
                       axis->name, parms->repeats, axis->size);
    if (axis->finite && parms->translate < 0)
        return rg_fail(
            error, RG_ERROR_INPUT,
            "%s.translate is %g, but it cannot be negative on an axis that clamps (finite repeats)",
            axis->name, parms->translate);
    return rg_n64_check_coordinate(parms->translate, "translate", error);
}

/* libdragon hands a bound over in 16 bits, and only then checks it. */
static bool make_bound(const axis_request *axis, const char *verb, int32_t texel, float offset,
                       int32_t *quarters, rg_error *error)
{
    double exact = 4.0 * texel + trunc(4.0 * offset);
    *quarters = isfinite(exact) ? (uint16_t)(int32_t)fmod(exact, 65536) : INT32_MAX;
    return *quarters <= 4 * MAX_TILE_COORDINATE ||
           rg_fail(error, RG_ERROR_INPUT,
                   "the tile would %s at %s = %g, counting translate and repeats; it must stay from 0 to %d",
                   verb, axis->name, exact / 4, MAX_TILE_COORDINATE);
}

static bool make_axis(const axis_request *request, bool extends, rg_rdp_axis *axis, rg_error *error)
{
    const rg_rdpq_axis_parms *parms = &request->parms;
    float extra = extends ? (request->repeats - 1) * (float)request->size : 0;
    int32_t start, end;
    if (!check_axis(request, error) ||
        !make_bound(request, "start", request->start, parms->translate, &start, error) ||
        !make_bound(request, "end", request->start + request->size, parms->translate + extra, &end, error))
        return false;
    bool periodic = request->repeats > 1 && request->size > 1;
    *axis = (rg_rdp_axis){
        .lo = start,
        .hi = end - 4,
        .shift = parms->scale_log & 15,
        .mask = periodic ? __builtin_ctz((uint32_t)request->size) : 0,
        .mirror = periodic && parms->mirror,
        .clamp = request->finite || !periodic,
    };
    return true;
}

/* A texture load that has passed its checks. */
typedef struct {
    const rg_n64_sprite *sprite;
    rg_rdpq_slice slice;
    rg_rdp_tile tile;
    int32_t bytes;
} upload_plan;

static rg_rdp_tile tile_at(rg_n64_format format, int32_t address, int32_t pitch)
{
    rg_rdp_tile tile = rg_n64_tile_for(format);
    tile.address = (address & (RG_RDP_TMEM_SIZE - 1)) / RG_RDP_GROUP;
    tile.line = pitch / RG_RDP_GROUP;
    return tile;
}

static bool plan_upload(const rg_n64_sprite *sprite, const rg_rdpq_texparms *parms, rg_rdpq_slice slice,
                        upload_plan *plan, rg_error *error)
{
    if (!rg_n64_check_slice(sprite, slice, error))
        return false;
    rg_n64_format format = sprite->format;
    slice = rg_n64_loaded_slice(format, slice);
    if (parms && !check_parms(parms, slice, error))
        return false;
    rg_rdpq_texparms given = parms ? *parms : (rg_rdpq_texparms){0};
    int32_t width = slice.s1 - slice.s0, height = slice.t1 - slice.t0, pitch = rg_n64_pitch(format, width);
    *plan = (upload_plan){
        .sprite = sprite,
        .slice = slice,
        .tile = tile_at(format, given.tmem_addr, pitch),
        .bytes = pitch * height,
    };
    plan->tile.palette = given.palette;
    if (plan->bytes > rg_n64_capacity(format))
        return rg_fail(
            error, RG_ERROR_INPUT,
            "a %dx%d %s texture does not fit in TMEM: it needs %d bytes, %d are left for that format", width,
            height, rg_n64_format_names[format], plan->bytes, rg_n64_capacity(format));

    /* T too extends only if S is finite: a slip in libdragon that pictures depend on. */
    axis_request s = request_axis("s", given.s, slice.s0, slice.s1);
    axis_request t = request_axis("t", given.t, slice.t0, slice.t1);
    return make_axis(&s, s.finite, &plan->tile.axes[S], error) &&
           make_axis(&t, s.finite, &plan->tile.axes[T], error);
}

/* ---- Loading ---- */

static rg_rdp_tile helper_tile(rg_n64_format format, int32_t address, int32_t line, rg_rdpq_slice quarters)
{
    rg_rdp_tile tile = tile_at(format, RG_RDP_GROUP * address, RG_RDP_GROUP * line);
    tile.axes[S] = (rg_rdp_axis){.lo = quarters.s0, .hi = quarters.s1};
    tile.axes[T] = (rg_rdp_axis){.lo = quarters.t0, .hi = quarters.t1};
    return tile;
}

/* A block load counts rows in steps of 1/2048 that are rounded up, so in the end it changes row too early. */
static bool keeps_rows_apart(int32_t line, int32_t rows)
{
    return !line || (line * rows - 1) * ((2048 + line - 1) / line) < 2048 * rows;
}

/* Block loads and 4-bit loads go through a second tile, which keeps the load's own arguments as bounds. */
static bool needs_helper(const upload_plan *plan, rg_rdp_tile *helper)
{
    rg_rdpq_slice slice = plan->slice;
    rg_n64_format format = plan->sprite->format;
    int32_t bits = rg_n64_texel_bits(format), row_bytes = plan->sprite->row_bytes, rows = slice.t1 - slice.t0;
    if ((slice.s1 - slice.s0) * bits / 8 == row_bytes && slice.t0 % 2 == 0 &&
        row_bytes % (bits == 32 ? 16 : 8) == 0 && keeps_rows_apart(plan->tile.line, rows)) {
        int32_t texels = row_bytes * rows / (bits == 32 ? 4 : 2);
        rg_rdpq_slice bounds = {0, slice.t0, texels - 1, (16384 + row_bytes - 1) / row_bytes};
        *helper = helper_tile(bits >= 16 ? format : RG_N64_RGBA16, plan->tile.address, 0, bounds);
        return true;
    }
    rg_rdpq_slice bounds = {2 * slice.s0, 4 * slice.t0, 2 * slice.s1 - 4, 4 * slice.t1 - 4};
    *helper = helper_tile(RG_N64_I8, plan->tile.address, plan->tile.line, bounds);
    return bits == 4;
}

static void borrow(rg_rdpq *rdpq, uint32_t tile, rg_rdp_tile helper, rg_n64_load load)
{
    rdpq->rdp->state.tiles[tile] = helper;
    rg_n64_note_borrowed(&rdpq->histories[tile], load);
}

static bool run_load(rg_rdpq *rdpq, const rg_rdp_load *load, const uint8_t *bytes, size_t size,
                     rg_n64_load writer, rg_error *error)
{
    rg_rdp_sources sources;
    if (!rg_rdp_load_tmem(rdpq->rdp, load, bytes, size, &sources, error))
        return false;
    for (uint32_t i = sources.first; i < sources.end; i += RG_N64_CELL_SIZE)
        if (sources.addresses[i])
            rdpq->tmem.writers[i / RG_N64_CELL_SIZE] = writer;
    bool is_palette = load->kind == RG_RDP_LOAD_PALETTE;
    rg_frame *frame = rg_n64_frame(rdpq);
    return rg_frame_add_to_counter(frame, is_palette ? "palette uploads" : "texture uploads", 1, error) &&
           rg_frame_add_to_counter(frame, is_palette ? "palette bytes" : "texture bytes",
                                   rg_rdp_load_size(load), error);
}

static bool load_texture(rg_rdpq *rdpq, uint32_t tile, const upload_plan *plan, rg_error *error)
{
    const rg_n64_sprite *sprite = plan->sprite;
    if (sprite->holder && sprite->holder != rdpq)
        return rg_fail(error, RG_ERROR_INPUT, "the surface belongs to another console");
    rg_rdpq_slice slice = plan->slice;
    int32_t bits = rg_n64_texel_bits(sprite->format);
    rg_rdp_load load = {
        .tile = plan->tile,
        .first = sprite->address + (uint32_t)(slice.t0 * sprite->row_bytes + slice.s0 * bits / 8),
        .stride = (uint32_t)sprite->row_bytes,
        .rows = slice.t1 - slice.t0,
        .texels = (slice.s1 - slice.s0) / (bits == 4 ? 2 : 1),
    };
    load.texel_size = load.tile.size = bits == 4 ? RG_RDP_8_BITS : load.tile.size;
    rg_n64_load writer = {rdpq->blitting ? RG_N64_BLIT : RG_N64_UPLOAD, rg_n64_origin(rdpq)};
    if (!run_load(rdpq, &load, sprite->holder ? NULL : sprite->bytes,
                  (size_t)sprite->row_bytes * (size_t)sprite->height, writer, error))
        return false;
    rdpq->rdp->state.tiles[tile] = plan->tile;
    rg_n64_note_texture(&rdpq->histories[tile], &rdpq->tmem, sprite, slice, writer);
    rg_rdp_tile helper;
    if (needs_helper(plan, &helper))
        borrow(rdpq, (tile + 1) % RG_RDPQ_TILES, helper, writer);
    return true;
}

static bool load_palette(rg_rdpq *rdpq, const uint16_t *colors, int32_t first, int32_t count,
                         rg_n64_load writer, rg_error *error)
{
    uint16_t big_endian[RG_N64_PALETTE_SIZE];
    for (int32_t i = 0; i < count; i++)
        big_endian[i] = __builtin_bswap16(colors[i]);
    rg_rdp_tile helper = helper_tile(RG_N64_I4, RG_RDP_TMEM_HALF / RG_RDP_GROUP + first, 0,
                                     (rg_rdpq_slice){.s1 = 4 * count - 4});
    rg_rdp_load load = {RG_RDP_LOAD_PALETTE, helper, RG_RDP_16_BITS, .rows = 1, .texels = count};
    if (!run_load(rdpq, &load, (const uint8_t *)big_endian, 2 * (size_t)count, writer, error))
        return false;
    for (int tile = 0; tile < RG_RDPQ_TILES; tile++)
        rg_n64_note_palette(&rdpq->histories[tile], colors, first, count, writer);
    borrow(rdpq, PALETTE_TILE, helper, writer);
    return true;
}

static bool place_in_multi(rg_rdpq *rdpq, const rg_rdpq_texparms *parms, upload_plan *plan, rg_error *error)
{
    if (parms && parms->tmem_addr)
        return rg_fail(error, RG_ERROR_INPUT,
                       "tmem_addr is %d, but a multi upload or sprite_upload chooses the address itself",
                       parms->tmem_addr);
    int32_t capacity = rg_n64_capacity(plan->sprite->format), used = rdpq->multi.used;
    int32_t limit = capacity < rdpq->multi.limit ? capacity : rdpq->multi.limit;
    if (used + plan->bytes > limit)
        return rg_fail(error, RG_ERROR_INPUT,
                       "the multi upload does not fit in TMEM: it needs %d bytes, %d are left%s (%d bytes "
                       "so far, and %d for this texture)",
                       used + plan->bytes, limit,
                       limit == RG_RDP_TMEM_HALF ? " once it has a CI4, CI8 or RGBA32 texture" : "", used,
                       plan->bytes);
    plan->tile.address = used % RG_RDP_TMEM_SIZE / RG_RDP_GROUP;
    rdpq->multi.used += plan->bytes;
    rdpq->multi.limit = limit;
    return true;
}

bool rg_rdpq_tex_upload_sub(rg_rdpq *rdpq, uint32_t tile, const rg_n64_sprite *sprite,
                            const rg_rdpq_texparms *parms, rg_rdpq_slice slice, int32_t *bytes,
                            rg_error *error)
{
    upload_plan plan;
    if (!rg_n64_check_tile(tile, error) || !plan_upload(sprite, parms, slice, &plan, error) ||
        (rdpq->multi.depth && !place_in_multi(rdpq, parms, &plan, error)))
        return false;
    if (bytes)
        *bytes = plan.bytes;
    return load_texture(rdpq, tile, &plan, error);
}

bool rg_rdpq_tex_upload(rg_rdpq *rdpq, uint32_t tile, const rg_n64_sprite *sprite,
                        const rg_rdpq_texparms *parms, int32_t *bytes, rg_error *error)
{
    rg_rdpq_slice whole = {0, 0, sprite->width, sprite->height};
    return rg_rdpq_tex_upload_sub(rdpq, tile, sprite, parms, whole, bytes, error);
}

bool rg_n64_upload_strip(rg_rdpq *rdpq, uint32_t tile, const rg_n64_sprite *sprite, rg_rdpq_slice slice,
                         rg_error *error)
{
    upload_plan plan;
    return plan_upload(sprite, NULL, slice, &plan, error) && load_texture(rdpq, tile, &plan, error);
}

bool rg_rdpq_tex_upload_tlut(rg_rdpq *rdpq, const rg_n64_sprite *sprite, int32_t first, int32_t count,
                             rg_error *error)
{
    if (!rg_n64_is_indexed(sprite->format))
        return rg_fail(error, RG_ERROR_INPUT, "the sprite is %s, so it has no palette; load it as CI4 or CI8",
                       rg_n64_format_names[sprite->format]);
    if (first < 0 || first >= RG_N64_PALETTE_SIZE)
        return rg_fail(error, RG_ERROR_INPUT, "the first entry must be from 0 to 255, not %d", first);
    if (count < 1 || count > RG_N64_PALETTE_SIZE)
        return rg_fail(error, RG_ERROR_INPUT, "the count of colours must be from 1 to 256, not %d", count);
    return load_palette(rdpq, sprite->palette, first, count,
                        (rg_n64_load){RG_N64_PALETTE, rg_n64_origin(rdpq)}, error);
}

void rg_rdpq_tex_multi_begin(rg_rdpq *rdpq)
{
    if (rdpq->multi.depth++ == 0) {
        rdpq->multi.used = 0;
        rdpq->multi.limit = RG_RDP_TMEM_SIZE;
    }
}

bool rg_rdpq_tex_multi_end(rg_rdpq *rdpq, rg_error *error)
{
    if (!rdpq->multi.depth)
        return rg_fail(error, RG_ERROR_INPUT, "no multi upload is open; call tex_multi_begin first");
    rdpq->multi.depth--;
    return true;
}

bool rg_n64_use_sprite_palette(rg_rdpq *rdpq, const rg_n64_sprite *sprite, int32_t palette, rg_error *error)
{
    bool indexed = rg_n64_is_indexed(sprite->format);
    rdpq->mode.tlut = indexed ? RG_RDPQ_TLUT_RGBA16 : RG_RDPQ_TLUT_NONE;
    return !indexed ||
           load_palette(rdpq, sprite->palette, 16 * palette, 1 << rg_n64_texel_bits(sprite->format),
                        (rg_n64_load){RG_N64_SPRITE_PALETTE, rg_n64_origin(rdpq)}, error);
}

/* Each level goes to the next tile, with its coordinates halved. */
static bool upload_levels(rg_rdpq *rdpq, uint32_t tile, const rg_n64_sprite *sprite,
                          const rg_rdpq_texparms *parms, rg_error *error)
{
    if (!rg_rdpq_tex_upload(rdpq, tile, sprite, parms, NULL, error))
        return false;
    rg_rdpq_texparms halved = parms ? *parms : (rg_rdpq_texparms){0};
    int32_t levels = 1;
    for (const rg_n64_sprite *level = sprite->smaller; level; level = level->smaller) {
        halved.s.scale_log++;
        halved.t.scale_log++;
        halved.s.translate /= 2;
        halved.t.translate /= 2;
        if (!rg_rdpq_tex_upload(rdpq, (tile + (uint32_t)levels++) % RG_RDPQ_TILES, level, &halved, NULL,
                                error))
            return false;
    }
    return rg_rdpq_mode_mipmap(rdpq, levels > 1 ? RG_RDPQ_MIPMAP_INTERPOLATE : RG_RDPQ_MIPMAP_NONE, levels,
                               error);
}

bool rg_rdpq_sprite_upload(rg_rdpq *rdpq, uint32_t tile, const rg_n64_sprite *sprite,
                           const rg_rdpq_texparms *parms, rg_error *error)
{
    rg_rdpq_tex_multi_begin(rdpq);
    bool uploaded = upload_levels(rdpq, tile, sprite, parms, error);
    rdpq->multi.depth--;
    return uploaded && rg_n64_use_sprite_palette(rdpq, sprite, parms ? parms->palette : 0, error);
}
