// Genes and disease in a room's history: undo, rewinding, branches and restarts.
#include "lesson.h"

#include "common/memory.h"

static Lesson lesson_with_both(void) {
    Lesson lesson = lesson_with_animals();
    give(&lesson, "{'cmd':'foraging','on':true,'regrowth':5}");
    give(&lesson, "{'cmd':'set','species':'sheep','param':'birth-rate','value':10}");
    give(&lesson, "{'cmd':'inherit','species':'sheep','param':'shade'}");
    give(&lesson, "{'cmd':'disease','transmission':0.05,'duration':8,'lethality':0.2}");
    give(&lesson, "{'cmd':'infect','species':'sheep','count':3}");
    step(&lesson, 200);
    ck_assert_uint_gt(live_world(&lesson)->tallies[0].births, 0);
    return lesson;
}

static int count_in(const Lesson *lesson, Health health) {
    const Animals *animals = &live_world(lesson)->animals;
    int count = 0;
    for (int i = 0; i < animals->count; i++)
        count += animals->health[i] == health;
    return count;
}

static const char *const undoable[] = {
    "{'cmd':'inherit','species':'swallow','param':'view-angle'}",
    "{'cmd':'inherit','species':'sheep','param':'shade','spread':0.5}",
    "{'cmd':'inherit','species':'sheep','param':'shade','mutation':0.5}",
    "{'cmd':'inherit','species':'sheep','param':'shade','on':false}",
    "{'cmd':'disease','range':50}",
    "{'cmd':'disease','on':false}",
    "{'cmd':'infect','count':5}",
    "{'cmd':'vaccinate','share':0.7}",
    "{'cmd':'erase','size':200,'points':[[0,100],[256,100]]}",
};

START_TEST(an_edit_that_is_undone_at_once_leaves_no_trace) {
    Lesson lesson = lesson_with_both();
    Features before = features_share(&live_world(&lesson)->features);
    expect_no_trace(&lesson, undoable[_i]);
    const Features *after = &live_world(&lesson)->features;
    ck_assert(list_same(before.lists[FEATURE_CASES], after->lists[FEATURE_CASES]));
    ck_assert_mem_eq(&features_histogram(&before, 0)->start, &features_histogram(after, 0)->start,
                     sizeof(Bins));
    features_free(&before);
    end_sound(&lesson);
}

START_TEST(a_later_undo_changes_only_those_that_are_still_as_the_edit_left_them) {
    Lesson lesson = lesson_with_animals();
    give(&lesson, "{'cmd':'disease','transmission':0,'duration':2}");
    give_as(&lesson, BEN, "{'cmd':'infect','species':'swallow','count':2}");
    step(&lesson, 70);
    give_as(&lesson, BEN, "{'cmd':'infect','species':'swallow','count':3}");
    give_as(&lesson, BEN, "{'cmd':'vaccinate','share':1}");
    step(&lesson, 10);
    give(&lesson, "{'cmd':'revert','member':%d}", BEN);
    ck_assert_int_eq(count_in(&lesson, HEALTH_SICK), 0);
    ck_assert_int_eq(count_in(&lesson, HEALTH_IMMUNE), 2);
    ck_assert_int_eq(features_count(&live_world(&lesson)->features, FEATURE_CASES), 2);
    end_sound(&lesson);
}

START_TEST(the_past_has_its_own_cases_and_histograms_and_a_branch_goes_on_from_it) {
    Lesson lesson = lesson_with_both();
    expect_own_past(&lesson, "'cmd':'disease'");
    end_sound(&lesson);
}

static Command random_edit(Random *random) {
    static const char *const names[] = {"sheep", "wolf", "hare", "ant"};
    int x = (int)random_below(random, 256), y = (int)random_below(random, 256);
    switch (random_below(random, 8)) {
    case 0:
    case 1:
        return parse("{'cmd':'inherit','species':'%s','param':'%s','spread':%g,'on':%s}",
                     names[x % 4], gene_info[y % GENE_COUNT].word.name, x / 256.0,
                     x % 5 ? "true" : "false");
    case 2:
        return parse("{'cmd':'disease','range':%d,'duration':1,'on':%s}", 1 + x % 100,
                     y % 4 ? "true" : "false");
    case 3:
        return parse("{'cmd':'infect','x':%d,'y':%d,'count':4}", x, y);
    case 4:
        return parse("{'cmd':'vaccinate','size':60,'points':[[%d,%d]]}", x, y);
    default:
        return random_design(random);
    }
}

// The file is simulated again at the end, against its recording.
START_TEST(any_mix_of_edits_and_undos_stays_sound) {
    Lesson lesson = lesson_with_both();
    mix_edits_and_undos(&lesson, (uint64_t)_i, random_edit);
    end_sound(&lesson);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, an_edit_that_is_undone_at_once_leaves_no_trace, 0,
                        COUNT_OF(undoable));
    tcase_add_test(tests, a_later_undo_changes_only_those_that_are_still_as_the_edit_left_them);
    tcase_add_test(tests, the_past_has_its_own_cases_and_histograms_and_a_branch_goes_on_from_it);
    tcase_add_loop_test(tests, any_mix_of_edits_and_undos_stays_sound, 0, SANITIZED ? 3 : 16);
}
