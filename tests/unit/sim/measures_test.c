// Each measure, against arrangements whose answer is known.
#include "sim/measures.h"

#include "scenes.h"
#include "sim/space.h"
#include "support/test.h"

static World world;

static void set_up(void) {
    world = flat_world(1, 512, BIOME_GRASS, EDGE_WRAP);
}

static void tear_down(void) {
    world_free(&world);
}

static double measured(Species species, Measure measure) {
    return measures_take(&world).values[species][measure];
}

#define assert_sheep(measure, value)                                                               \
    ck_assert_double_eq_tol(measured(SPECIES_SHEEP, measure), value, 1e-3)

// In the open, across one seam, and across both.
static const Point places[] = {{256, 256}, {10, 200}, {505, 3}};

static void add_sheep(Point place, Point offset, Point velocity) {
    Point at = space_admit(space_of(&world), (Point){place.x + offset.x, place.y + offset.y});
    add_animal(&world, SPECIES_SHEEP, at, velocity);
}

// Twelve sheep, each heading `turns` away from straight outwards.
static void add_ring(Point place, float radius, double turns) {
    for (int i = 0; i < 12; i++) {
        Point out = maths_direction(i / 12.0), way = maths_direction(i / 12.0 + turns);
        add_sheep(place, (Point){out.x * radius, out.y * radius}, (Point){way.x * 5, way.y * 5});
    }
}

START_TEST(too_few_animals_give_no_value) {
    add_animal(&world, SPECIES_FOX, (Point){5, 5}, (Point){3, 4});
    for (int measure = 0; measure < MEASURE_COUNT; measure++) {
        const MeasureInfo *info = &measure_info[measure];
        double none = measured(SPECIES_SHEEP, measure);
        ck_assert_msg(measure < USUAL_MEASURES && (info->whole || info->running) && !info->needs
                          ? none == 0
                          : isnan(none),
                      "%s", info->word.name);
    }
    ck_assert_double_eq_tol(measured(SPECIES_FOX, MEASURE_POLARISATION), 1, 1e-6);
    ck_assert_double_eq(measured(SPECIES_FOX, MEASURE_MEAN_SPEED), 5);
    ck_assert_double_nan(measured(SPECIES_FOX, MEASURE_ROTATION));
    ck_assert_double_nan(measured(SPECIES_FOX, MEASURE_NEAREST_NEIGHBOUR));
}

START_TEST(a_mill_rotates_and_is_not_polarised) {
    add_ring(places[_i % 3], 60, _i < 3 ? 0.25 : 0.75);
    assert_sheep(MEASURE_ROTATION, 1);
    assert_sheep(MEASURE_POLARISATION, 0);
    assert_sheep(MEASURE_MEAN_SPEED, 5);
    assert_sheep(MEASURE_NEAREST_NEIGHBOUR, 120 * sin(M_PI / 12));
}

START_TEST(a_spiral_rotates_in_part_and_opposed_rings_cancel) {
    add_ring(places[_i], 60, 1.0 / 12);
    assert_sheep(MEASURE_ROTATION, 0.5);
    add_ring(places[_i], 100, 11.0 / 12);
    assert_sheep(MEASURE_ROTATION, 0);
}

START_TEST(a_march_is_polarised_and_does_not_rotate) {
    for (int row = 0; row < 4; row++)
        for (int column = 0; column < 4; column++)
            add_sheep(places[_i], (Point){column * 11 - 20, row * 15 - 20}, (Point){0, 1 + column});
    assert_sheep(MEASURE_POLARISATION, 1);
    assert_sheep(MEASURE_ROTATION, 0);
    assert_sheep(MEASURE_MEAN_SPEED, 2.5);
    assert_sheep(MEASURE_NEAREST_NEIGHBOUR, 11);
}

START_TEST(only_a_world_that_wraps_is_measured_across_its_edge) {
    add_animal(&world, SPECIES_SHEEP, (Point){2, 50}, (Point){9, 0});
    add_animal(&world, SPECIES_SHEEP, (Point){509, 50}, (Point){0, 1});
    add_still(&world, SPECIES_FOX, 3, 50);
    assert_sheep(MEASURE_POLARISATION, sqrt(0.5));
    assert_sheep(MEASURE_NEAREST_NEIGHBOUR, 5);
    apply(&world, EDIT(CMD_EDGE, .edge = EDGE_BOUNCE));
    assert_sheep(MEASURE_NEAREST_NEIGHBOUR, 507);
}

START_TEST(spacing_agrees_with_all_pairs) {
    apply(&world, EDIT(CMD_EDGE, .edge = _i % 2 ? EDGE_WRAP : EDGE_BOUNCE));
    world.seed = _i;
    Species species = _i % 3 ? SPECIES_SHEEP : SPECIES_SWALLOW;
    apply(&world, EDIT_OF(species, CMD_SCATTER, .count = 2 + _i * _i));
    add_group(&world, species, 1 + 10 * _i, (Point){1, 510}, 15);
    const Animals *animals = &world.animals;
    double sum = 0;
    for (int i = 0; i < animals->count; i++) {
        float best = INFINITY;
        for (int j = 0; j < animals->count; j++)
            if (j != i)
                best = fminf(best, hypotf(distance_to(&world, i, position_of(&world, j)),
                                          animals->z[i] - animals->z[j]));
        sum += best;
    }
    ck_assert_double_eq_tol(measured(species, MEASURE_NEAREST_NEIGHBOUR), sum / animals->count,
                            1e-3);
}

// Pair by pair, this would take minutes.
START_TEST(a_pile_is_measured) {
    world_free(&world);
    world = flat_world(1, 2048, BIOME_GRASS, EDGE_WRAP);
    add_group(&world, SPECIES_SHEEP, MAX_ANIMALS, (Point){9, 9}, 0);
    assert_sheep(MEASURE_NEAREST_NEIGHBOUR, 0);
}

// One above another, on a line, and in a speck across the seam. No grid could tell these apart.
START_TEST(a_pile_that_is_not_quite_on_one_entry_is_measured) {
    enum { COUNT = 1 << 17, SIDE = 512 };
    const float gap = 0x1p-12F;
    world_free(&world);
    world = flat_world(1, 2048, BIOME_GRASS, EDGE_WRAP);
    add_group(&world, SPECIES_SWALLOW, COUNT, (Point){9, 9}, 0);
    for (int i = 0; i < COUNT; i++) {
        int row = i / SIDE - 100, column = i % SIDE - 100;
        Point at[] = {{9, 9}, {0, (float)i * gap}, {(float)column * gap, (float)row * gap}};
        Point admitted = space_admit(space_of(&world), at[_i]);
        world.animals.x[i] = admitted.x;
        world.animals.y[i] = admitted.y;
        world.animals.z[i] = _i == 0 ? (float)i * gap : 50;
    }
    ck_assert_double_eq(measured(SPECIES_SWALLOW, MEASURE_NEAREST_NEIGHBOUR), gap);
}

START_TEST(the_distance_to_a_waypoint_is_a_mean) {
    add_ring(places[_i], 60, 0);
    add_ring(places[_i], 20, 0);
    ck_assert_double_nan(measured(SPECIES_SHEEP, MEASURE_WAYPOINT_DISTANCE));
    set_waypoint(&world, SPECIES_SHEEP, places[_i]);
    assert_sheep(MEASURE_WAYPOINT_DISTANCE, 40);
}

START_TEST(herds_are_counted) {
    add_group(&world, SPECIES_SHEEP, 7, (Point){0, 0}, 15);
    add_group(&world, SPECIES_FLAMINGO, 9, (Point){200, 0}, 15);
    add_group(&world, SPECIES_SHEEP, 4, (Point){200, 200}, 15);
    add_still(&world, SPECIES_SHEEP, 400, 200);
    assert_sheep(MEASURE_HERDS, 12);
    run_ticks(&world, 10);
    assert_sheep(MEASURE_POPULATION, 12);
    assert_sheep(MEASURE_HERDS, 3);
    assert_sheep(MEASURE_LARGEST_HERD, 7);
    ck_assert_double_eq(measured(SPECIES_FLAMINGO, MEASURE_LARGEST_HERD), 9);
}

// At a steady 5 px/s against a drag of 1.5, a sheep does 37.5 units of work a second.
START_TEST(energy_spent_outlives_the_spender) {
    add_animal(&world, SPECIES_SHEEP, (Point){10, 100}, (Point){5, 0});
    add_animal(&world, SPECIES_SHEEP, (Point){10, 300}, (Point){5, 0});
    run_seconds(&world, 10);
    double spent = measured(SPECIES_SHEEP, MEASURE_ENERGY_SPENT);
    ck_assert_double_eq_tol(spent, 750, 1);
    apply(&world, EDIT(CMD_ERASE, .size = 0, .path = PATH(position_of(&world, 0))));
    assert_sheep(MEASURE_POPULATION, 1);
    assert_sheep(MEASURE_ENERGY_SPENT, spent);
}

START_TEST(deaths_are_counted_by_cause) {
    apply(&world, EDIT(CMD_EDGE, .edge = EDGE_VOID));
    add_group(&world, SPECIES_SHEEP, 3, (Point){400, 400}, 5);
    apply(&world, EDIT(CMD_ERASE, .size = 50, .path = PATH({400, 400})));
    add_animal(&world, SPECIES_SHEEP, (Point){511, 50}, (Point){15, 0});
    add_animal(&world, SPECIES_SHEEP, (Point){511, 450}, (Point){15, 0});
    add_still(&world, SPECIES_SHEEP, 105, 250);
    add_still(&world, SPECIES_FOX, 100, 250);
    freeze(&world, SPECIES_FOX);
    set_param(&world, SPECIES_FOX, PARAM_HUNGER_THRESHOLD, 0);
    run_ticks(&world, 10);
    assert_sheep(MEASURE_POPULATION, 0);
    assert_sheep(MEASURE_EATEN, 1);
    assert_sheep(MEASURE_FALLEN, 2);
    assert_sheep(MEASURE_ERASED, 3);
    assert_sheep(MEASURE_STARVED, 0);
    assert_sheep(MEASURE_BIRTHS, 0);
    ck_assert_double_eq(measured(SPECIES_FOX, MEASURE_EATEN), 0);
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, too_few_animals_give_no_value);
    tcase_add_loop_test(tests, a_mill_rotates_and_is_not_polarised, 0, 6);
    tcase_add_loop_test(tests, a_spiral_rotates_in_part_and_opposed_rings_cancel, 0, 3);
    tcase_add_loop_test(tests, a_march_is_polarised_and_does_not_rotate, 0, 3);
    tcase_add_test(tests, only_a_world_that_wraps_is_measured_across_its_edge);
    tcase_add_loop_test(tests, spacing_agrees_with_all_pairs, 0, 18);
    tcase_add_test(tests, a_pile_is_measured);
    tcase_add_loop_test(tests, a_pile_that_is_not_quite_on_one_entry_is_measured, 0, 3);
    tcase_add_loop_test(tests, the_distance_to_a_waypoint_is_a_mean, 0, 3);
    tcase_add_test(tests, herds_are_counted);
    tcase_add_test(tests, energy_spent_outlives_the_spender);
    tcase_add_test(tests, deaths_are_counted_by_cause);
}
