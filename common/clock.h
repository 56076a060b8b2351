// Time, for measuring how long things take.
#pragma once

#include <time.h>

// Seconds from some fixed moment. It never goes back.
static inline double clock_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}
