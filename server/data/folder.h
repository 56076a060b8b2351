// The data folder: see docs/server.md. These functions wait for the disk, and are safe on any
// thread.
#pragma once

#include <jansson.h>
#include <pthread.h>

#include "common/file.h"
#include "common/limits.h"

enum { MAX_ROOMS = 500 }; // On each shelf.

typedef enum { ROOMS_OPEN, ROOMS_ARCHIVED, ROOM_FOLDER_COUNT } RoomFolder;

// A worker has one while it has a room's file open: SQLite must not have a file moved from under
// it.
typedef struct FileHold {
    struct FileHold *next;
    char path[PATH_BYTES];
} FileHold;

typedef struct {
    char root[PATH_BYTES / 2];
    char room_folders[ROOM_FOLDER_COUNT][PATH_BYTES], terrains[PATH_BYTES];
    char scratch[PATH_BYTES]; // Emptied at each start.
    int lock;                 // A descriptor, which keeps other servers out while it is open.

    // Held for the list, and from finding that a name is free until it is taken.
    pthread_mutex_t names;
    pthread_cond_t released;
    FileHold *holds;

    pthread_mutex_t grouping; // Held while groups are being made.
    pthread_mutex_t shelf_lock;
    json_t *shelf_entries; // What shelf.c last read in each lesson, or NULL.
} Folder;

// Makes what is missing, and takes the lock.
bool folder_open(Folder *folder, const char *root, Error *err);
void folder_close(Folder *folder);

// The path of the room's file, if any name is that of a room on the shelf.
bool folder_find_room(const Folder *folder, RoomFolder place, const char *room,
                      char path[PATH_BYTES], Error *err);

// A replay is an experiment's run, as an open room that can only be watched. It is in no list, and
// its file is in the scratch folder. Its name is one that no other room can have.
void folder_name_replay(char room[MAX_SLUG_LENGTH + 1]);
bool folder_is_replay(const char *room);

// As folder_find_room(), of either shelf.
bool folder_find_anywhere(const Folder *folder, const char *room, char path[PATH_BYTES],
                          Error *err);

// As folder_find_room(), and keeps that one file from being moved or deleted until it is released.
bool folder_hold_room(Folder *folder, RoomFolder place, const char *room, FileHold *hold,
                      Error *err);
void folder_release(Folder *folder, FileHold *hold);

// Calls `each`, unless it is NULL, with every room's name, in order, and returns how many there
// are. With `complain`, a file that is meant for a room but cannot be one is logged.
int folder_each_room(const Folder *folder, RoomFolder place, bool complain,
                     void (*each)(void *context, const char *room), void *context);

// Whether a new room could have this name.
bool folder_check_name(const Folder *folder, const char *room, Error *err);

// Whether an open room could take it, which needs no room for one more.
bool folder_check_new_name(const Folder *folder, const char *room, Error *err);

// A path in the scratch folder that nothing else will use.
void folder_scratch_path(const Folder *folder, char path[PATH_BYTES]);

// Refuses a file of this size if it would take over half of what is free, which the rooms need.
bool folder_check_space(const Folder *folder, int64_t bytes, Error *err);

// A file with no name, to hold a download of up to `*limit` bytes. That is half of a room's quota,
// or of what is free. Where that is very little, the file is in memory. The caller closes it.
FILE *folder_open_download(const Folder *folder, int64_t quota, size_t *limit, Error *err);

// The same limit, going only by the quota.
size_t folder_download_limit(int64_t quota);

// Moves a room's file, which no room has open, onto a shelf. It replaces no other room. Both wait
// for that file's holds.
bool folder_place(Folder *folder, const char *path, RoomFolder place, const char *room, Error *err);
bool folder_discard(Folder *folder, const char *path, Error *err);
