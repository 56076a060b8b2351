// Files that are foreign, newer, damaged or tampered with.
#include "lesson.h"

#include <stdio.h>
#include <unistd.h>

#include "common/file.h"
#include "common/memory.h"
#include "store/rows.h"

// Closed, with two branches, a bookmark, and some ticks since the last checkpoint.
static Lesson recorded_lesson(int ticks) {
    Lesson lesson = lesson_with_animals();
    step(&lesson, 20);
    give(&lesson, "{'cmd':'paint','biome':'ice','size':90,'points':[[60,60]]}");
    step(&lesson, ticks - 20);
    give(&lesson, "{'cmd':'seek','tick':25}");
    give(&lesson, "{'cmd':'spawn','species':'penguin','x':99,'y':99,'count':5,'branch':true}");
    give(&lesson, "{'cmd':'bookmark'}");
    step(&lesson, 5);
    lesson_commit(&lesson);
    lesson_close(&lesson);
    return lesson;
}

static Buffer read_whole(const char *path) {
    Buffer contents = {0};
    Error err;
    ck_ok(file_read(path, 1 << 30, &contents, &err));
    return contents;
}

static void write_whole(const char *path, Bytes contents) {
    FILE *file = fopen(path, "wb");
    REQUIRE(file && fwrite(contents.data, 1, contents.size, file) == contents.size &&
                fclose(file) == 0,
            "cannot write %s", path);
}

static void expect_refusal(const Lesson *lesson, const char *words) {
    uint64_t before = folder_hash();
    Error err;
    ck_refused(timeline_open(lesson->path, lesson->stepper, &err), words);
    ck_assert_int_eq(err.code, ERROR_DAMAGED);
    ck_assert_ptr_eq(strstr(err.message, "main.herd: "), err.message);
    ck_refused(archive_verify(lesson->path, &(Verified){0}, &err), "main.herd: ");
    ck_assert_int_eq(err.code, ERROR_DAMAGED);
    ck_assert_msg(folder_hash() == before, "the refusal for \"%s\" left a mark", words);
}

static const struct {
    const char *sql, *words;
} alterations[] = {
    {"PRAGMA application_id = 7", "not a HerdSim room"},
    {"PRAGMA user_version = 0", "not a HerdSim room"},
    {"PRAGMA user_version = 99", "newer HerdSim"},
    {"PRAGMA journal_mode = DELETE; PRAGMA user_version = 99", "newer HerdSim"},
    {"DROP TABLE cues", "tables"},
    {"ALTER TABLE room ADD COLUMN extra INTEGER", "tables"},
    {"CREATE TRIGGER t AFTER INSERT ON commands BEGIN DELETE FROM chunks; END", "tables"},
    {"DELETE FROM room", "no room"},
    {"UPDATE room SET size = 1000000", "\"size\""},
    {"UPDATE room SET size = 512", "damaged"},
    {"UPDATE room SET relief = -1", "\"relief\""},
    {"UPDATE room SET speed = 0", "\"speed\""},
    {"UPDATE room SET branch = 9", "current branch"},
    {"UPDATE room SET tick = 99", "playhead"},
    {"UPDATE room SET last_seq = 1", "branch 1"},
    {"UPDATE branches SET parent = 2, joined = 1 WHERE id = 1", "\"parent\""},
    {"UPDATE branches SET parent = id", "\"parent\""},
    {"UPDATE branches SET joined = 1", "branch 1"},
    {"UPDATE branches SET head_tick = 2000000000", "lacks a frame"},
    {"DELETE FROM branches WHERE id = 1", "branch 2"},
    {"UPDATE bookmarks SET branch = 5", "bookmark 1"},
    {"DELETE FROM chunks", "is missing"},
    {"UPDATE chunks SET data = zeroblob(length(data))", "hash"},
    {"PRAGMA journal_mode = DELETE; UPDATE checkpoints SET data = x'c0'", "hash"},
    {"DELETE FROM checkpoints", "is missing"},
    {"DELETE FROM tiles WHERE id = 3", "tile 3"},
    {"UPDATE tiles SET data = (SELECT data FROM tiles WHERE id = 1) WHERE id = 2", "tile 2"},
};

START_TEST(an_altered_file_is_refused_by_name_and_left_alone) {
    Lesson lesson = recorded_lesson(40);
    Buffer sound = read_whole(lesson.path);
    for (size_t i = 0; i < COUNT_OF(alterations); i++) {
        write_whole(lesson.path, buffer_bytes(&sound));
        run_sql(lesson.path, alterations[i].sql);
        expect_refusal(&lesson, alterations[i].words);
    }
    buffer_free(&sound);
    lesson_end(&lesson);
}
END_TEST

START_TEST(so_is_one_that_is_no_room_at_all) {
    Lesson lesson = recorded_lesson(40);
    Buffer file = read_whole(lesson.path);
    write_whole(lesson.path, (Bytes){file.data, file.size / 2});
    expect_refusal(&lesson, "damaged");
    memset(file.data + file.size / 2, 0x55, 8192);
    write_whole(lesson.path, buffer_bytes(&file));
    expect_refusal(&lesson, "damaged");
    write_whole(lesson.path, (Bytes){file.data + 1, 5000});
    expect_refusal(&lesson, "not a HerdSim room");
    write_whole(lesson.path, (Bytes){file.data, 0});
    expect_refusal(&lesson, "not a HerdSim room");
    run_sql(lesson.path, "PRAGMA journal_mode = WAL; CREATE TABLE marks (pupil TEXT)");
    expect_refusal(&lesson, "not a HerdSim room");

    Error err;
    unlink(lesson.path);
    ck_refused(timeline_open(lesson.path, lesson.stepper, &err), "main.herd");
    ck_assert(err.code == ERROR_NOT_FOUND && !file_exists(lesson.path));
    ck_refused(timeline_open(test_folder(), lesson.stepper, &err), "not a HerdSim room");
    buffer_free(&file);
    lesson_end(&lesson);
}
END_TEST

START_TEST(a_file_that_a_database_tool_has_tidied_still_opens) {
    Lesson lesson = recorded_lesson(40);
    run_sql(lesson.path, "PRAGMA journal_mode = DELETE; ANALYZE; VACUUM;"
                         "UPDATE branches SET name = CAST(x'41ff0a' AS TEXT) WHERE id = 1;"
                         "UPDATE bookmarks SET name = CAST(x'41ff0a' AS TEXT)");
    lesson_open(&lesson);
    expect_outline(&lesson, "bookmarks", "[{'id':1,'name':'A\?\?','branch':2,'tick':25,'seq':10}]");
    expect_sound(lesson.path);
    lesson_end(&lesson);
}
END_TEST

START_TEST(damage_in_the_past_does_not_trap_the_playhead) {
    Lesson lesson = recorded_lesson(40);
    run_sql(lesson.path, "UPDATE chunks SET data = x'00' WHERE branch = 1");
    lesson_open(&lesson);
    uint64_t live = shown_hash(&lesson);
    Error err;
    ck_refused(offer(&lesson, ADA, &err, "{'cmd':'checkout','branch':1}"), "hash");
    give(&lesson, "{'cmd':'seek','tick':3}");
    ck_refused(timeline_picture(lesson.timeline, &(Picture){0}, &err), "tick 3 of branch 1");
    ck_assert(err.code == ERROR_DAMAGED && shown_hash(&lesson) == live);
    give(&lesson, "{'cmd':'trim','tick':28}");
    give(&lesson, "{'cmd':'delete_branch','branch':1}");
    lesson_commit(&lesson);
    expect_sound(lesson.path);
    lesson_end(&lesson);
}
END_TEST

START_TEST(an_edit_that_meets_damage_half_way_is_not_kept) {
    Lesson lesson = recorded_lesson(40);
    run_sql(lesson.path, "UPDATE sqlite_sequence SET seq = 9999999999");
    lesson_open(&lesson);
    uint64_t before = live_hash(&lesson);
    Error err;
    ck_refused(offer(&lesson, ADA, &err, "{'cmd':'fill','biome':'rock','x':5,'y':5}"), "damaged");
    ck_assert_int_eq(err.code, ERROR_STORAGE);
    ck_refused(timeline_commit(lesson.timeline, &err), "earlier write");
    lesson_close(&lesson);
    lesson_open(&lesson);
    ck_assert(live_hash(&lesson) == before);
    lesson_end(&lesson);
}
END_TEST

static const struct {
    const char *sql, *words;
} tamperings[] = {
    {"UPDATE commands SET command = (SELECT command FROM commands WHERE seq = 3) WHERE seq = 7",
     "On branch 1, at tick 20, seq 7: the simulation differs"},
    {"UPDATE commands SET command = x'81' WHERE seq = 7", "stored command"},
    {"DELETE FROM commands WHERE seq = 7", "lacks a frame of tick 21"},
    {"DELETE FROM chunks WHERE tick = 120", "lacks a frame of tick 120"},
    {"UPDATE checkpoints SET tick = 299 WHERE tick = 300", "at tick 299, seq 7: a checkpoint"},
    {"DELETE FROM checkpoints WHERE tick = 0 AND seq = 0", "checkpoint for tick 0"},
};

START_TEST(verify_says_where_a_file_was_tampered_with) {
    Lesson lesson = recorded_lesson(310);
    Verified verified = expect_sound(lesson.path);
    ck_assert(verified.branches == 2 && verified.ticks == 315 && verified.edits == 6);
    ck_assert(verified.checkpoints == 4 && verified.ticks_of_other_rules == 0);
    Buffer sound = read_whole(lesson.path);
    for (size_t i = 0; i < COUNT_OF(tamperings); i++) {
        write_whole(lesson.path, buffer_bytes(&sound));
        run_sql(lesson.path, tamperings[i].sql);
        Error err;
        ck_refused(archive_verify(lesson.path, &verified, &err), tamperings[i].words);
    }
    buffer_free(&sound);
    lesson_end(&lesson);
}
END_TEST

START_TEST(verify_sees_hidden_state_too) {
    Lesson lesson = lesson_with_animals();
    step(&lesson, 5);
    ((World *)timeline_world(lesson.timeline))->animals.energy_spent[0] += 1;
    Error err;
    ck_ok(timeline_settle(lesson.timeline, &err));
    ck_refused(archive_verify(lesson.path, &(Verified){0}, &err), "differs from the simulation");
    lesson_end(&lesson);
}
END_TEST

static void scramble(Buffer *bytes, Random *random, int changes) {
    for (; changes > 0; changes--) { // Headers are at the start, so aim there more often.
        uint32_t reach = random_below(random, 2) ? MIN(bytes->size, 700) : bytes->size;
        bytes->data[random_below(random, reach)] ^= 1 << random_below(random, 8);
    }
}

// With a fresh hash, as a forger would.
static void scramble_history(const char *path, Random *random) {
    Error err;
    Store *store = store_open(path, STORE_WRITE, &room_schema, &err);
    ck_ok(store && store_claim(store, &err));
    int64_t branch = 1 + random_below(random, 2);
    Mark end = {MAX_TICK, 0};
    Buffer data = {0};
    if (random_below(random, 2)) {
        CheckpointRow row;
        ck_ok(rows_get_checkpoint(store, branch, end, &row, &data, &err));
        scramble(&data, random, 2);
        row.rules = (int)random_below(random, 2) * RULES_VERSION;
        ck_ok(rows_put_checkpoint(store, branch, &row, buffer_bytes(&data), &err));
    } else {
        ChunkRow row = {branch};
        ck_ok(rows_get_chunk(store, branch, end, &row.start, &(bool){0}, &data, &err));
        scramble(&data, random, 2);
        row.data = buffer_bytes(&data);
        ck_ok(rows_put_chunk(store, &row, &err));
    }
    ck_ok(store_commit(store, &err));
    store_close(store);
    buffer_free(&data);
}

// Anything may be refused, but the live world must stay one that the step can take.
static void use_roughly(Lesson *lesson) {
    static const char *const commands[] = {"{'cmd':'seek','tick':22}",
                                           "{'cmd':'edge','mode':'wrap','branch':true}",
                                           "{'cmd':'step','ticks':2}",
                                           "{'cmd':'checkout','branch':1}",
                                           "{'cmd':'delete_branch','branch':2}",
                                           "{'cmd':'play'}",
                                           "{'cmd':'trim','tick':30}"};
    Error err;
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        offer(lesson, ADA, &err, "%s", commands[i]);
        timeline_advance(lesson->timeline, 1, NULL, &(int){0}, &err);
        timeline_picture(lesson->timeline, &(Picture){0}, &err);
        json_decref(timeline_outline(lesson->timeline, &err));
        ck_ok(world_check(timeline_world(lesson->timeline), &err));
    }
}

START_TEST(any_content_is_safe_to_read) {
    Lesson lesson = recorded_lesson(30);
    Buffer sound = read_whole(lesson.path);
    Random random = {3};
    enum { ROUNDS = 150 };
    int opened = 0, caught = 0;
    for (int round = 0; round < ROUNDS; round++) {
        Buffer file = {0};
        buffer_put(&file, sound.data, sound.size);
        if (round % 3 == 0)
            scramble(&file, &random, 1 + round % 20);
        write_whole(lesson.path, buffer_bytes(&file));
        buffer_free(&file);
        if (round % 3 != 0)
            scramble_history(lesson.path, &random);
        Error err;
        caught += !archive_verify(lesson.path, &(Verified){0}, &err);
        if ((lesson.timeline = timeline_open(lesson.path, lesson.stepper, &err))) {
            opened++;
            use_roughly(&lesson);
            lesson_close(&lesson);
        }
    }
    ck_assert(opened > ROUNDS / 5 && opened < ROUNDS && caught > ROUNDS / 2);
    buffer_free(&sound);
    lesson_end(&lesson);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, an_altered_file_is_refused_by_name_and_left_alone);
    tcase_add_test(tests, so_is_one_that_is_no_room_at_all);
    tcase_add_test(tests, a_file_that_a_database_tool_has_tidied_still_opens);
    tcase_add_test(tests, damage_in_the_past_does_not_trap_the_playhead);
    tcase_add_test(tests, an_edit_that_meets_damage_half_way_is_not_kept);
    tcase_add_test(tests, verify_says_where_a_file_was_tampered_with);
    tcase_add_test(tests, verify_sees_hidden_state_too);
    tcase_add_test(tests, any_content_is_safe_to_read);
}
