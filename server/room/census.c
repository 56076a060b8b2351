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

// A region that proved too dear is no longer encoded, so its price stands until its crowd changes.
static float price_of(const Prices *prices, const Census *census, int region) {
    int measured = prices->regions[region].animals;
    if (abs(census->counts[region] - measured) * 4 < measured)
        return prices->regions[region].bytes;
    return (float)MIN(2 + prices->ticks, 24) / 8; // A little above what mixed herds take.
}

void census_price(Census *census, Prices *prices, int ticks, float frames_per_second) {
    if (ticks != 0 && ticks != prices->ticks)
        *prices = (Prices){ticks};
    for (int region = 0; region < MAX_REGIONS; region++)
        census->costs[region] =
            (float)census->counts[region] *
            (ticks ? price_of(prices, census, region) * frames_per_second : view_resting_cost());
}

void prices_learn(Prices *prices, const Census *census, Bytes bodies) {
    Reader reader = {bodies};
    unsigned region;
    for (Bytes body; section_next(&reader, &region, &body);) {
        float price = price_of(prices, census, (int)region);
        // Animals that enter cost many times more, but only once.
        float paid = fminf((float)body.size / (float)census->counts[region], 2 * price);
        prices->regions[region].bytes = price + LEARNING * (paid - price);
        prices->regions[region].animals = census->counts[region];
    }
}
