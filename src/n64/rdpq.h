/* libdragon's RDPQ drawing calls, recorded into a frame: rg_rdpq_NAME is rdpq_NAME. See docs/n64.md.

   What libdragon refuses with an assertion returns false here. Colours are packed, with red in the low
   byte. Zero is the default of every parameter field, and `parms` may be NULL. */
#ifndef RG_N64_RDPQ_H
#define RG_N64_RDPQ_H

#include "n64/sprite.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    RG_RDPQ_TILES = 8,
    RG_RDPQ_MAX_COORDINATE = 1 << 20, /* either sign, in pixels or texels */
    RG_RDPQ_MAX_VERTEX = 4096,        /* triangles keep to -4096 <= x, y < 4096 */
};

typedef struct rg_rdpq rg_rdpq;

/* Starts in standard mode with empty TMEM. The frame must outlive it. */
rg_rdpq *rg_rdpq_create(rg_frame *frame, rg_error *error);
void rg_rdpq_destroy(rg_rdpq *rdpq);
/* Drawing is queued: call this before the frame is used or anything else is recorded into it. */
bool rg_rdpq_flush(rg_rdpq *rdpq, rg_error *error);

/* Where the calls that follow come from, and where they draw (the picture, at first). */
void rg_rdpq_set_origin(rg_rdpq *rdpq, rg_origin origin);
void rg_rdpq_set_target(rg_rdpq *rdpq, rg_target target);

/* Hears of draws from a tile whose bytes, palette or descriptor were overwritten or never loaded. */
typedef void rg_rdpq_warning_handler(void *context, rg_origin draw, const char *text);
void rg_rdpq_on_warning(rg_rdpq *rdpq, rg_rdpq_warning_handler *handler, void *context);
/* While on, such draws are meant, and nothing is reported. */
void rg_rdpq_allow_stale(rg_rdpq *rdpq, bool on);

/* ---- Modes ---- */

typedef enum { RG_RDPQ_TLUT_NONE, RG_RDPQ_TLUT_RGBA16, RG_RDPQ_TLUT_IA16 } rg_rdpq_tlut;
typedef enum { RG_RDPQ_FILTER_POINT, RG_RDPQ_FILTER_BILINEAR } rg_rdpq_filter;
typedef enum { RG_RDPQ_BLENDER_OFF, RG_RDPQ_BLENDER_MULTIPLY } rg_rdpq_blender;
typedef enum {
    RG_RDPQ_COMBINER_TEX,
    RG_RDPQ_COMBINER_FLAT,
    RG_RDPQ_COMBINER_SHADE,
    RG_RDPQ_COMBINER_TEX_FLAT,
    RG_RDPQ_COMBINER_TEX_SHADE,
} rg_rdpq_combiner;

/* Each of these three resets every rg_rdpq_mode_* setting. */
void rg_rdpq_set_mode_standard(rg_rdpq *rdpq);
void rg_rdpq_set_mode_fill(rg_rdpq *rdpq, uint32_t color);
void rg_rdpq_set_mode_copy(rg_rdpq *rdpq, bool transparency);

void rg_rdpq_mode_tlut(rg_rdpq *rdpq, rg_rdpq_tlut tlut);
void rg_rdpq_mode_filter(rg_rdpq *rdpq, rg_rdpq_filter filter);
void rg_rdpq_mode_combiner(rg_rdpq *rdpq, rg_rdpq_combiner combiner);
void rg_rdpq_mode_alphacompare(rg_rdpq *rdpq, uint8_t threshold);
void rg_rdpq_mode_blender(rg_rdpq *rdpq, rg_rdpq_blender blender);
void rg_rdpq_mode_persp(rg_rdpq *rdpq, bool on);
void rg_rdpq_set_prim_color(rg_rdpq *rdpq, uint32_t color);

/* Two corners, in pixels or in texels. */
typedef struct {
    float x0, y0, x1, y1;
} rg_rdpq_box;

bool rg_rdpq_set_scissor(rg_rdpq *rdpq, rg_rdpq_box box, rg_error *error);

/* ---- Uploads ---- */

#define RG_RDPQ_REPEAT_INFINITE 2048.0F

typedef struct {
    float translate;
    int32_t scale_log;
    float repeats; /* 0 means 1, and infinity RG_RDPQ_REPEAT_INFINITE */
    bool mirror;
} rg_rdpq_axis_parms;

typedef struct {
    int32_t tmem_addr, palette;
    rg_rdpq_axis_parms s, t;
} rg_rdpq_texparms;

/* The texels with s0 <= s < s1 and t0 <= t < t1. */
typedef struct {
    int32_t s0, t0, s1, t1;
} rg_rdpq_slice;

/* `bytes`, unless NULL, receives the TMEM used. */
bool rg_rdpq_tex_upload(rg_rdpq *rdpq, uint32_t tile, const rg_n64_sprite *sprite,
                        const rg_rdpq_texparms *parms, int32_t *bytes, rg_error *error);
bool rg_rdpq_tex_upload_sub(rg_rdpq *rdpq, uint32_t tile, const rg_n64_sprite *sprite,
                            const rg_rdpq_texparms *parms, rg_rdpq_slice slice, int32_t *bytes,
                            rg_error *error);
/* The sprite's colours 0 to count - 1 become the entries from `first` on. */
bool rg_rdpq_tex_upload_tlut(rg_rdpq *rdpq, const rg_n64_sprite *sprite, int32_t first, int32_t count,
                             rg_error *error);
void rg_rdpq_tex_multi_begin(rg_rdpq *rdpq);
bool rg_rdpq_tex_multi_end(rg_rdpq *rdpq, rg_error *error);
/* Also sets the TLUT mode and loads the palette. */
bool rg_rdpq_sprite_upload(rg_rdpq *rdpq, uint32_t tile, const rg_n64_sprite *sprite,
                           const rg_rdpq_texparms *parms, rg_error *error);

/* ---- Drawing ---- */

bool rg_rdpq_fill_rectangle(rg_rdpq *rdpq, rg_rdpq_box box, rg_error *error);
bool rg_rdpq_texture_rectangle(rg_rdpq *rdpq, uint32_t tile, rg_rdpq_box box, float s, float t,
                               rg_error *error);
bool rg_rdpq_texture_rectangle_scaled(rg_rdpq *rdpq, uint32_t tile, rg_rdpq_box box, rg_rdpq_box texels,
                                      rg_error *error);

typedef struct {
    uint32_t tile;
    int32_t s0, t0, width, height;
    bool flip_x, flip_y;
    float cx, cy, scale_x, scale_y;
    bool filtering;
} rg_rdpq_blitparms;

bool rg_rdpq_tex_blit(rg_rdpq *rdpq, const rg_n64_sprite *sprite, float x, float y,
                      const rg_rdpq_blitparms *parms, rg_error *error);
/* Also sets the TLUT mode and loads the palette. */
bool rg_rdpq_sprite_blit(rg_rdpq *rdpq, const rg_n64_sprite *sprite, float x, float y,
                         const rg_rdpq_blitparms *parms, rg_error *error);

/* Which fields of a vertex count, beside x and y. */
typedef enum {
    RG_RDPQ_TRIFMT_FILL = 0,
    RG_RDPQ_TRIFMT_SHADE = 1,
    RG_RDPQ_TRIFMT_TEX = 2,
    RG_RDPQ_TRIFMT_SHADE_TEX = 3,
} rg_rdpq_trifmt;

typedef struct {
    float x, y;
    float color[4]; /* from 0 to 1 */
    float s, t, inv_w;
} rg_rdpq_vertex;

/* Textures come from tile 0. */
bool rg_rdpq_triangle(rg_rdpq *rdpq, rg_rdpq_trifmt format, const rg_rdpq_vertex vertices[3],
                      rg_error *error);

#ifdef __cplusplus
}
#endif

#endif
