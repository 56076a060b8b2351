// Every command, with its fields, their ranges, and who may give it. Checking, both forms, the
// TypeScript types and docs/commands.md all come from this table.
#pragma once

#include "common/command.h"

typedef enum {
    FIELD_NUMBER,  // A float.
    FIELD_INTEGER, // An int64_t.
    FIELD_SPEED,   // An integer that is -4, -1, 1, 2 or 4, or else the field's default.
    FIELD_WORD,    // An int: a row of `words`.
    FIELD_FLAG,    // A bool.
    FIELD_SWITCH,  // An int: 1 for true, 0 for false.
    FIELD_TEXT,    // A char array, for up to `max` printable characters.
    FIELD_PATH,    // A Path, whose coordinates are from `min` to `max`.
    FIELD_BYTES,   // A Buffer of up to `max` bytes, written as base64 text.
} FieldType;

typedef enum { FIELD_OPTIONAL, FIELD_REQUIRED, FIELD_DEFAULTED } FieldNeed;

typedef struct {
    const char *name;
    FieldType type;
    size_t offset; // In a Command.
    double min, max;
    const Vocabulary *words;
    FieldNeed need;
    const char *help;
    double initial; // If FIELD_DEFAULTED.
} Field;

enum { MAX_COMMAND_FIELDS = 16 };

typedef struct {
    Word word;
    Role role;                            // The least that may give it.
    Field fields[MAX_COMMAND_FIELDS + 1]; // Ended by one with no name.
} CommandInfo;

extern const CommandInfo command_info[CMD_COUNT];
extern const Vocabulary command_words;

// How many fields every edit ends with, that say which world it is meant for.
enum { EDIT_FIELD_COUNT = 3 };
