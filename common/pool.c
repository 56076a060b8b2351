#include "common/pool.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <unistd.h>

#include "common/assert.h"
#include "common/clock.h"
#include "common/maths.h"
#include "common/memory.h"

// Loops come in quick succession, and waking a thread takes about this long. So a thread that
// waits stays awake for a moment first.
#define LINGER_SECONDS 100e-6

struct Pool {
    pthread_t helpers[MAX_THREADS];
    int helper_count;

    pthread_mutex_t lock; // Only to sleep and to wake.
    pthread_cond_t started, finished;
    atomic_bool open; // A loop has pieces that nobody has taken.
    atomic_int busy;  // Helpers that may be in a loop. One that is slow to wake is not waited for.
    atomic_bool closing;

    void (*work)(void *context, int piece);
    void *context;
    int count;
    atomic_int next;
};

static bool needs_help(Pool *pool) {
    return atomic_load(&pool->open) || atomic_load(&pool->closing);
}

static bool is_idle(Pool *pool) {
    return atomic_load(&pool->busy) == 0;
}

static void wait_until(Pool *pool, bool (*holds)(Pool *), pthread_cond_t *news) {
    for (double end = clock_seconds() + LINGER_SECONDS; clock_seconds() < end;)
        if (holds(pool))
            return;
    pthread_mutex_lock(&pool->lock);
    while (!holds(pool))
        pthread_cond_wait(news, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}

static void announce(Pool *pool, pthread_cond_t *news) {
    pthread_mutex_lock(&pool->lock);
    pthread_cond_broadcast(news);
    pthread_mutex_unlock(&pool->lock);
}

static void take_pieces(Pool *pool) {
    for (int piece; (piece = atomic_fetch_add(&pool->next, 1)) < pool->count;)
        pool->work(pool->context, piece);
    atomic_store(&pool->open, false);
}

// A helper counts itself as busy before it looks at the loop, which then cannot be replaced.
static void *help(void *argument) {
    Pool *pool = argument;
    while (!atomic_load(&pool->closing)) {
        wait_until(pool, needs_help, &pool->started);
        atomic_fetch_add(&pool->busy, 1);
        if (atomic_load(&pool->open))
            take_pieces(pool);
        if (atomic_fetch_sub(&pool->busy, 1) == 1)
            announce(pool, &pool->finished);
    }
    return NULL;
}

Pool *pool_new(int threads) {
    Pool *pool = NEW(Pool, 1);
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->started, NULL);
    pthread_cond_init(&pool->finished, NULL);
    // With fewer helpers than asked for, the loop is slower, and gives the same result.
    while (pool->helper_count < threads - 1 && pool->helper_count < MAX_THREADS &&
           pthread_create(&pool->helpers[pool->helper_count], NULL, help, pool) == 0)
        pool->helper_count++;
    return pool;
}

void pool_free(Pool *pool) {
    atomic_store(&pool->closing, true);
    announce(pool, &pool->started);
    for (int i = 0; i < pool->helper_count; i++)
        pthread_join(pool->helpers[i], NULL);
    pthread_cond_destroy(&pool->finished);
    pthread_cond_destroy(&pool->started);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

void pool_run(Pool *pool, int count, void (*work)(void *context, int piece), void *context) {
    ASSERT(count >= 0 && !(pool && pool->open));
    if (!pool || pool->helper_count == 0) {
        for (int piece = 0; piece < count; piece++)
            work(context, piece);
        return;
    }
    pool->work = work;
    pool->context = context;
    pool->count = count;
    atomic_store(&pool->next, 0);
    atomic_store(&pool->open, true);
    announce(pool, &pool->started);
    take_pieces(pool);
    wait_until(pool, is_idle, &pool->finished);
}

int pool_processors(void) {
    long processors = sysconf(_SC_NPROCESSORS_ONLN);
    return (int)CLAMP(processors, 1, MAX_THREADS);
}
