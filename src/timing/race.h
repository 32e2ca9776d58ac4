/* Timing several sessions in turns, so that whatever disturbs the machine disturbs them all. */
#ifndef RG_TIMING_RACE_H
#define RG_TIMING_RACE_H

#include "runner/session.h"
#include "timing/stats.h"

enum { RG_MOST_ROUNDS = 64 };

typedef struct {
    rg_session session; /* the caller opens it, and the race fills in the rest */
    bool withdrawn;     /* or sets this, to leave it out */
    rg_batch last;
    rg_summary seconds;
    uint32_t batch_size, runs;
    double samples[RG_MOST_ROUNDS * RG_MAX_BATCH];
} rg_entrant;

/* Zeroed; NULL on failure. Destroying closes the sessions. */
rg_entrant *rg_entrants_create(size_t count, rg_error *error);
void rg_entrants_destroy(rg_entrant *entrants, size_t count);

/* Warms each up, and then spends about `seconds` on each. */
bool rg_race(rg_entrant *entrants, size_t count, double seconds, rg_error *error);

/* How many replays of `seconds` each fill a turn. */
uint32_t rg_batch_size(double seconds, double turn_seconds);

#endif
