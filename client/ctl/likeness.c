#include "likeness.h"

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
#include "timeline/archive.h"

#define KEYS "keys.json"

enum {
    MAX_PLAIN_BYTES = 256 << 20, // A terrain has at most 34 MB.
    SETTLED_SECONDS = 2,         // Some disks keep a file's time no more finely.
};

static const struct Shelf {
    const char *folder, *pattern;
    bool has_rooms;
} shelves[] = {{"rooms", "*.herd", true}, {"archive", "*.herd", true}, {"terrains", "*.png"}};

static const char *path_in(const char *folder, const char *name, char out[PATH_BYTES]) {
    snprintf(out, PATH_BYTES, "%s/%s", folder, name);
    return out;
}

static bool list_shelf(const char *data, const struct Shelf *shelf, Buffer *out, Error *err) {
    char path[PATH_BYTES];
    struct dirent **entries = NULL;
    int count = scandir(path_in(data, shelf->folder, path), &entries, NULL, alphasort);
    if (count < 0 && errno != ENOENT)
        return FAIL(err, ERROR_STORAGE, "Cannot read %s: %s.", path, strerror(errno));
    for (int i = 0; i < count; i++) {
        if (fnmatch(shelf->pattern, entries[i]->d_name, FNM_PERIOD) == 0) {
            buffer_printf(out, "%s/%s", shelf->folder, entries[i]->d_name);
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
    Buffer names[COUNT_OF(shelves)]; // From the top of the data folder, each ended by a NUL.
} Stock;

static bool take_stock(const char *data, Stock *stock, Error *err) {
    char path[PATH_BYTES];
    bool sound = file_read(path_in(data, KEYS, path), MAX_PLAIN_BYTES, &stock->keys, err);
    for (size_t i = 0; sound && i < COUNT_OF(shelves); i++)
        sound = list_shelf(data, &shelves[i], &stock->names[i], err);
    return sound;
}

static bool same_stock(const Stock *one, const Stock *other) {
    bool same = bytes_same(buffer_bytes(&one->keys), buffer_bytes(&other->keys));
    for (size_t i = 0; i < COUNT_OF(shelves); i++)
        same &= bytes_same(buffer_bytes(&one->names[i]), buffer_bytes(&other->names[i]));
    return same;
}

static void free_stock(Stock *stock) {
    buffer_free(&stock->keys);
    for (size_t i = 0; i < COUNT_OF(shelves); i++)
        buffer_free(&stock->names[i]);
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

static bool share(const Likeness *likeness, const char *name, struct timespec changed,
                  const char *to) {
    char path[PATH_BYTES];
    struct stat status;
    return likeness->earlier && stat(path_in(likeness->earlier, name, path), &status) == 0 &&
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
static bool copy_file(const Likeness *likeness, const char *name, bool is_room, Error *err) {
    char from[PATH_BYTES], to[PATH_BYTES];
    path_in(likeness->data, name, from);
    path_in(likeness->to, name, to);
    if (access(from, R_OK) != 0) // One file that root has left there must not stop the rest.
        return FAIL(err, ERROR_DAMAGED, "%s.", strerror(errno));
    struct timespec changed = {0};
    bool settled = is_settled(from, &changed);
    if (settled && share(likeness, name, changed, to)) {
        file_sync_folder_of(to);
        return true;
    }
    if (is_room ? !archive_backup(from, to, err) : !copy_plain(from, to, err))
        return false;
    if (settled)
        utimensat(AT_FDCWD, to, (struct timespec[]){changed, changed}, 0);
    return true;
}

static bool copy_shelf(Likeness *likeness, const struct Shelf *shelf, const Buffer *names,
                       Error *err) {
    char path[PATH_BYTES];
    if (!file_make_folder(path_in(likeness->to, shelf->folder, path), 0700, err))
        return false;
    for (size_t at = 0; at < names->size; at += strlen((const char *)names->data + at) + 1) {
        const char *name = (const char *)names->data + at;
        if (copy_file(likeness, name, shelf->has_rooms, err)) {
            ++*(shelf->has_rooms ? &likeness->rooms : &likeness->terrains);
        } else if (err->code == ERROR_DAMAGED) {
            log_at(LOG_FAILURE, "%s is left out: %s", name, err->message);
            likeness->unreadable++;
        } else {
            error_prefix(err, "%s", name);
            return false;
        }
    }
    return true;
}

bool likeness_make(Likeness *likeness, Error *err) {
    likeness->rooms = likeness->terrains = likeness->unreadable = 0;
    Stock before = {0}, after = {0};
    char path[PATH_BYTES];
    bool listed = take_stock(likeness->data, &before, err), made = listed;
    for (size_t i = 0; made && i < COUNT_OF(shelves); i++)
        made = copy_shelf(likeness, &shelves[i], &before.names[i], err);
    made = made && file_write(path_in(likeness->to, KEYS, path), buffer_bytes(&before.keys),
                              FILE_PRIVATE, err);
    if (listed && take_stock(likeness->data, &after, &(Error){0}) && !same_stock(&before, &after))
        made =
            FAIL(err, ERROR_INTERRUPTED, "Rooms kept being made or moved while they were copied.");
    free_stock(&before);
    free_stock(&after);
    return made;
}
