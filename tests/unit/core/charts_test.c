// Following a branch's measures, and the axes and figures that they are shown with.
#include "common/memory.h"
#include "core/activity_text.h"
#include "core/scale.h"
#include "nonsense.h"
#include "stand_in.h"
#include "support/test.h"

static StandIn it;

static void start(void) {
    stand_in_start(&it, "student");
}

static void finish(void) {
    stand_in_finish(&it);
}

// As a server would answer for a branch where a sheep comes each second, and a fox at 0:03.
static json_t *answer_for(int branch, int from, int head) {
    int every = 30;
    while (head / every >= MAX_SAMPLES)
        every *= 2;
    json_t *ticks = json_array(), *sheep = json_array(), *foxes = json_array();
    json_t *edits = json_array();
    for (int tick = from; tick <= head; tick += every) {
        json_array_append_new(ticks, json_integer(tick));
        json_array_append_new(sheep, json_integer(branch * tick / 30));
        json_array_append_new(foxes, json_integer(tick >= 90));
        json_array_append_new(edits, json_pack("{si ss}", "tick", tick, "kind", "spawn"));
    }
    json_t *answer = json_pack(
        "{si si si s[{ss}{ss}{ss}] so so s{s{so}s{so}}}", "branch", branch, "head", head, "every",
        every, "measures", "name", "population", "name", "herds", "name", "polarisation", "ticks",
        ticks, "edits", edits, "series", "sheep", "population", sheep, "fox", "population", foxes);
    if (head < 90)
        json_object_del(json_object_get(answer, "series"), "fox");
    return answer;
}

// Lets time pass, and answers the question that is then due. Returns it.
static Label serve(double seconds) {
    Charts *charts = &it.session->charts;
    stand_in_wait(&it, seconds);
    Label query = charts_next_query(charts, &it.session->mirror, &it.session->sender);
    if (!query.text[0])
        return query;
    const char *from = strstr(query.text, "from=");
    json_t *answer = answer_for((int)charts->branch, from ? (int)strtol(from + 5, NULL, 10) : 0,
                                (int)it.session->mirror.playhead.head);
    charts_take(charts, &it.session->mirror, answer);
    json_decref(answer);
    return query;
}

#define ck_asks(seconds, query) ck_assert(strcmp(serve(seconds).text, query) == 0)

START_TEST(only_what_is_new_is_asked_for_and_only_once_a_second) {
    stand_in_frame(&it, 40, "");
    ck_asks(0, "branch=1");
    ck_asks(1, "branch=1&from=30&every=30"); // In case an edit was not yet on disk.
    ck_asks(100, "");
    stand_in_frame(&it, 19, "");
    ck_asks(1, "");
    stand_in_frame(&it, 1, "");
    ck_asks(0, "branch=1&from=30&every=30");
    stand_in_frame(&it, 0, "'seq':5");
    ck_asks(0.5, "");
    ck_asks(0.5, "branch=1&from=60&every=30");
    ck_asks(1, "branch=1&from=60&every=30");
    stand_in_frame(&it, -50, "'head':60,'past':true,'seq':1");
    ck_asks(100, "");
    stand_in_frame(&it, 50, "'branch':2");
    ck_asks(0, "branch=2");
    ck_assert(series_value(&it.session->charts.series,
                           series_reading_at(&it.session->charts.series, 59), SPECIES_SHEEP,
                           0) == 2);
}

START_TEST(following_gives_the_same_as_asking_afresh) {
    Random random = {(uint64_t)_i};
    while (it.tick < 31000) {
        it.tick += it.tick < 200 ? 0 : (int)random_below(&random, 2000);
        stand_in_frame(&it, (int)random_below(&random, 70), "");
        serve(1);
    }
    while (serve(1).text[0])
        ;
    const Series *followed = &it.session->charts.series;
    Series fresh = {0};
    json_t *answer = answer_for(1, 0, it.tick);
    ck_assert(series_replace(&fresh, answer, &it.session->mirror.tables));
    ck_assert_int_eq(followed->every, 60);
    ck_assert_int_eq(followed->count, fresh.count);
    ck_assert_int_eq(followed->edit_count, fresh.edit_count);
    for (int i = 0; i < fresh.count; i++) {
        const Reading *reading = &followed->readings[i];
        ck_assert_int_eq(reading->tick, 60 * i);
        ck_assert(series_value(&it.session->charts.series, reading, SPECIES_SHEEP, 0) == 2 * i);
        ck_assert(series_value(&it.session->charts.series, reading, SPECIES_FOX, 0) == (i >= 2));
        ck_assert(isnan(series_value(&it.session->charts.series, reading, SPECIES_FOX, 1)));
    }
    ck_assert(series_peak(followed, 0, 1U << SPECIES_FOX) == 1);
    series_free(&fresh);
    json_decref(answer);
}

START_TEST(charts_start_as_the_lesson_says_and_come_and_go) {
    Charts *charts = &it.session->charts;
    if (_i)
        json_object_set_new(it.session->mirror.welcome, "lesson",
                            json_pack("{ss s[sis]}", "title", "T", "measures", "what", 3, "herds"));
    serve(0);
    ck_assert_int_eq(charts->count, _i ? 1 : 2);
    ck_assert_str_eq(charts->names[charts->count - 1], _i ? "herds" : "polarisation");
    charts_add(charts);
    ck_assert_str_eq(charts->names[charts->count - 1], _i ? "population" : "herds");
    for (int i = 0; i < MAX_CHARTS; i++)
        charts_add(charts);
    ck_assert_int_eq(charts->count, MAX_CHARTS);
    charts_remove(charts, 0);
    ck_assert_str_eq(charts->names[0], _i ? "population" : "polarisation");
}

START_TEST(no_answer_leaves_the_series_unsound) {
    Charts *charts = &it.session->charts;
    Random random = {9};
    for (int round = 0; round < 1500; round++) {
        json_t *answer = nonsense_from(answer_for(1, 0, 120), &random);
        charts->whole = round % 3 == 0 || !charts->series.measures;
        charts_take(charts, &it.session->mirror, answer);
        json_decref(answer);
        stand_in_wait(&it, 5);
        charts_next_query(charts, &it.session->mirror, &it.session->sender);
        const Series *series = &charts->series;
        for (int i = 1; i < series->count; i++)
            ck_assert(series->readings[i].tick > series->readings[i - 1].tick);
        Scale values = scale_of_values(series_peak(series, charts_measure(charts, 0), ~0U), false);
        Scale time = scale_of_time(series->first, series_last_tick(series));
        ck_assert(values.high / values.step < 4.01 && time.high > time.low);
        activity_edits(series->edits, series->edit_count, 2);
    }
    charts->whole = true;
    charts_take(charts, &it.session->mirror, NULL);
    ck_assert(strstr(charts->trouble.message, "no sense"));
}

START_TEST(axes_hold_their_data_in_a_few_round_steps) {
    Scale sheep = scale_of_values(43, true), fox = scale_of_values(1, true);
    ck_assert(sheep.high == 60 && sheep.step == 20 && fox.high == 1 && fox.step == 1);
    ck_assert(scale_of_values(1, false).step == 0.5);
    Scale minute = scale_of_time(0, 1700), lesson = scale_of_time(0, 54000);
    ck_assert(minute.high == 1800 && minute.step == 450 && lesson.step == 18000);
    Random random = {2};
    for (int round = 0; round < 2000; round++) {
        int64_t head = random_below(&random, 1U << random_below(&random, 31));
        Scale time = scale_of_time(head / 3, head);
        Scale values = scale_of_values((double)head / 1000, round % 2);
        ck_assert(time.high >= head && (time.high - time.low) / time.step <= 6);
        ck_assert(values.high >= 0.999999 * head / 1000 && values.high / values.step < 4.01);
    }
}

START_TEST(figures_and_marks_read_plainly) {
    static const struct {
        double value;
        bool whole;
        const char *unit, *text;
    } figures[] = {{0.934, false, "", "0.93"},
                   {12.44, false, "px", "12.4"},
                   {7, true, "herds", "7"},
                   {NAN, true, "", "–"},
                   {1234567.8, false, "units", "1,234,568"},
                   {2.5e9, false, "units", "2.5G"}};
    for (size_t i = 0; i < COUNT_OF(figures); i++) {
        json_t *measure = json_pack("{sb ss}", "whole", figures[i].whole, "unit", figures[i].unit);
        Label figure = label_measured(figures[i].value, measure);
        ck_assert_str_eq(figure.text, figures[i].text);
        json_decref(measure);
    }
    const EditMark edits[] = {
        {0, CMD_PAINT, 2}, {0, CMD_FORAGING, 1}, {5, CMD_PAINT, 1}, {6, -1, 1}};
    Label named = activity_edits(edits, 4, 2);
    ck_assert_str_eq(named.text, "Ground painted ×3, Foraging changed, and more");
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, start, finish);
    tcase_add_test(tests, only_what_is_new_is_asked_for_and_only_once_a_second);
    tcase_add_loop_test(tests, following_gives_the_same_as_asking_afresh, 0, 3);
    tcase_add_loop_test(tests, charts_start_as_the_lesson_says_and_come_and_go, 0, 2);
    tcase_add_test(tests, no_answer_leaves_the_series_unsound);
    tcase_add_test(tests, axes_hold_their_data_in_a_few_round_steps);
    tcase_add_test(tests, figures_and_marks_read_plainly);
}
