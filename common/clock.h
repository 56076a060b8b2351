// Time, for measuring how long things take.
#pragma once

#include <time.h>

static inline double clock_read(clockid_t which) {
    struct timespec now;
    clock_gettime(which, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

// Seconds from some fixed moment. It never goes back.
static inline double clock_seconds(void) {
    return clock_read(CLOCK_MONOTONIC);
}

// Seconds of computing by this thread, which do not depend on how busy the machine is.
static inline double clock_worked(void) {
    return clock_read(CLOCK_THREAD_CPUTIME_ID);
}
