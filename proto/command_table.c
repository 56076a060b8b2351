#include "proto/command_table.h"

#include "common/settings.h"
#include "proto/field.h"

// clang-format off
#define NUMBER(name, min, max, ...) {#name, FIELD_NUMBER, offsetof(Command, name), min, max, NULL, __VA_ARGS__}
#define INTEGER(name, min, max, ...) {#name, FIELD_INTEGER, offsetof(Command, name), min, max, NULL, __VA_ARGS__}
#define TEXT(name, min, max, ...) {#name, FIELD_TEXT, offsetof(Command, name), min, max, NULL, __VA_ARGS__}
#define WORD(name, member, words, ...) {name, FIELD_WORD, offsetof(Command, member), 0, 0, &(words), __VA_ARGS__}
#define SPEED(...) {"speed", FIELD_SPEED, offsetof(Command, speed), -4, 4, NULL, FIELD_DEFAULTED, __VA_ARGS__}

#define SWITCH(name, member, help) {name, FIELD_SWITCH, offsetof(Command, member), 0, 1, NULL, FIELD_OPTIONAL, help}
#define ALLOW(name, action) SWITCH(name, policy.allows[action], "Allows or forbids this action.")

#define FLAG(name, help) {#name, FIELD_FLAG, offsetof(Command, name), 0, 0, NULL, FIELD_OPTIONAL, help}
#define GROUPS FLAG(groups, "In the room and all its [groups](class.md#groups).")
#define MEMBER INTEGER(member, 1, MAX_WHOLE, FIELD_REQUIRED)
#define CAMERA NUMBER(camera_x, 0, MAX_WORLD_SIZE, FIELD_REQUIRED, "The centre of the view."), \
               NUMBER(camera_y, 0, MAX_WORLD_SIZE, FIELD_REQUIRED), \
               NUMBER(camera_span, 1, 4 * MAX_WORLD_SIZE, FIELD_REQUIRED, "What its shorter side spans.")
#define VIEW NUMBER(x, -16 * MAX_WORLD_SIZE, MAX_WORLD_SIZE, FIELD_OPTIONAL, "The top left of what is in view. By default, the whole world is."), \
             NUMBER(y, -16 * MAX_WORLD_SIZE, MAX_WORLD_SIZE, FIELD_OPTIONAL), \
             NUMBER(width, 1, 32 * MAX_WORLD_SIZE, FIELD_OPTIONAL, "In terrain pixels."), \
             NUMBER(height, 1, 32 * MAX_WORLD_SIZE, FIELD_OPTIONAL), \
             NUMBER(pixels, 1, 65536, FIELD_OPTIONAL, "Screen pixels across the width. By default, 1024."), \
             FLAG(all, "Every animal and tile, with no budget.")
#define SPECIES_AS(name, member, ...) {name, FIELD_SPECIES, offsetof(Command, member), 0, 0, NULL, __VA_ARGS__}
#define SPECIES(...) SPECIES_AS("species", species, __VA_ARGS__)
#define LABEL TEXT(label, 0, MAX_NAME_LENGTH, FIELD_OPTIONAL, "What people see it called. This is no part of history.")
#define BIOME WORD("biome", biome, biome_words, FIELD_REQUIRED)
#define HABITAT_VALUE(name, which, min, max, help) {name, FIELD_NUMBER, offsetof(Command, habitat[which]), min, max, NULL, FIELD_OPTIONAL, help}
#define DISEASE_VALUE(name, which, min, max, help) {name, FIELD_NUMBER, offsetof(Command, disease[which]), min, max, NULL, FIELD_OPTIONAL, help}
#define ON {"on", FIELD_FLAG, offsetof(Command, on), 0, 0, NULL, FIELD_REQUIRED}
#define COUNT INTEGER(count, 1, MAX_WHOLE, FIELD_DEFAULTED, "How many, within the limits.", 1)
#define PLACE NUMBER(x, 0, MAX_WORLD_SIZE, FIELD_REQUIRED, "Rightwards, within the world."), \
              NUMBER(y, 0, MAX_WORLD_SIZE, FIELD_REQUIRED, "Downwards, within the world.")
#define PATH(...) {"points", FIELD_PATH, offsetof(Command, path), -MAX_WORLD_SIZE, 2 * MAX_WORLD_SIZE, NULL, __VA_ARGS__}
#define POINTS(help) PATH(FIELD_REQUIRED, help)
#define STROKE WORD("shape", shape, shape_words, FIELD_DEFAULTED, "Of the brush.", SHAPE_CIRCLE), \
               NUMBER(size, 0, MAX_BRUSH_SIZE, FIELD_REQUIRED, "The brush's width."), \
               POINTS("The brush's path, which may stray outside the world.")
#define TARGET(name, member) {name, FIELD_INTEGER, offsetof(Command, member), 1, UINT32_MAX, NULL, FIELD_OPTIONAL, \
                              "An id. That one goes, if it is still there, and nothing on the path does."}
#define BRANCH(...) INTEGER(branch, 1, MAX_WHOLE, __VA_ARGS__)
#define TICK(...) INTEGER(tick, 0, MAX_TICK, __VA_ARGS__)
#define UNTIL INTEGER(until, 0, MAX_TICK, FIELD_OPTIONAL, "At a forward speed, a tick up to an hour later at which to stop.")
#define OWNER {"owner", FIELD_INTEGER, offsetof(Command, given_owner), 1, MAX_WHOLE, NULL, FIELD_OPTIONAL, \
               "In a scenario, the member whose command it is. Otherwise that is the sender."}
#define SEQ INTEGER(seq, 0, MAX_WHOLE, FIELD_OPTIONAL, "The last edit to include. By default, all at that tick.")
#define AIM {"branch", FIELD_FLAG, offsetof(Command, fork), 0, 0, NULL, FIELD_OPTIONAL, \
              "If the playhead is in the past, start a new branch there."}, \
             INTEGER(epoch, 0, MAX_WHOLE, FIELD_OPTIONAL, "That of the frame which the sender saw."), \
             INTEGER(gesture, 0, MAX_WHOLE, FIELD_OPTIONAL, "The same for all the edits of one drag.")

#define NO_FIELDS {NULL}
#define FIELDS(...) {__VA_ARGS__, NO_FIELDS} // Too many do not compile.
#define NEEDS(action) (1U << ACTION_##action)
#define SAYS(...) {__VA_ARGS__}

const CommandInfo command_info[CMD_COUNT] = {
#define EDIT(KIND, name, label, help, role, needs, cost, changes, mark, says, ...) \
    {{#name, label, help}, role, needs, cost, changes, mark, says, FIELDS(__VA_ARGS__, AIM)},
#define UNDOING(KIND, name, label, help, role, says, ...) \
    {{#name, label, help}, role, 0, COST_NONE, CHANGES_ALL, "Change undone", says, FIELDS(__VA_ARGS__)},
#define PLAYBACK(KIND, name, label, help, role, needs, says, ...) \
    {{#name, label, help}, role, needs, COST_NONE, 0, NULL, says, FIELDS(__VA_ARGS__)},
#define HISTORY PLAYBACK
#define GAME(KIND, name, label, help, role, needs, ...) {{#name, label, help}, role, needs, .fields = FIELDS(__VA_ARGS__)},
#define COMMAND(KIND, name, label, help, role, ...) {{#name, label, help}, role, .fields = FIELDS(__VA_ARGS__)},
#include "common/commands.def"
};
// clang-format on

const Vocabulary command_words = VOCABULARY("CommandName", command_info);

static bool clears_all(const Command *command) {
    return command->kind == CMD_CLEAR_WAYPOINT && !command->species[0] && !command->mine;
}

unsigned command_changes(const Command *edit) {
    return edit->mine ? CHANGES_LAYOUT
                      : command_info[edit->kind].changes | (clears_all(edit) ? CHANGES_LAYOUT : 0);
}

unsigned command_needs(const Command *command) {
    // These two could give a species advantages that its upkeep does not count.
    bool is_unpriced =
        command->kind == CMD_SPECIES &&
        (!isnan(command->mass) || (command_invents(command) && command->biome == ABSENT));
    return command_info[command->kind].needs | (is_unpriced ? NEEDS(PARAMETERS) : 0) |
           (clears_all(command) ? NEEDS(CLEAR_ALL) : 0) |
           (command->kind == CMD_LABEL ? NEEDS(SPECIES) : 0);
}

unsigned command_least_needs(const Command *command, const Policy *policy) {
    return command->kind == CMD_SET && param_is_design(command->param) &&
                   policy->allows[ACTION_SPECIES]
               ? NEEDS(SPECIES)
               : command_needs(command);
}
