// Decodes the recording at any position, and quickly if that is near the last one, on either side.
#pragma once

#include "timeline/history.h"

typedef struct Player Player;

// Borrowed, until the player is next used. The scene may be sorted.
typedef struct {
    Scene *scene;
    const Ground *ground;
} Recorded;

// Borrows the history.
Player *player_new(const History *history);
void player_free(Player *player);

// Shares what tiles it can with `like`, which may be NULL.
bool player_show(Player *player, HistoryPosition position, const Ground *like, Recorded *out,
                 Error *err);
