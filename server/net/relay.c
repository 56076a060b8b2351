// A teacher's commands that reach beyond their own room, to the rest of its class.
//
// Each room takes its copy on its own thread, and the teacher's answer waits until all have
// committed. If the server dies part way, the client sends the command again, and the rooms that
// already had it are none the worse.
#include "common/memory.h"
#include "common/text.h"
#include "net/groups.h"
#include "net/member.h"
#include "proto/command_form.h"
#include "room/message.h"

static void post(const Venue *venue, Relay *relay, const Command *command) {
    Letter *letter = letter_new(LETTER_RELAY, venue->room, NULL);
    letter->command = *command;
    letter->relay = relay;
    relay->awaited++;
    room_post(venue->room, letter);
}

static void fail_in(const char *room, Letter *answer) {
    Error err;
    error_set(&err, ERROR_CONFLICT,
              "That was done here, but could not be done in \"%s\". Try it again.", room);
    if (answer)
        letter_refuse(answer, &err);
}

// Their room hears of each before they can reach it, so that neither a lock nor its code stops
// them.
static void call_back(Venue *group, const Venue *parent, Relay *relay) {
    Blob *bye = message_bye("recalled", "The teacher has called everyone back.", parent->name);
    Command admit = command_new(CMD_RECALL);
    for (Member *member = group->members, *next; member; member = next) {
        next = member->next;
        if (!member->welcomed || member->seat->key != ROLE_STUDENT || member->seat->watches)
            continue;
        admit.member = member->seat->member;
        post(parent, relay, &admit);
        member_dismiss(member, bye);
    }
    blob_release(bye);
}

static void recall(Venue *venue, Relay *relay) {
    Server *server = venue->server;
    char name[MAX_SLUG_LENGTH + 1];
    if (!groups_find_parent(&server->keys, &server->folder, venue->name, name))
        TEXT_COPY(name, venue->name);
    Error err;
    const Venue *parent = venue_find(server, name, &err);
    if (!parent) {
        letter_refuse(relay->answer, &err);
        return;
    }
    json_t *groups = groups_of(&server->keys, &server->folder, name);
    for (size_t i = 0; i < json_array_size(groups); i++) {
        Venue *group = venue_running(server, json_string_value(json_array_get(groups, i)));
        if (group)
            call_back(group, parent, relay);
    }
    json_decref(groups);
}

// A room that is not running reads the rulings when it opens, so need not be told of them.
static void spread(Venue *venue, const Command *command, Relay *relay) {
    Server *server = venue->server;
    json_t *rooms = groups_relatives(&server->keys, &server->folder, venue->name);
    for (size_t i = 0; i < json_array_size(rooms); i++) {
        const char *name = json_string_value(json_array_get(rooms, i));
        const Venue *other = command->groups ? venue_find_anywhere(server, name, &(Error){0})
                                             : venue_running(server, name);
        if (other)
            post(other, relay, command);
        else if (command->groups)
            fail_in(name, relay->answer);
    }
    json_decref(rooms);
}

void relay_start(Venue *venue, Letter *answer) {
    if (!answer->by_teacher || answer->refused || venue->server->stopping)
        return;
    const Command *command = &answer->command;
    Relay *relay = NEW(Relay, 1);
    relay->answer = answer;
    if (command->kind == CMD_RECALL)
        recall(venue, relay);
    else if (command->groups)
        spread(venue, command, relay);
    else if (command->kind == CMD_MEMBER || command->kind == CMD_REMOVE)
        spread(venue, &(Command){CMD_MEMBER}, relay);
    if (relay->awaited > 0)
        answer->relay = relay;
    else
        free(relay);
}

void relay_came_back(Letter *letter) {
    Relay *relay = letter->relay;
    if (letter->command.groups && (!letter->message || letter->refused))
        fail_in(((const Venue *)room_owner(letter->room))->name, relay->answer);
    letter_free(letter);
    if (--relay->awaited > 0)
        return;
    if (relay->answer)
        relay->answer->relay = NULL;
    free(relay);
}
