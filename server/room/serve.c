// Messages to a room, each served in its turn.
#include <inttypes.h>

#include "common/text.h"
#include "proto/command_table.h"
#include "proto/labels.h"
#include "room/message.h"
#include "room/room_internal.h"

#define SLICE 0.02 // Seconds of serving, before the world has its turn.
#define TURN 0.01  // Seconds for one peer's commands, before those of the others who are waiting.

static void refuse_step(const Room *room, RoomMessage *message) {
    Error cause;
    if (room->quota == QUOTA_FULL)
        error_set(&cause, ERROR_FULL,
                  "The step was cut short: the room has used all its disk space.");
    else
        error_set(&cause, ERROR_INTERRUPTED,
                  "The step was cut short: someone else moved the playhead.");
    room_message_refuse(message, &cause);
}

// Returns whether the step's answer must wait. A resent one may have been cut short meanwhile.
static bool await_step(Room *room, RoomMessage *message) {
    Playhead playhead = timeline_playhead(room->timeline);
    Moment end = message->step_end;
    if (end.tick <= playhead.head || end.branch != playhead.at.branch)
        return false;
    if (end.tick != playhead.step_to) {
        refuse_step(room, message);
        return false;
    }
    message->promises = true;
    message->peer->step = message;
    room_messages_push(&room->stepping, message);
    return true;
}

// An answer that promises nothing, and has none to follow, need not cost a commit.
static void send_in_turn(Room *room, RoomMessage *message) {
    if (message->promises || room->unsent.first)
        room_messages_push(&room->unsent, message);
    else
        room_reply(room, message);
}

// With no peer, the command is the room's own doing.
static bool apply(Room *room, const Command *command, const Peer *peer, int64_t member,
                  Receipt *receipt, Error *err) {
    Bounds bounds = permission_bounds(room);
    bool is_bound = peer && membership_role(peer) != ROLE_TEACHER;
    if (!timeline_apply_within(room->timeline, command, member, is_bound ? &bounds : NULL, receipt,
                               err))
        return false;
    room->changed = room->stale = true;
    room->counters.commands++;
    room->ticks_dropped = 0;
    room->heavy |= command->count > MAX_STUDENT_SPAWN; // As far as is known before its next tick.
    room->ownership.urgent |= command->fork || command->kind == CMD_CHECKOUT ||
                              command_info[command->kind].changes & CHANGES_THINGS;
    if (command_is_playback(command->kind)) {
        room->players_unchecked = true;
        room->game.starts_at = 0;
        room->owed = 0;
        room->moving = false;
    }
    if (command->kind == CMD_SPECIES && !naming_apply(room, peer, command, err))
        return false;
    return (!command_is_playback(command->kind) || play_set_idle(room, false, err)) &&
           serve_end_steps(room, true, err);
}

bool serve_for(Room *room, int64_t member, const Command *command, Error *err) {
    return apply(room, command, NULL, member, &(Receipt){0}, err);
}

void serve_own(Room *room, Command command) {
    Error err;
    if (!serve_for(room, NO_MEMBER, &command, &err))
        storage_fault(room, &err);
}

// `receipt` starts as the playhead.
static bool carry_out(Room *room, const Peer *peer, const Command *command, Receipt *receipt,
                      Error *err) {
    if (command_is_about_class(command->kind))
        return teacher_apply(room, peer, command, err);
    if (command->kind != CMD_ENTER && !command_is_about_game(command->kind))
        return apply(room, command, peer, peer->member, receipt, err);
    bool done = command->kind == CMD_ENTER ? game_enter(room, peer->member, command, err)
                                           : game_apply(room, peer->member, command, err);
    *receipt = serve_standing(room);
    return done;
}

// Returns false only if the timeline has failed.
static bool answer_in_order(Room *room, RoomMessage *message, Error *err) {
    if (!answers_recall(room, message, err))
        return false;
    if (message->packed) {
        message->promises = room->changed;
        return true;
    }
    Command *command = &message->command;
    Receipt receipt = serve_standing(room);
    if (!permission_check(room, message->peer, command, err)) {
        room_message_refuse(message, err);
        return true;
    }
    // Another steer is on its way, so it is not worth a wait for the disk, or a place on it.
    bool is_passing = command->kind == CMD_STEER && !command->fork;
    message->promises = !is_passing;
    storage_prepare(room, command);
    if (carry_out(room, message->peer, command, &receipt, err)) {
        room_message_answer(message, message_ack(message->id, &receipt));
        message->step_end = (Moment){receipt.branch, receipt.tick};
    } else if (err->code == ERROR_STORAGE) {
        return false;
    } else {
        room_message_refuse(message, err);
    }
    // Moving the playhead twice does no harm, and a full room has no space to remember it.
    bool is_cheap = command_is_playback(command->kind) && command->kind != CMD_STEP;
    return !room->timeline || is_passing || (is_cheap && room->quota == QUOTA_FULL) ||
           answers_keep(room, message, err);
}

Receipt serve_standing(const Room *room) {
    Playhead playhead = timeline_playhead(room->timeline);
    return (Receipt){playhead.last_seq, playhead.at.tick, playhead.epoch, playhead.at.branch,
                     ABSENT};
}

static void answer_privately(Room *room, RoomMessage *message) {
    const Command *command = &message->command;
    Error err;
    if (!permission_check(room, message->peer, command, &err) ||
        (command->kind == CMD_REVIEW && !reviews_start(room, message->peer, command, &err))) {
        room_message_refuse(message, &err);
        return;
    }
    if (command->kind == CMD_ACTIVITY || command->kind == CMD_LOOK) {
        room_message_answer(message,
                            command->kind == CMD_LOOK
                                ? steering_look(room, message->id, message->peer->member, &err)
                                : news_page(room, message->id, command, &err));
        if (!message->packed)
            room_message_refuse(message, &err);
        return;
    }
    if (command->kind == CMD_LIVE)
        reviews_end(room, message->peer);
    if (command->kind == CMD_CURSOR)
        news_move_cursor(room, message->peer->person, command);
    Receipt standing = serve_standing(room);
    if ((command->kind != CMD_CURSOR && command->kind != CMD_ACTIVE) || message->id)
        room_message_answer(message, message_ack(message->id, &standing));
}

static void serve_command(Room *room, RoomMessage *message) {
    Error err;
    long long accepted = room->counters.commands;
    bool is_read = !message->packed && message->peer->joined;
    if (is_read)
        play_note_use(room, message->peer, &message->command);
    if (message->packed) {
        // The network has answered it.
    } else if (!message->peer->joined) {
        error_set(&err, ERROR_FORBIDDEN, "You are not in the room.");
        room_message_refuse(message, &err);
    } else if (!room->timeline) {
        error_set(&err, ERROR_STORAGE, "The room's file is not open.");
        room_message_refuse(message, &err);
    } else if (command_is_private(message->command.kind)) {
        answer_privately(room, message);
    } else if (!answer_in_order(room, message, &err)) {
        room_message_refuse(message, &err);
        storage_fault(room, &err);
    } else if (message->command.kind == CMD_STEP && room->timeline && await_step(room, message)) {
        return;
    }
    message->by_teacher = is_read && command_is_about_class(message->command.kind) &&
                          membership_role(message->peer) == ROLE_TEACHER;
    if (room_is_brake(message->command.kind))
        atomic_store(&message->peer->brake_refused, room->counters.commands == accepted);
    send_in_turn(room, message);
}

bool serve_end_steps(Room *room, bool by_command, Error *err) {
    Playhead playhead = timeline_playhead(room->timeline);
    while (room->stepping.first && room->stepping.first->step_end.tick != playhead.step_to) {
        RoomMessage *message = room_messages_pop(&room->stepping);
        message->peer->step = NULL;
        room_messages_push(&room->unsent, message);
        if (!by_command && playhead.at.tick == message->step_end.tick)
            continue;
        refuse_step(room, message);
        if (!answers_keep(room, message, err)) {
            err->code = ERROR_STORAGE; // Whatever the cause, the playhead's move is not kept.
            return false;
        }
    }
    return true;
}

static void serve_relay(Room *room, RoomMessage *message) {
    Error err;
    if (!storage_open(room, &err) ||
        (message->command.kind != CMD_MEMBER && !storage_allows(room, &message->command, &err))) {
        room_message_refuse(message, &err);
    } else if (teacher_apply(room, NULL, &message->command, &err)) {
        Receipt standing = serve_standing(room);
        room_message_answer(message, message_ack(NULL, &standing));
        message->promises = true;
    } else {
        room_message_refuse(message, &err);
        if (room->timeline && err.code == ERROR_STORAGE)
            storage_fault(room, &err);
    }
    send_in_turn(room, message);
}

static Asker describe_asker(const Room *room, const StateQuery *query) {
    const Person *person = people_find(&room->people, query->member);
    bool is_unlisted = query->member != NO_MEMBER && !person && query->key == ROLE_STUDENT;
    Asker who = {is_unlisted ? ROLE_OBSERVER : query->key,
                 .at_start = timeline_playhead(room->timeline).at.tick == 0,
                 .exposure.lived = timeline_ticks_lived(room->timeline)};
    TEXT_COPY(who.exposure.room, room->name);
    who.runs_room = query->key == ROLE_TEACHER;
    if (person && query->key != ROLE_OBSERVER) {
        who.runs_room |= person_role(person) == ROLE_TEACHER;
        who.muted = person->standing.muted;
        TEXT_COPY(who.name, person->name);
    }
    return who;
}

static void serve_state(Room *room, StateQuery *query) {
    Error *err = &query->err;
    if (!storage_open(room, err) || !membership_admits(room, query->key, query->member, err) ||
        (query->for_groups && !decisions_sync(room, true, err)))
        return;
    query->who = describe_asker(room, query);
    query->config = (RoomConfig){room->config.policy, .lesson = json_deep_copy(room->config.lesson),
                                 .labels = labels_show(room->config.labels, query->who.runs_room)};
    // The past is read from the file. If this fails, the room falls back to what the file holds.
    bool past = query->tick != ABSENT || timeline_playhead(room->timeline).past;
    if (query->wants == WANT_FILE || query->for_groups || (query->wants == WANT_STATE && past))
        storage_commit(room, err);
    if (!room->timeline)
        return;

    Playhead playhead = timeline_playhead(room->timeline);
    query->moment =
        query->tick == ABSENT ? playhead.at : (Moment){playhead.at.branch, query->tick, ABSENT};
    query->game_start = game_start(room);
    query->place = (StatePlace){query->moment.tick, playhead.head, playhead.at.branch,
                                playhead.paused, query->config.labels};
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

static void serve(Room *room, RoomMessage *message) {
    Peer *peer = message->peer;
    if (message->kind == ROOM_MESSAGE_JOIN) {
        membership_join(room, message);
    } else if (message->kind == ROOM_MESSAGE_COMMAND) {
        double start = clock_seconds();
        serve_command(room, message);
        double seconds = clock_seconds() - start;
        permission_charge(room, peer, seconds);
        peer->spent = seconds + (peer->round == room->round ? peer->spent : 0);
        peer->round = room->round;
    } else if (message->kind == ROOM_MESSAGE_LEAVE) {
        membership_leave(room, peer);
        send_in_turn(room, message);
    } else if (message->kind == ROOM_MESSAGE_RELAY) {
        serve_relay(room, message);
    } else if (message->kind == ROOM_MESSAGE_STATE && message->query->wants == WANT_WORKSHEET) {
        message->promises = worksheet_serve(room, message->query);
        send_in_turn(room, message);
    } else if (message->kind == ROOM_MESSAGE_STATE) {
        serve_state(room, message->query);
        room_reply(room, message);
    } else {
        peer->interest = message->interest;
        reviews_refresh(room, peer);
        room_reply(room, message);
    }
}

static bool must_wait(Room *room, const RoomMessage *message, bool only_teachers) {
    // An interest, because its peer's ROOM_MESSAGE_LEAVE could pass it.
    if (message->kind == ROOM_MESSAGE_INTEREST || message->kind == ROOM_MESSAGE_RELAY)
        return false;
    if (message->kind == ROOM_MESSAGE_STATE)
        return only_teachers;
    const Peer *peer = message->peer;
    bool had_turn = peer->round == room->round && peer->spent > TURN;
    return peer->step || permission_must_rest(room, message->peer) ||
           (only_teachers ? peer->key != ROLE_TEACHER : had_turn) || branching_holds(room, message);
}

// Returns whether it came to the end of the messages.
static bool serve_some(Room *room, bool only_teachers) {
    double end = clock_seconds() + SLICE;
    RoomMessageQueue held = {0};
    for (RoomMessage *message; (message = room_messages_pop(&room->waiting));) {
        if (must_wait(room, message, only_teachers)) {
            room_messages_push(&held, message);
            continue;
        }
        const RoomMessage *step = room->stepping.first;
        serve(room, message);
        // Messages that were held for a step that has ended come before the rest.
        if (clock_seconds() >= end || (step && room->stepping.first != step))
            break;
    }
    bool finished = !room->waiting.first;
    room_messages_move(&held, &room->waiting);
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
    for (const RoomMessage *message = room->waiting.first; message; message = message->next) {
        bool rests = message->peer && permission_must_rest(room, message->peer);
        due = fmin(due, rests ? clock_seconds() + BEAT : 0);
        if (!rests && !(message->peer && (message->peer->step || message->peer->awaits_branch))) {
            room_keep_waiting(room);
            break;
        }
    }
    return due;
}
