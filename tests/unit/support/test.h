// What every unit test program shares.
#pragma once

#include <check.h>

#include "common/error.h"
#include "support/species.h"

// For findings that take long runs. Under the sanitizers those are slow, and give the same bits.
enum { LONG_SEEDS = SANITIZED ? 1 : 6 };

// Each test program defines this, and adds its tests to the case.
void add_tests(TCase *tests);

// An empty folder of the running test's own, removed when the program ends.
const char *test_folder(void);

// For calls that return false and fill in an Error named `err`.
#define ck_ok(call) ck_assert_msg((call), "%s failed: %s", #call, err.message)
#define ck_refused(call, words)                                                                    \
    do {                                                                                           \
        ck_assert_msg(!(call), "%s was not refused", #call);                                       \
        ck_assert_msg(strstr(err.message, words), "\"%s\" lacks \"%s\"", err.message, words);      \
    } while (0)
