#include "core/game.h"

#include <string.h>

#include "core/controls.h"
#include "core/translation.h"
#include "proto/game_plan.h"

#define NOBODYS_COLOUR 0x55657a

void game_take(Game *game, json_t *message) {
    const char *phase = message_text(message, "phase");
    json_decref(game->board);
    game->board = json_incref(message);
    game->phase = strcmp(phase, "over") == 0      ? PHASE_OVER
                  : strcmp(phase, "playing") == 0 ? PHASE_PLAYING
                                                  : PHASE_READY;
}

uint32_t game_colour(const Mirror *mirror, int team, int64_t member) {
    const char *text = json_string_value(
        json_array_get(json_object_get(controls("colours"), "teams"), (size_t)team - 1));
    const Person *person = classroom_person(&mirror->classroom, member);
    return text ? (uint32_t)strtoul(text + 1, NULL, 16) : person ? person->colour : NOBODYS_COLOUR;
}

Label game_clock(const Game *game) {
    int64_t whole = (int64_t)message_number(game_plan(game), "seconds", 0, 1e6) * TICKS_PER_SECOND;
    if (game->phase != PHASE_OVER)
        return label_clock(MAX(whole - game->mirror->playhead.tick, 0) + TICKS_PER_SECOND - 1);
    const json_t *round;
    size_t i;
    json_array_foreach (json_object_get(game->board, "rounds"), i, round)
        if (message_whole(round, "branch") == message_whole(game->board, "branch"))
            return label_clock(message_tick(round, "ticks"));
    return label_clock(whole);
}

static double score_of(const json_t *map, const char *key) {
    return message_number(map, key, -1e15, 1e15);
}

Label game_score(const json_t *map, const char *key) {
    double score = score_of(map, key);
    return language_number(score, (NumberStyle){0, 3, true});
}

Label game_status(const Game *game) {
    const json_t *scores = json_object_get(game->board, "scores"),
                 *first = json_array_get(scores, 0), *second = json_array_get(scores, 1);
    if (game->phase != PHASE_OVER)
        return message_whole(game->board, "target")
                   ? SAY("game.target", "target", game_score(game->board, "target").text)
               : game_hides(game) ? SAY("game.senses")
                                  : (Label){""};
    if (!second)
        return SAY("game.over");
    return score_of(first, "score") > score_of(second, "score")
               ? SAY("game.winner", "name", game_name(game, first))
               : SAY("game.draw");
}

static const char *name_in(const Game *game, const char *list, int64_t number) {
    return translate_name(
        "game",
        message_text(json_array_get(json_object_get(game_plan(game), list), (size_t)number - 1),
                     "name"));
}

Label game_title(const Game *game, const json_t *round) {
    Label number = game_score(round, "number");
    return game_plan_count(game_plan(game), "setups") > 1
               ? SAY("game.round_of", "number", number.text, "setup",
                     name_in(game, "setups", message_whole(round, "setup")))
               : SAY("game.round", "number", number.text);
}

Label game_result(const Game *game, const json_t *round) {
    const json_t *best = json_array_get(json_object_get(round, "scores"), 0);
    return best ? SAY("game.result", "name", game_name(game, best), "score",
                      game_score(best, "score").text, "time",
                      label_clock(message_tick(round, "ticks")).text)
                : (Label){""};
}

const char *game_name(const Game *game, const json_t *row) {
    int64_t member = message_whole(row, "member"), team = message_whole(row, "team");
    return member ? classroom_name(&game->mirror->classroom, member)
           : team ? name_in(game, "teams", team)
                  : say("game.everyone");
}

// A choice is secret until the start.
Label game_detail(const Game *game, const json_t *row) {
    if (game_plan_number(game_plan(game), "most") > 1 && game->phase != PHASE_READY)
        return SAY("game.entries", "count", game_score(row, "entries").text);
    return message_whole(row, "member")
               ? (Label){""}
               : SAY("game.players", "count", game_score(row, "players").text);
}
