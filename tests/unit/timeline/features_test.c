// Fences, zones, nests, food and scent in a room's history: undo, rewinding, branches and restarts.
#include "lesson.h"

#include "common/memory.h"

#define UNDO "{'cmd':'undo'}"
#define FENCE "{'cmd':'fence','points':[[150,20],[150,230]]}"

static Lesson lesson_with_ants(void) {
    Lesson lesson = lesson_with_animals();
    give(&lesson, "{'cmd':'nest','x':60,'y':200}");
    give(&lesson, "{'cmd':'food','x':100,'y':180,'amount':200}");
    give(&lesson, "{'cmd':'spawn','species':'ant','x':60,'y':200,'count':40}");
    give(&lesson, "{'cmd':'zone','name':'Pen','points':[[0,0],[120,0],[120,250]]}");
    give(&lesson, FENCE);
    step(&lesson, 310);
    ck_assert_ptr_nonnull(live_world(&lesson)->features.lists[FEATURE_GLOW]);
    return lesson;
}

static int count_of(const Lesson *lesson, FeatureList list) {
    return features_count(&live_world(lesson)->features, list);
}

static const char *const undoable[] = {
    "{'cmd':'fence','points':[[10,10],[240,30],[100,100]]}",
    "{'cmd':'gate','x':150,'y':99,'width':25}",
    "{'cmd':'zone','name':'pen','points':[[5,5],[50,5],[50,50]]}",
    "{'cmd':'remove_zone','name':'Pen'}",
    "{'cmd':'erase','size':14,'points':[[80,150],[80,240]]}", // Scent, and some ants.
    "{'cmd':'erase','size':200,'points':[[100,190]]}",        // All of it.
};

START_TEST(an_edit_that_is_undone_at_once_leaves_no_trace) {
    Lesson lesson = lesson_with_ants();
    expect_no_trace(&lesson, undoable[_i]);
    end_sound(&lesson);
}

START_TEST(undoing_a_fence_takes_what_another_has_left_of_it) {
    Lesson lesson = lesson_with_animals();
    give_as(&lesson, ADA, FENCE);
    give_as(&lesson, BEN, "{'cmd':'gate','x':150,'y':99,'width':25}");
    give_as(&lesson, BEN, "{'cmd':'fence','points':[[10,10],[40,10]]}");
    give_as(&lesson, ADA, "{'cmd':'nest','x':60,'y':200}");
    step(&lesson, 20);
    give_as(&lesson, ADA, UNDO);
    give_as(&lesson, ADA, UNDO);
    ck_assert_int_eq(count_of(&lesson, FEATURE_FENCES), 1);
    ck_assert_int_eq(count_of(&lesson, FEATURE_SITES), 0);
    ck_assert_int_eq(features_fence(&live_world(&lesson)->features, 0)->owner, BEN);
    end_sound(&lesson);
}

START_TEST(the_past_has_its_own_scent_and_a_branch_goes_on_from_it) {
    Lesson lesson = lesson_with_ants();
    expect_own_past(&lesson, "'cmd':'edge','mode':'bounce'");
    end_sound(&lesson);
}

static Command random_edit(Random *random) {
    int x = (int)random_below(random, 256), y = (int)random_below(random, 256);
    switch (random_below(random, 8)) {
    case 0:
        return parse("{'cmd':'fence','points':[[%d,%d],[%d,%d],[128,9]]}", x, y, y, x);
    case 1:
        return parse("{'cmd':'gate','x':%d,'y':%d,'width':90}", x, y);
    case 2:
        return parse("{'cmd':'zone','name':'%d','points':[[%d,%d],[0,0],[0,250]]}", x % 3, x, y);
    case 3:
        return parse("{'cmd':'remove_zone','name':'%d'}", x % 3);
    case 4:
        return parse("{'cmd':'%s','x':%d,'y':%d}", y % 2 ? "nest" : "food", x, y);
    case 5:
        return parse("{'cmd':'spawn','species':'ant','x':%d,'y':%d,'count':9}", x, y);
    default:
        return parse("{'cmd':'erase','size':%d,'points':[[%d,%d]]}", x / 2, x, y);
    }
}

// The file is simulated again at the end, against its recording.
START_TEST(any_mix_of_edits_and_undos_stays_sound) {
    Lesson lesson = lesson_with_ants();
    mix_edits_and_undos(&lesson, (uint64_t)_i, random_edit);
    end_sound(&lesson);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, an_edit_that_is_undone_at_once_leaves_no_trace, 0,
                        COUNT_OF(undoable));
    tcase_add_test(tests, undoing_a_fence_takes_what_another_has_left_of_it);
    tcase_add_test(tests, the_past_has_its_own_scent_and_a_branch_goes_on_from_it);
    tcase_add_loop_test(tests, any_mix_of_edits_and_undos_stays_sound, 0, SANITIZED ? 3 : 16);
}
