#include "fake_server.h"
#include "support/test.h"

static FakeServer server;
static Connection *connection;
static double now;

// Returns how many messages reached the caller.
static int pump(void) {
    int count = 0;
    for (Message message; connection_next(connection, now, &message);)
        count++;
    return count;
}

static void start(void) {
    connection = connection_new(fake_transport(&server), &(Link){.key = "K7M2QX"}, "ada", "");
    pump();
}

static void finish(void) {
    connection_free(connection);
    fake_free(&server);
}

// Returns how long that took.
static double await_dial(void) {
    double since = now;
    for (; !server.connected; pump()) {
        now += 0.01;
        ck_assert_double_lt(now - since, 10);
    }
    return now - since;
}

static void answer_hello(json_t *answer) {
    await_dial();
    fake_event(&server, CHANNEL_OPENED, (Bytes){0});
    fake_say(&server, answer, NULL);
    pump();
}

static void welcome(void) {
    answer_hello(fake_welcome(DEFAULT_WORLD_SIZE, "student"));
    ck_assert_int_eq(connection_state(connection), CONNECTION_ONLINE);
}

static void cut(void) {
    fake_event(&server, CHANNEL_FAILED, (Bytes){0});
    pump();
}

static int64_t send_pause(void) {
    Error err;
    return connection_send(connection, json_pack("{ss}", "cmd", "pause"), &err);
}

static json_t *refusal(ErrorCode code) {
    return message_from_error(&(Error){code, "Not now."});
}

static void assert_refused(const char *words) {
    ck_assert_int_eq(connection_state(connection), CONNECTION_REFUSED);
    ck_assert_ptr_nonnull(strstr(connection_trouble(connection)->message, words));
    now += 100;
    pump();
    ck_assert(!server.connected);
}

START_TEST(it_comes_back_as_the_same_member_and_resends_what_was_not_answered) {
    int64_t first = send_pause();
    welcome();
    json_t *hello = json_incref(fake_heard(&server, 0));
    ck_assert_str_eq(message_text(hello, "key"), "K7M2QX");
    ck_assert_int_eq(message_whole(fake_heard(&server, 1), "id"), first);
    int64_t second = send_pause();
    fake_say(&server, json_pack("{ss sI}", "type", "ack", "id", (json_int_t)first), NULL);
    ck_assert_int_eq(pump(), 1);

    cut();
    ck_assert_int_eq(connection_state(connection), CONNECTION_MENDING);
    int64_t third = send_pause();
    welcome();
    ck_assert_str_eq(message_text(fake_heard(&server, 0), "token"), "secret");
    ck_assert_str_ne(message_text(hello, "run"), "");
    ck_assert_str_eq(message_text(fake_heard(&server, 0), "run"), message_text(hello, "run"));
    ck_assert_int_eq(json_array_size(server.heard), 3);
    ck_assert_int_eq(message_whole(fake_heard(&server, 1), "id"), second);
    ck_assert_int_eq(message_whole(fake_heard(&server, 2), "id"), third);
    json_decref(hello);
}

START_TEST(each_command_gets_one_answer) {
    welcome();
    json_int_t id = send_pause();
    for (int i = 0; i < 2; i++)
        fake_say(&server, json_pack("{ss sI}", "type", "ack", "id", id), NULL);
    fake_say(&server, json_pack("{ss si}", "type", "error", "id", 99), NULL);
    ck_assert_int_eq(pump(), 1);
    ck_assert_int_eq(connection_unanswered(connection), 0);
}

START_TEST(it_waits_longer_and_longer_until_the_link_is_sound) {
    welcome();
    for (int attempt = 0; attempt < 8; attempt++) {
        cut();
        double longest = fmin(0.25 * (1 << attempt), 4), waited = await_dial();
        ck_assert(waited >= longest / 2 && waited <= longest + 0.02);
        if (attempt % 2) // A welcome that is cut off at once does not count.
            welcome();
    }
    now += 5;
    cut();
    ck_assert_double_eq(connection_seconds_down(connection, now), 0);
    ck_assert_double_lt(await_dial(), 0.3);
}

START_TEST(a_first_try_is_the_only_one) {
    cut();
    assert_refused("went dead");
}

START_TEST(a_server_that_says_nothing_is_given_up) {
    fake_event(&server, CHANNEL_OPENED, (Bytes){0});
    now += 31;
    pump();
    assert_refused("does not answer");
}

START_TEST(a_full_room_is_tried_again_but_a_forbidden_one_is_not) {
    welcome();
    cut();
    answer_hello(refusal(ERROR_LIMIT));
    ck_assert_int_eq(connection_state(connection), CONNECTION_MENDING);
    answer_hello(refusal(ERROR_FORBIDDEN));
    assert_refused("Not now.");
}

START_TEST(another_protocol_is_named) {
    json_t *answer = fake_welcome(DEFAULT_WORLD_SIZE, "student");
    json_object_set_new(answer, "protocol", json_integer(2));
    answer_hello(answer);
    assert_refused("HerdSim 9.0.0, which speaks protocol 2");
}

START_TEST(nonsense_starts_the_link_afresh) {
    welcome();
    fake_event(&server, CHANNEL_DATA, (Bytes){(const uint8_t *)"\xdf\xff\xff\xff\xff", 5});
    ck_assert_int_eq(pump(), 0);
    ck_assert_int_eq(connection_state(connection), CONNECTION_MENDING);
    welcome();
}

START_TEST(what_waits_is_bounded) {
    for (int i = 0; i < MAX_UNANSWERED; i++)
        ck_assert_int_eq(send_pause(), i + 1);
    Error err;
    ck_refused(connection_send(connection, json_object(), &err), "Too many");
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, start, finish);
    tcase_add_test(tests, it_comes_back_as_the_same_member_and_resends_what_was_not_answered);
    tcase_add_test(tests, each_command_gets_one_answer);
    tcase_add_test(tests, it_waits_longer_and_longer_until_the_link_is_sound);
    tcase_add_test(tests, a_first_try_is_the_only_one);
    tcase_add_test(tests, a_server_that_says_nothing_is_given_up);
    tcase_add_test(tests, a_full_room_is_tried_again_but_a_forbidden_one_is_not);
    tcase_add_test(tests, another_protocol_is_named);
    tcase_add_test(tests, nonsense_starts_the_link_afresh);
    tcase_add_test(tests, what_waits_is_bounded);
}
