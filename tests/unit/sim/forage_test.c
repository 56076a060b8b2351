// Foraging and the life cycle, and the informed share.
#include "common/memory.h"
#include "scenes.h"
#include "sim/measures.h"
#include "sim/pasture.h"
#include "support/test.h"

enum { SIZE = 256, SIDE = SIZE / GRASS_CELL, CELLS = SIDE * SIDE };

static World world;

static void start_on(Biome biome) {
    world_free(&world);
    world = flat_world(1, SIZE, biome, EDGE_WRAP);
    set_foraging(&world, true, MAX_REGROWTH);
    for (Species species = 0; species < FIRST_SPECIES; species++)
        set_param(&world, species, PARAM_BIRTH_RATE, 0);
    run_ticks(&world, 1); // Which lays the pasture out.
}

static void set_up(void) {
    start_on(BIOME_GRASS);
}

static void tear_down(void) {
    world_free(&world);
}

static int add_with_energy(Species species, float x, float y, float energy) {
    int index = add_still(&world, species, x, y);
    world.animals.energy[index] = energy;
    return index;
}

static uint8_t *eaten_at(float x, float y) {
    return &world.pasture.data[grass_cell_at(SIZE, (Point){x, y})];
}

static void strip_bare(void) {
    memset(world.pasture.data, FULL_CELL, world.pasture.size);
}

static double sheep(Measure measure) {
    return measures_take(&world).values[SPECIES_SHEEP][measure];
}

START_TEST(with_foraging_off_nobody_eats_contexts_or_starves) {
    set_foraging(&world, false, NAN);
    set_param(&world, SPECIES_SHEEP, PARAM_BIRTH_RATE, 10);
    add_with_energy(SPECIES_SHEEP, 50, 50, 0);
    add_with_energy(SPECIES_SHEEP, 150, 50, 70);
    run_seconds(&world, 60);
    ck_assert_int_eq(world.animals.count, 2);
    ck_assert_double_eq(sheep(MEASURE_MEAN_ENERGY), 35);
    ck_assert_uint_eq(world.pasture.size, 0);
    ck_assert_float_eq(world.settings.regrowth, MAX_REGROWTH);
}

START_TEST(what_the_grass_loses_the_grazer_gains) {
    freeze(&world, SPECIES_SHEEP);
    set_param(&world, SPECIES_SHEEP, PARAM_METABOLISM, 0);
    add_with_energy(SPECIES_SHEEP, 40, 100, 20);
    add_with_energy(SPECIES_SHEEP, 200, 100, 90);
    run_ticks(&world, 15);
    ck_assert_int_eq(*eaten_at(40, 100), 32);
    run_seconds(&world, 10);
    float value = world.settings.params[SPECIES_SHEEP][PARAM_FOOD_VALUE];
    ck_assert_int_gt(*eaten_at(40, 100), 230);
    ck_assert_float_eq_tol(world.animals.energy[0], 20 + value * *eaten_at(40, 100) / 255, 1e-3);
    ck_assert_int_eq(*eaten_at(200, 100), 0); // That one was not hungry.

    Buffer levels = {0};
    pasture_show(&world, &levels);
    ck_assert_uint_eq(levels.size, CELLS);
    for (int cell = 0; cell < CELLS; cell++)
        ck_assert_int_eq(levels.data[cell], cell == 6 * SIDE + 2 ? GRASS_LEVELS - 1 : 0);
    buffer_free(&levels);
}

START_TEST(bare_ground_grows_back_in_the_time_that_is_set) {
    static const int times[] = {2, 60, 700};
    set_foraging(&world, true, (float)times[_i]);
    strip_bare();
    run_seconds(&world, times[_i] / 2);
    for (size_t cell = 0; cell < world.pasture.size; cell++)
        ck_assert_int_le(abs(world.pasture.data[cell] - 128), 1);
    run_seconds(&world, times[_i] / 2 + 1);
    ck_assert_mem_eq(world.pasture.data, (uint8_t[FOOD_LAYER_COUNT * CELLS]){0},
                     world.pasture.size);
}

START_TEST(each_species_feeds_only_on_its_diet) {
    // Grass, sand, snow, rock, ice, water.
    static const char *const feeds[FIRST_SPECIES] = {"y-----", "yy---y", "------",
                                                     "----yy", "-----y", "yyyyyy"};
    for (Species species = 0; species < FIRST_SPECIES; species++) {
        start_on(_i);
        freeze(&world, species);
        set_param(&world, species, PARAM_METABOLISM, 0);
        add_with_energy(species, 40, 40, 20);
        run_seconds(&world, 1);
        ck_assert_int_eq(world.animals.energy[0] > 20, feeds[species][_i] == 'y');
        ck_assert_int_eq(*eaten_at(40, 40) > 0,
                         feeds[species][_i] == 'y' && species != SPECIES_SWALLOW);
    }
}

START_TEST(living_moving_and_climbing_cost_energy) {
    world_free(&world);
    world = sloping_world(1, 512, BIOME_GRASS, _i ? 0.5F : 0);
    set_foraging(&world, true, NAN);
    set_param(&world, SPECIES_SHEEP, PARAM_APPETITE, 0);
    set_param(&world, SPECIES_SHEEP, PARAM_METABOLISM, 0.5F);
    set_param(&world, SPECIES_SHEEP, PARAM_EFFORT_COST, 10);
    add_with_energy(SPECIES_SHEEP, 100, 100, 50);
    run_seconds(&world, 10);
    float work = world.animals.energy_spent[0];
    ck_assert(_i ? work > 1000 : work > 300 && work < 500);
    ck_assert_float_eq_tol(world.animals.energy[0], 50 - 5 - work / 100, 0.01);
}

START_TEST(an_animal_dies_when_its_energy_is_gone) {
    start_on(BIOME_ROCK);
    freeze(&world, SPECIES_SHEEP);
    set_param(&world, SPECIES_SHEEP, PARAM_METABOLISM, 2);
    add_with_energy(SPECIES_SHEEP, 40, 40, 10);
    add_with_energy(SPECIES_SHEEP, 55, 40, 20);
    run_ticks(&world, 148);
    ck_assert_double_eq(sheep(MEASURE_LARGEST_HERD), 2);
    run_ticks(&world, 5);
    ck_assert_double_eq(sheep(MEASURE_POPULATION), 1);
    ck_assert_double_eq(sheep(MEASURE_STARVED), 1);
    Error err;
    ck_ok(world_check(&world, &err));
}

// The sheep is at (8, 136), facing along x. One cell has food.
static const struct {
    Point food;
    float view_angle, energy;
    bool blocked;
    Point way;
} tufts[] = {
    {{8, 168}, 180, 30, .way = {0, 1}},
    {{232, 136}, 180, 30, .way = {-1, 0}}, // Across the seam.
    {{232, 136}, 120, 30},                 // In its blind spot.
    {{8, 184}, 180, 30},                   // Out of range.
    {{8, 168}, 180, 95},                   // It is not hungry.
    {{8, 168}, 180, 30, .blocked = true},
};

START_TEST(the_hungry_steer_to_food_that_they_can_see) {
    strip_bare();
    *eaten_at(tufts[_i].food.x, tufts[_i].food.y) = 0;
    if (tufts[_i].blocked)
        add_obstacle(&world, OBSTACLE_BOULDER, tufts[_i].food);
    freeze(&world, SPECIES_SHEEP);
    set_param(&world, SPECIES_SHEEP, PARAM_VIEW_ANGLE, tufts[_i].view_angle);
    add_with_energy(SPECIES_SHEEP, 8, 136, tufts[_i].energy);
    run_ticks(&world, 15);
    set_param(&world, SPECIES_SHEEP, PARAM_CRUISING_SPEED, 6); // And so a top speed of 6.
    Vector asked = inspect(&world, 0).asked[RULE_FORAGE];
    ck_assert_float_eq_tol(asked.x, tufts[_i].way.x, 1e-4);
    ck_assert_float_eq_tol(asked.y, tufts[_i].way.y, 1e-4);
}

START_TEST(a_herd_that_sees_food_keeps_to_an_oasis) {
    start_on(BIOME_ROCK);
    set_foraging(&world, true, 20);
    apply(&world, EDIT(CMD_PAINT, .biome = BIOME_GRASS, .size = 70, .path = PATH({128, 128})));
    set_param(&world, SPECIES_SHEEP, PARAM_FOOD_RANGE, _i ? 80 : 0);
    add_group(&world, SPECIES_SHEEP, 6, (Point){128, 128}, 20);
    run_seconds(&world, 300);
    ck_assert_int_eq(world.animals.count, _i ? 6 : 0);
}

START_TEST(a_fox_hunts_only_when_it_needs_to_and_gains_by_it) {
    freeze(&world, SPECIES_FOX);
    freeze(&world, SPECIES_SHEEP);
    set_param(&world, SPECIES_FOX, PARAM_HUNGER_THRESHOLD, 0);
    set_param(&world, SPECIES_FOX, PARAM_METABOLISM, 0);
    set_param(&world, SPECIES_FOX, PARAM_FOOD_VALUE, 30);
    add_with_energy(SPECIES_FOX, 100, 100, 25);
    for (int i = 0; i < 3; i++)
        add_still(&world, SPECIES_SHEEP, 105 + i, 100);
    run_seconds(&world, 1);
    ck_assert_float_eq(world.animals.energy[0], 85);
    ck_assert_double_eq(sheep(MEASURE_EATEN), 2);
}

START_TEST(hungry_prey_lets_a_hunter_come_closer) {
    add_still(&world, SPECIES_FOX, 50, 100);
    int prey = add_with_energy(SPECIES_SHEEP, 100, 100, FULL_ENERGY);
    ck_assert_float_eq_tol(inspect(&world, prey).asked[RULE_FLEE].x, 1, 1e-4);
    world.animals.energy[prey] = 50;
    ck_assert_float_eq_tol(inspect(&world, prey).asked[RULE_FLEE].x, 0.5, 1e-4);
    world.animals.energy[prey] = 25;
    ck_assert_float_eq(inspect(&world, prey).asked[RULE_FLEE].x, 0);
}

static void species_context_only(float birth_rate, float crowd_limit) {
    freeze(&world, SPECIES_SHEEP);
    set_param(&world, SPECIES_SHEEP, PARAM_METABOLISM, 0);
    set_param(&world, SPECIES_SHEEP, PARAM_APPETITE, 0);
    set_param(&world, SPECIES_SHEEP, PARAM_BIRTH_RATE, birth_rate);
    set_param(&world, SPECIES_SHEEP, PARAM_CROWD_LIMIT, crowd_limit);
}

START_TEST(the_fed_share_their_energy_with_their_young) {
    species_context_only(10, 200);
    add_with_energy(SPECIES_SHEEP, 40, 40, 59);
    add_with_energy(SPECIES_SHEEP, 140, 90, 90);
    run_seconds(&world, 120);
    ck_assert_int_eq(world.animals.count, 3);
    ck_assert_mem_eq(world.animals.energy, ((float[]){59, 45, 45}), 3 * sizeof(float));
    ck_assert(world.animals.id[2] == 3 && distance_to(&world, 2, (Point){140, 90}) == 0);
    ck_assert_double_eq(sheep(MEASURE_BIRTHS), 1);
}

// Each can breed once, with a chance of 1 in 120 on each of 120 turns: 63% do.
START_TEST(births_come_at_the_rate_that_is_set) {
    species_context_only(1, 200);
    apply(&world, EDIT_OF(SPECIES_SHEEP, CMD_SCATTER, .count = 500));
    for (int i = 0; i < 500; i++)
        world.animals.energy[i] = 80;
    run_seconds(&world, 60);
    ck_assert_double_eq_tol(sheep(MEASURE_BIRTHS), 317, 35);
}

START_TEST(a_crowd_has_no_young) {
    species_context_only(10, 2 + _i);
    add_with_energy(SPECIES_SHEEP, 5, 40, 90);
    add_with_energy(SPECIES_SHEEP, 30, 40, 10);
    add_with_energy(SPECIES_SHEEP, 240, 40, 10); // Across the seam.
    add_with_energy(SPECIES_SHEEP, 60, 40, 10);  // Out of range.
    run_seconds(&world, 120);
    ck_assert_double_eq(sheep(MEASURE_BIRTHS), _i);
}

START_TEST(births_stop_at_the_limits_of_the_world) {
    species_context_only(10, 200);
    set_param(&world, SPECIES_SHEEP, PARAM_FLOCKMATE_RANGE, 2);
    int count = _i ? 1000 : animal_limit(SIZE) - 5;
    apply(&world, EDIT_OF(SPECIES_SHEEP, CMD_SCATTER, .count = count));
    if (_i)
        world.last_animal = UINT32_MAX - 5;
    run_ticks(&world, 15);
    ck_assert_int_eq(world.animals.count, count + 5);
}

START_TEST(a_pasture_can_be_made_to_look_like_a_recording) {
    *eaten_at(0, 0) = 70;
    *eaten_at(16, 0) = 255;
    uint8_t levels[CELLS] = {1, 1, 3};
    pasture_impose(&world, (Bytes){levels, CELLS});
    ck_assert_mem_eq(world.pasture.data, ((uint8_t[]){70, 127, 192, 0}), 4);
}

START_TEST(only_the_informed_share_seeks_the_waypoint) {
    static const struct {
        float share;
        int informed; // Of 30.
    } cases[] = {{0, 0}, {0.01F, 0}, {0.03F, 1}, {0.1F, 3}, {0.5F, 15}, {0.9F, 27}, {1, 30}};
    set_waypoint(&world, SPECIES_SHEEP, (Point){10, 10});
    set_param(&world, SPECIES_SHEEP, PARAM_INFORMED_SHARE, cases[_i].share);
    add_group(&world, SPECIES_FOX, 3, (Point){128, 128}, 50);
    add_group(&world, SPECIES_SHEEP, 30, (Point){128, 128}, 50);
    apply(&world, EDIT(CMD_ERASE, .size = 0, .path = PATH(position_of(&world, 0))));
    int seeking = 0;
    for (int i = 2; i < world.animals.count; i++) {
        Vector asked = inspect(&world, i).asked[RULE_SEEK];
        ck_assert_int_eq(asked.x != 0 || asked.y != 0, world_is_informed(&world, i));
        seeking += world_is_informed(&world, i);
    }
    ck_assert_int_eq(seeking, cases[_i].informed);
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, with_foraging_off_nobody_eats_contexts_or_starves);
    tcase_add_test(tests, what_the_grass_loses_the_grazer_gains);
    tcase_add_loop_test(tests, bare_ground_grows_back_in_the_time_that_is_set, 0, 3);
    tcase_add_loop_test(tests, each_species_feeds_only_on_its_diet, 0, BIOME_COUNT);
    tcase_add_loop_test(tests, living_moving_and_climbing_cost_energy, 0, 2);
    tcase_add_test(tests, an_animal_dies_when_its_energy_is_gone);
    tcase_add_loop_test(tests, the_hungry_steer_to_food_that_they_can_see, 0, COUNT_OF(tufts));
    tcase_add_loop_test(tests, a_herd_that_sees_food_keeps_to_an_oasis, 0, 2);
    tcase_add_test(tests, a_fox_hunts_only_when_it_needs_to_and_gains_by_it);
    tcase_add_test(tests, hungry_prey_lets_a_hunter_come_closer);
    tcase_add_test(tests, the_fed_share_their_energy_with_their_young);
    tcase_add_test(tests, births_come_at_the_rate_that_is_set);
    tcase_add_loop_test(tests, a_crowd_has_no_young, 0, 2);
    tcase_add_loop_test(tests, births_stop_at_the_limits_of_the_world, 0, 2);
    tcase_add_test(tests, a_pasture_can_be_made_to_look_like_a_recording);
    tcase_add_loop_test(tests, only_the_informed_share_seeks_the_waypoint, 0, 7);
}
