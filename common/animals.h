// A world's animals, in rising order of id, as one array for each row of animal_fields.def.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "common/bytes.h"
#include "common/genes.h"

// What is done with a field.
enum {
    STORED = 1 << 0,    // In checkpoints and saved worlds.
    HASHED = 1 << 1,    // In the world's hash. Any field that a rule reads must be.
    INHERITED = 1 << 2, // The young start with their parent's.
    RESTORED = 1 << 3,  // An undo brings it back with the animal.
    TRACKED = 1 << 4,   // Frames carry it in the code for motion: see proto/region.h.
    SENT = 1 << 5, // Frames carry it as an attribute: one byte, which for a float is in GENE_STEPS.
    EXPORTED = 1 << 6, // In the state, and in the table of tracks if frames carry it.
    INTERNAL = 1 << 7, // The inspector, which shows all the others, leaves it out.
    EDITED = 1 << 8,   // An edit may change it in a living animal, and an undo changes it back.
    KEPT = STORED | HASHED | RESTORED,
    GENE_USES = KEPT | INHERITED | SENT | INTERNAL | EDITED,
};

#define ENDLESS 1e30

// Owns its arrays. Starts as {0}.
typedef struct {
    int count, capacity;
#define ANIMAL_FIELD(type, name, ...) type *name;
#include "common/animal_fields.def"
} Animals;

#define FIELD_USES(uses, ...) (uses)
enum {
    ANIMAL_COLUMNS = 0
#define ANIMAL_FIELD(...) +1 // NOLINT(bugprone-macro-parentheses): the terms of one sum.
#include "common/animal_fields.def"
    ,
    ATTRIBUTE_COUNT = 0 // Of the fields that are SENT. The first is the species.
#define ANIMAL_FIELD(type, name, ...) +!!(FIELD_USES(__VA_ARGS__, 0) & SENT) // NOLINT
#include "common/animal_fields.def"
};

typedef enum { ITEM_BYTE, ITEM_UINT32, ITEM_INT64, ITEM_FLOAT } ItemType;

typedef struct {
    const char *name;
    ItemType type;
    size_t item_size, offset; // Of one value, and of the array's place in Animals.
    unsigned uses;
    double least, most;      // Values are between these, if the second is given.
    const Vocabulary *words; // What each value is called, if people see it as a word.
    const char *stored_as;   // If that is not its name.
} AnimalField;

extern const AnimalField animal_fields[ANIMAL_COLUMNS];

// One field's array, for code that treats them all alike.
typedef struct {
    const char *name; // As it is stored.
    size_t item_size;
    void *items;
    const AnimalField *field;
} Column;

// Lists the fields that have any of these uses, or with 0 all of them, and returns how many. The
// pointers last until the animals next grow.
int animals_columns(const Animals *animals, unsigned uses, Column columns[ANIMAL_COLUMNS]);

// Copies those fields from one animal to another.
void animals_copy_fields(Animals *to, int to_index, const Animals *from, int from_index,
                         unsigned uses);

double column_value(Column column, int index);
void column_set_value(Column column, int index, double value); // Of a byte or a float.

// A value as its attribute's byte, and back.
uint8_t column_attribute(Column column, int index);
void column_attributes(Column column, int length, uint8_t *out, size_t stride); // Of them all.
void column_set_attribute(Column column, int index, uint8_t attribute);

// Sets the count. Animals that this adds are all zeros.
void animals_resize(Animals *animals, int count);
void animals_copy(Animals *to, const Animals *from);
void animals_free(Animals *animals);

// Takes out the animals at these indexes, which must rise. References to them are left as they are.
void animals_remove(Animals *animals, const int *indexes, int count);

// Adds a copy of one of another list's animals, at the end.
void animals_append(Animals *to, const Animals *from, int index);

// Adds those of `more` whose ids it lacks, each in its place. `more` may be in any order, and of
// two with one id the first is taken.
void animals_merge(Animals *animals, const Animals *more);

// Fills the field of this name from its stored form, and says whether the size is right. A name
// that is no field's is passed over.
bool animals_fill_column(Animals *animals, Bytes name, Bytes items);

// Whether a field is zero in all of `length` animals.
bool column_is_blank(Column column, int length);

// animals_remove() for one field of `length` animals, so that threads can share the work.
void column_remove(Column column, int length, const int *indexes, int count);

// The index of the animal with this id, or -1.
int animals_find(const Animals *animals, uint32_t id);

// Every animal's deviation in one gene.
static inline float *animals_gene(const Animals *animals, Gene gene) {
    float *const columns[GENE_COUNT] = {animals->gene_max_velocity,    animals->gene_cruising_speed,
                                        animals->gene_flockmate_range, animals->gene_view_angle,
                                        animals->gene_separation,      animals->gene_alignment,
                                        animals->gene_cohesion,        animals->gene_shade};
    return columns[gene];
}

// The word for a value of a field that has words. Frames can give any byte.
static inline const char *animal_field_word(const AnimalField *field, int value) {
    return vocabulary_word(field->words, MIN(value, field->words->count - 1))->name;
}

static inline Point animals_place(const Animals *animals, int i) {
    return (Point){animals->x[i], animals->y[i]};
}

static inline float animals_speed(const Animals *animals, int i) {
    return sqrtf(squared(animals->vx[i]) + squared(animals->vy[i]) + squared(animals->vz[i]));
}
