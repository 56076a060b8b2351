// The measures that are recorded with the history, and reading a stretch of it back.
#include "common/memory.h"
#include "lab/chart.h"
#include "lab/export.h"
#include "lab/scenario.h"
#include "lesson.h"
#include "timeline/saved_world.h"

static const Span WHOLE = {ABSENT, ABSENT, ABSENT};

static Excerpt *open_excerpt(const Lesson *lesson, Span span) {
    Error err;
    Excerpt *excerpt = excerpt_open(lesson->path, span, &err);
    REQUIRE(excerpt, "%s", err.message);
    return excerpt;
}

typedef struct {
    const Lesson *lesson;
    int64_t branch, count;
} Walk;

static bool expect_true_sample(void *context, int64_t tick, const Sample *sample, Error *err) {
    Walk *walk = context;
    World world;
    if (!archive_world(walk->lesson->path, (Moment){walk->branch, tick, ABSENT}, &world, err))
        return false;
    REQUIRE(sample->known == USUAL_MEASURES && sample_matches(sample, &world), "tick %d",
            (int)tick);
    world_free(&world);
    walk->count++;
    return true;
}

// Of the current branch.
static void expect_true_samples(const Lesson *lesson) {
    Excerpt *excerpt = open_excerpt(lesson, WHOLE);
    Span span = excerpt_span(excerpt);
    Walk walk = {lesson, span.branch};
    Error err;
    ck_ok(excerpt_samples(excerpt, SAMPLE_TICKS, expect_true_sample, &walk, &err));
    ck_assert_int_eq(walk.count, span.head / 30 - (span.first + 29) / 30 + 1);
    excerpt_close(excerpt);
}

static bool export_text(const Lesson *lesson, Span span, ExportKind kind, int64_t every,
                        Buffer *out, Error *err) {
    char *text;
    size_t size;
    FILE *file = open_memstream(&text, &size);
    Excerpt *excerpt = open_excerpt(lesson, span);
    Export export = {.file = file, .limit = MAX_EXPORT_BYTES, .every = every};
    bool ok = export_begin(&export, "", NULL, err) &&
              export_end(&export, export_history(&export, excerpt, kind, err), err);
    excerpt_close(excerpt);
    fclose(file);
    buffer_put(out, text, size);
    free(text);
    return ok;
}

// The scenario of the current branch, from a tick on, must lead to the live world.
static void expect_reproduced(const Lesson *lesson, int64_t from) {
    Buffer text = {0};
    Scenario scenario;
    World world;
    Error err;
    ck_ok(export_text(lesson, (Span){ABSENT, from, ABSENT}, EXPORT_SCENARIO, 1, &text, &err));
    ck_ok(scenario_from_text(buffer_bytes(&text), &scenario, &err));
    ck_ok(scenario_world(&scenario, NULL, &world, &err));
    for (int next = 0;; stepper_step(lesson->stepper, &world, NULL)) {
        REQUIRE(scenario_give_cues(&scenario, &world, &next, &err), "%s", err.message);
        if (world.tick >= live_world(lesson)->tick)
            break;
    }
    ck_assert(world_hash(&world) == live_hash(lesson));
    world_free(&world);
    scenario_free(&scenario);
    buffer_free(&text);
}

// Paused, with a seed that a scenario can have.
static Lesson start_lesson(void) {
    Lesson lesson = {.stepper = stepper_new(1, PATH_BEST)};
    snprintf(lesson.path, sizeof lesson.path, "%s/main.herd", test_folder());
    World world = small_world(7);
    Error err;
    ck_ok(timeline_create(lesson.path, &world, NULL, 0, &err));
    world_free(&world);
    lesson_open(&lesson);
    give(&lesson, "{'cmd':'pause'}");
    give(&lesson, "{'cmd':'scatter','species':'sheep','count':12}");
    return lesson;
}

// Most of it happens on ticks that are sampled, where mistakes would be.
static void do_something(Lesson *lesson, uint64_t random_key) {
    int number = (int)(random_key >> 8 & 0xffff);
    Playhead now = playhead(lesson);
    int somewhen = 15 * (number % (int)(now.head / 15 + 1));
    Error err; // Some are refused, which is as good a test.
    switch (random_key % 12) {
    case 0:
    case 1:
        give(lesson, "{'cmd':'spawn','species':'fox','x':%d.3,'y':9,'branch':true}", number % 250);
        break;
    case 2:
        give(lesson, "{'cmd':'waypoint','species':'sheep','x':%d,'y':0.1,'branch':true}",
             number % 250);
        break;
    case 3:
        offer(lesson, ADA, &err, "{'cmd':'undo','branch':true}");
        break;
    case 4:
        give(lesson, "{'cmd':'seek','tick':%d,'seq':%d}", somewhen, number % (int)now.last_seq);
        give(lesson, "{'cmd':'scatter','species':'swallow','count':2,'branch':true}");
        break;
    case 5:
        offer(lesson, ADA, &err, "{'cmd':'checkout','branch':%d}", 1 + number % 4);
        break;
    case 6:
        offer(lesson, ADA, &err, "{'cmd':'delete_branch','branch':%d}", 1 + number % 4);
        break;
    case 7:
        if (number % 2)
            give(lesson, "{'cmd':'trim','tick':%d}", somewhen);
        else
            give(lesson, "{'cmd':'foraging','on':true,'branch':true}");
        break;
    case 8:
        lesson_commit(lesson);
        step(lesson, 45);
        lesson_close(lesson);
        lesson_open(lesson);
        break;
    default:
        step(lesson, 15 * (1 + number % 3));
    }
}

START_TEST(samples_and_scenarios_stay_true_whatever_is_done) {
    Lesson lesson = start_lesson();
    for (uint64_t turn = 1; turn <= 60; turn++) {
        do_something(&lesson, maths_hash((uint64_t)_i, turn));
        if (turn % 20 != 0)
            continue;
        lesson_commit(&lesson);
        expect_true_samples(&lesson);
        expect_reproduced(&lesson, ABSENT);
        expect_reproduced(&lesson, playhead(&lesson).head / 2);
        expect_sound(lesson.path);
    }
    lesson_close(&lesson);
    ck_assert_int_eq(run_sql(lesson.path, "SELECT count(*) FROM samples LEFT JOIN branches"
                                          " ON branch = id WHERE id IS NULL"
                                          " OR tick NOT BETWEEN first_tick AND head_tick"),
                     0);
    lesson_end(&lesson);
}
END_TEST

START_TEST(verify_finds_a_sample_that_is_wrong) {
    static const char *const harms[][2] = {
        {"DELETE FROM samples WHERE tick = 30", "sample for tick 30 of branch 1 is missing"},
        {"UPDATE samples SET data = x'00' WHERE tick = 60", "does not match its hash"},
        {"REPLACE INTO samples SELECT 1, 60, hash, data FROM samples WHERE tick = 30",
         "the measures differ from the simulation"},
        {"REPLACE INTO samples SELECT 1, 30, hash, data FROM samples WHERE tick = 0;"
         "UPDATE checkpoints SET rules = 0",
         "the measures differ from the recording"},
    };
    Lesson lesson = start_lesson();
    step(&lesson, 5);
    give(&lesson, "{'cmd':'scatter','species':'sheep','count':1}");
    step(&lesson, 55);
    lesson_commit(&lesson);
    lesson_close(&lesson);
    run_sql(lesson.path, harms[_i][0]);
    Error err;
    ck_refused(archive_verify(lesson.path, &(Verified){0}, &err), harms[_i][1]);
    lesson_end(&lesson);
}
END_TEST

START_TEST(older_rules_keep_their_measures_and_give_no_false_scenario) {
    Lesson lesson = start_lesson();
    step(&lesson, 60);
    lesson_commit(&lesson);
    Buffer before = {0}, after = {0};
    Span early = {ABSENT, 0, 59};
    Error err;
    ck_ok(export_text(&lesson, early, EXPORT_MEASURES, 30, &before, &err));
    lesson_close(&lesson);
    run_sql(lesson.path, "UPDATE checkpoints SET rules = 0; UPDATE commands SET rules = 0");
    lesson_open(&lesson);
    step(&lesson, 40);
    lesson_commit(&lesson);
    ck_assert_int_eq(expect_sound(lesson.path).ticks_of_other_rules, 60);
    ck_ok(export_text(&lesson, early, EXPORT_MEASURES, 30, &after, &err));
    ck_assert_str_eq(buffer_text(&after), buffer_text(&before));

    ck_refused(export_text(&lesson, WHOLE, EXPORT_SCENARIO, 1, &after, &err), "before tick 60");
    ck_refused(export_text(&lesson, (Span){ABSENT, 10, 20}, EXPORT_SCENARIO, 1, &after, &err),
               "other rules");
    expect_reproduced(&lesson, 60);
    buffer_free(&before);
    buffer_free(&after);
    lesson_end(&lesson);
}
END_TEST

START_TEST(samples_of_other_releases_are_read) {
    Sample sample;
    const uint8_t older[] = {2, SPECIES_FOX, 1 + 2 * 5, 1 + 2 * 3};
    ck_assert(sample_read((Bytes){older, sizeof older}, &sample));
    const double *fox = sample.measures.values[SPECIES_FOX];
    ck_assert(fox[MEASURE_POPULATION] == 5 && fox[MEASURE_HERDS] == 3);
    ck_assert(isnan(fox[MEASURE_BIRTHS]) && !sample.present[SPECIES_SHEEP]);
    ck_assert(!sample_read((Bytes){older, sizeof older - 1}, &sample));

    Buffer newer = {0};
    buffer_put_varint(&newer, MEASURE_COUNT + 2);
    for (int species = FIRST_SPECIES; species >= 0; species -= FIRST_SPECIES) {
        buffer_put_varint(&newer, (uint64_t)species);
        if (species == FIRST_SPECIES)
            buffer_put_sized(&newer, bytes_of_text("wolf"));
        for (int measure = 0; measure < MEASURE_COUNT + 2; measure++)
            buffer_put_varint(&newer, 1 + 2 * 5000);
    }
    ck_assert(sample_read(buffer_bytes(&newer), &sample));
    const double *sheep = sample.measures.values[SPECIES_SHEEP];
    ck_assert(sheep[MEASURE_POPULATION] == 5000 && sheep[MEASURE_POLARISATION] == 0.5);
    buffer_free(&newer);
}
END_TEST

START_TEST(a_long_chart_is_thinned) {
    Lesson lesson = lesson_start("main", NULL, 0);
    step(&lesson, MAX_CHART_POINTS * SAMPLE_TICKS);
    lesson_commit(&lesson);
    Excerpt *excerpt = open_excerpt(&lesson, WHOLE);
    Buffer text = {0};
    Error err;
    ck_ok(chart_write(excerpt, SAMPLE_TICKS, ABSENT, false, &text, &err));
    json_t *chart = json_loads(buffer_text(&text), 0, NULL);
    ck_assert_int_eq(json_integer_value(json_object_get(chart, "every")), 60);
    ck_assert_int_eq(json_array_size(json_object_get(chart, "ticks")), 501);
    json_decref(chart);
    excerpt_close(excerpt);
    buffer_free(&text);
    lesson_end(&lesson);
}
END_TEST

START_TEST(a_damaged_snapshot_is_refused_or_can_be_stepped) {
    Lesson lesson = lesson_with_animals();
    give(&lesson, "{'cmd':'foraging','on':true}");
    step(&lesson, 3);
    Buffer data = {0};
    saved_world_write(live_world(&lesson), &data);
    World world;
    Error err;
    ck_ok(saved_world_read(buffer_bytes(&data), MIN_WORLD_SIZE, DEFAULT_RELIEF, &world, &err));
    ck_assert(world_hash(&world) == live_hash(&lesson));
    world_free(&world);
    ck_refused(saved_world_read(buffer_bytes(&data), 512, 1, &world, &err), "256, not 512");
    for (uint64_t round = 0; round < 150; round++) {
        uint64_t random_key = maths_hash(1, round);
        Bytes cut = {data.data, random_key % data.size};
        REQUIRE(!saved_world_read(cut, MIN_WORLD_SIZE, DEFAULT_RELIEF, &world, &err), "cut short");
        uint8_t *byte = &data.data[random_key % MIN(data.size, 4000)], bit = 1 << round % 8;
        *byte ^= bit;
        if (saved_world_read(buffer_bytes(&data), MIN_WORLD_SIZE, DEFAULT_RELIEF, &world, &err)) {
            stepper_step(lesson.stepper, &world, NULL);
            world_free(&world);
        }
        *byte ^= bit;
    }
    buffer_free(&data);
    lesson_end(&lesson);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, samples_and_scenarios_stay_true_whatever_is_done, 0, 5);
    tcase_add_loop_test(tests, verify_finds_a_sample_that_is_wrong, 0, 4);
    tcase_add_test(tests, older_rules_keep_their_measures_and_give_no_false_scenario);
    tcase_add_test(tests, samples_of_other_releases_are_read);
    tcase_add_test(tests, a_long_chart_is_thinned);
    tcase_add_test(tests, a_damaged_snapshot_is_refused_or_can_be_stepped);
}
