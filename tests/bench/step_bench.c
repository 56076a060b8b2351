// Times the whole step on each path: mixed species on hills, with obstacles.
#include <stdio.h>

#include "common/clock.h"
#include "common/memory.h"
#include "scenes.h"
#include "sim/space.h"

enum {
    WARM_UP_TICKS = 20 * TICKS_PER_SECOND, // Herds clump, which changes the cost.
    TIMED_TICKS = 15,                      // One round of splitting herds.
    ROUNDS = 7,                            // The best one counts, as machines are noisy.
    SAMPLES = 500,
};

typedef struct {
    const char *name;
    const World *world;
    StepPath path;
    int threads;
    double nanoseconds; // For each animal and step.
    uint64_t hash;
} Trial;

static World warm_world(int size, int animals) {
    World world = hilly_world(1, size, EDGE_WRAP);
    populate(&world, animals);
    set_param(&world, SPECIES_FOX, PARAM_HUNGER_THRESHOLD, 18); // So that they hunt while timed.
    Stepper *stepper = stepper_new(2, PATH_BEST);
    run_with(stepper, &world, WARM_UP_TICKS);
    stepper_free(stepper);
    return world;
}

// Walkers count walkers, and fliers count fliers, within flockmate-range and view-angle.
static int count_neighbours(const World *world, int i) {
    const Animals *animals = &world->animals;
    const float *params = world->settings.params[animals->species[i]];
    float cosine = maths_direction(params[PARAM_VIEW_ANGLE] / 360).x;
    int count = 0;
    for (int j = 0; j < animals->count; j++) {
        Point way = space_offset(space_of(world), position_of(world, i), position_of(world, j));
        float distance =
            sqrtf(squared(way.x) + squared(way.y) + squared(animals->z[j] - animals->z[i]));
        count += j != i && distance < params[PARAM_FLOCKMATE_RANGE] &&
                 species_is(animals->species[j], TRAIT_FLIES) ==
                     species_is(animals->species[i], TRAIT_FLIES) &&
                 way.x * animals->heading_x[i] + way.y * animals->heading_y[i] >= cosine * distance;
    }
    return count;
}

static double mean_neighbours(const World *world) {
    double sum = 0;
    for (int sample = 0; sample < SAMPLES; sample++)
        sum += count_neighbours(world, sample * world->animals.count / SAMPLES);
    return sum / SAMPLES;
}

static void time_round(Trial *trial) {
    Stepper *stepper = stepper_new(trial->threads, trial->path);
    World world = world_copy(trial->world);
    run_with(stepper, &world, 1); // Allocates the scratch memory.
    double steps = (double)world.animals.count * TIMED_TICKS, start = clock_seconds();
    run_with(stepper, &world, TIMED_TICKS);
    double each = 1e9 * (clock_seconds() - start) / steps;
    trial->nanoseconds = trial->nanoseconds > 0 ? MIN(trial->nanoseconds, each) : each;
    trial->hash = world_hash(&world);
    world_free(&world);
    stepper_free(stepper);
}

int main(void) {
    // The same density, which gives about 30 neighbours.
    World small = warm_world(1296, 8000), large = warm_world(4096, 80000);
    Trial trials[] = {
        {"scalar", &small, PATH_SCALAR, 1},    {"portable", &small, PATH_PORTABLE, 1},
        {"AVX2", &small, PATH_AVX2, 1},        {"two threads", &small, PATH_BEST, 2},
        {"10x animals", &large, PATH_BEST, 1}, {"10x, two threads", &large, PATH_BEST, 2},
    };
    const Trial *end = trials + COUNT_OF(trials);
    for (int round = 0; round < ROUNDS; round++)
        for (Trial *trial = trials; trial < end; trial++)
            if (step_path_available(trial->path))
                time_round(trial);

    bool agree = true;
    printf("%-18s %6s %8s %11s %15s  %s\n", "step", "world", "animals", "neighbours",
           "ns/animal-step", "hash");
    for (const Trial *trial = trials, *first = trials; trial < end; trial++) {
        if (!step_path_available(trial->path))
            continue;
        first = trial->world == first->world ? first : trial;
        agree &= trial->hash == first->hash;
        printf("%-18s %6d %8d %11.1f %15.1f  %016llx\n", trial->name, trial->world->ground.size,
               trial->world->animals.count, mean_neighbours(trial->world), trial->nanoseconds,
               (unsigned long long)trial->hash);
    }
    world_free(&small);
    world_free(&large);
    if (!agree)
        fputs("The paths do not give the same hash.\n", stderr);
    return agree ? EXIT_SUCCESS : EXIT_FAILURE;
}
