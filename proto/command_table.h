// The rows of common/commands.def, as a table.
#pragma once

#include "common/command.h"

typedef enum {
    FIELD_NUMBER,  // A float.
    FIELD_INTEGER, // An int64_t.
    FIELD_SPEED,   // An integer that is -4, -1, 1, 2 or 4, or else the field's default.
    FIELD_WORD,    // An int: a row of `words`.
    FIELD_SPECIES, // A char array for a name, which only a world can check.
    FIELD_COLOUR,  // An int64_t, 0xRRGGBB, which is given as "#rrggbb", as a number or by name.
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

enum { MAX_COMMAND_FIELDS = 32 };

typedef enum {
    COST_NONE,
    COST_ANIMALS, // Its `count` of them.
    COST_BRUSH,   // Its `size`, and the area that it sweeps.
    COST_GATE,    // Its width, which is held to the brush's.
    COST_FENCE,   // Its length.
    COST_PLACE,   // One of the zones, the nests or the piles of food.
} Cost;

// What an edit may have changed. These are stored. The first two are the ground's layers.
enum {
    CHANGES_HEIGHTS = 1 << LAYER_HEIGHT,
    CHANGES_BIOMES = 1 << LAYER_BIOME,
    CHANGES_SETTINGS = 4,
    CHANGES_THINGS = 8,  // Animals, obstacles, nests, food or scent.
    CHANGES_SPREAD = 16, // What it made of a pixel depends on the pixels around.
    CHANGES_LAYOUT = 32, // Fences, zones or own waypoints.
    CHANGES_ALL = 63 & ~CHANGES_SPREAD,
    CHANGES_PLAYERS = 64, // Who steers what, and where to. Undo and Activity pass over such edits.
};

typedef struct {
    const char *text, *when;
} Saying;

enum { MAX_SAYINGS = 4 };

typedef struct {
    Word word;
    Role role;
    unsigned needs; // A bit for each Action.
    Cost cost;
    unsigned changes;
    const char *mark;
    Saying says[MAX_SAYINGS];
    Field fields[MAX_COMMAND_FIELDS + 1]; // Ended by one with no name.
} CommandInfo;

extern const CommandInfo command_info[CMD_COUNT];
extern const Vocabulary command_words;

// What this very edit may change.
unsigned command_changes(const Command *edit);

static inline bool command_is_of_players(CommandKind kind) {
    return command_info[kind].changes == CHANGES_PLAYERS;
}

// The actions that the policy must allow, for this very command.
unsigned command_needs(const Command *command);

// The same, if any species that it changes is the sender's own, which only a world can tell.
unsigned command_least_needs(const Command *command, const Policy *policy);

// The name of its control under Behaviour, as a lesson lists it.
static inline const char *command_control(const Command *command) {
    return command->kind == CMD_SET ? param_info[command->param].word.name
                                    : command_info[command->kind].word.name;
}

// Whether it changes what the species that it names is like.
static inline bool command_changes_species(const Command *command) {
    return command->species[0] &&
           command_needs(command) & (1U << ACTION_PARAMETERS | 1U << ACTION_SPECIES);
}

// How many fields every edit ends with, that say which world it is meant for.
enum { EDIT_FIELD_COUNT = 3 };
