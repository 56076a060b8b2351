// How crowded a world is, which is what the cost of a step depends on.
#pragma once

#include "report.h"
#include "scenes.h"
#include "sim/space.h"

enum { CROWDING_SAMPLES = 500 };

// Walkers count walkers, and fliers count fliers, within flockmate-range and view-angle.
static inline int crowding_at(const World *world, int i) {
    const Animals *animals = &world->animals;
    const float *params = world->settings.params[animals->species[i]];
    float cosine = maths_direction(params[PARAM_VIEW_ANGLE] / 360).x;
    int count = 0;
    for (int j = 0; j < animals->count; j++) {
        Point way = space_offset(space_of(world), position_of(world, i), position_of(world, j));
        float distance =
            sqrtf(squared(way.x) + squared(way.y) + squared(animals->z[j] - animals->z[i]));
        count += j != i && distance < params[PARAM_FLOCKMATE_RANGE] &&
                 species_is(world_species(world, animals->species[j]), TRAIT_FLIES) ==
                     species_is(world_species(world, animals->species[i]), TRAIT_FLIES) &&
                 way.x * animals->heading_x[i] + way.y * animals->heading_y[i] >= cosine * distance;
    }
    return count;
}

static inline SceneLabel crowding_label(const World *world) {
    double sum = 0;
    for (int sample = 0; sample < CROWDING_SAMPLES; sample++)
        sum += crowding_at(world, sample * world->animals.count / CROWDING_SAMPLES);
    return report_scene(world->ground.size, world->animals.count, sum / CROWDING_SAMPLES);
}

// On model 2. The hunters' hunger is spread out, so that some are always on the hunt.
static inline World crowding_food_web(void) {
    World world = hilly_world(1, 1296, EDGE_WRAP);
    set_model(&world, 2);
    populate_food_web(&world, 8000, 40);
    float between_meals = param_info[PARAM_HUNGER_THRESHOLD].max;
    for (Species species = 0; species < world.settings.species_count; species++)
        world.settings.params[species][PARAM_HUNGER_THRESHOLD] = between_meals;
    Random random = {1};
    for (int i = 0; i < world.animals.count; i++)
        world.animals.hunger[i] = random_between(&random, 0, between_meals);
    return world;
}

// The four genes that cost most, in every species, and an epidemic that is at its height in 20 s.
static inline void crowding_add_biology(World *world) {
    add_genes(world,
              1U << GENE_MAX_VELOCITY | 1U << GENE_FLOCKMATE_RANGE | 1U << GENE_VIEW_ANGLE |
                  1U << GENE_SHADE,
              0.2F);
    add_epidemic(world, 0.2F, 20, 100);
}
