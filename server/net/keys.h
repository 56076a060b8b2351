// Who may do what. DIR/keys.json holds the teacher key and one secret, from which each room's join
// code and its members' tokens are derived: so a room's own file holds no secret, and a room that
// is dropped into the folder has its code at once.
#pragma once

#include "common/command.h"
#include "common/error.h"

enum { JOIN_CODE_LENGTH = 6, SECRET_BYTES = 32 };

typedef struct {
    char teacher[KEY_BYTES];
    uint8_t secret[SECRET_BYTES];
} Keys;

// Makes the file if there is none.
bool keys_load(Keys *keys, const char *folder, Error *err);

void keys_join_code(const Keys *keys, const char *room, char code[JOIN_CODE_LENGTH + 1]);

// The role that a key gives in a room, or with NULL outside any. No key, "", gives ROLE_OBSERVER.
bool keys_role(const Keys *keys, const char *room, const char *key, Role *role, Error *err);

int64_t keys_new_member(void);
void keys_token(const Keys *keys, const char *room, int64_t member, Role role,
                char token[KEY_BYTES]);

// Whether this room gave out the token, and if so to whom.
bool keys_read_token(const Keys *keys, const char *room, const char *token, int64_t *member,
                     Role *role);
