#include "common/animals.h"

#include <string.h>

#include "common/assert.h"
#include "common/disease.h"
#include "common/limits.h"
#include "common/memory.h"

#define ITEM_TYPE(type)                                                                            \
    _Generic((type)0,                                                                              \
        uint8_t: ITEM_BYTE,                                                                        \
        uint32_t: ITEM_UINT32,                                                                     \
        int64_t: ITEM_INT64,                                                                       \
        float: ITEM_FLOAT)

#define DEVIATION .least = LEAST_DEVIATION, .most = MOST_DEVIATION

const AnimalField animal_fields[ANIMAL_COLUMNS] = {
#define ANIMAL_FIELD(type, name, ...)                                                              \
    {#name, ITEM_TYPE(type), sizeof(type), offsetof(Animals, name), __VA_ARGS__},
#include "common/animal_fields.def"
};

static char *items_of(const Animals *animals, const AnimalField *field) {
    char *items;
    memcpy(&items, (const char *)animals + field->offset, sizeof items);
    return items;
}

int animals_columns(const Animals *animals, unsigned uses, Column columns[ANIMAL_COLUMNS]) {
    int count = 0;
    for (const AnimalField *it = animal_fields; it < animal_fields + ANIMAL_COLUMNS; it++)
        if (!uses || it->uses & uses)
            columns[count++] = (Column){it->stored_as ? it->stored_as : it->name, it->item_size,
                                        items_of(animals, it), it};
    return count;
}

void animals_copy_fields(Animals *to, int to_index, const Animals *from, int from_index,
                         unsigned uses) {
    for (const AnimalField *it = animal_fields; it < animal_fields + ANIMAL_COLUMNS; it++)
        if (!uses || it->uses & uses)
            memcpy(items_of(to, it) + (size_t)to_index * it->item_size,
                   items_of(from, it) + (size_t)from_index * it->item_size, it->item_size);
}

double column_value(Column column, int index) {
    switch (column.field->type) {
    case ITEM_BYTE:
        return ((const uint8_t *)column.items)[index];
    case ITEM_UINT32:
        return ((const uint32_t *)column.items)[index];
    case ITEM_INT64:
        return (double)((const int64_t *)column.items)[index];
    default:
        return ((const float *)column.items)[index];
    }
}

void column_set_value(Column column, int index, double value) {
    if (column.field->type == ITEM_BYTE)
        ((uint8_t *)column.items)[index] = (uint8_t)value;
    else
        ((float *)column.items)[index] = (float)value;
}

uint8_t column_attribute(Column column, int index) {
    if (column.field->type == ITEM_BYTE)
        return ((const uint8_t *)column.items)[index];
    ASSERT(column.field->type == ITEM_FLOAT);
    float steps = ((const float *)column.items)[index] * GENE_STEPS;
    return (uint8_t)(int)(steps + copysignf(0.5F, steps));
}

void column_attributes(Column column, int length, uint8_t *out, size_t stride) {
    for (int i = 0; i < length; i++)
        out[i * stride] = column_attribute(column, i);
}

void column_set_attribute(Column column, int index, uint8_t attribute) {
    column_set_value(column, index,
                     column.field->type == ITEM_BYTE ? attribute
                                                     : (double)(int8_t)attribute / GENE_STEPS);
}

static void reserve(Animals *animals, int count) {
    if (animals->id && count <= animals->capacity)
        return;
    animals->capacity = (int)memory_headroom((size_t)count);
#define ANIMAL_FIELD(type, name, ...) RESIZE(animals->name, animals->capacity);
#include "common/animal_fields.def"
}

void animals_resize(Animals *animals, int count) {
    reserve(animals, count);
    for (const AnimalField *it = animal_fields;
         count > animals->count && it < animal_fields + ANIMAL_COLUMNS; it++)
        memset(items_of(animals, it) + (size_t)animals->count * it->item_size, 0,
               (size_t)(count - animals->count) * it->item_size);
    animals->count = count;
}

void animals_copy(Animals *to, const Animals *from) {
    reserve(to, from->count);
    to->count = from->count;
    for (const AnimalField *it = animal_fields;
         from->count > 0 && it < animal_fields + ANIMAL_COLUMNS; it++)
        memcpy(items_of(to, it), items_of(from, it), (size_t)from->count * it->item_size);
}

void animals_free(Animals *animals) {
    for (const AnimalField *it = animal_fields; it < animal_fields + ANIMAL_COLUMNS; it++)
        free(items_of(animals, it));
    *animals = (Animals){0};
}

void animals_append(Animals *to, const Animals *from, int index) {
    ASSERT(index >= 0 && index < from->count);
    reserve(to, to->count + 1);
#define ANIMAL_FIELD(type, name, ...) to->name[to->count] = from->name[index];
#include "common/animal_fields.def"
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
    animals_columns(animals, 0, columns);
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
    ASSERT(count >= 0 && count <= length);
    ASSERT(count == 0 || (indexes[0] >= 0 && indexes[count - 1] < length));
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
    animals_columns(animals, 0, columns);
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
