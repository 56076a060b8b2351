// Who comes into a room, and who goes.
#include "common/text.h"
#include "proto/lesson_plan.h"
#include "proto/tables.h"
#include "room/inside.h"
#include "room/message.h"

Role door_role(const Seat *seat) {
    return seat->person ? person_role(seat->person) : ROLE_OBSERVER;
}

static bool is_removed(const Room *room, int64_t member) {
    const Person *person = people_find(&room->people, member);
    return person ? person->standing.removed : rulings_keep_out(room, member);
}

bool door_admits(const Room *room, Role key, int64_t member, Error *err) {
    // The teacher could not remove someone who is not listed, so their token counts for nothing.
    if (key == ROLE_STUDENT && member != NO_MEMBER && !people_find(&room->people, member))
        key = ROLE_OBSERVER;
    if (key != ROLE_TEACHER && is_removed(room, member))
        return FAIL(err, ERROR_FORBIDDEN, "The teacher has removed you from this room.");
    return key != ROLE_OBSERVER || room->charter.policy.observers ||
           FAIL(err, ERROR_FORBIDDEN, "This room is closed to observers. Join with its code.");
}

static bool is_stranger(const Room *room, const Seat *seat) {
    return seat->key == ROLE_STUDENT && !people_find(&room->people, seat->member) &&
           !is_removed(room, seat->member);
}

static bool may_stay(const Room *room, const Seat *seat, Error *err) {
    return (is_stranger(room, seat) && seat->has_code && !seat->lapsed) ||
           door_admits(room, seat->key, seat->member, err);
}

static bool may_enter(const Room *room, const Seat *seat, Error *err) {
    if (is_stranger(room, seat) && room->charter.policy.locked)
        return FAIL(err, ERROR_FORBIDDEN,
                    "This room is locked: ask the teacher to let new people in.");
    if (is_stranger(room, seat) && !seat->has_code)
        return FAIL(err, ERROR_FORBIDDEN, "This room does not know you. Join with its code.");
    return may_stay(room, seat, err);
}

// Observers do nothing that is remembered, so nothing is kept of them.
static bool enrol(Room *room, Seat *seat, const Command *hello, Error *err) {
    if (seat->key == ROLE_OBSERVER || hello->watch)
        return true;
    Timeline *file = room->broken ? NULL : room->timeline;
    Person *person = people_find(&room->people, seat->member);
    if (!person && !(person = people_add(&room->people, seat->member, file, err)))
        return false;
    person->standing.has_key = seat->key == ROLE_TEACHER;
    bool is_new = !person->name[0];
    rulings_adopt(room, person);
    if (hello->name[0] && !person->standing.named && (is_new || !person->standing.muted))
        people_name(&room->people, person, hello->name);
    if (!person->name[0])
        TEXT_COPY(person->name, role_info[seat->key].label);
    room->changed |= file != NULL;
    room->stale = true;
    if (file && !person_save(person, file, err))
        return false;
    seat->person = person;
    return true;
}

bool door_admit(Room *room, int64_t member, Error *err) {
    if (people_find(&room->people, member))
        return true;
    Person *person = people_add(&room->people, member, room->timeline, err);
    if (!person)
        return false;
    people_name(&room->people, person, role_info[ROLE_STUDENT].label);
    rulings_adopt(room, person);
    return person_save(person, room->timeline, err);
}

static bool keeps_playing(const Seat *seat) {
    return seat->person && !seat->interactive;
}

static Blob *welcome(const Room *room, const Letter *letter) {
    const Ground *ground = &timeline_world(room->timeline)->ground;
    const Person *person = letter->seat->person;
    Role role = door_role(letter->seat);
    const char *name = person                    ? person->name
                       : letter->command.name[0] ? letter->command.name
                                                 : role_info[role].label;
    json_t *limits = json_pack(
        "{si si si si si si si}", "animals", animal_limit(ground->size), "obstacles", MAX_OBSTACLES,
        "spawn", role == ROLE_TEACHER ? animal_limit(ground->size) : MAX_STUDENT_SPAWN, "step",
        role == ROLE_TEACHER ? MAX_STEP_TICKS : MAX_STUDENT_STEP, "brush", MAX_BRUSH_SIZE,
        "stroke_points", MAX_STROKE_POINTS, "name", MAX_NAME_LENGTH);
    char code[JOIN_CODE_BYTES];
    room->host.join_code(room->host.owner, code);
    json_object_update_new(letter->welcome,
                           json_pack("{ss ss ss* si sf so so}", "role", role_info[role].name,
                                     "name", name, "join_code", role == ROLE_TEACHER ? code : NULL,
                                     "size", ground->size, "relief", ground->relief, "limits",
                                     limits, "tables", tables_to_map()));
    if (room->charter.lesson)
        json_object_set_new(letter->welcome, "lesson",
                            lesson_plan_show(room->charter.lesson, role == ROLE_TEACHER));
    return message_seal(json_incref(letter->welcome), NULL);
}

void door_join(Room *room, Letter *letter) {
    Seat *seat = letter->seat;
    Error err;
    if (!storage_open(room, &err) || !may_enter(room, seat, &err) ||
        !enrol(room, seat, &letter->command, &err)) {
        letter_refuse(letter, &err);
        room_reply(room, letter);
        if (room->timeline && err.code == ERROR_STORAGE)
            storage_fault(room, &err);
        return;
    }
    letter_answer(letter, welcome(room, letter));
    room_reply(room, letter);

    if (!room->seats || (seat->person && !seat->returning))
        room->used_at = clock_seconds();
    room->keepers += keeps_playing(seat);
    seat->joined = true;
    seat->next = room->seats;
    room->seats = seat;
    if (seat->person)
        seat->person->seats++;
    *(seat->person ? &room->editors : &room->observers) += 1;

    play_send_outline(room, seat);
    news_greet(room, seat);
    storage_warn(room, seat);
    reviews_refresh(room, seat);
}

void door_leave(Room *room, Seat *seat) {
    if (!seat->joined)
        return;
    reviews_end(room, seat);
    Seat **link = &room->seats;
    while (*link != seat)
        link = &(*link)->next;
    *link = seat->next;
    if (seat->person)
        seat->person->seats--;
    if (keeps_playing(seat)) {
        room->keepers--;
        room->used_at = clock_seconds();
    }
    *(seat->person ? &room->editors : &room->observers) -= 1;
    seat->joined = false;
    seat->person = NULL;
    room->news.people = room->news.cursors = true;
}

void door_enforce(Room *room) {
    for (Seat *seat = room->seats, *next; seat; seat = next) {
        next = seat->next;
        Error why;
        if (may_stay(room, seat, &why))
            continue;
        const char *code = is_removed(room, seat->member) ? "removed" : "closed";
        room_tell(room, NEWS_BYE, seat, message_bye(code, why.message, NULL));
        door_leave(room, seat);
    }
}
