#include <string.h>

#include "common/memory.h"
#include "common/text.h"
#include "net/groups.h"
#include "net/member.h"
#include "net/routes.h"

static void give_join_code(void *owner, char code[JOIN_CODE_BYTES]) {
    Venue *venue = owner;
    keys_join_code(&venue->server->keys, venue->name, code);
}

static bool renew_code(void *owner, Error *err) {
    Venue *venue = owner;
    return keys_renew_code(&venue->server->keys, venue->name, err);
}

static json_t *give_rulings(void *owner) {
    Venue *venue = owner;
    return groups_rulings(&venue->server->keys, venue->name);
}

static bool rule(void *owner, json_t *changes, Error *err) {
    Venue *venue = owner;
    return groups_rule(&venue->server->keys, venue->name, changes, err);
}

// The link to the venue with this name, or else the one at the end of the list.
static Venue **find_link(Server *server, const char *name) {
    Venue **link = &server->venues;
    while (*link && strcmp((*link)->name, name) != 0)
        link = &(*link)->next;
    return link;
}

static Venue *new_venue(Server *server, const char *name) {
    Venue *venue = NEW(Venue, 1);
    venue->server = server;
    TEXT_COPY(venue->name, name);
    return venue;
}

static bool is_open(const Venue *venue, Error *err) {
    return !venue->closing || FAIL(err, ERROR_CONFLICT, "The room \"%s\" is closing.", venue->name);
}

static Venue *start_venue(Server *server, const char *name, Shelf shelf, Error *err) {
    char path[PATH_BYTES];
    if (!folder_find_room(&server->folder, shelf, name, path, err))
        return NULL;
    Venue *venue = new_venue(server, name);
    venue->archived = shelf == SHELF_ARCHIVE;
    RoomHost host = {&server->mail, &server->reserve, venue, give_join_code,
                     renew_code,    give_rulings,     rule};
    venue->room = room_start(name, path, &server->options.room, host, err);
    if (venue->room)
        return *find_link(server, name) = venue;
    free(venue);
    return NULL;
}

static bool is_archived(Server *server, const char *name) {
    const Venue *venue = *find_link(server, name);
    return venue ? venue->archived
                 : folder_find_room(&server->folder, SHELF_ARCHIVE, name, (char[PATH_BYTES]){0},
                                    &(Error){0});
}

Venue *venue_find_anywhere(Server *server, const char *name, Error *err) {
    Venue *venue = *find_link(server, name);
    if (venue)
        return is_open(venue, err) ? venue : NULL;
    return start_venue(server, name, is_archived(server, name) ? SHELF_ARCHIVE : SHELF_OPEN, err);
}

Venue *venue_find(Server *server, const char *name, Error *err) {
    if (!is_archived(server, name))
        return venue_find_anywhere(server, name, err);
    error_set(err, ERROR_NOT_FOUND, ARCHIVED_ROOM, name);
    return NULL;
}

Venue *venue_running(Server *server, const char *name) {
    Venue *venue = *find_link(server, name);
    return venue && !venue->closing ? venue : NULL;
}

bool venue_can_close(Server *server, const char *name, Error *err) {
    const Venue *venue = *find_link(server, name);
    return !venue || is_open(venue, err);
}

Venue *venue_close(Server *server, const char *name, Blob *bye) {
    Venue **link = find_link(server, name);
    if (!*link)
        *link = new_venue(server, name); // With no room, it only keeps one from being started.
    (*link)->closing = true;
    while ((*link)->members)
        member_dismiss((*link)->members, bye);
    return *link;
}

void venue_stop(Venue *venue) {
    if (venue->room)
        room_stop(venue->room);
}

void venue_forget(Venue *venue) {
    *find_link(venue->server, venue->name) = venue->next; // First, so nothing is relayed to it.
    venues_deliver(venue->server);
    if (venue->room)
        room_free(venue->room);
    atlas_free(&venue->atlas);
    free(venue);
}

void venues_deliver(Server *server) {
    Letters letters = {0};
    mailbox_collect(&server->mail, &letters);
    for (Letter *letter; (letter = letters_pop(&letters));) {
        if (letter->kind == LETTER_STATE)
            routes_state_came(letter);
        else if (letter->kind == LETTER_RELAY)
            relay_came_back(letter);
        else
            members_deliver(room_owner(letter->room), letter);
    }
}

void venues_tend(Server *server) {
    for (Venue *venue = server->venues, *next; venue; venue = next) {
        next = venue->next;
        if (venue->closing)
            continue;
        if (venue->members || !room_is_closed(venue->room)) {
            room_nudge(venue->room);
            members_nudge(venue);
        } else {
            venue_stop(venue);
            venue_forget(venue);
        }
    }
}

void venues_stop(Server *server) {
    for (Venue *venue = server->venues; venue; venue = venue->next)
        if (!venue->closing)
            room_ask_to_stop(venue->room);
    for (Venue *venue = server->venues; venue; venue = venue->next)
        if (!venue->closing)
            venue_stop(venue);
}

void venues_forget(Server *server) {
    for (Venue *venue = server->venues, *next; venue; venue = next) {
        next = venue->next;
        venue_forget(venue);
    }
}
