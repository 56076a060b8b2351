#include "room/entries.h"

#include "common/text.h"
#include "proto/command_form.h"
#include "proto/game_plan.h"
#include "sim/players.h"

#define START_RADIUS 25.0F // Pixels about the middle of its zone, within which one animal starts.

static const Features *features_of(const Room *room) {
    return &timeline_world(room->timeline)->features;
}

static int smallest_team(const Room *room) {
    const Features *features = features_of(room);
    int sizes[MAX_TEAMS + 1] = {0}, teams = game_plan_count(game_plan_of(room), "teams"),
                          smallest = 1;
    for (int i = 0; i < features_count(features, FEATURE_PLAYERS); i++)
        sizes[features_player(features, i)->team] += features_player(features, i)->entry > 0;
    for (int team = 2; team <= teams; team++)
        smallest = sizes[team] < sizes[smallest] ? team : smallest;
    return teams ? smallest : ABSENT;
}

static void complete_entry(const Room *room, int64_t member, Command *enter) {
    const Player *player = features_find_player(features_of(room), member);
    if (enter->team == ABSENT && !(player && player->team))
        enter->team = smallest_team(room);
    if (enter->count == ABSENT && !(player && player->entry))
        enter->count = divide_up(game_plan_number(game_plan_of(room), "most"), 4);
}

static Command spawn_for(const Room *room, const RoundRow *round, const Player *player) {
    const json_t *plan = game_plan_of(room);
    const char *start = json_string_value(game_plan_find(plan, "teams", player->team, "start"));
    bool is_scattered = json_is_true(game_plan_find(plan, "setups", round->setup, "scattered"));
    const Zone *zone = start && !is_scattered ? features_find_zone(features_of(room), start) : NULL;
    Command spawn = command_new(zone ? CMD_SPAWN : CMD_SCATTER);
    TEXT_COPY(spawn.species, json_string_value(json_object_get(plan, "gives")));
    spawn.given_owner = player->member;
    if (zone) {
        Aabb box = zone_bounds(zone);
        spawn.x = (box.left + box.right) / 2;
        spawn.y = (box.top + box.bottom) / 2;
        spawn.radius = MIN(0.4F * MIN(box.right - box.left, box.bottom - box.top),
                           START_RADIUS * sqrtf(player->entry));
    }
    return spawn;
}

static int count_own(const World *world, const char *name, int64_t member) {
    Species species = settings_find_species(&world->settings, name);
    int count = 0;
    for (int i = 0; i < world->animals.count; i++)
        count += world->animals.owner[i] == member && world->animals.species[i] == species;
    return count;
}

// Makes a player's animals up to their number. That is the room's doing, so that they cannot undo
// it. One that is to be steered waits where it is.
static bool deal(Room *room, const RoundRow *round, int64_t member, Error *err) {
    const World *world = timeline_world(room->timeline);
    Player player = *features_find_player(&world->features, member);
    if (!json_object_get(game_plan_of(room), "gives"))
        return true;
    Command spawn = spawn_for(room, round, &player), take = command_new(CMD_TAKE),
            stay = command_new(CMD_STEER);
    spawn.count = player.entry - count_own(world, spawn.species, member);
    if (spawn.count > 0 && !serve_for(room, NO_MEMBER, &spawn, err))
        return false;
    if (!game_plan_steers(game_plan_of(room)) || (player.animal && spawn.count <= 0) ||
        !steering_allows(room, member))
        return true;
    TEXT_COPY(take.species, spawn.species);
    int index =
        serve_for(room, member, &take, err) ? players_find_animal(world, member, err) : NOBODY;
    if (index == NOBODY)
        return false;
    stay.x = world->animals.x[index];
    stay.y = world->animals.y[index];
    return serve_for(room, member, &stay, err);
}

static bool has_entered(const Room *room, int64_t member) {
    const Player *player = features_find_player(features_of(room), member);
    return player && player->entry;
}

bool entries_deal(Room *room, Error *err) {
    RoundRow round;
    bool has_students = false, ok = rounds_current(room, &round, err);
    for (const Peer *peer = room->peers; peer; peer = peer->next)
        has_students |= membership_role(peer) == ROLE_STUDENT;
    for (int i = 0; ok && i < room->people.count; i++) {
        const Person *person = room->people.all[i];
        int64_t member = person->standing.member;
        bool was_in = has_entered(room, member),
             is_in = person->peers > 0 && !person->standing.muted &&
                     (was_in || !has_students || person_role(person) == ROLE_STUDENT);
        Command enter = command_new(CMD_ENTER);
        enter.count = is_in ? ABSENT : 0;
        complete_entry(room, member, &enter);
        ok = (is_in == was_in || serve_for(room, member, &enter, err)) &&
             (!is_in || deal(room, &round, member, err));
    }
    round.dealt = true;
    return ok && rounds_put(room, &round, err);
}

bool entries_renew(Room *room, const Features *earlier, Error *err) {
    bool ok = true;
    for (int i = 0; ok && i < features_count(earlier, FEATURE_PLAYERS); i++) {
        const Player *player = features_player(earlier, i);
        Command enter = command_new(CMD_ENTER);
        enter.team = player->team ? player->team : ABSENT;
        enter.count = people_find(&room->people, player->member) ? player->entry : 0;
        ok = serve_for(room, player->member, &enter, err);
    }
    return ok;
}

bool entries_check_choice(const char *field, int64_t value, int most, Error *err) {
    return value == ABSENT || (value >= 1 && value <= most) ||
           FAIL(err, ERROR_INVALID,
                most ? "\"%s\" must be from 1 to %d in this game."
                     : "This game has no \"%s\" to choose.",
                field, most);
}

bool game_enter(Room *room, int64_t member, const Command *command, Error *err) {
    const json_t *plan = game_plan_of(room);
    RoundRow round;
    if (!rounds_current(room, &round, err) ||
        !entries_check_choice("team", command->team, game_plan_count(plan, "teams"), err) ||
        !entries_check_choice("count", command->count, game_plan_number(plan, "most"), err))
        return false;
    bool has_begun = rounds_has_begun(room, &round);
    if (rounds_is_over(room, &round))
        return FAIL(err, ERROR_CONFLICT, "This round is over. Wait for the next.");
    if (has_begun && has_entered(room, member) &&
        (command->team != ABSENT || !game_plan_steers(plan)))
        return FAIL(err, ERROR_CONFLICT,
                    "The round has begun, so your choice stands until the next.");
    Command enter = *command;
    complete_entry(room, member, &enter);
    bool is_news = enter.team != ABSENT || enter.count != ABSENT; // A bot asks at every frame.
    return (!is_news || serve_for(room, member, &enter, err)) &&
           (!has_begun || deal(room, &round, member, err));
}

bool game_check_take(const Room *room, int64_t member, const Command *take, Error *err) {
    const World *world = timeline_world(room->timeline);
    int index = animals_find(&world->animals, players_animal_named(world, take, member));
    return !json_object_get(game_plan_of(room), "gives") || index < 0 ||
           world->animals.owner[index] == member ||
           FAIL(err, ERROR_FORBIDDEN, "In this game you can steer only your own animal.");
}
