#include "terrain/sandbox.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/file.h"
#include "common/limits.h"
#include "common/memory.h"
#include "images.h"
#include "support/test.h"

typedef struct {
    Bytes file;
    ImportOptions options;
    Heightmap map;
    ImportNotices notices;
    Error err;
    bool ok;
} Job;

static void *run_job(void *context) {
    Job *job = context;
    job->ok = sandbox_import(CHILD, job->file, &job->options, &job->map, &job->notices, &job->err);
    return NULL;
}

START_TEST(children_on_several_threads_give_what_an_import_gives) {
    Image image = {400, 300, 8, 3, .high = 100};
    Buffer file = _i ? make_tiff(image) : make_png(image);
    Job jobs[] = {{buffer_bytes(&file), {0}},
                  {buffer_bytes(&file), {512, .invert = true}},
                  {buffer_bytes(&file), {256, ENCODING_TERRARIUM}}};
    pthread_t threads[COUNT_OF(jobs)];
    for (size_t i = 0; i < COUNT_OF(jobs); i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, run_job, &jobs[i]), 0);
    for (size_t i = 0; i < COUNT_OF(jobs); i++) {
        pthread_join(threads[i], NULL);
        ck_assert_msg(jobs[i].ok, "%s", jobs[i].err.message);
        Heightmap map;
        ImportNotices notices;
        Error err;
        ck_ok(import_heightmap(jobs[i].file, &jobs[i].options, &map, &notices, &err));
        ck_assert(same_heights(&map, &jobs[i].map));
        ck_assert_int_gt(notices.count, 0);
        ck_assert_mem_eq(&notices, &jobs[i].notices, sizeof notices);
        heightmap_free(&map);
        heightmap_free(&jobs[i].map);
    }
    buffer_free(&file);
}

static Error refusal_from(const char *name, size_t bytes, double seconds) {
    char program[PATH_BYTES];
    snprintf(program, sizeof program, "%s/%s", test_folder(), name);
    if (strcmp(name, "absent") != 0)
        ck_assert_int_eq(symlink(CHILD, program), 0);
    uint8_t *file = NEW(uint8_t, bytes);
    Heightmap map;
    ImportNotices notices;
    Error err;
    ck_assert(!sandbox_import_within(seconds, program, (Bytes){file, bytes}, &(ImportOptions){0},
                                     &map, &notices, &err));
    ck_assert_ptr_null(map.heights);
    ck_assert_msg(waitpid(-1, NULL, WNOHANG) < 0 && errno == ECHILD, "A child was left behind");
    free(file);
    return err;
}

enum { LONG = 4 << 20 }; // Too long for the channel, so the parent is still writing at the end.

static const struct {
    const char *name, *words;
    size_t bytes;
    ErrorCode code;
} failures[] = {
    {"real", "unknown kind of file", LONG, ERROR_INVALID},
    {"real", "empty", 0, ERROR_INVALID},
    {"absent", "64 MB", MAX_IMAGE_BYTES + 1, ERROR_LIMIT},
    {"absent", "Cannot start the image decoder", 1, ERROR_STORAGE},
    {"crash", "crashed", LONG, ERROR_INVALID},
    {"quit", "no proper answer", LONG, ERROR_INVALID},
    {"stop-short", "no proper answer", 1, ERROR_INVALID},
    {"babble", "no proper answer", 1, ERROR_INVALID},
};

START_TEST(each_failure_has_its_message) {
    Error err = refusal_from(failures[_i].name, failures[_i].bytes, SANDBOX_SECONDS);
    ck_assert_msg(strstr(err.message, failures[_i].words), "%s", err.message);
    ck_assert_int_eq(err.code, failures[_i].code);
}

START_TEST(a_stalled_child_is_ended) {
    Error err = refusal_from("stall", _i ? LONG : 1, 0.1);
    ck_assert_ptr_nonnull(strstr(err.message, "took too long"));
    ck_assert_int_eq(err.code, ERROR_LIMIT);
}

START_TEST(the_child_has_nothing_of_the_parents) {
    int descriptor = open("/dev/null", O_RDONLY);
    clearenv();
    setenv("SECRET", "1", true);
    Error err = refusal_from("report", 1, SANDBOX_SECONDS);
    ck_assert_str_eq(err.message,
                     "inherited 0, opens 0, nice 1, seconds 30, memory held 1, secret 0?");
    close(descriptor);
}

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, children_on_several_threads_give_what_an_import_gives, 0, 2);
    tcase_add_loop_test(tests, each_failure_has_its_message, 0, COUNT_OF(failures));
    tcase_add_loop_test(tests, a_stalled_child_is_ended, 0, 2);
    tcase_add_test(tests, the_child_has_nothing_of_the_parents);
}
