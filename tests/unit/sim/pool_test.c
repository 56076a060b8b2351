#include "common/pool.h"

#include <pthread.h>

#include "support/test.h"

enum { MOST_PIECES = 9, LOOPS = 3000 };

// Plain numbers: only the pool orders a loop's writes before the reads that follow it.
static void count_piece(void *counts, int piece) {
    ((int *)counts)[piece]++;
}

// Loops so short that helpers arrive during, between and after them.
START_TEST(each_piece_is_done_once_before_the_loop_returns) {
    static const int threads[] = {1, 2, 5};
    Pool *pool = pool_new(threads[_i]);
    int wrong = 0;
    for (int loop = 0; loop < LOOPS; loop++) {
        int counts[MOST_PIECES] = {0}, pieces = loop % (MOST_PIECES + 1);
        pool_run(pool, pieces, count_piece, counts);
        for (int piece = 0; piece < MOST_PIECES; piece++)
            wrong += counts[piece] != (piece < pieces);
    }
    ck_assert_int_eq(wrong, 0);
    pool_free(pool);
}
END_TEST

// Neither piece can end until the other has begun.
static void meet(void *barrier, int piece) {
    (void)piece;
    pthread_barrier_wait(barrier);
}

START_TEST(a_helper_joins_every_loop_that_needs_it) {
    Pool *pool = pool_new(2);
    pthread_barrier_t barrier;
    ck_assert_int_eq(pthread_barrier_init(&barrier, NULL, 2), 0);
    for (int loop = 0; loop < 50; loop++)
        pool_run(pool, 2, meet, &barrier);
    ck_assert_int_eq(pthread_barrier_destroy(&barrier), 0);
    pool_free(pool);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_piece_is_done_once_before_the_loop_returns, 0, 3);
    tcase_add_test(tests, a_helper_joins_every_loop_that_needs_it);
}
