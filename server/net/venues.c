#include <string.h>

#include "common/memory.h"
#include "common/text.h"
#include "net/member.h"
#include "net/routes.h"

Venue *venue_find(Server *server, const char *name, Error *err) {
    Venue **link = &server->venues;
    int count = 0;
    for (; *link; link = &(*link)->next, count++)
        if (strcmp((*link)->name, name) == 0)
            return *link;

    char path[PATH_BYTES];
    if (!folder_find_room(&server->folder, name, path, err))
        return NULL;
    if (count >= MAX_ROOMS) {
        error_set(err, ERROR_LIMIT, "A server holds %d rooms.", MAX_ROOMS);
        return NULL;
    }
    Venue *venue = NEW(Venue, 1);
    TEXT_COPY(venue->name, name);
    venue->room = room_start(name, path, &server->options.room, &server->mail, venue, err);
    if (venue->room)
        return *link = venue;
    free(venue);
    return NULL;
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

void venues_stop(Server *server) {
    for (Venue *venue = server->venues; venue; venue = venue->next)
        room_stop(venue->room);
    venues_deliver(server);
    while (server->venues) {
        Venue *venue = server->venues;
        server->venues = venue->next;
        room_free(venue->room);
        free(venue);
    }
}
