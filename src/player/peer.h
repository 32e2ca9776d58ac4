/* For a peer: a program that puts another renderer under `rastergate bench --peer`. docs/peers.md has the
   rules, and the protocol that this library speaks. */
#ifndef RG_PLAYER_PEER_H
#define RG_PLAYER_PEER_H

#include "raster/replay.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What draws the frame: our rasterizer, or something that it is measured against. A function that fails
   fills `error`, as rg_fail does. */
typedef struct {
    /* Never timed. Returns the `state` of the others, or NULL on failure: with RG_ERROR_UNAVAILABLE, the
       frame is skipped as one that this renderer cannot draw. The frame outlives the state. A peer ignores
       `pipeline`. */
    void *(*create)(const rg_frame *frame, rg_pipeline pipeline, uint32_t threads, rg_error *error);
    void (*destroy)(void *state);
    /* Timed. Draws the whole frame afresh, into RGBA8 rows of the size of frame->targets[0], top row first.
       A peer may leave `stats` alone. */
    bool (*replay)(void *state, uint8_t *pixels, rg_replay_stats *stats, rg_error *error);
    /* Optional and never timed: for a backend that leaves the picture in memory of its own. */
    bool (*read_back)(void *state, uint8_t *pixels, rg_error *error);
    /* Optional: what a peer calls itself. */
    const char *(*name)(void *state);
} rg_backend;

/* Answers requests until standard input ends, and returns the exit status. Standard output carries the
   replies, so whatever else is printed there goes to standard error from this call on. */
int rg_player_serve(const rg_backend *backend);

#ifdef __cplusplus
}
#endif

#endif
