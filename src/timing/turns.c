#include "timing/turns.h"

#include "os/clock.h"

#include <stdlib.h>
#include <string.h>

enum { FEWEST_ROUNDS = 5, PLANNED_ROUNDS = 20, WARM_UP_REPLAYS = 2 };

rg_timing *rg_timings_create(size_t count, rg_error *error)
{
    rg_timing *timings = calloc(count ? count : 1, sizeof *timings);
    if (!timings)
        rg_fail_memory(error);
    return timings;
}

void rg_timings_destroy(rg_timing *timings, size_t count)
{
    for (size_t i = 0; timings && i < count; i++)
        rg_session_close(&timings[i].session);
    free(timings);
}

uint32_t rg_replays_per_turn(double seconds, double turn_seconds)
{
    double fitting = turn_seconds / seconds;
    return fitting >= (double)RG_MAX_REPLAYS ? RG_MAX_REPLAYS : fitting >= 1 ? (uint32_t)fitting : 1;
}

/* The first replay compiles and touches memory for the first time; the second tells the pace. */
static bool warm_up(rg_timing *timing, double turn_seconds, rg_error *error)
{
    if (!rg_session_time(&timing->session, WARM_UP_REPLAYS, &timing->last, error))
        return false;
    timing->replays_per_turn = rg_replays_per_turn(timing->last.seconds[WARM_UP_REPLAYS - 1], turn_seconds);
    return true;
}

static bool take_turn(rg_timing *timing, rg_error *error)
{
    if (!rg_session_time(&timing->session, timing->replays_per_turn, &timing->last, error))
        return false;
    memcpy(timing->samples + timing->runs, timing->last.seconds, timing->replays_per_turn * sizeof(double));
    timing->runs += timing->replays_per_turn;
    return true;
}

bool rg_time_in_turns(rg_timing *timings, size_t count, double seconds, rg_error *error)
{
    double budget = 0;
    for (size_t i = 0; i < count; i++) {
        if (!timings[i].skipped && !warm_up(&timings[i], seconds / (double)PLANNED_ROUNDS, error))
            return false;
        budget += timings[i].skipped ? 0 : seconds;
    }
    double end = rg_now() + budget;
    for (size_t round = 0; round < RG_MOST_ROUNDS && (round < FEWEST_ROUNDS || rg_now() < end); round++) {
        for (size_t turn = 0; turn < count; turn++) {
            rg_timing *timing = &timings[(turn + round) % count];
            if (!timing->skipped && !take_turn(timing, error))
                return false;
        }
    }
    for (size_t i = 0; i < count; i++)
        if (!timings[i].skipped)
            timings[i].seconds = rg_summarize(timings[i].samples, timings[i].runs);
    return true;
}
