// The data folder: see docs/server.md. These functions wait for the disk, and are safe on any
// thread.
#pragma once

#include "lab/scenario.h"

enum { MAX_ROOMS = 500 };

typedef struct {
    char root[PATH_BYTES / 2];
    char rooms[PATH_BYTES], terrains[PATH_BYTES];
    char scratch[PATH_BYTES]; // Emptied at each start.
    int lock;                 // A descriptor, which keeps other servers out while it is open.
} Folder;

// Makes what is missing, and takes the lock.
bool folder_open(Folder *folder, const char *root, Error *err);
void folder_close(Folder *folder);

// `room` is a valid name.
void folder_room_path(const Folder *folder, const char *room, char path[PATH_BYTES]);

// The same for any name, if there is such a room.
bool folder_find_room(const Folder *folder, const char *room, char path[PATH_BYTES], Error *err);

// Calls `each` with every room's name, in order, and returns how many there are. With `complain`, a
// file that is meant for a room but cannot be one is logged. `each` may be NULL.
int folder_each_room(const Folder *folder, bool complain,
                     void (*each)(void *context, const char *room), void *context);

bool folder_create_room(const Folder *folder, const char *room, const Scenario *scenario,
                        Error *err);
