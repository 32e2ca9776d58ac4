/* Binding a tile to a primitive. TMEM cannot change during a draw, so the texels that the tile can reach are
   decoded once, into a view, and the program reads finished colours. */
#include "n64/state.h"

#include <string.h>

/* How many texels pass before the axis repeats. */
static int32_t cycle_of(const rg_n64_axis *axis)
{
    return axis->mirror ? 2 * axis->period : axis->period;
}

static int32_t clamped_index(const rg_n64_axis *axis)
{
    return (axis->hi >> 2) - (axis->lo >> 2);
}

/* The index in the view that a pixel reads, in 1/32 texels: the same steps as `position_on` in shading.c. */
static int32_t locate(const rg_n64_axis *axis, const rg_n64_walk *walk, int32_t pixel)
{
    int32_t coordinate = (int16_t)((walk->start + (walk->first + pixel) * walk->step) >> 16);
    coordinate = axis->shift < 0 ? (int16_t)(coordinate * (1 << -axis->shift)) : coordinate >> axis->shift;
    int32_t offset = coordinate - 8 * axis->lo;
    if (axis->clamp && coordinate >= 8 * axis->hi)
        offset = 32 * clamped_index(axis);
    else if (axis->clamp && offset < 0)
        offset = 0;
    return axis->period ? offset & (32 * cycle_of(axis) - 1) : offset;
}

static rg_n64_window widen(rg_n64_window window, int32_t index)
{
    int32_t first = index < window.first ? index : window.first, end = window.first + window.count;
    return (rg_n64_window){first, (index < end ? end : index + 1) - first};
}

/* Only copy mode has an axis that neither clamps nor repeats, and it draws only rectangles. */
static rg_n64_window window_of(const rg_n64_axis *axis, const rg_n64_walk *walk, bool filters)
{
    rg_n64_window window = {0, cycle_of(axis)};
    if (!axis->period)
        window = widen((rg_n64_window){0, 1}, clamped_index(axis));
    if (walk && !axis->period && !axis->clamp)
        for (int32_t pixel = 0; pixel < walk->count; pixel++)
            window = widen(window, locate(axis, walk, pixel) >> 5);
    window.count += filters;
    return window;
}

static int32_t texel_index(const rg_n64_axis *axis, int32_t view_index)
{
    if (!axis->period)
        return view_index;
    int32_t index = view_index & (axis->period - 1);
    return axis->mirror && (view_index & axis->period) ? axis->period - 1 - index : index;
}

static bool update_view(rg_rdpq *rdpq, uint32_t number, const rg_n64_window *windows, rg_error *error)
{
    rg_n64_view *view = &rdpq->views[number];
    if (view->loads == rdpq->loads && view->flushes == rdpq->queue.flushes && view->tlut == rdpq->mode.tlut &&
        memcmp(view->windows, windows, sizeof view->windows) == 0)
        return true;

    const rg_n64_tile *tile = &rdpq->tiles[number];
    rg_n64_window columns = windows[RG_N64_S], rows = windows[RG_N64_T];
    uint32_t count = (uint32_t)(columns.count * rows.count);
    uint32_t *texel = rg_n64_queue_begin_view(&rdpq->queue, count, error);
    if (!texel)
        return false;
    for (int32_t row = rows.first; row < rows.first + rows.count; row++)
        for (int32_t column = columns.first; column < columns.first + columns.count; column++)
            *texel++ = rg_n64_texel_color(&rdpq->tmem, tile, rdpq->mode.tlut,
                                          texel_index(&tile->axes[RG_N64_S], column),
                                          texel_index(&tile->axes[RG_N64_T], row));
    uint32_t start = rg_n64_queue_end_view(&rdpq->queue, count);
    *view = (rg_n64_view){rdpq->loads, rdpq->queue.flushes, rdpq->mode.tlut, {columns, rows}, start};
    return true;
}

/* The view index along one axis as start + pixel * step. */
typedef struct {
    int64_t start, step;
} index_line;

/* False if the indices do not follow a line, or if filtering would mix texels. */
static bool find_line(const rg_n64_axis *axis, const rg_n64_walk *walk, bool filters, index_line *line)
{
    int32_t first = locate(axis, walk, 0) >> 5;
    int32_t step = walk->count > 1 ? (locate(axis, walk, 1) >> 5) - first : 0;
    for (int32_t pixel = 0; pixel < walk->count; pixel++) {
        int32_t offset = locate(axis, walk, pixel);
        if (offset >> 5 != first + pixel * step || (filters && (offset & 31)))
            return false;
    }
    *line = (index_line){first - walk->first * step, step};
    return true;
}

static void describe_axis(const rg_n64_axis *axis, uint32_t number, rg_n64_primitive *primitive)
{
    rg_n64_program_key *key = &primitive->settings.program;
    key->axes[number].shift = (int8_t)axis->shift;
    key->axes[number].clamps = axis->clamp;
    key->axes[number].wraps = axis->period != 0;

    uint32_t *words = primitive->state + RG_N64_STATE_AXES + number * RG_N64_AXIS_WORDS;
    words[RG_N64_AXIS_ORIGIN] = (uint32_t)(8 * axis->lo);
    words[RG_N64_AXIS_LIMIT] = (uint32_t)(8 * axis->hi);
    words[RG_N64_AXIS_END] = (uint32_t)(32 * clamped_index(axis));
    words[RG_N64_AXIS_MASK] = (uint32_t)(cycle_of(axis) - 1);
}

static void warn_if_stale(rg_rdpq *rdpq, uint32_t tile)
{
    rg_n64_check *last = &rdpq->checks[tile];
    bool repeated = last->done && last->loads == rdpq->loads && last->tlut == rdpq->mode.tlut &&
                    last->blitting == rdpq->blitting && last->origin.file.id == rdpq->origin.file.id &&
                    last->origin.line == rdpq->origin.line;
    if (!rdpq->warn || rdpq->allows_stale || repeated)
        return;
    *last = (rg_n64_check){true, rdpq->blitting, rdpq->loads, rdpq->mode.tlut, rdpq->origin};
    rg_n64_tile_use use = {
        .frame = rdpq->queue.frame,
        .tmem = &rdpq->tmem,
        .tile = &rdpq->tiles[tile],
        .history = &rdpq->histories[tile],
        .tile_number = tile,
        .tlut = rdpq->mode.tlut,
        .blitting = rdpq->blitting,
    };
    rg_error warning;
    if (!rg_n64_is_fresh(&use, &warning))
        rdpq->warn(rdpq->warn_context, rdpq->origin, warning.message);
}

bool rg_n64_bind_tile(rg_rdpq *rdpq, uint32_t tile, const rg_n64_walk *walks, rg_n64_primitive *primitive,
                      rg_error *error)
{
    warn_if_stale(rdpq, tile);
    rg_n64_program_key *key = &primitive->settings.program;
    rg_n64_axis axes[RG_N64_AXES];
    rg_n64_window windows[RG_N64_AXES];
    index_line lines[RG_N64_AXES];
    bool direct = walks != NULL;
    for (uint32_t axis = 0; axis < RG_N64_AXES; axis++) {
        axes[axis] = rdpq->tiles[tile].axes[axis];
        axes[axis].clamp &= rdpq->mode.kind != RG_N64_COPY_MODE;
        windows[axis] = window_of(&axes[axis], walks ? &walks[axis] : NULL, key->filters);
        direct = direct && find_line(&axes[axis], &walks[axis], key->filters, &lines[axis]);
    }
    if (!update_view(rdpq, tile, windows, error))
        return false;

    int64_t stride = windows[RG_N64_S].count;
    int64_t origin = rdpq->views[tile].start - windows[RG_N64_T].first * stride - windows[RG_N64_S].first;
    if (direct) {
        index_line s = lines[RG_N64_S], t = lines[RG_N64_T];
        key->shape = RG_N64_DIRECT_RECTANGLE;
        key->filters = false;
        rg_n64_set_plane(primitive->words + RG_N64_RECTANGLE_INDEX, origin + s.start + t.start * stride,
                         s.step, t.step * stride);
        return true;
    }
    primitive->state[RG_N64_STATE_VIEW] = (uint32_t)origin;
    primitive->state[RG_N64_STATE_STRIDE] = (uint32_t)stride;
    for (uint32_t axis = 0; axis < RG_N64_AXES; axis++)
        describe_axis(&axes[axis], axis, primitive);
    return true;
}
