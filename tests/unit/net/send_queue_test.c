#include "audience.h"
#include "proto/grass_section.h"
#include "support/test.h"

#define FAST 1e9

static Audience *audience;

static void tear_down(void) {
    audience_free(audience);
}

static const char *story_of(Watcher *watcher) {
    static char story[sizeof watcher->story];
    memcpy(story, watcher->story, sizeof story);
    watcher->story[0] = '\0';
    return story;
}

static View view_at(float x, float y, float side) {
    return (View){x, y, side, side, 1000};
}

static RegionSet exact_of(Watcher *watcher) {
    return frame_decoder_overview(watcher->decoder)->exact;
}

static void step_by(int ticks) {
    audience_move(audience, ticks);
    audience_beat(audience);
}

static void paint(int x, int y) {
    ground_set_biome(&audience->ground, x, y, BIOME_ICE);
    ground_seal(&audience->ground);
}

START_TEST(the_coarse_ground_comes_first_and_a_changed_tile_just_before_its_frame) {
    audience = audience_new(1, MIN_WORLD_SIZE);
    Watcher *watcher = audience_join(audience, (View){0}, FAST);
    step_by(0);
    ck_assert_str_eq(story_of(watcher), "g32 k0 g0 ");
    audience_beat(audience);
    ck_assert_str_eq(story_of(watcher), "");
    step_by(2);
    paint(5, 5);
    step_by(2);
    step_by(900);
    step_by(-2);
    ck_assert_str_eq(story_of(watcher), "f2 g0 f4 k904 f902 ");
}

START_TEST(a_cheap_world_goes_whole_as_one_message_whatever_the_view) {
    audience = audience_new(1, 1024);
    audience_scatter(audience, 2000, 1024);
    Watcher *watcher = audience_join(audience, view_at(0, 0, 100), FAST);
    audience_play(audience, 1);
    double before = watcher->bytes;
    step_by(2);
    ck_assert_uint_eq(exact_of(watcher), 15);
    ck_assert_double_eq(watcher->bytes - before, (double)audience->streams[0].last->whole.size);
    ck_assert_int_eq(watcher->herds_frames, 0);
}

START_TEST(only_what_is_in_view_is_encoded_and_a_pan_needs_no_key_frame) {
    audience = audience_new(1, 2048);
    audience_scatter(audience, 16000, 2048);
    Watcher *watcher = audience_join(audience, view_at(100, 100, 300), FAST);
    audience_play(audience, 0.5);
    ck_assert_uint_eq(exact_of(watcher), 1);
    send_queue_look(&watcher->queue, view_at(400, 100, 300));
    audience_play(audience, 0.2);
    ck_assert_uint_eq(exact_of(watcher), 3);
    ck_assert_uint_eq(audience->streams[0].last->encoded, 3);
    ck_assert_int_eq(watcher->keys, 1);

    send_queue_look(&watcher->queue, (View){0});
    watcher->deaf = true;
    step_by(2);
    ck_assert_uint_eq(exact_of(watcher), 3);
    watcher->deaf = false;
    audience_play(audience, 0.2);
    ck_assert_uint_eq(exact_of(watcher) | audience->streams[0].last->encoded, 0);
    const Overview *overview = frame_decoder_overview(watcher->decoder);
    double stood_for = 0;
    for (int i = 0; i < overview->count; i++)
        stood_for += overview->weights[overview->samples[i].species];
    ck_assert_double_eq_tol(stood_for, 16000, 100);
}

START_TEST(a_crowd_that_hovers_about_the_limit_does_not_flap) {
    audience = audience_new(1, 1024);
    audience_scatter(audience, 8000, 1024);
    Watcher *watcher = audience_join(audience, (View){0}, FAST);
    audience_play(audience, 1);
    for (int i = 0; i < 100 && (watcher->had_exact || i == 0); i++) {
        audience_scatter(audience, 300, 1024);
        audience_play(audience, 0.2);
    }
    ck_assert(!watcher->had_exact);
    int flips = watcher->flips;
    for (int round = 0; round < 3; round++) {
        audience->scene.count -= 900;
        audience_play(audience, 0.4);
        audience_scatter(audience, 900, 1024);
        audience_play(audience, 0.4);
    }
    ck_assert_int_eq(watcher->flips, flips);
}

START_TEST(a_stalled_reader_costs_nothing_and_starts_again_from_a_key) {
    audience = audience_new(1, 512);
    audience_scatter(audience, 100, 512);
    Watcher *watcher = audience_join(audience, (View){0}, FAST);
    audience_play(audience, 1);
    watcher->link_free = audience->now + 10;
    audience_play(audience, 9);
    ck_assert_uint_gt(watcher->queue.skipped, SEND_QUEUE_FRAMES);
    ck_assert_uint_eq(audience->streams[0].last->encoded | audience->streams[1].last->encoded, 0);
    ck_assert_int_eq(watcher->keys, 1);
    audience_play(audience, 2);
    ck_assert_int_eq(watcher->keys, 2);
    ck_assert_int_eq(frame_decoder_scene(watcher->decoder)->count, 100);
}

START_TEST(a_slow_link_gets_fewer_frames_and_no_delay_and_comes_back) {
    const double rates[] = {3000, 8000, 14000};
    audience = audience_new(1, 1024);
    audience_scatter(audience, _i < 2 ? 3000 : 8000, 1024);
    Watcher *watcher = audience_join(audience, (View){0}, FAST);
    audience_play(audience, 2);
    watcher->link_rate = rates[_i];
    audience_play(audience, 15);
    ck_assert(send_queue_is_slow(&watcher->queue));
    watcher->worst_delay = watcher->frames = 0;
    audience_play(audience, 10);
    ck_assert_double_lt(watcher->worst_delay, 1);
    ck_assert_int_ge(watcher->frames, 20);
    ck_assert_int_le(watcher->frames, 26);

    watcher->link_rate = FAST;
    audience_play(audience, 10);
    ck_assert(!send_queue_is_slow(&watcher->queue));
    ck_assert_uint_eq(exact_of(watcher), 15);
}

static void change_scenery(void) {
    Scene *scene = &audience->scene;
    Random *random = &audience->random;
    int size = audience->ground.size;
    scene->obstacles.count -= (int)random_below(random, (uint32_t)scene->obstacles.count / 4 + 1);
    for (int left = random_below(random, 4) ? 3 : 6000;
         left > 0 && scene->obstacles.count < MAX_OBSTACLES; left--)
        obstacles_append(
            &scene->obstacles,
            (Obstacle){++audience->last_id, .at = {random_between(random, 0, (float)size), 7}});
    scene->settings.foraging = random_below(random, 4) > 0;
    grass_section_fit(&scene->grass, size, scene->settings.foraging);
    for (size_t left = scene->grass.size / 2; left > 0; left--)
        scene->grass.data[random_below(random, (uint32_t)scene->grass.size)] =
            (uint8_t)random_below(random, GRASS_LEVELS);
    paint((int)random_below(random, (uint32_t)size), 9);
}

START_TEST(endless_panning_over_changing_scenery_keeps_to_the_budget_and_skips_no_frame) {
    enum { SECONDS = 10 };
    audience = audience_new(1, 2048);
    audience_scatter(audience, 30000, 2048);
    Watcher *watcher = audience_join(audience, view_at(0, 0, 500), FAST);
    int with_animals = 0;
    for (int beat = 0; beat < SECONDS * FRAMES_PER_SECOND; beat++) {
        Point way = maths_direction(beat / 100.0);
        send_queue_look(&watcher->queue, view_at(750 + 700 * way.x, 750 + 700 * way.y, 500));
        if (beat % 5 == 0)
            change_scenery();
        step_by(TICKS_PER_BEAT);
        with_animals += watcher->had_exact;
    }
    ck_assert_double_lt(8 * watcher->bytes / SECONDS, 1e6);
    ck_assert_int_eq(watcher->frames, SECONDS * FRAMES_PER_SECOND);
    ck_assert_int_gt(with_animals, watcher->frames * 9 / 10);
}

static void change_room(void) {
    const int speeds[] = {-4, -1, 1, 1, 2, 4};
    Random *random = &audience->random;
    uint32_t choice = random_below(random, 70);
    if (choice == 0)
        audience->header.paused ^= true;
    else if (choice == 1)
        audience->header.speed = speeds[random_below(random, 6)];
    else if (choice == 2)
        audience->scene.count = audience->scene.count * 2 / 3;
    else if (choice == 3 && audience->scene.count < 15000)
        audience_scatter(audience, 4000, 300 + (int)random_below(random, 1200));
    else if (choice == 4)
        change_scenery();
    int ticks = audience->header.paused ? 0 : audience->header.speed * TICKS_PER_BEAT;
    if (ticks != 0 || (choice >= 2 && choice <= 5))
        audience_move(audience, choice == 5 ? 200 : ticks);
}

static void change_watcher(Watcher *watcher) {
    Random *random = &audience->random;
    uint32_t choice = random_below(random, 60);
    watcher->deaf = random_below(random, 3) == 0;
    if (choice < 8)
        send_queue_look(&watcher->queue, view_at(random_between(random, -200, 1500),
                                                 random_between(random, -200, 1500),
                                                 100 + 2000 * squared(random_unit(random))));
    else if (choice == 8)
        watcher->link_rate = random_below(random, 3) ? FAST : 30000;
    else if (choice == 9 && random_below(random, 3) == 0)
        watcher->link_free = audience->now + random_between(random, 0, 3);
}

// The audience checks each frame as it arrives.
START_TEST(whatever_happens_a_viewer_has_its_regions_exactly_and_keeps_to_the_budget) {
    enum { BEATS = 240 };
    audience = audience_new((uint64_t)_i, 1600);
    audience->at.tick = 100000;
    audience_scatter(audience, _i % 2 ? 2000 : 12000, _i % 3 ? 1600 : 700);
    for (int i = 0; i < 3; i++)
        audience_join(audience, (View){0}, FAST);
    for (int beat = 0; beat < BEATS; beat++) {
        change_room();
        for (int i = 0; i < audience->watcher_count; i++)
            change_watcher(&audience->watchers[i]);
        audience_beat(audience);
    }
    audience->header.paused = true;
    for (Watcher *it = audience->watchers; it < audience->watchers + audience->watcher_count;
         it++) {
        ck_assert_double_lt(it->bytes, (double)BEATS / FRAMES_PER_SECOND * VIEWER_RATE +
                                           2 * SEND_QUEUE_BURST_BYTES);
        ck_assert_int_gt(it->frames, 10);
        it->deaf = false;
        it->link_rate = FAST;
    }
    audience_play(audience, 15);
    for (int i = 0; i < audience->watcher_count; i++)
        ck_assert(watcher_is_up_to_date(audience, &audience->watchers[i]));
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, NULL, tear_down);
    tcase_add_test(tests, the_coarse_ground_comes_first_and_a_changed_tile_just_before_its_frame);
    tcase_add_test(tests, a_cheap_world_goes_whole_as_one_message_whatever_the_view);
    tcase_add_test(tests, only_what_is_in_view_is_encoded_and_a_pan_needs_no_key_frame);
    tcase_add_test(tests, a_crowd_that_hovers_about_the_limit_does_not_flap);
    tcase_add_test(tests, a_stalled_reader_costs_nothing_and_starts_again_from_a_key);
    tcase_add_test(tests,
                   endless_panning_over_changing_scenery_keeps_to_the_budget_and_skips_no_frame);
    tcase_add_loop_test(tests, a_slow_link_gets_fewer_frames_and_no_delay_and_comes_back, 0, 3);
    tcase_add_loop_test(
        tests, whatever_happens_a_viewer_has_its_regions_exactly_and_keeps_to_the_budget, 0, 4);
}
