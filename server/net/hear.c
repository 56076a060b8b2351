// A member's messages: checked here, and then passed to the room.
#include <string.h>

#include "common/memory.h"
#include "common/text.h"
#include "net/member.h"
#include "proto/command_form.h"
#include "proto/command_table.h"
#include "proto/pack.h"
#include "proto/tables.h"

static bool read_command(Bytes message, Letter *letter, Error *err) {
    json_t *map = unpack_message(message, NULL, err);
    if (!map)
        return false;
    json_t *id = json_object_get(map, "id");
    if (json_is_null(id))
        id = NULL;
    bool sound =
        !id || json_is_number(id) || (json_is_string(id) && json_string_length(id) <= MAX_ID_BYTES);
    if (sound)
        letter->id = json_incref(id);
    else
        error_set(err, ERROR_INVALID, "\"id\" must be a number, or text of up to %d bytes.",
                  MAX_ID_BYTES);
    sound = sound && command_from_map(map, &letter->command, err);
    json_decref(map);
    return sound;
}

// A token says who someone is; a key, if they bring a right one too, what they now are.
static bool identify(const Member *member, const Command *hello, Seat *seat, Error *err) {
    const Keys *keys = &member->server->keys;
    bool known = keys_read_token(keys, member->room, hello->token, &seat->member, &seat->role);
    if (known && !hello->key[0])
        return true;
    if (!known)
        seat->member = keys_new_member();
    return keys_role(keys, member->room, hello->key, &seat->role, err) || known;
}

static json_t *begin_welcome(const Member *member, json_t *id) {
    const Keys *keys = &member->server->keys;
    const Seat *seat = member->seat;
    char token[KEY_BYTES], code[JOIN_CODE_LENGTH + 1];
    keys_token(keys, member->room, seat->member, seat->role, token);
    keys_join_code(keys, member->room, code);
    return json_pack("{ss sO* si ss ss ss sI ss ss*}", "type", "welcome", "id", id, "protocol",
                     PROTOCOL_VERSION, "server", HERD_VERSION, "room", member->room, "role",
                     role_info[seat->role].name, "member", (json_int_t)seat->member, "token", token,
                     "join_code", seat->role == ROLE_TEACHER ? code : NULL);
}

static bool greet(Member *member, Letter *letter, Error *err) {
    const Command *hello = &letter->command;
    Server *server = member->server;
    if (hello->kind != CMD_HELLO)
        return FAIL(err, ERROR_FORBIDDEN, "The first command must be hello.");
    if (hello->protocol != PROTOCOL_VERSION)
        return FAIL(err, ERROR_INVALID,
                    "This server, version " HERD_VERSION
                    ", speaks \"protocol\" %d: use a client of the same version, or a browser.",
                    PROTOCOL_VERSION);
    Seat seat = {.connection = member};
    if (!(member->venue = venue_find(server, member->room, err)) ||
        !identify(member, hello, &seat, err))
        return false;
    if (server->connections > server->options.max_connections && seat.role != ROLE_TEACHER)
        return FAIL(err, ERROR_LIMIT, "The server is full: it takes %d connections.",
                    server->options.max_connections);

    TEXT_COPY(seat.run, hello->run);
    member->seat = memory_copy(&seat, 1, sizeof seat);
    letter->kind = LETTER_JOIN;
    letter->welcome = begin_welcome(member, letter->id);
    return true;
}

static bool permit(const Seat *seat, CommandKind kind, Error *err) {
    const CommandInfo *info = &command_info[kind];
    if (kind == CMD_HELLO)
        return FAIL(err, ERROR_INVALID, "This connection has already said hello.");
    if (seat->role >= info->role)
        return true;
    return FAIL(err, ERROR_FORBIDDEN,
                info->role == ROLE_TEACHER
                    ? "Only a teacher can use \"%s\"."
                    : "Observers cannot use \"%s\": join with the room's code.",
                info->word.name);
}

void member_hear(Member *member, Bytes message, const Error *fault) {
    Letter *letter = letter_new(LETTER_COMMAND, NULL, NULL);
    Error err = fault ? *fault : (Error){0};
    if (fault || !read_command(message, letter, &err) ||
        !(member->seat ? permit(member->seat, letter->command.kind, &err)
                       : greet(member, letter, &err)))
        letter_refuse(letter, &err);
    else if (letter->command.kind == CMD_PING && member->at_room == 0)
        letter_answer(letter, room_answer_ping(member->venue->room, letter->id));

    member->unanswered++;
    member->parting = !member->seat;
    if (letter->message && member->at_room == 0) { // No earlier answer is still to come.
        letters_push(&member->feed.answers, letter);
        lws_callback_on_writable(member->socket);
        return;
    }
    member->at_room++;
    letter->seat = member->seat;
    letter->room = member->venue->room;
    room_post(letter->room, letter);
}
