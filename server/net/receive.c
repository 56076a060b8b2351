// A member's messages: checked here, and then passed to the room.
#include <string.h>

#include "common/clock.h"
#include "common/text.h"
#include "data/groups.h"
#include "net/member.h"
#include "net/room_handles.h"
#include "proto/command_form.h"
#include "proto/pack.h"
#include "proto/tables.h"

static bool read_command(Bytes packed, RoomMessage *message, Error *err) {
    json_t *map = unpack_message(packed, NULL, err);
    if (!map)
        return false;
    json_t *id = json_object_get(map, "id");
    if (json_is_null(id))
        id = NULL;
    bool sound =
        !id || json_is_number(id) || (json_is_string(id) && json_string_length(id) <= MAX_ID_BYTES);
    if (sound)
        message->id = json_incref(id);
    else
        error_set(err, ERROR_INVALID, "\"id\" must be a number, or text of up to %d bytes.",
                  MAX_ID_BYTES);
    sound = sound && command_from_map(map, &message->command, err);
    json_decref(map);
    return sound;
}

// The hello's own token or, failing that, a student's from another room of the class.
static bool read_tokens(const Member *member, const Command *hello, Peer *peer) {
    Keys *keys = &member->server->keys;
    if (keys_read_token(keys, member->room, hello->token, &peer->member, &peer->key))
        return true;
    char list[sizeof hello->text], *rest = list;
    TEXT_COPY(list, hello->text);
    for (int tries = 0; tries < MAX_OTHER_TOKENS && rest && hello->key[0]; tries++)
        if (keys_read_token(keys, member->room, strsep(&rest, " "), &peer->member, &peer->key) &&
            peer->key == ROLE_STUDENT && !keys_is_teachers(keys, hello->key))
            return true;
    return false;
}

// A token says who someone is; a key, if they bring a right one too, what they now are. A teacher
// who tries the students' link does so as someone else.
static bool identify(const Member *member, const Command *hello, Peer *peer, Error *err) {
    Server *server = member->server;
    Role by_key = ROLE_OBSERVER;
    bool right = keys_role(&server->keys, member->room, hello->key, &by_key, err);
    if (!read_tokens(member, hello, peer) || (by_key == ROLE_STUDENT && peer->key == ROLE_TEACHER))
        *peer = (Peer){.member = keys_new_member(), .key = ROLE_OBSERVER};
    peer->returning = peer->key != ROLE_OBSERVER;
    if (!right && !peer->returning) {
        guard_count_miss(&server->guesses, clock_seconds());
        return false;
    }
    peer->key = MAX(peer->key, by_key);
    int64_t owner = groups_whose_copy(&server->keys, member->room);
    if (peer->key == ROLE_STUDENT && owner != NO_MEMBER && owner != peer->member)
        return FAIL(err, ERROR_FORBIDDEN,
                    "This is another student's own copy. Use the class's link.");
    peer->has_code = by_key != ROLE_OBSERVER;
    peer->watches = hello->watch || folder_is_replay(member->room);
    peer->interactive = hello->interactive;
    return true;
}

// Whether its answer would tell if a join code is right.
static bool tries_code(const Member *member, const Command *hello) {
    Keys *keys = &member->server->keys;
    int64_t id;
    Role role;
    return hello->kind == CMD_HELLO && hello->key[0] && !keys_is_teachers(keys, hello->key) &&
           !(keys_read_token(keys, member->room, hello->token, &id, &role) &&
             role != ROLE_OBSERVER);
}

static bool greet(Member *member, RoomMessage *message, Error *err) {
    const Command *hello = &message->command;
    Server *server = member->server;
    if (hello->kind != CMD_HELLO)
        return FAIL(err, ERROR_FORBIDDEN, "The first command must be hello.");
    if (hello->protocol != PROTOCOL_VERSION)
        return FAIL(err, ERROR_INVALID,
                    "This server, version " HERD_VERSION
                    ", speaks \"protocol\" %d: use a client of the same version, or a browser.",
                    PROTOCOL_VERSION);
    Peer peer = {0};
    View view;
    RoomHandle *handle = room_handle_find(server, member->room, err);
    if (!handle || !view_read(hello, &view, err) || !identify(member, hello, &peer, err) ||
        !members_make_place(handle, &peer, err))
        return false;

    TEXT_COPY(peer.run, hello->run);
    member->queue.takes_changes = hello->changes;
    send_queue_look(&member->queue, view);
    peer.interest = member->told_interest = member->queue.viewer.interest;
    member_admit(member, handle, &peer);
    char token[KEY_BYTES];
    // One who only watches is not listed, so must not get a token that passes a lock.
    keys_token(&server->keys, member->room, peer.member,
               peer.watches && !peer.returning ? ROLE_OBSERVER : peer.key, token);
    message->kind = ROOM_MESSAGE_JOIN;
    message->welcome = json_pack("{ss sO* si ss ss sI ss}", "type", "welcome", "id", message->id,
                                 "protocol", PROTOCOL_VERSION, "server", HERD_VERSION, "room",
                                 member->room, "member", (json_int_t)peer.member, "token", token);
    return true;
}

static void pass_on(Member *member, RoomMessage *message) {
    member->unanswered++;
    member->parting = !member->peer;
    if (message->packed && member->at_room == 0) { // No earlier answer is still to come.
        room_messages_push(&member->queue.answers, message);
        lws_callback_on_writable(member->socket);
        return;
    }
    member->at_room++;
    message->peer = member->peer;
    message->room = member->handle->room;
    room_post(message->room, message);
}

void member_receive_hello(Member *member) {
    RoomMessage *message = member->hello;
    member->hello = NULL;
    Error err;
    if (!greet(member, message, &err))
        room_message_refuse(message, &err);
    pass_on(member, message);
}

// Returns whether the command needs an answer.
static bool look(Member *member, RoomMessage *message) {
    View view;
    Error err;
    if (!view_read(&message->command, &view, &err)) {
        room_message_refuse(message, &err);
        return true;
    }
    send_queue_look(&member->queue, view);
    member_send(member);
    return message->id;
}

void member_receive(Member *member, Bytes packed, const Error *fault) {
    RoomMessage *message = room_message_new(ROOM_MESSAGE_COMMAND, NULL, NULL);
    Error err = fault ? *fault : (Error){0};
    if (fault || !read_command(packed, message, &err)) {
        room_message_refuse(message, &err);
    } else if (!member->peer) {
        double delay = tries_code(member, &message->command)
                           ? guard_delay(&member->server->guesses, clock_seconds())
                           : 0;
        member->hello = message;
        if (delay > 0)
            lws_set_timer_usecs(member->socket, (lws_usec_t)(delay * LWS_US_PER_SEC));
        else
            member_receive_hello(member);
        return;
    } else if (message->command.kind == CMD_HELLO) {
        error_set(&err, ERROR_INVALID, "This connection has already said hello.");
        room_message_refuse(message, &err);
    } else if (message->command.kind == CMD_VIEW && !look(member, message)) {
        room_message_free(message);
        return;
    } else if ((message->command.kind == CMD_PING || message->command.kind == CMD_VIEW) &&
               !message->packed && member->at_room == 0) {
        room_message_answer(message, room_answer_ping(member->handle->room, message->id));
    }
    pass_on(member, message);
}
