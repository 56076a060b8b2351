// The class as the server describes it: the teacher's policy, the people, and who did what. See
// docs/class.md.
#pragma once

#include "common/command.h"
#include "core/message.h"

enum { MAX_PEOPLE = 4096, MAX_ENTRIES = 100 };

typedef struct {
    int64_t member;
    char name[NAME_BYTES];
    Role role;
    uint32_t colour; // 0xRRGGBB.
    bool here, muted, removed, promoted;
} Person;

// Owns its lists.
typedef struct {
    Policy policy;
    char announcement[ANNOUNCEMENT_BYTES];
    bool folded;               // Whether the user has put the announcement away. A new one opens.
    int64_t announcements;     // Changes with each that is posted.
    bool idle;                 // The room has paused itself.
    char join_code[KEY_BYTES]; // Only a teacher is told it.

    json_t *people_message;
    Person *people; // In order of name.
    int count, here, observers;

    json_t *entries; // The feed, newest first.
} Classroom;

Classroom classroom_new(void);
void classroom_free(Classroom *classroom);

// Each is safe on any message.
void classroom_take_policy(Classroom *classroom, const json_t *message);
void classroom_take_people(Classroom *classroom, json_t *message);
void classroom_take_activity(Classroom *classroom, const json_t *message);

// Adds entries to a list that has the newest first, and keeps at most so many. With a member other
// than 0, only theirs.
void entries_merge(json_t *entries, const json_t *fresh, int64_t member, size_t most);

// It lasts until the next message. NULL for an observer, and for someone who has long been away.
const Person *classroom_person(const Classroom *classroom, int64_t member);

// "Someone", if there is no such person.
const char *classroom_name(const Classroom *classroom, int64_t member);
