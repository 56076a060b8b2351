#include "terrain/library.h"

#include <pthread.h>
#include <stdio.h>

#include "common/file.h"
#include "common/maths.h"
#include "common/memory.h"
#include "common/text.h"
#include "images.h"
#include "support/test.h"
#include "terrain/landscape.h"

static char folder[PATH_BYTES / 2];
static Heightmap sample, loaded;
static Error err;

static void set_up(void) {
    snprintf(folder, sizeof folder, "%s/terrains", test_folder());
    sample = import_or_fail(make_png((Image){.bits = 16}), (ImportOptions){300}, NULL);
}

static void tear_down(void) {
    heightmap_free(&sample);
    heightmap_free(&loaded);
}

static void put_file(const char *name) {
    char path[PATH_BYTES];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    ck_ok(file_make_folder(folder, 0700, &err));
    FILE *file = fopen(path, "w");
    ck_assert_ptr_nonnull(file);
    fclose(file);
}

static int count_uploads(const char *place) {
    LibraryList list;
    ck_ok(library_list(place, &list, &err));
    int count = list.count - landscape_words.count;
    library_list_free(&list);
    return count;
}

START_TEST(without_a_folder_there_are_only_landscapes) {
    ck_assert_int_eq(count_uploads(NULL), 0);
    ck_assert_int_eq(count_uploads(folder), 0);
    ck_refused(library_add(NULL, "mine", &sample, &err), "no folder");
    ck_refused(library_load(NULL, "moon", 0, &loaded, &err), "\"moon\". There are: flat, hills,");
    ck_assert_int_eq(err.code, ERROR_NOT_FOUND);
    ck_refused(library_load(NULL, "hills", 5000, &loaded, &err), "not 5000");
    ck_ok(library_load(NULL, "Hills", 0, &loaded, &err));
    Heightmap hills = landscape_generate(1, DEFAULT_WORLD_SIZE);
    ck_assert(same_heights(&loaded, &hills));
    heightmap_free(&hills);
}

START_TEST(an_upload_is_listed_loaded_and_removed) {
    ck_ok(library_add(folder, "my-2nd_try", &sample, &err));
    ck_ok(library_add(folder, "alps", &sample, &err));
    put_file("notes.txt");
    put_file("Not A Slug.png");
    put_file("alps.png.Xy12Ab");
    put_file("flat.png");
    LibraryList list;
    ck_ok(library_list(folder, &list, &err));
    ck_assert_int_eq(list.count, landscape_words.count + 2);
    const LibraryEntry *last = &list.entries[list.count - 1];
    ck_assert_str_eq(list.entries[0].label, "Flat");
    ck_assert_str_eq(last[-1].name, "alps");
    ck_assert_str_eq(last->label, "My 2nd Try");
    ck_assert(last->uploaded && last->size == 300 && !list.entries[0].uploaded);
    library_list_free(&list);

    ck_ok(library_load(folder, "alps", 0, &loaded, &err));
    ck_assert(same_heights(&loaded, &sample));
    heightmap_free(&loaded);
    Heightmap small;
    ck_ok(library_load(folder, "alps", SIDE, &small, &err));
    ck_assert_double_lt(distance_from(small, test_landscape), 0.002);

    ck_ok(library_remove(folder, "alps", &err));
    ck_refused(library_remove(folder, "alps", &err), "no terrain \"alps\"");
    ck_refused(library_load(folder, "alps", 0, &loaded, &err), "my-2nd_try");
    ck_assert_int_eq(err.code, ERROR_NOT_FOUND);
}

static double forty_steps(int x, int y, int channel) {
    return 0 * (y + channel) + x * 40.0 / (SIDE - 1);
}

START_TEST(a_coarse_upload_grows_without_terraces) {
    Buffer file = make_png((Image){.bits = 8, .sampler = forty_steps});
    Heightmap coarse = import_or_fail(file, (ImportOptions){0}, NULL);
    ck_ok(library_add(folder, "ramp", &coarse, &err));
    ck_ok(library_load(folder, "ramp", 512, &loaded, &err));
    for (int x = 16; x < 512 - 16; x++)
        ck_assert_double_eq_tol(loaded.heights[x + 1] - loaded.heights[x], MAX_HEIGHT / 511.0, 16);
    heightmap_free(&coarse);
}

START_TEST(nothing_is_replaced) {
    ck_refused(library_add(folder, "crater", &sample, &err), "built-in");
    ck_assert_int_eq(err.code, ERROR_CONFLICT);
    ck_refused(library_remove(folder, "crater", &err), "built-in");
    put_file("mine.png");
    ck_refused(library_add(folder, "mine", &sample, &err), "already");
    ck_assert_int_eq(err.code, ERROR_CONFLICT);
    ck_refused(library_load(folder, "mine", 0, &loaded, &err), "empty");
}

START_TEST(no_name_leads_outside_the_folder) {
    static const char *const names[] = {"../outside", "a/../../outside", "", ".", "outside\n"};
    ck_ok(library_add(test_folder(), "outside", &sample, &err));
    ck_ok(library_add(folder, "a", &sample, &err));
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        ck_refused(library_add(folder, names[i], &sample, &err), "name must be");
        ck_refused(library_load(folder, names[i], 0, &loaded, &err), "no terrain");
        ck_refused(library_remove(folder, names[i], &err), "no terrain");
    }
    ck_assert_int_eq(count_uploads(test_folder()), 1);
}

static void *add_upload(void *name) {
    Error refusal;
    return library_add(folder, name, &sample, &refusal) ? name : NULL;
}

static int add_at_once(char *names[4]) {
    pthread_t threads[4];
    int added = 0;
    for (int i = 0; i < 4; i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, add_upload, names[i]), 0);
    for (int i = 0; i < 4; i++) {
        void *result;
        pthread_join(threads[i], &result);
        added += result != NULL;
    }
    return added;
}

START_TEST(of_rivals_for_a_name_or_the_last_place_one_wins) {
    ck_assert_int_eq(add_at_once((char *[]){"a", "a", "a", "a"}), 1);
    for (int i = 2; i < MAX_UPLOADS; i++) {
        char name[32];
        snprintf(name, sizeof name, "upload-%d.png", i);
        put_file(name);
    }
    ck_assert_int_eq(add_at_once((char *[]){"b", "c", "d", "e"}), 1);
    ck_refused(library_add(folder, "f", &sample, &err), "full, at 200 uploads");
    ck_assert_int_eq(err.code, ERROR_FULL);
    ck_refused(library_load(folder, "f", 0, &loaded, &err), " more.");
}

START_TEST(any_file_name_gives_a_slug) {
    static const char *const cases[][2] = {
        {"My Hills (2).PNG", "my-hills-2"},
        {"C:\\Users\\Ada\\n47_e008.v3.tif", "n47-e008-v3"},
        {"../../up", "up"},
        {"Île de Ré.png", "ile-de-re"},
        {"Zu\xcc\x88rich.jpg", "zurich"},
        {"富士山.png", "terrain"},
        {"", "terrain"},
        {"a123456789b123456789c123456789d12345678 e.png",
         "a123456789b123456789c123456789d12345678"},
    };
    char name[MAX_SLUG_LENGTH + 1];
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        library_name_from_file(cases[i][0], name);
        ck_assert_str_eq(name, cases[i][1]);
    }
    Random random = {1};
    for (int round = 0; round < 2000; round++) {
        char noise[200] = {0};
        for (uint32_t i = random_below(&random, sizeof noise); i > 0; i--)
            noise[i - 1] = (char)random_next(&random);
        library_name_from_file(noise, name);
        ck_assert(text_is_slug(name));
    }
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, without_a_folder_there_are_only_landscapes);
    tcase_add_test(tests, an_upload_is_listed_loaded_and_removed);
    tcase_add_test(tests, a_coarse_upload_grows_without_terraces);
    tcase_add_test(tests, nothing_is_replaced);
    tcase_add_test(tests, no_name_leads_outside_the_folder);
    tcase_add_test(tests, of_rivals_for_a_name_or_the_last_place_one_wins);
    tcase_add_test(tests, any_file_name_gives_a_slug);
}
