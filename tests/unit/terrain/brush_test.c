#include "terrain/brush.h"

#include <float.h>

#include "common/memory.h"
#include "support/test.h"

enum { SIZE = 300 }; // No whole number of tiles, or of patches.

static Ground ground_of(int (*height)(int x, int y)) {
    Ground ground = ground_new(SIZE, DEFAULT_RELIEF, BIOME_GRASS);
    for (int i = 0; i < SIZE * SIZE; i++)
        ground_set_height(&ground, i % SIZE, i / SIZE, height(i % SIZE, i / SIZE));
    ground_seal(&ground);
    return ground;
}

static int count_drafts(const Ground *ground) {
    int drafts = 0;
    for (int slot = 0; slot < ground_slot_count(ground); slot++)
        drafts += !ground->tiles[slot]->sealed;
    return drafts;
}

static int count_biome(const Ground *ground, Biome biome) {
    int counts[BIOME_COUNT];
    ground_count_biomes(ground, counts);
    return counts[biome];
}

static bool same_ground(const Ground *a, const Ground *b) {
    for (int slot = 0; slot < ground_slot_count(a); slot++)
        if (!tile_same(a->tiles[slot], b->tiles[slot]))
            return false;
    return true;
}

static Stroke random_stroke(int seed, Point points[8]) {
    Random random = {(uint64_t)seed};
    Stroke stroke = {seed % SHAPE_COUNT,
                     random_between(&random, 0, seed % 3 ? 120 : 4),
                     {points, 1 + (int)random_below(&random, 8)}};
    for (int i = 0; i < stroke.path.count; i++) {
        points[i].x = random_between(&random, -60, SIZE + 60);
        points[i].y = random_between(&random, -60, SIZE + 60);
    }
    return stroke;
}

static Point centre_of(int pixel) {
    int x = pixel % SIZE, y = pixel / SIZE;
    return (Point){(float)x + 0.5F, (float)y + 0.5F};
}

// By stamping the brush all along the path, a tenth of a pixel apart.
static float distance_by_stamping(const Stroke *stroke, Point at) {
    float nearest = INFINITY;
    for (int i = 0; i < stroke->path.count; i++) {
        Point from = stroke->path.points[MAX(i - 1, 0)], to = stroke->path.points[i];
        int steps = 1 + (int)(10 * hypotf(to.x - from.x, to.y - from.y));
        for (int step = 0; step <= steps; step++) {
            float along = (float)step / (float)steps;
            float dx = fabsf(from.x + along * (to.x - from.x) - at.x);
            float dy = fabsf(from.y + along * (to.y - from.y) - at.y);
            nearest = fminf(nearest, stroke->shape == SHAPE_SQUARE ? MAX(dx, dy) : hypotf(dx, dy));
        }
    }
    return nearest;
}

START_TEST(paint_goes_exactly_where_the_stroke_covers) {
    Point points[8];
    Stroke stroke = random_stroke(_i, points);
    Ground ground = ground_new(SIZE, DEFAULT_RELIEF, BIOME_GRASS);
    brush_paint(&ground, &stroke, BIOME_ICE);
    int wrong = 0;
    for (int i = 0; i < SIZE * SIZE; i++)
        wrong += (ground_biome(&ground, i % SIZE, i / SIZE) == BIOME_ICE) !=
                 stroke_covers(&stroke, centre_of(i));
    ck_assert_int_eq(wrong, 0);
    ground_seal(&ground);
    brush_paint(&ground, &stroke, BIOME_ICE);
    ck_assert_int_eq(count_drafts(&ground), 0);
    ground_free(&ground);
}

START_TEST(raising_follows_the_distance_from_the_path) {
    Point points[8];
    Stroke stroke = random_stroke(_i, points);
    stroke.size += 30;
    Ground ground = ground_new(SIZE, DEFAULT_RELIEF, BIOME_GRASS);
    brush_sculpt(&ground, &stroke, SCULPT_RAISE, 0.5F);
    float radius = stroke.size / 2, peak = 0.5F * radius / 4 * MAX_HEIGHT / DEFAULT_RELIEF;
    for (int i = 0; i < SIZE * SIZE; i += 397) {
        float out = distance_by_stamping(&stroke, centre_of(i)) / radius;
        ck_assert_float_eq_tol((float)ground_height(&ground, i % SIZE, i / SIZE),
                               out < 1 ? peak * squared(1 - squared(out)) : 0, peak / 100);
        if (fabsf(out - 1) > 0.01F)
            ck_assert(stroke_covers(&stroke, centre_of(i)) == (out < 1));
    }
    ground_free(&ground);
}

START_TEST(a_brush_is_as_wide_as_its_size) {
    Ground ground = ground_new(SIZE, DEFAULT_RELIEF, BIOME_GRASS);
    brush_paint(&ground, &(Stroke){SHAPE_SQUARE, 40, {&(Point){30, 30}, 1}}, BIOME_ICE);
    ck_assert_int_eq(count_biome(&ground, BIOME_ICE), 40 * 40);
    ck_assert_int_eq(count_drafts(&ground), 1);
    brush_paint(&ground, &(Stroke){SHAPE_CIRCLE, 100, {&(Point){200, 200}, 1}}, BIOME_SAND);
    ck_assert_double_eq_tol(count_biome(&ground, BIOME_SAND), M_PI * 50 * 50, 20);
    ground_free(&ground);
}

START_TEST(the_finest_brush_paints_every_pixel_on_its_path) {
    Point points[] = {{3, 7}, {290.5F, 111}, {20, 280}};
    Ground ground = ground_new(SIZE, DEFAULT_RELIEF, BIOME_GRASS);
    brush_paint(&ground, &(Stroke){_i, 0, {points, 3}}, BIOME_ICE);
    for (int step = 0; step < 2000; step++) {
        const Point *from = points + step / 1000;
        float along = (float)(step % 1000) / 1000;
        ck_assert_int_eq(ground_biome(&ground, (int)(from->x + along * (from[1].x - from->x)),
                                      (int)(from->y + along * (from[1].y - from->y))),
                         BIOME_ICE);
    }
    ground_free(&ground);
}

START_TEST(edits_outside_the_world_change_nothing) {
    Point points[] = {{-101, -5}, {-FLT_MAX, 1e30F}, {-500, 100}};
    Stroke stroke = {_i, MAX_BRUSH_SIZE, {points, 3}};
    Ground ground = ground_new(SIZE, DEFAULT_RELIEF, BIOME_GRASS);
    brush_paint(&ground, &stroke, BIOME_ICE);
    brush_fill(&ground, points[1], BIOME_ICE);
    for (SculptMode mode = 0; mode < SCULPT_MODE_COUNT; mode++)
        brush_sculpt(&ground, &stroke, mode, 1);
    ck_assert_int_eq(count_drafts(&ground), 0);
    ground_free(&ground);
}

static int slope(int x, int y) {
    return 1000 + 100 * x + 50 * y;
}

START_TEST(a_path_that_retraces_itself_sculpts_once) {
    Point points[MAX_STROKE_POINTS];
    for (int i = 0; i < MAX_STROKE_POINTS; i++)
        points[i] = i % 2 ? (Point){280, 200} : (Point){20, 40};
    Ground once = ground_of(slope), often = ground_share(&once);
    brush_sculpt(&once, &(Stroke){SHAPE_CIRCLE, 60, {points, 2}}, SCULPT_LOWER, 1);
    brush_sculpt(&often, &(Stroke){SHAPE_CIRCLE, 60, {points, COUNT_OF(points)}}, SCULPT_LOWER, 1);
    ck_assert_int_lt(ground_height(&once, 150, 120), slope(150, 120) - 3000);
    ck_assert_int_eq(ground_height(&once, 20, 40),
                     slope(20, 40) - 3840); // A quarter of the radius.
    ground_seal(&once);
    ground_seal(&often);
    ck_assert(same_ground(&once, &often));
    ground_free(&once);
    ground_free(&often);
}

START_TEST(sculpting_stops_at_the_floor_and_the_ceiling) {
    Stroke stroke = {SHAPE_CIRCLE, 200, {&(Point){150, 150}, 1}};
    Ground ground = ground_new(SIZE, 10, BIOME_GRASS);
    brush_sculpt(&ground, &stroke, SCULPT_LOWER, 1);
    brush_sculpt(&ground, &stroke, SCULPT_RAISE, 0);
    ck_assert_int_eq(count_drafts(&ground), 0);
    brush_sculpt(&ground, &stroke, SCULPT_RAISE, 1);
    ck_assert_int_eq(ground_height(&ground, 150, 150), MAX_HEIGHT);
    ground_free(&ground);
}

static int cliff(int x, int y) {
    return x < 150 ? y : MAX_HEIGHT - SIZE + y;
}

START_TEST(smoothing_wears_a_cliff_down_and_leaves_a_slope_alone) {
    Stroke stroke = {SHAPE_SQUARE, 60, {(Point[]){{150, 0}, {150, 300}}, 2}};
    Ground even = ground_of(slope), steep = ground_of(cliff);
    brush_sculpt(&even, &stroke, SCULPT_SMOOTH, 1);
    ck_assert_int_eq(count_drafts(&even), 0);
    brush_sculpt(&steep, &stroke, SCULPT_SMOOTH, 1);
    for (int x = 1; x < SIZE; x++) {
        int rise = ground_height(&steep, x, 100) - ground_height(&steep, x - 1, 100);
        ck_assert(rise >= 0 && rise < MAX_HEIGHT / 15);
    }
    ground_free(&even);
    ground_free(&steep);
}

// Two areas of the lowest band that touch only at a corner, and the next band between them.
static int quarters(int x, int y) {
    return (x < 100) == (y < 100) ? x : MAX_HEIGHT / CONTOUR_BANDS + 1;
}

START_TEST(a_fill_stops_at_other_bands_but_not_at_other_biomes) {
    Ground ground = ground_of(quarters);
    brush_paint(&ground, &(Stroke){SHAPE_SQUARE, 10, {(Point[]){{50, 5}, {50, 95}}, 2}},
                BIOME_WATER);
    brush_fill(&ground, (Point){3, 3}, BIOME_WATER);
    ck_assert_int_eq(count_biome(&ground, BIOME_WATER), 100 * 100);
    brush_fill(&ground, (Point){SIZE, SIZE}, BIOME_SAND);
    ck_assert_int_eq(count_biome(&ground, BIOME_SAND), 200 * 200);
    ground_seal(&ground);
    brush_fill(&ground, (Point){3, 3}, BIOME_WATER);
    ck_assert_int_eq(count_drafts(&ground), 0);
    ground_free(&ground);
}

static int maze(int x, int y) {
    return maths_hash((uint64_t)x, (uint64_t)y) % 3 || x + y < 9 ? 0 : MAX_HEIGHT;
}

START_TEST(a_fill_reaches_every_turn_of_a_maze) {
    Ground ground = ground_of(maze);
    brush_fill(&ground, (Point){0, 0}, BIOME_ICE);
    int wrong = 0;
    for (int i = 0; i < SIZE * SIZE; i++) {
        int x = i % SIZE, y = i / SIZE;
        Biome biome = ground_biome(&ground, x, y);
        if (maze(x, y))
            wrong += biome == BIOME_ICE;
        else
            wrong += (x > 0 && !maze(x - 1, y) && ground_biome(&ground, x - 1, y) != biome) ||
                     (y > 0 && !maze(x, y - 1) && ground_biome(&ground, x, y - 1) != biome);
    }
    ck_assert_int_eq(wrong, 0);
    ck_assert_int_gt(count_biome(&ground, BIOME_ICE), SIZE * SIZE / 2);
    ground_free(&ground);
}

// Recorded edits are replayed, so every compiler must give these pixels.
START_TEST(edits_give_the_pinned_pixels) {
    Ground ground = ground_of(slope), before = ground_share(&ground), fresh = ground_of(slope);
    for (int i = 0; i < 12; i++) {
        Point points[8];
        Stroke stroke = random_stroke(100 + i, points);
        brush_sculpt(&ground, &stroke, i / 2 % SCULPT_MODE_COUNT, 0.8F);
        brush_paint(&ground, &stroke, i % BIOME_COUNT);
        brush_fill(&ground, points[0], (i + 1) % BIOME_COUNT);
    }
    ground_seal(&ground);
    uint64_t hash = 0;
    for (int slot = 0; slot < ground_slot_count(&ground); slot++)
        hash = maths_hash(hash, ground.tiles[slot]->hash.low);
    ck_assert_uint_eq(hash, 12001373442362440168U);
    ck_assert_int_eq(ground_height(&before, 150, 150), slope(150, 150));
    ck_assert(same_ground(&before, &fresh));
    ground_free(&ground);
    ground_free(&before);
    ground_free(&fresh);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, paint_goes_exactly_where_the_stroke_covers, 0, 18);
    tcase_add_loop_test(tests, raising_follows_the_distance_from_the_path, 0, 8);
    tcase_add_test(tests, a_brush_is_as_wide_as_its_size);
    tcase_add_loop_test(tests, the_finest_brush_paints_every_pixel_on_its_path, 0, SHAPE_COUNT);
    tcase_add_loop_test(tests, edits_outside_the_world_change_nothing, 0, SHAPE_COUNT);
    tcase_add_test(tests, a_path_that_retraces_itself_sculpts_once);
    tcase_add_test(tests, sculpting_stops_at_the_floor_and_the_ceiling);
    tcase_add_test(tests, smoothing_wears_a_cliff_down_and_leaves_a_slope_alone);
    tcase_add_test(tests, a_fill_stops_at_other_bands_but_not_at_other_biomes);
    tcase_add_test(tests, a_fill_reaches_every_turn_of_a_maze);
    tcase_add_test(tests, edits_give_the_pinned_pixels);
}
