#include "room/scoreboard.h"

#include "proto/game_plan.h"
#include "sim/measures.h"
#include "sim/own_measures.h"

typedef struct {
    const json_t *game;
    const Features *features;
    Species species; // Or -1.
    Measures measures;
    Holdings holdings;
    json_t *rows;
    bool has_begun; // With some players, so that a team which has none is out of it.
} Scoring;

// Of a team, or a member, or with zeros of everyone.
static void add_row(Scoring *scoring, int team, int64_t member) {
    const char *measure =
        json_string_value(game_plan_find(scoring->game, "teams", team, "measure"));
    int own = vocabulary_find(&own_measure_words, measure), players = 0, entries = 0;
    double score = own < 0 && scoring->species >= 0
                       ? measures_value(&scoring->measures, scoring->species, measure)
                       : 0;
    for (int i = 0; i < features_count(scoring->features, FEATURE_PLAYERS); i++) {
        const Player *player = features_player(scoring->features, i);
        if (!player->entry || (team && player->team != team) ||
            (member && player->member != member))
            continue;
        players++;
        entries += player->entry;
        if (own >= 0)
            score += own_measures_find(&scoring->holdings, player->member, scoring->species)[own];
    }
    if (team && players == 0 && scoring->has_begun)
        return;
    score = isnan(score) ? 0 : round(score * 100) / 100;
    size_t place = json_array_size(scoring->rows);
    while (place > 0 && scoreboard_score(scoring->rows, place - 1) < score)
        place--;
    json_array_insert_new(scoring->rows, place,
                          json_pack("{si sI sf si si}", "team", team, "member", (json_int_t)member,
                                    "score", score, "players", players, "entries", entries));
}

json_t *scoreboard_take(const json_t *game, const World *world) {
    const Features *features = &world->features;
    Scoring scoring = {game,
                       features,
                       settings_find_species(&world->settings,
                                             json_string_value(json_object_get(game, "species"))),
                       measures_take(world),
                       .rows = json_array(),
                       world->tick > 0 && features->lists[FEATURE_PLAYERS]};
    own_measures_take(world, &scoring.holdings);
    int teams = game_plan_count(game, "teams");
    bool is_own = vocabulary_find(&own_measure_words,
                                  json_string_value(json_object_get(game, "measure"))) >= 0;
    for (int team = 1; team <= teams; team++)
        add_row(&scoring, team, 0);
    for (int i = 0; !teams && is_own && i < features_count(features, FEATURE_PLAYERS); i++)
        if (features_player(features, i)->entry)
            add_row(&scoring, 0, features_player(features, i)->member);
    if (!teams && !is_own)
        add_row(&scoring, 0, 0);
    return scoring.rows;
}
