#include "lesson.h"

#include <dirent.h>
#include <sqlite3.h>
#include <stdarg.h>
#include <stdio.h>
#include <sys/stat.h>
#include <xxhash.h>

#include "common/file.h"
#include "proto/command_form.h"
#include "timeline/world_scene.h"

World small_world(uint64_t seed) {
    Ground ground = ground_new(MIN_WORLD_SIZE, DEFAULT_RELIEF, BIOME_GRASS);
    for (int y = 0; y < ground.size; y++)
        for (int x = 0; x < ground.size; x++)
            ground_set_height(&ground, x, y, abs(x - 100) * 150 + abs(y - 170) * 90);
    ground_seal(&ground);
    return world_new(seed, ground);
}

Lesson lesson_start(const char *name, const Cue *cues, int cue_count) {
    Lesson lesson = {.stepper = stepper_new(1, PATH_BEST)};
    snprintf(lesson.path, sizeof lesson.path, "%s/%s.herd", test_folder(), name);
    World world = small_world(UINT64_MAX - 4);
    Error err;
    ck_ok(timeline_create(lesson.path, &world, cues, cue_count, &err));
    world_free(&world);
    lesson_open(&lesson);
    return lesson;
}

Lesson lesson_with_animals(void) {
    Lesson lesson = lesson_start("main", NULL, 0);
    give(&lesson, "{'cmd':'pause'}");
    give(&lesson, "{'cmd':'scatter','species':'sheep','count':30}");
    give(&lesson, "{'cmd':'scatter','species':'swallow','count':8}");
    give(&lesson, "{'cmd':'spawn','species':'fox','x':20,'y':20,'count':1}");
    give(&lesson, "{'cmd':'obstacle','kind':'boulder','x':128,'y':128}");
    return lesson;
}

void lesson_open(Lesson *lesson) {
    Error err;
    lesson->timeline = timeline_open(lesson->path, lesson->stepper, &err);
    REQUIRE(lesson->timeline, "cannot open: %s", err.message);
}

void lesson_close(Lesson *lesson) {
    timeline_close(lesson->timeline);
    lesson->timeline = NULL;
}

void lesson_commit(Lesson *lesson) {
    Error err;
    REQUIRE(timeline_commit(lesson->timeline, &err), "cannot commit: %s", err.message);
}

void lesson_restart(Lesson *lesson) {
    lesson_commit(lesson);
    lesson_close(lesson);
    lesson_open(lesson);
}

void lesson_end(Lesson *lesson) {
    lesson_close(lesson);
    stepper_free(lesson->stepper);
}

static bool offer_list(Lesson *lesson, int64_t member, Error *err, const char *format,
                       va_list args) {
    Command command = parse_list(format, args);
    bool ok = timeline_apply(lesson->timeline, &command, member, &lesson->receipt, err);
    command_free(&command);
    return ok;
}

bool offer(Lesson *lesson, int64_t member, Error *err, const char *format, ...) {
    va_list args;
    va_start(args, format);
    bool ok = offer_list(lesson, member, err, format, args);
    va_end(args);
    return ok;
}

static void give_list(Lesson *lesson, int64_t member, const char *format, va_list args) {
    Error err;
    REQUIRE(offer_list(lesson, member, &err, format, args), "%s was refused: %s", format,
            err.message);
}

void give(Lesson *lesson, const char *format, ...) {
    va_list args;
    va_start(args, format);
    give_list(lesson, ADA, format, args);
    va_end(args);
}

void give_as(Lesson *lesson, int64_t member, const char *format, ...) {
    va_list args;
    va_start(args, format);
    give_list(lesson, member, format, args);
    va_end(args);
}

int advance(Lesson *lesson, int ticks) {
    int done;
    Error err;
    REQUIRE(timeline_advance(lesson->timeline, ticks, NULL, &done, &err), "%s", err.message);
    return done;
}

void step(Lesson *lesson, int ticks) {
    give(lesson, "{'cmd':'step','ticks':%d}", ticks);
    while (playhead(lesson).step_to != ABSENT)
        REQUIRE(advance(lesson, 50) > 0, "the step is stuck");
}

Playhead playhead(const Lesson *lesson) {
    return timeline_playhead(lesson->timeline);
}

const World *live_world(const Lesson *lesson) {
    return timeline_world(lesson->timeline);
}

uint64_t live_hash(const Lesson *lesson) {
    return world_hash(live_world(lesson));
}

uint64_t picture_hash(const Picture *picture) {
    const Scene *scene = picture->scene;
    uint64_t hash = 0;
    for (int i = 0; i < scene->count; i++) { // A sum, since the order is by region.
        const AnimalState *animal = &scene->animals[i];
        hash += XXH3_64bits_withSeed(animal->at, sizeof animal->at,
                                     maths_hash(maths_hash(animal->id, animal->herd),
                                                XXH3_64bits(animal->attributes, ATTRIBUTE_COUNT)));
    }
    World rest = {
        .ground = *picture->ground, .settings = scene->settings, .obstacles = scene->obstacles};
    rest.pasture = scene->grass;
    for (FeatureList list = 0; list < FEATURE_LISTS; list++) {
        const Blob *records = scene->features.lists[list];
        hash += records ? XXH3_64bits(records->data, records->size) : 0;
    }
    return maths_hash(hash, world_hash(&rest));
}

uint64_t looks_hash(const World *world) {
    Scene scene = {0};
    world_scene_take(world, false, &scene);
    uint64_t hash = picture_hash(&(Picture){.scene = &scene, .ground = &world->ground});
    scene_free(&scene);
    return hash;
}

uint64_t shown_hash(Lesson *lesson) {
    Picture picture;
    Error err;
    REQUIRE(timeline_picture(lesson->timeline, &picture, &err), "no picture: %s", err.message);
    return picture_hash(&picture);
}

void expect_outline(Lesson *lesson, const char *key, const char *expected) {
    char text[2000];
    snprintf(text, sizeof text, "%s", expected);
    Error err;
    json_t *outline = timeline_outline(lesson->timeline, &err), *wanted = load_json(text);
    ck_ok(outline);
    const json_t *found = json_object_get(outline, key);
    REQUIRE(json_equal(found ? found : json_null(), wanted), "wrong %s in %s", key,
            json_dumps(outline, JSON_COMPACT));
    json_decref(outline);
    json_decref(wanted);
}

Verified expect_sound(const char *path) {
    Verified verified;
    Error err;
    ck_ok(archive_verify(path, &verified, &err));
    return verified;
}

static int keep_number(void *number, int columns, char **values, char **names) {
    (void)names;
    *(int64_t *)number = columns && values[0] ? strtoll(values[0], NULL, 10) : 0;
    return 0;
}

int64_t run_sql(const char *path, const char *sql) {
    sqlite3 *db;
    int64_t number = 0;
    REQUIRE(sqlite3_open(path, &db) == SQLITE_OK &&
                sqlite3_exec(db, sql, keep_number, &number, NULL) == SQLITE_OK,
            "%s: %s", sql, sqlite3_errmsg(db));
    sqlite3_close(db);
    return number;
}

uint64_t folder_hash(void) {
    DIR *folder = opendir(test_folder());
    REQUIRE(folder, "no folder");
    uint64_t hash = 0;
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        char path[PATH_BYTES];
        snprintf(path, sizeof path, "%s/%s", test_folder(), entry->d_name);
        Buffer contents = {0};
        Error err;
        buffer_put_text(&contents, entry->d_name);
        // The index of a log is scratch memory, which any reader fills in.
        if (entry->d_name[0] != '.' && !strstr(entry->d_name, "-shm"))
            REQUIRE(file_read(path, 1 << 30, &contents, &err), "%s", err.message);
        hash += XXH3_64bits(contents.data, contents.size);
        buffer_free(&contents);
    }
    if (folder)
        closedir(folder);
    return hash;
}

int64_t file_size(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? status.st_size : 0;
}

void end_sound(Lesson *lesson) {
    Error err;
    ck_ok(world_check(live_world(lesson), &err));
    lesson_commit(lesson);
    expect_sound(lesson->path);
    lesson_end(lesson);
}

void mix_edits_and_undos(Lesson *lesson, uint64_t seed, Command (*random_edit)(Random *)) {
    Random random = {seed};
    for (int round = 0; round < 120; round++) {
        Error err;
        uint32_t dice = random_below(&random, 20), member = ADA + random_below(&random, 3);
        Command command = dice < 14   ? random_edit(&random)
                          : dice < 18 ? parse("{'cmd':'undo'}")
                                      : parse("{'cmd':'revert','member':%d}", ADA);
        bool done = timeline_apply(lesson->timeline, &command, member, &lesson->receipt, &err);
        command_free(&command);
        REQUIRE(done || (dice < 14 || err.code == ERROR_NOT_FOUND || err.code == ERROR_CONFLICT),
                "round %d: %s", round, err.message);
        REQUIRE(world_check(live_world(lesson), &err), "round %d: %s", round, err.message);
        if (dice % 7 == 0)
            step(lesson, 11);
        if (round % 50 == 49) {
            uint64_t hash = live_hash(lesson);
            lesson_restart(lesson);
            ck_assert_uint_eq(live_hash(lesson), hash);
        }
    }
}

void expect_no_trace(Lesson *lesson, const char *edit) {
    uint64_t hash = live_hash(lesson);
    give(lesson, "%s", edit);
    ck_assert_uint_ne(live_hash(lesson), hash);
    lesson_restart(lesson);
    give(lesson, "{'cmd':'undo'}");
    ck_assert_uint_eq(live_hash(lesson), hash);
}

void expect_own_past(Lesson *lesson, const char *idle_edit) {
    enum { MOMENTS = 12, APART = 74, FORK = 5 };
    int start = (int)live_world(lesson)->tick;
    uint64_t looks[MOMENTS], hashes[MOMENTS];
    for (int i = 0; i < MOMENTS; i++) {
        looks[i] = looks_hash(live_world(lesson));
        hashes[i] = live_hash(lesson);
        step(lesson, APART);
    }
    lesson_restart(lesson);
    for (int i = MOMENTS - 1; i >= 0; i--) {
        give(lesson, "{'cmd':'seek','tick':%d}", start + i * APART);
        ck_assert_uint_eq(shown_hash(lesson), looks[i]);
    }
    give(lesson, "{'cmd':'seek','tick':%d}", start + FORK * APART);
    give(lesson, "{%s,'branch':true}", idle_edit);
    step(lesson, (MOMENTS - 1 - FORK) * APART);
    ck_assert_uint_eq(live_hash(lesson), hashes[MOMENTS - 1]);
}
