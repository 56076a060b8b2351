#include "core/ground_copy.h"
#include "proto/pack.h"
#include "stream/tile_sync.h"
#include "support/test.h"

enum { SIZE = 1300 }; // No piece ends at its edge.

static Ground ground;
static TilePyramid *pyramid;
static TileCache cache;
static TileSync tiles;
static GroundCopy ground_copy;

static void set_up(void) {
    ground = ground_new(SIZE, DEFAULT_RELIEF, BIOME_GRASS);
    for (int y = 0; y < SIZE; y++)
        for (int x = 0; x < SIZE; x++)
            ground_set_height(&ground, x, y, x * 30 + y * 17 + x * y % 5);
    ground_copy_reset(&ground_copy, SIZE, DEFAULT_RELIEF);
}

static void tear_down(void) {
    ground_copy_free(&ground_copy);
    tile_sync_free(&tiles);
    tile_cache_free(&cache);
    tile_pyramid_release(pyramid);
    ground_free(&ground);
}

// Returns the bytes of up to so many messages.
static size_t look(View view, int messages, size_t usage) {
    ground_seal(&ground);
    TilePyramid *last = pyramid;
    pyramid = tile_pyramid_of(&ground, last);
    tile_pyramid_release(last);
    tile_sync_follow(&tiles, pyramid);
    tiles.stale = true;
    size_t bytes = 0;
    Buffer message = {0};
    for (; messages-- > 0 && tile_sync_take(&tiles, &view, &cache, usage, &message);
         message.size = 0) {
        Error err;
        Bytes data;
        json_decref(unpack_message(buffer_bytes(&message), &data, &err));
        ck_ok(ground_copy_take(&ground_copy, data, &err));
        bytes += message.size;
    }
    buffer_free(&message);
    return bytes;
}

static size_t look_fully(View view) {
    return look(view, INT32_MAX, 24 << 10);
}

static void paint(int left, int top, int side, Biome biome) {
    for (int y = top; y < MIN(top + side, SIZE); y++)
        for (int x = left; x < MIN(left + side, SIZE); x++)
            ground_set_biome(&ground, x, y, biome);
}

// Heights are alike all over, and biomes at the samples.
static void assert_shows(View view, int step) {
    Extent extent = view_extent(&view, SIZE);
    for (int y = extent.top; y <= extent.bottom; y += 3)
        for (int x = extent.left; x <= extent.right; x++) {
            int miss =
                abs(ground_copy_pixel_height(&ground_copy, x, y) - ground_height(&ground, x, y));
            bool sampled = x % step == 0 && y % step == 0;
            bool by_edge = MAX(x, y) >= SIZE - step;
            if (miss > (step == 1 ? 0 : PATCH_HEIGHT_STEP + 5 + (by_edge ? 47 * step : 0)) ||
                (sampled &&
                 ground_copy_pixel_biome(&ground_copy, x, y) != ground_biome(&ground, x, y)))
                ck_abort_msg("The ground is wrong at %d, %d.", x, y);
        }
}

START_TEST(the_middle_of_the_view_comes_first) {
    paint(0, 0, SIZE, BIOME_SAND);
    View view = {600, 600, 400, 400, 800};
    look(view, 1, 1);
    paint(0, 0, SIZE, BIOME_ICE);
    look(view, 1, 1);
    ck_assert_int_eq(ground_copy_pixel_biome(&ground_copy, 800, 800), BIOME_ICE);
    ck_assert_int_eq(ground_copy.biome_counts[BIOME_ICE], TILE_PIXELS);
    look_fully(view);
    ck_assert_int_eq(ground_copy_pixel_biome(&ground_copy, 100, 100), BIOME_SAND);
}

START_TEST(a_thumbnail_is_cheap_and_shows_painting) {
    View thumbnail = {.pixels = 160};
    size_t small = look_fully(thumbnail);
    paint(500, 500, 20, BIOME_WATER);
    ck_assert_uint_lt(look_fully(thumbnail), 400);
    ck_assert_int_eq(ground_copy_pixel_biome(&ground_copy, 510, 510), BIOME_WATER);
    ck_assert_uint_gt(look_fully((View){.all = true}), 20 * small);
    ck_assert_uint_eq(look_fully(thumbnail), 0);
}

START_TEST(after_any_pans_zooms_and_edits_the_view_is_right) {
    Random random = {(uint64_t)_i};
    for (int round = 0; round < 12; round++) {
        paint((int)random_below(&random, SIZE), (int)random_below(&random, SIZE), 300,
              (Biome)random_below(&random, BIOME_COUNT));
        int step = 1 << random_below(&random, 4);
        float side = 150 * (float)step;
        View view = {random_between(&random, -100, SIZE - 50),
                     random_between(&random, -100, SIZE - 50), side, side, 150};
        look(view, (int)random_below(&random, 4), 2000);
        if (round % 3 == 1)
            continue;
        look_fully(view);
        assert_shows(view, step);
    }
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, the_middle_of_the_view_comes_first);
    tcase_add_test(tests, a_thumbnail_is_cheap_and_shows_painting);
    tcase_add_loop_test(tests, after_any_pans_zooms_and_edits_the_view_is_right, 0, 2);
}
