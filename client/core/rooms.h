// Every room of a server, and what the holder of the teacher key can do with them.
#pragma once

#include "core/download.h"
#include "core/http.h"
#include "core/labels.h"

enum { MAX_ROOM_FILE_BYTES = 512 << 20 }; // The most that a server takes.

// Owns everything in it but the network. Starts as {0}.
typedef struct {
    json_t *list;  // As in docs/http.md, or NULL until it has come.
    Label news;    // What the last task came to, if the list does not show that.
    Error trouble; // Its message is empty if there is none.

    Network *network;
    Link link;
    Request listing, work;
    Label outcome; // The news, should the task succeed.
    Download download;
} Rooms;

// Asks for the list. A task that is under way goes on.
void rooms_open(Rooms *rooms, Network *network, const Link *link);
void rooms_free(Rooms *rooms);

static inline bool rooms_are_busy(const Rooms *rooms) {
    return request_is_waiting(&rooms->work) || download_is_busy(&rooms->download);
}

// The first of "hills", "hills-2" and so on that no room in the list has.
Label rooms_free_name(const json_t *list, const char *stem);

// The room whose groups these would be: its parent, or else itself.
const char *rooms_parent(const Rooms *rooms, const char *room);
int rooms_count_groups(const Rooms *rooms, const char *room);

// Each does nothing while they are busy. Archiving, restoring and deleting take the groups too.
void rooms_rename(Rooms *rooms, const char *room, const char *title);
void rooms_archive(Rooms *rooms, const char *room);
void rooms_restore(Rooms *rooms, const char *room);
void rooms_delete(Rooms *rooms, const char *room);
void rooms_make_groups(Rooms *rooms, const char *room, int count, bool vary_seed);
void rooms_delete_groups(Rooms *rooms, const char *room);
void rooms_download(Rooms *rooms, const char *room, const char *folder);
void rooms_upload(Rooms *rooms, const char *path); // The room is named after the file.

// Returns whether anything may look different.
bool rooms_poll(Rooms *rooms);
