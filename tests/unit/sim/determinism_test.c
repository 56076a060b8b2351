// The same world gives the same bits, however it is stepped.
#include <pthread.h>

#include "common/clock.h"
#include "scenes.h"
#include "support/test.h"

// Has something of everything: hunts, noise, a waypoint, a pile, and obstacles at an edge.
static World busy_world(int seed, int size, int animals, Edge edge, int model) {
    World world = hilly_world(seed, size, edge);
    set_model(&world, model);
    populate(&world, animals);
    add_obstacle(&world, OBSTACLE_BOULDER, (Point){5, 40});
    add_obstacle(&world, OBSTACLE_TREE, (Point){20, 50});
    add_group(&world, SPECIES_PENGUIN, 20, (Point){10, 70}, 0);
    set_param(&world, SPECIES_FOX, PARAM_HUNGER_THRESHOLD, 0.2F);
    set_param(&world, SPECIES_FLAMINGO, PARAM_NOISE, 0.5F);
    set_waypoint(&world, SPECIES_PENGUIN, (Point){0, 0});
    if (model > 1) {
        set_param(&world, SPECIES_SHEEP, PARAM_PATIENCE, 0.5F);
        set_param(&world, SPECIES_FOX, PARAM_USUAL_NUMBER, 20);
        set_param(&world, SPECIES_SHEEP, PARAM_USUAL_NUMBER, 100);
        apply(&world, EDIT(CMD_NEWCOMERS, .on = true));
    }
    return world;
}

// So quick a life that a few ticks see births and starvation.
static void add_foraging(World *world) {
    set_foraging(world, true, 5);
    for (Species species = 0; species < FIRST_SPECIES; species++)
        set_param(world, species, PARAM_BIRTH_RATE, 10);
    for (int i = 0; i < world->animals.count; i += 9)
        world->animals.energy[i] = 0.1F;
    set_param(world, SPECIES_PENGUIN, PARAM_INFORMED_SHARE, 0.4F);
}

static void add_fences_and_ants(World *world) {
    add_fences(world, world->ground.size / 4, &(Random){world->seed});
    add_colony(world, (Point){60, 60}, world->animals.count / 3, (Point){80, 70}, 30);
    add_colony(world, (Point){250, 4}, 20, (Point){240, 20}, 500);
    apply_json(world, "{'cmd':'zone','name':'Pen','points':[[0,0],[200,30],[90,220]]}");
}

static void add_genes_and_disease(World *world) {
    add_genes(world, (1U << GENE_COUNT) - 1, 0.3F);
    add_epidemic(world, 0.9F, 1, world->animals.count / 10);
}

static uint64_t hash_after(const World *start, int ticks, int threads, StepPath path) {
    World world = world_copy(start);
    Stepper *stepper = stepper_new(threads, path);
    run_with(stepper, &world, ticks);
    uint64_t hash = world_hash(&world);
    stepper_free(stepper);
    world_free(&world);
    return hash;
}

START_TEST(every_path_gives_the_same_hash) {
    World world = busy_world(_i, 256 + 77 * (_i % 10), 300, _i % EDGE_COUNT, 1 + _i / 10);
    if (_i % 2)
        add_foraging(&world);
    if (_i % 3 == 2)
        add_fences_and_ants(&world);
    if (_i % 4 < 2)
        add_players(&world, 12, &(Random){_i});
    if (_i % 5 > 2)
        add_genes_and_disease(&world);
    uint64_t expected = hash_after(&world, 60, 1, PATH_SCALAR);
    ck_assert(step_path_available(PATH_PORTABLE));
    for (StepPath path = PATH_PORTABLE; path < PATH_COUNT; path++)
        if (step_path_available(path))
            ck_assert_uint_eq(hash_after(&world, 60, 1, path), expected);
    world_free(&world);
}
END_TEST

START_TEST(every_thread_count_gives_the_same_hash) {
    World world = busy_world(_i, 1000, 5000, _i % 2 ? EDGE_VOID : EDGE_WRAP, _i < 3 ? 1 : 2);
    if (_i >= 2)
        add_foraging(&world);
    if (_i == 4)
        add_fences_and_ants(&world);
    if (_i % 3 == 0)
        add_players(&world, 30, &(Random){_i});
    if (_i == 3)
        add_genes_and_disease(&world);
    uint64_t expected = hash_after(&world, 20, 1, PATH_BEST);
    ck_assert_uint_eq(hash_after(&world, 20, 2, PATH_BEST), expected);
    ck_assert_uint_eq(hash_after(&world, 20, 7, PATH_PORTABLE), expected);
    world_free(&world);
}
END_TEST

// If these change, so have the rules: raise RULES_VERSION, and pin the new hashes.
static const struct {
    int rules_version;
    uint64_t hashes[LATEST_MODEL][EDGE_COUNT + 1]; // The last of each is with foraging.
} pinned = {1,
            {{0xa0c60776e2ea8403, 0x0aa38dd589d16a72, 0x811ca0c1f5cdc80d, 0x081092589ad93eaa,
              0xb8b0336819031e44, 0x88c118b350bb447e},
             {0x5af0f66630040ed3, 0x5484c464dcf52409, 0xa98cab10863f87db, 0x78150b8d6a9c41a3,
              0x613f5377ab186c5d, 0xfd9474d6d7e03a44}}};

START_TEST(scenes_keep_their_hashes) {
    ck_assert_int_eq(pinned.rules_version, RULES_VERSION);
    int model = _i / (EDGE_COUNT + 1), scene = _i % (EDGE_COUNT + 1);
    World world = busy_world(7, 400, 200, scene < EDGE_COUNT ? scene : EDGE_WRAP, 1 + model);
    if (scene == EDGE_COUNT)
        add_foraging(&world);
    uint64_t hash = hash_after(&world, 300, 1, PATH_BEST);
    ck_assert_msg(hash == pinned.hashes[model][scene], "The hash is now 0x%016llx",
                  (unsigned long long)hash);
    world_free(&world);
}
END_TEST

START_TEST(genes_and_disease_keep_their_hash) {
    World world = busy_world(7, 400, 200, EDGE_WRAP, 2);
    add_foraging(&world);
    add_genes_and_disease(&world);
    uint64_t hash = hash_after(&world, 300, 1, PATH_BEST);
    ck_assert_msg(hash == 0x925805a35cd2a02e, "The hash is now 0x%016llx",
                  (unsigned long long)hash);
    world_free(&world);
}
END_TEST

START_TEST(fences_and_ants_keep_their_hash) {
    World world = busy_world(7, 400, 200, EDGE_WRAP, 2);
    add_fences_and_ants(&world);
    uint64_t hash = hash_after(&world, 300, 1, PATH_BEST);
    ck_assert_msg(hash == 0x25dc356a663643d7, "The hash is now 0x%016llx",
                  (unsigned long long)hash);
    world_free(&world);
}
END_TEST

START_TEST(players_keep_their_hash) {
    World world = busy_world(7, 400, 200, EDGE_WRAP, 2);
    add_players(&world, 12, &(Random){7});
    uint64_t hash = hash_after(&world, 300, 1, PATH_BEST);
    ck_assert_msg(hash == 0x58f5e3a907b11e36, "The hash is now 0x%016llx",
                  (unsigned long long)hash);
    world_free(&world);
}
END_TEST

START_TEST(a_stepper_carries_nothing_over) {
    World small = busy_world(1, 256, 100, EDGE_WRAP, 2),
          large = busy_world(2, 700, 600, EDGE_REPEL, 1);
    add_fences_and_ants(&large);
    add_players(&large, 6, &(Random){1});
    uint64_t expected = hash_after(&small, 20, 1, PATH_BEST);
    Stepper *stepper = stepper_new(2, PATH_BEST);
    for (int tick = 0; tick < 20; tick++) {
        run_with(stepper, &large, 1);
        stepper_inspect(stepper, &small, tick);
        run_with(stepper, &small, 1);
    }
    ck_assert_uint_eq(world_hash(&small), expected);
    stepper_free(stepper);
    world_free(&small);
    world_free(&large);
}
END_TEST

// Random edits between steps: the world stays sound, and the narrowest path keeps to the widest.
START_TEST(any_history_is_sound_and_repeats) {
    World worlds[] = {hilly_world(_i, 256 + 10 * _i, EDGE_BOUNCE), {0}};
    worlds[1] = world_copy(&worlds[0]);
    Stepper *steppers[] = {stepper_new(1, PATH_BEST), stepper_new(1, PATH_SCALAR)};
    for (int round = 0; round < 120; round++) {
        for (int i = 0; i < 2; i++) {
            apply_random_edit(&worlds[i], &(Random){maths_hash(_i, round)});
            Error err;
            ck_ok(world_check(&worlds[i], &err));
            ck_assert(!anyone_inside_an_obstacle(&worlds[i]));
            run_with(steppers[i], &worlds[i], 2);
            ck_ok(world_check(&worlds[i], &err));
            ck_assert(!anyone_inside_an_obstacle(&worlds[i]));
        }
        ck_assert_uint_eq(world_hash(&worlds[0]), world_hash(&worlds[1]));
    }
    for (int i = 0; i < 2; i++) {
        stepper_free(steppers[i]);
        world_free(&worlds[i]);
    }
}
END_TEST

START_TEST(an_abandoned_step_leaves_no_trace) {
    World world = busy_world(1, 512, 300, EDGE_BOUNCE, 2);
    uint64_t before = world_hash(&world), after = hash_after(&world, 1, 1, PATH_BEST);
    Stepper *stepper = stepper_new(2, PATH_BEST);
    atomic_bool abandon = true;
    ck_assert(!stepper_step(stepper, &world, &abandon));
    ck_assert_uint_eq(world_hash(&world), before);
    abandon = false;
    ck_assert(stepper_step(stepper, &world, &abandon));
    ck_assert_uint_eq(world_hash(&world), after);
    stepper_free(stepper);
    world_free(&world);
}
END_TEST

// Raises the flag once the process has worked for half a second.
static void *abandon_midway(void *flag) {
    double start = clock_read(CLOCK_PROCESS_CPUTIME_ID);
    while (clock_read(CLOCK_PROCESS_CPUTIME_ID) - start < 0.5)
        sched_yield();
    atomic_store((atomic_bool *)flag, true);
    return NULL;
}

// Left to finish on the scalar path, this one step would take minutes.
START_TEST(a_pile_up_can_be_abandoned_midway) {
    World world = flat_world(1, MAX_WORLD_SIZE, BIOME_GRASS, EDGE_BOUNCE);
    add_group(&world, SPECIES_SHEEP, MAX_ANIMALS, (Point){100, 100}, 0);
    uint64_t before = world_hash(&world);
    Stepper *stepper = stepper_new(2, PATH_SCALAR);
    atomic_bool abandon = false;
    pthread_t thread;
    ck_assert_int_eq(pthread_create(&thread, NULL, abandon_midway, &abandon), 0);
    ck_assert(!stepper_step(stepper, &world, &abandon));
    pthread_join(thread, NULL);
    ck_assert_uint_eq(world_hash(&world), before);
    stepper_free(stepper);
    world_free(&world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_path_gives_the_same_hash, 0, 4 * EDGE_COUNT);
    tcase_add_loop_test(tests, every_thread_count_gives_the_same_hash, 0, 5);
    tcase_add_loop_test(tests, scenes_keep_their_hashes, 0, LATEST_MODEL * (EDGE_COUNT + 1));
    tcase_add_test(tests, fences_and_ants_keep_their_hash);
    tcase_add_test(tests, genes_and_disease_keep_their_hash);
    tcase_add_test(tests, players_keep_their_hash);
    tcase_add_test(tests, a_stepper_carries_nothing_over);
    tcase_add_loop_test(tests, any_history_is_sound_and_repeats, 0, 10);
    tcase_add_test(tests, an_abandoned_step_leaves_no_trace);
    tcase_add_test(tests, a_pile_up_can_be_abandoned_midway);
}
