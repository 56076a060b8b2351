#include "common/memory.h"
#include "stand_in.h"
#include "support/test.h"

static StandIn it;
static Session *session;

static void start_as(const char *role) {
    stand_in_start(&it, role);
    session = it.session;
}

static void start(void) {
    start_as("student");
}

static void finish(void) {
    stand_in_finish(&it);
}

static void click(Tool tool, float x, float y) {
    toolbox_pick(&session->toolbox, tool);
    tool_input_press(&session->tool_input, (Point){x, y}, (Pick){7});
    tool_input_release(&session->tool_input);
}

static void rewound_by(int member) {
    stand_in_say(&it, label("'type':'timeline','branch':1,'moved_by':{'member':%d}", member).text);
    it.epoch++;
    stand_in_frame(&it, 0, "'key':true,'past':true,'paused':true,'head':900");
}

static const char *last_notice(void) {
    ck_assert_int_gt(session->sender.notices.count, 0);
    return session->sender.notices.shown[session->sender.notices.count - 1].message.text;
}

static const struct {
    Tool tool;
    int size;
    const char *sent;
} clicks[] = {
    {{TOOL_SPECIES, SPECIES_FOX}, 0, "'cmd':'spawn','species':'fox','count':10,'x':5,'y':6"},
    {{TOOL_WAYPOINT, SPECIES_FOX}, 0, "'cmd':'waypoint','species':'fox','x':5"},
    {{TOOL_OBSTACLE, OBSTACLE_BUSH}, 40, "'cmd':'obstacle','kind':'bush','y':6"},
    {{TOOL_BIOME, BIOME_ICE}, 40, "'cmd':'paint','biome':'ice','size':40,'points':[[5,6]]"},
    {{TOOL_BIOME, BIOME_WATER}, 0, "'cmd':'fill','biome':'water','x':5"},
    {{TOOL_SCULPT, SCULPT_LOWER}, 0, "'cmd':'sculpt','mode':'lower','size':10,'strength':0.5"},
    {{TOOL_ERASER}, 0, "'cmd':'erase','size':0,'points':[[5,6]]"},
};

START_TEST(each_tool_sends_its_edit) {
    toolbox_pick(&session->toolbox, clicks[_i].tool);
    toolbox_settings(&session->toolbox)->size = clicks[_i].size;
    click(clicks[_i].tool, 5, 6);
    ck_assert_int_eq(stand_in_count(&it), 1);
    stand_in_expect(&it, 0, clicks[_i].sent);
    stand_in_expect(&it, 0, "'epoch':3,'branch':null");
}

START_TEST(a_right_click_places_a_waypoint_or_clears_it) {
    tool_input_right_click(&session->tool_input, (Point){5, 6});
    click((Tool){TOOL_SPECIES, SPECIES_FOX}, -1, 6);
    ck_assert_int_eq(stand_in_count(&it), 0);
    tool_input_right_click(&session->tool_input, (Point){5, 6});
    stand_in_expect(&it, -1, "'cmd':'waypoint','species':'fox'");
    it.scene.settings.waypoints[SPECIES_FOX] = (Waypoint){true, {5, 6}};
    stand_in_frame(&it, 0, "");
    tool_input_right_click(&session->tool_input, (Point){50, 60});
    stand_in_expect(&it, -1, "'cmd':'clear_waypoint','species':'fox'");
    toolbox_pick(&session->toolbox, (Tool){TOOL_NONE});
    tool_input_right_click(&session->tool_input, (Point){50, 60});
    stand_in_expect(&it, -1, "'cmd':'clear_waypoint','species':null");
}

START_TEST(the_wheel_reaches_both_ends_and_comes_back_the_same_way) {
    Toolbox toolbox = toolbox_new();
    toolbox.widest_brush = MAX_BRUSH_SIZE;
    toolbox.most_spawned = MAX_ANIMALS;
    static const int sizes[] = {30, 20, 16, 12, 8, 4, 0, 0, 4, 8, 12, 16, 20, 30};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        toolbox_notch(&toolbox, i < 8 ? -1 : 1);
        ck_assert_int_eq(toolbox_brush(&toolbox).size, sizes[i]);
    }
    for (int i = 0; i < 30; i++)
        toolbox_notch(&toolbox, 1);
    ck_assert_int_eq(toolbox_brush(&toolbox).size, MAX_BRUSH_SIZE);
}

// The path is (0, 9), (1, 9), (2, 9) and so on, folded back at the world's edge.
static float path_x(int index) {
    return (float)abs((index + 500) % 1000 - 500);
}

START_TEST(a_stroke_has_no_gaps_however_its_answers_come) {
    enum { POINTS = 3000 };
    Random random = {(uint64_t)_i};
    toolbox_pick(&session->toolbox, (Tool){TOOL_BIOME, BIOME_ICE});
    tool_input_press(&session->tool_input, (Point){0, 9}, (Pick){0});
    for (int i = 1; i < POINTS; i++) {
        tool_input_drag(&session->tool_input, (Point){path_x(i), 9});
        stand_in_wait(&it, 0.004);
        if (random_below(&random, 1000) < (uint32_t)(_i * _i)) // The first never gets one.
            stand_in_answer(&it, NULL);
    }
    tool_input_release(&session->tool_input);

    int reached = 0;
    for (int piece = 1; piece <= stand_in_count(&it); piece++) {
        const json_t *command = fake_heard(&it.server, piece),
                     *points = json_object_get(command, "points");
        ck_assert_int_le(json_array_size(points), MAX_STROKE_POINTS);
        ck_assert_int_eq(message_whole(command, "gesture"), session->editor.last_gesture);
        for (size_t i = 0; i < json_array_size(points); i++)
            ck_assert_float_eq(json_number_value(json_array_get(json_array_get(points, i), 0)),
                               path_x(reached + (int)i));
        reached += (int)json_array_size(points) - 1;
    }
    ck_assert_int_eq(reached, POINTS - 1);

    stand_in_wait(&it, 1);
    ck_assert_int_eq(session->tool_input.count, 1); // It is still drawn, until the server has it.
    stand_in_answer(&it, NULL);
    ck_assert_int_eq(session->tool_input.count, 0);
}

START_TEST(a_refusal_is_shown_once_and_ends_the_stroke) {
    toolbox_pick(&session->toolbox, (Tool){TOOL_ERASER});
    tool_input_press(&session->tool_input, (Point){5, 6}, (Pick){0});
    stand_in_answer(&it, NULL);
    stand_in_wait(&it, 0.1); // Held still, it goes on erasing.
    stand_in_answer(&it, "in_past");
    tool_input_drag(&session->tool_input, (Point){50, 60});
    stand_in_wait(&it, 1);
    tool_input_release(&session->tool_input);
    ck_assert_int_eq(stand_in_count(&it), 2);
    ck_assert_int_eq(session->tool_input.count, 0);
    ck_assert_ptr_nonnull(strstr(last_notice(), "moved in time"));
    stand_in_wait(&it, 7);
    ck_assert_int_eq(session->sender.notices.count, 0);
}

START_TEST(whoever_rewound_branches_at_once_and_anyone_else_is_asked) {
    rewound_by(7);
    click((Tool){TOOL_OBSTACLE}, 5, 6);
    stand_in_expect(&it, 0, "'branch':true,'epoch':4");
    rewound_by(8);
    for (int agreed = 0; agreed < 2; agreed++) {
        toolbox_pick(&session->toolbox, (Tool){TOOL_BIOME, BIOME_SAND});
        tool_input_press(&session->tool_input, (Point){5, 6}, (Pick){0});
        tool_input_drag(&session->tool_input, (Point){50, 60});
        stand_in_wait(&it, 1);
        ck_assert(!session->editor.asking);
        tool_input_release(&session->tool_input);
        ck_assert(session->editor.asking);
        ck_assert_int_eq(stand_in_count(&it), 1);
        editor_reply(&session->editor, agreed);
    }
    ck_assert_int_eq(stand_in_count(&it), 2);
    stand_in_expect(&it, 1, "'points':[[5,6],[50,60]],'branch':true,'epoch':5");
}

START_TEST(nothing_is_edited_in_a_review_or_with_no_connection) {
    stand_in_frame(&it, 0, "'review':true");
    click((Tool){TOOL_SPECIES}, 5, 6);
    ck_assert_ptr_nonnull(strstr(last_notice(), "private review"));
    fake_event(&it.server, CHANNEL_FAILED, (Bytes){0});
    stand_in_wait(&it, 0);
    click((Tool){TOOL_ERASER}, 5, 6);
    ck_assert_ptr_nonnull(strstr(last_notice(), "connection"));
    ck_assert_int_eq(connection_unanswered(session->sender.connection), 0);
}

START_TEST(sliders_skip_the_values_that_are_overtaken) {
    for (int angle = 170; angle >= 40; angle -= 10)
        editor_turn(&session->editor, (Setting){CMD_SET, SPECIES_SHEEP, PARAM_VIEW_ANGLE},
                    (float)angle);
    ck_assert_float_eq(
        editor_value(&session->editor, (Setting){CMD_SET, SPECIES_SHEEP, PARAM_VIEW_ANGLE}), 40);
    editor_let_go(&session->editor);
    ck_assert_int_eq(stand_in_count(&it), 2);
    stand_in_expect(&it, -1, "'cmd':'set','param':'view-angle','value':40");
    stand_in_answer(&it, "forbidden");
    stand_in_wait(&it, 1);
    ck_assert_float_eq(
        editor_value(&session->editor, (Setting){CMD_SET, SPECIES_SHEEP, PARAM_VIEW_ANGLE}), 180);

    stand_in_frame(&it, 0, "'head':500");
    for (int tick = 10; tick <= 900; tick += 10)
        playback_scrub(&session->playback, tick);
    stand_in_answer(&it, NULL);
    ck_assert_int_eq(stand_in_count(&it), 4);
    stand_in_expect(&it, -1, "'cmd':'seek','tick':500");
    ck_assert_int_eq(playback_tick(&session->playback), 500);
}

START_TEST(a_changed_range_is_drawn_for_ten_seconds_but_not_after_a_seek) {
    float *params = it.scene.settings.params[SPECIES_FOX];
    params[PARAM_VIEW_ANGLE] = params[PARAM_NOISE] = 1;
    stand_in_frame(&it, 2, "");
    ck_assert_double_eq(session->overlays[SPECIES_FOX][PARAM_VIEW_ANGLE], it.now + 10);
    ck_assert_double_eq(session->overlays[SPECIES_FOX][PARAM_NOISE], 0);
    params[PARAM_COMFORT_ZONE] = 20;
    rewound_by(8);
    ck_assert_double_eq(session->overlays[SPECIES_FOX][PARAM_COMFORT_ZONE], 0);
}

START_TEST(an_observer_only_reviews) {
    finish();
    start_as("observer");
    stand_in_frame(&it, 200, "");
    tool_input_press(&session->tool_input, (Point){400, 400}, (Pick){0});
    stand_in_expect(&it, -1, "'cmd':'review','speed':0");
    playback_play(&session->playback, -4);
    stand_in_expect(&it, -1, "'cmd':'review','speed':-4");
    playback_step(&session->playback, -1);
    stand_in_expect(&it, -1, "'cmd':'review','tick':199");
    stand_in_frame(&it, 0, "'review':true,'paused':true");
    tool_input_press(&session->tool_input, (Point){400, 400}, (Pick){0});
    stand_in_expect(&it, -1, "'cmd':'live'");
}

START_TEST(a_notice_stays_until_its_trouble_is_over) {
    stand_in_say(&it, "'type':'notice','level':'error','code':'storage','message':'Disk full.'");
    for (int i = 0; i < 5; i++)
        notices_show(&session->sender.notices, LEVEL_INFO, label("Number %d", i).text, "", it.now);
    stand_in_wait(&it, 60);
    ck_assert_str_eq(last_notice(), "Disk full.");
    stand_in_say(&it, "'type':'notice','level':'info','code':'recovered','message':'Mended.'");
    ck_assert_int_eq(session->sender.notices.count, 1);
    ck_assert_str_eq(last_notice(), "Mended.");
}

START_TEST(a_hint_is_done_when_the_server_has_carried_its_goals_out) {
    tour_go_to(&session->tour, 0);
    for (int i = 0; i < 5; i++) {
        ck_assert(!tour_hint(&session->tour).tried);
        click((Tool){TOOL_SPECIES, i == 1 ? SPECIES_FOX : SPECIES_SHEEP}, 5, 6);
        stand_in_answer(&it, i == 2 ? "limit" : NULL);
    }
    ck_assert(tour_hint(&session->tour).tried);
}

START_TEST(a_tick_beyond_all_reason_is_held_to_the_limit) {
    it.session->traces.shows_trails = true;
    stand_in_frame(&it, 2, "'key':true,'tick':9e15,'head':9e15");
    ck_assert_int_eq(it.session->mirror.playhead.tick, MAX_TICK);
    ck_assert_int_eq(it.session->mirror.playhead.head, MAX_TICK);
}

START_TEST(a_welcome_with_no_picture_is_not_waited_on_for_ever) {
    fake_say(&it.server, fake_welcome(DEFAULT_WORLD_SIZE, "student"), NULL);
    stand_in_wait(&it, 0);
    stand_in_wait(&it, 29);
    ck_assert(sender_is_online(&it.session->sender));
    stand_in_wait(&it, 2);
    ck_assert_str_eq(connection_trouble(it.session->sender.connection)->message,
                     "The server sends no picture of the room.");
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, start, finish);
    tcase_add_loop_test(tests, each_tool_sends_its_edit, 0, COUNT_OF(clicks));
    tcase_add_test(tests, a_right_click_places_a_waypoint_or_clears_it);
    tcase_add_test(tests, the_wheel_reaches_both_ends_and_comes_back_the_same_way);
    tcase_add_loop_test(tests, a_stroke_has_no_gaps_however_its_answers_come, 0, 8);
    tcase_add_test(tests, a_refusal_is_shown_once_and_ends_the_stroke);
    tcase_add_test(tests, whoever_rewound_branches_at_once_and_anyone_else_is_asked);
    tcase_add_test(tests, nothing_is_edited_in_a_review_or_with_no_connection);
    tcase_add_test(tests, sliders_skip_the_values_that_are_overtaken);
    tcase_add_test(tests, a_changed_range_is_drawn_for_ten_seconds_but_not_after_a_seek);
    tcase_add_test(tests, an_observer_only_reviews);
    tcase_add_test(tests, a_notice_stays_until_its_trouble_is_over);
    tcase_add_test(tests, a_hint_is_done_when_the_server_has_carried_its_goals_out);
    tcase_add_test(tests, a_tick_beyond_all_reason_is_held_to_the_limit);
    tcase_add_test(tests, a_welcome_with_no_picture_is_not_waited_on_for_ever);
}
