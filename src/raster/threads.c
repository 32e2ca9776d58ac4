#include "raster/threads.h"

#include "raster/float_mode.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* The others finish within a tile of the caller, which is sooner than it could sleep and be woken. It spins
   rather than yields, because on a busy machine each yield gives away a whole time slice. Helpers spin
   as long after a run, since a pass makes three in a row. */
enum { SPINS_BEFORE_SLEEP = 100000 };

typedef struct {
    rg_threads *pool;
    pthread_t handle;
} helper;

struct rg_threads {
    pthread_mutex_t lock;
    pthread_cond_t posted, finished;
    void (*work)(void *context, uint32_t thread); /* NULL between runs */
    void *context;
    _Atomic uint64_t run;
    _Atomic uint32_t busy;
    bool closing;
    uint32_t helper_count;
    helper helpers[];
};

static void *help(void *argument)
{
    helper *self = argument;
    rg_threads *pool = self->pool;
    fenv_t inherited;
    rg_float_mode_enter(&inherited);
    pthread_mutex_lock(&pool->lock);
    for (uint64_t joined = 0; !pool->closing;) {
        if (!pool->work || pool->run == joined) {
            pthread_cond_wait(&pool->posted, &pool->lock);
            continue;
        }
        joined = pool->run;
        void (*work)(void *, uint32_t) = pool->work;
        void *context = pool->context;
        pool->busy++;
        pthread_mutex_unlock(&pool->lock);
        work(context, (uint32_t)(self - pool->helpers) + 1);
        pthread_mutex_lock(&pool->lock);
        if (--pool->busy == 0)
            pthread_cond_signal(&pool->finished);
        pthread_mutex_unlock(&pool->lock);
        for (uint32_t spins = 0; spins < SPINS_BEFORE_SLEEP && pool->run == joined;)
            spins++;
        pthread_mutex_lock(&pool->lock);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

rg_threads *rg_threads_create(uint32_t threads, rg_error *error)
{
    rg_threads *pool = calloc(1, sizeof *pool + threads * sizeof *pool->helpers);
    if (!pool) {
        rg_fail_memory(error);
        return NULL;
    }
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->posted, NULL);
    pthread_cond_init(&pool->finished, NULL);
    for (; pool->helper_count + 1 < threads; pool->helper_count++) {
        helper *next = &pool->helpers[pool->helper_count];
        next->pool = pool;
        int status = pthread_create(&next->handle, NULL, help, next);
        if (status != 0) {
            rg_fail(error, RG_ERROR_SYSTEM, "cannot start a thread: %s", strerror(status));
            rg_threads_destroy(pool);
            return NULL;
        }
    }
    return pool;
}

void rg_threads_destroy(rg_threads *pool)
{
    if (!pool)
        return;
    pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_broadcast(&pool->posted);
    for (uint32_t i = 0; i < pool->helper_count; i++)
        pthread_join(pool->helpers[i].handle, NULL);
    pthread_cond_destroy(&pool->posted);
    pthread_cond_destroy(&pool->finished);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

void rg_threads_run(rg_threads *pool, void (*work)(void *context, uint32_t thread), void *context)
{
    pthread_mutex_lock(&pool->lock);
    pool->work = work;
    pool->context = context;
    pool->run++;
    pthread_mutex_unlock(&pool->lock);
    pthread_cond_broadcast(&pool->posted);

    work(context, 0);

    for (uint32_t spins = 0; spins < SPINS_BEFORE_SLEEP && pool->busy;)
        spins++;
    pthread_mutex_lock(&pool->lock);
    pool->work = NULL;
    while (pool->busy)
        pthread_cond_wait(&pool->finished, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}
