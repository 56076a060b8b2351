// A file that cannot be imported gets a message that names the cause.
#include <stdio.h>
#include <string.h>
#include <tiff.h>
#include <unistd.h>

#include "common/file.h"
#include "common/limits.h"
#include "common/maths.h"
#include "common/memory.h"
#include "images.h"
#include "support/test.h"

static Error err;

// Works on a copy of just that length, so that the sanitizer sees any read past its end.
static bool imports(const void *data, size_t size) {
    uint8_t *copy = memory_copy(data, size, 1);
    Heightmap map;
    ImportNotices notices;
    bool ok = import_heightmap((Bytes){copy, size}, &(ImportOptions){SIDE}, &map, &notices, &err);
    ck_assert(ok ? map.size == SIDE : !map.heights && err.message[0]);
    heightmap_free(&map);
    free(copy);
    return ok;
}

static void assert_refused(Buffer file, const char *words) {
    ck_refused(imports(file.data, file.size), words);
    buffer_free(&file);
}

#define START(text) text, sizeof(text) - 1

static const struct {
    const char *start;
    size_t size;
    const char *words;
} strangers[] = {
    {START(""), "empty"},
    {START("RIFF\x24\0\0\0WEBPVP8 "), "WebP"},
    {START("\0\0\0\030ftypheic\0\0\0\0"), "HEIC"},
    {START("\0\0\0\030ftypavif\0\0\0\0"), "AVIF"},
    {START("%PDF-1.7\n"), "PDF"},
    {START("GIF89a\1\0\1\0"), "GIF"},
    {START("PK\3\4\x14\0"), "ZIP file is damaged"},
    {START("ncols 95\nnrows 90\n"), "ASCII grid"},
    {START("\xef\xbb\xbf<!DOCTYPE html>\r\n<html>"), "web page"},
    {START("<?xml version=\"1.0\"?><svg>"), "SVG"},
    {START("BMX tracks of the world\n"), "text file"},
    {START("\1\2\3\4\5"), "unknown kind"},
};

START_TEST(other_formats_are_named) {
    ck_refused(imports(strangers[_i].start, strangers[_i].size), strangers[_i].words);
    ck_assert_int_eq(err.code, ERROR_INVALID);
}

static Buffer small_file(int kind) {
    Buffer runs = {0};
    switch (kind) {
    case 0:
        return make_png((Image){24, 24, 16});
    case 1:
        return make_jpeg((Image){24, 24});
    case 2:
        return make_bmp((Image){24, 24, 8, 4});
    case 3:
        ck_ok(file_read(FIXTURES "/slope-runs.bmp", SIZE_MAX, &runs, &err));
        return runs;
    case 4:
        return make_tiff((Image){24, 24, 16, .no_data = "65535"});
    default:
        return make_tiff((Image){24, 24, 8, 3, .compression = COMPRESSION_LZW, .tile = 16});
    }
}

START_TEST(a_file_cut_anywhere_is_called_truncated) {
    Buffer file = small_file(_i);
    ck_ok(imports(file.data, file.size));
    size_t needed = file.size - (_i == 0 || _i == 3 ? 4 : 0); // These end with bytes to spare.
    for (size_t size = 0; size < needed; size += size < 100 || needed - size < 300 ? 1 : 37)
        ck_refused(imports(file.data, size), size < 8 ? "" : "truncated");
    buffer_free(&file);
}

// The formats whose structure this project reads, rather than stb_image.
START_TEST(stray_bytes_give_heights_or_a_message_and_print_nothing) {
    char log[PATH_BYTES];
    snprintf(log, sizeof log, "%s/stderr", test_folder());
    Buffer file = small_file(_i), printed = {0};
    FILE *kept = stderr;
    ck_assert_ptr_nonnull(stderr = fopen(log, "w"));
    Random random = {(uint64_t)_i};
    int refused = 0;
    for (int round = 0; round < 60; round++) {
        size_t from_edge = random_below(&random, _i < 4 ? 60 : 170); // Where the header is.
        uint8_t *byte = file.data + (_i < 4 ? from_edge : file.size - 1 - from_edge), old = *byte;
        *byte = (uint8_t)random_next(&random);
        refused += !imports(file.data, file.size);
        *byte = old;
    }
    fclose(stderr);
    stderr = kept;
    ck_assert_int_gt(refused, 0);
    ck_ok(file_read(log, 0, &printed, &err));
    buffer_free(&printed);
    buffer_free(&file);
}

START_TEST(a_changed_byte_in_a_png_is_noticed) {
    Buffer file = small_file(0);
    file.data[file.size / 2] ^= 1;
    assert_refused(file, "checksum");
}

START_TEST(a_png_may_not_unpack_to_more_than_it_declares) {
    Buffer file = make_png((Image){1000, 1000, 8, .low = 1, .high = 1.001});
    png_set_header(&file, 0, 1);
    png_set_header(&file, 4, 1);
    assert_refused(file, "more data than its size");
}

START_TEST(the_longest_side_is_the_limit) {
    Buffer (*const makers[])(Image) = {make_png, make_jpeg, make_bmp, make_tiff};
    int longest = makers[_i] == make_tiff ? MAX_GRID_SIDE : MAX_IMAGE_SIDE;
    Buffer file = makers[_i]((Image){longest, 2, 8});
    ck_ok(imports(file.data, file.size));
    buffer_free(&file);
    assert_refused(makers[_i]((Image){2, longest + 1, 8}),
                   longest == MAX_GRID_SIDE ? "2 by 20001 pixels" : "2 by 8193 pixels");
    ck_assert_int_eq(err.code, ERROR_LIMIT);
}

START_TEST(rare_kinds_of_a_known_format_are_named) {
    Buffer jpeg = small_file(1), bmp = small_file(2);
    uint8_t *frame = memmem(jpeg.data, jpeg.size, "\xff\xc0", 2);
    frame[1] = 0xc9;
    assert_refused(jpeg, "arithmetic");
    bmp.data[30] = 5;
    assert_refused(bmp, "kind of BMP");
    assert_refused(make_tiff((Image){8, 8, 32, .format = SAMPLEFORMAT_COMPLEXINT}),
                   "kind of pixel");

    Buffer tiff = small_file(4);
    uint8_t *compression = memmem(tiff.data, tiff.size, "\3\1\3\0\1\0\0\0", 8);
    memcpy(compression + 8, &(uint16_t){COMPRESSION_JP2000}, 2);
    assert_refused(tiff, "compression (number 34712)");
}

START_TEST(errors_about_a_file_name_it) {
    char path[PATH_BYTES];
    snprintf(path, sizeof path, "%s/huge.png", test_folder());
    Heightmap map;
    ImportNotices notices;
    ck_refused(import_heightmap_file(path, &(ImportOptions){0}, &map, &notices, &err), "huge.png");
    ck_assert_int_eq(err.code, ERROR_NOT_FOUND);
    ck_ok(file_write(path, (Bytes){0}, 0600, &err));
    ck_refused(import_heightmap_file(path, &(ImportOptions){255}, &map, &notices, &err),
               "from 256 to 4096");
    ck_ok(file_write(path, (Bytes){(const uint8_t *)"\x89PNG", 4}, 0600, &err));
    ck_assert_int_eq(truncate(path, MAX_IMAGE_BYTES + 1), 0);
    ck_refused(import_heightmap_file(path, &(ImportOptions){0}, &map, &notices, &err),
               "huge.png: The file is too large: the limit is 64 MB");
    ck_assert_int_eq(truncate(path, MAX_GRID_BYTES + 1), 0);
    ck_refused(import_heightmap_file(path, &(ImportOptions){0}, &map, &notices, &err),
               "the limit is 2000 MB");
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, other_formats_are_named, 0, COUNT_OF(strangers));
    tcase_add_loop_test(tests, a_file_cut_anywhere_is_called_truncated, 0, 6);
    tcase_add_loop_test(tests, stray_bytes_give_heights_or_a_message_and_print_nothing, 2, 6);
    tcase_add_test(tests, a_changed_byte_in_a_png_is_noticed);
    tcase_add_test(tests, a_png_may_not_unpack_to_more_than_it_declares);
    tcase_add_loop_test(tests, the_longest_side_is_the_limit, 0, 4);
    tcase_add_test(tests, rare_kinds_of_a_known_format_are_named);
    tcase_add_test(tests, errors_about_a_file_name_it);
}
