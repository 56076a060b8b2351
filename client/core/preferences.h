// What the desktop client remembers from one run to the next, in a file that only its user can
// read. Several windows may share it, so each change is made to what the file holds at the time.
#pragma once

#include "common/file.h"
#include "common/policy.h"
#include "core/labels.h"
#include "core/link.h"

enum { MAX_RECENT = 8, LARGEST_TEXT_PERCENT = 200 };
enum { LONGEST_JOIN_CODE = 16 }; // Anything longer is taken for the teacher key.

// A room that the user has been in, and as whom.
typedef struct {
    Link link;
    char token[KEY_BYTES];
    char nickname[NAME_BYTES];
} Recent;

typedef struct {
    char folder[PATH_BYTES];
    char nickname[NAME_BYTES];
    char exports[PATH_BYTES];      // The folder that was chosen for them, or empty.
    char language[LANGUAGE_BYTES]; // Empty for the system's.
    int text_percent;              // Of the usual size.
    int tour_place;
    Recent recent[MAX_RECENT]; // The latest first.
    int recent_count;
    Recent own; // In the user's own server, whose port changes. Its room is empty if there is none.

    FILE *lock;   // During a change.
    bool unsaved; // The file cannot be written, so this knows more than it does.
} Preferences;

// With a NULL folder, $XDG_DATA_HOME/herdsim. A missing or damaged file counts as an empty one.
void preferences_load(Preferences *preferences, const char *folder);

// Takes in what other windows have changed. Returns whether the rooms are now different.
bool preferences_refresh(Preferences *preferences);

// Every change goes between these two. Other windows wait meanwhile.
void preferences_begin(Preferences *preferences);
bool preferences_commit(Preferences *preferences, Error *err);

// As the link's key would make the user.
Role preferences_role(const Link *link);

// The token from an earlier visit, or "". A student's holds though the room has had a new code
// since, or a new name.
const char *preferences_token(const Preferences *preferences, const Link *link);

// A student's latest tokens from that server, with spaces between. Only the server knows which of
// those rooms are this one's groups, or this one under an old name.
Label preferences_other_tokens(const Preferences *preferences, const Link *link);

// The join code with which the user last entered the link's room, or "".
const char *preferences_code(const Preferences *preferences, const Link *link);

// A room has an entry for each role, except that watching adds none for a member.
void preferences_visit(Preferences *preferences, const Link *link, const char *token);

// Changes the nickname, in the entries with this token too.
void preferences_rename(Preferences *preferences, const char *nickname, const char *token);

// For a room that no longer has this name.
void preferences_drop(Preferences *preferences, const Link *link);

// Leaves nothing that would let the computer's next user into that server.
void preferences_forget(Preferences *preferences, const Link *link);
