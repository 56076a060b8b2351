#include "core/download.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool fail(const Download *download, Error *err) {
    return FAIL(err, ERROR_STORAGE, "Cannot write %s: %s.", download->path, strerror(errno));
}

bool download_begin(Download *download, const char *folder, const char *room, Error *err) {
    download_free(download);
    snprintf(download->path, PATH_BYTES, "%s/%s.herd", folder, room);
    for (int number = 2; file_exists(download->path); number++)
        snprintf(download->path, PATH_BYTES, "%s/%s-%d.herd", folder, room, number);
    snprintf(download->draft, PATH_BYTES, "%s.XXXXXX", download->path);
    int descriptor = mkstemp(download->draft);
    download->file = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
    return download->file || fail(download, err);
}

bool download_write(Download *download, Bytes part, Error *err) {
    return part.size == 0 || fwrite(part.data, part.size, 1, download->file) || fail(download, err);
}

bool download_finish(Download *download, Error *err) {
    if (fflush(download->file) != 0 || fsync(fileno(download->file)) != 0 ||
        rename(download->draft, download->path) != 0)
        return fail(download, err);
    fclose(download->file);
    download->file = NULL;
    file_sync_folder_of(download->path);
    return true;
}

void download_free(Download *download) {
    if (!download->file)
        return;
    fclose(download->file);
    unlink(download->draft);
    download->file = NULL;
}
