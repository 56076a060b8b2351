#include "common/pool.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdbool.h>

#include "common/memory.h"

struct Pool {
    pthread_t helpers[MAX_THREADS];
    int helper_count;

    pthread_mutex_t lock;
    pthread_cond_t started, finished;
    unsigned round; // Rises with each loop, so that a helper joins each one once.
    int busy;       // Helpers that have not finished this round.
    bool closing;

    void (*work)(void *context, int piece);
    void *context;
    int count;
    atomic_int next;
};

static void take_pieces(Pool *pool) {
    for (int piece; (piece = atomic_fetch_add(&pool->next, 1)) < pool->count;)
        pool->work(pool->context, piece);
}

static void *help(void *argument) {
    Pool *pool = argument;
    pthread_mutex_lock(&pool->lock);
    for (unsigned done = 0;; done++) {
        while (pool->round == done && !pool->closing)
            pthread_cond_wait(&pool->started, &pool->lock);
        if (pool->closing)
            break;
        pthread_mutex_unlock(&pool->lock);
        take_pieces(pool);
        pthread_mutex_lock(&pool->lock);
        if (--pool->busy == 0)
            pthread_cond_signal(&pool->finished);
    }
    pthread_mutex_unlock(&pool->lock);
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
    pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    pthread_cond_broadcast(&pool->started);
    pthread_mutex_unlock(&pool->lock);
    for (int i = 0; i < pool->helper_count; i++)
        pthread_join(pool->helpers[i], NULL);
    pthread_cond_destroy(&pool->finished);
    pthread_cond_destroy(&pool->started);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

void pool_run(Pool *pool, int count, void (*work)(void *context, int piece), void *context) {
    pthread_mutex_lock(&pool->lock);
    pool->work = work;
    pool->context = context;
    pool->count = count;
    atomic_store(&pool->next, 0);
    pool->busy = pool->helper_count;
    pool->round++;
    pthread_cond_broadcast(&pool->started);
    pthread_mutex_unlock(&pool->lock);

    take_pieces(pool);

    pthread_mutex_lock(&pool->lock);
    while (pool->busy > 0)
        pthread_cond_wait(&pool->finished, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}
