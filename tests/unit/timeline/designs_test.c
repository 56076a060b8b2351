// Invented species in a room's history: undo, revert and restarts.
#include "lesson.h"

enum { TEACHER = 13 };

#define UNDO "{'cmd':'undo'}"
#define WOLF "{'cmd':'species','name':'wolf','like':'fox'}"

static Species named(const Lesson *lesson, const char *name) {
    return settings_find_species(&live_world(lesson)->settings, name);
}

static int living(const Lesson *lesson, const char *name) {
    return world_population(live_world(lesson), named(lesson, name));
}

static const char *const undoable[] = {
    "{'cmd':'species','name':'yak','like':'wolf','home':'rock','grazes':true}",
    "{'cmd':'species','name':'wolf','size':7,'colour':'red','flies':true}",
    "{'cmd':'relation','species':'wolf','other':'swallow','eats':true,'feared':true}",
    "{'cmd':'remove_species','species':'wolf','erase':true}",
};

START_TEST(an_edit_that_is_undone_at_once_leaves_no_trace) {
    Lesson lesson = lesson_with_animals();
    give(&lesson, WOLF);
    give(&lesson, "{'cmd':'scatter','species':'wolf','count':5}");
    step(&lesson, 40);
    expect_no_trace(&lesson, undoable[_i]);
    end_sound(&lesson);
}

START_TEST(what_others_built_on_a_species_outlasts_its_undoing) {
    Lesson lesson = lesson_with_animals();
    give_as(&lesson, ADA, "{'cmd':'species','name':'wolf','like':'fox','size':17}");
    give_as(&lesson, BEN, "{'cmd':'species','name':'cub','like':'wolf'}");
    give_as(&lesson, BEN, "{'cmd':'relation','species':'cub','other':'wolf','follows':true}");
    give_as(&lesson, BEN, "{'cmd':'scatter','species':'cub','count':4}");
    give_as(&lesson, BEN, "{'cmd':'scatter','species':'wolf','count':3}");
    Species cub = named(&lesson, "cub");
    give_as(&lesson, ADA, UNDO);
    ck_assert_int_eq(named(&lesson, "wolf"), -1);
    ck_assert_int_eq(named(&lesson, "cub"), cub);
    ck_assert_int_eq(living(&lesson, "cub"), 4);
    const SpeciesInfo *info = world_species(live_world(&lesson), cub);
    ck_assert(info->size == 17 && info->owner == BEN && !info->relations[RELATION_FOLLOWS]);
    give_as(&lesson, TEACHER, "{'cmd':'revert','member':%d}", BEN);
    ck_assert_int_eq(named(&lesson, "cub"), -1);
    end_sound(&lesson);
}

START_TEST(erased_animals_never_come_back_as_another_species) {
    Lesson lesson = lesson_with_animals();
    for (int i = FIRST_SPECIES; i < MAX_SPECIES; i++)
        give_as(&lesson, TEACHER, "{'cmd':'species','name':'kind-%d','like':'sheep'}", i);
    give_as(&lesson, TEACHER, "{'cmd':'spawn','species':'kind-9','x':9,'y':9,'count':2}");
    give_as(&lesson, ADA, "{'cmd':'erase','size':60,'points':[[9,9]]}");
    give_as(&lesson, BEN, "{'cmd':'remove_species','species':'kind-9'}");
    give_as(&lesson, TEACHER, WOLF);
    ck_assert_int_eq(named(&lesson, "wolf"), 9);
    give_as(&lesson, ADA, UNDO);
    ck_assert_int_eq(living(&lesson, "wolf"), 0);
    Error err;
    ck_refused(offer(&lesson, BEN, &err, UNDO), "at most 64 species");
    end_sound(&lesson);
}

// The file is simulated again at the end, against its recording.
START_TEST(any_mix_of_designs_and_undos_stays_sound) {
    Lesson lesson = lesson_with_animals();
    mix_edits_and_undos(&lesson, (uint64_t)_i, random_design);
    end_sound(&lesson);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, an_edit_that_is_undone_at_once_leaves_no_trace, 0, 4);
    tcase_add_test(tests, what_others_built_on_a_species_outlasts_its_undoing);
    tcase_add_test(tests, erased_animals_never_come_back_as_another_species);
    tcase_add_loop_test(tests, any_mix_of_designs_and_undos_stays_sound, 0, SANITIZED ? 4 : 24);
}
