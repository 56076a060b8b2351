// Places in history, as the rows name them.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Of seqs, epochs and ids. JavaScript can count to twice this.
#define MAX_SERIAL ((int64_t)1 << 52)

// A place on one branch: a tick, and the last edit made by then. Each tick and each edit leads to a
// later mark than the last.
typedef struct {
    int64_t tick, seq;
} Mark;

static inline bool mark_before(Mark a, Mark b) {
    return a.tick < b.tick || (a.tick == b.tick && a.seq < b.seq);
}

static inline Mark mark_earlier(Mark a, Mark b) {
    return mark_before(a, b) ? a : b;
}

static inline bool mark_same(Mark a, Mark b) {
    return a.tick == b.tick && a.seq == b.seq;
}
