// Genes: how they are drawn and passed on, what they cost, and how hunters see them.
#include "scenes.h"
#include "sim/inheritance.h"
#include "sim/measures.h"
#include "support/test.h"

static World world;

static void begin(Biome biome) {
    world = flat_world(5, 1024, biome, EDGE_WRAP);
    set_model(&world, 2);
}

static void inherit(const char *gene, double spread, double mutation) {
    apply_json(&world, "{'cmd':'inherit','species':'sheep','param':'%s','spread':%g,'mutation':%g}",
               gene, spread, mutation);
}

static void scatter(int count) {
    apply_json(&world, "{'cmd':'scatter','species':'sheep','count':%d}", count);
}

static double measured(Gene gene, bool spread) {
    return measures_take(&world).values[SPECIES_SHEEP][measure_of_gene(gene, spread)];
}

START_TEST(the_spread_is_a_share_of_the_species_value_whichever_comes_first) {
    begin(BIOME_GRASS);
    scatter(2000);
    inherit("max-velocity", 0.2, 0);
    ck_assert_double_eq_tol(measured(GENE_MAX_VELOCITY, true), 3.6, 0.15);
    scatter(4000);
    ck_assert_double_eq_tol(measured(GENE_MAX_VELOCITY, false), 18, 0.15);
    ck_assert_double_eq_tol(measured(GENE_MAX_VELOCITY, true), 3.6, 0.1);
    set_param(&world, SPECIES_SHEEP, PARAM_MAX_VELOCITY, 36);
    ck_assert_double_eq_tol(measured(GENE_MAX_VELOCITY, true), 7.2, 0.2);
    ck_assert_double_nan(measured(GENE_SHADE, false));
    world_free(&world);
}

START_TEST(no_value_leaves_its_parameters_range) {
    begin(BIOME_GRASS);
    scatter(500);
    add_genes(&world, 1U << _i, 1);
    run_ticks(&world, 3);
    const ParamInfo *info = &param_info[gene_info[_i].param];
    for (int i = 0; i < world.animals.count; i++)
        ck_assert(world_gene(&world, i, _i) >= info->min && world_gene(&world, i, _i) <= info->max);
    Error err;
    ck_ok(world_check(&world, &err));
    world_free(&world);
}

START_TEST(the_young_differ_from_their_parent_by_the_mutation) {
    begin(BIOME_GRASS);
    set_foraging(&world, true, 1);
    set_param(&world, SPECIES_SHEEP, PARAM_BIRTH_RATE, 10);
    inherit("cohesion", 0.2, 0.05);
    inherit("shade", 0.2, 0);
    scatter(500);
    run_seconds(&world, 25);
    const Animals *animals = &world.animals;
    double squares = 0, young = animals->count - 500;
    for (int i = 500; i < animals->count; i++) {
        int parent = animals_find(animals, animals->parent[i]);
        ck_assert(parent >= 0 && animals->generation[i] == animals->generation[parent] + 1 &&
                  animals->gene_shade[i] == animals->gene_shade[parent]);
        squares += squared(world_gene(&world, i, GENE_COHESION) -
                           world_gene(&world, parent, GENE_COHESION));
    }
    ck_assert_double_gt(young, 400);
    ck_assert_double_eq_tol(sqrt(squares / young), 0.05, 0.005);
    world_free(&world);
}

// Shade is left out, since even a coat that all share may hide them.
START_TEST(with_no_spread_and_no_mutation_nothing_changes) {
    world = landscape_world(_i, "valley");
    populate(&world, 200);
    set_foraging(&world, true, 30);
    World plain = world_copy(&world);
    for (Species species = 0; species < FIRST_SPECIES; species++)
        for (Gene gene = 0; gene < GENE_SHADE; gene++)
            apply_json(&world,
                       "{'cmd':'inherit','species':'%s','param':'%s','spread':0,'mutation':0}",
                       usual(species)->name, gene_info[gene].word.name);
    run_seconds(&world, 45);
    run_seconds(&plain, 45);
    ck_assert_uint_gt(world.tallies[SPECIES_SHEEP].births, 0);
    ck_assert_int_eq(world.animals.count, plain.animals.count);
    ck_assert_mem_eq(world.animals.x, plain.animals.x, world.animals.count * sizeof(float));
    ck_assert_double_eq(measured(GENE_MAX_VELOCITY, false), 18);
    ck_assert_double_eq(measured(GENE_MAX_VELOCITY, true), 0);
    world_free(&plain);
    world_free(&world);
}

START_TEST(only_a_new_spread_draws_the_living_afresh_and_off_leaves_no_trace) {
    begin(BIOME_GRASS);
    scatter(50);
    uint64_t hash = world_hash(&world);
    inherit("shade", 0.2, 0.05);
    world.animals.gene_shade[7] = 0.75F;
    inherit("shade", 0.2, 0.3);
    ck_assert_float_eq(world.animals.gene_shade[7], 0.75F);
    inherit("shade", 0, 0.3);
    ck_assert_float_eq(world.animals.gene_shade[7], 0);
    inherit("shade", 0.4, 0.3);
    apply_json(&world, "{'cmd':'inherit','species':'sheep','param':'shade','on':false}");
    ck_assert_uint_eq(world_hash(&world), hash);
    ck_assert_ptr_null(world.features.lists[FEATURE_HISTOGRAMS]);
    world_free(&world);
}

START_TEST(speed_and_sight_cost_energy_and_the_rest_do_not) {
    begin(BIOME_SAND); // Where sheep find no food.
    set_foraging(&world, true, NAN);
    set_param(&world, SPECIES_SHEEP, PARAM_EFFORT_COST, 0);
    set_param(&world, SPECIES_SHEEP, PARAM_BIRTH_RATE, 0);
    inherit(gene_info[_i].word.name, 0, 0);
    add_still(&world, SPECIES_SHEEP, 100, 9);
    add_still(&world, SPECIES_SHEEP, 500, 9);
    world.animals.energy[0] = world.animals.energy[1] = 50;
    animals_gene(&world.animals, _i)[0] = -0.5F;
    run_seconds(&world, 10);
    bool costs = _i == GENE_MAX_VELOCITY || _i == GENE_FLOCKMATE_RANGE || _i == GENE_VIEW_ANGLE;
    ck_assert_float_eq_tol(world.animals.energy[1], 44, 0.01);
    ck_assert(costs ? world.animals.energy[0] > 44.03
                    : world.animals.energy[0] == world.animals.energy[1]);
    world_free(&world);
}

// The first sheep is a little nearer. Returns the id of the one that the fox goes for.
static uint32_t fox_chooses(Biome biome, Gene gene, float first, float second, float distance) {
    begin(biome);
    inherit(gene_info[gene].word.name, 0, 0);
    add_still(&world, SPECIES_SHEEP, 500 + distance, 495);
    add_still(&world, SPECIES_SHEEP, 505 + distance, 505);
    animals_gene(&world.animals, gene)[0] = first;
    animals_gene(&world.animals, gene)[1] = second;
    int fox = add_still(&world, SPECIES_FOX, 500, 500);
    world.animals.hunger[fox] = 99;
    uint32_t target = inspect(&world, fox).target;
    world_free(&world);
    return target;
}

START_TEST(a_hunter_goes_for_the_plainest_and_the_slowest) {
    ck_assert_uint_eq(fox_chooses(BIOME_ROCK, GENE_SHADE, -0.7F, 0.8F, 40), 2);
    ck_assert_uint_eq(fox_chooses(BIOME_SNOW, GENE_SHADE, -0.7F, 0.8F, 40), 1);
    ck_assert_uint_eq(fox_chooses(BIOME_ROCK, GENE_SHADE, -0.7F, -0.7F, 40), 1);
    ck_assert_uint_eq(fox_chooses(BIOME_ROCK, GENE_SHADE, -0.7F, -0.7F, 50), 0);
    ck_assert_uint_eq(fox_chooses(BIOME_GRASS, GENE_MAX_VELOCITY, 0, -0.2F, 100), 2);
    ck_assert_uint_eq(fox_chooses(BIOME_GRASS, GENE_MAX_VELOCITY, 0.4F, 0.4F, 100), 0);
}

START_TEST(the_starting_histogram_follows_until_one_is_born_or_dies) {
    begin(BIOME_GRASS);
    inherit("shade", 0.3, 0);
    scatter(30);
    run_seconds(&world, 2);
    scatter(70);
    Histogram before = *features_find_histogram(&world.features, SPECIES_SHEEP, GENE_SHADE);
    ck_assert_uint_eq(bins_total(&before.start), 100);
    apply_json(&world, "{'cmd':'erase','size':0,'points':[[0,0]],'animal':4}");
    scatter(20);
    const Histogram *after = features_find_histogram(&world.features, SPECIES_SHEEP, GENE_SHADE);
    ck_assert_mem_eq(&after->start, &before.now, sizeof(Bins));
    ck_assert_uint_eq(bins_total(&after->now), 119);
    ck_assert_double_eq_tol(0.5 * (1 + after->now.mean), measured(GENE_SHADE, false), 1e-6);
    world_free(&world);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_spread_is_a_share_of_the_species_value_whichever_comes_first);
    tcase_add_loop_test(tests, no_value_leaves_its_parameters_range, 0, GENE_COUNT);
    tcase_add_test(tests, the_young_differ_from_their_parent_by_the_mutation);
    tcase_add_loop_test(tests, with_no_spread_and_no_mutation_nothing_changes, 1,
                        SANITIZED ? 2 : 4);
    tcase_add_test(tests, only_a_new_spread_draws_the_living_afresh_and_off_leaves_no_trace);
    tcase_add_loop_test(tests, speed_and_sight_cost_energy_and_the_rest_do_not, 0, GENE_COUNT);
    tcase_add_test(tests, a_hunter_goes_for_the_plainest_and_the_slowest);
    tcase_add_test(tests, the_starting_histogram_follows_until_one_is_born_or_dies);
}
