/* The RDP behind both ways in: raw commands and `rdpq`. Each sets `state`, and then loads and draws. */
#ifndef RG_RDP_ENGINE_H
#define RG_RDP_ENGINE_H

#include "console/memory.h"
#include "rdp/commands.h"
#include "rdp/program.h"
#include "rdp/rdp.h"
#include "rdp/tmem.h"

#include <string.h>

/* A view is the texels that a tile can reach, decoded, row after row. Where that would be more than TMEM
   holds, it is one row with all of TMEM, and the program works out addresses. It is compared as memory. */
typedef struct {
    rg_rdp_reading reading;
    int32_t columns, rows;
} rg_rdp_window;

typedef struct {
    rg_rdp_window window;
    uint64_t version, flushes; /* of TMEM and the queue */
    bool is_drawn;             /* it needs bytes that are not known yet */
    uint32_t start;
    uint32_t copy_stride; /* 0 unless it is there once for each copy of the palette */
} rg_rdp_view;

/* Views that are decoded at replay. */
typedef struct {
    rg_rdp_window windows[RG_RDP_TILES]; /* those that are not wanted are zero */
    uint64_t version;
    rg_texture texture;
} rg_rdp_drawn_views;

struct rg_rdp {
    rg_console console; /* a cell is 16 bits, with the two hidden ones above them */
    uint32_t memory_size;
    rg_rdp_state state;
    rg_rdp_tmem tmem;
    rg_rdp_view views[RG_RDP_TILES];
    rg_rdp_drawn_views drawn_views;

    rg_rdp_word_lists newest_lists;
    RG_ARRAY(rg_rdp_word_lists) lists; /* by the program's id */
    uint64_t work;                     /* about one for each pixel, texel or byte so far */
    size_t bytes_before;               /* that the frame held */

    rg_rdp_warning_handler *warn;
    void *warn_context;
    uint32_t warned;          /* a bit for each kind */
    const char *command_name; /* of the raw command that is running, or NULL */

    uint64_t pending[RG_RDP_LONGEST_COMMAND];
    uint32_t pending_count;
    uint64_t words_sent;
};

/* ---- rdp.c ---- */

/* Runs the whole command that lies at `offset` in its stream. */
bool rg_rdp_run(rg_rdp *rdp, const uint64_t *words, uint64_t offset, rg_error *error);
/* Puts that offset and the command's name before the message. */
bool rg_rdp_fail_at(rg_error *error, uint64_t offset, uint64_t first_word);
bool rg_rdp_check_limits(const rg_rdp *rdp, rg_error *error);

/* ---- images.c ---- */

extern const rg_console_layout rg_rdp_layout;

rg_console_image rg_rdp_image_of(int32_t address, int32_t size, int32_t width);
/* Draws the first `size` pixels of each row and column of an image on a target. */
bool rg_rdp_show_image(rg_rdp *rdp, rg_rdp_image image, rg_target target, rg_size size, rg_error *error);

/* ---- loads.c ---- */

/* The source is `bytes`, or RDRAM if that is NULL; what lies past either's end reads as 0. `sources` gets
   what rg_rdp_trace_load gives. */
bool rg_rdp_load_tmem(rg_rdp *rdp, const rg_rdp_load *load, const uint8_t *bytes, size_t size,
                      rg_rdp_sources *sources, rg_error *error);
/* Makes `tmem.copy` hold all of TMEM. */
bool rg_rdp_copy_tmem(rg_rdp *rdp, rg_error *error);

/* ---- views.c and drawn_views.c ---- */

/* Brings up to date the views of the tiles whose windows are not zero. If any is drawn, all are: `*texture`
   then holds them, and otherwise its id is 0. */
bool rg_rdp_prepare_views(rg_rdp *rdp, const rg_rdp_window windows[RG_RDP_TILES],
                          rg_rdp_view views[RG_RDP_TILES], rg_texture *texture, rg_error *error);
bool rg_rdp_draw_views(rg_rdp *rdp, const rg_rdp_window windows[RG_RDP_TILES],
                       rg_rdp_view views[RG_RDP_TILES], rg_texture *texture, rg_error *error);

/* ---- Primitives: modes.c, cover.c, tiles.c and draw.c ---- */

/* A primitive on its way into the queue. */
typedef struct {
    const rg_rdp_primitive *primitive;
    rg_rdp_key key;
    rg_rect box; /* its pixels, with X unchecked against the image's width */
    rg_texture views;
    uint32_t words[RG_RDP_WORDS];
    uint32_t uniforms[RG_RDP_TILE_TABLE + RG_RDP_WORDS];
} rg_rdp_drawing;

/* The part of the key that follows from the modes, with all that cannot show left out. */
rg_rdp_key rg_rdp_key_of_modes(const rg_rdp_state *state, const rg_rdp_primitive *primitive, bool is_whole);
/* Fails if the modes would hang a console. */
bool rg_rdp_check_modes(const rg_rdp_state *state, rg_error *error);
/* Whether an input of that cycle is `input` or its alpha. */
bool rg_rdp_combines(const rg_rdp_combiner *combiner, rg_rdp_input input);

typedef enum { RG_RDP_LATE_COMBINED, RG_RDP_LATE_MEMORY, RG_RDP_UNREAD_MEMORY, RG_RDP_QUIRKS } rg_rdp_quirk;

/* A bit for each way in which a pixel would depend on the one before it. */
uint32_t rg_rdp_quirks_of(const rg_rdp_key *key);
const char *rg_rdp_quirk_text(rg_rdp_quirk quirk);

enum { RG_RDP_MOST_BANDS = 9 };

/* Rectangles that hold all of a primitive's pixels, and share none. */
typedef struct {
    rg_rect bands[RG_RDP_MOST_BANDS], box;
    uint32_t count;
    bool is_whole, wraps; /* as in the key */
} rg_rdp_cover;

rg_rdp_cover rg_rdp_cover_of(const rg_rdp_state *state, const rg_rdp_primitive *primitive);
void rg_rdp_write_edges(const rg_rdp_state *state, const rg_rdp_primitive *primitive, uint32_t *words);

/* A bit for each tile that it may sample. */
uint32_t rg_rdp_tiles_read(const rg_rdp_state *state, const rg_rdp_primitive *primitive);
/* Fills in what the drawing needs to sample its tiles as they are now. */
bool rg_rdp_bind_tiles(rg_rdp *rdp, rg_rdp_drawing *drawing, rg_error *error);

rg_rdp_primitive rg_rdp_rectangle_of(const rg_rdp_modes *modes, const rg_rdp_rectangle *rectangle,
                                     bool is_textured, bool is_flipped);
bool rg_rdp_draw(rg_rdp *rdp, const rg_rdp_primitive *primitive, rg_error *error);

#endif
