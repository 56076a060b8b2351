#include "sim/herds.h"

#include <string.h>

#include "common/assert.h"
#include "common/ids.h"
#include "common/memory.h"

enum { SPLIT_TICKS = TICKS_PER_SECOND / 2 };

static void make_room(Herds *herds, int count) {
    if (herds->numbers && count <= herds->capacity)
        return;
    herds->capacity = (int)memory_headroom((size_t)count);
    RESIZE(herds->numbers, herds->capacity);
    RESIZE(herds->sizes, herds->capacity);
    RESIZE(herds->names, herds->capacity);
    RESIZE(herds->claims, herds->capacity);
    RESIZE(herds->parents, herds->capacity);
    RESIZE(herds->joins, herds->capacity);
    RESIZE(herds->queue, herds->capacity);
}

void herds_free(Herds *herds) {
    free(herds->numbers);
    free(herds->sizes);
    free(herds->names);
    free(herds->claims);
    free(herds->parents);
    free(herds->joins);
    free(herds->queue);
    free(herds->table);
    *herds = (Herds){0};
}

void herds_number(Herds *herds, const StepContext *step, Species species) {
    const Animals *animals = &step->world->animals;
    const Population *population = &step->populations[species];
    make_room(herds, population->count);
    int bits = 1;
    while (1 << bits < 2 * population->count)
        bits++;
    uint32_t entries = 1U << bits;
    RESERVE(herds->table, herds->table_capacity, entries);
    memset(herds->table, NOBODY, entries * sizeof *herds->table);

    // Copies, which the compiler knows that no store below can change.
    const Herds h = *herds;
    const int *members = population->members, total = population->count;
    int count = 0;
    for (int rank = 0; rank < total; rank++) {
        uint32_t name = animals->herd[members[rank]];
        uint32_t entry = name * 0x9e3779b1U >> (32 - bits);
        int number;
        while ((number = h.table[entry]) != NOBODY && h.names[number] != name)
            entry = (entry + 1) & (entries - 1);
        if (number == NOBODY) {
            number = h.table[entry] = count++;
            h.names[number] = name;
            h.sizes[number] = 0;
        }
        h.numbers[rank] = number;
        h.sizes[number]++;
    }
    herds->count = count;
    for (int rank = 0; rank < total; rank++) {
        int number = h.numbers[rank];
        h.claims[rank] = h.sizes[number] * (h.names[number] == animals->id[members[rank]]);
    }
}

static void leave(Herds *herds, int rank, Fate fate) {
    int *number = &herds->numbers[rank];
    if (fate != FATE_LIVES) {
        herds->sizes[*number]--;
        *number = NOBODY;
        herds->dead++;
    } else if (herds->sizes[*number] > 1) {
        herds->sizes[*number]--;
        *number = herds->count++;
        herds->sizes[*number] = 1;
    }
}

// The dead and the lonely leave at once. Merges wait, so that they can be made in order of id.
static void read_encounters(Herds *herds, const StepContext *step, const Population *population) {
    const GridEntry *entries = population->grid.entries;
    herds->join_count = herds->dead = 0;
    for (int slot = 0, count = population->count; slot < count; slot++) {
        const Encounter *encounter = &population->encounters[slot];
        if (encounter->leaves || encounter->fate != FATE_LIVES)
            leave(herds, step->ranks[entries[slot].index], encounter->fate);
        if (encounter->joins != NOBODY)
            herds->joins[herds->join_count++] = (Join){
                step->ranks[entries[slot].index], step->ranks[entries[encounter->joins].index]};
    }
}

static int root_of(const Herds *herds, int number) {
    ASSERT(number >= 0);
    while (herds->parents[number] != number)
        number = herds->parents[number];
    return number;
}

// Earlier merges may have filled a herd since an animal saw it, so the fit is checked again.
static void merge(Herds *herds, const Population *population, int limit) {
    for (int number = 0; number < herds->count; number++)
        herds->parents[number] = number;
    qsort(herds->joins, (size_t)herds->join_count, sizeof *herds->joins, ids_compare);
    for (const Join *join = herds->joins; join < herds->joins + herds->join_count; join++) {
        if (herds->numbers[join->own] == NOBODY || herds->numbers[join->other] == NOBODY)
            continue;
        int large = root_of(herds, herds->numbers[join->own]);
        int small = root_of(herds, herds->numbers[join->other]);
        if (large == small || herds->sizes[large] + herds->sizes[small] > limit)
            continue;
        if (herds->sizes[large] < herds->sizes[small])
            SWAP(large, small);
        herds->parents[small] = large;
        herds->sizes[large] += herds->sizes[small];
        herds->sizes[small] = 0;
    }
    for (int rank = 0; rank < population->count; rank++)
        if (herds->numbers[rank] != NOBODY)
            herds->numbers[rank] = root_of(herds, herds->numbers[rank]);
}

static bool in_touch(Space space, const GridEntry *a, const GridEntry *b, float range) {
    float level = space_distance_squared(space, (Point){a->x, a->y}, (Point){b->x, b->y});
    return level + squared(b->z - a->z) < squared(range);
}

// Moves to the front the first animal and those linked to it by a chain of neighbours, but no more
// than `limit`. Returns how many that is.
static int gather_linked(Space space, GridEntry *entries, int count, float range, int limit) {
    int found = 1;
    for (int next = 0; next < found; next++) {
        for (int i = found; i < count && found < limit; i++) {
            if (in_touch(space, &entries[next], &entries[i], range)) {
                SWAP(entries[found], entries[i]);
                found++;
            }
        }
    }
    return found;
}

static void split(Herds *herds, StepContext *step, const Population *population, float range,
                  int limit) {
    int *ends = herds->parents; // Of each herd's part of the queue, once that is filled.
    for (int number = 0, total = 0; number < herds->count; total += herds->sizes[number++])
        ends[number] = total;
    for (int rank = 0; rank < population->count; rank++) {
        if (herds->numbers[rank] == NOBODY)
            continue;
        GridEntry entry = population->grid.given[rank];
        entry.index = rank;
        herds->queue[ends[herds->numbers[rank]]++] = entry;
    }

    int parts = 0;
    for (int number = 0, next = 0; number < herds->count; number++) {
        for (; next < ends[number] && !step_context_abandoned(step); parts++) {
            int size = gather_linked(population->grid.space, herds->queue + next,
                                     ends[number] - next, range, limit);
            while (size-- > 0)
                herds->numbers[herds->queue[next++].index] = parts;
        }
    }
    herds->count = parts;
}

// Names change as little as they can: the namesake of the largest old herd wins, else the eldest.
static void name(Herds *herds, const Animals *animals, const Population *population) {
    int *best_claims = herds->parents;
    for (int number = 0; number < herds->count; number++)
        best_claims[number] = -1;
    for (int rank = 0, count = population->count; rank < count; rank++) {
        int number = herds->numbers[rank];
        if (number != NOBODY && herds->claims[rank] > best_claims[number]) {
            best_claims[number] = herds->claims[rank];
            herds->names[number] = animals->id[population->members[rank]];
        }
    }
}

// A herd holds together as far as the most long-sighted of its species can see.
static float longest_sight(const World *world, const Population *population, Species species) {
    float deviation = LEAST_DEVIATION;
    for (int rank = 0; world->settings.heredity[species][GENE_FLOCKMATE_RANGE].heritable &&
                       rank < population->count;
         rank++)
        deviation = MAX(deviation, world->animals.gene_flockmate_range[population->members[rank]]);
    return space_sight(space_of(world), settings_gene_value(&world->settings, species,
                                                            GENE_FLOCKMATE_RANGE, deviation));
}

void herds_update(Herds *herds, StepContext *step, Species species) {
    const World *world = step->world;
    const Population *population = &step->populations[species];
    int limit = (int)world->settings.params[species][PARAM_HERD_SIZE];
    read_encounters(herds, step, population);
    if (herds->join_count > 0)
        merge(herds, population, limit);
    if (world->tick % SPLIT_TICKS == 0)
        split(herds, step, population, longest_sight(world, population, species), limit);
    if (!step_context_abandoned(step))
        name(herds, &world->animals, population);
}

void herds_commit(const Herds *herds, const Population *population, Animals *animals) {
    for (int rank = 0, count = population->count; rank < count; rank++)
        if (herds->numbers[rank] != NOBODY)
            animals->herd[population->members[rank]] = herds->names[herds->numbers[rank]];
}
