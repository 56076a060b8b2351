// Ants: what each one senses and does, and what a colony makes of that. `_i` is the seed.
#include "scenes.h"
#include "sim/scent.h"
#include "support/test.h"

enum { FRESH_SEED = 2001, FRESH_SEEDS_END = FRESH_SEED + LONG_SEEDS }; // No tuning used them.

static const Point nest = {100, 256}, pile = {300, 256};

static World colony(int seed, int loads) {
    World world = flat_world(seed, 512, BIOME_GRASS, EDGE_BOUNCE);
    set_model(&world, 2);
    add_colony(&world, nest, 100, pile, loads);
    return world;
}

static int delivered_in(World *world, int seconds) {
    uint32_t before = world->tallies[SPECIES_ANT].deliveries;
    run_seconds(world, seconds);
    return (int)(world->tallies[SPECIES_ANT].deliveries - before);
}

static uint64_t scent_in_all(const World *world, int index) {
    uint64_t sum = 0;
    for (size_t i = 0; i < scent_cell_count(world->ground.size); i++)
        sum += world->scents.items[index].cells[i];
    return sum;
}

START_TEST(scent_brings_home_at_least_three_times_as_much) {
    World with = colony(_i, 5000), without = colony(_i, 5000);
    set_param(&without, SPECIES_ANT, PARAM_TRAIL_FOLLOWING, 0);
    int blind = delivered_in(&without, 240);
    ck_assert_int_gt(blind, 0);
    ck_assert_int_ge(delivered_in(&with, 240), 3 * blind);
    world_free(&with);
    world_free(&without);
}

START_TEST(a_colony_feeds_on_real_ground) {
    static const char *const landscapes[] = {"hills", "mountains", "dunes"};
    World world = landscape_world(FRESH_SEED + _i, landscapes[_i % 3]);
    add_colony(&world, (Point){120, 300}, 100, (Point){300, 380}, 5000);
    run_seconds(&world, 240);
    ck_assert_int_gt(delivered_in(&world, 60), 100);
    world_free(&world);
}

START_TEST(every_load_is_in_a_pile_an_ant_or_a_nest) {
    World world = colony(1, 60);
    for (int round = 0; round < 18; round++) {
        run_seconds(&world, 10);
        int64_t loads = 0;
        for (int i = 0; i < features_count(&world.features, FEATURE_SITES); i++)
            loads += features_site(&world.features, i)->loads;
        for (int i = 0; i < world.animals.count; i++)
            loads += world.animals.carrying[i];
        ck_assert_int_eq(loads, 60);
    }
    ck_assert_int_eq(features_count_sites(&world.features, SITE_FOOD), 0);
    ck_assert_int_eq(features_site(&world.features, 0)->loads,
                     world.tallies[SPECIES_ANT].deliveries);
    world_free(&world);
}

static const char *const cuts[] = {"'cmd':'fence'", "'cmd':'paint','biome':'water','size':24",
                                   "'cmd':'erase','size':90"};

// Where the strongest trail to food crosses a line down the map.
static int trail_at(const World *world, float x) {
    int best = 0;
    for (int y = 0; y < world->ground.size; y += SCENT_CELL)
        if (*scent_at(world->scents.items, 512, SCENT_FOOD, (Point){x, (float)y}) >
            *scent_at(world->scents.items, 512, SCENT_FOOD, (Point){x, (float)best}))
            best = y;
    return best;
}

// A colony may have a second trail, so the loss is summed over seeds.
START_TEST(a_trail_that_is_cut_is_mended) {
    int lost = 0;
    for (int seed = FRESH_SEED; seed < FRESH_SEED + 3; seed++) {
        World world = colony(seed, 5000);
        run_seconds(&world, 120);
        World whole = world_copy(&world);
        int y = trail_at(&world, 200), usual_rate = delivered_in(&whole, 30);
        apply_json(&world, "{%s,'points':[[200,%d],[200,%d]]}", cuts[_i], y - 45, y + 45);
        lost += 100 - 100 * delivered_in(&world, 30) / usual_rate;
        run_seconds(&world, 180);
        ck_assert_int_gt(delivered_in(&world, 30) * 100 / world.animals.count, usual_rate / 2);
        world_free(&whole);
        world_free(&world);
    }
    ck_assert_int_gt(lost / 3, 20);
}

START_TEST(a_ridge_and_a_fox_each_cost_the_colony) {
    World level = colony(FRESH_SEED, 5000), changed = colony(FRESH_SEED, 5000);
    for (int i = 0; _i == 0 && i < 12; i++)
        apply_json(
            &changed,
            "{'cmd':'sculpt','mode':'raise','size':90,'strength':1,'points':[[200,0],[200,512]]}");
    if (_i == 1) {
        set_param(&changed, SPECIES_FOX, PARAM_HUNGER_THRESHOLD, 2);
        add_group(&changed, SPECIES_FOX, 2, (Point){200, 256}, 20);
    }
    ck_assert_int_lt(delivered_in(&changed, 180), delivered_in(&level, 180) * 8 / 10);
    ck_assert_int_eq(changed.tallies[SPECIES_ANT].deaths[DEATH_EATEN] > 0, _i);
    world_free(&level);
    world_free(&changed);
}

START_TEST(an_ant_smells_only_its_own_nests_scent) {
    World world = colony(1, 5000);
    add_colony(&world, (Point){400, 400}, 100, (Point){400, 200}, 5000);
    run_seconds(&world, 120);
    for (int i = 0; i < world.animals.count; i++)
        ck_assert_uint_eq(world.animals.nest[i], world.scents.items[i / 100].nest);
    World rubbed = world_copy(&world);
    memset(rubbed.scents.items[1].cells, 0, scent_cell_count(512) * sizeof(uint16_t));
    float smelt[2] = {0};
    for (int i = 0; i < world.animals.count; i += 5) {
        float strength = inspect(&rubbed, i).smell.strengths[1];
        smelt[i / 100] += strength;
        ck_assert(i >= 100 || strength == inspect(&world, i).smell.strengths[1]);
    }
    ck_assert(smelt[0] > 0 && smelt[1] == 0);
    ck_assert(features_site(&world.features, 0)->loads > 50 &&
              features_site(&world.features, 2)->loads > 50);
    world_free(&rubbed);
    world_free(&world);
}

START_TEST(an_ant_joins_a_nest_on_its_own_side_of_a_fence) {
    World world = flat_world(1, 512, BIOME_GRASS, EDGE_BOUNCE);
    apply_json(&world, "{'cmd':'fence','points':[[210,0],[210,512]]}");
    apply_json(&world, "{'cmd':'nest','x':220,'y':200}");
    apply_json(&world, "{'cmd':'nest','x':20,'y':200}");
    add_still(&world, SPECIES_ANT, 200, 200);
    run_seconds(&world, 1);
    ck_assert_uint_eq(world.animals.nest[0], features_site(&world.features, 1)->id);
    Error err;
    add_obstacle(&world, OBSTACLE_TREE, (Point){50, 50});
    ck_refused(edit_check(&world, EDIT(CMD_FOOD, .x = 52, .y = 50, .amount = 1), &err),
               "a tree there");
    world_free(&world);
}

START_TEST(a_species_like_the_ant_nests_whenever_it_walks) {
    World world = colony(1, 5000);
    apply_json(&world, "{'cmd':'species','name':'termite','like':'ant','flies':true}");
    ck_assert(!species_is(world_species(&world, SPECIES_ANT + 1), TRAIT_NESTS));
    apply_json(&world, "{'cmd':'species','name':'termite','flies':false}");
    apply_json(&world, "{'cmd':'spawn','species':'termite','x':100,'y':256,'count':20}");
    apply_json(&world, "{'cmd':'food','x':130,'y':256}");
    run_seconds(&world, 30);
    ck_assert_uint_gt(world.tallies[SPECIES_ANT + 1].deliveries, 0);
    world_free(&world);
}

START_TEST(food_is_seen_only_close_by_and_not_through_a_fence) {
    World world = flat_world(1, 512, BIOME_GRASS, EDGE_BOUNCE);
    apply_json(&world, "{'cmd':'food','x':200,'y':200}");
    apply_json(&world, "{'cmd':'fence','points':[[210,100],[210,300]]}");
    const float places[] = {180, 170, 218};
    for (int i = 0; i < 3; i++)
        ck_assert_int_eq(
            inspect(&world, add_still(&world, SPECIES_ANT, places[i], 200)).smell.goal != NULL,
            i == 0);
    world_free(&world);
}

START_TEST(scent_fades_to_nothing_at_its_rate) {
    World world = colony(1, 5000);
    run_seconds(&world, 20);
    apply_json(&world, "{'cmd':'set','species':'ant','param':'scent-fading','value':10}");
    while (world.animals.count > 0)
        apply_json(&world, "{'cmd':'erase','size':0,'points':[[0,0]],'animal':%u}",
                   world.animals.id[0]);
    double start = (double)scent_in_all(&world, 0);
    run_seconds(&world, 5);
    ck_assert_double_eq_tol((double)scent_in_all(&world, 0) / start, pow(0.9, 5), 0.01);
    ck_assert_ptr_nonnull(world.features.lists[FEATURE_GLOW]);
    run_seconds(&world, 120);
    ck_assert_uint_eq(scent_in_all(&world, 0), 0);
    ck_assert_ptr_null(world.features.lists[FEATURE_GLOW]);
    world_free(&world);
}

START_TEST(ants_whose_nest_goes_join_another) {
    World world = colony(1, 5000);
    run_seconds(&world, 60);
    apply_json(&world, "{'cmd':'erase','size':0,'points':[[0,0]],'obstacle':%u}",
               features_site(&world.features, 0)->id);
    ck_assert_int_eq(world.scents.count, 0);
    ck_assert_int_eq(delivered_in(&world, 10), 0);
    apply_json(&world, "{'cmd':'nest','x':250,'y':200}");
    ck_assert_int_gt(delivered_in(&world, 120), 50);
    world_free(&world);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, every_load_is_in_a_pile_an_ant_or_a_nest);
    tcase_add_test(tests, food_is_seen_only_close_by_and_not_through_a_fence);
    tcase_add_test(tests, an_ant_joins_a_nest_on_its_own_side_of_a_fence);
    tcase_add_test(tests, a_species_like_the_ant_nests_whenever_it_walks);
    tcase_add_test(tests, scent_fades_to_nothing_at_its_rate);
    if (SANITIZED) // The rest are long, and the bits are the same.
        return;
    tcase_add_loop_test(tests, scent_brings_home_at_least_three_times_as_much, FRESH_SEED,
                        FRESH_SEEDS_END);
    tcase_add_loop_test(tests, a_colony_feeds_on_real_ground, 0, 6);
    tcase_add_loop_test(tests, a_trail_that_is_cut_is_mended, 0, 3);
    tcase_add_loop_test(tests, a_ridge_and_a_fox_each_cost_the_colony, 0, 2);
    tcase_add_test(tests, an_ant_smells_only_its_own_nests_scent);
    tcase_add_test(tests, ants_whose_nest_goes_join_another);
}
