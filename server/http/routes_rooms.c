// Routes that list, make and put away rooms.
#include <string.h>
#include <sys/stat.h>

#include "common/memory.h"
#include "common/text.h"
#include "common/typed.h"
#include "data/colleagues.h"
#include "data/groups.h"
#include "data/room_create.h"
#include "data/shelf.h"
#include "http/routes.h"
#include "net/room_handles.h"
#include "proto/field.h"
#include "proto/tables.h"
#include "proto/typed_json.h"
#include "room/message.h"

json_t *routes_describe_room(Server *server, const char *name) {
    char code[JOIN_CODE_BYTES];
    keys_join_code(&server->keys, name, code);
    json_t *map = json_pack("{ss ss}", "name", name, "join_code", code);
    groups_describe(&server->keys, &server->folder, name, map);
    char owner[MAX_SLUG_LENGTH + 1];
    colleagues_find_owner(&server->keys, name, owner);
    if (owner[0])
        json_object_set_new(map, "owner", json_string(owner));
    return map;
}

// The room handles belong to the network's thread, so their members are counted there.
bool routes_count_members(Exchange *exchange, Error *err) {
    (void)err;
    exchange->notes = json_object();
    for (const RoomHandle *handle = exchange->server->handles; handle; handle = handle->next)
        json_object_set_new(exchange->notes, handle->name,
                            json_integer(handle->member_count - handle->watcher_count));
    exchange_queue_work(exchange);
    return true;
}

typedef struct {
    const Exchange *exchange;
    RoomFolder place;
    json_t *rooms;
} Listing;

static void list_room(void *context, const char *name) {
    Listing *listing = context;
    Server *server = listing->exchange->server;
    char path[PATH_BYTES];
    struct stat status;
    if (!keys_opens(&server->keys, listing->exchange->key, name) ||
        !folder_find_room(&server->folder, listing->place, name, path, &(Error){0}) ||
        stat(path, &status) != 0)
        return;
    json_t *room = routes_describe_room(server, name);
    json_object_update_new(
        room,
        json_pack("{sI sI sb}", "members",
                  json_integer_value(json_object_get(listing->exchange->notes, name)), "bytes",
                  (json_int_t)status.st_size, "archived", listing->place == ROOMS_ARCHIVED));
    json_array_append_new(listing->rooms, room);
}

bool routes_list_rooms(Exchange *exchange, Error *err) {
    (void)err;
    Listing listing = {exchange, .rooms = json_array()};
    for (; listing.place < ROOM_FOLDER_COUNT; listing.place++)
        folder_each_room(&exchange->server->folder, listing.place, false, list_room, &listing);
    exchange_give_json(exchange, 200, json_pack("{so}", "rooms", listing.rooms));
    return true;
}

json_t *routes_read_body(Exchange *exchange, Error *err) {
    typed_normalise(&exchange->body);
    return exchange->notes = typed_json_parse(buffer_bytes(&exchange->body), err);
}

static bool take_text(json_t *map, const char *field, char out[NAME_BYTES], Error *err) {
    json_t *value = field_take(map, field);
    bool sound = field_text(value, field, 1, MAX_NAME_LENGTH, out, err);
    json_decref(value);
    return sound;
}

// A room's file may have been removed by hand, and its link and its owner left behind.
static bool claim_name(Server *server, const char *name, Error *err) {
    return folder_check_name(&server->folder, name, err) &&
           groups_link(&server->keys, name, NULL, NULL, NO_MEMBER, err) &&
           colleagues_set_owner(&server->keys, name, "", err);
}

// Frees the scenario.
static bool create_room(Server *server, const char *name, Scenario *scenario, Preset preset,
                        const char *owner, Error *err) {
    bool made = claim_name(server, name, err) &&
                room_create_from_scenario(&server->folder, name, scenario, preset, err) &&
                colleagues_set_owner(&server->keys, name, owner, err);
    scenario_free(scenario);
    return made;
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

static void try_own_room(void *context, const char *name) {
    Search *search = context;
    if (!search->room[0] && keys_opens(search->keys, search->code, name))
        TEXT_COPY(search->room, name);
}

// A colleague's key leads to the first of their rooms. With none, they get one, to start from.
static bool find_home(Server *server, const char *colleague, Search *search, Error *err) {
    folder_each_room(&server->folder, ROOMS_OPEN, false, try_own_room, search);
    if (search->room[0])
        return true;
    TEXT_COPY(search->room, colleague);
    for (int number = 2;
         folder_find_anywhere(&server->folder, search->room, (char[PATH_BYTES]){0}, err); number++)
        snprintf(search->room, sizeof search->room, "%.*s-%d", MAX_SLUG_LENGTH - 12, colleague,
                 number);
    json_t *map = json_pack("{si ss}", "model", LATEST_MODEL, "terrain", "hills");
    Scenario scenario;
    bool made = scenario_from_map(map, &scenario, err) &&
                create_room(server, search->room, &scenario, PRESET_SANDBOX, colleague, err);
    json_decref(map);
    return made;
}

bool routes_join(Exchange *exchange, Error *err) {
    Search search = {&exchange->server->keys};
    if (!routes_read_body(exchange, err) || !take_text(exchange->notes, "code", search.code, err))
        return false;
    char colleague[MAX_SLUG_LENGTH + 1];
    if (!keys_find_colleague(search.keys, search.code, colleague))
        folder_each_room(&exchange->server->folder, ROOMS_OPEN, false, try_room, &search);
    else if (!find_home(exchange->server, colleague, &search, err))
        return false;
    if (!search.room[0]) {
        folder_each_room(&exchange->server->folder, ROOMS_ARCHIVED, false, try_room, &search);
        if (search.room[0])
            return FAIL(err, ERROR_NOT_FOUND, ARCHIVED_ROOM, search.room);
    }
    if ((exchange->missed = !search.room[0]))
        return FAIL(err, ERROR_NOT_FOUND, "No room has that join code: check it, and try again.");
    exchange_give_json(exchange, 200, json_pack("{ss}", "room", search.room));
    return true;
}

bool routes_create_room(Exchange *exchange, Error *err) {
    char name[NAME_BYTES];
    if (!routes_read_body(exchange, err))
        return false;
    // With these in the query, the body can be a scenario's file as it is.
    static const char *const settings[] = {"name", "preset"};
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        if (routes_query(exchange, settings[i]) && !field_find(exchange->notes, settings[i]))
            json_object_set(exchange->notes, settings[i],
                            json_object_get(exchange->query, settings[i]));
    if (!take_text(exchange->notes, "name", name, err))
        return false;
    int preset = PRESET_SANDBOX;
    json_t *choice = field_take(exchange->notes, "preset");
    Scenario scenario;
    bool read = (!choice || field_word(choice, "preset", &preset_words, &preset, err)) &&
                shelf_fill_in(&exchange->server->folder, exchange->notes, err) &&
                scenario_from_map(exchange->notes, &scenario, err);
    json_decref(choice);
    if (!read)
        return false;
    bool made =
        create_room(exchange->server, name, &scenario, (Preset)preset, exchange->colleague, err);
    if (made)
        exchange_give_json(exchange, 201, routes_describe_room(exchange->server, name));
    return made;
}

bool routes_upload_room(Exchange *exchange, Error *err) {
    if (!claim_name(exchange->server, exchange->name, err) ||
        !folder_check_space(&exchange->server->folder, (int64_t)exchange->body.size, err) ||
        !room_create_from_file(&exchange->server->folder, exchange->name,
                               buffer_bytes(&exchange->body), err) ||
        !colleagues_set_owner(&exchange->server->keys, exchange->name, exchange->colleague, err))
        return false;
    exchange_give_json(exchange, 201, routes_describe_room(exchange->server, exchange->name));
    return true;
}

// Sends the members of some rooms away. The work that follows stops each before it moves its file.
static bool clear_rooms(Exchange *exchange, const json_t *names, Blob *bye, Error *err) {
    bool can = true;
    for (size_t i = 0; can && i < json_array_size(names); i++)
        can = room_handle_can_close(exchange->server, json_string_value(json_array_get(names, i)),
                                    err);
    for (size_t i = json_array_size(names); can && i-- > 0;) {
        RoomHandle *handle =
            room_handle_close(exchange->server, json_string_value(json_array_get(names, i)), bye);
        handle->next_closing = exchange->closing;
        exchange->closing = handle;
    }
    blob_release(bye);
    if (can)
        exchange_queue_work(exchange);
    return can;
}

static bool check_movable(const Exchange *exchange, Error *err) {
    if (strcmp(exchange->name, MAIN_ROOM) == 0)
        return FAIL(err, ERROR_CONFLICT,
                    "The room \"" MAIN_ROOM
                    "\" is where the server's own link leads, so it stays.");
    return folder_find_anywhere(&exchange->server->folder, exchange->name, (char[PATH_BYTES]){0},
                                err);
}

// The rooms that a request is about, which the caller owns, or NULL. The groups come first, so that
// if it is cut short, their room is still there to ask again.
static json_t *list_targets(const Exchange *exchange, Error *err) {
    bool with_groups;
    if (!routes_query_flag(exchange, "groups", &with_groups, err))
        return NULL;
    Server *server = exchange->server;
    json_t *names =
        with_groups ? groups_of(&server->keys, &server->folder, exchange->name) : json_array();
    json_array_append_new(names, json_string(exchange->name));
    return names;
}

static bool clear_targets(Exchange *exchange, const char *code, const char *text, Error *err) {
    exchange->notes = check_movable(exchange, err) ? list_targets(exchange, err) : NULL;
    return exchange->notes &&
           clear_rooms(exchange, exchange->notes, message_bye(code, text, NULL), err);
}

#define DELETED "The teacher has deleted this room."

bool routes_clear_to_archive(Exchange *exchange, Error *err) {
    return clear_targets(exchange, "archived", "The teacher has archived this room.", err);
}

bool routes_clear_to_delete(Exchange *exchange, Error *err) {
    return clear_targets(exchange, "deleted", DELETED, err);
}

bool routes_clear_to_delete_groups(Exchange *exchange, Error *err) {
    Server *server = exchange->server;
    exchange->notes = groups_of(&server->keys, &server->folder, exchange->name);
    return folder_find_anywhere(&server->folder, exchange->name, (char[PATH_BYTES]){0}, err) &&
           clear_rooms(exchange, exchange->notes, message_bye("deleted", DELETED, NULL), err);
}

// Nobody is in an archived room, but it may be running. The others are left alone.
bool routes_clear_to_restore(Exchange *exchange, Error *err) {
    const Folder *folder = &exchange->server->folder;
    char path[PATH_BYTES];
    json_t *names = exchange->notes = folder_find_anywhere(folder, exchange->name, path, err)
                                          ? list_targets(exchange, err)
                                          : NULL;
    for (size_t i = json_array_size(names); i-- > 0;)
        if (!folder_find_room(folder, ROOMS_ARCHIVED, json_string_value(json_array_get(names, i)),
                              path, err))
            json_array_remove(names, i);
    return names && clear_rooms(exchange, names, NULL, err);
}

bool routes_clear_to_rename(Exchange *exchange, Error *err) {
    char name[NAME_BYTES], text[2 * NAME_BYTES], path[PATH_BYTES];
    const Folder *folder = &exchange->server->folder;
    if (!folder_find_room(folder, ROOMS_OPEN, exchange->name, path, err) ||
        !routes_read_body(exchange, err) || !take_text(exchange->notes, "name", name, err) ||
        !folder_check_new_name(folder, name, err) || !check_movable(exchange, err))
        return false;
    TEXT_COPY(exchange->scratch, name);
    snprintf(text, sizeof text, "This room is now called %s.", name);
    json_t *names = json_pack("[s]", exchange->name);
    bool cleared = clear_rooms(exchange, names, message_bye("renamed", text, name), err);
    json_decref(names);
    return cleared;
}

static void stop_rooms(const Exchange *exchange) {
    for (const RoomHandle *handle = exchange->closing; handle; handle = handle->next_closing)
        if (handle->room)
            room_ask_to_stop(handle->room);
    for (RoomHandle *handle = exchange->closing; handle; handle = handle->next_closing)
        room_handle_stop(handle);
}

static bool move_room(Folder *folder, const char *room, RoomFolder place, const char *name,
                      Error *err) {
    char path[PATH_BYTES];
    return folder_find_anywhere(folder, room, path, err) &&
           folder_place(folder, path, place, name, err);
}

// If a move of keys cannot be ended, the room is where it is all the same, and the next start ends
// it.
bool routes_rename_room(Exchange *exchange, Error *err) {
    Server *server = exchange->server;
    const char *old = exchange->name, *new = exchange->scratch;
    stop_rooms(exchange);
    if (!keys_begin_move(&server->keys, old, new, err))
        return false;
    bool moved = move_room(&server->folder, old, ROOMS_OPEN, new, err);
    keys_end_move(&server->keys, old, new, moved ? new : old, &(Error){0});
    if (moved)
        exchange_give_json(exchange, 200, routes_describe_room(server, new));
    return moved;
}

static bool shelve_rooms(Exchange *exchange, RoomFolder place, Error *err) {
    stop_rooms(exchange);
    for (const RoomHandle *handle = exchange->closing; handle; handle = handle->next_closing)
        if (!move_room(&exchange->server->folder, handle->name, place, handle->name, err))
            return false;
    exchange_give_json(exchange, 200, routes_describe_room(exchange->server, exchange->name));
    return true;
}

bool routes_archive_rooms(Exchange *exchange, Error *err) {
    return shelve_rooms(exchange, ROOMS_ARCHIVED, err);
}

bool routes_restore_rooms(Exchange *exchange, Error *err) {
    return shelve_rooms(exchange, ROOMS_OPEN, err);
}

// Deleting is the way out of a full disk, so it goes on even if the keys cannot be written.
static bool delete_room(Server *server, const char *room, Error *err) {
    char path[PATH_BYTES], id[MAX_SLUG_LENGTH + 2];
    if (!folder_find_anywhere(&server->folder, room, path, err))
        return false;
    TEXT_COPY(id, keys_room_id(keys_lock(&server->keys), room));
    keys_unlock(&server->keys);
    keys_begin_move(&server->keys, room, NULL, &(Error){0});
    bool gone = folder_discard(&server->folder, path, err);
    keys_end_move(&server->keys, room, NULL, gone ? NULL : room, &(Error){0});
    if (gone) {
        groups_forget(&server->keys, &server->folder, id, &(Error){0});
        experiments_forget_room(server->experiments, id);
    }
    return gone;
}

bool routes_delete_rooms(Exchange *exchange, Error *err) {
    stop_rooms(exchange);
    for (const RoomHandle *handle = exchange->closing; handle; handle = handle->next_closing)
        if (!delete_room(exchange->server, handle->name, err))
            return false;
    exchange_give_json(exchange, 200, json_object());
    return true;
}
