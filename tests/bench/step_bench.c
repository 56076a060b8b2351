// Times the whole step on each path: mixed species on hills, with obstacles.
#include <stdio.h>

#include "common/clock.h"
#include "common/memory.h"
#include "crowding.h"

enum {
    WARM_UP_TICKS = 20 * TICKS_PER_SECOND, // Herds clump, which changes the cost.
    TIMED_TICKS = 15,                      // One round of splitting herds.
    LENGTH = 16,                           // Pixels of fence.
    ROUNDS = 9,                            // Each tick counts at its best, as machines are noisy.
};

enum {
    SCALAR,
    PORTABLE,
    AVX2,
    BEST,
    SHARED,
    LARGE,
    LARGE_SHARED,
    SECOND_MODEL,
    FOOD_WEB,
    FENCED,
    BIOLOGY,
    EVERYTHING,
    TRIALS
};

typedef struct {
    const World *world;
    StepPath path;
    int threads;
    double seconds[TIMED_TICKS];
    uint64_t hash;
} Trial;

static World warm_world(int size, int animals, int model) {
    World world = hilly_world(1, size, EDGE_WRAP);
    set_model(&world, model);
    populate(&world, animals);
    set_param(&world, SPECIES_FOX, PARAM_HUNGER_THRESHOLD, 18); // So that they hunt while timed.
    Stepper *stepper = stepper_new(2, PATH_BEST);
    run_with(stepper, &world, WARM_UP_TICKS);
    stepper_free(stepper);
    return world;
}

// Straight fences of ten lengths each, which leave the herds room to roam.
static World warm_fenced(const World *open) {
    World world = world_copy(open);
    Random random = {1};
    while (features_count(&world.features, FEATURE_FENCES) < 2000) {
        Point from = {random_between(&random, 0, 1296), random_between(&random, 0, 1296)};
        Point way = maths_direction(random_unit(&random));
        Point points[11];
        for (int i = 0; i < 11; i++)
            points[i] =
                (Point){from.x + way.x * LENGTH * (float)i, from.y + way.y * LENGTH * (float)i};
        Command *edit = EDIT(CMD_FENCE, .path = {points, 11});
        if (edit_check(&world, edit, &(Error){0}))
            edit_apply(&world, edit);
    }
    run_ticks(&world, WARM_UP_TICKS);
    return world;
}

static World warm_biology(const World *plain) {
    World world = world_copy(plain);
    crowding_add_biology(&world);
    run_ticks(&world, WARM_UP_TICKS);
    return world;
}

// Breeding is off, so that the numbers stay those of the other scenes.
static World warm_everything(void) {
    World web = crowding_food_web();
    apply_json(&web, "{'cmd':'foraging','on':true}");
    for (Species species = 0; species < web.settings.species_count; species++)
        web.settings.params[species][PARAM_BIRTH_RATE] = 0;
    crowding_add_biology(&web);
    World world = warm_fenced(&web);
    world_free(&web);
    return world;
}

static World warm_web(void) {
    World world = crowding_food_web();
    run_ticks(&world, WARM_UP_TICKS);
    return world;
}

static void time_round(Trial *trial) {
    Stepper *stepper = stepper_new(trial->threads, trial->path);
    // One thread is timed by its own work, which leaves out other programs' turns.
    double (*now)(void) = trial->threads == 1 ? clock_worked : clock_seconds;
    World world = world_copy(trial->world);
    run_with(stepper, &world, 1); // Allocates the scratch memory.
    for (double *best = trial->seconds; best < trial->seconds + TIMED_TICKS; best++) {
        double start = now();
        run_with(stepper, &world, 1);
        double took = now() - start;
        *best = *best > 0 ? MIN(*best, took) : took;
    }
    trial->hash = world_hash(&world);
    world_free(&world);
    stepper_free(stepper);
}

static void report_trials(const Trial trials[TRIALS]) {
    SceneLabel small = crowding_label(trials[BEST].world),
               large = crowding_label(trials[LARGE].world);
    double ns[TRIALS] = {0}; // For each animal and tick.
    for (int i = 0; i < TRIALS; i++)
        for (int tick = 0; tick < TIMED_TICKS; tick++)
            ns[i] += 1e9 * trials[i].seconds[tick] / TIMED_TICKS / trials[i].world->animals.count;
    report("Step: scalar", small, ns[SCALAR], "ns/animal", NO_TARGET);
    report("Step: portable vectors", small, ns[PORTABLE], "ns/animal", NO_TARGET);
    if (step_path_available(PATH_AVX2))
        report("Step: AVX2", small, ns[AVX2], "ns/animal", NO_TARGET);
    report("Step: widest vectors", small, ns[BEST], "ns/animal", AT_MOST(150));
    report("Step: widest against scalar", small, ns[SCALAR] / ns[BEST], "×", AT_LEAST(4));
    report("Step: two threads against one", small, ns[BEST] / ns[SHARED], "×", AT_LEAST(1.75));
    SceneLabel second = crowding_label(trials[SECOND_MODEL].world);
    report("Step: model 2", second, ns[SECOND_MODEL], "ns/animal", NO_TARGET);
    report("Step: model 2 against model 1", second, ns[SECOND_MODEL] / ns[BEST], "×", AT_MOST(1.3));
    SceneLabel web = crowding_label(trials[FOOD_WEB].world);
    report("Step: a food web of 40 species", web, ns[FOOD_WEB], "ns/animal", NO_TARGET);
    report("Step: 40 species against six", web, ns[FOOD_WEB] / ns[SECOND_MODEL], "×", AT_MOST(2));
    report("Step: 2,000 lengths of fence against none", crowding_label(trials[FENCED].world),
           ns[FENCED] / ns[SECOND_MODEL], "×", AT_MOST(1.25));
    report("Step: four genes and an epidemic against neither",
           crowding_label(trials[BIOLOGY].world), ns[BIOLOGY] / ns[SECOND_MODEL], "×",
           AT_MOST(1.4));
    report("Step: foraging, genes, disease, fences and 40 species",
           crowding_label(trials[EVERYTHING].world), ns[EVERYTHING], "ns/animal", NO_TARGET);
    report("Step: widest vectors", large, ns[LARGE], "ns/animal", NO_TARGET);
    report("Step: two threads against one", large, ns[LARGE] / ns[LARGE_SHARED], "×",
           AT_LEAST(1.75));
    report("Step: ten times the animals", large, 10 * ns[LARGE] / ns[BEST], "× the time",
           AT_MOST(11.5));
}

int main(void) {
    // The same density, which gives about 30 neighbours.
    World small = warm_world(1296, 8000, 1), large = warm_world(4096, 80000, 1);
    World second = warm_world(1296, 8000, 2), web = warm_web(), fenced = warm_fenced(&second);
    World biology = warm_biology(&second), everything = warm_everything();
    Trial trials[TRIALS] = {
        [BIOLOGY] = {&biology, PATH_BEST, 1},     [SCALAR] = {&small, PATH_SCALAR, 1},
        [PORTABLE] = {&small, PATH_PORTABLE, 1},  [AVX2] = {&small, PATH_AVX2, 1},
        [BEST] = {&small, PATH_BEST, 1},          [SHARED] = {&small, PATH_BEST, 2},
        [LARGE] = {&large, PATH_BEST, 1},         [LARGE_SHARED] = {&large, PATH_BEST, 2},
        [SECOND_MODEL] = {&second, PATH_BEST, 1}, [FOOD_WEB] = {&web, PATH_BEST, 1},
        [FENCED] = {&fenced, PATH_BEST, 1},       [EVERYTHING] = {&everything, PATH_BEST, 1},
    };
    for (int round = 0; round < ROUNDS; round++)
        for (int i = 0; i < TRIALS; i++)
            if (step_path_available(trials[i].path))
                time_round(&trials[i]);

    bool agree = true;
    for (int i = 0; i < SECOND_MODEL; i++)
        agree &= !step_path_available(trials[i].path) ||
                 trials[i].hash == trials[i < LARGE ? SCALAR : LARGE].hash;
    if (agree)
        report_trials(trials);
    else
        fputs("The paths do not give the same hash.\n", stderr);
    world_free(&small);
    world_free(&large);
    world_free(&second);
    world_free(&web);
    world_free(&fenced);
    world_free(&biology);
    world_free(&everything);
    return agree ? EXIT_SUCCESS : EXIT_FAILURE;
}
