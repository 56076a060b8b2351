// The scores of a lesson's game in a world: see docs/games.md.
#pragma once

#include <jansson.h>

#include "sim/world.h"

// A new list, the highest first. It has a row for each team; or, with no teams, for each player if
// the measure is of their own animals; or else one for everyone.
json_t *scoreboard_take(const json_t *game, const World *world);

static inline double scoreboard_score(const json_t *rows, size_t place) {
    return json_number_value(json_object_get(json_array_get(rows, place), "score"));
}
