#include "sim/own_measures.h"

enum { SLOTS = 2 * MAX_HOLDINGS };

// A hash table with open addressing. A slot holds 1 + a holding's index, or 0.
typedef struct {
    Holdings *holdings;
    uint16_t slots[SLOTS];
} Index;

// NULL if it would be one too many.
static Holding *holding_for(Index *index, int64_t owner, Species species) {
    Holdings *all = index->holdings;
    size_t slot = maths_scramble((uint64_t)owner * MAX_SPECIES + (uint64_t)species) % SLOTS;
    for (; index->slots[slot]; slot = (slot + 1) % SLOTS) {
        Holding *it = &all->items[index->slots[slot] - 1];
        if (it->owner == owner && it->species == species)
            return it;
    }
    if (all->count == MAX_HOLDINGS)
        return NULL;
    all->items[all->count++] = (Holding){owner, species};
    index->slots[slot] = (uint16_t)all->count;
    return &all->items[all->count - 1];
}

void own_measures_take(const World *world, Holdings *out) {
    Index index = {out};
    out->count = 0;
    const Animals *animals = &world->animals;
    for (int i = 0; i < animals->count; i++) {
        Holding *it =
            animals->owner[i] ? holding_for(&index, animals->owner[i], animals->species[i]) : NULL;
        if (!it)
            continue;
        it->values[OWN_POPULATION]++;
        it->values[OWN_ENERGY] += (uint32_t)(animals->energy[i] + 0.5F);
    }
    for (int i = 0; i < features_count(&world->features, FEATURE_PLAYERS); i++) {
        const Player *player = features_player(&world->features, i);
        Holding *it = player->catches ? holding_for(&index, player->member, player->species) : NULL;
        if (it)
            it->values[OWN_CATCHES] = player->catches;
    }
}

const uint32_t *own_measures_find(const Holdings *holdings, int64_t owner, Species species) {
    static const Holding none;
    for (const Holding *it = holdings->items; it < holdings->items + holdings->count; it++)
        if (it->owner == owner && it->species == species)
            return it->values;
    return none.values;
}
