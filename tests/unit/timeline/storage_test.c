// Crashes, full disks, backups and migrations.
#include "lesson.h"

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/file.h"
#include "store/rows.h"

// A few ticks and an edit, whose outcome depends only on the world.
static bool teach(Lesson *lesson, Error *err) {
    bool ok = offer(lesson, ADA, err, "{'cmd':'play'}");
    for (int i = 0; ok && i < 7; i++)
        ok = timeline_advance(lesson->timeline, 1, NULL, &(int){0}, err);
    return ok &&
           offer(lesson, ADA, err, "{'cmd':'sculpt','mode':'raise','size':70,'points':[[%d,99]]}",
                 (int)playhead(lesson).head % 256);
}

// Commits, and then is killed with more work done, and its log still beside the file.
static uint64_t teach_and_die(Lesson *lesson, int rounds) {
    int channel[2], status;
    uint64_t hash = 0;
    ck_assert_int_eq(pipe(channel), 0);
    pid_t child = fork();
    if (child == 0) {
        Error err;
        lesson_open(lesson);
        for (int i = 0; i < rounds && teach(lesson, &err); i++)
            lesson_commit(lesson);
        hash = live_hash(lesson);
        if (write(channel[1], &hash, sizeof hash) == sizeof hash && teach(lesson, &err))
            raise(SIGKILL);
        _exit(1);
    }
    close(channel[1]);
    ck_assert(waitpid(child, &status, 0) == child && WIFSIGNALED(status));
    ck_assert_int_eq(read(channel[0], &hash, sizeof hash), sizeof hash);
    close(channel[0]);
    return hash;
}

START_TEST(a_kill_loses_nothing_that_was_committed) {
    Lesson lesson = lesson_with_animals();
    lesson_commit(&lesson);
    for (int rounds = 1; rounds < 30; rounds *= 3) {
        lesson_close(&lesson);
        uint64_t hash = teach_and_die(&lesson, rounds), files = folder_hash();
        expect_sound(lesson.path);
        ck_assert(folder_hash() == files);
        lesson_open(&lesson);
        ck_assert(live_hash(&lesson) == hash);
    }
    lesson_end(&lesson);
    ck_assert_int_eq(run_sql(lesson.path, "SELECT count(*) FROM chunks WHERE part > 0"), 0);
}
END_TEST

START_TEST(a_refused_file_keeps_the_log_that_a_crash_left) {
    Lesson lesson = lesson_start("main", NULL, 0);
    lesson_close(&lesson);
    teach_and_die(&lesson, 3);
    uint64_t files = folder_hash();
    Error err;
    ck_refused(store_open(lesson.path, STORE_WRITE, &(Schema){0}, &err), "newer HerdSim");
    ck_assert(folder_hash() == files);
    lesson_end(&lesson);
}
END_TEST

START_TEST(the_log_of_a_deleted_room_does_not_haunt_the_next) {
    Lesson lesson = lesson_start("main", NULL, 0);
    uint64_t empty = live_hash(&lesson);
    lesson_close(&lesson);
    teach_and_die(&lesson, 3);
    lesson_end(&lesson);
    unlink(lesson.path);
    lesson = lesson_start("main", NULL, 0);
    ck_assert(live_hash(&lesson) == empty);
    lesson_end(&lesson);
}
END_TEST

static void limit_files(rlim_t bytes) {
    struct rlimit limit;
    getrlimit(RLIMIT_FSIZE, &limit);
    limit.rlim_cur = MIN(bytes, limit.rlim_max);
    REQUIRE(signal(SIGXFSZ, SIG_IGN) != SIG_ERR && setrlimit(RLIMIT_FSIZE, &limit) == 0,
            "no limit");
}

START_TEST(a_full_disk_confirms_nothing_falsely_and_recovers) {
    Lesson lesson = lesson_with_animals();
    lesson_commit(&lesson);
    limit_files(200000 + _i * 77777);
    Error err;
    uint64_t hash;
    int64_t seq;
    do {
        hash = live_hash(&lesson);
        seq = playhead(&lesson).last_seq;
    } while (teach(&lesson, &err) && timeline_commit(lesson.timeline, &err));
    ck_assert_int_eq(err.code, ERROR_STORAGE);

    // Space that comes back does not make good a transaction that failed.
    limit_files(RLIM_INFINITY);
    ck_refused(timeline_commit(lesson.timeline, &err), "earlier write");

    limit_files(_i % 2 ? 40000 : 200000 + _i * 77777);
    for (int attempt = 0; attempt < 2; attempt++) {
        lesson_close(&lesson);
        lesson_open(&lesson);
        ck_assert(live_hash(&lesson) == hash && playhead(&lesson).last_seq == seq);
        ck_assert(shown_hash(&lesson) == looks_hash(timeline_world(lesson.timeline)));
        ck_refused(timeline_probe(lesson.timeline, &err), "full");
        ck_assert_int_eq(err.code, ERROR_STORAGE);
    }
    lesson_close(&lesson);
    lesson_open(&lesson);
    limit_files(RLIM_INFINITY);
    ck_ok(timeline_probe(lesson.timeline, &err) && teach(&lesson, &err));
    lesson_commit(&lesson);
    ck_assert_int_lt(timeline_bytes(lesson.timeline), 1 << 20);
    expect_sound(lesson.path);
    lesson_end(&lesson);
}
END_TEST

START_TEST(a_full_disk_leaves_no_half_made_file) {
    Lesson lesson = lesson_with_animals();
    lesson_commit(&lesson);
    lesson_end(&lesson);
    char other[PATH_BYTES];
    snprintf(other, sizeof other, "%s/other.herd", test_folder());
    World world = small_world(1);
    uint64_t files = folder_hash();
    Error err;
    limit_files(40000);
    ck_refused(archive_backup(lesson.path, other, &err), "full");
    ck_refused(timeline_create(other, &world, NULL, 0, &err), "full");
    limit_files(RLIM_INFINITY);
    ck_assert(folder_hash() == files);
    world_free(&world);
}
END_TEST

static bool file_holds(const char *path, const char *text) {
    Buffer contents = {0};
    Error err;
    ck_ok(file_read(path, 1 << 30, &contents, &err));
    bool holds = memmem(contents.data, contents.size, text, strlen(text));
    buffer_free(&contents);
    return holds;
}

START_TEST(a_backup_is_one_file_that_opens_elsewhere) {
    Lesson lesson = lesson_with_animals(), copy = {.stepper = lesson.stepper};
    Error err;
    ck_ok(teach(&lesson, &err) && timeline_set_name(lesson.timeline, ADA, "Ada Lovelace", &err));
    lesson_commit(&lesson);
    ck_ok(timeline_set_name(lesson.timeline, ADA, "A", &err));
    lesson_commit(&lesson);
    uint64_t committed = live_hash(&lesson);
    ck_ok(teach(&lesson, &err));

    snprintf(copy.path, sizeof copy.path, "%s/a copy?#%%41.herd", test_folder());
    ck_ok(archive_backup(lesson.path, copy.path, &err));
    ck_refused(archive_backup(lesson.path, copy.path, &err), "already exists");
    ck_assert(!file_holds(copy.path, "Lovelace"));
    lesson_open(&copy);
    char name[NAME_BYTES];
    ck_ok(timeline_get_name(copy.timeline, ADA, name, &err));
    ck_assert(live_hash(&copy) == committed && strcmp(name, "A") == 0);
    ck_ok(teach(&copy, &err));
    ck_assert(live_hash(&copy) == live_hash(&lesson));
    lesson_close(&copy);
    lesson_end(&lesson);
    ck_assert_int_eq(run_sql(copy.path, "SELECT journal_mode = 'wal' FROM pragma_journal_mode"), 1);
    ck_assert_int_eq(run_sql(copy.path, "PRAGMA auto_vacuum"), 2);
}
END_TEST

typedef struct {
    const char *path;
    atomic_bool finished;
    bool ok;
    Error err;
} Archivist;

static void *back_up_repeatedly(void *context) {
    Archivist *archivist = context;
    char copy[PATH_BYTES];
    snprintf(copy, sizeof copy, "%s.copy", archivist->path);
    for (int i = 0; i < 8 && archivist->ok; i++)
        archivist->ok = archive_backup(archivist->path, copy, &archivist->err) &&
                        archive_verify(copy, &(Verified){0}, &archivist->err) &&
                        archive_verify(archivist->path, &(Verified){0}, &archivist->err) &&
                        unlink(copy) == 0;
    archivist->finished = true;
    return NULL;
}

START_TEST(readers_see_a_whole_room_while_it_is_written_and_trimmed) {
    Lesson lesson = lesson_with_animals();
    lesson_commit(&lesson);
    Archivist archivist = {lesson.path, .ok = true};
    pthread_t thread;
    ck_assert_int_eq(pthread_create(&thread, NULL, back_up_repeatedly, &archivist), 0);
    for (int round = 1; !archivist.finished; round++) {
        Error err;
        ck_ok(teach(&lesson, &err));
        if (round % 5 == 0)
            give(&lesson, "{'cmd':'trim','tick':%d}", (int)playhead(&lesson).head - 20);
        lesson_commit(&lesson);
    }
    pthread_join(thread, NULL);
    ck_assert_msg(archivist.ok, "%s", archivist.err.message);
    lesson_end(&lesson);
}
END_TEST

// A reader that came first must not keep a room from opening, be it from a backup.
START_TEST(a_room_opens_and_is_written_while_it_is_being_read) {
    Lesson lesson = lesson_with_animals(), copy = {.stepper = lesson.stepper};
    Error err;
    lesson_commit(&lesson);
    lesson_close(&lesson);
    snprintf(copy.path, sizeof copy.path, "%s/copy.herd", test_folder());
    ck_ok(archive_backup(lesson.path, copy.path, &err));
    Lesson *room = _i ? &copy : &lesson;
    Store *reader = store_open(room->path, STORE_READ, &room_schema, &err);
    ck_ok(reader);
    lesson_open(room);
    ck_ok(teach(room, &err));
    lesson_commit(room);
    ck_ok(store_check(reader, true, &err));
    store_close(reader);
    lesson_end(room);
}
END_TEST

static void *identify_repeatedly(void *context) {
    Archivist *archivist = context;
    while (archivist->ok && !archivist->finished)
        archivist->ok = archive_identify(archivist->path, &archivist->err);
    return NULL;
}

START_TEST(a_room_opens_while_readers_come_and_go) {
    Lesson lesson = lesson_start("main", NULL, 0);
    Archivist archivist = {lesson.path, .ok = true};
    pthread_t thread;
    ck_assert_int_eq(pthread_create(&thread, NULL, identify_repeatedly, &archivist), 0);
    for (int round = 0; round < 20; round++)
        lesson_restart(&lesson);
    archivist.finished = true;
    pthread_join(thread, NULL);
    ck_assert_msg(archivist.ok, "%s", archivist.err.message);
    lesson_end(&lesson);
}
END_TEST

// Today's steps, and two more.
static Schema later_schema(const char **steps, const char *last) {
    memcpy(steps, room_schema.steps, room_schema.count * sizeof *steps);
    steps[room_schema.count] = "ALTER TABLE members ADD COLUMN colour INTEGER NOT NULL DEFAULT 3";
    steps[room_schema.count + 1] = last;
    return (Schema){steps, room_schema.count + 2};
}

static void expect_name(Store *store, const char *expected) {
    char name[NAME_BYTES];
    Error err;
    ck_ok(rows_get_name(store, ADA, name, &err));
    ck_assert_str_eq(name, expected);
}

START_TEST(migrations_run_in_order_once_and_only_for_a_claimed_file) {
    Lesson lesson = lesson_start("main", NULL, 0);
    Error err;
    ck_ok(timeline_set_name(lesson.timeline, ADA, "Ada", &err));
    lesson_commit(&lesson);
    lesson_close(&lesson);
    uint64_t files = folder_hash();
    const char *steps[100];
    Schema schema = later_schema(steps, "UPDATE nowhere SET x = 1");
    ck_refused(store_open(lesson.path, STORE_WRITE, &schema, &err), "nowhere");
    ck_assert(folder_hash() == files);

    schema = later_schema(steps, "UPDATE members SET name = name || colour");
    for (StoreMode mode = STORE_READ; mode <= STORE_WRITE; mode++) {
        Store *store = store_open(lesson.path, mode, &schema, &err);
        ck_ok(store);
        expect_name(store, "Ada3");
        store_close(store);
        ck_assert(folder_hash() == files);
    }
    char copy[PATH_BYTES];
    snprintf(copy, sizeof copy, "%s.copy", lesson.path);
    Store *reader = store_open(lesson.path, STORE_READ, &schema, &err);
    ck_ok(reader && store_copy(reader, copy, &err));
    store_close(reader);
    ck_assert_int_eq(run_sql(copy, "PRAGMA user_version"), schema.count);

    for (int opening = 0; opening < 2; opening++) {
        Store *store = store_open(lesson.path, STORE_WRITE, &schema, &err);
        ck_ok(store && store_claim(store, &err));
        expect_name(store, "Ada3");
        store_close(store);
        ck_assert_int_eq(run_sql(lesson.path, "PRAGMA user_version"), schema.count);
    }
    ck_refused(timeline_open(lesson.path, lesson.stepper, &err), "newer HerdSim");
    lesson_end(&lesson);
}
END_TEST

// Files in the wild must match the released steps to the letter.
START_TEST(released_steps_never_change) {
    uint64_t hash = 0;
    for (const char *c = room_schema.steps[0]; *c; c++)
        hash = maths_hash(hash, (uint8_t)*c);
    ck_assert_uint_eq(hash, 5879709724261551369U);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_kill_loses_nothing_that_was_committed);
    tcase_add_test(tests, a_refused_file_keeps_the_log_that_a_crash_left);
    tcase_add_test(tests, the_log_of_a_deleted_room_does_not_haunt_the_next);
    tcase_add_loop_test(tests, a_full_disk_confirms_nothing_falsely_and_recovers, 0, 4);
    tcase_add_test(tests, a_full_disk_leaves_no_half_made_file);
    tcase_add_test(tests, a_backup_is_one_file_that_opens_elsewhere);
    tcase_add_test(tests, readers_see_a_whole_room_while_it_is_written_and_trimmed);
    tcase_add_loop_test(tests, a_room_opens_and_is_written_while_it_is_being_read, 0, 2);
    tcase_add_test(tests, a_room_opens_while_readers_come_and_go);
    tcase_add_test(tests, migrations_run_in_order_once_and_only_for_a_claimed_file);
    tcase_add_test(tests, released_steps_never_change);
}
