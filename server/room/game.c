// Runs a lesson's game: the countdown, the end of a round, "again", and the news of it all.
#include "common/memory.h"
#include "proto/command_form.h"
#include "proto/game_plan.h"
#include "room/entries.h"
#include "room/scoreboard.h"

#define NEWS_SECONDS 0.25

enum { COUNTDOWN_SECONDS = 3 };

// ---- Commands

static bool start_round(Room *room, const RoundRow *round, int64_t member, Error *err) {
    if (rounds_has_begun(room, round))
        return FAIL(err, ERROR_CONFLICT, "This round has begun. Use \"again\" for another.");
    Command to_head = command_new(CMD_SEEK);
    to_head.tick = MAX_TICK;
    if ((timeline_playhead(room->timeline).past && !serve_for(room, member, &to_head, err)) ||
        !entries_deal(room, err))
        return false;
    room->game.starts_at = clock_seconds() + COUNTDOWN_SECONDS;
    room->game.starter = member;
    return true;
}

// It lets go of nothing, and is only there to be an edit: first so that the start is in the past,
// and then to branch from it.
static bool branch_from_start(Room *room, const RoundRow *round, int64_t member, Error *err) {
    Command release = command_new(CMD_RELEASE), seek = command_new(CMD_SEEK);
    Moment start;
    if (!timeline_start(room->timeline, &start, err))
        return false;
    if (start.tick > 0)
        return FAIL(err, ERROR_NOT_FOUND,
                    "This room's history no longer reaches back to the game's start. Make a new "
                    "room from the lesson.");
    seek.tick = 0;
    seek.seq = round->start;
    if (!serve_for(room, member, &seek, err) ||
        (!timeline_playhead(room->timeline).past &&
         (!serve_for(room, member, &release, err) || !serve_for(room, member, &seek, err))))
        return false;
    release.fork = true;
    return serve_for(room, member, &release, err);
}

static bool set_up(Room *room, int setup, Error *err) {
    const json_t *commands = game_plan_find(game_plan_of(room), "setups", setup, "commands");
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

static bool again(Room *room, const RoundRow *last, int64_t member, int setup, Error *err) {
    Features before = features_share(&timeline_world(room->timeline)->features);
    RoundRow next;
    bool ok =
        entries_check_choice("setup", setup, game_plan_count(game_plan_of(room), "setups"), err) &&
        branch_from_start(room, last, member, err) && rounds_current(room, &next, err) &&
        rounds_put(room, &(RoundRow){next.branch, next.number, setup, last->start}, err) &&
        entries_renew(room, &before, err) && set_up(room, setup, err);
    features_free(&before);
    return ok;
}

Moment game_start(const Room *room) {
    RoundRow round;
    Moment first;
    Error err;
    bool is_known = rounds_current(room, &round, &err) &&
                    timeline_start(room->timeline, &first, &err) && first.tick == 0;
    return is_known ? (Moment){round.branch, 0, round.start} : (Moment){ABSENT, ABSENT, ABSENT};
}

bool game_apply(Room *room, int64_t member, const Command *command, Error *err) {
    RoundRow round;
    if (!rounds_current(room, &round, err))
        return false;
    switch ((GameKind)command->kind) {
    case GAME_START_ROUND:
        return start_round(room, &round, member, err);
    case GAME_AGAIN:
        break;
    }
    return again(room, &round, member, (int)command->setup, err);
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
    if (game_plan_of(room) && timeline_world(room->timeline)->tick == 0 &&
        !timeline_playhead(room->timeline).past)
        report(room, entries_deal(room, &err), &err);
}

static int target_of(const Room *room, const RoundRow *round) {
    return (int)json_integer_value(
        game_plan_find(game_plan_of(room), "setups", round->setup, "target"));
}

static bool finish_round(Room *room, RoundRow round, json_t *scores, Error *err) {
    Blob *packed = message_seal(json_pack("{sO}", "scores", scores), NULL);
    round.ticks = timeline_world(room->timeline)->tick;
    round.scores = blob_bytes(packed);
    Command pause = command_new(CMD_PAUSE);
    bool ok = rounds_put(room, &round, err) && serve_for(room, NO_MEMBER, &pause, err);
    blob_release(packed);
    game_send(room, NULL);
    return ok;
}

static bool finish_if_due(Room *room, RoundRow round, Error *err) {
    const World *world = timeline_world(room->timeline);
    bool is_time = world->tick == rounds_last_tick(room);
    int target = target_of(room, &round);
    if (round.ticks || (!is_time && !target))
        return true;
    json_t *scores = scoreboard_take(game_plan_of(room), world);
    bool ok = (!is_time && scoreboard_score(scores, 0) < target) ||
              finish_round(room, round, scores, err);
    json_decref(scores);
    return ok;
}

void game_after_tick(Room *room) {
    int64_t tick = timeline_world(room->timeline)->tick;
    if (!game_plan_of(room) || tick % TICKS_PER_SECOND != 0 || tick > rounds_last_tick(room))
        return;
    RoundRow round;
    Error err;
    report(room, rounds_current(room, &round, &err) && finish_if_due(room, round, &err), &err);
}

// The current round's scores in full, and the leaders and the total of the others.
static json_t *describe(const Room *room, const RoundRow *round, json_t *finished) {
    json_t *scores = NULL, *map;
    size_t i;
    json_array_foreach (finished, i, map) {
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
    const char *phase = rounds_is_over(room, round)     ? "over"
                        : rounds_has_begun(room, round) ? "playing"
                                                        : "ready";
    return json_pack("{ss ss si sI si si si so sO}", "type", "game", "phase", phase, "countdown",
                     countdown, "branch", (json_int_t)round->branch, "number", round->number,
                     "setup", round->setup, "target", target_of(room, round), "scores",
                     scores ? scores
                            : scoreboard_take(game_plan_of(room), timeline_world(room->timeline)),
                     "rounds", finished);
}

void game_send(Room *room, Peer *newcomer) {
    RoundRow round;
    Error err;
    json_t *finished =
        room->timeline && rounds_current(room, &round, &err) ? rounds_finished(room, &err) : NULL;
    json_t *message = finished ? describe(room, &round, finished) : NULL;
    if (message && (newcomer || !json_equal(message, room->game.last)))
        room_tell(room, NEWS_GAME, newcomer, message_seal(json_incref(message), NULL));
    if (!newcomer)
        SWAP(room->game.last, message);
    json_decref(message);
    json_decref(finished);
}

double game_work(Room *room) {
    if (!game_plan_of(room) || !room->timeline)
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
