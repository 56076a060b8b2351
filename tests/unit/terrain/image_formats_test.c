// One landscape, saved in every way that people save one, gives the same heights.
#include <string.h>
#include <tiff.h>

#include "common/memory.h"
#include "images.h"
#include "support/test.h"

enum { INT = SAMPLEFORMAT_INT, FLOAT = SAMPLEFORMAT_IEEEFP };

static const struct {
    Buffer (*make)(Image image);
    Image image;
    double levels; // That the format tells apart, over the landscape's range.
} forms[] = {
    {make_png, {.bits = 1}, 1},
    {make_png, {.bits = 2}, 3},
    {make_png, {.bits = 4}, 15},
    {make_png, {.bits = 8}, 255},
    {make_png, {.bits = 16}, 65535},
    {make_png, {.bits = 16, .low = 30000, .high = 30200}, 200},
    {make_png, {.bits = 4, .palette = true}, 15},
    {make_png, {.bits = 8, .palette = true}, 255},
    {make_png, {.bits = 8, .channels = 2}, 255},
    {make_png, {.bits = 8, .channels = 3}, 255},
    {make_png, {.bits = 8, .channels = 4}, 255},
    {make_png, {.bits = 16, .channels = 2}, 65535},
    {make_png, {.bits = 16, .channels = 3}, 65535},
    {make_png, {.bits = 16, .channels = 4}, 65535},
    {make_jpeg, {0}, 50},
    {make_bmp, {.bits = 8, .channels = 3}, 255},
    {make_bmp, {.bits = 8, .channels = 4}, 255},
    {make_bmp, {.bits = 1, .palette = true}, 1},
    {make_bmp, {.bits = 4, .palette = true}, 15},
    {make_bmp, {.bits = 8, .palette = true}, 255},
    {make_tiff, {.bits = 1, .compression = COMPRESSION_CCITTFAX4}, 1},
    {make_tiff, {.bits = 8, .compression = COMPRESSION_PACKBITS}, 255},
    {make_tiff, {.bits = 8, .compression = COMPRESSION_JPEG}, 30},
    {make_tiff, {.bits = 8, .min_is_white = true}, 255},
    {make_tiff, {.bits = 8, .palette = true}, 255},
    {make_tiff, {.bits = 8, .channels = 3}, 255},
    {make_tiff, {.bits = 8, .format = INT, .low = -100, .high = 100}, 200},
    {make_tiff, {.bits = 12}, 4095},
    {make_tiff, {.bits = 16, .mode = "wb", .min_is_white = true}, 65535},
    {make_tiff, {.bits = 16, .mode = "w8", .tile = 80}, 65535},
    {make_tiff, {.bits = 16, .mode = "wb8", .preview_first = true}, 65535},
    {make_tiff, {.bits = 16, .compression = COMPRESSION_LZW, .predictor = 2}, 65535},
    {make_tiff, {.bits = 16, .channels = 4, .planar = true}, 65535},
    {make_tiff, {.bits = 16, .channels = 3, .planar = true, .tile = 112}, 65535},
    {make_tiff, {.bits = 16, .format = INT, .low = -400, .high = 3000, .mode = "wb"}, 3400},
    {make_tiff, {.bits = 16, .format = INT, .low = -32768, .high = 32767}, 65535},
    {make_tiff, {.bits = 32}, 65535},
    {make_tiff, {.bits = 32, .low = 4e9, .high = 4e9 + 500}, 500},
    {make_tiff, {.bits = 32, .format = INT, .low = -2e9, .high = 2e9}, 65535},
    {make_tiff, {.bits = 32, .format = FLOAT, .high = 1e-4, .mode = "wb"}, 65535},
    {make_tiff,
     {.bits = 32,
      .format = FLOAT,
      .low = -90,
      .high = 8848,
      .tile = 48,
      .compression = COMPRESSION_ADOBE_DEFLATE,
      .predictor = 3},
     65535},
    {make_tiff, {.bits = 64, .format = FLOAT, .low = 1e9, .high = 1e9 + 1, .mode = "wb"}, 65535},
};

START_TEST(every_form_gives_the_landscape) {
    ImportNotices notices;
    Heightmap map = import_or_fail(forms[_i].make(forms[_i].image), (ImportOptions){0}, &notices);
    ck_assert_int_eq(map.size, SIDE);
    ck_assert_int_eq(notices.count, 0);
    ck_assert_double_le(distance_from(map, test_landscape), 0.5 / forms[_i].levels + 0.6 / 65535);
}

static double slope(int x, int y) {
    return (x + 2.0 * y) / (3 * (SIDE - 1));
}

// ImageMagick made these, from (x + 2y) over 48 by 48 pixels.
static const char *const fixtures[] = {FIXTURES "/slope-interlaced.png", FIXTURES "/slope-runs.bmp",
                                       FIXTURES "/slope-progressive.jpg"};

START_TEST(files_from_another_program_give_their_slope) {
    Heightmap map;
    ImportNotices notices;
    Error err;
    ck_ok(import_heightmap_file(fixtures[_i], &(ImportOptions){0}, &map, &notices, &err));
    ck_assert_double_le(distance_from(map, slope), 0.01);
}

// Runs, single pixels and a skip, at four bits to a pixel, against the same pixels in plain rows.
static double two_rows(int x, int y, int channel) {
    (void)channel;
    static const int rows[2][8] = {{9, 9, 1, 2, 1, 3, 4, 5}, {9, 9, 9, 7, 7, 9, 9, 9}};
    return rows[y][x];
}

START_TEST(short_runs_in_a_bmp_are_unpacked) {
    static const uint8_t runs[] = {0,    2, 2, 0, 3,    0x12, 0,    3, 0x34,
                                   0x50, 0, 0, 3, 0x99, 2,    0x77, 0, 1};
    Image image = {8, 2, 4, .palette = true, .sampler = two_rows};
    Heightmap plain = import_or_fail(make_bmp(image), (ImportOptions){0}, NULL);
    Buffer file = make_bmp(image);
    file.size -= 8;
    file.data[30] = 2;
    buffer_put(&file, runs, sizeof runs);
    Heightmap packed = import_or_fail(file, (ImportOptions){0}, NULL);
    ck_assert(same_heights(&plain, &packed));
    heightmap_free(&plain);
    heightmap_free(&packed);
}

// The landscape as a camera stores it under each orientation, with a margin that the crop removes.
enum { MARGIN = 8, LONG_SIDE = SIDE + 2 * MARGIN };
static int orientation;

static double turned(int x, int y, int channel) {
    (void)channel;
    int along = x - MARGIN, back = SIDE - 1 - along, up = SIDE - 1 - y;
    const int upright[8][2] = {{along, y}, {back, y},   {back, up}, {along, up},
                               {y, along}, {up, along}, {up, back}, {y, back}};
    const int *at = upright[orientation - 1];
    return along < 0 || back < 0 ? 128 : 255 * test_landscape(at[0], at[1]);
}

static Buffer with_exif(Buffer jpeg, Bytes exif) {
    Buffer file = {0};
    buffer_put(&file, (uint8_t[]){0xff, 0xd8, 0xff, 0xe1, 0, (uint8_t)(exif.size + 8)}, 6);
    buffer_put(&file, "Exif\0", 6);
    buffer_put(&file, exif.data, exif.size);
    buffer_put(&file, jpeg.data + 2, jpeg.size - 2);
    buffer_free(&jpeg);
    return file;
}

START_TEST(orientation_is_honoured) {
    orientation = _i;
    const uint8_t big[26] = {'M', 'M', 0, 42, 0, 0, 0, 8, 0, 1, 1, 18, 0, 3, 0, 0, 0, 1, 0, _i};
    const uint8_t little[26] = {'I', 'I', 42, 0, 8, 0, 0, 0, 1, 0, 18, 1, 3, 0, 1, 0, 0, 0, _i};
    Image image = {LONG_SIDE,
                   SIDE,
                   8,
                   .sampler = turned,
                   .orientation = _i,
                   .chunk_type = "eXIf",
                   .chunk = {little, sizeof little}};
    Buffer files[] = {with_exif(make_jpeg(image), (Bytes){big, sizeof big}), make_png(image),
                      make_tiff(image)};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        ImportNotices notices;
        Heightmap map = import_or_fail(files[i], (ImportOptions){0}, &notices);
        ck_assert_double_le(distance_from(map, test_landscape), 0.01);
        ck_assert_ptr_nonnull(strstr(notices.lines[0], _i < 5 ? "272 by 256" : "256 by 272"));
    }
}

START_TEST(senseless_exif_and_trailing_bytes_are_ignored) {
    static const uint8_t exif[] = {'M', 'M', 0, 42, 0xff, 0xff, 0xff, 0xfe, 0xff, 0xd9};
    Buffer files[] = {with_exif(make_jpeg((Image){0}), (Bytes){exif, sizeof exif}),
                      make_png((Image){.bits = 8})};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        buffer_put_text(&files[i], "\r\nappended by a download");
        Heightmap map = import_or_fail(files[i], (ImportOptions){0}, NULL);
        ck_assert_double_le(distance_from(map, test_landscape), 0.01);
    }
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, every_form_gives_the_landscape, 0, COUNT_OF(forms));
    tcase_add_loop_test(tests, files_from_another_program_give_their_slope, 0, COUNT_OF(fixtures));
    tcase_add_test(tests, short_runs_in_a_bmp_are_unpacked);
    tcase_add_loop_test(tests, orientation_is_honoured, 1, 9);
    tcase_add_test(tests, senseless_exif_and_trailing_bytes_are_ignored);
}
