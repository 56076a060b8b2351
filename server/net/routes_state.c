// Routes that read a room: its state, and a copy of its file.
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "net/routes.h"
#include "timeline/archive.h"
#include "timeline/world_state.h"

bool routes_ask_room(Exchange *exchange, StateQuery query, Error *err) {
    Venue *venue = venue_find(exchange->server, exchange->name, err);
    if (!venue)
        return false;
    query.key = exchange->role;
    query.member = exchange->member;
    query.asker = exchange;
    exchange->state = query;
    error_set(&exchange->state.err, ERROR_CONFLICT, "The room is closing.");
    Letter *letter = letter_new(LETTER_STATE, venue->room, NULL);
    letter->query = &exchange->state;
    room_post(venue->room, letter);
    return true;
}

// Many poll such routes, so they cost the room no commit, and may be a second behind.
bool routes_ask_admission(Exchange *exchange, Error *err) {
    return routes_ask_room(exchange, (StateQuery){ABSENT, .wants = WANT_ADMISSION}, err);
}

bool routes_ask_state(Exchange *exchange, Error *err) {
    long long tick = ABSENT;
    return routes_query_integer(exchange, "tick", 0, MAX_TICK, &tick, err) &&
           routes_ask_room(exchange, (StateQuery){.tick = tick}, err);
}

void routes_state_came(Letter *letter) {
    exchange_queue_work(letter->query->asker);
    letter_free(letter);
}

bool routes_read_file(Exchange *exchange, FileWork *work, Error *err) {
    *err = exchange->state.err;
    if (exchange->state.outcome == QUERY_REFUSED)
        return false;
    Folder *folder = &exchange->server->folder;
    FileHold hold;
    if (!folder_hold_room(folder, SHELF_OPEN, exchange->name, &hold, err))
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

static bool map_file(const char *path, Bytes *out, Error *err) {
    struct stat status;
    int file = open(path, O_RDONLY | O_CLOEXEC);
    void *start = file >= 0 && fstat(file, &status) == 0
                      ? mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, file, 0)
                      : MAP_FAILED;
    if (start == MAP_FAILED)
        error_set(err, ERROR_STORAGE, "The copy cannot be read: %s.", strerror(errno));
    else
        *out = (Bytes){start, (size_t)status.st_size};
    if (file >= 0)
        close(file);
    return start != MAP_FAILED;
}

bool routes_give_file(Exchange *exchange, const char *path, const char *type, const char *ending,
                      Error *err) {
    Bytes body;
    if (!map_file(path, &body, err))
        return false;
    snprintf(exchange->scratch, sizeof exchange->scratch, "attachment; filename=\"%s%s\"",
             exchange->name, ending);
    exchange->response = (Response){
        200, type, "content-disposition:", exchange->scratch, .body = body, .mapped = true};
    return true;
}

bool routes_backup(Exchange *exchange, Error *err) {
    Folder *folder = &exchange->server->folder;
    FileHold hold;
    if (!folder_hold_room(folder, SHELF_ARCHIVE, exchange->name, &hold, err) &&
        !folder_hold_room(folder, SHELF_OPEN, exchange->name, &hold, err))
        return false;
    char copy[PATH_BYTES];
    folder_scratch_path(folder, copy);
    bool made = archive_backup(hold.path, copy, err) &&
                routes_give_file(exchange, copy, "application/vnd.sqlite3", ".herd", err);
    folder_release(folder, &hold);
    unlink(copy);
    return made;
}
