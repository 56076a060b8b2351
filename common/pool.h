// A few threads that share out the pieces of one loop.
#pragma once

enum { MAX_THREADS = 64 };

typedef struct Pool Pool;

int pool_processors(void); // Of this machine, up to MAX_THREADS.

// `threads` counts the caller, so a pool of one starts none.
Pool *pool_new(int threads);
void pool_free(Pool *pool);

// Calls work(context, piece) once for each piece from 0 to count - 1, in any order and on any of
// the threads, and returns when all are done. One thread at a time may call this. With no pool, the
// caller does them all.
void pool_run(Pool *pool, int count, void (*work)(void *context, int piece), void *context);
