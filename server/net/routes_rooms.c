// Routes that list, make and put away rooms.
#include <string.h>
#include <sys/stat.h>

#include "common/text.h"
#include "common/typed.h"
#include "lab/lessons.h"
#include "net/founding.h"
#include "net/routes.h"
#include "proto/command_form.h"
#include "proto/field.h"
#include "proto/tables.h"
#include "proto/typed_json.h"
#include "room/message.h"
#include "timeline/archive.h"

enum { MAX_GROUPS = 20 };

static json_t *describe_room(Server *server, const char *name) {
    char code[JOIN_CODE_BYTES];
    keys_join_code(&server->keys, name, code);
    return json_pack("{ss ss}", "name", name, "join_code", code);
}

// The venues belong to the network's thread, so their members are counted there.
bool routes_count_members(Exchange *exchange, Error *err) {
    (void)err;
    exchange->notes = json_object();
    for (const Venue *venue = exchange->server->venues; venue; venue = venue->next)
        json_object_set_new(exchange->notes, venue->name,
                            json_integer(venue->member_count - venue->watcher_count));
    exchange_queue_work(exchange);
    return true;
}

typedef struct {
    const Exchange *exchange;
    Shelf shelf;
    json_t *rooms;
} Listing;

static void list_room(void *context, const char *name) {
    Listing *listing = context;
    Server *server = listing->exchange->server;
    char path[PATH_BYTES];
    struct stat status;
    if (!folder_find_room(&server->folder, listing->shelf, name, path, &(Error){0}) ||
        stat(path, &status) != 0)
        return;
    json_t *room = describe_room(server, name);
    json_object_update_new(
        room,
        json_pack("{sI sI sb}", "members",
                  json_integer_value(json_object_get(listing->exchange->notes, name)), "bytes",
                  (json_int_t)status.st_size, "archived", listing->shelf == SHELF_ARCHIVE));
    json_array_append_new(listing->rooms, room);
}

bool routes_list_rooms(Exchange *exchange, Error *err) {
    (void)err;
    Listing listing = {exchange, .rooms = json_array()};
    for (; listing.shelf < SHELF_COUNT; listing.shelf++)
        folder_each_room(&exchange->server->folder, listing.shelf, false, list_room, &listing);
    exchange_give_json(exchange, 200, json_pack("{so}", "rooms", listing.rooms));
    return true;
}

// The request's map, which the exchange owns.
static json_t *read_body(Exchange *exchange, Error *err) {
    typed_normalise(&exchange->body);
    return exchange->notes = typed_json_parse(buffer_bytes(&exchange->body), err);
}

static bool take_text(json_t *map, const char *field, char out[NAME_BYTES], Error *err) {
    json_t *value = field_take(map, field);
    bool sound = field_text(value, field, 1, MAX_NAME_LENGTH, out, err);
    json_decref(value);
    return sound;
}

typedef struct {
    Keys *keys;
    char code[NAME_BYTES], room[MAX_SLUG_LENGTH + 1];
} Search;

static void try_room(void *context, const char *name) {
    Search *search = context;
    Role role;
    if (keys_role(search->keys, name, search->code, &role, &(Error){0}) && role == ROLE_STUDENT)
        TEXT_COPY(search->room, name);
}

bool routes_join(Exchange *exchange, Error *err) {
    Search search = {&exchange->server->keys};
    if (!read_body(exchange, err) || !take_text(exchange->notes, "code", search.code, err))
        return false;
    folder_each_room(&exchange->server->folder, SHELF_OPEN, false, try_room, &search);
    if ((exchange->missed = !search.room[0]))
        return FAIL(err, ERROR_NOT_FOUND, "No room has that join code: check it, and try again.");
    exchange_give_json(exchange, 200, json_pack("{ss}", "room", search.room));
    return true;
}

bool routes_create_room(Exchange *exchange, Error *err) {
    char name[NAME_BYTES];
    if (!read_body(exchange, err) || !take_text(exchange->notes, "name", name, err))
        return false;
    int preset = PRESET_SANDBOX;
    json_t *choice = field_take(exchange->notes, "preset");
    Scenario scenario;
    bool read = (!choice || field_word(choice, "preset", &preset_words, &preset, err)) &&
                lessons_fill_in(exchange->notes, err) &&
                scenario_from_map(exchange->notes, &scenario, err);
    json_decref(choice);
    if (!read)
        return false;
    bool made =
        found_from_scenario(&exchange->server->folder, name, &scenario, (Preset)preset, err);
    scenario_free(&scenario);
    if (made)
        exchange_give_json(exchange, 201, describe_room(exchange->server, name));
    return made;
}

bool routes_upload_room(Exchange *exchange, Error *err) {
    if (!found_from_file(&exchange->server->folder, exchange->name, buffer_bytes(&exchange->body),
                         err))
        return false;
    exchange_give_json(exchange, 201, describe_room(exchange->server, exchange->name));
    return true;
}

static bool make_groups(Exchange *exchange, const World *world, int64_t count, json_t *rooms,
                        Error *err) {
    Folder *folder = &exchange->server->folder;
    Cue pause = {0, command_new(CMD_PAUSE)};
    Charter *charter = &exchange->state.charter;
    charter->policy.locked = false; // Everyone is new to it.
    for (int number = 1; (int64_t)json_array_size(rooms) < count; number++) {
        char name[MAX_SLUG_LENGTH + 1];
        snprintf(name, sizeof name, "%.*s-%d", MAX_SLUG_LENGTH - 5, exchange->name, number);
        if (folder_check_name(folder, name, err) &&
            found_from_world(folder, name, world, &pause, 1, charter, err))
            json_array_append_new(rooms, describe_room(exchange->server, name));
        else if (err->code != ERROR_CONFLICT)
            return false;
    }
    return true;
}

bool routes_make_groups(Exchange *exchange, Error *err) {
    World world;
    if (!routes_take_world(exchange, &world, err))
        return false;
    world.tick = 0;
    int64_t count;
    json_t *rooms = json_array();
    bool made =
        read_body(exchange, err) &&
        field_integer(field_find(exchange->notes, "count"), "count", 1, MAX_GROUPS, &count, err) &&
        make_groups(exchange, &world, count, rooms, err);
    if (made)
        exchange_give_json(exchange, 201, json_pack("{sO}", "rooms", rooms));
    else if (json_array_size(rooms) > 0)
        error_prefix(err, "Only %zu were made", json_array_size(rooms));
    json_decref(rooms);
    world_free(&world);
    return made;
}

// Sends the room's members away. The work that follows stops the room before it moves the file.
static bool clear_room(Exchange *exchange, const char *code, const char *text, const char *new_name,
                       Error *err) {
    char path[PATH_BYTES];
    if (strcmp(exchange->name, MAIN_ROOM) == 0)
        return FAIL(err, ERROR_CONFLICT,
                    "The room \"" MAIN_ROOM
                    "\" is where the server's own link leads, so it stays.");
    if (!folder_find_anywhere(&exchange->server->folder, exchange->name, path, err))
        return false;
    Blob *bye = message_bye(code, text, new_name);
    exchange->closing = venue_close(exchange->server, exchange->name, bye, err);
    blob_release(bye);
    if (exchange->closing)
        exchange_queue_work(exchange);
    return exchange->closing;
}

bool routes_clear_to_rename(Exchange *exchange, Error *err) {
    char name[NAME_BYTES], text[2 * NAME_BYTES], path[PATH_BYTES];
    const Folder *folder = &exchange->server->folder;
    if (!folder_find_room(folder, SHELF_OPEN, exchange->name, path, err) ||
        !read_body(exchange, err) || !take_text(exchange->notes, "name", name, err) ||
        !folder_check_new_name(folder, name, err))
        return false;
    TEXT_COPY(exchange->scratch, name);
    snprintf(text, sizeof text, "This room is now called %s.", name);
    return clear_room(exchange, "renamed", text, name, err);
}

bool routes_clear_to_archive(Exchange *exchange, Error *err) {
    return clear_room(exchange, "archived", "The teacher has archived this room.", NULL, err);
}

bool routes_clear_to_delete(Exchange *exchange, Error *err) {
    return clear_room(exchange, "deleted", "The teacher has deleted this room.", NULL, err);
}

static bool move_room(Exchange *exchange, Shelf shelf, const char *name, Error *err) {
    char path[PATH_BYTES];
    if (!folder_find_anywhere(&exchange->server->folder, exchange->name, path, err) ||
        !folder_shelve(&exchange->server->folder, path, shelf, name, err))
        return false;
    exchange_give_json(exchange, 200, describe_room(exchange->server, name));
    return true;
}

// If a move of keys cannot be ended, the room is where it is all the same, and the next start ends
// it.
bool routes_rename_room(Exchange *exchange, Error *err) {
    Keys *keys = &exchange->server->keys;
    const char *old = exchange->name, *new = exchange->scratch;
    venue_stop(exchange->closing);
    if (!keys_begin_move(keys, old, new, err))
        return false;
    bool moved = move_room(exchange, SHELF_OPEN, new, err);
    keys_end_move(keys, old, new, moved ? new : old, &(Error){0});
    return moved;
}

bool routes_archive_room(Exchange *exchange, Error *err) {
    venue_stop(exchange->closing);
    return move_room(exchange, SHELF_ARCHIVE, exchange->name, err);
}

bool routes_restore_room(Exchange *exchange, Error *err) {
    return move_room(exchange, SHELF_OPEN, exchange->name, err);
}

bool routes_delete_room(Exchange *exchange, Error *err) {
    Server *server = exchange->server;
    char path[PATH_BYTES];
    venue_stop(exchange->closing);
    if (!folder_find_anywhere(&server->folder, exchange->name, path, err))
        return false;
    // Deleting is the way out of a full disk, so it goes on even if the keys cannot be written.
    keys_begin_move(&server->keys, exchange->name, NULL, &(Error){0});
    bool gone = folder_discard(&server->folder, path, err);
    keys_end_move(&server->keys, exchange->name, NULL, gone ? NULL : exchange->name, &(Error){0});
    if (gone)
        exchange_give_json(exchange, 200, json_object());
    return gone;
}
