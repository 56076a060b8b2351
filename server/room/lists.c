#include "room/lists.h"

static json_t *id_of(const json_t *row) {
    json_t *id = json_object_get(row, "id");
    return id ? id : json_object_get(row, "member");
}

static json_t *changed_rows(const json_t *old, const json_t *now, json_t *gone) {
    json_t *changed = json_array(), *row;
    size_t next = 0, i;
    json_array_foreach (now, i, row) {
        const json_t *was;
        while ((was = json_array_get(old, next++)) && !json_equal(id_of(was), id_of(row)))
            json_array_append(gone, id_of(was));
        if (!json_equal(was, row))
            json_array_append(changed, row);
    }
    for (; next < json_array_size(old); next++)
        json_array_append(gone, id_of(json_array_get(old, next)));
    return changed;
}

json_t *list_changes(const json_t *old, json_t *now) {
    json_t *changes = json_copy(now), *gone = json_object(), *value;
    const char *key;
    json_object_foreach (now, key, value) {
        if (!json_is_array(value))
            continue;
        json_t *ids = json_array();
        json_object_set_new(changes, key, changed_rows(json_object_get(old, key), value, ids));
        json_object_set_new(gone, key, ids);
    }
    json_object_set_new(changes, "gone", gone);
    return changes;
}
