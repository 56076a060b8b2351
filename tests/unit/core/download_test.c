// Saving files, and finding the folder for them.
#include <dirent.h>
#include <sched.h>

#include "common/memory.h"
#include "core/download.h"
#include "core/labels.h"
#include "support/test.h"

static Download download;

// With no text, it fails.
static bool make(void *text, Buffer *out, Error *err) {
    buffer_put_text(out, text ? text : "half");
    return text || FAIL(err, ERROR_STORAGE, "No ink.");
}

static bool save(const char *folder, char *text, Error *err) {
    if (!download_begin(&download, folder, "main", "csv", FILE_ORDINARY, err))
        return false;
    ck_assert(!file_exists(download.draft.path));
    download_make(&download, make, text);
    RequestState state;
    while ((state = download_poll(&download, err)) == REQUEST_WAITING)
        sched_yield();
    return state == REQUEST_DONE;
}

static void expect_file(const char *folder, const char *name, const char *text) {
    Buffer contents = {0};
    Error err;
    ck_ok(file_read(label("%s/%s", folder, name).text, 100, &contents, &err));
    ck_assert_str_eq(buffer_text(&contents), text);
    buffer_free(&contents);
}

START_TEST(a_download_replaces_nothing_and_leaves_no_draft) {
    Label folder = label("%s", test_folder());
    Error err;
    ck_ok(save(folder.text, (char[]){"first"}, &err));
    ck_refused(save(folder.text, NULL, &err), "No ink");
    ck_ok(save(folder.text, (char[]){"second"}, &err));
    ck_ok(download_begin(&download, folder.text, "main", "csv", FILE_ORDINARY, &err));
    download_free(&download);
    expect_file(folder.text, "main.csv", "first");
    expect_file(folder.text, "main-2.csv", "second");

    DIR *listing = opendir(folder.text);
    ck_assert_ptr_nonnull(listing);
    int files = 0;
    for (const struct dirent *entry; (entry = readdir(listing));)
        files += entry->d_name[0] != '.';
    closedir(listing);
    ck_assert_int_eq(files, 2);
    ck_refused(save(label("%s/missing", folder.text).text, NULL, &err), "missing/main.csv");
}

static const struct {
    const char *settings, *folder;
} desktops[] = {
    {"", "/Downloads"},
    {"XDG_DOWNLOAD_DIR=\"$HOME/Télé chargements\"", "/Télé chargements"},
    {"\xef\xbb\xbfXDG_DOWNLOAD_DIR=\"$HOME/Télé chargements\"\r\n", "/Télé chargements"},
    {"#XDG_DOWNLOAD_DIR=\"/\"\r\nXDG_DOWNLOAD_DIR=\"$HOME/Télé chargements\"\r\n",
     "/Télé chargements"},
    {"XDG_DOWNLOAD_DIR=\"$HOME/T\xe9l\xe9 chargements\"\r", "/Télé chargements"},
    {"# XDG_DOWNLOAD_DIR=\"/\"\nOLD_XDG_DOWNLOAD_DIR=\"/\"\n", "/Downloads"},
    {"XDG_DOWNLOAD_DIR=\"/\"\n XDG_DOWNLOAD_DIR = '${HOME}/Télé chargements'", "/Télé chargements"},
    {"XDG_DOWNLOAD_DIR=~/Télé\\ chargements # Mine.", "/Télé chargements"},
    {"XDG_DOWNLOAD_DIR=\"$HOME/gone\"\n", ""},
};

START_TEST(files_go_to_the_desktops_own_folder) {
    Label home = label("%s", test_folder());
    Error err;
    setenv("HOME", home.text, true);
    setenv("XDG_CONFIG_HOME", home.text, true);
    ck_ok(file_make_folder(label("%s/Downloads", home.text).text, 0700, &err));
    ck_ok(file_make_folder(label("%s/Télé chargements", home.text).text, 0700, &err));
    const char *settings = desktops[_i].settings;
    ck_ok(file_write(label("%s/user-dirs.dirs", home.text).text,
                     (Bytes){(const uint8_t *)settings, strlen(settings)}, 0600, &err));
    char folder[PATH_BYTES];
    download_usual_folder(folder);
    ck_assert_str_eq(folder + strlen(home.text), desktops[_i].folder);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_download_replaces_nothing_and_leaves_no_draft);
    tcase_add_loop_test(tests, files_go_to_the_desktops_own_folder, 0, COUNT_OF(desktops));
}
