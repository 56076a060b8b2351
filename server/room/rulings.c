// What a teacher has decided about people, for a room and all its groups at once.
//
// Each room keeps its members' standings in its own file, but two files cannot change in one step,
// and a group may be closed or archived when someone is removed. So a class also has one map of
// rulings, which the server keeps with its keys and which wins over any file. A ruling stands under
// the member's number: {"muted": ..., "removed": ..., "promoted": ...}, and "name" if a teacher
// gave one.
#include <inttypes.h>
#include <string.h>

#include "common/text.h"
#include "room/inside.h"
#include "timeline/history.h"

typedef struct {
    char text[24];
} MemberKey;

static MemberKey key_of(int64_t member) {
    MemberKey key;
    snprintf(key.text, sizeof key.text, "%" PRId64, member);
    return key;
}

static const json_t *ruling_on(const Room *room, int64_t member) {
    MemberKey key = key_of(member);
    return json_object_get(room->rulings, key.text);
}

static void add_ruling(json_t *changes, const Person *person, bool with_name) {
    const Standing *standing = &person->standing;
    MemberKey key = key_of(standing->member);
    json_object_set_new(changes, key.text,
                        json_pack("{sb sb sb ss*}", "muted", standing->muted, "removed",
                                  standing->removed, "promoted", standing->promoted, "name",
                                  with_name ? person->name : NULL));
}

static bool is_ruled_on(const Standing *standing) {
    return standing->muted || standing->removed || standing->promoted;
}

json_t *room_read_rulings(const char *path) {
    json_t *rulings = json_object();
    History history;
    Standing *rows = NULL;
    int count;
    Error err;
    if (history_open(&history, path, STORE_PEEK, &err) &&
        rows_get_standings(history.store, MAX_PEOPLE, &rows, &count, &err))
        for (int i = 0; i < count; i++)
            if (is_ruled_on(&rows[i]))
                add_ruling(rulings, &(Person){.standing = rows[i]}, false);
    free(rows);
    history_close(&history);
    return rulings;
}

static void fetch(Room *room) {
    json_decref(room->rulings);
    room->rulings = room->host.rulings(room->host.owner);
}

// Takes over the changes.
static bool rule(Room *room, json_t *changes, Error *err) {
    bool kept = room->host.rule(room->host.owner, changes, err);
    json_decref(changes);
    fetch(room);
    return kept;
}

bool rulings_keep_out(const Room *room, int64_t member) {
    return json_is_true(json_object_get(ruling_on(room, member), "removed"));
}

void rulings_adopt(const Room *room, Person *person) {
    Standing *standing = &person->standing;
    const json_t *ruling = ruling_on(room, standing->member);
    if (!ruling)
        return;
    standing->muted = json_is_true(json_object_get(ruling, "muted"));
    standing->removed = json_is_true(json_object_get(ruling, "removed"));
    standing->promoted = json_is_true(json_object_get(ruling, "promoted"));
    const char *name = json_string_value(json_object_get(ruling, "name"));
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

bool rulings_sync(Room *room, bool begin, Error *err) {
    fetch(room);
    if (!room->rulings && !begin)
        return true;
    json_t *changes = json_object();
    bool sound = true;
    for (int i = 0; sound && i < room->people.count; i++) {
        Person *person = room->people.all[i], before = *person;
        const Standing *standing = &person->standing;
        if (!ruling_on(room, standing->member) && (is_ruled_on(standing) || standing->named))
            add_ruling(changes, person, standing->named);
        rulings_adopt(room, person);
        if (room->broken || is_same(person, &before))
            continue;
        sound = person_save(person, room->timeline, err);
        room->changed = true;
    }
    if (sound && (!room->rulings || json_object_size(changes) > 0))
        return rule(room, changes, err) || !begin; // Or else it is tried again at the next opening.
    json_decref(changes);
    return sound;
}

bool rulings_publish(Room *room, const Person *person, bool with_name, Error *err) {
    if (!room->rulings)
        return true;
    json_t *changes = json_object();
    add_ruling(changes, person, with_name);
    return rule(room, changes, err);
}

// Everyone gets a ruling, or the names that replace theirs would be passed on as a teacher's.
bool rulings_forget_names(Room *room, Error *err) {
    fetch(room);
    if (!room->rulings)
        return true;
    json_t *changes = json_object(), *ruling;
    for (int i = 0; i < room->people.count; i++)
        add_ruling(changes, room->people.all[i], false);
    const char *member;
    json_object_foreach (room->rulings, member, ruling)
        json_object_set_new(changes, member, json_pack("{sn}", "name"));
    return rule(room, changes, err);
}
