// Letters to a room, each served in its turn.
#include <inttypes.h>

#include "proto/pack.h"
#include "room/inside.h"
#include "room/message.h"

#define SLICE 0.02 // Seconds of serving, before the world has its turn.

// The tick in a step's acknowledgement, or ABSENT if it was refused.
static int64_t promised_tick(const Letter *letter) {
    json_t *answer = unpack_message(blob_bytes(letter->message), NULL, &(Error){0});
    const json_t *tick = json_object_get(answer, "tick");
    int64_t promised = tick ? json_integer_value(tick) : ABSENT;
    json_decref(answer);
    return promised;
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
    if (!answers_recall(room, letter, err))
        return false;
    if (letter->message) {
        letter->promises = room->changed;
        return true;
    }
    const Command *command = &letter->command;
    Receipt receipt = serve_standing(room);
    if (!permit_command(room, letter->seat, command, err)) {
        letter_refuse(letter, err);
        return true;
    }
    letter->promises = true;
    if (command_is_about_class(command->kind)
            ? teacher_apply(room, letter->seat, command, err)
            : apply(room, command, letter->seat->member, &receipt, err))
        letter_answer(letter, message_ack(letter->id, &receipt));
    else if (err->code == ERROR_STORAGE)
        return false;
    else
        letter_refuse(letter, err);
    return !room->timeline || answers_keep(room, letter, err);
}

Receipt serve_standing(const Room *room) {
    Playhead playhead = timeline_playhead(room->timeline);
    return (Receipt){playhead.last_seq, playhead.at.tick, playhead.epoch, playhead.at.branch,
                     ABSENT};
}

static void answer_privately(Room *room, Letter *letter) {
    const Command *command = &letter->command;
    Error err;
    if (!permit_command(room, letter->seat, command, &err) ||
        (command->kind == CMD_REVIEW && !reviews_start(room, letter->seat, command, &err))) {
        letter_refuse(letter, &err);
        return;
    }
    if (command->kind == CMD_LIVE)
        reviews_end(room, letter->seat);
    if (command->kind == CMD_CURSOR)
        news_move_cursor(room, letter->seat->person, command);
    Receipt standing = serve_standing(room);
    if (command->kind != CMD_CURSOR || letter->id)
        letter_answer(letter, message_ack(letter->id, &standing));
}

static void serve_command(Room *room, Letter *letter) {
    Error err;
    if (letter->message) {
        // The network has answered it.
    } else if (!letter->seat->joined) {
        error_set(&err, ERROR_FORBIDDEN, "You are not in the room.");
        letter_refuse(letter, &err);
    } else if (!room->timeline) {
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
        sound = sound && answers_keep(room, letter, &err);
    }
    if (!sound)
        storage_fault(room, &err);
}

static void serve_state(Room *room, StateQuery *query) {
    Error *err = &query->err;
    if (!storage_open(room, err) || !door_admits(room, query->key, err))
        return;
    query->policy = room->charter.policy;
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
        error_set(err, ERROR_NOT_FOUND,
                  "Tick %" PRId64 " has not happened: the last is %" PRId64 ".", query->tick,
                  playhead.head);
    } else if (query->tick == ABSENT ? playhead.past : query->tick < playhead.head) {
        query->outcome = QUERY_PAST;
    } else {
        query->outcome = QUERY_LIVE;
        query->world = world_copy(timeline_world(room->timeline));
    }
}

static void serve(Room *room, Letter *letter) {
    Seat *seat = letter->seat;
    if (letter->kind == LETTER_JOIN) {
        door_join(room, letter);
    } else if (letter->kind == LETTER_COMMAND) {
        double start = clock_seconds();
        serve_command(room, letter);
        permit_charge(seat, clock_seconds() - start);
    } else if (letter->kind == LETTER_LEAVE) {
        door_leave(room, seat);
        letters_push(&room->unsent, letter);
    } else if (letter->kind == LETTER_STATE) {
        serve_state(room, letter->query);
        room_reply(room, letter);
    } else {
        reviews_want_key(room, seat);
        letter_free(letter);
    }
}

double serve_work(Room *room) {
    double end = clock_seconds() + SLICE;
    Letters held = {0};
    for (Letter *letter; clock_seconds() < end && (letter = letters_pop(&room->waiting));) {
        if (letter->kind != LETTER_STATE && letter->kind != LETTER_KEY_WANTED &&
            letter->seat->step) {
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
