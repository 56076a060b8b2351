#include "sim/habitat.h"

Likings habitat_likings(const World *world, Species species, unsigned biomes) {
    const float *likings = world->settings.habitats[species][HABITAT_LIKING];
    Likings range = {INFINITY, -INFINITY};
    for (Biome biome = 0; biome < BIOME_COUNT; biome++)
        if (biomes >> biome & 1)
            range = (Likings){MIN(range.least, likings[biome]), MAX(range.most, likings[biome])};
    return species_is(world_species(world, species), TRAIT_WALKS) ? range : (Likings){0};
}

float habitat_liking_at(const World *world, Species species, Point at) {
    if (!space_holds(space_of(world), at))
        at = space_admit(space_of(world), at);
    Biome biome = ground_biome(&world->ground, (int)at.x, (int)at.y);
    return world->settings.habitats[species][HABITAT_LIKING][biome];
}

// Ring by ring, until one has better ground. It does not look past ground that is worse than its
// own, and tries the last ring only if it could do much better. What lies ahead counts for more, so
// that the two banks of a river do not cancel.
Point habitat_find_better(const World *world, int index, unsigned biomes, bool bound) {
    const Animals *animals = &world->animals;
    Species species = animals->species[index];
    const float *params = world->settings.params[species];
    Point at = {animals->x[index], animals->y[index]}, sum = {0};
    Point heading = {animals->heading_x[index], animals->heading_y[index]};
    Likings likings = habitat_likings(world, species, biomes);
    float here = likings.least < likings.most ? habitat_liking_at(world, species, at) : INFINITY,
          best = 0;
    if (here >= likings.most)
        return sum; // It would look in vain.
    float ceiling = MIN(habitat_likings(world, species, EVERY_BIOME).most, bound ? 0 : 1);
    int rings = ceiling - here >= -SHUNNED ? RINGS : RINGS - 1;
    bool hidden[DIRECTIONS] = {0};
    for (int ring = 0; ring < rings && here < ceiling && best == 0; ring++) {
        float radius = habitat_ring_radius(space_of(world), params, ring);
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            if (hidden[direction] || !compass_in_view(params, direction))
                continue;
            Point turn = compass[direction];
            Point way = {heading.x * turn.x - heading.y * turn.y,
                         heading.y * turn.x + heading.x * turn.y};
            float there = habitat_liking_at(world, species,
                                            (Point){at.x + way.x * radius, at.y + way.y * radius});
            float gain = MAX(MIN(there, ceiling) - here, 0);
            if (ring == 0 && gain > 0)
                return (Point){0};
            hidden[direction] = there < here;
            best = MAX(best, gain);
            sum = (Point){sum.x + way.x * gain * (2 + turn.x), sum.y + way.y * gain * (2 + turn.x)};
        }
    }
    float scale = best / MAX(sqrtf(squared(sum.x) + squared(sum.y)), 1e-6F);
    return best > 0 ? (Point){sum.x * scale, sum.y * scale} : (Point){0};
}
