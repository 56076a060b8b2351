// Scarce species are made up from beyond the edge. `_i` is the seed.
#include "scenes.h"
#include "support/test.h"

static World open_land(int seed, Edge edge) {
    World world = flat_world(seed, 512, BIOME_GRASS, edge);
    set_model(&world, 2);
    apply(&world, EDIT(CMD_NEWCOMERS, .on = true));
    for (Species species = 0; species < FIRST_SPECIES; species++)
        set_param(&world, species, PARAM_USUAL_NUMBER, 0);
    return world;
}

START_TEST(a_party_comes_in_at_the_edge_by_ground_that_it_likes) {
    World world = open_land(_i, _i % EDGE_COUNT);
    paint(&world, BIOME_WATER, 200, PATH({0, 512}, {0, 0}, {512, 0}));
    set_param(&world, SPECIES_SHEEP, PARAM_USUAL_NUMBER, 24);
    while (world.animals.count == 0 && world.tick < 30 * TICKS_PER_SECOND)
        run_ticks(&world, 1);
    ck_assert_int_eq(count_species(&world, SPECIES_SHEEP), 3);
    for (int i = 0; i < 3; i++) {
        Point at = position_of(&world, i);
        bool east = at.x > 490 && world.animals.vx[i] < 0,
             south = at.y > 490 && world.animals.vy[i] < 0;
        bool wrapped = world.settings.edge == EDGE_WRAP && MIN(at.x, at.y) < 20;
        ck_assert(east || south || wrapped);
    }
    ck_assert_uint_eq(world.tallies[SPECIES_SHEEP].births, 0);
    Error err;
    ck_ok(world_check(&world, &err));
    world_free(&world);
}
END_TEST

START_TEST(they_stop_at_the_usual_number_and_when_switched_off) {
    World world = open_land(_i, EDGE_BOUNCE);
    set_param(&world, SPECIES_SWALLOW, PARAM_USUAL_NUMBER, 5);
    run_seconds(&world, 240);
    ck_assert_int_eq(world.animals.count, 5);
    ck_assert_int_eq(count_species(&world, SPECIES_SWALLOW), 5);
    set_param(&world, SPECIES_SWALLOW, PARAM_USUAL_NUMBER, 50);
    apply(&world, EDIT(CMD_NEWCOMERS, .on = false));
    run_seconds(&world, 60);
    ck_assert_int_eq(world.animals.count, 5);
    world_free(&world);
}
END_TEST

START_TEST(a_world_with_no_ids_left_takes_none) {
    World world = open_land(1, EDGE_BOUNCE);
    set_param(&world, SPECIES_SHEEP, PARAM_USUAL_NUMBER, 24);
    world.last_animal = UINT32_MAX - 1;
    run_seconds(&world, 30);
    ck_assert_int_eq(world.animals.count, 0);
    world_free(&world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_party_comes_in_at_the_edge_by_ground_that_it_likes, 1, 11);
    tcase_add_loop_test(tests, they_stop_at_the_usual_number_and_when_switched_off, 1, 3);
    tcase_add_test(tests, a_world_with_no_ids_left_takes_none);
}
