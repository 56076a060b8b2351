#include <string.h>

#include "common/file.h"
#include "support/test.h"

static Bytes bytes_of(const char *text) {
    return (Bytes){(const uint8_t *)text, strlen(text)};
}

START_TEST(a_draft_replaces_a_file_only_if_it_may) {
    bool replace = _i;
    char path[PATH_BYTES];
    snprintf(path, sizeof path, "%s/notes", test_folder());
    Draft draft = {0};
    Error err;
    ck_ok(draft_begin(&draft, path, FILE_PRIVATE, &err) &&
          draft_write(&draft, bytes_of("new"), &err));
    ck_assert(!file_exists(path));
    ck_ok(file_write(path, bytes_of("old"), 0600, &err));

    ck_assert(draft_finish(&draft, replace, &err) == replace);
    ck_assert(replace || err.code == ERROR_CONFLICT);
    draft_free(&draft);
    ck_assert(!file_exists(draft.own_path));
    Buffer contents = {0};
    ck_ok(file_read(path, 100, &contents, &err));
    ck_assert_str_eq(buffer_text(&contents), replace ? "new" : "old");
    buffer_free(&contents);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_draft_replaces_a_file_only_if_it_may, 0, 2);
}
