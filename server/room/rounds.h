// A game's rounds, as the room's file has them. See docs/games.md.
//
// A round is a branch, from tick 0. All that a game does to the world is ordinary commands, so a
// round replays and exports like any other history.
#pragma once

#include "room/room_internal.h"

static inline const json_t *game_plan_of(const Room *room) { // Or NULL.
    return json_object_get(room->config.lesson, "game");
}

// The round that the room's branch is. One that was begun by an edit in the past is a new round
// like the one that it left. ERROR_NOT_FOUND if there is no game.
bool rounds_current(const Room *room, RoundRow *out, Error *err);

// Stores it. A new one also names its branch.
bool rounds_put(Room *room, const RoundRow *round, Error *err);

int64_t rounds_last_tick(const Room *room);
bool rounds_has_begun(const Room *room, const RoundRow *round);
bool rounds_is_over(const Room *room, const RoundRow *round);

// The latest of those that are over, newest first, as the "game" message lists them. Or NULL.
json_t *rounds_finished(const Room *room, Error *err);
