#include <stdio.h>

#include "common/memory.h"
#include "core/link.h"
#include "support/test.h"

static const char *const readings[][2] = {
    {"http://127.0.0.1:8080", "http://127.0.0.1:8080/r/main/"},
    {"127.0.0.1:8080", "http://127.0.0.1:8080/r/main/"},
    {"lab", "http://lab/r/main/"},
    {"HTTPS://School.Example/", "https://school.example/r/main/"},
    {"wss://school.example:443/r/year-9/ws", "https://school.example/r/year-9/"},
    {"ws://lab:443/r/Year-9", "http://lab:443/r/year-9/"},
    {"https://lab/bio/herds/r/a/#key=K7M2QX", "https://lab/bio/herds/r/a/#key=K7M2QX"},
    {"https://lab/bio/index.html?from=mail#x=1&key=a%20b", "https://lab/bio/r/main/#key=a%20b"},
    {"https://lab/r/site/r/a/state?tick=3", "https://lab/r/site/r/a/"},
    {"lab/r/r/ws", "http://lab/r/r/"},
    {" <http://lab:81/#key=abc>\r\n", "http://lab:81/r/main/#key=abc"},
    {"lab:81#key=abc", "http://lab:81/r/main/#key=abc"},
    {"[::1]:8080/r/a/", "http://[::1]:8080/r/a/"},
    {"https://[fe80::1]", "https://[fe80::1]/r/main/"},
};

START_TEST(links_are_read_as_people_give_them) {
    Link link;
    Error err;
    char text[LINK_BYTES];
    ck_ok(link_parse(readings[_i][0], &link, &err));
    ck_assert_str_eq(link_text(&link, text), readings[_i][1]);
}

static const char *const mistakes[][2] = {
    {"", "names no server"},
    {"http://#key=SECRET", "names no server"},
    {"ftp://lab", "not \"ftp\""},
    {"lab:99999#key=SECRET", "not \"99999\""},
    {"lab:http", "port"},
    {"my lab:80", "not a server's name"},
    {"me:SECRET@lab", "user's name"},
    {"lab/r/a.b/", "room's name"},
    {"lab/a\r\nHost: b/", "part of"},
    {"lab/#key=SECRET%0d%0aHost:b", "one line"},
};

START_TEST(a_mistake_is_named_and_the_key_is_not) {
    Link link;
    Error err;
    ck_refused(link_parse(mistakes[_i][0], &link, &err), mistakes[_i][1]);
    ck_assert_ptr_null(strstr(err.message, "SECRET"));
}

START_TEST(whatever_is_accepted_reads_back_the_same) {
    static const char *const pieces[] = {
        "http://", "wss://", "lab",   "/r/", "/", ":", "80", "[",       "]",
        "::1",     "#",      "#key=", "%4",  "a", "?", " ",  "\xc3\xa9"};
    Random random = {1};
    int accepted = 0;
    for (int round = 0; round < 20000; round++) {
        char typed[LINK_BYTES] = "", text[LINK_BYTES], again[LINK_BYTES];
        for (size_t length = 0, left = 1 + random_below(&random, 8); left > 0; left--)
            length +=
                sprintf(typed + length, "%s", pieces[random_below(&random, COUNT_OF(pieces))]);
        Link link;
        Error err;
        if (!link_parse(typed, &link, &err))
            continue;
        accepted++;
        ck_ok(link_parse(link_text(&link, text), &link, &err));
        ck_assert_str_eq(link_text(&link, again), text);
    }
    ck_assert_int_gt(accepted, 1000);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, links_are_read_as_people_give_them, 0, COUNT_OF(readings));
    tcase_add_loop_test(tests, a_mistake_is_named_and_the_key_is_not, 0, COUNT_OF(mistakes));
    tcase_add_test(tests, whatever_is_accepted_reads_back_the_same);
}
