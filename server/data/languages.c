#include "data/languages.h"

#include <dirent.h>
#include <stdlib.h>
#include <strings.h>

#include "common/log.h"
#include "common/typed.h"
#include "proto/catalogue.h"

// A new map from each tag to its file's name, which is null for one that is built in.
static json_t *find_files(const Folder *folder, bool logs_others) {
    json_t *files = json_object(), *builtin = catalogue_list_builtin(), *each;
    size_t index;
    json_array_foreach (builtin, index, each)
        json_object_set_new(files, json_string_value(each), json_null());
    json_decref(builtin);

    char path[PATH_BYTES], tag[LANGUAGE_BYTES];
    snprintf(path, sizeof path, "%s/languages", folder->root);
    struct dirent **entries = NULL;
    for (int i = 0, count = scandir(path, &entries, NULL, alphasort); i < count; i++) {
        const char *name = entries[i]->d_name;
        if (catalogue_tag_of(name, tag) && json_object_size(files) < MAX_LANGUAGES)
            json_object_set_new(files, tag, json_string(name));
        else if (logs_others && name[0] != '.')
            log_line("languages/%s is not used: a server has up to %d, each named like pt_BR.po",
                     name, MAX_LANGUAGES);
        free(entries[i]);
    }
    free(entries);
    return files;
}

json_t *languages_list(const Folder *folder) {
    json_t *files = find_files(folder, false), *list = json_array(), *file;
    const char *tag;
    json_object_foreach (files, tag, file)
        json_array_append_new(list, json_pack("{ss sb}", "tag", tag, "own", json_is_string(file)));
    json_decref(files);
    return list;
}

static json_t *read_file(const Folder *folder, const char *name, Error *err) {
    char path[PATH_BYTES];
    snprintf(path, sizeof path, "%s/languages/%s", folder->root, name);
    Buffer text = {0};
    json_t *messages = typed_read_file(path, MAX_CATALOGUE_BYTES, &text, err)
                           ? catalogue_read(buffer_text(&text), err)
                           : NULL;
    buffer_free(&text);
    if (!messages) {
        error_prefix(err, "\"%s\"", name);
        log_line("%s", err->message);
    }
    return messages;
}

json_t *languages_get(const Folder *folder, const char *wanted, Error *err) {
    json_t *files = find_files(folder, false), *file, *messages = NULL;
    const char *tag;
    error_set(err, ERROR_NOT_FOUND, "There is no language called \"%.40s\".", wanted);
    json_object_foreach (files, tag, file)
        if (!messages && strcasecmp(tag, wanted) == 0)
            messages = json_is_string(file) ? read_file(folder, json_string_value(file), err)
                                            : catalogue_builtin(tag);
    json_decref(files);
    return messages;
}

void languages_check(const Folder *folder) {
    json_t *files = find_files(folder, true), *file;
    const char *tag;
    json_object_foreach (files, tag, file)
        if (json_is_string(file))
            json_decref(read_file(folder, json_string_value(file), &(Error){0}));
    json_decref(files);
}
