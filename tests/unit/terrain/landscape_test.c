// The built-in landscapes, and pictures of them.
#include "terrain/landscape.h"

#include <stb_image.h>

#include "common/memory.h"
#include "common/text.h"
#include "images.h"
#include "support/test.h"
#include "terrain/brush.h"
#include "terrain/picture.h"

static Heightmap generate(const char *name, int size) {
    int landscape = vocabulary_find(&landscape_words, name);
    ck_assert_int_ge(landscape, 0);
    return landscape_generate(landscape, size);
}

// A scenario names its landscape, so these must be the same under every compiler.
static const uint64_t pinned[] = {
    0x6b1c773a461e94b6U, 0x0236d229f66c699bU, 0x85e8c48f9fbaa8d2U, 0x71e08d53d7ad9163U,
    0x448734f295560ccaU, 0x353ce6258b16e6d5U, 0x161e1b8119ed93afU, 0xae228d9e361a1b70U,
    0x70c1118dea86ff62U, 0x217db5eb42341cf1U, 0xff7f295c9f871548U, 0xf3799df1101873f4U,
};

START_TEST(each_is_pinned_and_can_be_walked_on) {
    ck_assert_int_eq(landscape_words.count, COUNT_OF(pinned));
    ck_assert(text_is_slug(vocabulary_word(&landscape_words, _i)->name));
    Heightmap map = landscape_generate(_i, DEFAULT_WORLD_SIZE);
    Ground ground = ground_from_heightmap(&map, DEFAULT_RELIEF, BIOME_GRASS);
    int pixels = map.size * map.size, low = MAX_HEIGHT, high = 0, steep = 0;
    uint64_t hash = 0;
    for (int i = 0; i < pixels; i++) {
        Point slope = ground_gradient(&ground, i % map.size, i / map.size);
        steep += squared(slope.x) + squared(slope.y) > 1;
        low = MIN(low, map.heights[i]);
        high = MAX(high, map.heights[i]);
        hash = maths_hash(hash, map.heights[i]);
    }
    ck_assert_int_eq(low, 0);
    ck_assert_int_eq(high, _i == 0 ? 0 : MAX_HEIGHT);
    ck_assert_int_lt(steep, pixels / 4);
    ck_assert_int_lt(steepest_step(&map), 3.5 * MAX_HEIGHT / DEFAULT_RELIEF);
    ck_assert_uint_eq(hash, pinned[_i]);
    ground_free(&ground);
    heightmap_free(&map);
}

START_TEST(every_size_shows_the_same_place) {
    static const int sizes[] = {MIN_WORLD_SIZE, 777, MAX_WORLD_SIZE};
    Heightmap usual = generate("hills", 300), other = generate("hills", sizes[_i]);
    ck_assert_int_eq(other.size, sizes[_i]);
    Heightmap resized = heightmap_resize(&other, usual.size);
    int worst = 0;
    for (int i = 0; i < usual.size * usual.size; i++)
        worst = MAX(worst, abs(usual.heights[i] - resized.heights[i]));
    ck_assert_int_lt(worst, MAX_HEIGHT / 100);
    heightmap_free(&usual);
    heightmap_free(&other);
    heightmap_free(&resized);
}

START_TEST(the_river_runs_downhill_all_the_way) {
    Heightmap map = generate("valley", DEFAULT_WORLD_SIZE);
    int upstream = MAX_HEIGHT;
    for (int x = 0; x < map.size; x += 4) {
        int bed = MAX_HEIGHT;
        for (int y = 0; y < map.size; y++)
            bed = MIN(bed, map.heights[y * map.size + x]);
        ck_assert_int_lt(bed, upstream);
        upstream = bed;
    }
    heightmap_free(&map);
}

START_TEST(one_fill_surrounds_the_island_with_sea) {
    Heightmap map = generate("island", SIDE);
    Ground ground = ground_from_heightmap(&map, DEFAULT_RELIEF, BIOME_GRASS);
    brush_fill(&ground, (Point){0, 0}, BIOME_WATER);
    for (int i = 0; i < SIDE; i++)
        for (int edge = 0; edge < SIDE; edge += SIDE - 1)
            ck_assert(ground_biome(&ground, i, edge) == BIOME_WATER &&
                      ground_biome(&ground, edge, i) == BIOME_WATER);
    ck_assert_int_eq(ground_biome(&ground, SIDE / 2, SIDE / 2), BIOME_GRASS);
    ground_free(&ground);
    heightmap_free(&map);
}

START_TEST(a_picture_of_heights_reads_back_exactly) {
    Heightmap map = generate(_i ? "canyon" : "flat", 301);
    Buffer png = {0};
    picture_heights_png(&map, &png);
    Heightmap back = import_or_fail(png, (ImportOptions){0}, NULL);
    ck_assert(same_heights(&map, &back));
    heightmap_free(&map);
    heightmap_free(&back);
}

static uint32_t colour_at(const uint8_t *rgb, int pixel) {
    return (uint32_t)(rgb[3 * pixel] << 16 | rgb[3 * pixel + 1] << 8 | rgb[3 * pixel + 2]);
}

START_TEST(a_preview_steps_along_the_biomes_ramp) {
    enum { PIXELS = 300, BAND_WIDTH = 16, FOOT = 30 }; // A slope between two level margins.
    Heightmap map = {PIXELS, NEW(uint16_t, PIXELS *PIXELS)};
    for (int i = 0; i < PIXELS * PIXELS; i++)
        map.heights[i] = CLAMP((i % PIXELS - FOOT) * MAX_HEIGHT / 240, 0, MAX_HEIGHT);
    Buffer png = {0};
    picture_preview_png(&map, _i, PIXELS, &png);
    int width, height, channels;
    uint8_t *rgb = stbi_load_from_memory(png.data, (int)png.size, &width, &height, &channels, 3);
    ck_assert(rgb && width == PIXELS && height == PIXELS);
    ck_assert_uint_eq(colour_at(rgb, 0), biome_info[_i].dark);
    ck_assert_uint_eq(colour_at(rgb, PIXELS - 1), biome_info[_i].light);
    for (int band = 1; band < CONTOUR_BANDS; band++) {
        int middle = FOOT + band * BAND_WIDTH + BAND_WIDTH / 2;
        ck_assert_uint_eq(colour_at(rgb, middle - 3), colour_at(rgb, middle + 3));
        ck_assert_uint_gt(colour_at(rgb, middle), colour_at(rgb, middle - BAND_WIDTH));
    }
    stbi_image_free(rgb);
    buffer_free(&png);
    heightmap_free(&map);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_is_pinned_and_can_be_walked_on, 0, COUNT_OF(pinned));
    tcase_add_loop_test(tests, every_size_shows_the_same_place, 0, 3);
    tcase_add_test(tests, the_river_runs_downhill_all_the_way);
    tcase_add_test(tests, one_fill_surrounds_the_island_with_sea);
    tcase_add_loop_test(tests, a_picture_of_heights_reads_back_exactly, 0, 2);
    tcase_add_loop_test(tests, a_preview_steps_along_the_biomes_ramp, BIOME_GRASS, BIOME_SNOW);
}
