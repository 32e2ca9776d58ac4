#include "timing/race.h"

#include "os/clock.h"

#include <stdlib.h>
#include <string.h>

enum { FEWEST_ROUNDS = 5, PLANNED_ROUNDS = 20, WARM_UP_REPLAYS = 2 };

rg_entrant *rg_entrants_create(size_t count, rg_error *error)
{
    rg_entrant *entrants = calloc(count ? count : 1, sizeof *entrants);
    if (!entrants)
        rg_fail_memory(error);
    return entrants;
}

void rg_entrants_destroy(rg_entrant *entrants, size_t count)
{
    for (size_t i = 0; entrants && i < count; i++)
        rg_session_close(&entrants[i].session);
    free(entrants);
}

uint32_t rg_batch_size(double seconds, double turn_seconds)
{
    double fitting = turn_seconds / seconds;
    return fitting >= RG_MAX_BATCH ? RG_MAX_BATCH : fitting >= 1 ? (uint32_t)fitting : 1;
}

/* The first replay compiles and touches memory for the first time; the second tells the pace. */
static bool warm_up(rg_entrant *entrant, double turn_seconds, rg_error *error)
{
    if (!rg_session_time(&entrant->session, WARM_UP_REPLAYS, &entrant->last, error))
        return false;
    entrant->batch_size = rg_batch_size(entrant->last.seconds[WARM_UP_REPLAYS - 1], turn_seconds);
    return true;
}

static bool take_turn(rg_entrant *entrant, rg_error *error)
{
    if (!rg_session_time(&entrant->session, entrant->batch_size, &entrant->last, error))
        return false;
    memcpy(entrant->samples + entrant->runs, entrant->last.seconds, entrant->batch_size * sizeof(double));
    entrant->runs += entrant->batch_size;
    return true;
}

bool rg_race(rg_entrant *entrants, size_t count, double seconds, rg_error *error)
{
    double budget = 0;
    for (size_t i = 0; i < count; i++) {
        if (!entrants[i].withdrawn && !warm_up(&entrants[i], seconds / PLANNED_ROUNDS, error))
            return false;
        budget += entrants[i].withdrawn ? 0 : seconds;
    }
    double end = rg_now() + budget;
    for (size_t round = 0; round < RG_MOST_ROUNDS && (round < FEWEST_ROUNDS || rg_now() < end); round++) {
        for (size_t turn = 0; turn < count; turn++) {
            rg_entrant *entrant = &entrants[(turn + round) % count];
            if (!entrant->withdrawn && !take_turn(entrant, error))
                return false;
        }
    }
    for (size_t i = 0; i < count; i++)
        if (!entrants[i].withdrawn)
            entrants[i].seconds = rg_summarize(entrants[i].samples, entrants[i].runs);
    return true;
}
