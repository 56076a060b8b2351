#include "support/test.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>

static char root[] = "/tmp/herdsim-test-XXXXXX";

const char *test_folder(void) {
    static char folder[sizeof root + 8];
    if (!folder[0]) { // Each test runs in a process of its own, so starts without one.
        snprintf(folder, sizeof folder, "%s/XXXXXX", root);
        ck_assert_ptr_nonnull(mkdtemp(folder));
    }
    return folder;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

int main(int argc, char **argv) {
    if (argc < 1 || !mkdtemp(root))
        return EXIT_FAILURE;
    TCase *tests = tcase_create("all");
    tcase_set_timeout(tests, 300); // Only to end a hang.
    add_tests(tests);

    Suite *suite = suite_create(argv[0]);
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    nftw(root, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
