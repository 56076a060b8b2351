#include "common/file.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail_with_errno(Error *err, const char *action, const char *path) {
    return FAIL(err, errno == ENOENT ? ERROR_NOT_FOUND : ERROR_STORAGE, "Cannot %s %s: %s.", action,
                path, strerror(errno));
}

bool file_read(const char *path, size_t limit, Buffer *out, Error *err) {
    FILE *file = fopen(path, "rbe");
    if (!file)
        return fail_with_errno(err, "read", path);
    size_t total = 0;
    uint8_t block[1 << 16];
    while (total <= limit && !feof(file) && !ferror(file)) {
        size_t got = fread(block, 1, sizeof block, file);
        buffer_put(out, block, got);
        total += got;
    }
    bool ok = !ferror(file) || fail_with_errno(err, "read", path);
    fclose(file);
    if (ok && total > limit)
        return FAIL(err, ERROR_LIMIT, "%s is larger than the limit of %g MB.", path,
                    (double)limit / (1 << 20));
    return ok;
}

static bool write_all(int descriptor, Bytes contents) {
    for (size_t done = 0; done < contents.size;) {
        ssize_t wrote = write(descriptor, contents.data + done, contents.size - done);
        if (wrote < 0 && errno != EINTR)
            return false;
        done += wrote < 0 ? 0 : (size_t)wrote;
    }
    return true;
}

bool file_write(const char *path, Bytes contents, mode_t mode, Error *err) {
    char draft[PATH_BYTES];
    snprintf(draft, sizeof draft, "%s.XXXXXX", path);
    int descriptor = mkostemp(draft, O_CLOEXEC);
    if (descriptor < 0)
        return fail_with_errno(err, "write", path);
    bool ok = (fchmod(descriptor, mode) == 0 && write_all(descriptor, contents) &&
               fsync(descriptor) == 0 && rename(draft, path) == 0) ||
              fail_with_errno(err, "write", path);
    close(descriptor);
    if (ok)
        file_sync_folder_of(path);
    else
        unlink(draft);
    return ok;
}

bool file_make_folder(const char *path, mode_t mode, Error *err) {
    char partial[PATH_BYTES];
    for (size_t end = 1; end <= strlen(path); end++) {
        if (path[end] != '/' && path[end] != '\0')
            continue;
        snprintf(partial, sizeof partial, "%.*s", (int)end, path);
        if (mkdir(partial, mode) != 0 && errno != EEXIST)
            return fail_with_errno(err, "make the folder", partial);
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

bool file_exists(const char *path) {
    return access(path, F_OK) == 0;
}
