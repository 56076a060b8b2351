// A command, checked and in the form that the server acts on. commands.def says which
// fields each kind has; the rest are zero.
#pragma once

#include <stdlib.h>

#include "common/bytes.h"
#include "common/disease.h"
#include "common/limits.h"
#include "common/maths.h"
#include "common/policy.h"
#include "common/species.h"

typedef enum {
#define COMMAND(KIND, ...) CMD_##KIND,
#include "common/commands.def"
    CMD_COUNT,
} CommandKind;

// Some of them again. A switch on one of these that leaves a case out does not compile.
typedef enum {
#define PLAYBACK(KIND, ...) PLAYBACK_##KIND = CMD_##KIND,
#define COMMAND(...)
#include "common/commands.def"
} PlaybackKind;

typedef enum {
#define HISTORY(KIND, ...) HISTORY_##KIND = CMD_##KIND,
#define COMMAND(...)
#include "common/commands.def"
} HistoryKind;

typedef enum {
#define GAME(KIND, ...) GAME_##KIND = CMD_##KIND,
#define COMMAND(...)
#include "common/commands.def"
} GameKind;

typedef enum {
#define CLASS(KIND, ...) CLASS_##KIND = CMD_##KIND,
#define COMMAND(...)
#include "common/commands.def"
} ClassKind;

enum {
    ABSENT = -1, // An optional integer or word that was left out. An absent number is NAN.
    KEY_BYTES = 4 * MAX_KEY_LENGTH + 1,
};

typedef struct {
    Point *points;
    int count;
} Path;

// Owns its path and its effect.
typedef struct Command {
    CommandKind kind;
    char species[SPECIES_NAME_BYTES];                // In small letters, or empty.
    char other[SPECIES_NAME_BYTES];                  // Likewise.
    int obstacle, biome, shape, sculpt, param, edge; // Each a word's number, or ABSENT.
    float x, y, radius, vx, vy, size, strength, value;
    Path path;
    Buffer effect;               // Of a restore, or the aims of a `steering`.
    int64_t count, speed, ticks; // Never ABSENT: the table gives them defaults, and -1 is a value.
    int64_t tick, until, seq, branch, bookmark, protocol;
    int64_t epoch, gesture, member, seconds;
    float camera_x, camera_y, camera_span;
    float width, height, pixels; // Of a view. A gate has the first.
    Policy policy;               // With ABSENT for whatever stays as it is.
    int preset, role;            // Words, too.
    int muted, removed;          // 1, 0 or ABSENT.
    bool watch, on, all, groups, interactive, changes, reset;
    float regrowth;
    float habitat[HABITAT_COUNT];
    int64_t model;
    int look, marking;             // Words.
    int64_t colour;                // 0xRRGGBB, or ABSENT.
    float mass, top_speed, sight;  // Of a design.
    int flies, grazes, hidden;     // 1, 0 or ABSENT.
    int relations[RELATION_COUNT]; // Likewise.
    bool feared, erase, keep_fences, keep_nests, mine;
    int64_t amount, team, setup;
    int gene, enabled; // A word, and 1, 0 or ABSENT.
    float spread, mutation, share;
    float disease[DISEASE_PARAMS];
    int64_t animal_id,
        obstacle_id;     // What an erase, a take or an infect names. Less than 1 for none.
    int64_t owner;       // Of what it adds. This is no field: it is whoever sent it.
    int64_t given_owner; // Counts only if nobody sent it, as with a scenario's.
    bool fork;           // "branch": true, on an edit.
    char name[NAME_BYTES], key[KEY_BYTES], token[KEY_BYTES], run[NAME_BYTES];
    char label[NAME_BYTES];        // A species'. It is no part of history, so the log never has it.
    char text[ANNOUNCEMENT_BYTES]; // An announcement, or a hello's other tokens.
} Command;

static inline bool command_is_edit(CommandKind kind) {
    return kind < CMD_PLAY;
}

// Whether it moves or stops the room's playhead.
static inline bool command_is_playback(CommandKind kind) {
    return kind >= CMD_PLAY && kind < CMD_NAME_BRANCH;
}

static inline bool command_is_about_game(CommandKind kind) {
    return kind >= CMD_START_ROUND && kind < CMD_POLICY;
}

static inline bool command_is_about_class(CommandKind kind) {
    return kind >= CMD_POLICY && kind < CMD_HELLO;
}

// Whether it concerns only the sender's connection, and so has no place in the room's order.
static inline bool command_is_private(CommandKind kind) {
    return kind >= CMD_HELLO;
}

static inline bool command_invents(const Command *command) {
    return command->kind == CMD_SPECIES && command->other[0];
}

// Of what it adds, or 0 for nobody.
static inline int64_t command_owner(const Command *command) {
    return command->owner ? command->owner : MAX(command->given_owner, 0);
}

static inline void command_free(Command *command) {
    free(command->path.points);
    command->path = (Path){0};
    buffer_free(&command->effect);
}
