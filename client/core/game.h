// The lesson's game, if it has one: the latest scoreboard, and the words for it. See docs/games.md.
// All of it is safe on any message.
#pragma once

#include "core/labels.h"
#include "core/mirror.h"

typedef enum { PHASE_READY, PHASE_PLAYING, PHASE_OVER } Phase;

// Holds a reference to the latest "game" message.
typedef struct {
    const Mirror *mirror;
    json_t *board; // NULL until there is one.
    Phase phase;
    int next_setup; // That the user has picked, or 0.
} Game;

// With NULL, it holds nothing.
void game_take(Game *game, json_t *message);

static inline const json_t *game_plan(const Game *game) { // Or NULL.
    return json_object_get(mirror_lesson(game->mirror), "game");
}

// Whether, for now, everyone sees only what their animal senses.
static inline bool game_hides(const Game *game) {
    return message_flag(game_plan(game), "senses") && game->phase != PHASE_OVER;
}

// 0xRRGGBB: a team's, or else a member's.
uint32_t game_colour(const Mirror *mirror, int team, int64_t member);

// What is left of the round or, once it is over, how long it took.
Label game_clock(const Game *game);
Label game_status(const Game *game); // One line on how things stand.

// Of the board, or of one of its rounds.
Label game_title(const Game *game, const json_t *round);
Label game_result(const Game *game, const json_t *round);

// Of a row of scores. The last is who plays for it, or with how many animals.
const char *game_name(const Game *game, const json_t *row);
Label game_score(const json_t *map, const char *key);
Label game_detail(const Game *game, const json_t *row);
