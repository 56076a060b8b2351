// The shared playhead, epochs, cues and private reviews.
#include "lesson.h"

#include <stdio.h>

#include "common/memory.h"

#define ICE "{'cmd':'paint','biome':'ice','size':40,'points':[[10,10],[90,40]]"

START_TEST(replay_shows_the_same_frames_and_turns_live) {
    Lesson lesson = lesson_with_animals();
    enum { TICKS = 400 };
    uint64_t seen[TICKS + 1] = {shown_hash(&lesson)};
    give(&lesson, "{'cmd':'play'}");
    for (int tick = 1; tick <= TICKS; tick++) {
        ck_assert_int_eq(advance(&lesson, 4), 1);
        if (tick % 70 == 0)
            give(&lesson, "{'cmd':'paint','biome':'sand','size':30,'points':[[%d,9]]}", tick / 2);
        seen[tick] = shown_hash(&lesson);
    }
    give(&lesson, "{'cmd':'play','speed':-1}");
    for (int tick = TICKS - 1; tick > 0; tick--)
        ck_assert(advance(&lesson, 1) == 1 && shown_hash(&lesson) == seen[tick]);
    ck_assert_int_eq(advance(&lesson, 1), 1);
    ck_assert(playhead(&lesson).paused);
    ck_assert_int_eq(playhead(&lesson).at.seq, 0); // Before the animals were added.
    ck_assert_int_eq(advance(&lesson, 1), 0);

    give(&lesson, "{'cmd':'play','speed':4}");
    for (int tick = 4; tick <= TICKS; tick += 4) {
        ck_assert(playhead(&lesson).past && playhead(&lesson).speed == 4);
        ck_assert(advance(&lesson, 4) == 4 && shown_hash(&lesson) == seen[tick]);
    }
    ck_assert(!playhead(&lesson).past && !playhead(&lesson).paused);
    ck_assert_int_eq(playhead(&lesson).speed, 1);
    ck_assert_int_eq(advance(&lesson, 4), 1);
    lesson_end(&lesson);
}
END_TEST

// More of them than one chunk holds, or than lie between two checkpoints.
START_TEST(edits_made_while_paused_are_told_apart) {
    Lesson lesson = lesson_with_animals();
    step(&lesson, 5);
    enum { EDITS = 1100 };
    uint64_t seen[EDITS];
    int64_t first = playhead(&lesson).last_seq + 1;
    for (int i = 0; i < EDITS; i++) {
        give(&lesson, "{'cmd':'waypoint','species':'fox','x':%d,'y':%d}", i % 200, i / 200);
        seen[i] = shown_hash(&lesson);
    }
    for (int i = EDITS - 1; i >= 0; i -= 7) {
        give(&lesson, "{'cmd':'seek','tick':5,'seq':%d}", (int)first + i);
        ck_assert(shown_hash(&lesson) == seen[i] && playhead(&lesson).past == (i < EDITS - 1));
    }
    give(&lesson, "{'cmd':'seek','tick':5,'seq':0}");
    ck_assert(playhead(&lesson).at.tick == 5 && playhead(&lesson).at.seq == 5);
    lesson_commit(&lesson);
    Verified verified = expect_sound(lesson.path);
    ck_assert(verified.edits == EDITS + 4 && verified.checkpoints == 2);
    lesson_end(&lesson);
}
END_TEST

START_TEST(an_edit_that_races_with_a_jump_is_refused) {
    static const char *const jumps[] = {"{'cmd':'seek','tick':20}", "{'cmd':'step','ticks':-1}",
                                        "{'cmd':'play','speed':-4}",
                                        "{'cmd':'checkout','branch':1}"};
    Lesson lesson = lesson_with_animals();
    Error err;
    for (size_t i = 0; i < COUNT_OF(jumps); i++) {
        int epoch = (int)playhead(&lesson).epoch;
        step(&lesson, 20);
        ck_ok(offer(&lesson, BEN, &err, ICE ",'epoch':%d}", epoch));
        give(&lesson, "%s", jumps[i]);
        ck_refused(offer(&lesson, BEN, &err, ICE ",'epoch':%d,'branch':true}", epoch), "jumped");
        ck_assert_int_eq(err.code, ERROR_IN_PAST);
    }
    int epoch = (int)playhead(&lesson).epoch;
    lesson_restart(&lesson);
    ck_refused(offer(&lesson, BEN, &err, ICE ",'epoch':%d}", epoch), "jumped");
    lesson_end(&lesson);
}
END_TEST

START_TEST(an_epoch_that_a_crash_lost_is_not_used_again) {
    Lesson lesson = lesson_with_animals();
    lesson_commit(&lesson);
    for (int i = 0; i < 5; i++)
        give(&lesson, "{'cmd':'seek','tick':0}");
    int64_t seen = playhead(&lesson).epoch;
    lesson_close(&lesson);
    lesson_open(&lesson);
    ck_assert_int_gt(playhead(&lesson).epoch, seen);
    lesson_end(&lesson);
}
END_TEST

START_TEST(only_the_stroke_that_forked_follows_into_the_branch) {
    Lesson lesson = lesson_with_animals();
    step(&lesson, 20);
    give(&lesson, "{'cmd':'seek','tick':10}");
    Playhead before = playhead(&lesson);
    int epoch = (int)before.epoch;
    Error err;
    ck_refused(offer(&lesson, ADA, &err, ICE "}"), "\"branch\":true");
    ck_assert_int_eq(err.code, ERROR_IN_PAST);
    ck_refused(
        offer(&lesson, ADA, &err, "{'cmd':'fill','biome':'ice','x':999,'y':1,'branch':true}"),
        "\"x\"");
    Playhead after = playhead(&lesson);
    ck_assert(after.at.branch == 1 && after.epoch == epoch && after.last_seq == before.last_seq);

    give(&lesson, ICE ",'epoch':%d,'branch':true}", epoch);
    ck_assert(lesson.receipt.branch == 2 && lesson.receipt.epoch == epoch + 1);
    give(&lesson, ICE ",'epoch':%d,'branch':true}", epoch);
    ck_assert_int_eq(lesson.receipt.branch, 2);
    ck_refused(offer(&lesson, BEN, &err, ICE ",'epoch':%d,'branch':true}", epoch), "jumped");
    ck_refused(offer(&lesson, ADA, &err, ICE ",'epoch':%d}", epoch - 1), "jumped");
    give(&lesson, "{'cmd':'seek','tick':10}");
    ck_refused(offer(&lesson, ADA, &err, ICE ",'epoch':%d}", epoch + 1), "jumped");
    lesson_end(&lesson);
}
END_TEST

START_TEST(a_step_outlives_a_restart_until_it_is_interrupted) {
    Lesson lesson = lesson_with_animals();
    step(&lesson, 10);
    give(&lesson, "{'cmd':'seek','tick':4}");
    give(&lesson, "{'cmd':'step','ticks':9}");
    ck_assert_int_eq(lesson.receipt.tick, 13);
    ck_assert_int_eq(advance(&lesson, 100), 6);
    lesson_restart(&lesson);
    ck_assert(playhead(&lesson).step_to == 13 && playhead(&lesson).paused);
    ck_assert_int_eq(advance(&lesson, 100), 1);
    give(&lesson, "{'cmd':'pause'}");
    ck_assert(playhead(&lesson).step_to == ABSENT && advance(&lesson, 100) == 0);
    lesson_end(&lesson);
}
END_TEST

START_TEST(an_abandoned_tick_leaves_no_trace) {
    Lesson lesson = lesson_with_animals();
    give(&lesson, "{'cmd':'play'}");
    uint64_t before = live_hash(&lesson);
    atomic_bool abandon = true;
    int done;
    Error err;
    ck_ok(timeline_advance(lesson.timeline, 1, &abandon, &done, &err));
    ck_assert(done == 0 && playhead(&lesson).head == 0 && live_hash(&lesson) == before);
    lesson_end(&lesson);
}
END_TEST

static int population(const Lesson *lesson) {
    return timeline_world(lesson->timeline)->animals.count;
}

START_TEST(cues_fire_once_on_each_branch) {
    Cue cues[] = {
        {0, parse("{'cmd':'scatter','species':'sheep','count':3}")},
        {5, parse("{'cmd':'spawn','species':'sheep','x':999,'y':1}")}, // Outside this world.
        {5, parse("{'cmd':'scatter','species':'sheep','count':4}")},
        {8, parse("{'cmd':'pause'}")},
    };
    Lesson lesson = lesson_start("main", cues, COUNT_OF(cues));
    ck_assert(population(&lesson) == 3 && !playhead(&lesson).paused);
    while (advance(&lesson, 1))
        lesson_restart(&lesson);
    ck_assert(population(&lesson) == 7 && playhead(&lesson).at.tick == 8);

    give(&lesson, "{'cmd':'seek','tick':2}");
    step(&lesson, 7);
    ck_assert_int_eq(population(&lesson), 7);
    give(&lesson, "{'cmd':'seek','tick':2}");
    give(&lesson, ICE ",'branch':true}");
    ck_assert_int_eq(population(&lesson), 3);
    step(&lesson, 10);
    ck_assert(population(&lesson) == 7 && playhead(&lesson).at.tick == 12);
    lesson_commit(&lesson);
    expect_sound(lesson.path);
    lesson_end(&lesson);
    ck_assert_int_eq(run_sql(lesson.path, "SELECT count(*) FROM commands WHERE member = 0"), 5);
}
END_TEST

START_TEST(a_room_is_made_whole_or_not_at_all) {
    Lesson lesson = lesson_start("main", NULL, 0);
    lesson_end(&lesson);
    uint64_t before = folder_hash();
    World world = small_world(1);
    Error err;
    ck_refused(timeline_create(lesson.path, &world, NULL, 0, &err), "already exists");
    ck_assert_int_eq(err.code, ERROR_CONFLICT);
    Cue cue = {0, parse("{'cmd':'spawn','species':'sheep','x':999,'y':1}")};
    lesson.path[strlen(lesson.path) - 1] = 'x';
    ck_refused(timeline_create(lesson.path, &world, &cue, 1, &err), "tick 0: \"x\" must be");
    ck_assert(folder_hash() == before);
    world_free(&world);
}
END_TEST

START_TEST(a_review_moves_nobody_and_outlasts_its_branch) {
    Lesson lesson = lesson_with_animals();
    step(&lesson, 10);
    uint64_t at_ten = shown_hash(&lesson);
    step(&lesson, 10);
    give(&lesson, "{'cmd':'seek','tick':5}");
    give(&lesson, ICE ",'branch':true}");
    Playhead before = playhead(&lesson);

    Review *review = review_new(lesson.timeline);
    Reviewed seen;
    Error err;
    ck_ok(review_seek(review, (Moment){1, 10, ABSENT}, &seen, &err));
    ck_assert(picture_hash(&seen.picture) == at_ten && seen.past && seen.head == 20);
    ck_ok(review_seek(review, (Moment){1, -1, ABSENT}, &seen, &err));
    ck_assert_int_eq(seen.picture.at.tick, 0);
    ck_ok(review_seek(review, (Moment){2, 999, ABSENT}, &seen, &err));
    ck_assert(!seen.past && picture_hash(&seen.picture) == shown_hash(&lesson));
    Playhead after = playhead(&lesson);
    ck_assert(after.at.tick == 5 && after.epoch == before.epoch &&
              after.last_seq == before.last_seq);

    give(&lesson, "{'cmd':'delete_branch','branch':1}");
    ck_refused(review_seek(review, (Moment){1, 3, ABSENT}, &seen, &err), "no branch 1");
    ck_assert_int_eq(err.code, ERROR_NOT_FOUND);
    ck_ok(review_seek(review, (Moment){2, 3, ABSENT}, &seen, &err));
    review_free(review);
    lesson_end(&lesson);
}
END_TEST

static void expect_answer(Lesson *lesson, const char *key, const char *expected) {
    Buffer answer = {0};
    Error err;
    ck_ok(timeline_get_answer(lesson->timeline, key, &answer, &err));
    ck_assert_str_eq(buffer_text(&answer), expected);
    buffer_free(&answer);
}

static void put_answer(Lesson *lesson, const char *key, const char *answer) {
    Error err;
    Bytes bytes = {(const uint8_t *)answer, strlen(answer)};
    REQUIRE(timeline_put_answer(lesson->timeline, key, bytes, &err), "%s", err.message);
}

START_TEST(the_latest_answers_are_kept_with_their_commit) {
    Lesson lesson = lesson_start("main", NULL, 0);
    put_answer(&lesson, "oldest", "one");
    put_answer(&lesson, "'); --", "two");
    put_answer(&lesson, "'); --", "three");
    lesson_commit(&lesson);
    put_answer(&lesson, "lost", "four");
    lesson_close(&lesson);
    lesson_open(&lesson);
    expect_answer(&lesson, "oldest", "one");
    expect_answer(&lesson, "lost", "");
    for (int i = 1; i < MAX_ANSWERS; i++) {
        char key[20];
        snprintf(key, sizeof key, "%d", i);
        put_answer(&lesson, key, "more");
    }
    expect_answer(&lesson, "oldest", "");
    expect_answer(&lesson, "'); --", "three");
    lesson_end(&lesson);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, replay_shows_the_same_frames_and_turns_live);
    tcase_add_test(tests, edits_made_while_paused_are_told_apart);
    tcase_add_test(tests, an_edit_that_races_with_a_jump_is_refused);
    tcase_add_test(tests, an_epoch_that_a_crash_lost_is_not_used_again);
    tcase_add_test(tests, only_the_stroke_that_forked_follows_into_the_branch);
    tcase_add_test(tests, a_step_outlives_a_restart_until_it_is_interrupted);
    tcase_add_test(tests, an_abandoned_tick_leaves_no_trace);
    tcase_add_test(tests, cues_fire_once_on_each_branch);
    tcase_add_test(tests, a_room_is_made_whole_or_not_at_all);
    tcase_add_test(tests, a_review_moves_nobody_and_outlasts_its_branch);
    tcase_add_test(tests, the_latest_answers_are_kept_with_their_commit);
}
