// What the notes of the lessons on evolution and epidemics tell the teacher to expect.
#include "observe.h"

enum { EVOLVING = 8 * MINUTE };

static Scenario with_foxes(Scenario lesson) {
    give(&lesson, "{'cmd':'spawn','species':'fox','x':256,'y':256,'count':20}");
    return lesson;
}

static double gene_at(int second, Species species, Gene gene, bool spread) {
    return at(second, species, measure_of_gene(gene, spread));
}

START_TEST(hunted_sheep_get_faster_if_they_differ_and_others_do_not) {
    OBSERVE(open_lesson("16-the-chase"), _i, EVOLVING, NULL);
    ck_assert_double_gt(gene_at(EVOLVING, SPECIES_SHEEP, GENE_MAX_VELOCITY, false), 20);
    OBSERVE(open_lesson("16-the-chase"), _i, EVOLVING, "fox.appetite=0");
    ck_assert_double_eq_tol(gene_at(EVOLVING, SPECIES_SHEEP, GENE_MAX_VELOCITY, false), 18, 1);
    OBSERVE(open_lesson("16-the-chase"), _i, MINUTE, "sheep.max-velocity.spread=0",
            "sheep.max-velocity.mutation=0");
    ck_assert_double_gt(at(MINUTE, SPECIES_SHEEP, MEASURE_EATEN), 10);
    ck_assert_double_eq(gene_at(MINUTE, SPECIES_SHEEP, GENE_MAX_VELOCITY, false), 18);
}

START_TEST(sheep_darken_on_rock_and_pale_on_snow) {
    OBSERVE(with_foxes(open_lesson("17-camouflage")), _i, EVOLVING, NULL);
    ck_assert_double_eq_tol(gene_at(EVOLVING, SPECIES_SHEEP, GENE_SHADE, false), 0.3, 0.08);
    Scenario snowy = open_lesson("17-camouflage");
    give(&snowy, "{'cmd':'fill','biome':'snow','x':9,'y':9}");
    OBSERVE(with_foxes(snowy), _i, EVOLVING, NULL);
    ck_assert_double_gt(gene_at(EVOLVING, SPECIES_SHEEP, GENE_SHADE, false), 0.65);
}

START_TEST(a_gene_that_does_nothing_drifts_further_among_few) {
    enum { END = 5 * MINUTE, SEEDS = 8, ISLANDER = FIRST_SPECIES };
    double wandered[2] = {0};
    int narrowed = 0, rose = 0;
    for (int seed = FRESH_SEED; seed < FRESH_SEED + SEEDS; seed++) {
        OBSERVE(open_lesson("18-drift"), seed, END, NULL);
        double moved[2], kept[2];
        for (int few = 0; few < 2; few++) {
            Species species = few ? ISLANDER : SPECIES_SHEEP;
            moved[few] =
                gene_at(END, species, GENE_SHADE, false) - gene_at(0, species, GENE_SHADE, false);
            kept[few] =
                gene_at(END, species, GENE_SHADE, true) / gene_at(0, species, GENE_SHADE, true);
            wandered[few] += fabs(moved[few]);
        }
        ck_assert_double_gt(kept[0], 0.6);
        ck_assert_double_eq_tol(at(END, SPECIES_SHEEP, MEASURE_GENERATION), 10, 3);
        narrowed += kept[1] < 0.5;
        rose += moved[1] > 0;
    }
    ck_assert_double_gt(wandered[1], 2 * wandered[0]);
    ck_assert_int_gt(narrowed, SEEDS / 2);
    ck_assert(rose > 0 && rose < SEEDS);
}

// Returns the most that are sick at once.
static double outbreak(int seed, const char *change) {
    Scenario lesson = open_lesson("19-flatten-the-curve");
    give(&lesson, "%s", change);
    give(&lesson, "{'cmd':'infect','x':128,'y':256}");
    lesson.cues[lesson.cue_count - 1].tick = (int64_t)MINUTE * TICKS_PER_SECOND;
    OBSERVE(lesson, seed, 5 * MINUTE, NULL);
    return peak(5 * MINUTE, SPECIES_SHEEP, MEASURE_SICK);
}

START_TEST(slower_passing_smaller_herds_or_a_fence_lower_the_peak) {
    enum { SEEDS = 6 };
    int high = 0, flattened = 0, small = 0, fenced = 0;
    for (int seed = FRESH_SEED; seed < FRESH_SEED + SEEDS; seed++) {
        high += outbreak(seed, "{'cmd':'disease'}") > 270;
        flattened += fabs(outbreak(seed, "{'cmd':'disease','transmission':0.03}") - 120) < 30 &&
                     at(5 * MINUTE, SPECIES_SHEEP, MEASURE_CASES) > 270;
        small +=
            outbreak(seed, "{'cmd':'set','species':'sheep','param':'herd-size','value':10}") < 150;
        outbreak(seed, "{'cmd':'fence','points':[[256,0],[256,512]]}");
        fenced += at(5 * MINUTE, SPECIES_SHEEP, MEASURE_CASES) < 175;
    }
    ck_assert_int_gt(high, SEEDS / 2);
    ck_assert_int_gt(flattened, SEEDS / 2);
    ck_assert_int_gt(small, SEEDS / 2);
    ck_assert_int_eq(fenced, SEEDS);
}

// Kermack and McKendrick's share that falls ill.
static double final_size(double r0) {
    double share = 1;
    for (int i = 0; i < 200; i++)
        share = 1 - exp(-r0 * share);
    return share;
}

// One run's ten first cases are too few to count R0 well, so it is counted over all the runs.
START_TEST(an_outbreak_has_the_size_that_r0_gives_and_vaccinating_enough_protects_the_rest) {
    enum { END = 3 * MINUTE, SEEDS = 8, FIRST_END = 20 };
    double r0 = 0, ill[SEEDS], spared = 0;
    for (int i = 0; i < SEEDS; i++) {
        OBSERVE(open_lesson("20-herd-immunity"), FRESH_SEED + i, END, NULL);
        r0 += at(FIRST_END, SPECIES_SHEEP, MEASURE_COUNTED_R) / SEEDS;
        ill[i] = at(END, SPECIES_SHEEP, MEASURE_CASES) / 400;
        OBSERVE(open_lesson("20-herd-immunity"), FRESH_SEED + i, END, "sheep.vaccinated=0.7");
        spared += at(END, SPECIES_SHEEP, MEASURE_WELL) / 110 / SEEDS;
    }
    ck_assert_double_eq_tol(r0, 2.7, 0.5);
    for (int i = 0; i < SEEDS; i++)
        ck_assert_double_eq_tol(ill[i], final_size(r0), 0.1);
    ck_assert_double_gt(0.7, 1 - 1 / r0);
    ck_assert_double_eq_tol(spared, 0.8, 0.1);
}

START_TEST(the_outbreak_that_a_class_sees_is_a_typical_one) {
    enum { END = 3 * MINUTE, FIRST_END = 20 };
    Scenario lesson = open_lesson("20-herd-immunity");
    int seed = (int)lesson.seed;
    OBSERVE(lesson, seed, END, NULL);
    ck_assert_double_eq_tol(at(FIRST_END, SPECIES_SHEEP, MEASURE_COUNTED_R), 2.7, 0.25);
    lesson = open_lesson("20-herd-immunity");
    give(&lesson, "{'cmd':'vaccinate','species':'sheep','share':0.7}");
    OBSERVE(lesson, seed, END, NULL);
    ck_assert_double_eq_tol(at(END, SPECIES_SHEEP, MEASURE_WELL) / 110, 0.8, 0.07);
}

void add_tests(TCase *tests) {
    if (SANITIZED) // They would take minutes, and the bits are the same.
        return;
    tcase_add_loop_test(tests, hunted_sheep_get_faster_if_they_differ_and_others_do_not, FRESH_SEED,
                        FRESH_SEED + 4);
    tcase_add_loop_test(tests, sheep_darken_on_rock_and_pale_on_snow, FRESH_SEED, FRESH_SEED + 4);
    tcase_add_test(tests, the_outbreak_that_a_class_sees_is_a_typical_one);
    tcase_add_test(tests, a_gene_that_does_nothing_drifts_further_among_few);
    tcase_add_test(tests, slower_passing_smaller_herds_or_a_fence_lower_the_peak);
    tcase_add_test(tests,
                   an_outbreak_has_the_size_that_r0_gives_and_vaccinating_enough_protects_the_rest);
}
