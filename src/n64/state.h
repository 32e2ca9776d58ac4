/* The state behind rdpq.h, and what its source files share. The RDP itself is rdp/engine.h. */
#ifndef RG_N64_STATE_H
#define RG_N64_STATE_H

#include "n64/rdpq.h"
#include "n64/stale.h"
#include "rdp/engine.h"

/* What set_mode_* resets, and mode_push keeps. */
typedef struct {
    enum { RG_N64_STANDARD_MODE, RG_N64_FILL_MODE, RG_N64_COPY_MODE } kind;
    rg_rdpq_tlut tlut;
    rg_rdpq_filter filter;
    rg_rdp_combiner combiner[RG_RDP_CYCLES];
    rg_rdp_blender blender[RG_RDP_CYCLES], fog;
    uint32_t combiner_passes, blender_passes;
    rg_rdpq_antialias antialias;
    rg_rdpq_dither dither;
    rg_rdpq_zmode zmode;
    rg_rdpq_mipmap mipmap;
    int32_t last_level;
    bool has_fog, persp, alpha_test, random_threshold, z_test, z_write, z_override;
} rg_n64_mode;

/* A tile's latest check, with what would put it out of date. */
typedef struct {
    bool done, blitting;
    uint64_t loads;
    rg_rdpq_tlut tlut;
    rg_origin origin;
} rg_n64_check;

typedef struct {
    const rg_n64_sprite *color, *depth;
} rg_n64_attachment;

struct rg_rdpq {
    rg_rdp *rdp; /* it keeps the tiles and most colours */
    rg_target target;

    rg_n64_mode mode, pushed[RG_RDPQ_STACK_DEPTH];
    uint32_t push_depth;
    uint32_t fill_color;
    bool has_scissor;
    rg_rect scissor; /* in quarter pixels */

    RG_ARRAY(rg_n64_sprite *) surfaces;
    uint32_t memory_used;
    rg_n64_attachment attached[1 + RG_RDPQ_STACK_DEPTH]; /* the first is empty, and stands for the target */
    uint32_t attach_depth;

    struct {
        uint64_t depth;
        int32_t used, limit;
    } multi;

    rg_n64_tmem tmem;
    rg_n64_history histories[RG_RDPQ_TILES];
    rg_n64_check checks[RG_RDPQ_TILES];
    rg_rdpq_warning_handler *warn;
    void *warn_context;
    bool allows_stale, blitting;
};

static inline rg_frame *rg_n64_frame(const rg_rdpq *rdpq)
{
    return rdpq->rdp->console.queue.frame;
}

static inline rg_origin rg_n64_origin(const rg_rdpq *rdpq)
{
    return rdpq->rdp->console.origin;
}

/* ---- rdpq.c ---- */

bool rg_n64_check_tile(uint32_t tile, rg_error *error);
bool rg_n64_check_coordinate(float value, const char *name, rg_error *error);
/* `names` are what messages call x0, y0, x1 and y1; NULL gives those. */
bool rg_n64_check_box(rg_rdpq_box box, const char *const *names, rg_error *error);
bool rg_n64_check_target(rg_rdpq *rdpq, rg_error *error);
/* Of the attached surface, or else of a target that has been checked. */
rg_size rg_n64_drawing_size(const rg_rdpq *rdpq);
/* The first gives the RDP its images, modes and scissor; the second warns of stale tiles, and draws. */
bool rg_n64_begin_primitive(rg_rdpq *rdpq, rg_error *error);
bool rg_n64_draw(rg_rdpq *rdpq, const rg_rdp_primitive *primitive, rg_error *error);

/* ---- surfaces.c and cycles.c: parts of rg_n64_begin_primitive, in this order ---- */

bool rg_n64_set_images(rg_rdpq *rdpq, rg_error *error);
bool rg_n64_set_modes(rg_rdpq *rdpq, rg_error *error);

/* ---- modes.c ---- */

/* By rg_rdpq_combiner. */
extern const rg_rdp_combiner rg_n64_combiners[];

/* ---- upload.c ---- */

bool rg_n64_check_slice(const rg_n64_sprite *sprite, rg_rdpq_slice slice, rg_error *error);
/* 4-bit formats load whole bytes, so their slices grow to even columns. */
rg_rdpq_slice rg_n64_loaded_slice(rg_n64_format format, rg_rdpq_slice slice);
/* To address 0, even during a multi upload. */
bool rg_n64_upload_strip(rg_rdpq *rdpq, uint32_t tile, const rg_n64_sprite *sprite, rg_rdpq_slice slice,
                         rg_error *error);
/* Sets the TLUT mode for the sprite, and loads its colours if it has any. */
bool rg_n64_use_sprite_palette(rg_rdpq *rdpq, const rg_n64_sprite *sprite, int32_t palette, rg_error *error);

/* ---- triangle.c ---- */

bool rg_n64_triangle(rg_rdpq *rdpq, uint32_t tile, rg_rdpq_trifmt format, const rg_rdpq_vertex vertices[3],
                     rg_error *error);

#endif
