#include "core/download.h"

bool download_begin(Draft *draft, const char *folder, const char *room, Error *err) {
    char path[PATH_BYTES];
    snprintf(path, sizeof path, "%s/%s.herd", folder, room);
    for (int number = 2; file_exists(path); number++)
        snprintf(path, sizeof path, "%s/%s-%d.herd", folder, room, number);
    return draft_begin(draft, path, err);
}
