// What the importer makes of an image's pixels: gaps, sizes, options and notices.
#include <float.h>
#include <string.h>
#include <tiff.h>

#include "common/maths.h"
#include "common/memory.h"
#include "images.h"
#include "support/test.h"

enum { INT = SAMPLEFORMAT_INT, FLOAT = SAMPLEFORMAT_IEEEFP };

static void assert_notice(const ImportNotices *notices, const char *words) {
    ck_assert_int_eq(notices->count, 1);
    ck_assert_msg(strstr(notices->lines[0], words), "\"%s\" lacks \"%s\"", notices->lines[0],
                  words);
}

// A lake, scattered pixels, and the first pixel of all. The lowest and highest points remain.
static bool in_gap(int x, int y) {
    return squared((float)x - 90) + squared((float)y - 140) < 900 || (x * 7 + y * 13) % 101 == 0;
}

static double gap_value;

static double flipped_landscape(int x, int y) {
    return test_landscape(SIDE - 1 - x, y);
}

static double with_gaps(int x, int y, int channel) {
    if (in_gap(x, y))
        return channel == 0 ? gap_value : 0;
    return channel == 0 ? 40 + 200 * flipped_landscape(x, y) : 255;
}

static double with_clear_gaps(int x, int y, int channel) {
    return with_gaps(x, y, channel == 3);
}

static const struct {
    Buffer (*make)(Image image);
    Image image;
    double value;
} gaps[] = {
    {make_tiff, {.bits = 16, .format = INT, .no_data = "-32768"}, -32768},
    {make_tiff, {.bits = 16, .no_data = "65535"}, 65535},
    {make_tiff, {.bits = 8, .no_data = "0 "}, 0},
    {make_tiff, {.bits = 32, .format = FLOAT, .no_data = "-99.9"}, -99.9},
    {make_tiff, {.bits = 64, .format = FLOAT, .no_data = "-99.9"}, -99.9},
    {make_tiff, {.bits = 32, .format = FLOAT, .no_data = "nan"}, NAN},
    {make_tiff, {.bits = 32, .format = FLOAT}, INFINITY},
    {make_tiff, {.bits = 32, .format = FLOAT}, -FLT_MAX},
    {make_tiff, {.bits = 32, .format = FLOAT}, -9999},
    {make_tiff, {.bits = 16, .format = INT}, -32768},
    {make_tiff, {.bits = 32, .format = INT}, INT32_MIN},
    {make_tiff, {.bits = 8, .channels = 2}, 255},
    {make_png, {.bits = 8, .channels = 2}, 255},
    {make_png, {.bits = 8, .chunk_type = "tRNS", .chunk = {(const uint8_t *)"\0\3", 2}}, 3},
    {make_png, {.bits = 16, .chunk_type = "tRNS", .chunk = {(const uint8_t *)"\3\0", 2}}, 768},
    {make_bmp, {.bits = 8, .channels = 4}, 255},
};

START_TEST(gaps_stay_out_of_the_range_and_make_no_spikes) {
    gap_value = gaps[_i].value;
    Image image = gaps[_i].image;
    image.sampler = image.channels == 4 ? with_clear_gaps : with_gaps;
    ImportNotices notices;
    Heightmap map = import_or_fail(gaps[_i].make(image), (ImportOptions){0}, &notices);
    assert_notice(&notices, "5.23% of the image has no data");
    ck_assert_int_lt(steepest_step(&map), 800); // The landscape's own is 656, once rounded.
    ck_assert_double_le(distance_from(map, flipped_landscape), 0.01);
}

static double zero(int x, int y, int channel) {
    return 0 * (x + y + channel);
}

START_TEST(an_image_of_nothing_but_gaps_is_refused) {
    Buffer file = make_png((Image){9, 9, 8, 4, .sampler = zero});
    Heightmap map;
    ImportNotices notices;
    Error err;
    ck_refused(import_heightmap(buffer_bytes(&file), &(ImportOptions){0}, &map, &notices, &err),
               "every pixel is transparent");
    buffer_free(&file);
}

static double alpha_unused(int x, int y, int channel) {
    return channel == 3 ? 0 : 255 * test_landscape(x, y);
}

START_TEST(a_bmp_that_leaves_alpha_at_zero_is_opaque) {
    Buffer file = make_bmp((Image){.bits = 8, .channels = 4, .sampler = alpha_unused});
    Heightmap map = import_or_fail(file, (ImportOptions){0}, NULL);
    ck_assert_double_le(distance_from(map, test_landscape), 0.002);
}

static double constant(int x, int y, int channel) {
    return 77 + zero(x, y, channel);
}

static double level(int x, int y) {
    return zero(x, y, 0);
}

START_TEST(a_constant_image_is_flat) {
    static const int sides[] = {1, 7, 300, 411};
    ImportNotices notices;
    Buffer file = make_png((Image){sides[_i], sides[_i], 8, .sampler = constant});
    Heightmap map = import_or_fail(file, (ImportOptions){300, .invert = true}, &notices);
    assert_notice(&notices, "flat");
    ck_assert_double_eq(distance_from(map, level), 0);
}

static double inverted(int x, int y) {
    return 1 - test_landscape(x, y);
}

START_TEST(invert_makes_dark_high) {
    Buffer file = make_png((Image){.bits = 16});
    Heightmap map = import_or_fail(file, (ImportOptions){.invert = true}, NULL);
    ck_assert_double_le(distance_from(map, inverted), 1.0 / 65535);
}

// From 400 m below the sea to 2600 m above it, by each encoding's own formula.
static double terrarium(int x, int y, int channel) {
    double code = -400 + 3000 * test_landscape(x, y) + 32768;
    return floor(channel == 0 ? code / 256 : channel == 1 ? fmod(code, 256) : fmod(code, 1) * 256);
}

static double terrain_rgb(int x, int y, int channel) {
    long code = lround((-400 + 3000 * test_landscape(x, y) + 10000) * 10);
    return (double)(code >> (16 - 8 * channel) & 255);
}

START_TEST(map_tiles_are_decoded_or_warned_of) {
    Image image = {.bits = 8, .channels = 3};
    image.sampler = _i == ENCODING_TERRARIUM ? terrarium : terrain_rgb;
    ImportOptions options = {.encoding = _i};
    ImportNotices notices;
    Heightmap map = import_or_fail(make_png(image), options, &notices);
    ck_assert_int_eq(notices.count, 0);
    ck_assert_double_le(distance_from(map, test_landscape), 2.0 / 65535);

    map = import_or_fail(make_png(image), (ImportOptions){0}, &notices);
    assert_notice(&notices, "colourful");
    heightmap_free(&map);
    map = import_or_fail(make_jpeg(image), options, &notices);
    assert_notice(&notices, "JPEG");
    heightmap_free(&map);
    map = import_or_fail(make_png((Image){.bits = 8}), options, &notices);
    assert_notice(&notices, "nearly grey");
    heightmap_free(&map);
}

static double in_a_tall_frame(int x, int y, int channel) {
    (void)channel;
    return y < 50 || y >= 50 + SIDE ? 65535 : 1000 * test_landscape(x, y - 50);
}

START_TEST(what_is_cropped_stays_out_of_the_range) {
    ImportNotices notices;
    Buffer file = make_png((Image){SIDE, SIDE + 101, 16, .sampler = in_a_tall_frame});
    Heightmap map = import_or_fail(file, (ImportOptions){0}, &notices);
    assert_notice(&notices, "256 by 357 pixels, so it was cropped");
    ck_assert_double_le(distance_from(map, test_landscape), 0.0006);
}

static double ramp_levels, ramp_width;

static double ramp(int x, int y, int channel) {
    return zero(x, y, channel) + x * ramp_levels / (ramp_width - 1);
}

// Each is rounded to whole levels, so that it is stored as a flight of steps.
START_TEST(a_resampled_ramp_has_no_terraces) {
    static const int cases[][3] = {{2, 255, 256},   {40, 255, 300}, {256, 255, 700}, {256, 40, 512},
                                   {512, 255, 600}, {300, 20, 301}, {700, 100, 256}};
    int side = cases[_i][0], size = cases[_i][2];
    ramp_width = side;
    ramp_levels = cases[_i][1];
    Buffer file = make_png((Image){side, side, 8, .sampler = ramp});
    Heightmap map = import_or_fail(file, (ImportOptions){size}, NULL);
    const uint16_t *row = map.heights + size / 2 * size;
    double even = 65535.0 / (size - 1);
    for (int x = 1; x < size; x++) {
        int rise = row[x] - row[x - 1];
        bool margin = x < size / 32 || x > size - size / 32;
        ck_assert_msg(rise >= 0 && (margin || fabs(rise - even) < even / 4),
                      "It rises %d at %d, not about %g", rise, x, even);
    }
    heightmap_free(&map);
}

static double cliff(int x, int y, int channel) {
    return zero(x, y, channel) + (x < ramp_width / 2 ? 20 : 230);
}

// Were there any overshoot, it would take the ends of the range from the level ground.
START_TEST(a_cliff_does_not_overshoot) {
    Random random = {(uint64_t)_i};
    int side = 8 + (int)random_below(&random, 500), size = 256 + (int)random_below(&random, 200);
    ramp_width = side;
    Buffer file = make_png((Image){side, side, 8, .sampler = cliff});
    Heightmap map = import_or_fail(file, (ImportOptions){size}, NULL);
    bool rises = true;
    for (int i = 0; i < size * size; i++)
        rises &= i % size == 0 ? map.heights[i] == 0 : map.heights[i] >= map.heights[i - 1];
    ck_assert(rises);
    ck_assert_int_eq(map.heights[size - 1], MAX_HEIGHT);
    heightmap_free(&map);
}

static double slope_under_stripes(int x, int y, int channel) {
    return zero(x, y, channel) + 49 * y + x % 2 * 10000;
}

START_TEST(shrinking_averages_fine_detail_away) {
    Buffer file = make_png((Image){1024, 1024, 16, .sampler = slope_under_stripes});
    Heightmap map = import_or_fail(file, (ImportOptions){SIDE}, NULL);
    const uint16_t *row = map.heights + SIDE / 2 * SIDE;
    for (int x = 1; x < SIDE - 1; x++) // The outermost pixels lean to their own stripe.
        ck_assert_int_eq(row[x], row[1]);
    ck_assert_double_eq_tol(row[1], MAX_HEIGHT / 2.0, 200);
    heightmap_free(&map);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, gaps_stay_out_of_the_range_and_make_no_spikes, 0, COUNT_OF(gaps));
    tcase_add_test(tests, an_image_of_nothing_but_gaps_is_refused);
    tcase_add_test(tests, a_bmp_that_leaves_alpha_at_zero_is_opaque);
    tcase_add_loop_test(tests, a_constant_image_is_flat, 0, 4);
    tcase_add_test(tests, invert_makes_dark_high);
    tcase_add_loop_test(tests, map_tiles_are_decoded_or_warned_of, ENCODING_TERRARIUM,
                        ENCODING_COUNT);
    tcase_add_test(tests, what_is_cropped_stays_out_of_the_range);
    tcase_add_loop_test(tests, a_resampled_ramp_has_no_terraces, 0, 7);
    tcase_add_loop_test(tests, a_cliff_does_not_overshoot, 0, 8);
    tcase_add_test(tests, shrinking_averages_fine_detail_away);
}
