#include "room/census.h"

#include "proto/frame.h"

#define LEARNING (1.0F / 16) // Of the way to each new measurement.

void census_count(Census *census, const Scene *scene, int world_size) {
    *census = (Census){.world_size = world_size, .animals = scene->count};
    int side = regions_per_side(world_size);
    for (int i = 0; i < scene->count; i++) {
        census->counts[region_of(&scene->animals[i], side)]++;
        census->population[scene->animals[i].species]++;
    }
    for (int region = 0; region < MAX_REGIONS; region++)
        if (census->counts[region] > 0)
            census->peopled |= region_bit(region);
}

// A region that proved too dear is no longer encoded, so its cost stands until its crowd changes.
static float cost_of(const RegionCosts *costs, const Census *census, int region) {
    int measured = costs->regions[region].animals;
    if (abs(census->counts[region] - measured) * 4 < measured)
        return costs->regions[region].bytes;
    return (float)MIN(2 + costs->ticks, 24) / 8; // A little above what mixed herds take.
}

void census_cost(Census *census, RegionCosts *costs, int ticks, float frames_per_second) {
    if (ticks != 0 && ticks != costs->ticks)
        *costs = (RegionCosts){ticks};
    for (int region = 0; region < MAX_REGIONS; region++)
        census->costs[region] =
            (float)census->counts[region] *
            (ticks ? cost_of(costs, census, region) * frames_per_second : view_resting_cost());
}

void costs_learn(RegionCosts *costs, const Census *census, Bytes bodies) {
    Reader reader = {bodies};
    unsigned region;
    for (Bytes body; section_next(&reader, &region, &body);) {
        float cost = cost_of(costs, census, (int)region);
        // Animals that enter cost many times more, but only once.
        float paid = fminf((float)body.size / (float)census->counts[region], 2 * cost);
        costs->regions[region].bytes = cost + LEARNING * (paid - cost);
        costs->regions[region].animals = census->counts[region];
    }
}
