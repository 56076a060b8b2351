#include "watch.h"

#include <assert.h>
#include <limits.h>

#include "scenes.h"
#include "sim/space.h"

enum { STUCK_SECONDS = 30, STUCK_DISTANCE = 15, EDGE_WIDTH = 10 };

typedef struct {
    double seen, remembered, overlapping, stuck, at_the_edge, in_water;
} Counts;

static bool overlaps(const World *world, int i) {
    const uint8_t *species = world->animals.species;
    for (int j = 0; j < world->animals.count; j++) {
        float limit = (usual(species[i])->size + usual(species[j])->size) / 4;
        if (j != i && species_is(usual(species[j]), TRAIT_WALKS) &&
            distance_to(world, i, position_of(world, j)) < limit)
            return true;
    }
    return false;
}

static void count_walker(const World *world, int i, const Animals *earlier, Counts *counts) {
    Point at = position_of(world, i);
    counts->seen++;
    counts->overlapping += overlaps(world, i);
    counts->at_the_edge +=
        MIN(at.x, at.y) < EDGE_WIDTH || MAX(at.x, at.y) > (float)(world->ground.size - EDGE_WIDTH);
    counts->in_water += biome_under(world, i) == BIOME_WATER;
    int then = animals_find(earlier, world->animals.id[i]);
    if (then < 0)
        return;
    counts->remembered++;
    counts->stuck +=
        distance_to(world, i, (Point){earlier->x[then], earlier->y[then]}) < STUCK_DISTANCE;
}

static void sum_up(const Counts counts[FIRST_SPECIES], Findings *findings) {
    double seen = 0;
    for (Species species = 0; species < FIRST_SPECIES; species++) {
        const Counts *it = &counts[species];
        seen += it->seen;
        findings->overlapping += it->overlapping;
        findings->at_the_edge += it->at_the_edge;
        findings->stuck[species] = it->stuck / MAX(it->remembered, 1);
        findings->most_stuck = MAX(findings->most_stuck, findings->stuck[species]);
        findings->in_water[species] = it->in_water / MAX(it->seen, 1);
    }
    assert(seen > 0);
    findings->overlapping /= seen;
    findings->at_the_edge /= seen;
}

Findings watch_world(World *world, int settling, int seconds) {
    assert(settling >= STUCK_SECONDS);
    Findings findings = {0};
    for (Species species = 0; species < FIRST_SPECIES; species++)
        findings.fewest[species] = INT_MAX;
    Counts counts[FIRST_SPECIES] = {0};
    Animals past[STUCK_SECONDS] = {0};
    Stepper *stepper = stepper_new(1, PATH_BEST);
    for (int second = 1; second <= seconds; second++) {
        run_with(stepper, world, TICKS_PER_SECOND);
        Animals *earlier = &past[second % STUCK_SECONDS];
        for (int i = 0; second > settling && i < world->animals.count; i++)
            if (species_is(world_species(world, world->animals.species[i]), TRAIT_WALKS))
                count_walker(world, i, earlier, &counts[world->animals.species[i]]);
        for (Species species = 0; second > settling && species < FIRST_SPECIES; species++) {
            int population = count_species(world, species);
            findings.fewest[species] = MIN(findings.fewest[species], population);
            findings.most[species] = MAX(findings.most[species], population);
        }
        animals_copy(earlier, &world->animals);
    }
    stepper_free(stepper);
    for (int i = 0; i < STUCK_SECONDS; i++)
        animals_free(&past[i]);
    sum_up(counts, &findings);
    return findings;
}
