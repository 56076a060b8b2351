// Undo and revert, case by case, and a student's share.
#include "lesson.h"

#include <stdio.h>

#include "common/memory.h"
#include "timeline/share.h"
#include "timeline/timeline_internal.h"
#include "timeline/undo.h"

enum { TEACHER = 13 };

#define UNDO "{'cmd':'undo'}"
#define STRIPE(biome, more)                                                                        \
    "{'cmd':'paint','biome':'" biome "','size':30,'points':[[20,60],[200,70]]" more "}"
#define DAB "{'cmd':'paint','biome':'ice','size':6,'points':[[%d,20]],'gesture':%d}"
#define MOUND "{'cmd':'sculpt','mode':'raise','size':120,'strength':1,'points':[[100,150]]}"
#define FILL "{'cmd':'fill','biome':'water','x':110,'y':150}"
#define ERASE_ALL "{'cmd':'erase','size':200,'points':[[60,60],[196,60],[196,196],[60,196]]}"

static Biome biome_at(const Lesson *lesson, int x, int y) {
    return ground_biome(&live_world(lesson)->ground, x, y);
}

static uint64_t layer_hash(const Lesson *lesson, Layer layer) {
    const Ground *ground = &live_world(lesson)->ground;
    uint64_t hash = 0;
    for (int slot = 0; slot < ground_slot_count(ground); slot++)
        if (ground_slot_layer(ground, slot) == layer)
            hash = maths_hash(hash, ground->tiles[slot]->hash.low);
    return hash;
}

static Lesson empty_lesson(void) {
    Lesson lesson = lesson_start("main", NULL, 0);
    give(&lesson, "{'cmd':'pause'}");
    return lesson;
}

// Nothing at all may have changed.
static void expect_refusal(Lesson *lesson, int64_t member, const char *command, ErrorCode code,
                           const char *words) {
    Playhead before = playhead(lesson);
    uint64_t hash = live_hash(lesson);
    Error err;
    ck_refused(offer(lesson, member, &err, "%s", command), words);
    ck_assert_int_eq(err.code, code);
    ck_assert_int_eq(playhead(lesson).last_seq, before.last_seq);
    ck_assert_int_eq(playhead(lesson).at.branch, before.at.branch);
    ck_assert_uint_eq(live_hash(lesson), hash);
}

// Makes all that has been done seem older.
static void wait_seconds(Lesson *lesson, int seconds) {
    char sql[100];
    snprintf(sql, sizeof sql, "UPDATE commands SET time = time - %d", seconds);
    lesson_commit(lesson);
    lesson_close(lesson);
    run_sql(lesson->path, sql);
    lesson_open(lesson);
}

static const char *const edits[] = {
    "{'cmd':'spawn','species':'fox','x':50,'y':50,'count':5}",
    "{'cmd':'scatter','species':'swallow','count':20}",
    "{'cmd':'obstacle','kind':'tree','x':128,'y':128}",
    STRIPE("ice", ""),
    FILL,
    MOUND,
    "{'cmd':'sculpt','mode':'smooth','size':90,'points':[[100,170]]}",
    ERASE_ALL,
    "{'cmd':'erase','size':0,'points':[[128,128]]}",
    "{'cmd':'waypoint','species':'sheep','x':5,'y':6}",
    "{'cmd':'waypoint','species':'fox','x':5,'y':6}",
    "{'cmd':'clear_waypoint'}",
    "{'cmd':'set','species':'sheep','param':'danger-zone','value':45.3}", // It pushes two along.
    "{'cmd':'set','species':'sheep','param':'max-velocity','value':2}",
    "{'cmd':'edge','mode':'wrap'}",
    "{'cmd':'foraging','on':true}",
    "{'cmd':'foraging','on':false,'regrowth':7.5}",
};

START_TEST(each_kind_of_edit_is_undone) {
    Lesson lesson = lesson_with_animals();
    give(&lesson, "{'cmd':'waypoint','species':'sheep','x':99,'y':99}");
    step(&lesson, 20);
    uint64_t before = shown_hash(&lesson);
    give_as(&lesson, BEN, "%s", edits[_i]);
    int64_t seq = lesson.receipt.seq;
    uint64_t after = shown_hash(&lesson);
    ck_assert_uint_ne(after, before);
    give_as(&lesson, BEN, UNDO);
    ck_assert_uint_eq(shown_hash(&lesson), before);
    expect_refusal(&lesson, BEN, UNDO, ERROR_NOT_FOUND, "You have nothing to undo.");

    step(&lesson, 10);
    uint64_t hash = live_hash(&lesson);
    lesson_restart(&lesson);
    ck_assert_uint_eq(live_hash(&lesson), hash);
    give(&lesson, "{'cmd':'seek','tick':20,'seq':%d}", (int)seq);
    ck_assert_uint_eq(shown_hash(&lesson), after);
    end_sound(&lesson);
}

START_TEST(later_paint_survives_and_the_first_ground_comes_back) {
    Lesson lesson = empty_lesson();
    uint64_t first = shown_hash(&lesson);
    const char *biome = _i ? "ice" : "sand";
    give_as(&lesson, ADA, STRIPE("ice", ""));
    give_as(&lesson, BEN, "{'cmd':'paint','biome':'%s','size':40,'points':[[100,65]]}", biome);
    give_as(&lesson, ADA, UNDO);
    ck_assert_int_eq(biome_at(&lesson, 30, 60), BIOME_GRASS);
    ck_assert_int_eq(biome_at(&lesson, 100, 65), _i ? BIOME_ICE : BIOME_SAND);
    give_as(&lesson, BEN, UNDO);
    ck_assert_uint_eq(shown_hash(&lesson), first);
    end_sound(&lesson);
}

START_TEST(sculpting_and_filling_leave_each_other_alone) {
    Lesson lesson = empty_lesson();
    uint64_t first = shown_hash(&lesson), hills = layer_hash(&lesson, LAYER_HEIGHT);
    give_as(&lesson, TEACHER, "{'cmd':'paint','biome':'rock','size':3,'points':[[250,5]]}");
    uint64_t speck = layer_hash(&lesson, LAYER_BIOME);
    give_as(&lesson, TEACHER,
            "{'cmd':'paint','biome':'grass','shape':'square','size':200,'points':[[100,150]]}");
    give_as(&lesson, ADA, MOUND);
    give_as(&lesson, BEN, FILL);
    uint64_t pond = layer_hash(&lesson, LAYER_BIOME);
    give_as(&lesson, ADA, UNDO);
    ck_assert_uint_eq(layer_hash(&lesson, LAYER_HEIGHT), hills);
    ck_assert_uint_eq(layer_hash(&lesson, LAYER_BIOME), pond);
    give_as(&lesson, TEACHER, UNDO); // The fill is made again, on a mound that is no longer there.
    ck_assert_uint_eq(layer_hash(&lesson, LAYER_BIOME), pond);

    give_as(&lesson, ADA, MOUND);
    uint64_t mound = layer_hash(&lesson, LAYER_HEIGHT);
    give_as(&lesson, BEN, UNDO);
    ck_assert_uint_eq(layer_hash(&lesson, LAYER_HEIGHT), mound);
    ck_assert_uint_eq(layer_hash(&lesson, LAYER_BIOME), speck);
    give_as(&lesson, ADA, UNDO);
    give_as(&lesson, TEACHER, UNDO);
    ck_assert_uint_eq(shown_hash(&lesson), first);
    end_sound(&lesson);
}

START_TEST(smoothing_carries_a_change_further) {
    uint64_t hashes[2];
    for (int undone = 0; undone < 2; undone++) {
        Lesson lesson = lesson_start(undone ? "undone" : "never", NULL, 0);
        if (undone) // Wholly within the first tile.
            give(&lesson,
                 "{'cmd':'sculpt','mode':'raise','size':30,'strength':1,'points':[[44,30]]}");
        for (int x = 55; x < 200; x += 5)
            give_as(&lesson, BEN,
                    "{'cmd':'sculpt','mode':'smooth','size':40,'strength':1,'points':[[%d,30]]}",
                    x);
        if (undone)
            give(&lesson, UNDO);
        hashes[undone] = layer_hash(&lesson, LAYER_HEIGHT);
        end_sound(&lesson);
    }
    ck_assert_uint_eq(hashes[1], hashes[0]);
}

START_TEST(a_later_setting_stays_without_what_was_pushed_along) {
    Lesson lesson = empty_lesson();
    Settings expected = settings_initial(FIRST_MODEL);
    give_as(&lesson, ADA, "{'cmd':'set','species':'sheep','param':'danger-zone','value':45}");
    give_as(&lesson, BEN, "{'cmd':'set','species':'sheep','param':'comfort-zone','value':20}");
    give_as(&lesson, ADA, UNDO);
    expected.params[SPECIES_SHEEP][PARAM_COMFORT_ZONE] = 20;
    ck_assert(settings_same(&live_world(&lesson)->settings, &expected));
    end_sound(&lesson);
}

START_TEST(what_was_unmade_does_not_come_back_with_an_erase) {
    Lesson lesson = empty_lesson();
    give_as(&lesson, ADA, "{'cmd':'spawn','species':'sheep','x':50,'y':50,'count':5,'gesture':1}");
    give_as(&lesson, ADA, "{'cmd':'obstacle','kind':'tree','x':9,'y':9,'gesture':1}");
    give_as(&lesson, TEACHER, "{'cmd':'spawn','species':'penguin','x':150,'y':50}");
    step(&lesson, 5);
    give_as(&lesson, BEN, ERASE_ALL);
    give_as(&lesson, ADA, UNDO);
    give_as(&lesson, BEN, UNDO);
    ck_assert_int_eq(live_world(&lesson)->obstacles.count, 0);
    ck_assert_int_eq(live_world(&lesson)->animals.count, 1);
    ck_assert_int_eq(live_world(&lesson)->animals.id[0], 6);
    end_sound(&lesson);
}

START_TEST(nothing_comes_back_inside_an_obstacle) {
    Lesson lesson = empty_lesson();
    const char *sheep = "{'cmd':'spawn','species':'sheep','x':100,'y':100}";
    const char *boulder = "{'cmd':'obstacle','kind':'boulder','x':101,'y':100}";
    give_as(&lesson, ADA, "%s", _i ? sheep : boulder);
    give_as(&lesson, BEN, ERASE_ALL);
    give_as(&lesson, ADA, "%s", _i ? boulder : sheep);
    give_as(&lesson, BEN, UNDO);
    const Animals *animals = &live_world(&lesson)->animals;
    ck_assert_int_eq(animals->count + live_world(&lesson)->obstacles.count, 2);
    ck_assert_float_ge(hypotf(animals->x[0] - 101, animals->y[0] - 100), 16);
    end_sound(&lesson);
}

START_TEST(a_full_world_refuses_until_there_is_room) {
    Lesson lesson = empty_lesson();
    give_as(&lesson, ADA, "{'cmd':'scatter','species':'sheep','count':2}");
    give_as(&lesson, BEN, ERASE_ALL);
    give_as(&lesson, ADA, "{'cmd':'scatter','species':'swallow','count':19999}");
    expect_refusal(&lesson, BEN, UNDO, ERROR_FULL, "this world holds 20000 animals");
    give_as(&lesson, ADA, UNDO);
    give_as(&lesson, BEN, UNDO);
    ck_assert_int_eq(live_world(&lesson)->animals.count, 2);
    end_sound(&lesson);
}

// Each dab is given a gesture, and then one undo leaves those that are marked.
static const struct {
    const char *gestures; // A space is five seconds, and a full stop is a minute.
    const char *left;
} gestures[] = {
    {"1222", "x---"},   {"11 11", "-- --"}, {"11.11", "xx --"},
    {"12121", "-x-x-"}, {"12 1", "xx -"},   {"1231", "xxx-"},
};

START_TEST(a_gesture_is_one_unit) {
    Lesson lesson = empty_lesson();
    const char *script = gestures[_i].gestures;
    for (int i = 0; script[i]; i++) {
        if (script[i] < '0') {
            wait_seconds(&lesson, script[i] == ' ' ? 5 : 60);
            continue;
        }
        give_as(&lesson, ADA, DAB, 10 + 10 * i, script[i] - '0');
        give_as(&lesson, BEN, "{'cmd':'obstacle','kind':'bush','x':%d,'y':99,'gesture':1}", 20 * i);
    }
    int bushes = live_world(&lesson)->obstacles.count;
    give_as(&lesson, ADA, UNDO);
    for (int i = 0; script[i]; i++)
        ck_assert_int_eq(biome_at(&lesson, 10 + 10 * i, 20) == BIOME_ICE,
                         gestures[_i].left[i] == 'x');
    ck_assert_int_eq(live_world(&lesson)->obstacles.count, bushes);
    end_sound(&lesson);
}

START_TEST(a_revert_covers_what_still_stands_since_a_point) {
    static const char *const bounds[] = {"", ",'seq':6", ",'tick':7", ",'seconds':30"};
    Lesson lesson = empty_lesson();
    give_as(&lesson, BEN, DAB, 10, 1);
    give_as(&lesson, ADA, DAB, 20, 1);
    wait_seconds(&lesson, 60);
    step(&lesson, 7);
    give_as(&lesson, ADA, DAB, 30, 2);
    give_as(&lesson, BEN, DAB, 40, 2);
    ck_assert_int_eq(lesson.receipt.seq, 6);
    give_as(&lesson, BEN, DAB, 30, 3);
    give_as(&lesson, BEN, DAB, 50, 4);
    give_as(&lesson, BEN, UNDO);
    give_as(&lesson, TEACHER, "{'cmd':'revert','member':%d%s}", BEN, bounds[_i]);
    for (int x = 10; x <= 50; x += 10)
        ck_assert_int_eq(biome_at(&lesson, x, 20) == BIOME_ICE, x == 10 ? _i > 0 : x <= 30);
    expect_refusal(&lesson, TEACHER, "{'cmd':'revert','member':12,'tick':7}", ERROR_NOT_FOUND,
                   "no edits to take back");
    expect_refusal(&lesson, TEACHER, UNDO, ERROR_NOT_FOUND, "nothing to undo");
    if (_i > 0)
        give_as(&lesson, BEN, UNDO);
    ck_assert_int_eq(biome_at(&lesson, 10, 20), BIOME_GRASS);
    end_sound(&lesson);
    ck_assert_int_eq(run_sql(lesson.path, "SELECT member FROM commands WHERE instr(command,"
                                          " CAST('member' AS BLOB) || x'0c')"),
                     TEACHER);
}

START_TEST(an_undo_in_the_past_starts_a_branch_from_that_moment) {
    Lesson lesson = empty_lesson();
    give_as(&lesson, ADA, DAB, 10, 1);
    step(&lesson, 5);
    give_as(&lesson, ADA, DAB, 20, 2);
    step(&lesson, 5);
    give_as(&lesson, BEN, DAB, 30, 1);
    give_as(&lesson, ADA, UNDO);
    int epoch = (int)lesson.receipt.epoch;
    give(&lesson, "{'cmd':'seek','tick':7}");
    expect_refusal(&lesson, ADA, UNDO, ERROR_IN_PAST, "\"branch\":true");
    expect_refusal(&lesson, BEN, "{'cmd':'undo','branch':true}", ERROR_NOT_FOUND, "nothing");
    Error err;
    ck_refused(offer(&lesson, ADA, &err, "{'cmd':'undo','branch':true,'epoch':%d}", epoch),
               "jumped");

    give_as(&lesson, ADA,
            "{'cmd':'undo','branch':true}"); // Here the second dab has not been undone yet.
    ck_assert_int_eq(lesson.receipt.branch, 2);
    ck_assert_int_eq(biome_at(&lesson, 10, 20), BIOME_ICE);
    ck_assert_int_eq(biome_at(&lesson, 20, 20), BIOME_GRASS);
    give(&lesson, "{'cmd':'delete_branch','branch':1}");
    lesson_restart(&lesson);
    give_as(&lesson, ADA, UNDO);
    ck_assert_int_eq(biome_at(&lesson, 10, 20), BIOME_GRASS);
    expect_refusal(&lesson, ADA, UNDO, ERROR_NOT_FOUND, "nothing");
    end_sound(&lesson);
}

START_TEST(what_was_trimmed_stays) {
    Lesson lesson = empty_lesson();
    give_as(&lesson, ADA, DAB, 10, 1);
    give_as(&lesson, TEACHER, DAB, 200, 1);
    step(&lesson, 310);
    give_as(&lesson, ADA, DAB, 20, 2);
    give_as(&lesson, BEN, DAB, 200, 1);
    give_as(&lesson, TEACHER, UNDO);
    give(&lesson, "{'cmd':'trim','tick':305}");
    give_as(&lesson, ADA, UNDO);
    ck_assert_int_eq(biome_at(&lesson, 10, 20), BIOME_ICE);
    ck_assert_int_eq(biome_at(&lesson, 20, 20), BIOME_GRASS);
    expect_refusal(&lesson, ADA, UNDO, ERROR_NOT_FOUND, "nothing");
    // What lay under the teacher's dab is gone, and so Ben's would uncover ice that was undone.
    expect_refusal(&lesson, BEN, UNDO, ERROR_NOT_FOUND, "trimmed");
    end_sound(&lesson);
}

START_TEST(work_that_runs_out_of_time_is_refused) {
    Lesson lesson = lesson_with_animals();
    give_as(&lesson, BEN, _i ? ERASE_ALL : STRIPE("ice", ""));
    give(&lesson, STRIPE("sand", ""));
    UndoStack stack = undo_stack_new(&lesson.timeline->history);
    Undoing undoing = {0};
    Error err;
    ck_ok(undo_stack_read(&stack, 1, &err));
    stack.entries[1].undone = true;
    UndoPlan job = {lesson.timeline, live_world(&lesson), NULL, &stack, &(int){1}, 1, .seconds = 0};
    ck_refused(undo_plan(&job, &undoing, &(bool){0}, &err), "Take back less, or rewind.");
    ck_assert_int_eq(err.code, ERROR_LIMIT);
    undo_free(&undoing);
    undo_stack_free(&stack);
    end_sound(&lesson);
}

START_TEST(an_undo_reaches_past_many_later_edits) {
    Lesson lesson = empty_lesson();
    give_as(&lesson, BEN, STRIPE("sand", ""));
    for (int i = 0; i < 500; i++) // The log is read in several pages.
        give(&lesson, "{'cmd':'paint','biome':'ice','size':9,'points':[[30,60]]}");
    give_as(&lesson, TEACHER, "{'cmd':'revert','member':%d}", ADA);
    ck_assert_int_eq(biome_at(&lesson, 30, 60), BIOME_SAND);
    give_as(&lesson, BEN, UNDO);
    ck_assert_int_eq(biome_at(&lesson, 30, 60), BIOME_GRASS);
    expect_refusal(&lesson, ADA, UNDO, ERROR_NOT_FOUND, "nothing");
    end_sound(&lesson);
}

START_TEST(a_damaged_log_is_refused) {
    static const char *const faults[] = {"takes_back = x'7f'", "takes_back = x'0180'",
                                         "gesture = -2", "command = x'c1'"};
    Lesson lesson = empty_lesson();
    give_as(&lesson, ADA, DAB, 10, 1);
    give_as(&lesson, BEN, DAB, 10, 1);
    Error err;
    ck_ok(timeline_settle(lesson.timeline, &err));
    lesson_close(&lesson);
    char sql[100];
    snprintf(sql, sizeof sql, "UPDATE commands SET %s WHERE seq = 3", faults[_i]);
    run_sql(lesson.path, sql);
    lesson_open(&lesson);
    expect_refusal(&lesson, ADA, UNDO, ERROR_DAMAGED, "damaged");
    lesson_end(&lesson);
}

static int share_of(Lesson *lesson, int64_t member) {
    Rebuilt now;
    Error err;
    Timeline *timeline = lesson->timeline;
    ck_ok(timeline_rebuild(timeline, timeline_branch(timeline), timeline->history.room.at, &now,
                           &err));
    int count = share_count(&now.world.animals, member);
    world_free(&now.world);
    return count;
}

START_TEST(a_share_is_the_living_animals_spawned_on_this_lineage) {
    Lesson lesson = empty_lesson();
    give_as(&lesson, ADA, "{'cmd':'spawn','species':'sheep','x':20,'y':20,'count':3}");
    give_as(&lesson, BEN, "{'cmd':'spawn','species':'sheep','x':220,'y':20,'count':4}");
    step(&lesson, 5);
    give_as(&lesson, ADA, "{'cmd':'spawn','species':'penguin','x':20,'y':220,'count':5}");
    ck_assert_int_eq(share_of(&lesson, ADA), 8);
    ck_assert_int_eq(share_of(&lesson, TEACHER), 0);
    give_as(&lesson, BEN, "{'cmd':'erase','size':100,'points':[[20,20]]}");
    ck_assert_int_eq(share_of(&lesson, ADA), 5);
    give_as(&lesson, BEN, UNDO);
    ck_assert_int_eq(share_of(&lesson, ADA), 8);
    ck_assert_int_eq(share_of(&lesson, BEN), 4);

    give(&lesson, "{'cmd':'seek','tick':2}");
    ck_assert_int_eq(share_of(&lesson, ADA), 3);
    give_as(&lesson, BEN,
            "{'cmd':'scatter','species':'swallow','count':9,'branch':true}"); // The same ids.
    step(&lesson, 310);
    give(&lesson, "{'cmd':'trim','tick':310}");
    lesson_restart(&lesson);
    ck_assert_int_eq(share_of(&lesson, ADA), 3);
    ck_assert_int_eq(share_of(&lesson, BEN), 13);
    end_sound(&lesson);
}

START_TEST(the_archive_gives_the_world_at_a_moment) {
    Lesson lesson = lesson_with_animals();
    step(&lesson, 9);
    give_as(&lesson, ADA, UNDO);
    uint64_t hash = live_hash(&lesson);
    step(&lesson, 9);
    lesson_commit(&lesson);
    World world;
    Error err;
    ck_ok(archive_world(lesson.path, (Moment){1, 9, ABSENT}, &world, &err));
    ck_assert_uint_eq(world_hash(&world), hash);
    world_free(&world);
    ck_refused(archive_world(lesson.path, (Moment){2, 9, ABSENT}, &world, &err), "no branch 2");
    lesson_end(&lesson);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, each_kind_of_edit_is_undone, 0, COUNT_OF(edits));
    tcase_add_loop_test(tests, later_paint_survives_and_the_first_ground_comes_back, 0, 2);
    tcase_add_test(tests, sculpting_and_filling_leave_each_other_alone);
    tcase_add_test(tests, smoothing_carries_a_change_further);
    tcase_add_test(tests, a_later_setting_stays_without_what_was_pushed_along);
    tcase_add_test(tests, what_was_unmade_does_not_come_back_with_an_erase);
    tcase_add_loop_test(tests, nothing_comes_back_inside_an_obstacle, 0, 2);
    tcase_add_test(tests, a_full_world_refuses_until_there_is_room);
    tcase_add_loop_test(tests, a_gesture_is_one_unit, 0, COUNT_OF(gestures));
    tcase_add_loop_test(tests, a_revert_covers_what_still_stands_since_a_point, 0, 4);
    tcase_add_test(tests, an_undo_in_the_past_starts_a_branch_from_that_moment);
    tcase_add_test(tests, what_was_trimmed_stays);
    tcase_add_loop_test(tests, work_that_runs_out_of_time_is_refused, 0, 2);
    tcase_add_test(tests, an_undo_reaches_past_many_later_edits);
    tcase_add_loop_test(tests, a_damaged_log_is_refused, 0, 4);
    tcase_add_test(tests, a_share_is_the_living_animals_spawned_on_this_lineage);
    tcase_add_test(tests, the_archive_gives_the_world_at_a_moment);
}
