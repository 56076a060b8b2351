// Restores that come from elsewhere: in a scenario, from a teacher, or made up.
#include "lesson.h"

#include "common/memory.h"
#include "lab/scenario.h"
#include "proto/command_form.h"
#include "timeline/change.h"
#include "timeline/history.h"

static Command logged(Lesson *lesson, int64_t seq) {
    Buffer packed = {0};
    Command command;
    Error err;
    ck_ok(rows_get_command(timeline_store(lesson->timeline), seq, &packed, &err) &&
          history_unpack(buffer_bytes(&packed), &command, &err));
    buffer_free(&packed);
    return command;
}

// Reverting Ben then makes a restore with every part that there is.
static Lesson spoilt_lesson(void) {
    static const char *const mischief[] = {
        "{'cmd':'erase','size':150,'points':[[128,128]]}",
        "{'cmd':'paint','biome':'ice','size':3,'points':[[0,0],[9,0]]}",
        "{'cmd':'paint','biome':'sand','size':3,'points':[[256,256]]}",
        "{'cmd':'sculpt','mode':'raise','size':9,'strength':1,'points':[[64,64]]}",
        "{'cmd':'spawn','species':'penguin','x':9,'y':9,'count':3}",
        "{'cmd':'obstacle','kind':'tree','x':99,'y':9}",
        "{'cmd':'set','species':'fox','param':'danger-zone','value':40}",
        "{'cmd':'waypoint','species':'fox','x':1,'y':2}",
        "{'cmd':'edge','mode':'wrap'}"};
    Lesson lesson = lesson_with_animals();
    for (size_t i = 0; i < COUNT_OF(mischief); i++)
        give_as(&lesson, BEN, "%s", mischief[i]);
    return lesson;
}

static Command revert_ben(Lesson *lesson) {
    give(lesson, "{'cmd':'revert','member':%d}", BEN);
    return logged(lesson, lesson->receipt.seq);
}

START_TEST(the_log_as_a_scenario_gives_the_same_world) {
    Lesson lesson = spoilt_lesson();
    Command restore = revert_ben(&lesson);
    ck_assert_int_eq(restore.kind, CMD_RESTORE);
    ck_assert_int_eq(restore.member, BEN);
    command_free(&restore);
    give(&lesson, "{'cmd':'sculpt','mode':'lower','size':200,'points':[[0,99],[256,99]]}");
    give(&lesson, "{'cmd':'undo'}");
    restore = logged(&lesson, lesson.receipt.seq);
    ck_assert_int_eq(restore.member, ABSENT);
    ck_assert_uint_gt(restore.effect.size, MAX_MESSAGE_BYTES / 4 * 3);
    command_free(&restore);

    json_t *commands = json_array();
    for (int64_t seq = 1; seq <= lesson.receipt.seq; seq++) {
        Command command = logged(&lesson, seq);
        json_array_append_new(commands, command_to_map(&command));
        command_free(&command);
    }
    json_t *map = json_pack("{si so}", "size", MIN_WORLD_SIZE, "commands", commands);
    char *text = json_dumps(map, 0);
    Scenario scenario;
    Error err;
    ck_ok(scenario_from_text((Bytes){(uint8_t *)text, strlen(text)}, &scenario, &err));
    World world = small_world(live_world(&lesson)->seed);
    ck_ok(scenario_give_cues(&scenario, &world, &(int){0}, &err));
    ck_assert_uint_eq(world_hash(&world), live_hash(&lesson));

    Lesson again = lesson_start("again", scenario.cues, scenario.cue_count);
    ck_assert_uint_eq(live_hash(&again), live_hash(&lesson));
    expect_sound(again.path);
    lesson_end(&again);
    world_free(&world);
    scenario_free(&scenario);
    free(text);
    json_decref(map);
    lesson_end(&lesson);
}

START_TEST(a_restore_that_is_given_is_an_edit_like_any_other) {
    Lesson lesson = spoilt_lesson();
    uint64_t spoilt = shown_hash(&lesson);
    Command restore = revert_ben(&lesson);
    uint64_t mended = shown_hash(&lesson);
    give(&lesson, "{'cmd':'seek','tick':0,'seq':%d}", (int)lesson.receipt.seq - 1);
    restore.fork = true;
    Error err;
    for (int i = 0; i < 2; i++) { // The second time, nothing comes back twice.
        ck_ok(timeline_apply(lesson.timeline, &restore, ADA, &lesson.receipt, &err));
        ck_assert_uint_eq(shown_hash(&lesson), mended);
    }
    give(&lesson, "{'cmd':'undo'}");
    give(&lesson, "{'cmd':'undo'}");
    ck_assert_uint_eq(shown_hash(&lesson), spoilt);
    command_free(&restore);
    lesson_end(&lesson);
}

#define EFFECT(text, words) {{(const uint8_t *)"\x80\2" text, sizeof(text) + 1}, words}

static const struct {
    Bytes effect;
    const char *words;
} nonsense[] = {
    {{(const uint8_t *)"\x80\4", 2}, "for a world of size 512, not 256"},
    EFFECT("\x7f\0", "sections"),
    EFFECT("\1\0\1\0", "sections"),
    EFFECT("\1\5\0", "sections"),
    EFFECT("\1\3\0\1\x0c", "pixels"),       // A seventh biome.
    EFFECT("\1\5\xff\xff\3\2\0", "pixels"), // Past the last pixel.
    EFFECT("\0\3\0\1\1", "pixels"),         // Below the lowest height.
    EFFECT("\0\3\0\2\0", "pixels"),
    EFFECT("\2\2\3\x09", "settings"),
    EFFECT("\2\7\0\0\0\0\0\xc0\x7f", "settings"), // NaN.
    EFFECT("\2\7\0\0\0\0\0\0\x7f", "\"value\" must be from"),
    EFFECT("\2\x0a\1\0\0\0\0\x7f\0\0\0\0", "\"x\" must be from"),
    EFFECT("\3\2\2\1", "animals or obstacles"),
    EFFECT("\4\1\1", "ids"),
    EFFECT("\5\1\1", "animals or obstacles"),
    EFFECT("\6\2\1\x09", "animals or obstacles"),       // A tenth kind of obstacle.
    EFFECT("\x08\1\1", "animals or obstacles"),         // An animal with no id.
    EFFECT("\x08\6\1\2id\1\1", "animals or obstacles"), // An id of one byte.
    EFFECT("\x09\2\1\1", "animals or obstacles"),
    EFFECT("\x0a\3\0\1\0", "animals or obstacles"), // A site with nothing to it.
    EFFECT("\x0c\3\0\1\0", "animals or obstacles"), // A fence, likewise.
};

START_TEST(nonsense_is_refused_by_name) {
    World world = small_world(1);
    Error err;
    ck_refused(restore_check(&world, nonsense[_i].effect, &err), nonsense[_i].words);
    ck_assert_int_eq(err.code, ERROR_INVALID);
    world_free(&world);
}

START_TEST(an_effect_is_base64) {
    static const char *const texts[] = {"", " ", "gAI", "gA*=", "gAI=x"};
    Command command;
    Error err;
    for (size_t i = 0; i <= COUNT_OF(texts); i++) {
        json_t *map = json_pack("{ss so}", "cmd", "restore", "effect",
                                i < COUNT_OF(texts) ? json_string(texts[i]) : json_integer(5));
        ck_refused(command_from_map(map, &command, &err), "\"effect\" must be text in base64");
        json_decref(map);
    }
    command = parse("{'cmd':'restore','effect':'gA\\r\\nI='}");
    ck_assert_uint_eq(command.effect.size, 2);
    ck_assert_mem_eq(command.effect.data, "\x80\2", 2);
    memset(buffer_extend(&command.effect, MAX_EFFECT_BYTES), 0, MAX_EFFECT_BYTES);
    json_t *map = command_to_map(&command);
    command_free(&command);
    ck_refused(command_from_map(map, &command, &err), "may hold 8388608 bytes");
    json_decref(map);
}

START_TEST(obstacles_that_come_back_leave_some_open_ground) {
    World world = small_world(1);
    Reversal forest = {0};
    for (int y = 0; y <= MIN_WORLD_SIZE; y += 16)
        for (int x = 0; x <= MIN_WORLD_SIZE; x += 16)
            obstacles_append(
                &forest.obstacles,
                (Obstacle){++world.last_obstacle, OBSTACLE_BOULDER, {(float)x, (float)y}});
    Restoration restoration = {&world.ground, &world.ground,   &world.settings, &world.settings,
                               &forest,       &world.features, &world.features};
    Effects effects = {0};
    Error err;
    restore_write(&restoration, &effects);
    ck_refused(restore_check(&world, buffer_bytes(effects.items), &err), "last open ground");
    effects_free(&effects);
    reversal_free(&forest);
    world_free(&world);
}

START_TEST(a_mangled_effect_is_refused_or_leaves_a_sound_world) {
    enum { TRIES = 1500 };
    Lesson lesson = spoilt_lesson();
    World spoilt = world_copy(live_world(&lesson));
    Command restore = revert_ben(&lesson), mangled = restore;
    Random random = {(uint64_t)_i};
    int accepted = 0;
    for (int i = 0; i < TRIES; i++) {
        uint32_t size = (uint32_t)restore.effect.size;
        mangled.effect.data = memory_copy(restore.effect.data, size, 1);
        for (int faults = 1 + i % 4; faults > 0; faults--)
            mangled.effect.data[random_below(&random, size)] = (uint8_t)random_below(&random, 256);
        Error err;
        if (change_check(&spoilt, &mangled, &err)) {
            World world = world_copy(&spoilt);
            change_apply(&world, &mangled);
            REQUIRE(world_check(&world, &err), "try %d: %s", i, err.message);
            stepper_step(lesson.stepper, &world, NULL);
            world_free(&world);
            if (accepted++ % 20 == 0) { // It must be recorded faithfully, too.
                give(&lesson, "{'cmd':'erase','size':200,'points':[[128,128]]}");
                ck_ok(timeline_apply(lesson.timeline, &mangled, ADA, &lesson.receipt, &err));
            }
        }
        free(mangled.effect.data);
    }
    ck_assert(accepted > TRIES / 20 && accepted < TRIES);
    lesson_commit(&lesson);
    expect_sound(lesson.path);
    command_free(&restore);
    world_free(&spoilt);
    lesson_end(&lesson);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_log_as_a_scenario_gives_the_same_world);
    tcase_add_test(tests, a_restore_that_is_given_is_an_edit_like_any_other);
    tcase_add_loop_test(tests, nonsense_is_refused_by_name, 0, COUNT_OF(nonsense));
    tcase_add_test(tests, an_effect_is_base64);
    tcase_add_test(tests, obstacles_that_come_back_leave_some_open_ground);
    tcase_add_loop_test(tests, a_mangled_effect_is_refused_or_leaves_a_sound_world, 0, 2);
}
