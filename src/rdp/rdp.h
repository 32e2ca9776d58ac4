/* The Nintendo 64's RDP: raw commands and the memory that they read, recorded into a frame. See docs/rdp.md.

   A command that would hang a console fails, and changes nothing. */
#ifndef RG_RDP_RDP_H
#define RG_RDP_RDP_H

#include "raster/frame.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    RG_RDP_MEMORY_SIZE = 8 << 20,
    RG_RDP_MOST_WORK = 1 << 30,  /* for one picture: in pixels, which loads and new modes also count as */
    RG_RDP_MOST_BYTES = 1 << 30, /* that one picture adds to the frame */
};

typedef struct rg_rdp rg_rdp;

/* Memory, TMEM and all state start as zeros. The picture goes to `target`, whose extra planes are used. The
   frame must outlive it. */
rg_rdp *rg_rdp_create(rg_frame *frame, rg_target target, rg_error *error);
void rg_rdp_destroy(rg_rdp *rdp);

/* Where the calls that follow come from. */
void rg_rdp_set_origin(rg_rdp *rdp, rg_origin origin);

/* Hears once of each way in which the picture may differ from a console's. */
typedef void rg_rdp_warning_handler(void *context, rg_origin command, const char *text);
void rg_rdp_on_warning(rg_rdp *rdp, rg_rdp_warning_handler *handler, void *context);

typedef enum {
    RG_RDP_CONSOLE_ORDER, /* big-endian */
    RG_RDP_HOST_WORDS,    /* little-endian 32-bit words, as emulators keep RDRAM: whole ones only */
    RG_RDP_HIDDEN_BITS,   /* a byte for each 16-bit word, from an even address on */
} rg_rdp_byte_order;

/* Writes RDRAM, as the CPU does between commands. Data and hidden bits leave each other alone. */
bool rg_rdp_write(rg_rdp *rdp, uint32_t address, const void *bytes, size_t size, rg_rdp_byte_order order,
                  rg_error *error);

/* A command may continue in the next call. Offsets count the bytes of all the words sent. */
bool rg_rdp_send(rg_rdp *rdp, const uint64_t *words, size_t count, rg_error *error);

/* Records all that waits, and draws the last colour image on the target. */
bool rg_rdp_show(rg_rdp *rdp, rg_error *error);

/* ---- Dumps: whole RDPDUMP2 files ---- */

typedef struct rg_rdp_dump rg_rdp_dump;

/* Checks the whole file, and finds its frames. The bytes must outlive the result. */
rg_rdp_dump *rg_rdp_dump_open(const void *bytes, size_t size, rg_error *error);
void rg_rdp_dump_close(rg_rdp_dump *dump);

/* At least 1. The last one ends with the file. */
uint32_t rg_rdp_dump_frame_count(const rg_rdp_dump *dump);
/* The width of the frame's last colour image, and the rows that its scissors let it have. */
rg_size rg_rdp_dump_frame_size(const rg_rdp_dump *dump, uint32_t number);

/* Sends one frame, with as much of those before it as can show, to an RDP that is new. Then shows it. */
bool rg_rdp_dump_replay(const rg_rdp_dump *dump, uint32_t number, rg_rdp *rdp, rg_error *error);

/* How many earlier frames that replay sends. It grows with each frame if the images are never cleared. */
uint32_t rg_rdp_dump_reach(const rg_rdp_dump *dump, uint32_t number);
/* Renders up to 16 more of the frames before that one, and keeps the memory that they leave. Replays of later
   frames then start there, and give the same pictures. */
bool rg_rdp_dump_advance(rg_rdp_dump *dump, uint32_t number, rg_error *error);

#ifdef __cplusplus
}
#endif

#endif
