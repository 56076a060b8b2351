#include "common/file.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/statvfs.h>
#include <unistd.h>

bool file_fail(Error *err, const char *action, const char *path) {
    if (errno == EEXIST)
        return FAIL(err, ERROR_CONFLICT, "%s already exists.", path);
    return FAIL(err, errno == ENOENT ? ERROR_NOT_FOUND : ERROR_STORAGE, "Cannot %s %s: %s.", action,
                path, strerror(errno));
}

bool file_read(const char *path, size_t limit, Buffer *out, Error *err) {
    FILE *file = fopen(path, "rbe");
    if (!file)
        return file_fail(err, "read", path);
    size_t total = 0;
    uint8_t block[1 << 16];
    while (total <= limit && !feof(file) && !ferror(file)) {
        size_t got = fread(block, 1, sizeof block, file);
        buffer_put(out, block, got);
        total += got;
    }
    bool ok = !ferror(file) || file_fail(err, "read", path);
    fclose(file);
    if (ok && total > limit)
        return FAIL(err, ERROR_LIMIT, "%s is larger than the limit of %g MB.", path,
                    (double)limit / (1 << 20));
    return ok;
}

bool draft_begin(Draft *draft, const char *path, mode_t mode, Error *err) {
    draft_free(draft);
    snprintf(draft->path, sizeof draft->path, "%s", path);
    snprintf(draft->own_path, sizeof draft->own_path, "%s.%08x", path, arc4random());
    int descriptor = open(draft->own_path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    draft->file = descriptor < 0 ? NULL : fdopen(descriptor, "w+b");
    return draft->file || file_fail(err, "write", path);
}

bool draft_write(Draft *draft, Bytes part, Error *err) {
    return part.size == 0 ||
           (fwrite(part.data, part.size, 1, draft->file) && fflush(draft->file) == 0) ||
           file_fail(err, "write", draft->path);
}

static bool take_name(const Draft *draft, bool replace) {
    if (replace)
        return rename(draft->own_path, draft->path) == 0;
    if (renameat2(AT_FDCWD, draft->own_path, AT_FDCWD, draft->path, RENAME_NOREPLACE) == 0)
        return true;
    if (errno != EINVAL)
        return false;
    // Network file systems have no such move, and some have no links either.
    if (link(draft->own_path, draft->path) == 0)
        return unlink(draft->own_path) == 0;
    return errno != EEXIST && rename(draft->own_path, draft->path) == 0;
}

// It is closed before anyone can find it, as closing drops all of this process's locks on a file.
bool draft_finish(Draft *draft, bool replace, Error *err) {
    if (fsync(fileno(draft->file)) != 0)
        return file_fail(err, "write", draft->path);
    fclose(draft->file);
    draft->file = NULL;
    bool named = take_name(draft, replace) || file_fail(err, "write", draft->path);
    if (named)
        file_sync_folder_of(draft->path);
    else
        unlink(draft->own_path);
    return named;
}

void draft_free(Draft *draft) {
    if (!draft->file)
        return;
    fclose(draft->file);
    unlink(draft->own_path);
    draft->file = NULL;
}

bool file_write(const char *path, Bytes contents, mode_t mode, Error *err) {
    Draft draft = {0};
    bool written = draft_begin(&draft, path, mode, err) && draft_write(&draft, contents, err) &&
                   draft_finish(&draft, true, err);
    draft_free(&draft);
    return written;
}

FILE *file_lock(const char *path, bool wait, Error *err) {
    int descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, FILE_PRIVATE);
    if (descriptor >= 0 && flock(descriptor, wait ? LOCK_EX : LOCK_EX | LOCK_NB) == 0)
        return fdopen(descriptor, "r");
    if (errno == EWOULDBLOCK)
        error_set(err, ERROR_CONFLICT, "Another program is using %s.", path);
    else
        file_fail(err, "lock", path);
    if (descriptor >= 0)
        close(descriptor);
    return NULL;
}

bool file_make_folder(const char *path, mode_t mode, Error *err) {
    char partial[PATH_BYTES];
    for (size_t end = 1; end <= strlen(path); end++) {
        if (path[end] != '/' && path[end] != '\0')
            continue;
        snprintf(partial, sizeof partial, "%.*s", (int)end, path);
        if (mkdir(partial, mode) != 0 && errno != EEXIST)
            return file_fail(err, "make the folder", partial);
    }
    return true;
}

void file_sync_folder_of(const char *path) {
    char copy[PATH_BYTES];
    snprintf(copy, sizeof copy, "%s", path);
    int folder = open(dirname(copy), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder >= 0) {
        fsync(folder);
        close(folder);
    }
}

int64_t file_free_bytes(int descriptor) {
    struct statvfs disk;
    return fstatvfs(descriptor, &disk) == 0 ? (int64_t)(disk.f_bavail * disk.f_frsize) : 0;
}

bool file_exists(const char *path) {
    return access(path, F_OK) == 0;
}
