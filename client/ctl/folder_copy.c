#include "folder_copy.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "common/file.h"
#include "common/log.h"
#include "common/memory.h"
#include "store/experiment_rows.h"
#include "timeline/archive.h"

#define KEYS "keys.json"

enum {
    MAX_PLAIN_BYTES = 256 << 20, // A terrain has at most 34 MB.
    SETTLED_SECONDS = 2,         // Some disks keep a file's time no more finely.
};

static const struct DataFolder {
    const char *folder, *pattern;
    CopiedKind kind;
} data_folders[] = {{"rooms", "*.herd", COPIED_ROOMS},
                    {"archive", "*.herd", COPIED_ROOMS},
                    {"terrains", "*.png", COPIED_TERRAINS},
                    {"lessons", "*.json", COPIED_LESSONS},
                    {"languages", "*.[Pp][Oo]", COPIED_LANGUAGES}};

static const char *path_in(const char *folder, const char *name, char out[PATH_BYTES]) {
    snprintf(out, PATH_BYTES, "%s/%s", folder, name);
    return out;
}

static bool list_rooms(const char *data, const struct DataFolder *place, Buffer *out, Error *err) {
    char path[PATH_BYTES];
    struct dirent **entries = NULL;
    int count = scandir(path_in(data, place->folder, path), &entries, NULL, alphasort);
    if (count < 0 && errno != ENOENT)
        return FAIL(err, ERROR_STORAGE, "Cannot read %s: %s.", path, strerror(errno));
    for (int i = 0; i < count; i++) {
        if (fnmatch(place->pattern, entries[i]->d_name, FNM_PERIOD) == 0) {
            buffer_printf(out, "%s/%s", place->folder, entries[i]->d_name);
            buffer_put_byte(out, '\0');
        }
        free(entries[i]);
    }
    free(entries);
    return true;
}

// What must agree: a room's join code follows from its name and the keys.
typedef struct {
    Buffer keys;
    Buffer names[COUNT_OF(data_folders)]; // From the top of the data folder, each ended by a NUL.
} Inventory;

static bool take_inventory(const char *data, Inventory *inventory, Error *err) {
    char path[PATH_BYTES];
    bool sound = file_read(path_in(data, KEYS, path), MAX_PLAIN_BYTES, &inventory->keys, err);
    for (size_t i = 0; sound && i < COUNT_OF(data_folders); i++)
        sound = list_rooms(data, &data_folders[i], &inventory->names[i], err);
    return sound;
}

static bool same_inventory(const Inventory *one, const Inventory *other) {
    bool same = bytes_same(buffer_bytes(&one->keys), buffer_bytes(&other->keys));
    for (size_t i = 0; i < COUNT_OF(data_folders); i++)
        same &= bytes_same(buffer_bytes(&one->names[i]), buffer_bytes(&other->names[i]));
    return same;
}

static void free_inventory(Inventory *inventory) {
    buffer_free(&inventory->keys);
    for (size_t i = 0; i < COUNT_OF(data_folders); i++)
        buffer_free(&inventory->names[i]);
}

// Whether the file's time stands for its contents. An open room's latest work is in its log.
static bool is_settled(const char *path, struct timespec *changed) {
    char log[PATH_BYTES + 8];
    snprintf(log, sizeof log, "%s-wal", path);
    struct stat status;
    if ((stat(log, &status) == 0 && status.st_size > 0) || stat(path, &status) != 0)
        return false;
    *changed = status.st_mtim;
    return changed->tv_sec + SETTLED_SECONDS < time(NULL);
}

static bool share(const FolderCopy *copy, const char *name, struct timespec changed,
                  const char *to) {
    char path[PATH_BYTES];
    struct stat status;
    return copy->earlier && stat(path_in(copy->earlier, name, path), &status) == 0 &&
           status.st_mtim.tv_sec == changed.tv_sec && status.st_mtim.tv_nsec == changed.tv_nsec &&
           link(path, to) == 0;
}

static bool copy_plain(const char *from, const char *to, Error *err) {
    Buffer contents = {0};
    bool copied = file_read(from, MAX_PLAIN_BYTES, &contents, err) &&
                  file_write(to, buffer_bytes(&contents), FILE_PRIVATE, err);
    buffer_free(&contents);
    return copied;
}

// A copy bears the time of what it was made from, by which the next can tell that nothing has
// changed. So a term's finished lessons take their space once, not once for each night.
static bool copy_file(const FolderCopy *copy, const char *name, bool is_room, Error *err) {
    char from[PATH_BYTES], to[PATH_BYTES];
    path_in(copy->data, name, from);
    path_in(copy->to, name, to);
    if (access(from, R_OK) != 0) // One file that root has left there must not stop the rest.
        return FAIL(err, ERROR_DAMAGED, "%s.", strerror(errno));
    struct timespec changed = {0};
    bool settled = is_settled(from, &changed);
    if (settled && share(copy, name, changed, to)) {
        file_sync_folder_of(to);
        return true;
    }
    if (is_room ? !archive_backup(from, to, err) : !copy_plain(from, to, err))
        return false;
    if (settled)
        utimensat(AT_FDCWD, to, (struct timespec[]){changed, changed}, 0);
    return true;
}

static bool copy_rooms(FolderCopy *copy, const struct DataFolder *place, const Buffer *names,
                       Error *err) {
    char path[PATH_BYTES];
    if (!file_make_folder(path_in(copy->to, place->folder, path), 0700, err))
        return false;
    for (size_t at = 0; at < names->size; at += strlen((const char *)names->data + at) + 1) {
        const char *name = (const char *)names->data + at;
        if (copy_file(copy, name, place->kind == COPIED_ROOMS, err)) {
            copy->counts[place->kind]++;
        } else if (err->code == ERROR_DAMAGED) {
            log_at(LOG_FAILURE, "%s is left out: %s", name, err->message);
            copy->unreadable++;
        } else {
            error_prefix(err, "%s", name);
            return false;
        }
    }
    return true;
}

static bool copy_experiments(FolderCopy *copy, Error *err) {
    if (experiment_store_copy(copy->data, copy->to, err))
        return true;
    log_at(LOG_FAILURE, "the experiments are left out: %s", err->message);
    copy->unreadable++;
    return err->code == ERROR_DAMAGED;
}

bool folder_copy_make(FolderCopy *copy, Error *err) {
    memset(copy->counts, 0, sizeof copy->counts);
    copy->unreadable = 0;
    Inventory before = {0}, after = {0};
    char path[PATH_BYTES];
    bool listed = take_inventory(copy->data, &before, err), made = listed;
    for (size_t i = 0; made && i < COUNT_OF(data_folders); i++)
        made = copy_rooms(copy, &data_folders[i], &before.names[i], err);
    made = made && copy_experiments(copy, err) &&
           file_write(path_in(copy->to, KEYS, path), buffer_bytes(&before.keys), FILE_PRIVATE, err);
    if (listed && take_inventory(copy->data, &after, &(Error){0}) &&
        !same_inventory(&before, &after))
        made =
            FAIL(err, ERROR_INTERRUPTED, "Rooms kept being made or moved while they were copied.");
    free_inventory(&before);
    free_inventory(&after);
    return made;
}
