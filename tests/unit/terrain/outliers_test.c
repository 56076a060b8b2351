// Missing data that the file does not declare, wild pixels, and real ground that resembles them.
#include <string.h>
#include <tiff.h>

#include "common/maths.h"
#include "common/memory.h"
#include "images.h"
#include "support/test.h"
#include "terrain/landscape.h"
#include "terrain/picture.h"

static ImportNotices notices;
static double lowest, mark;
static uint64_t seed;

static bool in_corner(int x, int y) {
    return x + (SIDE - 1 - y) < 60 || y + (SIDE - 1 - x) < 60;
}

static double with_corners(int x, int y, int channel) {
    (void)channel;
    return in_corner(x, y) ? mark : lowest + 1000 * test_landscape(x, y);
}

static double corner_mask(int x, int y, int channel) {
    (void)channel;
    return !in_corner(x, y);
}

static Heightmap import_floats(Sampler *sampler, Sampler *mask, ImportOptions options) {
    Image image = {.bits = 32, .format = SAMPLEFORMAT_IEEEFP, .sampler = sampler, .mask = mask};
    return import_or_fail(make_tiff(image), options, &notices);
}

// Outside the corners, the landscape must span all the heights. Frees the map.
static void assert_unsqueezed(Heightmap map) {
    double worst = 0;
    for (int i = 0; i < SIDE * SIDE; i++)
        if (!in_corner(i % SIDE, i / SIDE))
            worst =
                fmax(worst, fabs(map.heights[i] / 65535.0 - test_landscape(i % SIDE, i / SIDE)));
    ck_assert_double_le(worst, 0.01);
    heightmap_free(&map);
}

START_TEST(any_number_far_from_the_ground_marks_gaps) {
    static const double cases[][2] = {{2500, 0},   {150, 0},    {-3000, 0}, {0, 65535},
                                      {10, 32767}, {40, -5000}, {5, 1e20}};
    lowest = cases[_i][0];
    mark = cases[_i][1];
    assert_unsqueezed(import_floats(with_corners, NULL, (ImportOptions){0}));
    ck_assert_ptr_nonnull(strstr(notices.lines[0], "5.58% of the image is at a height far from"));
    ck_assert(notices.could_be_sea);
}

START_TEST(a_mask_marks_gaps) {
    lowest = 100;
    mark = 50;
    assert_unsqueezed(import_floats(with_corners, corner_mask, (ImportOptions){0}));
    ck_assert_int_eq(notices.count, 1);
    ck_assert_ptr_nonnull(strstr(notices.lines[0], "5.58% of the image has no data"));
}

// The first pixel is always among them.
static double with_wild_pixels(int x, int y, int channel) {
    (void)channel;
    Random random = {seed << 32 | (uint64_t)(y * SIDE + x)};
    if (x + y > 0 && random_below(&random, 500) > 0)
        return 1000 * test_landscape(x, y);
    return (random_below(&random, 2) ? 1 : -1) * exp2(13 + random_below(&random, 4000) / 100.0);
}

START_TEST(wild_pixels_never_flatten_the_ground) {
    seed = (uint64_t)_i;
    assert_unsqueezed(import_floats(with_wild_pixels, NULL, (ImportOptions){.missing = _i % 2}));
    ck_assert_int_eq(notices.count, 1);
    ck_assert_ptr_nonnull(strstr(notices.lines[0], "wild pixels"));
}

static double as_given(int x, int y) {
    return with_corners(x, y, 0) / (lowest + 1000);
}

START_TEST(a_sea_beside_a_low_coast_stays_and_any_can_be_kept) {
    lowest = _i ? 2500 : 20;
    mark = 0;
    ImportOptions options = {.missing = _i ? MISSING_KEEP : MISSING_FILL};
    ck_assert_double_le(distance_from(import_floats(with_corners, NULL, options), as_given), 1e-4);
    ck_assert_int_eq(notices.count, 0);
}

static double plateau(int x, int y, int channel) {
    return corner_mask(x, y, channel) * (200 + 50 * test_landscape(x, y));
}

START_TEST(a_picture_keeps_what_was_painted) {
    Heightmap map = import_or_fail(make_png((Image){.bits = 8, .sampler = plateau}),
                                   (ImportOptions){0}, &notices);
    ck_assert_int_gt(steepest_step(&map), MAX_HEIGHT / 2);
    ck_assert_int_eq(notices.count, 0);
    heightmap_free(&map);
}

START_TEST(gaps_can_be_a_level_sea) {
    lowest = 30;
    mark = _i == 0 ? NAN : 32767;
    Heightmap map = import_floats(
        with_corners, NULL, (ImportOptions){2 * SIDE, .invert = _i == 2, .missing = MISSING_SEA});
    for (int i = 0; i < 4 * SIDE * SIDE; i++)
        if (i % map.size + (map.size - i / map.size) < 100 && map.heights[i] != 0)
            ck_abort_msg("The sea is at %d", map.heights[i]);
    ck_assert_ptr_nonnull(strstr(notices.lines[notices.count - 1], "was made a level sea"));
    ck_assert(!notices.could_be_sea);
    heightmap_free(&map);
}

START_TEST(no_built_in_landscape_has_outliers) {
    Heightmap map = landscape_generate(_i, SIDE);
    Buffer png = {0};
    picture_heights_png(&map, &png);
    Heightmap back = import_or_fail(png, (ImportOptions){0}, &notices);
    ck_assert(same_heights(&map, &back));
    heightmap_free(&map);
    heightmap_free(&back);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, any_number_far_from_the_ground_marks_gaps, 0, 7);
    tcase_add_test(tests, a_mask_marks_gaps);
    tcase_add_loop_test(tests, wild_pixels_never_flatten_the_ground, 0, 8);
    tcase_add_loop_test(tests, a_sea_beside_a_low_coast_stays_and_any_can_be_kept, 0, 2);
    tcase_add_test(tests, a_picture_keeps_what_was_painted);
    tcase_add_loop_test(tests, gaps_can_be_a_level_sea, 0, 3);
    tcase_add_loop_test(tests, no_built_in_landscape_has_outliers, 0, landscape_words.count);
}
