#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "common/file.h"
#include "common/log.h"
#include "ctl.h"
#include "likeness.h"

#define NAME_FORMAT "%Y-%m-%dT%H%M%SZ"

enum { TRIES = 5, MAX_KEPT = 100000 };

// The folder of snapshots, while it is locked. Owns its list.
typedef struct {
    const char *folder;
    char unfinished[PATH_BYTES];
    struct dirent **earlier; // Oldest first.
    int count;
} Vault;

static int remove_one(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

static bool remove_tree(const char *path, Error *err) {
    return nftw(path, remove_one, 8, FTW_DEPTH | FTW_PHYS) == 0 || errno == ENOENT ||
           FAIL(err, ERROR_STORAGE, "Cannot remove %s: %s.", path, strerror(errno));
}

static bool move(const char *from, const char *to, Error *err) {
    if (rename(from, to) != 0)
        return FAIL(err, ERROR_STORAGE, "Cannot move %s to %s: %s.", from, to, strerror(errno));
    file_sync_folder_of(to);
    return true;
}

// Whatever else is in the folder is never touched.
static int is_snapshot(const struct dirent *entry) {
    const char *rest = strptime(entry->d_name, NAME_FORMAT, &(struct tm){0});
    return rest && !*rest;
}

static const char *earlier_path(const Vault *vault, int index, char out[PATH_BYTES]) {
    snprintf(out, PATH_BYTES, "%s/%s", vault->folder, vault->earlier[index]->d_name);
    return out;
}

// Names give the order of pruning, so each is later than the last, whatever the clock has done.
static void choose_name(const Vault *vault, char path[PATH_BYTES]) {
    time_t second = time(NULL);
    struct tm date = {0};
    if (vault->count > 0 &&
        strptime(vault->earlier[vault->count - 1]->d_name, NAME_FORMAT, &date) &&
        timegm(&date) >= second)
        second = timegm(&date) + 1;
    char name[32];
    strftime(name, sizeof name, NAME_FORMAT, gmtime_r(&second, &date));
    snprintf(path, PATH_BYTES, "%s/%s", vault->folder, name);
}

static bool copy(const Vault *vault, Likeness *likeness, Error *err) {
    bool made = false;
    for (int tries = 0; !made && tries < TRIES && (tries == 0 || err->code == ERROR_INTERRUPTED);
         tries++)
        made = remove_tree(vault->unfinished, err) &&
               file_make_folder(vault->unfinished, 0700, err) && likeness_make(likeness, err);
    if (!made)
        remove_tree(vault->unfinished, &(Error){0});
    return made;
}

// Each loses its name first, so that none is ever seen with a part missing.
static bool prune(const Vault *vault, int count, Error *err) {
    char path[PATH_BYTES];
    for (int i = 0; i < count; i++)
        if (!move(earlier_path(vault, i, path), vault->unfinished, err) ||
            !remove_tree(vault->unfinished, err))
            return false;
    return true;
}

static int report(const char *path, const Likeness *likeness, int removed) {
    Buffer line = {0};
    buffer_printf(&line, "{\"snapshot\":\"%s\",\"rooms\":%d,\"terrains\":%d,\"removed\":%d}\n",
                  strrchr(path, '/') + 1, likeness->rooms, likeness->terrains, removed);
    int status = EXIT_SUCCESS;
    ctl_print(&line, &status);
    buffer_free(&line);
    return status;
}

static int add_snapshot(const Vault *vault, const char *data, long long keep) {
    char path[PATH_BYTES], latest[PATH_BYTES];
    Likeness likeness = {data, vault->unfinished,
                         vault->count > 0 ? earlier_path(vault, vault->count - 1, latest) : NULL};
    choose_name(vault, path);
    Error err;
    if (!copy(vault, &likeness, &err) || !move(vault->unfinished, path, &err))
        return ctl_fail(&err);
    if (likeness.unreadable > 0) {
        log_at(LOG_FAILURE,
               "%s has the other rooms. No old snapshot is removed until what was left out is "
               "restored from one, or deleted.",
               path);
        return EXIT_FAILURE;
    }
    int surplus = keep > 0 && vault->count >= keep ? vault->count + 1 - (int)keep : 0;
    return prune(vault, surplus, &err) ? report(path, &likeness, surplus) : ctl_fail(&err);
}

// SQLite can read a room that is being written only by way of a shared file beside it.
static bool check_data(const char *data, Error *err) {
    char path[PATH_BYTES];
    snprintf(path, sizeof path, "%s/rooms", data);
    if (access(path, R_OK | W_OK) == 0)
        return true;
    if (errno == ENOENT || errno == ENOTDIR)
        return FAIL(err, ERROR_NOT_FOUND, "%s is not a server's data folder: it has no rooms/.",
                    data);
    return FAIL(err, ERROR_STORAGE, "Cannot use %s: %s. Run this as the server's user.", path,
                strerror(errno));
}

static bool open_vault(Vault *vault, int *lock, Error *err) {
    snprintf(vault->unfinished, sizeof vault->unfinished, "%s/.unfinished", vault->folder);
    if (!file_make_folder(vault->folder, 0700, err))
        return false;
    *lock = open(vault->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (*lock >= 0 && flock(*lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return FAIL(err, ERROR_CONFLICT, "Another snapshot is being made in %s.", vault->folder);
    vault->count = scandir(vault->folder, &vault->earlier, is_snapshot, alphasort);
    return vault->count >= 0 ||
           FAIL(err, ERROR_STORAGE, "Cannot read %s: %s.", vault->folder, strerror(errno));
}

int snapshot_main(int argc, char **argv) {
    const char *keep_text = NULL;
    Usage usage = {
        "herdctl snapshot",
        "DATA_DIR BACKUP_DIR [FLAGS]",
        "Copies a server's rooms, uploads and keys into a new folder in BACKUP_DIR, named by the\n"
        "time. The server may be running. A copy of that folder is a data folder, ready to use.",
        {{"keep", "N", "Then remove the oldest snapshots, leaving N.", &keep_text}},
        .least = 2,
        .most = 2,
    };
    long long keep = 0;
    int status, lock = -1;
    if (!flags_read(&usage, argc, argv, &status))
        return status;
    if (!flags_integer(&usage, "keep", keep_text, 1, MAX_KEPT, &keep))
        return EXIT_USAGE;
    umask(077);
    Vault vault = {usage.operands[1]};
    Error err;
    status = check_data(usage.operands[0], &err) && open_vault(&vault, &lock, &err)
                 ? add_snapshot(&vault, usage.operands[0], keep)
                 : ctl_fail(&err);
    for (int i = 0; i < vault.count; i++)
        free(vault.earlier[i]);
    free(vault.earlier);
    if (lock >= 0)
        close(lock);
    return status;
}
