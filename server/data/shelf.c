#include "data/shelf.h"

#include <dirent.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/log.h"
#include "common/text.h"
#include "common/typed.h"
#include "lab/lessons.h"
#include "proto/field.h"
#include "proto/typed_json.h"

#define EXTENSION ".json"

static bool path_of(const Folder *folder, const char *name, char path[PATH_BYTES]) {
    snprintf(path, PATH_BYTES, "%s/lessons/%s" EXTENSION, folder->root, name);
    return text_is_slug(name) && !lessons_builtin(name).size;
}

bool shelf_has(const Folder *folder, const char *name) {
    char path[PATH_BYTES];
    return path_of(folder, name, path) && file_exists(path);
}

// The names of the teachers' own, in order. The caller owns the list.
static json_t *list_names(const Folder *folder) {
    char path[PATH_BYTES];
    snprintf(path, sizeof path, "%s/lessons", folder->root);
    struct dirent **entries = NULL;
    int count = scandir(path, &entries, NULL, versionsort);
    json_t *names = json_array();
    for (int i = 0; i < count; i++) {
        char *name = entries[i]->d_name, *dot = strrchr(name, '.');
        if (dot && strcmp(dot, EXTENSION) == 0) {
            *dot = '\0';
            if (path_of(folder, name, path) && json_array_size(names) < MAX_LESSONS)
                json_array_append_new(names, json_string(name));
        }
        free(entries[i]);
    }
    free(entries);
    return names;
}

static json_t *describe_file(const char *name, const char *path) {
    Buffer text = {0};
    Error err;
    json_t *entry = typed_read_file(path, MAX_SCENARIO_BYTES, &text, &err)
                        ? lessons_describe(name, buffer_bytes(&text), &err)
                        : NULL;
    buffer_free(&text);
    if (!entry)
        log_line("the lesson %s is left out: %s", name, err.message);
    return entry;
}

// A lesson may be megabytes, so it is read again only when its file has changed.
static json_t *describe(const Folder *folder, const char *name, json_t *known, json_t *now) {
    char path[PATH_BYTES], version[200];
    struct stat status;
    if (!path_of(folder, name, path) || stat(path, &status) != 0)
        return NULL;
    snprintf(version, sizeof version, "%s %ju %jd %jd.%ld", name, (uintmax_t)status.st_ino,
             (intmax_t)status.st_size, (intmax_t)status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
    json_t *entry = json_incref(json_object_get(known, version));
    entry = entry ? entry : describe_file(name, path);
    json_object_set_new(now, version, entry ? entry : json_null());
    return json_is_object(entry) ? json_deep_copy(entry) : NULL;
}

json_t *shelf_list(Folder *folder, Error *err) {
    json_t *list = lessons_list_builtin(err), *names = list_names(folder), *now = json_object(),
           *name;
    size_t i;
    pthread_mutex_lock(&folder->shelf_lock);
    json_array_foreach (names, i, name) {
        json_t *entry = describe(folder, json_string_value(name), folder->shelf_entries, now);
        json_object_set_new(entry, "own", json_true());
        json_array_append_new(list, entry);
    }
    json_decref(folder->shelf_entries);
    folder->shelf_entries = now;
    pthread_mutex_unlock(&folder->shelf_lock);
    json_decref(names);
    return list;
}

json_t *shelf_get(const Folder *folder, const char *wanted, Error *err) {
    char name[MAX_SLUG_LENGTH + 2], path[PATH_BYTES];
    TEXT_COPY(name, wanted);
    text_make_small(name);
    if (lessons_builtin(name).size)
        return typed_json_parse(lessons_builtin(name), err);
    if (!path_of(folder, name, path) || !file_exists(path)) {
        error_set(err, ERROR_NOT_FOUND, "There is no lesson called \"%.40s\".", wanted);
        return NULL;
    }
    Buffer text = {0};
    json_t *scenario = typed_read_file(path, MAX_SCENARIO_BYTES, &text, err)
                           ? typed_json_parse(buffer_bytes(&text), err)
                           : NULL;
    buffer_free(&text);
    return scenario;
}

bool shelf_fill_in(const Folder *folder, json_t *scenario, Error *err) {
    const char *name = json_string_value(field_find(scenario, "lesson"));
    json_t *lesson = name ? shelf_get(folder, name, err) : NULL, *value;
    if (!lesson)
        return !name;
    json_decref(field_take(scenario, "lesson"));
    const char *key;
    json_object_foreach (lesson, key, value)
        if (!field_find(scenario, key))
            json_object_set(scenario, key, value);
    json_decref(lesson);
    return true;
}

static bool check_own(const Folder *folder, const char *name, char path[PATH_BYTES], Error *err) {
    if (lessons_builtin(name).size)
        return FAIL(
            err, ERROR_CONFLICT,
            "The lesson \"%s\" is built in, so it stays as it is. Give your copy another name.",
            name);
    return path_of(folder, name, path) || FAIL(err, ERROR_INVALID,
                                               "A lesson's name is 1 to %d small letters, digits, "
                                               "- and _, starting with a letter or a digit.",
                                               MAX_SLUG_LENGTH);
}

static bool check_fits(const Folder *folder, const char *name, size_t size, Error *err) {
    json_t *names = list_names(folder);
    bool is_full = json_array_size(names) == MAX_LESSONS && !shelf_has(folder, name);
    json_decref(names);
    if (is_full)
        return FAIL(err, ERROR_FULL, "The shelf holds %d lessons. Delete one first.", MAX_LESSONS);
    if (size > MAX_SCENARIO_BYTES)
        return FAIL(err, ERROR_LIMIT, "With its ground, a lesson has at most %d MB.",
                    MAX_SCENARIO_BYTES >> 20);
    return folder_check_space(folder, (int64_t)size, err);
}

bool shelf_put(Folder *folder, const char *name, json_t *scenario, Error *err) {
    char path[PATH_BYTES], lessons[PATH_BYTES];
    snprintf(lessons, sizeof lessons, "%s/lessons", folder->root);
    Buffer text = {0};
    bool ok = check_own(folder, name, path, err) && shelf_fill_in(folder, scenario, err) &&
              lessons_complete(scenario, folder->terrains, err) &&
              lessons_write(scenario, true, &text, err) &&
              check_fits(folder, name, text.size, err) && file_make_folder(lessons, 0700, err) &&
              file_write(path, buffer_bytes(&text), FILE_PRIVATE, err);
    buffer_free(&text);
    return ok;
}

bool shelf_remove(Folder *folder, const char *name, Error *err) {
    char path[PATH_BYTES];
    if (!check_own(folder, name, path, err))
        return false;
    if (!file_exists(path))
        return FAIL(err, ERROR_NOT_FOUND, "There is no lesson called \"%s\".", name);
    return unlink(path) == 0 || file_fail(err, "delete", path);
}
