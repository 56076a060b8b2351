#include "core/classroom.h"

#include <ctype.h>
#include <string.h>

#include "common/memory.h"
#include "common/text.h"
#include "core/sentences.h"

Classroom classroom_new(void) {
    return (Classroom){policy_initial(), .entries = json_array()};
}

void classroom_free(Classroom *classroom) {
    free(classroom->people);
    json_decref(classroom->people_message);
    json_decref(classroom->entries);
}

static void read_text(const json_t *map, const char *name, char *out, size_t capacity) {
    text_copy(out, capacity, message_text(map, name));
    text_make_printable(out);
}

void classroom_take_policy(Classroom *classroom, const json_t *message) {
    classroom->policy = (Policy){
        .frozen = message_flag(message, "frozen"),
        .locked = message_flag(message, "locked"),
        .observers = message_flag(message, "observers"),
        .display = message_flag(message, "display"),
        .share = (int64_t)message_number(message, "share", 0, MAX_ANIMALS),
        .species_share = (int64_t)message_number(message, "species_share", 0, MAX_SPECIES),
        .fence_share = (int64_t)message_number(message, "fence_share", 0, MAX_FENCE_SHARE),
        .place_share = (int64_t)message_number(message, "place_share", 0, MAX_PILES),
        .brush = (int64_t)message_number(message, "brush", 0, MAX_BRUSH_SIZE),
    };
    for (int action = 0; action < ACTION_COUNT; action++)
        classroom->policy.allows[action] =
            message_flag(message, vocabulary_word(&action_words, action)->name);
    classroom->folded &=
        strcmp(classroom->announcement, message_text(message, "announcement")) == 0 &&
        classroom->announcements == message_whole(message, "announcements");
    classroom->announcements = message_whole(message, "announcements");
    classroom->idle = message_flag(message, "idle");
    read_text(message, "announcement", classroom->announcement, sizeof classroom->announcement);
    read_text(message, "join_code", classroom->join_code, sizeof classroom->join_code);
}

static Person read_person(const json_t *row) {
    const char *colour = message_text(row, "colour");
    int role = vocabulary_find(&role_words, message_text(row, "role"));
    Person person = {
        .member = message_whole(row, "member"),
        .role = role < 0 ? ROLE_STUDENT : (Role)role,
        .colour = colour[0] == '#' ? strtoul(colour + 1, NULL, 16) & 0xffffff : 0,
        .here = message_flag(row, "here"),
        .muted = message_flag(row, "muted"),
        .removed = message_flag(row, "removed"),
        .promoted = message_flag(row, "promoted"),
    };
    read_text(row, "name", person.name, sizeof person.name);
    return person;
}

static const char *in_small_letters(const Person *person, char out[NAME_BYTES]) {
    for (int i = 0; i < NAME_BYTES; i++)
        out[i] = (char)tolower((unsigned char)person->name[i]);
    return out;
}

// "Student 2" comes before "Student 10".
static int by_name(const void *left, const void *right) {
    const Person *a = left, *b = right;
    char one[NAME_BYTES], other[NAME_BYTES];
    int order = strverscmp(in_small_letters(a, one), in_small_letters(b, other));
    return order ? order : (a->member > b->member) - (a->member < b->member);
}

void classroom_take_people(Classroom *classroom, json_t *message) {
    message_make_whole(message, classroom->people_message);
    json_decref(classroom->people_message);
    classroom->people_message = json_incref(message);
    const json_t *rows = json_object_get(message, "people");
    classroom->observers = (int)message_number(message, "observers", 0, 999999);
    classroom->count = (int)MIN(json_array_size(rows), (size_t)MAX_PEOPLE);
    classroom->here = 0;
    RESIZE(classroom->people, classroom->count + 1);
    for (int i = 0; i < classroom->count; i++) {
        classroom->people[i] = read_person(json_array_get(rows, (size_t)i));
        classroom->here += classroom->people[i].here;
    }
    qsort(classroom->people, (size_t)classroom->count, sizeof(Person), by_name);
}

static void merge(json_t *entries, json_t *entry) {
    int64_t seq = message_whole(entry, "seq");
    size_t place = 0;
    while (message_whole(json_array_get(entries, place), "seq") > seq)
        place++;
    if (message_whole(json_array_get(entries, place), "seq") == seq)
        json_array_remove(entries, place);
    json_array_insert(entries, place, entry);
}

// What the scenario or the server did is nobody's doing, and is left out.
void entries_merge(json_t *entries, const json_t *fresh, int64_t member, size_t most) {
    for (size_t i = 0; i < json_array_size(fresh); i++) {
        int64_t doer = message_whole(json_array_get(fresh, i), "member");
        if (doer != 0 && (member == 0 || doer == member))
            merge(entries, json_array_get(fresh, i));
        json_array_remove(entries, most);
    }
}

void classroom_take_activity(Classroom *classroom, const json_t *message) {
    entries_merge(classroom->entries, json_object_get(message, "entries"), 0, MAX_ENTRIES);
}

const Person *classroom_person(const Classroom *classroom, int64_t member) {
    for (int i = 0; i < classroom->count; i++)
        if (classroom->people[i].member == member)
            return &classroom->people[i];
    return NULL;
}

const char *classroom_name(const Classroom *classroom, int64_t member) {
    const Person *person = classroom_person(classroom, member);
    return person ? person->name : say("class.someone");
}
