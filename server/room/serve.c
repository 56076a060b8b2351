// Letters to a room, each served in its turn.
#include <inttypes.h>

#include "proto/pack.h"
#include "room/inside.h"
#include "room/message.h"

#define SLICE 0.02 // Seconds of serving, before the world has its turn.
#define TURN 0.01  // Seconds for one seat's commands, before those of the others who are waiting.

// Where a step's acknowledgement says that it ends. Of a refusal, the tick is ABSENT.
static Moment promised_end(const Letter *letter) {
    json_t *answer = unpack_message(blob_bytes(letter->message), NULL, &(Error){0});
    const json_t *tick = json_object_get(answer, "tick");
    Moment end = {json_integer_value(json_object_get(answer, "branch")),
                  tick ? json_integer_value(tick) : ABSENT};
    json_decref(answer);
    return end;
}

static void refuse_step(const Room *room, Letter *letter) {
    Error cause;
    if (room->quota == QUOTA_FULL)
        error_set(&cause, ERROR_FULL,
                  "The step was cut short: the room has used all its disk space.");
    else
        error_set(&cause, ERROR_INTERRUPTED,
                  "The step was cut short: someone else moved the playhead.");
    letter_refuse(letter, &cause);
}

// Returns whether the step's answer must wait. A resent one may have been cut short meanwhile.
static bool await_step(Room *room, Letter *letter) {
    Playhead playhead = timeline_playhead(room->timeline);
    Moment end = promised_end(letter);
    if (end.tick <= playhead.head || end.branch != playhead.at.branch)
        return false;
    if (end.tick != playhead.step_to) {
        refuse_step(room, letter);
        return false;
    }
    letter->step_to = end.tick;
    letter->promises = true;
    letter->seat->step = letter;
    letters_push(&room->stepping, letter);
    return true;
}

// An answer that promises nothing, and has none to follow, need not cost a commit.
static void send_in_turn(Room *room, Letter *letter) {
    if (letter->promises || room->unsent.first)
        letters_push(&room->unsent, letter);
    else
        room_reply(room, letter);
}

// With no seat, the command is the server's own.
static bool apply(Room *room, const Command *command, const Seat *seat, Receipt *receipt,
                  Error *err) {
    Bounds bounds = permit_bounds(room);
    bool is_bound = seat && door_role(seat) != ROLE_TEACHER;
    if (!timeline_apply_within(room->timeline, command, seat ? seat->member : NO_MEMBER,
                               is_bound ? &bounds : NULL, receipt, err))
        return false;
    room->changed = room->stale = true;
    room->counters.commands++;
    room->ticks_dropped = 0;
    room->heavy |= command->count > MAX_STUDENT_SPAWN; // As far as is known before its next tick.
    if (command_is_transport(command->kind)) {
        room->owed = 0;
        room->moving = false;
    }
    return (!command_is_transport(command->kind) || play_set_idle(room, false, err)) &&
           serve_end_steps(room, true, err);
}

void serve_own(Room *room, Command command) {
    Error err;
    if (!apply(room, &command, NULL, &(Receipt){0}, &err))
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
    Command *command = &letter->command;
    Receipt receipt = serve_standing(room);
    if (!permit_command(room, letter->seat, command, err)) {
        letter_refuse(letter, err);
        return true;
    }
    letter->promises = true;
    storage_prepare(room, command);
    if (command_is_about_class(command->kind) ? teacher_apply(room, letter->seat, command, err)
                                              : apply(room, command, letter->seat, &receipt, err))
        letter_answer(letter, message_ack(letter->id, &receipt));
    else if (err->code == ERROR_STORAGE)
        return false;
    else
        letter_refuse(letter, err);
    // Moving the playhead twice does no harm, and a full room has no space to remember it.
    bool is_cheap = command_is_transport(command->kind) && command->kind != CMD_STEP;
    return !room->timeline || (is_cheap && room->quota == QUOTA_FULL) ||
           answers_keep(room, letter, err);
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
    if (command->kind == CMD_ACTIVITY) {
        letter_answer(letter, news_page(room, letter->id, command, &err));
        if (!letter->message)
            letter_refuse(letter, &err);
        return;
    }
    if (command->kind == CMD_LIVE)
        reviews_end(room, letter->seat);
    if (command->kind == CMD_CURSOR)
        news_move_cursor(room, letter->seat->person, command);
    Receipt standing = serve_standing(room);
    if ((command->kind != CMD_CURSOR && command->kind != CMD_ACTIVE) || letter->id)
        letter_answer(letter, message_ack(letter->id, &standing));
}

static void serve_command(Room *room, Letter *letter) {
    Error err;
    long long accepted = room->counters.commands;
    bool is_read = !letter->message && letter->seat->joined;
    if (is_read)
        play_note_use(room, letter->seat, &letter->command);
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
    } else if (letter->command.kind == CMD_STEP && room->timeline && await_step(room, letter)) {
        return;
    }
    letter->by_teacher = is_read && command_is_about_class(letter->command.kind) &&
                         door_role(letter->seat) == ROLE_TEACHER;
    if (room_is_brake(letter->command.kind))
        atomic_store(&letter->seat->brake_refused, room->counters.commands == accepted);
    send_in_turn(room, letter);
}

bool serve_end_steps(Room *room, bool by_command, Error *err) {
    Playhead playhead = timeline_playhead(room->timeline);
    while (room->stepping.first && room->stepping.first->step_to != playhead.step_to) {
        Letter *letter = letters_pop(&room->stepping);
        letter->seat->step = NULL;
        letters_push(&room->unsent, letter);
        if (!by_command && playhead.at.tick == letter->step_to)
            continue;
        refuse_step(room, letter);
        if (!answers_keep(room, letter, err)) {
            err->code = ERROR_STORAGE; // Whatever the cause, the playhead's move is not kept.
            return false;
        }
    }
    return true;
}

static void serve_relay(Room *room, Letter *letter) {
    Error err;
    if (!storage_open(room, &err) ||
        (letter->command.kind != CMD_MEMBER && !storage_allows(room, &letter->command, &err))) {
        letter_refuse(letter, &err);
    } else if (teacher_apply(room, NULL, &letter->command, &err)) {
        Receipt standing = serve_standing(room);
        letter_answer(letter, message_ack(NULL, &standing));
        letter->promises = true;
    } else {
        letter_refuse(letter, &err);
        if (room->timeline && err.code == ERROR_STORAGE)
            storage_fault(room, &err);
    }
    send_in_turn(room, letter);
}

static void serve_state(Room *room, StateQuery *query) {
    Error *err = &query->err;
    if (!storage_open(room, err) || !door_admits(room, query->key, query->member, err) ||
        (query->for_groups && !rulings_sync(room, true, err)))
        return;
    query->charter =
        (Charter){room->charter.policy, .lesson = json_deep_copy(room->charter.lesson)};
    // The past is read from the file. If this fails, the room falls back to what the file holds.
    bool past = query->tick != ABSENT || timeline_playhead(room->timeline).past;
    if (query->wants == WANT_FILE || query->for_groups || (query->wants == WANT_STATE && past))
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
    } else if (query->wants != WANT_STATE ||
               (query->tick == ABSENT ? playhead.past : query->tick < playhead.head)) {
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
        double seconds = clock_seconds() - start;
        permit_charge(room, seat, seconds);
        seat->spent = seconds + (seat->round == room->round ? seat->spent : 0);
        seat->round = room->round;
    } else if (letter->kind == LETTER_LEAVE) {
        door_leave(room, seat);
        send_in_turn(room, letter);
    } else if (letter->kind == LETTER_RELAY) {
        serve_relay(room, letter);
    } else if (letter->kind == LETTER_STATE) {
        serve_state(room, letter->query);
        room_reply(room, letter);
    } else {
        seat->wish = letter->wish;
        reviews_refresh(room, seat);
        room_reply(room, letter);
    }
}

static bool must_wait(const Room *room, const Letter *letter, bool only_teachers) {
    // A wish, because its seat's LETTER_LEAVE could pass it.
    if (letter->kind == LETTER_WISH || letter->kind == LETTER_RELAY)
        return false;
    if (letter->kind == LETTER_STATE)
        return only_teachers;
    const Seat *seat = letter->seat;
    bool had_turn = seat->round == room->round && seat->spent > TURN;
    return seat->step || permit_must_rest(room, letter->seat) ||
           (only_teachers ? seat->key != ROLE_TEACHER : had_turn);
}

// Returns whether it came to the end of the letters.
static bool serve_some(Room *room, bool only_teachers) {
    double end = clock_seconds() + SLICE;
    Letters held = {0};
    for (Letter *letter; (letter = letters_pop(&room->waiting));) {
        if (must_wait(room, letter, only_teachers)) {
            letters_push(&held, letter);
            continue;
        }
        const Letter *step = room->stepping.first;
        serve(room, letter);
        // Letters that were held for a step that has ended come before the rest.
        if (clock_seconds() >= end || (step && room->stepping.first != step))
            break;
    }
    bool finished = !room->waiting.first;
    letters_move(&held, &room->waiting);
    room->waiting = held;
    return finished;
}

// However much the others have asked for, a teacher can put a stop to it at once.
double serve_work(Room *room) {
    if (serve_some(room, false))
        room->round++;
    else
        serve_some(room, true);
    double due = NEVER;
    for (const Letter *letter = room->waiting.first; letter; letter = letter->next) {
        bool rests = letter->seat && permit_must_rest(room, letter->seat);
        due = fmin(due, rests ? clock_seconds() + BEAT : 0);
        if (!rests && !(letter->seat && letter->seat->step)) {
            room_keep_waiting(room);
            break;
        }
    }
    return due;
}
