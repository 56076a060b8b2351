// Who comes into a room, and who goes.
#include "common/text.h"
#include "proto/lesson_plan.h"
#include "proto/tables.h"
#include "room/message.h"
#include "room/room_internal.h"

Role membership_role(const Peer *peer) {
    return peer->person ? person_role(peer->person) : ROLE_OBSERVER;
}

static bool is_removed(const Room *room, int64_t member) {
    const Person *person = people_find(&room->people, member);
    return person ? person->standing.removed : decisions_keep_out(room, member);
}

bool membership_admits(const Room *room, Role key, int64_t member, Error *err) {
    // The teacher could not remove someone who is not listed, so their token counts for nothing.
    if (key == ROLE_STUDENT && member != NO_MEMBER && !people_find(&room->people, member))
        key = ROLE_OBSERVER;
    if (key != ROLE_TEACHER && is_removed(room, member))
        return FAIL(err, ERROR_FORBIDDEN, "The teacher has removed you from this room.");
    return key != ROLE_OBSERVER || room->config.policy.observers ||
           FAIL(err, ERROR_FORBIDDEN, "This room is closed to observers. Join with its code.");
}

static bool is_stranger(const Room *room, const Peer *peer) {
    return peer->key == ROLE_STUDENT && !people_find(&room->people, peer->member) &&
           !is_removed(room, peer->member);
}

static bool may_stay(const Room *room, const Peer *peer, Error *err) {
    return (is_stranger(room, peer) && peer->has_code && !peer->lapsed) ||
           membership_admits(room, peer->key, peer->member, err);
}

static bool may_enter(const Room *room, const Peer *peer, Error *err) {
    if (is_stranger(room, peer) && room->config.policy.locked)
        return FAIL(err, ERROR_FORBIDDEN,
                    "This room is locked: ask the teacher to let new people in.");
    if (is_stranger(room, peer) && !peer->has_code)
        return FAIL(err, ERROR_FORBIDDEN, "This room does not know you. Join with its code.");
    return may_stay(room, peer, err);
}

// Observers do nothing that is remembered, so nothing is kept of them.
static bool enrol(Room *room, Peer *peer, const Command *hello, Error *err) {
    if (peer->key == ROLE_OBSERVER || peer->watches)
        return true;
    Timeline *file = room->broken ? NULL : room->timeline;
    Person *person = people_find(&room->people, peer->member);
    if (!person && !(person = people_add(&room->people, peer->member, file, err)))
        return false;
    person->standing.has_key = peer->key == ROLE_TEACHER;
    bool is_new = !person->name[0];
    decisions_adopt(room, person);
    if (hello->name[0] && !person->standing.named && (is_new || !person->standing.muted))
        people_name(&room->people, person, hello->name);
    if (!person->name[0])
        TEXT_COPY(person->name, role_info[peer->key].label);
    room->changed |= file != NULL;
    room->stale = true;
    if (file && !person_save(person, file, err))
        return false;
    peer->person = person;
    return true;
}

bool membership_admit(Room *room, int64_t member, Error *err) {
    if (people_find(&room->people, member))
        return true;
    Person *person = people_add(&room->people, member, room->timeline, err);
    if (!person)
        return false;
    people_name(&room->people, person, role_info[ROLE_STUDENT].label);
    decisions_adopt(room, person);
    return person_save(person, room->timeline, err);
}

static bool keeps_playing(const Peer *peer) {
    return peer->person && !peer->interactive;
}

static Blob *welcome(const Room *room, const RoomMessage *message) {
    const Ground *ground = &timeline_world(room->timeline)->ground;
    const Person *person = message->peer->person;
    Role role = membership_role(message->peer);
    const char *name = person                     ? person->name
                       : message->command.name[0] ? message->command.name
                                                  : role_info[role].label;
    json_t *limits = json_pack(
        "{si si si si si si si}", "animals", animal_limit(ground->size), "obstacles", MAX_OBSTACLES,
        "spawn", role == ROLE_TEACHER ? animal_limit(ground->size) : MAX_STUDENT_SPAWN, "step",
        role == ROLE_TEACHER ? MAX_STEP_TICKS : MAX_STUDENT_STEP, "brush", MAX_BRUSH_SIZE,
        "stroke_points", MAX_STROKE_POINTS, "name", MAX_NAME_LENGTH);
    char code[JOIN_CODE_BYTES];
    room->host.join_code(room->host.owner, code);
    json_object_update_new(message->welcome,
                           json_pack("{ss ss ss* si sf so so}", "role", role_info[role].name,
                                     "name", name, "join_code", role == ROLE_TEACHER ? code : NULL,
                                     "size", ground->size, "relief", ground->relief, "limits",
                                     limits, "tables", tables_to_map()));
    if (room->config.lesson)
        json_object_set_new(message->welcome, "lesson",
                            lesson_plan_show(room->config.lesson, role == ROLE_TEACHER));
    return message_seal(json_incref(message->welcome), NULL);
}

void membership_join(Room *room, RoomMessage *message) {
    Peer *peer = message->peer;
    Error err;
    if (!storage_open(room, &err) || !may_enter(room, peer, &err) ||
        !enrol(room, peer, &message->command, &err)) {
        room_message_refuse(message, &err);
        room_reply(room, message);
        if (room->timeline && err.code == ERROR_STORAGE)
            storage_fault(room, &err);
        return;
    }
    peer->wants_own = message->command.mine;
    room_message_answer(message, welcome(room, message));
    room_reply(room, message); // The network's thread may now free it.

    if (!room->peers || (peer->person && !peer->returning))
        room->used_at = clock_seconds();
    room->keepers += keeps_playing(peer);
    peer->joined = true;
    room->ownership.urgent |= peer->wants_own;
    peer->next = room->peers;
    room->peers = peer;
    if (peer->person)
        peer->person->peers++;
    *(peer->person ? &room->editors : &room->observers) += 1;

    play_send_outline(room, peer);
    news_greet(room, peer);
    game_send(room, peer);
    storage_warn(room, peer);
    reviews_refresh(room, peer);
}

void membership_leave(Room *room, Peer *peer) {
    if (!peer->joined)
        return;
    reviews_end(room, peer);
    Peer **link = &room->peers;
    while (*link != peer)
        link = &(*link)->next;
    *link = peer->next;
    if (peer->person)
        peer->person->peers--;
    if (keeps_playing(peer)) {
        room->keepers--;
        room->used_at = clock_seconds();
    }
    *(peer->person ? &room->editors : &room->observers) -= 1;
    peer->joined = false;
    peer->person = NULL;
    room->news.people = room->news.cursors = room->players_unchecked = true;
}

void membership_enforce(Room *room) {
    for (Peer *peer = room->peers, *next; peer; peer = next) {
        next = peer->next;
        Error why;
        if (may_stay(room, peer, &why))
            continue;
        const char *code = is_removed(room, peer->member) ? "removed" : "closed";
        room_tell(room, NEWS_BYE, peer, message_bye(code, why.message, NULL));
        membership_leave(room, peer);
    }
}
