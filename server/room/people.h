// Everyone who has joined a room with a key, whether or not they are there now. Private to this
// folder.
#pragma once

#include "room/room_message.h"
#include "store/class_rows.h"

enum {
    MAX_PEOPLE = 3000,
    PEOPLE_KEPT = 200, // Past this, the longest known of those who are away are forgotten.
};

typedef struct Person {
    MemberRow standing;
    char name[NAME_BYTES];
    int peers;
    MemberUsage usage;
    double polled_at; // For the worksheet, from any room of the class.
    bool has_camera;
    Point cursor, camera; // The cursor is NAN when it is off the map.
    float camera_span;
} Person;

// Owns its persons, which do not move. Starts as {0}.
typedef struct {
    Person **all; // In order of arrival.
    int count, capacity;
} People;

void people_free(People *people);

// Brings each person into line with the file, and adds those whom only it knows.
bool people_load(People *people, Timeline *timeline, Error *err);

Person *people_find(const People *people, int64_t member); // Or NULL.

// Adds a person, who is not yet saved. With a timeline, it may forget another to make room.
Person *people_add(People *people, int64_t member, Timeline *timeline, Error *err);

// Gives a person the nickname that they ask for. A student's gets a number after it if it is
// someone else's, and cannot be the word for a teacher.
void people_name(const People *people, Person *person, const char *wanted);

bool person_save(const Person *person, Timeline *timeline, Error *err);

static inline Role person_role(const Person *person) {
    return person->standing.has_key || person->standing.promoted ? ROLE_TEACHER : ROLE_STUDENT;
}

// The "people" and "cursors" messages, which the caller owns.
json_t *people_list(const People *people, int observers);
Blob *people_cursors_message(const People *people);
