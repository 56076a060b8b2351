// The class, as one member meets it: the rules, the people, the feed, presence and farewells.
#include "common/memory.h"
#include "core/activity_text.h"
#include "core/lobby.h"
#include "stand_in.h"
#include "support/test.h"

#define LESSON                                                                                     \
    "'type':'policy','spawn':true,'ground':true,'erase':true,'waypoints':true,'share':5,"          \
    "'brush':30"

static StandIn it;

// Member 7 is oneself, with these fields, and 8 is Bo.
static void tell_people(const char *mine, bool bo_is_here) {
    stand_in_say(&it, label("'type':'people','people':[{'member':7,'here':true,%s},"
                            "{'member':8,'name':'Bo','colour':'#d1495b','here':%s}]",
                            mine, bo_is_here ? "true" : "false")
                          .text);
}

static Session *start(const char *role) {
    stand_in_start(&it, role);
    tell_people(label("'name':'Ada','role':'%s'", role).text, true);
    return it.session;
}

static void finish(void) {
    stand_in_finish(&it);
}

static const char *last_notice(void) {
    const Notices *notices = &it.session->sender.notices;
    return notices->count > 0 ? notices->shown[notices->count - 1].message.text : "";
}

static void let_time_pass(void) {
    for (int i = 0; i < 100; i++)
        stand_in_wait(&it, 0.02);
}

START_TEST(a_lesson_binds_a_student_before_anything_is_sent) {
    Session *session = start("student");
    stand_in_say(&it, LESSON);
    ck_assert_int_eq(toolbox_brush(&session->toolbox).size, 30);
    ck_assert_int_eq(toolbox_brush(&session->toolbox).spawn_size, 5);
    editor_turn(&session->editor, (Setting){CMD_SET}, 3);
    editor_let_go(&session->editor);
    ck_assert_ptr_nonnull(strstr(last_notice(), "The teacher has turned off"));
    tool_input_clear_waypoint(&session->tool_input, ABSENT);
    tool_input_pick(&session->tool_input, (Tool){TOOL_BIOME});
    toolbox_settings(&session->toolbox)->size = 0;
    tool_input_press(&session->tool_input, (Point){50, 50}, (Pick){0});
    ck_assert_int_eq(stand_in_count(&it), 0);

    playback_pause_or_play(&session->playback);
    stand_in_expect(&it, -1, "'cmd':'review'");
    stand_in_frame(&it, 1, "'past':true");
    tool_input_undo(&session->tool_input);
    ck_assert_str_eq(last_notice(), "The room is in the past, which only the teacher can change.");
    ck_assert_int_eq(stand_in_count(&it), 1);
}

START_TEST(a_freeze_or_a_mute_stops_a_student_until_they_are_promoted) {
    Session *session = start("student");
    tool_input_pick(&session->tool_input, (Tool){TOOL_ERASER});
    stand_in_say(&it, LESSON ",'frozen':true");
    tool_input_press(&session->tool_input, (Point){50, 50}, (Pick){0});
    ck_assert_str_eq(last_notice(), "The teacher has frozen the room.");
    tell_people("'role':'student','muted':true", true);
    tool_input_pick(&session->tool_input, (Tool){TOOL_SPECIES});
    ck_assert_str_eq(last_notice(), "The teacher has muted you.");
    ck_assert_int_eq(session->toolbox.tool.kind, TOOL_ERASER);
    ck_assert_int_eq(stand_in_count(&it), 0);

    tell_people("'role':'teacher','promoted':true", true);
    ck_assert(rules_keep_time(&session->mirror) && !mirror_holds_key(&session->mirror));
    ck_assert_int_eq(session->toolbox.widest_brush, MAX_BRUSH_SIZE);
}

START_TEST(people_are_in_order_of_name) {
    const Classroom *classroom = &start("student")->mirror.classroom;
    stand_in_say(
        &it, "'type':'people','people':[{'name':'Student 10'},{'name':'Student 2'},{'name':'bo'}]");
    ck_assert_str_eq(classroom->people[0].name, "bo");
    ck_assert_str_eq(classroom->people[1].name, "Student 2");
}

START_TEST(undo_waits_for_the_stroke_to_end) {
    Session *session = start("student");
    tool_input_pick(&session->tool_input, (Tool){TOOL_BIOME});
    tool_input_press(&session->tool_input, (Point){50, 50}, (Pick){0});
    tool_input_undo(&session->tool_input);
    stand_in_expect(&it, -1, "'cmd':'paint'");
    tool_input_release(&session->tool_input);
    tool_input_undo(&session->tool_input);
    stand_in_expect(&it, -1, "'cmd':'undo','epoch':3");
}

START_TEST(the_feed_keeps_the_latest_in_order_however_they_come) {
    Session *session = start("student");
    Random random = {(uint64_t)_i + 1};
    bool told[301] = {0};
    for (int i = 0; i < 400; i++) {
        int seq = 1 + (int)(random_next(&random) % 300), member = seq % 10 ? 8 : 0;
        told[seq] = member;
        stand_in_say(
            &it, label("'type':'activity','entries':[{'seq':%d,'member':%d}]", seq, member).text);
    }
    const json_t *entries = session->mirror.classroom.entries;
    ck_assert_int_eq(json_array_size(entries), MAX_ENTRIES);
    for (size_t seq = 300, place = 0; place < MAX_ENTRIES; seq--)
        if (told[seq])
            ck_assert_int_eq(activity_moment(json_array_get(entries, place++)).seq, seq);
}

static const struct {
    const char *fields, *deed;
    bool edit;
} deeds[] = {
    {"'cmd':'spawn','species':'sheep','count':1200", "added 1,200 sheep", true},
    {"'cmd':'spawn','species':'elephant'", "added an elephant", true},
    {"'cmd':'scatter','species':'fox','count':2", "scattered 2 foxes", true},
    {"'cmd':'sculpt','mode':'lower'", "lowered the ground", true},
    {"'cmd':'clear_waypoint'", "cleared all waypoints", true},
    {"'cmd':'from-a-later-release'", "made a change", true},
    {"'cmd':'revert','whose':7", "undid changes by Ada"},
    {"'cmd':'foraging','on':true", "turned foraging on", true},
    {"'cmd':'foraging','on':false", "turned foraging off", true},
    {"'cmd':'foraging','on':true,'regrowth':30", "set how fast food grows back", true},
    {"'cmd':'play','speed':-4", "rewound at ×4"},
};

START_TEST(entries_read_as_on_the_page) {
    Session *session = start("student");
    stand_in_say(
        &it, label("'type':'activity','entries':[{'seq':1,'member':8,%s}]", deeds[_i].fields).text);
    const json_t *entry = json_array_get(session->mirror.classroom.entries, 0);
    ck_assert_str_eq(activity_text(&session->mirror, entry).text, deeds[_i].deed);
    ck_assert(activity_is_edit(entry) == deeds[_i].edit);
}

START_TEST(the_cursor_is_told_only_when_it_changes_and_not_too_often) {
    Session *session = start("student");
    for (int i = 0; i <= 100; i++) {
        presence_aim(&session->presence, true,
                     camera_to_view(&session->camera, (Point){i + 156, 256}));
        stand_in_wait(&it, 0.01);
    }
    let_time_pass();
    ck_assert_int_le(stand_in_count(&it), 16);
    stand_in_expect(&it, -1, "'cmd':'cursor','id':null,'x':256,'y':256,'camera_span':512");
    presence_aim(&session->presence, true, (Point){-50, 0});
    let_time_pass();
    stand_in_expect(&it, -1, "'cmd':'cursor','x':null");
    ck_assert(!session->animated);
}

START_TEST(following_lasts_until_the_user_steers_or_the_leader_leaves) {
    Session *session = start("student");
    stand_in_say(&it, "'type':'cursors','cursors':[[7,1,1,9,9,512],[8,null,null,100,0,130]]");
    ck_assert_int_eq(session->presence.count, 1);
    presence_follow(&session->presence, 8);
    let_time_pass();
    CameraView camera_view = camera_view_of(&session->camera);
    ck_assert(camera_view.centre.x == 100 && camera_view.centre.y == 64 && camera_view.span == 128);
    ck_assert(!session->animated && session->presence.leader == 8);
    camera_zoom_by(&session->camera, -1);
    let_time_pass();
    ck_assert(session->presence.leader == 0 && camera_zoom(&session->camera) == 3);

    presence_follow(&session->presence, 8);
    tell_people("'role':'student'", false);
    ck_assert_str_eq(last_notice(), "The person you were following has left.");
    ck_assert_int_eq(session->presence.leader, 0);
}

START_TEST(a_call_ends_a_review_and_takes_the_camera) {
    Session *session = start("student");
    stand_in_frame(&it, 0, "'review':true");
    stand_in_say(&it, "'type':'gather','member':8,'camera_x':300,'camera_y':200,'camera_span':256");
    ck_assert(session->camera.centre.x == 300 && camera_zoom(&session->camera) == 2);
    stand_in_expect(&it, -1, "'cmd':'live'");
    ck_assert_str_eq(last_notice(), "Bo called everyone here.");
}

START_TEST(a_teacher_reverts_once_back_in_the_room_and_locks_before_removing) {
    Session *session = start("teacher");
    stand_in_frame(&it, 0, "'review':true,'past':true");
    teaching_revert(&session->teaching, teaching_about(CMD_REVERT, 8));
    stand_in_expect(&it, -1, "'cmd':'live'");
    stand_in_frame(&it, 0, "'key':true");
    stand_in_expect(&it, -1, "'cmd':'revert','member':8,'branch':null");
    stand_in_answer(&it, NULL);
    ck_assert_str_eq(last_notice(), "Their changes are undone.");
    teaching_remove(&session->teaching, 8, true);
    stand_in_expect(&it, -2, "'cmd':'policy','locked':true,'frozen':null");
    stand_in_expect(&it, -1, "'cmd':'remove','member':8");
}

START_TEST(a_limit_skips_the_values_that_are_overtaken) {
    Session *session = start("teacher");
    for (int stop = 0; stop < 4; stop++)
        teaching_slide(&session->teaching, LIMIT_BRUSH, stop);
    ck_assert_str_eq(teaching_limit_label(&session->teaching, LIMIT_BRUSH).text, "40 px");
    ck_assert_str_eq(teaching_limit_label(&session->teaching, LIMIT_SHARE).text, "No limit");
    stand_in_answer(&it, NULL);
    ck_assert_int_eq(stand_in_count(&it), 2);
    stand_in_expect(&it, -1, "'cmd':'policy','brush':40");
}

START_TEST(nonsense_about_the_class_does_no_harm) {
    Session *session = start("student");
    stand_in_say(&it,
                 "'type':'people','people':[3,{'name':'\\u001b[2J','colour':7,'role':'king'}]");
    stand_in_say(&it, "'type':'cursors','cursors':[[],7,[1e300,1e300,-1e300,'x',0,0]]");
    stand_in_say(&it, "'type':'activity','entries':[null,{'member':8,'seq':-1,'cmd':4}]");
    stand_in_say(&it, "'type':'gather','camera_x':1e300");
    ck_assert_str_eq(session->mirror.classroom.people[1].name, "?[2J");
    ck_assert(sender_is_online(&session->sender) &&
              camera_world_holds(&session->camera, session->camera.centre));
}

static void say_bye(Lobby *lobby, const char *code, const char *room) {
    lobby_poll(lobby, it.now);
    fake_say(
        &it.server,
        json_pack("{ss ss ss ss*}", "type", "bye", "code", code, "message", "Bye.", "room", room),
        NULL);
    lobby_poll(lobby, it.now);
}

START_TEST(a_renamed_room_is_followed_and_a_removed_member_keeps_their_token) {
    static Lobby lobby;
    Error err;
    Session *session = lobby.session = start("student");
    lobby_load(&lobby, test_folder());
    ck_ok(link_parse("example.org/r/old/#key=K7M2QX", &session->sender.link, &err));
    tell_people("'name':'Student 1','role':'student'", true);
    say_bye(&lobby, "renamed", "new");
    ck_assert_str_eq(session->sender.link.room, "new");

    stand_in_wait(&it, 1);
    fake_event(&it.server, CHANNEL_OPENED, (Bytes){0});
    stand_in_say(&it, "'type':'error','code':'not_found'"); // It is not open yet.
    stand_in_wait(&it, 1);
    fake_event(&it.server, CHANNEL_OPENED, (Bytes){0});
    fake_say(&it.server, fake_welcome(DEFAULT_WORLD_SIZE, "student"), NULL);
    stand_in_wait(&it, 0);
    stand_in_expect(&it, -1, "'cmd':'hello','token':'secret','name':'Student 1'");

    say_bye(&lobby, "removed", NULL);
    it.session = NULL;
    ck_assert(!lobby.session && !it.server.connected && it.server.dials == 3);
    ck_assert_str_eq(lobby.trouble.message, "Bye.");
    ck_assert_int_eq(lobby.preferences.recent_count, 1);
    ck_assert_str_eq(lobby.preferences.recent[0].link.room, "new");
    ck_assert_str_eq(lobby.preferences.recent[0].token, "secret");
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, NULL, finish);
    tcase_add_test(tests, a_lesson_binds_a_student_before_anything_is_sent);
    tcase_add_test(tests, a_freeze_or_a_mute_stops_a_student_until_they_are_promoted);
    tcase_add_test(tests, people_are_in_order_of_name);
    tcase_add_test(tests, undo_waits_for_the_stroke_to_end);
    tcase_add_loop_test(tests, the_feed_keeps_the_latest_in_order_however_they_come, 0, 3);
    tcase_add_loop_test(tests, entries_read_as_on_the_page, 0, COUNT_OF(deeds));
    tcase_add_test(tests, the_cursor_is_told_only_when_it_changes_and_not_too_often);
    tcase_add_test(tests, following_lasts_until_the_user_steers_or_the_leader_leaves);
    tcase_add_test(tests, a_call_ends_a_review_and_takes_the_camera);
    tcase_add_test(tests, a_teacher_reverts_once_back_in_the_room_and_locks_before_removing);
    tcase_add_test(tests, a_limit_skips_the_values_that_are_overtaken);
    tcase_add_test(tests, nonsense_about_the_class_does_no_harm);
    tcase_add_test(tests, a_renamed_room_is_followed_and_a_removed_member_keeps_their_token);
}
