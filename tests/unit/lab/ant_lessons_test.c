// What the notes of the lessons on ants and gates tell the teacher to expect.
#include "observe.h"

#include "sim/scent.h"

static double short_share(int from, int to) {
    double entries[2];
    for (int zone = 0; zone < 2; zone++)
        entries[zone] = in_zone(to, SPECIES_ANT, zone, ZONE_ENTRIES) -
                        in_zone(from, SPECIES_ANT, zone, ZONE_ENTRIES);
    return entries[1] / (entries[0] + entries[1]);
}

START_TEST(the_short_route_wins_until_it_is_fenced_off) {
    int wins = 0, mends = 0;
    for (int seed = FRESH_SEED; seed < FRESH_SEED + 10; seed++) {
        Scenario bridge = open_lesson("10-double-bridge");
        give(&bridge, "{'cmd':'fence','points':[[220,350],[220,390]]}");
        bridge.cues[bridge.cue_count - 1].tick = 3 * MINUTE * TICKS_PER_SECOND;
        OBSERVE(bridge, seed, 7 * MINUTE, NULL);
        double fed = at(3 * MINUTE, SPECIES_ANT, MEASURE_DELIVERIES);
        wins += short_share(MINUTE, 3 * MINUTE) > 0.9;
        mends += short_share(6 * MINUTE, 7 * MINUTE) < 0.3 &&
                 at(7 * MINUTE, SPECIES_ANT, MEASURE_DELIVERIES) >
                     at(6 * MINUTE, SPECIES_ANT, MEASURE_DELIVERIES) + 50;
        OBSERVE(open_lesson("10-double-bridge"), seed, 3 * MINUTE, "ant.trail-following=0");
        ck_assert_double_gt(fed, 3 * at(3 * MINUTE, SPECIES_ANT, MEASURE_DELIVERIES));
        ck_assert_double_eq_tol(short_share(0, 3 * MINUTE), 0.5, 0.12);
    }
    ck_assert_int_ge(wins, 8);
    ck_assert_int_ge(mends, 8);
}

// The long route is redrawn as the short one's mirror image.
START_TEST(of_equal_routes_one_wins_and_each_in_some_seeds) {
    int wins[2] = {0};
    for (int seed = FRESH_SEED; seed < FRESH_SEED + 10; seed++) {
        Scenario bridge = open_lesson("10-double-bridge");
        give(&bridge, "{'cmd':'erase','shape':'square','size':200,'points':[[256,170]]}");
        give(&bridge, "{'cmd':'erase','shape':'square','size':110,'points':[[240,260],[272,260]]}");
        give(&bridge, "{'cmd':'fence','points':[[176,284],[184,276],[328,276],[336,284]]}");
        give(&bridge, "{'cmd':'fence','points':[[170,330],[196,304],[316,304],[342,330]]}");
        give(&bridge,
             "{'cmd':'zone','name':'Long','points':[[236,276],[276,276],[276,304],[236,304]]}");
        OBSERVE(bridge, seed, 4 * MINUTE, NULL);
        double share = short_share(2 * MINUTE, 4 * MINUTE);
        wins[share > 0.5] += fabs(share - 0.5) > 0.2;
    }
    ck_assert_int_ge(wins[0] + wins[1], 8);
    ck_assert(wins[0] > 0 && wins[1] > 0);
}

static struct {
    int near_gone; // The second.
    int64_t far_left;
    unsigned strongest, last; // The scent that leads to food, between the nest and the near pile.
} piles;

static void watch_piles(const World *world) {
    int count = features_count(&world->features, FEATURE_SITES);
    const Site *first = features_site(&world->features, MIN(1, count - 1));
    if (!piles.near_gone && (first->kind == SITE_NEST || first->at.x > 200)) {
        piles.near_gone = (int)(world->tick / TICKS_PER_SECOND);
        piles.far_left = first->kind == SITE_FOOD ? first->loads : 0;
    }
    if (piles.near_gone && world->tick / TICKS_PER_SECOND > piles.near_gone + 2 * MINUTE)
        return;
    piles.last = 0;
    for (int y = 216; y < 296; y += SCENT_CELL)
        piles.last = MAX(piles.last, *scent_at(world->scents.items, world->ground.size, SCENT_FOOD,
                                               (Point){130, (float)y}));
    piles.strongest = MAX(piles.strongest, piles.last);
}

START_TEST(the_near_pile_goes_first_and_then_its_trail_fades) {
    each_second = watch_piles;
    OBSERVE(open_lesson("11-near-and-far"), _i, 5 * MINUTE, NULL);
    ck_assert(piles.near_gone > MINUTE && piles.near_gone < 150);
    ck_assert_int_gt(piles.far_left, 250);
    ck_assert_uint_lt(piles.last, piles.strongest / 10);
}

static double out_of_the_pen(int seed, const char *width) {
    OBSERVE(open_lesson("12-the-gate"), seed, 20, width);
    return 80 - in_zone(20, SPECIES_SHEEP, 0, ZONE_HEAD_COUNT);
}

START_TEST(doubling_a_narrow_gate_does_far_more_than_doubling_a_wide_one) {
    static const char *const widths[] = {"gate.width=15", "gate.width=30", "gate.width=60",
                                         "gate.width=120"};
    const double said[] = {5, 20, 35, 48};
    double out[4] = {0};
    for (int i = 0; i < 4; i++) {
        for (int seed = FRESH_SEED; seed < FRESH_SEED + 10; seed++)
            out[i] += out_of_the_pen(seed, widths[i]) / 10;
        ck_assert_double_eq_tol(out[i], said[i], 2.5);
    }
    ck_assert_double_gt(out[1], 3 * out[0]);
    ck_assert_double_lt(out[3], 1.5 * out[2]);
    ck_assert_double_lt(out[3] / out[2], out[2] / out[1]);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, doubling_a_narrow_gate_does_far_more_than_doubling_a_wide_one);
    if (SANITIZED) // The rest would take minutes, and the bits are the same.
        return;
    tcase_add_test(tests, the_short_route_wins_until_it_is_fenced_off);
    tcase_add_test(tests, of_equal_routes_one_wins_and_each_in_some_seeds);
    tcase_add_loop_test(tests, the_near_pile_goes_first_and_then_its_trail_fades, FRESH_SEED,
                        FRESH_SEED + 6);
}
