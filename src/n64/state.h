/* The state behind rdpq.h, and what its source files share. */
#ifndef RG_N64_STATE_H
#define RG_N64_STATE_H

#include "n64/queue.h"
#include "n64/stale.h"

/* What set_mode_* resets. */
typedef struct {
    enum { RG_N64_STANDARD_MODE, RG_N64_FILL_MODE, RG_N64_COPY_MODE } kind;
    uint32_t fill_color;
    rg_rdpq_tlut tlut;
    rg_rdpq_filter filter;
    rg_rdpq_combiner combiner;
    rg_rdpq_blender blender;
    uint8_t alpha_threshold;
    bool persp;
} rg_n64_mode;

/* The texel indices that a view holds along one axis. */
typedef struct {
    int32_t first, count;
} rg_n64_window;

/* A tile's latest view and latest check, each with what would put it out of date. */
typedef struct {
    uint64_t loads, flushes;
    rg_rdpq_tlut tlut;
    rg_n64_window windows[RG_N64_AXES];
    uint32_t start;
} rg_n64_view;

typedef struct {
    bool done, blitting;
    uint64_t loads;
    rg_rdpq_tlut tlut;
    rg_origin origin;
} rg_n64_check;

struct rg_rdpq {
    rg_n64_queue queue;
    rg_origin origin;
    rg_target target;

    rg_n64_mode mode;
    uint32_t prim_color;
    bool has_scissor;
    rg_rect scissor;

    rg_n64_tmem tmem;
    uint64_t loads; /* so far; only a load changes TMEM or a tile */
    rg_n64_tile tiles[RG_RDPQ_TILES];
    rg_n64_view views[RG_RDPQ_TILES];
    struct {
        uint64_t depth;
        int32_t used, limit;
    } multi;

    rg_n64_history histories[RG_RDPQ_TILES];
    rg_n64_check checks[RG_RDPQ_TILES];
    rg_rdpq_warning_handler *warn;
    void *warn_context;
    bool allows_stale, blitting;
};

/* ---- rdpq.c ---- */

bool rg_n64_check_tile(uint32_t tile, rg_error *error);
bool rg_n64_check_coordinate(float value, const char *name, rg_error *error);
/* `names` are what messages call x0, y0, x1 and y1; NULL gives those. */
bool rg_n64_check_box(rg_rdpq_box box, const char *const *names, rg_error *error);
/* Starts a primitive with the current mode, leaving its shape and texture to the caller. */
bool rg_n64_begin_primitive(rg_rdpq *rdpq, rg_n64_shape shape, rg_n64_primitive *primitive, rg_error *error);

/* ---- upload.c ---- */

bool rg_n64_check_slice(const rg_n64_sprite *sprite, rg_rdpq_slice slice, rg_error *error);
/* To address 0, even during a multi upload. */
bool rg_n64_upload_strip(rg_rdpq *rdpq, uint32_t tile, const rg_n64_sprite *sprite, rg_rdpq_slice slice,
                         rg_error *error);
/* Sets the TLUT mode for the sprite, and loads its colours if it has any. */
bool rg_n64_use_sprite_palette(rg_rdpq *rdpq, const rg_n64_sprite *sprite, int32_t palette, rg_error *error);

/* ---- sampling.c ---- */

/* A rectangle's coordinate over `count` pixels from `first`: start + pixel * step, as in its plane. */
typedef struct {
    int32_t first, count;
    int64_t start, step;
} rg_n64_walk;

/* Makes the primitive read from the tile as it is now. `walks` is NULL for a triangle. */
bool rg_n64_bind_tile(rg_rdpq *rdpq, uint32_t tile, const rg_n64_walk *walks, rg_n64_primitive *primitive,
                      rg_error *error);

#endif
