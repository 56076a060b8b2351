// A model is only a set of defaults.
#include "scenes.h"
#include "support/test.h"

static World peopled_world(void) {
    World world = hilly_world(3, 400, EDGE_BOUNCE);
    populate(&world, 200);
    return world;
}

START_TEST(the_update_moves_defaults_and_keeps_what_was_set) {
    World world = peopled_world();
    set_param(&world, SPECIES_SHEEP, PARAM_BODY, 0.5F);
    set_param(&world, SPECIES_SHEEP, PARAM_VIEW_ANGLE, 40);
    set_habitat(&world, SPECIES_SHEEP, BIOME_WATER, HABITAT_LIKING, 0.25F);
    Settings before = world.settings, expected = settings_initial(2);
    expected.params[SPECIES_SHEEP][PARAM_BODY] = 0.5F;
    expected.params[SPECIES_SHEEP][PARAM_VIEW_ANGLE] = 40;
    expected.habitats[SPECIES_SHEEP][HABITAT_LIKING][BIOME_WATER] = 0.25F;
    set_model(&world, 2);
    ck_assert(settings_same(&world.settings, &expected));
    set_model(&world, 1);
    ck_assert(settings_same(&world.settings, &before));
    world_free(&world);
}
END_TEST

START_TEST(the_update_puts_no_ranges_out_of_order) {
    World world = peopled_world();
    set_model(&world, 2);
    set_param(&world, SPECIES_ELEPHANT, PARAM_COMFORT_ZONE, 60);
    set_model(&world, 1);
    ck_assert_float_eq(world.settings.params[SPECIES_ELEPHANT][PARAM_FLOCKMATE_RANGE], 70);
    world_free(&world);
}
END_TEST

START_TEST(the_first_models_values_switch_the_second_off) {
    World first = peopled_world(), second = world_copy(&first);
    second.settings.model = 2;
    run_seconds(&first, 10);
    run_seconds(&second, 10);
    ck_assert_uint_ne(world_hash(&second), world_hash(&first));
    second.settings.model = 1;
    ck_assert_uint_eq(world_hash(&second), world_hash(&first));
    world_free(&first);
    world_free(&second);
}
END_TEST

static void assert_hashed(World *world, float *value) {
    uint64_t hash = world_hash(world);
    *value += 0.25F;
    ck_assert_uint_ne(world_hash(world), hash);
    *value -= 0.25F;
}

START_TEST(the_hash_has_every_setting_that_is_not_at_its_default) {
    World world = peopled_world();
    set_model(&world, _i);
    for (Species species = 0; species < FIRST_SPECIES; species++) {
        for (Param param = 0; param < PARAM_COUNT; param++)
            assert_hashed(&world, &world.settings.params[species][param]);
        for (Habitat habitat = 0; habitat < HABITAT_COUNT; habitat++)
            for (Biome biome = 0; biome < BIOME_COUNT; biome++)
                assert_hashed(&world, &world.settings.habitats[species][habitat][biome]);
    }
    uint64_t hash = world_hash(&world);
    world.settings.newcomers = true;
    ck_assert_uint_ne(world_hash(&world), hash);
    world_free(&world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_update_moves_defaults_and_keeps_what_was_set);
    tcase_add_test(tests, the_update_puts_no_ranges_out_of_order);
    tcase_add_test(tests, the_first_models_values_switch_the_second_off);
    tcase_add_loop_test(tests, the_hash_has_every_setting_that_is_not_at_its_default, FIRST_MODEL,
                        LATEST_MODEL + 1);
}
