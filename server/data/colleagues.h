// The other teachers of a department, each with a key of their own. The functions are safe on any
// thread, and those that take an error wait for the disk.
#pragma once

#include "data/keys.h"

enum { MAX_COLLEAGUES = 200 };

// Their names and keys, as a list that the caller owns.
json_t *colleagues_list(Keys *keys);

// What is theirs stays under their name when their key is revoked, so adding them again is the way
// to replace a key.
bool colleagues_add(Keys *keys, const char *name, char key[KEY_BYTES], Error *err);
bool colleagues_revoke(Keys *keys, const char *name, Error *err);

// An empty name is the holder of the server's own key. A room's groups go with it.
bool colleagues_set_owner(Keys *keys, const char *room, const char *name, Error *err);
bool colleagues_set_author(Keys *keys, const char *lesson, const char *name, Error *err);
void colleagues_find_owner(Keys *keys, const char *room, char name[MAX_SLUG_LENGTH + 1]);
void colleagues_find_author(Keys *keys, const char *lesson, char name[MAX_SLUG_LENGTH + 1]);
