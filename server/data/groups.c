// In the keys' records, "groups" has {"of": ..., "luck": ..., "member": ...} under each group's id,
// and "rulings" has those of room/decisions.c under each class's.
#include "data/groups.h"

#include <string.h>

#include "common/log.h"
#include "common/text.h"
#include "room/room.h"
#include "timeline/archive.h"

static json_t *links_in(const json_t *records) {
    return json_object_get(records, "groups");
}

static json_t *decisions_in(json_t *records, const char *room) {
    json_t *all = json_object_get(records, "rulings");
    const char *id = keys_class_id(records, room);
    if (!json_is_object(json_object_get(all, id)))
        json_object_set_new(all, id, json_object());
    return json_object_get(all, id);
}

static void set_link(json_t *records, const char *room, const char *parent, const char *luck,
                     int64_t member) {
    json_t *link = json_pack("{ss ss* so*}", "of", keys_class_id(records, parent), "luck", luck,
                             "member", member ? json_integer(member) : NULL);
    json_object_set_new(links_in(records), keys_room_id(records, room), link);
    decisions_in(records, room);
}

bool groups_link(Keys *keys, const char *room, const char *parent, const char *luck, int64_t member,
                 Error *err) {
    json_t *records = keys_begin_change(keys);
    if (parent)
        set_link(records, room, parent, luck, member);
    else
        json_object_del(links_in(records), keys_room_id(records, room));
    return keys_end_change(keys, records, err);
}

static bool exists(const Folder *folder, const char *room) {
    return folder_find_anywhere(folder, room, (char[PATH_BYTES]){0}, &(Error){0});
}

// While a room is being renamed, two names have its id.
static const char *name_of(const json_t *records, const Folder *folder, const char *id) {
    const char *room;
    json_t *entry;
    json_object_foreach (json_object_get(records, "rooms"), room, entry)
        if (strcmp(keys_room_id(records, room), id) == 0 && exists(folder, room))
            return room;
    return strcmp(keys_room_id(records, id), id) == 0 && exists(folder, id) ? id : NULL;
}

// The records are never changed, so the disk can be asked with no lock held.
static json_t *retain_records(Keys *keys) {
    json_t *records = json_incref((json_t *)keys_lock(keys));
    keys_unlock(keys);
    return records;
}

// Jansson's count of references is not safe between threads, so it changes only under the lock.
static void release_records(Keys *keys, json_t *records) {
    keys_lock(keys);
    json_decref(records);
    keys_unlock(keys);
}

static const char *parent_in(const json_t *records, const Folder *folder, const char *room) {
    bool is_group = json_object_get(links_in(records), keys_room_id(records, room));
    return is_group ? name_of(records, folder, keys_class_id(records, room)) : NULL;
}

bool groups_find_parent(Keys *keys, const Folder *folder, const char *room,
                        char parent[MAX_SLUG_LENGTH + 1]) {
    json_t *records = retain_records(keys);
    const char *name = parent_in(records, folder, room);
    text_copy(parent, MAX_SLUG_LENGTH + 1, name ? name : "");
    release_records(keys, records);
    return parent[0];
}

void groups_describe(Keys *keys, const Folder *folder, const char *room, json_t *map) {
    json_t *records = retain_records(keys);
    const char *parent = parent_in(records, folder, room);
    const json_t *link = json_object_get(links_in(records), keys_room_id(records, room));
    if (parent)
        json_object_update_new(map, json_pack("{ss ss*}", "parent", parent, "luck",
                                              json_string_value(json_object_get(link, "luck"))));
    release_records(keys, records);
}

// The rooms that are linked to an id, but for one.
static json_t *list_linked(const json_t *records, const Folder *folder, const char *class_id,
                           const char *but) {
    json_t *names = json_array(), *link;
    const char *id;
    json_object_foreach (links_in(records), id, link) {
        const char *of = json_string_value(json_object_get(link, "of"));
        const char *name = of && strcmp(of, class_id) == 0 ? name_of(records, folder, id) : NULL;
        if (name && strcmp(name, but) != 0)
            json_array_append_new(names, json_string(name));
    }
    return names;
}

json_t *groups_of(Keys *keys, const Folder *folder, const char *room) {
    json_t *records = retain_records(keys);
    json_t *names = list_linked(records, folder, keys_room_id(records, room), room);
    release_records(keys, records);
    return names;
}

bool groups_find_copy(Keys *keys, const Folder *folder, const char *room, int64_t member,
                      char copy[MAX_SLUG_LENGTH + 1]) {
    json_t *records = retain_records(keys), *link;
    const char *id;
    copy[0] = '\0';
    json_object_foreach (links_in(records), id, link) {
        bool is_theirs = json_integer_value(json_object_get(link, "member")) == member;
        const char *name = is_theirs ? name_of(records, folder, id) : NULL;
        if (name && strcmp(keys_class_id(records, name), keys_class_id(records, room)) == 0)
            text_copy(copy, MAX_SLUG_LENGTH + 1, name);
    }
    release_records(keys, records);
    return copy[0];
}

int64_t groups_whose_copy(Keys *keys, const char *room) {
    const json_t *records = keys_lock(keys);
    const json_t *link = json_object_get(links_in(records), keys_room_id(records, room));
    int64_t member = json_integer_value(json_object_get(link, "member"));
    keys_unlock(keys);
    return member;
}

json_t *groups_id_within(Keys *keys, const char *room, const char *relative) {
    const json_t *records = keys_lock(keys);
    bool is_related = strcmp(keys_class_id(records, room), keys_class_id(records, relative)) == 0;
    json_t *id = is_related ? json_string(keys_room_id(records, room)) : NULL;
    keys_unlock(keys);
    return id;
}

json_t *groups_name_of(Keys *keys, const Folder *folder, const char *id) {
    json_t *records = retain_records(keys), *name = json_string(name_of(records, folder, id));
    release_records(keys, records);
    return name;
}

json_t *groups_relatives(Keys *keys, const Folder *folder, const char *room) {
    json_t *records = retain_records(keys);
    json_t *names = list_linked(records, folder, keys_class_id(records, room), room);
    const char *parent = parent_in(records, folder, room);
    if (parent)
        json_array_append_new(names, json_string(parent));
    release_records(keys, records);
    return names;
}

json_t *groups_decisions(Keys *keys, const char *room) {
    const json_t *records = keys_lock(keys);
    json_t *copy = json_deep_copy(
        json_object_get(json_object_get(records, "rulings"), keys_class_id(records, room)));
    keys_unlock(keys);
    return copy;
}

bool groups_rule(Keys *keys, const char *room, json_t *changes, Error *err) {
    json_t *records = keys_begin_change(keys);
    json_object_update_recursive(decisions_in(records, room), changes);
    return keys_end_change(keys, records, err);
}

static void drop_dead_classes(json_t *records, const Folder *folder, const char *kind) {
    json_t *all = json_object_get(records, kind), *value;
    const char *class_id;
    void *next;
    json_object_foreach_safe(all, next, class_id, value) {
        json_t *groups = list_linked(records, folder, class_id, "");
        if (json_array_size(groups) == 0 && !name_of(records, folder, class_id))
            json_object_del(all, class_id);
        json_decref(groups);
    }
}

bool groups_forget(Keys *keys, const Folder *folder, const char *id, Error *err) {
    json_t *records = keys_begin_change(keys);
    json_object_del(links_in(records), id);
    drop_dead_classes(records, folder, "rulings");
    drop_dead_classes(records, folder, "owners");
    return keys_end_change(keys, records, err);
}

typedef struct {
    json_t *records, *rooms;
    const Folder *folder;
} Migration;

static void note_room(void *context, const char *room) {
    json_array_append_new(((Migration *)context)->rooms, json_string(room));
}

// Release 1 put a dash and a number after the first letters of the room's name.
static bool is_named_after(const char *room, const char *parent) {
    size_t stem = strnlen(parent, MAX_SLUG_LENGTH - 5);
    if (strcmp(room, parent) == 0 || strncmp(room, parent, stem) != 0 || room[stem] != '-')
        return false;
    const char *number = room + stem + 1;
    return number[0] && number[strspn(number, "0123456789")] == '\0';
}

// NULL unless there is exactly one that it could be.
static const char *find_old_parent(const Migration *migration, const char *room) {
    const char *found = NULL;
    char own[PATH_BYTES], other[PATH_BYTES];
    for (size_t i = 0; i < json_array_size(migration->rooms); i++) {
        const char *name = json_string_value(json_array_get(migration->rooms, i));
        if (!is_named_after(room, name) ||
            !folder_find_anywhere(migration->folder, room, own, &(Error){0}) ||
            !folder_find_anywhere(migration->folder, name, other, &(Error){0}) ||
            !archive_is_group_of(own, other))
            continue;
        if (found)
            return NULL;
        found = name;
    }
    return found;
}

// Or whoever was removed from one room could enter the others, until that one was next opened.
static void gather_decisions(const Migration *migration, const char *room) {
    char path[PATH_BYTES];
    if (folder_find_anywhere(migration->folder, room, path, &(Error){0}))
        json_object_update_missing_new(decisions_in(migration->records, room),
                                       room_read_decisions(path));
}

bool groups_migrate(Keys *keys, const Folder *folder, Error *err) {
    Migration migration = {keys_begin_change(keys), json_array(), folder};
    bool is_due = !links_in(migration.records);
    if (is_due)
        json_object_set_new(migration.records, "groups", json_object());
    for (RoomFolder place = 0; is_due && place < ROOM_FOLDER_COUNT; place++)
        folder_each_room(folder, place, false, note_room, &migration);
    // Shorter names first, so that a group of a group finds the first one's link.
    for (size_t length = 1; length <= MAX_SLUG_LENGTH; length++) {
        for (size_t i = 0; i < json_array_size(migration.rooms); i++) {
            const char *room = json_string_value(json_array_get(migration.rooms, i));
            const char *parent = strlen(room) == length ? find_old_parent(&migration, room) : NULL;
            if (!parent)
                continue;
            set_link(migration.records, room, parent, "same", NO_MEMBER);
            gather_decisions(&migration, parent);
            gather_decisions(&migration, room);
            log_at(LOG_NEWS, "room %s is now linked to %s, as one of its groups", room, parent);
        }
    }
    json_decref(migration.rooms);
    return keys_end_change(keys, migration.records, err);
}
