// Routes that read a room: its state, and a copy of its file.
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "http/routes.h"
#include "net/room_handles.h"
#include "timeline/archive.h"
#include "timeline/world_scene.h"

static void room_answered(void *exchange) {
    exchange_queue_work(exchange);
}

bool routes_ask_again(Exchange *exchange, const char *room, Error *err) {
    RoomHandle *handle = room_handle_find(exchange->server, room, err);
    if (!handle)
        return false;
    StateQuery *query = &exchange->state;
    query->answered = query->answered ? query->answered : room_answered;
    query->outcome = QUERY_REFUSED;
    error_set(&query->err, ERROR_CONFLICT, "The room is closing.");
    RoomMessage *message = room_message_new(ROOM_MESSAGE_STATE, handle->room, NULL);
    message->query = query;
    room_post(handle->room, message);
    return true;
}

bool routes_ask_room(Exchange *exchange, StateQuery query, Error *err) {
    query.key = exchange->role;
    query.member = exchange->member;
    query.asker = exchange;
    exchange->state = query;
    return routes_ask_again(exchange, exchange->name, err);
}

bool routes_check_answered(const Exchange *exchange, Error *err) {
    *err = exchange->state.err;
    return exchange->state.outcome != QUERY_REFUSED;
}

bool routes_ask_file(Exchange *exchange, Error *err) {
    return routes_ask_room(exchange, (StateQuery){ABSENT, .wants = WANT_FILE}, err);
}

// Many poll such routes, so they cost the room no commit, and may be a second behind.
bool routes_ask_admission(Exchange *exchange, Error *err) {
    return routes_ask_room(exchange, (StateQuery){ABSENT, .wants = WANT_ADMISSION}, err);
}

static bool ask_world(Exchange *exchange, bool for_groups, Error *err) {
    long long tick = ABSENT;
    return routes_query_integer(exchange, "tick", 0, MAX_TICK, &tick, err) &&
           routes_ask_room(exchange, (StateQuery){.tick = tick, .for_groups = for_groups}, err);
}

bool routes_ask_state(Exchange *exchange, Error *err) {
    return ask_world(exchange, false, err);
}

bool routes_ask_for_groups(Exchange *exchange, Error *err) {
    return ask_world(exchange, true, err);
}

bool routes_read_file(Exchange *exchange, FileWork *work, Error *err) {
    if (!routes_check_answered(exchange, err))
        return false;
    Folder *folder = &exchange->server->folder;
    FileHold hold;
    if (!folder_hold_room(folder, ROOMS_OPEN, exchange->name, &hold, err))
        return false;
    bool done = work(exchange, hold.path, err);
    folder_release(folder, &hold);
    return done;
}

static bool read_past_world(Exchange *exchange, const char *path, Error *err) {
    return archive_world(path, exchange->state.moment, &exchange->state.world, err);
}

bool routes_take_world(Exchange *exchange, World *world, Error *err) {
    bool found =
        exchange->state.outcome == QUERY_LIVE || routes_read_file(exchange, read_past_world, err);
    *world = exchange->state.world;
    return found;
}

static bool write_past_state(Exchange *exchange, const char *path, Error *err) {
    const StateQuery *query = &exchange->state;
    return archive_state(path, query->moment, query->place, &exchange->response.text, err);
}

bool routes_write_state(Exchange *exchange, Error *err) {
    StateQuery *query = &exchange->state;
    exchange->response = (Response){200, "application/json"};
    if (query->outcome != QUERY_LIVE)
        return routes_read_file(exchange, write_past_state, err);
    world_state_write(&query->world, query->place, &exchange->response.text);
    world_free(&query->world);
    return true;
}

void routes_attach(Exchange *exchange, const char *ending) {
    snprintf(exchange->scratch, sizeof exchange->scratch, "attachment; filename=\"%s%s\"",
             exchange->name, ending);
    exchange->response.header = "content-disposition:";
    exchange->response.value = exchange->scratch;
}

bool routes_give_file(Exchange *exchange, int file, const char *type, const char *ending,
                      Error *err) {
    struct stat status;
    void *start = file >= 0 && fstat(file, &status) == 0
                      ? mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, file, 0)
                      : MAP_FAILED;
    if (start == MAP_FAILED)
        return FAIL(err, ERROR_STORAGE, "The copy cannot be read: %s.", strerror(errno));
    Bytes body = {start, (size_t)status.st_size};
    exchange->response = (Response){200, type, .body = body, .mapped = true};
    routes_attach(exchange, ending);
    return true;
}

static bool give_backup(Exchange *exchange, const char *path, Error *err) {
    const Folder *folder = &exchange->server->folder;
    char copy[PATH_BYTES];
    struct stat status;
    folder_scratch_path(folder, copy);
    if (!folder_check_space(folder, stat(path, &status) == 0 ? status.st_size : 0, err) ||
        !archive_backup(path, copy, err))
        return false;
    int file = open(copy, O_RDONLY | O_CLOEXEC);
    bool given = routes_give_file(exchange, file, "application/vnd.sqlite3", ".herd", err);
    if (file >= 0)
        close(file);
    unlink(copy);
    return given;
}

bool routes_backup(Exchange *exchange, Error *err) {
    Folder *folder = &exchange->server->folder;
    FileHold hold;
    if (!folder_hold_room(folder, ROOMS_ARCHIVED, exchange->name, &hold, err) &&
        !folder_hold_room(folder, ROOMS_OPEN, exchange->name, &hold, err))
        return false;
    bool given = give_backup(exchange, hold.path, err);
    folder_release(folder, &hold);
    return given;
}
