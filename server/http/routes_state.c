// Asking a room for what a route needs, and the route that gives its state.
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
