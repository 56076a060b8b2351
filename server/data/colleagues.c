// In the keys' records, "colleagues" has each one's key under their name. "owners" has a name under
// each class's id, and "authors" one under each lesson's name.
#include "data/colleagues.h"

#include "common/text.h"

json_t *colleagues_list(Keys *keys) {
    json_t *list = json_array(), *key;
    const char *name;
    json_t *all = json_object_get(keys_lock(keys), "colleagues");
    json_object_foreach (all, name, key)
        json_array_append_new(list,
                              json_pack("{ss ss}", "name", name, "key", json_string_value(key)));
    keys_unlock(keys);
    return list;
}

bool colleagues_add(Keys *keys, const char *name, char key[KEY_BYTES], Error *err) {
    json_t *records = keys_begin_change(keys), *all = json_object_get(records, "colleagues");
    bool is_free = !json_object_get(all, name) ||
                   FAIL(err, ERROR_CONFLICT, "There is already a colleague called \"%s\".", name);
    bool fits = is_free && (json_object_size(all) < MAX_COLLEAGUES ||
                            FAIL(err, ERROR_FULL, "A server takes %d colleagues.", MAX_COLLEAGUES));
    keys_new_colleagues(key);
    if (fits)
        json_object_set_new(all, name, json_string(key));
    return keys_end_change(keys, records, err) && fits;
}

bool colleagues_revoke(Keys *keys, const char *name, Error *err) {
    json_t *records = keys_begin_change(keys);
    bool known = json_object_del(json_object_get(records, "colleagues"), name) == 0 ||
                 FAIL(err, ERROR_NOT_FOUND, "There is no colleague called \"%s\".", name);
    return keys_end_change(keys, records, err) && known;
}

static void set_name(json_t *map, const char *thing, const char *name) {
    if (name[0])
        json_object_set_new(map, thing, json_string(name));
    else
        json_object_del(map, thing);
}

bool colleagues_set_owner(Keys *keys, const char *room, const char *name, Error *err) {
    json_t *records = keys_begin_change(keys);
    set_name(json_object_get(records, "owners"), keys_class_id(records, room), name);
    return keys_end_change(keys, records, err);
}

bool colleagues_set_author(Keys *keys, const char *lesson, const char *name, Error *err) {
    json_t *records = keys_begin_change(keys);
    set_name(json_object_get(records, "authors"), lesson, name);
    return keys_end_change(keys, records, err);
}

static void get_name(const json_t *map, const char *thing, char name[MAX_SLUG_LENGTH + 1]) {
    const char *found = json_string_value(json_object_get(map, thing));
    text_copy(name, MAX_SLUG_LENGTH + 1, found ? found : "");
}

void colleagues_find_owner(Keys *keys, const char *room, char name[MAX_SLUG_LENGTH + 1]) {
    const json_t *records = keys_lock(keys);
    get_name(json_object_get(records, "owners"), keys_class_id(records, room), name);
    keys_unlock(keys);
}

void colleagues_find_author(Keys *keys, const char *lesson, char name[MAX_SLUG_LENGTH + 1]) {
    get_name(json_object_get(keys_lock(keys), "authors"), lesson, name);
    keys_unlock(keys);
}
