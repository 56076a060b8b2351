// Which rooms are groups of which. A room and its groups are a class: they share tokens, and what a
// teacher has decided about people. The links are kept with the keys, by the ids that outlast
// renames, so a room that is uploaded or copied in is never anyone's group. The functions are safe
// on any thread, and those that take an error wait for the disk.
#pragma once

#include "data/keys.h"

// Gives a name that is about to be taken a parent, which may itself be a group; or with NULL, none.
// `luck` is a word for how the groups differ, and may be NULL. With a `member`, it is their own
// copy.
bool groups_link(Keys *keys, const char *room, const char *parent, const char *luck, int64_t member,
                 Error *err);

// Whether a student has a copy of their own of the room.
bool groups_find_copy(Keys *keys, const Folder *folder, const char *room, int64_t member,
                      char copy[MAX_SLUG_LENGTH + 1]);

int64_t groups_whose_copy(Keys *keys, const char *room); // Or NO_MEMBER.

// The lasting id of a room, if it is of the same class as another; and the name of the room that
// has an id, if there still is one. Each gives new text, or NULL.
json_t *groups_id_within(Keys *keys, const char *room, const char *relative);
json_t *groups_name_of(Keys *keys, const Folder *folder, const char *id);

// Whether the room is a group of one that still exists.
bool groups_find_parent(Keys *keys, const Folder *folder, const char *room,
                        char parent[MAX_SLUG_LENGTH + 1]);

// Adds `parent` and `luck` to a map about a room, if it is a group.
void groups_describe(Keys *keys, const Folder *folder, const char *room, json_t *map);

// The names of the room's own groups, on either shelf; and of all the other rooms of its class. The
// caller owns the list.
json_t *groups_of(Keys *keys, const Folder *folder, const char *room);
json_t *groups_relatives(Keys *keys, const Folder *folder, const char *room);

// As RoomHost has them.
json_t *groups_decisions(Keys *keys, const char *room);
bool groups_rule(Keys *keys, const char *room, json_t *changes, Error *err);

// Drops the decisions and the owners of classes that have no room left, and the links of a room
// that has gone.
bool groups_forget(Keys *keys, const Folder *folder, const char *id, Error *err);

// Once, before there are other threads, links the groups that release 1 made.
bool groups_migrate(Keys *keys, const Folder *folder, Error *err);
