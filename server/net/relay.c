// A teacher's commands that reach beyond their own room, to the rest of its class.
//
// Each room takes its copy on its own thread, and the teacher's answer waits until all have
// committed. If the server dies part way, the client sends the command again, and the rooms that
// already had it are none the worse.
#include "common/memory.h"
#include "common/text.h"
#include "data/groups.h"
#include "net/member.h"
#include "net/room_handles.h"
#include "proto/command_form.h"
#include "room/message.h"

static void post(const RoomHandle *handle, Relay *relay, const Command *command) {
    RoomMessage *message = room_message_new(ROOM_MESSAGE_RELAY, handle->room, NULL);
    message->command = *command;
    message->relay = relay;
    relay->awaited++;
    room_post(handle->room, message);
}

static void fail_in(const char *room, RoomMessage *answer) {
    Error err;
    error_set(&err, ERROR_CONFLICT,
              "That was done here, but could not be done in \"%s\". Try it again.", room);
    if (answer)
        room_message_refuse(answer, &err);
}

// Their room hears of each before they can reach it, so that neither a lock nor its code stops
// them.
static void call_back(RoomHandle *group, const RoomHandle *parent, Relay *relay) {
    Blob *bye = message_bye("recalled", "The teacher has called everyone back.", parent->name);
    Command admit = command_new(CMD_RECALL);
    for (Member *member = group->members, *next; member; member = next) {
        next = member->next;
        if (!member->welcomed || member->peer->key != ROLE_STUDENT || member->peer->watches)
            continue;
        admit.member = member->peer->member;
        post(parent, relay, &admit);
        member_dismiss(member, bye);
    }
    blob_release(bye);
}

static void recall(RoomHandle *handle, Relay *relay) {
    Server *server = handle->server;
    char name[MAX_SLUG_LENGTH + 1];
    if (!groups_find_parent(&server->keys, &server->folder, handle->name, name))
        TEXT_COPY(name, handle->name);
    Error err;
    const RoomHandle *parent = room_handle_find(server, name, &err);
    if (!parent) {
        room_message_refuse(relay->answer, &err);
        return;
    }
    json_t *groups = groups_of(&server->keys, &server->folder, name);
    for (size_t i = 0; i < json_array_size(groups); i++) {
        RoomHandle *group =
            room_handle_running(server, json_string_value(json_array_get(groups, i)));
        if (group)
            call_back(group, parent, relay);
    }
    json_decref(groups);
}

// A room that is not running reads the decisions when it opens, so need not be told of them.
static void spread(RoomHandle *handle, const Command *command, Relay *relay) {
    Server *server = handle->server;
    json_t *rooms = groups_relatives(&server->keys, &server->folder, handle->name);
    for (size_t i = 0; i < json_array_size(rooms); i++) {
        const char *name = json_string_value(json_array_get(rooms, i));
        const RoomHandle *other = command->groups
                                      ? room_handle_find_anywhere(server, name, &(Error){0})
                                      : room_handle_running(server, name);
        if (other)
            post(other, relay, command);
        else if (command->groups)
            fail_in(name, relay->answer);
    }
    json_decref(rooms);
}

void relay_start(RoomHandle *handle, RoomMessage *answer) {
    if (!answer->by_teacher || answer->refused || handle->server->stopping)
        return;
    const Command *command = &answer->command;
    Relay *relay = NEW(Relay, 1);
    relay->answer = answer;
    if (command->kind == CMD_RECALL)
        recall(handle, relay);
    else if (command->groups)
        spread(handle, command, relay);
    else if (command->kind == CMD_MEMBER || command->kind == CMD_REMOVE)
        spread(handle, &(Command){CMD_MEMBER}, relay);
    if (relay->awaited > 0)
        answer->relay = relay;
    else
        free(relay);
}

void relay_came_back(RoomMessage *message) {
    Relay *relay = message->relay;
    if (message->command.groups && (!message->packed || message->refused))
        fail_in(((const RoomHandle *)room_owner(message->room))->name, relay->answer);
    room_message_free(message);
    if (--relay->awaited > 0)
        return;
    if (relay->answer)
        relay->answer->relay = NULL;
    free(relay);
}
