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
#include "folder_copy.h"

#define NAME_FORMAT "%Y-%m-%dT%H%M%SZ"

enum { TRIES = 5, MAX_KEPT = 100000 };

// The folder of snapshots, while it is locked. Owns its list.
typedef struct {
    const char *folder;
    char unfinished[PATH_BYTES];
    struct dirent **earlier; // Oldest first.
    int count;
} SnapshotFolder;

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

static const char *earlier_path(const SnapshotFolder *snapshots, int index, char out[PATH_BYTES]) {
    snprintf(out, PATH_BYTES, "%s/%s", snapshots->folder, snapshots->earlier[index]->d_name);
    return out;
}

// Names give the order of pruning, so each is later than the last, whatever the clock has done.
static void choose_name(const SnapshotFolder *snapshots, char path[PATH_BYTES]) {
    time_t second = time(NULL);
    struct tm date = {0};
    if (snapshots->count > 0 &&
        strptime(snapshots->earlier[snapshots->count - 1]->d_name, NAME_FORMAT, &date) &&
        timegm(&date) >= second)
        second = timegm(&date) + 1;
    char name[32];
    strftime(name, sizeof name, NAME_FORMAT, gmtime_r(&second, &date));
    snprintf(path, PATH_BYTES, "%s/%s", snapshots->folder, name);
}

static bool make_copy(const SnapshotFolder *snapshots, FolderCopy *copy, Error *err) {
    bool made = false;
    for (int tries = 0; !made && tries < TRIES && (tries == 0 || err->code == ERROR_INTERRUPTED);
         tries++)
        made = remove_tree(snapshots->unfinished, err) &&
               file_make_folder(snapshots->unfinished, 0700, err) && folder_copy_make(copy, err);
    if (!made)
        remove_tree(snapshots->unfinished, &(Error){0});
    return made;
}

// Each loses its name first, so that none is ever seen with a part missing.
static bool prune(const SnapshotFolder *snapshots, int count, Error *err) {
    char path[PATH_BYTES];
    for (int i = 0; i < count; i++)
        if (!move(earlier_path(snapshots, i, path), snapshots->unfinished, err) ||
            !remove_tree(snapshots->unfinished, err))
            return false;
    return true;
}

static int report(const char *path, const FolderCopy *copy, int removed) {
    Buffer line = {0};
    buffer_printf(
        &line, "{\"snapshot\":\"%s\",\"rooms\":%d,\"terrains\":%d,\"removed\":%d,\"lessons\":%d}\n",
        strrchr(path, '/') + 1, copy->counts[COPIED_ROOMS], copy->counts[COPIED_TERRAINS], removed,
        copy->counts[COPIED_LESSONS]);
    int status = EXIT_SUCCESS;
    ctl_print(&line, &status);
    buffer_free(&line);
    return status;
}

static int add_snapshot(const SnapshotFolder *snapshots, const char *data, long long keep) {
    char path[PATH_BYTES], latest[PATH_BYTES];
    FolderCopy copy = {data, snapshots->unfinished,
                       snapshots->count > 0 ? earlier_path(snapshots, snapshots->count - 1, latest)
                                            : NULL};
    choose_name(snapshots, path);
    Error err;
    if (!make_copy(snapshots, &copy, &err) || !move(snapshots->unfinished, path, &err))
        return ctl_fail(&err);
    if (copy.unreadable > 0) {
        log_at(LOG_FAILURE,
               "%s has the other rooms. No old snapshot is removed until what was left out is "
               "restored from one, or deleted.",
               path);
        return EXIT_FAILURE;
    }
    int surplus = keep > 0 && snapshots->count >= keep ? snapshots->count + 1 - (int)keep : 0;
    return prune(snapshots, surplus, &err) ? report(path, &copy, surplus) : ctl_fail(&err);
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

static bool open_snapshots(SnapshotFolder *snapshots, int *lock, Error *err) {
    snprintf(snapshots->unfinished, sizeof snapshots->unfinished, "%s/.unfinished",
             snapshots->folder);
    if (!file_make_folder(snapshots->folder, 0700, err))
        return false;
    *lock = open(snapshots->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (*lock >= 0 && flock(*lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return FAIL(err, ERROR_CONFLICT, "Another snapshot is being made in %s.",
                    snapshots->folder);
    snapshots->count = scandir(snapshots->folder, &snapshots->earlier, is_snapshot, alphasort);
    return snapshots->count >= 0 ||
           FAIL(err, ERROR_STORAGE, "Cannot read %s: %s.", snapshots->folder, strerror(errno));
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
    SnapshotFolder snapshots = {usage.operands[1]};
    Error err;
    status = check_data(usage.operands[0], &err) && open_snapshots(&snapshots, &lock, &err)
                 ? add_snapshot(&snapshots, usage.operands[0], keep)
                 : ctl_fail(&err);
    for (int i = 0; i < snapshots.count; i++)
        free(snapshots.earlier[i]);
    free(snapshots.earlier);
    if (lock >= 0)
        close(lock);
    return status;
}
