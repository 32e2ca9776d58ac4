/* Console memory, which belongs to the replay, and the images that are drawn in it.

   While an image is drawn it lives in one plane of a working target, a word for each pixel, so that tiles
   stay independent. Each use says which box of it is read or written. Data moves between plane and pages only
   when such a box meets the cells of another image, or of the host's reads and writes, and then by lane
   programs that are made from the front end's layout.

   For each primitive, a front end
     1. flushes if the queue is full, and takes the views and snapshots that it will sample;
     2. binds its images, which gives their target and planes;
     3. fills the pool, and adds the primitive to the queue. Only steps 1 and 2 can flush. */
#ifndef RG_CONSOLE_MEMORY_H
#define RG_CONSOLE_MEMORY_H

#include "console/pages.h"

/* All three mean what the layout likes. Images are the same only if all are equal. */
typedef struct {
    uint32_t format, address, width;
} rg_console_image;

/* A program that moves an image. It is built once for each format. */
typedef struct {
    rg_builder *builder;
    uint32_t format;
    rg_value address, width;
    uint32_t cell_count;
    bool blank;
} rg_console_move;

/* While loading: the contents of a cell. */
rg_value rg_console_move_cell(const rg_console_move *move, rg_value cell);
/* While storing: the word of pixel x, y, which counts only where the condition `*drawn` holds. */
rg_value rg_console_move_pixel(const rg_console_move *move, rg_value x, rg_value y, rg_value *drawn);

/* How pixels lie in cells. Within a box that is bound, no two pixels may share a bit. */
typedef struct {
    /* At least the cells that hold a box, which is not empty. */
    rg_console_range (*cells_of)(rg_console_image image, rg_rect box);
    /* The word of pixel x, y. */
    rg_value (*load)(const rg_console_move *move, rg_value x, rg_value y);
    /* What a cell holds once the drawn pixels are put into it; any cell of memory may be asked for. */
    rg_value (*store)(const rg_console_move *move, rg_value cell, rg_value before);
} rg_console_layout;

typedef enum {
    RG_CONSOLE_READ,
    RG_CONSOLE_WRITE,     /* it may read too */
    RG_CONSOLE_OVERWRITE, /* every bit of the box, without reading */
    RG_CONSOLE_ASSUME,    /* the plane already holds what memory has in the box */
} rg_console_access;

typedef struct {
    rg_console_image image;
    rg_console_access access;
    uint32_t plane; /* the answer */
} rg_console_use;

/* An image in a plane. Each box holds the next, but that `loaded` lags behind until a flush. */
typedef struct {
    rg_console_image image;
    rg_target target;
    uint32_t plane;
    rg_rect needed, loaded, drawn;
    rg_texture snapshot; /* the latest, if nothing was drawn since */
    rg_rect snapshot_box;
    uint64_t last_use; /* 0 in a free slot */
} rg_console_resident;

enum { RG_CONSOLE_RESIDENTS = 16 };

typedef struct {
    rg_console_queue queue;
    rg_console_pages pages;
    const rg_console_layout *layout;
    rg_origin origin;  /* of the moves that follow; the front end keeps it current */
    rg_target picture; /* its extra planes serve as the working target of its size, which saves a copy */
    rg_console_resident residents[RG_CONSOLE_RESIDENTS];
    uint64_t uses;
    /* Optional, for `explain`: makes a buffer of rg_console_area for a box that is loaded, or leaves id 0. */
    bool (*list_areas)(void *context, rg_console_image image, rg_rect box, rg_buffer *areas, rg_error *error);
    void *list_context;
} rg_console;

/* Memory starts as zeros. Free it even if this fails. */
bool rg_console_init(rg_console *console, rg_frame *frame, uint32_t cell_count,
                     const rg_console_layout *layout, rg_error *error);
void rg_console_free(rg_console *console);

/* Records all that waits. */
bool rg_console_flush(rg_console *console, rg_error *error);

/* Puts up to RG_EXTRA_PLANES images into one target, with pixel 0, 0 at its corner, for a primitive within
   `box`. A new target gets `size`, or more if the box needs it. Images that are bound together and overlap do
   not see each other's writes, unless they are the same. */
bool rg_console_bind(rg_console *console, rg_console_use *uses, uint32_t count, rg_rect box, rg_size size,
                     rg_target *target, rg_error *error);

/* The same in a target that holds the box, and in the planes that the uses name, which may be its colour and
   depth. Images that may overlap see what earlier primitives wrote to each other. */
bool rg_console_bind_to(rg_console *console, const rg_console_use *uses, uint32_t count, rg_rect box,
                        rg_target target, rg_error *error);
/* NULL unless the image is in a plane. */
const rg_console_resident *rg_console_find(const rg_console *console, rg_console_image image);

/* A texture with the words of at least `*box` of an image, whoever wrote them; `*box` becomes what it has. If
   the image is the one that was drawn, nothing passes through the pages. */
rg_texture rg_console_snapshot(rg_console *console, rg_console_image image, rg_rect *box, rg_error *error);

/* Whether `pages.cells` has these bits of a range, so that they can be decoded while recording. */
bool rg_console_is_known(const rg_console *console, rg_console_range range, uint32_t mask);
/* The cells of a range that is not empty, as they are now, for programs to read. */
bool rg_console_view_of(rg_console *console, rg_console_range range, rg_console_view *view, rg_error *error);
/* Must come before rg_console_put or rg_console_pages_draw within the range. */
bool rg_console_begin_write(rg_console *console, rg_console_range range, rg_error *error);

#endif
