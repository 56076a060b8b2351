// The rounds of a lesson's game: who plays, the countdown, the end, and "again". See docs/games.md.
//
// A round is a branch, from tick 0. All that this does to the world is ordinary commands, so a
// round replays and exports like any other history.
#include <stdio.h>

#include "common/memory.h"
#include "common/text.h"
#include "proto/command_form.h"
#include "proto/game_plan.h"
#include "proto/pack.h"
#include "room/room_internal.h"
#include "room/scoreboard.h"

#define NEWS_SECONDS 0.25
#define START_RADIUS 25.0F // Pixels about the middle of its zone, within which one animal starts.

enum { COUNTDOWN_SECONDS = 3, ROUNDS_SHOWN = 8 };

static const json_t *plan_of(const Room *room) {
    return json_object_get(room->config.lesson, "game");
}

static const World *world_of(const Room *room) {
    return timeline_world(room->timeline);
}

static int64_t last_tick(const Room *room) {
    return (int64_t)game_plan_number(plan_of(room), "seconds") * TICKS_PER_SECOND;
}

// ---- Rounds, as the file has them

typedef struct {
    RoundRow current; // Without its scores.
    bool is_stored;
    json_t *finished; // The latest of those that are over, as the message lists them.
} Rounds;

// A branch that was begun some other way goes on as the latest round did.
static void note_round(void *context, const RoundRow *row) {
    Rounds *rounds = context;
    if (row->branch == rounds->current.branch) {
        rounds->current = (RoundRow){row->branch, row->number, row->setup, row->ticks};
        rounds->is_stored = true;
    } else if (!rounds->is_stored && json_array_size(rounds->finished) == 0) {
        rounds->current = (RoundRow){rounds->current.branch, row->number + 1, row->setup};
    }
    json_t *map = row->ticks ? unpack_message(row->scores, NULL, &(Error){0}) : NULL;
    if (!map)
        return;
    json_object_update_new(map, json_pack("{sI si si sI}", "branch", (json_int_t)row->branch,
                                          "number", row->number, "setup", row->setup, "ticks",
                                          (json_int_t)row->ticks));
    size_t place = 0;
    while (json_integer_value(json_object_get(json_array_get(rounds->finished, place), "branch")) >
           row->branch)
        place++;
    json_array_insert_new(rounds->finished, place, map);
}

// The caller releases `finished`, also after a failure.
static bool read_rounds(const Room *room, Rounds *out, Error *err) {
    int64_t branch = timeline_playhead(room->timeline).at.branch;
    *out = (Rounds){{branch, 1, 1}, .finished = json_array()};
    return rows_each_round(timeline_store(room->timeline), branch, ROUNDS_SHOWN, note_round, out,
                           err);
}

static bool read_round(const Room *room, RoundRow *out, bool *is_stored, Error *err) {
    Rounds rounds;
    bool ok = read_rounds(room, &rounds, err);
    json_decref(rounds.finished);
    *out = rounds.current;
    *is_stored = rounds.is_stored;
    return ok;
}

static bool is_over(const Room *room, const RoundRow *round) {
    return round->ticks > 0 || world_of(room)->tick >= last_tick(room);
}

// Stores it, and names its branch.
static bool open_round(Room *room, const RoundRow *round, Error *err) {
    const json_t *plan = plan_of(room);
    Command naming = command_new(CMD_NAME_BRANCH);
    naming.branch = round->branch;
    bool has_choice = game_plan_count(plan, "setups") > 1;
    snprintf(naming.name, sizeof naming.name, "Round %d%s%s", round->number % 10000,
             has_choice ? ": " : "",
             has_choice ? json_string_value(game_plan_find(plan, "setups", round->setup, "name"))
                        : "");
    return rows_put_round(timeline_store(room->timeline), round, err) &&
           serve_for(room, NO_MEMBER, &naming, err);
}

// ---- Players

static int smallest_team(const Room *room) {
    const Features *features = &world_of(room)->features;
    int sizes[MAX_TEAMS + 1] = {0}, teams = game_plan_count(plan_of(room), "teams"), smallest = 1;
    for (int i = 0; i < features_count(features, FEATURE_PLAYERS); i++)
        sizes[features_player(features, i)->team]++;
    for (int team = 2; team <= teams; team++)
        smallest = sizes[team] < sizes[smallest] ? team : smallest;
    return teams ? smallest : ABSENT;
}

static void complete_entry(const Room *room, int64_t member, Command *enter) {
    const Player *player = features_find_player(&world_of(room)->features, member);
    if (enter->team == ABSENT && !(player && player->team))
        enter->team = smallest_team(room);
    if (enter->count == ABSENT && !(player && player->entry))
        enter->count = divide_up(game_plan_number(plan_of(room), "most"), 4);
}

// The index of one of the animals that the game gave them, or -1.
static int find_given(const World *world, const Command *spawn, int64_t member) {
    Species species = settings_find_species(&world->settings, spawn->species);
    for (int i = 0; i < world->animals.count; i++)
        if (world->animals.owner[i] == member && world->animals.species[i] == species)
            return i;
    return -1;
}

static Command spawn_for(const Room *room, const RoundRow *round, const Player *player) {
    const json_t *plan = plan_of(room);
    const char *start = json_string_value(game_plan_find(plan, "teams", player->team, "start"));
    bool is_scattered = json_is_true(game_plan_find(plan, "setups", round->setup, "scattered"));
    const Zone *zone =
        start && !is_scattered ? features_find_zone(&world_of(room)->features, start) : NULL;
    Command spawn = command_new(zone ? CMD_SPAWN : CMD_SCATTER);
    TEXT_COPY(spawn.species, json_string_value(json_object_get(plan, "gives")));
    spawn.count = player->entry;
    if (zone) {
        Aabb box = zone_bounds(zone);
        spawn.x = (box.left + box.right) / 2;
        spawn.y = (box.top + box.bottom) / 2;
        spawn.radius = MIN(0.4F * MIN(box.right - box.left, box.bottom - box.top),
                           START_RADIUS * sqrtf(player->entry));
    }
    return spawn;
}

// Gives a player their animals, unless they have them. One that is to be steered waits where it is.
static bool deal(Room *room, const RoundRow *round, int64_t member, Error *err) {
    const World *world = world_of(room);
    Player player = *features_find_player(&world->features, member);
    if (!json_object_get(plan_of(room), "gives"))
        return true;
    Command spawn = spawn_for(room, round, &player), take = command_new(CMD_TAKE),
            stay = command_new(CMD_STEER);
    if (find_given(world, &spawn, member) < 0 && !serve_for(room, member, &spawn, err))
        return false;
    int index = find_given(world, &spawn, member);
    if (!game_plan_steers(plan_of(room)) || player.animal == world->animals.id[index])
        return true;
    take.animal_id = world->animals.id[index];
    stay.x = world->animals.x[index];
    stay.y = world->animals.y[index];
    return serve_for(room, member, &take, err) && serve_for(room, member, &stay, err);
}

static bool has_entered(const Room *room, int64_t member) {
    const Player *player = features_find_player(&world_of(room)->features, member);
    return player && player->entry;
}

// Every student who is here plays. So does a teacher who has entered, or who has no students.
static bool deal_to_all(Room *room, Error *err) {
    RoundRow round;
    bool is_stored, has_students = false, ok = read_round(room, &round, &is_stored, err);
    for (const Peer *peer = room->peers; peer; peer = peer->next)
        has_students |= membership_role(peer) == ROLE_STUDENT;
    for (int i = 0; ok && i < room->people.count; i++) {
        const Person *person = room->people.all[i];
        int64_t member = person->standing.member;
        bool is_new = !has_entered(room, member);
        if (person->peers == 0 || person->standing.muted ||
            (is_new && has_students && person_role(person) != ROLE_STUDENT))
            continue;
        Command enter = command_new(CMD_ENTER);
        complete_entry(room, member, &enter);
        ok = (!is_new || serve_for(room, member, &enter, err)) && deal(room, &round, member, err);
    }
    return ok && (is_stored || open_round(room, &round, err));
}

static bool check_plan(const Room *room, Error *err) {
    return plan_of(room) || FAIL(err, ERROR_NOT_FOUND, "This room's lesson has no game.");
}

static bool check_choice(const char *field, int64_t value, int most, Error *err) {
    return value <= most || FAIL(err, ERROR_INVALID,
                                 most ? "\"%s\" can be at most %d in this game."
                                      : "This game has no \"%s\" to choose.",
                                 field, most);
}

static bool has_begun(const Room *room) {
    return world_of(room)->tick > 0 || room->game.starts_at > 0;
}

bool game_enter(Room *room, int64_t member, const Command *command, Error *err) {
    RoundRow round;
    bool is_stored;
    if (!check_plan(room, err) ||
        !check_choice("team", command->team, game_plan_count(plan_of(room), "teams"), err) ||
        !check_choice("count", command->count, game_plan_number(plan_of(room), "most"), err) ||
        !read_round(room, &round, &is_stored, err))
        return false;
    if (is_over(room, &round))
        return FAIL(err, ERROR_CONFLICT, "This round is over. Wait for the next.");
    if (has_begun(room) && has_entered(room, member) &&
        (command->team != ABSENT || !game_plan_steers(plan_of(room))))
        return FAIL(err, ERROR_CONFLICT,
                    "The round has begun, so your choice stands until the next.");
    Command enter = *command;
    complete_entry(room, member, &enter);
    return serve_for(room, member, &enter, err) &&
           (!has_begun(room) || deal(room, &round, member, err));
}

// ---- Commands

static bool start_round(Room *room, int64_t member, Error *err) {
    if (has_begun(room))
        return FAIL(err, ERROR_CONFLICT, "This round has begun. Use \"again\" for another.");
    Command to_head = command_new(CMD_SEEK);
    to_head.tick = MAX_TICK;
    if ((timeline_playhead(room->timeline).past && !serve_for(room, member, &to_head, err)) ||
        !deal_to_all(room, err))
        return false;
    room->game.starts_at = clock_seconds() + COUNTDOWN_SECONDS;
    room->game.starter = member;
    return true;
}

// It lets go of nothing, and is only there to be an edit: first so that the start is in the past,
// and then to branch from it.
static bool branch_from_start(Room *room, int64_t member, Error *err) {
    Command release = command_new(CMD_RELEASE), seek = command_new(CMD_SEEK);
    Moment start;
    if (!timeline_start(room->timeline, &start, err))
        return false;
    if (start.tick > 0)
        return FAIL(err, ERROR_NOT_FOUND,
                    "This room's history no longer reaches back to the game's start. Make a new "
                    "room from the lesson.");
    seek.tick = 0;
    seek.seq = start.seq;
    if (!serve_for(room, member, &seek, err) ||
        (!timeline_playhead(room->timeline).past &&
         (!serve_for(room, member, &release, err) || !serve_for(room, member, &seek, err))))
        return false;
    release.fork = true;
    return serve_for(room, member, &release, err);
}

static bool set_up(Room *room, int setup, Error *err) {
    const json_t *commands = game_plan_find(plan_of(room), "setups", setup, "commands");
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(commands); i++) {
        Command command = {0};
        ok = command_from_map(json_array_get(commands, i), &command, err) &&
             serve_for(room, NO_MEMBER, &command, err);
        if (!ok)
            error_prefix(err, "Command %zu of that set-up", i + 1);
        command_free(&command);
    }
    return ok;
}

static bool enter_again(Room *room, const Features *before, Error *err) {
    bool ok = true;
    for (int i = 0; ok && i < features_count(before, FEATURE_PLAYERS); i++) {
        const Player *player = features_player(before, i);
        const Person *person = people_find(&room->people, player->member);
        Command enter = command_new(CMD_ENTER);
        enter.team = player->team ? player->team : ABSENT;
        enter.count = player->entry;
        ok = !player->entry || !person || person->peers == 0 ||
             serve_for(room, player->member, &enter, err);
    }
    return ok;
}

static bool again(Room *room, int64_t member, int setup, Error *err) {
    Features before = features_share(&world_of(room)->features);
    RoundRow round;
    bool is_stored;
    bool ok = check_choice("setup", setup, game_plan_count(plan_of(room), "setups"), err) &&
              branch_from_start(room, member, err) && read_round(room, &round, &is_stored, err) &&
              open_round(room, &(RoundRow){round.branch, round.number, setup}, err) &&
              enter_again(room, &before, err) && set_up(room, setup, err);
    features_free(&before);
    return ok;
}

bool game_apply(Room *room, int64_t member, const Command *command, Error *err) {
    if (!check_plan(room, err))
        return false;
    switch ((GameKind)command->kind) {
    case GAME_START_ROUND:
        return start_round(room, member, err);
    case GAME_AGAIN:
        break;
    }
    return again(room, member, (int)command->setup, err);
}

// ---- As time passes

// Whatever else goes wrong, the world plays on.
static void report(Room *room, bool ok, const Error *err) {
    if (!ok && (err->code == ERROR_STORAGE || err->code == ERROR_DAMAGED))
        storage_fault(room, err);
    else if (!ok)
        room_tell(room, NEWS_NOTICE, NULL, message_notice("warning", "game", err->message));
}

void game_before_tick(Room *room) {
    Error err;
    if (plan_of(room) && world_of(room)->tick == 0 && !timeline_playhead(room->timeline).past)
        report(room, deal_to_all(room, &err), &err);
}

static int target_of(const Room *room, const RoundRow *round) {
    return (int)json_integer_value(game_plan_find(plan_of(room), "setups", round->setup, "target"));
}

static bool finish_round(Room *room, RoundRow round, json_t *scores, Error *err) {
    Blob *packed = message_seal(json_pack("{sO}", "scores", scores), NULL);
    round.ticks = world_of(room)->tick;
    round.scores = blob_bytes(packed);
    Command pause = command_new(CMD_PAUSE);
    bool ok = rows_put_round(timeline_store(room->timeline), &round, err) &&
              serve_for(room, NO_MEMBER, &pause, err);
    blob_release(packed);
    game_send(room, NULL);
    return ok;
}

void game_after_tick(Room *room) {
    int64_t tick = world_of(room)->tick;
    if (!plan_of(room) || tick % TICKS_PER_SECOND != 0 || tick > last_tick(room))
        return;
    RoundRow round;
    bool is_stored;
    Error err;
    bool ok = read_round(room, &round, &is_stored, &err);
    json_t *scores = scoreboard_take(plan_of(room), world_of(room));
    int target = target_of(room, &round);
    if (ok && !round.ticks &&
        (tick == last_tick(room) || (target && scoreboard_score(scores, 0) >= target)))
        ok = finish_round(room, round, scores, &err);
    json_decref(scores);
    report(room, ok, &err);
}

// The current round's scores in full, and the leaders and the total of the others.
static json_t *describe(const Room *room, const Rounds *rounds) {
    const RoundRow *round = &rounds->current;
    json_t *scores = NULL, *map;
    size_t i;
    json_array_foreach (rounds->finished, i, map) {
        json_t *rows = json_object_get(map, "scores");
        double total = 0;
        if (json_integer_value(json_object_get(map, "branch")) == round->branch)
            scores = json_copy(rows);
        for (size_t place = json_array_size(rows); place-- > 0;) {
            total += scoreboard_score(rows, place);
            if (place >= MAX_TEAMS)
                json_array_remove(rows, place);
        }
        json_object_set_new(map, "total", json_real(total));
    }
    int countdown =
        room->game.starts_at > 0 ? (int)fmax(ceil(room->game.starts_at - clock_seconds()), 1) : 0;
    const char *phase = is_over(room, round) ? "over" : has_begun(room) ? "playing" : "ready";
    return json_pack("{ss ss si sI si si si so sO}", "type", "game", "phase", phase, "countdown",
                     countdown, "branch", (json_int_t)round->branch, "number", round->number,
                     "setup", round->setup, "target", target_of(room, round), "scores",
                     scores ? scores : scoreboard_take(plan_of(room), world_of(room)), "rounds",
                     rounds->finished);
}

void game_send(Room *room, Peer *newcomer) {
    Rounds rounds = {0};
    json_t *message = plan_of(room) && room->timeline && read_rounds(room, &rounds, &(Error){0})
                          ? describe(room, &rounds)
                          : NULL;
    if (message && (newcomer || !json_equal(message, room->game.last)))
        room_tell(room, NEWS_GAME, newcomer, message_seal(json_incref(message), NULL));
    if (!newcomer)
        SWAP(room->game.last, message);
    json_decref(message);
    json_decref(rounds.finished);
}

double game_work(Room *room) {
    if (!plan_of(room) || !room->timeline)
        return NEVER;
    double now = clock_seconds();
    if (room->game.starts_at > 0 && now >= room->game.starts_at) {
        Command play = command_new(CMD_PLAY);
        Error err;
        room->game.starts_at = 0;
        report(room,
               storage_allows(room, &play, &err) &&
                   serve_for(room, room->game.starter, &play, &err),
               &err);
        room->game.told_of = ABSENT;
        return 0;
    }
    int64_t changes = room->counters.commands + room->counters.ticks;
    if (changes == room->game.told_of && room->game.starts_at == 0)
        return NEVER;
    if (now >= room->game.news_at) {
        game_send(room, NULL);
        room->game.told_of = changes;
        room->game.news_at = now + NEWS_SECONDS;
    }
    return room->game.starts_at > 0 ? fmin(room->game.news_at, room->game.starts_at)
                                    : room->game.news_at;
}
