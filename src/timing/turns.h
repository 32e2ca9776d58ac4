/* Timing several sessions in turns, so that whatever disturbs the machine disturbs them all. */
#ifndef RG_TIMING_TURNS_H
#define RG_TIMING_TURNS_H

#include "runner/session.h"
#include "timing/stats.h"

enum { RG_MOST_ROUNDS = 64 };

typedef struct {
    rg_session session; /* the caller opens it, and rg_time_in_turns fills in the rest */
    bool skipped;       /* or sets this, to leave it out */
    rg_measurement last;
    rg_summary seconds;
    uint32_t replays_per_turn, runs;
    double samples[RG_MOST_ROUNDS * RG_MAX_REPLAYS];
} rg_timing;

/* Zeroed; NULL on failure. Destroying closes the sessions. */
rg_timing *rg_timings_create(size_t count, rg_error *error);
void rg_timings_destroy(rg_timing *timings, size_t count);

/* Warms each up, and then spends about `seconds` on each. */
bool rg_time_in_turns(rg_timing *timings, size_t count, double seconds, rg_error *error);

/* How many replays of `seconds` each fill a turn. */
uint32_t rg_replays_per_turn(double seconds, double turn_seconds);

#endif
