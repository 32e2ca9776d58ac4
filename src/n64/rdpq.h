/* libdragon's RDPQ drawing calls, recorded into a frame: rg_rdpq_NAME is rdpq_NAME. See docs/n64.md.

   What libdragon refuses with an assertion returns false here. Colours are packed, with red in the low
   byte. Zero is the default of every parameter field, and `parms` may be NULL. */
#ifndef RG_N64_RDPQ_H
#define RG_N64_RDPQ_H

#include "n64/sprite.h"
#include "rdp/formulas.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    RG_RDPQ_TILES = 8,
    RG_RDPQ_STACK_DEPTH = 3,    /* of pushed modes, and of attached surfaces */
    RG_RDPQ_MAX_SURFACE = 1024, /* each side */
    RG_RDPQ_ZBUF_MAX = 0xfffc,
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
typedef enum { RG_RDPQ_FILTER_POINT, RG_RDPQ_FILTER_BILINEAR, RG_RDPQ_FILTER_MEDIAN } rg_rdpq_filter;
typedef enum {
    RG_RDPQ_BLENDER_OFF,
    RG_RDPQ_BLENDER_MULTIPLY,
    RG_RDPQ_BLENDER_MULTIPLY_CONST,
    RG_RDPQ_BLENDER_ADDITIVE
} rg_rdpq_blender;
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
void rg_rdpq_set_env_color(rg_rdpq *rdpq, uint32_t color);
void rg_rdpq_set_fog_color(rg_rdpq *rdpq, uint32_t color);
/* Its alpha is also the threshold, so rg_rdpq_mode_alphacompare replaces this colour. */
void rg_rdpq_set_blend_color(rg_rdpq *rdpq, uint32_t color);
void rg_rdpq_set_fill_color(rg_rdpq *rdpq, uint32_t color);
void rg_rdpq_set_prim_lod_frac(rg_rdpq *rdpq, uint8_t fraction);

/* Formulas of one pass or two, as RDPQ_COMBINER1, RDPQ_COMBINER2, RDPQ_BLENDER and RDPQ_BLENDER2 take them.
 */
bool rg_rdpq_mode_combiner_formula(rg_rdpq *rdpq, const rg_rdp_combiner *passes, uint32_t count,
                                   rg_error *error);
bool rg_rdpq_mode_blender_formula(rg_rdpq *rdpq, const rg_rdp_blender *passes, uint32_t count,
                                  rg_error *error);

extern const rg_rdp_blender rg_rdpq_fog_standard;
/* NULL is off. */
bool rg_rdpq_mode_fog(rg_rdpq *rdpq, const rg_rdp_blender *formula, rg_error *error);

typedef enum { RG_RDPQ_AA_NONE, RG_RDPQ_AA_STANDARD, RG_RDPQ_AA_REDUCED } rg_rdpq_antialias;
typedef enum { RG_RDPQ_ZMODE_STANDARD, RG_RDPQ_ZMODE_INTERPENETRATING, RG_RDPQ_ZMODE_DECAL } rg_rdpq_zmode;
typedef enum {
    RG_RDPQ_MIPMAP_NONE,
    RG_RDPQ_MIPMAP_NEAREST,
    RG_RDPQ_MIPMAP_INTERPOLATE,
    RG_RDPQ_MIPMAP_INTERPOLATE_SHARPEN,
    RG_RDPQ_MIPMAP_INTERPOLATE_DETAIL,
} rg_rdpq_mipmap;

/* For the colour, and then for alpha. */
typedef enum {
    RG_RDPQ_DITHER_SQUARE_SQUARE,
    RG_RDPQ_DITHER_SQUARE_INVSQUARE,
    RG_RDPQ_DITHER_SQUARE_NOISE,
    RG_RDPQ_DITHER_SQUARE_NONE,
    RG_RDPQ_DITHER_BAYER_BAYER,
    RG_RDPQ_DITHER_BAYER_INVBAYER,
    RG_RDPQ_DITHER_BAYER_NOISE,
    RG_RDPQ_DITHER_BAYER_NONE,
    RG_RDPQ_DITHER_NOISE_SQUARE,
    RG_RDPQ_DITHER_NOISE_INVSQUARE,
    RG_RDPQ_DITHER_NOISE_NOISE,
    RG_RDPQ_DITHER_NOISE_NONE,
    RG_RDPQ_DITHER_NONE_BAYER,
    RG_RDPQ_DITHER_NONE_INVBAYER,
    RG_RDPQ_DITHER_NONE_NOISE,
    RG_RDPQ_DITHER_NONE_NONE,
} rg_rdpq_dither;

void rg_rdpq_mode_antialias(rg_rdpq *rdpq, rg_rdpq_antialias antialias);
void rg_rdpq_mode_dithering(rg_rdpq *rdpq, rg_rdpq_dither dither);
/* libdragon's negative threshold: a random one for each pixel. */
void rg_rdpq_mode_alphacompare_noise(rg_rdpq *rdpq);
void rg_rdpq_mode_zbuf(rg_rdpq *rdpq, bool compare, bool update);
void rg_rdpq_mode_zmode(rg_rdpq *rdpq, rg_rdpq_zmode zmode);
/* `z` is from 0 to 1. */
bool rg_rdpq_mode_zoverride(rg_rdpq *rdpq, bool on, float z, uint16_t delta_z, rg_error *error);
/* Up to 8 levels, in the tiles from the primitive's on. */
bool rg_rdpq_mode_mipmap(rg_rdpq *rdpq, rg_rdpq_mipmap mipmap, int32_t levels, rg_error *error);

/* These keep what rg_rdpq_mode_* and rg_rdpq_set_mode_* set, but no colour. */
bool rg_rdpq_mode_push(rg_rdpq *rdpq, rg_error *error);
bool rg_rdpq_mode_pop(rg_rdpq *rdpq, rg_error *error);

/* Two corners, in pixels or in texels. */
typedef struct {
    float x0, y0, x1, y1;
} rg_rdpq_box;

bool rg_rdpq_set_scissor(rg_rdpq *rdpq, rg_rdpq_box box, rg_error *error);

/* ---- Surfaces ---- */

/* Zeroed console memory to draw on, which serves as a sprite too: RGBA16, RGBA32 or I8. `rdpq` owns it. */
const rg_n64_sprite *rg_rdpq_surface_alloc(rg_rdpq *rdpq, rg_n64_format format, int32_t width, int32_t height,
                                           rg_error *error);
/* Drawing goes there, and not to the target, until the matching detach. `depth` is NULL, or RGBA16 and of the
   same size. Each of these removes the scissor. */
bool rg_rdpq_attach(rg_rdpq *rdpq, const rg_n64_sprite *color, const rg_n64_sprite *depth, rg_error *error);
bool rg_rdpq_attach_clear(rg_rdpq *rdpq, const rg_n64_sprite *color, const rg_n64_sprite *depth,
                          rg_error *error);
bool rg_rdpq_detach(rg_rdpq *rdpq, rg_error *error);
/* Also puts the surface in the target's top-left corner. */
bool rg_rdpq_detach_show(rg_rdpq *rdpq, rg_error *error);

/* Both keep to the scissor. A target has a depth buffer of its own, in its first extra plane. */
bool rg_rdpq_clear(rg_rdpq *rdpq, uint32_t color, rg_error *error);
bool rg_rdpq_clear_z(rg_rdpq *rdpq, uint16_t z, rg_error *error);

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
/* Also loads the palette and any mipmaps, and sets the modes for both. */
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
    float theta; /* in radians, anticlockwise about cx, cy */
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
    RG_RDPQ_TRIFMT_ZBUF = 4,
    RG_RDPQ_TRIFMT_ZBUF_SHADE = 5,
    RG_RDPQ_TRIFMT_ZBUF_TEX = 6,
    RG_RDPQ_TRIFMT_ZBUF_SHADE_TEX = 7,
} rg_rdpq_trifmt;

typedef struct {
    float x, y;
    float color[4]; /* from 0 to 1 */
    float s, t, inv_w;
    float z; /* from 0 to 1 */
} rg_rdpq_vertex;

/* Textures come from tile 0. */
bool rg_rdpq_triangle(rg_rdpq *rdpq, rg_rdpq_trifmt format, const rg_rdpq_vertex vertices[3],
                      rg_error *error);

#ifdef __cplusplus
}
#endif

#endif
