#include "store/schema.h"

#include <stdarg.h>
#include <stdio.h>

#include "common/memory.h"

// A file's tables must match, to the letter, what these steps make. So never edit a step that has
// been released: add another.
static const char *const steps[] = {
    "CREATE TABLE room ("
    " id INTEGER PRIMARY KEY, size INTEGER NOT NULL, relief REAL NOT NULL,"
    " last_seq INTEGER NOT NULL, last_branch INTEGER NOT NULL, last_bookmark INTEGER NOT NULL,"
    " epoch INTEGER NOT NULL, branch INTEGER NOT NULL, tick INTEGER NOT NULL,"
    " seq INTEGER NOT NULL, speed INTEGER NOT NULL, paused INTEGER NOT NULL,"
    " step_to INTEGER NOT NULL, moved_by INTEGER NOT NULL) STRICT;"

    "CREATE TABLE branches ("
    " id INTEGER PRIMARY KEY, name TEXT NOT NULL, parent INTEGER NOT NULL,"
    " fork_tick INTEGER NOT NULL, fork_seq INTEGER NOT NULL,"
    " first_tick INTEGER NOT NULL, first_seq INTEGER NOT NULL,"
    " head_tick INTEGER NOT NULL, head_seq INTEGER NOT NULL,"
    " joined INTEGER NOT NULL, hidden INTEGER NOT NULL) STRICT;"

    "CREATE TABLE bookmarks ("
    " id INTEGER PRIMARY KEY, name TEXT NOT NULL, branch INTEGER NOT NULL,"
    " tick INTEGER NOT NULL, seq INTEGER NOT NULL) STRICT;"

    "CREATE TABLE commands ("
    " seq INTEGER PRIMARY KEY, branch INTEGER NOT NULL, tick INTEGER NOT NULL,"
    " edit INTEGER NOT NULL, member INTEGER NOT NULL, gesture INTEGER NOT NULL,"
    " rules INTEGER NOT NULL, time INTEGER NOT NULL, aspects INTEGER NOT NULL,"
    " zones INTEGER NOT NULL, kind TEXT NOT NULL, takes_back BLOB NOT NULL,"
    " command BLOB NOT NULL) STRICT;"
    "CREATE INDEX edits_by_member ON commands (member) WHERE edit = 1;"
    "CREATE INDEX commands_in_order ON commands (branch, edit, tick, seq);"

    "CREATE TABLE litters ("
    " member INTEGER NOT NULL, branch INTEGER NOT NULL, seq INTEGER NOT NULL,"
    " first INTEGER NOT NULL, last INTEGER NOT NULL,"
    " PRIMARY KEY (member, branch, seq)) STRICT, WITHOUT ROWID;"

    "CREATE TABLE chunks ("
    " id INTEGER PRIMARY KEY, branch INTEGER NOT NULL, tick INTEGER NOT NULL,"
    " seq INTEGER NOT NULL, part INTEGER NOT NULL, hash BLOB NOT NULL, tiles BLOB NOT NULL,"
    " data BLOB NOT NULL, UNIQUE (branch, tick, seq, part)) STRICT;"
    "CREATE INDEX finished_chunks ON chunks (hash) WHERE part = 0;"

    "CREATE TABLE checkpoints ("
    " id INTEGER PRIMARY KEY, branch INTEGER NOT NULL, tick INTEGER NOT NULL,"
    " seq INTEGER NOT NULL, rules INTEGER NOT NULL, rebuilt INTEGER NOT NULL,"
    " hash BLOB NOT NULL, data BLOB NOT NULL, UNIQUE (branch, tick, seq)) STRICT;"

    "CREATE TABLE samples ("
    " branch INTEGER NOT NULL, tick INTEGER NOT NULL, hash BLOB NOT NULL, data BLOB NOT NULL,"
    " PRIMARY KEY (branch, tick)) STRICT, WITHOUT ROWID;"

    // Readers remember tiles by id, so an id is never given out twice.
    "CREATE TABLE tiles ("
    " id INTEGER PRIMARY KEY AUTOINCREMENT, hash BLOB NOT NULL UNIQUE, data BLOB NOT NULL) STRICT;"

    "CREATE TABLE cues ("
    " id INTEGER PRIMARY KEY, tick INTEGER NOT NULL, command BLOB NOT NULL) STRICT;"
    "CREATE INDEX cues_in_order ON cues (tick);"

    "CREATE TABLE members (id INTEGER PRIMARY KEY, name TEXT NOT NULL) STRICT;"

    "CREATE TABLE standings ("
    " number INTEGER PRIMARY KEY, member INTEGER NOT NULL UNIQUE, has_key INTEGER NOT NULL,"
    " promoted INTEGER NOT NULL, muted INTEGER NOT NULL, removed INTEGER NOT NULL,"
    " named INTEGER NOT NULL) STRICT;"

    "CREATE TABLE class ("
    " id INTEGER PRIMARY KEY, policy BLOB NOT NULL, announcement TEXT NOT NULL) STRICT;"

    "CREATE TABLE lesson (id INTEGER PRIMARY KEY, plan BLOB NOT NULL) STRICT;"

    "CREATE TABLE answers ("
    " id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, answer BLOB NOT NULL) STRICT;"

    "CREATE TABLE probe (id INTEGER PRIMARY KEY, data BLOB NOT NULL) STRICT;",

    "CREATE TABLE reversals ("
    " seq INTEGER PRIMARY KEY, data BLOB NOT NULL) STRICT;"
    "CREATE INDEX commands_by_member ON commands (member);"
    "CREATE TABLE idle (id INTEGER PRIMARY KEY) STRICT;"

    "CREATE TABLE labels ("
    " id INTEGER PRIMARY KEY, species TEXT NOT NULL UNIQUE, label TEXT NOT NULL,"
    " hidden INTEGER NOT NULL, fixed INTEGER NOT NULL) STRICT;"

    "CREATE TABLE pace ("
    " id INTEGER PRIMARY KEY, held INTEGER NOT NULL, shown INTEGER NOT NULL,"
    " named INTEGER NOT NULL, copies INTEGER NOT NULL, time INTEGER NOT NULL) STRICT;"

    "CREATE TABLE progress ("
    " member INTEGER PRIMARY KEY, step INTEGER NOT NULL, furthest INTEGER NOT NULL,"
    " stuck INTEGER NOT NULL, time INTEGER NOT NULL, room TEXT NOT NULL,"
    " lived INTEGER NOT NULL, seen INTEGER NOT NULL) STRICT;"

    "CREATE TABLE responses ("
    " member INTEGER NOT NULL, step INTEGER NOT NULL, value BLOB NOT NULL, room TEXT NOT NULL,"
    " lived INTEGER NOT NULL, PRIMARY KEY (member, step)) STRICT;"

    "CREATE TABLE rounds ("
    " branch INTEGER PRIMARY KEY, number INTEGER NOT NULL, setup INTEGER NOT NULL,"
    " start INTEGER NOT NULL, dealt INTEGER NOT NULL, ticks INTEGER NOT NULL,"
    " scores BLOB NOT NULL) STRICT;",
};

const Schema room_schema = {steps, COUNT_OF(steps)};

void store_damage(Error *err, const char *format, ...) {
    char reason[sizeof err->message];
    va_list args;
    va_start(args, format);
    vsnprintf(reason, sizeof reason, format, args);
    va_end(args);
    error_set(err, ERROR_DAMAGED, "The room's file is damaged: %s.", reason);
}
