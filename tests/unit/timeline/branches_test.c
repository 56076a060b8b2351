// The outline, its limits, dropping history, and recordings made under other rules.
#include "lesson.h"

#include "store/rows.h"

static void fork_at(Lesson *lesson, int tick) {
    give(lesson, "{'cmd':'seek','tick':%d}", tick);
    give(lesson, "{'cmd':'waypoint','species':'sheep','x':9,'y':9,'branch':true}");
}

START_TEST(the_outline_hangs_each_branch_from_its_nearest_visible_ancestor) {
    Lesson lesson = lesson_with_animals();
    expect_outline(&lesson, "moved_by", "null");
    step(&lesson, 50);
    fork_at(&lesson, 20);
    step(&lesson, 20);
    fork_at(&lesson, 30);
    fork_at(&lesson, 20);
    give(&lesson, "{'cmd':'seek','tick':20,'seq':5}");
    give(&lesson, "{'cmd':'edge','mode':'wrap','branch':true}");
    give(&lesson, "{'cmd':'name_branch','branch':3,'name':'Sand; <é>'}");
    give(&lesson, "{'cmd':'bookmark','branch':2,'tick':25,'name':'Shared'}");
    give(&lesson, "{'cmd':'bookmark','branch':2}");
    give(&lesson, "{'cmd':'bookmark'}");
    give(&lesson, "{'cmd':'delete_branch','branch':4}");
    expect_outline(
        &lesson, "branches",
        "[{'id':1,'name':'Main','tick':0,'seq':0,'first':0,'head':50,'start_seq':0},"
        "{'id':2,'name':'Branch 2','parent':1,'tick':20,'seq':5,'first':0,'head':40,'start_seq':0},"
        "{'id':3,'name':'Sand; "
        "<é>','parent':2,'tick':30,'seq':8,'first':0,'head':30,'start_seq':0},"
        "{'id':5,'name':'Branch "
        "5','parent':1,'tick':20,'seq':5,'first':0,'head':20,'start_seq':0}]");

    int64_t revision = timeline_outline_revision(lesson.timeline);
    give(&lesson, "{'cmd':'delete_branch','branch':2}");
    ck_assert_int_gt(timeline_outline_revision(lesson.timeline), revision);
    revision = timeline_outline_revision(lesson.timeline);
    Error err;
    ck_ok(timeline_set_name(lesson.timeline, ADA, "Ada", &err));
    ck_assert_int_gt(timeline_outline_revision(lesson.timeline), revision);
    lesson_restart(&lesson);
    expect_outline(&lesson, "branches",
                   "[{'id':1,'name':'Main','tick':0,'seq':0,'first':0,'head':50,'start_seq':0},"
                   "{'id':3,'name':'Sand; "
                   "<é>','parent':1,'tick':20,'seq':5,'first':0,'head':30,'start_seq':0},"
                   "{'id':5,'name':'Branch "
                   "5','parent':1,'tick':20,'seq':5,'first':0,'head':20,'start_seq':0}]");
    expect_outline(&lesson, "bookmarks",
                   "[{'id':1,'name':'Shared','branch':3,'tick':25,'seq':8},"
                   "{'id':3,'name':'Bookmark 3','branch':5,'tick':20,'seq':15}]");
    expect_outline(&lesson, "moved_by", "{'member':11,'name':'Ada'}");
    lesson_end(&lesson);
}
END_TEST

// Gives the number of calls that it took, or `most`.
static int prepare_fork(Lesson *lesson, int most) {
    int calls = 0;
    for (; calls < most && !timeline_fork_is_prepared(lesson->timeline); calls++)
        ck_assert(timeline_prepare_fork(lesson->timeline, NULL));
    return calls;
}

START_TEST(a_branch_is_the_same_however_much_of_it_was_prepared) {
    static const char edit[] = "{'cmd':'edge','mode':'wrap','branch':true}";
    Lesson lesson = lesson_with_animals();
    step(&lesson, 25);
    give(&lesson, "{'cmd':'spawn','species':'sheep','x':50,'y':50,'count':5}");
    step(&lesson, 25);
    give(&lesson, "{'cmd':'seek','tick':40}");
    give(&lesson, edit);
    uint64_t direct = live_hash(&lesson);
    for (int most = 1; most <= 64; most *= 4) {
        give(&lesson, "{'cmd':'checkout','branch':1}");
        give(&lesson, "{'cmd':'seek','tick':45}");
        prepare_fork(&lesson, most); // For another moment, and so of no use.
        give(&lesson, "{'cmd':'seek','tick':40}");
        uint64_t shown = shown_hash(&lesson);
        prepare_fork(&lesson, most);
        ck_assert(shown_hash(&lesson) == shown);
        give(&lesson, edit);
        ck_assert(live_hash(&lesson) == direct);
    }
    end_sound(&lesson);
}
END_TEST

START_TEST(a_branch_is_prepared_a_tick_at_a_time_and_afresh_after_a_trim) {
    Lesson lesson = lesson_with_animals();
    step(&lesson, 50);
    ck_assert_int_eq(prepare_fork(&lesson, 100), 0);
    give(&lesson, "{'cmd':'seek','tick':40}");
    ck_assert_int_ge(prepare_fork(&lesson, 100), 40);
    ck_assert(timeline_fork_is_prepared(lesson.timeline));
    give(&lesson, "{'cmd':'trim','tick':10}");
    ck_assert(!timeline_fork_is_prepared(lesson.timeline));
    lesson_end(&lesson);
}
END_TEST

START_TEST(what_is_not_there_is_not_found) {
    static const char *const commands[] = {
        "{'cmd':'checkout','branch':1}", "{'cmd':'name_branch','branch':1,'name':'x'}",
        "{'cmd':'delete_branch','branch':1}", "{'cmd':'bookmark','branch':7}",
        "{'cmd':'delete_bookmark','bookmark':1}"};
    Lesson lesson = lesson_with_animals();
    step(&lesson, 5);
    fork_at(&lesson, 2);
    give(&lesson, "{'cmd':'delete_branch','branch':1}");
    Error err;
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        ck_refused(offer(&lesson, ADA, &err, "%s", commands[i]), "There is no b");
        ck_assert_int_eq(err.code, ERROR_NOT_FOUND);
    }
    ck_refused(offer(&lesson, ADA, &err, "{'cmd':'delete_branch','branch':2}"), "is on branch 2");
    ck_assert_int_eq(err.code, ERROR_CONFLICT);
    ck_refused(offer(&lesson, ADA, &err, "{'cmd':'hello','key':'secret'}"), "no place");
    ck_assert_int_eq(playhead(&lesson).last_seq, lesson.receipt.seq);
    lesson_end(&lesson);
}
END_TEST

START_TEST(branches_and_bookmarks_have_limits) {
    Lesson lesson = lesson_start("main", NULL, 0);
    step(&lesson, 1);
    for (int i = 1; i < MAX_BRANCHES; i++) {
        give(&lesson, "{'cmd':'seek','tick':0,'seq':0}");
        give(&lesson, "{'cmd':'edge','mode':'wrap','branch':true}");
    }
    for (int i = 0; i < MAX_BOOKMARKS; i++)
        give(&lesson, "{'cmd':'bookmark'}");
    lesson_restart(&lesson);
    Error err;
    give(&lesson, "{'cmd':'seek','tick':0,'seq':0}");
    ck_refused(offer(&lesson, ADA, &err, "{'cmd':'edge','mode':'void','branch':true}"), "1000 br");
    ck_assert_int_eq(err.code, ERROR_FULL);
    ck_refused(offer(&lesson, ADA, &err, "{'cmd':'bookmark'}"), "1000 bookmarks");
    ck_assert_int_eq(err.code, ERROR_FULL);
    give(&lesson, "{'cmd':'delete_branch','branch':2}");
    give(&lesson, "{'cmd':'edge','mode':'void','branch':true}");
    ck_assert_int_eq(lesson.receipt.branch, MAX_BRANCHES + 1);
    lesson_end(&lesson);
}
END_TEST

static void sculpt_and_step(Lesson *lesson, int rounds) {
    for (int i = 0; i < rounds; i++) {
        give(lesson, "{'cmd':'sculpt','mode':'%s','size':150,'points':[[%d,128]]}",
             i % 2 ? "raise" : "lower", i * 7 % 256);
        step(lesson, 50);
    }
}

static int64_t settled_size(Lesson *lesson) {
    Error err;
    ck_ok(timeline_settle(lesson->timeline, &err));
    lesson_restart(lesson);
    return file_size(lesson->path);
}

START_TEST(deleting_and_trimming_give_space_back) {
    Lesson lesson = lesson_with_animals();
    sculpt_and_step(&lesson, 32);
    fork_at(&lesson, 100);
    sculpt_and_step(&lesson, 20);
    int64_t both = settled_size(&lesson);
    ck_assert_int_eq(timeline_bytes(lesson.timeline), both);

    give(&lesson, "{'cmd':'delete_branch','branch':1}");
    lesson_commit(&lesson);
    int64_t one = file_size(lesson.path);
    ck_assert_int_lt(one, both * 6 / 10);
    ck_assert_int_eq(timeline_bytes(lesson.timeline), one);
    ck_assert_int_eq(expect_sound(lesson.path).ticks, 100 + 1000);

    give(&lesson, "{'cmd':'seek','tick':50}");
    int64_t epoch = lesson.receipt.epoch;
    give(&lesson, "{'cmd':'trim','tick':1020}");
    ck_assert(lesson.receipt.tick == 1000 && lesson.receipt.epoch > epoch);
    lesson_commit(&lesson);
    ck_assert_int_lt(file_size(lesson.path), one / 2);
    ck_assert_int_eq(expect_sound(lesson.path).ticks, 100);
    fork_at(&lesson, 1020);
    give(&lesson, "{'cmd':'trim','tick':99999}");
    lesson_commit(&lesson);
    Verified left = expect_sound(lesson.path);
    ck_assert(left.branches == 2 && left.ticks == 0 && left.checkpoints == 2);
    lesson_end(&lesson);
}
END_TEST

enum { OLD_TICKS = 380, OLD_FORK = 350 };

// Rules that today's would not follow: an unseen hand moves the sheep, at each tick.
static void push_sheep(Lesson *lesson) {
    Animals *animals = &((World *)timeline_world(lesson->timeline))->animals;
    for (int i = 0; i < animals->count; i++)
        if (animals->species[i] == SPECIES_SHEEP)
            animals->x[i] += (128 - animals->x[i]) / 256;
}

// Ends as in a crash, with no checkpoint at the head. Fills in what each tick looked like.
static Lesson old_lesson(uint64_t seen[OLD_TICKS + 1]) {
    Lesson lesson = lesson_with_animals();
    seen[0] = shown_hash(&lesson);
    lesson_commit(&lesson); // Takes the tick's measures, before the hand moves anything.
    for (int tick = 1; tick <= OLD_TICKS; tick++) {
        push_sheep(&lesson);
        step(&lesson, 1);
        if (tick == 310)
            give(&lesson, "{'cmd':'spawn','species':'fox','x':250,'y':250,'count':1}");
        if (tick == 320)
            give(&lesson, "{'cmd':'spawn','species':'elephant','x':5,'y':250,'count':1}");
        if (tick == 321)
            give(&lesson, "{'cmd':'erase','size':20,'points':[[5,250]]}");
        if (tick == 330)
            give(&lesson, "{'cmd':'fill','biome':'sand','x':5,'y':5}");
        seen[tick] = shown_hash(&lesson);
    }
    lesson_commit(&lesson);
    lesson_close(&lesson);
    return lesson;
}

static void expect_replay(Lesson *lesson, const uint64_t *seen) {
    give(lesson, "{'cmd':'checkout','branch':1,'tick':0}");
    for (int tick = 0; tick <= OLD_TICKS; tick++) {
        ck_assert(shown_hash(lesson) == seen[tick]);
        step(lesson, 1);
    }
}

static bool state_has_hash(const Lesson *lesson, Moment moment) {
    Buffer state = {0};
    Error err;
    ck_ok(archive_state(lesson->path, moment, (StatePlace){0}, &state, &err));
    ck_assert_ptr_nonnull(strstr(buffer_text(&state), "\"swallow\""));
    bool has = strstr(buffer_text(&state), "\"hash\"");
    buffer_free(&state);
    return has;
}

START_TEST(a_recording_under_older_rules_plays_and_branches) {
    uint64_t seen[OLD_TICKS + 1];
    Lesson lesson = old_lesson(seen);
    Verified verified;
    Error err;
    ck_refused(archive_verify(lesson.path, &verified, &err), "at tick 1, seq 5: the simulation");
    run_sql(lesson.path, "UPDATE checkpoints SET rules = 0; UPDATE commands SET rules = 0");
    ck_assert_int_eq(expect_sound(lesson.path).ticks_of_other_rules, OLD_TICKS);

    lesson_open(&lesson);
    expect_replay(&lesson, seen);
    step(&lesson, 19);
    give(&lesson, "{'cmd':'seek','tick':%d}", OLD_FORK);
    give(&lesson, "{'cmd':'clear_waypoint','branch':true}");
    ck_assert(shown_hash(&lesson) == seen[OLD_FORK]);

    // The first fox is as hungry as at the checkpoint; the second came later, and starts afresh.
    const World *world = timeline_world(lesson.timeline);
    ck_assert_float_eq_tol(world->animals.hunger[animals_find(&world->animals, 39)], 10, 0.01);
    ck_assert_float_eq(world->animals.hunger[animals_find(&world->animals, 40)], 0);
    ck_assert_int_eq(world->last_animal, 41); // The elephant's, though it has gone.
    step(&lesson, 30);
    uint64_t hash = live_hash(&lesson);
    lesson_restart(&lesson);
    ck_assert(live_hash(&lesson) == hash);

    verified = expect_sound(lesson.path);
    ck_assert(verified.ticks == OLD_TICKS + 50 && verified.ticks_of_other_rules == OLD_TICKS);
    ck_assert(!state_has_hash(&lesson, (Moment){1, 300, ABSENT}));
    ck_assert(!state_has_hash(&lesson, (Moment){2, OLD_FORK - 1, ABSENT}));
    ck_assert(state_has_hash(&lesson, (Moment){2, OLD_FORK + 1, ABSENT}));
    ck_assert(state_has_hash(&lesson, (Moment){1, OLD_TICKS + 1, ABSENT}));
    lesson_end(&lesson);
}
END_TEST

START_TEST(an_old_branch_is_taken_up_under_the_new_rules) {
    Lesson lesson = lesson_with_animals();
    step(&lesson, 40);
    uint64_t head = live_hash(&lesson);
    fork_at(&lesson, 10);
    lesson_commit(&lesson);
    lesson_close(&lesson);
    run_sql(lesson.path, "UPDATE checkpoints SET rules = 0; UPDATE commands SET rules = 0");
    lesson_open(&lesson);
    give(&lesson, "{'cmd':'checkout','branch':1}");
    ck_assert(live_hash(&lesson) == head); // It was left with a checkpoint, which needs no rules.
    step(&lesson, 7);
    lesson_commit(&lesson);
    Verified verified = expect_sound(lesson.path);
    ck_assert(verified.ticks == 47 && verified.ticks_of_other_rules == 40);
    lesson_end(&lesson);
}
END_TEST

START_TEST(the_recording_wins_when_the_log_does_not_lead_to_it) {
    uint64_t seen[OLD_TICKS + 1];
    Lesson lesson = old_lesson(seen);
    lesson_open(&lesson);
    ck_assert(looks_hash(timeline_world(lesson.timeline)) == seen[OLD_TICKS]);
    expect_replay(&lesson, seen);
    lesson_end(&lesson);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_outline_hangs_each_branch_from_its_nearest_visible_ancestor);
    tcase_add_test(tests, a_branch_is_the_same_however_much_of_it_was_prepared);
    tcase_add_test(tests, a_branch_is_prepared_a_tick_at_a_time_and_afresh_after_a_trim);
    tcase_add_test(tests, what_is_not_there_is_not_found);
    tcase_add_test(tests, branches_and_bookmarks_have_limits);
    tcase_add_test(tests, deleting_and_trimming_give_space_back);
    tcase_add_test(tests, a_recording_under_older_rules_plays_and_branches);
    tcase_add_test(tests, an_old_branch_is_taken_up_under_the_new_rules);
    tcase_add_test(tests, the_recording_wins_when_the_log_does_not_lead_to_it);
}
