// Trails, density, and the blending of cells.
#include "common/memory.h"
#include "core/blend.h"
#include "core/traces.h"
#include "support/test.h"

enum { SIZE = 512, CROWD = 3000 };

static Traces traces;
static Pose poses[CROWD];

static void finish(void) {
    traces_free(&traces);
}

// The first animal walks rightwards, a pixel a tick.
static bool show(int count, int tick, int branch) {
    poses[0] = (Pose){1, .at = {(float)tick, 100}, .weight = 1};
    Motion motion = {poses, count, .tick = tick, .size = SIZE};
    return traces_follow(&traces, &motion, &(Playhead){branch}, (Box){0, 0, SIZE, SIZE});
}

START_TEST(a_trail_is_the_recent_past_and_never_the_future) {
    ck_assert(!show(1, 0, 1));
    traces.shows_trails = true;
    int tick = 0;
    for (; tick <= 500; tick++)
        show(1, tick, 1);
    const Trail *trail = traces.trails;
    ck_assert_int_eq(trail->count, TRAIL_POINTS);
    for (int i = 2; i < trail->count; i++)
        ck_assert_float_eq_tol(trail->points[i - 1].x - trail->points[i].x, TRAIL_TICKS,
                               REFRESH_TICKS);
    ck_assert(!show(1, 500, 1));

    for (; tick >= 300; tick--)
        show(1, tick, 1);
    trail = traces.trails;
    ck_assert_int_eq(trail->count, TRAIL_POINTS - 200 / TRAIL_TICKS);
    for (int i = 1; i < trail->count; i++)
        ck_assert(trail->points[i].x <= trail->points[0].x);
    show(1, _i ? 100 : 300, _i ? 1 : 2);
    ck_assert_int_eq(traces.trails[0].count, 1);
}

START_TEST(a_crowd_has_some_trails_and_is_densest_where_it_is) {
    for (int i = 1; i < CROWD; i++)
        poses[i] = (Pose){i + 1, .at = i % 3 ? (Point){400, 200} : (Point){200, 400}, .weight = 1};
    traces.shows_trails = traces.shows_density = true;
    ck_assert(show(CROWD, 0, 1));
    ck_assert_int_eq(traces.count, CROWD / 4);
    ck_assert_int_eq(traces.side, 64);
    ck_assert_int_eq(traces.density[25 * 64 + 50], 255);
    ck_assert_int_eq(traces.density[50 * 64 + 25], 127);
    ck_assert_int_eq(traces.density[10 * 64 + 30], 0);
}

START_TEST(a_sample_counts_for_all_that_it_stands_for) {
    poses[1] = (Pose){2, .at = {400, 200}, .weight = 64};
    poses[2] = (Pose){3, .at = {200, 400}, .weight = 16};
    traces.shows_density = true;
    show(3, 0, 1);
    ck_assert_int_eq(traces.density[25 * 64 + 50], 255);
    ck_assert_int_eq(traces.density[50 * 64 + 25], 64);
}

START_TEST(blended_cells_have_no_steps_and_keep_their_level) {
    enum { SIDE = 6, WIDTH = 127 };
    uint8_t values[SIDE * SIDE];
    Random random = {1};
    for (int i = 0; i < SIDE * SIDE; i++)
        values[i] = i < 3 * SIDE ? (uint8_t)random_below(&random, 4) : 3;
    Cells cells = {values, SIDE, (float)WIDTH / SIDE};
    float above[WIDTH], row[WIDTH], part[20];
    blend_row(cells, 0, 0, WIDTH, above);
    for (int y = 1; y < WIDTH; y++) {
        ck_assert(blend_row(cells, 0, y, WIDTH, row));
        blend_row(cells, 50, y, COUNT_OF(part), part);
        for (int x = 1; x < WIDTH; x++)
            if (fmaxf(fabsf(row[x] - row[x - 1]), fabsf(row[x] - above[x])) > 3.01F / cells.cell)
                ck_abort_msg("There is a step at %d, %d", x, y);
        ck_assert_float_eq_tol(part[19], row[69], 1e-4);
        memcpy(above, row, sizeof row);
    }
    ck_assert_float_eq_tol(row[60], 3, 1e-4);
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, NULL, finish);
    tcase_add_loop_test(tests, a_trail_is_the_recent_past_and_never_the_future, 0, 2);
    tcase_add_test(tests, a_crowd_has_some_trails_and_is_densest_where_it_is);
    tcase_add_test(tests, a_sample_counts_for_all_that_it_stands_for);
    tcase_add_test(tests, blended_cells_have_no_steps_and_keep_their_level);
}
