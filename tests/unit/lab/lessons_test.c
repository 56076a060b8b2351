// What each lesson's note tells the teacher to expect, from the lesson's own file. Unless a test
// says otherwise, `_i` is the seed.
#include "observe.h"

#include <glob.h>

#include "common/memory.h"

// A game may have none until they are dealt.
static void add_a_players_animal(Scenario *scenario) {
    const json_t *gives = json_object_get(json_object_get(scenario->lesson, "game"), "gives");
    if (!gives)
        return;
    int capacity = scenario->cue_count;
    RESERVE(scenario->cues, capacity, scenario->cue_count + 1);
    scenario->cues[scenario->cue_count++] =
        (Cue){0, parse("{'cmd':'scatter','species':'%s'}", json_string_value(gives))};
}

START_TEST(every_lesson_has_its_words_and_runs) {
    glob_t files;
    ck_assert_int_eq(glob(LESSONS "/*.json", 0, NULL, &files), 0);
    ck_assert_uint_eq(files.gl_pathc, 20);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        Scenario scenario;
        Error err;
        ck_ok(scenario_from_file(files.gl_pathv[i], &scenario, &err));
        ck_assert_uint_gt(json_string_length(json_object_get(scenario.lesson, "question")), 0);
        ck_assert_uint_gt(json_string_length(json_object_get(scenario.lesson, "note")), 0);
        ck_assert_uint_ge(json_array_size(json_object_get(scenario.lesson, "steps")), 3);
        add_a_players_animal(&scenario);
        OBSERVE(scenario, 1, 5, NULL);
        double spent = 0;
        for (Species species = 0; species <= FIRST_SPECIES; species++)
            spent = fmax(spent, at(5, species, MEASURE_ENERGY_SPENT));
        ck_assert_double_gt(spent, 0);
    }
    globfree(&files);
}

static double herd_after_a_minute(int seed, const char *change, Measure measure) {
    OBSERVE(open_lesson("1-herds"), seed, MINUTE, change);
    return at(MINUTE, SPECIES_SHEEP, measure);
}

START_TEST(a_herd_needs_a_wide_view_and_takes_its_shape_from_the_rules) {
    double herds = herd_after_a_minute(_i, NULL, MEASURE_HERDS);
    ck_assert_double_le(herds, 2);
    ck_assert_double_eq_tol(at(MINUTE, SPECIES_SHEEP, MEASURE_NEAREST_NEIGHBOUR), 12, 1);
    ck_assert_double_eq_tol(
        herd_after_a_minute(_i, "sheep.separation=0", MEASURE_NEAREST_NEIGHBOUR), 9, 1.2);
    OBSERVE(open_lesson("1-herds"), _i, MINUTE, "sheep.separation=0", "sheep.body=0");
    ck_assert_double_lt(at(MINUTE, SPECIES_SHEEP, MEASURE_NEAREST_NEIGHBOUR), 1);
    ck_assert_double_gt(herd_after_a_minute(_i, "sheep.cohesion=0", MEASURE_NEAREST_NEIGHBOUR), 15);
    ck_assert_double_le(at(MINUTE, SPECIES_SHEEP, MEASURE_HERDS), 3);
    ck_assert_double_ge(herd_after_a_minute(_i, "sheep.view-angle=40", MEASURE_HERDS), 3 * herds);
}

typedef struct {
    double sheep_gain, elephant_gain; // Towards their waypoints.
    double penguin_speed, flamingo_overshoot;
} Crossing;

static Crossing cross(int seed, bool all_grass) {
    Scenario scenario = open_lesson("2-ice-and-rivers");
    for (int i = 0; all_grass && i < scenario.cue_count; i++)
        if (scenario.cues[i].command.kind == CMD_PAINT)
            scenario.cues[i].command.biome = BIOME_GRASS;
    OBSERVE(scenario, seed, 20, NULL);
    Measure left = MEASURE_WAYPOINT_DISTANCE;
    return (Crossing){at(0, SPECIES_SHEEP, left) - at(20, SPECIES_SHEEP, left),
                      at(0, SPECIES_ELEPHANT, left) - at(20, SPECIES_ELEPHANT, left),
                      mean(0, 20, SPECIES_PENGUIN, MEASURE_MEAN_SPEED),
                      peak(20, SPECIES_FLAMINGO, left)};
}

START_TEST(ice_and_rivers_help_some_and_hinder_others) {
    Crossing painted = cross(_i, false), grass = cross(_i, true);
    ck_assert_double_lt(painted.sheep_gain, -50);
    ck_assert_double_gt(grass.sheep_gain, 50);
    ck_assert_double_gt(painted.elephant_gain, 20);
    ck_assert_double_gt(painted.penguin_speed, 2 * grass.penguin_speed);
    ck_assert_double_gt(painted.flamingo_overshoot, 2 * grass.flamingo_overshoot);
}

static double energy_per_pixel(int seed, const char *change) {
    enum { END = 2 * MINUTE };
    OBSERVE(open_lesson("3-hills"), seed, END, change);
    double distance = at(END, SPECIES_ELEPHANT, MEASURE_POPULATION) * END *
                      mean(0, END, SPECIES_ELEPHANT, MEASURE_MEAN_SPEED);
    return at(END, SPECIES_ELEPHANT, MEASURE_ENERGY_SPENT) / distance;
}

START_TEST(the_slope_rule_saves_energy_on_hills) {
    ck_assert_double_lt(energy_per_pixel(_i, "elephant.drag-factor=30"),
                        0.75 * energy_per_pixel(_i, NULL));
}

static double order_at(int seed, const char *change) {
    OBSERVE(open_lesson("4-order-and-noise"), seed, MINUTE, change);
    return mean(MINUTE / 2, MINUTE, SPECIES_SHEEP, MEASURE_POLARISATION);
}

START_TEST(order_holds_and_then_collapses_as_noise_rises) {
    ck_assert_double_gt(order_at(_i, NULL), 0.9);
    ck_assert_double_gt(order_at(_i, "sheep.noise=0.5"), 0.8);
    ck_assert_double_lt(order_at(_i, "sheep.noise=0.8"), 0.5);
    ck_assert_double_lt(order_at(_i, "sheep.noise=1"), 0.3);
}

static int arrivals_in_ten(const char *count, const char *share) {
    int arrivals = 0;
    for (int seed = 1; seed <= 10; seed++) {
        OBSERVE(open_lesson("5-informed-few"), seed, 90, count, share);
        arrivals += at(90, SPECIES_SHEEP, MEASURE_WAYPOINT_DISTANCE) < 100;
    }
    return arrivals;
}

START_TEST(a_larger_herd_needs_a_smaller_informed_share) {
    ck_assert_int_ge(arrivals_in_ten("sheep.count=100", NULL), 9);
    ck_assert_int_le(arrivals_in_ten("sheep.count=100", "sheep.informed-share=0"), 2);
    ck_assert_int_le(arrivals_in_ten("sheep.count=10", NULL), 2);
    ck_assert_int_ge(arrivals_in_ten("sheep.count=10", "sheep.informed-share=0.1"), 9);
}

enum { MAX_PEAKS = 20 };

typedef struct {
    int count, seconds[MAX_PEAKS];
} Peaks;

// Only those that nobody could miss on a chart: the number doubles before each, and halves after.
static Peaks peaks_of(Species species) {
    Peaks peaks = {0};
    bool rising = true;
    int turn = 0; // The highest point while rising, and else the lowest.
    for (int second = 1; second <= CYCLING; second++) {
        double now = at(second, species, MEASURE_POPULATION),
               then = at(turn, species, MEASURE_POPULATION);
        bool has_turned = rising ? now < then / 2 : now > then * 2;
        if (has_turned && rising && peaks.count < MAX_PEAKS)
            peaks.seconds[peaks.count++] = turn;
        rising ^= has_turned;
        if (has_turned || (rising ? now > then : now < then))
            turn = second;
    }
    return peaks;
}

static bool dies_out(Species species) {
    for (int second = 0; second <= CYCLING; second++)
        if (at(second, species, MEASURE_POPULATION) == 0)
            return true;
    return false;
}

static bool foxes_follow_sheep(void) {
    Peaks sheep = peaks_of(SPECIES_SHEEP), foxes = peaks_of(SPECIES_FOX);
    int followed = 0;
    for (int i = 0; i < sheep.count; i++)
        for (int j = 0; j < foxes.count; j++)
            followed +=
                foxes.seconds[j] > sheep.seconds[i] && foxes.seconds[j] < sheep.seconds[i] + 90;
    bool follow =
        sheep.count >= 5 && sheep.count <= 7 && followed >= sheep.count - 1; // The run ends.
    // They share the chart's axis.
    return follow && peak(CYCLING, SPECIES_FOX, MEASURE_POPULATION) >
                         peak(CYCLING, SPECIES_SHEEP, MEASURE_POPULATION) / 6;
}

START_TEST(sheep_and_foxes_last_in_cycles_that_can_be_counted) {
    int cycling = 0;
    for (int seed = FRESH_SEED; seed < FRESH_SEED + 10; seed++) {
        OBSERVE(open_lesson("6-predators-and-prey"), seed, CYCLING, NULL);
        cycling += !dies_out(SPECIES_SHEEP) && !dies_out(SPECIES_FOX) && foxes_follow_sheep();
    }
    ck_assert_int_ge(cycling, 8);
}

START_TEST(with_no_newcomers_they_still_cycle_but_the_foxes_often_die_out) {
    int ended = 0, cycles = 0;
    for (int seed = FRESH_SEED; seed < FRESH_SEED + 6; seed++) {
        OBSERVE(open_lesson("6-predators-and-prey"), seed, CYCLING, "fox.usual-number=0",
                "sheep.usual-number=0");
        ended += dies_out(SPECIES_FOX);
        cycles += peaks_of(SPECIES_FOX).count;
    }
    ck_assert_int_ge(ended, 2);
    ck_assert_int_ge(cycles, 6 * 2);
}

START_TEST(grass_limits_the_sheep) {
    enum { END = 10 * MINUTE };
    OBSERVE(open_lesson("6-predators-and-prey"), _i, END, "fox.food-range=0", "fox.usual-number=0");
    ck_assert_double_eq_tol(peak(END, SPECIES_SHEEP, MEASURE_POPULATION), 700, 60);
    ck_assert_double_eq_tol(at(END, SPECIES_SHEEP, MEASURE_POPULATION), 450, 60);
    ck_assert_double_gt(at(END, SPECIES_SHEEP, MEASURE_STARVED), 200);
}

// The first two species that a lesson, or its class, invents.
enum { FIRST_INVENTED = FIRST_SPECIES, SECOND_INVENTED };

START_TEST(without_the_top_hunter_the_hunters_rise_and_the_grazers_fall) {
    enum { END = 7 * MINUTE };
    OBSERVE(open_lesson("7-top-hunter"), _i, END, NULL);
    ck_assert_double_gt(at(END, FIRST_INVENTED, MEASURE_POPULATION), 0);
    ck_assert_double_le(at(END, SPECIES_FOX, MEASURE_POPULATION), 20);
    ck_assert_double_eq_tol(at(END, SPECIES_SHEEP, MEASURE_POPULATION), 400, 80);
    Scenario without = open_lesson("7-top-hunter");
    give(&without, "{'cmd':'remove_species','species':'wolf','erase':true}");
    OBSERVE(without, _i, END, NULL);
    ck_assert_double_eq_tol(at(END, SPECIES_FOX, MEASURE_POPULATION), 50, 20);
    ck_assert_double_lt(at(END, SPECIES_SHEEP, MEASURE_POPULATION), 200);
}

START_TEST(the_thriftier_grazer_drives_out_the_other_unless_each_has_a_biome) {
    enum { END = 12 * MINUTE, RABBIT = FIRST_INVENTED, DEER = SECOND_INVENTED };
    OBSERVE(open_lesson("8-two-grazers"), _i, END, NULL);
    ck_assert_double_gt(peak(END, DEER, MEASURE_POPULATION), 70);
    ck_assert_double_le(at(END, DEER, MEASURE_POPULATION), 5);
    ck_assert_double_eq_tol(at(END, RABBIT, MEASURE_POPULATION), 240, 60);
    Scenario apart = open_lesson("8-two-grazers");
    give(&apart, "{'cmd':'species','name':'deer','home':'sand'}");
    OBSERVE(apart, _i, END, NULL);
    ck_assert_double_eq_tol(at(END, DEER, MEASURE_POPULATION), 90, 30);
    ck_assert_double_gt(at(END, RABBIT, MEASURE_POPULATION), 150);
}

static void enter(Scenario *contest, const char *name, const char *design, int x, int y) {
    give(contest, "{'cmd':'species','name':'%s','like':'sheep',%s}", name, design);
    give(contest, "{'cmd':'spawn','species':'%s','count':20,'x':%d,'y':%d}", name, x, y);
}

// Four cheap grazers share the grass, and a fifth just like them has the snow to itself.
START_TEST(a_survivor_is_cheap_and_lives_where_few_others_do) {
    enum { END = 10 * MINUTE, IN_CROWD = 4 };
    enum { LONER = FIRST_INVENTED, GIANT, HUNTER, CROWD };
    Scenario contest = open_lesson("9-design-a-survivor");
    enter(&contest, "loner", "'home':'snow','size':8", 100, 90);
    enter(&contest, "giant", "'home':'grass','size':30,'top_speed':60,'sight':150,'flies':true",
          400, 300);
    enter(&contest, "hunter", "'home':'grass','size':14,'top_speed':36,'grazes':false", 400, 520);
    for (int i = 0; i < IN_CROWD; i++) {
        char name[] = {'g', (char)('a' + i), 0};
        enter(&contest, name, "'home':'grass','size':8", 280 + 80 * i, 400);
        give(&contest,
             "{'cmd':'relation','species':'hunter','other':'%s','eats':true,'feared':true}", name);
    }
    OBSERVE(contest, _i, END, NULL);
    double crowd = 0;
    for (int i = 0; i < IN_CROWD; i++)
        crowd += at(END, CROWD + i, MEASURE_POPULATION);
    ck_assert_double_gt(at(END, LONER, MEASURE_POPULATION), 1.5 * crowd / IN_CROWD);
    ck_assert_double_eq(at(END, LONER, MEASURE_SURVIVAL), END);
    ck_assert_double_lt(at(2 * MINUTE, GIANT, MEASURE_POPULATION), 10);
    ck_assert_double_ge(at(2 * MINUTE, GIANT, MEASURE_STARVED), 10);
    ck_assert_double_le(at(END, GIANT, MEASURE_POPULATION), 5);
    ck_assert_double_gt(at(END, HUNTER, MEASURE_POPULATION), 0);
    ck_assert_double_lt(at(END, HUNTER, MEASURE_POPULATION), crowd / 4);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, every_lesson_has_its_words_and_runs);
    tcase_add_loop_test(tests, a_herd_needs_a_wide_view_and_takes_its_shape_from_the_rules, 1,
                        LONG_SEEDS + 1);
    tcase_add_loop_test(tests, ice_and_rivers_help_some_and_hinder_others, 1, LONG_SEEDS + 1);
    tcase_add_loop_test(tests, the_slope_rule_saves_energy_on_hills, 1, LONG_SEEDS + 1);
    if (SANITIZED) // The rest would take minutes, and the bits are the same.
        return;
    tcase_add_loop_test(tests, order_holds_and_then_collapses_as_noise_rises, 1, LONG_SEEDS + 1);
    tcase_add_test(tests, a_larger_herd_needs_a_smaller_informed_share);
    tcase_add_test(tests, sheep_and_foxes_last_in_cycles_that_can_be_counted);
    tcase_add_test(tests, with_no_newcomers_they_still_cycle_but_the_foxes_often_die_out);
    tcase_add_loop_test(tests, grass_limits_the_sheep, FRESH_SEED, FRESH_SEED + 2);
    tcase_add_loop_test(tests, without_the_top_hunter_the_hunters_rise_and_the_grazers_fall,
                        FRESH_SEED, FRESH_SEED + 4);
    tcase_add_loop_test(tests, the_thriftier_grazer_drives_out_the_other_unless_each_has_a_biome,
                        FRESH_SEED, FRESH_SEED + 4);
    tcase_add_loop_test(tests, a_survivor_is_cheap_and_lives_where_few_others_do, FRESH_SEED,
                        FRESH_SEED + 4);
}
