#include "stand_in.h"
#include "support/test.h"

#define FRAME_SECONDS (1.0 / FRAMES_PER_SECOND)

static StandIn it;

static void start(void) {
    stand_in_start(&it, "observer");
}

static void finish(void) {
    stand_in_finish(&it);
}

static const Pose *sheep(void) {
    return motion_find(&it.session->motion, 1);
}

// By a whole number of pixels, over the seam if need be.
static void walk(int pixels) {
    uint16_t *x = &it.scene.animals[0].at[0];
    *x = (uint16_t)wrap_index(*x + pixels * SUBPIXELS, DEFAULT_WORLD_SIZE * SUBPIXELS);
    it.scene.animals[0].velocity[0] = (float)(pixels * FRAMES_PER_SECOND);
}

START_TEST(motion_is_even_at_any_display_rate_though_frames_come_unevenly) {
    double rate = (double[]){30, 60, 144}[_i], begun = it.now, next_frame = begun;
    Random random = {9};
    for (int frames = 0; it.now < begun + 10;) {
        float before = sheep()->at.x;
        stand_in_wait(&it, 1 / rate);
        while (it.now >= next_frame) {
            walk(2);
            stand_in_frame(&it, 2, "");
            next_frame = begun + ++frames * FRAME_SECONDS + 0.06 * random_unit(&random);
        }
        if (it.now > begun + 4) // It has learnt the delay by now.
            ck_assert_double_eq_tol((sheep()->at.x - before) * rate, 30, 4);
    }
    ck_assert_float_lt(scene_pixels(it.scene.animals[0].at[0]) - sheep()->at.x, 30 * 0.3F);
}

START_TEST(crossing_the_seam_leaves_no_streak) {
    walk(-96);
    stand_in_frame(&it, 2, "'key':true");
    for (int frame = 0; frame < 8; frame++) {
        walk(-2);
        stand_in_frame(&it, 2, "");
        for (int part = 0; part < 8; part++) {
            stand_in_wait(&it, FRAME_SECONDS / 8);
            ck_assert(sheep()->at.x <= 4 || sheep()->at.x >= DEFAULT_WORLD_SIZE - 12);
        }
    }
    ck_assert_float_gt(sheep()->at.x, 500);
    ck_assert(sheep()->faces_left);
}

START_TEST(a_seek_is_a_cut_and_a_still_picture_needs_no_more_frames) {
    walk(2);
    stand_in_frame(&it, 2, "");
    ck_assert(it.session->animated);
    walk(40);
    it.epoch++;
    stand_in_frame(&it, 20, "'paused':true");
    ck_assert_float_eq(sheep()->at.x, 142);
    stand_in_wait(&it, 0.1);
    ck_assert(!it.session->animated);
    ck_assert(!session_poll(it.session, it.now + 1));
}

START_TEST(a_burst_of_frames_piles_nothing_up) {
    for (int frame = 0; frame < 200; frame++) {
        walk(1);
        stand_in_frame(&it, 2, "");
        ck_assert_int_le(it.session->motion.queued, MAX_LEGS);
    }
    stand_in_wait(&it, 0.81);
    ck_assert_float_eq(sheep()->at.x, 300);
}

START_TEST(the_camera_follows_a_selected_animal_until_it_is_dragged) {
    Session *session = it.session;
    tool_input_press(&session->tool_input, (Point){101, 95}, (Pick){1});
    ck_assert_int_eq(session->selection.id, 1);
    selection_toggle_following(&session->selection, &session->camera, session->viewport.sampled);
    walk(150);
    stand_in_frame(&it, 2, "'key':true");
    ck_assert_float_eq(camera_zoom(&session->camera), 3);
    ck_assert_float_eq(session->camera.centre.x, 250);
    session_pan(session, 5, 0);
    stand_in_wait(&it, 1);
    ck_assert_float_lt(session->camera.centre.x, 250);
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, start, finish);
    tcase_add_loop_test(tests, motion_is_even_at_any_display_rate_though_frames_come_unevenly, 0,
                        3);
    tcase_add_test(tests, crossing_the_seam_leaves_no_streak);
    tcase_add_test(tests, a_seek_is_a_cut_and_a_still_picture_needs_no_more_frames);
    tcase_add_test(tests, a_burst_of_frames_piles_nothing_up);
    tcase_add_test(tests, the_camera_follows_a_selected_animal_until_it_is_dragged);
}
