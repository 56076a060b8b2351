#include "net/room_handles.h"

#include <string.h>

#include "common/memory.h"
#include "common/text.h"
#include "data/groups.h"
#include "net/member.h"

static void give_join_code(void *owner, char code[JOIN_CODE_BYTES]) {
    RoomHandle *handle = owner;
    keys_join_code(&handle->server->keys, handle->name, code);
}

static bool renew_code(void *owner, Error *err) {
    RoomHandle *handle = owner;
    return keys_renew_code(&handle->server->keys, handle->name, err);
}

static json_t *give_decisions(void *owner) {
    RoomHandle *handle = owner;
    return groups_decisions(&handle->server->keys, handle->name);
}

static bool rule(void *owner, json_t *changes, Error *err) {
    RoomHandle *handle = owner;
    return groups_rule(&handle->server->keys, handle->name, changes, err);
}

// The link to the room handle with this name, or else the one at the end of the list.
static RoomHandle **find_link(Server *server, const char *name) {
    RoomHandle **link = &server->handles;
    while (*link && strcmp((*link)->name, name) != 0)
        link = &(*link)->next;
    return link;
}

static RoomHandle *new_handle(Server *server, const char *name) {
    RoomHandle *handle = NEW(RoomHandle, 1);
    handle->server = server;
    TEXT_COPY(handle->name, name);
    return handle;
}

static bool is_open(const RoomHandle *handle, Error *err) {
    return !handle->closing ||
           FAIL(err, ERROR_CONFLICT, "The room \"%s\" is closing.", handle->name);
}

static RoomHandle *start_handle(Server *server, const char *name, RoomFolder place, Error *err) {
    char path[PATH_BYTES];
    if (!folder_find_room(&server->folder, place, name, path, err))
        return NULL;
    RoomHandle *handle = new_handle(server, name);
    handle->archived = place == ROOMS_ARCHIVED;
    RoomHost host = {&server->mail, &server->reserve, handle, give_join_code,
                     renew_code,    give_decisions,   rule};
    handle->room = room_start(name, path, &server->options.room, host, err);
    if (handle->room)
        return *find_link(server, name) = handle;
    free(handle);
    return NULL;
}

static bool is_archived(Server *server, const char *name) {
    const RoomHandle *handle = *find_link(server, name);
    return handle ? handle->archived
                  : folder_find_room(&server->folder, ROOMS_ARCHIVED, name, (char[PATH_BYTES]){0},
                                     &(Error){0});
}

RoomHandle *room_handle_find_anywhere(Server *server, const char *name, Error *err) {
    RoomHandle *handle = *find_link(server, name);
    if (handle)
        return is_open(handle, err) ? handle : NULL;
    return start_handle(server, name, is_archived(server, name) ? ROOMS_ARCHIVED : ROOMS_OPEN, err);
}

RoomHandle *room_handle_find(Server *server, const char *name, Error *err) {
    if (!is_archived(server, name))
        return room_handle_find_anywhere(server, name, err);
    error_set(err, ERROR_NOT_FOUND, ARCHIVED_ROOM, name);
    return NULL;
}

RoomHandle *room_handle_running(Server *server, const char *name) {
    RoomHandle *handle = *find_link(server, name);
    return handle && !handle->closing ? handle : NULL;
}

bool room_handle_can_close(Server *server, const char *name, Error *err) {
    const RoomHandle *handle = *find_link(server, name);
    return !handle || is_open(handle, err);
}

RoomHandle *room_handle_close(Server *server, const char *name, Blob *bye) {
    RoomHandle **link = find_link(server, name);
    if (!*link)
        *link = new_handle(server, name); // With no room, it only keeps one from being started.
    (*link)->closing = true;
    while ((*link)->members)
        member_dismiss((*link)->members, bye);
    return *link;
}

void room_handle_stop(RoomHandle *handle) {
    if (handle->room)
        room_stop(handle->room);
}

void room_handle_forget(RoomHandle *handle) {
    *find_link(handle->server, handle->name) = handle->next; // First, so nothing is relayed to it.
    room_handles_deliver(handle->server);
    if (handle->room)
        room_free(handle->room);
    tile_cache_free(&handle->cache);
    free(handle);
}

void room_handles_deliver(Server *server) {
    RoomMessageQueue messages = {0};
    mailbox_collect(&server->mail, &messages);
    for (RoomMessage *message; (message = room_messages_pop(&messages));) {
        if (message->kind == ROOM_MESSAGE_STATE) {
            if (message->refused) { // What it wrote could not be committed.
                message->query->outcome = QUERY_REFUSED;
                error_set(&message->query->err, ERROR_STORAGE,
                          "The server could not write this to its disk.");
            }
            message->query->answered(message->query->asker);
            room_message_free(message);
        } else if (message->kind == ROOM_MESSAGE_RELAY) {
            relay_came_back(message);
        } else {
            members_deliver(room_owner(message->room), message);
        }
    }
}

void room_handles_tend(Server *server) {
    for (RoomHandle *handle = server->handles, *next; handle; handle = next) {
        next = handle->next;
        if (handle->closing)
            continue;
        if (handle->members || !room_is_closed(handle->room)) {
            room_nudge(handle->room);
            members_nudge(handle);
        } else {
            room_handle_stop(handle);
            room_handle_forget(handle);
        }
    }
}

void room_handles_stop(Server *server) {
    for (RoomHandle *handle = server->handles; handle; handle = handle->next)
        if (!handle->closing)
            room_ask_to_stop(handle->room);
    for (RoomHandle *handle = server->handles; handle; handle = handle->next)
        if (!handle->closing)
            room_handle_stop(handle);
}

void room_handles_forget(Server *server) {
    for (RoomHandle *handle = server->handles, *next; handle; handle = next) {
        next = handle->next;
        room_handle_forget(handle);
    }
}
