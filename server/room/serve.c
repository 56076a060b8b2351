// Letters to a room: who comes and goes, their commands, and requests for the state.
#include <inttypes.h>
#include <string.h>

#include "common/text.h"
#include "proto/pack.h"
#include "proto/tables.h"
#include "room/inside.h"
#include "room/message.h"

#define SLICE 0.02 // Seconds of serving, before the world has its turn.

static int64_t spawn_limit(const Room *room, Role role) {
    return role == ROLE_TEACHER ? animal_limit(timeline_world(room->timeline)->ground.size)
                                : MAX_STUDENT_SPAWN;
}

static int64_t step_limit(Role role) {
    return role == ROLE_TEACHER ? MAX_STEP_TICKS : MAX_STUDENT_STEP;
}

static json_t *describe_world(const Room *room, Role role) {
    const Ground *ground = &timeline_world(room->timeline)->ground;
    return json_pack("{si sf s{si si sI sI si si si} so}", "size", ground->size, "relief",
                     ground->relief, "limits", "animals", animal_limit(ground->size), "obstacles",
                     MAX_OBSTACLES, "spawn", (json_int_t)spawn_limit(room, role), "step",
                     (json_int_t)step_limit(role), "brush", MAX_BRUSH_SIZE, "stroke_points",
                     MAX_STROKE_POINTS, "name", MAX_NAME_LENGTH, "tables", tables_to_map());
}

// Observers do nothing that is remembered, so their names are not stored.
static bool settle_name(Room *room, const Seat *seat, char name[NAME_BYTES], Error *err) {
    char known[NAME_BYTES] = "";
    bool stored = seat->role != ROLE_OBSERVER;
    bool sound = !stored || timeline_get_name(room->timeline, seat->member, known, err);
    if (!name[0])
        text_copy(name, NAME_BYTES, known[0] ? known : role_info[seat->role].label);
    if (sound && stored && !room->broken && strcmp(name, known) != 0) {
        room->changed = true;
        sound = timeline_set_name(room->timeline, seat->member, name, err);
    }
    return sound;
}

static void serve_join(Room *room, Letter *letter) {
    Seat *seat = letter->seat;
    Error err;
    if (storage_open(room, &err) && !settle_name(room, seat, letter->command.name, &err))
        storage_fault(room, &err);
    if (!room->timeline) {
        letter_refuse(letter, &err);
        room_reply(room, letter);
        return;
    }
    json_object_set_new(letter->welcome, "name", json_string(letter->command.name));
    json_object_update_new(letter->welcome, describe_world(room, seat->role));
    letter_answer(letter, message_seal(json_incref(letter->welcome), NULL));
    room_reply(room, letter);

    if (room->seats++ == 0)
        room->editor_seen_at = clock_seconds();
    room->editors += seat->role != ROLE_OBSERVER;
    seat->joined = true;
    play_send_outline(room, seat);
    storage_warn(room, seat);
    reviews_want_key(room, seat);
}

static void serve_leave(Room *room, Seat *seat) {
    if (!seat->joined)
        return;
    reviews_end(room, seat);
    room->seats--;
    if (seat->role != ROLE_OBSERVER && --room->editors == 0)
        room->editor_seen_at = clock_seconds();
}

// What a resent command is known by. It is empty if the client did not ask for that.
static const char *answer_key(const Letter *letter, Buffer *key) {
    if (letter->id && letter->seat->run[0]) {
        char *id = json_dumps(letter->id, JSON_ENCODE_ANY);
        buffer_printf(key, "%" PRId64 "\n%s\n%s", letter->seat->member, letter->seat->run, id);
        free(id);
    }
    return buffer_text(key);
}

static bool remember_answer(Room *room, Letter *letter, Error *err) {
    Buffer key = {0};
    bool sound =
        !answer_key(letter, &key)[0] ||
        timeline_put_answer(room->timeline, buffer_text(&key), blob_bytes(letter->message), err);
    room->changed |= key.size > 0;
    buffer_free(&key);
    return sound;
}

// Gives the letter its first answer again, if it has had one.
static bool recall_answer(Room *room, Letter *letter, Error *err) {
    Buffer key = {0}, answer = {0};
    bool sound = !answer_key(letter, &key)[0] ||
                 timeline_get_answer(room->timeline, buffer_text(&key), &answer, err);
    if (sound && answer.size > 0)
        letter_answer(letter, blob_new(buffer_bytes(&answer)));
    buffer_free(&key);
    buffer_free(&answer);
    return sound;
}

// The tick in a step's acknowledgement, or ABSENT if it was refused.
static int64_t promised_tick(const Letter *letter) {
    json_t *answer = unpack_message(blob_bytes(letter->message), NULL, &(Error){0});
    const json_t *tick = json_object_get(answer, "tick");
    int64_t promised = tick ? json_integer_value(tick) : ABSENT;
    json_decref(answer);
    return promised;
}

static bool check_limits(const Room *room, const Command *command, Role role, Error *err) {
    if (role != ROLE_TEACHER && command->count > MAX_STUDENT_SPAWN)
        return FAIL(err, ERROR_LIMIT, "\"count\" can be at most %d for a student.",
                    MAX_STUDENT_SPAWN);
    if (command->ticks > step_limit(role))
        return FAIL(err, ERROR_LIMIT, "\"ticks\" can be at most %d for a student.",
                    MAX_STUDENT_STEP);
    return storage_allows(room, command, err);
}

static bool apply(Room *room, const Command *command, int64_t member, Receipt *receipt,
                  Error *err) {
    if (!timeline_apply(room->timeline, command, member, receipt, err))
        return false;
    room->changed = room->stale = true;
    room->counters.commands++;
    room->ticks_dropped = 0;
    room->heavy |= command->count > MAX_STUDENT_SPAWN; // As far as is known before its next tick.
    if (command_is_transport(command->kind)) {
        room->owed = 0;
        room->moving = false;
    }
    serve_end_steps(room, true);
    return true;
}

void serve_own(Room *room, Command command) {
    Error err;
    if (!apply(room, &command, NO_MEMBER, &(Receipt){0}, &err))
        storage_fault(room, &err);
}

// Returns false only if the timeline has failed.
static bool answer_in_order(Room *room, Letter *letter, Error *err) {
    if (!recall_answer(room, letter, err))
        return false;
    if (letter->message) {
        letter->promises = room->changed;
        return true;
    }
    Receipt receipt;
    if (!check_limits(room, &letter->command, letter->seat->role, err)) {
        letter_refuse(letter, err);
        return true;
    }
    letter->promises = true;
    if (apply(room, &letter->command, letter->seat->member, &receipt, err))
        letter_answer(letter, message_ack(letter->id, &receipt));
    else if (err->code == ERROR_STORAGE)
        return false;
    else
        letter_refuse(letter, err);
    return !room->timeline || remember_answer(room, letter, err);
}

Receipt serve_standing(const Room *room) {
    Playhead playhead = timeline_playhead(room->timeline);
    return (Receipt){playhead.last_seq, playhead.at.tick, playhead.epoch, playhead.at.branch,
                     ABSENT};
}

static void answer_privately(Room *room, Letter *letter) {
    Error err;
    if (letter->command.kind == CMD_LIVE)
        reviews_end(room, letter->seat);
    if (letter->command.kind == CMD_REVIEW &&
        !reviews_start(room, letter->seat, &letter->command, &err)) {
        letter_refuse(letter, &err);
        return;
    }
    Receipt standing = serve_standing(room);
    letter_answer(letter, message_ack(letter->id, &standing));
}

static void serve_command(Room *room, Letter *letter) {
    Error err;
    if (letter->message) {
        // The network has answered it.
    } else if (!room->timeline || !letter->seat->joined) {
        error_set(&err, ERROR_STORAGE, "The room's file is not open.");
        letter_refuse(letter, &err);
    } else if (command_is_private(letter->command.kind)) {
        answer_privately(room, letter);
    } else if (!answer_in_order(room, letter, &err)) {
        letter_refuse(letter, &err);
        storage_fault(room, &err);
    } else if (letter->command.kind == CMD_STEP && room->timeline) {
        letter->step_to = timeline_playhead(room->timeline).step_to;
        if (letter->step_to != ABSENT && letter->step_to == promised_tick(letter)) {
            letter->promises = true;
            letter->seat->step = letter;
            letters_push(&room->stepping, letter);
            return;
        }
    }
    letters_push(&room->unsent, letter);
}

void serve_end_steps(Room *room, bool by_command) {
    Playhead playhead = timeline_playhead(room->timeline);
    Error err;
    bool sound = true;
    while (room->stepping.first && room->stepping.first->step_to != playhead.step_to) {
        Letter *letter = letters_pop(&room->stepping);
        letter->seat->step = NULL;
        letters_push(&room->unsent, letter);
        if (!by_command && playhead.at.tick == letter->step_to)
            continue;
        Error cause;
        if (room->quota == QUOTA_FULL)
            error_set(&cause, ERROR_LIMIT,
                      "The step was cut short: the room has used all its disk space.");
        else
            error_set(&cause, ERROR_INTERRUPTED,
                      "The step was cut short: someone else moved the playhead.");
        letter_refuse(letter, &cause);
        sound = sound && remember_answer(room, letter, &err);
    }
    if (!sound)
        storage_fault(room, &err);
}

static void serve_state(Room *room, StateQuery *query) {
    Error *err = &query->err;
    if (!storage_open(room, err))
        return;
    // The past is read from the file. If this fails, the room falls back to what the file holds.
    if (query->tick != ABSENT || timeline_playhead(room->timeline).past)
        storage_commit(room, err);
    if (!room->timeline)
        return;

    Playhead playhead = timeline_playhead(room->timeline);
    query->moment =
        query->tick == ABSENT ? playhead.at : (Moment){playhead.at.branch, query->tick, ABSENT};
    query->place =
        (StatePlace){query->moment.tick, playhead.head, playhead.at.branch, playhead.paused};
    if (query->tick > playhead.head) {
        error_set(err, ERROR_NOT_FOUND, "Tick %." PRId64 " has not happened: the last is %" PRId64,
                  query->tick, playhead.head);
    } else if (query->tick == ABSENT ? playhead.past : query->tick < playhead.head) {
        query->outcome = QUERY_PAST;
    } else {
        query->outcome = QUERY_LIVE;
        query->world = world_copy(timeline_world(room->timeline));
    }
}

static void serve(Room *room, Letter *letter) {
    if (letter->kind == LETTER_JOIN) {
        serve_join(room, letter);
    } else if (letter->kind == LETTER_COMMAND) {
        serve_command(room, letter);
    } else if (letter->kind == LETTER_LEAVE) {
        serve_leave(room, letter->seat);
        letters_push(&room->unsent, letter);
    } else if (letter->kind == LETTER_STATE) {
        serve_state(room, letter->query);
        room_reply(room, letter);
    } else {
        reviews_want_key(room, letter->seat);
        letter_free(letter);
    }
}

double serve_work(Room *room) {
    double end = clock_seconds() + SLICE;
    Letters held = {0};
    for (Letter *letter; clock_seconds() < end && (letter = letters_pop(&room->waiting));) {
        if (letter->seat && letter->seat->step && letter->kind != LETTER_KEY_WANTED) {
            letters_push(&held, letter);
            continue;
        }
        const Letter *step = room->stepping.first;
        serve(room, letter);
        if (step && room->stepping.first != step)
            break; // Letters that were held for that step come before the rest.
    }
    if (room->waiting.first)
        room_keep_waiting(room);
    bool more = room->waiting.first || held.first;
    letters_move(&held, &room->waiting);
    room->waiting = held;
    return more ? 0 : NEVER;
}
