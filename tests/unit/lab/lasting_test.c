// The worlds that `herdd` starts with are still lively after 50 minutes. No tuning used these
// seeds.
#include <stdio.h>

#include "common/text.h"
#include "lab/scenario.h"
#include "scenes.h"
#include "support/test.h"
#include "terrain/landscape.h"
#include "watch.h"

enum { FIRST_SEED = 2001, SETTLING = 2 * 60, LESSON = SANITIZED ? 3 * 60 : 50 * 60 };

static void assert_lasts(const char *file, const char *terrain, int seed) {
    Scenario scenario;
    World world;
    Error err;
    ck_ok(scenario_from_file(file, &scenario, &err));
    scenario.seed = (uint64_t)seed;
    if (terrain)
        TEXT_COPY(scenario.terrain, terrain);
    ck_ok(scenario_world(&scenario, NULL, &world, &err));
    ck_ok(scenario_give_cues(&scenario, &world, &(int){0}, &err));
    int start[FIRST_SPECIES];
    for (Species species = 0; species < FIRST_SPECIES; species++)
        start[species] = count_species(&world, species);

    Findings findings = watch_world(&world, SETTLING, LESSON);
    printf("%s, seed %d: %.2f%% overlap, at most %.1f%% of a species are stuck\n", scenario.terrain,
           seed, 100 * findings.overlapping, 100 * findings.most_stuck);
    fflush(stdout);
    ck_assert_double_lt(findings.overlapping, 0.02);
    ck_assert(SANITIZED || findings.most_stuck < 0.1); // A minute is too short to tell.
    ck_assert_double_lt(findings.at_the_edge, 0.08);   // That is the edge's share of the ground.
    for (Species species = 0; species < FIRST_SPECIES; species++) {
        ck_assert_int_ge(2 * findings.fewest[species], start[species]);
        ck_assert_int_le(findings.most[species], 2 * start[species]);
    }
    world_free(&world);
    scenario_free(&scenario);
}

START_TEST(the_default_world_lasts) {
    assert_lasts(SCENARIOS "/starter.json", NULL, FIRST_SEED + _i);
}
END_TEST

START_TEST(the_animals_last_on_every_landscape) {
    assert_lasts(SCENARIOS "/animals.json", vocabulary_word(&landscape_words, _i)->name,
                 FIRST_SEED + _i);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_default_world_lasts, 0, SANITIZED ? 1 : 10);
    if (!SANITIZED)
        tcase_add_loop_test(tests, the_animals_last_on_every_landscape, 0, landscape_words.count);
}
