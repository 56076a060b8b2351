// Who may do what. DIR/keys.json holds the teacher key and one secret, from which each room's join
// code and its members' tokens are derived: so a room's own file holds no secret, and a room that
// is dropped into the folder has its code at once. The functions are safe on any thread.
#pragma once

#include "common/file.h"
#include "data/folder.h"
#include "room/room.h"

enum { SECRET_BYTES = 32 };

typedef struct {
    char path[PATH_BYTES];
    char teacher[KEY_BYTES];
    uint8_t secret[SECRET_BYTES];

    // The rest of the file. It is replaced, never changed, so that no reader waits for the disk.
    // "rooms" has, by name, those whose keys no longer follow from their name: {"id": ...,
    // "edition": ...}, with "moving" while its file is. groups.c and colleagues.c add theirs.
    json_t *records;
    pthread_mutex_t reading, writing;
} Keys;

// Makes the file if there is none. Free the keys after a failure too.
bool keys_load(Keys *keys, const char *folder, Error *err);
void keys_free(Keys *keys);

// For reading the records, which stay as they are until keys_unlock(). Be quick.
const json_t *keys_lock(Keys *keys);
void keys_unlock(Keys *keys);

// A change: the first gives a copy of the records, and the second takes it over and stores it.
json_t *keys_begin_change(Keys *keys);
bool keys_end_change(Keys *keys, json_t *records, Error *err);

// What stands for a room through renames, and what stands for it and its groups together. Each
// lasts as long as the records and the name do.
const char *keys_room_id(const json_t *records, const char *room);
const char *keys_class_id(const json_t *records, const char *room);

void keys_join_code(Keys *keys, const char *room, char code[JOIN_CODE_BYTES]);

// A teacher's key is the server's own, which opens every room, or a colleague's, which opens
// theirs.
#define NOT_YOUR_ROOM "Your key opens only your own rooms."
bool keys_is_teachers(Keys *keys, const char *key);
bool keys_opens(Keys *keys, const char *key, const char *room);
bool keys_find_colleague(Keys *keys, const char *key, char name[MAX_SLUG_LENGTH + 1]); // Or "".
void keys_new_colleagues(char key[KEY_BYTES]);

// The role that a key gives in a room, or with NULL outside any. No key, "", gives ROLE_OBSERVER.
bool keys_role(Keys *keys, const char *room, const char *key, Role *role, Error *err);

int64_t keys_new_member(void);

// A token holds in a room and all its groups.
void keys_token(Keys *keys, const char *room, int64_t member, Role role, char token[KEY_BYTES]);

// Whether this room's class gave out the token, and if so to whom.
bool keys_read_token(Keys *keys, const char *room, const char *token, int64_t *member, Role *role);

// These wait for the disk. A new code leaves the tokens good.
bool keys_renew_code(Keys *keys, const char *room, Error *err);

// A room's file and its keys cannot move in one step, so the keys go round the file's move. First
// both names get them, marked as moving; `new_name` is NULL for a deletion. Afterwards, `keeper`,
// which is whichever of those two has the file, or NULL, keeps them. The other gets fresh ones, so
// that the old code and tokens will not open a room that takes it.
bool keys_begin_move(Keys *keys, const char *room, const char *new_name, Error *err);
bool keys_end_move(Keys *keys, const char *room, const char *new_name, const char *keeper,
                   Error *err);

// Ends the moves that a crash cut short, by where the files are.
bool keys_settle(Keys *keys, const Folder *folder, Error *err);
