// Sorted lists of plain records, each in a Blob, with NULL for an empty one. A list never changes:
// an edit makes another. So a copy costs nothing, and one that is unchanged is known by its
// address.
#pragma once

#include "common/bytes.h"

// Records are compared as bytes, so they have no padding. No two in a list have the same key.
typedef struct {
    size_t size;
    int most;
    int (*compare)(const void *a, const void *b); // By key.
} ListType;

static inline int list_count(const ListType *type, const Blob *list) {
    return list ? (int)(list->size / type->size) : 0;
}

static inline const void *list_at(const ListType *type, const Blob *list, int index) {
    return list->data + (size_t)index * type->size;
}

static inline bool list_same(const Blob *a, const Blob *b) {
    return a == b || (a && b && bytes_same(blob_bytes(a), blob_bytes(b)));
}

// Whether it has that very record. Ask in rising order, with the same `place`, from 0.
bool list_has(const ListType *type, const Blob *list, int *place, const void *record);

// The rest give a reference that the caller releases.

// From records in any order, which it frees. Of those with one key, it keeps any one.
Blob *list_new(const ListType *type, Buffer *records);

// Those of its records that the other has not got just so.
Blob *list_unlike(const ListType *type, Blob *list, const Blob *other);

// The list without the keys that the other has too, and with the records whose keys it lacks.
Blob *list_without(const ListType *type, Blob *list, const Blob *gone);
Blob *list_with(const ListType *type, Blob *list, const Blob *more);

// The goal, but with at most `changes` records that are not the list's own: the first such from the
// index `start` on, and round again. For the others it keeps what the list has.
Blob *list_approach(const ListType *type, const Blob *list, Blob *goal, size_t changes,
                    size_t start);

// Takes out the records in `gone`, puts in those in `more`, and frees both. Either may be NULL.
void list_change(const ListType *type, Blob **list, Buffer *gone, Buffer *more);
