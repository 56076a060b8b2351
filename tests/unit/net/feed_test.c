#include <string.h>

#include "net/feed.h"
#include "proto/pack.h"
#include "support/test.h"

static Ground ground;
static Scene scene;
static Channel channel;
static Feed feed;
static int64_t tick;

static void set_up(void) {
    ground = ground_new(MIN_WORLD_SIZE, DEFAULT_RELIEF, BIOME_GRASS);
    scene.settings = settings_initial();
}

static void tear_down(void) {
    feed_free(&feed);
    channel_free(&channel);
    ground_free(&ground);
}

// Returns the frames missed.
static int publish(int ticks) {
    tick += ticks;
    Edition edition = channel_publish(&channel, &(Picture){{1, tick, 0}, &scene, &ground},
                                      (Caption){.pace = 1}, NULL);
    int missed = feed_offer(&feed, &edition);
    edition_free(&edition);
    return missed;
}

// Empties the feed, and tells what it sent: "g16" for ground with 16 tiles left, "k2" for the key
// frame of tick 2, and "f4" for another frame.
static const char *drain(void) {
    static char story[400];
    story[0] = '\0';
    while (!feed_is_empty(&feed)) {
        Buffer bytes = {0};
        feed_take(&feed, &bytes);
        json_t *map = unpack_message(buffer_bytes(&bytes), NULL, &(Error){0});
        const json_t *left = json_object_get(map, "left");
        snprintf(story + strlen(story), sizeof story - strlen(story), "%s%lld ",
                 left                          ? "g"
                 : json_object_get(map, "key") ? "k"
                                               : "f",
                 json_integer_value(left ? left : json_object_get(map, "tick")));
        json_decref(map);
        buffer_free(&bytes);
    }
    return story;
}

START_TEST(the_coarse_ground_comes_first_and_frames_do_not_wait_for_tiles) {
    publish(0);
    publish(2);
    ck_assert_str_eq(drain(), "g32 k0 f2 g0 ");
    publish(0);
    ck_assert_str_eq(drain(), "");
}

START_TEST(a_changed_tile_comes_just_before_its_frame) {
    publish(0);
    drain();
    publish(2);
    ground_set_biome(&ground, 5, 5, BIOME_ICE);
    ground_seal(&ground);
    publish(2);
    publish(2);
    ck_assert_str_eq(drain(), "f2 g0 f4 f6 ");
}

START_TEST(a_stalled_reader_holds_nothing_and_starts_again_from_a_key) {
    publish(0);
    drain();
    int missed = 0;
    for (int frame = 0; frame < 100; frame++)
        missed += publish(2);
    ck_assert_int_eq(missed, 100);
    ck_assert_str_eq(drain(), "");
    channel.key_wanted = true;
    publish(2);
    channel.key_wanted = true; // For someone else.
    publish(2);
    ck_assert_str_eq(drain(), "k202 f204 ");
}

START_TEST(a_jump_replaces_the_frames_that_are_waiting) {
    publish(0);
    drain();
    publish(2);
    ck_assert_int_eq(publish(900), 0);
    publish(-2);
    ck_assert_str_eq(drain(), "k902 f900 ");
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, the_coarse_ground_comes_first_and_frames_do_not_wait_for_tiles);
    tcase_add_test(tests, a_changed_tile_comes_just_before_its_frame);
    tcase_add_test(tests, a_stalled_reader_holds_nothing_and_starts_again_from_a_key);
    tcase_add_test(tests, a_jump_replaces_the_frames_that_are_waiting);
}
