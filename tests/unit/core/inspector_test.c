// The inspector's questions and findings, and where its labels go.
#include "core/callout.h"
#include "nonsense.h"
#include "stand_in.h"
#include "support/test.h"

static StandIn it;

static void start(void) {
    stand_in_start(&it, "observer");
    it.session->sender.link = (Link){.room = "main"};
}

static void finish(void) {
    stand_in_finish(&it);
}

static json_t *sound_answer(void) {
    return json_loads("{\"exact\":true,\"target\":9,\"view\":{\"angle\":60,\"range\":40},"
                      "\"animal\":{\"id\":1,\"species\":\"fox\",\"vx\":3,\"vy\":4,\"heading_x\":0,"
                      "\"heading_y\":1,\"herd\":4,\"hunger\":31,\"energy\":62},"
                      "\"neighbours\":[{\"name\":\"prey\",\"count\":2,\"ids\":[4,9]}],"
                      "\"rules\":[{\"name\":\"avoid\",\"asked\":[0,0,0],\"used\":[0,0,0]},"
                      "{\"name\":\"hunt\",\"asked\":[0,1,0],\"used\":[0,0.5,0]}],"
                      "\"ground\":{\"biome\":\"sand\",\"height\":41,\"slope\":[0.75,-1]}}",
                      0, NULL);
}

static bool asks(double seconds, const char *route) {
    stand_in_wait(&it, seconds);
    return strcmp(inspector_next_route(&it.session->inspector, it.session->selection.id,
                                       &it.session->mirror, &it.session->sender)
                      .text,
                  route) == 0;
}

START_TEST(it_asks_only_when_the_moment_or_the_animal_has_changed) {
    ck_assert(asks(1, ""));
    selection_set(&it.session->selection, 1);
    ck_assert(asks(0, "/r/main/animals/1"));
    ck_assert(asks(10, ""));
    stand_in_frame(&it, 2, "");
    ck_assert(asks(0, "/r/main/animals/1"));
    stand_in_frame(&it, 2, "");
    ck_assert(asks(0.125, ""));
    ck_assert(asks(0.125, "/r/main/animals/1"));
    stand_in_frame(&it, 0, "'paused':true"); // The last answer was about a moving world.
    ck_assert(asks(0, "/r/main/animals/1"));
    ck_assert(asks(10, ""));
    stand_in_frame(&it, -3, "'paused':true,'review':true,'seq':6");
    ck_assert(asks(0, "/r/main/animals/1?branch=1&tick=1&seq=6"));

    it.session->inspector.trouble = (Error){ERROR_NOT_FOUND, "Gone."};
    ck_assert(asks(10, ""));
    it.session->inspector.trouble = (Error){ERROR_LIMIT, "Busy."};
    ck_assert(!asks(0, ""));
}

START_TEST(findings_are_the_answers_values) {
    Inspector *inspector = &it.session->inspector;
    json_t *answer = sound_answer();
    inspector->id = 1;
    inspector_take(inspector, &it.session->mirror.tables, answer);
    const Inspection *found = inspector_of(inspector, 1);
    ck_assert(found->species == SPECIES_FOX && found->speed == 5 && found->target == 9);
    ck_assert(found->biome == BIOME_SAND && found->slope == 1.25F && found->view_angle == 60);
    ck_assert_float_eq_tol(found->heading, TURN / 4, 1e-5);
    ck_assert(found->kind_count == 1 && found->neighbours[0].ids[1] == 9);
    ck_assert_int_eq(found->rule_use_count, 1);
    ck_assert(found->rule_uses[0].asked_size == 1 && found->rule_uses[0].used_size == 0.5F);
    ck_assert_ptr_null(inspector_of(inspector, 2));

    inspector->id = 2;
    inspector_take(inspector, &it.session->mirror.tables, answer);
    ck_assert(!inspector_of(inspector, 1) && strstr(inspector->trouble.message, "no sense"));
    json_decref(answer);
}

START_TEST(no_answer_gives_findings_that_cannot_be_drawn) {
    Inspector *inspector = &it.session->inspector;
    inspector->id = 1;
    Random random = {5};
    for (int round = 0; round < 2000; round++) {
        json_t *answer = nonsense_from(sound_answer(), &random);
        inspector_take(inspector, &it.session->mirror.tables, answer);
        json_decref(answer);
        const Inspection *found = inspector_of(inspector, 1);
        ck_assert(!found == (inspector->trouble.message[0] != '\0'));
        if (!found)
            continue;
        ck_assert(isfinite(found->speed + found->slope + found->heading + found->height));
        ck_assert(found->view_range >= 0 && found->view_range <= MAX_WORLD_SIZE);
        for (int i = 0; i < found->rule_use_count; i++)
            ck_assert(found->rule_uses[i].used_size <= 1 &&
                      fabsf(found->rule_uses[i].used.x) <= 1 &&
                      strlen(found->rule_uses[i].word.name) < 9);
    }
}

static float shared_area(Box a, Box b) {
    Box both = box_overlap(a, b);
    return both.width * both.height;
}

START_TEST(labels_never_overlap_even_in_a_corner) {
    enum { COUNT = 10 };
    Random random = {3};
    Box room = {0, 0, 560, 480};
    for (int round = 0; round < 200; round++) {
        Point from = {(float)random_below(&random, 8) * 80, (float)random_below(&random, 7) * 80};
        Callout callouts[COUNT];
        for (int i = 0; i < COUNT; i++) {
            // In half of the rounds, all point much the same way.
            float angle = (float)round + (float)random_below(&random, round % 2 ? 628 : 10) / 100;
            float length = 26 + (float)random_below(&random, 70);
            Point way = {cosf(angle), sinf(angle)};
            callouts[i] =
                (Callout){{from.x + way.x * length, from.y + way.y * length}, way, {0, 0, 64, 19}};
        }
        callouts_place(callouts, COUNT, box_about(from, 36, 44), room);
        for (int i = 0; i < COUNT; i++) {
            ck_assert(shared_area(callouts[i].box, room) == 64 * 19);
            for (int other = 0; other < i; other++)
                ck_assert(shared_area(callouts[i].box, callouts[other].box) == 0);
        }
    }
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, start, finish);
    tcase_add_test(tests, it_asks_only_when_the_moment_or_the_animal_has_changed);
    tcase_add_test(tests, findings_are_the_answers_values);
    tcase_add_test(tests, no_answer_gives_findings_that_cannot_be_drawn);
    tcase_add_test(tests, labels_never_overlap_even_in_a_corner);
}
