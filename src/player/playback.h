/* One frame, prepared once and replayed against the clock. */
#ifndef RG_PLAYER_PLAYBACK_H
#define RG_PLAYER_PLAYBACK_H

#include "player/peer.h"

extern const rg_backend rg_rasterizer_backend;

typedef struct {
    uint32_t engine; /* never RG_ENGINE_AUTO */
    char why[128];   /* if a SIMD pipeline cannot compile; otherwise empty */
} rg_engine_choice;

/* What `wanted` comes to in this process. Scalar is interpreted whatever is wanted; any other pipeline
   that must compile and cannot is a failure. */
bool rg_choose_engine(rg_pipeline pipeline, rg_engine wanted, rg_engine_choice *choice, rg_error *error);
bool rg_fail_to_compile(rg_pipeline pipeline, const char *why, rg_error *error);

enum { RG_MAX_REPLAYS = 64 };

/* What a few replays in a row took. */
typedef struct {
    rg_replay_stats stats; /* of one replay */
    uint64_t instructions; /* only from rg_playback_count */
    uint64_t peak_bytes;   /* only from a player: the most memory it held, less what it started with */
    double seconds[RG_MAX_REPLAYS];
} rg_measurement;

typedef struct {
    const rg_backend *backend;
    void *state;
    uint8_t *pixels;
    size_t pixel_bytes;
    double compile_seconds; /* that opening it spent on machine code */
    bool is_counted;
} rg_playback;

/* Close it afterwards, whatever the result. A zeroed playback may be closed too. */
bool rg_playback_open(rg_playback *playback, const rg_backend *backend, const rg_frame *frame,
                      const rg_replay_options *options, rg_error *error);
void rg_playback_close(rg_playback *playback);

/* Times each of 1 to RG_MAX_REPLAYS replays. */
bool rg_playback_time(rg_playback *playback, uint32_t count, rg_measurement *measured, rg_error *error);
/* Counts the instructions of one replay, on one thread. Only the static Arm player can. */
bool rg_playback_count(rg_playback *playback, rg_measurement *measured, rg_error *error);
/* The picture that the last replay drew. */
const uint8_t *rg_playback_pixels(rg_playback *playback, rg_error *error);

#endif
