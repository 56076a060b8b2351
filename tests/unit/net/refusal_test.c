#include "common/error.h"
#include "support/test.h"

START_TEST(the_data_folder_is_cut_from_paths_and_not_from_other_words) {
    Error err;
    error_set(&err, ERROR_STORAGE, "d/a, d/b and \"d/c\" are not in shared/d/e or d.");
    error_hide_folder(&err, "d");
    ck_assert_str_eq(err.message, "a, b and \"c\" are not in shared/d/e or d.");
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, the_data_folder_is_cut_from_paths_and_not_from_other_words);
}
