// A world that is sent only in part: the view that is asked for, and the sample that stands in.
#include "stand_in.h"
#include "support/test.h"

#define DISPLAY_SECONDS (1.0 / 60)

enum { FLOCK = 400, LEVEL = 2, SPEED = 15, SAMPLE_TICKS = 12 };

static StandIn it;

// In a column, all walking rightwards.
static void start(void) {
    stand_in_start(&it, "student");
    scene_resize(&it.scene, FLOCK);
    for (uint32_t id = 1; id <= FLOCK; id++)
        it.scene.animals[id - 1] =
            (AnimalState){id, 1, {100 * SUBPIXELS, id * SUBPIXELS}, {{SPECIES_SHEEP}}, {SPEED}};
}

static void finish(void) {
    stand_in_finish(&it);
}

static void walk(int ticks) {
    for (int i = 0; i < FLOCK; i++)
        it.scene.animals[i].at[0] += ticks * SPEED * SUBPIXELS / TICKS_PER_SECOND;
}

static void rest(void) {
    for (int i = 0; i < 60; i++)
        stand_in_wait(&it, DISPLAY_SECONDS);
}

static uint32_t first_sheep(bool sampled) {
    stand_in_sample(&it, 0, LEVEL, "'key':true");
    uint32_t id = 1;
    while ((motion_find(&it.session->motion, id) != NULL) != sampled)
        id++;
    return id;
}

static float opacity_of(uint32_t id) {
    const Fading *fading = &it.session->fading;
    for (int i = 0; i < fading->count; i++)
        if (fading->all[i].pose.id == id)
            return fading->all[i].opacity;
    return 0;
}

START_TEST(the_view_is_told_when_it_changes_but_not_too_often) {
    Session *session = it.session;
    session->viewport.density = 2;
    camera_zoom_by(&session->camera, 4);
    stand_in_wait(&it, 1);
    const json_t *view = fake_heard(&it.server, -1);
    Box visible = camera_visible(&session->camera);
    double left = message_number(view, "x", 0, 999), width = message_number(view, "width", 0, 999);
    ck_assert(left < visible.x && left + width > visible.x + visible.width);
    ck_assert_double_eq_tol(message_number(view, "pixels", 0, 9999) / width,
                            2 * camera_scale(&session->camera), 0.01);
    rest();
    ck_assert_int_eq(stand_in_count(&it), 1);

    for (int i = 0; i < 60; i++) {
        session_pan(session, -10, 0);
        stand_in_wait(&it, DISPLAY_SECONDS);
    }
    rest();
    ck_assert(stand_in_count(&it) > 5 && stand_in_count(&it) <= 12);
    ck_assert(!viewport_is_busy(&session->viewport));
    ck_assert_double_eq_tol(message_number(fake_heard(&it.server, -1), "x", 0, 999) - left,
                            camera_visible(&session->camera).x - visible.x, 8);
}

// At the usual rate and on a slow link, with frames that come up to 50 ms late.
START_TEST(a_sample_glides_evenly_and_walks_on_when_it_turns_exact) {
    int ticks = (int[]){2, SAMPLE_TICKS}[_i];
    uint32_t id = first_sheep(true);
    Random random = {5};
    double begun = it.now, next_frame = begun;
    for (int frames = 1; it.now < begun + 16;) {
        float before = motion_find(&it.session->motion, id)->at.x;
        stand_in_wait(&it, DISPLAY_SECONDS);
        if (it.now >= next_frame) {
            walk(ticks);
            if (it.now > begun + 10 && it.now < begun + 13)
                stand_in_frame(&it, ticks, "");
            else
                stand_in_sample(&it, ticks,
                                it.tick % SAMPLE_TICKS && it.now < begun + 10 ? ABSENT : LEVEL, "");
            next_frame =
                begun + (double)(frames++ * ticks) / TICKS_PER_SECOND + 0.05 * random_unit(&random);
        }
        float speed = (motion_find(&it.session->motion, id)->at.x - before) / DISPLAY_SECONDS;
        if (it.now > begun + 7) { // It has learnt the delay by now.
            ck_assert_float_eq_tol(speed, SPEED, 0.2 * SPEED);
            ck_assert_float_eq(opacity_of(id), 1);
        }
    }
}

START_TEST(the_others_fade_and_then_the_picture_is_still) {
    uint32_t id = first_sheep(false);
    rest();
    ck_assert(it.session->viewport.sampled);
    ck_assert_int_eq(mirror_population(&it.session->mirror), FLOCK);
    Headcount count = motion_count(&it.session->motion, camera_visible(&it.session->camera));
    ck_assert_int_eq(count.stood_for, count.shown << LEVEL);
    ck_assert_int_le(abs(count.stood_for - FLOCK), 8);

    for (int round = 0; round < 2; round++) {
        if (round == 0)
            stand_in_frame(&it, 0, "'paused':true");
        else
            stand_in_sample(&it, 0, LEVEL, "'paused':true");
        stand_in_wait(&it, 0.1);
        ck_assert(opacity_of(id) > 0 && opacity_of(id) < 1);
        rest();
        ck_assert_float_eq(opacity_of(id), round == 0);
        ck_assert(it.session->viewport.sampled == (round == 1));
        ck_assert(!session_poll(it.session, it.now += 1));
    }
}

static void inspect(uint32_t id, int x) {
    Inspector *inspector = &it.session->inspector;
    ck_assert(inspector_next_route(inspector, it.session->selection.id, &it.session->mirror,
                                   &it.session->sender)
                  .text[0]);
    json_t *answer = json_pack("{si s{si ss si si}}", "tick", it.tick, "animal", "id", id,
                               "species", "sheep", "x", x, "y", 50);
    inspector_take(inspector, &it.session->mirror.tables, answer);
    json_decref(answer);
}

START_TEST(a_selected_animal_is_kept_though_it_is_not_in_the_sample) {
    uint32_t id = first_sheep(false);
    const Motion *motion = &it.session->motion;
    selection_set(&it.session->selection, id);
    walk(2);
    stand_in_frame(&it, 2, "");
    stand_in_sample(&it, 30, LEVEL, "'paused':true");
    rest();
    ck_assert_float_eq(motion_find(motion, id)->at.x, 101 + it.scene.animals[0].velocity[0]);
    inspect(id, 300);
    rest();
    ck_assert_float_eq(motion_find(motion, id)->at.x, 300);
    it.session->inspector.trouble = (Error){ERROR_NOT_FOUND, "It was eaten."};
    rest();
    ck_assert_ptr_null(motion_find(motion, id));
}

START_TEST(the_finest_eraser_takes_only_what_is_drawn) {
    toolbox_pick(&it.session->toolbox, (Tool){TOOL_ERASER});
    toolbox_settings(&it.session->toolbox)->size = 0;
    stand_in_sample(&it, 0, LEVEL, "");
    tool_input_press(&it.session->tool_input, (Point){100, 100}, (Pick){0});
    ck_assert_int_eq(stand_in_count(&it), 0);
    tool_input_press(&it.session->tool_input, (Point){100, 100}, (Pick){.animal = 3});
    stand_in_expect(&it, 0, "'cmd':'erase','animal':3,'obstacle':null");
    tool_input_press(&it.session->tool_input, (Point){100, 100}, (Pick){.obstacle = 4});
    stand_in_expect(&it, 1, "'cmd':'erase','animal':null,'obstacle':4");
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, start, finish);
    tcase_add_test(tests, the_view_is_told_when_it_changes_but_not_too_often);
    tcase_add_loop_test(tests, a_sample_glides_evenly_and_walks_on_when_it_turns_exact, 0, 2);
    tcase_add_test(tests, the_others_fade_and_then_the_picture_is_still);
    tcase_add_test(tests, a_selected_animal_is_kept_though_it_is_not_in_the_sample);
    tcase_add_test(tests, the_finest_eraser_takes_only_what_is_drawn);
}
