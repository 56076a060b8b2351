// Heights as surveys and game engines hand them out: placed on the globe, as grids, raw, or zipped.
#include <string.h>
#include <tiff.h>

#include "common/maths.h"
#include "common/memory.h"
#include "images.h"
#include "support/test.h"

static Error err;
static ImportNotices notices;

static Heightmap import_named(Buffer file, const char *name) {
    return import_or_fail(file, (ImportOptions){SIDE, .name = name}, &notices);
}

static void assert_refused(Buffer file, const char *name, const char *words) {
    Heightmap map;
    ck_refused(
        import_heightmap(buffer_bytes(&file), &(ImportOptions){.name = name}, &map, &notices, &err),
        words);
    buffer_free(&file);
}

static Buffer text_file(const char *text) {
    Buffer file = {0};
    buffer_put_text(&file, text);
    return file;
}

static const double *placing;

// The landscape as it lies on the ground, whichever way the rows and columns run.
static double placed_landscape(int x, int y, int channel) {
    (void)channel;
    double middle = (SIDE - 1) / 2.0, column = x - middle, row = y - middle;
    double east = column * placing[0] + row * placing[2],
           north = column * placing[1] + row * placing[3];
    return 65535 * test_landscape((int)(middle + east), (int)(middle - north));
}

START_TEST(north_is_at_the_top_however_it_was_stored) {
    double one = _i & 1 ? 1 : -1, other = _i & 2 ? 1 : -1;
    double upright[5] = {one, 0, 0, other}, turned[5] = {0, one, other, 0};
    placing = _i & 4 ? turned : upright;
    Buffer file = make_tiff((Image){.bits = 16, .sampler = placed_landscape, .placing = placing});
    ck_assert_double_le(distance_from(import_named(file, ""), test_landscape), 1.0 / 65535);
    ck_assert_int_eq(notices.count, 0);
}

START_TEST(an_image_at_an_angle_says_so) {
    Buffer file = make_tiff((Image){.bits = 16, .placing = (double[5]){0.8, 0.6, 0.6, -0.8}});
    ck_assert_double_le(distance_from(import_named(file, ""), test_landscape), 1.0 / 65535);
    ck_assert_ptr_nonnull(strstr(notices.lines[0], "at an angle to north"));
}

static double twice_as_wide(int x, int y, int channel) {
    (void)channel;
    return 30000 * test_landscape(x / 2, y);
}

// Each is a square of ground whose pixels are half as wide as they are tall.
START_TEST(oblong_pixels_keep_the_ground_square) {
    Image image = {2 * SIDE, SIDE, 16, .sampler = twice_as_wide, .in_degrees = _i > 0};
    const double placings[][5] = {
        {15, 0, 0, -30}, {1e-3, 0, 0, -1e-3, 60.128}, {1e-3, 0, 0, -1e-3, -59.872}};
    static const char *const headers[] = {"xllcorner 9\nyllcorner 59.872\ncellsize 0.001\n",
                                          "xllcenter 5e5\nyllcenter 52e5\ndx 15\ndy 30\n"};
    image.placing = placings[_i % 3];
    Buffer file = _i < 3 ? make_tiff(image) : make_ascii_grid(image, headers[_i - 3]);
    ck_assert_double_le(distance_from(import_named(file, ""), test_landscape), 0.003);
    ck_assert_int_eq(notices.count, 0);
}

// At 60° a tile is twice as tall as it is wide, so its middle half is kept.
static double tile_with_a_void(int x, int y, int channel) {
    (void)channel;
    bool in_void = x / 8 == 20 && y / 8 == 30;
    return in_void ? INT16_MIN : 3000 * test_landscape(x / 2, y - SIDE / 2) - 200;
}

START_TEST(an_srtm_tile_takes_its_shape_from_its_name) {
    static const char *const names[] = {"N60E008.hgt", "n1e1/s60w070.SRTMGL3.HGT", "tile.zip"};
    Buffer file = make_raw((Image){2 * SIDE, 2 * SIDE, .sampler = tile_with_a_void}, true);
    if (_i == 2)
        file = make_zip(
            (const char *[]){"read me.txt", "__MACOSX/._N60E008.hgt", "view.png", "a/N60E008.hgt",
                             NULL},
            (Buffer[]){text_file("Hello"), text_file("?"), make_png((Image){8, 8, 8}), file});
    ck_assert_double_le(distance_from(import_named(file, names[_i]), test_landscape), 0.03);
    ck_assert_ptr_nonnull(strstr(notices.lines[0], _i == 1 ? "512 by 260" : "512 by 252"));
    ck_assert_ptr_nonnull(strstr(notices.lines[1], "has no data"));
}

START_TEST(a_renamed_tile_is_known_by_its_size) {
    Heightmap map = import_named(make_raw((Image){1201, 1201, .high = 100}, true), "download");
    ck_assert_ptr_nonnull(strstr(notices.lines[0], "does not give its latitude"));
    heightmap_free(&map);
}

// The first sample spells BM in one of the orders.
START_TEST(raw_heights_are_read_in_either_order) {
    Buffer file = make_raw((Image){.low = 0x4d42, .high = 65535}, _i);
    ck_assert_double_le(distance_from(import_named(file, _i ? "a.RAW" : "a.r16"), test_landscape),
                        2e-5);
}

START_TEST(a_grid_is_read_as_people_save_it) {
    static const char *const texts[] = {"ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize "
                                        "5\nNODATA_value -1\n1.5 2 3\n4 -1 6\n",
                                        "\xef\xbb\xbfNROWS\t2\r\nNCOLS  3\r\nCELLSIZE "
                                        "5,0\r\nNODATA_VALUE -1,0\r\n 1,5 2\r\n3 4 -1\r\n6\r\n\x1a",
                                        "ncols 3\rnrows 2\rnodata_value nan\r15e-1 +2 3 4 nan 6"};
    Heightmap plain = import_named(text_file(texts[0]), "a.asc"),
              other = import_named(text_file(texts[_i]), "a.txt");
    ck_assert(same_heights(&plain, &other));
    ck_assert_ptr_nonnull(strstr(notices.lines[1], "25% of the image has no data"));
    heightmap_free(&plain);
    heightmap_free(&other);
}

START_TEST(mistakes_are_named) {
    assert_refused(text_file("ncols 2\nnrows 2\n1 2\n3 x"), "",
                   "Line 4 of the ASCII grid has \"x\"");
    assert_refused(text_file("ncols 2\nnrows 2\n1 2\n3"), "", "truncated");
    assert_refused(text_file("ncols 2\nnrows 1\n1 2\n3"), "", "more heights than");
    assert_refused(text_file("ncols 20001\nnrows 1e99\n1"), "", "the limit is 20000 a side");
    assert_refused(text_file("0 0 7\n1 0 8\n"), "points.xyz", "Make a GeoTIFF of it");
    assert_refused(make_raw((Image){9, 8}, true), "a.r16", "144 bytes are not a square");
    assert_refused(make_raw((Image){9, 8}, true), "N47E008.hgt", "truncated");
}

START_TEST(an_archive_must_hold_one_heightmap) {
    const char *const one[] = {"a.tif", NULL};
    assert_refused(make_zip((const char *[]){"a.asc", "b.hgt", NULL},
                            (Buffer[]){text_file("1"), text_file("2")}),
                   "", "such as a.asc and b.hgt");
    assert_refused(make_zip((const char *[]){"a.doc", NULL}, (Buffer[]){text_file("1")}), "",
                   "holds no heightmap");
    assert_refused(make_zip(one, (Buffer[]){make_zip(one, (Buffer[]){text_file("1")})}), "",
                   "a.tif, in the archive: It is another archive");

    Buffer damaged = make_zip(one, (Buffer[]){make_tiff((Image){24, 24, 16})});
    Buffer huge = make_zip(one, (Buffer[]){make_tiff((Image){24, 24, 16})});
    damaged.data[200] ^= 1;
    assert_refused(damaged, "", "ZIP file is damaged");
    ((uint8_t *)memmem(huge.data, huge.size, "PK\1\2", 4))[27] = 9; // The top byte of its size.
    assert_refused(huge, "", "unpacks to more than 128 MB");
}

static double long_ramp(int x, int y, int channel) {
    return x + 0 * (y + channel);
}

static double ramp(int x, int y) {
    return long_ramp(x, y, 0) / (SIDE - 1);
}

START_TEST(a_very_large_image_is_shrunk_as_it_is_read) {
    Image image = {10000, 20, 16, .sampler = long_ramp, .placing = (double[5]){1, 0, 0, -500}};
    ck_assert_double_le(distance_from(import_named(make_tiff(image), ""), ramp), 0.002);
    ck_assert_str_eq(notices.lines[0],
                     "The image is very large, so one pixel in 3 was read, each way.");
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, north_is_at_the_top_however_it_was_stored, 0, 8);
    tcase_add_test(tests, an_image_at_an_angle_says_so);
    tcase_add_loop_test(tests, oblong_pixels_keep_the_ground_square, 0, 5);
    tcase_add_loop_test(tests, an_srtm_tile_takes_its_shape_from_its_name, 0, 3);
    tcase_add_test(tests, a_renamed_tile_is_known_by_its_size);
    tcase_add_loop_test(tests, raw_heights_are_read_in_either_order, 0, 2);
    tcase_add_loop_test(tests, a_grid_is_read_as_people_save_it, 1, 3);
    tcase_add_test(tests, mistakes_are_named);
    tcase_add_test(tests, an_archive_must_hold_one_heightmap);
    tcase_add_test(tests, a_very_large_image_is_shrunk_as_it_is_read);
}
