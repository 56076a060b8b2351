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
#define SPECIES(...) WORD("species", species, species_words, __VA_ARGS__)
#define BIOME WORD("biome", biome, biome_words, FIELD_REQUIRED)
#define HABITAT(name, which, min, max, help) {name, FIELD_NUMBER, offsetof(Command, habitat[which]), min, max, NULL, FIELD_OPTIONAL, help}
#define ON {"on", FIELD_FLAG, offsetof(Command, on), 0, 0, NULL, FIELD_REQUIRED}
#define COUNT INTEGER(count, 1, MAX_WHOLE, FIELD_DEFAULTED, "How many, within the limits.", 1)
#define PLACE NUMBER(x, 0, MAX_WORLD_SIZE, FIELD_REQUIRED, "Rightwards, within the world."), \
              NUMBER(y, 0, MAX_WORLD_SIZE, FIELD_REQUIRED, "Downwards, within the world.")
#define STROKE WORD("shape", shape, shape_words, FIELD_DEFAULTED, "Of the brush.", SHAPE_CIRCLE), \
               NUMBER(size, 0, MAX_BRUSH_SIZE, FIELD_REQUIRED, "The brush's width."), \
               {"points", FIELD_PATH, offsetof(Command, path), -MAX_WORLD_SIZE, 2 * MAX_WORLD_SIZE, NULL, \
                FIELD_REQUIRED, "The brush's path, which may stray outside the world."}
#define TARGET(name, member) {name, FIELD_INTEGER, offsetof(Command, member), 1, UINT32_MAX, NULL, FIELD_OPTIONAL, \
                              "An id. That one goes, if it is still there, and nothing on the path does."}
#define BRANCH(...) INTEGER(branch, 1, MAX_WHOLE, __VA_ARGS__)
#define TICK(...) INTEGER(tick, 0, MAX_TICK, __VA_ARGS__)
#define SEQ INTEGER(seq, 0, MAX_WHOLE, FIELD_OPTIONAL, "The last edit to include. By default, all at that tick.")
#define EDIT {"branch", FIELD_FLAG, offsetof(Command, fork), 0, 0, NULL, FIELD_OPTIONAL, \
              "If the playhead is in the past, start a new branch there."}, \
             INTEGER(epoch, 0, MAX_WHOLE, FIELD_OPTIONAL, "That of the frame which the sender saw."), \
             INTEGER(gesture, 0, MAX_WHOLE, FIELD_OPTIONAL, "The same for all the edits of one drag.")

const CommandInfo command_info[CMD_COUNT] = {
    [CMD_SPAWN] = {{"spawn", "Spawn", "Adds animals about a point."}, ROLE_STUDENT, {
        SPECIES(FIELD_REQUIRED), PLACE, COUNT,
        NUMBER(radius, 0, 2 * MAX_WORLD_SIZE, FIELD_OPTIONAL, "Of the disc that they land in. By default it suits the count."),
        NUMBER(vx, -MAX_SPEED, MAX_SPEED, FIELD_OPTIONAL, "Pixels a second, held within max-velocity."),
        NUMBER(vy, -MAX_SPEED, MAX_SPEED, FIELD_OPTIONAL, "With neither, each heads its own way."), EDIT}},
    [CMD_SCATTER] = {{"scatter", "Scatter", "Adds animals anywhere in the world."}, ROLE_STUDENT, {
        SPECIES(FIELD_REQUIRED), COUNT, EDIT}},
    [CMD_OBSTACLE] = {{"obstacle", "Obstacle", "Places an obstacle."}, ROLE_STUDENT, {
        WORD("kind", obstacle, obstacle_words, FIELD_REQUIRED), PLACE, EDIT}},
    [CMD_PAINT] = {{"paint", "Paint", "Paints a biome along a path."}, ROLE_STUDENT, {
        BIOME, STROKE, EDIT}},
    [CMD_FILL] = {{"fill", "Fill", "Paints the connected part of one contour band."}, ROLE_STUDENT, {
        BIOME, PLACE, EDIT}},
    [CMD_SCULPT] = {{"sculpt", "Sculpt", "Raises, lowers or smooths the ground along a path."}, ROLE_STUDENT, {
        WORD("mode", sculpt, sculpt_words, FIELD_REQUIRED), STROKE,
        NUMBER(strength, 0, 1, FIELD_DEFAULTED, "How much.", 0.5), EDIT}},
    [CMD_ERASE] = {{"erase", "Erase", "Removes the animals and obstacles along a path; with size 0, the one thing at its start."}, ROLE_STUDENT, {
        STROKE, TARGET("animal", animal_id), TARGET("obstacle", obstacle_id), EDIT}},
    [CMD_WAYPOINT] = {{"waypoint", "Waypoint", "Places or moves a species' waypoint."}, ROLE_STUDENT, {
        SPECIES(FIELD_REQUIRED), PLACE, EDIT}},
    [CMD_CLEAR_WAYPOINT] = {{"clear_waypoint", "Clear waypoint", "Removes a species' waypoint."}, ROLE_STUDENT, {
        SPECIES(FIELD_OPTIONAL, "By default, all of them."), EDIT}},
    [CMD_SET] = {{"set", "Set", "Sets a parameter of a species, which may push others along."}, ROLE_STUDENT, {
        SPECIES(FIELD_REQUIRED), WORD("param", param, param_words, FIELD_REQUIRED),
        NUMBER(value, -1e9, 1e9, FIELD_REQUIRED, "Within the parameter's own range."),
        FLAG(reset, "Those that it had pushed along go back to their defaults, as far as they can."), EDIT}},
    [CMD_FORAGING] = {{"foraging", "Foraging", "Switches eating, breeding and starving on or off."}, ROLE_STUDENT, {
        ON,
        NUMBER(regrowth, MIN_REGROWTH, MAX_REGROWTH, FIELD_OPTIONAL, "Seconds for bare ground to grow back. By default, as it was."), EDIT}},
    [CMD_HABITAT] = {{"habitat", "Habitat", "Sets how a species gets on in a biome. What is left out stays as it is."}, ROLE_STUDENT, {
        SPECIES(FIELD_REQUIRED), BIOME,
        HABITAT("liking", HABITAT_LIKING, -1, 1, "It steers towards ground that it likes better."),
        HABITAT("drag", HABITAT_DRAG, 0, MAX_DRAG, "Force for each unit of speed."),
        HABITAT("grip", HABITAT_GRIP, 0, MAX_GRIP, "Multiplies max-acceleration."),
        HABITAT("food", HABITAT_FOOD, 0, 1, "Multiplies food-value."), EDIT}},
    [CMD_NEWCOMERS] = {{"newcomers", "Newcomers", "Lets animals come in at the edge while their species is below its usual-number, or stops them."}, ROLE_STUDENT, {
        ON, EDIT}},
    [CMD_MODEL] = {{"model", "Model", "Moves every setting that is still at its default to another [model's](model.md#models)."}, ROLE_TEACHER, {
        INTEGER(model, FIRST_MODEL, LATEST_MODEL, FIELD_REQUIRED), EDIT}},
    [CMD_EDGE] = {{"edge", "Edge", "Sets what happens at the world's edge."}, ROLE_STUDENT, {
        WORD("mode", edge, edge_words, FIELD_REQUIRED), EDIT}},
    [CMD_RESTORE] = {{"restore", "Restore", "What an undo came to, as a room's log holds it."}, ROLE_TEACHER, {
        {"effect", FIELD_BYTES, offsetof(Command, effect), 0, MAX_EFFECT_BYTES, NULL, FIELD_REQUIRED,
         "All that it changes: see [the room file](room-file.md#undo)."},
        INTEGER(member, 1, MAX_WHOLE, FIELD_OPTIONAL, "Whose edits a `revert` took back. Left out for an `undo`."), EDIT}},
    [CMD_UNDO] = {{"undo", "Undo", "Takes back the sender's last gesture or edit."}, ROLE_STUDENT, {
        EDIT}},
    [CMD_REVERT] = {{"revert", "Revert", "Takes back a member's edits: by default, all of them."}, ROLE_TEACHER, {
        MEMBER, INTEGER(seq, 0, MAX_WHOLE, FIELD_OPTIONAL, "Only this one and those after it."),
        TICK(FIELD_OPTIONAL, "Only those at this tick or later."),
        INTEGER(seconds, 0, MAX_TICK, FIELD_OPTIONAL, "Only those made within so long, by the clock."), EDIT}},

    [CMD_PLAY] = {{"play", "Play", "Sets the room's playhead going."}, ROLE_STUDENT, {
        SPEED("Negative speeds rewind.", 1)}},
    [CMD_PAUSE] = {{"pause", "Pause", "Stops the room's playhead."}, ROLE_STUDENT},
    [CMD_SEEK] = {{"seek", "Seek", "Moves the playhead to the nearest point that the branch has, and pauses."}, ROLE_STUDENT, {
        TICK(FIELD_REQUIRED), SEQ}},
    [CMD_STEP] = {{"step", "Step", "Moves the playhead on by some ticks, as fast as can be, and pauses."}, ROLE_STUDENT, {
        INTEGER(ticks, -MAX_STEP_TICKS, MAX_STEP_TICKS, FIELD_DEFAULTED, "Negative steps go back.", 1)}},
    [CMD_CHECKOUT] = {{"checkout", "Check out", "Takes the room to another branch, and pauses."}, ROLE_STUDENT, {
        BRANCH(FIELD_REQUIRED), TICK(FIELD_OPTIONAL, "By default, the branch's last."), SEQ}},

    [CMD_NAME_BRANCH] = {{"name_branch", "Name branch", "Names a branch."}, ROLE_STUDENT, {
        BRANCH(FIELD_REQUIRED), TEXT(name, 1, MAX_NAME_LENGTH, FIELD_REQUIRED)}},
    [CMD_DELETE_BRANCH] = {{"delete_branch", "Delete branch", "Deletes a branch that the room is not on. What its descendants share is kept."}, ROLE_TEACHER, {
        BRANCH(FIELD_REQUIRED)}},
    [CMD_BOOKMARK] = {{"bookmark", "Bookmark", "Marks a point in history: by default, the playhead."}, ROLE_STUDENT, {
        TEXT(name, 0, MAX_NAME_LENGTH, FIELD_OPTIONAL), BRANCH(FIELD_OPTIONAL), TICK(FIELD_OPTIONAL), SEQ}},
    [CMD_DELETE_BOOKMARK] = {{"delete_bookmark", "Delete bookmark", "Removes a bookmark."}, ROLE_STUDENT, {
        INTEGER(bookmark, 1, MAX_WHOLE, FIELD_REQUIRED, "Its id.")}},
    [CMD_TRIM] = {{"trim", "Trim", "Frees disk space by dropping old history for good."}, ROLE_TEACHER, {
        TICK(FIELD_REQUIRED, "History from here on is kept."),
        INTEGER(seq, 0, MAX_WHOLE, FIELD_OPTIONAL, "Cuts exactly after this edit. Without it, up to 300 earlier ticks remain.")}},

    [CMD_POLICY] = {{"policy", "Policy", "Sets what students may do. What is left out stays as it is."}, ROLE_TEACHER, {
        WORD("preset", preset, preset_words, FIELD_OPTIONAL, "Sets the actions, the share and the brush."),
        SWITCH("frozen", policy.frozen, "Students can change nothing."),
        SWITCH("locked", policy.locked, "No new students may join."),
        SWITCH("observers", policy.observers, "Anyone may watch with no key."),
        SWITCH("display", policy.display, "It plays on though nobody uses it."),
        ALLOW("spawn", ACTION_SPAWN), ALLOW("ground", ACTION_GROUND), ALLOW("erase", ACTION_ERASE),
        ALLOW("waypoints", ACTION_WAYPOINTS), ALLOW("parameters", ACTION_PARAMETERS), ALLOW("edges", ACTION_EDGES),
        ALLOW("fill", ACTION_FILL), ALLOW("clear_all", ACTION_CLEAR_ALL), ALLOW("time", ACTION_TIME),
        {"share", FIELD_INTEGER, offsetof(Command, policy.share), 0, MAX_ANIMALS, NULL, FIELD_OPTIONAL, "Living animals for each student."},
        {"brush", FIELD_INTEGER, offsetof(Command, policy.brush), 0, MAX_BRUSH_SIZE, NULL, FIELD_OPTIONAL, "A student's widest brush."}}},
    [CMD_MEMBER] = {{"member", "Member", "Mutes, renames or promotes a member, or lets one back in."}, ROLE_TEACHER, {
        MEMBER, SWITCH("muted", muted, NULL), TEXT(name, 1, MAX_NAME_LENGTH, FIELD_OPTIONAL),
        WORD("role", role, role_words, FIELD_OPTIONAL, "Not observer."), SWITCH("removed", removed, NULL)}},
    [CMD_REMOVE] = {{"remove", "Remove", "Sends a member away, and refuses their token."}, ROLE_TEACHER, {
        MEMBER}},
    [CMD_ANONYMISE] = {{"anonymise", "Anonymise", "Removes every nickname from the room."}, ROLE_TEACHER, {
        GROUPS}},
    [CMD_NEW_CODE] = {{"new_code", "New code", "Changes the join code."}, ROLE_TEACHER},
    [CMD_ANNOUNCE] = {{"announce", "Announce", "Posts a message to everyone."}, ROLE_TEACHER, {
        TEXT(text, 0, MAX_ANNOUNCEMENT_LENGTH, FIELD_OPTIONAL, "With none, the last is taken down."), GROUPS}},
    [CMD_GATHER] = {{"gather", "Gather", "Calls everyone to a camera."}, ROLE_TEACHER, {
        CAMERA, BRANCH(FIELD_OPTIONAL, "With `tick`, a moment for them to review."), TICK(FIELD_OPTIONAL), SEQ}},
    [CMD_RECALL] = {{"recall", "Recall", "Calls the students back from all the groups to their room."}, ROLE_TEACHER},

    [CMD_HELLO] = {{"hello", "Hello", "Joins the room. It is a connection's first command."}, ROLE_OBSERVER, {
        TEXT(name, 0, MAX_NAME_LENGTH, FIELD_OPTIONAL, "A nickname."),
        TEXT(key, 0, MAX_KEY_LENGTH, FIELD_OPTIONAL, "The teacher key, or the room's join code."),
        TEXT(token, 0, MAX_KEY_LENGTH, FIELD_OPTIONAL, "From an earlier welcome."),
        TEXT(run, 0, MAX_NAME_LENGTH, FIELD_OPTIONAL, "Stands for this run of the client."),
        FLAG(watch, "Only observe, whatever the key."),
        {"tokens", FIELD_TEXT, offsetof(Command, text), 0, MAX_ANNOUNCEMENT_LENGTH, NULL, FIELD_OPTIONAL, "A student's tokens from other rooms, with spaces between."},
        FLAG(interactive, "It keeps the room playing only while it is [in use](class.md#idle-rooms)."),
        FLAG(changes, "Send [lists as changes](protocol.md#lists-as-changes)."),
        INTEGER(protocol, 1, MAX_WHOLE, FIELD_DEFAULTED, "The version that the client speaks.", 1), VIEW}},
    [CMD_PING] = {{"ping", "Ping", "Asks only for an answer."}, ROLE_OBSERVER},
    [CMD_REVIEW] = {{"review", "Review", "Shows the sender alone another point in history."}, ROLE_OBSERVER, {
        BRANCH(FIELD_OPTIONAL, "By default, the one that the sender sees."),
        TICK(FIELD_OPTIONAL, "By default, the one that the sender sees."), SEQ, SPEED("0 holds still.", 0)}},
    [CMD_LIVE] = {{"live", "Live", "Ends the sender's review."}, ROLE_OBSERVER},
    [CMD_CURSOR] = {{"cursor", "Cursor", "Tells the others where the sender points and looks."}, ROLE_STUDENT, {
        NUMBER(x, 0, MAX_WORLD_SIZE, FIELD_OPTIONAL, "Left out if the pointer is off the map."),
        NUMBER(y, 0, MAX_WORLD_SIZE, FIELD_OPTIONAL), CAMERA}},
    [CMD_VIEW] = {{"view", "View", "Says what the sender has in view, so that it is sent only that."}, ROLE_OBSERVER, {
        VIEW}},
    [CMD_ACTIVITY] = {{"activity", "Activity", "Asks for a page of [who did what](class.md#activity)."}, ROLE_OBSERVER, {
        INTEGER(member, 0, MAX_WHOLE, FIELD_OPTIONAL, "Only theirs."),
        {"before", FIELD_INTEGER, offsetof(Command, seq), 0, MAX_WHOLE, NULL, FIELD_OPTIONAL, "Only what began before this `seq`."}}},
    [CMD_ACTIVE] = {{"active", "Active", "Says that someone is using this client."}, ROLE_OBSERVER},
};
// clang-format on

const Vocabulary command_words = VOCABULARY("CommandName", command_info);
