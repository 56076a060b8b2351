#include "sim/animals.h"

#include <string.h>

#include "common/memory.h"

void animals_columns(const Animals *animals, Column columns[ANIMAL_COLUMNS]) {
    int next = 0;
#define DESCRIBE(type, name) columns[next++] = (Column){#name, sizeof(type), animals->name};
    ANIMAL_FIELDS(DESCRIBE)
#undef DESCRIBE
    for (int i = 0; i < next; i++)
        if (strcmp(columns[i].name, "random_key") == 0)
            columns[i].name = "luck";
}

static void reserve(Animals *animals, int count) {
    if (animals->id && count <= animals->capacity)
        return;
    animals->capacity = (int)memory_headroom((size_t)count);
#define GROW(type, name) RESIZE(animals->name, animals->capacity);
    ANIMAL_FIELDS(GROW)
#undef GROW
}

void animals_resize(Animals *animals, int count) {
    reserve(animals, count);
    if (count > animals->count) {
        size_t added = (size_t)(count - animals->count);
#define CLEAR(type, name) memset(animals->name + animals->count, 0, added * sizeof(type));
        ANIMAL_FIELDS(CLEAR)
#undef CLEAR
    }
    animals->count = count;
}

void animals_copy(Animals *to, const Animals *from) {
    reserve(to, from->count);
    to->count = from->count;
    if (from->count == 0)
        return;
#define COPY(type, name) memcpy(to->name, from->name, (size_t)from->count * sizeof(type));
    ANIMAL_FIELDS(COPY)
#undef COPY
}

void animals_free(Animals *animals) {
#define RELEASE(type, name) free(animals->name);
    ANIMAL_FIELDS(RELEASE)
#undef RELEASE
    *animals = (Animals){0};
}

void animals_append(Animals *to, const Animals *from, int index) {
    reserve(to, to->count + 1);
#define APPEND(type, name) to->name[to->count] = from->name[index];
    ANIMAL_FIELDS(APPEND)
#undef APPEND
    to->count++;
}

static int compare_keys(const void *left, const void *right) {
    uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

void animals_merge(Animals *animals, const Animals *more) {
    if (more->count == 0)
        return;
    uint64_t *order = NEW(uint64_t, more->count); // Each is an id, and then an index.
    for (int i = 0; i < more->count; i++)
        order[i] = (uint64_t)more->id[i] << 32 | (uint32_t)i;
    qsort(order, (size_t)more->count, sizeof *order, compare_keys);
    Animals all = {0};
    reserve(&all, animals->count + more->count);
    int next = 0;
    for (int i = 0; i < more->count; i++) {
        uint32_t id = (uint32_t)(order[i] >> 32);
        while (next < animals->count && animals->id[next] <= id)
            animals_append(&all, animals, next++);
        if (all.count == 0 || all.id[all.count - 1] != id)
            animals_append(&all, more, (int)(order[i] & UINT32_MAX));
    }
    while (next < animals->count)
        animals_append(&all, animals, next++);
    free(order);
    animals_free(animals);
    *animals = all;
}

bool animals_fill_column(Animals *animals, Bytes name, Bytes items) {
    Column columns[ANIMAL_COLUMNS];
    animals_columns(animals, columns);
    for (const Column *column = columns; column < columns + ANIMAL_COLUMNS; column++) {
        if (!bytes_same(name, bytes_of_text(column->name)))
            continue;
        if (items.size != (size_t)animals->count * column->item_size)
            return false;
        if (items.size)
            memcpy(column->items, items.data, items.size);
    }
    return true;
}

bool column_is_blank(Column column, int length) {
    const char *bytes = column.items;
    return length == 0 ||
           (bytes[0] == 0 && memcmp(bytes, bytes + 1, (size_t)length * column.item_size - 1) == 0);
}

void column_remove(Column column, int length, const int *indexes, int count) {
    char *items = column.items;
    for (int gone = 1; gone <= count; gone++) {
        size_t from = (size_t)indexes[gone - 1] + 1;
        size_t end = (size_t)(gone < count ? indexes[gone] : length);
        memmove(items + (from - (size_t)gone) * column.item_size, items + from * column.item_size,
                (end - from) * column.item_size);
    }
}

void animals_remove(Animals *animals, const int *indexes, int count) {
    Column columns[ANIMAL_COLUMNS];
    animals_columns(animals, columns);
    for (int i = 0; i < ANIMAL_COLUMNS; i++)
        column_remove(columns[i], animals->count, indexes, count);
    animals->count -= count;
}

int animals_find(const Animals *animals, uint32_t id) {
    if (animals->count == 0)
        return -1;
    // Ids rise by at least 1, so both ends bound where one can be: closely, while few have died.
    int64_t last = animals->count - 1;
    int first = (int)CLAMP(last - ((int64_t)animals->id[last] - id), 0, last);
    int end = (int)CLAMP((int64_t)id - animals->id[0], first, last) + 1;
    for (int left = end - first; left > 1; left -= left / 2)
        first += animals->id[first + left / 2] <= id ? left / 2 : 0;
    return animals->id[first] == id ? first : -1;
}
