// What a teacher has decided about people, for a room and all its groups at once.
//
// Each room keeps its members' standings in its own file, but two files cannot change in one step,
// and a group may be closed or archived when someone is removed. So a class also has one map of
// decisions, which the server keeps with its keys and which wins over any file. A decision stands
// under the member's number: {"muted": ..., "removed": ..., "promoted": ...}, and "name" if a
// teacher gave one.
#include <inttypes.h>
#include <string.h>

#include "common/text.h"
#include "room/room_internal.h"
#include "timeline/history.h"

typedef struct {
    char text[24];
} MemberKey;

static MemberKey key_of(int64_t member) {
    MemberKey key;
    snprintf(key.text, sizeof key.text, "%" PRId64, member);
    return key;
}

static const json_t *decision_on(const Room *room, int64_t member) {
    MemberKey key = key_of(member);
    return json_object_get(room->decisions, key.text);
}

static void add_decision(json_t *changes, const Person *person, bool with_name) {
    const MemberRow *standing = &person->standing;
    MemberKey key = key_of(standing->member);
    json_object_set_new(changes, key.text,
                        json_pack("{sb sb sb ss*}", "muted", standing->muted, "removed",
                                  standing->removed, "promoted", standing->promoted, "name",
                                  with_name ? person->name : NULL));
}

static bool is_ruled_on(const MemberRow *standing) {
    return standing->muted || standing->removed || standing->promoted;
}

json_t *room_read_decisions(const char *path) {
    json_t *decisions = json_object();
    History history;
    MemberRow *rows = NULL;
    int count;
    Error err;
    if (history_open(&history, path, STORE_PEEK, &err) &&
        rows_get_members(history.store, MAX_PEOPLE, &rows, &count, &err))
        for (int i = 0; i < count; i++)
            if (is_ruled_on(&rows[i]))
                add_decision(decisions, &(Person){.standing = rows[i]}, false);
    free(rows);
    history_close(&history);
    return decisions;
}

static void fetch(Room *room) {
    json_decref(room->decisions);
    room->decisions = room->host.decisions(room->host.owner);
}

// Takes over the changes.
static bool rule(Room *room, json_t *changes, Error *err) {
    bool kept = room->host.rule(room->host.owner, changes, err);
    json_decref(changes);
    fetch(room);
    return kept;
}

bool decisions_keep_out(const Room *room, int64_t member) {
    return json_is_true(json_object_get(decision_on(room, member), "removed"));
}

void decisions_adopt(const Room *room, Person *person) {
    MemberRow *standing = &person->standing;
    const json_t *decision = decision_on(room, standing->member);
    if (!decision)
        return;
    standing->muted = json_is_true(json_object_get(decision, "muted"));
    standing->removed = json_is_true(json_object_get(decision, "removed"));
    standing->promoted = json_is_true(json_object_get(decision, "promoted"));
    const char *name = json_string_value(json_object_get(decision, "name"));
    if (name) {
        TEXT_COPY(person->name, name);
        standing->named = true;
    }
}

static bool is_same(const Person *a, const Person *b) {
    return a->standing.muted == b->standing.muted && a->standing.removed == b->standing.removed &&
           a->standing.promoted == b->standing.promoted && a->standing.named == b->standing.named &&
           strcmp(a->name, b->name) == 0;
}

bool decisions_sync(Room *room, bool begin, Error *err) {
    fetch(room);
    if (!room->decisions && !begin)
        return true;
    json_t *changes = json_object();
    bool sound = true;
    for (int i = 0; sound && i < room->people.count; i++) {
        Person *person = room->people.all[i], before = *person;
        const MemberRow *standing = &person->standing;
        if (!decision_on(room, standing->member) && (is_ruled_on(standing) || standing->named))
            add_decision(changes, person, standing->named);
        decisions_adopt(room, person);
        if (room->broken || is_same(person, &before))
            continue;
        sound = person_save(person, room->timeline, err);
        room->changed = true;
    }
    if (sound && (!room->decisions || json_object_size(changes) > 0))
        return rule(room, changes, err) || !begin; // Or else it is tried again at the next opening.
    json_decref(changes);
    return sound;
}

bool decisions_publish(Room *room, const Person *person, bool with_name, Error *err) {
    if (!room->decisions)
        return true;
    json_t *changes = json_object();
    add_decision(changes, person, with_name);
    return rule(room, changes, err);
}

// Everyone gets a decision, or the names that replace theirs would be passed on as a teacher's.
bool decisions_forget_names(Room *room, Error *err) {
    fetch(room);
    if (!room->decisions)
        return true;
    json_t *changes = json_object(), *decision;
    for (int i = 0; i < room->people.count; i++)
        add_decision(changes, room->people.all[i], false);
    const char *member;
    json_object_foreach (room->decisions, member, decision)
        json_object_set_new(changes, member, json_pack("{sn}", "name"));
    return rule(room, changes, err);
}
