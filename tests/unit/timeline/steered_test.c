// Own waypoints and steering in a room's history: undo, rewinding, branches and restarts.
#include "lesson.h"

#include "common/memory.h"

#define UNDO "{'cmd':'undo'}"

static Lesson lesson_with_a_dog(void) {
    Lesson lesson = lesson_with_animals();
    give(&lesson, "{'cmd':'waypoint','species':'sheep','x':30,'y':30,'mine':true}");
    give_as(&lesson, BEN, "{'cmd':'waypoint','species':'sheep','x':90,'y':30,'mine':true}");
    give(&lesson, "{'cmd':'spawn','species':'dog','x':60,'y':200}");
    give(&lesson, "{'cmd':'take','species':'dog'}");
    return lesson;
}

static void steer_about(Lesson *lesson, int turn) {
    give(lesson, "{'cmd':'steer','x':%d.3,'y':%d}", turn * 97 % 256, turn * 41 % 256);
    step(lesson, 37);
}

static const char *const undoable[] = {
    "{'cmd':'waypoint','species':'sheep','x':99,'y':9,'mine':true}",
    "{'cmd':'waypoint','species':'fox','x':99,'y':9,'mine':true}",
    "{'cmd':'clear_waypoint','species':'sheep','mine':true}",
    "{'cmd':'clear_waypoint'}",
};

START_TEST(an_own_waypoint_that_is_undone_leaves_no_trace) {
    Lesson lesson = lesson_with_a_dog();
    expect_no_trace(&lesson, undoable[_i]);
    end_sound(&lesson);
}

START_TEST(undo_passes_over_steering) {
    Lesson lesson = lesson_with_a_dog();
    for (int turn = 0; turn < 5; turn++)
        steer_about(&lesson, turn);
    give(&lesson, UNDO);
    const World *world = live_world(&lesson);
    ck_assert_int_eq(world_population(world, settings_find_species(&world->settings, "dog")), 0);
    ck_assert_int_eq(features_find_player(&world->features, ADA)->loss, LOSS_REMOVED);
    end_sound(&lesson);
}

START_TEST(all_the_steering_between_two_ticks_is_one_row) {
    Lesson lesson = lesson_with_a_dog();
    give_as(&lesson, BEN, "{'cmd':'scatter','species':'dog'}");
    give_as(&lesson, BEN, "{'cmd':'take','species':'dog'}");
    give(&lesson, "{'cmd':'play'}");
    int64_t before = lesson.receipt.seq;
    for (int i = 0; i < 20; i++)
        give_as(&lesson, ADA + i % 2, "{'cmd':'steer','x':%d,'y':9}", i);
    advance(&lesson, 1);
    give(&lesson, "{'cmd':'edge','mode':'wrap'}");
    ck_assert_int_le(lesson.receipt.seq, before + 2);
    lesson_restart(&lesson);
    ck_assert_float_eq(world_aim(live_world(&lesson), 0)->at.x, 18);
    ck_assert_float_eq(world_aim(live_world(&lesson), 1)->at.x, 19);
    end_sound(&lesson);
}

START_TEST(a_steered_past_replays_and_a_branch_goes_on_from_it) {
    enum { TURNS = 20 };
    Lesson lesson = lesson_with_a_dog();
    uint64_t looks[TURNS];
    for (int turn = 0; turn < TURNS; turn++) {
        steer_about(&lesson, turn);
        looks[turn] = looks_hash(live_world(&lesson));
    }
    uint64_t hash = live_hash(&lesson);
    lesson_restart(&lesson);
    ck_assert_uint_eq(live_hash(&lesson), hash);
    for (int turn = TURNS - 1; turn >= 10; turn--) {
        give(&lesson, "{'cmd':'seek','tick':%d}", 37 * (turn + 1));
        ck_assert_uint_eq(shown_hash(&lesson), looks[turn]);
    }
    give(&lesson, "{'cmd':'edge','mode':'bounce','branch':true}"); // As it was.
    for (int turn = 11; turn < TURNS; turn++)
        steer_about(&lesson, turn);
    ck_assert_uint_eq(live_hash(&lesson), hash);
    end_sound(&lesson);
}

static Command random_edit(Random *random) {
    int x = (int)random_below(random, 256), y = (int)random_below(random, 256);
    const char *species = x % 2 ? "sheep" : "fox";
    switch (random_below(random, 12)) {
    case 0:
        return parse("{'cmd':'waypoint','species':'%s','x':%d,'y':%d,'mine':true}", species, x, y);
    case 1:
        return parse("{'cmd':'clear_waypoint','mine':%s}", y % 3 ? "true" : "false");
    case 2:
    case 3:
        return parse("{'cmd':'take','species':'%s'}", species);
    case 4:
        return parse("{'cmd':'release'}");
    case 5:
        return parse("{'cmd':'spawn','species':'%s','x':%d,'y':%d,'count':2}", species, x, y);
    case 6:
        return parse("{'cmd':'erase','size':%d,'points':[[%d,%d]]}", x / 2, x, y);
    case 7:
        return random_design(random);
    default:
        return parse("{'cmd':'steer','x':%d,'y':%d}", x, y);
    }
}

// The file is simulated again at the end, against its recording.
START_TEST(any_mix_of_steering_edits_and_undos_stays_sound) {
    Lesson lesson = lesson_with_a_dog();
    mix_edits_and_undos(&lesson, (uint64_t)_i, random_edit);
    end_sound(&lesson);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, an_own_waypoint_that_is_undone_leaves_no_trace, 0,
                        COUNT_OF(undoable));
    tcase_add_test(tests, undo_passes_over_steering);
    tcase_add_test(tests, all_the_steering_between_two_ticks_is_one_row);
    tcase_add_test(tests, a_steered_past_replays_and_a_branch_goes_on_from_it);
    tcase_add_loop_test(tests, any_mix_of_steering_edits_and_undos_stays_sound, 0,
                        SANITIZED ? 3 : 24);
}
