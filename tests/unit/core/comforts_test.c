// Labels, what is remembered between runs, and the soundtrack.
#include <sys/stat.h>

#include "core/labels.h"
#include "core/preferences.h"
#include "core/sentences.h"
#include "core/soundtrack.h"
#include "support/test.h"

START_TEST(labels_read_as_on_the_page) {
    ck_assert_str_eq(label_value(40, "°").text, "40°");
    ck_assert_str_eq(label_value(0.35F, "px/s").text, "0.35 px/s");
    ck_assert_str_eq(label_count(12005).text, "12,005");
    ck_assert_str_eq(SAY_COUNT("count.member", 1).text, "1 member");
    ck_assert_str_eq(label_bytes(266240).text, "0.3 MB");
    ck_assert_str_eq(label_bytes(25 << 20).text, "25 MB");
    ck_assert_str_eq(label_clock(65 * 30 + 29).text, "1:05");
    ck_assert_str_eq(label_clock(3665 * 30).text, "1:01:05");
    ck_assert_str_eq(label_slug(" Zoë's Year 9 (B)!").text, "zoes-year-9-b");
    ck_assert_str_eq(label_slug("羊").text, "");
}

static Link link_of(const char *text) {
    Link link;
    Error err;
    ck_ok(link_parse(text, &link, &err));
    return link;
}

static const char *token_for(const Preferences *preferences, const char *text) {
    Link link = link_of(text);
    return preferences_token(preferences, &link);
}

START_TEST(recent_rooms_are_kept_privately_and_can_be_forgotten) {
    static Preferences preferences;
    Error err;
    preferences_load(&preferences, test_folder());
    for (int i = 0; i < 12; i++) {
        Link link = link_of(label("%s/r/room-%d/#key=K", i % 2 ? "lab" : "home", MIN(i, 10)).text);
        preferences_visit(&preferences, &link, label("token %d", i).text);
    }
    ck_ok(preferences_commit(&preferences, &err));
    preferences_load(&preferences, test_folder());
    ck_assert_int_eq(preferences.recent_count, MAX_RECENT);
    ck_assert_str_eq(preferences.recent[0].token, "token 11");
    ck_assert_str_eq(token_for(&preferences, "lab/r/room-9/#key=K"), "token 9");
    ck_assert_str_eq(token_for(&preferences, "lab/r/room-9/#key=NEWCODE"), "token 9");
    ck_assert_str_eq(token_for(&preferences, "lab/r/room-9/#key=as-long-as-a-teachers-key"), "");
    ck_assert_str_eq(token_for(&preferences, "lab/r/room-8/#key=OTHER"), "");
    Link watched = link_of("lab/r/room-9/");
    preferences_visit(&preferences, &watched, "an observer's");
    ck_assert_str_eq(token_for(&preferences, "lab/r/room-9/#key=k"), "token 9");
    preferences_forget(&preferences, &preferences.recent[0].link);
    ck_assert_str_eq(token_for(&preferences, "lab/r/room-9/#key=K"), "");
    ck_assert_str_eq(token_for(&preferences, "home/r/room-8/#key=K"), "token 8");

    Label path = label("%s/desktop.json", test_folder());
    struct stat status;
    ck_assert_int_eq(stat(path.text, &status), 0);
    ck_assert_int_eq(status.st_mode & 077, 0);
    ck_ok(file_write(path.text, (Bytes){(const uint8_t *)"{\"recent\":[3,", 13}, 0600, &err));
    preferences_load(&preferences, test_folder());
    ck_assert_int_eq(preferences.recent_count, 0);
}

START_TEST(a_students_token_follows_the_code_to_a_renamed_room) {
    static Preferences preferences;
    Link old = link_of("lab/r/old/#key=K"), taught = link_of("lab/#key=as-long-as-a-teachers-key");
    preferences_visit(&preferences, &old, "a student's");
    preferences_visit(&preferences, &taught, "a teacher's");
    ck_assert_str_eq(token_for(&preferences, "lab/r/new/#key=k"), "a student's");
    ck_assert_str_eq(token_for(&preferences, "home/r/new/#key=K"), "");
    ck_assert_str_eq(token_for(&preferences, "lab/#key=OTHER"), "");
}

START_TEST(the_soundtrack_is_quiet_and_has_no_clicks) {
    enum { RATE = 22050 };
    static int16_t samples[RATE];
    Soundtrack track = soundtrack_new(RATE, 1);
    for (int second = 0, last = 0; second < 40; second++) {
        int loudest = 0, sharpest = 0;
        soundtrack_play(&track, samples, RATE, 1);
        for (int i = 0; i < RATE; last = samples[i++]) {
            loudest = MAX(loudest, abs(samples[i]));
            sharpest = MAX(sharpest, abs(samples[i] - last));
        }
        ck_assert(loudest > 200 && loudest < INT16_MAX / 5);
        ck_assert_int_lt(sharpest, 700);
    }
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, labels_read_as_on_the_page);
    tcase_add_test(tests, recent_rooms_are_kept_privately_and_can_be_forgotten);
    tcase_add_test(tests, a_students_token_follows_the_code_to_a_renamed_room);
    tcase_add_test(tests, the_soundtrack_is_quiet_and_has_no_clicks);
}
