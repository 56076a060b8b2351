#include "common/sorted_list.h"

#include <stdlib.h>

// The record with the same key, or NULL. It moves `place` on as far as that key.
static const void *list_seek(const ListType *type, const Blob *list, int *place,
                             const void *record) {
    for (int count = list_count(type, list); *place < count; ++*place) {
        int order = type->compare(list_at(type, list, *place), record);
        if (order >= 0)
            return order == 0 ? list_at(type, list, *place) : NULL;
    }
    return NULL;
}

bool list_has(const ListType *type, const Blob *list, int *place, const void *record) {
    const void *found = list_seek(type, list, place, record);
    return found && memcmp(found, record, type->size) == 0;
}

// Frees the records, which are in order. If they are those of `like`, it gives that.
static Blob *finish(Buffer *records, Blob *like) {
    Bytes bytes = buffer_bytes(records);
    Blob *list = like && bytes_same(blob_bytes(like), bytes) ? blob_retain(like)
                 : bytes.size > 0                            ? blob_new(bytes)
                                                             : NULL;
    buffer_free(records);
    return list;
}

Blob *list_new(const ListType *type, Buffer *records) {
    size_t size = type->size, kept = 0;
    if (records->size > 0)
        qsort(records->data, records->size / size, size, type->compare);
    for (size_t at = 0; at < records->size; at += size) {
        if (kept > 0 && type->compare(records->data + kept - size, records->data + at) == 0)
            continue;
        memmove(records->data + kept, records->data + at, size);
        kept += size;
    }
    records->size = kept;
    return finish(records, NULL);
}

static Blob *drop_matches(const ListType *type, Blob *list, const Blob *other, bool by_key) {
    Buffer kept = {0};
    for (int i = 0, place = 0; i < list_count(type, list); i++) {
        const void *record = list_at(type, list, i);
        if (by_key ? !list_seek(type, other, &place, record)
                   : !list_has(type, other, &place, record))
            buffer_put(&kept, record, type->size);
    }
    return finish(&kept, list);
}

Blob *list_without(const ListType *type, Blob *list, const Blob *gone) {
    return drop_matches(type, list, gone, true);
}

Blob *list_unlike(const ListType *type, Blob *list, const Blob *other) {
    return drop_matches(type, list, other, false);
}

Blob *list_with(const ListType *type, Blob *list, const Blob *more) {
    Buffer all = {0};
    int own = list_count(type, list), other = list_count(type, more);
    for (int i = 0, j = 0; i < own || j < other;) {
        int order = i == own     ? 1
                    : j == other ? -1
                                 : type->compare(list_at(type, list, i), list_at(type, more, j));
        buffer_put(&all, order <= 0 ? list_at(type, list, i) : list_at(type, more, j), type->size);
        i += order <= 0;
        j += order >= 0;
    }
    return finish(&all, list);
}

static void approach_run(const ListType *type, const Blob *list, const Blob *goal, int first,
                         int end, size_t *changes, Buffer *out) {
    for (int i = first, place = 0; i < end; i++) {
        const void *record = list_at(type, goal, i);
        if (!list_has(type, list, &place, record)) {
            if (*changes > 0)
                --*changes;
            else
                record = list_seek(type, list, &place, record);
        }
        if (record)
            buffer_put(out, record, type->size);
    }
}

Blob *list_approach(const ListType *type, const Blob *list, Blob *goal, size_t changes,
                    size_t start) {
    int count = list_count(type, goal), middle = count ? (int)(start % (size_t)count) : 0;
    Buffer early = {0}, late = {0};
    approach_run(type, list, goal, middle, count, &changes, &late);
    approach_run(type, list, goal, 0, middle, &changes, &early);
    buffer_put(&early, late.data, late.size);
    buffer_free(&late);
    return finish(&early, goal);
}

void list_change(const ListType *type, Blob **list, Buffer *gone, Buffer *more) {
    Blob *leaving = gone ? list_new(type, gone) : NULL,
         *coming = more ? list_new(type, more) : NULL;
    blob_replace(list, list_without(type, *list, leaving));
    blob_replace(list, list_with(type, *list, coming));
    blob_release(leaving);
    blob_release(coming);
}
