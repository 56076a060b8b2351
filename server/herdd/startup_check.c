#include "herdd/startup_check.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "common/log.h"
#include "data/languages.h"
#include "proto/tables.h"
#include "timeline/archive.h"

static bool check_file(const char *path, Error *err) {
    if (access(path, R_OK | W_OK) != 0)
        return FAIL(err, ERROR_STORAGE, "%s: %s. It must belong to the server's user.", path,
                    strerror(errno));
    // Any other failure may pass, as when someone is opening the room just now.
    return archive_identify(path, err) || err->code != ERROR_DAMAGED;
}

static void look_at(void *context, const char *room) {
    Server *server = context;
    if (server->stopping || strcmp(room, MAIN_ROOM) == 0) // That one is opened at once.
        return;
    FileHold hold;
    Error err;
    if (!folder_hold_room(&server->folder, ROOMS_OPEN, room, &hold, &err))
        return;
    if (!check_file(hold.path, &err))
        log_line("room %s cannot be opened: %s", room, err.message);
    folder_release(&server->folder, &hold);
}

static void look_at_all(uv_work_t *work) {
    Server *server = work->data;
    folder_each_room(&server->folder, ROOMS_OPEN, true, look_at, server);
    languages_check(&server->folder);
}

void startup_check_begin(Server *server) {
    server->startup_check.data = server;
    uv_queue_work(&server->loop, &server->startup_check, look_at_all, NULL);
}
