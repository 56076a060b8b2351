// A member's messages: checked here, and then passed to the room.
#include <string.h>

#include "common/clock.h"
#include "common/text.h"
#include "net/member.h"
#include "proto/command_form.h"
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

// The hello's own token or, failing that, a student's from another room of the class.
static bool read_tokens(const Member *member, const Command *hello, Seat *seat) {
    Keys *keys = &member->server->keys;
    if (keys_read_token(keys, member->room, hello->token, &seat->member, &seat->key))
        return true;
    char list[sizeof hello->text], *rest = list;
    TEXT_COPY(list, hello->text);
    for (int tries = 0; tries < MAX_OTHER_TOKENS && rest && hello->key[0]; tries++)
        if (keys_read_token(keys, member->room, strsep(&rest, " "), &seat->member, &seat->key) &&
            seat->key == ROLE_STUDENT && !keys_is_teachers(keys, hello->key))
            return true;
    return false;
}

// A token says who someone is; a key, if they bring a right one too, what they now are. A teacher
// who tries the students' link does so as someone else.
static bool identify(const Member *member, const Command *hello, Seat *seat, Error *err) {
    Server *server = member->server;
    Role by_key = ROLE_OBSERVER;
    bool right = keys_role(&server->keys, member->room, hello->key, &by_key, err);
    if (!read_tokens(member, hello, seat) || (by_key == ROLE_STUDENT && seat->key == ROLE_TEACHER))
        *seat = (Seat){.member = keys_new_member(), .key = ROLE_OBSERVER};
    seat->returning = seat->key != ROLE_OBSERVER;
    if (!right && !seat->returning) {
        guard_count_miss(&server->guesses, clock_seconds());
        return false;
    }
    seat->key = MAX(seat->key, by_key);
    seat->has_code = by_key != ROLE_OBSERVER;
    seat->watches = hello->watch;
    seat->interactive = hello->interactive;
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
    Seat seat = {0};
    View view;
    Venue *venue = venue_find(server, member->room, err);
    if (!venue || !view_read(hello, &view, err) || !identify(member, hello, &seat, err) ||
        !members_make_place(venue, &seat, err))
        return false;

    TEXT_COPY(seat.run, hello->run);
    member->feed.takes_changes = hello->changes;
    feed_look(&member->feed, view);
    seat.wish = member->wished = member->feed.viewer.wish;
    member_seat(member, venue, &seat);
    char token[KEY_BYTES];
    // One who only watches is not listed, so must not get a token that passes a lock.
    keys_token(&server->keys, member->room, seat.member,
               hello->watch && !seat.returning ? ROLE_OBSERVER : seat.key, token);
    letter->kind = LETTER_JOIN;
    letter->welcome = json_pack("{ss sO* si ss ss sI ss}", "type", "welcome", "id", letter->id,
                                "protocol", PROTOCOL_VERSION, "server", HERD_VERSION, "room",
                                member->room, "member", (json_int_t)seat.member, "token", token);
    return true;
}

static void pass_on(Member *member, Letter *letter) {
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

void member_hear_hello(Member *member) {
    Letter *letter = member->hello;
    member->hello = NULL;
    Error err;
    if (!greet(member, letter, &err))
        letter_refuse(letter, &err);
    pass_on(member, letter);
}

// Returns whether the command needs an answer.
static bool look(Member *member, Letter *letter) {
    View view;
    Error err;
    if (!view_read(&letter->command, &view, &err)) {
        letter_refuse(letter, &err);
        return true;
    }
    feed_look(&member->feed, view);
    member_speak(member);
    return letter->id;
}

void member_hear(Member *member, Bytes message, const Error *fault) {
    Letter *letter = letter_new(LETTER_COMMAND, NULL, NULL);
    Error err = fault ? *fault : (Error){0};
    if (fault || !read_command(message, letter, &err)) {
        letter_refuse(letter, &err);
    } else if (!member->seat) {
        double delay = tries_code(member, &letter->command)
                           ? guard_delay(&member->server->guesses, clock_seconds())
                           : 0;
        member->hello = letter;
        if (delay > 0)
            lws_set_timer_usecs(member->socket, (lws_usec_t)(delay * LWS_US_PER_SEC));
        else
            member_hear_hello(member);
        return;
    } else if (letter->command.kind == CMD_HELLO) {
        error_set(&err, ERROR_INVALID, "This connection has already said hello.");
        letter_refuse(letter, &err);
    } else if (letter->command.kind == CMD_VIEW && !look(member, letter)) {
        letter_free(letter);
        return;
    } else if ((letter->command.kind == CMD_PING || letter->command.kind == CMD_VIEW) &&
               !letter->message && member->at_room == 0) {
        letter_answer(letter, room_answer_ping(member->venue->room, letter->id));
    }
    pass_on(member, letter);
}
