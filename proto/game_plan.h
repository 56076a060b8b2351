// What makes a lesson a game: see docs/games.md.
#pragma once

#include <jansson.h>

#include "common/error.h"
#include "common/words.h"

// Checks a lesson's "game". Returns NULL, or a new map of the keys that were given, and "seconds",
// "most", "species", "teams" and "setups" in any case. There is at least one set-up.
json_t *game_plan_read(const json_t *map, const Vocabulary *measures, Error *err);

// The rest are safe on any value. Teams and set-ups are numbered from 1.

static inline int game_plan_number(const json_t *map, const char *key) { // Or 0.
    return (int)json_integer_value(json_object_get(map, key));
}

static inline int game_plan_count(const json_t *game, const char *list) {
    return (int)json_array_size(json_object_get(game, list));
}

// What that team or set-up has for a key, or else what the game has; or NULL.
const json_t *game_plan_find(const json_t *game, const char *list, int number, const char *key);

// Whether each player is given one animal, and steers it.
static inline bool game_plan_steers(const json_t *game) {
    return json_object_get(game, "gives") && game_plan_number(game, "most") == 1;
}
