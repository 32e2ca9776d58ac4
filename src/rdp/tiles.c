/* Binding tiles to a primitive: the window of each that it can reach, and the words that lead there. */
#include "raster/bits.h"
#include "rdp/engine.h"

enum { S, T, TEXEL = 32 << 16, UNBOUNDED = 1 << 14, MOST_ROWS = 256 };

static bool clamps(const rg_rdp_state *state, const rg_rdp_axis *axis)
{
    return (axis->clamp || !axis->mask) && !state->unclamped && state->modes.cycle_type != RG_RDP_COPY;
}

static int32_t period_of(const rg_rdp_axis *axis)
{
    return axis->mask ? 1 << rg_min(axis->mask, 10) : 0;
}

static int32_t clamped_index(const rg_rdp_state *state, const rg_rdp_axis *axis)
{
    int32_t index = (axis->hi >> 2) - (axis->lo >> 2);
    return state->wide ? index : index & 1023;
}

/* How many indices from 0 on it may read. */
static int32_t reach_of(const rg_rdp_state *state, const rg_rdp_axis *axis)
{
    int32_t last = clamped_index(state, axis);
    int32_t reach = clamps(state, axis) && last >= 0 ? last + 1 + state->modes.filter : UNBOUNDED;
    return axis->mask ? rg_min(reach, period_of(axis)) : reach;
}

static int32_t texels_in_tmem(const rg_rdp_reading *reading)
{
    return rg_rdp_texel_room(reading) * 8 / rg_rdp_texel_bits(reading);
}

/* Whether rows wrap at 8 bits, which they do not in copy mode. */
static bool is_tall(const rg_rdp_state *state, int32_t rows)
{
    return !state->wide && state->modes.cycle_type != RG_RDP_COPY && rows > MOST_ROWS;
}

static bool fits_rows(const rg_rdp_state *state, const rg_rdp_window *window)
{
    return !rg_rdp_reads_yuv(&window->reading) && !is_tall(state, window->rows) &&
           window->columns < UNBOUNDED && window->rows < UNBOUNDED &&
           window->columns * window->rows <= 2 * texels_in_tmem(&window->reading);
}

static rg_rdp_window reachable_window(const rg_rdp_state *state, const rg_rdp_tile *tile)
{
    return (rg_rdp_window){rg_rdp_reading_of(tile, &state->modes), reach_of(state, &tile->axes[S]),
                           reach_of(state, &tile->axes[T])};
}

static void describe_axis(const rg_rdp_state *state, const rg_rdp_tile *tile, int number,
                          rg_rdp_sampling *needs, uint32_t *words)
{
    const rg_rdp_axis *axis = &tile->axes[number];
    bool is_clamped = clamps(state, axis);
    needs->axes[number].shifts |= axis->shift != 0;
    needs->axes[number].clamps |= is_clamped;
    needs->axes[number].masks |= axis->mask != 0;
    needs->axes[number].mirrors |= axis->mask && axis->mirror;
    const int32_t values[RG_RDP_AXIS_WORDS] = {
        [RG_RDP_AXIS_SHIFT] = axis->shift > 10 ? 16 : axis->shift,
        [RG_RDP_AXIS_RAISE] = axis->shift > 10 ? 32 - axis->shift : 0,
        [RG_RDP_AXIS_ORIGIN] = 8 * axis->lo,
        [RG_RDP_AXIS_FLOOR] = is_clamped ? 0 : INT32_MIN,
        [RG_RDP_AXIS_LIMIT] = is_clamped ? 8 * axis->hi : INT32_MAX,
        [RG_RDP_AXIS_END] = 32 * clamped_index(state, axis),
        [RG_RDP_AXIS_MASK] = period_of(axis) - 1,
        [RG_RDP_AXIS_MIRROR] = axis->mirror ? period_of(axis) : 0,
    };
    memcpy(words + RG_RDP_TILE_AXES + number * RG_RDP_AXIS_WORDS, values, sizeof values);
}

/* All but where its view lies. */
static rg_rdp_window describe_tile(const rg_rdp_state *state, const rg_rdp_tile *tile, rg_rdp_sampling *needs,
                                   uint32_t *words)
{
    describe_axis(state, tile, S, needs, words);
    describe_axis(state, tile, T, needs, words);
    rg_rdp_window window = reachable_window(state, tile);
    words[RG_RDP_TILE_LINE] = (uint32_t)window.columns;
    words[RG_RDP_TILE_LAST] = UINT32_MAX;
    if (fits_rows(state, &window))
        return window;
    int32_t bits = rg_rdp_texel_bits(&window.reading), texels = texels_in_tmem(&window.reading);
    needs->by_address = true;
    needs->tall |= is_tall(state, window.rows);
    needs->yuv |= rg_rdp_reads_yuv(&window.reading);
    words[RG_RDP_TILE_LINE] = (uint32_t)(tile->line * 64 / bits);
    words[RG_RDP_TILE_SWAP] = (uint32_t)(32 / bits);
    words[RG_RDP_TILE_LAST] = (uint32_t)texels - 1;
    words[RG_RDP_TILE_YUV] = rg_rdp_reads_yuv(&window.reading) ? UINT32_MAX : 0;
    return (rg_rdp_window){window.reading, texels, 1};
}

/* ---- Most rectangles step through whole texels, and meet no edge of their tile ---- */

typedef struct {
    int32_t start, across, down; /* the index at pixel 0, 0, and its steps */
    int32_t count;               /* it stays below this */
} index_plane;

static bool find_plane(const rg_rdp_state *state, const rg_rdp_drawing *drawing, int number,
                       index_plane *plane)
{
    const rg_rdp_axis *axis = &state->tiles[drawing->primitive->tile].axes[number];
    const uint32_t *words =
        drawing->words + RG_RDP_WORD_ATTRIBUTES + (RG_RDP_S + number) * RG_RDP_ATTRIBUTE_WORDS;
    rg_rect box = drawing->box;
    bool is_copy = state->modes.cycle_type == RG_RDP_COPY;
    if (axis->shift || words[RG_RDP_DX] % TEXEL || words[RG_RDP_DE] % TEXEL ||
        (is_copy && words[RG_RDP_DX] != (number == S ? 4 * TEXEL : 0)))
        return false;
    int32_t across = (int32_t)words[RG_RDP_DX] / (is_copy ? 4 * TEXEL : TEXEL),
            down = (int32_t)words[RG_RDP_DE] / TEXEL;
    uint32_t fixed = words[RG_RDP_START] + (is_copy ? 0 : (uint32_t)box.x * words[RG_RDP_DX]) +
                     (uint32_t)box.y * words[RG_RDP_DE];
    int32_t offset = ((int32_t)fixed >> 16) - 8 * axis->lo, first = offset >> 5;
    int32_t width = across * (box.width - 1), height = down * (box.height - 1);
    int32_t least = first + rg_min(width, 0) + rg_min(height, 0),
            most = first + rg_max(width, 0) + rg_max(height, 0);
    *plane = (index_plane){first - across * box.x - down * box.y, across, down, most + 1};
    return least >= 0 && 32 * most + 31 + 8 * axis->lo <= INT16_MAX &&
           !(drawing->key.modes.filter && offset % 32) && !(axis->mask && most >= period_of(axis)) &&
           !(clamps(state, axis) && (axis->hi < axis->lo || most > clamped_index(state, axis)));
}

static bool find_planes(const rg_rdp_state *state, const rg_rdp_drawing *drawing,
                        index_plane planes[RG_RDP_AXES], rg_rdp_window *window)
{
    enum { ROUNDING = 8 }; /* so that neighbours share a view */
    const rg_rdp_key *key = &drawing->key;
    bool is_plain = key->modes.cycle_type == RG_RDP_COPY ||
                    (key->modes.cycle_type == RG_RDP_ONE_CYCLE && key->modes.lerp[0] && !key->picks_tiles &&
                     !rg_rdp_combines(&key->combiner[1], RG_RDP_TEXEL1));
    if (!key->is_rectangle || key->overhangs || !is_plain || key->modes.persp ||
        !find_plane(state, drawing, S, &planes[S]) || !find_plane(state, drawing, T, &planes[T]))
        return false;
    *window = reachable_window(state, &state->tiles[drawing->primitive->tile]);
    if (!fits_rows(state, window)) {
        window->columns = (planes[S].count + ROUNDING - 1) & -ROUNDING;
        window->rows = (planes[T].count + ROUNDING - 1) & -ROUNDING;
    }
    return fits_rows(state, window);
}

/* Leaves the key alone if the sample is not linear. */
static bool bind_linear(rg_rdp *rdp, rg_rdp_drawing *drawing, rg_error *error)
{
    int32_t tile = drawing->primitive->tile;
    rg_rdp_window windows[RG_RDP_TILES] = {0};
    rg_rdp_view views[RG_RDP_TILES];
    index_plane planes[RG_RDP_AXES];
    if (!find_planes(&rdp->state, drawing, planes, &windows[tile]))
        return true;
    if (!rg_rdp_prepare_views(rdp, windows, views, &drawing->views, error))
        return false;
    if (views[tile].copy_stride)
        return true;
    int32_t columns = windows[tile].columns;
    uint32_t *high_words = drawing->words + RG_RDP_WORD_TEXEL_PLANE + 1;
    high_words[0] =
        views[tile].start + (uint32_t)planes[S].start + (uint32_t)planes[T].start * (uint32_t)columns;
    high_words[2] = (uint32_t)(planes[S].across + planes[T].across * columns);
    high_words[4] = (uint32_t)(planes[S].down + planes[T].down * columns);
    drawing->key.sampling[0].is_linear = true;
    drawing->key.modes.filter = drawing->key.modes.mid_texel = 0;
    return true;
}

/* ---- Any sample ---- */

/* The tile of a sample; or if the program picks them, that of a level. -1 if there is none. */
static int32_t tile_of(const rg_rdp_state *state, const rg_rdp_primitive *primitive, const rg_rdp_key *key,
                       int32_t number)
{
    if (key->picks_tiles ? number > primitive->levels + state->modes.detail : !(key->samples >> number & 1))
        return -1;
    /* With `lod` but one level, both samples come from the first tile. */
    return (primitive->tile + (key->picks_tiles || !state->modes.lod ? number : 0)) % RG_RDP_TILES;
}

uint32_t rg_rdp_tiles_read(const rg_rdp_state *state, const rg_rdp_primitive *primitive)
{
    rg_rdp_key key = rg_rdp_key_of_modes(state, primitive, false);
    uint32_t tiles = 0;
    for (int32_t i = 0; i < RG_RDP_TILES; i++) {
        int32_t tile = tile_of(state, primitive, &key, i);
        tiles |= tile < 0 ? 0 : 1u << tile;
    }
    return tiles;
}

static bool bind_any(rg_rdp *rdp, rg_rdp_drawing *drawing, rg_error *error)
{
    rg_rdp_key *key = &drawing->key;
    const rg_rdp_state *state = &rdp->state;
    const rg_rdp_primitive *primitive = drawing->primitive;
    rg_rdp_window windows[RG_RDP_TILES] = {0};
    uint32_t *words[RG_RDP_TILES] = {0};
    for (int32_t i = 0; i < RG_RDP_TILES; i++) {
        int32_t tile = tile_of(state, primitive, key, i);
        if (tile < 0)
            continue;
        words[i] = key->picks_tiles ? drawing->uniforms + tile * RG_RDP_TILE_WORDS
                                    : drawing->words + RG_RDP_WORD_TILES + i * RG_RDP_TILE_WORDS;
        windows[tile] =
            describe_tile(state, &state->tiles[tile], &key->sampling[key->picks_tiles ? 0 : i], words[i]);
    }
    if (key->picks_tiles)
        key->sampling[1] = key->sampling[0];

    rg_rdp_view views[RG_RDP_TILES];
    if (!rg_rdp_prepare_views(rdp, windows, views, &drawing->views, error))
        return false;
    for (int32_t i = 0; i < RG_RDP_TILES; i++) {
        if (!words[i])
            continue;
        const rg_rdp_view *view = &views[tile_of(state, primitive, key, i)];
        words[i][RG_RDP_TILE_VIEW] = view->start;
        words[i][RG_RDP_TILE_COPY] = view->copy_stride;
        key->palette_copies |= view->copy_stride != 0;
    }
    return true;
}

bool rg_rdp_bind_tiles(rg_rdp *rdp, rg_rdp_drawing *drawing, rg_error *error)
{
    if (drawing->key.picks_tiles)
        memset(drawing->uniforms, 0, RG_RDP_TILE_TABLE * sizeof *drawing->uniforms);
    if (!bind_linear(rdp, drawing, error) ||
        !(drawing->key.sampling[0].is_linear || bind_any(rdp, drawing, error)))
        return false;
    drawing->key.drawn_views = drawing->views.id != 0;
    return true;
}
