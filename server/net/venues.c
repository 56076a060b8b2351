#include <string.h>

#include "common/memory.h"
#include "common/text.h"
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

Venue *venue_find(Server *server, const char *name, Error *err) {
    Venue **link = find_link(server, name);
    if (*link)
        return is_open(*link, err) ? *link : NULL;

    char path[PATH_BYTES];
    if (!folder_find_room(&server->folder, SHELF_OPEN, name, path, err))
        return NULL;
    Venue *venue = new_venue(server, name);
    venue->room = room_start(name, path, &server->options.room,
                             (RoomHost){&server->mail, venue, give_join_code, renew_code}, err);
    if (venue->room)
        return *link = venue;
    free(venue);
    return NULL;
}

Venue *venue_close(Server *server, const char *name, Blob *bye, Error *err) {
    Venue **link = find_link(server, name);
    if (!*link)
        *link = new_venue(server, name); // With no room, it only keeps one from being started.
    if (!is_open(*link, err))
        return NULL;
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
    venues_deliver(venue->server);
    *find_link(venue->server, venue->name) = venue->next;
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
