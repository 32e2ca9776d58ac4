/* Which pixels to shade for a primitive: a few bands that hold all of its own. The program finds the rest. */
#include "console/rects.h"
#include "rdp/engine.h"

enum { BAND_ROWS = 8, EDGE_LIMIT = 1 << 27 };

static int32_t step_of(rg_rdp_edge edge)
{
    return (edge.slope >> 2) & ~1;
}

static int64_t edge_at(const rg_rdp_primitive *primitive, int edge, int32_t quarter_row)
{
    int32_t from = edge == RG_RDP_LOWER ? primitive->ym : primitive->yh & ~3;
    return (primitive->edges[edge].x & ~1) + (int64_t)(quarter_row - from) * step_of(primitive->edges[edge]);
}

/* The walker only changes edges if it meets the middle row. */
static int32_t middle_of(const rg_rdp_primitive *primitive)
{
    return primitive->ym >= (primitive->yh & ~3) ? primitive->ym : 1 << 30;
}

void rg_rdp_write_edges(const rg_rdp_state *state, const rg_rdp_primitive *primitive, uint32_t *words)
{
    for (int edge = 0; edge < RG_RDP_EDGES; edge++) {
        uint32_t *own = words + RG_RDP_WORD_EDGES + edge * RG_RDP_EDGE_WORDS;
        own[RG_RDP_EDGE_START] = (uint32_t)edge_at(primitive, edge, 0);
        own[RG_RDP_EDGE_STEP] = (uint32_t)step_of(primitive->edges[edge]);
    }
    words[RG_RDP_WORD_TOP] = (uint32_t)rg_max(primitive->yh, state->scissor.y0);
    words[RG_RDP_WORD_MIDDLE] = (uint32_t)middle_of(primitive);
    words[RG_RDP_WORD_BOTTOM] = (uint32_t)rg_min(primitive->yl, state->scissor.y1);
    words[RG_RDP_WORD_LEFT] = primitive->left ? UINT32_MAX : 0;
    words[RG_RDP_WORD_SCISSOR_LEFT] = (uint32_t)state->scissor.x0 << 14;
    words[RG_RDP_WORD_SCISSOR_RIGHT] = (uint32_t)state->scissor.x1 << 14;
    words[RG_RDP_WORD_ODD] = (uint32_t)state->scissor.odd;
}

typedef struct {
    int64_t least, most;
} reach;

static reach with_edge(reach so_far, const rg_rdp_primitive *primitive, int edge, int32_t top, int32_t bottom)
{
    for (int end = 0; end < 2 && top < bottom; end++) {
        int64_t x = edge_at(primitive, edge, end ? bottom - 1 : top);
        so_far = (reach){x < so_far.least ? x : so_far.least, x > so_far.most ? x : so_far.most};
    }
    return so_far;
}

/* Of both sides, from one quarter row up to another. */
static reach reach_between(const rg_rdp_primitive *primitive, int32_t top, int32_t bottom)
{
    reach all = with_edge((reach){INT64_MAX, INT64_MIN}, primitive, RG_RDP_LONG, top, bottom);
    all = with_edge(all, primitive, RG_RDP_UPPER, top, rg_min(bottom, middle_of(primitive)));
    return with_edge(all, primitive, RG_RDP_LOWER, rg_max(top, middle_of(primitive)), bottom);
}

static bool passes(reach edges, int64_t limit)
{
    return edges.least < -limit || edges.most >= limit;
}

static int32_t quarters_within(const rg_rdp_scissor *scissor, int64_t x)
{
    return (int32_t)(x >> 14 < scissor->x0 ? scissor->x0 : x >> 14 > scissor->x1 ? scissor->x1 : x >> 14);
}

static rg_rect band_between(const rg_rdp_state *state, const rg_rdp_primitive *primitive, int32_t top,
                            int32_t bottom)
{
    reach edges = reach_between(primitive, top, bottom);
    if (passes(edges, state->wide ? INT32_MAX : EDGE_LIMIT))
        edges = (reach){INT64_MIN / 2, INT64_MAX / 2};
    int32_t left = quarters_within(&state->scissor, edges.least);
    int32_t right = rg_rdp_writes_spans(&state->modes)
                        ? quarters_within(&state->scissor, edges.most) + 4
                        : quarters_within(&state->scissor, edges.most + 0x3fff) + 3;
    return rg_rect_between(left >> 2, top >> 2, right >> 2, (bottom + 3) >> 2);
}

static bool is_drawn_rectangle(const rg_rdp_state *state, const rg_rdp_primitive *primitive)
{
    int32_t left = primitive->edges[RG_RDP_LONG].x >> 14, right = primitive->edges[RG_RDP_UPPER].x >> 14;
    return left <= right && right >= state->scissor.x0 && left < state->scissor.x1;
}

static bool has_whole_pixels(const rg_rdp_state *state, const rg_rdp_primitive *primitive, int32_t top,
                             int32_t bottom)
{
    int32_t left = quarters_within(&state->scissor, primitive->edges[RG_RDP_LONG].x);
    int32_t right = quarters_within(&state->scissor, primitive->edges[RG_RDP_UPPER].x);
    return rg_rdp_writes_spans(&state->modes) || (left | right | top | bottom) % 4 == 0;
}

rg_rdp_cover rg_rdp_cover_of(const rg_rdp_state *state, const rg_rdp_primitive *primitive)
{
    rg_rdp_cover cover = {0};
    int32_t top = rg_max(primitive->yh, state->scissor.y0), bottom = rg_min(primitive->yl, state->scissor.y1);
    if (top >= bottom || state->scissor.x0 > state->scissor.x1 ||
        (primitive->is_rectangle && !is_drawn_rectangle(state, primitive)))
        return cover;
    cover.is_whole = primitive->is_rectangle && has_whole_pixels(state, primitive, top, bottom);
    /* Programs also look at the rest of each row, and at the row below. */
    cover.wraps = !state->wide && passes(reach_between(primitive, top & ~3, (bottom | 3) + 5), EDGE_LIMIT);

    int32_t unit = 4 * BAND_ROWS, first = top & -unit;
    int32_t height =
        primitive->is_rectangle ? bottom - first : unit * ((bottom - first) / (unit * RG_RDP_MOST_BANDS) + 1);
    for (int32_t from = first; from < bottom; from += height) {
        rg_rect band = band_between(state, primitive, rg_max(from, top), rg_min(from + height, bottom));
        band = state->has_clip ? rg_rect_within(band, state->clip) : band;
        if (rg_rect_is_empty(band))
            continue;
        cover.bands[cover.count++] = band;
        cover.box = rg_rect_around(cover.box, band);
    }
    return cover;
}
