// Undo tells the truth, and keeps to the rules.
#include "lesson.h"

#include "common/memory.h"
#include "sim/edit.h"
#include "sim/measures.h"
#include "timeline/restore.h"

enum { TEACHER = 13, SEEDS = 12 };

#define UNDO "{'cmd':'undo'}"
#define REVERT_BEN "{'cmd':'revert','member':12}"
#define ERASE_ALL "{'cmd':'erase','size':200,'points':[[60,60],[196,60],[196,196],[60,196]]}"

static Lesson empty_lesson(void) {
    Lesson lesson = lesson_start("main", NULL, 0);
    give_as(&lesson, TEACHER, "{'cmd':'pause'}");
    return lesson;
}

static int count_owned(const Lesson *lesson, int64_t member) {
    const Animals *animals = &live_world(lesson)->animals;
    int count = 0;
    for (int i = 0; i < animals->count; i++)
        count += animals->owner[i] == member;
    return count;
}

static Lesson living_lesson(int model) {
    Lesson lesson = empty_lesson();
    give_as(&lesson, TEACHER, "{'cmd':'model','model':%d}", model);
    give_as(&lesson, TEACHER, "{'cmd':'foraging','on':true}");
    give_as(&lesson, TEACHER,
            "{'cmd':'set','species':'sheep','param':'informed-share','value':0.3}");
    give_as(&lesson, TEACHER, "{'cmd':'set','species':'sheep','param':'birth-rate','value':10}");
    give_as(&lesson, TEACHER,
            "{'cmd':'set','species':'sheep','param':'breeding-energy','value':30}");
    give_as(&lesson, TEACHER, "{'cmd':'waypoint','species':'sheep','x':128,'y':128}");
    return lesson;
}

START_TEST(erases_that_are_undone_at_once_in_any_order_leave_no_trace) {
    Random random = {(uint64_t)_i};
    Lesson lesson = living_lesson(FIRST_MODEL + _i % 2);
    give(&lesson, "{'cmd':'scatter','species':'sheep','count':80}");
    give(&lesson, "{'cmd':'scatter','species':'swallow','count':30}");
    give(&lesson, "{'cmd':'scatter','species':'fox','count':4}");
    give(&lesson, "{'cmd':'set','species':'fox','param':'appetite','value':100}");
    for (int i = 0; i < 12; i++)
        give(&lesson, "{'cmd':'obstacle','kind':'boulder','x':%d,'y':%d}", 20 * i + 10,
             (int)random_below(&random, 256));
    for (int round = 0; round < 4; round++) {
        step(&lesson, 20 + (int)random_below(&random, 100));
        World before = world_copy(live_world(&lesson));
        int erases[3] = {0}, left = 2 + (int)random_below(&random, 5);
        for (int i = 0; i < left; i++) {
            int member = (int)random_below(&random, 3);
            erases[member]++;
            give_as(&lesson, 20 + member, "{'cmd':'erase','size':70,'points':[[%d,%d]]}",
                    (int)before.animals.x[random_below(&random, 50)],
                    (int)before.animals.y[random_below(&random, 50)]);
        }
        ck_assert_uint_ne(live_hash(&lesson), world_hash(&before));
        if (round == 2)
            lesson_restart(&lesson);
        while (left > 0) {
            int member = (int)random_below(&random, 3);
            if (erases[member]-- <= 0)
                continue;
            give_as(&lesson, 20 + member, UNDO);
            left--;
        }
        ck_assert_uint_eq(live_hash(&lesson), world_hash(&before));
        ck_assert_mem_eq(live_world(&lesson)->animals.owner, before.animals.owner,
                         (size_t)before.animals.count * sizeof(int64_t));
        world_free(&before);
    }
    end_sound(&lesson);
}

static double work_of_sheep(const Lesson *lesson) {
    return measures_take(live_world(lesson)).values[SPECIES_SHEEP][MEASURE_ENERGY_SPENT];
}

START_TEST(the_young_go_with_those_that_were_placed_and_their_work_stays) {
    Lesson lesson = living_lesson(LATEST_MODEL);
    give_as(&lesson, ADA, "{'cmd':'spawn','species':'sheep','x':60,'y':60,'count':10}");
    give_as(&lesson, BEN, "{'cmd':'spawn','species':'sheep','x':190,'y':60,'count':10}");
    give_as(&lesson, BEN, "{'cmd':'spawn','species':'sheep','x':60,'y':190,'count':10}");
    step(&lesson, 400);
    lesson_restart(&lesson);
    int adas = count_owned(&lesson, ADA), bens = count_owned(&lesson, BEN);
    ck_assert_int_gt(adas, 10);
    ck_assert_int_eq(adas + bens, live_world(&lesson)->animals.count);
    double work = work_of_sheep(&lesson);

    give_as(&lesson, BEN, UNDO);
    ck_assert_int_gt(count_owned(&lesson, BEN), 10);
    ck_assert_int_lt(count_owned(&lesson, BEN), bens - 10);
    ck_assert_double_eq_tol(work_of_sheep(&lesson), work, work * 1e-9);

    give_as(&lesson, ADA, ERASE_ALL); // Nor do they come back with an erase.
    give_as(&lesson, TEACHER, REVERT_BEN);
    give_as(&lesson, ADA, UNDO);
    ck_assert_int_eq(count_owned(&lesson, ADA), adas);
    ck_assert_int_eq(live_world(&lesson)->animals.count, adas);
    ck_assert_double_eq_tol(work_of_sheep(&lesson), work, work * 1e-9);
    end_sound(&lesson);
}

static bool is_student(const void *people, int64_t member) {
    (void)people;
    return member != TEACHER;
}

static bool try_within(Lesson *lesson, const Policy *policy, int64_t member, Command command,
                       Error *err) {
    bool done = timeline_apply_within(lesson->timeline, &command, member,
                                      &(Bounds){policy, NULL, is_student}, &lesson->receipt, err);
    command_free(&command);
    return done;
}

START_TEST(no_mix_of_edits_and_undos_passes_a_share) {
    Random random = {(uint64_t)_i};
    Lesson lesson = empty_lesson();
    Policy policy = policy_initial();
    policy_take_preset(&policy, PRESET_LESSON);
    int withheld = 0;
    for (int round = 0; round < 200; round++) {
        uint32_t dice = random_below(&random, 10), member = ADA + random_below(&random, 2);
        Command command =
            dice < 5   ? parse("{'cmd':'scatter','species':'sheep','count':20,'gesture':1}")
            : dice < 8 ? parse("{'cmd':'erase','size':200,'points':[[99,99]],'gesture':2}")
                       : parse(UNDO);
        Error err;
        if (try_within(&lesson, &policy, member, command, &err))
            withheld += lesson.receipt.left.over_share;
        else
            REQUIRE(err.code == ERROR_FULL || err.code == ERROR_NOT_FOUND, "%s", err.message);
        REQUIRE(count_owned(&lesson, ADA) <= 60 && count_owned(&lesson, BEN) <= 60, "round %d",
                round);
    }
    ck_assert_int_gt(withheld, 0);
    end_sound(&lesson);
}

static const struct {
    Action action;
    const char *edit;
} tools[] = {
    {ACTION_SPAWN, "{'cmd':'scatter','species':'fox'}"},
    {ACTION_GROUND, "{'cmd':'paint','biome':'ice','size':9,'points':[[9,9]]}"},
    {ACTION_ERASE, ERASE_ALL},
    {ACTION_WAYPOINTS, "{'cmd':'waypoint','species':'fox','x':5,'y':6}"},
    {ACTION_PARAMETERS, "{'cmd':'set','species':'sheep','param':'max-velocity','value':2}"},
    {ACTION_EDGES, "{'cmd':'edge','mode':'wrap'}"},
    {ACTION_FILL, "{'cmd':'fill','biome':'water','x':110,'y':150}"},
    {ACTION_CLEAR_ALL, "{'cmd':'clear_waypoint'}"},
};

START_TEST(a_tool_that_is_switched_off_cannot_be_undone) {
    Lesson lesson = lesson_with_animals();
    give_as(&lesson, BEN, "%s", tools[_i].edit);
    uint64_t hash = live_hash(&lesson);
    Policy policy = policy_initial();
    policy.allows[tools[_i].action] = 0;
    Error err;
    ck_refused(try_within(&lesson, &policy, BEN, parse(UNDO), &err),
               vocabulary_word(&action_words, tools[_i].action)->label);
    ck_assert_int_eq(err.code, ERROR_FORBIDDEN);
    ck_assert_uint_eq(live_hash(&lesson), hash);
    policy = policy_initial();
    ck_ok(try_within(&lesson, &policy, BEN, parse(UNDO), &err));
    end_sound(&lesson);
}

START_TEST(a_revert_offers_the_branch_that_the_class_was_on) {
    Lesson lesson = lesson_with_animals();
    step(&lesson, 20);
    give(&lesson, "{'cmd':'seek','tick':10}");
    give(&lesson, "{'cmd':'scatter','species':'fox','branch':true}");
    step(&lesson, 20);
    for (int tick = 5; tick >= 0; tick -= 5) { // Both hang from the first branch, not the second.
        give_as(&lesson, BEN, "{'cmd':'seek','tick':%d}", tick);
        give_as(&lesson, BEN, "{'cmd':'scatter','species':'fox','branch':true}");
    }
    give_as(&lesson, TEACHER, REVERT_BEN);
    ck_assert_int_eq(lesson.receipt.branch, 4);
    ck_assert_int_eq(lesson.receipt.left.way_back, 2);
    Error err;
    ck_refused(offer(&lesson, TEACHER, &err, REVERT_BEN), "off the branch \"Branch 2\"");

    give_as(&lesson, TEACHER, "{'cmd':'checkout','branch':2}");
    give_as(&lesson, BEN, "{'cmd':'scatter','species':'fox'}");
    give_as(&lesson, TEACHER, REVERT_BEN);
    ck_assert_int_eq(lesson.receipt.left.way_back, 0);
    end_sound(&lesson);
}

START_TEST(deaths_and_trimmed_history_are_owned_up_to) {
    Lesson lesson = empty_lesson();
    give_as(&lesson, BEN, "{'cmd':'paint','biome':'ice','size':9,'points':[[9,9]]}");
    step(&lesson, 310);
    give_as(&lesson, TEACHER, "{'cmd':'trim','tick':310}");
    step(&lesson, 1);
    give_as(&lesson, ADA, "{'cmd':'spawn','species':'sheep','x':9,'y':9,'count':3}");
    give_as(&lesson, BEN, "{'cmd':'edge','mode':'void'}");
    give_as(&lesson, TEACHER, "{'cmd':'revert','member':%d,'tick':311}", BEN);
    ck_assert(!lesson.receipt.left.deaths && !lesson.receipt.left.trimmed);

    give_as(&lesson, BEN, "{'cmd':'edge','mode':'void'}");
    give_as(&lesson, ADA, "{'cmd':'spawn','species':'sheep','x':0,'y':99,'vx':-50}");
    step(&lesson, 5);
    give_as(&lesson, TEACHER, REVERT_BEN);
    ck_assert(lesson.receipt.left.deaths && lesson.receipt.left.trimmed);
    end_sound(&lesson);
}

START_TEST(a_change_too_large_for_one_restore_takes_several) {
    enum { SIZE = 2304, ANIMALS = 100000 };
    World world = world_new(1, ground_new(SIZE, DEFAULT_RELIEF, BIOME_GRASS));
    Restoration restoration = {&world.ground,   NULL, &world.settings,
                               &world.settings, NULL, &world.features,
                               &world.features};
    Ground rough = ground_share(&world.ground);
    for (int i = 0; i < SIZE * SIZE; i++)
        ground_set_height(&rough, i % SIZE, i / SIZE, 1000 + i % 2 * 5000);
    ground_seal(&rough);

    World full = world_copy(&world);
    Command scatter = parse("{'cmd':'scatter','species':'swallow','count':%d}", ANIMALS);
    edit_apply(&full, &scatter);
    ground_free(&full.ground);
    full.ground = rough;
    world.last_animal = full.last_animal;
    world.spawned[SPECIES_SWALLOW] = ANIMALS;
    Reversal things = {0};
    reversal_of_animals(&full.animals, &world.animals, &things);
    restoration.new_ground = &rough;
    restoration.things = &things;

    Effects effects = {0};
    restore_write(&restoration, &effects);
    ck_assert_int_ge(effects.count, 3);
    for (int i = 0; i < effects.count; i++) {
        Error err;
        ck_assert_uint_le(effects.items[i].size, MAX_EFFECT_BYTES);
        ck_ok(restore_check(&world, buffer_bytes(&effects.items[i]), &err));
        restore_apply(&world, buffer_bytes(&effects.items[i]));
    }
    ck_assert_uint_eq(world_hash(&world), world_hash(&full));
    effects_free(&effects);
    reversal_free(&things);
    world_free(&full);
    world_free(&world);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, erases_that_are_undone_at_once_in_any_order_leave_no_trace, 0,
                        SEEDS);
    tcase_add_test(tests, the_young_go_with_those_that_were_placed_and_their_work_stays);
    tcase_add_loop_test(tests, no_mix_of_edits_and_undos_passes_a_share, 0, SEEDS / 2);
    tcase_add_loop_test(tests, a_tool_that_is_switched_off_cannot_be_undone, 0, COUNT_OF(tools));
    tcase_add_test(tests, a_revert_offers_the_branch_that_the_class_was_on);
    tcase_add_test(tests, deaths_and_trimmed_history_are_owned_up_to);
    tcase_add_test(tests, a_change_too_large_for_one_restore_takes_several);
}
