#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/text.h"
#include "common/typed.h"
#include "net/routes.h"
#include "proto/field.h"
#include "proto/typed_json.h"
#include "timeline/world_state.h"

bool routes_ask_state(Exchange *exchange, Error *err) {
    long long tick = ABSENT;
    Venue *venue = venue_find(exchange->server, exchange->name, err);
    if (!venue || !routes_query_integer(exchange, "tick", 0, MAX_TICK, &tick, err))
        return false;
    exchange->state = (StateQuery){.tick = tick, .asker = exchange};
    error_set(&exchange->state.err, ERROR_NETWORK, "The server is stopping.");
    Letter *letter = letter_new(LETTER_STATE, venue->room, NULL);
    letter->query = &exchange->state;
    room_post(venue->room, letter);
    return true;
}

void routes_state_came(Letter *letter) {
    http_queue_work(letter->query->asker);
    letter_free(letter);
}

bool routes_write_state(Exchange *exchange, Error *err) {
    StateQuery *query = &exchange->state;
    exchange->response = (Response){200, "application/json"};
    if (query->outcome == QUERY_LIVE) {
        world_state_write(&query->world, query->place, &exchange->response.text);
        world_free(&query->world);
        return true;
    }
    char path[PATH_BYTES];
    folder_room_path(&exchange->server->folder, exchange->name, path);
    *err = query->err;
    return query->outcome == QUERY_PAST &&
           archive_state(path, query->moment, query->place, &exchange->response.text, err);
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

bool routes_backup(Exchange *exchange, Error *err) {
    const Folder *folder = &exchange->server->folder;
    char path[PATH_BYTES], copy[PATH_BYTES];
    if (!folder_find_room(folder, exchange->name, path, err))
        return false;
    snprintf(copy, sizeof copy, "%s/%lld", folder->scratch, (long long)keys_new_member());
    Bytes body;
    bool made = archive_backup(path, copy, err) && map_file(copy, &body, err);
    unlink(copy);
    snprintf(exchange->scratch, sizeof exchange->scratch, "attachment; filename=\"%s.herd\"",
             exchange->name);
    if (made)
        exchange->response = (Response){200,
                                        "application/vnd.sqlite3",
                                        "content-disposition:",
                                        exchange->scratch,
                                        .body = body,
                                        .mapped = true};
    return made;
}

static json_t *describe_room(const Server *server, const char *name) {
    char code[JOIN_CODE_LENGTH + 1];
    keys_join_code(&server->keys, name, code);
    return json_pack("{ss ss}", "name", name, "join_code", code);
}

typedef struct {
    const Server *server;
    const char *code; // Unless NULL, only the room with this join code is listed.
    json_t *rooms;
} Listing;

static void list_room(void *context, const char *name) {
    Listing *listing = context;
    Role role;
    if (!listing->code ||
        (keys_role(&listing->server->keys, name, listing->code, &role, &(Error){0}) &&
         role == ROLE_STUDENT))
        json_array_append_new(listing->rooms, describe_room(listing->server, name));
}

static json_t *list_rooms(const Server *server, const char *code) {
    Listing listing = {server, code, json_array()};
    folder_each_room(&server->folder, false, list_room, &listing);
    return listing.rooms;
}

// The venues belong to the network's thread, so their members are counted there.
bool routes_count_members(Exchange *exchange, Error *err) {
    (void)err;
    exchange->notes = json_object();
    for (const Venue *venue = exchange->server->venues; venue; venue = venue->next)
        json_object_set_new(exchange->notes, venue->name, json_integer(venue->member_count));
    http_queue_work(exchange);
    return true;
}

bool routes_list_rooms(Exchange *exchange, Error *err) {
    (void)err;
    json_t *rooms = list_rooms(exchange->server, NULL), *room;
    size_t i;
    json_array_foreach (rooms, i, room) {
        const json_t *count =
            json_object_get(exchange->notes, json_string_value(json_object_get(room, "name")));
        json_object_set_new(room, "members", json_integer(json_integer_value(count)));
    }
    http_give_json(exchange, 200, json_pack("{so}", "rooms", rooms));
    return true;
}

// Takes one text field out of the request's map, and returns the rest, which the caller owns.
static json_t *read_body(Exchange *exchange, const char *field, char out[NAME_BYTES], Error *err) {
    typed_normalise(&exchange->body);
    json_t *map = typed_json_parse(buffer_bytes(&exchange->body), err);
    json_t *value = field_take(map, field);
    bool sound = map && field_text(value, field, 1, MAX_NAME_LENGTH, out, err);
    json_decref(value);
    if (sound)
        return map;
    json_decref(map);
    return NULL;
}

bool routes_create_room(Exchange *exchange, Error *err) {
    char name[NAME_BYTES];
    json_t *map = read_body(exchange, "name", name, err);
    Scenario scenario;
    bool read = map && scenario_from_map(map, &scenario, err);
    json_decref(map);
    if (!read)
        return false;
    bool made = folder_create_room(&exchange->server->folder, name, &scenario, err);
    scenario_free(&scenario);
    if (made)
        http_give_json(exchange, 201, describe_room(exchange->server, name));
    return made;
}

bool routes_join(Exchange *exchange, Error *err) {
    char code[NAME_BYTES];
    json_t *rest = read_body(exchange, "code", code, err);
    if (!rest)
        return false;
    json_decref(rest);
    json_t *rooms = list_rooms(exchange->server, code);
    json_t *name = json_object_get(json_array_get(rooms, 0), "name");
    bool found = name;
    if (found)
        http_give_json(exchange, 200, json_pack("{sO}", "room", name));
    json_decref(rooms);
    return found ||
           FAIL(err, ERROR_NOT_FOUND, "No room has that join code: check it, and try again.");
}
