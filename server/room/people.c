#include "room/people.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "common/memory.h"
#include "common/text.h"
#include "room/message.h"

// Each is dark enough to carry white lettering, and far in hue from the one before it.
static const char *const colours[] = {
    "#c2334d", "#1f6fc4", "#a85a00", "#7b3fc4", "#0b7d6b", "#b8308f", "#5a7314", "#3d4fb8",
    "#c23d14", "#0a7496", "#8f3fa3", "#237d35", "#8a5a3c", "#55657a", "#856a00", "#8f1f45",
};

void people_free(People *people) {
    for (int i = 0; i < people->count; i++)
        free(people->all[i]);
    free(people->all);
    *people = (People){0};
}

Person *people_find(const People *people, int64_t member) {
    for (int i = 0; i < people->count; i++)
        if (people->all[i]->standing.member == member)
            return people->all[i];
    return NULL;
}

static Person *append(People *people, int64_t member) {
    Person *person = NEW(Person, 1);
    person->standing.member = member;
    for (int i = 0; i < people->count; i++)
        person->standing.number = MAX(person->standing.number, people->all[i]->standing.number);
    person->standing.number++;
    RESERVE(people->all, people->capacity, people->count + 1);
    return people->all[people->count++] = person;
}

bool people_load(People *people, Timeline *timeline, Error *err) {
    for (int i = 0; i < people->count; i++) {
        MemberRow *standing = &people->all[i]->standing;
        standing->promoted = standing->muted = standing->removed = standing->named = false;
    }
    MemberRow *rows;
    int count;
    bool sound = rows_get_members(timeline_store(timeline), MAX_PEOPLE, &rows, &count, err);
    for (int i = 0; sound && i < count; i++) {
        Person *person = people_find(people, rows[i].member);
        person = person ? person : append(people, rows[i].member);
        person->standing = rows[i];
        sound = timeline_get_name(timeline, rows[i].member, person->name, err);
    }
    free(rows);
    return sound;
}

// What a teacher has decided about someone is not forgotten.
static bool forget_one(People *people, Timeline *timeline, Error *err) {
    for (int i = 0; i < people->count; i++) {
        Person *person = people->all[i];
        MemberRow standing = person->standing;
        if (person->peers > 0 || standing.promoted || standing.muted || standing.removed)
            continue;
        free(person);
        memmove(&people->all[i], &people->all[i + 1],
                (size_t)(--people->count - i) * sizeof(Person *));
        return rows_delete_member(timeline_store(timeline), standing.member, err);
    }
    return true;
}

Person *people_add(People *people, int64_t member, Timeline *timeline, Error *err) {
    if (timeline && people->count >= PEOPLE_KEPT && !forget_one(people, timeline, err))
        return NULL;
    if (people->count < MAX_PEOPLE)
        return append(people, member);
    error_set(err, ERROR_FULL, "A room takes %d teachers and students.", MAX_PEOPLE);
    return NULL;
}

static bool is_taken(const People *people, const Person *asker) {
    for (int i = 0; i < people->count; i++)
        if (people->all[i] != asker && strcasecmp(people->all[i]->name, asker->name) == 0)
            return true;
    return false;
}

// In bytes, of its first so many characters.
static int length_of_start(const char *text, int characters) {
    int length = 0;
    while (text[length] && ((text[length] & 0xC0) == 0x80 || characters-- > 0))
        length++;
    return length;
}

void people_name(const People *people, Person *person, const char *wanted) {
    bool is_student = person_role(person) == ROLE_STUDENT;
    if (is_student && strcasecmp(wanted, role_info[ROLE_TEACHER].label) == 0)
        wanted = role_info[ROLE_STUDENT].label;
    TEXT_COPY(person->name, wanted);
    for (int number = 2; is_student && is_taken(people, person); number++) {
        int room = MAX_NAME_LENGTH - snprintf(NULL, 0, " %d", number);
        snprintf(person->name, sizeof person->name, "%.*s %d", length_of_start(wanted, room),
                 wanted, number);
    }
}

bool person_save(const Person *person, Timeline *timeline, Error *err) {
    return rows_put_member(timeline_store(timeline), &person->standing, err) &&
           timeline_set_name(timeline, person->standing.member, person->name, err);
}

json_t *people_list(const People *people, int observers) {
    json_t *rows = json_array();
    for (int i = 0; i < people->count; i++) {
        const Person *person = people->all[i];
        const MemberRow *standing = &person->standing;
        json_array_append_new(
            rows, json_pack("{sI ss ss ss sb so* so* so*}", "member", (json_int_t)standing->member,
                            "name", person->name, "role", role_info[person_role(person)].name,
                            "colour", colours[(size_t)standing->number % COUNT_OF(colours)], "here",
                            person->peers > 0, "muted", message_if_true(standing->muted), "removed",
                            message_if_true(standing->removed), "promoted",
                            message_if_true(standing->promoted)));
    }
    return json_pack("{ss si so}", "type", "people", "observers", observers, "people", rows);
}

Blob *people_cursors_message(const People *people) {
    json_t *rows = json_array();
    for (int i = 0; i < people->count; i++) {
        const Person *person = people->all[i];
        if (person->peers == 0 || !person->has_camera)
            continue;
        bool shown = !person->standing.muted && !isnan(person->cursor.x + person->cursor.y);
        json_array_append_new(rows,
                              json_pack("[I oo fff]", (json_int_t)person->standing.member,
                                        shown ? json_real(person->cursor.x) : json_null(),
                                        shown ? json_real(person->cursor.y) : json_null(),
                                        person->camera.x, person->camera.y, person->camera_span));
    }
    return message_seal(json_pack("{ss so}", "type", "cursors", "cursors", rows), NULL);
}
