// Decodes the recording at any position, and quickly if that is near the last one, on either side.
#pragma once

#include "common/pool.h"
#include "timeline/history.h"

typedef struct Replayer Replayer;

// Borrowed, until the replayer is next used. The scene may be sorted.
typedef struct {
    Scene *scene;
    const Ground *ground;
} Recorded;

// Borrows the history, and the pool, which may be NULL.
Replayer *replayer_new(const History *history, Pool *pool);
void replayer_free(Replayer *replayer);

// Shares what tiles it can with `like`, which may be NULL.
bool replayer_show(Replayer *replayer, HistoryPosition position, const Ground *like, Recorded *out,
                   Error *err);
